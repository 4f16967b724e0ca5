"""Checks state facts about a session; rules may also ask the reader what a sentence says."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Annotated, Literal, TypeAlias, TypeVar, overload

from pydantic import BaseModel, BeforeValidator, Field

from mootbox.kit._record import Change, Evidence, Span, Step
from mootbox.kit._signatures import parameters_model
from mootbox.kit._text import first_paragraph

Pointer: TypeAlias = Step | Change | Span | Evidence
T = TypeVar("T")
OneOrMore = Annotated[
    list[T],
    Field(min_length=1),
    BeforeValidator(lambda value: value if isinstance(value, list) else [value]),
]
"""The type of a parameter that a scenario may give as a list, or as its only item."""


@dataclass(frozen=True)
class Finding:
    """What a check or rule found. The reason of an abstention goes to the judge as a fact."""

    verdict: Literal["pass", "fail", "abstain"]
    reason: str
    evidence: tuple[Evidence, ...] = ()
    final: bool | None = None
    """Whether it is proof that no judge reviews. `None` leaves that to its check's declaration."""

    def proved(self) -> "Finding":
        """For a check that `interprets`: this finding rests on calls, changes or values alone."""
        return replace(self, final=True)

    @classmethod
    def passed(cls, reason: str, *evidence: Pointer) -> "Finding":
        return cls("pass", reason, tuple(map(Evidence.of, evidence)))

    @classmethod
    def failed(cls, reason: str, *evidence: Pointer) -> "Finding":
        return cls("fail", reason, tuple(map(Evidence.of, evidence)))

    @classmethod
    def abstained(cls, reason: str, *evidence: Pointer) -> "Finding":
        return cls("abstain", reason, tuple(map(Evidence.of, evidence)))


@dataclass(frozen=True)
class Check:
    """A check or rule that scenarios bind by its function's name. It can still be called."""

    function: Callable[..., Finding]
    reads: bool
    interprets: bool = False

    def __call__(self, *args: object, **named: object) -> Finding:
        return self.function(*args, **named)

    @property
    def name(self) -> str:
        return self.function.__name__.rstrip("_")

    @property
    def description(self) -> str:
        return first_paragraph(inspect.getdoc(self.function) or "")

    @cached_property
    def parameter_names(self) -> list[str]:
        return list(inspect.signature(self.function).parameters)[1 + self.reads :]

    @cached_property
    def parameters(self) -> type[BaseModel]:
        return parameters_model(self.function, skip=1 + self.reads)


@overload
def check(function: Callable[..., Finding]) -> Check: ...
@overload
def check(*, interprets: bool) -> Callable[[Callable[..., Finding]], Check]: ...
def check(
    function: Callable[..., Finding] | None = None, *, interprets: bool = False
) -> Check | Callable[[Callable[..., Finding]], Check]:
    """Declare `function(record, **parameters) -> Finding`. Scenarios give the typed parameters.

    One that `interprets` prose or a layout can misread it, so an LLM judge is asked as well.
    """
    declare = partial(Check, reads=False, interprets=interprets)
    return declare(function) if function else declare


def rule(function: Callable[..., Finding]) -> Check:
    """Declare `function(record, reader, **parameters) -> Finding`, for the embedded judge."""
    return Check(function, reads=True)
