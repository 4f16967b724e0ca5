"""Copy on write: a draft copies the blocks that it touches, and becomes the next version."""

from __future__ import annotations

import copy
import posixpath
from collections.abc import Collection, Iterable, Iterator
from itertools import count

from lxml import etree

from mootbox_legal.docx import package, xml
from mootbox_legal.docx.package import RELATIONSHIPS_URI
from mootbox_legal.docx.xml import ALTERNATE, TEXT_BOX, Element, P
from mootbox_word.editing.anchors import Anchors, Moves, Spot
from mootbox_word.editing.part_copy import PartCopy
from mootbox_word.model.document import Document
from mootbox_word.model.story import Point, Story
from mootbox_word.model.targets import Place

_MEDIA = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"


class Draft:
    """One tool call's edits. A refusal drops the draft, so a refused call changes nothing."""

    def __init__(
        self,
        document: Document,
        selection: Place,
        date: str,
        author: str,
        anchors: Anchors,
        ids: Iterator[int],
        shared: Collection[str],
    ) -> None:
        """The trees of the `shared` parts are read by others too, so those are copied whole."""
        self.document = document
        self.tracking = document.tracking
        self.date, self.author = date, author
        self.ids = ids
        self.spots: list[Spot] = []
        self.copies: dict[str, PartCopy] = {}
        self.added: dict[str, Element] = {}
        self.files: dict[str, bytes | None] = {}
        """New parts that are not XML, and as None, parts to remove."""
        self.moves = Moves()
        self._anchors = anchors
        self._shared = shared
        self._boxes: list[Element] = []
        self.selection: tuple[Spot, Spot] | None = None
        self.keeps_scope = True
        """Whether a selection that was all of a control or a story still is."""
        self._is_cursor = selection.is_empty
        if paragraphs := selection.story.paragraphs:
            start, end = selection.start, selection.end
            self.selection = (
                self.follow(paragraphs[start.paragraph], start.slot),
                self.follow(paragraphs[end.paragraph], end.slot),
            )

    @property
    def is_blank(self) -> bool:
        return not (self.copies or self.added)

    def root(self, part: str) -> Element:
        """The draft's own copy of all of a part. `twin` is cheaper where the part may be long."""
        if part in self.added:
            return self.added[part]
        self._copy_of(part, whole=True).fill()
        return self.copies[part].root

    def twin(self, part: str, element: Element) -> Element:
        """The draft's copy of an element. Ask for it before editing around it.

        Of a body or a part's root, only the blocks that were asked for and their neighbours are
        there, with gaps for the rest.
        """
        twin = self._copy_of(part, whole=part in self._shared).twin(element)
        boxes = [*[twin] * (twin.tag == TEXT_BOX), *twin.iterancestors(TEXT_BOX)]
        self._boxes += [box for box in reversed(boxes) if box not in self._boxes]
        return twin

    def _copy_of(self, part: str, *, whole: bool) -> PartCopy:
        if part not in self.copies:
            self.copies[part] = PartCopy(self.document.parts[part].root, self._copied, whole=whole)
        return self.copies[part]

    def _copied(self, element: Element, copied: Element) -> None:
        tags = self._anchors.tags
        twins = dict(zip(element.iter(*tags), copied.iter(*tags), strict=True))
        self.moves.twins |= twins
        for old in filter(self._anchors.has_spots, twins):
            new = twins[old]
            for anchor in self._anchors.spots_in(old):
                self.spots.append(Spot(new, anchor.slot, anchor.leans_forward))
                self.moves.spots.append((anchor, self.spots[-1]))
        for spot in self.selection or ():
            spot.paragraph = self.moves.twins.get(spot.paragraph, spot.paragraph)

    def spot(self, story: Story, point: Point) -> Spot:
        self.twin(story.part, story.root)
        return self.follow(self.twin(story.part, story.paragraphs[point.paragraph]), point.slot)

    def follow(self, paragraph: Element, slot: int) -> Spot:
        self.spots.append(Spot(paragraph, slot))
        return self.spots[-1]

    def shift(self, paragraph: Element, slot: int, change: int) -> None:
        """Move the spots that lie after slots inserted at, or removed from, this one."""
        for spot in self.spots:
            if spot.paragraph is paragraph and spot.slot + spot.leans_forward > slot:
                spot.slot = max(slot, spot.slot + change)

    def follow_insertion(self, location: str, start: Spot, end: Spot) -> None:
        """Move the selection as text inserted through it does: only Start and End extend it."""
        first, last = self.selection or (start, end)
        if self._is_cursor and location in ("Start", "Before"):
            last = end
        if location == "Replace":
            self.keeps_scope = False
        self.selection = {
            "Replace": (end, end),
            "Start": (start, last),
            "End": (first, end),
            "Before": (end, last),
            "After": (first, last),
        }[location]

    def revision(self, name: str) -> Element:
        return xml.make(name, id=str(next(self.ids)), author=self.author, date=self.date)

    def related(self, kind: str) -> Element:
        """The draft's settings, styles or the like, which are added if the document has none."""
        if existing := self.document.related(kind):
            return self.root(existing[0])
        if not any(root.tag == xml.W + kind for root in self.added.values()):
            self.add_part(kind, xml.make(kind))
        return next(root for root in self.added.values() if root.tag == xml.W + kind)

    def add_part(self, kind: str, root: Element, *, base: str | None = None) -> str:
        """Add a part that the main one points to, and return the id that it does so by.

        `base` is the address of the relationship's type, where that is not the standard's.
        """
        folder = posixpath.dirname(self.document.main)
        numbers = count(kind in ("header", "footer"))
        name = self.free_name(posixpath.join(folder, f"{kind}{n or ''}.xml") for n in numbers)
        self.store(name, root, _MEDIA.format(kind))
        return self.link(self.document.main, kind, name, base=base)

    def free_name(self, names: Iterable[str]) -> str:
        taken = {*self.document.parts, *self.added, *self.files}
        return next(name for name in names if name not in taken)

    def store(self, name: str, content: Element | bytes, media: str) -> None:
        """Add a part of any kind. Nothing points to it until it is linked."""
        types = self.root(package.CONTENT_TYPES)
        if all(entry.get("PartName") != f"/{name}" for entry in types):
            tag = types.tag.removesuffix("Types") + "Override"
            etree.SubElement(types, tag, PartName=f"/{name}", ContentType=media)
        if isinstance(content, bytes):
            self.files[name] = content
        else:
            self.added[name] = content

    def link(
        self, source: str, kind: str, target: str, *, base: str | None = None, outside: bool = False
    ) -> str:
        """Point a part at another, or at an address `outside`, and return the link's id."""
        listing = package.relationships_name(source)
        if listing not in self.document.parts and listing not in self.added:
            self.added[listing] = xml.parse(
                f'<Relationships xmlns="{RELATIONSHIPS_URI}"/>'.encode()
            )
        links = self.root(listing)
        is_strict = self.document.parts[self.document.main].strict
        base = base or (xml.STRICT_R_URI if is_strict else xml.R_URI)
        used = {link.get("Id") for link in links}
        free = next(f"rId{n}" for n in count(1) if f"rId{n}" not in used)
        entry = {"Id": free, "Type": f"{base}/{kind}", "Target": target}
        if outside:
            entry["TargetMode"] = "External"
        else:
            entry["Target"] = posixpath.relpath(f"/{target}", f"/{posixpath.dirname(source)}")
        etree.SubElement(links, f"{{{RELATIONSHIPS_URI}}}Relationship", entry)
        return free

    def finish(self) -> None:
        for box in reversed(self._boxes):
            _mirror(box)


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
