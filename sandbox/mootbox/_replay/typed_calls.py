"""Arguments as a person types them: `query=notice period limit=3`, a JSON object, or bare text."""

import json
import re
from pathlib import Path
from typing import Any

from mootbox.kit import File, InputError, decode_text, did_you_mean
from mootbox.kit._tools import Tool

_NAME = re.compile(r"(\w+)=")
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*"(?=\s|$)|'[^']*'(?=\s|$)""", re.DOTALL)


def parse_arguments(text: str, tool: Tool | None) -> object:
    text = text.strip()
    if text.startswith("{") or tool is None:
        return text  # the dispatcher reads JSON, and records what is wrong with it
    properties: dict[str, Any] = tool.schema["properties"]
    if text and not properties:
        raise InputError(f"{tool.name} takes no arguments.")
    next_name = re.compile(rf"\s+(?=(?:{'|'.join(properties)})=)|$")
    arguments: dict[str, Any] = {}
    while text:
        named = _NAME.match(text)
        name = named[1] if named else next(iter(properties))
        if name not in properties:
            raise InputError(f"'{name}' is not an argument. {did_you_mean(name, properties)}")
        text = text[named.end() if named else 0 :]
        quoted = _QUOTED.match(text)
        boundary = next_name.search(text, quoted.end() if quoted else 0)
        assert boundary, "the pattern matches the end of any text"
        value, text = text[: boundary.end()].rstrip(), text[boundary.end() :].lstrip()
        arguments[name] = _value(value, properties[name])
    return arguments


def parse_text(text: str) -> str:
    """`@FILE` is that file's text. Double quotes take JSON's escapes, and single quotes none."""
    if text.startswith("@"):
        return decode_text(File.read(Path(text[1:].strip("'\""))).data, text[1:])
    if not _QUOTED.fullmatch(text):
        return text
    try:
        return str(json.loads(text, strict=False)) if text[0] == '"' else text[1:-1]
    except ValueError:
        return text[1:-1]


def branches(schema: dict[str, Any]) -> list[dict[str, Any]]:
    """The alternatives of an argument's schema."""
    alternatives: list[dict[str, Any]] = schema.get("anyOf", [schema])
    return alternatives


def _value(text: str, schema: dict[str, Any]) -> Any:
    kinds = {branch.get("type") for branch in branches(schema)}
    if "null" in kinds and text == "null":
        return None
    if "string" not in kinds:
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            pass
    return parse_text(text)
