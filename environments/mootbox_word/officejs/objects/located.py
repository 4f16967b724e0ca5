"""The members of anything that has a place: its range, its font, its parents and searching."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import CELL, TABLE, Element, W
from mootbox_word.editing import (
    fields,
    formatting,
    insertion,
)
from mootbox_word.editing.anchors import Spot
from mootbox_word.model.looks import Look
from mootbox_word.officejs import objects as o
from mootbox_word.officejs import searching
from mootbox_word.officejs.objects.base import Object, enum
from mootbox_word.officejs.stretches import Flat, Stretch


class Located(Object):
    """Something that covers a stretch of the document."""

    @property
    def stretch(self) -> Stretch:
        """Its content, as the document now stands."""
        raise NotImplementedError

    @property
    def whole(self) -> Stretch:
        """With its paragraph's mark, or its own edges."""
        return self.stretch

    @property
    def target(self) -> str:
        return o.name_of(self.document, self.stretch)

    def holder(self, *tags: str) -> Element | None:
        return self.stretch.holder(*tags)

    def beside(self, *, after: bool) -> Stretch:
        whole = self.whole
        point = min(whole.stop, whole.story.end) if after else whole.start
        return Stretch.at(whole.story, point)

    def get_range(self, where: Annotated[str, enum("RangeLocation")] = "Whole") -> o.Range:
        if where in ("Before", "After"):
            return o.Range(self.host, self.beside(after=where == "After"))
        stretch = self.whole if where == "Whole" else self.stretch
        if where == "Content":
            stretch = Stretch.of(stretch)
        elif where != "Whole":
            stretch = Stretch.at(stretch.story, stretch.start if where == "Start" else stretch.end)
        return o.Range(self.host, stretch)

    def select(self, mode: Annotated[str, enum("SelectionMode")] = "Select") -> None:
        place = self.stretch.place
        point = place.start if mode == "Start" else place.end
        chosen = place if mode == "Select" else Stretch.at(place.story, point).place
        self.host.history.selection = chosen

    @property
    def font(self) -> o.Font:
        return o.Font(self.host, self)

    def text_looks(self) -> list[Look]:
        """Those of its runs, or for a point, that of text typed there."""
        stretch, looks = self.stretch, self.document.looks
        paragraphs = stretch.story.paragraphs
        runs = {xml.parent_of(a.node): n for n, a in stretch.atoms() if a.kind == "text"}
        if runs or not paragraphs:
            return [looks.of_run(xml.child(run, xml.RPR), paragraphs[n]) for run, n in runs.items()]
        spot = Spot(paragraphs[stretch.start.paragraph], stretch.start.slot)
        return [looks.of_run(insertion.formatting_at(spot), spot.paragraph)]

    def format_text(self, element: Element) -> None:
        with self.host.history.edit() as draft:
            formatting.format_runs(draft, self.stretch.place, {element.tag: element})

    @property
    def parent_content_control(self) -> o.ContentControl | None:
        around = self.stretch.controls_around()
        return o.ContentControl(self.host, around[0]) if around else None

    @property
    def parent_table(self) -> o.Table | None:
        node = self.holder(TABLE)
        return None if node is None else o.Table(self.host, node)

    @property
    def parent_table_cell(self) -> o.TableCell | None:
        node = self.holder(CELL)
        return None if node is None else o.TableCell(self.host, node)

    @property
    def parent_body(self) -> o.Body | None:
        cell = self.holder(CELL)
        return o.Body(self.host, self.stretch.story.root if cell is None else cell)

    def elements(self, *tags: str) -> Iterator[Element]:
        """The objects of these kinds among its text."""
        stretch = self.stretch
        if stretch.story.own(*tags):
            yield from (atom.node for _, atom in stretch.atoms() if atom.node.tag in tags)

    def _notes(self, kind: str) -> o.NoteItemCollection:
        def read() -> list[o.NoteItem]:
            return [o.NoteItem(self.host, node) for node in self.elements(f"{W}{kind}Reference")]

        return o.NoteItemCollection(self.host, read)

    @property
    def footnotes(self) -> o.NoteItemCollection:
        return self._notes("footnote")

    @property
    def endnotes(self) -> o.NoteItemCollection:
        return self._notes("endnote")

    @property
    def fields(self) -> o.FieldCollection:
        def read() -> list[o.Field]:
            stretch = self.stretch
            met = (each for each in fields.fields(stretch.story) if stretch.meets(each.place))
            return [o.Field(self.host, each.node) for each in met]

        return o.FieldCollection(self.host, read)

    def search(self, text: str, options: dict[str, Any] | None = None) -> o.RangeCollection:
        flat, wanted = Flat(self.stretch), searching.Options.of(options or {})
        found = searching.find(text, wanted, flat.text, flat.start, flat.end)
        return o.ranges_of(self.host, [flat.stretch(start, end) for start, end in found])
