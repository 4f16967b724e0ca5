"""The time that counts against an agent, and what stops it once its session is over."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from typing import TYPE_CHECKING

from mootbox.kit._errors import SessionEnded

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop


class Stopwatch:
    def __init__(self, limit: float = inf, loop: "AbstractEventLoop | None" = None) -> None:
        self.loop = loop
        """The caller's event loop, for an async agent to run on."""
        self.held_up: Callable[[], str | None] = lambda: None
        """Asked once the time is up: says why another session may be to blame."""
        self._stopped = threading.Event()
        self._stoppers: list[Callable[[], object]] = []
        self._lock = threading.RLock()
        self._deadline = time.monotonic() + limit
        self._paused_at: float | None = None

    def remaining(self) -> float:
        with self._lock:
            return self._deadline - (self._paused_at or time.monotonic())

    def excuse(self, seconds: float) -> None:
        """Give back time that was lost through no fault of the agent's."""
        with self._lock:
            self._deadline += seconds

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._paused_at = since = time.monotonic()
        try:
            yield
        finally:
            with self._lock:
                self.excuse(time.monotonic() - since)
                self._paused_at = None

    def rest(self, seconds: float) -> None:
        """Sleep off the clock. Raises `SessionEnded` if the session is over."""
        with self.paused():
            if self._stopped.wait(seconds):
                raise SessionEnded

    def got_through(self) -> None:
        """Note that the agent's provider took a request."""

    def refused(self) -> bool:
        """Note a rate limit. True if other requests have got through since the last one."""
        return False

    @contextmanager
    def stopped_by(self, stopper: Callable[[], object]) -> Iterator[None]:
        """Have `stopper` called, from another thread, if the session ends within this block."""
        with self._lock:
            if self._stopped.is_set():
                raise SessionEnded
            self._stoppers.append(stopper)
        try:
            yield
        finally:
            with self._lock:
                self._stoppers.remove(stopper)

    def stop(self) -> None:
        with self._lock:
            self._stopped.set()
            for stopper in self._stoppers:
                stopper()


STOPWATCH: ContextVar[Stopwatch | None] = ContextVar("stopwatch", default=None)
"""Set wherever the code of a user's agent or judge runs."""


def current_stopwatch() -> Stopwatch:
    return STOPWATCH.get() or Stopwatch()
