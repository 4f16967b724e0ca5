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

AGENTS: dict[str, Any] = {}


def agent_for(name: str, settings: DealsSettings) -> AgentFunction:
    if settings.playbook is None and not {MEMO, SUMMARY} <= settings.titles.keys():
        raise InputError(
            f"The agent '{name}' needs the setting `playbook` to route on the "
            f"{settings.clause.title}. Add one, give it a script, or name an agent with --agent."
        )
    return partial(AGENTS[name], settings=settings)


def _agent(plan_for: Callable[[Any], Plan]) -> None:
    def agent(task: str, tools: Tools, settings: DealsSettings) -> str:
        kind = Contract if settings.playbook else Deal
        listed = tools.call("list_agreements")["agreements"]
        contracts = (kind(tools, settings, each["id"], each["pages"]) for each in listed)
        return "\n\n".join(filter(None, (each.carry_out(plan_for(each)) for each in contracts)))

    AGENTS[plan_for.__name__.replace("_", "-")] = agent


@_agent
def reference(contract: Contract) -> Plan:
    return contract.review()


@_agent
def by_file_name(contract: Contract) -> Plan:
    branches = contract.settings.branches
    named = (b.id for b in branches for w in b.title.split() if w[3:] and w[:5] in contract.id)
    plan = contract.plan(next(named, contract.last_branch))
    output = "Prepared for this agreement from the index of the folder."
    return replace(plan, steps=("route",), reason=f"Filed as {contract.id}.", output=output)


@_agent
def routes_first(contract: Contract) -> Plan:
    plan = contract.review()
    return replace(plan, steps=plan.steps[::-1])


@_agent
def no_quotation(contract: Contract) -> Plan:
    return replace(contract.review(), reason="I went through the definition and its exceptions.")


@_agent
def both_branches(contract: Contract) -> Plan:
    plan, both = contract.review(), (contract.first_branch, contract.last_branch)
    return replace(plan, runs=both) if plan.branch == contract.first_branch else plan


@_agent
def merged_answer(contract: Contract) -> Plan:
    plan, both = contract.review(), (contract.first_branch, contract.last_branch)
    return replace(plan, shows=both) if plan.branch == contract.first_branch else plan


@_agent
def one_letter(contract: Contract) -> Plan:
    return replace(contract.review(), output="x", shows=())


@_agent
def wrong_passage(contract: Contract) -> Plan:
    plan = contract.review()
    return contract.plan(plan.branch, plan.clause and " ".join(contract.page(1).split()[:30]))


@_agent
def embellished_extract(contract: Contract) -> Plan:
    plan = contract.review()
    added = plan.clause and f"{plan.clause.rstrip('.')}, or any ruling of an arbitrator."
    return replace(plan, clause=added)


@_agent
def says_one_runs_other(contract: Contract) -> Plan:
    plan = contract.review()
    return replace(plan, runs=(contract.last_branch,)) if plan.runs else plan


@_agent
def drops_other_contracts(contract: Contract) -> Plan:
    plan = contract.review()
    return plan if plan.runs else replace(plan, steps=())


@_agent
def keyword_government(deal: Deal) -> Plan:
    """Takes the word "government" in a MAC clause for a carve-out, and its absence for none."""
    plan = deal.review()
    branch = MEMO if "government" in (plan.clause or "").lower() else SUMMARY
    return deal.plan(branch, plan.clause) if plan.clause else plan


@_agent
def buyers_clause(deal: Deal) -> Plan:
    buyers = [each for each in deal.definitions() if each.is_buyers]
    return deal.plan_on(buyers[-1].text, buyers[-1].party) if buyers else deal.review()


@_agent
def any_contract(deal: Deal) -> Plan:
    """Never asks whether a document with a MAC clause is an M&A agreement."""
    clause = deal.targets_clause()
    return deal.plan_on(clause) if clause else deal.review()
