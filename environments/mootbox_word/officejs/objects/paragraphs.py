"""Paragraphs."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from mootbox_legal.docx import xml
from mootbox_legal.docx.slots import Atom
from mootbox_legal.docx.xml import CELL, TABLE, Element, P
from mootbox_word.editing import formatting, lists
from mootbox_word.editing.new_content import invalid
from mootbox_word.editing.operations import Location
from mootbox_word.model import targets
from mootbox_word.model.document import Document
from mootbox_word.model.looks import Look
from mootbox_word.officejs import objects as o
from mootbox_word.officejs.objects.base import Collection, Node, gone
from mootbox_word.officejs.objects.looks import Layout
from mootbox_word.officejs.objects.text import Text
from mootbox_word.officejs.stretches import Stretch


def _look_of(document: Document, paragraph: Element) -> Look:
    return document.looks.of_paragraph(paragraph)


class Paragraph(Node, Text, Layout):
    @property
    def stretch(self) -> Stretch:
        node = self.held.pin.node
        for story in self.document.stories.values():
            if node in story.numbers:
                return Stretch.paragraph(story, story.numbers[node])
        raise gone("paragraph")

    @property
    def whole(self) -> Stretch:
        return Stretch.of(self.stretch, mark=True)

    @property
    def target(self) -> str:
        stretch = self.stretch
        return targets.paragraph_target(stretch.story, stretch.start.paragraph)

    @property
    def text(self) -> str:
        stretch = self.stretch
        return stretch.story.paragraph_text(stretch.start.paragraph)

    def get_text(self, options: dict[str, bool] | None = None) -> str:
        wanted = {name.lower() for name, is_on in (options or {}).items() if is_on}
        stretch, looks = self.stretch, self.document.looks

        def is_shown(atom: Atom) -> bool:
            look = looks.of_run(xml.child(xml.parent_of(atom.node), xml.RPR), self.node)
            return ("vanish" not in look or "includehiddentext" in wanted) and (
                atom.width > 0 or "includetextmarkedasdeleted" in wanted
            )

        row = stretch.story.row(stretch.start.paragraph)
        return "".join(atom.text for atom in row if atom.text and is_shown(atom))

    def inserted(self, location: Location, new: Stretch) -> None:
        """Where new text has split it, it is the piece that it began with."""
        if location != "Start":
            self.held = self.host.history.hold_node(new.story.paragraphs[new.start.paragraph])

    def delete(self) -> None:
        self.get_range("Whole").delete()

    def split(  # type: ignore[override]
        self, delimiters: list[str], trim_delimiters: bool = False, trim_spacing: bool = False
    ) -> o.RangeCollection:
        return super().split(delimiters, False, trim_delimiters, trim_spacing)

    def _neighbour(self, step: int) -> Paragraph | None:
        stretch = self.stretch
        number, paragraphs = stretch.start.paragraph + step, stretch.story.paragraphs
        return Paragraph(self.host, paragraphs[number]) if 0 <= number < len(paragraphs) else None

    def get_next(self) -> Paragraph | None:
        return self._neighbour(1)

    def get_previous(self) -> Paragraph | None:
        return self._neighbour(-1)

    @property
    def is_last_paragraph(self) -> bool:
        story, cell = self.stretch.story, self.holder(CELL)
        return self.node is (story.paragraphs if cell is None else story.own(P, under=cell))[-1]

    @property
    def table_nesting_level(self) -> int:
        return sum(1 for _ in self.stretch.story.ancestors(self.node, TABLE))

    @property
    def unique_local_id(self) -> str:
        return self.host.id_of(self.held)

    def look(self) -> Look:
        return self.host.remembered(_look_of, self.node)

    def lay_out(self, element: Element) -> None:
        with self.host.history.edit() as draft:
            formatting.format_paragraphs(draft, self.stretch.place, {element.tag: element})

    @property
    def outline_level(self) -> int:
        return self.level_in_outline

    @outline_level.setter
    def outline_level(self, level: Annotated[int, Field(ge=1, le=10)]) -> None:
        self.lay_out(xml.make("outlineLvl", val=str(level - 1)))

    @property
    def is_list_item(self) -> bool:
        return o.membership(self.document, self.node) is not None

    @property
    def list_item(self) -> o.ListItem | None:
        return o.ListItem(self.host, self.node) if self.is_list_item else None

    def put_in_list(self, number: int, level: int) -> None:
        layout = xml.make("pPr")
        lists.set_membership(layout, number, level)
        self.lay_out(layout[0])

    def _require_no_list(self) -> None:
        if self.is_list_item:
            raise invalid("The paragraph is already a list item.")

    def start_new_list(self) -> o.List:
        self._require_no_list()
        with self.host.history.edit() as draft:
            layout = xml.make("pPr")
            lists.set_membership(layout, number := lists.new_list(draft, numbered=False), 0)
            formatting.format_paragraphs(draft, self.stretch.place, {layout[0].tag: layout[0]})
        return o.List(self.host, number)

    def attach_to_list(self, number: int, level: o.Level) -> o.List:
        self._require_no_list()
        if lists.instance(self.document.related_root("numbering"), number) is None:
            raise invalid(f"No list has the id {number}.")
        self.put_in_list(number, level)
        return o.List(self.host, number)

    def detach_from_list(self) -> None:
        if self.is_list_item:
            self.put_in_list(0, 0)

    @property
    def list(self) -> o.List | None:
        listed = o.membership(self.document, self.node)
        return o.List(self.host, listed[0]) if listed else None


class ParagraphCollection(Collection[Paragraph]):
    pass
