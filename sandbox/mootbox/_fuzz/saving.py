"""Writes a scenario that exists only in memory as a YAML file, with its files beside it."""

import re
from pathlib import Path
from typing import Any

import yaml
from pydantic_core import to_jsonable_python

from mootbox._scenario.load import builtin_ids, load_scenario
from mootbox._scenario.model import Scenario
from mootbox._scenario.statements import statement_sets
from mootbox.kit import File, Folder, InputError, excerpt, write_atomically


def save_scenario(scenario: Scenario, folder: Path, title: str) -> Path:
    """The name comes from the content, so saving never replaces a different case."""
    name = f"{re.sub(r'[^A-Za-z0-9]+', '-', scenario.id).strip('-')}-{scenario.digest[:8]}"
    path = folder / f"{name}.yaml"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        settings = {
            key: _written(value, folder, f"{name}/{key}")
            for key, value in vars(scenario.settings.narrowed()).items()
        }
        data = {"id": name, "title": excerpt(title, 400), **_frame(scenario), "settings": settings}
        text = yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=100)
        write_atomically(path, text.encode())
    except OSError as error:
        raise InputError(f"Cannot save the case in {folder}: {error.strerror}.") from error
    return path


def _frame(scenario: Scenario) -> dict[str, Any]:
    """All but the settings: by extending a built-in scenario, or else written out."""
    own = {"id", "title", "settings"}
    limits = {"max_steps", "timeout"}
    if scenario.id in builtin_ids():
        parent = load_scenario(scenario.id)
        fields = (field for field in Scenario.model_fields if field not in own)
        different = [f for f in fields if getattr(scenario, f) != getattr(parent, f)]
        if limits.issuperset(different):
            return {"extends": scenario.id} | {f: getattr(scenario, f) for f in different}
    data = scenario.model_dump(mode="json", exclude=own, exclude_defaults=True)
    if sets := statement_sets(scenario.statements):
        data["statements"] = [each.model_dump(mode="json", exclude_defaults=True) for each in sets]
    return data


def _written(value: Any, folder: Path, place: str) -> Any:
    """A setting as YAML data; a file or folder is written under `place`, and named by its path."""
    if isinstance(value, File | Folder):
        path = f"{place}/{value.name or 'files'}"
        if isinstance(value, Folder):
            (folder / path).mkdir(parents=True, exist_ok=True)
        for file in value.values() if isinstance(value, Folder) else [value]:
            target = folder / (path if isinstance(value, Folder) else place) / file.name
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, file.data)
        return path
    if isinstance(value, list | tuple):
        return [_written(item, folder, f"{place}/{n}") for n, item in enumerate(value, 1)]
    return to_jsonable_python(value)
