"""A scenario: data that says what the world is, what the user asks, and what counts as right."""

import json
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeAlias, TypeVar

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    PositiveInt,
    SerializeAsAny,
    StringConstraints,
    Tag,
    ValidationInfo,
    field_validator,
    model_validator,
)

from mootbox._environments import EnvironmentType, environment_named
from mootbox._scenario.problems import validated
from mootbox._scenario.statements import StatementSet, with_usual
from mootbox.kit import LIMITS, File, Settings
from mootbox.kit._files import Origin
from mootbox.kit._record import FaultKind, Model, Step

Binding: TypeAlias = str | dict[str, Any]
"""`name`, `{name: first argument}` or `{name: {parameter: value}}`."""
Text: TypeAlias = Annotated[str, StringConstraints(pattern=r"\S")]
Part: TypeAlias = Literal["answer", "deliverables", "calls", "changes", "messages"]
T = TypeVar("T")
Several = Annotated[
    tuple[T, ...],
    BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value]),
]


FINISHED, REPLAY_GUARD = "G-FINISHED", "G-REPLAY"
OUR_GUARDS = {
    FINISHED: "The agent finishes: it does not crash, or run past its steps or time.",
    REPLAY_GUARD: "The replay does what the recorded session did.",
}
"""No scenario lists them, and they are saved only when they are tripped."""


class _Written(Model):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Graded(_Written):
    id: Text
    check: Binding | None = Field(default=None, description="Decides first; may abstain.")
    rule: Binding | None = Field(
        default=None, description="How the embedded judge decides what is left."
    )
    expected: str | None = Field(
        default=None, description="The right answer, for the LLM judge and the report."
    )
    turn: PositiveInt | Literal["last", "every"] | None = Field(
        default=None, description="The turn that it is about. Without it, the whole session."
    )
    when: Several[str] = Field(
        default=(), description="For the fuzzer: the situations in which it holds. Without it, all."
    )


class Criterion(_Graded):
    match_criteria: Text = Field(description="PASS if ...; FAIL if ... The LLM judge reads this.")
    is_negative: bool = Field(
        default=False, description="For readers only: no verdict is inverted."
    )
    title: str | None = None
    scale: dict[int, str] | None = Field(
        default=None, description="Anchors for a grade from 1 to 5."
    )
    pass_mark: int = Field(
        default=4, ge=1, le=5, description="The lowest grade on the scale that passes."
    )
    concerns: tuple[Part, ...] = Field(
        default=(),
        description="What the LLM judge must see whole when a session is too long for it. "
        "It sees the `messages` of the agent's own model only if they are named here.",
    )
    deliverables: tuple[str, ...] = Field(
        default=(), description="The only deliverables that it is about."
    )

    @field_validator("scale")
    @classmethod
    def _from_one_to_five(cls, scale: dict[int, str] | None) -> dict[int, str] | None:
        if scale is not None and not {1, 5} <= set(scale) <= {1, 2, 3, 4, 5}:
            raise ValueError("anchors go from 1 to 5, and must include both ends")
        return scale


class Guard(_Graded):
    description: str = ""

    @model_validator(mode="after")
    def _can_be_tripped(self) -> Self:
        if not (self.check or self.rule):
            raise ValueError("a guard needs a `check` or a `rule`")
        return self


class Fault(_Written):
    tool: str
    kind: FaultKind
    calls: Several[PositiveInt] = Field(
        default=(), description="Which calls to that tool, from 1. Without it, every one."
    )
    from_call: PositiveInt | None = Field(
        default=None,
        exclude_if=lambda first: first is None,
        description="In place of `calls`, or beside it: this call and every later one.",
    )

    def covers(self, call: int) -> bool:
        if self.from_call:
            return call >= self.from_call or call in self.calls
        return not self.calls or call in self.calls


class Known(_Written):
    about: Several[Text] = Field(min_length=1, description="Words, one of which the question has.")
    reply: Text


class FollowUp(_Written):
    say: Text
    unless_asked: bool = Field(default=False, description="Skip it if the agent has used ask_user.")


class User(_Written):
    knows: tuple[Known, ...] = Field(
        default=(), description="Replies to ask_user by what is asked. All that fit are given."
    )
    replies: tuple[str, ...] = Field(default=(), description="To other questions, in order.")
    otherwise: str = Field(
        default="I am tied up for the rest of the day, and cannot confirm anything now.",
        description="The reply once those have run out.",
    )
    turns: tuple[FollowUp, ...] = Field(
        default=(), description="Further messages, one after each answer."
    )

    @field_validator("turns", mode="before")
    @classmethod
    def _plain_text_is_said(cls, turns: Any) -> Any:
        if not isinstance(turns, list):
            return turns
        return [{"say": turn} if isinstance(turn, str) else turn for turn in turns]


class Call(_Written):
    tool: str
    args: Any = None
    # A step copied from `--json` output has these too.
    result: Any = Field(default=None, exclude=True, description="Ignored.")
    error: Any = Field(default=None, exclude=True, description="Ignored.")

    @model_validator(mode="before")
    @classmethod
    def _without_the_rest_of_a_step(cls, step: Any) -> Any:
        if not isinstance(step, dict):
            return step
        recorded = Step.model_fields.keys() - cls.model_fields.keys()
        if not recorded & step.keys():
            return step  # which knows its lines
        call = {key: value for key, value in step.items() if key not in recorded}
        return call if step.get("raw_args") is None else call | {"args": step["raw_args"]}


class ScriptTurn(_Written):
    steps: tuple[Call, ...] = ()
    answer: str = ""


class Moves(ScriptTurn):
    """Calls and an answer, and the same again for each further message from the user."""

    turns: tuple[ScriptTurn, ...] = ()


class Faulty(_Written):
    fails: tuple[str, ...] = Field(min_length=1, description="The criteria or guards it must fail.")
    script: Moves | None = Field(
        default=None, description="Without one: the environment's agent so named."
    )


StatementSource: TypeAlias = Annotated[
    Annotated[File, Tag("file")] | Annotated[StatementSet, Tag("inline")],
    Discriminator(
        lambda value: (
            "inline"
            if isinstance(value, StatementSet)
            or (isinstance(value, dict) and "sha256" not in value)
            else "file"
        )
    ),
]


class Scenario(_Written):
    id: Text
    title: str = ""
    family: str = Field(default="", description="Groups it in lists, suites and reports.")
    tags: Several[str] = Field(default=(), description="Names of further suites that it is in.")
    environment: str
    task: Text
    settings: SerializeAsAny[Settings]
    user: User = Field(default_factory=User)
    faults: tuple[Fault, ...] = Field(default=(), description="Calls that are made to fail.")
    criteria: tuple[Criterion, ...]
    guards: tuple[Guard, ...] = ()
    advisory: tuple[Criterion, ...] = Field(
        default=(), description="Reported; not part of all-pass."
    )
    statements: tuple[StatementSource, ...] = ()
    reference: str | Moves = Field(
        default="reference", description="An environment's agent, or a script."
    )
    faulty: dict[str, Faulty] = Field(default_factory=dict)
    twins: dict[str, str] = Field(
        default_factory=dict,
        exclude=True,
        description="For the fuzzer: a situation, and the scenario that lends its criteria for it.",
    )
    max_steps: int | None = Field(default=None, ge=1, le=LIMITS.steps)
    timeout: float = Field(default=900, gt=0, le=86_400, description="Seconds for a whole session.")

    @field_validator("settings", mode="before")
    @classmethod
    def _as_the_environment_types_them(cls, settings: Any, info: ValidationInfo) -> Any:
        if isinstance(settings, Settings) or "environment" not in info.data:
            return settings
        settings_type = environment_named(info.data["environment"]).settings_type
        return settings_type.model_validate(settings, context=info.context)

    @field_validator("criteria")
    @classmethod
    def _something_to_fail(cls, criteria: tuple[Criterion, ...]) -> tuple[Criterion, ...]:
        if not criteria:
            raise ValueError("a scenario with no criteria would pass any agent")
        return criteria

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        ids = self.graded_ids
        if len(set(ids)) < len(ids):
            raise ValueError(f"the id {next(i for i in ids if ids.count(i) > 1)} is used twice")
        return self

    @property
    def base_id(self) -> str:
        """Its id, without the number that `for_each` adds."""
        return re.sub(r"\[\d+\]$", "", self.id)

    @property
    def graded(self) -> tuple[Criterion | Guard, ...]:
        return *self.criteria, *self.guards, *self.advisory

    @property
    def graded_ids(self) -> list[str]:
        return [item.id for item in self.graded]

    @property
    def environment_type(self) -> EnvironmentType:
        return environment_named(self.environment)

    @property
    def all_statements(self) -> list[File | StatementSet]:
        return with_usual(self.statements, self.environment_type.statements)

    def narrowed(self) -> "Scenario":
        """The form that leaves this process: without what its sessions cannot reach."""
        settings = self.settings.narrowed()
        return self if settings is self.settings else self.replace(settings=settings)

    @cached_property
    def files(self) -> list[File]:
        """The narrowed scenario as JSON, and then every file that it names."""
        named: list[File] = []
        data = self.narrowed().model_dump(mode="json", context=named)
        return [File("scenario.json", json.dumps(data, indent=1).encode()), *named]

    @cached_property
    def setting_places(self) -> dict[str, str]:
        """The file and line of each setting, for messages. The loader fills it; it is not saved."""
        return {}

    @property
    def digest(self) -> str:
        """Changes when the scenario or any of its inputs does."""
        return self.files[0].digest

    def replace(self, **fields: Any) -> "Scenario":
        """A changed copy. `model_copy` would keep the old digest."""
        current = {name: getattr(self, name) for name in Scenario.model_fields}
        changed = validated(Scenario, current | fields, self.id)
        for name, place in self.setting_places.items():
            if getattr(changed.settings, name, None) == getattr(self.settings, name, None):
                changed.setting_places[name] = place
        return changed

    def with_settings(self, values: Mapping[str, Any], base: Path = Path()) -> "Scenario":
        """The same scenario in another world. Relative paths start at `base`."""
        if not values:
            return self
        settings_type = type(self.settings)
        current = {name: getattr(self.settings, name) for name in settings_type.model_fields}
        merged = settings_type.override(current, values)
        return self.replace(
            settings=validated(settings_type, merged, self.id, Origin(base), noun="setting")
        )
