"""The figures as people read them, alike at the terminal and on the page."""

from mootbox._history.figures import Figures, Point
from mootbox._statistics import percent

UNKNOWN = "unknown"
METHOD = (
    "Rates leave errors out, and undecided is no pass. Tokens, time and cost are means for one "
    "session. Cost is the agent's alone, in US dollars, at list or configured prices."
)


def share(rate: float | None) -> str:
    return "-" if rate is None else f"{percent(rate)}%"


def tokens(count: float | None) -> str:
    return UNKNOWN if count is None else f"{count:,.0f}"


def dollars(amount: float | None) -> str:
    if amount is None:
        return UNKNOWN
    if 0 < amount < 0.0001:
        return "<$0.0001"
    return f"${amount:,.{2 if amount >= 0.1 or not amount else 3 if amount >= 0.01 else 4}f}"


def passed(point: Point) -> str:
    outcomes = point.total.outcomes
    errors = f", {outcomes['error']} in error" if outcomes["error"] else ""
    return (
        f"{outcomes['pass']} of {outcomes.trials}{errors}{', unfinished' * bool(point.unfinished)}"
    )


def tone(figures: Figures, point: Point) -> str:
    """The verdict whose colour suits these sessions."""
    counts, best = figures.outcomes, "undecided" if point.unfinished else "pass"
    return next((v for v in ("fail", "error", "undecided") if counts[v]), best)
