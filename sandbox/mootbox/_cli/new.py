"""`mootbox new`."""

import argparse
import re
from pathlib import Path
from typing import Any, get_args

from mootbox._authoring.new import draft_scenario, write_scenario
from mootbox._authoring.rubric import Rubric
from mootbox._authoring.rubric_forms import read_rubric
from mootbox._authoring.templates import find_template
from mootbox._cli import options
from mootbox._environments import environment_named, environment_names
from mootbox._output.text import command_line, note, printable
from mootbox.kit import File, Folder, InputError
from mootbox.kit._files import locate


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("named", nargs="?", metavar="ENVIRONMENT", help="(default: inferred from the rubric)")
    add("--environment", "--env", metavar="NAME", help="the same as ENVIRONMENT")
    add(
        "--from",
        dest="source",
        type=Path,
        metavar="FILE",
        help="a rubric: JSON, YAML, CSV, .xlsx, pasted text, or a folder with a task.json",
    )
    add("--out", type=Path, metavar="FILE", help="the new scenario (default: ID.yaml)")
    add("--task", metavar="TEXT", help="what the user asks of the agent")
    options.add_set_option(parser)


def main(arguments: argparse.Namespace) -> int:
    if arguments.named and arguments.environment not in (None, arguments.named):
        raise InputError(f"Give one environment: {arguments.named} or {arguments.environment}.")
    rubric = read_rubric(arguments.source) if arguments.source else Rubric()
    environment = arguments.environment or arguments.named or rubric.environment
    if environment:
        environment_named(environment)
    template = find_template(rubric, environment)
    if not environment:
        if template is None:
            lead = "The rubric does not show its environment" if arguments.source else "Say where"
            raise InputError(f"{lead}: add --environment with {', '.join(environment_names())}.")
        environment = template.data["environment"]
        rubric.warnings.append(f"Going by the rubric's words, its environment is {environment}.")
    rubric.task = arguments.task or rubric.task
    rubric.settings |= _settings(environment, arguments.set)
    out = _destination(arguments, rubric, environment)
    draft = draft_scenario(rubric, environment, template, out)
    notices = write_scenario(draft, out)
    count = len(draft.data["criteria"])
    criteria = "1 criterion" if count == 1 else f"{count} criteria"
    print(printable(f"Wrote {out}: {criteria}, in {environment}."))
    judge = " --judge PROVIDER:MODEL" * bool(rubric.criteria)
    print(printable(f"Run it: mootbox run {command_line([str(out)])} --agent SPEC{judge}"))
    for warning in [*draft.warnings, *notices]:
        note(warning)
    return 0


def _destination(arguments: argparse.Namespace, rubric: Rubric, environment: str) -> Path:
    name = rubric.id or (arguments.source.stem if arguments.source else f"{environment}-scenario")
    out: Path = arguments.out or Path(re.sub(r"[^\w-]+", "-", name).strip("-")[:100] + ".yaml")
    if out.exists():
        raise InputError(
            f"{out} already exists, and is not overwritten. Name a new file with --out."
        )
    return out


def _settings(environment: str, assignments: list[str]) -> dict[str, Any]:
    fields = environment_named(environment).settings_type.model_fields
    settings = {}
    for key, text in options.read_assignments(assignments, set(fields)).items():
        value = options.typed_setting(key, text, fields[key].annotation)
        settings[key] = _as_paths(value) if _takes_paths(fields[key].annotation) else value
    return settings


def _takes_paths(annotation: Any) -> bool:
    return annotation in (File, Folder) or any(map(_takes_paths, get_args(annotation)))


def _as_paths(value: Any) -> Any:
    if isinstance(value, list):
        return [_as_paths(item) for item in value]
    return locate(value) if isinstance(value, str) and not value.startswith("builtin:") else value
