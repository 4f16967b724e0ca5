"""One copy of the script, as Word sees it: its objects, and running what it has queued."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from itertools import count, islice
from typing import Any

from mootbox.kit import ToolError
from mootbox_word.editing.new_content import invalid
from mootbox_word.officejs import api, objects, steps
from mootbox_word.officejs.api import OR_NULL, Member
from mootbox_word.officejs.events import Listeners
from mootbox_word.officejs.host import Host
from mootbox_word.officejs.objects.base import Collection, Object
from mootbox_word.officejs.operation import Operation
from mootbox_word.officejs.steps import Look

_Wanted = dict[str, "_Wanted"]
_ALL = "*"


@dataclass
class _Entry:
    found: Object | None
    """None is a null object."""
    look: Look = None
    again: Callable[[], Object | None] | None = None
    """A property that was null may have an object by now."""


class Page:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._entries: dict[int | str | None, _Entry] = {
            None: _Entry(None),
            "document": _Entry(objects.Document(host)),
            "application": _Entry(objects.Application(host)),
            "common": _Entry(objects.Common(host)),
        }
        self._own_ids = count(-1, -1)
        self.listeners = Listeners(host)

    def forget(self, ids: list[int]) -> None:
        for name in ids:
            self._entries.pop(name, None)

    def run(self, operation: Operation) -> Any:
        if operation.missing:
            raise api.missing(operation.missing[:200])
        if self._host.is_closed:
            raise ToolError("The document has been closed.", code="GeneralException")
        while self._host.dropped:
            self._host.dropped.pop().release()
        entry = self._entry(operation.on)
        subject = entry.found
        if operation.ignore is not None:
            return self.listeners.remove(operation.ignore)
        if subject is None:
            return self._on_nothing(entry, operation)
        if operation.listen:
            return self.listeners.add(operation.id or 0, operation.listen, subject)
        if operation.load is not None:
            return steps.load(self._host, subject, entry.look, lambda: self._load(entry, operation))
        member = api.member(subject, operation.get or operation.set or operation.call or "")
        if operation.set and not (member.is_writable and member.can_be_set):
            raise (
                api.missing(f"Word.{member}")
                if member.is_writable
                else invalid(f"{member} is read-only.")
            )
        if bool(operation.call) != member.is_method:
            raise invalid(f"{member} cannot be used in that way.")
        return self._use(entry, subject, member, operation)

    def _entry(self, name: int | str | None) -> _Entry:
        if name not in self._entries:
            raise ToolError("The object is no longer valid.", code="InvalidObjectPath")
        entry = self._entries[name]
        if entry.found is None and entry.again:
            entry.found = entry.again()
        return entry

    def _on_nothing(self, entry: _Entry, operation: Operation) -> Any:
        """What is read through a null object is null too, and deleting one is no error."""
        call = operation.call
        if operation.set or (call and not call.startswith(("get", "delete"))):
            message = "The object is a null object. Check isNullObject first."
            raise ToolError(message, code="ItemNotFound")
        if operation.id is not None:
            self._entries[operation.id] = _Entry(None, entry.look)
        return None

    def _use(self, entry: _Entry, subject: Object, member: Member, operation: Operation) -> Any:
        given = [operation.value] if operation.set else operation.args
        passed = [self._entry(each["$object"]) for each in given if _holds(each, "$object")]
        look = steps.look_through(member, entry.look or next((p.look for p in passed), None))
        made: list[Any] = []

        def work() -> Any:
            arguments = (
                member.checked([self._decoded(each) for each in given]) if not operation.get else []
            )
            with subject.host.history.one_step():
                made.append(member.use(subject, arguments, is_set=bool(operation.set)))
            if member.type and made[0] is None and not member.name.endswith(OR_NULL):
                raise ToolError(f"{member} found nothing.", code="ItemNotFound")
            return made[0]

        result = steps.use(
            self._host, subject, member, given, look, work, is_set=bool(operation.set)
        )
        if operation.id is None:
            return _encoded(result)
        again = (lambda: member.use(subject, [])) if operation.get else None
        self._entries[operation.id] = _Entry(result, look, again)
        return result is not None

    def _decoded(self, value: Any) -> Any:
        if _holds(value, "$object"):
            return self._entry(value["$object"]).found
        return objects.date_in(value["$date"]) if _holds(value, "$date") else value

    def _load(self, entry: _Entry, operation: Operation) -> tuple[dict[str, Any], Look]:
        wanted: _Wanted = {}
        for path in operation.load or ():
            level = wanted
            for name in path.replace(".", "/").split("/"):
                level = level.setdefault(name.strip(), {})
        assert entry.found is not None
        looks = [entry.look]
        loaded = self._loaded(entry.found, wanted, entry.look, looks, operation)
        return loaded, "controls" if "controls" in looks else entry.look

    def _loaded(
        self,
        subject: Object,
        wanted: _Wanted,
        look: Look,
        looks: list[Look],
        paging: Operation | None,
    ) -> dict[str, Any]:
        """Word passes over a name that it does not know: Microsoft's own samples load `length`."""
        if isinstance(subject, Collection):
            of_items = {name: below for name, below in wanted.items() if name != "items"}
            of_items |= wanted["items"] or {_ALL: {}} if "items" in wanted else {}
            skip, top = (paging.skip or 0, paging.top) if paging else (0, None)
            items = list(islice(subject, skip, None if top is None else skip + top))
            return {"items": [self._child(item, of_items, look, looks) for item in items]}
        members = api.members_of(subject)
        loaded: dict[str, Any] = {}
        names = api.scalars(api.class_of(subject)) if not wanted or _ALL in wanted else []
        for name in dict.fromkeys((*subject.always_loaded, *names, *wanted)):
            if (member := members.get(name)) is None or member.is_method or member.is_event:
                continue
            if member.is_missing:
                raise api.missing(f"Word.{member}")
            value = member.use(subject, [])
            if not member.type:
                loaded[name] = _encoded(value)
                continue
            looks.append(inner := steps.look_through(member, look))
            if value is None and not name.endswith(OR_NULL):
                raise ToolError(f"{member} found nothing.", code="ItemNotFound")
            loaded[name] = None if value is None else self._child(value, wanted[name], inner, looks)
        return loaded

    def _child(self, found: Object, wanted: _Wanted, look: Look, looks: list[Look]) -> Any:
        self._entries[name := next(self._own_ids)] = _Entry(found, look)
        return {"$id": name, **self._loaded(found, wanted, look, looks, None)}


def _holds(value: Any, key: str) -> bool:
    return isinstance(value, dict) and isinstance(value.get(key), int | str)


def _encoded(value: Any) -> Any:
    return {"$date": value.isoformat()} if isinstance(value, datetime) else value
