"""`mootbox list`."""

import argparse
import json
from collections.abc import Iterable
from typing import Any

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from mootbox._authoring.catalogue import describe_environment, describe_scenario
from mootbox._cli import options
from mootbox._environments import environment_names
from mootbox._output.text import printable
from mootbox._output.verdicts import console
from mootbox._scenario.load import builtin_ids, suites
from mootbox.kit import InputError, did_you_mean

_SECTIONS = {
    "tools": "Tools",
    "checks": "Checks",
    "rules": "Rules, for the embedded judge",
    "general_checks": "General checks",
    "general_rules": "General rules",
    "logic": "Logic, for checks and rules alike",
}
_WIDEST_NAME = 44


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="an environment, scenario, family or tag"
    )
    parser.add_argument(
        "--schema", action="store_true", help="print the JSON Schema of scenario files, for editors"
    )
    options.add_checks_option(parser)
    options.add_json_option(parser)


def main(arguments: argparse.Namespace) -> int:
    if arguments.schema:
        from mootbox._authoring.schemas import scenario_schema

        if len(arguments.names) > 1:
            raise InputError("--schema takes one environment, or none.")
        print(json.dumps(scenario_schema(*arguments.names), indent=1))
        return 0
    names = arguments.names or [*builtin_ids(), *environment_names()]
    entries = [entry for name in names for entry in _described(name)]
    if arguments.json:
        print("\n".join(map(json.dumps, entries)))
    elif not arguments.names:
        _show_overview(entries)
    else:
        for entry in entries:
            (_show_scenario if "scenario" in entry else _show_environment)(entry)
    return 0


def _described(name: str) -> list[dict[str, Any]]:
    if name in environment_names():
        return [describe_environment(name)]
    if name not in builtin_ids() and not set(name) & set("./\\[") and name not in suites():
        hint = did_you_mean(name, [*environment_names(), *builtin_ids(), *suites()])
        raise InputError(f"There is no environment or scenario '{name}'. {hint}")
    return [describe_scenario(scenario) for scenario in options.scenarios_from([name], ())]


def _show_overview(entries: list[dict[str, Any]]) -> None:
    scenarios = [each for each in entries if "scenario" in each]
    for family in dict.fromkeys(each["family"] for each in scenarios):
        members = (each for each in scenarios if each["family"] == family)
        rows = [(each["scenario"], each["title"], ", ".join(each["tags"])) for each in members]
        _section(f"Family {family}", rows)
    for each in (entry for entry in entries if "scenario" not in entry):
        kinds = [kind for kind in ("settings", "tools", "checks", "rules") if each[kind]]
        rows = [(kind, ", ".join(item["name"] for item in each[kind]), "") for kind in kinds]
        _section(f"Environment {each['environment']}: {each['description']}", rows)
    console().print("`mootbox list NAME` describes an environment or a scenario in full.")


def _show_environment(entry: dict[str, Any]) -> None:
    console().print(Text(printable(f"{entry['environment']}: {entry['description']}\n")))
    _section("Settings", ((s["name"], s["description"], _kind(s)) for s in entry["settings"]))
    for key, title in _SECTIONS.items():
        _section(
            title, ((each["signature"], each["description"], _choices(each)) for each in entry[key])
        )
    _section("Acts, for `says`", ((name, means, "") for name, means in entry["acts"].items()))
    _section("Agents, for `reference` and `faulty`", [("", ", ".join(entry["agents"]), "")])


def _kind(setting: dict[str, Any]) -> str:
    default = "required" if setting["default"] is None else f"default {setting['default']}"
    return f"{setting['type']}; {default}"


def _choices(function: dict[str, Any]) -> str:
    typed = (
        each
        for each in function["parameters"]
        if not each["type"].startswith(("text", "integer", "true"))
    )
    return "; ".join(f"{each['name']}: {each['type']}" for each in typed)


def _show_scenario(entry: dict[str, Any]) -> None:
    heading = f"{entry['scenario']}: {entry['title']} ({entry['environment']})\n"
    console().print(Text(printable(heading)))
    _section("Task", [("", entry["task"].strip(), "")])
    for group in ("criteria", "guards", "advisory"):
        _section(
            group.capitalize(),
            (
                (each["id"], each.get("match_criteria") or each["description"], _decider(each))
                for each in entry[group]
            ),
        )
    _section("Statements", ((name, means, "") for name, means in entry["statements"].items()))
    _section(
        "Agents",
        (
            (name, f"fails {', '.join(fails)}" if fails else "passes", "")
            for name, fails in entry["agents"].items()
        ),
    )


def _decider(criterion: dict[str, Any]) -> str:
    bound = [
        f"{key}: {json.dumps(criterion[key])}" for key in ("check", "rule") if key in criterion
    ]
    return "; ".join(bound).replace('"', "") or "needs an LLM judge"


def _section(title: str, rows: Iterable[tuple[str, str, str]]) -> None:
    """Each row is a name, what it is, and small print."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", max_width=_WIDEST_NAME, overflow="fold")
    table.add_column(overflow="fold", ratio=1)
    for name, text, details in rows:
        lines = [
            Text(printable(line), style) for line, style in ((text, ""), (details, "dim")) if line
        ]
        if name or lines:
            table.add_row(Text(printable(name)), Text("\n").join(lines))
    if table.row_count:
        console().print(Text(printable(title), "bold"), Padding(table, (0, 0, 1, 2)), sep="\n")
