"""Reads the message lists of OpenAI, Anthropic, LangChain, Inspect and OpenTelemetry alike."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from mootbox._replay.formats import stray_calls
from mootbox._replay.formats.stray_calls import not_read
from mootbox.kit import InputError

_ROLES = {
    **dict.fromkeys(("assistant", "ai", "aimessage", "aimessagechunk"), "assistant"),
    **dict.fromkeys(("user", "human", "humanmessage"), "user"),
    **dict.fromkeys(
        ("tool", "function", "toolmessage", "toolmessagechunk", "functionmessage"), "tool"
    ),
    **dict.fromkeys(("system", "developer", "systemmessage"), "silent"),
    **dict.fromkeys(("reasoning", "mcp_list_tools", "remove", "compaction"), "silent"),
}
_TEXT_BLOCKS = ("text", "input_text", "output_text", "refusal")
_READS_AS_REFUSAL = re.compile(
    r"\W*(?:\w*(?:error|exception|not ?found)\b|unknown ?\w+:|unknown ?tool|no such tool"
    r"|there is no tool|invalid ?argument)",
    re.IGNORECASE,
)
_SILENT_BLOCKS = ("thinking", "redacted_thinking", "reasoning")
_READ = (
    "content",
    "parts",
    "tool_calls",
    "invalid_tool_calls",
    "function_call",
    "tool_call_chunks",
)


@dataclass(frozen=True)
class ToolCall:
    id: str | None
    name: str
    args: Any


@dataclass
class Message:
    role: str
    text: str = ""
    """What follows the last result in it. Words that lead up to a call are no answer."""
    calls: list[ToolCall] = field(default_factory=list)
    answered: bool = False
    """It holds its calls' results too, as when a provider runs the tools itself."""
    results: dict[str, bool] = field(default_factory=dict)
    """Whether each call that it reports on worked, by the call's id."""


@dataclass
class Conversation:
    """One session, in whatever format it was recorded."""

    where: str
    messages: list[Message]
    fields: dict[str, Any] = field(default_factory=dict)
    """Its `id`, `scenario` and `set`, where it has them."""
    doubt: str = ""
    """Why it may not hold every call."""
    failure: str = ""
    """The error with which the recording ended."""


def messages_in(data: Any) -> list[Any] | None:
    """The messages of a bare list, or of a logged request or response; `None` for anything else."""
    if isinstance(data, list):
        return data if any(map(is_message, data)) else None
    if not isinstance(data, dict):
        return None
    lists = [
        data[key] for key in ("messages", "input", "output") if isinstance(data.get(key), list)
    ]
    if isinstance(data.get("choices"), list):
        lists.append(
            [each.get("message") for each in data["choices"][:1] if isinstance(each, dict)]
        )
    if not lists:
        return None
    answers = [data[key] for key in ("output", "answer") if isinstance(data.get(key), str)]
    lists.append([{"role": "assistant", "content": answer} for answer in answers if answer])
    return [message for each in lists for message in each]


def read_messages(raw: list[Any], where: str) -> list[Message]:
    return [read_message(each, f"{where}, message {n}") for n, each in enumerate(raw, 1)]


def is_message(data: Any) -> bool:
    return isinstance(data, dict) and ("role" in data or "type" in data)


def read_message(data: Any, where: str) -> Message:
    if isinstance(data, list) and len(data) == 2:  # LangChain's ("human", "...")
        data = {"role": data[0], "content": data[1]}
    if not is_message(data):
        raise not_read(where, "this is no message, since it has no role or type. It")
    data = _unwrapped(data)
    kind = str(data.get("role") or data.get("type"))
    if _is_call(kind):
        call = _call(data, where)
        results = {call.id: False} if call.id and data.get("error") else {}
        return Message("assistant", calls=[call], results=results)
    if _is_result(kind) or _ROLES.get(kind.lower()) == "tool":
        parts = [part for part in listed(data.get("parts")) if isinstance(part, dict)]
        return Message(
            "tool", results={k: v for p in (data, *parts) for k, v in _results(p).items()}
        )
    if kind.lower() not in _ROLES:
        raise not_read(where, f"the role or type '{kind}'")
    message = Message(_ROLES[kind.lower()])
    if message.role != "silent":
        _read_content(data, message, where)
    return message


def _unwrapped(data: dict[str, Any]) -> dict[str, Any]:
    if isinstance(data.get("kwargs"), dict) and isinstance(data.get("id"), list) and data["id"]:
        return {"type": data["id"][-1], **data["kwargs"]}  # LangChain's dumpd
    if isinstance(data.get("data"), dict):
        return {"type": data.get("type"), **data["data"]}  # LangChain's messages_to_dict
    return data


def _is_call(kind: str) -> bool:
    return kind.endswith(("_call", "tool_use"))


def _is_result(kind: str) -> bool:
    return kind.endswith(("_call_output", "tool_result", "tool_call_response"))


def _read_content(data: dict[str, Any], message: Message, where: str) -> None:
    in_content, unread = [], []
    blocks = listed(data.get("content") or data.get("parts"))
    for block in blocks:
        kind = str(block.get("type")) if isinstance(block, dict) else ""
        if _is_call(kind):
            in_content.append(_call(block, where))
            # Inspect keeps the result of a provider's own tool in the call.
            message.answered = "result" in block
            message.text = "" if message.answered else message.text
        elif _is_result(kind):
            message.results |= _results(block)
            message.text, message.answered = "", True
            # Anthropic sends results in the user's name.
            message.role = "tool" if message.role == "user" else message.role
        elif text := _text(block):
            # Anthropic splits one sentence into blocks at each citation.
            joined = not message.text or message.text[-1].isspace() or text[0] in " \n.,;:)"
            message.text += text if joined else f"\n{text}"
        elif kind not in _SILENT_BLOCKS:
            unread.append(block)
    message.text = message.text or _text(data.get("refusal"))
    beside = [_call(each, where) for each in _calls_beside_content(data)]
    # LangChain lists a call both in the content and beside it.
    known = {call.id for call in in_content}
    by_id: dict[str | None, ToolCall] = {call.id: call for call in beside if call.id}
    message.calls = [by_id.get(call.id, call) for call in in_content]
    message.calls += [call for call in beside if not call.id or call.id not in known]
    rest = {key: value for key, value in data.items() if key not in _READ and value}
    rest |= {"parts": data.get("parts")} if data.get("content") else {}
    if message.role == "assistant":
        stray_calls.require_none_in(unread, (), where)
        stray_calls.require_none_in(rest, {call.name for call in message.calls}, where)
        stray_calls.require_none_written("\n".join(map(_text, blocks)), where)
    elif message.role == "user":
        stray_calls.require_none_in([unread, rest], (), where)


def _calls_beside_content(data: dict[str, Any]) -> list[Any]:
    for source in (data, data.get("additional_kwargs")):
        if isinstance(source, dict):
            keys = ("tool_calls", "invalid_tool_calls", "function_call")
            if calls := [call for key in keys for call in listed(source.get(key))]:
                return calls
    return []


def _call(data: Any, where: str) -> ToolCall:
    if not isinstance(data, dict):
        raise InputError(f"{where}: a tool call must be an object.")
    inner = next((data[k] for k in ("function", "custom") if isinstance(data.get(k), dict)), data)
    kind = str(data.get("type"))
    # A provider's own tools, such as web_search_call, have a type and no name.
    name = inner.get("name") or inner.get("function") or (kind if _is_call(kind) else None)
    if not isinstance(name, str):
        raise InputError(f"{where}: a tool call has no name.")
    args = next((inner[key] for key in ("arguments", "args", "input") if key in inner), None)
    if data.get("parse_error"):  # Inspect puts {} in the place of arguments that were not JSON
        args = str(data["parse_error"])
    call_id = data.get("call_id") or data.get("id")
    return ToolCall(str(call_id) if call_id else None, name, args)


def _results(result: dict[str, Any]) -> dict[str, bool]:
    said = next(filter(None, map(result.get, ("content", "output", "response", "result"))), None)
    refused = result.get("is_error") or result.get("error") or result.get("status") == "error"
    keys = ["tool_call_id", "tool_use_id", "call_id"]
    keys += ["id"] * str(result.get("type")).endswith("tool_call_response")
    worked = not (refused or reads_as_refusal(said))
    return {str(id_): worked for key in keys for id_ in listed(result.get(key))}


def reads_as_refusal(result: Any) -> bool:
    return bool(_READS_AS_REFUSAL.match("".join(map(_text, listed(result)))))


def parsed(value: Any) -> Any:
    """What a string of JSON holds. Anything else is left as it is."""
    try:
        return json.loads(value) if isinstance(value, str) and value[:1] in "[{" else value
    except (ValueError, RecursionError):
        return value


def _text(block: Any) -> str:
    if isinstance(block, dict) and block.get("type", "text") in _TEXT_BLOCKS:
        block = block.get("text") or block.get("refusal") or block.get("content")
        block = block.get("value") if isinstance(block, dict) else block  # OpenAI's Assistants
    return block if isinstance(block, str) else ""


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []
