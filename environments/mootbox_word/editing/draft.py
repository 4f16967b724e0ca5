"""Copy on write: a draft copies the parts that it touches, and becomes the next version."""

from __future__ import annotations

import copy
import posixpath
from dataclasses import dataclass
from itertools import count

from lxml import etree

from mootbox_legal.docx import package, xml
from mootbox_legal.docx.package import Part
from mootbox_legal.docx.xml import ALTERNATE, ID, TEXT_BOX, Element, P
from mootbox_word.model.document import Document
from mootbox_word.model.story import Point, Story
from mootbox_word.model.targets import Place, whole

AUTHOR = "AI agent"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"


@dataclass(eq=False)
class Spot:
    """A point in a draft, which moves with the text around it."""

    paragraph: Element
    slot: int


class Draft:
    """One tool call's edits. A refusal drops the draft, so a refused call changes nothing."""

    def __init__(self, document: Document, selection: Place, date: str) -> None:
        self.document = document
        self.tracking = document.tracking
        self.date = date
        self.spots: list[Spot] = []
        self._roots: dict[str, Element] = {}
        self._twins: dict[Element, Element] = {}
        self._boxes: list[Element] = []
        self._original = selection
        self._selection: tuple[Spot, Spot] | None = None
        self._scope: Element | None = None
        self._revision_ids: count[int] | None = None

    @property
    def is_blank(self) -> bool:
        return not self._roots

    def root(self, part: str) -> Element:
        """The draft's own copy of a part."""
        if part not in self._roots:
            self._roots[part] = copy.deepcopy(self.document.parts[part].root)
            place = self._original
            if part == place.story.part and place.story.paragraphs:
                self._selection = (
                    self.spot(place.story, place.start),
                    self.spot(place.story, place.end),
                )
                self._scope = None if place.scope is None else self.twin(part, place.scope)
        return self._roots[part]

    def twin(self, part: str, element: Element) -> Element:
        """The draft's copy of an element. Ask for it before editing around it."""
        root = self.root(part)
        if element not in self._twins:
            parent = element.getparent()
            if parent is None:
                return root
            # Pairing all the siblings at once keeps a run of look-ups linear.
            self._twins.update(zip(parent, self.twin(part, parent), strict=True))
        twin = self._twins[element]
        if element.tag == TEXT_BOX and twin not in self._boxes:
            self._boxes.append(twin)
        return twin

    def spot(self, story: Story, point: Point) -> Spot:
        self.twin(story.part, story.root)
        return self.follow(self.twin(story.part, story.paragraphs[point.paragraph]), point.slot)

    def follow(self, paragraph: Element, slot: int) -> Spot:
        self.spots.append(Spot(paragraph, slot))
        return self.spots[-1]

    def shift(self, paragraph: Element, slot: int, change: int) -> None:
        """Move the spots that lie after slots inserted at, or removed from, this one."""
        for spot in self.spots:
            if spot.paragraph is paragraph and spot.slot > slot:
                spot.slot = max(slot, spot.slot + change)

    def follow_insertion(self, location: str, start: Spot, end: Spot) -> None:
        """Move the selection as text inserted through it does: only Start and End extend it."""
        assert self._selection is not None
        first, last = self._selection
        if self._original.is_empty and location in ("Start", "Before"):
            last = end
        if location == "Replace":
            self._scope = None
        self._selection = {
            "Replace": (end, end),
            "Start": (start, last),
            "End": (first, end),
            "Before": (end, last),
            "After": (first, last),
        }[location]

    def revision(self, name: str) -> Element:
        if self._revision_ids is None:
            roots = [self.document.parts[part].root for part in self.document.story_parts()]
            tags = [*xml.REVISIONS, xml.W + "bookmarkStart"]
            ids = (each.get(ID, "") for root in roots for each in root.iter(*tags))
            self._revision_ids = count(max((int(n) for n in ids if n.isdecimal()), default=0) + 1)
        return xml.make(name, id=str(next(self._revision_ids)), author=AUTHOR, date=self.date)

    def related(self, kind: str) -> Element:
        """The draft's settings or comments part, which is added if the document has none."""
        if existing := self.document.related(kind):
            return self.root(existing[0])
        main = self.document.main
        name = posixpath.join(posixpath.dirname(main), f"{kind}.xml")
        types = self.root(package.CONTENT_TYPES)
        if all(entry.get("PartName") != f"/{name}" for entry in types):
            media = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
            tag = types.tag.removesuffix("Types") + "Override"
            etree.SubElement(types, tag, PartName=f"/{name}", ContentType=media)
        listing = package.relationships_name(main)
        if listing not in self.document.parts:
            self._roots[listing] = xml.parse(f'<Relationships xmlns="{_RELATIONSHIPS}"/>'.encode())
        base = xml.STRICT_R_URI if self.document.parts[main].strict else xml.R_URI
        free = next(f"rId{n}" for n in count(1) if f"rId{n}" not in self.document.relationships)
        entry = {"Id": free, "Type": f"{base}/{kind}", "Target": f"{kind}.xml"}
        etree.SubElement(self.root(listing), f"{{{_RELATIONSHIPS}}}Relationship", entry)
        return self._roots.setdefault(name, xml.make(kind))

    def commit(self) -> tuple[Document, Place]:
        """The next version, and where the selection now is."""
        for box in reversed(self._boxes):
            _mirror(box)
        parts = dict(self.document.parts)
        strict = parts[self.document.main].strict
        for name, root in self._roots.items():
            parts[name] = Part.of(root, strict=strict and root.tag.startswith(xml.W))
        document = Document(parts, self.document.main)
        return document, self._selection_in(document)

    def _selection_in(self, document: Document) -> Place:
        old = self._original
        for story in document.stories.values():
            if story.root is old.story.root:
                return Place(story, old.start, old.end, old.scope)
            if self._selection and all(spot.paragraph in story.numbers for spot in self._selection):
                if self._scope is story.root or self._scope in document.controls:
                    assert self._scope is not None
                    return whole(story, self._scope)
                points = [Point(story.numbers[s.paragraph], s.slot) for s in self._selection]
                return Place(story, min(points), max(points))
        return Place(document.body, Point(0, 0), Point(0, 0))  # Its story was deleted.


def _mirror(box: Element) -> None:
    """Keep the copy of a text box that older versions of Word read in step."""
    alternate = next(box.iterancestors(ALTERNATE, P), None)
    shown = None if alternate is None else xml.chosen(alternate)
    if alternate is None or shown is None or box not in (boxes := list(shown.iter(TEXT_BOX))):
        return
    for branch in alternate:
        copies = list(branch.iter(TEXT_BOX))
        if branch is not shown and len(copies) == len(boxes):
            copies[boxes.index(box)][:] = [copy.deepcopy(block) for block in box]
