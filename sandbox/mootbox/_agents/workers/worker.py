"""One worker process as the harness sees it, and the lanes on which it talks to each session."""

import os
import pickle
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from typing import Any

from mootbox._agents.process import is_running, kill_tree
from mootbox._session.secrets import remember

SECONDS_TO_END = 3
_SECONDS_TO_ANSWER = 3
_TICK = 0.005


class Worker:
    """A message is `(lane, kind, value)`. Lane 0 is the worker's own."""

    def __init__(
        self,
        pid: int,
        pipes: tuple[int, int],
        reap: Callable[[], int | None],
        on_import: Callable[[Any], None],
    ) -> None:
        self.pid, self._reap = pid, reap
        self._asides: dict[str, Callable[[Any], None]] = {"imported": on_import, "keys": remember}
        self._incoming, self._outgoing = os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb")
        self._lock, self._speaking = threading.RLock(), threading.Lock()
        self._numbers = count(1)
        self.own_lane = Lane(self, 0)
        self.lanes: dict[int, Lane] = {}
        self.is_retired = False
        """A session was given up while others ran, and its code may be running still."""
        self.ending: str | None = None
        self.variables: dict[str, str] = {}
        """The environment that it was last given."""
        threading.Thread(target=self._listen, daemon=True).start()

    def open_lane(self) -> "Lane":
        with self._lock:
            lane = Lane(self, next(self._numbers))
            self.lanes[lane.number] = lane
            if self.ending is not None:
                lane.inbox.put(("died", (self.ending, False)))
            return lane

    def close_lane(self, lane: "Lane", is_finished: bool) -> None:
        """The process is killed for a session that is not finished, once it serves no other."""
        with self._lock:
            if self.lanes.pop(lane.number, None) is None:
                return
            if not is_finished:
                self.is_retired = True
                lane.inbox.put(("died", ("it was stopped", False)))
            if self.is_retired and not self.lanes:
                self.close()
        if not is_finished and self.ending is None:
            lane.send_aside("stop")

    @property
    def is_shared(self) -> bool:
        return self.is_retired or len(self.lanes) > 1

    def is_blocked(self) -> bool:
        """Whether somebody holds its interpreter or its event loop."""
        self.own_lane.send_aside("ping")
        with suppress(Empty):
            return self.own_lane.inbox.get(timeout=_SECONDS_TO_ANSWER)[0] != "pong"
        return True

    def send(self, message: object) -> None:
        with self._speaking, suppress(OSError, ValueError):  # it has died, as `_listen` will find
            self._outgoing.write(pickle.dumps(message))
            self._outgoing.flush()

    def _listen(self) -> None:
        try:
            with self._incoming, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    number, kind, value = pickle.load(self._incoming)
                    if kind in self._asides:
                        self._asides[kind](value)
                    elif lane := self.lanes.get(number) if number else self.own_lane:
                        lane.inbox.put((kind, value))
        finally:
            how = self.close(after=time.monotonic() + SECONDS_TO_END)
            with self._lock:
                for lane in (self.own_lane, *self.lanes.values()):
                    lane.inbox.put(("died", (how, self.is_shared)))

    def close(self, after: float = 0) -> str:
        """Kill it, unless it has ended by a time on the monotonic clock. Says how it ended."""
        while self.ending is None and time.monotonic() < after and is_running(self.pid):
            time.sleep(_TICK)
        with self._lock:
            if self.ending is None:  # or the number may be another process's by now
                kill_tree(self.pid)
                self.ending = _described(self._reap())
                with suppress(OSError):
                    self._outgoing.close()
            return self.ending


class Lane:
    def __init__(self, worker: Worker, number: int) -> None:
        self.worker, self.number = worker, number
        self.inbox: SimpleQueue[tuple[str, Any]] = SimpleQueue()

    def send(self, kind: str, value: object = None) -> None:
        self.worker.send((self.number, kind, value))

    def send_aside(self, kind: str) -> None:
        """Without waiting, since the pipe to a blocked worker may be full."""
        threading.Thread(target=self.send, args=(kind,), daemon=True).start()


def _described(status: int | None) -> str:
    if status is None:
        return "the cause is not known"
    return str(signal.strsignal(-status)) if status < 0 else f"exit status {status}"
