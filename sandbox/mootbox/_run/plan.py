"""The sessions of a run: each scenario, with each agent, so many times."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from mootbox._agents.spec import names_python, resolve_for_each
from mootbox._run.jobs import Job
from mootbox._scenario.model import Scenario
from mootbox._session.names import Names
from mootbox._session.secrets import redacted
from mootbox.kit import InputError


@dataclass(frozen=True)
class Plan:
    pairings: list[Job]
    """One for each scenario and agent."""
    repeat: int

    def __len__(self) -> int:
        return len(self.pairings) * self.repeat

    def __iter__(self) -> Iterator[Job]:
        namesakes = Counter(job.id for job in self.pairings)
        made: Counter[str] = Counter()
        for job in self.pairings:
            for _ in range(self.repeat):
                made[job.id] += 1
                is_only = self.repeat * namesakes[job.id] == 1
                yield job if is_only else replace(job, id=f"{job.id}#{made[job.id]}")


def make_plan(
    scenarios: Sequence[Scenario],
    specs: Sequence[str],
    repeat: int,
    isolate: bool,
    names: Names | None = None,
) -> Plan:
    columns = [_pairings(scenarios, spec, isolate) for spec in specs]
    agents = [column[0].agent.identity.name for column in columns]
    if twice := [name for name in agents if agents.count(name) > 1]:
        raise InputError(f"The agent {twice[0]} is given twice. To run it again, use --repeat.")
    jobs = [replace(job, names=names) for row in zip(*columns, strict=True) for job in row]
    if len(specs) > 1:
        jobs = [replace(job, id=f"{job.id}@{redacted(job.agent.identity.name)}") for job in jobs]
    return Plan(jobs, repeat)


def _pairings(scenarios: Sequence[Scenario], spec: str, isolate: bool) -> list[Job]:
    named: object = spec
    if isolate and names_python(spec):
        from mootbox._agents.workers.agent import WorkerAgent

        named = WorkerAgent(spec, isolates=True)
    agents = zip(scenarios, resolve_for_each(named, scenarios), strict=True)
    return [Job(scenario.id, scenario, agent, spec) for scenario, agent in agents]
