"""A worker: imports the agent, and plays sessions. `agent.py` is the other end."""

import atexit
import io
import json
import logging
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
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
        self._variables = 0
        os.dup2(self._nothing, 0)
        self.mend_streams()
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._hang_up)
        self._speaking = threading.Lock()

    def send(self, lane: int, kind: str, value: object = ()) -> None:
        with self._speaking:
            # The agent may have read them from a file, and the harness is to redact them.
            may_be_new = kind in ("ready", "answer", "done") or len(os.environ) != self._variables
            self._variables = len(os.environ)
            if may_be_new and (keys := known_keys()) != self._keys:
                self._keys = keys
                self._outgoing.write(pickle.dumps((0, "keys", keys)))
            self._outgoing.write(pickle.dumps((lane, kind, value)))
            self._outgoing.flush()

    def receive(self) -> Any:
        return pickle.load(self._incoming)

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


@lru_cache(maxsize=8)
def _described(offered: bytes) -> dict[str, Any]:
    """Session after session is offered the same tools."""
    return {
        name: SimpleNamespace(description=description, schema=schema)
        for name, (description, schema) in json.loads(offered).items()
    }


class _Session(Stopwatch):
    """As much of a `LiveSession`, and of its stopwatch, as a function or a chat model uses."""

    def __init__(self, line: _Line, lane: int, message: str, offered: bytes) -> None:
        super().__init__()
        self.lane = lane
        self.offered = _described(offered)
        self.replies: SimpleQueue[Any] = SimpleQueue()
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
                raise SessionEnded
            self._over = kind == "done"
            self._line.send(self.lane, kind, values)
            reply = self.replies.get() if waits else None
            if self._stopped.is_set():
                self._over = True
                raise SessionEnded
            return reply

    def stop(self) -> None:
        super().stop()
        self.replies.put(None)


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


class _Host:
    """Plays a session on the main thread, or on one of its own if another is under way."""

    def __init__(self, line: _Line) -> None:
        self._line = line
        spec, sys.path[:], self._variables = line.receive()[2]
        update_variables(dict(os.environ), self._variables)
        self._spec, self._imports = spec, _Imports(spec)
        self._sessions: dict[int, _Session] = {}
        self._for_the_main_thread: SimpleQueue[Callable[[], None] | None] = SimpleQueue()

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        try:
            self._agent, source = python_agent(self._spec)
        except InputError as error:
            self._line.send(0, "refused", str(error))
            return
        self._folder = Path.cwd()
        self._imports.report(lambda kind, *values: self._line.send(0, kind, values))
        self._line.send(0, "ready", (self._agent.identity, source))
        while play := self._for_the_main_thread.get():
            play()

    def _listen(self) -> None:
        try:
            while True:
                self._handle(*self._line.receive())
        finally:
            kill_tree(self._line.pid)  # the harness has died, however busy the agent is

    def _handle(self, lane: int, kind: str, value: Any) -> None:
        match kind:
            case "reply" if session := self._sessions.get(lane):
                session.replies.put(value)
            case "play":
                message, offered, is_shared, is_first = value
                session = self._sessions[lane] = _Session(self._line, lane, message, offered)
                play = partial(self._play, session, is_first)
                if is_shared:
                    threading.Thread(target=play, daemon=True).start()
                else:
                    self._for_the_main_thread.put(play)
            case "stop" if session := self._sessions.pop(lane, None):
                session.stop()
            case "variables":
                update_variables(self._variables, value)
                self._variables = value
            case "ping":
                from mootbox._session.event_loop import once_free

                once_free(partial(self._line.send, 0, "pong"))
            case "end":
                self._for_the_main_thread.put(None)

    def _play(self, session: _Session, is_first: bool) -> None:
        if is_first:
            watch = partial(self._imports.report_once_idle, session)
            threading.Thread(target=watch, daemon=True).start()
        STOPWATCH.set(session)
        blame = None
        try:
            os.chdir(self._folder)
            self._agent.play(cast(LiveSession, session))
        except BaseException as error:
            blame = blame_for(error)
        self._line.mend_streams()
        with suppress(SessionEnded):
            self._imports.report(session.tell)
            session.tell("done", blame)
        self._sessions.pop(session.lane, None)


def main() -> None:
    line = _Line()
    cast(io.TextIOWrapper, sys.stdout).reconfigure(line_buffering=True, errors="replace")
    _Host(line).serve()


if __name__ == "__main__":
    end_quickly()
    main()
