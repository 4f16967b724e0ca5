"""What an agent's own model saw and said, read from the shapes that clients keep it in."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

from pydantic_core import to_jsonable_python

from mootbox.kit._record import Model, omitted
from mootbox.kit._text import well_formed

Role = Literal["system", "user", "assistant", "tool"]
Noted = Literal["conversation", "sent", "reply"]
"""All the messages so far; those that are new to the next request; or what has just come back."""
_ROLES: dict[str, Role] = {
    **dict.fromkeys(("system", "developer", "system-prompt"), "system"),
    **dict.fromkeys(("user", "human", "user-prompt"), "user"),
    **dict.fromkeys(("assistant", "ai", "model", "AIMessageChunk"), "assistant"),
    **dict.fromkeys(("tool", "function", "tool-return", "retry-prompt"), "tool"),
}
CUT_OFF = "The model's reply was cut off at its token limit"
OUT_OF_CONTEXT = "The model's reply overflowed its context"
_WITHHELD = "The provider's content filter withheld the model's reply"
_BROKEN = "The provider broke off the model's reply"
_STOPS = {
    **dict.fromkeys(("length", "max_tokens", "model_length"), CUT_OFF),
    **dict.fromkeys(("content_filter", "refusal"), _WITHHELD),
    **dict.fromkeys(("context_exceeded",), OUT_OF_CONTEXT),
    **dict.fromkeys(("error", "abort", "incomplete", "cancelled", "pause_turn"), _BROKEN),
    **dict.fromkeys(("OTHER", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS"), _BROKEN),
}


class Call(Model):
    name: str
    args: str
    """As the model wrote them, which may be no JSON."""
    id: str = omitted("")


class Message(Model):
    """One message to or from the agent's own model."""

    role: Role
    text: str = ""
    reasoning: str = omitted("")
    calls: tuple[Call, ...] = omitted(())
    call_id: str = omitted("")
    """The call that a tool's message answers."""
    turn: int = 0
    before_step: int = 0
    """The index of the step that it came before."""
    model: str = omitted("")
    input_tokens: int | None = omitted(None)
    cached_tokens: int = omitted(0)
    output_tokens: int | None = omitted(None)
    stopped: str = omitted("")
    """Why a reply is not whole."""


def read_messages(given: Iterable[object]) -> list[Message]:
    """LangChain's, pydantic-ai's, or those of Chat Completions, Responses or Anthropic's API."""
    return [message for each in given for message in _read(each)]


def _read(given: object) -> Iterator[Message]:
    if hasattr(given, "additional_kwargs"):
        yield from_langchain(given)
        return
    match data := to_jsonable_python(given, fallback=str, bytes_mode="base64"):
        case {"kind": "request", "parts": list(parts)}:
            if instructions := data.get("instructions"):
                yield Message(role="system", text=_text(instructions))
            for part in parts:
                role, call_id = _ROLES.get(part["part_kind"], "user"), part.get("tool_call_id")
                yield Message(role=role, text=_text(part.get("content")), call_id=call_id or "")
        case {"kind": "response", "parts": list(parts)}:
            usage, reason = data.get("usage") or {}, data.get("finish_reason")
            model = priced_name(data.get("provider_name") or "", data.get("model_name") or "")
            yield _of_blocks("assistant", parts, []).model_copy(
                update=_tokens(usage, usage.get("cache_read_tokens"))
                | {"model": model, "stopped": _stopped(reason, reason)}
            )
        case {"type": "function_call" | "reasoning"}:
            yield _of_blocks("assistant", [data], [])
        case {"type": "function_call_output"}:
            yield Message(role="tool", text=_text(data["output"]), call_id=data["call_id"])
        case {"role": str(name)} if name in _ROLES:
            blocks = _blocks(data.get("content") or data.get("refusal"))
            for block in (results := [b for b in blocks if _kind(b) == "tool_result"]):
                text = _text(block.get("content"))
                yield Message(role="tool", text=text, call_id=block.get("tool_use_id", ""))
            if len(results) < len(blocks) or not results:
                rest = [block for block in blocks if block not in results]
                message = _of_blocks(_ROLES[name], rest, data.get("tool_calls") or [])
                yield message.model_copy(update={"call_id": data.get("tool_call_id") or ""})
        case [str(name), content] if name in _ROLES:
            yield Message(role=_ROLES[name], text=_text(content))
        case {"type": str(kind)}:  # such as a search that the provider ran itself
            yield Message(role="assistant", text=f"[{kind}]")
        case _:
            raise ValueError(f"a message has a role and content, and this does not: {given!r:.80}")


def from_langchain(given: Any) -> Message:
    role = _ROLES.get(getattr(given, "role", None) or given.type, "user")
    if role != "assistant":
        call_id = getattr(given, "tool_call_id", None) or ""
        return Message(role=role, text=_text(given.content), call_id=well_formed(call_id))
    about, extra = given.response_metadata, given.additional_kwargs
    usage = getattr(given, "usage_metadata", None) or {}
    blocks = [block for block in _blocks(given.content) if _kind(block) not in _CALLS]
    calls = [*getattr(given, "tool_calls", ()), *getattr(given, "invalid_tool_calls", ())]
    # A refusal in the model's own words is its answer.
    refusal = extra.get("refusal") or any(block.get("refusal") for block in blocks)
    is_own_refusal = refusal and about.get("finish_reason") in ("stop", "completed")
    return Message(
        role=role,
        text=_words(blocks) or _text(extra.get("refusal")),
        reasoning=_reasoning(blocks) or _text(extra.get("reasoning_content")),
        calls=tuple(map(_call, calls)),
        model=str(about.get("model_name") or about.get("model") or ""),
        stopped="" if is_own_refusal else why_stopped(about),
        **_tokens(usage, usage.get("input_token_details", {}).get("cache_read")),
    )


def priced_name(provider: str, model: str) -> str:
    """With its provider, as a SPEC names it, lest a local model be priced as a hosted one."""
    provider = {"google_genai": "google", "amazon_bedrock": "bedrock"}.get(provider, provider)
    is_known = provider in ("openai", "azure", "anthropic", "bedrock", "google", "ollama")
    return f"{provider}:{model}" if is_known and model else model


def why_stopped(about: Mapping[str, Any]) -> str:
    if blocked := (about.get("prompt_feedback") or {}).get("block_reason"):
        reason = getattr(blocked, "name", blocked)
        return f"The provider's content filter blocked the request ({reason})."
    given = about.get("finish_reason") or about.get("stop_reason") or about.get("done_reason")
    return _stopped(about.get("normalized_finish_reason"), given) or _stopped(given, given)


def _stopped(reason: Any, given: object) -> str:
    return f"{_STOPS[reason]} ({given})." if reason in _STOPS else ""


def _tokens(usage: Mapping[str, Any], cached: int | None) -> dict[str, Any]:
    counts = {name: usage.get(name) for name in ("input_tokens", "output_tokens")}
    return counts | {"cached_tokens": cached or 0}


_CALLS = ("tool_use", "tool_call", "tool-call", "function_call", "invalid_tool_call")
_THOUGHTS = ("thinking", "reasoning", "reasoning_content", "redacted_thinking")


def _of_blocks(role: Role, blocks: list[dict[str, Any]], calls: list[Any]) -> Message:
    made = [*calls, *(block for block in blocks if _kind(block) in _CALLS)]
    said = [block for block in blocks if _kind(block) not in _CALLS]
    return Message(
        role=role, text=_words(said), reasoning=_reasoning(said), calls=tuple(map(_call, made))
    )


def _call(call: Mapping[str, Any]) -> Call:
    named = call.get("function") or call
    args: Any = next((named[key] for key in ("args", "arguments", "input") if key in named), {})
    return Call(
        name=_text(named.get("name") or named.get("tool_name")),
        args=_text(args if isinstance(args, str) else _json(args)),
        id=_text(call.get("call_id") or call.get("tool_call_id") or call.get("id")),
    )


def _blocks(content: Any) -> list[dict[str, Any]]:
    parts = content if isinstance(content, list) else [content] if content else []
    return [part if _kind(part) else {"type": "text", "text": part} for part in parts]


def _kind(block: Any) -> Any:
    return isinstance(block, dict) and (block.get("type") or block.get("part_kind"))


def _words(blocks: list[dict[str, Any]]) -> str:
    """What is no text, such as a picture, is only named."""
    return "".join(
        _text(
            block.get("text", block.get("content") or block.get("refusal") or f"[{_kind(block)}]")
        )
        for block in blocks
        if _kind(block) not in _THOUGHTS
    )


def _reasoning(blocks: list[dict[str, Any]]) -> str:
    thoughts = (
        block.get(_kind(block)) or block.get("summary") or block.get("content")
        for block in blocks
        if _kind(block) in _THOUGHTS
    )
    return "\n".join(
        _text(each.get("text") if isinstance(each, dict) else each) for each in thoughts
    )


def _text(content: Any) -> str:
    if content is None or isinstance(content, str):
        return well_formed(content or "")
    is_blocks = isinstance(content, list) and any(
        "text" in str(_kind(part)) or "image" in str(_kind(part)) for part in content
    )
    return _words(_blocks(content)) if is_blocks else well_formed(_json(content))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
