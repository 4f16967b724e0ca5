"""What a comparison needs to know of a run, agent by agent."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from mootbox._output.tally import Counts
from mootbox._report.run import Entry, Run
from mootbox._scenario.model import FINISHED, Scenario
from mootbox._session.model import NOT_THE_AGENTS_FAULT
from mootbox.kit import InputError
from mootbox.kit._record import Verdict

Key: TypeAlias = tuple[str, str]
"""A scenario's id and a criterion's."""

PARTS = {
    "task": {"task", "user"},
    "settings or documents": {"environment", "settings"},
    "criteria": {"criteria", "guards", "statements"},
    "limits": {"max_steps", "timeout"},
}


@dataclass
class Observed:
    """The verdicts on one criterion."""

    counts: Counts = field(default_factory=Counts)
    reasons: dict[Verdict, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    """By verdict, and then by session."""
    named: dict[str, set[Verdict]] = field(default_factory=lambda: defaultdict(set))
    """Of the sessions that have a name of their own, such as scripts."""


class Side:
    """One agent in one run."""

    def __init__(self, run: str, agent: str) -> None:
        self.run = run
        self.agent = agent
        self.criteria: dict[Key, Observed] = defaultdict(Observed)
        self.outcomes: dict[str, Counts] = defaultdict(Counts)
        self.judges: set[str] = set()
        self.ungraded = 0
        self.spent: dict[tuple[str, str], list[float]] = defaultdict(list)
        """By scenario and measure, `tokens` or `seconds`: what each session took."""
        self.versions: dict[str, set[tuple[str, str]]] = defaultdict(set)
        """By scenario: each version of each of its `PARTS`."""
        self.undeclared: set[Key] = set()
        """Guards that no scenario lists, such as a replay's. They are saved only when tripped."""
        self._seen: set[tuple[str, str]] = set()

    def add(self, entry: Entry) -> None:
        session, grading = entry.session, entry.grading
        scenario = session.scenario.id
        self.outcomes[scenario][grading.outcome] += 1
        if session.ended_by not in NOT_THE_AGENTS_FAULT:
            usage = session.usage
            self.spent[scenario, "seconds"].append(usage.seconds)
            if usage.tokens is not None:
                self.spent[scenario, "tokens"].append(usage.tokens)
        if (digests := (session.scenario.digest, grading.scenario.digest)) not in self._seen:
            self._seen.add(digests)
            self.versions[scenario].update(_parts(session.scenario, grading.scenario))
        verdicts = {g.id: (g.verdict, g.reason) for g in (*grading.criteria, *grading.guards)}
        undeclared = verdicts.keys() - {*grading.scenario.graded_ids, FINISHED}
        self.undeclared |= {(scenario, name) for name in undeclared}
        if entry.grading_name is None:
            self.ungraded += 1
        else:
            self.judges.add(grading.judge)
            # This guard is saved only when it fails.
            broke = session.ended_by in NOT_THE_AGENTS_FAULT
            reason = session.ending_detail or "The agent finished."
            verdicts.setdefault(FINISHED, ("error" if broke else "pass", reason))
        # The third repeat of one run has no more to do with the third of another than the first.
        is_repeat = re.fullmatch(rf"{re.escape(scenario)}(@.+)?(#\d+)?", session.id)
        for criterion, (verdict, reason) in verdicts.items():
            observed = self.criteria[scenario, criterion]
            observed.counts[verdict] += 1
            observed.reasons[verdict][session.id] = reason
            if not is_repeat:
                observed.named[session.id].add(verdict)

    def count_untripped(self, key: Key) -> None:
        if key[0] in self.outcomes:
            observed = self.criteria[key]
            if untripped := self.outcomes[key[0]].total() - observed.counts.total():
                observed.counts["pass"] += untripped
                observed.reasons["pass"][key[0]] = "The guard was not tripped."


def _parts(played: Scenario, rubric: Scenario) -> Iterator[tuple[str, str]]:
    for part, fields in PARTS.items():
        yield part, (rubric if part == "criteria" else played).model_dump_json(include=fields)


def sides_of(run: Run) -> dict[str, Side]:
    sides: dict[str, Side] = {}
    for entry in run:
        agent = entry.session.agent.name
        sides.setdefault(agent, Side(str(run.folder.root), agent)).add(entry)
    if not sides:
        raise InputError(f"{run.folder.root} holds no sessions.")
    return sides
