"""Runs one scenario from Python."""

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from contextvars import copy_context
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from mootbox._agents.spec import resolve_agent
from mootbox._fuzz.worlds import World
from mootbox._recorder import Recorder
from mootbox._rules.catalogue import add_checks
from mootbox._run.naming import names_for
from mootbox._run.one import run_session
from mootbox._scenario.load import load_scenario
from mootbox._scenario.model import Scenario
from mootbox._session import model
from mootbox.kit import AgentFunction, Change, Step

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

    from langchain_core.language_models import BaseChatModel

    from mootbox._agents.chat import ChatAgent
    from mootbox._judges.protocol import Question

ScenarioSpec: TypeAlias = str | os.PathLike[str] | World
MapFile: TypeAlias = str | os.PathLike[str] | None
AgentSpec: TypeAlias = "str | AgentFunction | BaseChatModel | ChatAgent"
JudgeSpec: TypeAlias = "str | Callable[[Question], Any] | BaseChatModel"


class Result(model.Result):
    """A graded session. It is true only if it passed, so `assert result` cannot pass wrongly."""

    @property
    def answer(self) -> str:
        """The agent's last message to the user."""
        return self.session.answer

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.session.steps

    @property
    def changes(self) -> tuple[Change, ...]:
        return self.session.changes

    def assert_passed(self) -> None:
        """Unless everything passed, raise `AssertionError` with the evidence and the diff."""
        __tracebackhide__ = True
        if not self:
            from mootbox._output.failure import describe_failure

            open_grades = [grade for grade in self.grades.values() if grade.verdict != "pass"]
            raise AssertionError(describe_failure(self, open_grades))

    def __bool__(self) -> bool:
        return self.outcome == "pass"

    def __repr__(self) -> str:
        others = (f", {g.id} {g.verdict}" for g in self.grades.values() if g.verdict != "pass")
        return f"<Result {self.session.id}: {self.outcome}{''.join(others)}>"


def run(
    scenario: ScenarioSpec,
    agent: AgentSpec,
    *,
    judge: JudgeSpec = "embedded",
    settings: Mapping[str, Any] | None = None,
    out: str | os.PathLike[str] | None = None,
    map: MapFile = None,
    checks: Sequence[str | os.PathLike[str]] = (),
) -> Result:
    """Run an agent on a scenario (a built-in id, a path or a `World`), and grade the session.

    `agent` and `judge` are each a function, a LangChain chat model, or a command-line SPEC.
    `map` is a file of the agent's own names for the tools.
    `settings` override the environment's. The session is added to the run in `out`, if given.
    `checks` are files of your own `@check` functions. Bad input raises `InputError`; an agent's
    crash is a failed result.
    """
    add_checks(Path(each) for each in checks)
    return run_with(Recorder.of(judge, out), scenario, agent, settings, map=map)


async def arun(
    scenario: ScenarioSpec,
    agent: AgentSpec,
    *,
    judge: JudgeSpec = "embedded",
    settings: Mapping[str, Any] | None = None,
    out: str | os.PathLike[str] | None = None,
    map: MapFile = None,
    checks: Sequence[str | os.PathLike[str]] = (),
) -> Result:
    """`run`, without blocking the event loop. An async function runs on the caller's loop."""
    add_checks(Path(each) for each in checks)
    return await arun_with(lambda: Recorder.of(judge, out), scenario, agent, settings, map)


def run_with(
    recorder: Recorder,
    scenario: ScenarioSpec | Scenario,
    agent: object,
    settings: Mapping[str, Any] | None = None,
    loop: "AbstractEventLoop | None" = None,
    cancel: threading.Event | None = None,
    session_id: str | None = None,
    map: MapFile = None,
) -> Result:
    if isinstance(scenario, World):
        loaded, origin = scenario._scenario, scenario._origin
    else:
        loaded = origin = scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
    loaded = loaded.with_settings(settings or {})
    player = resolve_agent(agent, origin)
    names = names_for(map, [loaded])
    recorder.grader.prepare(loaded)
    recorder.open()
    session = run_session(loaded, player, session_id, loop=loop, cancel=cancel, names=names)
    result = recorder.record(session)
    return Result(result.session, result.grading, result.path)


async def arun_with(
    recorder: Callable[[], Recorder],
    scenario: ScenarioSpec,
    agent: object,
    settings: Mapping[str, Any] | None,
    map: MapFile,
) -> Result:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    loop, cancel = asyncio.get_running_loop(), threading.Event()

    def session() -> Result:
        return run_with(recorder(), scenario, agent, settings, loop, cancel, map=map)

    # A thread of its own: sessions that filled the loop's pool would starve their own agents.
    thread = ThreadPoolExecutor(max_workers=1)
    try:
        return await loop.run_in_executor(thread, copy_context().run, session)
    finally:
        cancel.set()
        thread.shutdown(wait=False)
