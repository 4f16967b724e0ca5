"""The members that bodies, paragraphs, ranges, controls and tables have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Annotated, Any, ClassVar

from mootbox.kit import Unsupported
from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import CELL, TABLE, Element, W
from mootbox_word.editing import (
    fields,
    formatting,
    html,
    importing,
    inline,
    insertion,
    new_content,
    new_controls,
    operations,
    pictures,
    sections,
    tables,
)
from mootbox_word.editing.anchors import Extent, Spot
from mootbox_word.editing.control_updates import Upkeep
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content
from mootbox_word.editing.operations import Location
from mootbox_word.model.looks import Look
from mootbox_word.officejs import exporting, searching, stretches
from mootbox_word.officejs import objects as o
from mootbox_word.officejs.names import enum_value, one_of
from mootbox_word.officejs.objects.base import InsertLocation, Object, enum
from mootbox_word.officejs.stretches import Flat, Stretch

Make = Callable[[Draft], Content]
_SECTION_STARTS = {
    "Next": "nextPage",
    "SectionNext": "nextPage",
    "SectionContinuous": "continuous",
    "SectionEven": "evenPage",
    "SectionOdd": "oddPage",
}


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
            stretch = self.stretch
            point = stretch.end if location in ("End", "After") else stretch.start
            return Stretch.at(stretch.story, point)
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
                Upkeep(draft, [control]).show(control, "")
        return made


class Text(Writable):
    """A body, a paragraph, a range or a content control."""

    @property
    def text(self) -> str:
        return stretches.text_of(self.stretch)

    def get_reviewed_text(
        self, version: Annotated[str, enum("ChangeTrackingVersion")] = "Current"
    ) -> str:
        return exporting.reviewed_text(self.stretch, original=version == "Original")

    def get_ooxml(self) -> str:
        return exporting.ooxml(self.document, self.whole)

    def get_html(self) -> str:
        return exporting.html(self.document, self.stretch)

    def clear(self) -> None:
        with self.host.history.edit() as draft:
            operations.delete_range(draft, self.stretch.place)

    @property
    def style(self) -> str:
        return o.style_at(self.document, self.stretch)

    @style.setter
    def style(self, name: str) -> None:
        o.apply_style(self.host, self.stretch, name)

    @property
    def style_built_in(self) -> str:
        return o.built_in_named(self.style)

    @style_built_in.setter
    def style_built_in(self, name: Annotated[str, enum("BuiltInStyleName")]) -> None:
        self.style = o.name_of_built_in(name)

    @property
    def paragraphs(self) -> o.ParagraphCollection:
        def read() -> Iterator[o.Paragraph]:
            stretch = self.stretch
            return (o.Paragraph(self.host, stretch.story.paragraphs[n]) for n in stretch.numbers)

        return o.ParagraphCollection(self.host, read)

    def own_controls(self) -> list[Element]:
        covered, crossed = self.stretch.controls_met()
        met = {*covered, *crossed}
        return [node for node in self.document.controls if node in met]

    @property
    def content_controls(self) -> o.ContentControlCollection:
        return o.controls_of(self.host, self.own_controls)

    def get_content_controls(
        self, options: dict[str, Any] | None = None
    ) -> o.ContentControlCollection:
        return o.of_types(self.content_controls, options)

    @property
    def tables(self) -> o.TableCollection:
        def read() -> list[o.Table]:
            stretch, around = self.stretch, self.holder(CELL)
            story, numbers = stretch.story, stretch.numbers
            # The outermost that it reaches into. A range within a cell has that cell's table.
            limit = around if isinstance(self, o.Body) else None
            found: dict[Element, None] = {}
            for number in numbers if story.own(TABLE) else ():
                chain = list(story.ancestors(story.paragraphs[number], TABLE, CELL))
                chain = chain[: chain.index(limit)] if limit in chain else chain
                found.update(dict.fromkeys(chain[-1:]))
            return [o.Table(self.host, node) for node in found]

        return o.TableCollection(self.host, read)

    @property
    def lists(self) -> o.ListCollection:
        def read() -> list[o.List]:
            stretch = self.stretch
            paragraphs = (stretch.story.paragraphs[number] for number in stretch.numbers)
            found = (o.membership(self.document, each) for each in paragraphs)
            return [o.List(self.host, n) for n in dict.fromkeys(each[0] for each in found if each)]

        return o.ListCollection(self.host, read)

    @property
    def inline_pictures(self) -> o.InlinePictureCollection:
        def read() -> list[o.InlinePicture]:
            drawings = filter(pictures.is_inline_picture, self.elements(W + "drawing"))
            return [o.InlinePicture(self.host, node) for node in drawings]

        return o.InlinePictureCollection(self.host, read)

    def get_comments(self) -> o.CommentCollection:
        def read() -> list[o.Comment]:
            stretch = self.stretch
            threads = (each for each in self.host.comments() if not each.parent)
            met = [(p.start, c) for c in threads if (p := c.place) and stretch.meets(p)]
            return [o.Comment(self.host, c.story.root) for _, c in sorted(met, key=lambda x: x[0])]

        return o.CommentCollection(self.host, read)

    def get_tracked_changes(self) -> o.TrackedChangeCollection:
        def read() -> list[o.TrackedChange]:
            whole = self.whole
            met = (each for each in self.host.revisions() if whole.meets(each.place))
            return [o.TrackedChange(self.host, each) for each in met]

        return o.TrackedChangeCollection(self.host, read)

    def get_text_ranges(self, marks: list[str], trim: bool = False) -> o.RangeCollection:
        flat = Flat(self.stretch)
        span = (flat.start, flat.end) if flat.start < flat.end else (0, len(flat.text))
        found = list(flat.pieces(marks, span, keep_marks=True, trim=trim))
        if flat.start == flat.end:  # A cursor has the piece that it stands in.
            found = [each for each in found if each[1] > flat.start][:1] or found[-1:]
        return o.ranges_of(self.host, [flat.stretch(*each) for each in found])

    def split(
        self,
        delimiters: list[str],
        across_paragraphs: bool = False,
        trim_delimiters: bool = False,
        trim_spacing: bool = False,
    ) -> o.RangeCollection:
        flat = Flat(self.stretch)
        spans = [(flat.start, flat.end)] if across_paragraphs else flat.lines()
        found = (
            flat.stretch(*piece)
            for span in spans
            for piece in flat.pieces(
                delimiters, span, keep_marks=not trim_delimiters, trim=trim_spacing
            )
        )
        return o.ranges_of(self.host, list(found))
