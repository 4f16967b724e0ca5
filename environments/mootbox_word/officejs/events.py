"""Word's events. They are found by comparing the document before and after a sync."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from mootbox_word.model.targets import name_of
from mootbox_word.officejs import objects
from mootbox_word.officejs.host import Host
from mootbox_word.officejs.objects.base import Object


class _Seen(NamedTuple):
    paragraphs: dict[str, str]
    """Their texts by id, as for controls."""
    controls: dict[int, str]
    selection: str
    entered: set[int]


class Listeners:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._listeners: dict[int, tuple[str, int | None]] = {}
        self._seen: _Seen | None = None

    def add(self, handler: int, event: str, subject: Object) -> None:
        control = subject.id if isinstance(subject, objects.ContentControl) else None
        self._listeners[handler] = event, control
        self._seen = self._seen or self._look()

    def remove(self, handler: int) -> None:
        self._listeners.pop(handler, None)

    def _look(self) -> _Seen:
        host, history = self._host, self._host.history
        document, body = history.document, history.document.body

        def texts(_: object) -> tuple[dict[str, str], dict[int, str]]:
            held = enumerate(map(history.hold_node, body.paragraphs))
            paragraphs = {host.id_of(each): body.paragraph_text(number) for number, each in held}
            return paragraphs, {host.number_of(c): c.text for c in document.controls.values()}

        around = (document.controls[node] for node in history.selection.controls_around())
        selection = name_of(document, history.selection)
        return _Seen(*host.remembered(texts), selection, set(map(host.number_of, around)))

    def due(self) -> list[dict[str, Any]]:
        if not self._listeners or self._seen is None:
            self._seen = None
            return []
        before, self._seen = self._seen, self._look()
        happened = dict(_happened(before, self._seen))
        return [
            {"to": handler, "args": _arguments(event, ids)}
            for handler, (event, control) in self._listeners.items()
            if (ids := [each for each in happened.get(event, ()) if control in (None, each)])
        ]


def _happened(before: _Seen, now: _Seen) -> Iterator[tuple[str, list[Any]]]:
    pairs: list[tuple[dict[Any, str], dict[Any, str], tuple[str, ...]]] = [
        (
            before.paragraphs,
            now.paragraphs,
            ("ParagraphAdded", "ParagraphChanged", "ParagraphDeleted"),
        ),
        (before.controls, now.controls, ("ContentControlAdded", "DataChanged", "Deleted")),
    ]
    for old, new, (added, changed, deleted) in pairs:
        yield f"on{added}", [key for key in new if key not in old]
        yield f"on{changed}", [key for key, text in new.items() if old.get(key, text) != text]
        yield f"on{deleted}", [key for key in old if key not in new]
    yield "onEntered", sorted(now.entered - before.entered)
    yield "onExited", sorted(before.entered - now.entered)
    if before.selection != now.selection:
        yield "onSelectionChanged", sorted(now.entered)
        yield "documentSelectionChanged", [now.selection]


def _arguments(event: str, ids: list[Any]) -> dict[str, Any]:
    name = event.removeprefix("on")
    if name.startswith("Paragraph"):
        return {"type": name, "source": "Local", "uniqueLocalIds": ids}
    kind = "ContentControl" + name.removeprefix("ContentControl")
    return {"eventType": kind, "source": "Local", "ids": ids}
