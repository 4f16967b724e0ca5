"""One conversation from a tree of spans or runs.

A call may show in a model's reply, in a later prompt, as the tool's own run, or in all three. It
is taken from wherever it shows, and once.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from mootbox._replay.formats.messages import Conversation, Message, ToolCall, parsed
from mootbox.kit import InputError

_NO_STEPS = "The trace holds the agent's answer, but none of the steps that led to it."


@dataclass(eq=False)
class Node:
    id: str
    parent: str | None
    start: float
    kind: Literal["model", "tool", "other"]
    inputs: list[Message] = field(default_factory=list)
    outputs: list[Message] = field(default_factory=list)
    call: ToolCall | None = None
    """For a tool. Its `args` are None where they were not recorded."""
    worked: bool = True
    error: str = ""


def conversation_of(traces: Sequence[Sequence[Node]], where: str, name: str) -> Conversation:
    """Each trace is a turn, or several."""
    builder = _Builder(where)
    for nodes in sorted(traces, key=lambda nodes: min(node.start for node in nodes)):
        builder.add_trace(sorted(nodes, key=lambda node: node.start))
    fields = {"id": name} if name else {}
    return Conversation(where, builder.messages(), fields, builder.doubt, builder.failure)


@dataclass(eq=False)
class _Made:
    call: ToolCall
    worked: bool = True
    has_run: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.call.name, json.dumps(parsed(self.call.args) or {}, sort_keys=True)


class _Builder:
    def __init__(self, where: str) -> None:
        self._where = where
        self._events: list[_Made | Message] = []
        self._waiting: list[_Made] = []
        self._by_id: dict[str | None, _Made] = {}
        self._counts: Counter[tuple[str, str]] = Counter()
        self._last_run: _Made | None = None
        self._answer = ""
        self.doubt = self.failure = ""

    def add_trace(self, nodes: list[Node]) -> None:
        by_id = {node.id: node for node in nodes}
        above = {node: list(_ancestors(node, by_id)) for node in nodes}
        in_a_tool = {node for node in nodes if any(up.kind == "tool" for up in above[node])}
        models = [node for node in nodes if node.kind == "model" and node.outputs]
        # A framework and the client under it may both record one request.
        wrappers = {up for node in models if node not in in_a_tool for up in above[node]}
        models = [node for node in models if node not in wrappers]
        own = [node for node in models if node not in in_a_tool]
        agents = [n for n in nodes if n.kind == "other" and n.outputs and n not in in_a_tool]
        whole = min(reversed(agents), key=lambda node: len(above[node]), default=None)
        failures = [node.error for node in nodes if node.error and not above[node]]
        if not (own or whole or failures):
            raise InputError(
                f"{self._where}: the trace holds nothing that the model said. Record the content "
                "of messages, and export the whole trace."
            )
        told = _as_one(whole.inputs, whole.outputs) if whole else []
        self._begin(own[0].inputs if own else told)
        speaking = set(models)
        for node in nodes:
            if node in speaking:
                self._reply(node, is_own=node not in in_a_tool)
            elif node.call and not any(
                up.call and up.call.name == node.call.name for up in above[node]
            ):
                self._run(node, node.call)
        if whole:
            self._recall(told)
            self._answer = _last_words(told) or self._answer
            is_only_an_answer = not any(message.role == "user" for message in whole.outputs)
            if is_only_an_answer and not (own or self._counts):
                self.doubt = _NO_STEPS
        self.failure = failures[0] if failures and not (whole and self._answer) else ""

    def messages(self) -> list[Message]:
        self._end_turn()
        return [
            Message(
                "assistant",
                calls=[ToolCall(str(n), each.call.name, each.call.args)],
                results={str(n): each.worked},
            )
            if isinstance(each, _Made)
            else each
            for n, each in enumerate(self._events)
        ]

    def _begin(self, history: list[Message]) -> None:
        """The first prompt may hold turns that came before the recording."""
        if self._events:
            self._end_turn()
            self._events.append(Message("user"))
            self._recall(history)
            return
        for message in history:
            if message.role == "user":
                self._end_turn()
                self._events.append(Message("user"))
            elif message.role == "assistant":
                self._say(message)
            self._note_results(message)
        self._answer, self._last_run = "", None

    def _reply(self, node: Node, *, is_own: bool) -> None:
        self._recall(node.inputs)
        spoken = [each for each in node.inputs if each.role in ("user", "assistant")][-2:]
        is_new_turn = [each.role for each in spoken] == ["assistant", "user"]
        if is_own and is_new_turn and self._answer and spoken[0].text == self._answer:
            self._end_turn()
            self._events.append(Message("user"))
        for message in node.outputs:
            self._say(message)
            self._note_results(message)
        self._answer = _last_words(node.outputs) if is_own else ""

    def _say(self, message: Message) -> None:
        for call in message.calls:
            made, same = _Made(call), self._by_id.get(call.id)
            if not (same and same.key == made.key and not same.has_run):
                self._add(made, len(self._events))
        if message.role == "assistant":
            self._answer = _last_words([message])

    def _recall(self, history: list[Message]) -> None:
        """Adds the calls of a prompt that no reply showed."""
        seen: Counter[tuple[str, str]] = Counter()
        for message in history:
            for made in map(_Made, message.calls):
                seen[made.key] += 1
                if made.call.id not in self._by_id and seen[made.key] > self._counts[made.key]:
                    self._add(made, len(self._events))
            self._note_results(message)

    def _note_results(self, message: Message) -> None:
        for id_, worked in message.results.items():
            if made := self._by_id.get(id_):
                made.worked = made.worked and worked

    def _run(self, node: Node, call: ToolCall) -> None:
        ran = _Made(call)
        named = [each for each in self._waiting if each.call.name == call.name]
        matches = [each for each in named if call.id and each.call.id == call.id]
        unknown = [each for each in reversed(named) if not (call.id and each.call.id)]
        matches += [each for each in unknown if each.key == ran.key]
        # A tool's run may show its arguments with defaults added, or not at all.
        matches += [each for each in reversed(unknown) if _agree(each.call.args, call.args)]
        if matches:
            made = matches[0]
        elif call.args is None:
            raise InputError(
                f"{self._where}: the arguments of a call to {call.name} were not recorded. "
                "Record the content of messages and of tool calls."
            )
        else:
            made = ran
            # A sub-agent's call follows the one that started it, and precedes any not yet run.
            after = self._events.index(self._last_run) + 1 if self._last_run else self._turn_start()
            later = (n for n in range(after, len(self._events)) if self._is_to_come(n))
            self._add(made, next(later, len(self._events)))
        self._waiting.remove(made)
        made.has_run, made.worked, self._last_run = True, made.worked and node.worked, made

    def _turn_start(self) -> int:
        turns = (n + 1 for n, each in enumerate(self._events) if isinstance(each, Message))
        return max(turns, default=0)

    def _is_to_come(self, at: int) -> bool:
        each = self._events[at]
        return isinstance(each, _Made) and not each.has_run and each.worked

    def _add(self, made: _Made, at: int) -> None:
        self._events.insert(at, made)
        self._waiting.append(made)
        self._counts[made.key] += 1
        if made.call.id:
            self._by_id[made.call.id] = made

    def _end_turn(self) -> None:
        if self._answer:
            self._events.append(Message("assistant", self._answer))
        self._answer = ""


def _ancestors(node: Node, by_id: dict[str, Node]) -> Iterator[Node]:
    seen = {node.id}
    while node.parent in by_id and node.parent not in seen:
        node = by_id[node.parent]
        seen.add(node.id)
        yield node


def _as_one(inputs: list[Message], outputs: list[Message]) -> list[Message]:
    """A graph gives back its input too."""
    return outputs if any(each.role == "user" for each in outputs) else inputs + outputs


def _last_words(messages: list[Message]) -> str:
    last = next((each for each in reversed(messages) if each.role != "silent"), Message("user"))
    return last.text if last.role == "assistant" and (last.answered or not last.calls) else ""


def _agree(asked: object, ran: object) -> bool:
    asked, ran = parsed(asked), parsed(ran)
    if not (isinstance(asked, dict) and isinstance(ran, dict)):
        return True
    return all(str(asked[key]) == str(ran[key]) for key in asked.keys() & ran.keys())
