"""A trend as one HTML page, with no script and nothing from the sessions but their figures."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from markupsafe import Markup

from mootbox import _report
from mootbox._history import spelling
from mootbox._history.charts import Chart
from mootbox._history.figures import Figures, Point, Trend
from mootbox._output.summary import duration
from mootbox._output.text import printable
from mootbox.kit import counted
from mootbox.kit._html import Child, Html, h

_STYLES = (
    Path(_report.__file__).with_name("assets") / "base.css",
    Path(__file__).with_name("trend.css"),
)
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Trend · Mootbox</title>
<link rel="icon" href="data:,">
"""
_RUNS_IN_A_TABLE = 14
_MEASURES: dict[str, tuple[Callable[[Figures], float | None], Callable[[float | None], str]]] = {
    "Tokens for a session": (lambda figures: figures.mean_tokens, spelling.tokens),
    "Time for a session": (lambda figures: figures.mean_seconds, duration),
    "Cost of a session": (lambda figures: figures.mean_cost, spelling.dollars),
}


def as_html(trend: Trend) -> str:
    points = trend.points
    families = [
        _rate_chart(name, points, [point.families.get(name, Figures()) for point in points])
        for name in trend.families
    ]
    overall = _rate_chart("All sessions", points, [p.total for p in points], width=1100, height=270)
    body = h(
        "main",
        _headline(trend),
        (h("p", caution, class_="notice is-undecided") for caution in trend.cautions),
        _section("Pass rate", "Bars are 95% intervals", overall),
        _section("By family", "", h("div", families, class_="charts")) if families[1:] else None,
        _section("Tokens, time and cost", "", h("div", _measure_charts(points), class_="charts")),
        _section("By scenario", "Pass rates", _scenario_tables(trend)),
        _section("The runs", "A + marks uncommitted changes", _runs_table(points)),
        h("p", spelling.METHOD, class_="aside"),
    )
    styles = Markup("\n".join(path.read_text(encoding="utf-8") for path in _STYLES))
    return printable(f"{_HEAD}{h('style', styles)}\n{body}\n</html>\n")


def _headline(trend: Trend) -> Html:
    first, last = trend.points[0], trend.points[-1]
    days = dict.fromkeys(_day(point) for point in (first, last))
    count = len(trend.points)
    tiles = [("Pass rate", spelling.share(last.total.rate), spelling.passed(last))]
    for title, (measure, spell) in _MEASURES.items():
        before = f"{spell(measure(trend.points[-2].total))} in the run before" if count > 1 else ""
        tiles.append((title, spell(measure(last.total)), before))
    return h(
        "header",
        h("h1", f"{counted(count, 'run')}, {' to '.join(days)}"),
        h("p", trend.latest_change, class_="change") if trend.latest_change else None,
        h("p", f"The latest run, {last.name}: {', '.join(last.agents)}", class_="muted"),
        h(
            "div",
            (
                h("div", h("span", title), h("b", value), h("span", more), class_="card")
                for title, value, more in tiles
            ),
            class_="tiles",
        ),
    )


def _day(point: Point) -> str:
    started = point.about.started
    return f"{started:%B} {started.day}, {started.year}"


def _section(title: str, aside: str, content: Child) -> Html:
    head = h("div", h("h2", title), h("span", aside, class_="aside"), class_="section-head")
    return h("section", head, content)


def _rate_chart(title: str, points: list[Point], figures: list[Figures], **size: int) -> Html:
    rates, intervals = [each.rate for each in figures], [each.interval for each in figures]
    return _figure(Chart(title, points, rates, spelling.share, intervals, **size))


def _measure_charts(points: list[Point]) -> Iterator[Html]:
    for title, (measure, spell) in _MEASURES.items():
        yield _figure(Chart(title, points, [measure(point.total) for point in points], spell))


def _figure(chart: Chart) -> Html:
    is_known = any(value is not None for value in chart.values)
    content = chart.svg() if is_known else h("p", "Unknown for every run", class_="empty")
    return h("figure", h("figcaption", chart.title), content, class_="card")


def _scenario_tables(trend: Trend) -> Iterator[Html]:
    """The newest runs first, in tables that each fit a printed page."""
    numbered = list(enumerate(trend.points, 1))
    for end in range(len(numbered), 0, -_RUNS_IN_A_TABLE):
        part = numbered[max(0, end - _RUNS_IN_A_TABLE) : end]
        rows = []
        for family, scenarios in trend.families.items():
            cells = (_rate_cell(point.families.get(family), point) for _, point in part)
            rows.append(h("tr", h("th", family), cells, class_="family"))
            for name in scenarios:
                cells = (_rate_cell(point.scenarios.get(name), point) for _, point in part)
                rows.append(h("tr", h("th", name), cells))
        yield _table(["Family and scenario", *(f"#{number}" for number, _ in part)], rows, "rates")


def _rate_cell(figures: Figures | None, point: Point) -> Html:
    if figures is None:
        return h("td", "not run", class_="muted")
    counts = figures.outcomes
    return h(
        "td",
        "error" if figures.rate is None else spelling.share(figures.rate),
        class_=f"is-{spelling.tone(figures, point)}",
        style=f"--heat: {1 - (figures.rate or 0):.2f}",
        title=f"{counts['pass']} of {counts.trials}",
    )


def _runs_table(points: list[Point]) -> Html:
    heads = ("Run", "Started", "Commit", "Tags", "Passed", "Rate (95%)", "Tokens", "Time", "Cost")
    rows = []
    for number, point in enumerate(points, 1):
        cells = (
            *(f"{point.about.started:%Y-%m-%d %H:%M}", point.commit, point.tags),
            *(spelling.passed(point), point.total.outcomes.rate),
            *(spell(measure(point.total)) for measure, spell in _MEASURES.values()),
        )
        rows.append(h("tr", h("th", f"#{number} {point.name}"), (h("td", each) for each in cells)))
    return _table(heads, rows, "runs")


def _table(heads: Sequence[str], rows: Iterable[Html], kind: str) -> Html:
    head = h("thead", h("tr", (h("th", each) for each in heads)))
    return h("div", h("table", head, h("tbody", rows), class_=kind), class_="card scrolls")
