"""The tools that read and write text."""

import re
from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict

from mootbox.kit import ToolError, tool
from mootbox_word.editing import importing, new_content, operations
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content, invalid
from mootbox_word.editing.operations import Location, Side
from mootbox_word.model import targets
from mootbox_word.model.control import Control
from mootbox_word.tools import results
from mootbox_word.tools.base import DONE, OpenDocument, Result, Target

ControlName = Annotated[str | int, "A content control's id or tag."]
_WHOLE_PARAGRAPH = re.compile(r"(\w+/)?paragraph:\d+")
_MAX_BATCH = 1000


class Call(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    tool: str
    args: dict[str, Any] = {}


class TextTools(OpenDocument):
    document_tools: ClassVar[frozenset[str]]

    @tool
    def get_selection(self) -> Result:
        """Get the user's selection: its text, its paragraph and what surrounds it."""
        return results.selection(self.history.document, self.history.selection)

    @tool
    def read_document(self, page: int = 1) -> Result:
        """Read the document a page at a time: the body, then headers, footers and notes.

        A paragraph's automatic `number` is no part of its text. Where `text` shows more than the
        characters, such as a note's mark or hidden text, offsets and searches count `characters`.
        """
        return results.page(self.history.document, page)

    @tool
    def list_content_controls(self) -> Result:
        """List the content controls in every part of the document."""
        document = self.history.document
        return {"controls": [results.control(document, c) for c in document.controls.values()]}

    @tool
    def search(self, text: str, match_case: bool = False, match_whole_word: bool = False) -> Result:
        """Find text within paragraphs. Each match has a target that other tools accept."""
        return results.search(
            self.history.document, text, match_case=match_case, match_whole_word=match_whole_word
        )

    @tool
    def select(self, target: Target) -> Result:
        """Move the selection."""
        self.history.selection = self.history.place(target)
        return {"target": targets.name_of(self.history.document, self.history.selection)}

    @tool
    def insert_text(
        self, text: str, location: Location = "Replace", target: Target = "selection"
    ) -> Result:
        """Insert text. A newline starts a paragraph.

        The body and a paragraph accept Replace, Start and End. The selection, a range and a content
        control also accept Before and After.
        """
        return self._insert(lambda _: new_content.from_text(text), location, target)

    @tool
    def insert_paragraph(
        self, text: str, location: Side = "After", target: Target = "selection"
    ) -> Result:
        """Insert a paragraph.

        The selection, a range and a paragraph accept Before and After; the body accepts Start and
        End; a content control accepts all four.
        """
        content, place = new_content.from_text(text), self.history.place(target)
        after = location in ("After", "End")
        with self.history.edit() as draft:
            if control := self._named_control(target):
                operations.paragraph_in_control(draft, control, location, content)
            elif target in self.history.document.stories:
                _require(location, target, "Start", "End")
                operations.paragraph_in_scope(draft, place, content, after=after)
            else:
                _require(location, target, "Before", "After")
                operations.paragraph_by_range(draft, place, content, after=after)
        return DONE

    @tool
    def insert_ooxml(
        self,
        ooxml: Annotated[str, "A flat OPC package, or w:p and w:tbl elements."],
        location: Location = "Replace",
        target: Target = "selection",
    ) -> Result:
        """Insert formatted content. It accepts the locations that insert_text does."""
        source, part = importing.from_ooxml(ooxml), self.history.place(target).story.part
        return self._insert(lambda draft: importing.content(draft, part, source), location, target)

    @tool
    def delete(self, target: Target = "selection") -> Result:
        """Delete a range or a paragraph, or clear the body or a content control."""
        place = self.history.place(target)
        with self.history.edit() as draft:
            whole = _WHOLE_PARAGRAPH.fullmatch(target)
            operations.delete_range(draft, operations.with_mark(place) if whole else place)
        return DONE

    @tool
    def delete_content_control(self, control: ControlName, keep_content: bool = False) -> Result:
        """Delete a content control, with or without what it holds."""
        with self.history.edit() as draft:
            operations.delete_control(draft, self._control(control), keep_content=keep_content)
        return DONE

    @tool
    def set_control_lock(
        self, control: ControlName, cannot_edit: bool, cannot_delete: bool | None = None
    ) -> Result:
        """Set a content control's cannot_edit property, and optionally cannot_delete."""
        found = self._control(control)
        if cannot_delete is None:
            cannot_delete = found.cannot_delete
        with self.history.edit() as draft:
            operations.set_lock(draft, found, cannot_edit=cannot_edit, cannot_delete=cannot_delete)
        return {"id": found.id, "cannot_edit": cannot_edit, "cannot_delete": cannot_delete}

    @tool
    def undo(self, times: int = 1) -> Result:
        """Take back the last change, or the last few."""
        if times < 1:
            raise invalid("times must be at least 1.")
        return {"undone": all(self.history.undo() for _ in range(times))}

    @tool
    def batch(self, calls: list[Call]) -> Result:
        """Run several calls to the document's tools in order, as one context.sync() does."""
        if len(calls) > _MAX_BATCH:
            raise invalid(f"A batch holds at most {_MAX_BATCH} calls.")
        results: list[Result] = []
        for number, call in enumerate(calls):
            try:
                results.append(self._queued(call))
            except ToolError as error:
                message = f"Call {number} ({call.tool[:80]}) failed: {error.message}"
                details = {"results": results, "failed_call": number}
                raise ToolError(message, code=error.code, details=details) from None
        return {"results": results}

    def _queued(self, call: Call) -> Result:
        if call.tool == "batch" or call.tool not in self.document_tools:
            raise invalid("A batch has no such tool.")
        result: Result = self.context.call(call.tool, call.args)
        return result

    def _control(self, name: str | int) -> Control:
        return targets.find_control(self.history.document, str(name))

    def _named_control(self, target: str) -> Control | None:
        """The control, if the target is one, rather than a selection or a point in one."""
        name = target.removeprefix("control:")
        return None if name == target else self.history.document.control(name)

    def _insert(self, make: Callable[[Draft], Content], location: Location, target: str) -> Result:
        place = self.history.place(target)
        if target in self.history.document.stories or _WHOLE_PARAGRAPH.fullmatch(target):
            _require(location, target, "Replace", "Start", "End")
        with self.history.edit() as draft:
            content = make(draft)
            if control := self._named_control(target):
                operations.insert_in_control(draft, control, location, content)
            else:
                extent = operations.insert_in_range(draft, place, location, content)
                if extent and target == "selection":
                    draft.follow_insertion(location, *extent)
        return DONE


def _require(location: str, target: str, *accepted: str) -> None:
    if location not in accepted:
        raise invalid(f"On {target}, the location is one of {', '.join(accepted)}.")
