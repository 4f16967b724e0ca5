"""Keeps what an agent's model saw and said, each message once, and counts its tokens."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from mootbox._session.model import ModelUsage, Usage
from mootbox.kit import LIMITS, Message, Step
from mootbox.kit._messages import Noted


class _ModelCall(NamedTuple):
    model: str
    input_tokens: int | None
    output_tokens: int | None
    cached_tokens: int


class Transcript:
    def __init__(self) -> None:
        self.messages: list[Message] = []
        self._seen: Counter[Hashable] = Counter()
        self._placed = 0
        """The steps that earlier messages account for."""
        self._awaited: list[str] = []
        self._replies: list[_ModelCall] = []
        self._reported: list[_ModelCall] = []

    def count(self, model: str, input_tokens: int, output_tokens: int, cached_tokens: int) -> None:
        self._reported.append(_ModelCall(model, input_tokens, output_tokens, cached_tokens))

    def add(self, given: Sequence[Message], noted: Noted, turn: int, steps: Sequence[Step]) -> None:
        """Messages that are reported late are put back among the steps that their calls made."""
        new = self._unseen(given) if noted == "conversation" else given
        self._placed = max(self._placed, bisect_left(steps, turn, key=lambda step: step.turn))
        for position, message in enumerate(new, 1):
            is_now = position == len(new) and message.role in ("assistant", "tool")
            if noted != "conversation" or (is_now and not message.calls):
                self._placed, self._awaited = len(steps), []
            # The steps that earlier messages asked for come before this one.
            while self._placed < len(steps) and _name(steps[self._placed]) in self._awaited:
                self._awaited.remove(_name(steps[self._placed]))
                self._placed += 1
            if message.calls:
                names = [call.name for call in message.calls]
                made = (step.index for step in steps[self._placed :] if _name(step) in names)
                self._placed, self._awaited = next(made, self._placed), names
            before = self._placed
            text = message.text[: LIMITS.answer_bytes]
            place = {"turn": turn, "before_step": before, "text": text}
            self.messages.append(message.model_copy(update=place))
            self._seen[_key(message)] += 1
            if noted == "reply" or message.input_tokens is not None:
                tokens = message.input_tokens, message.output_tokens, message.cached_tokens
                self._replies.append(_ModelCall(message.model, *tokens))

    def _unseen(self, conversation: Sequence[Message]) -> list[Message]:
        """Every request to a model repeats the conversation so far."""
        met: Counter[Hashable] = Counter()
        new: list[Message] = []
        for position, message in enumerate(conversation, 1):
            met[key := _key(message)] += 1
            # A model may give an earlier answer again, to a new message.
            is_answer = position == len(conversation) and message.role == "assistant"
            if met[key] > self._seen[key] or (is_answer and new):
                new.append(message)
        return new

    def broken_answer(self, answer: str, turn: int) -> str | None:
        """Why the reply that an agent hands on as its answer is not whole."""
        last = self.messages[-1] if self.messages else None
        if last and last.stopped and last.turn == turn and last.text.strip() in answer:
            return last.stopped if last.text.strip() or not answer.strip() else None
        return None

    def usage(self, seconds: float) -> Usage:
        # A call may come both with its message and through `report_usage`.
        calls, twice = list(self._replies), Counter(call[1:3] for call in self._replies)
        for call in self._reported:
            twice[call[1:3]] -= 1
            if twice[call[1:3]] < 0:
                calls.append(call)
        known = [call for call in calls if call.input_tokens is not None]
        total = _sum(known)
        return Usage(
            seconds=seconds,
            model_calls=len(calls),
            input_tokens=total.input_tokens if known else None,
            output_tokens=total.output_tokens if known else None,
            models={
                name: _sum([call for call in known if call.model == name])
                for name in dict.fromkeys(call.model for call in known if call.model)
            },
        )


def _name(step: Step) -> str:
    return (step.called_as or step).tool


def _key(message: Message) -> Hashable:
    calls = tuple(call.id or (call.name, call.args) for call in message.calls)
    return message.role, message.text, message.call_id, calls


def _sum(calls: Sequence[_ModelCall]) -> ModelUsage:
    return ModelUsage(
        model_calls=len(calls),
        input_tokens=sum(call.input_tokens or 0 for call in calls),
        cached_tokens=sum(call.cached_tokens for call in calls),
        output_tokens=sum(call.output_tokens or 0 for call in calls),
    )
