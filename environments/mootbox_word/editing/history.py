"""The open document: its present version, its selection, and what undo goes back to."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mootbox_legal.docx.package import Part
from mootbox_word.editing.draft import Draft
from mootbox_word.model import targets
from mootbox_word.model.document import Document
from mootbox_word.model.story import Point
from mootbox_word.model.targets import Place


class _Earlier(NamedTuple):
    """A version as bytes, since a parsed tree for every step would fill the memory."""

    changed: dict[str, bytes]
    story: str
    start: Point
    end: Point
    scope: str | None


class History:
    def __init__(self, original: Document, selection: Place, date: str) -> None:
        self.original = self.document = original
        self.selection = selection
        self._date = date
        self._earlier: list[_Earlier] = []

    def place(self, target: str) -> Place:
        return self.selection if target == "selection" else targets.resolve(self.document, target)

    @contextmanager
    def edit(self) -> Iterator[Draft]:
        """One step of undo. If the block raises, nothing has changed."""
        draft = Draft(self.document, self.selection, self._date)
        yield draft
        if draft.is_blank:
            return
        parts, place = self.document.parts.items(), self.selection
        changed = {name: p.data for name, p in parts if p is not self.original.parts.get(name)}
        scope = None if place.scope is None else targets.name_of(self.document, place)
        was = {name: part.data for name, part in parts}
        self.document, self.selection = draft.commit()
        if was != {name: part.data for name, part in self.document.parts.items()}:
            self._earlier.append(_Earlier(changed, place.story.name, place.start, place.end, scope))

    def undo(self) -> bool:
        if not self._earlier:
            return False
        earlier = self._earlier.pop()
        self.document = self.original
        if earlier.changed:
            parts = {name: Part(data) for name, data in earlier.changed.items()}
            self.document = Document({**self.original.parts, **parts}, self.original.main)
        if earlier.scope:
            self.selection = self.place(earlier.scope)
        else:
            story = self.document.stories[earlier.story]
            self.selection = Place(story, earlier.start, earlier.end)
        return True
