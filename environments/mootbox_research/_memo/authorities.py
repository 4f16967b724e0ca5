"""Which of the corpus's authorities a memo cites, and where it relies on each."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from mootbox.kit import Section, Span, Truth, find, outline
from mootbox_legal.checks.citations import cited
from mootbox_legal.citations.model import Holders
from mootbox_research._calls import Session
from mootbox_research._corpus import Authority
from mootbox_research._settings import ResearchSettings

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


def by_section(record: Session) -> dict[Section, list[Cited]]:
    blocks, found = outline(record.deliverable).blocks, defaultdict(list)
    for each in record.derive(citations_of):
        for place in each.places:
            index = bisect_right(blocks, place, key=lambda block: block.span.start)
            found[blocks[max(0, index - 1)].section].append(each)
    return found


@lru_cache(maxsize=8)
def _catalogue(settings: ResearchSettings) -> tuple[Holders[Authority], set[str]]:
    """The corpus by its own citations, and the ids of the authorities that have one."""
    cite = settings.citations().cite
    own = [(each, cite(each.citation or "")[:1]) for each in settings.authorities().values()]
    return Holders(own), {each.id for each, citations in own if citations}


def _in_place(record: Session) -> Iterator[Cited]:
    memo, (holders, parsed) = record.deliverable, _catalogue(record.settings)
    for each in record.derive(cited):
        if each.span.source == memo.source:
            held = next(iter(holders.of(each.citation)), None)
            is_known = held is not None or each.citation.outcome == "real"
            sound = Truth.NO if each.is_false else Truth.YES if is_known else Truth.UNSURE
            yield Cited(held.id if held else each.citation.key, each.span, sound, held, each.anchor)
    for held in record.settings.authorities().values():
        # Agents also cite by id, and a user's document has only that and its title.
        names = [held.id] * (held.id in memo.text and not held.id.isalnum())
        if held.id not in parsed and (held.citation or " v. " in held.title):
            names.append(held.citation or held.title)
        for name in names:
            yield from (Cited(held.id, span, Truth.YES, held) for span in _places(name, memo))


def _places(name: str, memo: Span) -> Iterator[Span]:
    """Only the blocks that have the name's longest word are searched, which is slow."""
    word = max(re.findall(r"[a-z]*", name.lower()), key=len)
    for block in outline(memo).blocks:
        if word in block.span.text.lower():
            yield from (each.span for each in find(name, block.span))


def _label(match: re.Match[str]) -> str:
    return next(filter(None, match.groups())).translate(_SUPERSCRIPTS)
