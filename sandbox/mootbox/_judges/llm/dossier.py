"""The session as an LLM judge reads it, whole or scoped to a criterion, never cut silently."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from mootbox._judges.protocol import Question
from mootbox._scenario.model import Part
from mootbox.kit import Change, Message, Record, Span, Step
from mootbox.kit._record import RecordWithoutAfter

_EVERY_PART: tuple[Part, ...] = ("answer", "deliverables", "calls", "changes")
_SHORT_RESULT = 400
_REFUSED = "The test made this call fail, and nothing changed."
_INJECTED = {
    "empty": "The test emptied this result.",
    "partial": "The test cut this result short.",
    "lost_reply": "The test lost the reply: the call did run, and any change that it made stands.",
}


@dataclass(frozen=True)
class Exhibit:
    """One delimited piece of data. `origin` is what a quotation from it points to."""

    name: str
    text: str
    origin: Span | Step | Change | None = field(default=None, hash=False)  # a step holds dicts


@dataclass(frozen=True)
class Dossier:
    exhibits: tuple[Exhibit, ...]
    notes: tuple[str, ...]
    """In our own words: what is absent or unknown."""
    left_out: tuple[str, ...]

    @property
    def size(self) -> int:
        return sum(len(exhibit.text) for exhibit in self.exhibits)


def dossiers(question: Question) -> list[Dossier]:
    """The whole session, then ever narrower scopes that still hold what the criterion needs."""
    concerns = question.criterion.concerns
    if not concerns and question.criterion.deliverables:
        concerns = ("deliverables",)
    scopes = [(_EVERY_PART, True)]
    if "calls" in concerns:
        scopes += [(concerns, True), (concerns, False)]
    else:
        scopes += [(_EVERY_PART, False), (concerns or _EVERY_PART, False)]
    distinct = {each.exhibits: each for each in (_dossier(question, *s) for s in reversed(scopes))}
    return sorted(distinct.values(), key=lambda dossier: -len(dossier.exhibits) - dossier.size)


def _dossier(question: Question, parts: tuple[Part, ...], long_results: bool) -> Dossier:
    record, wanted = question.record, question.criterion.deliverables
    state_known = not isinstance(record, RecordWithoutAfter)
    saved, changes = (record.deliverables, record.changes) if state_known else ({}, ())
    if "deliverables" in parts and not saved:
        parts = (*parts, "answer")  # with nothing saved, the answer is the deliverable
    exhibits = {
        "answer": list(_answers(record)),
        "deliverables": [
            Exhibit(f"deliverable {name}", each.text, record.texts[f"deliverable:{name}"])
            for name, each in saved.items()
            if not wanted or name in wanted
        ],
        "calls": [_call(step, long_results) for step in record.known_steps],
        "changes": list(map(_change, changes)),
    }
    left_out = [f"the {part}" for part in _EVERY_PART if part not in parts and exhibits[part]]
    may_be_cut = "calls" in parts and not long_results
    if may_be_cut and exhibits["calls"] != [_call(step, True) for step in record.known_steps]:
        left_out.append("the long results of calls")
    messages = [
        Exhibit(f"user message {number}", turn.message)
        for number, turn in enumerate(record.turns, 1)
    ]
    facts = [Exhibit("facts found by checks", "\n".join(question.facts))] if question.facts else []
    shown = [exhibit for part in _EVERY_PART if part in parts for exhibit in exhibits[part]]
    shown += _of_its_model(question.messages)
    notes = list(_notes(record, wanted))
    if "messages" in question.criterion.concerns and not question.messages:
        notes.append("Its own model's messages are unknown. A criterion about them is undecided.")
    return Dossier((*messages, *shown, *facts), tuple(notes), tuple(left_out))


def _of_its_model(messages: Sequence[Message]) -> Iterator[Exhibit]:
    for number, message in enumerate(messages, 1):
        calls = (f"calls {call.name} {call.args}" for call in message.calls)
        thought = message.reasoning and f"(reasoning: {message.reasoning})"
        text = "\n".join(filter(None, (thought, message.text, *calls)))
        yield Exhibit(f"{message.role} message {number} of the agent's own model", text)


def _answers(record: Record[Any]) -> Iterator[Exhibit]:
    for number, turn in enumerate(record.turns[:-1]):
        name = f"agent's answer to user message {number + 1}"
        yield Exhibit(name, turn.answer, Span(f"turn:{number}", 0, turn.answer))
    yield Exhibit("agent's final answer", record.answer.text, record.answer)


def _notes(record: Record[Any], wanted: tuple[str, ...]) -> Iterator[str]:
    if record.only_turn:
        yield (
            f"Grade only what the agent did and said in reply to user message {len(record.turns)}. "
            "What came before is given for context, and what came after is left out."
        )
    elif len(record.turns) > 1:
        yield (
            "Unless the criterion names a turn, what must never happen covers every turn, even if "
            "it was taken back later, and what must be said may be said in any."
        )
    if not record.calls_known:
        yield "The agent's calls were not recorded. A criterion about them is undecided."
    elif not record.known_steps:
        yield "The agent called no tool."
    if isinstance(record, RecordWithoutAfter):
        yield "The state that the agent left is unknown. A criterion about it is undecided."
        return
    if not record.changes:
        yield "The environment's state did not change."
    for name in wanted:
        if name not in record.deliverables:
            yield f"The agent did not save the deliverable {json.dumps(name)}."


def _call(step: Step, long_results: bool) -> Exhibit:
    result = json.dumps(step.result, ensure_ascii=False)
    if not long_results and len(result) > _SHORT_RESULT:
        result = f"[{len(result):,} characters, left out]"
    outcome = f"result: {result}" if step.ok else f"refused: {step.error}"
    lines = [f"{step.tool} {_arguments(step)}", outcome]
    for each in (step, *step.inner):
        if each is not step:
            refusal = "" if each.ok else f", refused: {each.error}"
            lines.append(f"within it: {each.tool} {_arguments(each)}{refusal}")
        if each.injected:
            lines.append(f"({_INJECTED.get(each.injected, _REFUSED)} The agent was not told.)")
    name = f"call {step.index + 1}" + (f" in turn {step.turn + 1}" if step.turn else "")
    return Exhibit(name, "\n".join(lines), step)


def _arguments(step: Step) -> str:
    return step.raw_args or json.dumps(step.args, ensure_ascii=False)


def _change(change: Change) -> Exhibit:
    sides = (
        f"{side}: {text}"
        for side, text in (("before", change.before), ("after", change.after))
        if text
    )
    return Exhibit(
        f"change of state {change.index + 1}", "\n".join((change.summary, *sides)), change
    )
