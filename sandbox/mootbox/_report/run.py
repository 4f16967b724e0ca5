"""A run as a report reads it: one session at a time, each with one of its gradings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias

from mootbox._grading.grader import FINISHED
from mootbox._session.model import Grading, Session
from mootbox._session.store import RunFolder
from mootbox.kit import Grade, InputError, track

Kind: TypeAlias = Literal["criterion", "guard", "advisory"]

_READ_AT_ONCE = 500
_NOT_GRADED = "This session has not been graded. Run `mootbox grade`."
_FINISHED_WORDING = "The agent finishes: it does not crash, or run past its steps or time."


@dataclass(frozen=True)
class Item:
    """A verdict, beside the words that it answers."""

    kind: Kind
    wording: str
    grade: Grade
    title: str | None = None
    scale: dict[int, str] | None = None
    pass_mark: int | None = None


@dataclass(frozen=True)
class Entry:
    run: "Run"
    key: str
    session: Session
    grading: Grading
    grading_name: str | None
    """`None` for a session that was saved and never graded."""

    @property
    def file(self) -> str:
        """The session's path within the run's folder."""
        return f"sessions/{self.key}.json"

    @property
    def base_id(self) -> str:
        return self.session.scenario.base_id

    @property
    def agent(self) -> str:
        """The agent's name, and its run's where several runs are shown together."""
        name = self.session.agent.name
        return f"{name} ({self.run.name})" if self.run.among_others else name

    @cached_property
    def items(self) -> list[Item]:
        grading, rubric = self.grading, self.grading.scenario
        criteria = {each.id: each for each in (*rubric.criteria, *rubric.advisory)}
        guards = {each.id: each.description for each in rubric.guards}
        guards[FINISHED] = _FINISHED_WORDING

        def item(kind: Kind, grade: Grade) -> Item:
            if (each := criteria.get(grade.id)) is None:
                return Item(kind, guards.get(grade.id, ""), grade)
            return Item(kind, each.match_criteria, grade, each.title, each.scale, each.pass_mark)

        return [
            *(item("criterion", grade) for grade in grading.criteria),
            *(item("guard", grade) for grade in grading.guards),
            *(item("advisory", grade) for grade in grading.advisory),
        ]


class Run:
    def __init__(self, folder: RunFolder, grading: str | None = None) -> None:
        """With no `grading`, each session has its newest."""
        self.folder = folder
        self.name = folder.root.resolve().name
        self.among_others = False
        self.missing, self.unfinished = folder.missing(), folder.unfinished()
        self.gradings = folder.gradings()
        self._shown = self.gradings[::-1] if grading is None else [self._named(grading)]

    def _named(self, grading: str) -> str:
        for name in self.gradings:
            if name.lstrip("0") == grading.lstrip("0"):
                return name
        has = ", ".join(self.gradings) or "none"
        raise InputError(f"{self.folder.root} has no grading {grading}. It has: {has}.")

    def holds(self, path: Path) -> bool:
        """Whether the path lies among the run's saved sessions, grades, inputs and records."""
        root = self.folder.root.resolve()
        kept = (*(root / name for name in ("sessions", "grades", "blobs")), *root.glob("*.json*"))
        return any(map(path.resolve().is_relative_to, kept))

    def __iter__(self) -> Iterator[Entry]:
        keys = self.folder.keys()
        for key in track(keys, "Reading sessions") if len(keys) > _READ_AT_ONCE else keys:
            yield self._entry(key)

    def _entry(self, key: str) -> Entry:
        for name in self._shown:
            if result := self.folder.result(key, name):
                return Entry(self, key, result.session, result.grading, name)
        # An interrupted run still gets its report, and what was not graded is no pass.
        session = self.folder.session(key)
        criteria = tuple(
            Grade(id=each.id, verdict="undecided", by="check", reason=_NOT_GRADED)
            for each in session.scenario.criteria
        )
        grading = Grading(
            scenario=session.scenario, judge="none", outcome="undecided", criteria=criteria
        )
        return Entry(self, key, session, grading, None)


def side_by_side(runs: Sequence[Run]) -> None:
    """Give runs that are shown together names that tell them apart."""
    names = [run.name for run in runs]
    for number, run in enumerate(runs, 1):
        run.among_others = len(runs) > 1
        if names.count(run.name) > 1:
            run.name = f"{run.name}, run {number}"


def entries(runs: Sequence[Run]) -> Iterator[Entry]:
    for run in runs:
        yield from run
