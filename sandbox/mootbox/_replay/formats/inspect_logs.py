"""Inspect AI's logs, in either of its formats: JSON, or the zip archive `.eval`."""

import io
import json
import sys
from collections.abc import Iterator
from typing import Any

from mootbox._replay.formats.messages import Conversation, Message, ToolCall, read_messages
from mootbox._replay.formats.traces import Node, conversation_of
from mootbox.kit import LIMITS, File, InputError

_ATTACHMENT = "attachment://"


def is_log(data: Any) -> bool:
    return isinstance(data, dict) and "version" in data and ("eval" in data or "samples" in data)


def is_sample(data: Any) -> bool:
    return isinstance(data, dict) and {"epoch", "messages"} <= data.keys()


def samples_in_archive(file: File) -> Iterator[Any]:
    # Inspect compresses with Zstandard.
    if sys.version_info >= (3, 14):
        import zipfile
    else:
        from backports.zstd import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            entries = {
                e.filename: e for e in archive.infolist() if e.filename.startswith("samples/")
            }
            for entry in entries.values():
                if entry.file_size > LIMITS.unzipped_bytes:
                    raise ValueError(f"{entry.filename} is larger than the limit")
                with archive.open(entry) as part:
                    yield json.loads(part.read(entry.file_size + 1) or "{}")
    except Exception as error:  # each method of compression has exceptions of its own
        raise InputError(f"{file.name} cannot be read as an Inspect log ({error}).") from error


def conversations(samples: Iterator[Any], where: str) -> list[Conversation]:
    found = [(str(s["id"]), s.get("epoch", 1), _conversation(s, where)) for s in samples if s]
    if not found:
        raise InputError(f"{where} holds no samples of an Inspect log.")
    has_epochs = len({epoch for _, epoch, _ in found}) > 1
    for id_, epoch, conversation in found:
        conversation.fields["id"] = f"{id_}-epoch-{epoch}" if has_epochs else id_
    # An archive has them in the order in which they finished.
    return [each for *_, each in sorted(found, key=lambda each: (each[1], each[0].zfill(20)))]


def _conversation(sample: dict[str, Any], where: str) -> Conversation:
    """Its events add the calls of sub-agents, and those that compaction took from the messages."""
    where = f"{where}, sample {sample['id']}"
    attachments = sample.get("attachments") or {}
    # Examples in the prompt are not the agent's work.
    own = [m for m in sample["messages"] if m.get("source") != "input" or m["role"] == "user"]
    messages = read_messages(_resolved(own, attachments), where)
    runs = [
        ToolCall(event.get("id"), event["function"], _resolved(event["arguments"], attachments))
        for event in _tool_events(sample.get("events") or [])
    ]
    failed = {e.get("id") for e in _tool_events(sample.get("events") or []) if e.get("error")}
    calls = [*runs, *(call for message in messages for call in message.calls)]
    if submitted := [call for call in calls if _is_submission(call)]:
        completion = _resolved((sample.get("output") or {}).get("completion"), attachments)
        messages = _without_submissions(messages, completion or str(submitted[-1].args["answer"]))
    nodes = [Node("", None, 0, "other", outputs=[Message("user"), *messages])]
    nodes += [
        Node(str(n), "", n, "tool", call=call, worked=call.id not in failed)
        for n, call in enumerate(runs, 1)
        if not _is_submission(call)
    ]
    conversation = conversation_of([nodes], where, "")
    conversation.failure = str((sample.get("error") or {}).get("message", ""))
    if not any(message.role == "assistant" for message in conversation.messages):
        conversation.failure = conversation.failure or "the sample has no reply from the model"
    return conversation


def _tool_events(events: list[Any]) -> Iterator[dict[str, Any]]:
    for event in events:
        if event.get("type") in ("scorer", "scorers"):
            return
        if event.get("event") == "tool":
            yield event
        yield from _tool_events(event.get("events") or [])


def _is_submission(call: ToolCall) -> bool:
    """Inspect's own agents answer by calling this."""
    return call.name == "submit" and isinstance(call.args, dict) and set(call.args) == {"answer"}


def _without_submissions(messages: list[Message], answer: str) -> list[Message]:
    """Nor the reminders to submit, which Inspect sends in the user's name."""
    for message in messages:
        message.calls = [call for call in message.calls if not _is_submission(call)]
    kept = [each for each in messages if each.role != "user" or "submit()" not in each.text]
    return [*kept, Message("assistant", answer)]


def _resolved(value: Any, attachments: dict[str, str]) -> Any:
    """A log stores each long string once."""
    if isinstance(value, dict):
        return {key: _resolved(each, attachments) for key, each in value.items()}
    if isinstance(value, list):
        return [_resolved(each, attachments) for each in value]
    if isinstance(value, str) and value.startswith(_ATTACHMENT):
        return attachments[value.removeprefix(_ATTACHMENT)]
    return value
