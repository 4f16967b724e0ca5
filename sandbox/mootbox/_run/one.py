"""Runs one agent in one fresh environment."""

import sys
import threading
from contextlib import suppress
from contextvars import copy_context
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from mootbox._agents.base import Agent
from mootbox._agents.blame import Blame, blame_for
from mootbox._agents.throttle import Throttle, Throttled
from mootbox._models.faults import Fault
from mootbox._scenario.model import Scenario
from mootbox._session.live import LiveSession
from mootbox._session.model import Session
from mootbox._session.names import Names
from mootbox._session.stopwatch import STOPWATCH, Stopwatch
from mootbox.kit._errors import SessionEnded

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_POLL = 0.25
_GRACE = 0.2
_TRIES_WHEN_RATE_LIMITED = 5
_LONGEST_CALL = 900
"""For one tool, which may have a model to download or an index to build."""
_THROTTLES: WeakKeyDictionary[Agent, Throttle] = WeakKeyDictionary()


class Cancelled(BaseException):
    """The run was stopped. The session that was cut short says nothing of its agent."""


def run_session(
    scenario: Scenario,
    agent: Agent,
    session_id: str | None = None,
    *,
    loop: "AbstractEventLoop | None" = None,
    cancel: threading.Event | None = None,
    names: Names | None = None,
) -> Session:
    """An async agent runs on `loop`, which must not be this thread's, or else on a shared one.

    `names` are for users' agents: scripts and an environment's own agents know ours.
    """
    if agent.may_hang:
        live, blame = _timed(scenario, agent, loop, cancel or threading.Event(), names)
    else:
        live = LiveSession(scenario)
        blame = _play(agent, live)
    if blame:
        live.end(blame.ending, blame.detail)
    return live.finish(session_id or scenario.id, agent.identity)


def _play(agent: Agent, live: LiveSession) -> Blame | None:
    try:
        agent.play(live)
    except BaseException as error:
        # Ctrl-C is the caller's, and so is a test framework's signal to skip or to stop a test.
        is_a_crash = isinstance(error, Exception | SystemExit | BaseExceptionGroup | SessionEnded)
        if agent.is_called_plainly and not is_a_crash and type(error).__name__ != "CancelledError":
            raise
        return None if live.message is None else blame_for(error)
    return None


def _timed(
    scenario: Scenario,
    agent: Agent,
    loop: "AbstractEventLoop | None",
    cancel: threading.Event,
    names: Names | None,
) -> tuple[LiveSession, Blame | None]:
    """Starts again only after a rate limit, which is no fault of the agent's."""
    from mootbox._models.retries import retried

    throttle = _THROTTLES.setdefault(agent, Throttle())
    last: list[tuple[LiveSession, Blame | None]] = []

    def attempt() -> None:
        stopwatch = Throttled(throttle, scenario.timeout, loop)
        try:
            stopwatch.enter()
            with stopwatch.paused():
                live = LiveSession(scenario, names)
            live, blame = _Watch(agent, live, stopwatch, cancel).result()
            last[:] = [(live, blame)]
            if blame and blame.rate_limit:
                stopwatch.refused()
                raise blame.rate_limit
            stopwatch.got_through()
        finally:
            stopwatch.leave()

    with suppress(Fault):
        retried(attempt, {"rate_limit": _TRIES_WHEN_RATE_LIMITED}, cancel.wait)
    return last[0]


def _is_in_a_loop() -> bool:
    with suppress(KeyError, RuntimeError):
        return bool(sys.modules["asyncio"].get_running_loop())
    return False


class _Watch:
    """An agent on one thread, and its clock on another."""

    def __init__(
        self, agent: Agent, live: LiveSession, stopwatch: Stopwatch, cancel: threading.Event
    ) -> None:
        self._agent, self._live, self._stopwatch, self._cancel = agent, live, stopwatch, cancel
        self._returned = threading.Event()
        self._blame: Blame | None = None

    def result(self) -> tuple[LiveSession, Blame | None]:
        here, aside = self._keep_time, self._play
        # A function may call `asyncio.run`, which it cannot do inside a notebook's running loop.
        if self._agent.is_called_plainly and not _is_in_a_loop():
            here, aside = aside, here
        if not self._cancel.is_set():
            # A daemon, so that a request that never returns cannot keep the process alive.
            threading.Thread(target=copy_context().run, args=(aside,), daemon=True).start()
            here()
        if self._cancel.is_set():
            raise Cancelled
        if self._is_tool_hung():
            # The call still holds its session's lock, so that session can never be finished.
            stand_in = LiveSession(self._live.scenario)
            stand_in.steps = list(self._live.steps)
            detail = f"A tool gave no result in {_LONGEST_CALL} seconds."
            return stand_in, Blame("harness_error", detail)
        return self._live, self._blame

    def _play(self) -> None:
        token = STOPWATCH.set(self._stopwatch)
        try:
            self._blame = _play(self._agent, self._live)
        finally:
            STOPWATCH.reset(token)
            self._returned.set()

    def _keep_time(self) -> None:
        live, stopwatch = self._live, self._stopwatch
        try:
            # The time that our own tools take is not the agent's.
            while (remaining := stopwatch.remaining() + live.tool_seconds[0]) > 0:
                if self._returned.wait(min(remaining, _POLL)):
                    return
                if self._cancel.is_set() or self._is_tool_hung():
                    return
            if cause := stopwatch.held_up():
                live.end("harness_error", cause)
            live.time_out()
        finally:
            if not self._returned.is_set():
                if not self._is_tool_hung():  # or this would wait for the tool
                    live.end("abandoned", "The run was interrupted.")
                stopwatch.stop()
                self._returned.wait(_GRACE)

    def _is_tool_hung(self) -> bool:
        return self._live.tool_seconds[1] > _LONGEST_CALL
