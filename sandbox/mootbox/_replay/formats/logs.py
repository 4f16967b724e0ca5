"""Tells which format a file is in, by its content."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mootbox._replay.formats import claude_lines, gen_ai, inspect_logs, langsmith, otel, stray_calls
from mootbox._replay.formats.messages import Conversation, is_message, messages_in, read_messages
from mootbox._scenario.script import json_objects
from mootbox.kit import File, InputError

_Values = list[tuple[str, Any]]
_OURS = ("id", "scenario", "set")
_BESIDE_MESSAGES = ("messages", "input", "output", "choices", "answer", *_OURS)


def read_log(path: Path) -> list[tuple[str, Any]]:
    """Each item of a file, with its place: a `Conversation`, or data that is no transcript."""
    file = File.read(path)
    if file.data.startswith(b"PK"):
        with _well_formed(path, "an Inspect log"):
            found = inspect_logs.conversations(inspect_logs.samples_in_archive(file), str(path))
        return [(each.where, each) for each in found]
    values = json_objects(path)
    if found := _as_a_whole(list(_flattened(values)), path):
        return [(each.where, each) for each in found]
    if all(is_message(data) for _, data in values):  # a log with one message a line
        values = [(str(path), [data for _, data in values])]
    return [(where, _as_messages(data, where) or data) for where, data in _items(values)]


def _as_a_whole(values: _Values, path: Path) -> list[Conversation]:
    """In these formats, a session may be spread over a file's values."""
    where, data = str(path), [value for _, value in values]
    if any(map(claude_lines.is_line, data)):
        with _well_formed(path, "the Claude Agent SDK's lines"):
            return list(claude_lines.conversations(values, path))
    if data and all(inspect_logs.is_log(each) or inspect_logs.is_sample(each) for each in data):
        with _well_formed(path, "an Inspect log"):
            samples = (s for e in data for s in ([e] if "epoch" in e else e.get("samples") or []))
            return inspect_logs.conversations(samples, where)
    with _well_formed(path, "LangSmith's runs"):
        if runs := langsmith.runs_in(data):
            return list(langsmith.conversations(runs, where))
    with _well_formed(path, "OpenTelemetry's spans"):
        has_messages = any(is_message(e) or (isinstance(e, dict) and "messages" in e) for e in data)
        spans = [] if has_messages else otel.spans_in(data)
        return list(gen_ai.conversations(spans, where)) if spans else []


@contextmanager
def _well_formed(path: Path, what: str) -> Iterator[None]:
    """None of these formats has a schema that real files keep to, so a reader just reads."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"{path} looks like {what}, but is damaged: {cause}.") from error


def _as_messages(data: Any, where: str) -> Conversation | None:
    fields = data if isinstance(data, dict) else {}
    raw = None if "steps" in fields or "format" in fields else messages_in(data)
    if raw is None:
        return None
    messages = read_messages(raw, where)
    beside = {key: value for key, value in fields.items() if key not in _BESIDE_MESSAGES and value}
    read = {call.name for message in messages for call in message.calls}
    stray_calls.require_none_in(beside, read, where)
    return Conversation(where, messages, {key: fields[key] for key in _OURS if key in fields})


def _flattened(values: _Values) -> Iterator[tuple[str, Any]]:
    for where, data in values:
        if isinstance(data, list):
            yield from ((f"{where}, item {n}", item) for n, item in enumerate(data, 1))
        else:
            yield where, data


def _items(values: _Values) -> Iterator[tuple[str, Any]]:
    for where, data in values:
        is_several = isinstance(data, list) and data and messages_in(data) is None
        yield from _flattened([(where, data)]) if is_several else [(where, data)]
