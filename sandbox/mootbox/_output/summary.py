"""Pass rates, intervals and pass^k at a terminal, by scenario and by criterion."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from mootbox._output.tally import VERDICTS, Counts, Group, Tally
from mootbox._output.text import printable
from mootbox._output.verdicts import STYLES
from mootbox._statistics import percent

_COUNTS = ("pass", "fail", "undec", "error", "rate (95%)")


def summary(tally: Tally, repeat: int) -> Iterator[RenderableType]:
    groups = list(tally.groups.values())
    if repeat > 1:
        powers = sorted({2, min(repeat, 5), min(repeat, 8)})
        for group in groups:
            yield Text.assemble((printable(group.scenario), "bold"), printable(f"  {group.agent}"))
            yield _by_criterion(group, powers)
            if group.guards:
                tripped = ", ".join(f"{name} ({count})" for name, count in group.guards.items())
                yield Text(printable(f"Guards tripped: {tripped}"), "red")
            yield ""
    yield _by_scenario(groups)
    yield Text("Rates leave errors out; undecided is no pass. Tokens and time are means.", "dim")
    if repeat > 1:
        yield Text("pass^k is the chance that k sessions all pass.", "dim")
    yield ""


def plain_table(first: str, *others: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 0, 0, 1))
    table.add_column(first, overflow="fold")
    for name in others:
        table.add_column(name, justify="right", no_wrap=True)
    return table


def _by_scenario(groups: Sequence[Group]) -> Table:
    several = len({group.agent for group in groups}) > 1
    table = plain_table("scenario and agent" if several else "scenario", *_COUNTS, "tokens", "time")
    for scenario, members in groupby(groups, lambda group: group.scenario):
        if several:
            table.add_row(Text(printable(scenario), "bold"))
        for group in members:
            table.add_row(
                Text(printable(f"  {group.agent}" if several else scenario)),
                *_counts(group.outcomes),
                "-" if group.mean_tokens is None else f"{group.mean_tokens:,.0f}",
                duration(group.mean_seconds),
            )
    return table


def _by_criterion(group: Group, powers: Sequence[int]) -> Table:
    """Criteria that always passed share a row, so that the others stand out."""
    table = plain_table("criterion", *_COUNTS, *(f"pass^{k}" for k in powers))
    rows, clean = [("all together", group.outcomes)], defaultdict(list)
    for name, counts in group.criteria.items():
        if counts["pass"] == counts.trials:
            clean[counts["pass"]].append(name)
        else:
            rows.append((name, counts))
    for names in clean.values():
        each = f"each of {len(names)}{' more' * (len(names) < len(group.criteria))}"
        rows.append((each if names[1:] else names[0], group.criteria[names[0]]))
    for name, counts in rows:
        chances = (counts.pass_power(k) for k in powers)
        shown = ("-" if chance is None else f"{percent(chance)}%" for chance in chances)
        table.add_row(Text(printable(name)), *_counts(counts), *shown)
    return table


def _counts(counts: Counts) -> Iterator[Text]:
    for verdict in VERDICTS:
        yield Text(str(counts[verdict]), STYLES[verdict] if counts[verdict] else "dim")
    yield Text(counts.rate)


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    return f"{seconds * 1000:.0f} ms" if 0 < seconds < 1 else f"{seconds:.1f} s"
