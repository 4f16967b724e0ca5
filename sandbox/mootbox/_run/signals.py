"""Ends a run in good order when it is told to stop."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def terminated_as_interrupted() -> Iterator[None]:
    """SIGTERM and SIGHUP are Ctrl-C, so that an agent's processes are stopped with ours."""
    with ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():
            for number in filter(None, (signal.SIGTERM, getattr(signal, "SIGHUP", None))):
                if signal.getsignal(number) != signal.SIG_IGN:  # as `nohup` leaves it
                    previous = signal.signal(number, signal.default_int_handler)
                    undo.callback(signal.signal, number, previous)
        yield
