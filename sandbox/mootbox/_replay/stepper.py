"""Walks through a session in the terminal, and lets a person take over."""

import io
import sys
from collections.abc import Callable, Iterator
from typing import TextIO

from mootbox._replay.compare import step_divergence
from mootbox._replay.moves import Answered, Called, MovesAgent
from mootbox._replay.screen import Screen
from mootbox._replay.sources import Replay
from mootbox._replay.timeline import Timeline
from mootbox._replay.typed_calls import parse_arguments, parse_text
from mootbox._session.model import Session
from mootbox.kit import InputError, did_you_mean

_COMMANDS = {
    "next": "Go forward one step. Enter does the same.",
    "back": "Go back one step.",
    "jump": "Go to a step: jump 3, jump start, jump end, or the number alone.",
    "steps": "List the steps.",
    "show": "Show this step in full.",
    "diff": "Show how the state differs from the start.",
    "task": "Show the task.",
    "tools": "List the tools, or describe one: tools NAME.",
    "call": "Take over: [call] TOOL name=value ... A value may be @FILE. JSON works too.",
    "answer": "Answer the user with TEXT or @FILE. The last answer saves and grades the session.",
    "reset": "Drop what you typed, and go to the start.",
    "help": "List these commands.",
    "quit": "Leave. Calls that you made are saved, as a session without an answer.",
}
_SHORT = {"": "next", "n": "next", "b": "back", "j": "jump", "q": "quit", "?": "help"}
_OTHER_NAMES = {"forward": "next", "goto": "jump", "exit": "quit"}


class Stepper:
    def __init__(self, timeline: Timeline, stream: TextIO, recorded: Session | None = None) -> None:
        self._timeline = timeline
        self._stream = stream
        self._screen = Screen(stream)
        self._recorded = recorded
        self._done = False

    def run(self, session_id: str) -> Replay | None:
        """The branch that the person made, if they took over."""
        timeline = self._timeline
        self._show()
        walk = "Enter steps forward. " * bool(timeline.moves)
        self._screen.say(f"{walk}Type a tool's name to call it (Tab completes), or `help`.", "dim")
        for line in self._lines():
            try:
                self._obey(line.strip())
            except InputError as error:
                self._screen.say(str(error), "yellow")
            if self._done:
                break
        if timeline.branched_at is None:
            return None
        if timeline.original:
            session_id = f"{session_id}-from-step-{timeline.branched_at}"
        return Replay(session_id, timeline.scenario, MovesAgent(timeline.moves, "by hand"))

    def _lines(self) -> Iterator[str]:
        if not (sys.stdin.isatty() and self._stream.isatty()):
            if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
                # Windows would read a pipe in its legacy code page, and keep a byte order mark.
                sys.stdin.reconfigure(encoding="utf-8-sig", errors=sys.stdin.errors)
            yield from sys.stdin
            return
        from prompt_toolkit import PromptSession
        from prompt_toolkit.output import create_output

        from mootbox._replay.completion import CallCompleter

        session: PromptSession[str] = PromptSession(
            completer=CallCompleter(_COMMANDS, self._timeline.live.own_tools),
            complete_while_typing=False,
            output=create_output(self._stream),
        )
        while True:
            by_hand = " by hand" * (self._timeline.branched_at is not None)
            try:
                yield session.prompt(f"step {len(self._timeline.live.steps)}{by_hand}> ")
            except KeyboardInterrupt:
                self._screen.say("`quit` or Ctrl-D leaves.", "dim")
            except EOFError:
                return

    def _obey(self, line: str) -> None:
        word, rest = _first_word(line)
        timeline, screen = self._timeline, self._screen
        if word.isdecimal() or (word in ("start", "end") and word not in timeline.live.own_tools):
            word, rest = "jump", word
        actions: dict[str, Callable[[], object]] = {
            "next": lambda: self._go(timeline.position + 1),
            "back": lambda: self._go(timeline.position - 1),
            "jump": lambda: self._go(self._position_of(rest)),
            "steps": lambda: screen.overview(timeline),
            "show": lambda: self._show(in_full=True),
            "diff": lambda: screen.changes(timeline.live.state()[1], "The session has changed"),
            "task": lambda: screen.say(timeline.scenario.task),
            "tools": lambda: self._describe(rest),
            "call": lambda: self._call(*_first_word(rest)),
            "answer": lambda: self._answer(rest),
            "reset": self._reset,
            "help": lambda: screen.table(_COMMANDS.items()),
            "quit": self._quit,
        }
        if action := actions.get((_SHORT | _OTHER_NAMES).get(word, word)):
            action()
        elif word in timeline.live.own_tools:
            self._call(word, rest)
        else:
            hint = did_you_mean(word, [*_COMMANDS, *timeline.live.own_tools])
            raise InputError(f"'{word}' is no command or tool. {hint}")

    def _show(self, in_full: bool = False) -> None:
        timeline = self._timeline
        self._screen.moment(timeline, in_full)
        step = timeline.moment and timeline.moment.step
        if self._recorded and step and timeline.branched_at is None:
            recorded = next(iter(self._recorded.steps[step.index :]), None)
            if divergence := step_divergence(recorded, step):
                self._screen.divergence(divergence)

    def _go(self, position: int) -> None:
        if position < 0:
            raise InputError("This is the start.")
        if position > len(self._timeline.moves):
            raise InputError("There is no later step. Call a tool, `answer`, or `quit`.")
        self._timeline.seek(position)
        self._show()

    def _position_of(self, target: str) -> int:
        positions = {str(n): position for n, position in enumerate([0, *self._timeline.calls])}
        named = {"start": 0, "end": len(self._timeline.moves), **positions}
        if target not in named:
            raise InputError(f"Jump to start, end, or a step from 0 to {len(positions) - 1}.")
        return named[target]

    def _describe(self, name: str) -> None:
        tools = self._timeline.live.own_tools
        if name and name not in tools:
            raise InputError(f"There is no tool '{name}'. {did_you_mean(name, tools)}")
        self._screen.tools({name: tools[name]} if name else tools)

    def _call(self, name: str, arguments: str) -> None:
        if not name:
            raise InputError("Name a tool. `tools` lists them.")
        parsed = parse_arguments(arguments, self._timeline.live.own_tools.get(name))
        self._timeline.take_over(Called(name, parsed))
        self._show()

    def _answer(self, text: str) -> None:
        if not text:
            raise InputError('Give the text: answer TEXT, answer @FILE, or answer "" for none.')
        self._timeline.take_over(Answered(parse_text(text)))
        self._done = self._timeline.live.message is None
        if not self._done:
            self._show()

    def _reset(self) -> None:
        self._timeline.reset()
        self._show()

    def _quit(self) -> None:
        self._done = True


def _first_word(line: str) -> tuple[str, str]:
    word, rest, *_ = [*line.split(maxsplit=1), "", ""]
    return word, rest
