"""The process that workers are forked from, so that they share the memory of their libraries.

It imports no code of the user's: each worker does that for itself, and so has its own clients,
files and random numbers.
"""

import os
import pickle
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from mootbox._agents.workers import hosted


def serve() -> None:
    """Returns only in a new worker, whose pipes are then its standard input and output."""
    values, line = os.fdopen(os.dup(0), "rb"), socket.socket(fileno=os.dup(1))
    os.dup2(2, 1)
    workers: set[int] = set()
    with values, line, suppress(OSError, EOFError):
        while True:
            verb, pipes, _, _ = socket.recv_fds(line, 64, 2)
            value, reply = pickle.load(values), None
            if verb == b"reap":
                workers.discard(value)
                reply = os.waitstatus_to_exitcode(os.waitpid(value, 0)[1])
            elif _is_ready_to_fork(value):
                if (reply := os.fork()) == 0:
                    _become_a_worker(pipes)
                    return
                workers.add(reply)
            for pipe in pipes:
                os.close(pipe)
            line.send(str(reply).encode())
    for worker in workers:  # the harness has died
        with suppress(OSError):
            os.killpg(worker, signal.SIGKILL)
    sys.exit()


def _is_ready_to_fork(imports: list[tuple[list[str], list[str], dict[str, str]]]) -> bool:
    """A library that has started a thread would be left without it in a copy."""
    for libraries, paths, variables in imports:
        # As the agent had them, since it may set either for a library before importing it.
        sys.path[:] = paths
        os.environ.update(variables)
        for name in libraries:
            with suppress(Exception, SystemExit):  # the worker that needs it will meet the same
                import_module(name)
    sys.stdout.flush()
    return len(list(Path("/proc/self/task").iterdir())) == 1


def _become_a_worker(pipes: list[int]) -> None:
    os.setsid()
    for standard, pipe in enumerate(pipes):
        os.dup2(pipe, standard)
        os.close(pipe)
    if random := sys.modules.get("numpy.random"):
        random.seed()  # Python does this for its own


if __name__ == "__main__":
    hosted.end_quickly()
    serve()
    hosted.main()
