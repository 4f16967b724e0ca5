"""What stands on a page, in points, with y upwards and the main text running to the right."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

SLACK = 3
"""How far apart edges may be that are meant to meet."""


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def area(self) -> float:
        return max(self.width, 0) * max(self.height, 0)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))


class Matrix(NamedTuple):
    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x, y), (u, v) = self.point(left, bottom), self.point(right, top)
        return Box(min(x, u), min(y, v), max(x, u), max(y, v))

    def then(self, outer: "Matrix") -> "Matrix":
        linear = outer._replace(e=0, f=0)
        return Matrix(
            *linear.point(self.a, self.b), *linear.point(self.c, self.d), *outer.point(*self[4:])
        )


@dataclass(slots=True)
class Glyph:
    """A character, or the whole value of a field."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    starts_word: bool = False
    marks: frozenset[str] = frozenset()
    is_recognised: bool = False
    """OCR put it there, unseen, so its size and place are only roughly right."""
    is_filled_in: bool = False
    """It was laid over the page, and belongs wherever it stands."""

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, self.baseline + self.size * 0.3


def distinct(values: Iterable[float]) -> list[float]:
    """In order, and without those that only differ by the slack."""
    found: list[float] = []
    for value in sorted(values):
        if not found or value > found[-1] + SLACK:
            found.append(value)
    return found
