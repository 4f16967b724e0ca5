"""Ties each value to a question, and holds it against the key."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from operator import attrgetter

from mootbox.kit import Evidence, Span, Truth, excerpt, plain
from mootbox_legal.states import NAMES
from mootbox_research._survey.key import Key, Said
from mootbox_research._survey.layout import Phrase, phrases, state_lists
from mootbox_research._topics import stems

_start = attrgetter("span.start")
_NOT_MEANT = re.compile(r"(?i)(?:\bnot|n't) (?:assume|mean|imply|infer|conclude|treat|take)\b")


@dataclass(eq=False)
class Claim:
    """One value that the text gives for one state."""

    state: str
    said: Said
    phrase: Phrase
    question: str | None
    """The one that it is given for, which need not be the one under which it stands."""
    is_answer: bool = False
    is_cell: bool = False
    """It stands in a table's cell, or in an entry of the survey proper."""
    is_plain: bool = False
    """It can be read in one way only, so it may fail a check."""
    right: Truth = Truth.UNSURE
    right_for: str | None = None
    """The other question that this answer would be right for."""

    @property
    def anchor(self) -> str:
        """The cell of the report's grid that shows it."""
        return f"{self.state}-{(self.phrase.entry and self.phrase.place) or self.question}"

    @property
    def evidence(self) -> Evidence:
        return Evidence.of(self.phrase.whole, self.anchor)

    def __str__(self) -> str:
        return f"“{excerpt(plain(self.said.span.text), 60)}” for {NAMES[self.state]}"


def read(key: Key, text: Span) -> Iterator[Phrase]:
    """Each phrase, with its place and its values."""
    for phrase in phrases(text):
        place, span, above = _place(key, phrase), phrase.span, "".join(phrase.headings[:1])
        found = key.values_in(phrase.whole, place, phrase.column)
        first, end = (bisect(found, at, key=_start) for at in (span.start - 1, span.end))
        values = found[first:end]
        # An entry that gives no value takes that of its heading, as under "States with no fee".
        is_name = phrase.entry is phrase.whole and state_lists(span.text) and not state_lists(above)
        if is_name and all(said.kind == "gap" for said in key.values_in(phrase.block.span, place)):
            values = key.values_in(Span("", 0, above), place)[:1] or values
        yield phrase._replace(place=place, values=tuple(values))


def _place(key: Key, phrase: Phrase) -> str | None:
    """The question that the nearest label names, or else hints at. Several settle nothing."""
    columns = key.named(phrase.block.header.words) if phrase.block.header else set()
    if len(columns) > 1:
        return _only(key.named(phrase.column) or key.suggested(phrase.column) - columns)
    labels = (*phrase.labels, *phrase.headings)
    named, hinted = (
        next(filter(None, map(about, labels)), set()) for about in (key.named, key.suggested)
    )
    # The sentence's own words outweigh a mere hint.
    hinted = hinted and (key.named(phrase.whole.text) or hinted)
    return next(filter(None, map(_only, (named, hinted, columns, set(key.units)))), None)


def claims(key: Key, phrases: list[Phrase]) -> Iterator[Claim]:
    found = [(p, said, state) for p in phrases for said, state in product(p.values, p.states)]
    answered = {(state, p.place) for p, said, state in found if p.place in key.answered_by(said)}
    groups: dict[object, list[Claim]] = defaultdict(list)
    for phrase, said, state in found:
        place, unit = phrase.place, phrase.entry or phrase.whole
        # An entry answers the question above it, unless it is a note with a value of another kind.
        is_note = (state, place) in answered and place not in key.answered_by(said)
        is_first = bool(phrase.entry and place and not groups[unit, state, place])
        is_placed = (is_first and (phrase.column or not is_note)) or key.holds(state, place, said)
        if not _says_nothing(key, state, said, phrase, is_first):
            question = place if phrase.entry and is_placed else _question(key, state, said, phrase)
            groups[unit, state, question].append(Claim(state, said, phrase, question))
    for group in groups.values():
        yield from (_weighed(key, claim, group) for claim in group)


def _says_nothing(key: Key, state: str, said: Said, phrase: Phrase, is_first: bool) -> bool:
    """As "None" under "Notes" does, and "do not assume that Ohio has none" of a missing state."""
    if said.kind != "none":
        return said.kind == "gap"
    if phrase.column and not key.named(phrase.words):
        return not (is_first and phrase.place in key.answered_by(said))
    is_missing = not any(state in states for states in key.covered.values())
    return is_missing and bool(_NOT_MEANT.search(phrase.span.text))


def _question(key: Key, state: str, said: Said, phrase: Phrase) -> str | None:
    """Its own words come first, then its sentence's, then its place, then its kind of value."""
    named, fitting = key.named(phrase.span.text), key.answered_by(said)
    spoken = set() if phrase.entry else key.suggested(phrase.whole.text.replace(said.span.text, ""))
    # A sentence on one question, whose only value is the answer to another, is given for the one.
    if spoken and not named and key.questions_of(state, said) and phrase.place not in fitting:
        values = key.values_in(phrase.whole, phrase.place)
        named = named if any(spoken & key.answered_by(each) for each in values) else spoken
    facts = ((id, key.facts.get((state, id))) for id in key.units)
    noted = {id for id, fact in facts if fact and fact.explains(said, phrase.span.text)}
    found = (
        _only(each & fitting) for each in (named, noted, spoken, {phrase.place or ""}, fitting)
    )
    return _only(named) or next(filter(None, found), None)


def _weighed(key: Key, claim: Claim, group: list[Claim]) -> Claim:
    """Of what one entry or sentence says on a state and a question, the first is the answer."""
    state, said, phrase, question = claim.state, claim.said, claim.phrase, claim.question
    fact, answers = key.facts.get((state, question)), key.questions_of(state, said)
    is_note = any(c.is_answer for c in group) or (fact and fact.explains(said, phrase.words))
    if is_note or not question:
        # In an entry, an answer that is tied to no question may be standing in for any.
        ids = [question] if question else [] if phrase.entry and answers else key.units
        held = [id for id in ids if key.holds(state, id, said)]
        claim.right |= Truth.of(any(question or _is_told_apart(key, claim, id) for id in held))
        return claim
    if fact:
        given = [any(c.said.equals(part).yes for c in group) for part in fact.values]
        claim.right = said.equals(fact.values[0])
        if given[0] and (claim.right.no or not all(given)):
            claim.right = Truth.UNSURE
    claim.is_answer, claim.right_for = True, None if question in answers else _only(answers)
    return claim


def _is_told_apart(key: Key, claim: Claim, question: str) -> bool:
    """Of two deadlines, it is one by a word that only that one's entry has."""
    facts = {id: key.facts.get((claim.state, id)) for id in key.answered_by(claim.said)}
    rivals = [f for id, f in facts.items() if f and not key.holds(claim.state, id, claim.said)]
    own = stems(key.facts[claim.state, question].authority.text)
    own = own.difference(*(stems(each.authority.text) for each in rivals))
    return not rivals or (bool(own & stems(claim.phrase.whole.text)) and not claim.said.is_nil)


def _only(found: set[str]) -> str | None:
    return next(iter(found)) if len(found) == 1 else None
