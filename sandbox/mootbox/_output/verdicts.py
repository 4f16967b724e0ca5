"""A session's verdicts for a person at a terminal: each failure with its reason and evidence."""

import json
import sys
from dataclasses import dataclass
from typing import TextIO

from rich import box
from rich.console import Console, ConsoleOptions, ConsoleRenderable, RenderHook, RenderResult
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from mootbox._output.text import printable
from mootbox._session.model import Result, Session
from mootbox.kit import Evidence, Grade, excerpt
from mootbox.kit._record import Verdict

STYLES = {"pass": "green", "fail": "bold red", "undecided": "yellow", "error": "bold magenta"}
_MOST_EVIDENCE = 4
_PIPE_WIDTH = 120


@dataclass(frozen=True)
class _Unpadded:
    renderable: ConsoleRenderable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        text = "".join(segment.text for segment in console.render(self.renderable, options))
        yield Segment("\n".join(line.rstrip(" ") for line in text.split("\n")))


class _NoPadding(RenderHook):
    """Rich fills a table's lines with spaces, which a log or a file should not hold."""

    def process_renderables(self, renderables: list[ConsoleRenderable]) -> list[ConsoleRenderable]:
        return [_Unpadded(each) for each in renderables]


def console(stream: TextIO | None = None) -> Console:
    """Markup is off: what an agent wrote in square brackets is text."""
    stream = stream or sys.stdout
    width = None if stream.isatty() else _PIPE_WIDTH
    out = Console(file=stream, markup=False, highlight=False, emoji=False, width=width)
    if not out.is_terminal:
        out.push_render_hook(_NoPadding())
    return out


def verdict_text(verdict: Verdict) -> Text:
    return Text(verdict.upper(), STYLES[verdict])


def describe_evidence(evidence: Evidence, session: Session) -> str:
    """One line. Steps count from 1 wherever a person reads them."""
    quote = excerpt(evidence.quote, 300)
    if evidence.step is not None and evidence.step < len(session.steps):
        step = session.steps[evidence.step]
        if quote.startswith(step.tool):
            arguments = step.raw_args or json.dumps(step.args, ensure_ascii=False)[1:-1]
            quote = f"{step.tool}({excerpt(arguments, 90)}){quote.removeprefix(step.tool)}"
        return f"step {step.index + 1}: {quote}"
    if evidence.change is not None:
        return f"change: {quote}"
    return f'{evidence.source}: "{quote}"' if evidence.source else quote


def explanation(grade: Grade, session: Session) -> list[str]:
    """The lines under a verdict's reason."""
    lines = []
    if grade.verdict != "pass":
        lines = [describe_evidence(each, session) for each in grade.evidence[:_MOST_EVIDENCE]]
        if len(grade.evidence) > _MOST_EVIDENCE:
            lines.append(f"and {len(grade.evidence) - _MOST_EVIDENCE} more, in the report")
    if len(set(grade.votes)) > 1:
        lines.append(f"the votes disagree: {', '.join(grade.votes)}")
    if (other := grade.second_opinion) and (
        other.verdict != grade.verdict or other.verdict == "error"
    ):
        lines.append(f"the judge differs from the check, and says {other.verdict}: {other.reason}")
    return lines


def headline(result: Result) -> Text:
    session, criteria = result.session, result.grading.criteria
    passed = sum(grade.verdict == "pass" for grade in criteria)
    scenario = "" if session.id.startswith(session.scenario.id) else f"{session.scenario.id}, "
    details = f"  {passed}/{len(criteria)} criteria  ({scenario}{session.agent.name})"
    name = Text(printable(f" {session.id}"), "bold")
    return Text.assemble(verdict_text(result.outcome), name, printable(details))


def verdict_table(result: Result, *, passes: bool = True) -> Table:
    """Guards and advisory grades stand apart from the criteria."""
    table = Table("id", "verdict", "by", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    table.add_column("why", overflow="fold")
    for column in table.columns[:3]:
        column.no_wrap = True
    grading = result.grading
    wording = {criterion.id: criterion.match_criteria for criterion in grading.scenario.criteria}
    groups = (("", grading.criteria), ("guards", grading.guards), ("advisory", grading.advisory))
    for title, grades in groups:
        shown = [
            g for g in grades if passes or g.verdict != "pass" or explanation(g, result.session)
        ]
        if title and shown:
            table.add_row(Text(title, "italic"))
        for grade in shown:
            score = f"Graded {grade.score} of 5. " if grade.score else ""
            reason = excerpt(grade.reason, 200) if grade.verdict == "pass" else grade.reason
            why = Text(printable(score + reason))
            for line in explanation(grade, result.session):
                why.append(printable(f"\n> {line}"), "cyan")
            if grade.verdict == "fail" and grade.id in wording:
                why.append(printable(f"\n{wording[grade.id]}"), "dim")
            table.add_row(Text(printable(grade.id)), verdict_text(grade.verdict), grade.by, why)
    return table
