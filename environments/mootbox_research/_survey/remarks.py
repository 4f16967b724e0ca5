"""What a text says besides each state's values: counts, rankings and notes. None can fail."""

import re
from collections.abc import Iterator
from itertools import product

from mootbox.kit import Finding, Span, excerpt
from mootbox_research._survey.key import UNIT, Key, Said
from mootbox_research._survey.layout import Phrase, masked, states_in
from mootbox_research._survey.reading import Survey
from mootbox_research._survey.wording import numbers
from mootbox_research._topics import stems

_REREADS = re.compile(
    r"(?i)^\W*(?:correction|erratum)\b|\b(?:column|heading|label|row|table|value)s?\b.{0,60}"
    r"\b(?:reversed|swapped|transposed|switched|mislabell?ed|other way|should (?:be )?read)"
)
_COUNTED = re.compile(
    r"(?i)(?<!of )(?<!of the )(?<!for the )(?<!all )(?<!for )(?<!across )"
    r"\S+ (?:states|jurisdictions|have|allow|give|require|use|set)\b"
)
_INEXACT = re.compile(
    r"(?i)\b(?:or|than|least|most|about|around|roughly|nearly|over|under|up to|others?|more|another"
    r"|further|remaining|between|range\w*|from|within)\b|~"
)
_RANKING = re.compile(
    r"(?i)\b(?:(?:(?P<timed>short|fast|quick|long|slow)|low|small|tight|high|larg|bigg|heavi|steep)est"
    r"|the (?:least|most)(?! (?:common|frequent|serious|severe|recent)))\b(?P<of>(?: [\w-]+){0,2})"
)
_LEAST = re.compile(r"(?i)short|fast|quick|low|small|tight|the least")
_UNIFORM = re.compile(
    r"(?i)\b(?:(?:each|every|all)\b.{0,99}\b(?:no|same|single|uniform)|fixed|flat"
    r"|(?:no|without) (?:extension|exception|(?:pre)?condition)s?)\b"
)


def doubts(survey: Survey) -> Iterator[Finding]:
    key, read = survey.key, {(claim.phrase.whole, claim.state) for claim in survey.claims}
    rereads = {each for each in {p.whole for p in survey.phrases} if _REREADS.search(each.text)}
    for phrase in survey.phrases:
        text = phrase.span.text
        values = [said for said in phrase.values if key.answered_by(said)]
        unread = [state for state in phrase.states if (phrase.whole, state) not in read]
        is_unread = unread and not (phrase.entry or phrase.whole in survey.gaps)
        about = key.named(text) or key.named(phrase.whole.text)
        suspicions = {
            "gives a value that is not the corpus's": _has_stray_value(key, phrase),
            "may answer in words of its own": is_unread and about and about <= key.worded,
            "may change what the survey says": phrase.whole in rereads,
            "may not be true of every state": about and not phrase.states and _UNIFORM.search(text),
            "may be a miscount": len(values) == 1 and _is_miscount(key, phrase.span, values[0]),
            "may be a wrong ranking": any(_is_misranked(key, phrase, s) for s in phrase.states),
        }
        for why in filter(suspicions.get, suspicions):
            yield Finding.abstained(f"“{excerpt(text.strip())}” {why}.", phrase.whole)


def _has_stray_value(key: Key, phrase: Phrase) -> bool:
    """One that is tied to no state, or that has no unit, as in "9 days in Ohio and 12 in Utah"."""
    if not phrase.states:
        values = (said for said in phrase.values if said.kind != "none" and key.answered_by(said))
        return any(not any(key.holds(*each, said) for each in key.facts) for said in values)
    words, count = masked(phrase.span.text), len(phrase.states)
    units = UNIT.findall(phrase.whole.text[: phrase.span.start - phrase.whole.start][-300:])
    if phrase.entry or phrase.values or not (units and "∎" in words and len(stems(words)) < 4):
        return False
    amounts = (n for n in numbers(phrase.span).values() if n < 1000 and not n == count > 1)
    meant = (v for n in amounts for v in key.values_in(Span("", 0, f"{float(n):g} {units[-1]}")))
    pairs = product(phrase.states, meant)
    return any(not any(key.holds(state, id, said) for id in key.units) for state, said in pairs)


def _is_miscount(key: Key, span: Span, said: Said) -> bool:
    """Only an exact count of the states with one value is checked, as "31 states allow 9 days"."""
    counts = [n for at, n in numbers(span).items() if _COUNTED.match(span.text, at)]
    if len(counts) != 1 or not 1 < counts[0] <= len(key.states) + 1 or _INEXACT.search(span.text):
        return False
    fitting = key.answered_by(said)
    totals = (
        sum(id in key.questions_of(state, said) for state in states)
        for id in fitting & key.named(span.text) or fitting
        for states in (key.states, key.covered[id])
    )
    # A rule that was struck down, or that binds only a few, may or may not count as none.
    slack = counts[0] / 4 if said.kind == "none" else 0
    return all(abs(total - counts[0]) > slack for total in totals)


def _is_misranked(key: Key, phrase: Phrase, state: str) -> bool:
    """Whether a state that the sentence does not name has a better claim to "the shortest"."""
    if not (ranking := _RANKING.search(phrase.words)):
        return False
    sign = -1 if _LEAST.match(ranking[0]) else 1
    unnamed = set(key.states) - {*states_in(phrase.whole.text)}
    for id in key.named(phrase.words) or key.named(phrase.whole.text) or key.units:
        own = key.facts.get((state, id))
        if own and ("duration" in key.kinds[id] or not ranking["timed"]):
            # "The highest yearly fee" is ranked among the entries that say "yearly".
            sort = stems(ranking["of"]) & stems(own.clause)
            rivals = filter(None, (key.facts.get((other, id)) for other in unnamed))
            sizes = (r.size for r in rivals if r.size is not None and sort <= stems(r.clause))
            if own.size is None or all(sign * size <= sign * own.size for size in sizes):
                return False
    return True
