"""What a range covers, and the arithmetic of ranges: comparing, joining, splitting, searching."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from mootbox_legal.docx import slots
from mootbox_legal.docx.slots import Atom
from mootbox_legal.docx.xml import CELL, ROW, Element
from mootbox_word.model.story import Point, Story
from mootbox_word.model.targets import Place


@dataclass(frozen=True)
class Stretch(Place):
    mark: bool = False
    """It takes in the mark of its last paragraph, as a paragraph's whole range does."""

    @classmethod
    def of(cls, place: Place, *, mark: bool = False) -> Stretch:
        return cls(place.story, place.start, place.end, place.scope, mark)

    @classmethod
    def at(cls, story: Story, point: Point) -> Stretch:
        return cls(story, point, point)

    @classmethod
    def around(cls, story: Story, node: Element) -> Stretch:
        """The paragraphs of a block, or the slot of an object."""
        start, end = sorted(story.extent(node))
        return cls(story, start, end)

    @classmethod
    def paragraph(cls, story: Story, number: int, *, mark: bool = False) -> Stretch:
        return cls(story, Point(number, 0), story.end_of(number), None, mark)

    @property
    def place(self) -> Place:
        return Place(self.story, self.start, self.end, self.scope)

    @property
    def stop(self) -> Point:
        return Point(self.end.paragraph + 1, 0) if self.mark else self.end

    @property
    def numbers(self) -> range:
        """Its paragraphs. One that it merely reaches the start of is not among them."""
        first, last = self.start.paragraph, self.end.paragraph
        only_reached = last > first and not (self.end.slot or self.mark) and self.scope is None
        return range(first, min(last + (not only_reached), len(self.story.paragraphs)))

    def atoms(self) -> Iterator[tuple[int, Atom]]:
        """The text and objects that it covers, each with its paragraph's number."""
        for number, first, last in self.story.slices(self.start, self.end):
            for atom in self.story.row(number):
                if atom.width and atom.slot < last and first < atom.slot + atom.width:
                    yield number, atom

    def meets(self, other: Place) -> bool:
        """Whether they overlap. A point meets whatever it touches."""
        if other.story is not self.story:
            return False
        if self.start == self.stop or other.is_empty:
            return other.start <= self.end and self.start <= other.end
        return other.start < self.stop and self.start < other.end

    def holder(self, *tags: str) -> Element | None:
        """The innermost element of these kinds that holds all of it."""
        story = self.story
        if not (numbers := self.numbers):
            return None
        first, last = story.paragraphs[numbers[0]], story.paragraphs[numbers[-1]]
        around = set(story.ancestors(last, *tags))
        return next((node for node in story.ancestors(first, *tags) if node in around), None)


def joined(story: Story, pieces: Sequence[tuple[int, str]]) -> str:
    """The texts of paragraphs, with a tab between a row's cells and a return elsewhere."""
    parts: list[str] = []
    before: list[Element] = []
    for number, text in pieces:
        now = list(story.ancestors(story.paragraphs[number], CELL, ROW))[:2]
        is_next_cell = now and now != before and now[1:] == before[1:]
        parts += ["\t" if is_next_cell else "\r", text]
        before = now
    return "".join(parts[1:])


def text_of(place: Place) -> str:
    story = place.story
    slices = story.slices(place.start, place.end) if story.paragraphs else ()
    return joined(story, [(n, slots.text_between(story.row(n), a, b)) for n, a, b in slices])


def relation(ours: Stretch, theirs: Stretch) -> str:
    if ours.story is not theirs.story:
        return "Unrelated"
    (a, b), (c, d) = (ours.start, ours.stop), (theirs.start, theirs.stop)
    if (a, b) == (c, d):
        return "Equal"
    if a == c:
        return "ContainsStart" if b > d else "InsideStart"
    # A point after a paragraph's mark is in the next paragraph.
    is_past_mark = (ours.mark and c == b) or (theirs.mark and a == d)
    if b == d and not is_past_mark:
        return "ContainsEnd" if a < c else "InsideEnd"
    if a < c:
        if b <= c:
            return "AdjacentBefore" if b == c else "Before"
        return "Contains" if d < b else "OverlapsBefore"
    if d <= a:
        return "AdjacentAfter" if d == a else "After"
    return "Inside" if b < d else "OverlapsAfter"


def union(ours: Stretch, theirs: Stretch) -> Stretch | None:
    if ours.story is not theirs.story:
        return None
    last = max(ours, theirs, key=lambda each: each.stop)
    return Stretch(ours.story, min(ours.start, theirs.start), last.end, None, last.mark)


def intersection(ours: Stretch, theirs: Stretch) -> Stretch | None:
    if not ours.meets(theirs) and not theirs.meets(ours):
        return None
    first, start = min(ours, theirs, key=lambda each: each.stop), max(ours.start, theirs.start)
    return Stretch(ours.story, min(start, first.end), first.end, None, first.mark)


class Flat:
    """The paragraphs of a stretch as one text, in which it runs from `start` to `end`."""

    def __init__(self, stretch: Stretch) -> None:
        self._story, self._first = stretch.story, stretch.start.paragraph
        numbers = range(self._first, stretch.end.paragraph + 1)
        texts = [self._story.paragraph_text(number) for number in numbers]
        self.text = "\r".join(texts)
        self._starts = [0, *accumulate(len(text) + 1 for text in texts)]
        self.start, self.end = self._offset(stretch.start), self._offset(stretch.end)

    def _offset(self, point: Point) -> int:
        before = slots.text_between(self._story.row(point.paragraph), 0, point.slot)
        return self._starts[point.paragraph - self._first] + len(before)

    def _before(self, offset: int) -> Point:
        index = bisect_right(self._starts, offset) - 1
        row = self._story.row(self._first + index)
        slot = slots.slot_of_character(row, offset - self._starts[index])
        return Point(self._first + index, slot)

    def stretch(self, start: int, end: int) -> Stretch:
        if start == end:
            return Stretch.at(self._story, self._before(start))
        number, slot = self._before(end - 1)
        stop = Point(number + 1, 0) if self.text[end - 1] == "\r" else Point(number, slot + 1)
        return Stretch(self._story, self._before(start), stop)

    def pieces(
        self, marks: Sequence[str], span: tuple[int, int], *, keep_marks: bool, trim: bool
    ) -> Iterator[tuple[int, int]]:
        """The offsets of the pieces that the marks end. Empty ones are left out."""
        start, end = span
        wanted = sorted((mark.replace("\n", "\r") for mark in marks if mark), key=len, reverse=True)
        pattern = re.compile("|".join([*map(re.escape, wanted), r"\Z"]))
        for found in pattern.finditer(self.text, start, end):
            stop = found.end() if keep_marks else found.start()
            if trim:
                piece = self.text[start:stop]
                start += len(piece) - len(piece.lstrip())
                stop = start + len(piece.strip())
            if start < stop:
                yield start, stop
            start = found.end()

    def lines(self) -> Iterator[tuple[int, int]]:
        return self.pieces(["\r"], (self.start, self.end), keep_marks=False, trim=False)
