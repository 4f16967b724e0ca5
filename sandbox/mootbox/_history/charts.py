"""A line over the runs, as inline SVG, so that the page needs no script and prints whole."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, floor, log10

from mootbox._history.figures import Point
from mootbox.kit._html import Html, h

_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 10, 22, 38
_ROOM_FOR_A_LABEL = 52


@dataclass(frozen=True)
class Chart:
    title: str
    points: Sequence[Point]
    values: Sequence[float | None]
    """One for each run. The line breaks where one is unknown."""
    spell: Callable[[float], str]
    intervals: Sequence[tuple[float, float]] = ()
    """For rates, which are drawn from 0 to 1."""
    width: int = 350
    height: int = 190

    def svg(self) -> Html:
        known = [(n, value) for n, value in enumerate(self.values) if value is not None]
        summary = ", ".join(self.spell(value) for _, value in known)
        return h(
            "svg",
            self._axes(),
            (self._interval(n) for n, _ in known if self.intervals),
            self._lines(),
            (self._dot(n, value, is_last=n == known[-1][0]) for n, value in known),
            viewBox=f"0 0 {self.width} {self.height}",
            role="img",
            aria_label=f"{self.title}: {summary}",
        )

    @property
    def _top(self) -> float:
        """A round number whose half is round too. Every chart starts at 0."""
        most = max(filter(None, self.values), default=0)
        if self.intervals or not most:
            return 1
        unit = 10.0 ** floor(log10(most))
        return next(step * unit for step in (1, 2, 3, 4, 6, 8, 10) if step * unit >= most)

    @property
    def _step(self) -> float:
        return (self.width - _LEFT - _RIGHT) / len(self.points)

    def _is_labelled(self, index: int) -> bool:
        """The newest run always is."""
        return (len(self.points) - 1 - index) % ceil(_ROOM_FOR_A_LABEL / self._step) == 0

    def _x(self, index: int) -> str:
        return f"{_LEFT + (index + 0.5) * self._step:.1f}"

    def _y(self, value: float, rise: float = 0) -> str:
        return f"{_TOP + (1 - value / self._top) * (self.height - _TOP - _BOTTOM) - rise:.1f}"

    def _axes(self) -> Iterator[Html]:
        for value in (0, self._top / 2, self._top):
            y = self._y(value)
            yield h("line", class_="grid", x1=_LEFT, x2=self.width - _RIGHT, y1=y, y2=y)
            yield h("text", self.spell(value), class_="scale", x=_LEFT - 6, y=self._y(value, -4))
        for index, point in enumerate(self.points):
            if self._is_labelled(index):
                day = point.about.started
                yield h("text", f"{day:%b} {day.day}", x=self._x(index), y=self.height - 20)
                yield h("text", f"#{index + 1}", x=self._x(index), y=self.height - 6)

    def _interval(self, index: int) -> Html:
        x, (low, high) = self._x(index), self.intervals[index]
        thickness = f"{min(10, self._step / 2):.1f}"
        ends = {"y1": self._y(low), "y2": self._y(high)}
        return h("line", class_="interval", x1=x, x2=x, stroke_width=thickness, **ends)

    def _lines(self) -> Iterator[Html]:
        places = [
            None if value is None or point.unfinished else f"{self._x(n)},{self._y(value)}"
            for n, (point, value) in enumerate(zip(self.points, self.values, strict=True))
        ]
        for is_known, stretch in groupby(places, bool):
            if is_known:
                yield h("polyline", points=" ".join(filter(None, stretch)))

    def _dot(self, index: int, value: float, is_last: bool) -> Iterator[Html]:
        point, x = self.points[index], self._x(index)
        yield h(
            "circle",
            h("title", f"{point.name}: {self.spell(value)}"),
            class_="unfinished" if point.unfinished else None,
            cx=x,
            cy=self._y(value),
            r=4 if self._step > 12 else 2,
        )
        if is_last or self._step >= _ROOM_FOR_A_LABEL:
            yield h("text", self.spell(value), class_="value", x=x, y=self._y(value, 9))
