"""`mootbox calibrate`."""

import argparse
from functools import partial
from pathlib import Path
from typing import Any

from rich import box
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from mootbox._calibration.agreement import Calibration, Disagreement, Figures, Rate, Tally
from mootbox._calibration.labelled import Labelled, read_labelled
from mootbox._cli import options
from mootbox._cli.results import progress
from mootbox._judges.threads import in_order
from mootbox._output.json_lines import json_output
from mootbox._output.text import printable
from mootbox._output.verdicts import console, explanation, verdict_text
from mootbox._session.model import Result
from mootbox._statistics import rate_with_interval, wilson
from mootbox.kit._files import builtin_dir

_SESSIONS_AT_ONCE = 4
_SHIPPED = "The shipped test split is model-played and model-labelled."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="scripts with `labels`, or a folder of them (default: the shipped test split)",
    )
    parser.add_argument(
        "--run", type=Path, metavar="DIR", help="the run whose report the labels came from"
    )
    parser.add_argument(
        "--show",
        choices=("none", "wrong", "all"),
        default="wrong",
        help="which disagreements to print; `all` adds the undecided",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
    options.add_grading_options(parser)
    parser.epilog = "Exit status: 0 measured; 2 bad input; 3 some verdict is an error."


def main(arguments: argparse.Namespace) -> int:
    files = arguments.files or [builtin_dir("fixtures") / "calibration"]
    labelled = read_labelled(files, arguments.run)
    grader = options.grader_from(arguments)
    for each in labelled:
        grader.prepare(each.scenario)

    def graded(each: Labelled) -> Result:
        session = each.session()
        return Result(session, grader.grade(session, each.scenario))

    calibration = Calibration()
    with json_output() as print_json:
        with progress(len(labelled), "Sessions") as advance:
            results = in_order((partial(graded, each) for each in labelled), _SESSIONS_AT_ONCE)
            for each, result in zip(labelled, results, strict=True):
                calibration.add(result, each.labels)
                advance()
        if arguments.json:
            print_json({"judge": grader.judge_name, **_as_json(calibration, arguments.show)})
    if not arguments.json:
        _show(calibration, arguments.show)
        source = "" if arguments.files else f" {_SHIPPED}"
        console().print(
            printable(f"Judge: {grader.judge_name}. Brackets hold 95% intervals.{source}")
        )
    return 3 if any(verdict == "error" for _, verdict in calibration.overall.labels) else 0


def _shown(calibration: Calibration, show: str) -> list[Disagreement]:
    """False passes first: they are the worst."""
    order = {"none": (), "wrong": ("pass", "fail", "error")}.get(
        show, ("pass", "fail", "error", "undecided")
    )
    return [
        each
        for verdict in order
        for each in calibration.disagreements
        if each.grade.verdict == verdict
    ]


def _table(*columns: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 0, 0, 1))
    for number, column in enumerate(columns):
        table.add_column(
            Text(printable(column)), justify="right" if number else "left", overflow="fold"
        )
    return table


def _show(calibration: Calibration, show: str) -> None:
    out = console()
    for each in _shown(calibration, show):
        grade = each.grade
        title = printable(f"{each.session.id} {grade.id}: labelled {each.label}, graded ")
        out.print(Text.assemble(title, verdict_text(grade.verdict), f" by the {grade.by}"))
        shown = grade.model_copy(update={"verdict": "fail"})  # a wrong pass needs its evidence too
        lines = [grade.reason, *(f"> {line}" for line in explanation(shown, each.session))]
        out.print(Padding(Text(printable("\n".join(lines))), (0, 0, 1, 2), expand=False))
    for scenario, figures in calibration.scenarios.items():
        table = _table("", "n", "decided", "agreement", "false\npasses", "false\nfails", "kappa")
        deciders = {f"by {name}": tally for name, tally in sorted(figures.deciders.items())}
        rows = dict(sorted(figures.criteria.items())) | deciders | {"all": figures.labels}
        for name, tally in rows.items():
            table.add_row(
                Text(printable(name)),
                str(tally.total()),
                rate_with_interval(*tally.decided),
                rate_with_interval(*tally.agreement),
                "{}/{}".format(*tally.rate("fail", "pass")),
                "{}/{}".format(*tally.rate("pass", "fail")),
                "{:.2f} ({:.2f}, {:.2f})".format(*tally.kappa) if tally.kappa else "-",
            )
        out.print(Text(printable(scenario), "bold"), table, "", sep="\n")
    if len(calibration.scenarios) > 1:
        out.print(Text("Sessions", "bold"), _by_scenario(calibration), "", sep="\n")
        out.print(Text("All scenarios", "bold"))
    out.print(_headline(calibration.overall), "", sep="\n")


def _by_scenario(calibration: Calibration) -> Table:
    table = _table("", "wrong\nthat pass", "good\nthat fail", "good\nthat pass", "wrong\nthat fail")
    for scenario, figures in calibration.scenarios.items():
        rates = (f"{rate.hits}/{rate.total}" for rate in figures.session_rates.values())
        table.add_row(Text(printable(scenario)), *rates)
    return table


def _headline(figures: Figures) -> Table:
    table = _table("", "count", "rate")
    for name, rate in figures.headline.items():
        table.add_row(name, f"{rate.hits}/{rate.total}", rate_with_interval(*rate))
    return table


def _as_json(calibration: Calibration, show: str) -> dict[str, Any]:
    def rate(value: Rate) -> dict[str, Any]:
        share = value.hits / value.total if value.total else None
        return {"count": value.hits, "of": value.total, "rate": share, "interval": wilson(*value)}

    def tally(counts: Tally) -> dict[str, Any]:
        kappa = counts.kappa
        return {
            "decided": rate(counts.decided),
            "agreement": rate(counts.agreement),
            "false_passes": rate(counts.rate("fail", "pass")),
            "false_fails": rate(counts.rate("pass", "fail")),
            "kappa": kappa and {"value": kappa[0], "interval": kappa[1:]},
        }

    def summary(figures: Figures) -> dict[str, Any]:
        return {
            "headline": {name: rate(value) for name, value in figures.headline.items()},
            "labels": tally(figures.labels),
            "by": {name: tally(counts) for name, counts in figures.deciders.items()},
        }

    return {
        "overall": summary(calibration.overall),
        "scenarios": {
            scenario: summary(figures)
            | {
                "criteria": {
                    name: tally(counts) for name, counts in sorted(figures.criteria.items())
                }
            }
            for scenario, figures in calibration.scenarios.items()
        },
        "disagreements": [
            {"session": each.session.id, "label": each.label, **each.grade.model_dump(mode="json")}
            for each in _shown(calibration, show)
        ],
    }
