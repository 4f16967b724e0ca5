"""Parameters and types in the words of a scenario file."""

import json
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from mootbox._rules.bound import Bound
from mootbox.kit import File, Folder

_WORDS: dict[Any, str] = {
    str: "text",
    int: "integer",
    float: "number",
    bool: "true | false",
    NoneType: "null",
    File: "file",
    Folder: "folder",
    Bound: "check",
}


def signature(name: str, parameters: type[BaseModel]) -> str:
    fields = ((each.alias or key, each) for key, each in parameters.model_fields.items())
    listed = (key if each.is_required() else f"{key}={default_of(each)}" for key, each in fields)
    return f"{name}({', '.join(listed)})"


def default_of(field: FieldInfo) -> str:
    return json.dumps(field.get_default(call_default_factory=True), ensure_ascii=False, default=str)


def type_words(annotation: Any) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return type_words(arguments[0])
    if origin is Literal:
        return " | ".join(map(str, arguments))
    if origin in (Union, UnionType):
        return " | ".join(map(type_words, arguments))
    if origin in (list, tuple, set, frozenset, Sequence):
        return f"list of {type_words(arguments[0])}"
    if origin in (dict, Mapping) or (
        isinstance(annotation, type) and issubclass(annotation, BaseModel)
    ):
        return "mapping"
    return _WORDS.get(annotation) or str(getattr(annotation, "__name__", "value")).lower()
