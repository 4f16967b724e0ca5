"""A document state, described before any XML is written."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, get_args

from mootbox.kit import InputError

Lock = Literal["unlocked", "sdtLocked", "contentLocked", "sdtContentLocked"]
Level = Literal["run", "block", "cell", "row"]
Type = Literal[
    "RichText",
    "PlainText",
    "Group",
    "ComboBox",
    "DatePicker",
    "BuildingBlockGallery",
    "RepeatingSection",
    "DropDownList",
    "CheckBox",
    "Picture",
]
Mode = Literal["readOnly", "comments", "forms", "trackedChanges", "none"]
Opening = Literal["none", "elsewhere", "here", "field"]
Story = Literal["body", "header", "footer", "footnote", "endnote", "textbox"]
Cursor = Literal["inside", "whole", "part", "start", "end", "before", "after", "covers", "crosses"]
Where = Literal["left", "right", "above", "below", "header"]

CONTAINERS = ("RichText", "Group", "BuildingBlockGallery", "RepeatingSection")
TEXTLESS = ("DropDownList", "CheckBox", "Picture")
OUTSIDE = ("before", "after", "covers", "crosses")
"""The cursors that the first control does not hold."""


def require(name: str, value: object, allowed: Any) -> None:
    if value not in get_args(allowed):
        raise InputError(f"{value!r} is not a {name}. Use one of: {', '.join(get_args(allowed))}.")


@dataclass(frozen=True)
class Control:
    """A content control. A level that its type or its content rules out is adjusted."""

    type: Type = "RichText"
    lock: Lock | None = None
    level: Level = "run"
    tag: str = ""
    title: str = ""
    placeholder: bool = False
    """Whether its text is a prompt."""
    bound: bool = False
    """Whether it is bound to XML, if its type can be."""
    temporary: bool = False

    def __post_init__(self) -> None:
        require("type of control", self.type, Type)
        require("lock", self.lock or "unlocked", Lock)
        require("level", self.level, Level)

    @property
    def content_locked(self) -> bool:
        return self.lock in ("contentLocked", "sdtContentLocked")

    @property
    def undeletable(self) -> bool:
        return self.lock in ("sdtLocked", "sdtContentLocked")

    @property
    def closed(self) -> bool:
        """Text directly in a group is read-only, whatever the group's lock says."""
        return self.content_locked or self.type == "Group"


@dataclass(frozen=True)
class Protection:
    """The document's editing restriction."""

    mode: Mode = "readOnly"
    enforced: bool = True
    opening: Opening = "none"
    """Where a permitted range is, or under `forms` an unprotected section or a form field."""

    def __post_init__(self) -> None:
        require("mode of protection", self.mode, Mode)
        require("place for an opening", self.opening, Opening)
        if self.opening == "field" and self.mode != "forms":
            raise InputError("Only protection for forms has a form field as its opening.")

    @property
    def restricts(self) -> bool:
        return self.enforced and self.mode in ("readOnly", "comments", "forms")


@dataclass(frozen=True)
class Neighbour:
    """A control away from the cursor: in its paragraph (left, right), or in another."""

    control: Control = Control(lock="sdtContentLocked")
    where: Where = "left"
    twin: bool = False
    """Whether it takes the tag, title and text of the control at the cursor."""

    def __post_init__(self) -> None:
        require("place for a neighbour", self.where, Where)


@dataclass(frozen=True)
class Surroundings:
    """What a document has besides the place at the cursor. None of it bears on the verdict."""

    neighbours: tuple[Neighbour, ...] = ()
    sentence: bool = False
    """Whether words stand on both sides of the text at the cursor."""
    table: bool = False
    split_runs: bool = False
    revisions: bool = False
    """Whether the text at the cursor has tracked changes already."""
    above: int = 0
    below: int = 0
    long: bool = False
    """Whether a page of text and dozens of controls come first."""


@dataclass(frozen=True)
class Plan:
    controls: tuple[Control, ...] = ()
    """The control that `cursor` is relative to, and then those that hold it."""
    cursor: Cursor = "inside"
    protection: Protection | None = None
    story: Story = "body"
    text: str = ""
    tracking: bool = False
    surroundings: Surroundings = Surroundings()

    def __post_init__(self) -> None:
        require("cursor", self.cursor, Cursor)
        require("story", self.story, Story)

    @property
    def around(self) -> tuple[Control, ...]:
        """The controls that hold all of the selection, innermost first."""
        return self.controls[self.cursor in OUTSIDE :]
