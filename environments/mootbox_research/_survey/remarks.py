"""What a text says besides each state's values: counts, ranges and rankings. None can fail."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise, product

from mootbox.kit import Finding, Span, excerpt
from mootbox_research._survey.key import UNIT, Fact, Key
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
    r"\S+ (?:(?:out )?of (?:the |these )?(?:\d+|[a-z]+) )?"
    r"(?:states|jurisdictions|have|allow|give|require|use|set)\b"
)
_INEXACT = re.compile(
    r"(?i)\b(?:or|than|least|most|about|around|roughly|nearly|over|under|up to|others?|more|another"
    r"|further|remaining|between|range\w*|from|within)\b|~"
)
_EVERY = re.compile(r"(?i)\b(?:each|every|all(?: of)?(?: the)?(?: \S+)?) (?:state|jurisdiction)")
_UNIFORM = re.compile(
    r"(?i)\b(?:(?:each|every|all)\b.{0,99}\b(?:no|same|single|uniform)|fixed|flat"
    r"|(?:no|without) (?:extension|exception|(?:pre)?condition)s?)\b"
)
_SPANS = re.compile(r"(?i)\b(?:rang\w+|runs?|var(?:y|ies)|spans?)\b")
_TO = re.compile(r"[^;:.]{0,60}?\b(?:to|and)\b[^;:.]{0,20}|[–-]")
_RANKING = re.compile(
    r"(?i)\b(?:(?:(?P<timed>short|fast|quick|long|slow)|low|small|tight|high|larg|bigg|heavi|steep)est"
    r"|the (?:least|most)(?! (?:common|frequent|serious|severe|recent)))\b(?P<of>(?: [\w-]+){0,2})"
)
_LEAST = re.compile(r"(?i)short|fast|quick|low|small|tight|the least")
_COMPARES = re.compile(
    r"(?i)\b(?:same|identical|(?!rather|other)(?:\w+er|more|less)(?: \w+){0,3} than)\b"
)
_VOLUME = re.compile(r"\d+ [A-Z]")
_CITED_BY = re.compile(r"(?:[§¶.#/-]|\d|\b[A-Z]\w*|section|paragraph|rule|page)s? ?$")


def doubts(survey: Survey) -> Iterator[Finding]:
    key, read = survey.key, {(claim.phrase.whole, claim.state) for claim in survey.claims}
    rereads = {each for each in {p.whole for p in survey.phrases} if _REREADS.search(each.text)}
    asked = {word for id in key.units for word in key.topics.own_words(id)}
    for phrase in survey.phrases:
        text = phrase.span.text
        unread = [state for state in phrase.states if (phrase.whole, state) not in read]
        is_unread = unread and not (phrase.entry or phrase.whole in survey.gaps)
        about = key.named(text) or key.named(phrase.whole.text)
        named_states = () if phrase.entry else states_in(phrase.whole.text)
        unvalued = [state for state in named_states if (phrase.whole, state) not in read]
        has_sides = len(unvalued) > 1 or (unvalued and stems(text) & asked)
        is_compared = has_sides and _COMPARES.search(phrase.whole.text)
        suspicions = {
            "gives a value that is not the corpus's": _has_stray_value(key, phrase),
            "gives a number that is not the corpus's": _has_stray_number(key, phrase.span),
            "may answer in words of its own": is_unread and about and about <= key.worded,
            "compares answers without giving them": is_compared,
            "may change what the survey says": phrase.whole in rereads,
            "may not be true of every state": _is_too_wide(key, phrase, about),
            "may be a miscount": _is_miscount(key, phrase),
            "may give a wrong range": _is_wrong_range(key, phrase, about),
            "may be a wrong ranking": any(_is_misranked(key, phrase, s) for s in phrase.states),
        }
        for why in filter(suspicions.get, suspicions):
            yield Finding.abstained(f"“{excerpt(text.strip())}” {why}.", phrase.whole)


def _groups(key: Key, question: str, words: str) -> Iterator[list[Fact]]:
    """The states that a remark may mean: those with a rule or with none, and of either, those whose
    entry has one of its words, as in "24 limit noneconomic damages"."""
    facts = [fact for (_, id), fact in key.facts.items() if id == question]
    for among in (facts, [each for each in facts if each.authority.jurisdiction in key.states]):
        for is_none in (False, True):
            group = [each for each in among if each.is_none == is_none]
            yield group
            for word in stems(words):
                yield [each for each in group if word in stems(each.clause)]
                yield [each for each in group if word in stems(each.authority.text)]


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


def _has_stray_number(key: Key, span: Span) -> bool:
    """A threshold, say: it is too large for a count of answers, and is no year or citation."""
    return any(
        number > (len(key.states) + 1) * len(key.units)
        and not (1900 < number < 2100 or number in key.amounts)
        and not (_CITED_BY.search(span.text, max(0, at - 20), at) or _VOLUME.match(span.text, at))
        for at, number in numbers(span).items()
    )


def _is_too_wide(key: Key, phrase: Phrase, about: set[str]) -> bool:
    """What is said of every state must be so of each."""
    text = phrase.span.text
    if phrase.states:
        return False
    if about and _UNIFORM.search(text):
        return True
    if not (every := _EVERY.search(text)):
        return False
    for said in key.values_in(phrase.whole, phrase.place):
        if said.span.start > phrase.span.end:
            break
        if fit := key.answered_by(said) & (about or {*key.units}):
            return not any(
                all(id in key.questions_of(state, said) for state in key.required(id)) for id in fit
            )
    # "It covers all the states" says nothing of their law.
    opening = text[: every.start()]
    if stems(opening) and not opening.endswith(" in "):
        return False
    ids = (about or key.units) if stems(opening) else about
    return len(about) < 2 and any(f.is_none for (_, id), f in key.facts.items() if id in ids)


def _is_miscount(key: Key, phrase: Phrase) -> bool:
    """Only an exact count is checked, as "31 states allow 9 days" and "29 states cap fees" are."""
    span, named = phrase.span, key.named(phrase.span.text)
    counted = {at: n for at, n in numbers(span).items() if _COUNTED.match(span.text, at)}
    counts = list(counted.values())
    if len(counts) != 1 or not 1 < counts[0] <= len(key.states) + 1 or _INEXACT.search(span.text):
        return False
    match [said for said in phrase.values if key.answered_by(said)]:
        case [said] if said.kind != "none":
            fitting = key.answered_by(said)
            return all(
                counts[0] != sum(id in key.questions_of(state, said) for state in states)
                for id in fitting & named or fitting
                for states in (key.states, key.covered[id])
            )
        case [said]:
            # A rule that was struck down, or that binds only a few, may or may not count as none.
            ids = key.answered_by(said) & named or key.answered_by(said)
            groups = (group for id in ids for group in _groups(key, id, span.text))
            sizes = (len(group) for group in groups if group and group[0].is_none)
            return all(abs(size - counts[0]) > counts[0] / 4 for size in sizes)
        case [] if len(named := named or key.topics.suggested(span.text)) == 1:
            # "Fees in the 50 states" is a title.
            [question] = named
            is_all = counts[0] in (len(key.states), len(key.required(question)))
            if is_all and not key.named(span.text[min(counted) :]):
                return False
            return counts[0] not in [
                len(each) for each in _groups(key, question, phrase.whole.text)
            ]
    return False


def _is_wrong_range(key: Key, phrase: Phrase, about: set[str]) -> bool:
    """Its ends must be the least and the greatest answers of some group of states."""
    whole = phrase.whole
    spans = None if phrase.entry else _SPANS.search(phrase.span.text)
    if not spans:
        return False
    after = phrase.span.start + spans.end()
    values = [said for said in key.values_in(whole, phrase.place) if said.span.start >= after]
    for low, high in pairwise(values[:2]):
        between = whole.text[low.span.end - whole.start : high.span.start - whole.start]
        if low.size is not None and low.kind == high.kind and _TO.fullmatch(between):
            ids = key.answered_by(low) & (about or {*key.units})
            groups = (group for id in ids for group in _groups(key, id, whole.text))
            return not any(_ends(group) == {low.size, high.size} for group in groups)
    return False


def _ends(group: list[Fact]) -> set[Fraction]:
    sizes = sorted(each.size for each in group if each.size is not None)
    return {*sizes[:1], *sizes[-1:]}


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
