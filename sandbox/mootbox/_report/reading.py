"""Reads a run's files, and parses only once what the repeats of a session have in common."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import ValidationError
from pydantic_core import to_json

from mootbox._session.model import AgentIdentity, Grading, Session, Usage
from mootbox._session.store import RunFolder, json_of, read_saved
from mootbox.kit._record import Model

T = TypeVar("T")
_REMEMBERED = 128
_MEMBER = b'\n "'
"""As a session is saved, this begins each member of the outermost object, and nothing else."""


class _Own(Model):
    """What tells one repeat from another."""

    id: str
    agent: AgentIdentity
    usage: Usage


class Recent(Generic[T]):
    """The values that were last worked out, by the text that each was made from."""

    def __init__(self) -> None:
        self._values: dict[str | bytes, T] = {}

    def get(self, key: str | bytes, work_out: Callable[[], T]) -> T:
        self._values[key] = self._values.pop(key) if key in self._values else work_out()
        if len(self._values) > _REMEMBERED:
            del self._values[next(iter(self._values))]
        return self._values[key]


class RunReader:
    def __init__(self, folder: RunFolder) -> None:
        self._folder = folder
        self._sessions: Recent[tuple[Session, str]] = Recent()
        self._gradings: Recent[tuple[Grading, str]] = Recent()

    def session(self, key: str) -> tuple[Session, str]:
        """With a digest of all but its id, its agent and its usage."""
        path = self._folder.session_path(key)
        data = read_saved(path)
        if (split := _split(data)) is None:
            return self._session(data, path)
        own, shared = split
        like, digest = self._sessions.get(shared, lambda: self._session(data, path))
        return like.model_copy(update=vars(own)), digest

    def _session(self, data: bytes, path: Path) -> tuple[Session, str]:
        saved = json_of(data, path)
        session = self._folder.validated(Session, saved, path)
        # From the file and not the model, so that a later release gives the same digest.
        shared = {name: value for name, value in saved.items() if name not in _Own.model_fields}
        return session, hashlib.sha256(to_json(shared)).hexdigest()

    def grading(self, key: str, name: str) -> tuple[Grading, str] | None:
        """With a digest of it."""
        path = self._folder.grading_path(name, key)
        if not path.is_file():
            return None
        data = read_saved(path)

        def parse() -> tuple[Grading, str]:
            grading = self._folder.validated(Grading, json_of(data, path), path)
            return grading, hashlib.sha256(data).hexdigest()

        return self._gradings.get(data, parse)


def _split(data: bytes) -> tuple[_Own, bytes] | None:
    """`None` for a file that is not laid out as Mootbox saves it."""
    own, shared, done = [], [], 0
    for name, find in ((b'id"', data.find), (b'agent"', data.find), (b'usage"', data.rfind)):
        start = find(_MEMBER + name, done)
        end = data.find(_MEMBER, start + 1)
        if start < 0 or end < 0:
            return None
        shared.append(data[done:start])
        own.append(data[start:end])
        done = end
    try:
        fields = _Own.model_validate_json(b"{%s}" % b"".join(own).removesuffix(b","))
    except ValidationError:
        return None
    return fields, b"".join([*shared, data[done:]])
