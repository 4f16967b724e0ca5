"""A user's own document after another lawyer has been through it.

With changes accepted it reads as it did, so whatever was right to do to it still is.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from mootbox.kit import File, ToolError, Variation, excerpt
from mootbox_legal.docx import slots, xml
from mootbox_word.editing import commenting, insertion, operations, tracking
from mootbox_word.editing.history import History
from mootbox_word.editing.new_content import Content
from mootbox_word.model.document import Document
from mootbox_word.model.story import Point
from mootbox_word.model.targets import Place, start_of

Kind = Literal["split runs", "insertion", "deletion", "comment"]

_AUTHOR, _DATE = "Jordan Achebe", "2025-12-19T10:15:00Z"
_CUT = "in any event "
_TOLD: dict[Kind, str] = {
    "split runs": "the runs are split within",
    "insertion": f"{_AUTHOR} inserted",
    "deletion": f"{_AUTHOR} deleted words before",
    "comment": f"{_AUTHOR} commented on",
}


class Stretch(NamedTuple):
    """Some words of the body, by slots."""

    paragraph: int
    start: int
    end: int


def stretches(document: Document) -> list[Stretch]:
    """Pairs of words that lie in no control, field or revision."""
    body = document.body
    return [
        Stretch(number, atom.slot + found.start(), atom.slot + found.end())
        for number, paragraph in enumerate(body.paragraphs)
        if next(body.ancestors(paragraph, xml.SDT), None) is None
        if next(paragraph.iter(slots.FIELD_CHAR), None) is None
        for atom in body.row(number)
        if atom.node.tag == xml.TEXT and not atom.around
        for found in re.finditer(r"\S+ \S+", atom.text)
    ]


def variation(
    file: File, document: Document, marks: Sequence[tuple[Kind, Stretch]], *, tracks: bool
) -> Variation:
    history = History(document, start_of(document.body), _DATE, _AUTHOR)
    made: list[tuple[Kind, str]] = []
    for kind, stretch in marks:
        with suppress(ToolError):  # The document's protection may refuse it.
            made.append((kind, _mark(history, kind, stretch)))
    with suppress(ToolError), history.edit() as draft:
        tracking.set_tracking(draft, on=tracks)
    state = "on" if history.document.tracking else "off"
    told = [f"{_TOLD[kind]} “{excerpt(text, 40)}”" for kind, text in made]
    return Variation(
        settings={"document": File(file.name, history.document.data)},
        summary="; ".join([f"In {file.name}, tracking is {state}", *told]) + ".",
        features=(f"tracking:{state}", *dict.fromkeys(f"markup:{kind}" for kind, _ in made)),
        situation="marked_up" if any(kind != "split runs" for kind, _ in made) else "unmarked",
    )


def _mark(history: History, kind: Kind, stretch: Stretch) -> str:
    number, start, end = stretch
    place = Place(history.document.body, Point(number, start), Point(number, end))
    text = place.text
    with history.edit() as draft:
        if kind == "comment":
            commenting.add(draft, place, Content(["We may come back to this."]))
            return text
        if kind == "split runs":
            insertion.gap(draft, draft.spot(place.story, Point(number, start + 1)))
            return text
        draft.tracking = False
        if kind == "deletion":
            operations.insert_in_range(draft, place, "Start", Content([_CUT]))
        else:
            operations.delete_range(draft, place)
    body, first = history.document.body, Point(number, start)
    with history.edit() as draft:
        draft.tracking = True
        if kind == "deletion":
            operations.delete_range(draft, Place(body, first, Point(number, start + len(_CUT))))
        else:
            operations.insert_in_range(draft, Place(body, first, first), "Start", Content([text]))
    return text
