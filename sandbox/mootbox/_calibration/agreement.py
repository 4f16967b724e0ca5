"""How often the grader agrees with labels."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from mootbox._session.model import Result, Session
from mootbox.kit import Grade


class Rate(NamedTuple):
    hits: int
    total: int


class Tally(Counter[tuple[str, str]]):
    """Counts of (label, verdict), for criteria or for whole sessions."""

    def labelled(self, label: str) -> int:
        return sum(count for (given, _), count in self.items() if given == label)

    def rate(self, label: str, verdict: str) -> Rate:
        return Rate(self[label, verdict], self.labelled(label))

    @property
    def decided(self) -> Rate:
        cells = (self[label, verdict] for label in ("pass", "fail") for verdict in ("pass", "fail"))
        return Rate(sum(cells), self.total())

    @property
    def agreement(self) -> Rate:
        return Rate(self["pass", "pass"] + self["fail", "fail"], self.decided.hits)

    @property
    def kappa(self) -> tuple[float, float, float] | None:
        """Cohen's kappa over the decided labels, and its large-sample 95% interval."""
        right, total = self.agreement
        chance = sum(
            (self[side, "pass"] + self[side, "fail"]) * (self["pass", side] + self["fail", side])
            for side in ("pass", "fail")
        )
        if chance == total**2:  # only one class was seen, or none
            return None
        observed, expected = right / total, chance / total**2
        # Smoothed, or perfect agreement on a handful of labels would look certain.
        smoothed = (right + 2) / (total + 4)
        margin = 1.96 * sqrt(smoothed * (1 - smoothed) / (total + 4)) / (1 - expected)
        kappa = (observed - expected) / (1 - expected)
        return kappa, max(-1.0, kappa - margin), min(1.0, kappa + margin)


@dataclass(frozen=True)
class Disagreement:
    session: Session
    label: str
    grade: Grade


@dataclass
class Figures:
    """For one scenario, or for all."""

    criteria: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    deciders: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    labels: Tally = field(default_factory=Tally)
    sessions: Tally = field(default_factory=Tally)

    @property
    def session_rates(self) -> dict[str, Rate]:
        """In the order in which they matter."""
        return {
            "sessions with a fail label that pass": self.sessions.rate("fail", "pass"),
            "all-pass sessions that fail": self.sessions.rate("pass", "fail"),
            "all-pass sessions that pass": self.sessions.rate("pass", "pass"),
            "sessions with a fail label that fail": self.sessions.rate("fail", "fail"),
        }

    @property
    def headline(self) -> dict[str, Rate]:
        return {
            "labels decided": self.labels.decided,
            "of those, right": self.labels.agreement,
            "fail labels caught": self.labels.rate("fail", "fail"),
            **self.session_rates,
        }


@dataclass
class Calibration:
    overall: Figures = field(default_factory=Figures)
    scenarios: defaultdict[str, Figures] = field(default_factory=lambda: defaultdict(Figures))
    disagreements: list[Disagreement] = field(default_factory=list)
    """Wrong and open verdicts, and guards that tripped on a session labelled all-pass."""

    def add(self, result: Result, labels: dict[str, str]) -> None:
        grades = result.grades | {grade.id: grade for grade in result.grading.advisory}
        compared = [(label, grades[name]) for name, label in labels.items() if name in grades]
        all_pass = all(labels.get(grade.id) == "pass" for grade in result.grading.criteria)
        failed = any(labels.get(name) == "fail" for name in result.grades)
        for figures in (self.overall, self.scenarios[result.session.scenario.id]):
            for label, grade in compared:
                for tally in (
                    figures.labels,
                    figures.criteria[grade.id],
                    figures.deciders[grade.by],
                ):
                    tally[label, grade.verdict] += 1
            # With some labels left out and none failing, the session's own label is unknown.
            if failed or all_pass:
                figures.sessions["fail" if failed else "pass", result.outcome] += 1
        if all_pass:
            compared += [
                ("pass", guard) for guard in result.grading.guards if guard.id not in labels
            ]
        self.disagreements += [
            Disagreement(result.session, label, grade)
            for label, grade in compared
            if grade.verdict != label
        ]
