"""`mootbox trend`."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from mootbox._cli import options
from mootbox._config import find_config
from mootbox._history.figures import Trend
from mootbox._history.page import as_html
from mootbox._history.prices import Prices
from mootbox._history.terminal import shown
from mootbox._output.text import note
from mootbox._output.verdicts import console
from mootbox._report import save
from mootbox._report.run import Run
from mootbox._session.store import DEFAULT_PARENT, RunFolder
from mootbox.kit import InputError, did_you_mean


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "runs",
        nargs="*",
        type=Path,
        metavar="RUN",
        help=f"a run's folder, or a folder of runs (default: {DEFAULT_PARENT})",
    )
    add("--out", type=Path, metavar="FILE.html", help="also write a page with charts")
    add(
        "--tag",
        action="append",
        default=[],
        type=options.tag,
        metavar="KEY=VALUE",
        help="only the runs that have this tag",
    )
    add("--agent", metavar="NAME", help="only this agent's sessions")
    add("--json", action="store_true", help="print one JSON object for each run, oldest first")
    parser.epilog = "Exit status: 0 shown, whatever the verdicts; 2 bad input."


def main(arguments: argparse.Namespace) -> int:
    trend = _trend(arguments)
    if arguments.json:
        for point in trend.points:
            print(json.dumps(point.as_json()))
    else:
        out = console()
        for part in shown(trend, out.width):
            out.print(part)
    for caution in trend.cautions:
        note(caution)
    if page := arguments.out:
        note(f"Page: {save(page / 'trend.html' if page.is_dir() else page, as_html(trend))}")
    elif not arguments.json:
        note("For a page with charts, add --out trend.html")
    return 0


def _trend(arguments: argparse.Namespace) -> Trend:
    paths = arguments.runs or [DEFAULT_PARENT]
    # `runs/*` also gives the page that was written there.
    paths = [path for path in paths if not path.is_file()] or paths
    folders = {each.root.resolve(): each for path in paths for each in _runs_in(path)}
    runs = [
        Run(folder)
        for folder in folders.values()
        if set(arguments.tag) <= folder.about().tags.items()
    ]
    if not runs:
        raise InputError("None of these runs has every tag that was asked for.")
    if arguments.out and any(run.holds(arguments.out) for run in runs):
        raise InputError(f"{arguments.out} is part of a run, which is never rewritten.")
    trend = Trend(runs, Prices(find_config(Path.cwd()).prices), arguments.agent)
    if arguments.agent and not trend.points:
        hint = did_you_mean(arguments.agent, trend.agents_seen)
        raise InputError(f"These runs have no agent '{arguments.agent}'. {hint}")
    if not trend.points:
        raise InputError("These runs hold no sessions.")
    return trend


def _runs_in(path: Path) -> Iterator[RunFolder]:
    inside = [] if (path / "sessions").is_dir() else sorted(path.glob("*/sessions/"))
    for root in [sessions.parent for sessions in inside] or [path]:
        yield RunFolder.open(root)
