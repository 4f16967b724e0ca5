"""Brings what an earlier release stored up to today's format, in memory. No file is rewritten."""

from typing import Any


def migrated(data: Any) -> Any:
    """A session's JSON. What is not a session of version 1 is left for validation to judge."""
    if not (isinstance(data, dict) and data.get("version") == 1):
        return data
    if not isinstance(data.get("steps"), list):
        return data
    return data | {"steps": [_with_inner_steps(step) for step in data["steps"]]}


def _with_inner_steps(step: Any) -> Any:
    """Version 1 kept the calls of a batch only in its arguments and its result."""
    match step:
        case {
            "tool": "batch",
            "index": index,
            "args": {"calls": list(calls)},
            "result": {"results": list(results)},
        }:
            outcomes: list[dict[str, Any]] = [{"result": result} for result in results]
        case _:
            return step
    if step.get("error"):
        outcomes.append({"error": step["error"], "code": step.get("code")})
    shared = {"index": index, "turn": step.get("turn", 0)}
    inner = [
        {"tool": call["tool"], "args": call.get("args", {}), "part": part, **shared, **outcome}
        for part, (call, outcome) in enumerate(zip(calls, outcomes, strict=False), 1)
    ]
    return step | {"inner": inner}
