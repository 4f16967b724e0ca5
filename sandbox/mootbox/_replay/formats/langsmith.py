"""LangSmith's runs: a tree with `child_runs`, a flat list, or the posts and patches of a client."""

import ast
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from mootbox._replay.formats import stray_calls
from mootbox._replay.formats.messages import (
    Conversation,
    Message,
    ToolCall,
    is_message,
    listed,
    messages_in,
    parsed,
    read_messages,
    reads_as_refusal,
)
from mootbox._replay.formats.traces import Node, conversation_of

_Run = dict[str, Any]
_HOLDERS = ("runs", "post", "patch", "child_runs")
_ANSWERS = ("output", "answer", "result", "response", "final_output", "text")
_THREADS = ("thread_id", "session_id", "conversation_id")
_MISSING = "The export lacks some of the trace's runs. Export it with its child runs."


def runs_in(values: list[Any]) -> list[_Run]:
    """None at all if these are not runs."""
    runs: dict[str, _Run] = {}
    pending: list[tuple[Any, str | None]] = [(value, None) for value in values]
    for number, (value, parent) in enumerate(pending):
        if isinstance(value, list):
            pending += [(each, parent) for each in value]
        elif isinstance(value, dict):
            id_ = str(value.get("id") or value.get("run_id") or "")
            id_ = id_ or str(value.get("dotted_order") or f"#{number}")[-36:]
            if "run_type" in value or id_ in runs:
                given = {key: each for key, each in value.items() if each is not None}
                runs[id_] = {"parent_run_id": parent} | runs.get(id_, {}) | given | {"id": id_}
            inner = (value[key] for key in _HOLDERS if isinstance(value.get(key), list))
            pending += [(each, id_ if id_ in runs else parent) for each in inner]
    return list(runs.values())


def conversations(runs: list[_Run], where: str) -> Iterator[Conversation]:
    """The traces of one thread are its turns."""
    by_id = {run["id"]: run for run in runs}
    traces: dict[str, list[_Run]] = {}
    for run in runs:
        traces.setdefault(_trace_of(run, by_id), []).append(run)
    threads: dict[str, list[list[_Run]]] = {}
    for trace, inside in traces.items():
        root = by_id.get(trace, inside[0])
        notes = (root.get("extra") or {}).get("metadata") or root.get("metadata") or {}
        name = next(filter(None, map(notes.get, _THREADS)), trace)
        threads.setdefault(str(name), []).append(inside)
    for name, turns in threads.items():
        name = "" if name.startswith("#") and len(threads) == 1 else name
        place = f"{where}, {name}" if name else where
        nodes = [[_node(run, where) for run in inside] for inside in turns]
        conversation = conversation_of(nodes, place, name)
        if any(_lacks_runs(*each, by_id) for each in zip(turns, nodes, strict=True)):
            conversation.doubt = _MISSING
        yield conversation


def _trace_of(run: _Run, by_id: dict[str, _Run]) -> str:
    for _ in by_id:
        if run.get("trace_id") or run["parent_run_id"] not in by_id:
            break
        run = by_id[run["parent_run_id"]]
    return str(run.get("trace_id") or run["parent_run_id"] or run["id"])


def _lacks_runs(runs: list[_Run], nodes: list[Node], by_id: dict[str, _Run]) -> bool:
    """A graph's own run holds the whole conversation, and so needs no others."""
    roots = (node for node in nodes if node.parent is None)
    if any(message.role == "user" for node in roots for message in node.outputs):
        return False
    related = (id_ for r in runs for id_ in [*listed(r.get("child_run_ids")), r["parent_run_id"]])
    return any(id_ and id_ not in by_id for id_ in related)


def _node(run: _Run, where: str) -> Node:
    where = f"{where}, run {run['id']}"
    node = Node(run["id"], run["parent_run_id"], _start(run), "other")
    node.error = str(run.get("error") or "")
    # A bulk export holds these as strings of JSON.
    inputs, outputs = parsed(run.get("inputs")), parsed(run.get("outputs"))
    if run["run_type"] == "tool":
        result = outputs.get("output", outputs) if isinstance(outputs, dict) else outputs
        result = result.get("kwargs", result) if isinstance(result, dict) else result
        fields = result if isinstance(result, dict) else {"content": result}
        id_ = fields.get("tool_call_id") or (run.get("extra") or {}).get("tool_call_id")
        node.kind, node.call = "tool", ToolCall(id_, str(run.get("name")), _arguments(inputs))
        is_refused = fields.get("status") == "error" or reads_as_refusal(fields.get("content"))
        node.worked = not (node.error or is_refused)
    elif run["run_type"] == "llm" or node.parent is None:
        node.kind = "model" if run["run_type"] == "llm" else "other"
        node.inputs = read_messages(_messages(inputs), where)
        node.outputs = _outputs(outputs, where, is_model=node.kind == "model")
    return node


def _start(run: _Run) -> float:
    start = run.get("start_time") or 0
    if not isinstance(start, str):
        return float(start) / 1000  # JavaScript's milliseconds
    moment = datetime.fromisoformat(start)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _arguments(inputs: Any) -> Any:
    """LangChain has recorded them as `input`, a string of JSON or of Python."""
    if not (isinstance(inputs, dict) and set(inputs) == {"input"}):
        return inputs
    value = parsed(inputs["input"])
    try:
        value = ast.literal_eval(value) if isinstance(value, str) else value
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return inputs
    return value if isinstance(value, dict) else inputs


def _messages(data: Any) -> list[Any]:
    found = messages_in(data) or []
    # A chat model takes a batch of conversations.
    is_batch = bool(found) and isinstance(found[0], list) and all(map(is_message, found[0]))
    return list(found[0]) if is_batch else found if any(map(_is_message, found)) else []


def _is_message(data: Any) -> bool:
    return is_message(data) or (isinstance(data, list) and len(data) == 2)


def _outputs(data: Any, where: str, *, is_model: bool) -> list[Message]:
    if not isinstance(data, dict):
        return [Message("assistant", data)] if isinstance(data, str) else []
    for key in ("output", "outputs", "message"):
        data = data[key] if isinstance(data.get(key), dict) else data
    if generations := data.get("generations"):
        first = listed(generations[0])[0]
        raw = [first.get("message") or {"role": "assistant", "content": first.get("text")}]
    else:
        raw = _messages(data) or [data] * (is_message(data) and "content" in data)
    if not raw:
        if is_model:
            stray_calls.require_none_in(data, (), where)
        answers = [data[key] for key in _ANSWERS if isinstance(data.get(key), str)]
        raw = [{"role": "assistant", "content": answer} for answer in answers[:1]]
    return read_messages(raw, where)
