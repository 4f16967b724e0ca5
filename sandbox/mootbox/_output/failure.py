"""Why a session did not pass, as the plain text of a failed test."""

import sys
from collections.abc import Sequence
from pathlib import Path

from mootbox._grading.grader import a_judge_could_settle
from mootbox._judges.protocol import LOCAL_JUDGES
from mootbox._models.providers import names_a_provider
from mootbox._output.text import command_line, printable
from mootbox._output.verdicts import explanation
from mootbox._session.model import Result
from mootbox.kit import Grade, excerpt

_MOST_CHANGES = 20
_LONGEST_TEXT = 600


def describe_failure(result: Result, grades: Sequence[Grade]) -> str:
    """Each grade with its criterion and evidence, and then the answer, the diff and the replay."""
    session, grading = result.session, result.grading
    wording = {each.id: each.description for each in grading.scenario.guards}
    wording |= {each.id: each.match_criteria for each in grading.scenario.criteria}
    lines = []
    for grade in grades:
        lines.append(f"{grade.verdict.upper()} {grade.id} (by {grade.by}): {grade.reason}")
        if wording.get(grade.id):
            lines.append(f"  criterion: {wording[grade.id]}")
        lines += [f"  evidence: {line}" for line in explanation(grade, session)]
    lines += ["", f"Session: {session.id} (agent {session.agent.name}, judge {grading.judge})"]
    if session.ending_detail:
        lines.append(f"Ended early: {session.ending_detail}")
    lines += [f"Answer: {excerpt(session.answer, _LONGEST_TEXT) or '(none)'}", *_diff(result)]
    if grading.judge in LOCAL_JUDGES and any(map(a_judge_could_settle, grades)):
        lines.append("Undecided is no pass. An LLM judge (PROVIDER:MODEL) would settle more.")
    if result.path:
        lines.append(f"Replay: {_replay_command(result.path, grading.judge)}")
    return printable("\n".join(lines))


def _diff(result: Result) -> list[str]:
    changes = result.session.changes
    lines = ["Diff:" if changes else "Diff: nothing changed."]
    for change in changes[:_MOST_CHANGES]:
        lines.append(f"  {change.summary}")
        sides = (("-", change.before), ("+", change.after))
        lines += [f"    {sign} {excerpt(text, _LONGEST_TEXT)}" for sign, text in sides if text]
    if len(changes) > _MOST_CHANGES:
        lines.append(f"  and {len(changes) - _MOST_CHANGES} more, in the report")
    return lines


def _replay_command(session_file: Path, judge: str) -> str:
    words = ["mootbox", "replay", str(session_file.absolute())]
    # A judge that was given as an object has a name, but no spec that could load it.
    where = judge.rpartition(":")[0]
    is_python = where.endswith(".py") or where in sys.modules
    if judge in LOCAL_JUDGES or names_a_provider(judge) or is_python:
        words += ["--judge", judge]
    return command_line(words)
