"""A trend at the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from mootbox._history import spelling
from mootbox._history.figures import Figures, Point, Trend
from mootbox._output.summary import duration, plain_table
from mootbox._output.text import printable
from mootbox._output.verdicts import STYLES

_WIDTH_OF_NAMES, _WIDTH_OF_RATE = 40, 6


def shown(trend: Trend, width: int) -> Iterator[RenderableType]:
    yield from (_runs(trend), "")
    fitting = max(2, (width - _WIDTH_OF_NAMES) // _WIDTH_OF_RATE)
    yield _rates(trend, fitting)
    if len(trend.points) > fitting:
        yield Text(f"These are the last {fitting} runs. The page has all of them.", "dim")
    yield ""
    if trend.latest_change:
        yield trend.latest_change
    yield Text(spelling.METHOD, "dim")


def _runs(trend: Trend) -> Table:
    table = plain_table("run", "passed", "rate (95%)", "tokens", "time", "cost")
    for number, point in enumerate(trend.points, 1):
        total = point.total
        facts = filter(None, [f"{point.about.started:%Y-%m-%d %H:%M}", point.commit, point.tags])
        name = Text(printable(f"#{number} {point.name}"), "bold")
        table.add_row(
            Text.assemble(name, (printable(f"  {'  '.join(facts)}"), "dim")),
            Text(
                spelling.passed(point).replace(", ", ",\n"),
                STYLES["error"] * bool(point.unfinished),
            ),
            total.outcomes.rate,
            spelling.tokens(total.mean_tokens),
            duration(total.mean_seconds),
            spelling.dollars(total.mean_cost),
        )
    return table


def _rates(trend: Trend, most: int) -> Table:
    numbered = list(enumerate(trend.points, 1))[-most:]
    table = plain_table("family and scenario", *(f"#{number}" for number, _ in numbered))
    for family, scenarios in trend.families.items():
        rates = (_rate(point.families.get(family), point) for _, point in numbered)
        table.add_row(Text(printable(family)), *rates, style="bold")
        for name in scenarios:
            rates = (_rate(point.scenarios.get(name), point) for _, point in numbered)
            table.add_row(Text(printable(f"  {name}")), *rates)
    return table


def _rate(figures: Figures | None, point: Point) -> Text:
    if figures is None:
        return Text("-", "dim")
    text = "error" if figures.rate is None else spelling.share(figures.rate)
    return Text(text, STYLES[spelling.tone(figures, point)])
