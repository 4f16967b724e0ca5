"""Starts and ends worker processes: as copies of a template on Linux, and afresh elsewhere."""

import os
import pickle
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

from mootbox._agents.process import OUT_OF_REACH
from mootbox._agents.workers.worker import SECONDS_TO_END, Worker
from mootbox._output.text import note
from mootbox.kit import InputError

_FORKS = sys.platform == "linux"
"""Windows cannot fork, and the system libraries of macOS do not survive it."""
_ENDING_AT_ONCE = 16
_LONGEST_LINE = 65_536


def variables() -> dict[str, str]:
    """A worker's environment. OpenBLAS's threads, which start on import, deadlock in a fork."""
    return {"OPENBLAS_NUM_THREADS": "1", **os.environ}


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

    def start(self, spec: str) -> Worker:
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
        worker.variables = variables()
        worker.own_lane.send("load", (spec, self._paths, worker.variables))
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

    def close(self) -> None:
        """Idle workers get a moment to run the agent's exit handlers."""
        with self._lock:
            self._closed = True
        idle = [each for each in self._workers if not each.lanes]
        for worker in self._workers:
            if worker not in idle:
                worker.close()
        for first in range(0, len(idle), _ENDING_AT_ONCE):
            some = idle[first : first + _ENDING_AT_ONCE]
            for worker in some:
                worker.own_lane.send("end")
            deadline = time.monotonic() + SECONDS_TO_END
            for worker in some:
                worker.close(after=deadline)
        if self._template:
            self._template.close()
        os.close(self._output)
        self._relay.join(SECONDS_TO_END)


def _relay(printed: IO[bytes]) -> None:
    with printed:
        while line := printed.readline(_LONGEST_LINE):
            with suppress(OSError, ValueError):
                note(line.decode(errors="replace").rstrip("\r\n"))
