"""Yes, no or unsure."""

from collections.abc import Iterable
from enum import Enum
from functools import total_ordering


@total_ordering
class Truth(Enum):
    """`&`, `|` and `~` keep a doubt open. It is no bool, so a doubt cannot slip through an `if`."""

    NO = 0
    UNSURE = 1
    YES = 2

    @classmethod
    def of(cls, fact: bool) -> "Truth":
        return cls.YES if fact else cls.NO

    @classmethod
    def any(cls, truths: Iterable["Truth"]) -> "Truth":
        return max(truths, default=cls.NO)

    @classmethod
    def all(cls, truths: Iterable["Truth"]) -> "Truth":
        return min(truths, default=cls.YES)

    @property
    def yes(self) -> bool:
        return self is Truth.YES

    @property
    def no(self) -> bool:
        return self is Truth.NO

    @property
    def unsure(self) -> bool:
        return self is Truth.UNSURE

    def __lt__(self, other: "Truth") -> bool:
        return self._value_ < other._value_  # `value` is a slow property

    def __and__(self, other: "Truth") -> "Truth":
        return other if other < self else self

    def __or__(self, other: "Truth") -> "Truth":
        return other if self < other else self

    def __invert__(self) -> "Truth":
        return Truth(Truth.YES.value - self.value)

    def __bool__(self) -> bool:
        raise TypeError("Ask a Truth for .yes, .no or .unsure.")
