"""One difference between two versions of a document."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from mootbox.kit import Change

Kind = Literal[
    "text",
    "format",
    "style",
    "revision",
    "comment",
    "control",
    "placeholder",
    "content",
    "marker",
    "layout",
    "setting",
    "data",
    "part",
]


OTHER_CHANGES = "other-changes"


def anchor_at(story: str, paragraph: int = 0) -> str:
    """The name by which evidence points to a paragraph, or a comment, in the view."""
    return f"{story}-{paragraph}"


@dataclass(frozen=True)
class Edit:
    kind: Kind
    where: str
    summary: str
    before: str | None = None
    after: str | None = None
    story: str | None = None
    paragraph: int | None = None
    inside: tuple[str, ...] = ()
    """The ids of the controls that it lies in or is about, innermost first."""
    beside: str | None = None
    """The id of a control that it touches from outside."""
    author: str | None = None
    """Whose revision or comment it did away with."""
    doubtful: bool = False
    """Whether a save by Word could have made it, with no one's edit."""
    is_removal: bool = False

    @property
    def added_text(self) -> str:
        return (self.after or "").strip() if self.kind == "text" else ""

    @property
    def anchor(self) -> str:
        return anchor_at(self.story, self.paragraph or 0) if self.story else OTHER_CHANGES

    def as_change(self) -> Change:
        details = {
            "story": self.story,
            "paragraph": self.paragraph,
            "inside": list(self.inside),
            "beside": self.beside,
            "author": self.author,
        }
        return Change(
            kind=self.kind,
            where=self.where,
            summary=self.summary,
            before=self.before,
            after=self.after,
            details={name: value for name, value in details.items() if value not in (None, [])},
        )
