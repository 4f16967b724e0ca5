"""JSON data, as tools give it."""

from typing import Any

from pydantic_core import from_json, to_json


def reply_text(result: Any, error: str | None = None) -> str:
    """A call's outcome as a model reads it: JSON, or the refusal and then its details."""
    data = to_json(result).decode()
    if error is None:
        return data
    return error if result is None else f"{error}\n{data}"


def copy_json(value: Any) -> Any:
    return from_json(to_json(value, inf_nan_mode="null"))
