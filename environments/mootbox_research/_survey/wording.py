"""What the words around a value do to it: leave it plain, or alter it."""

import re
from fractions import Fraction

from mootbox.kit import Span, figures
from mootbox_research._survey.claims import Claim
from mootbox_research._survey.key import Key
from mootbox_research._survey.layout import masked, state_lists
from mootbox_research._topics import stems

_QUALIFIED = re.compile(
    r"(?i)\b(?:not|never|unlike|was|were|had|former\w*|previous\w*|until|if|unless|except|would"
    r"|can|could|may|will|than)\b|n't|\?"
)
_DENIED = re.compile(
    r"(?i)(?:(?:\b(?:not|never|no longer|formerly|was|instead of)\b|n't)"
    r"(?!.*\b(?:than|exceed|beyond|after|until|within)\b)[^:]*"
    r"|^(?!.*(?:\bno\b|not\b|n't)).*\b(?:(?:more|less|fewer) than|over|above|under) \W*)$"
)
"""As "no longer has" and "more than" do, and "may not exceed" does not."""
_FLOOR = re.compile(r"(?i)\b(?:at least|minimum|(?:less|fewer) than|or (?:more|longer))\b|≥|¤\+")
_START = re.compile(r"(?i)[*_]* (?:after|from|of|following|before) (.*)")
_RATE = re.compile(r"[*_]*(?:(?: per | an? | each | every | ?/ ?)([a-z]+)| ([A-Z]{3}|\w+ly)\b)")
_PERIODS = {
    "annum": "year",
    "annually": "year",
    "yearly": "year",
    "monthly": "month",
    "daily": "day",
}
_CONDITION = re.compile(r"(?i)\b(?:if|unless|provided that|only (?:for|where|when))\b([^.;|]*)")
_ROUGHLY = re.compile(r"(?i)(?:\b(?:about|approx\S*|around|roughly|nearly|some|c\.) |[~≈] ?)\W*$")
_LOOSE_NUMBER = re.compile(r"(?<![§¶.]) (\d{1,3}|[a-z-]+)(?=[ )]|$)")
_OF_ANY_LAW = stems("yes conditional required statute statutory code generally per see")


def is_plain(key: Key, claim: Claim) -> bool:
    """Whether an answer fills its state's cell, or stands in words that say nothing else."""
    phrase, said, question = claim.phrase, claim.said, claim.question
    is_shared = len(state_lists(phrase.whole.text)) > 1
    # A wrong value may be meant as another figure of the corpus's, or be right in other words.
    is_other_figure = not claim.right.yes and key.holds(claim.state, question, said)
    if claim.is_cell and len(phrase.states) == 1 and not (is_shared or is_other_figure):
        is_in_place = phrase.place in (None, question) and question not in key.worded
        if is_in_place or (claim.right.yes and said.kind != "none"):
            return True
    span = phrase.span if is_shared else phrase.whole
    is_paired = not is_shared or len(state_lists(span.text)) == 1
    is_qualified = is_other_figure or _QUALIFIED.search(span.text) or numbers(span)
    is_labelled = question in key.named(phrase.span.text) | key.answered_by(said)
    is_assertion = claim.is_cell or (is_labelled and not is_qualified)
    return is_paired and is_assertion and _is_bare(key, claim, span)


def _is_bare(key: Key, claim: Claim, span: Span) -> bool:
    """It has hardly a word but those of states, values, questions and the corpus's answer."""
    fact = key.facts.get((claim.state, claim.question))
    values = " ".join(each.span.text for each in key.values_in(span, claim.question))
    known = "" if not fact else fact.source if claim.is_cell else fact.clause
    rest = stems(masked(span.text)) - stems(f"{values} {known}")
    # A state's answer under another question's name is hard to take any other way.
    is_inverted = claim.right_for and claim.question in key.named(claim.phrase.span.text)
    return len(rest.difference(*map(key.topics.own_words, key.units))) <= (3 if is_inverted else 1)


def is_altered(key: Key, claim: Claim) -> bool:
    """As by "not", "at least", another rate or starting point, "for managers" or "(now 30)"."""
    phrase, said, fact = claim.phrase, claim.said, key.facts[claim.state, claim.question]
    source = fact.source
    before, _, after = masked(phrase.span.text).partition(said.span.text)
    is_floor = _FLOOR.search(f"{before[-20:]}¤{after[:12]}") and not _FLOOR.search(source)
    if is_floor or _DENIED.search(before[-40:]):
        return True
    rate, known = _RATE.match(after), stems(source)
    per = rate and (rate[1] or rate[2])
    if said.kind in ("money", "percent") and per and stems(_PERIODS.get(per, per)) - known:
        return True
    # "$1,200" is not $1,240, though "$1.2k" and "about $1,200" are.
    is_rounded = said.value != fact.values[0].value and said.span.text[-1].isdigit()
    if is_rounded and not _ROUGHLY.search(before):
        return True
    if not phrase.entry:
        return False
    # A condition must be the entry's own.
    for condition in map(stems, _CONDITION.findall(phrase.whole.text)):
        if condition and condition.isdisjoint(stems(fact.authority.text)):
            return True
    start = _START.match(after)
    if said.kind == "duration" and start and known.isdisjoint(stems(start[1])):
        return True
    # In a sentence, any words may lead up to the corpus's own.
    is_quoted = not phrase.column and said.span.text.lower() == said.value
    beside = f"{'' if is_quoted else before.rpartition(':')[2]} {after.partition('(')[0]}"
    if said.kind == "text" and stems(beside) - known - _OF_ANY_LAW:
        return True
    cell, sourced = phrase.whole, {1, *(each.value.amount for each in figures(Span("", 0, source)))}
    loose = (at for at, number in numbers(cell).items() if number not in sourced)
    return bool(phrase.column) and any(_LOOSE_NUMBER.match(cell.text, at - 1) for at in loose)


def numbers(span: Span) -> dict[int, Fraction]:
    """Those with no unit, by their offsets."""
    bare = (each for each in figures(span) if each.value.kind == "number")
    return {each.span.start - span.start: each.value.amount for each in bare}
