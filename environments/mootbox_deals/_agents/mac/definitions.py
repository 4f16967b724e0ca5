"""How the reference agent finds a MAC definition: where it starts, whose it is, where it ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mootbox_deals._agents.patterns import BUYER, LABEL, SENTENCE_END, pattern, without_furniture

_TERM = pattern(r"material(?:ly)? adverse (?:effect|change|event)|\bMA[EC]\b")
_OPENING = re.compile(r"(?:[“‘\"”]\s*|\*\*)?((?:[A-Z][\w&’'-]*\s+){0,3})$")
# Anything short of the end of the sentence; the stop of "Inc." is none.
_WITHIN = r"(?:[^.;]|\.(?=\S)|(?<=Inc|orp|Ltd)\.)"
_CLOSED = r"(?: (?:on|for|of) (?:the )?(?P<party>[\w\s]{1,40}?))?[,.]?\s*[\"”’*]+"
_DEFINES = pattern(
    rf"{_CLOSED}(?:{_WITHIN}{{0,160}}?\b(?:means?|construed as|following meaning)\b"
    rf"| (?:on|of|shall)\b{_WITHIN}{{0,120}}?\b(?:if|where)\b"
    r"|\s*(?:is|[:—–-])?\s*any?\b|(?P<in_passing>\)))|\.? (?:means|shall mean)\b|: any?\b"
)
_STOP = re.compile(r"(?:(?<!\bInc)(?<!\bCorp)(?<!\b[A-Z][a-z])(?<!\.\w)(\.)|;)[\"”)]*(?=\s|$)")
_NEXT_ENTRY = re.compile(
    r"(?:and\s+)?(?:\(\w{1,4}\)\s*)?[\"“‘](?!Exclu|[a-z])[^\"“”]{1,70}[\"”’]"
    r"(?:(?!\bnot\b)[^.;]){0,80}?\b(?:means?|meanings?)\b|As used|(?:Section |SECTION )?\d+\.\d"
    r"|ARTICLE"
)
_CONTINUES = pattern(
    r"adverse|\bMA[EC]\b|\bforegoing\b|\beffects?\b|exclu[ds]|disregard|\baccount\b|\bchanges? in\b"
    r"|\bpreceding\b|\bcounts?\b|this definition|^(?:notwithstanding|however|provided)\b"
)
_LONGEST_CLAUSE = 12_000


@dataclass(frozen=True)
class Definition:
    text: str
    party: str
    """Whose it is, if its term says: `Company` in “Company Material Adverse Effect”."""
    is_in_passing: bool
    """As in: ... on its business (a “Material Adverse Effect”)."""

    @property
    def is_buyers(self) -> bool:
        return bool(pattern(BUYER).search(self.party))

    @property
    def is_of_a_business(self) -> bool:
        """Others only point to another definition, or are about a party's ability to close."""
        return bool(
            pattern(r"business|financial|results|assets|revenue|earnings").search(self.text)
        )


def definitions(source: str) -> Iterator[Definition]:
    """Every definition of a material adverse effect or change that begins in a text."""
    text, reached = without_furniture(source), 0
    for term in _TERM.finditer(text):
        if term.start() < reached or not (defined := _DEFINES.match(text, term.end())):
            continue
        opening = _OPENING.search(text, max(0, term.start() - 60), term.start())
        assert opening is not None  # it may be empty
        start, reached = opening.start(), _end(text, defined.end())
        if defined["in_passing"]:
            stops = SENTENCE_END.finditer(text, 0, start)
            start = max((stop.end() for stop in stops), default=0)
        party = " ".join((opening[1] or defined["party"] or "").split())
        yield Definition(source[start:reached].strip(), party, bool(defined["in_passing"]))


def _end(text: str, body: int) -> int:
    """The first stop after which another entry begins, or a sentence on something else."""
    for stop in _STOP.finditer(text, body, body + _LONGEST_CLAUSE):
        following = " ".join(text[stop.end() : stop.end() + 600].split())
        is_in_list = ":" in text[body : stop.end()] and re.match(LABEL, following)
        sentence = SENTENCE_END.split(following)[0]
        runs_on = following[:1].islower() or is_in_list or _CONTINUES.search(sentence)
        if _NEXT_ENTRY.match(following) or (stop[1] and not runs_on):
            return stop.end()
    return body + _LONGEST_CLAUSE
