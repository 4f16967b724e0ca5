"""A story is one flow of text: the body, a header, a note, a comment or a text box."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lxml import etree

from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.slots import Atom
from mootbox_legal.docx.xml import SDT, Element, P
from mootbox_word.model.index import Index


class Point(NamedTuple):
    paragraph: int
    slot: int


class Story:
    def __init__(self, name: str, part: str, root: Element, index: Index) -> None:
        self.name = name
        self.part = part
        self.root = root
        self.index = index

    @property
    def kind(self) -> str:
        return self.name.rstrip("0123456789")

    def own(self, *tags: str, under: Element | None = None) -> list[Element]:
        """This story's elements with these tags, in document order."""
        return self.index.own(tags, self.root if under is None else under)

    @cached_property
    def xml(self) -> bytes:
        return etree.tostring(self.root, encoding="utf-8", with_tail=False)

    @property
    def paragraphs(self) -> list[Element]:
        return self.index.paragraphs

    @property
    def numbers(self) -> dict[Element, int]:
        return self.index.numbers

    def _read(self, number: int) -> tuple[list[Atom], str]:
        paragraphs = self.index.paragraphs
        return self.index.read(paragraphs[number]) if number < len(paragraphs) else ([], "")

    def row(self, paragraph: int) -> list[Atom]:
        return self._read(paragraph)[0]

    def end_of(self, paragraph: int) -> Point:
        return Point(paragraph, slots.length(self.row(paragraph)))

    def paragraph_text(self, paragraph: int) -> str:
        return self._read(paragraph)[1]

    def slices(self, start: Point, end: Point) -> Iterator[tuple[int, int, int]]:
        """Each paragraph of a range, with the slots at which the range enters and leaves it."""
        for number in range(start.paragraph, end.paragraph + 1):
            first = start.slot if number == start.paragraph else 0
            yield number, first, (end if number == end.paragraph else self.end_of(number)).slot

    def text(self, start: Point, end: Point) -> str:
        return "\n".join(
            slots.text_between(self.row(number), first, last)
            for number, first, last in self.slices(start, end)
        )

    def ancestors(self, element: Element, *tags: str) -> Iterator[Element]:
        """Ancestors within this story, innermost first."""
        for ancestor in element.iterancestors():
            if ancestor is self.root:
                return
            if ancestor.tag in tags:
                yield ancestor

    def block_of(self, element: Element) -> Element:
        """The child of the story's root that is or holds the element."""
        while (parent := xml.parent_of(element)) is not self.root:
            element = parent
        return element

    def controls_at(self, point: Point) -> list[Element]:
        """The controls around a point at every level, innermost first."""
        if not self.paragraphs:
            return []
        inline = slots.controls_at(self.row(point.paragraph), point.slot)
        return [*reversed(inline), *self.ancestors(self.paragraphs[point.paragraph], SDT)]

    def extent(self, element: Element) -> tuple[Point, Point]:
        """The content of a control, the paragraphs of a block, or the place of a marker."""
        holder = next(self.ancestors(element, P), None)
        if holder is not None:
            number = self.numbers[holder]
            found = [atom for atom in self.row(number) if atom.node is element]
            if not found:  # A revision or a link, which is no atom itself.
                return Point(number, 0), self.end_of(number)
            return Point(number, found[0].slot + found[0].width), Point(number, found[-1].slot)
        if inside := self.own(P, under=element):
            return Point(self.numbers[inside[0]], 0), self.end_of(self.numbers[inside[-1]])
        earlier = self.paragraphs_before(element)
        point = Point(earlier, 0) if earlier < len(self.paragraphs) else self.end
        return point, point

    def paragraphs_before(self, block: Element) -> int:
        while block is not self.root:
            for sibling in block.itersiblings(preceding=True):
                if inside := self.own(P, under=sibling):
                    return self.numbers[inside[-1]] + 1
            block = xml.parent_of(block)
        return 0

    @property
    def end(self) -> Point:
        return self.end_of(max(len(self.paragraphs) - 1, 0))
