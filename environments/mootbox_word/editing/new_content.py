"""What an agent asks to insert, checked and turned into paragraphs."""

from __future__ import annotations

import copy
import re
from dataclasses import dataclass

from mootbox import ToolError
from mootbox_legal.docx.xml import Element
from mootbox_word.editing import insertion
from mootbox_word.model.control import Control

_UNWRITABLE = re.compile("[\x00-\x08\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def invalid(message: str) -> ToolError:
    return ToolError(message, code="InvalidArgument")


@dataclass(frozen=True)
class Content:
    lines: list[str]
    blocks: list[Element] | None = None
    """Paragraphs with their own formatting. Plain lines take that of the text around them."""
    is_more_than_text: bool = False
    """A picture, a field or a note, of which a plain text control could keep nothing."""

    @property
    def is_empty(self) -> bool:
        return self.lines == [""] and self.blocks is None

    def build(self, formatting: Element | None) -> list[Element]:
        if self.blocks is not None:
            return [copy.deepcopy(block) for block in self.blocks]
        return [insertion.paragraph_of(line, formatting) for line in self.lines]

    def fit(self, control: Control | None) -> Content:
        """The content as this control can hold it."""
        if control is None or self.is_empty:
            return self
        if control.type in ("CheckBox", "Picture"):
            raise invalid(f"A {control.type} control holds no text.")
        if control.one_paragraph and self.is_more_than_text:
            raise invalid(f"A {control.type} control holds only text.")
        text = "\v".join(self.lines)
        if control.type == "DropDownList" and text not in control.choices:
            raise invalid("A DropDownList control takes only one of its list items.")
        if control.one_paragraph:
            return Content([text if control.allows_line_breaks else text.replace("\v", " ")])
        return self


def from_text(text: str) -> Content:
    if found := _UNWRITABLE.search(text):
        raise invalid(f"A document cannot hold the character U+{ord(found[0]):04X}.")
    return Content(re.split(r"\r\n|\r|\n", text))
