"""The open document: its present version, its selection, and what undo goes back to.

An edit takes the tree over from the version before it, so a `Document`, `Place` or element is good
only until the next edit. To keep one for longer, hold it. The original is never touched.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from typing import NamedTuple

from mootbox_legal.docx import xml
from mootbox_legal.docx.package import Part
from mootbox_legal.docx.xml import Element, W
from mootbox_word.editing.anchors import Anchors, Moves, Pin, Spot
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.part_copy import Splice, holder_of
from mootbox_word.model import targets
from mootbox_word.model.document import Document
from mootbox_word.model.index import Index
from mootbox_word.model.revisions import AUTHOR
from mootbox_word.model.story import Point, Story
from mootbox_word.model.targets import Place


class _Change(NamedTuple):
    """What turns one version into another."""

    parts: dict[str, Part | None]
    splices: dict[str, list[Splice]]
    moves: Moves


class _Step(NamedTuple):
    """One step of undo: the changes that go back, and the selection as it was."""

    back: list[_Change]
    story: str
    start: Point
    end: Point
    scope: str | None


class HeldNode(NamedTuple):
    history: History
    pin: Pin

    @property
    def node(self) -> Element | None:
        """The element in the present version, or None once it has been removed."""
        node = self.pin.node
        top = [node, *node.iterancestors()][-1]
        parts = self.history.document.parts.values()
        return node if any(vars(part).get("root") is top for part in parts) else None


class HeldRange(NamedTuple):
    history: History
    ends: tuple[Spot, Spot] | None
    scope: HeldNode | None

    @property
    def place(self) -> Place | None:
        """The range in the present version. Deleted text leaves a point; a deleted story, None."""
        whole = self.scope and _whole_of(self.history.document, self.scope.pin.node)
        return whole or (self.ends and self.history.place_of(*self.ends))

    def release(self) -> None:
        """Stop following it, which spares later edits of its paragraphs the work."""
        for spot in self.ends or ():
            self.history.anchors.drop(spot)


class History:
    def __init__(
        self, original: Document, selection: Place, date: str, author: str = AUTHOR
    ) -> None:
        self.original = self.document = original
        self.selection = selection
        self._date, self._author = date, author
        self.anchors = Anchors()
        self._indexes: dict[Element, Index] = {}
        self._steps: list[_Step] = []
        self._shared = set(original.parts.values())
        """The parts whose trees others read too, and that no edit may take over."""
        self._has_spliced = False

    @property
    def depth(self) -> int:
        """How many steps undo can take back."""
        return len(self._steps)

    def place(self, target: str) -> Place:
        return self.selection if target == "selection" else targets.resolve(self.document, target)

    def place_of(self, start: Spot, end: Spot) -> Place | None:
        """The range between two spots, such as those that the last edit returned."""
        for story in self.document.stories.values():
            if start.paragraph in story.numbers and end.paragraph in story.numbers:
                first, last = _point(story, start), _point(story, end)
                return Place(story, min(first, last), last)
        return None

    def hold(self, place: Place) -> HeldRange:
        """A range that survives edits. Text inserted at either edge stays outside it."""
        ends = None
        if paragraphs := place.story.paragraphs:
            start = Spot(paragraphs[place.start.paragraph], place.start.slot, not place.is_empty)
            end = Spot(paragraphs[place.end.paragraph], place.end.slot)
            ends = self.anchors.add(start), self.anchors.add(end)
        return HeldRange(self, ends, None if place.scope is None else self.hold_node(place.scope))

    def hold_node(self, node: Element) -> HeldNode:
        return HeldNode(self, self.anchors.pin(node))

    def share(self) -> bool:
        """Promise that the present version stays good, unless an undo might have to alter it."""
        if not self._has_spliced:
            self._shared.update(self.document.parts.values())
        return not self._has_spliced

    @contextmanager
    def edit(self) -> Iterator[Draft]:
        """One step of undo. If the block raises, nothing has changed."""
        document, place = self.document, self.selection
        shared = {name for name, part in document.parts.items() if part in self._shared}
        draft = Draft(document, place, self._date, self._author, self.anchors, self._ids, shared)
        yield draft
        if draft.is_blank:
            return
        draft.finish()
        if draft.added or any(copy.differs() for copy in draft.copies.values()):
            scope = None if place.scope is None else targets.name_of(document, place)
            self._steps.append(_Step([], place.story.name, place.start, place.end, scope))
        change = _Change({}, {}, draft.moves)
        for name, data in draft.files.items():
            change.parts[name] = None if data is None else Part(data)
        for name, root in draft.added.items():
            change.parts[name] = self._part(root)
        for name, copy in draft.copies.items():
            if copy.is_whole:
                change.parts[name] = self._part(copy.root)
                draft.moves.twins[holder_of(document.parts[name].root)] = holder_of(copy.root)
            else:
                change.splices[name] = copy.splices()
        back = self._apply(change)
        if self._steps:
            self._steps[-1].back.append(back)
        self.selection = self._selection_after(draft, place)

    def _selection_after(self, draft: Draft, old: Place) -> Place:
        document = self.document
        scope = None if old.scope is None else draft.moves.twins.get(old.scope, old.scope)
        if scope is not None and draft.keeps_scope and (place := _whole_of(document, scope)):
            return place
        if draft.selection and (place := self.place_of(*draft.selection)):
            return place
        story = document.body if draft.selection else document.stories.get(old.story.name)
        return targets.start_of(story or document.body)

    @contextmanager
    def one_step(self) -> Iterator[None]:
        """Make the edits within the block a single step of undo."""
        first = len(self._steps)
        try:
            yield
        finally:
            for step in self._steps[first + 1 :]:
                self._steps[first].back.extend(step.back)
            del self._steps[first + 1 :]

    def undo(self) -> bool:
        if not self._steps:
            return False
        step = self._steps.pop()
        for change in reversed(step.back):
            self._apply(change)
        if step.scope:
            self.selection = self.place(step.scope)
        else:
            self.selection = Place(self.document.stories[step.story], step.start, step.end)
        return True

    def _apply(self, change: _Change) -> _Change:
        """Go to another version, and return the change that comes back."""
        parts = dict(self.document.parts)
        back = _Change({name: parts.get(name) for name in change.parts}, {}, Moves())
        for name, part in change.parts.items():
            if part is None:
                del parts[name]
            else:
                parts[name] = part
        for name, splices in change.splices.items():
            root, self._has_spliced = parts[name].root, True
            back.splices[name] = [each.apply(holder_of(root)) for each in splices][::-1]
            if index := self._indexes.get(holder_of(root)):
                for splice in splices:
                    index.replace(splice.old, splice.new)
            parts[name] = self._part(root)
        if parts == self.original.parts:
            self.document = self.original
        else:
            longer = [n for n, each in change.splices.items() if all(s.has_appended for s in each)]
            self.document = self.document.next(parts, self._indexes, longer)
        return back._replace(moves=self.anchors.move(change.moves))

    def _part(self, root: Element) -> Part:
        strict = self.original.parts[self.original.main].strict
        return Part.of(root, strict=strict and root.tag.startswith(W))

    @cached_property
    def _ids(self) -> Iterator[int]:
        """Numbers for new revisions and bookmarks, above any that the original has."""

        def numbers() -> Iterator[int]:
            roots = (self.original.parts[name].root for name in self.original.story_parts())
            nodes = (node for root in roots for node in root.iter() if node.get(xml.VAL) is None)
            ids = (node.get(xml.ID, "") for node in nodes)
            yield from count(max((int(n) for n in ids if n.isdecimal()), default=0) + 1)

        return numbers()


def _whole_of(document: Document, scope: Element) -> Place | None:
    if scope in document.controls:
        return targets.whole(document.controls[scope].story, scope)
    return next(
        (targets.whole(s, scope) for s in document.stories.values() if s.root is scope), None
    )


def _point(story: Story, spot: Spot) -> Point:
    number = story.numbers[spot.paragraph]
    return min(Point(number, spot.slot), story.end_of(number))
