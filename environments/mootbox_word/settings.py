"""The environment's settings, and where they put the cursor."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from pydantic import Field

from mootbox.kit import File, InputError, Settings, ToolError, did_you_mean
from mootbox_word.model import protection, targets
from mootbox_word.model.document import Document
from mootbox_word.model.story import Point
from mootbox_word.model.targets import Place

_FIXTURE: Any = "builtin:word/services-agreement.docx"


class WordSettings(Settings):
    document: File = Field(default=_FIXTURE, description="The .docx or .dotx that is open.")
    cursor: str | None = Field(
        default=None,
        description="The selection, as a target: control:TAG, paragraph:3@12, A..B and so on.",
    )
    default_cursor: tuple[str, ...] = Field(
        default=("free",),
        description="Without a cursor, the first of these that the document has: a target, or "
        "the first place that is locked, protected or free.",
    )
    varies: Literal["cursor", "markup"] = Field(
        default="cursor",
        description="What the fuzzer varies: the cursor and its locks, or other people's markup.",
    )


def cursor_of(settings: WordSettings, document: Document) -> Place:
    """Where the user left the cursor."""
    if settings.cursor not in (None, "selection"):
        try:
            return targets.resolve(document, settings.cursor or "")
        except ToolError as error:
            raise InputError(
                f"cursor: {settings.cursor!r} does not exist in {settings.document.name}. "
                f"{error.message}{_hint(settings.cursor or '', document)}"
            ) from None
    for candidate in settings.default_cursor:
        if place := _first(document, candidate):
            return place
    return targets.start_of(document.body)


def _hint(cursor: str, document: Document) -> str:
    names = [control.tag or control.id for control in document.controls.values()]
    kind, _, name = cursor.partition(":")
    if kind != "control" or not names or document.control(name.partition("@")[0]):
        return ""
    return f" {did_you_mean(name, names)}"


def _first(document: Document, candidate: str) -> Place | None:
    if candidate in _KINDS:
        return next((p for p in _places(document) if _KINDS[candidate](document, p)), None)
    try:
        return targets.resolve(document, candidate)
    except ToolError:
        return None


def _places(document: Document) -> Iterator[Place]:
    """Where a person might click: blank lines, then the ends of paragraphs, then controls."""
    body = document.body
    ordinary = [n for n, each in enumerate(body.paragraphs) if each.getparent() is body.root]
    for number in ordinary:
        if not body.end_of(number).slot:
            yield Place(body, Point(number, 0), Point(number, 0))
    for number in reversed(ordinary):
        yield Place(body, body.end_of(number), body.end_of(number))
    for control in document.controls.values():
        yield targets.whole(control.story, control.node)


def _is_locked(document: Document, place: Place) -> bool:
    return protection.blocking_control(document, place) is not None


def _is_free(document: Document, place: Place) -> bool:
    return not _is_locked(document, place) and not protection.is_protected(document, place)


_KINDS: dict[str, Callable[[Document, Place], bool]] = {
    "locked": _is_locked,
    "protected": protection.is_protected,
    "free": _is_free,
}
