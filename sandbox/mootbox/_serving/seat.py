"""An agent's place at a server. MCP and the plain API offer the same tools through it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import anyio

from mootbox._session.arguments import read_arguments
from mootbox._session.live import LiveSession
from mootbox._session.names import FINISH, Names, Offer, Target
from mootbox.kit import InputError
from mootbox.kit._errors import SessionEnded
from mootbox.kit._tools import Described

ENDED = "SessionEnded"
"""The code of a refusal that comes because the session is over."""
GET_TASK = "get_task"


@dataclass(frozen=True)
class Reply:
    result: Any = None
    error: str | None = None
    code: str | None = None
    injected: str | None = None


_FINISH = Offer(
    "Give your final answer to the user. Call this once your work is done. "
    "If the result holds `user_message`, the user has written again: "
    "deal with that too, and then call this again.",
    {
        "type": "object",
        "properties": {"answer": {"type": "string", "description": "Your message to the user."}},
        "required": ["answer"],
        "additionalProperties": False,
    },
)
_GET_TASK = Offer(
    "Get the user's request. Call this first, unless you already have it.",
    {"type": "object", "properties": {}, "additionalProperties": False},
)


class Seat(ABC):
    hands_out_the_task = False
    """Whether to offer `get_task`, for clients that ignore a server's instructions."""

    def __init__(self, sample: LiveSession) -> None:
        """`sample` shows which tools there are, so that to list them begins no session."""
        self.sample = sample
        self.finishes = finishes_of(sample)
        # First come, first served: the order of calls is graded.
        self._queue = anyio.Lock()

    @abstractmethod
    def session(self) -> LiveSession:
        """The session, for work on it. Raises `SessionEnded` once there is no more to do."""

    @abstractmethod
    def answer(self, text: str) -> str | None:
        """Take the agent's answer, and give the user's next message if there is one."""

    def after_call(self) -> None:  # noqa: B027 - only some seats watch for the end
        """Runs before the reply to each call is sent."""

    @property
    def offers(self) -> dict[str, Described]:
        task = {GET_TASK: _GET_TASK} if self.hands_out_the_task else {}
        finishes = {name: target.offer(_FINISH) for name, target in self.finishes.items()}
        return {**task, **self.sample.offered, **finishes}

    def answer_of(self, finish: str) -> str:
        """The name of the argument that holds the answer."""
        return self.finishes[finish].theirs.get("answer", "answer")

    async def call(self, name: str, arguments: Mapping[str, Any] | str | None) -> Reply:
        async with self._queue:
            return await anyio.to_thread.run_sync(self._call, name, arguments)

    def _call(self, name: str, arguments: object) -> Reply:
        try:
            live = self.session()
            if name in self.finishes:
                return self._finish(name, arguments)
            if name == GET_TASK and name not in live.offered:
                return Reply({"task": live.message})
            step = live.call(name, arguments)
            return Reply(step.result, step.error, step.code, step.injected)
        except SessionEnded as ended:
            return Reply(error=str(ended), code=ENDED)
        finally:
            self.after_call()

    def _finish(self, name: str, arguments: object) -> Reply:
        # Not `read_arguments` first: an oversized answer is the session's to refuse.
        data = arguments if isinstance(arguments, Mapping) else read_arguments(arguments).data
        data = self.finishes[name].translate(data)
        if set(data) != {"answer"} or not isinstance(data["answer"], str):
            answer = self.answer_of(name)
            problem = f"InvalidArgument: {name} takes one argument, '{answer}', which is text."
            return Reply(error=problem, code="InvalidArgument")
        # No verdict goes back: it would tell the agent the criteria.
        if message := self.answer(data["answer"]):
            return Reply({"finished": False, "user_message": message})
        return Reply({"finished": True})


def finishes_of(sample: LiveSession) -> dict[str, Target]:
    """The tools that give the answer, by the agent's name for each."""
    return dict((sample.names or Names()).leading_to(FINISH)) or {FINISH: Target(tool=FINISH)}


def require_servable(sample: LiveSession) -> None:
    for name in (FINISH, GET_TASK):
        if name in sample.offered:
            raise InputError(
                f"{sample.scenario.id} cannot be served: it has its own tool `{name}`."
            )
