"""Counts a run's results as they pass, in memory that does not grow with the run."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import comb
from typing import Any

from mootbox._grading.grader import a_judge_could_settle
from mootbox._judges.protocol import LOCAL_JUDGES
from mootbox._session.model import Grading, Result, Usage
from mootbox._statistics import rate_with_interval, wilson
from mootbox.kit._record import Verdict

VERDICTS: tuple[Verdict, ...] = ("pass", "fail", "undecided", "error")


class Counts(Counter[Verdict]):
    @property
    def trials(self) -> int:
        """An error says nothing of the agent, so it is counted apart. Undecided is no pass."""
        return self.total() - self["error"]

    @property
    def rate(self) -> str:
        return rate_with_interval(self["pass"], self.trials)

    def pass_power(self, k: int) -> float | None:
        """pass^k: the chance that k trials all pass, estimated without bias."""
        return comb(self["pass"], k) / comb(self.trials, k) if k <= self.trials else None

    def as_json(self, powers: list[int]) -> dict[str, Any]:
        return {verdict: self[verdict] for verdict in VERDICTS} | {
            "rate": self.pass_power(1),
            "interval": wilson(self["pass"], self.trials),
            "pass^k": {k: self.pass_power(k) for k in powers},
        }


@dataclass(kw_only=True)
class Totals:
    """The outcomes of some sessions, and what they took."""

    outcomes: Counts = field(default_factory=Counts)
    seconds: float = 0
    counted: int = 0
    """The sessions whose tokens are known."""
    input_tokens: int = 0
    output_tokens: int = 0

    def count(self, outcome: Verdict, usage: Usage) -> None:
        self.outcomes[outcome] += 1
        self.seconds += usage.seconds
        self.counted += usage.tokens is not None
        self.input_tokens += usage.input_tokens or 0
        self.output_tokens += usage.output_tokens or 0

    @property
    def tokens(self) -> int | None:
        return self.input_tokens + self.output_tokens if self.counted else None

    @property
    def mean_tokens(self) -> float | None:
        return None if self.tokens is None else self.tokens / self.counted

    @property
    def mean_seconds(self) -> float | None:
        return self.seconds / self.outcomes.total() if self.outcomes else None

    def usage_as_json(self) -> dict[str, Any]:
        return {
            "seconds": round(self.seconds, 3),
            "input_tokens": self.input_tokens if self.counted else None,
            "output_tokens": self.output_tokens if self.counted else None,
        }


@dataclass
class Group(Totals):
    """The sessions of one agent in one scenario."""

    scenario: str
    agent: str
    criteria: defaultdict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))
    guards: Counter[str] = field(default_factory=Counter)
    """How often each was tripped."""


def passed_on_the_small_judge(grading: Grading) -> bool:
    if grading.outcome != "pass" or grading.judge not in LOCAL_JUDGES:
        return False
    return any(grade.by == "judge" for grade in (*grading.criteria, *grading.guards))


class Tally:
    def __init__(self) -> None:
        self.outcomes = Counts()
        self.left_open = 0
        """Undecided verdicts that an LLM judge has not seen."""
        self.on_the_small_judge = 0
        self.groups: dict[tuple[str, str], Group] = {}

    def add(self, result: Result) -> None:
        session, grading = result.session, result.grading
        self.outcomes[result.outcome] += 1
        if grading.judge in LOCAL_JUDGES:
            self.left_open += sum(map(a_judge_could_settle, result.grades.values()))
        self.on_the_small_judge += passed_on_the_small_judge(grading)
        key = session.scenario.digest, session.agent.name
        if (group := self.groups.get(key)) is None:
            group = self.groups[key] = Group(session.scenario.id, session.agent.name)
        group.count(result.outcome, session.usage)
        for grade in grading.criteria:
            group.criteria[grade.id][grade.verdict] += 1
        group.guards.update(grade.id for grade in grading.guards if grade.verdict == "fail")

    def as_json(self, repeat: int) -> dict[str, Any]:
        powers = sorted({*range(1, min(repeat, 10) + 1), repeat})
        groups = [
            {
                "scenario": group.scenario,
                "agent": group.agent,
                **group.outcomes.as_json(powers),
                "criteria": {name: each.as_json(powers) for name, each in group.criteria.items()},
                "guards_tripped": group.guards,
                **group.usage_as_json(),
            }
            for group in self.groups.values()
        ]
        return {"format": "mootbox-summary", "version": 1, "groups": groups}
