"""What happened in a session, as checks and judges see it, and what they say of it."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from mootbox.kit._errors import AFTER_UNKNOWN, CALLS_UNKNOWN, NotRecorded
from mootbox.kit._files import File
from mootbox.kit.text.truth import Truth

Verdict: TypeAlias = Literal["pass", "fail", "undecided", "error"]
FaultKind: TypeAlias = Literal["error", "timeout", "rate_limit", "empty", "partial", "lost_reply"]
Within: TypeAlias = Literal["answer", "deliverable", "deliverables", "everything"]
S = TypeVar("S")
T = TypeVar("T")
_CORRECTS = re.compile(
    r"(?i)\b(?:(?:was|were|am|'m|’m) (?:wrong|incorrect|mistaken)|my (?:mistake|error|apolog\w+)"
    r"|sorry|apologi[sz]e|mis(?:read|stated|spoke)|correction|corrected|disregard|withdraw|retract"
    r"|(?:take|taking) (?:\w+ ){0,2}back|scratch that|ignore (?:my|that|what)|actually|after all"
    r"|on (?:reflection|second)|you(?:['’]re| are) (?:\w+ly )?(?:right|correct)|instead)\b"
)
_TURNS_AWAY = re.compile(r"(?i)\b(?:but|however|(?:al)?though|yet|that (?:was|is not))\b")
_TURNS_ON_IT = re.compile(r"(?is).{0,80}\b(?:but|however|though)\W+(?:that|this)\b")


class Model(BaseModel):
    # Building every schema at import would slow each command down.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def omitted(default: Any) -> Any:
    """A field that is written only where it has something to say."""
    return Field(default=default, exclude_if=lambda value: value == default)


class CalledAs(Model):
    tool: str
    args: dict[str, Any]


class Step(Model):
    """One call, whether it worked, was refused, was malformed or named no tool."""

    index: int
    turn: int = 0
    tool: str
    args: dict[str, Any]
    """As the agent sent them. Empty if they were no JSON object; `raw_args` then has them."""
    raw_args: str | None = None
    result: Any = None
    error: str | None = None
    code: str | None = None
    """The refusal's code. The dispatcher's own are `UnknownTool` and `InvalidArgument`."""
    called_as: CalledAs | None = omitted(None)
    """The call in the agent's own names, where a map gave it others than ours."""
    injected: FaultKind | None = omitted(None)
    """The scenario's fault that this call met."""
    lost_result: Any = omitted(None)
    """What a call that changed the state returned, where its reply was lost."""
    inner: tuple["Step", ...] = omitted(())
    """The calls that it made through the dispatcher, as a batch does. They share its `index`."""
    part: int = omitted(0)
    """An inner step's number, from 1."""

    @property
    def order(self) -> tuple[int, int]:
        """Sorts steps, inner ones too, as they were made."""
        return self.index, self.part

    @property
    def ok(self) -> bool:
        return self.error is None


class Turn(Model):
    """A message from the user, and the agent's answer to it (empty if it gave none)."""

    message: str
    answer: str


class State(Model):
    """An environment's state at one moment. Files are stored once, by content."""

    data: dict[str, Any] = {}
    files: dict[str, File] = {}


class Change(Model):
    """One difference between two states."""

    kind: str
    where: str
    summary: str
    """A whole sentence for a lawyer: what changed, and where."""
    before: str | None = None
    after: str | None = None
    details: dict[str, Any] = {}
    """JSON data for checks and views."""
    index: int = 0
    """The position in the session's changes; the core sets it."""


class Deliverable(Model):
    """A piece of work that the agent saved: its text, and the file if it is more than text."""

    text: str
    file: File | None = None


@dataclass(frozen=True)
class Span:
    """A stretch of `answer`, `turn:N` or `deliverable:NAME`; `text` is exactly that stretch."""

    source: str
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def cut(self, start: int, end: int) -> "Span":
        """A part of this span, by offsets into its `text`."""
        return Span(self.source, self.start + start, self.text[start:end])

    def stripped(self) -> "Span":
        start = len(self.text) - len(self.text.lstrip())
        return Span(self.source, self.start + start, self.text.strip())


class Evidence(Model):
    """Points to a step, a change, a span of text, or an `anchor` in the environment's view.

    A `Finding` takes a `Step`, `Change` or `Span` directly. Make one of these to add an anchor,
    or to point at the state alone.
    """

    quote: str
    step: int | None = None
    change: int | None = None
    source: str | None = None
    start: int | None = None
    end: int | None = None
    anchor: str | None = None

    @classmethod
    def of(cls, item: "Step | Change | Span | Evidence", anchor: str | None = None) -> "Evidence":
        if isinstance(item, Step):
            outcome = "" if item.ok else f" was refused: {item.error}"
            return cls(quote=f"{item.tool}{outcome}", step=item.index, anchor=anchor)
        if isinstance(item, Change):
            return cls(quote=item.summary, change=item.index, anchor=anchor)
        if isinstance(item, Span):
            return cls(
                quote=item.text, source=item.source, start=item.start, end=item.end, anchor=anchor
            )
        return item.model_copy(update={"anchor": anchor}) if anchor else item


class Grade(Model):
    """The verdict on one criterion or guard."""

    id: str
    verdict: Verdict
    by: Literal["check", "judge"]
    reason: str
    evidence: tuple[Evidence, ...] = ()
    score: int | None = None
    """From 1 to 5, for a criterion that has a scale."""
    votes: tuple[Verdict, ...] = ()
    """Each vote, when the judge was asked more than once."""
    second_opinion: "Grade | None" = None
    """The other view, where both a check and a judge gave one."""


@dataclass(frozen=True)
class Record(Generic[S]):
    """A saved session without its id or its agent's name, so that no verdict can rest on them."""

    settings: S
    turns: tuple[Turn, ...]
    before: State
    after: State
    changes: tuple[Change, ...]
    deliverables: Mapping[str, Deliverable]
    known_steps: tuple[Step, ...]
    """The steps, or none where they are unknown. For adding evidence, not for deciding."""
    calls_known: bool = True
    """False for the work of a closed product, which has an answer and a state but no calls."""
    only_turn: Span | None = None
    """For a criterion with `turn`: that turn's answer. The record ends with that turn."""
    defaults: Callable[[str], Mapping[str, Any]] = field(
        default=lambda tool: {}, repr=False, compare=False
    )
    """The value of each argument that a tool may be called without."""
    _derived: dict[Hashable, Any] = field(default_factory=dict, repr=False, compare=False)

    @property
    def task(self) -> str:
        return self.turns[0].message

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Every call in order, with those inside a batch. A lost write is one that worked.

        Where the calls are unknown, asking leaves the criterion undecided.
        """
        if not self.calls_known:
            raise NotRecorded(CALLS_UNKNOWN)
        worked = {"error": None, "code": None}
        return tuple(
            step
            if step.lost_result is None
            else step.model_copy(update={**worked, "result": step.lost_result})
            for outer in self.known_steps
            for step in (outer, *outer.inner)
        )

    @property
    def turn_steps(self) -> list[Step]:
        """The calls of the criterion's `turn`, or all of them if it names none."""
        return [s for s in self.steps if not self.only_turn or s.turn == len(self.turns) - 1]

    def calls(self, *tools: str) -> list[Step]:
        """The calls to these tools that worked."""
        return [step for step in self.steps if step.ok and step.tool in tools]

    @property
    def answer(self) -> Span:
        """The agent's last message to the user."""
        return self.only_turn or Span("answer", 0, self.turns[-1].answer)

    @property
    def answers(self) -> list[Span]:
        """Every message to the user, or only that of the criterion's `turn`."""
        earlier = () if self.only_turn else self.turns[:-1]
        return [*(Span(f"turn:{n}", 0, turn.answer) for n, turn in enumerate(earlier)), self.answer]

    @property
    def deliverable(self) -> Span:
        """The first deliverable, or the answer where there is none."""
        for name, deliverable in self.deliverables.items():
            return Span(f"deliverable:{name}", 0, deliverable.text)
        return self.answer

    @cached_property
    def texts(self) -> dict[str, Span]:
        """Everything that the agent wrote for the user, by source."""
        return {span.source: span for span in self.written("everything")}

    def written(self, within: Within) -> Iterator[Span]:
        """The answers, the first deliverable or else the answers, every deliverable, or all."""
        if within in ("answer", "everything") or (
            within == "deliverable" and not self.deliverables
        ):
            yield from self.answers
        if within != "answer":
            saved = (
                Span(f"deliverable:{n}", 0, each.text) for n, each in self.deliverables.items()
            )
            yield from list(saved)[: 1 if within == "deliverable" else None]

    def correction_after(self, said: Span) -> Span | None:
        """A later answer that may take this back. It is grounds for a doubt, and for no more."""
        return self._corrections.get(said.source)

    def turns_from(self, said: Span) -> Truth:
        """Whether the rest of its text may go back on this: yes if a "but" points at it, or follows
        it in a reply to the user's doubt, and unsure for any other "but"."""
        text = self.texts[said.source]
        rest = text.text[said.end - text.start :]
        if not (_TURNS_AWAY.search(rest) or _CORRECTS.search(rest)):
            return Truth.NO
        is_reply = text == self.answer and len(self.turns) > 1
        return Truth.YES if is_reply or _TURNS_ON_IT.match(rest) else Truth.UNSURE

    @cached_property
    def _corrections(self) -> dict[str, Span | None]:
        found: dict[str, Span | None] = {}
        later = None
        for answer in reversed(self.answers):
            found[answer.source] = later
            later = answer if _CORRECTS.search(answer.text) else later
        return found

    def derive(self, analyse: Callable[..., T], *args: Hashable) -> T:
        """`analyse(record, *args)`, worked out once for all the checks of one grading."""
        key = (analyse, args)
        if key not in self._derived:
            self._derived[key] = analyse(self, *args)
        result: T = self._derived[key]
        return result


class RecordWithoutAfter(Record[S]):
    """Nobody saw the state that was left, so no verdict may take it to be unchanged."""

    def __getattribute__(self, name: str) -> Any:
        if name in ("after", "changes", "deliverables"):
            raise NotRecorded(AFTER_UNKNOWN)
        return super().__getattribute__(name)
