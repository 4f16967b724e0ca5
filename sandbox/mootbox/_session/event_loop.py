"""Runs async agents and judges on one long-lived event loop, to which their clients are bound."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from typing import Any

from mootbox._session.stopwatch import Stopwatch
from mootbox.kit._errors import SessionEnded

_TICK = 0.25
_LOCK = threading.Lock()


def run_on_loop(awaitable: Awaitable[Any], stopwatch: Stopwatch) -> Any:
    """Wait, off the loop's thread, until it has returned, or has been stopped and has unwound."""
    with _LOCK:
        loop = stopwatch.loop or _shared_loop()
    outcome: Future[Any] = Future()

    async def caught() -> None:
        task = asyncio.current_task()
        assert task is not None
        try:
            with stopwatch.stopped_by(lambda: loop.call_soon_threadsafe(task.cancel)):
                outcome.set_result(await awaitable)
        except BaseException as error:  # `SystemExit` in a task would stop the loop
            outcome.set_exception(error)

    running = asyncio.run_coroutine_threadsafe(caught(), loop)
    try:
        while not wait([outcome], _TICK).done:
            if loop.is_closed() or running.cancelled():
                raise SessionEnded("The event loop has ended.")
    except KeyboardInterrupt:
        running.cancel()
        raise
    return outcome.result()


def once_free(work: Callable[[], object]) -> None:
    """Do this on the shared loop, and so only when nothing blocks it."""
    with _LOCK:
        _shared_loop().call_soon_threadsafe(work)


@cache
def _shared_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    # The default, a few threads a core, would cap the sessions that use `asyncio.to_thread`.
    loop.set_default_executor(ThreadPoolExecutor(1024))
    threading.Thread(target=_serve, args=(loop,), daemon=True).start()
    return loop


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    while True:
        with suppress(SystemExit, KeyboardInterrupt):  # from a subtask
            loop.run_forever()
