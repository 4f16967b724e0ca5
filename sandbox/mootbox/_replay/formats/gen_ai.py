"""What OpenTelemetry's conventions for generative AI put in spans, today and in older versions."""

import re
from collections.abc import Iterator
from typing import Any

from mootbox._replay.formats.messages import (
    Conversation,
    Message,
    ToolCall,
    listed,
    parsed,
    read_messages,
    reads_as_refusal,
)
from mootbox._replay.formats.otel import Span
from mootbox._replay.formats.stray_calls import not_read
from mootbox._replay.formats.traces import Node, conversation_of
from mootbox.kit import InputError

_ADK = "gcp.vertex.agent."
_TOOL_NAMES = ("gen_ai.tool.name", "tool.name", "ai.toolCall.name")
_ARGUMENTS = (
    *("gen_ai.tool.call.arguments", "gen_ai.tool.arguments", "gen_ai.tool.args", "tool_arguments"),
    *("gen_ai.tool.input", f"{_ADK}tool_call_args", "ai.toolCall.args", "input.value"),
)
_AGENTS = ("invoke_agent", "invoke_workflow", "execute_event_loop_cycle", "create_agent")
_OLD_EVENT = re.compile(r"gen_ai\.(user|assistant|tool|system)\.message")


def conversations(spans: list[Span], where: str) -> Iterator[Conversation]:
    """Traces with one conversation id are its turns. Other traffic is left out."""
    traces: dict[str, list[Span]] = {}
    for span in spans:
        traces.setdefault(span.trace, []).append(span)
    talks: dict[str, list[list[Node]]] = {}
    for trace, inside in traces.items():
        nodes = [_node(span, f"{where}, span {span.id}") for span in inside]
        is_gen_ai = any(key.startswith("gen_ai.") for span in inside for key in span.attributes)
        if is_gen_ai and any(node.kind != "other" or node.outputs for node in nodes):
            named = filter(None, (span.attributes.get("gen_ai.conversation.id") for span in inside))
            talks.setdefault(str(next(named, trace)), []).append(nodes)
        elif any(node.call for node in nodes):
            raise not_read(where, "a trace whose spans have no gen_ai attributes")
    if not talks:
        raise not_read(where, "a trace with no GenAI span of a model or a tool")
    for name, turns in talks.items():
        yield conversation_of(turns, f"{where}, {name}", name)


def _node(span: Span, where: str) -> Node:
    facts = {k: v for _, event in span.events for k, v in event.items()} | span.attributes
    operation = facts.get("gen_ai.operation.name")
    node = Node(span.id, span.parent, span.start, "other", error=span.error)
    name = _first(span.attributes, _TOOL_NAMES)
    if facts.get("traceloop.span.kind") == "tool":
        name = name or facts.get("traceloop.entity.name")
    if operation == "execute_tool":
        name = name or span.name.removeprefix("execute_tool").strip()
    # Google's ADK adds a span that only gathers the results of parallel calls.
    if name and name != "(merged tools)":
        call_id = _first(facts, ("gen_ai.tool.call.id", "ai.toolCall.id"))
        node.kind, node.call = (
            "tool",
            ToolCall(call_id, str(name), parsed(_first(facts, _ARGUMENTS))),
        )
        node.worked = not (span.error or reads_as_refusal(facts.get("gen_ai.tool.call.result")))
    elif not name:
        inputs, outputs = _messages(span, facts, where)
        node.inputs, node.outputs = (read_messages(each, where) for each in (inputs, outputs))
        is_model = operation or outputs or "gen_ai.request.model" in facts
        node.kind = "model" if is_model and operation not in (*_AGENTS, "embeddings") else "other"
        if operation in _AGENTS and (result := facts.get("final_result")) and not outputs:
            node.outputs = [Message("assistant", str(result))]
    return node


def _first(facts: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return next((facts[key] for key in keys if key in facts), None)


def _messages(span: Span, facts: dict[str, Any], where: str) -> tuple[list[Any], list[Any]]:
    def given(key: str) -> Any:
        value = parsed(facts.get(key))
        if isinstance(value, str) and value.startswith(("[{", '{"')):
            raise InputError(
                f"{where}: {key} is damaged or cut short. Raise the limit on an attribute's length."
            )
        return value

    inputs = listed(given("gen_ai.input.messages")) or _numbered(facts, "gen_ai.prompt.")
    outputs = listed(given("gen_ai.output.messages")) or _numbered(facts, "gen_ai.completion.")
    if not outputs:
        events = [*span.events, *((e.get("event.name"), e) for e in listed(given("events")))]
        older = ((_OLD_EVENT.fullmatch(str(name)), event) for name, event in events)
        inputs = inputs or [_from_event(event, role[1]) for role, event in older if role]
        outputs = [
            _from_event(event, "assistant") for name, event in events if name == "gen_ai.choice"
        ]
    if not outputs and (reply := given(f"{_ADK}llm_response")):
        inputs = listed((given(f"{_ADK}llm_request") or {}).get("contents"))
        outputs = listed(reply.get("content"))
    if not outputs and facts.get("gen_ai.output"):
        is_calls = isinstance(reply := parsed(facts["gen_ai.output"]), list) and "tool.name" in str(
            reply
        )
        outputs = ["" if is_calls else str(facts["gen_ai.output"])]
    parts = (
        part for m in inputs + outputs if isinstance(m, dict) for part in listed(m.get("parts"))
    )
    if {"type": "text"} in parts:
        raise InputError(f"{where}: the content of messages was not recorded. Turn that on.")
    return [_usual(m, "user") for m in inputs], [_usual(m, "assistant") for m in outputs]


def _numbered(facts: dict[str, Any], prefix: str) -> list[Any]:
    """From keys such as `gen_ai.completion.0.tool_calls.0.name`."""
    messages: dict[int, dict[str, Any]] = {}
    calls: dict[int, dict[int, dict[str, Any]]] = {}
    pattern = (
        rf"{re.escape(prefix)}(\d+)\.(?:tool_calls\.(\d+)\.|(function_call)\.)?(?:function\.)?(.+)"
    )
    for key, value in facts.items():
        if found := re.fullmatch(pattern, key):
            number, holder = int(found[1]), messages.setdefault(int(found[1]), {})
            if found[2] or found[3]:
                holder = calls.setdefault(number, {}).setdefault(int(found[2] or 0), {})
            holder[found[4]] = value
    return [
        message | {"tool_calls": [call for _, call in sorted(calls.get(number, {}).items())]}
        for number, message in sorted(messages.items())
    ]


def _from_event(event: dict[str, Any], role: str) -> dict[str, Any]:
    event = parsed(event.get("gen_ai.event.content")) or event
    inner = parsed(event.get("message"))
    body = inner if isinstance(inner, dict) else event
    return {
        "role": role,
        "content": body.get("content") or (inner if body is event else None),
        "tool_calls": parsed(body.get("tool_calls") or event.get("tool_calls")),
        "tool_call_id": body.get("id") if role == "tool" else None,
    }


def _usual(message: Any, role: str) -> Any:
    """Older spans pass on the blocks of Gemini, Bedrock or Anthropic, often as a string of JSON."""
    if not isinstance(message, dict):
        return {"role": role, "content": message}
    key = "content" if message.get("content") else "parts"
    content = parsed(message.get(key))
    are_blocks = isinstance(content, list) and all(
        isinstance(block, dict) and (len(block) < 3 or "type" in block) for block in content
    )
    role = "assistant" if message.get("role") == "model" else message.get("role") or role
    return message | {"role": role} | ({key: list(map(_block, content))} if are_blocks else {})


def _block(block: dict[str, Any]) -> dict[str, Any]:
    if call := block.get("function_call") or block.get("toolUse"):
        return {**call, "type": "tool_use", "id": call.get("id") or call.get("toolUseId")}
    if result := block.get("function_response") or block.get("toolResult"):
        id_ = result.get("id") or result.get("toolUseId")
        return {**result, "type": "tool_result", "tool_use_id": id_}
    return {"type": "thinking"} if block.get("thought") else block
