"""The agents that the harness can drive."""

import inspect
from abc import ABC, abstractmethod

from mootbox._scenario.model import Moves
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from mootbox._session.stopwatch import current_stopwatch
from mootbox.kit import AgentFunction, Tools


class Agent(ABC):
    identity: AgentIdentity
    may_hang = True
    """False for scripts and an environment's own agents, which need no watchdog."""
    is_called_plainly = False
    """True for one that plays on its caller's thread, where a time-out must wait for it."""

    @abstractmethod
    def play(self, live: LiveSession) -> None:
        """Answer each of the user's messages. An exception is the agent's crash."""


class FunctionAgent(Agent):
    """`function(task, tools) -> answer`, sync or async, called once for each message."""

    is_called_plainly = True

    def __init__(
        self, function: AgentFunction, identity: AgentIdentity, may_hang: bool = True
    ) -> None:
        self._function = function
        self.identity = identity
        self.may_hang = may_hang

    def play(self, live: LiveSession) -> None:
        while (message := live.message) is not None:
            live.answer(self.reply(message, live.tools))

    def reply(self, message: str, tools: Tools) -> str:
        answer: object = self._function(message, tools)
        if inspect.isawaitable(answer):
            from mootbox._session.event_loop import run_on_loop

            answer = run_on_loop(answer, current_stopwatch())
        if not isinstance(answer, str | None):
            raise TypeError(f"an agent must return text, not a {type(answer).__name__}")
        return answer or ""


class ScriptAgent(Agent):
    """Makes the listed calls whatever they return."""

    may_hang = False

    def __init__(self, moves: Moves, name: str = "script") -> None:
        self._moves = moves
        self.identity = AgentIdentity(name=name)

    def play(self, live: LiveSession) -> None:
        for turn in (self._moves, *self._moves.turns):
            if live.message is None:
                return
            for call in turn.steps:
                live.call(call.tool, call.args)
            live.answer(turn.answer)
        # A script that has no more to say lets its last answer stand.
        while live.message is not None:
            live.answer(live.turns[-1].answer)
