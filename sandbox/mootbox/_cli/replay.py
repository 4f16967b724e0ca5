"""`mootbox replay`."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from mootbox._cli import options
from mootbox._cli.results import show_results, unless_unfinished
from mootbox._cli.saving import announce
from mootbox._grading.grader import Grader
from mootbox._replay.name_map import NameMap
from mootbox._replay.replaying import replay_all
from mootbox._replay.sources import Pending, Replay, Sources
from mootbox._session.model import Result
from mootbox._session.store import RunFolder
from mootbox.kit import InputError, did_you_mean


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="script, transcript, session or run")
    add("--step", action="store_true", help="walk through one session, and take over at any step")
    add("--id", help="replay only the session with this id")
    add("--scenario", help="the scenario of a transcript; it replaces any that a file names")
    add("--map", type=Path, metavar="FILE", help="a transcript's tool and argument names, to ours")
    add("--out", type=Path, metavar="DIR", help="save the new sessions as a run")
    options.add_tag_option(parser)
    options.add_judge_concurrency_option(parser)
    options.add_set_option(parser)
    options.add_json_option(parser)
    options.add_grading_options(parser)


def main(arguments: argparse.Namespace) -> int:
    sources = Sources(
        arguments.scenario,
        lambda scenario: options.with_assignments([scenario], arguments.set)[0],
        NameMap.read(arguments.map) if arguments.map else None,
    )
    pending = _chosen([each for path in arguments.files for each in sources.read(path)], arguments)
    grader = options.grader_from(arguments)
    for scenario in sources.scenarios.values():
        grader.prepare(scenario)
    roots = (path.parent if path.name == "sessions" else path for path in arguments.files)
    whole = [RunFolder(root) for root in roots if root.is_dir() and arguments.id is None]
    # What a run lacks, its replay lacks too.
    planned = len(pending) + sum(run.missing() for run in whole)
    with ExitStack() as stack:
        folder = None
        if arguments.out:
            facts = {"planned": planned, "tags": dict(arguments.tag)}
            folder = stack.enter_context(RunFolder.claimed(arguments.out, **facts))
        status = _replay(pending, grader, folder, arguments)
    return unless_unfinished(status, *whole)


def _replay(
    pending: list[Pending], grader: Grader, folder: RunFolder | None, arguments: argparse.Namespace
) -> int:
    if arguments.step and (branch := _step_through(pending[0](), arguments.json)):
        from mootbox._cli.play import save_and_show

        return save_and_show(branch, grader, folder, arguments.json)
    compared: Counter[bool] = Counter()
    concurrency = options.judge_concurrency(arguments, grader)
    results = replay_all((load() for load in pending), grader, folder, concurrency)
    status = show_results(_counting_divergences(results, compared), len(pending), arguments.json)
    if compared:
        print(
            f"Compared with their recordings: {compared[False]} identical, "
            f"{compared[True]} different.",
            file=sys.stderr if arguments.json else sys.stdout,
        )
    if folder:
        announce(folder)
    return status


def _chosen(pending: list[Pending], arguments: argparse.Namespace) -> list[Pending]:
    if arguments.id is None and not (arguments.step and len(pending) > 1):
        return pending
    ids = [load().id for load in pending]
    chosen = [load for load, name in zip(pending, ids, strict=True) if name == arguments.id]
    if arguments.id is not None and not chosen:
        raise InputError(f"There is no session '{arguments.id}'. {did_you_mean(arguments.id, ids)}")
    if arguments.step and len(chosen) != 1:
        raise InputError(
            f"--step walks through one session, and there are {len(chosen or ids)}. "
            f"Name its file, or add --id ID. {did_you_mean('', ids)}"
        )
    return chosen


def _step_through(replay: Replay, json: bool) -> Replay | None:
    from mootbox._replay.moves import moves_of
    from mootbox._replay.stepper import Stepper
    from mootbox._replay.timeline import Timeline
    from mootbox._run.one import run_session

    session = replay.recorded or run_session(replay.scenario, replay.agent)
    timeline = Timeline(replay.scenario, moves_of(session))
    return Stepper(timeline, sys.stderr if json else sys.stdout, replay.recorded).run(replay.id)


def _counting_divergences(results: Iterable[Result], diverged: Counter[bool]) -> Iterator[Result]:
    for result in results:
        if "divergence" in result.extra:
            diverged[result.extra["divergence"] is not None] += 1
        yield result
