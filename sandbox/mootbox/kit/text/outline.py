"""The one reading of an answer's layout: sections, blocks, cells and sentences, each in its place.

Every letter of the text is in exactly one block, so nothing that an agent wrote goes unread.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from mootbox.kit._record import Span
from mootbox.kit.text.headings import split_numbering
from mootbox.kit.text.markup import plain
from mootbox.kit.text.sentences import Kind, Sentence, split_sentences


@dataclass(eq=False)
class Block:
    """A paragraph, a heading, a list item, a table's row or a piece of code."""

    number: int
    kind: Kind
    span: Span
    section: "Section" = field(repr=False)
    quoted: bool = False
    depth: int = 0
    """How many lists it is in."""
    cells: tuple[Span, ...] = ()
    header: "Block | None" = field(default=None, repr=False)
    """For a row below it, the table's first row."""
    lead_in: "Block | None" = field(default=None, repr=False)
    """The item that it is nested in, or the paragraph before its list, table or quotation."""

    @cached_property
    def words(self) -> str:
        return plain(self.span.text)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [
            Sentence(each.source, each.start, each.text, self.kind, self.number, self.quoted)
            for each in split_sentences(self.span, self.kind)
        ]

    def frames(self) -> Iterator["Block"]:
        """What it stands under, nearest first: its table's header, lead-ins, and headings."""
        above = self.header or self.lead_in
        while above:
            yield above
            above = above.lead_in
        for section in self.section.lineage():
            if section.heading and section.heading not in (self, self.lead_in):
                yield section.heading


@dataclass(eq=False)
class Section:
    """A heading and what stands under it. The root has no title."""

    title: str
    start: int
    end: int
    form: str = ""
    """How its heading is marked: markdown, bold, capitals, italic, plain, colon or run-in. The
    depth of all but the first is inferred. A run-in title opens the section's first block."""
    parent: "Section | None" = field(default=None, repr=False)
    heading: Block | None = field(default=None, repr=False)
    blocks: list[Block] = field(default_factory=list)
    """Its own, without its heading and its subsections."""
    children: list["Section"] = field(default_factory=list)

    @property
    def words(self) -> str:
        """The title without its numeral, unless that is all of it."""
        return split_numbering(self.title)[1] or self.title

    def walk(self) -> Iterator["Section"]:
        """This section and all below it, in reading order."""
        yield self
        for child in self.children:
            yield from child.walk()

    def lineage(self) -> Iterator["Section"]:
        """This section and all above it, nearest first."""
        section: Section | None = self
        while section is not None:
            yield section
            section = section.parent


@dataclass(frozen=True)
class Outline:
    """It is cached and shared: treat it as read-only."""

    root: Section
    blocks: list[Block]
    """All of them, headings too. A sentence's `paragraph` is an index into this."""

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [sentence for block in self.blocks for sentence in block.sentences]
