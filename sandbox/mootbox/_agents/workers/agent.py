"""The harness's end of an agent in worker processes. `hosted.py` is the other end.

The environment stays here, so the calls that were made before a death are kept and graded.
"""

import os
import sys
import threading
import weakref
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from mootbox._agents.base import Agent
from mootbox._agents.blame import Blame, Blamed
from mootbox._agents.source import Source
from mootbox._agents.workers.launcher import Launcher, Worker, variables
from mootbox._session.live import LiveSession
from mootbox._session.stopwatch import Stopwatch, current_stopwatch
from mootbox.kit import InputError

_SECONDS_TO_SETTLE = 15
_SECONDS_TO_IMPORT = 900
_STARTS_AT_ONCE = threading.Semaphore(4 * (os.cpu_count() or 1))
"""Or a hundred imports would starve the sessions whose clocks are already running."""
_KEPT = 4
_AGENTS: dict[tuple[str, Path], "WorkerAgent"] = {}
_LOCK = threading.Lock()


class WorkerAgent(Agent):
    source: Source

    def __init__(self, spec: str, paths: Sequence[str] = (), isolates: bool = False) -> None:
        """Raises `InputError` if it cannot be imported.

        `paths` go before this process's own. If it `isolates`, no process plays a second session.
        """
        self._spec, self.isolates = spec, isolates
        self._launcher = Launcher([*paths, *sys.path])
        self._idle: list[Worker] = []
        self._settled = threading.Event()
        self.close = weakref.finalize(self, self._launcher.close, self._idle)
        try:
            worker = self._launcher.start()
            self.identity, self.source = self._loaded(worker)
        except BaseException:
            self.close()
            raise
        self._idle.append(worker)

    def play(self, live: LiveSession) -> None:
        stopwatch = current_stopwatch()
        worker = self._take(live, stopwatch)
        try:
            with stopwatch.stopped_by(worker.kill):
                blame = self._serve(worker, live, stopwatch)
        except BaseException:
            worker.close()
            raise
        finally:
            self._settled.set()
        if self.isolates:
            with stopwatch.paused():
                self._launcher.dismiss([worker])
        elif worker.ending is None:
            self._idle.append(worker)
        if blame:
            raise Blamed(blame)

    def _take(self, live: LiveSession, stopwatch: Stopwatch) -> Worker:
        """A worker that has begun the session. One that died between sessions is passed over."""
        offered = {name: (each.description, each.schema) for name, each in live.offered.items()}
        with stopwatch.paused():
            while True:
                try:
                    worker, is_new = self._free()
                except (InputError, OSError) as error:
                    detail = f"One more process for the agent could not start: {error}"
                    raise Blamed(Blame("harness_error", detail)) from error
                news = worker.news(offered=offered, variables=variables())
                worker.send((live.message, news, not self._settled.is_set()))
                kind, how = worker.receive()
                if kind == "began":
                    return worker
                if is_new:
                    raise Blamed(_death(how))

    def _free(self) -> tuple[Worker, bool]:
        with suppress(IndexError):
            return self._idle.pop(), False
        # The first session shows which libraries the agent loads, so that the rest can share them.
        self._settled.wait(_SECONDS_TO_SETTLE)
        with _STARTS_AT_ONCE:
            with suppress(IndexError):
                return self._idle.pop(), False
            worker = self._launcher.start()
            impatience = threading.Timer(_SECONDS_TO_IMPORT, worker.kill)
            impatience.daemon = True
            impatience.start()
            try:
                _, source = self._loaded(worker)
            finally:
                impatience.cancel()
        if source.files != self.source.files:
            worker.close()
            raise InputError("its code has changed since the run began.")
        return worker, True

    def _loaded(self, worker: Worker) -> Any:
        worker.send(self._spec)
        kind, value = worker.receive()
        if kind == "ready":
            return value
        worker.close()
        raise InputError(
            f"Importing {self._spec} ended its process ({value})." if kind == "died" else value
        )

    def _serve(self, worker: Worker, live: LiveSession, stopwatch: Stopwatch) -> Blame | None:
        def answer(text: str) -> object:
            live.answer(text)
            return live.message, live.turns

        asks = {
            "call": live.call,
            "answer": answer,
            "refused": stopwatch.refused,
            "rest": stopwatch.rest,
        }
        tells = {
            "count": live.count,
            "note": live.note,
            "excuse": stopwatch.excuse,
            "got_through": stopwatch.got_through,
            "settled": self._settled.set,
        }
        while True:
            kind, value = worker.receive()
            if kind == "done":
                blame: Blame | None = value[0]
                return blame
            if kind == "died":
                return _death(value)
            if kind in asks:
                worker.send(asks[kind](*value))
            else:
                tells[kind](*value)


def _death(how: str) -> Blame:
    return Blame("crash", f"The agent crashed: its process died ({how}).")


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
