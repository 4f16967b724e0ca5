"""`mootbox compare`."""

import argparse
import json
from pathlib import Path
from typing import Any

from rich.padding import Padding
from rich.text import Text

from mootbox._output.tally import VERDICTS, Counts
from mootbox._output.text import note, printable
from mootbox._output.verdicts import STYLES, console
from mootbox._report.comparison import Comparison, Difference, Jump, Shift, compare
from mootbox._report.overview import spelled
from mootbox._report.run import Run
from mootbox._session.store import RunFolder
from mootbox.kit import excerpt

_GROUPS = {
    "regression": ("Regressions", STYLES["fail"]),
    "unsettled": ("Unsettled: undecided or in error", STYLES["undecided"]),
    "fix": ("Fixes", STYLES["pass"]),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("before", type=Path, metavar="RUN_A", help="the baseline")
    parser.add_argument("after", type=Path, metavar="RUN_B")
    parser.add_argument(
        "--beyond-noise",
        action="store_true",
        help="let a regression pass where there are enough sessions and it is within noise",
    )
    parser.add_argument(
        "--agents",
        nargs=2,
        metavar=("A", "B"),
        help="the agent of each run, where a run has several (default: match them by name)",
    )
    parser.add_argument(
        "--gradings",
        nargs=2,
        default=(None, None),
        metavar=("A", "B"),
        help="the grading of each run, by number (default: each session's newest)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.epilog = (
        "Exit status: 0 no regression; 1 a regression; 2 bad input; "
        "3 no regression, but more is undecided or in error than before, or a run is unfinished."
    )


def main(arguments: argparse.Namespace) -> int:
    roots = zip((arguments.before, arguments.after), arguments.gradings, strict=True)
    first, second = (Run(RunFolder.open(root), grading) for root, grading in roots)
    comparison = compare(first, second, arguments.agents)
    if arguments.json:
        print(json.dumps(_as_json(comparison)))
    else:
        _show(comparison)
    for warning in comparison.warnings:
        note(f"Warning: {warning}")
    regressions = [each for each in comparison.differences if each.direction == "regression"]
    # With too few sessions nothing is beyond noise, and that must not read as a pass.
    excused = [r for r in regressions if not (r.shift.beyond_noise or r.shift.too_few)]
    status = 3 if any(each.direction == "unsettled" for each in comparison.differences) else 0
    if len(regressions) > (len(excused) if arguments.beyond_noise else 0):
        status = 1
    return status or 3 * comparison.is_unfinished


def _noise(shift: Shift) -> str:
    if shift.too_few:
        return "too few sessions to tell from noise"
    p_value = "p < 0.001" if shift.p_value < 0.001 else f"p = {shift.p_value:.2g}"
    return f"{'beyond' if shift.beyond_noise else 'within'} noise, {p_value}"


def _show(comparison: Comparison) -> None:
    out = console()
    groups = {key: [d for d in comparison.differences if d.direction == key] for key in _GROUPS}
    for direction, (title, style) in _GROUPS.items():
        if groups[direction]:
            out.print(Text(title, style))
            for difference in groups[direction]:
                agent = f"{difference.agent}, " if comparison.several_agents else ""
                out.print(printable(f"  {agent}{_headline(difference)}"), soft_wrap=True)
                if direction != "fix":
                    out.print(Padding(_why(difference), (0, 0, 0, 6), expand=False))
            out.print()
    if comparison.jumps:
        out.print(Text("Tokens and time, for a session", "bold"))
        for jump in comparison.jumps:
            agent = f"{jump.agent}, " if comparison.several_agents else ""
            out.print(printable(f"  {agent}{_spelled_jump(jump)}"), soft_wrap=True)
        out.print()
    sessions = comparison.sessions
    passed = (
        f"{counts['pass']}/{counts.trials}, {counts.rate}"
        for counts in (sessions.before, sessions.after)
    )
    errors = ", errors left out" * bool(sessions.before["error"] or sessions.after["error"])
    out.print(f"Sessions passed{errors}: {' -> '.join(passed)}; {_noise(sessions)}.")
    out.print(
        f"Criteria: {len(groups['regression'])} regressed, {len(groups['fix'])} fixed, "
        f"{len(groups['unsettled'])} unsettled, {comparison.unchanged} unchanged."
    )
    if any(difference.shift.too_few for difference in comparison.differences):
        out.print("To tell a change from noise, run both with --repeat 5 or more.")


def _headline(difference: Difference) -> str:
    shift = difference.shift
    noise = "" if difference.direction == "unsettled" else f"  ({_noise(shift)})"
    change = f"{spelled(shift.before)} -> {spelled(shift.after)}"
    return f"{difference.scenario} {difference.criterion}: {change}{noise}"


def _spelled_jump(jump: Jump) -> str:
    digits = 0 if jump.measure == "tokens" else 1
    change = f"{jump.before:,.{digits}f} -> {jump.after:,.{digits}f} {jump.measure}"
    ratio = f"  ({jump.after / jump.before:.2f} times)" if jump.before else ""
    return f"{jump.scenario}: {change}{ratio}"


def _why(difference: Difference) -> Text:
    lines = [excerpt(difference.example, 300)]
    if difference.newly_failing:
        lines.append(excerpt(f"Passed before: {', '.join(difference.newly_failing)}", 300))
    return Text(printable("\n".join(lines)), "dim")


def _as_json(comparison: Comparison) -> dict[str, Any]:
    def counts(each: Counts) -> dict[str, int]:
        return {verdict: each[verdict] for verdict in VERDICTS}

    def shift(each: Shift) -> dict[str, Any]:
        noise = {"p_value": each.p_value, "beyond_noise": each.beyond_noise}
        return {"before": counts(each.before), "after": counts(each.after), **noise}

    return {
        "sessions": shift(comparison.sessions),
        "differences": [
            {name: value for name, value in vars(each).items() if name != "shift"}
            | shift(each.shift)
            for each in comparison.differences
        ],
        "jumps": [vars(jump) for jump in comparison.jumps],
        "unchanged": comparison.unchanged,
        "warnings": comparison.warnings,
    }
