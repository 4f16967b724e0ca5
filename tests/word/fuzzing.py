"""Seeded draws and searches, for the tests and the benchmark."""

import runpy
from functools import cache

from hypothesis import HealthCheck, Phase, given, seed, settings

from mootbox._agents.base import FunctionAgent
from mootbox._fuzz.search import Budget, Search
from mootbox._fuzz.worlds import every_world
from mootbox._scenario.load import load_scenario
from mootbox._session.model import AgentIdentity
from tests.support import ROOT
from tests.word import oracle

_EXAMPLES = runpy.run_path(str(ROOT / "examples" / "subtly_wrong.py"))
CAREFUL = _EXAMPLES["careful"]
WRONG = {
    name: agent
    for name, agent in _EXAMPLES.items()
    if getattr(agent, "__name__", None) == "agent" and agent is not CAREFUL
}


def drawn(strategy, count, search_seed=0):
    found = []

    @seed(search_seed)
    @settings(
        max_examples=count,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def collect(state):
        found.append(state)

    collect()
    return found


@cache
def _scenario():
    return load_scenario("word-locked-control")


def search(agent, grader, search_seed):
    player = FunctionAgent(agent, AgentIdentity(name="fuzzed"), may_hang=False)
    budget = Budget(examples=200, sessions=700, seconds=None, repeats=0)
    return Search(every_world(_scenario()), player, grader, budget).run(search_seed)


def paragraphs_in(case):
    """Every w:p of the case's document, in any part."""
    data = case.result.session.scenario.settings.document.data
    return sum(len(list(root.iter(oracle.W + "p"))) for root in oracle.roots(data).values())
