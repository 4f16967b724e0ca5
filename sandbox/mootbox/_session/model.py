"""The saved forms: a session, and each grading of it. Both are versioned and immutable."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import (
    PlainSerializer,
    PlainValidator,
    SerializationInfo,
    ValidationInfo,
    WithJsonSchema,
)

from mootbox._scenario.model import Scenario
from mootbox.kit import Change, Deliverable, Grade, Message, Record, Span, State, Step, Turn
from mootbox.kit._files import Origin
from mootbox.kit._record import Model, RecordWithoutAfter, Verdict, omitted

FORMAT_VERSION = 2

Ending: TypeAlias = Literal[
    "answer", "step_limit", "timeout", "crash", "abandoned", "provider_error", "harness_error"
]
NOT_THE_AGENTS_FAULT: tuple[Ending, ...] = ("provider_error", "harness_error")


@dataclass(frozen=True)
class Stored(Origin):
    """The validation context of a saved session or grading."""

    scenario: Callable[[str], Scenario] | None = None


def _fetch_scenario(value: Any, info: ValidationInfo) -> Scenario:
    if isinstance(value, Scenario):
        return value
    if not (isinstance(value, dict) and "sha256" in value and info.context):
        raise ValueError("expected a reference to a stored scenario")
    scenario: Scenario = info.context.scenario(str(value["sha256"]))
    return scenario


def _refer_to_scenario(scenario: Scenario, info: SerializationInfo) -> dict[str, str]:
    if isinstance(info.context, list):
        info.context.append(scenario)
    return {"id": scenario.id, "sha256": scenario.digest}


StoredScenario: TypeAlias = Annotated[
    Scenario,
    PlainValidator(_fetch_scenario),
    PlainSerializer(_refer_to_scenario),
    WithJsonSchema(
        {
            "type": "object",
            "properties": {"id": {"type": "string"}, "sha256": {"type": "string"}},
            "required": ["id", "sha256"],
        }
    ),
]


class AgentIdentity(Model):
    name: str
    fingerprint: str = ""
    """Changes when the agent's code or configuration does."""


class ModelUsage(Model):
    model_calls: int
    input_tokens: int
    cached_tokens: int
    """Those of the input that the provider read from its cache."""
    output_tokens: int


class Usage(Model):
    seconds: float = 0
    model_calls: int = 0
    input_tokens: int | None = None
    """`None` where nobody reported tokens, which is not the same as none being used."""
    output_tokens: int | None = None
    models: dict[str, ModelUsage] = omitted({})
    """The tokens of each model whose name is known."""

    @property
    def tokens(self) -> int | None:
        return None if self.input_tokens is None else self.input_tokens + (self.output_tokens or 0)


class Checkpoint(Model):
    """How things stood at the end of a turn."""

    after: State
    changes: tuple[Change, ...]
    deliverables: dict[str, Deliverable]


class Session(Model):
    format: Literal["mootbox-session"] = "mootbox-session"
    version: int = FORMAT_VERSION
    id: str
    scenario: StoredScenario
    agent: AgentIdentity
    turns: tuple[Turn, ...]
    steps: tuple[Step, ...]
    calls_known: bool = True
    after_known: bool = True
    """False where a closed product's document was not given; `after` then repeats `before`."""
    deliverables: dict[str, Deliverable]
    before: State
    after: State
    changes: tuple[Change, ...]
    checkpoints: tuple[Checkpoint, ...] = omitted(())
    """One for each turn but the last."""
    messages: tuple[Message, ...] = omitted(())
    """What the agent's own model saw and said, where the agent reported it."""
    usage: Usage
    ended_by: Ending
    ending_detail: str | None = None
    replay_guard: Grade | None = omitted(None)
    """Why a transcript's calls may not all have been made here. Every grading has it."""

    @property
    def answer(self) -> str:
        return self.turns[-1].answer

    def record(self, turn: int | None = None) -> Record[Any]:
        """The whole session, or the session up to the end of one turn, counted from 1."""
        turns = self.turns[:turn]
        steps = tuple(step for step in self.steps if step.turn < len(turns))
        earlier = self.checkpoints[len(turns) - 1 : len(turns)]
        end: Session | Checkpoint = earlier[0] if earlier else self
        known = self.after_known and (bool(earlier) or len(steps) == len(self.steps))
        source = "answer" if len(turns) == len(self.turns) else f"turn:{len(turns) - 1}"
        return (Record if known else RecordWithoutAfter)(
            settings=self.scenario.settings,
            turns=turns,
            before=self.before,
            after=end.after,
            changes=end.changes,
            deliverables=end.deliverables,
            known_steps=steps,
            calls_known=self.calls_known,
            only_turn=Span(source, 0, turns[-1].answer) if turn else None,
            defaults=self._defaults,
        )

    def _defaults(self, tool: str) -> dict[str, Any]:
        declared = self.scenario.environment_type.tools(self.scenario.settings).get(tool)
        fields = declared.arguments.model_fields.items() if declared else ()
        return {name: each.get_default() for name, each in fields if not each.is_required()}


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """All-pass: fail outranks error, which outranks undecided. Nothing at all is no pass."""
    return min(verdicts, key=("fail", "error", "undecided", "pass").index, default="undecided")


class Grading(Model):
    format: Literal["mootbox-grades"] = "mootbox-grades"
    version: int = FORMAT_VERSION
    scenario: StoredScenario
    """Whose criteria these are: the session's own, or an edited rubric."""
    judge: str
    outcome: Verdict
    criteria: tuple[Grade, ...]
    guards: tuple[Grade, ...] = ()
    advisory: tuple[Grade, ...] = ()


@dataclass(frozen=True)
class Result:
    """A session and a grading of it."""

    session: Session
    grading: Grading
    path: Path | None = None
    """The session's file, which `mootbox replay` takes; `None` if it was not saved."""
    extra: dict[str, Any] = field(default_factory=dict, repr=False)
    """More fields for its `--json` line, such as where a replay diverged."""

    @property
    def outcome(self) -> Verdict:
        return self.grading.outcome

    @property
    def grades(self) -> dict[str, Grade]:
        """Criteria and guards by id."""
        return {grade.id: grade for grade in (*self.grading.criteria, *self.grading.guards)}
