"""Ranges."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from mootbox_legal.docx import xml
from mootbox_word.editing import (
    bookmarks,
    commenting,
    fields,
    inline,
    new_content,
    notes,
    operations,
)
from mootbox_word.editing.anchors import Extent
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content
from mootbox_word.editing.operations import Location
from mootbox_word.model import targets
from mootbox_word.model.document import Document
from mootbox_word.officejs import objects as o
from mootbox_word.officejs import stretches
from mootbox_word.officejs.objects.base import Collection, InsertLocation, enum, gone
from mootbox_word.officejs.objects.text import Text
from mootbox_word.officejs.stretches import Flat, Stretch

if TYPE_CHECKING:
    from mootbox_word.officejs.host import Host


def name_of(document: Document, stretch: Stretch) -> str:
    if stretch.scope is None and stretch == Stretch.paragraph(
        stretch.story, stretch.start.paragraph, mark=stretch.mark
    ):
        return targets.paragraph_target(stretch.story, stretch.start.paragraph)
    return targets.name_of(document, stretch)


class Range(Text):
    text_locations = ("Replace", "Start", "End", "Before", "After")

    def __init__(self, host: Host, stretch: Stretch) -> None:
        super().__init__(host)
        self._held, self._mark = host.history.hold(stretch.place), stretch.mark

    def __del__(self) -> None:
        # Not released here: this may run in the middle of an edit.
        self.host.dropped.append(self._held)

    @property
    def stretch(self) -> Stretch:
        if (place := self._held.place) is None:
            raise gone("range")
        is_at_mark = self._mark and place.end == place.story.end_of(place.end.paragraph)
        return Stretch.of(place, mark=is_at_mark)

    @property
    def _is_selected(self) -> bool:
        return self.stretch.place == self.host.history.selection

    @property
    def target(self) -> str:
        return "selection" if self._is_selected else super().target

    def put(self, draft: Draft, location: Location, content: Content) -> Extent | None:
        stretch = self.stretch
        if stretch.mark and location == "After":
            return operations.insert_in_range(draft, self.beside(after=True).place, "End", content)
        if stretch.mark and location == "Replace" and content.lines[1:] and not content.lines[-1]:
            content = content if content.blocks else Content(content.lines[:-1])  # The mark stays.
        extent = super().put(draft, location, content)
        if extent and self._is_selected:
            draft.follow_insertion(location, *extent)
        return extent

    def inserted(self, location: Location, new: Stretch) -> None:
        """Only Start and End extend a range. What replaces its text becomes the range."""
        old = self.stretch
        if location in ("Before", "After") or old.scope is not None:
            return
        if location != "Replace":
            new = replace(new, start=min(old.start, new.start), end=max(old.end, new.end))
        self._held.release()
        self._held = self.host.history.hold(new.place)

    @property
    def is_empty(self) -> bool:
        stretch = self.stretch
        return stretch.start == stretch.stop

    def delete(self) -> None:
        stretch = self.stretch
        if stretch.mark and stretch.scope is not None and stretch.scope.tag == xml.SDT:
            o.ContentControl(self.host, stretch.scope).delete(False)
            return
        takes_mark = stretch.mark and stretch.scope is None
        with self.host.history.edit() as draft:
            place = stretch.place
            covered = operations.with_mark(place) if takes_mark else place
            operations.delete_range(draft, covered)
        if takes_mark and covered == place:
            with self.host.history.edit() as draft:
                inline.remove_blank(draft, self.stretch.place)

    def compare_location_with(self, other: Range) -> str:
        return stretches.relation(self.stretch, other.stretch)

    def expand_to(self, other: Range) -> Range | None:
        found = stretches.union(self.stretch, other.stretch)
        return Range(self.host, found) if found else None

    def intersect_with(self, other: Range) -> Range | None:
        found = stretches.intersection(self.stretch, other.stretch)
        return Range(self.host, found) if found else None

    def get_next_text_range(self, marks: list[str], trim: bool = False) -> Range | None:
        story = self.stretch.story
        flat = Flat(Stretch(story, self.beside(after=True).start, story.end))
        found = next(flat.pieces(marks, (flat.start, flat.end), keep_marks=True, trim=trim), None)
        return Range(self.host, flat.stretch(*found)) if found else None

    @property
    def hyperlink(self) -> str:
        return next((where for _, where in bookmarks.addresses(self.document, self.stretch)), "")

    @hyperlink.setter
    def hyperlink(self, address: str) -> None:
        new_content.from_text(address)
        with self.host.history.edit() as draft:
            bookmarks.set_link(draft, self.stretch.place, address)

    def get_hyperlink_ranges(self) -> RangeCollection:
        found = bookmarks.addresses(self.document, self.stretch)
        return ranges_of(self.host, [Stretch.of(place) for place, _ in found])

    def insert_bookmark(self, name: str) -> None:
        with self.host.history.edit() as draft:
            bookmarks.add(draft, self.stretch.place, name)

    def get_bookmarks(self, hidden: bool = False, adjacent: bool = False) -> list[str]:
        stretch = self.stretch
        return [
            each.name
            for each in bookmarks.bookmarks(stretch.story)
            if hidden or not each.name.startswith("_")
            if stretch.meets(place := each.place)
            or (adjacent and place.start <= stretch.end and stretch.start <= place.end)
        ]

    def insert_comment(self, text: str) -> o.Comment:
        with self.host.history.edit() as draft:
            node = commenting.add(draft, self.stretch.place, new_content.from_text(text))
        return o.Comment(self.host, node)

    def _insert_note(self, kind: str, text: str) -> o.NoteItem:
        content = new_content.from_text(f" {text}")
        place = self.host.write(lambda draft: notes.add(draft, self.stretch.place, kind, content))
        assert place is not None
        return o.NoteItem(self.host, next(atom.node for _, atom in Stretch.of(place).atoms()))

    def insert_footnote(self, text: str = "") -> o.NoteItem:
        return self._insert_note("footnote", text)

    def insert_endnote(self, text: str = "") -> o.NoteItem:
        return self._insert_note("endnote", text)

    def insert_field(
        self,
        location: InsertLocation,
        kind: Annotated[str, enum("FieldType")] = "Empty",
        text: str = "",
        remove_formatting: bool = False,
    ) -> o.Field:
        keyword = "" if kind in ("Empty", "Others", "Undefined") else kind.upper()
        new_content.from_text(code := f"{keyword} {text}")
        code += "" if remove_formatting or not keyword else r" \* MERGEFORMAT"
        content = fields.new_field(code, o.result_of(self.host, code))
        new = self.insert(location, lambda _: content)
        return o.Field(self.host, next(atom.node for _, atom in new.atoms()))


class RangeCollection(Collection[Range]):
    pass


def ranges_of(host: Host, found: list[Stretch]) -> RangeCollection:
    held = [Range(host, stretch) for stretch in found]
    return RangeCollection(host, lambda: held)
