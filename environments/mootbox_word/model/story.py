"""A story is one flow of text: the body, a header, a note, a comment or a text box."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lxml import etree

from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.slots import Atom
from mootbox_legal.docx.xml import ALTERNATE, SDT, TEXT_BOX, Element, P, W


class Point(NamedTuple):
    paragraph: int
    slot: int


class Paragraph(NamedTuple):
    text: str
    style: str | None
    in_table: bool


class Story:
    def __init__(self, name: str, part: str, root: Element) -> None:
        self.name = name
        self.part = part
        self.root = root
        self._rows: dict[int, list[Atom]] = {}
        self._described: dict[int, Paragraph] = {}

    @cached_property
    def _foreign(self) -> list[Element]:
        """Subtrees whose paragraphs are not this story's: text boxes and unchosen branches."""
        found = []
        for element in self.root.iterdescendants(TEXT_BOX, ALTERNATE):
            if element.tag == TEXT_BOX:
                found.append(element)
            else:
                found.extend(branch for branch in element if branch is not xml.chosen(element))
        return found

    def own(self, *tags: str, under: Element | None = None) -> list[Element]:
        """This story's elements with these tags, in document order."""
        elements = list((self.root if under is None else under).iter(*tags))
        if not self._foreign:
            return elements
        foreign = self._foreign_elements
        return [element for element in elements if element not in foreign]

    @cached_property
    def _foreign_elements(self) -> set[Element]:
        return {element for subtree in self._foreign for element in subtree.iterdescendants()}

    @cached_property
    def text_boxes(self) -> list[Element]:
        """The text boxes anchored here, without the copies kept for older versions of Word."""
        return [
            box
            for box in self._foreign
            if box.tag == TEXT_BOX and box not in self._foreign_elements
        ]

    @cached_property
    def xml(self) -> bytes:
        return etree.tostring(self.root, encoding="utf-8", with_tail=False)

    @cached_property
    def paragraphs(self) -> list[Element]:
        return self.own(P)

    @cached_property
    def numbers(self) -> dict[Element, int]:
        return {paragraph: number for number, paragraph in enumerate(self.paragraphs)}

    def row(self, paragraph: int) -> list[Atom]:
        if paragraph not in self._rows:
            exists = paragraph < len(self.paragraphs)
            self._rows[paragraph] = slots.atoms(self.paragraphs[paragraph]) if exists else []
        return self._rows[paragraph]

    def end_of(self, paragraph: int) -> Point:
        return Point(paragraph, slots.length(self.row(paragraph)))

    def paragraph_text(self, paragraph: int) -> str:
        return slots.text_between(self.row(paragraph))

    def described(self, paragraph: int) -> Paragraph:
        if paragraph not in self._described:
            element = self.paragraphs[paragraph]
            self._described[paragraph] = Paragraph(
                self.paragraph_text(paragraph),
                xml.value(xml.child(element, xml.PPR), W + "pStyle"),
                next(self.ancestors(element, xml.TABLE), None) is not None,
            )
        return self._described[paragraph]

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
