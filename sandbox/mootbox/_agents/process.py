"""Starts somebody's program without a shell, and leaves none of its processes behind."""

import atexit
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from mootbox._session.stopwatch import current_stopwatch

# Ctrl-C must not reach an agent's process, or its death would look like the agent's crash.
OUT_OF_REACH: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}
_RUNNING: set[subprocess.Popen[bytes]] = set()


@contextmanager
def running(
    words: Sequence[str], variables: Mapping[str, str], cwd: Path, files: Path
) -> Iterator[subprocess.Popen[bytes]]:
    """Its streams are the files `stdin`, `stdout` and `stderr` in `files`.

    A pipe would stay open for as long as any child that had inherited it.
    """
    with (
        (files / "stdin").open("rb") as stdin,
        (files / "stdout").open("wb") as stdout,
        (files / "stderr").open("wb") as stderr,
    ):
        process = subprocess.Popen(
            words,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=cwd,
            env={"PYTHONIOENCODING": "utf-8", **os.environ, **variables},
            **OUT_OF_REACH,
        )
    _RUNNING.add(process)
    try:
        with current_stopwatch().stopped_by(lambda: _end(process)):
            yield process
    finally:
        _end(process)
        _RUNNING.discard(process)


def is_running(pid: int) -> bool:
    import psutil

    with suppress(psutil.Error):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def resident_bytes(pid: int) -> int:
    import psutil

    with suppress(psutil.Error):
        return psutil.Process(pid).memory_info().rss
    return 0


def kill_tree(pid: int) -> None:
    """For a process that nobody has waited for yet, so that its number is still its own."""
    import psutil

    family = []
    with suppress(psutil.Error):
        family = [root := psutil.Process(pid), *root.children(recursive=True)]
    # The group has those whose parent is gone, and the tree those that left the group.
    _kill_group(pid)
    for member in family:
        with suppress(psutil.Error):
            member.kill()


def _kill_group(pid: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def _end(process: subprocess.Popen[bytes]) -> None:
    (kill_tree if process.poll() is None else _kill_group)(process.pid)
    process.wait()


@atexit.register
def _kill_all() -> None:
    """Sessions run on daemon threads, which get no chance to clean up after Ctrl-C."""
    for process in list(_RUNNING):
        _end(process)
