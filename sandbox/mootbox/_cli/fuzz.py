"""`mootbox fuzz`."""

import argparse
import os
import secrets
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from hypothesis.configuration import set_hypothesis_home_dir
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from mootbox._agents.spec import resolve_agent
from mootbox._cli import options
from mootbox._cli.results import EXIT_STATUS, outcomes_line
from mootbox._cli.saving import announce
from mootbox._fuzz.faults import fault_worlds
from mootbox._fuzz.search import Budget, Findings, Search
from mootbox._fuzz.worlds import every_world
from mootbox._output.json_lines import as_json, json_output
from mootbox._output.text import command_line, note, printable
from mootbox._output.verdicts import console, headline, verdict_table
from mootbox._run.naming import names_for
from mootbox._run.one import run_session
from mootbox._run.signals import terminated_as_interrupted
from mootbox._session.live import LiveSession
from mootbox._session.model import Result, worst
from mootbox._session.secrets import redacted
from mootbox._session.store import RunFolder, session_key
from mootbox._statistics import rate_with_interval
from mootbox.kit import InputError, cache_dir

_SESSIONS_TO_SHRINK = 500


def configure(parser: argparse.ArgumentParser) -> None:
    add, positive = parser.add_argument, options.positive
    add("scenario", metavar="SCENARIO", help="a built-in id or a path")
    add("--agent", metavar="SPEC", help="as for `run` (default: reference)")
    add("--examples", type=positive, default=200, metavar="N", help="states to try (default 200)")
    add("--faults", action="store_true", help="search for failing calls, in place of states")
    add("--seed", type=int, metavar="N", help="repeat an earlier search")
    add(
        "--out",
        type=Path,
        default=Path("mootbox-failures"),
        metavar="DIR",
        help="where the smallest failing case is saved (default mootbox-failures)",
    )
    options.add_map_option(parser)
    options.add_set_option(parser)
    options.add_json_option(parser)
    add = parser.add_argument_group("budget, which covers shrinking too").add_argument
    add(
        "--max-sessions",
        type=positive,
        metavar="N",
        help=f"default: examples + {_SESSIONS_TO_SHRINK}",
    )
    add("--max-seconds", type=positive, metavar="N", help="start no session after this long")
    add("--repeat", type=positive, default=10, metavar="N", help="reruns of the smallest case (10)")
    add("--timeout", type=float, metavar="SECONDS", help="for one session (default 900)")
    options.add_grading_options(parser)


def main(arguments: argparse.Namespace) -> int:
    set_hypothesis_home_dir(cache_dir("hypothesis"))
    arguments.seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    arguments.agent = arguments.agent or "reference"
    with json_output() as print_json:
        with chdir(Path.cwd()):  # an agent may leave it
            findings = _search(arguments)
        saved = findings.smallest.world.save(arguments.out) if findings.smallest else None
        if arguments.json:
            print_json(_as_json(findings, arguments.seed, saved))
    if not arguments.json:
        _show(findings, arguments, saved)
    if findings.smallest:
        try:
            _save_session(findings.smallest.result)
        except InputError as error:
            note(f"The case is saved, but its session is not. {error}")
    return EXIT_STATUS[worst(findings.outcomes)]


def _search(arguments: argparse.Namespace) -> Findings:
    scenario = options.scenario_from(arguments.scenario, arguments.set)
    if arguments.timeout is not None:
        scenario = scenario.replace(timeout=arguments.timeout)
    nearest = next(path for path in (arguments.out, *arguments.out.parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise InputError(f"--out must be a folder that can be written, and {nearest} is not.")
    agent, grader = resolve_agent(arguments.agent, scenario), options.grader_from(arguments)
    LiveSession(scenario)
    names = names_for(arguments.map, [scenario])
    grader.prepare(scenario)
    sessions = arguments.max_sessions or arguments.examples + _SESSIONS_TO_SHRINK
    budget = Budget(arguments.examples, sessions, arguments.max_seconds, arguments.repeat)
    with terminated_as_interrupted(), _progress(arguments.examples) as on_progress:
        worlds = (
            fault_worlds(run_session(scenario, agent, names=names))
            if arguments.faults
            else every_world(scenario)
        )
        search = Search(worlds, agent, grader, budget, on_progress, names)
        try:
            search.run(arguments.seed)
        except KeyboardInterrupt:
            if search.findings.smallest is None:
                raise
            search.findings.stopped_by = "an interruption"
    return search.findings


@contextmanager
def _progress(examples: int) -> Iterator[Callable[[Findings], None]]:
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    hidden = not sys.stderr.isatty()
    with Progress(*columns, console=console(sys.stderr), transient=True, disable=hidden) as bar:
        task = bar.add_task("Searching", total=examples)

        def update(findings: Findings) -> None:
            phase = "Shrinking" if findings.smallest else "Searching"
            label = (
                f"{phase}: {findings.sessions} sessions, {len(findings.features)} kinds of state"
            )
            bar.update(task, completed=findings.outcomes.total(), description=label)

        yield update


def _save_session(result: Result) -> None:
    """An agent that fails only sometimes may not fail again, so the session itself is kept."""
    folder = RunFolder.create()
    key = session_key(0, result.session.id)
    folder.save_session(key, result.session)
    folder.save_grading(folder.new_grading(), key, result.grading)
    announce(folder, "The failing session is saved in")


def _show(findings: Findings, arguments: argparse.Namespace, saved: Path | None) -> None:
    out = console()

    def say(text: str) -> None:
        out.print(printable(text), soft_wrap=True)

    out.print(Text("Kinds of state reached", "bold"), _reached(findings), "", sep="\n")
    for verdict in ("undecided", "error"):
        if case := findings.first.get(verdict):
            say(f"The first state that was {verdict}: {case.world.summary}")
            out.print(verdict_table(case.result, passes=False), "", sep="\n")
    if case := findings.smallest:
        out.print(headline(case.result), verdict_table(case.result, passes=False), "", sep="\n")
        say(f"Smallest failing case: {case.world.summary}")
        if repeats := findings.repeats.total():
            failed = findings.repeats["fail"]
            rate = rate_with_interval(failed, repeats)
            how = "every time" if failed == repeats else "only sometimes"
            say(f"It fails {how}: {failed} of {repeats} reruns, {rate}.")
        judge = ["--judge", arguments.judge] if arguments.judge else []
        again = ["mootbox", "run", str(saved), "--agent", arguments.agent, *judge]
        again += ["--map", arguments.map] if arguments.map else []
        again += ["--rubric-only"] * arguments.rubric_only + ["--judge-all"] * arguments.judge_all
        again += [word for file in arguments.checks for word in ("--checks", str(file))]
        say(f"Saved. To fail again: {redacted(command_line(again))}")
    say(
        f"{outcomes_line('example', findings.outcomes)} "
        f"Sessions in all: {findings.sessions}; seed {arguments.seed}."
    )
    if findings.left_out:
        say(f"Left out: {findings.left_out} states in which nobody knows what is right.")
    if findings.stopped_by:
        say(f"Stopped by {findings.stopped_by}" + (": a smaller case may exist." if saved else "."))


def _reached(findings: Findings) -> Table:
    groups = defaultdict(list)
    for feature, count in sorted(findings.features.items()):
        group, _, kind = feature.rpartition(":")
        groups[group].append(f"{kind} {count}".replace(" ", "\N{NO-BREAK SPACE}"))
    table = Table.grid(padding=(0, 2))
    for group, kinds in groups.items():
        table.add_row(Text(printable(group or "other"), "dim"), Text(printable(", ".join(kinds))))
    return table


def _as_json(findings: Findings, seed: int, saved: Path | None) -> dict[str, Any]:
    case = findings.smallest
    return {
        "outcome": worst(findings.outcomes),
        "seed": seed,
        "examples": findings.outcomes.total(),
        "outcomes": findings.outcomes,
        "left_out": findings.left_out,
        "sessions": findings.sessions,
        "stopped_by": findings.stopped_by,
        "features": dict(sorted(findings.features.items())),
        "failure": case
        and {
            "summary": case.world.summary,
            "scenario": str(saved),
            "reruns": findings.repeats,
            "session": as_json(case.result),
        },
    }
