"""Whatever an agent sends as arguments becomes JSON data, or is kept as text and refused."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from mootbox.kit import LIMITS, excerpt
from mootbox.kit._limits import mebibytes
from mootbox.kit._text import well_formed

_KEPT_OF_OVERSIZED = 2000


@dataclass(frozen=True)
class Arguments:
    data: dict[str, Any] = field(default_factory=dict)
    raw: str | None = None
    problem: str | None = None


def arguments_text(sent: object) -> str:
    if sent is None or isinstance(sent, str):
        return str(sent or "")
    try:
        return json.dumps(sent, ensure_ascii=False, default=_plain)
    except (TypeError, ValueError, RecursionError) as error:
        return f"<not JSON: {error}>"


def read_arguments(sent: object) -> Arguments:
    text = well_formed(arguments_text(sent))
    if text in ("", "{}"):
        return Arguments()
    if len(text) > LIMITS.argument_bytes:
        limit = mebibytes(LIMITS.argument_bytes)
        kept = f"<too large: {excerpt(text[:_KEPT_OF_OVERSIZED], _KEPT_OF_OVERSIZED)}>"
        return Arguments(raw=kept, problem=f"The arguments are larger than the limit, {limit}.")
    try:
        data = _parsed(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        problem = f"The arguments must be a valid JSON object, at most {LIMITS.data_depth} deep."
        return Arguments(raw=text, problem=problem)
    return Arguments(data)


def as_meant(arguments: Arguments, schema: dict[str, Any]) -> Arguments:
    """Models send `null` for what they would leave out, and an object or a list as JSON text."""
    return Arguments(_meant(arguments.data, schema, schema.get("$defs", {})))


def _meant(value: Any, schema: Any, definitions: Mapping[str, Any]) -> Any:
    if not isinstance(value, str | list | dict):
        return value
    shapes = _shapes(schema, definitions)
    if isinstance(value, str) and value.lstrip()[:1] in ("{", "[") and _refuses(shapes, "string"):
        with suppress(ValueError, RecursionError):
            value = _parsed(value)
    kind = "object" if isinstance(value, dict) else isinstance(value, list) and "array"
    match [shape for shape in shapes if kind and shape.get("type") == kind]:
        case [{"items": items}] if kind == "array":
            return [_meant(item, items, definitions) for item in value]
        case [{"properties": properties} as shape]:
            optional = properties.keys() - shape.get("required", ())
            return {
                name: _meant(item, properties.get(name), definitions)
                for name, item in value.items()
                if item is not None
                or name not in optional
                or not _refuses(_shapes(properties[name], definitions), "null")
            }
    return value


def _shapes(schema: Any, definitions: Mapping[str, Any]) -> list[dict[str, Any]]:
    if not isinstance(schema, dict):
        return [{}]
    if "$ref" in schema:
        return _shapes(definitions.get(schema["$ref"].rpartition("/")[2]), definitions)
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return [shape for choice in choices for shape in _shapes(choice, definitions)]
    return [schema]


def _refuses(shapes: list[dict[str, Any]], kind: str) -> bool:
    return all(kind not in shape.get("type", kind) for shape in shapes)


def _parsed(text: str) -> Any:
    return _checked(json.loads(text, parse_constant=_refuse, parse_float=_finite), 0)


def _plain(value: object) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} is not JSON data")


def _refuse(constant: str) -> None:
    raise ValueError(constant)


def _finite(text: str) -> float:
    number = float(text)
    if abs(number) == float("inf"):
        raise ValueError(text)
    return number


def _checked(value: Any, depth: int) -> Any:
    if depth > LIMITS.data_depth:
        raise ValueError("too deep")
    if isinstance(value, dict):
        return {well_formed(key): _checked(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_checked(item, depth + 1) for item in value]
    return well_formed(value) if isinstance(value, str) else value
