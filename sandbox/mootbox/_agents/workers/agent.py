"""The harness's end of an agent in worker processes. `hosted.py` is the other end.

The environment stays here, so the calls that were made before a death are kept and graded.
"""

import os
import sys
import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty

from pydantic_core import to_json

from mootbox._agents.base import Agent
from mootbox._agents.blame import Blame, Blamed
from mootbox._agents.process import resident_bytes
from mootbox._agents.source import Source
from mootbox._agents.workers.launcher import Launcher, variables
from mootbox._agents.workers.worker import Lane, Worker
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from mootbox._session.stopwatch import Stopwatch, current_stopwatch
from mootbox.kit import InputError

_MEMORY = 1_250_000_000
"""For one agent's workers, each counted as if it shared nothing."""
_FEWEST_WORKERS = 8
_SECONDS_TO_SETTLE = 15
_SECONDS_TO_IMPORT = 900
_STARTS_AT_ONCE = min(_FEWEST_WORKERS, 2 * (os.cpu_count() or 1))
"""Or their imports would starve the sessions whose clocks are already running."""
_WHO = "It is not known which of the sessions in it is to blame. Go on with --resume --isolate."
_KEPT = 4
_AGENTS: dict[tuple[str, Path], "WorkerAgent"] = {}
_LOCK = threading.Lock()


class WorkerAgent(Agent):
    """A session has a worker to itself while memory allows, and else shares one on a thread."""

    source: Source

    def __init__(self, spec: str, paths: Sequence[str] = (), isolates: bool = False) -> None:
        """Raises `InputError` if it cannot be imported.

        `paths` go before this process's own. If it `isolates`, sessions never share a worker.
        """
        self._spec, self.isolates = spec, isolates
        self._launcher = Launcher([*paths, *sys.path])
        self._settled = threading.Event()
        self._changed = threading.Condition()
        self._starting = 0
        self._most: int | None = None
        self._may_share = True
        self.close = weakref.finalize(self, self._launcher.close)
        try:
            worker, self.identity, self.source = self._started()
        except BaseException:
            self.close()
            raise
        self._workers = [worker]

    def play(self, live: LiveSession) -> None:
        stopwatch = current_stopwatch()
        with stopwatch.paused():
            try:
                lane = self._lane()
            except (InputError, OSError) as error:
                detail = f"One more process for the agent could not start: {error}"
                raise Blamed(Blame("harness_error", detail)) from error
        worker, is_finished = lane.worker, False
        stopwatch.held_up = partial(self._held_up, worker)
        try:
            with stopwatch.stopped_by(partial(worker.close_lane, lane, False)):
                blame = self._serve(lane, live, stopwatch)
            is_finished = True
        finally:
            worker.close_lane(lane, is_finished)
            self._settled.set()
            with self._changed:
                self._changed.notify_all()
        if blame:
            raise Blamed(blame)

    def _lane(self) -> Lane:
        if not self._settled.is_set():
            with self._changed:
                if idle := [each for each in self._usable() if not each.lanes]:
                    return idle[0].open_lane()
            # The first session shows which libraries the agent loads, for the rest to share.
            self._settled.wait(_SECONDS_TO_SETTLE)
        with self._changed:
            while True:
                emptiest = min(self._usable(), key=lambda each: len(each.lanes), default=None)
                if emptiest and not emptiest.lanes:
                    return emptiest.open_lane()
                if self._has_room():
                    if self._starting < _STARTS_AT_ONCE:
                        break
                elif emptiest and self._may_share and not self._starting:
                    return emptiest.open_lane()
                self._changed.wait()
            self._starting += 1
        try:
            worker, _, source = self._started()
            if source.files != self.source.files:
                worker.close()
                raise InputError("its code has changed since the run began.")
            with self._changed:
                self._workers.append(worker)
                return worker.open_lane()
        finally:
            with self._changed:
                self._starting -= 1
                self._changed.notify_all()

    def _usable(self) -> list[Worker]:
        self._workers = [w for w in self._workers if w.ending is None and not w.is_retired]
        return self._workers

    def _has_room(self) -> bool:
        count = len(self._workers) + self._starting
        if self.isolates or count < _FEWEST_WORKERS:
            return True
        if self._most is None and self._workers:
            self._most = _MEMORY // max(resident_bytes(each.pid) or 1 for each in self._workers)
        return count < (self._most or 0)

    def _started(self) -> tuple[Worker, AgentIdentity, Source]:
        worker = self._launcher.start(self._spec)
        problem = f"Importing {self._spec} took over {_SECONDS_TO_IMPORT} seconds."
        with suppress(Empty):
            kind, value = worker.own_lane.inbox.get(timeout=_SECONDS_TO_IMPORT)
            if kind == "ready":
                return worker, value[0], value[1]
            has_died = kind == "died"
            problem = (
                f"Importing {self._spec} ended its process ({value[0]})." if has_died else value
            )
        worker.close()
        raise InputError(problem)

    def _serve(self, lane: Lane, live: LiveSession, stopwatch: Stopwatch) -> Blame | None:
        def answer(text: str) -> object:
            live.answer(text)
            return live.message, live.turns

        asks: dict[str, Callable[..., object]] = {
            "call": live.call,
            "answer": answer,
            "refused": stopwatch.refused,
            "rest": stopwatch.rest,
        }
        tells: dict[str, Callable[..., object]] = {
            "count": live.count,
            "note": live.note,
            "excuse": stopwatch.excuse,
            "got_through": stopwatch.got_through,
            "settled": self._settled.set,
        }
        worker = lane.worker
        if (now := variables()) != worker.variables:
            worker.variables = now
            worker.own_lane.send("variables", now)
        offered = {name: (each.description, each.schema) for name, each in live.offered.items()}
        is_first = not self._settled.is_set()
        lane.send("play", (live.message, to_json(offered), worker.is_shared, is_first))
        while True:
            kind, value = lane.inbox.get()
            if kind == "done":
                blame: Blame | None = value[0]
                return blame
            if kind == "died":
                return self._blame_for_death(*value)
            if kind in asks:
                lane.send("reply", asks[kind](*value))
            else:
                tells[kind](*value)

    def _blame_for_death(self, how: str, was_shared: bool) -> Blame:
        if not was_shared:
            return Blame("crash", f"The agent crashed: its process died ({how}).")
        self._may_share = False
        return Blame("harness_error", f"A process that sessions shared died ({how}). {_WHO}")

    def _held_up(self, worker: Worker) -> str | None:
        if not (worker.is_shared and worker.is_blocked()):
            return None
        self._may_share = False
        return f"A process that sessions shared was blocked past the time-out. {_WHO}"


def worker_agent(spec: str) -> WorkerAgent:
    """The same workers for as long as the agent's files stay the same."""
    key = spec, Path.cwd()
    with _LOCK:
        agent = _AGENTS.pop(key, None)
        if agent is None or not agent.source.is_current():
            agent = WorkerAgent(spec)
        _AGENTS[key] = agent
        if len(_AGENTS) > _KEPT:
            del _AGENTS[next(iter(_AGENTS))]  # its workers end once nobody is using it
        return agent
