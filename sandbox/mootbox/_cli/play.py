"""`mootbox play`."""

import argparse
import sys
from contextlib import nullcontext
from pathlib import Path

from mootbox._cli import options
from mootbox._cli.results import show_results
from mootbox._cli.saving import announce
from mootbox._grading.grader import Grader
from mootbox._replay.replaying import replay_all
from mootbox._replay.sources import Replay
from mootbox._replay.stepper import Stepper
from mootbox._replay.timeline import Timeline
from mootbox._session.store import RunFolder


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", help="a built-in id or a path")
    parser.add_argument("--out", type=Path, metavar="DIR", help="where to save the session")
    options.add_set_option(parser)
    options.add_json_option(parser)
    options.add_grading_options(parser)


def main(arguments: argparse.Namespace) -> int:
    scenario = options.scenario_from(arguments.scenario, arguments.set)
    grader = options.grader_from(arguments)
    grader.prepare(scenario)
    timeline = Timeline(scenario)
    # A folder that cannot be used must be refused before any work is put in.
    with RunFolder.claimed(arguments.out) if arguments.out else nullcontext() as folder:
        played = Stepper(timeline, sys.stderr if arguments.json else sys.stdout).run(scenario.id)
        if played is None:
            print("Nothing was played, so nothing is saved.", file=sys.stderr)
            return 0
        return save_and_show(played, grader, folder, arguments.json)


def save_and_show(played: Replay, grader: Grader, folder: RunFolder | None, json: bool) -> int:
    folder = folder or RunFolder.create()
    status = show_results(replay_all([played], grader, folder), 1, json)
    announce(folder)
    return status
