"""Options that several commands share."""

import argparse
from collections.abc import Mapping, Sequence, Set
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from mootbox._config import read_rate, read_tag
from mootbox._grading.grader import Grader
from mootbox._judges.protocol import LOCAL_JUDGES, JudgeOptions
from mootbox._judges.spec import resolve_judge
from mootbox._scenario.load import load_scenario, load_scenarios, with_suites
from mootbox._scenario.model import Scenario
from mootbox._scenario.yaml_source import parse_yaml
from mootbox.kit import File, InputError, did_you_mean

_FOR_A_SLOW_JUDGE = 8


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not '{text}'")
    return int(text)


def rate(text: str) -> str:
    try:
        return str(read_rate(text))
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def tag(text: str) -> tuple[str, str]:
    try:
        return read_tag(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_tag_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--tag",
        action="append",
        default=[],
        type=tag,
        metavar="KEY=VALUE",
        help="a label on the run, for `mootbox trend`",
    )


def add_map_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--map", metavar="FILE", help="the agent's own names for the tools")


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def add_checks_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--checks",
        action="append",
        default=[],
        type=Path,
        metavar="FILE.py",
        help="a file of your own @check functions, which a scenario uses by name",
    )


def add_grading_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("grading")
    add_checks_option(group)
    group.add_argument(
        "--judge",
        metavar="SPEC",
        help="embedded (the default), none, provider:model, file.py:name or package.module:name",
    )
    group.add_argument("--rubric-only", action="store_true", help="leave the guards out")
    group.add_argument(
        "--judge-all",
        action="store_true",
        help="ask the judge about every criterion, and show where it differs from a check",
    )
    group.add_argument("--votes", type=positive, metavar="N", help="ask an LLM judge N times")
    group.add_argument(
        "--judge-cache",
        choices=("on", "off", "only"),
        help="`only` regrades from an LLM judge's cached verdicts, with no key",
    )
    group.add_argument("--judge-cache-dir", metavar="DIR", help="where they are kept")
    group.add_argument(
        "--judge-timeout", type=positive, metavar="SECONDS", help="for one call (default 120)"
    )
    group.add_argument(
        "--judge-max-characters",
        type=positive,
        metavar="N",
        help="longer evidence is scoped to the criterion (default 400,000)",
    )


def grader_from(arguments: argparse.Namespace) -> Grader:
    spec = arguments.judge or "embedded"
    if arguments.judge_all and spec in LOCAL_JUDGES:
        raise InputError("--judge-all needs an LLM judge: add --judge PROVIDER:MODEL.")
    given = {
        "votes": arguments.votes,
        "timeout": arguments.judge_timeout,
        "max_characters": arguments.judge_max_characters,
        "cache": arguments.judge_cache,
        "cache_dir": Path(arguments.judge_cache_dir) if arguments.judge_cache_dir else None,
    }
    options = JudgeOptions(**{name: value for name, value in given.items() if value is not None})
    return Grader(resolve_judge(spec, options), arguments.rubric_only, arguments.judge_all)


def add_judge_concurrency_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--concurrency",
        type=positive,
        metavar="N",
        help=f"sessions at once (default {_FOR_A_SLOW_JUDGE} with an LLM or Python judge)",
    )


def judge_concurrency(arguments: argparse.Namespace, grader: Grader) -> int:
    return arguments.concurrency or (_FOR_A_SLOW_JUDGE if grader.waits else 1)


def add_set_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="override one of the environment's settings (see `mootbox list ENVIRONMENT`)",
    )


def add_suite_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--suite",
        action="append",
        default=[],
        metavar="NAME",
        help="keep the scenarios with this family or tag, of those named or else of all built in",
    )


def scenarios_from(names: Sequence[str], suites: Sequence[str]) -> list[Scenario]:
    scenarios = [scenario for name in with_suites(names) for scenario in load_scenarios(name)]
    known = {suite for each in scenarios for suite in (each.family, *each.tags) if suite}
    for suite in set(suites) - known:
        raise InputError(
            f"No scenario has the family or tag '{suite}'. {did_you_mean(suite, known)}"
        )
    return [each for each in scenarios if not suites or {each.family, *each.tags} & set(suites)]


def scenario_from(name: str, assignments: Sequence[str]) -> Scenario:
    return with_assignments([load_scenario(name)], assignments)[0]


def with_assignments(scenarios: Sequence[Scenario], assignments: Sequence[str]) -> list[Scenario]:
    """Apply each `--set` to those of the scenarios that have that setting."""
    fields = [type(scenario.settings).model_fields for scenario in scenarios]
    given = read_assignments(assignments, {name for each in fields for name in each})
    return [
        scenario.with_settings(
            {
                key: typed_setting(key, text, own[key].annotation)
                for key, text in given.items()
                if key in own
            }
        )
        for scenario, own in zip(scenarios, fields, strict=True)
    ]


def read_assignments(assignments: Sequence[str], known: Set[str]) -> dict[str, str]:
    given = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, not '{assignment}'.")
        if key not in known:
            raise InputError(f"--set: unknown setting '{key}'. {did_you_mean(key, known)}")
        given[key] = text
    return given


def typed_setting(key: str, text: str, annotation: Any) -> Any:
    """Pydantic reads numbers and flags from text; lists, mappings and null need help."""
    kinds = _kinds(annotation)
    if NoneType in kinds and text in ("", "null"):
        return None
    if kinds & {list, tuple, set, frozenset, dict, Sequence, Set, Mapping}:
        if text.startswith(("[", "{")):
            return parse_yaml(File(f"--set {key}", text.encode(errors="replace")))
        if str not in kinds:
            return [item.strip() for item in text.split(",") if item.strip()]
    return text


def _kinds(annotation: Any) -> set[Any]:
    origin = get_origin(annotation)
    if origin is Annotated:
        return _kinds(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return {kind for member in get_args(annotation) for kind in _kinds(member)}
    return {origin or annotation}
