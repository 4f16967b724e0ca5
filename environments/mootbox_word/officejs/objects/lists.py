"""Lists and their items."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import Element, W
from mootbox_word.editing import lists, new_content, properties
from mootbox_word.model import protection
from mootbox_word.model.document import Document
from mootbox_word.model.looks import ALIGNMENTS
from mootbox_word.officejs.names import one_of
from mootbox_word.officejs.objects.base import Collection, InsertLocation, Node, Object, enum, gone
from mootbox_word.officejs.objects.looks import Alignment, Points
from mootbox_word.officejs.objects.paragraphs import Paragraph, ParagraphCollection

if TYPE_CHECKING:
    from mootbox_word.officejs.host import Host

Level = Annotated[int, Field(ge=0, le=8)]
_BULLETS = dict(
    zip(("Solid", "Hollow", "Square", "Diamonds", "Arrow", "Checkmark"), "•○▪❖➢✓", strict=True)
)


def membership(document: Document, paragraph: Element) -> tuple[int, int] | None:
    """The number of the paragraph's list, and its level."""
    look = document.looks.of_paragraph(paragraph)
    number = xml.integer(look.get("numPr.numId"), 0)
    return (number, xml.integer(look.get("numPr.ilvl"), 0)) if number else None


def _members(document: Document, number: int) -> list[tuple[Element, int]]:
    paragraphs = (each for story in document.stories.values() for each in story.paragraphs)
    found = ((each, membership(document, each)) for each in paragraphs)
    return [(each, listed[1]) for each, listed in found if listed and listed[0] == number]


def _paragraphs(host: Host, read: Callable[[], list[Element]]) -> ParagraphCollection:
    return ParagraphCollection(host, lambda: [Paragraph(host, node) for node in read()])


class List(Object):
    always_loaded = ("id",)

    def __init__(self, host: Host, number: int) -> None:
        super().__init__(host)
        self._number = number

    @property
    def id(self) -> int:
        return self._number

    @property
    def paragraphs(self) -> ParagraphCollection:
        return _paragraphs(self.host, lambda: [n for n, _ in _members(self.document, self.id)])

    def get_level_paragraphs(self, level: Level) -> ParagraphCollection:
        found = [node for node, own in _members(self.document, self.id) if own == level]
        held = [Paragraph(self.host, node) for node in found]
        return ParagraphCollection(self.host, lambda: held)

    def _level(self, level: int) -> Element | None:
        return lists.level_of(self.document.related_root("numbering"), self.id, level)

    @property
    def level_existences(self) -> list[bool]:
        used = {level for _, level in _members(self.document, self.id)}
        return [level in used for level in lists.LEVELS]

    @property
    def level_types(self) -> list[str]:
        formats = (xml.value(self._level(level), W + "numFmt") for level in lists.LEVELS)
        return ["Bullet" if each == "bullet" else "Number" for each in formats]

    def get_level_string(self, level: Level) -> str:
        return xml.value(self._level(level), W + "lvlText") or ""

    def insert_paragraph(self, text: str, location: InsertLocation) -> Paragraph:
        one_of(location, "Start", "End", "Before", "After")
        if not (members := _members(self.document, self.id)):
            raise gone("list")
        after = location in ("End", "After")
        neighbour = Paragraph(self.host, members[-after][0])
        new = neighbour.insert_paragraph(text, "After" if after else "Before")
        if location in ("Before", "After"):
            new.detach_from_list()
        return new

    @contextmanager
    def _writable(self, level: int) -> Iterator[Element]:
        if self.document.protection not in ("NoProtection", "AllowOnlyRevisions"):
            raise protection.denied()
        with self.host.history.edit() as draft:
            yield lists.writable_level(draft, self.id, level)

    def _set_label(self, level: int, kind: str, text: str, font: str = "") -> None:
        new_content.from_text(text + font)
        with self._writable(level) as node:
            properties.put(node, "numFmt", val=kind)
            properties.put(node, "lvlText", val=text)
            properties.drop(node, "rPr")
            if font:
                properties.put(properties.ensure(node, "rPr"), "rFonts", ascii=font, hAnsi=font)

    def set_level_bullet(
        self,
        level: Level,
        bullet: Annotated[str, enum("ListBullet")],
        code: Annotated[int, Field(ge=32, le=0xFFFD)] = ord("•"),
        font: str = "",
    ) -> None:
        self._set_label(level, "bullet", _BULLETS.get(bullet) or chr(code), font)

    def set_level_numbering(
        self,
        level: Level,
        numbering: Annotated[str, enum("ListNumbering")],
        pattern: list[Any] | None = None,
    ) -> None:
        kind = "decimal" if numbering == "Arabic" else numbering[0].lower() + numbering[1:]
        parts = pattern or [level, "."]
        self._set_label(
            level, kind, "".join(f"%{n + 1}" if type(n) is int else str(n) for n in parts)
        )

    def set_level_alignment(self, level: Level, alignment: Alignment) -> None:
        with self._writable(level) as node:
            properties.put(node, "lvlJc", val=ALIGNMENTS[alignment])

    def set_level_indents(self, level: Level, text: Points, label: Points) -> None:
        side = "hanging" if label < 0 else "firstLine"
        indents = {"left": str(round(text * 20)), side: str(round(abs(label) * 20))}
        with self._writable(level) as node:
            properties.put(properties.ensure(node, "pPr"), "ind", **indents)

    def set_level_starting_number(self, level: Level, number: Annotated[int, Field(ge=0)]) -> None:
        with self._writable(level) as node:
            properties.put(node, "start", val=str(number))


class ListCollection(Collection[List]):
    def get_by_id(self, number: int) -> List | None:
        return next((each for each in self if each.id == number), None)

    def get_item(self, index: Any) -> List | None:
        return self.get_by_id(index) or super().get_item(index)


class ListItem(Node):
    @property
    def _listed(self) -> tuple[int, int]:
        if (found := membership(self.document, self.node)) is None:
            raise gone("list item")
        return found

    @property
    def target(self) -> str:
        return Paragraph(self.host, self.node).target

    @property
    def level(self) -> int:
        return self._listed[1]

    @level.setter
    def level(self, value: Level) -> None:
        Paragraph(self.host, self.node).put_in_list(self._listed[0], value)

    @property
    def list_string(self) -> str:
        story, (number, level) = self.story, self._listed
        owner = List(self.host, number)
        label = self.document.list_labels(story).get(story.numbers[self.node], "")
        is_bullet = not label and owner.level_types[min(level, 8)] == "Bullet"
        return owner.get_level_string(level) if is_bullet else label

    def _around(self) -> tuple[list[tuple[Element, int]], list[tuple[Element, int]]]:
        """The list's items before this one, nearest first, and those after it."""
        members = self.host.remembered(_members, self._listed[0])
        index = members.index((self.node, self.level))
        return members[:index][::-1], members[index + 1 :]

    @property
    def sibling_index(self) -> int:
        own = self.level
        return sum(level == own for _, level in takewhile(lambda m: m[1] >= own, self._around()[0]))

    def get_ancestor(self, parent_only: bool = False) -> Paragraph | None:
        own = self.level
        node, level = next((m for m in self._around()[0] if m[1] < own), (None, 0))
        is_found = node is not None and (level == own - 1 or not parent_only)
        return Paragraph(self.host, node) if node is not None and is_found else None

    def get_descendants(self, children_only: bool = False) -> ParagraphCollection:
        def read() -> list[Element]:
            own = self.level
            below = takewhile(lambda member: member[1] > own, self._around()[1])
            return [node for node, level in below if level == own + 1 or not children_only]

        return _paragraphs(self.host, read)
