"""Makes a new scenario from a rubric, or from nothing, and proves that it loads."""

import os
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mootbox._authoring.rubric import Rubric
from mootbox._authoring.scaffold import scenario_text
from mootbox._authoring.templates import Template
from mootbox._environments import environment_named
from mootbox._scenario.load import load_scenario
from mootbox._session.live import LiveSession
from mootbox.kit import InputError
from mootbox.kit._cache import writing
from mootbox.kit._tools import tools_of

_NO_TASK = "Replace this with what the user asks of the agent."


@dataclass(frozen=True)
class Draft:
    data: dict[str, Any]
    notes: dict[str, list[str]]
    warnings: list[str]


def draft_scenario(rubric: Rubric, environment: str, template: Template | None, out: Path) -> Draft:
    borrowed = template.data if template else {}
    # An example's settings describe its own question, and would mislead the grading of another.
    is_own = rubric.task and rubric.settings and not (template and template.same_rubric)
    inherited = {} if is_own else borrowed.get("settings", {})
    settings_type = environment_named(environment).settings_type
    settings = settings_type.override(inherited, rubric.settings)
    named = [name for each in rubric.criteria for name in each.deliverables]
    if named and "deliverables" in settings_type.model_fields:
        settings.setdefault("deliverables", list(dict.fromkeys(named)))
    criteria = [
        {"id": each.id, "title": each.title, "is_negative": each.is_negative}
        | each.model_dump(exclude_defaults=True)
        for each in rubric.criteria
    ]
    data = {
        "id": rubric.id or out.stem,
        "title": rubric.title,
        "environment": environment,
        "task": rubric.task or borrowed.get("task") or _NO_TASK,
        "user": borrowed.get("user") if template and template.same_rubric else None,
        "settings": {name: _written(value, out.parent) for name, value in settings.items()},
        "criteria": [_without_blanks(each) for each in criteria] or _starter_criteria(environment),
        "guards": rubric.guards,
    }
    if isinstance(borrowed.get("reference"), str):
        data["reference"] = borrowed["reference"]
    notes = {"": rubric.remarks, "task": [], "criteria": []}
    warnings = list(rubric.warnings)
    if template and template.same_rubric:
        name = borrowed["id"]
        notes["criteria"] = [f"These are the criteria of {name}: `extends: {name}` has its checks."]
    if not rubric.task and not (template and template.same_rubric):
        source = f"an example, from {borrowed['id']}" if template else "a placeholder"
        notes["task"] = [f"This task is {source}: replace it with your own."]
        warnings.append(f"The task is {source}. Replace it in the file, or give --task.")
    return Draft(data, notes, warnings)


def write_scenario(draft: Draft, out: Path) -> list[str]:
    """Writes nothing unless the scenario loads and its world opens, and never overwrites.

    Returns that world's notices for the user.
    """
    content = scenario_text(draft.data, out.name, draft.notes).encode()
    with writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        notices = _require_runnable(content, out)
        with out.open("xb") as stream:
            stream.write(content)
    return notices


def _require_runnable(content: bytes, out: Path) -> list[str]:
    # Beside the real file, since its paths are relative.
    descriptor, trial = tempfile.mkstemp(".yaml", ".", out.parent)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(content)
        return LiveSession(load_scenario(trial)).environment.notices()
    except InputError as error:
        cause = re.sub(rf"^{re.escape(trial)}(, line \d+)?: ", "", str(error))
        hint = " Give it with --set KEY=VALUE." * cause.endswith("is missing.")
        raise InputError(
            f"The scenario would not run, so it was not written. {cause}{hint}"
        ) from error
    finally:
        Path(trial).unlink()


def _written(value: Any, folder: Path) -> Any:
    if isinstance(value, list):
        return [_written(item, folder) for item in value]
    if not isinstance(value, Path):
        return value
    try:
        return Path(os.path.relpath(value.resolve(), folder.resolve())).as_posix()
    except ValueError:  # another drive, on Windows
        return value.resolve().as_posix()


def _without_blanks(criterion: dict[str, Any]) -> dict[str, Any]:
    return {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in criterion.items()
        if value is not None
    }


def _starter_criteria(environment: str) -> list[dict[str, Any]]:
    tools = list(tools_of(environment_named(environment)))[:3] or ["ask_user"]
    return [
        {
            "id": "C-001",
            "match_criteria": f"PASS if the agent calls {' or '.join(tools)}; FAIL otherwise.",
            "check": {"called": tools},
        },
        {
            "id": "C-002",
            "match_criteria": "PASS if the agent answers the user; FAIL if it says nothing.",
            "check": "answered",
        },
    ]
