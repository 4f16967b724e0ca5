"""`mootbox run`."""

import argparse
import json
from contextlib import ExitStack, chdir, closing, suppress
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mootbox._cli import options
from mootbox._cli.results import Display, display
from mootbox._cli.saving import announce, command_for
from mootbox._config import from_here
from mootbox._grading.grader import Grader
from mootbox._output.gate import Gate
from mootbox._output.json_lines import reserved_stdout
from mootbox._output.text import note
from mootbox._rules.catalogue import add_checks
from mootbox._run import manifest as manifests
from mootbox._run.jobs import run_jobs
from mootbox._run.manifest import Manifest
from mootbox._run.naming import names_for
from mootbox._run.plan import Plan, make_plan
from mootbox._run.signals import terminated_as_interrupted
from mootbox._scenario.load import RUBRIC_SCENARIOS, builtin_ids
from mootbox._session.live import LiveSession
from mootbox._session.store import MANIFEST_NAME, RunFolder
from mootbox.kit import write_atomically

if TYPE_CHECKING:
    from mootbox._run.cluster import Cluster

_CONCURRENCY = 8
_REMEMBERED = (
    *("scenarios", "all", "suite", "agent", "set", "repeat", "timeout", "max_steps"),
    *("concurrency", "isolate", "judge", "rubric_only", "judge_all", "votes"),
    *("judge_cache", "judge_cache_dir", "judge_timeout", "judge_max_characters"),
    *("min_pass_rate", "map"),
)


def configure(parser: argparse.ArgumentParser) -> None:
    add, positive = parser.add_argument, options.positive
    add("scenarios", nargs="*", metavar="SCENARIO", help="a built-in id, family or tag, or a path")
    add("--all", action="store_true", help="run every built-in scenario")
    options.add_suite_option(parser)
    add(
        "--agent",
        action="append",
        default=[],
        metavar="SPEC",
        help="reference (the default), provider:model, file.py:name, package.module:name, "
        "faulty:NAME, addin:FILE.mjs or cmd:COMMAND; give several to compare them",
    )
    add("--out", type=Path, metavar="DIR", help="where to save the run")
    add("--no-report", action="store_true", help="write no HTML report")
    options.add_map_option(parser)
    options.add_tag_option(parser)
    options.add_set_option(parser)
    options.add_json_option(parser)
    add = parser.add_argument_group("limits and scale").add_argument
    add("--timeout", type=float, metavar="SECONDS", help="for one session (default 900)")
    add("--max-steps", type=positive, metavar="N", help="tool calls in one session")
    add("--repeat", type=positive, metavar="N", help="run each session N times, for pass rates")
    add(
        "--min-pass-rate",
        type=options.rate,
        metavar="RATE",
        help="exit 0 if each scenario's rate reaches this, such as 0.9, with nothing in error",
    )
    add("--concurrency", type=positive, metavar="N", help="sessions at once (default 8)")
    add(
        "--isolate",
        action="store_true",
        help="never let two sessions of a Python agent share a process",
    )
    add(
        "--resume",
        nargs="?",
        const="",
        metavar="DIR",
        help="run what is missing or in error in DIR, in --out, or in the newest run",
    )
    add("--cluster", metavar="ADDRESS", help="run the sessions on this Dask scheduler's workers")
    options.add_grading_options(parser)


def main(arguments: argparse.Namespace) -> int:
    earlier = _run_to_resume(arguments)
    with ExitStack() as stack:
        stack.enter_context(chdir(Path.cwd()))  # an agent may leave it
        # What an agent's file prints as it is imported is no result.
        with reserved_stdout():
            plan, grader = _prepared(arguments)
            manifest = manifests.manifest_of(plan, grader, _remembered(arguments))
            if earlier:
                earlier.require_same(manifest, arguments.out)
            cluster = _cluster(stack, arguments, plan, grader) if arguments.cluster else None
        tags = dict(arguments.tag)
        folder = stack.enter_context(
            RunFolder.claimed(arguments.out, reuse=bool(earlier), planned=len(plan), tags=tags)
        )
        waits = any(job.agent.may_hang for job in plan.pairings) or grader.waits
        if earlier is None:
            earlier = manifest.model_copy(update={"grading": folder.new_grading()})
            earlier.save(folder.root)
        usual = cluster.threads if cluster else _CONCURRENCY if waits else 1
        try:
            with (
                terminated_as_interrupted(),
                display(len(plan), arguments.json, plan.repeat) as shown,
            ):
                results = run_jobs(
                    plan,
                    grader,
                    folder,
                    concurrency=min(arguments.concurrency or usual, len(plan)),
                    grading=earlier.grading,
                    remote=cluster.run if cluster else None,
                    on_done=shown.advance,
                )
                with closing(results):
                    for result in results:
                        shown.show(result)
        except KeyboardInterrupt:
            note(f"Finished sessions are saved. To go on: {command_for('run --resume', folder)}")
            raise
    return _conclude(arguments, plan, folder, shown)


def _run_to_resume(arguments: argparse.Namespace) -> Manifest | None:
    """Sets `out` to that run's folder, and the options that were not given to that run's."""
    if arguments.resume is None:
        return None
    if arguments.resume and arguments.out and Path(arguments.resume) != arguments.out:
        # `--out DIR --resume SCENARIO`
        arguments.scenarios = [arguments.resume, *arguments.scenarios]
    if out := arguments.out:
        # The same command can then start a run, and go on with it.
        if not (out / MANIFEST_NAME).exists() and not any(out.glob("sessions/*.json")):
            return None
    else:
        arguments.out = Path(arguments.resume or manifests.newest_run())
    earlier = manifests.read_manifest(arguments.out)
    add_checks(map(Path, earlier.options.get("checks", ())))
    for name in _REMEMBERED:
        if not getattr(arguments, name) and name in earlier.options:
            setattr(arguments, name, earlier.options[name])
    return earlier


def _remembered(arguments: argparse.Namespace) -> dict[str, Any]:
    given = {name: getattr(arguments, name) for name in _REMEMBERED}
    given["checks"] = [str(from_here(path.absolute())) for path in arguments.checks]
    return {name: value for name, value in given.items() if value}


def _prepared(arguments: argparse.Namespace) -> tuple[Plan, Grader]:
    """All bad input is refused here, before a folder is made or an agent is paid for."""
    names = arguments.scenarios or (builtin_ids() if arguments.suite else RUBRIC_SCENARIOS)
    if arguments.all:
        names = list(dict.fromkeys([*builtin_ids(), *arguments.scenarios]))
    scenarios = options.scenarios_from(names, arguments.suite)
    scenarios = options.with_assignments(scenarios, arguments.set)
    limits = {"timeout": arguments.timeout, "max_steps": arguments.max_steps}
    if limits := {name: value for name, value in limits.items() if value is not None}:
        scenarios = [scenario.replace(**limits) for scenario in scenarios]
    specs = arguments.agent or ["reference"]
    tool_names = names_for(arguments.map, scenarios)
    plan = make_plan(scenarios, specs, arguments.repeat or 1, arguments.isolate, tool_names)
    grader = options.grader_from(arguments)
    notices = []
    for scenario in scenarios:
        notices += LiveSession(scenario).environment.notices()
        grader.prepare(scenario)
    for notice in dict.fromkeys(notices):
        note(notice)
    return plan, grader


def _cluster(
    stack: ExitStack, arguments: argparse.Namespace, plan: Plan, grader: Grader
) -> "Cluster":
    from mootbox._run.cluster import connected

    judge, make_grader = arguments.judge or "embedded", partial(_grader_with, vars(arguments))
    return stack.enter_context(connected(arguments.cluster, plan, judge, grader, make_grader))


def _grader_with(arguments: dict[str, Any], judge: str) -> Grader:
    return options.grader_from(argparse.Namespace(**arguments | {"judge": judge}))


def _conclude(arguments: argparse.Namespace, plan: Plan, folder: RunFolder, shown: Display) -> int:
    gate = Gate(Fraction(arguments.min_pass_rate)) if arguments.min_pass_rate else None
    status = shown.conclude(rates=plan.repeat > 1 or len(arguments.agent) > 1, gate=gate)
    with suppress(OSError):  # the report will say what is wrong with the disk
        summary = json.dumps(shown.tally.as_json(plan.repeat), indent=1)
        write_atomically(folder.root / "summary.json", summary.encode())
    announce(folder, report=not arguments.no_report)
    if shown.tally.outcomes["error"]:
        note(f"To try the errors again: {command_for('run --resume', folder)}")
    return status
