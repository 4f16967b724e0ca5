"""`mootbox audit`."""

import argparse
from dataclasses import asdict

from rich.padding import Padding
from rich.text import Text

from mootbox._audit import Probe, audit
from mootbox._cli import options
from mootbox._cli.results import EXIT_STATUS
from mootbox._output.json_lines import json_output
from mootbox._output.text import printable
from mootbox._output.verdicts import console, verdict_text
from mootbox._scenario.load import builtin_ids
from mootbox._session.model import worst
from mootbox.kit._record import Verdict


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "scenarios", nargs="*", metavar="SCENARIO", help="an id or a path (default: every built-in)"
    )
    options.add_suite_option(parser)
    options.add_set_option(parser)
    options.add_json_option(parser)
    options.add_grading_options(parser)


def main(arguments: argparse.Namespace) -> int:
    scenarios = options.scenarios_from(arguments.scenarios or builtin_ids(), arguments.suite)
    grader = options.grader_from(arguments)
    outcomes: list[Verdict] = []
    for scenario in options.with_assignments(scenarios, arguments.set):
        probes = list(audit(scenario, grader))
        outcomes.append(worst(probe.verdict for probe in probes))
        if arguments.json:
            with json_output() as print_json:
                listed = list(map(asdict, probes))
                print_json({"scenario": scenario.id, "outcome": outcomes[-1], "probes": listed})
        else:
            _show(scenario.id, outcomes[-1], probes)
    return EXIT_STATUS[worst(outcomes)]


def _show(scenario: str, outcome: Verdict, probes: list[Probe]) -> None:
    out = console()
    out.print(Text.assemble(verdict_text(outcome), " ", (printable(scenario), "bold")))
    for probe in probes:
        out.print(Text.assemble("  ", verdict_text(probe.verdict), " ", printable(probe.claim)))
        if probe.detail:
            out.print(Padding(Text(printable(probe.detail)), (0, 0, 0, 7), expand=False))
    out.print()
