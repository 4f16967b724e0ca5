"""The Word that add-ins talk to: the open document, and what Word keeps beside it."""

from __future__ import annotations

import json
import uuid
import zlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar

from mootbox.kit import Context, File
from mootbox_word.editing.anchors import Extent, Pin
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.history import HeldNode, HeldRange, History
from mootbox_word.model import comments, revisions, targets
from mootbox_word.model.control import Control
from mootbox_word.model.document import Document, load
from mootbox_word.model.targets import Place

T = TypeVar("T")


class Host:
    def __init__(self, history: History, context: Context, file_name: str) -> None:
        self.history = history
        self.context = context
        self.file_name = file_name
        self.saved_at = history.depth
        self.is_closed = False
        self.tracking_mode = "TrackAll"
        """What tracking is called while it is on. A file does not record the difference."""
        self.settings = _settings_in(history.document)
        """The add-in's own. No reader sees them, so they are not written to the file."""
        self.dropped: list[HeldRange] = []
        """Ranges that nothing can use any more, and that edits need not move."""
        self.paragraphs_by_id: dict[str, HeldNode] = {}
        self._paragraph_ids: dict[Pin, str] = {}
        self._era = 0, history.document
        self._remembered: tuple[Document, dict[Hashable, Any]] = history.document, {}

    @property
    def era(self) -> int:
        """It moves on with every edit but the settling of tracked changes."""
        if self._era[1] is not self.history.document:
            self._era = self._era[0] + 1, self.history.document
        return self._era[0]

    def stay_in_era(self) -> None:
        self._era = self._era[0], self.history.document

    def beside(self, document: Document | None) -> Host:
        """Word with another document open, or a blank one."""
        document = document or load(_blank())
        cursor = targets.start_of(document.body)
        date = f"{self.context.now:%Y-%m-%dT%H:%M:%SZ}"
        return Host(History(document, cursor, date), self.context, "Document1.docx")

    def remembered(self, read: Callable[..., T], *args: Hashable) -> T:
        """`read(document, *args)`, worked out once for each version."""
        document = self.history.document
        if self._remembered[0] is not document:
            self._remembered = document, {}
        known, key = self._remembered[1], (getattr(read, "__code__", read), args)
        if key not in known:
            known[key] = read(document, *args)
        result: T = known[key]
        return result

    def revisions(self) -> list[revisions.Revision]:
        return revisions.revisions(self.history.document)

    def comments(self) -> list[comments.Comment]:
        return self.remembered(comments.comments)

    def new_guid(self) -> str:
        return str(uuid.UUID(int=self.context.random.getrandbits(128), version=4)).upper()

    def id_of(self, paragraph: HeldNode) -> str:
        if paragraph.pin not in self._paragraph_ids:
            name = self._paragraph_ids[paragraph.pin] = self.new_guid().lower()
            self.paragraphs_by_id[name] = paragraph
        return self._paragraph_ids[paragraph.pin]

    @staticmethod
    def number_of(control: Control) -> int:
        """Office.js gives a number even where the file's id is missing or repeated."""
        is_number = control.id.removeprefix("-").isdecimal()
        return int(control.id) if is_number else zlib.crc32(control.id.encode()) >> 1

    def write(self, insert: Callable[[Draft], Extent | None]) -> Place | None:
        """Make an edit, and return the place of what it put in, if anything."""
        with self.history.edit() as draft:
            extent = insert(draft)
        return extent and self.history.place_of(*extent)


def _blank() -> File:
    import io

    import docx

    blank, buffer = docx.Document(), io.BytesIO()
    blank.add_paragraph()
    blank.save(buffer)
    return File("Document1.docx", buffer.getvalue())


def _settings_in(document: Document) -> dict[str, Any]:
    found = {}
    for name, part in document.parts.items():
        if "webextension" in name and part.tree is not None:
            for each in part.tree.iterfind("{*}properties/{*}property"):
                with suppress(ValueError):
                    found[each.get("name", "")] = json.loads(each.get("value", ""))
    return found
