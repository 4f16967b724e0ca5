"""Reads registry files."""

from collections.abc import Sequence
from functools import cache

from pydantic import TypeAdapter, ValidationError

from mootbox.kit import File, InputError, decode_text
from mootbox_legal.citations.model import Authority
from mootbox_legal.citations.registry import Registry, locators_in

BUILTIN_REGISTRY = "builtin:law/registry.json"


def load_registry(files: Sequence[File]) -> Registry:
    """One registry from JSON files, each a list of authorities. Later files win."""
    return _load(*files)


@cache
def _load(*files: File) -> Registry:
    return Registry(entry for file in files for entry in _entries(file))


def _entries(file: File) -> list[Authority]:
    try:
        entries = TypeAdapter(list[Authority]).validate_json(decode_text(file.data, file.name))
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            raise InputError(f"{file.name} is not valid JSON: {first['ctx']['error']}.") from None
        if not first["loc"]:
            raise InputError(f"{file.name} must hold a JSON list of authorities.") from None
        number, *field = first["loc"]
        where = " ".join([f"entry {int(number) + 1}", *map(str, field)])
        raise InputError(f"{file.name}, {where}: {first['msg']}.") from None
    for entry in entries:
        for citation in entry.citations:
            if not locators_in(entry.kind, citation):
                raise InputError(
                    f"{file.name}, {entry.name}: '{citation}' is no {entry.kind} citation."
                )
    return entries
