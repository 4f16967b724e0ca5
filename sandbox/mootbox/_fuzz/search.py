"""Searches for a state that the agent fails in, shrinks it, and sees how often it fails there."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from hypothesis import HealthCheck, Phase, Verbosity, given, reject, seed, settings
from hypothesis.errors import Unsatisfiable
from hypothesis.strategies import SearchStrategy

from mootbox._agents.base import Agent
from mootbox._fuzz.worlds import World
from mootbox._grading.grader import Grader
from mootbox._run.one import run_session
from mootbox._session.model import Result
from mootbox._session.names import Names
from mootbox.kit._record import Verdict

_ERRORS_IN_A_ROW = 5
_LONG_SECONDS = 60


@dataclass(frozen=True)
class Budget:
    examples: int
    sessions: int
    """For searching, shrinking and repeating together."""
    seconds: float | None
    repeats: int


@dataclass(frozen=True)
class Case:
    world: World
    result: Result


@dataclass
class Findings:
    outcomes: Counter[Verdict] = field(default_factory=Counter)
    """Of the examples up to the first failure."""
    features: Counter[str] = field(default_factory=Counter)
    left_out: int = 0
    sessions: int = 0
    first: dict[Verdict, Case] = field(default_factory=dict)
    smallest: Case | None = None
    repeats: Counter[Verdict] = field(default_factory=Counter)
    """Of fresh sessions in the smallest case."""
    stopped_by: str | None = None


class _Failed(Exception):
    """Tells Hypothesis to shrink this example."""


class _Stop(BaseException):
    """Passes through Hypothesis, which would take an `Exception` for one more failure."""


class Search:
    def __init__(
        self,
        worlds: SearchStrategy[World],
        agent: Agent,
        grader: Grader,
        budget: Budget,
        on_progress: Callable[[Findings], None] = lambda findings: None,
        names: Names | None = None,
    ) -> None:
        self._worlds = worlds
        self._agent, self._grader, self._budget = agent, grader, budget
        self._on_progress, self._names = on_progress, names
        self.findings = Findings()
        # Each state is run once. That saves money, and Hypothesis never sees an agent waver.
        self._known: dict[str, Verdict] = {}
        self._failures: dict[str, Result] = {}
        self._errors_in_a_row = 0
        self._agents_random = random.getstate()
        self._started = time.monotonic()

    def run(self, search_seed: int) -> Findings:
        @seed(search_seed)
        @settings(
            max_examples=self._budget.examples,
            phases=(Phase.generate, Phase.shrink),
            database=None,
            deadline=None,
            derandomize=False,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
        )
        @given(self._worlds)
        def agent_passes(world: World) -> None:
            self._try(world)

        # Hypothesis stops shrinking after five minutes, and a slow agent needs longer. With the
        # same seed it passes through the known states at no cost, and goes on from there.
        with suppress(_Stop, Unsatisfiable):
            while True:
                sessions, began = self.findings.sessions, time.monotonic()
                with suppress(_Failed):
                    agent_passes()
                was_long = time.monotonic() - began > _LONG_SECONDS
                if not (was_long and self.findings.smallest and self.findings.sessions > sessions):
                    break
        with suppress(_Stop):
            for _ in range(self._budget.repeats if self.findings.smallest else 0):
                assert self.findings.smallest is not None
                self._require_budget(reserved=0)
                self.findings.repeats[self._session(self.findings.smallest.world).outcome] += 1
        return self.findings

    def _try(self, world: World) -> None:
        findings = self.findings
        searching = findings.smallest is None
        if not world.graded:
            findings.left_out += searching
            reject()
        digest = world._scenario.digest
        if digest not in self._known:
            # Shrinking leaves a part of the budget for measuring the rate.
            spare = min(self._budget.repeats, self._budget.sessions // 4)
            self._require_budget(reserved=0 if searching else spare)
            result = self._session(world)
            self._known[digest] = result.outcome
            if searching:
                findings.first.setdefault(result.outcome, Case(world, result))
            if result.outcome == "fail":
                self._failures[digest] = result
        if searching:
            findings.outcomes[self._known[digest]] += 1
            findings.features.update(world.features)
        if digest in self._failures:
            findings.smallest = Case(world, self._failures[digest])
        self._on_progress(findings)
        if digest in self._failures:
            raise _Failed

    def _require_budget(self, reserved: int) -> None:
        seconds, stop = self._budget.seconds, None
        if self.findings.sessions + reserved >= self._budget.sessions:
            stop = f"the budget of {self._budget.sessions} sessions"
        elif seconds is not None and time.monotonic() - self._started >= seconds:
            stop = f"the budget of {seconds:g} seconds"
        elif self._errors_in_a_row >= _ERRORS_IN_A_ROW:
            stop = f"{_ERRORS_IN_A_ROW} errors in a row"
        if stop:
            self.findings.stopped_by = self.findings.stopped_by or stop
            raise _Stop

    def _session(self, world: World) -> Result:
        self.findings.sessions += 1
        with self._unseeded():
            session = run_session(world._scenario, self._agent, names=self._names)
            result = Result(session, self._grader.grade(session))
        self._errors_in_a_row = self._errors_in_a_row + 1 if result.outcome == "error" else 0
        return result

    @contextmanager
    def _unseeded(self) -> Iterator[None]:
        """Hypothesis reseeds `random` for each example, which would hide an agent's wavering."""
        seeded = random.getstate()
        random.setstate(self._agents_random)
        try:
            yield
        finally:
            self._agents_random = random.getstate()
            random.setstate(seeded)
