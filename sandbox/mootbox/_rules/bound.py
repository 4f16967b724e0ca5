"""A check or rule together with the arguments that a scenario gave it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import CoreSchema, core_schema

from mootbox.kit import Finding, Reader, Record
from mootbox.kit._checks import Check
from mootbox.kit._errors import NotRecorded


@dataclass
class Uses:
    """Pydantic's context while a binding is validated; it gathers what the parts need."""

    bind: Callable[[Any], "Bound"]
    statements: set[str] = field(default_factory=set)
    reads: bool = False


@dataclass(frozen=True)
class Bound:
    """As a parameter's type, it lets rules nest."""

    check: Check
    arguments: dict[str, Any]
    statements: frozenset[str]
    reads: bool

    def __call__(self, record: Record[Any], reader: Reader | None = None) -> Finding:
        leading = (record, reader) if self.check.reads else (record,)
        finding = self.check(*leading, **self.arguments)
        if not isinstance(finding, Finding):
            raise TypeError(f"{self.check.name} returned {finding!r}, not a Finding")
        if finding.final is None:
            is_final = not (self.check.interprets or self.check.reads)
            return Finding(finding.verdict, finding.reason, finding.evidence, is_final)
        return finding

    def as_part(self, record: Record[Any], reader: Reader | None) -> Finding:
        """Within a combination, unknown calls leave this part open and the others free."""
        try:
            return self(record, reader)
        except NotRecorded as unknown:
            return Finding.abstained(str(unknown))

    def walk(self) -> Iterator["Bound"]:
        """This and every part that is nested in it."""
        yield self
        for value in self.arguments.values():
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, Bound):
                    yield from item.walk()

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: Any, _handler: Any) -> CoreSchema:
        def validate(binding: Any, info: core_schema.ValidationInfo) -> "Bound":
            uses: Any = info.context
            part: Bound = uses.bind(binding)
            uses.statements |= part.statements
            uses.reads |= part.reads
            return part

        return core_schema.with_info_plain_validator_function(validate)
