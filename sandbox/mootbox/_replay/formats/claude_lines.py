"""The lines of the Claude Agent SDK and Claude Code: `stream-json`, or a saved session."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mootbox._replay.formats.messages import Conversation, Message, read_message
from mootbox._scenario.script import json_objects
from mootbox.kit import InputError

_Lines = list[tuple[str, Any]]


def is_line(data: Any) -> bool:
    if not isinstance(data, dict):
        return False
    if data.get("type") == "result":
        return "subtype" in data
    return data.get("type") in ("user", "assistant") and isinstance(data.get("message"), dict)


def conversations(lines: _Lines, path: Path) -> Iterator[Conversation]:
    for where, line in lines:
        if not isinstance(line, dict):
            raise InputError(f"{where}: this is no line of the Claude Agent SDK's.")
    sessions: dict[str, _Lines] = {}
    name = ""
    for where, line in _with_sub_agents(lines, path):
        # Only a stream has this key. A saved session changes its id when it is resumed.
        name = line.get("session_id") if _starts_a_query(line) else name
        sessions.setdefault(name, []).append((where, line))
    if len(sessions) > 1 and "" in sessions:
        before = sessions.pop("")
        next(iter(sessions.values()))[:0] = before
    for name, inside in sessions.items():
        is_one = len(sessions) == 1
        conversation = Conversation(str(path) if is_one else f"{path}, {name}", [])
        conversation.fields = {} if is_one else {"id": name}
        _read(inside, conversation)
        yield conversation


def _starts_a_query(line: dict[str, Any]) -> bool:
    return line.get("subtype") == "init" and not _is_sub_agents(line) and "session_id" in line


def _with_sub_agents(lines: _Lines, path: Path) -> _Lines:
    """A saved session keeps its sub-agents' lines in a folder of its name."""
    files = sorted((path.parent / path.stem / "subagents").glob("**/*.jsonl"))
    theirs = [
        (where, line | {"isSidechain": True}) for f in files for where, line in json_objects(f)
    ]
    if not theirs:
        return lines
    dated = (each for each in lines + theirs if "timestamp" in each[1])
    return sorted(dated, key=lambda each: str(each[1]["timestamp"]))


def _is_sub_agents(line: dict[str, Any]) -> bool:
    return bool(line.get("parent_tool_use_id") or line.get("isSidechain"))


def _read(lines: _Lines, conversation: Conversation) -> None:
    messages, seen = conversation.messages, set[str | None]()
    has_ended = True
    for where, line in _unfolded(lines):
        if line.get("type") == "result":
            has_ended = True
            _end(line, conversation)
        elif is_line(line) and not (line.get("isMeta") or line.get("isCompactSummary")):
            if line.get("uuid") and line["uuid"] in seen:
                continue
            if line.get("isApiErrorMessage") or line.get("error"):
                conversation.failure = str(line.get("error") or "the API failed")
                continue
            message = read_message({"role": line["type"]} | line["message"], where)
            message.calls = [call for call in message.calls if not call.id or call.id not in seen]
            seen |= {line.get("uuid"), *(call.id for call in message.calls)}
            if _is_sub_agents(line):
                if not (message.calls or message.results):
                    continue
            elif message.role == "assistant":
                # A stream does not repeat what the user sent.
                messages += [Message("user")] * has_ended
                has_ended, conversation.failure = False, ""
            messages.append(message)
    if not (conversation.failure or any(message.role == "assistant" for message in messages)):
        raise InputError(
            f"{conversation.where}: this holds none of the assistant's messages. "
            "Record them with `--output-format stream-json --verbose`."
        )


def _unfolded(lines: _Lines) -> Iterator[tuple[str, dict[str, Any]]]:
    """A line of progress may wrap a line of a sub-agent's."""
    for where, line in lines:
        inner = line["data"].get("message") if isinstance(line.get("data"), dict) else None
        yield where, inner | {"isSidechain": True} if inner and is_line(inner) else line


def _end(result: dict[str, Any], conversation: Conversation) -> None:
    """Running out of turns or money is the agent's doing, and leaves it without an answer."""
    kind, said = str(result.get("subtype")), result.get("result")
    last = conversation.messages[-1] if conversation.messages else None
    if kind.startswith("error_max"):
        return
    if result.get("is_error") or kind != "success":
        conversation.failure = str(said or kind)
    elif isinstance(said, str) and said and last and (last.role != "assistant" or last.calls):
        conversation.messages.append(Message("assistant", said))
