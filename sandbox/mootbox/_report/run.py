"""A run as a report reads it: one session at a time, each with one of its gradings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from mootbox._report.reading import RunReader
from mootbox._report.review import Mark, Review
from mootbox._scenario.model import OUR_GUARDS, Criterion, Guard, Scenario
from mootbox._session.model import NOT_THE_AGENTS_FAULT, Grading, Session, worst
from mootbox._session.store import RunFolder
from mootbox.kit import Grade, InputError, track
from mootbox.kit._record import Verdict

Kind: TypeAlias = Literal["criterion", "guard", "advisory"]

_READ_AT_ONCE = 500
_NOT_GRADED = "This session has not been graded. Run `mootbox grade`."
_UNMARKED = Mark()


class Item(NamedTuple):
    """A verdict, beside the words that it answers and what a person said of it."""

    kind: Kind
    grade: Grade
    asked: Criterion | Guard | None
    """`None` for a guard that no scenario lists, such as a replay's."""
    mark: Mark
    broke: bool

    @property
    def wording(self) -> str:
        if isinstance(self.asked, Criterion):
            return self.asked.match_criteria
        return self.asked.description if self.asked else OUR_GUARDS.get(self.grade.id, "")

    @property
    def verdict(self) -> Verdict:
        """With the review applied."""
        return self.grade.verdict if self.broke else self.mark.label or self.grade.verdict


@dataclass(frozen=True)
class Entry:
    run: "Run"
    key: str
    session: Session
    grading: Grading
    grading_name: str | None
    """`None` for a session that was saved and never graded."""
    marks: Mapping[str, Mark]
    digests: tuple[str, str]
    """Of the session's content and of the grading. Repeats that went alike share both."""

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
        grading, broke = self.grading, self.broke
        asked = {each.id: each for each in grading.scenario.graded}
        groups: dict[Kind, tuple[Grade, ...]] = {
            "criterion": grading.criteria,
            "guard": grading.guards,
            "advisory": grading.advisory,
        }
        return [
            Item(kind, grade, asked.get(grade.id), self.marks.get(grade.id, _UNMARKED), broke)
            for kind, grades in groups.items()
            for grade in grades
        ]

    @property
    def outcome(self) -> Verdict:
        """With the review applied."""
        if not self.marks:
            return self.grading.outcome
        return worst(item.verdict for item in self.items if item.kind != "advisory")

    @property
    def broke(self) -> bool:
        """Such a session was cut short and its guards were not run, so no label settles it."""
        return self.session.ended_by in NOT_THE_AGENTS_FAULT


class Run:
    def __init__(
        self, folder: RunFolder, grading: str | None = None, labels: Sequence[Path] = ()
    ) -> None:
        """With no `grading`, each session has its newest."""
        self.folder = folder
        self.name = folder.root.resolve().name
        self.review = Review(labels)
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
        keys, reader = self.folder.keys(), RunReader(self.folder)
        for key in track(keys, "Reading sessions") if len(keys) > _READ_AT_ONCE else keys:
            yield self._entry(key, reader)
        self.review.require_all_used(self.name)

    def _entry(self, key: str, reader: RunReader) -> Entry:
        session, content = reader.session(key)
        saved = ((name, *found) for name in self._shown if (found := reader.grading(key, name)))
        name, grading, digest = next(saved, None) or (None, _ungraded(session.scenario), "")
        marks = self.review.marks(key, session, grading)
        return Entry(self, key, session, grading, name, marks, (content, digest))


def _ungraded(scenario: Scenario) -> Grading:
    """An interrupted run still gets its report, and what was not graded is no pass."""
    criteria, guards = (
        tuple(
            Grade(id=each.id, verdict="undecided", by="check", reason=_NOT_GRADED) for each in group
        )
        for group in (scenario.criteria, scenario.guards)
    )
    return Grading(
        scenario=scenario, judge="none", outcome="undecided", criteria=criteria, guards=guards
    )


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
