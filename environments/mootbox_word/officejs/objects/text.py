"""The members that bodies, paragraphs, ranges and content controls have in common."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

from mootbox_legal.docx.xml import CELL, TABLE, Element, W
from mootbox_word.editing import (
    operations,
    pictures,
)
from mootbox_word.officejs import exporting, stretches
from mootbox_word.officejs import objects as o
from mootbox_word.officejs.objects.base import enum
from mootbox_word.officejs.objects.writable import Writable
from mootbox_word.officejs.stretches import Flat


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
