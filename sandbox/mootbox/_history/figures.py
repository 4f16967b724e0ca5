"""Each run reduced to the figures that are followed from week to week."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mootbox._history.prices import Prices
from mootbox._output.tally import VERDICTS, Counts, Totals
from mootbox._report.run import Run
from mootbox._session.about import About
from mootbox._session.model import Usage
from mootbox._statistics import LEVEL, fisher, percent, wilson
from mootbox.kit._record import Verdict


@dataclass
class Figures(Totals):
    """With their cost."""

    dollars: float = 0
    unpriced: int = 0
    """The sessions whose cost is unknown, but for those that an error cut short before a token."""

    def add(self, outcome: Verdict, usage: Usage, cost: float | None) -> None:
        self.count(outcome, usage)
        self.dollars += cost or 0
        self.unpriced += cost is None and (usage.input_tokens is not None or outcome != "error")

    @property
    def rate(self) -> float | None:
        return self.outcomes.pass_power(1)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.outcomes["pass"], self.outcomes.trials)

    @property
    def cost(self) -> float | None:
        """A sum over some of the sessions would pass for the whole."""
        return self.dollars if self.counted and not self.unpriced else None

    @property
    def mean_cost(self) -> float | None:
        return None if self.cost is None else self.cost / self.counted

    def as_json(self) -> dict[str, Any]:
        return {
            "sessions": self.outcomes.total(),
            **{verdict: self.outcomes[verdict] for verdict in VERDICTS},
            "rate": self.rate,
            "interval": self.interval,
            "tokens": self.tokens,
            **self.usage_as_json(),
            "cost": None if self.cost is None else round(self.cost, 6),
        }


@dataclass
class Point:
    """One run."""

    name: str
    path: Path
    about: About
    unfinished: str | None
    total: Figures = field(default_factory=Figures)
    scenarios: dict[str, Figures] = field(default_factory=lambda: defaultdict(Figures))
    families: dict[str, Figures] = field(default_factory=lambda: defaultdict(Figures))
    agents: dict[str, Figures] = field(default_factory=lambda: defaultdict(Figures))
    judges: set[str] = field(default_factory=set)

    @property
    def commit(self) -> str:
        return (self.about.commit or "")[:8] + "+" * self.about.uncommitted_changes

    @property
    def tags(self) -> str:
        return ", ".join(f"{key}={value}" for key, value in self.about.tags.items())

    def as_json(self) -> dict[str, Any]:
        groups = {"scenarios": self.scenarios, "families": self.families, "agents": self.agents}
        return {
            "run": self.name,
            "path": str(self.path),
            **self.about.model_dump(mode="json", exclude={"format", "version"}),
            "finished": self.unfinished is None,
            "judges": sorted(self.judges),
            **self.total.as_json(),
            **{
                kind: {name: figures.as_json() for name, figures in group.items()}
                for kind, group in groups.items()
            },
        }


class Trend:
    def __init__(self, runs: Sequence[Run], prices: Prices, agent: str | None = None) -> None:
        self._prices, self._agent = prices, agent
        self.agents_seen: set[str] = set()
        self.family_of: dict[str, str] = {}
        """By scenario. Its newest run decides, since older ones may name no family."""
        newest_first = sorted(runs, key=lambda run: run.folder.about().started, reverse=True)
        points = [self._point(run) for run in newest_first][::-1]
        self.points = [each for each in points if each.agents or (each.unfinished and not agent)]

    def _point(self, run: Run) -> Point:
        point = Point(run.name, run.folder.root, run.folder.about(), run.unfinished)
        for entry in run:
            session, scenario = entry.session, entry.session.scenario
            self.agents_seen.add(session.agent.name)
            if self._agent not in (None, session.agent.name):
                continue
            own_family = scenario.family or scenario.environment
            family = self.family_of.setdefault(entry.base_id, own_family)
            cost = self._prices.cost(session, point.about.started)
            for figures in (
                point.total,
                point.scenarios[entry.base_id],
                point.families[family],
                point.agents[session.agent.name],
            ):
                figures.add(entry.grading.outcome, session.usage, cost)
            if entry.grading_name:
                point.judges.add(entry.grading.judge)
        return point

    @property
    def families(self) -> dict[str, list[str]]:
        """Each with its scenarios, in the order of the alphabet."""
        grouped = defaultdict(list)
        for scenario, family in sorted(self.family_of.items(), key=lambda item: item[::-1]):
            grouped[family].append(scenario)
        return grouped

    @property
    def latest_change(self) -> str | None:
        """On the scenarios that the last two runs share, so that new ones move nothing."""
        if len(self.points) < 2:
            return None
        old, new = self.points[-2:]
        shared = old.scenarios.keys() & new.scenarios.keys()
        before, after = Counts(), Counts()
        for name in shared:
            before.update(old.scenarios[name].outcomes)
            after.update(new.scenarios[name].outcomes)
        if not (before.trials and after.trials):
            return None
        rates = [percent(each["pass"] / each.trials) for each in (before, after)]
        is_whole = old.scenarios.keys() == new.scenarios.keys()
        scope = "" if is_whole else ", on the scenarios that both have"
        if rates[0] == rates[1]:
            return f"The pass rate stayed at {rates[1]}% between the last two runs{scope}."
        is_real = fisher(before["pass"], before.trials, after["pass"], after.trials) < LEVEL
        return (
            f"The pass rate {'rose' if rates[1] > rates[0] else 'fell'} from {rates[0]}% to "
            f"{rates[1]}% between the last two runs{scope}. "
            + ("That is more than chance explains." if is_real else "Chance could explain that.")
        )

    @property
    def cautions(self) -> list[str]:
        """What a reader must know before taking a change for the agent's."""
        points = self.points
        found = [point.unfinished for point in points if point.unfinished]
        if len({frozenset(point.scenarios) for point in points if not point.unfinished}) > 1:
            found.append(
                "The runs differ in their scenarios, so compare them scenario by scenario."
            )
        if len(judges := {judge for point in points for judge in point.judges}) > 1:
            found.append(f"The runs differ in their judges: {', '.join(sorted(judges))}.")
        if any(len(point.agents) > 1 for point in points):
            found.append("Several agents of one run are counted together. --agent NAME picks one.")
        if self._prices.unknown:
            found.append(
                f"No price is known for {', '.join(sorted(self._prices.unknown))}. "
                "One can be given under [tool.mootbox.prices] in pyproject.toml."
            )
        return found
