"""A reviewer's labels and notes, as the page exports them, tied to the sessions of a run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from mootbox._scenario.problems import validated
from mootbox._scenario.script import TypedScript, json_objects
from mootbox._session.model import Grading, Session
from mootbox.kit import InputError, did_you_mean
from mootbox.kit._record import Verdict


@dataclass(frozen=True)
class Mark:
    """What a person said of one verdict."""

    label: Verdict | None = None
    note: str = ""


WHOLE_SESSION = ""
"""Stands for a criterion's id, beside a note that names none."""


class Review:
    def __init__(self, files: Sequence[Path] = ()) -> None:
        self.files = files
        self._lines: dict[str, list[tuple[str, TypedScript]]] = {}
        """By the session's file, or by its id where a line names no file."""
        self._unused: dict[str, str] = {}
        for file in files:
            for where, data in json_objects(file):
                line = validated(TypedScript, data, where)
                if line.labels or line.note:
                    name = Path(line.session).stem if line.session else line.id or ""
                    self._lines.setdefault(name, []).append((where, line))
                    self._unused.setdefault(name, where)
        if files and not self._lines:
            raise InputError(f"There are no labels or notes in {', '.join(map(str, files))}.")

    def marks(self, key: str, session: Session, grading: Grading) -> dict[str, Mark]:
        """By criterion. Several reviewers' notes are joined, and their labels must agree."""
        marks: dict[str, Mark] = {}
        for name in dict.fromkeys((key, session.id)):
            self._unused.pop(name, None)
            for where, line in self._lines.get(name, ()):
                _require_same(session, line, where)
                for id, mark in _marks(line, grading, where):
                    marks[id] = _joined(marks.get(id, Mark()), mark, f"{where}: {id}")
        return marks

    def require_all_used(self, run: str) -> None:
        for name, where in self._unused.items():
            raise InputError(
                f"{where}: {run} has no session '{name}', so these labels are for another run."
            )


def _require_same(session: Session, line: TypedScript, where: str) -> None:
    """Two runs of one scenario have the same file names and ids."""
    answers = [turn.answer for turn in (line, *line.turns)]
    tools = [call.tool for turn in (line, *line.turns) for call in turn.steps]
    if answers != [turn.answer for turn in session.turns][: len(answers)] or (
        line.session and tools != [step.tool for step in session.steps]
    ):
        raise InputError(
            f"{where}: in this run, {session.id} has another answer or other calls, so these "
            "labels are for another run."
        )


def _marks(line: TypedScript, grading: Grading, where: str) -> Iterator[tuple[str, Mark]]:
    ids = [grade.id for grade in (*grading.criteria, *grading.guards, *grading.advisory)]
    for id, given in (line.labels or {}).items():
        if id not in ids:
            raise InputError(f"{where}: {line.id} has no verdict '{id}'. {did_you_mean(id, ids)}")
        match str(given).strip().lower():
            case "pass":
                yield id, Mark("pass")
            case "fail":
                yield id, Mark("fail")
            case _:
                raise InputError(f"{where}: the label of {id} must be pass or fail, not '{given}'.")
    notes: dict[str, list[str]] = {}
    about = WHOLE_SESSION
    # A note begins "C-004: ", and its further lines are indented.
    for text in str(line.note).split("\n") if line.note else ():
        if named := next((id for id in ids if text.startswith(f"{id}: ")), None):
            about = named
        notes.setdefault(about, []).append(text.removeprefix(f"{named}: " if named else "  "))
    yield from ((id, Mark(note="\n".join(lines))) for id, lines in notes.items())


def _joined(earlier: Mark, later: Mark, what: str) -> Mark:
    if earlier.label and later.label and earlier.label != later.label:
        raise InputError(
            f"{what} is labelled {later.label} here, and {earlier.label} on an earlier line. "
            "Keep one of the two."
        )
    notes = dict.fromkeys(filter(None, (earlier.note, later.note)))
    return Mark(earlier.label or later.label, "\n".join(notes))
