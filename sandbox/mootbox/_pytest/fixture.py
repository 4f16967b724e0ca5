"""What the `moot` fixture gives a test."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from mootbox._api import AgentSpec, JudgeSpec, MapFile, Result, ScenarioSpec, arun_with, run_with
from mootbox._recorder import Recorder
from mootbox._run.signals import terminated_as_interrupted
from mootbox.kit import InputError

if TYPE_CHECKING:
    from mootbox._pytest.plan import Plan


class Moot:
    """`mootbox.run` with the configured agent and judge as defaults. It saves every session."""

    def __init__(self, plan: "Plan") -> None:
        self._plan = plan

    def run(
        self,
        scenario: ScenarioSpec,
        agent: "AgentSpec | None" = None,
        *,
        judge: "JudgeSpec | None" = None,
        settings: Mapping[str, Any] | None = None,
        map: MapFile = None,
    ) -> Result:
        map = map or self._plan.map_of(self._plan.current)
        with terminated_as_interrupted():
            return run_with(self._recorder(judge), scenario, self._agent(agent), settings, map=map)

    async def arun(
        self,
        scenario: ScenarioSpec,
        agent: "AgentSpec | None" = None,
        *,
        judge: "JudgeSpec | None" = None,
        settings: Mapping[str, Any] | None = None,
        map: MapFile = None,
    ) -> Result:
        map = map or self._plan.map_of(self._plan.current)
        return await arun_with(
            lambda: self._recorder(judge), scenario, self._agent(agent), settings, map
        )

    def _recorder(self, judge: object) -> Recorder:
        return self._plan.recorder(self._plan.current, judge)

    def _agent(self, given: object) -> object:
        if given is not None:
            return given
        agents = self._plan.current.agents
        # Falling back on the reference agent would turn a forgotten option into a pass.
        if len(agents) != 1:
            raise InputError(
                "Pass the test an agent, or name exactly one with --mootbox-agent or as `agent` "
                "under [tool.mootbox] in pyproject.toml."
            )
        return self._plan.anchored(agents[0])
