"""A scenario as tests: its sessions, and one test for each of its criteria and guards."""

from collections.abc import Iterator, Sequence, Set
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from mootbox._api import run_with
from mootbox._config import Config, from_here
from mootbox._output.gate import Gate
from mootbox._output.tally import Counts
from mootbox._output.text import printable
from mootbox._pytest.mistake import Mistake
from mootbox._pytest.plan import PLAN
from mootbox._scenario.load import load_scenarios, scenario_path, with_suites
from mootbox._scenario.model import FINISHED, Scenario
from mootbox._session.model import NOT_THE_AGENTS_FAULT, Result
from mootbox._session.secrets import redacted, redacted_spec
from mootbox._session.store import session_key
from mootbox.kit import Grade, InputError
from mootbox.kit._record import Verdict

_PASS_RATE = "PASS-RATE"
"""With a gate: each criterion can reach the rate while whole sessions do not."""
_NO_AGENT = (
    "No agent is named for this scenario. Name one with --mootbox-agent, or as `agent` under "
    "[tool.mootbox] in pyproject.toml. To try the scenario itself, name the agent `reference`."
)


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator["ScenarioSessions | Mistake"]:
        return _sessions(self, self.path, None)


class NamedScenario(pytest.Collector):
    """One that an option or `[tool.mootbox]` asks for. It may lie inside the installed package."""

    def __init__(self, *, source: str, project: Config, **node: Any) -> None:
        super().__init__(**node)
        self._source, self._project = source, project

    def collect(self) -> Iterator["ScenarioSessions | Mistake"]:
        return _sessions(self, self._source, self._project)


def named_scenarios(
    session: pytest.Session, wanted: Sequence[tuple[str, Config]], collected: Set[Path]
) -> Iterator[NamedScenario]:
    plan = session.config.stash[PLAN]
    files = (path.resolve() for path in collected if path.suffix.lower() in (".yaml", ".yml"))
    seen = {(path, plan.nearest(path.parent).root) for path in files}
    several = len({project.root for _, project in wanted}) > 1
    each_one = ((each, project) for name, project in wanted for each in with_suites([name]))
    for name, project in each_one:
        try:
            path = scenario_path(name, plan.base).resolve()
        except InputError:
            path = plan.base / name  # collecting it reports the mistake
        if (path, project.root) not in seen:
            seen.add((path, project.root))
            # A built-in's id follows anyway, as the name of its session.
            label = Path(name).as_posix() if Path(name).suffix else "mootbox"
            if several and project.root:
                label += f"[{from_here(project.root).as_posix()}]"
            node = {"name": label, "nodeid": label, "source": name, "project": project}
            yield NamedScenario.from_parent(session, **node)


def number_sessions(items: Sequence[pytest.Item]) -> int:
    """Every process of a test run selects the same tests, and so gives out the same keys."""
    count = 0
    for node in dict.fromkeys(item.parent for item in items if isinstance(item, GradeItem)):
        node.first = count
        count += node.project.repeat or 1
    return count


def _sessions(
    parent: pytest.Collector, source: str | Path, project: Config | None
) -> Iterator["ScenarioSessions | Mistake"]:
    plan = parent.config.stash[PLAN]
    try:
        project = project or plan.nearest(parent.path.parent)
        scenarios = load_scenarios(source, plan.base)
    except InputError as error:
        raise parent.CollectError(printable(str(error))) from error
    for scenario in scenarios:
        if not project.agents:
            yield Mistake.from_parent(parent, name=scenario.id, message=_NO_AGENT)
        for agent in project.agents:
            name = scenario.id + f"[{redacted_spec(agent)}]" * (len(project.agents) > 1)
            yield ScenarioSessions.from_parent(
                parent, name=name, scenario=scenario, agent=agent, project=project
            )


class ScenarioSessions(pytest.Collector):
    """One agent in one scenario, as many times as it is to be repeated."""

    def __init__(self, *, scenario: Scenario, agent: str, project: Config, **node: Any) -> None:
        super().__init__(**node)
        self._scenario, self._agent, self.project = scenario, agent, project
        self.gate = Gate(Fraction(project.min_pass_rate or 1))
        self.first = 0
        """The number of its first session in the run."""
        self._results: list[Result] = []
        self.add_marker("mootbox")
        self.extra_keyword_matches.update(filter(None, (scenario.family, *scenario.tags)))
        if self.config.pluginmanager.has_plugin("xdist"):
            # With `--dist loadgroup`, no worker then waits for another's session.
            self.add_marker(pytest.mark.xdist_group(self._scenario.digest[:12]))

    def collect(self) -> Iterator["GradeItem"]:
        guards = () if self.project.rubric_only else self._scenario.guards
        ids = [each.id for group in (self._scenario.criteria, guards) for each in group]
        for name in dict.fromkeys([*ids, FINISHED, *[_PASS_RATE] * (self.gate.least < 1)]):
            yield GradeItem.from_parent(self, name=name)

    def results(self) -> list[Result]:
        from mootbox._pytest.once import once

        repeat = self.project.repeat or 1
        for index in range(len(self._results), repeat):
            name = self._scenario.id + f"#{index + 1}" * (repeat > 1)
            key = session_key(self.first + index, name)
            self._results.append(once(self.config.stash[PLAN], key, partial(self._run, name, key)))
        return self._results

    def _run(self, name: str, key: str) -> Result:
        plan = self.config.stash[PLAN]
        recorder, agent = plan.recorder(self.project, key=key), plan.anchored(self._agent)
        return run_with(
            recorder, self._scenario, agent, session_id=name, map=plan.map_of(self.project)
        )

    def teardown(self) -> None:
        self._results = []  # they are on disk, and a run may have thousands


class GradeItem(pytest.Item):
    """A fault of the harness or a provider is an error in set-up; any other non-pass fails."""

    parent: ScenarioSessions

    def setup(self) -> None:
        try:
            results = self.parent.results()
        except InputError as error:
            raise pytest.fail.Exception(printable(redacted(str(error))), pytrace=False) from None
        self._counts = Counts(self._verdict(result) for result in results)
        self._outcome = self.parent.gate.verdict(self._counts)
        example = next((r for r in results if self._verdict(r) == self._outcome), results[0])
        self.user_properties += [("verdict", self._outcome), ("session", str(example.path))]
        if len(results) > 1:
            self.user_properties.append(("pass rate", self._counts.pass_power(1)))
        if self._outcome == "error":
            self.runtest()

    def runtest(self) -> None:
        if self._outcome == "pass":
            return
        from mootbox._output.failure import describe_failure

        results = self.parent.results()
        example = next(each for each in results if self._verdict(each) == self._outcome)
        grades = example.grades.values() if self.name == _PASS_RATE else [self._grade(example)]
        text = describe_failure(example, [grade for grade in grades if grade.verdict != "pass"])
        if len(results) > 1:
            text = f"{self.parent.gate.explain(self._counts)}. For example:\n{text}"
        pytest.fail(text, pytrace=False)

    def _verdict(self, result: Result) -> Verdict:
        return result.outcome if self.name == _PASS_RATE else self._grade(result).verdict

    def _grade(self, result: Result) -> Grade:
        if self.name in result.grades:
            return result.grades[self.name]
        session = result.session
        if self.name == FINISHED and session.ended_by == "answer":
            return Grade(id=FINISHED, verdict="pass", by="check", reason="The agent finished.")
        assert session.ended_by in NOT_THE_AGENTS_FAULT, "only such a session has no guards"
        return Grade(id=self.name, verdict="error", by="check", reason=session.ending_detail or "")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.parent.name} {self.name}"
