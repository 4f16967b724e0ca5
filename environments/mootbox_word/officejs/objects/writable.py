"""The members that insert content."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, ClassVar

from mootbox.kit import Unsupported
from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import TABLE, Element
from mootbox_word.editing import (
    html,
    importing,
    inline,
    new_content,
    new_controls,
    operations,
    pictures,
    sections,
    tables,
)
from mootbox_word.editing.anchors import Extent
from mootbox_word.editing.control_updates import ControlUpdates
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content
from mootbox_word.editing.operations import Location
from mootbox_word.officejs import objects as o
from mootbox_word.officejs.names import enum_value, one_of
from mootbox_word.officejs.objects.base import InsertLocation, enum
from mootbox_word.officejs.objects.located import Located
from mootbox_word.officejs.stretches import Stretch

Make = Callable[[Draft], Content]
_SECTION_STARTS = {
    "Next": "nextPage",
    "SectionNext": "nextPage",
    "SectionContinuous": "continuous",
    "SectionEven": "evenPage",
    "SectionOdd": "oddPage",
}


class Writable(Located):
    """Something that content can be inserted in, or beside."""

    text_locations: ClassVar[tuple[str, ...]] = ("Replace", "Start", "End")
    block_locations: ClassVar[tuple[str, ...]] = ("Before", "After")

    def put(self, draft: Draft, location: Location, content: Content) -> Extent | None:
        return operations.insert_in_range(draft, self.stretch.place, location, content)

    def put_blocks(self, draft: Draft, location: Location, content: Content) -> Extent | None:
        stretch = self.stretch
        last = max(stretch.numbers, default=stretch.end.paragraph)
        place = (
            stretch.place
            if last == stretch.end.paragraph
            else Stretch.paragraph(stretch.story, last)
        )
        after = location in ("After", "End")
        return operations.paragraph_by_range(
            draft, place if after else stretch, content, after=after
        )

    def inserted(self, location: Location, new: Stretch) -> None:
        """A chance for the object to take in what was inserted through it."""

    def insert(self, location: Location, make: Make) -> Stretch:
        one_of(location, *self.text_locations)
        place = self.host.write(lambda draft: self.put(draft, location, make(draft)))
        if place is None:
            return self.break_point(location)
        self.inserted(location, Stretch.of(place))
        return Stretch.of(place)

    def insert_blocks(self, location: Location, content: Content) -> Stretch:
        one_of(location, *self.block_locations)
        place = self.host.write(lambda draft: self.put_blocks(draft, location, content))
        return Stretch.of(place or self.stretch)

    def insert_text(self, text: str, location: InsertLocation) -> o.Range:
        return o.Range(self.host, self.insert(location, lambda _: new_content.from_text(text)))

    def insert_html(self, markup: str, location: InsertLocation) -> o.Range:
        part = self.stretch.story.part
        return o.Range(self.host, self.insert(location, lambda d: html.content(d, part, markup)))

    def insert_ooxml(self, ooxml: str, location: InsertLocation) -> o.Range:
        part, source = self.stretch.story.part, importing.from_ooxml(ooxml)
        new = self.insert(location, lambda draft: importing.content(draft, part, source))
        return o.Range(self.host, new)

    def insert_file_from_base64(self, file: str, location: InsertLocation) -> o.Range:
        part, source = self.stretch.story.part, importing.from_docx(file)
        new = self.insert(location, lambda draft: importing.content(draft, part, source))
        return o.Range(self.host, new)

    def insert_inline_picture_from_base64(
        self, picture: str, location: InsertLocation
    ) -> o.InlinePicture:
        part, data = self.stretch.story.part, importing.decoded(picture)
        new = self.insert(location, lambda d: inline.objects(pictures.new_picture(d, part, data)))
        return o.InlinePicture(self.host, next(atom.node for _, atom in new.atoms()))

    def insert_paragraph(self, text: str, location: InsertLocation) -> o.Paragraph:
        new = self.insert_blocks(location, new_content.from_text(text))
        return o.Paragraph(self.host, new.story.paragraphs[new.end.paragraph])

    def insert_table(
        self, rows: int, columns: int, location: InsertLocation, values: o.Values | None = None
    ) -> o.Table:
        table = importing.content_of([tables.new_table(rows, columns, values)])
        new = self.insert_blocks(location, table)
        story, numbers = new.story, range(new.start.paragraph, new.end.paragraph + 1)
        nestings = (list(story.ancestors(story.paragraphs[n], TABLE)) for n in numbers)
        if not (deepest := max(nestings, key=len)):
            raise new_content.invalid("A table cannot go here.")
        return o.Table(self.host, deepest[0])

    def break_point(self, location: Location) -> Stretch:
        stretch = self.stretch
        point = stretch.end if location in ("End", "After") else stretch.start
        return Stretch.at(stretch.story, point)

    def insert_break(
        self, kind: Annotated[str, enum("BreakType")], location: InsertLocation
    ) -> None:
        one_of(location, *self.block_locations)
        at = self.break_point(location).place
        with self.host.history.edit() as draft:
            if kind in _SECTION_STARTS:
                sections.add_break(draft, at, _SECTION_STARTS[kind])
            elif kind == "Line":
                operations.insert_in_range(draft, at, "Start", Content(["\v"]))
            else:
                page = inline.objects(inline.run_of(xml.make("br", type="page")))
                if isinstance(self, o.Paragraph):
                    self.put_blocks(draft, location, page)
                else:
                    operations.insert_in_range(draft, at, "Start", page)

    def block_ends(self) -> tuple[Element, Element] | None:
        """The first and last of its blocks, unless it lies within a paragraph."""
        whole = self.whole
        if not (whole.mark or whole.end.paragraph > whole.start.paragraph) or not whole.numbers:
            return None
        return whole.story.paragraphs[whole.numbers[0]], whole.story.paragraphs[whole.numbers[-1]]

    def insert_content_control(self, kind: str = "RichText") -> o.ContentControl:
        kind = enum_value("ContentControlType", kind)
        if kind not in new_controls.KINDS:
            raise Unsupported(f"Mootbox's Office.js cannot insert a {kind} content control.")
        history, place, ends = self.host.history, self.stretch.place, self.block_ends()
        number = self.host.context.random.randrange(1, 2**31)
        with history.edit() as draft:
            if ends and kind != "CheckBox":
                new_controls.around_blocks(draft, place, ends, kind, number)
            else:
                new_controls.around_text(draft, place, kind, number)
        control = next(c for c in self.document.controls.values() if c.id == str(number))
        made = o.ContentControl(self.host, control.node)
        if kind == "CheckBox":
            o.CheckboxContentControl(self.host, control.node).is_checked = False
        elif not any(atom.kind in ("text", "object") for _, atom in made.stretch.atoms()):
            with history.edit() as draft:
                draft.tracking = False
                ControlUpdates(draft, [control]).show(control, "")
        return made
