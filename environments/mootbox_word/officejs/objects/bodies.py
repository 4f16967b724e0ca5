"""Bodies, sections and notes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import CELL, SDT, Element
from mootbox_word.editing import notes, operations, sections
from mootbox_word.editing.anchors import Extent
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content
from mootbox_word.editing.operations import Location
from mootbox_word.model import targets
from mootbox_word.model.story import Point
from mootbox_word.officejs import objects as o
from mootbox_word.officejs.objects.base import Collection, Node, Object, enum, following, gone
from mootbox_word.officejs.objects.text import Text
from mootbox_word.officejs.stretches import Stretch

if TYPE_CHECKING:
    from mootbox_word.officejs.host import Host

_TYPES = {
    "body": "MainDoc",
    "hdr": "Header",
    "ftr": "Footer",
    "tc": "TableCell",
    "footnote": "Footnote",
    "endnote": "Endnote",
}
_MARGINS = {"Primary": "default", "FirstPage": "first", "EvenPages": "even"}
Margin = Annotated[str, enum("HeaderFooterType")]


class Body(Node, Text):
    """That of a story or of a cell."""

    block_locations = ("Start", "End")

    @property
    def stretch(self) -> Stretch:
        story, node = self.story, self.node
        return (
            Stretch.of(targets.whole(story, node))
            if node is story.root
            else Stretch.around(story, node)
        )

    @property
    def whole(self) -> Stretch:
        return Stretch.of(self.stretch, mark=True)

    def holder(self, *tags: str) -> Element | None:
        node = self.node
        return node if node.tag in tags else next(self.story.ancestors(node, *tags), None)

    def put_blocks(self, draft: Draft, location: Location, content: Content) -> Extent | None:
        if self.stretch.scope is None:
            return super().put_blocks(draft, location, content)
        return operations.paragraph_in_scope(
            draft, self.stretch.place, content, after=location == "End"
        )

    def own_controls(self) -> list[Element]:
        return self.story.own(SDT, under=self.node)

    @property
    def type(self) -> str:
        return _TYPES.get(xml.local(self.node.tag), "Unknown")

    @property
    def parent_body(self) -> Body | None:
        story, node = self.story, self.node
        if node is story.root:
            return None
        return Body(self.host, next(story.ancestors(node, CELL), story.root))

    @property
    def parent_section(self) -> Section | None:
        document, stretch = self.document, self.stretch
        if stretch.story is document.body:
            return Section(self.host, sections.index_at(document, stretch.start.paragraph))
        kind = self.type.lower()
        for index in range(len(sections.sections(document))):
            owned = (
                sections.margin_story(document, index, kind, each) for each in _MARGINS.values()
            )
            if stretch.story in owned:
                return Section(self.host, index)
        return None


class SectionBody(Body):
    def __init__(self, section: Section) -> None:
        super().__init__(section.host, section.document.body.root)
        self._section = section

    @property
    def stretch(self) -> Stretch:
        story, numbers = self.document.body, self._section.paragraph_numbers
        if len(numbers) == len(story.paragraphs) or not numbers:
            return super().stretch
        return Stretch(story, Point(numbers[0], 0), story.end_of(numbers[-1]))

    def own_controls(self) -> list[Element]:
        return Text.own_controls(self)

    @property
    def type(self) -> str:
        return "Section"


class Section(Object):
    def __init__(self, host: Host, index: int) -> None:
        super().__init__(host)
        self._index = index

    @property
    def paragraph_numbers(self) -> range:
        found = sections.sections(self.document)
        if self._index >= len(found):
            raise gone("section")
        return found[self._index][1]

    @property
    def body(self) -> Body:
        return SectionBody(self)

    def _margin(self, kind: str, which: str) -> Body:
        """As in Word, asking for one that is not there makes a blank one."""
        if not sections.margin_story(self.document, self._index, kind, _MARGINS[which]):
            with self.host.history.edit() as draft:
                sections.add_margin(draft, kind, _MARGINS[which])
        story = sections.margin_story(self.document, self._index, kind, _MARGINS[which])
        if story is None:
            raise gone(kind)
        return Body(self.host, story.root)

    def get_header(self, which: Margin) -> Body:
        return self._margin("header", which)

    def get_footer(self, which: Margin) -> Body:
        return self._margin("footer", which)

    def get_next(self) -> Section | None:
        is_last = self._index + 1 >= len(sections.sections(self.document))
        return None if is_last else Section(self.host, self._index + 1)


class SectionCollection(Collection[Section]):
    pass


class NoteItem(Node):
    """Its node is the reference."""

    @property
    def _mark(self) -> Stretch:
        return Stretch.around(self.story, self.node)

    @property
    def target(self) -> str | None:
        story = notes.story_of(self.document, self.node)
        return story.name if story else None

    @property
    def type(self) -> str:
        return notes.kind_of(self.node).capitalize()

    @property
    def body(self) -> Body | None:
        story = notes.story_of(self.document, self.node)
        return Body(self.host, story.root) if story else None

    @property
    def reference(self) -> o.Range:
        return o.Range(self.host, self._mark)

    def delete(self) -> None:
        with self.host.history.edit() as draft:
            operations.delete_range(draft, self._mark.place)

    def get_next(self) -> NoteItem | None:
        node = following(self.story.own(self.node.tag), self.node)
        return None if node is None else NoteItem(self.host, node)


class NoteItemCollection(Collection[NoteItem]):
    pass
