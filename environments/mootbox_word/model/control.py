"""What a content control's properties say."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import CELL, ROW, SDT, SDT_CONTENT, SDT_PR, TABLE, VAL, Element, P, W
from mootbox_word.model.story import Point, Story

Level = Literal["run", "block", "row", "cell"]

LOCK, PLACEHOLDER_SHOWN = W + "lock", W + "showingPlcHdr"
# By (cannot_edit, cannot_delete).
LOCKS = {
    (False, True): "sdtLocked",
    (True, False): "contentLocked",
    (True, True): "sdtContentLocked",
}
_ORDER = [
    W + name
    for name in ("rPr", "alias", "tag", "id", "lock", "placeholder", "temporary", "showingPlcHdr")
]
_TYPES = {
    "text": "PlainText",
    "checkbox": "CheckBox",
    "comboBox": "ComboBox",
    "date": "DatePicker",
    "docPartList": "BuildingBlockGallery",
    "docPartObj": "BuildingBlockGallery",
    "dropDownList": "DropDownList",
    "group": "Group",
    "picture": "Picture",
    "repeatingSection": "RepeatingSection",
}
_LEVELS: dict[str, Level] = {P: "run", ROW: "cell", TABLE: "row", CELL: "block"}


def setting(sdt: Element, tag: str) -> Element | None:
    return xml.child(xml.child(sdt, SDT_PR), tag)


def setting_value(sdt: Element, tag: str) -> str:
    found = setting(sdt, tag)
    return "" if found is None else found.get(VAL, "")


def set_setting(sdt: Element, tag: str) -> Element:
    """The control's property with this tag, added in the schema's order if it is missing."""
    properties = xml.ensure(sdt, SDT_PR)
    earlier = _ORDER[: _ORDER.index(tag)]
    index = max((n for n, each in enumerate(properties, 1) if each.tag in earlier), default=0)
    return xml.ensure(properties, tag, index)


@dataclass(frozen=True)
class Control:
    node: Element
    story: Story
    id: str
    """Unique in the document, even where the file's ids are missing or repeated."""

    @cached_property
    def tag(self) -> str:
        return setting_value(self.node, W + "tag")

    @cached_property
    def title(self) -> str:
        return setting_value(self.node, W + "alias")

    @cached_property
    def cannot_edit(self) -> bool:
        return setting_value(self.node, LOCK) in ("contentLocked", "sdtContentLocked")

    @cached_property
    def cannot_delete(self) -> bool:
        return setting_value(self.node, LOCK) in ("sdtLocked", "sdtContentLocked")

    @property
    def read_only(self) -> bool:
        """Whether the text that lies directly in it is closed to edits."""
        return self.cannot_edit or self.type == "Group"

    @property
    def showing_placeholder(self) -> bool:
        return xml.is_on(setting(self.node, PLACEHOLDER_SHOWN))

    @property
    def temporary(self) -> bool:
        return xml.is_on(setting(self.node, W + "temporary")) and not self.cannot_delete

    @property
    def binding(self) -> Element | None:
        """Its link to an XML node. Word ignores one on rich text and gallery controls."""
        return setting(self.node, "{*}dataBinding") if self.one_paragraph else None

    @cached_property
    def type(self) -> str:
        properties = xml.child(self.node, SDT_PR)
        names = [] if properties is None else [xml.local(each.tag) for each in properties]
        return next((_TYPES[name] for name in names if name in _TYPES), "RichText")

    @property
    def one_paragraph(self) -> bool:
        return self.type in ("PlainText", "ComboBox", "DropDownList", "DatePicker")

    @property
    def allows_line_breaks(self) -> bool:
        text = setting(self.node, W + "text")
        multi_line = text is not None and text.get(W + "multiLine") in ("1", "true", "on")
        return multi_line or not self.one_paragraph

    @property
    def choices(self) -> dict[str, str]:
        """A list's stored values, by the text that it shows for them."""
        properties = xml.child(self.node, SDT_PR)
        items = [] if properties is None else properties.iter(W + "listItem")
        return {
            item.get(W + "displayText", item.get(W + "value", "")): item.get(W + "value", "")
            for item in items
        }

    @cached_property
    def level(self) -> Level:
        holder = next(self.story.ancestors(self.node, *_LEVELS), None)
        return "block" if holder is None else _LEVELS[holder.tag]

    @property
    def holds_only_a_table(self) -> bool:
        content = xml.child(self.node, SDT_CONTENT)
        blocks = [] if content is None else content.iterchildren(P, TABLE, SDT)
        return [block.tag for block in blocks] == [TABLE]

    @property
    def hollow(self) -> bool:
        """A control above run level that has no paragraph for a cursor to stand in."""
        return self.level != "run" and not self.story.own(P, under=self.node)

    @cached_property
    def extent(self) -> tuple[Point, Point]:
        return self.story.extent(self.node)

    @cached_property
    def text(self) -> str:
        """The text saved in the control's runs."""
        return "" if self.hollow else self.story.text(*self.extent)

    @property
    def label(self) -> str:
        name = self.title or self.tag
        kind = "group" if self.type == "Group" else "control"
        kind = f"locked {kind}" if self.cannot_edit else kind
        return f"the {kind} “{name}”" if name else f"the untitled {kind} {self.id}"
