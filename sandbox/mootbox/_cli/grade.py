"""`mootbox grade`."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from mootbox._cli import options
from mootbox._cli.results import show_results, unless_unfinished
from mootbox._cli.saving import announce
from mootbox._closed_products.taking_in import closed_session
from mootbox._grading.grader import Grader
from mootbox._grading.regrading import Regrading
from mootbox._recorder import Recorder
from mootbox._scenario.load import builtin_ids, load_scenarios
from mootbox._session.model import Result
from mootbox._session.store import RunFolder
from mootbox.kit import File, InputError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="RUN|SCENARIO",
        help="a run's folder or one of its sessions; with --answer, a scenario",
    )
    options.add_json_option(parser)
    saved = parser.add_argument_group("saved sessions")
    saved.add_argument(
        "--rubric", action="append", metavar="FILE", help="an edited scenario, to grade by"
    )
    options.add_judge_concurrency_option(saved)
    closed = parser.add_argument_group("a closed product's work")
    closed.add_argument(
        "--answer", action="append", metavar="FILE", help="what it said; one for each turn"
    )
    closed.add_argument(
        "--after", action="append", metavar="EDITED.docx", help="a document that it left"
    )
    closed.add_argument("--name", help="what to call the product in reports")
    closed.add_argument("--out", type=Path, metavar="DIR", help="the run to add the session to")
    options.add_set_option(parser)
    options.add_grading_options(parser)


def main(arguments: argparse.Namespace) -> int:
    closed = bool(arguments.answer)
    for name in ("rubric", "concurrency") if closed else ("after", "name", "out", "set"):
        if getattr(arguments, name):
            use = "a saved run, not with --answer" if closed else "a scenario and --answer FILE"
            raise InputError(f"--{name} goes with {use}.")
    grader = options.grader_from(arguments)
    return _closed_product(arguments, grader) if closed else _saved(arguments, grader)


def _saved(arguments: argparse.Namespace, grader: Grader) -> int:
    path = Path(arguments.source)
    if not path.exists() and arguments.source in builtin_ids():
        raise InputError(f"{path} is a scenario. Add --answer FILE, or name a run's folder.")
    rubrics = [load_scenarios(name)[0] for name in arguments.rubric or ()]
    regrading = Regrading(path, grader, rubrics)
    results = regrading.results(options.judge_concurrency(arguments, grader))
    status = show_results(results, len(regrading.keys), arguments.json)
    announce(regrading.folder, f"Saved as grading {regrading.name} of")
    return status if path.is_file() else unless_unfinished(status, regrading.folder)


def _closed_product(arguments: argparse.Namespace, grader: Grader) -> int:
    scenario = options.scenario_from(arguments.source, arguments.set)
    answers = [File.read(path) for path in arguments.answer]
    files = [File.read(path) for path in arguments.after or ()]
    session = closed_session(scenario, answers, files, arguments.name or "closed product")
    grader.prepare(scenario)
    folder = RunFolder.create(arguments.out, reuse=True)

    def results() -> Iterator[Result]:
        yield Recorder(grader, folder.root).record(session)

    status = show_results(results(), 1, arguments.json)
    announce(folder)
    return status
