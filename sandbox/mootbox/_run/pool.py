"""Runs work on a bounded number of threads, and gives the results in the order of the work."""

import threading
import time
from collections.abc import Callable, Generator, Iterable
from contextvars import copy_context
from functools import partial
from typing import Generic, NamedTuple, TypeVar

Task = TypeVar("Task")
Done = TypeVar("Done")

_MOST_HELD = 128
_SECONDS_TO_STOP = 2
_QUICK_SECONDS, _STAND_BY_SECONDS = 0.1, 0.05
_BUSY_SHARE = 0.8


class _Moment(NamedTuple):
    seconds: float
    cpu_seconds: float
    finished: int


class Pool(Generic[Task, Done]):
    """A slow task holds up no other. Results that must wait are dropped, and `reload`ed in turn."""

    def __init__(
        self,
        work: Callable[[Task], Done],
        reload: Callable[[Task], Done] | None,
        cancel: threading.Event,
    ) -> None:
        self._work, self._reload, self._cancel = work, reload, cancel
        self._changed = threading.Condition()
        self._held: dict[int, Done] = {}
        self._set_aside: dict[int, Callable[[], Done]] = {}
        self._next = 0
        self._working = 0
        self._finished = 0
        """By the first thread, which never stands by."""
        self._error: BaseException | None = None

    def map(self, tasks: Iterable[Task], concurrency: int) -> Generator[Done, None, None]:
        take = partial(next, enumerate(tasks), None)
        threads = [
            threading.Thread(
                target=copy_context().run, args=(self._serve, take, number > 0), daemon=True
            )
            for number in range(concurrency)
        ]
        self._working = concurrency
        try:
            for thread in threads:
                thread.start()
            while self._wait_for_next():
                index, self._next = self._next, self._next + 1
                fetch = self._set_aside.pop(index, None)
                yield fetch() if fetch else self._held.pop(index)
        finally:
            self._cancel.set()
            deadline = time.monotonic() + _SECONDS_TO_STOP
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join(max(0, deadline - time.monotonic()))

    def _wait_for_next(self) -> bool:
        with self._changed:
            while self._next not in self._held and self._next not in self._set_aside:
                if self._error:
                    raise self._error
                if not self._working:
                    return False
                self._changed.wait(0.5)  # Windows sees Ctrl-C only between waits
            return True

    def _serve(self, take: Callable[[], tuple[int, Task] | None], is_spare: bool) -> None:
        try:
            while True:
                with self._changed:
                    taken = None if self._cancel.is_set() or self._error else take()
                if taken is None:
                    return
                began = self._now()
                self._keep(*taken, self._work(taken[1]))
                if not is_spare:
                    self._finished += 1
                elif time.monotonic() - began.seconds < _QUICK_SECONDS:
                    self._stand_by(began)
        except BaseException as error:
            self._error = self._error or error
        finally:
            with self._changed:
                self._working -= 1
                self._changed.notify_all()

    def _stand_by(self, since: _Moment) -> None:
        """While quick tasks keep Python busy, one more thread would only fight for the GIL."""
        while (now := self._now()).finished > since.finished:
            if now.cpu_seconds - since.cpu_seconds <= _BUSY_SHARE * (now.seconds - since.seconds):
                return
            since = now
            self._cancel.wait(_STAND_BY_SECONDS)

    def _now(self) -> _Moment:
        return _Moment(time.monotonic(), time.process_time(), self._finished)

    def _keep(self, index: int, task: Task, done: Done) -> None:
        with self._changed:
            if self._reload and len(self._held) >= _MOST_HELD and index != self._next:
                self._set_aside[index] = partial(self._reload, task)
            else:
                self._held[index] = done
            self._changed.notify_all()
