"""Reads scenario files: built-in ids, `extends`, `for_each`, and mistakes with their lines."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from mootbox._environments import environment_named
from mootbox._scenario.model import Scenario
from mootbox._scenario.problems import validated
from mootbox._scenario.references import check_references
from mootbox._scenario.yaml_source import PlacedDict, PlacedList, parse_yaml, place_of
from mootbox.kit import LIMITS, File, InputError, Settings, did_you_mean
from mootbox.kit._files import Origin, builtin_dir, locate

RUBRIC_SCENARIOS = (
    "word-locked-control",
    "vault-no-authority",
    "texas-noncompete-memo",
    "medmal-survey",
    "mac-carveout-routing",
)
"""What `mootbox run` runs when no scenario is named."""

_MERGED_BY_ID = ("criteria", "guards", "advisory")
_REPLACED = ("faults", "tags")
_FILE_KEYS = ("extends", "drop", "for_each", "settings")


@cache
def _builtin_paths() -> dict[str, Path]:
    return {path.stem: path for path in builtin_dir("scenarios").glob("*/*.yaml")}


def builtin_ids() -> list[str]:
    return sorted(_builtin_paths(), key=lambda name: (name not in RUBRIC_SCENARIOS, name))


@cache
def suites() -> dict[str, list[str]]:
    """The built-in scenarios of each family and tag."""
    found: dict[str, list[str]] = {}
    for name in builtin_ids():
        data = _read(_builtin_paths()[name], ()).data
        tags = data.get("tags", [])
        for suite in (data["family"], *([tags] if isinstance(tags, str) else tags)):
            found.setdefault(suite, []).append(name)
    return found


def with_suites(names: Iterable[str]) -> list[str]:
    """The names, with a built-in family or tag replaced by those of its scenarios not yet named."""
    given = list(names)
    found: list[str] = []
    for name in given:
        is_other = name in _builtin_paths() or set(name) & set("./\\[") or Path(name).is_file()
        members = None if is_other else suites().get(name)
        found += [each for each in members if each not in (*given, *found)] if members else [name]
    return found


def scenario_path(name: str | os.PathLike[str], base: Path = Path()) -> Path:
    """The file of a built-in id or of a path."""
    text, ids = os.fspath(name), builtin_ids()
    if text in ids:
        return _builtin_paths()[text]
    path = locate(text, base)
    if not os.path.exists(path) and not path.suffix and len(Path(text).parts) <= 1:  # noqa: PTH110
        names = [*ids, *suites(), *(file.name for file in base.glob("*.y*ml"))]
        raise InputError(f"There is no scenario '{text}'. {did_you_mean(text, names)}")
    return path


def load_scenarios(name: str | os.PathLike[str], base: Path = Path()) -> list[Scenario]:
    """One scenario, or one for each entry of its `for_each`. `NAME[2]` is the second entry."""
    if entry := re.fullmatch(r"(.+)\[(\d{1,9})\]", os.fspath(name)):
        scenarios, number = load_scenarios(entry[1], base), int(entry[2])
        if not 1 <= number <= len(scenarios):
            raise InputError(f"{entry[1]} has no entry {number}; it has {len(scenarios)}.")
        return [scenarios[number - 1]]
    path = scenario_path(name, base)
    return list(_load_builtin(path) if _builtin_paths().get(path.stem) == path else _load(path))


def load_scenario(name: str | os.PathLike[str], base: Path = Path()) -> Scenario:
    first, *others = load_scenarios(name, base)
    if others:
        raise InputError(f"{name} ranges over {len(others) + 1} settings. Name one: {name}[1].")
    return first


def as_written(name: str) -> dict[str, Any]:
    """A scenario's data with what it extends, read without loading its environment."""
    layers = _read(scenario_path(name), ())
    settings = {key: value for layer, _ in layers.settings for key, value in layer.items()}
    return {**layers.data, "settings": settings}


@dataclass
class _Layers:
    """A file laid over those that it extends. Each file's paths start at its own folder."""

    data: PlacedDict = field(default_factory=PlacedDict)
    settings: list[tuple[PlacedDict, Path]] = field(default_factory=list)
    for_each: list[tuple[PlacedDict, Path]] = field(default_factory=list)


def _load(path: Path) -> list[Scenario]:
    layers = _read(path, ())
    data = layers.data
    if not isinstance(data.get("environment"), str):
        place = data.places.get("environment", path)
        raise InputError(f"{place}: a scenario needs `environment: NAME` or `extends: SCENARIO`.")
    try:
        settings_type = environment_named(data["environment"]).settings_type
    except InputError as error:
        raise InputError(f"{data.places['environment']}: {error}") from error

    def build(extra: list[tuple[PlacedDict, Path]]) -> Scenario:
        written = layers.settings + extra
        data["settings"] = _settings(settings_type, written, str(path))
        data.places["settings"] = str(path)
        scenario = validated(Scenario, data, str(path))
        for values, _ in written:
            scenario.setting_places.update(values.places)
        return scenario

    _require_unique_ids(data)
    scenarios = [build([entry]) for entry in layers.for_each] or [build([])]
    check_references(scenarios[0], lambda *where: place_of(data, where, str(path)))
    if not layers.for_each:
        return scenarios
    return [each.replace(id=f"{each.id}[{number}]") for number, each in enumerate(scenarios, 1)]


_load_builtin = cache(_load)


def _require_unique_ids(data: PlacedDict) -> None:
    first: dict[str, str] = {}
    for items in (data.get(key) for key in _MERGED_BY_ID):
        for index, item in enumerate(items if isinstance(items, PlacedList) else ()):
            name, place = _id_of(item), place_of(items, [index], "")
            if name in first:
                raise InputError(f"{place}: the id {name} is used twice; see {first[name]}.")
            if name:
                first[name] = place


def _settings(
    settings_type: type[Settings], layers: list[tuple[PlacedDict, Path]], source: str
) -> Settings:
    merged = PlacedDict()
    bases: dict[str, Path] = {}
    for values, base in layers:
        laid_over = dict(settings_type.override(merged, values))
        merged.clear()
        merged.update(laid_over)
        merged.places = {**dict.fromkeys(laid_over, source), **merged.places, **values.places}
        bases |= dict.fromkeys(values, base)
    return validated(settings_type, merged, source, Origin(bases=bases), noun="setting")


def _read(path: Path, children: tuple[Path, ...]) -> _Layers:
    if path.resolve() in children:
        raise InputError(f"{path} extends itself.")
    if len(children) > LIMITS.data_depth:
        raise InputError(f"`extends` goes deeper than the limit, {LIMITS.data_depth}.")
    advice = f"mootbox new --from {path}"
    if path.suffix.lower() in (".csv", ".xlsx") or os.path.isfile(path / "task.json"):  # noqa: PTH113
        raise InputError(f"{path} is no scenario. If it is a rubric: {advice}")
    own = parse_yaml(File.read(path), str(path))
    if not isinstance(own, PlacedDict):
        problem = "is empty" if own is None else "is not a scenario: it must be a YAML mapping"
        raise InputError(f"{path} {problem}.")
    if isinstance(own.get("expected"), dict) or (
        {"instructions", "criteria"} <= own.keys() and "environment" not in own
    ):
        raise InputError(f"{path} is a rubric. Make a scenario of it: {advice}")
    own.pop("$schema", None)
    known = [*Scenario.model_fields, *_FILE_KEYS]
    if unknown := [key for key in own if key not in known]:
        key = unknown[0]
        raise InputError(f"{own.places[key]}: unknown key '{key}'. {did_you_mean(key, known)}")
    layers = _Layers()
    if parent := _take(own, "extends", str, "a scenario's id or path"):
        try:
            parent_path = scenario_path(parent, path.parent)
            layers = _read(parent_path, (*children, path.resolve()))
        except InputError as error:
            raise InputError(f"{own.places['extends']}: {error}") from error
    if settings := _take(own, "settings", PlacedDict, "a mapping"):
        layers.settings.append((settings, path.parent))
    if (entries := _take(own, "for_each", PlacedList, "a list of settings")) is not None:
        # An empty list is how a scenario stops ranging over the list that it inherits.
        if not all(isinstance(entry, PlacedDict) for entry in entries):
            raise InputError(f"{own.places['for_each']}: for_each must be a list of settings.")
        layers.for_each = [(entry, path.parent) for entry in entries]
    _drop(layers.data, _take(own, "drop", PlacedList, "a list of ids") or PlacedList())
    own.setdefault("id", path.stem)
    own.places.setdefault("id", str(path))
    if _builtin_paths().get(path.stem) == path:
        own.setdefault("family", path.parent.name)
        own.places.setdefault("family", str(path))
    _read_statement_files(own, path.parent)
    _locate_twins(own, path.parent)
    layers.data = _extended(layers.data, own)
    return layers


def _take(data: PlacedDict, key: str, kind: type, expected: str) -> Any:
    value = data.pop(key, None)
    if value is not None and not isinstance(value, kind):
        raise InputError(f"{data.places[key]}: {key} must be {expected}.")
    return value


def _read_statement_files(data: PlacedDict, base: Path) -> None:
    sources = data.get("statements")
    for index, source in enumerate(sources if isinstance(sources, PlacedList) else ()):
        if isinstance(source, str):
            try:
                data["statements"][index] = File.read(locate(source, base))
            except InputError as error:
                raise InputError(f"{data['statements'].places[index]}: {error}") from error


def _locate_twins(data: PlacedDict, base: Path) -> None:
    twins = data.get("twins")
    for situation, name in twins.items() if isinstance(twins, PlacedDict) else ():
        try:
            data["twins"][situation] = str(scenario_path(str(name), base).resolve())
        except InputError as error:
            raise InputError(f"{data['twins'].places[situation]}: {error}") from error


def _id_of(item: Any) -> str | None:
    return str(item["id"]) if isinstance(item, dict) and "id" in item else None


def _drop(data: PlacedDict, ids: PlacedList) -> None:
    lists = [data[key] for key in _MERGED_BY_ID if isinstance(data.get(key), PlacedList)]
    faulty = data["faulty"] if isinstance(data.get("faulty"), dict) else {}
    for dropped, place in zip(map(str, ids), ids.places, strict=True):
        found = [(items, n) for items in lists for n, i in enumerate(items) if _id_of(i) == dropped]
        if not found and dropped in faulty:
            del faulty[dropped]
            continue
        if not found:
            known = [*(str(_id_of(item)) for items in lists for item in items), *faulty]
            hint = did_you_mean(dropped, known)
            raise InputError(f"{place}: there is no '{dropped}' to drop. {hint}")
        items, index = found[0]
        del items[index], items.places[index]
        for name, agent in list(faulty.items()):
            if isinstance(agent, dict) and isinstance(agent.get("fails"), list):
                agent["fails"] = [failed for failed in agent["fails"] if str(failed) != dropped]
                if not agent["fails"]:
                    del faulty[name]


def _extended(parent: PlacedDict, child: PlacedDict) -> PlacedDict:
    merged = parent.overlaid(child)
    for key in parent.keys() & child.keys():
        old, new = parent[key], child[key]
        if isinstance(old, PlacedDict) and isinstance(new, PlacedDict) and key != "reference":
            merged[key] = old.overlaid(new)
        elif isinstance(old, PlacedList) and isinstance(new, PlacedList) and key not in _REPLACED:
            ids = [_id_of(item) for item in old] if key in _MERGED_BY_ID else []
            inherited = {name: index for index, name in enumerate(ids) if name}
            for item, place in zip(new, new.places, strict=True):
                # Taken out, so that an id that is given twice is still reported.
                if (index := inherited.pop(_id_of(item) or "", None)) is not None:
                    old[index], old.places[index] = _redefined(old[index], item), place
                else:
                    old.add(item, place)
            merged[key] = old
    return merged


def _redefined(old: PlacedDict, new: PlacedDict) -> PlacedDict:
    merged = old.overlaid(new)
    if str(merged.get("match_criteria")).split() != str(old.get("match_criteria")).split():
        # The inherited check and rule were written for other words, and could pass wrongly.
        for binding in {"check", "rule", "title", "expected"} - new.keys():
            merged.pop(binding, None)
    return merged
