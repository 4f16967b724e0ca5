"""Reads registry files."""

import json
from collections.abc import Sequence

from pydantic import TypeAdapter, ValidationError

from mootbox.kit import File, InputError, decode_text
from mootbox_legal.citations.model import Authority
from mootbox_legal.citations.registry import Registry, locators_in

BUILTIN_REGISTRY = "builtin:law/registry.json"
_loaded: dict[tuple[str, ...], Registry] = {}


def load_registry(files: Sequence[File]) -> Registry:
    """One registry from JSON files, each a list of authorities. Later files win."""
    digests = tuple(file.digest for file in files)
    if digests not in _loaded:
        _loaded[digests] = Registry(entry for file in files for entry in _entries(file))
    return _loaded[digests]


def _entries(file: File) -> list[Authority]:
    entries = _validated(file)
    for entry in entries:
        for citation in entry.citations:
            if not locators_in(entry.kind, citation):
                raise InputError(
                    f"{file.name}, {entry.name}: '{citation}' is no {entry.kind} citation."
                )
    return entries


def _validated(file: File) -> list[Authority]:
    try:
        return TypeAdapter(list[Authority]).validate_python(
            json.loads(decode_text(file.data, file.name))
        )
    except ValidationError as error:
        first = error.errors()[0]
        if not first["loc"]:
            raise InputError(f"{file.name} must hold a JSON list of authorities.") from None
        entry, *field = first["loc"]
        where = " ".join([f"entry {int(entry) + 1}", *map(str, field)])
        raise InputError(f"{file.name}, {where}: {first['msg']}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file.name} is not valid JSON: {error}.") from None
