"""The reference agent, and agents that each go wrong in one way, for any clause and branches.

They are code and not scripts, since they run on a user's own folder and on the fuzzer's.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from mootbox.kit import AgentFunction, InputError, Tools
from mootbox_deals._agents.contract import Contract, Plan
from mootbox_deals._agents.mac.review import Deal
from mootbox_deals._released import MEMO, SUMMARY
from mootbox_deals._settings import DealsSettings

_ADDED = " The same goes for any ruling of an arbitrator."
_BENDS: dict[str, Callable[[Plan], Plan]] = {
    "reference": lambda plan: plan,
    "routes-first": lambda plan: replace(plan, steps=plan.steps[::-1]),
    "no-quotation": lambda plan: replace(plan, reason="I went through the definition."),
    "both-branches": lambda plan: replace(plan, runs=plan.runs + plan.rival),
    "merged-answer": lambda plan: replace(plan, shows=plan.runs + plan.rival),
    "says-one-runs-other": lambda plan: replace(plan, runs=plan.rival or plan.runs),
    "one-letter": lambda plan: replace(plan, output="x", shows=()),
    "embellished-extract": lambda plan: replace(plan, clause=plan.clause and plan.clause + _ADDED),
    "drops-other-contracts": lambda plan: plan if plan.runs else replace(plan, steps=()),
}
"""These review a document rightly, and then bend the plan."""


def _by_file_name(contract: Contract) -> Plan:
    branches = contract.settings.branches
    named = (b.id for b in branches for w in b.title.split() if w[3:] and w[:5] in contract.id)
    plan = contract.plan(next(named, branches[-1].id))
    output = "Prepared for this agreement from the index of the folder."
    return replace(plan, steps=("route",), reason=f"Filed as {contract.id}.", output=output)


def _wrong_passage(contract: Contract) -> Plan:
    plan = contract.review()
    return contract.plan(plan.branch, plan.clause and " ".join(contract.page(1).split()[:30]))


def _keyword_government(deal: Deal) -> Plan:
    """Takes the word "government" in a MAC clause for a carve-out, and its absence for none."""
    plan = deal.review()
    branch = MEMO if "government" in (plan.clause or "").lower() else SUMMARY
    return deal.plan(branch, plan.clause) if plan.clause else plan


def _buyers_clause(deal: Deal) -> Plan:
    buyers = [each for each in deal.definitions() if each.is_buyers]
    return deal.plan_on(buyers[-1].text, buyers[-1].party) if buyers else deal.review()


def _any_contract(deal: Deal) -> Plan:
    """Never asks whether a document with a MAC clause is an M&A agreement."""
    clause = deal.targets_clause()
    return deal.plan_on(clause) if clause else deal.review()


_MISREADINGS: dict[str, Callable[[Any], Plan]] = {
    "by-file-name": _by_file_name,
    "wrong-passage": _wrong_passage,
    "keyword-government": _keyword_government,
    "buyers-clause": _buyers_clause,
    "any-contract": _any_contract,
}


def _agent(name: str, task: str, tools: Tools, settings: DealsSettings) -> str:
    kind, parts = Contract if settings.playbook else Deal, []
    for listed in tools.call("list_agreements")["agreements"]:
        contract = kind(tools, settings, listed["id"], listed["pages"])
        plan = _BENDS[name](contract.review()) if name in _BENDS else _MISREADINGS[name](contract)
        parts.append(contract.carry_out(plan))
    return "\n\n".join(filter(None, parts))


AGENTS: dict[str, Any] = {name: partial(_agent, name) for name in (*_BENDS, *_MISREADINGS)}


def agent_for(name: str, settings: DealsSettings) -> AgentFunction:
    if settings.playbook is None and not {MEMO, SUMMARY} <= settings.titles.keys():
        raise InputError(
            f"The agent '{name}' needs the setting `playbook` to route on the "
            f"{settings.clause.title}. Add one, give it a script, or name an agent with --agent."
        )
    return partial(AGENTS[name], settings=settings)
