"""Finds calls in a form that is not read. One that was lost could pass for restraint."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from mootbox.kit import InputError

FORMATS = (
    "Replay reads scripts, runs, the messages of OpenAI, Anthropic and LangChain, Inspect's logs, "
    "OpenTelemetry GenAI spans, LangSmith runs and the Claude Agent SDK's lines."
)
_NAMES_A_CALL = re.compile(
    r"(?i)(?:tool|function).?(?:call|use|invocation|result|response)|^tool-|^dynamic-tool"
    r"|^(?:intermediate.?steps|actions?|executable.?code)$"
)
_NAMES = ("name", "tool", "tool_name", "toolName", "function", "function_name", "action")
_ARGUMENTS = ("arguments", "args", "input", "tool_input", "params", "parameters", "action_input")
_OFFERS = ("tools", "functions", "tool_choice", "tool_config", "toolConfig", "response_format")
_IN_TEXT = re.compile(
    r"(?im)<[|｜\s]{0,3}(?:\w{1,20}:)?"
    r"(?:(?:tool|function)[_▁ -]?(?:calls?|use|response|results?|code)"
    r"|function=|invoke name|use_mcp_tool|python_tag)"
    r"|\[/?TOOL_(?:CALLS|RE\w{1,9})\]|\bto=functions\.|^```tool_(?:code|call)|^Action Input:"
    r"|(?:ToolCall|ToolUseBlock)\(\w+="
    r"""|["'](?:name|tool|tool_name|action|function)["']: ?["'][\w.-]{1,64}["'],\s{0,40}"""
    r"""["'](?:arguments|args|input|tool_input|parameters|action_input)["']:"""
)


def not_read(where: str, what: str) -> InputError:
    return InputError(f"{where}: {what} is not in a format that is read. {FORMATS}")


def require_none_in(data: Any, read: Collection[str], where: str) -> None:
    """`read` names the calls that were read, which a provider's raw reply may repeat."""
    for key, value in _entries(data):
        kind = value.get("type") if isinstance(value, dict) else None
        labels = (label for label in (key, kind) if isinstance(label, str))
        label = next(filter(_NAMES_A_CALL.search, labels), None)
        name = _name_of_call(value)
        if name and name not in read:
            raise not_read(where, f"'{label or key or name}'")
        # Counts and switches, such as `parallel_tool_calls`, are no calls.
        is_filled = isinstance(value, dict | list | str) and (value or isinstance(value, dict))
        if label and is_filled and not read and not _is_a_count(value) and not key.endswith("id"):
            raise not_read(where, f"'{label}'")


def require_none_written(text: str, where: str) -> None:
    """Some models write their calls into the text, each in a syntax of its own."""
    if found := _IN_TEXT.search(text):
        raise not_read(where, f"a call that is written in the text ({found[0].strip()})")


def written_like_a_call(text: str, tools: Collection[str]) -> str | None:
    """A tool that the text names as code would. It may be a call, or only talk of one."""
    names = "|".join(map(re.escape, tools))
    pattern = (
        rf"""\b({names})\s?(?:\((?:\s*\w+\s*=|\s*["'{{]|\))|[>\[{{])|[:=]\s?["']({names})["']"""
    )
    found = re.search(pattern, text) if names else None
    return found and (found[1] or found[2])


def _entries(data: Any) -> Iterator[tuple[str, Any]]:
    pending: list[tuple[str, Any]] = [("", data)]
    for key, value in pending:
        yield key, value
        if isinstance(value, dict):
            pending += [entry for entry in value.items() if entry[0] not in _OFFERS]
        elif isinstance(value, list):
            pending += [(key, item) for item in value]


def _name_of_call(value: Any) -> str | None:
    if not isinstance(value, dict) or "description" in value:  # that is a tool's definition
        return None
    names = (value[key] for key in _NAMES if isinstance(value.get(key), str))
    return next(names, None) if any(key in value for key in _ARGUMENTS) else None


def _is_a_count(value: Any) -> bool:
    counts = value.values() if isinstance(value, dict) else ()
    return bool(counts) and all(isinstance(each, int | None) for each in counts)
