"""A worker: imports the agent, and plays one session at a time. `agent.py` is the other end."""

import atexit
import io
import logging
import os
import pickle
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from types import SimpleNamespace
from typing import Any, cast

from mootbox._agents.blame import blame_for
from mootbox._agents.process import kill_tree
from mootbox._agents.spec import python_agent
from mootbox._session.arguments import arguments_text
from mootbox._session.live import LiveSession
from mootbox._session.secrets import known_keys
from mootbox._session.stopwatch import STOPWATCH, Stopwatch
from mootbox.kit import InputError, Message, Step, Tools, Turn
from mootbox.kit._errors import SessionEnded
from mootbox.kit._messages import Noted

_TICK = 0.1
_MOST_TICKS = 100
_IDLE_SHARE = 0.02


class _Line:
    """Takes standard input and output over, so that the agent can neither read nor print there."""

    def __init__(self) -> None:
        self._incoming, self._outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._printed, self._nothing = os.dup(2), os.open(os.devnull, os.O_RDWR)
        self.pid = os.getpid()
        self._keys: frozenset[str] = frozenset()
        os.dup2(self._nothing, 0)
        self.mend_streams()
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._hang_up)
        self._received: SimpleQueue[Any] = SimpleQueue()
        self.receive = self._received.get
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, kind: str, value: object = ()) -> None:
        # The agent may have read them from a file, and the harness is to redact them.
        if (keys := known_keys()) != self._keys:
            self._keys = keys
            self._outgoing.write(pickle.dumps(("keys", keys)))
        self._outgoing.write(pickle.dumps((kind, value)))
        self._outgoing.flush()

    def mend_streams(self) -> None:
        """An earlier session may have closed them."""
        for number, name in ((1, "stdout"), (2, "stderr")):
            os.dup2(self._printed, number)
            try:
                getattr(sys, name).flush()
            except (AttributeError, ValueError):
                setattr(sys, name, os.fdopen(number, "w", 1, "utf-8", "replace", closefd=False))

    def _hang_up(self) -> None:
        """A child of the agent's that kept the pipes open would hide this process's death."""
        for stream in (self._incoming, self._outgoing):
            os.dup2(self._nothing, stream.fileno(), inheritable=False)

    def _listen(self) -> None:
        try:
            while True:
                self._received.put(pickle.load(self._incoming))
        finally:
            kill_tree(self.pid)  # the harness has died, however busy the agent is


class _Session(Stopwatch):
    """As much of a `LiveSession`, and of its stopwatch, as a function or a chat model uses."""

    def __init__(self, line: _Line, offered: Mapping[str, Any], message: str) -> None:
        super().__init__()
        self.offered = offered
        self.message: str | None = message
        self.turns: tuple[Turn, ...] = ()
        self._line = line
        self._speaking = threading.Lock()
        self._over = False

    @property
    def tools(self) -> Tools:
        return Tools(self)

    def call(self, name: str, args: object) -> Step:
        return cast(Step, self.ask("call", str(name), arguments_text(args)))

    def answer(self, text: str) -> None:
        self.message, self.turns = self.ask("answer", str(text))

    def count(self, model: str, input_tokens: int, output_tokens: int, cached_tokens: int) -> None:
        self.tell("count", model, input_tokens, output_tokens, cached_tokens)

    def note(self, messages: Sequence[Message], noted: Noted) -> None:
        self.tell("note", messages, noted)

    def excuse(self, seconds: float) -> None:
        self.tell("excuse", seconds)

    def rest(self, seconds: float) -> None:
        self.ask("rest", seconds)

    def got_through(self) -> None:
        self.tell("got_through")

    def refused(self) -> bool:
        return bool(self.ask("refused"))

    def ask(self, kind: str, *values: object) -> Any:
        return self.tell(kind, *values, waits=True)

    def tell(self, kind: str, *values: object, waits: bool = False) -> Any:
        if os.getpid() != self._line.pid:
            raise RuntimeError("The tools can be called only from the agent's own process.")
        with self._speaking:
            # A thread that the agent left behind must not reach the next session.
            if self._over:
                raise SessionEnded("The session is over.")
            self._over = kind == "done"
            self._line.send(kind, values)
            return self._line.receive() if waits else None


class _Imports:
    """Tells the harness of the libraries that the agent loads, for the template to load too."""

    def __init__(self, spec: str) -> None:
        self._own = spec.partition(":")[0].partition(".")[0]
        self._known = set(sys.modules)
        self._count = len(sys.modules)

    def report(self, send: Any) -> None:
        if len(sys.modules) == self._count:
            return
        new = [each for each in list(sys.modules.items()) if each[0] not in self._known]
        self._count = len(sys.modules)
        self._known.update(name for name, _ in new)
        if libraries := [name for name, module in new if self._is_a_library(name, module)]:
            send("imported", libraries, list(sys.path), dict(os.environ))

    def _is_a_library(self, name: str, module: object) -> bool:
        package = name.partition(".")[0]
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        is_installed = "site-packages" in file or "dist-packages" in file
        return package != self._own and (
            is_installed or package == "mootbox" or package in sys.stdlib_module_names
        )

    def report_once_idle(self, session: _Session) -> None:
        """An agent may import as it begins. It has finished once it waits for something."""
        for _ in range(_MOST_TICKS):
            before = time.process_time()
            time.sleep(_TICK)
            if time.process_time() - before < _TICK * _IDLE_SHARE:
                break
        with suppress(SessionEnded):
            self.report(session.tell)
            session.tell("settled")


def update_variables(before: Mapping[str, str], now: Mapping[str, str]) -> None:
    """Make the same changes to this process's environment."""
    for name in before.keys() - now.keys():
        os.environ.pop(name, None)
    os.environ.update({name: value for name, value in now.items() if before.get(name) != value})


def end_quickly() -> None:
    """Once the agent's exit handlers have run, do not take its libraries apart.

    That costs a second, and a private copy of all the memory that workers share. Only a file that
    the agent left open needs it, to be flushed.
    """

    def leave() -> None:
        import psutil

        logging.shutdown()
        for stream in (sys.stdout, sys.stderr):
            with suppress(AttributeError, ValueError, OSError):
                stream.flush()
        if not psutil.Process().open_files():
            os._exit(0)

    atexit.register(leave)


def main() -> None:
    line = _Line()
    cast(io.TextIOWrapper, sys.stdout).reconfigure(line_buffering=True, errors="replace")
    sys.path[:], variables = line.receive()
    update_variables(dict(os.environ), variables)
    spec = line.receive()
    imports = _Imports(spec)
    try:
        agent, source = python_agent(spec)
    except InputError as error:
        line.send("refused", str(error))
        return
    imports.report(lambda kind, *values: line.send(kind, values))
    line.send("ready", (agent.identity, source))
    folder, offered = Path.cwd(), {}
    while request := line.receive():
        message, news, is_first = request
        if "offered" in news:
            offered = {
                name: SimpleNamespace(description=description, schema=schema)
                for name, (description, schema) in news["offered"].items()
            }
        if "variables" in news:
            update_variables(variables, news["variables"])
            variables = news["variables"]
        os.chdir(folder)
        session = _Session(line, offered, message)
        line.send("began")
        if is_first:
            threading.Thread(target=imports.report_once_idle, args=(session,), daemon=True).start()
        STOPWATCH.set(session)
        blame = None
        try:
            agent.play(cast(LiveSession, session))
        except BaseException as error:
            blame = blame_for(error)
        line.mend_streams()
        imports.report(session.tell)
        session.tell("done", blame)


if __name__ == "__main__":
    end_quickly()
    main()
