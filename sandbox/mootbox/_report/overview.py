"""Counts verdicts by agent, scenario and criterion, for the overview and the summary."""

from collections import defaultdict
from dataclasses import dataclass, field

from mootbox._output.tally import VERDICTS, Counts, Totals
from mootbox._report.run import Entry


@dataclass
class Row:
    """One agent in one scenario."""

    title: str
    family: str
    outcomes: Counts = field(default_factory=Counts)
    verdicts: dict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))


class Overview:
    def __init__(self, *, reviewed: bool) -> None:
        """`reviewed` counts a person's label in place of the machine's verdict."""
        self._reviewed = reviewed
        self.outcomes = Counts()
        self.agents: dict[str, Totals] = defaultdict(Totals)
        self.scenarios: dict[str, dict[str, Row]] = defaultdict(dict)
        """By scenario, and then by agent."""

    def add(self, entry: Entry) -> None:
        scenario, agent = entry.session.scenario, entry.agent
        rows = self.scenarios[entry.base_id]
        if agent not in rows:
            rows[agent] = Row(scenario.title, scenario.family)
        row = rows[agent]
        outcome = entry.outcome if self._reviewed else entry.grading.outcome
        for counts in (self.outcomes, row.outcomes):
            counts[outcome] += 1
        self.agents[agent].count(outcome, entry.session.usage)
        for item in entry.items:
            row.verdicts[item.grade.id][item.verdict if self._reviewed else item.grade.verdict] += 1


def spelled(counts: Counts) -> str:
    """Such as "3 pass, 1 fail"."""
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])
