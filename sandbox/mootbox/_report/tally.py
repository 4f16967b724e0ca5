"""Counts verdicts by agent, scenario and criterion, for the overview and the summary."""

from collections import defaultdict
from dataclasses import dataclass, field

from mootbox._output.tally import VERDICTS, Counts
from mootbox._report.run import Entry, Item
from mootbox._session.model import Usage, worst


@dataclass
class Row:
    """One agent in one scenario."""

    title: str
    outcomes: Counts = field(default_factory=Counts)
    guards: Counts = field(default_factory=Counts)
    """The worst guard of each session."""
    verdicts: dict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))
    items: dict[str, Item] = field(default_factory=dict)
    """The first of each id, for its kind and wording."""


class Tally:
    def __init__(self) -> None:
        self.outcomes = Counts()
        self.agents: dict[str, Counts] = defaultdict(Counts)
        self.usage: dict[str, list[Usage]] = defaultdict(list)
        self.scenarios: dict[str, dict[str, Row]] = defaultdict(dict)
        """By scenario, and then by agent."""

    def add(self, entry: Entry) -> None:
        grading = entry.grading
        row = self.scenarios[entry.base_id].setdefault(
            entry.agent, Row(entry.session.scenario.title)
        )
        for counts in (self.outcomes, self.agents[entry.agent], row.outcomes):
            counts[grading.outcome] += 1
        self.usage[entry.agent].append(entry.session.usage)
        if grading.guards:
            row.guards[worst(grade.verdict for grade in grading.guards)] += 1
        for item in entry.items:
            row.verdicts[item.grade.id][item.grade.verdict] += 1
            row.items.setdefault(item.grade.id, item)


def spelled(counts: Counts) -> str:
    """Such as "3 pass, 1 fail"."""
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict])
