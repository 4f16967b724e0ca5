"""Starts and ends worker processes: as copies of a template on Linux, and afresh elsewhere."""

import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from mootbox._agents.process import OUT_OF_REACH, is_running, kill_tree
from mootbox._output.text import note
from mootbox._session.secrets import remember
from mootbox.kit import InputError

_FORKS = sys.platform == "linux"
"""Windows cannot fork, and the system libraries of macOS do not survive it."""
_SECONDS_TO_END = 3
_TICK = 0.005
_ENDING_AT_ONCE = 16
_LONGEST_LINE = 65_536


def variables() -> dict[str, str]:
    """A worker's environment. OpenBLAS's threads, which start on import, deadlock in a fork."""
    return {"OPENBLAS_NUM_THREADS": "1", **os.environ}


class Worker:
    """One process, and the pipes to it."""

    def __init__(
        self,
        pid: int,
        pipes: tuple[int, int],
        reap: Callable[[], int | None],
        on_import: Callable[[Any], None],
    ) -> None:
        self._pid, self._reap = pid, reap
        self._asides: dict[str, Callable[[Any], None]] = {"imported": on_import, "keys": remember}
        self._incoming, self._outgoing = os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb")
        self._told: dict[str, object] = {}
        self._lock = threading.RLock()
        self.ending: str | None = None

    def news(self, **facts: object) -> dict[str, object]:
        """Those of the facts that it has not been told already."""
        news = {name: fact for name, fact in facts.items() if self._told.get(name) != fact}
        self._told |= news
        return news

    def send(self, message: object) -> None:
        with suppress(OSError, ValueError):  # it has died, as `receive` will find
            self._outgoing.write(pickle.dumps(message))
            self._outgoing.flush()

    def receive(self) -> tuple[str, Any]:
        try:
            while (message := pickle.load(self._incoming))[0] in self._asides:
                self._asides[message[0]](message[1])
        except (EOFError, ValueError, pickle.UnpicklingError):
            return "died", self.close(after=time.monotonic() + _SECONDS_TO_END)
        return message[0], message[1]

    def kill(self) -> None:
        with self._lock:
            if self.ending is None:  # or the number may be another process's by now
                kill_tree(self._pid)

    def close(self, after: float = 0) -> str:
        """Kill it, unless it has ended by a time on the monotonic clock. Says how it ended."""
        while self.ending is None and time.monotonic() < after and is_running(self._pid):
            time.sleep(_TICK)
        with self._lock:
            if self.ending is None:
                self.kill()
                self.ending = _described(self._reap())
                for stream in (self._incoming, self._outgoing):
                    with suppress(OSError):
                        stream.close()
            return self.ending


def _described(status: int | None) -> str:
    if status is None:
        return "the cause is not known"
    return str(signal.strsignal(-status)) if status < 0 else f"exit status {status}"


class _Template:
    """A process that holds the agent's libraries and forks. `template.py` is the other end."""

    def __init__(self, start: Callable[..., subprocess.Popen[bytes]]) -> None:
        self._line, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            self._process = start("template", stdin=subprocess.PIPE, stdout=theirs)
        self._lock = threading.Lock()

    def ask(self, verb: bytes, value: object = None, pipes: Sequence[int] = ()) -> int | None:
        """`None` if it cannot, or has died."""
        assert self._process.stdin
        with self._lock, suppress(OSError, ValueError):
            socket.send_fds(self._line, [verb], pipes)
            self._process.stdin.write(pickle.dumps(value))
            self._process.stdin.flush()
            return int(self._line.recv(64))
        return None

    def close(self) -> None:
        self._process.kill()
        self._line.close()
        with suppress(OSError), self._process:
            pass


class Launcher:
    """What its workers print is relayed to standard error, so a closed one never crashes them."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths, self._cwd = list(paths), Path.cwd()
        printed, self._output = os.pipe()
        self._relay = threading.Thread(target=_relay, args=(os.fdopen(printed, "rb"),), daemon=True)
        self._relay.start()
        self._template = _Template(self._python) if _FORKS else None
        self._imports: list[object] = []
        self._workers: list[Worker] = []
        self._lock = threading.Lock()
        self._closed = False

    def start(self) -> Worker:
        with self._lock:
            if self._closed:
                raise InputError("the run is over.")
            (stdin, outgoing), (incoming, stdout) = os.pipe(), os.pipe()
            try:
                pid, reap = self._forked(stdin, stdout) or self._spawned(stdin, stdout)
            finally:
                os.close(stdin)
                os.close(stdout)
            worker = Worker(pid, (incoming, outgoing), reap, self._imports.append)
            self._workers = [worker, *(each for each in self._workers if each.ending is None)]
        worker.send((self._paths, variables()))
        return worker

    def _forked(self, *pipes: int) -> tuple[int, Callable[[], int | None]] | None:
        if self._template is None:
            return None
        imports = [self._imports.pop(0) for _ in range(len(self._imports))]
        pid = self._template.ask(b"fork", imports, pipes)
        return None if pid is None else (pid, partial(self._template.ask, b"reap", pid))

    def _spawned(self, stdin: int, stdout: int) -> tuple[int, Callable[[], int | None]]:
        process = self._python("hosted", stdin=stdin, stdout=stdout)
        return process.pid, process.wait

    def _python(self, module: str, **streams: Any) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-X", "faulthandler", "-m", f"{__package__}.{module}"],
            stderr=self._output,
            cwd=self._cwd,
            env=variables() | {"PYTHONIOENCODING": "utf-8"},
            **streams,
            **OUT_OF_REACH,
        )

    def dismiss(self, workers: Sequence[Worker]) -> None:
        """Give idle workers a moment to run the agent's exit handlers, and then kill them."""
        for first in range(0, len(workers), _ENDING_AT_ONCE):
            some = workers[first : first + _ENDING_AT_ONCE]
            for worker in some:
                worker.send(None)
            deadline = time.monotonic() + _SECONDS_TO_END
            for worker in some:
                worker.close(after=deadline)

    def close(self, idle: Sequence[Worker]) -> None:
        self._closed = True
        for worker in self._workers:
            if worker not in idle:
                worker.kill()
        self.dismiss(list(idle))
        if self._template:
            self._template.close()
        os.close(self._output)
        self._relay.join(_SECONDS_TO_END)


def _relay(printed: IO[bytes]) -> None:
    with printed:
        while line := printed.readline(_LONGEST_LINE):
            with suppress(OSError, ValueError):
                note(line.decode(errors="replace").rstrip("\r\n"))
