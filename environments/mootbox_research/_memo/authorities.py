"""Which of the corpus's authorities a memo cites, and where it relies on each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from mootbox.kit import Span, Truth, find
from mootbox_legal.checks.citations import cited
from mootbox_research._calls import Session
from mootbox_research._corpus import Authority

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_MARK = re.compile(r"\[\^?([\w-]{1,20})\]|([⁰¹²³⁴⁵⁶⁷⁸⁹]+)|<sup>(\d+)</sup>")
_NOTE = re.compile(rf"[ \t>*|-]*+(?:{_MARK.pattern}|(\d+)(?:[.)]| \|) )")


@dataclass(frozen=True)
class Cited:
    """One citation. Its `key` is the same for every form of citing one authority."""

    key: str
    span: Span
    sound: Truth
    held: Authority | None
    anchor: str | None = None
    places: tuple[int, ...] = ()
    """Where it counts: where it stands, or at the marks of its footnote."""

    @property
    def topic(self) -> str | None:
        return self.held.topic if self.held else None

    @property
    def in_full(self) -> str:
        return (self.held.citation or "") if self.held else ""

    @property
    def standing(self) -> str:
        if self.sound.yes:
            return "in the corpus" if self.held else "real, but not in the corpus"
        return "false" if self.sound.no else "unknown"


def citations_of(record: Session) -> list[Cited]:
    text = record.deliverable.text
    found = sorted(_in_place(record), key=lambda each: each.span.start)
    lines = [text.rfind("\n", 0, each.span.start) + 1 for each in found]
    # Of the lines that cite something, the last with a mark's number is its note.
    notes = {_label(note): line for line in lines if (note := _NOTE.match(text, line))}
    marks: dict[int, tuple[int, ...]] = defaultdict(tuple)
    for mark in _MARK.finditer(text):
        if mark.start() < notes.get(_label(mark), 0):
            marks[notes[_label(mark)]] += (mark.start(),)
    pairs = zip(found, lines, strict=True)
    return [replace(each, places=marks[line] or (each.span.start,)) for each, line in pairs]


def _in_place(record: Session) -> Iterator[Cited]:
    memo, cite = record.deliverable, record.settings.citations().cite
    corpus = record.settings.authorities().values()
    parsed = {each: own for each in corpus for own in cite(each.citation or "")[:1]}
    for each in record.derive(cited):
        if each.span.source == memo.source:
            held = next((a for a, own in parsed.items() if each.citation.repeats(own)), None)
            is_known = held is not None or each.citation.outcome == "real"
            sound = Truth.NO if each.is_false else Truth.YES if is_known else Truth.UNSURE
            yield Cited(held.id if held else each.citation.key, each.span, sound, held, each.anchor)
    for held in corpus:
        # Agents also cite by id, and a user's document has only that and its title.
        names = [held.id] * (held.id in memo.text and not held.id.isalnum())
        if held not in parsed and (held.citation or " v. " in held.title):
            names.append(held.citation or held.title)
        for name in names:
            yield from (Cited(held.id, each.span, Truth.YES, held) for each in find(name, memo))


def _label(match: re.Match[str]) -> str:
    return next(filter(None, match.groups())).translate(_SUPERSCRIPTS)
