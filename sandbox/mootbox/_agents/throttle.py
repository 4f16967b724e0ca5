"""Bounds an agent's sessions in flight: halved by a rate limit, and raised again by successes."""

import threading
from math import inf
from typing import TYPE_CHECKING

from mootbox._session.stopwatch import Stopwatch

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_GAIN = 0.1
"""Ten successes earn one more slot."""


class Throttle:
    def __init__(self) -> None:
        self.limit = inf
        self.successes = 0
        self.cuts = 0
        self.in_flight: set[Stopwatch] = set()
        self.changed = threading.Condition()


class Throttled(Stopwatch):
    """The clock of a session that holds one of a throttle's slots, but for its waits."""

    def __init__(self, throttle: Throttle, limit: float, loop: "AbstractEventLoop | None") -> None:
        super().__init__(limit, loop)
        self._throttle = throttle
        self._successes, self._cuts = throttle.successes, throttle.cuts

    def enter(self) -> None:
        """Wait for a slot, off the clock."""
        throttle = self._throttle
        with self.paused(), throttle.changed:
            if self not in throttle.in_flight:
                throttle.changed.wait_for(lambda: len(throttle.in_flight) + 1 <= throttle.limit)
                throttle.in_flight.add(self)
            self._cuts = throttle.cuts
        if self._stopped.is_set():
            self.leave()

    def leave(self) -> None:
        with self._throttle.changed:
            self._throttle.in_flight.discard(self)
            self._throttle.changed.notify(2)

    def rest(self, seconds: float) -> None:
        super().rest(seconds)
        self.enter()

    def got_through(self) -> None:
        throttle = self._throttle
        with throttle.changed:
            throttle.successes += 1
            throttle.limit += _GAIN
            throttle.changed.notify()
            self._cuts = throttle.cuts

    def refused(self) -> bool:
        throttle = self._throttle
        with throttle.changed:
            # Requests that were sent together are refused together, and count as one refusal.
            if self._cuts == throttle.cuts:
                throttle.cuts += 1
                throttle.limit = max(1, min(throttle.limit, len(throttle.in_flight)) / 2)
            before, self._successes = self._successes, throttle.successes
            self.leave()
            return before != throttle.successes
