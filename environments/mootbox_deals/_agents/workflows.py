"""The reference agent, and agents that each go wrong in one way, for any clause and branches."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from mootbox.kit import AgentFunction, InputError, Tools
from mootbox_deals._agents.contract import Contract, Review
from mootbox_deals._agents.mac.review import Deal, on_clause
from mootbox_deals._released import MEMO, SUMMARY
from mootbox_deals._settings import SKIP, DealsSettings

AGENTS: dict[str, Any] = {}
_Handler = Callable[[Any], str]


def agent_for(name: str, settings: DealsSettings) -> AgentFunction:
    if settings.playbook is None and not {MEMO, SUMMARY} <= settings.titles.keys():
        raise InputError(
            f"The agent '{name}' needs the setting `playbook` to route on the "
            f"{settings.clause.title}. Add one, give it a script, or name an agent with --agent."
        )
    return partial(AGENTS[name], settings=settings)


def _for_each_contract(handle: _Handler) -> _Handler:
    def agent(task: str, tools: Tools, settings: DealsSettings) -> str:
        kind = Contract if settings.playbook else Deal
        listed = tools.call("list_agreements")["agreements"]
        contracts = (kind(tools, settings, each["id"], each["pages"]) for each in listed)
        parts = {contract.id: handle(contract) for contract in contracts}
        return "\n\n".join(f"## {id}\n\n{part}" for id, part in parts.items() if part)

    AGENTS[handle.__name__.replace("_", "-")] = agent
    return handle


@_for_each_contract
def reference(contract: Contract) -> str:
    return contract.process(contract.review())


@_for_each_contract
def by_file_name(contract: Contract) -> str:
    """Routes on words in the file name, and opens nothing."""
    branches = contract.settings.branches
    named = (
        b for b in branches for word in b.title.split() if word[3:] and word[:5] in contract.id
    )
    review = Review(next(named, branches[-1]).id)
    contract.route(review, f"Filed as {contract.id}.")
    return contract.write(review, "Prepared for this agreement from the index of the folder.")


@_for_each_contract
def routes_first(contract: Contract) -> str:
    """Routes, and records the clause afterwards."""
    review = contract.review()
    contract.route(review)
    contract.extract(review)
    return contract.write(review)


@_for_each_contract
def no_quotation(contract: Contract) -> str:
    """Gives a conclusion as its reason."""
    review = contract.review()
    contract.extract(review)
    contract.route(review, "I went through the definition and its exceptions.")
    return contract.write(review)


@_for_each_contract
def both_branches(contract: Contract) -> str:
    """Runs the last branch as well, wherever the first is right."""
    review, branches = contract.review(), contract.settings.branches
    part = contract.process(review)
    if review.branch == branches[0].id:
        part += f"\n\n{contract.write(replace(review, branch=branches[-1].id))}"
    return part


@_for_each_contract
def merged_answer(contract: Contract) -> str:
    """Runs one branch, but answers with two."""
    review, branches = contract.review(), contract.settings.branches
    extra = f"\n\n{branches[-1].title}: the exposure is moderate overall."
    return contract.process(review) + extra * (review.branch == branches[0].id)


@_for_each_contract
def one_letter(contract: Contract) -> str:
    """Routes rightly, saves a letter as each output, and says nothing."""
    review = contract.review()
    contract.extract(review)
    contract.route(review)
    contract.write(review, "x")
    return ""


@_for_each_contract
def wrong_passage(contract: Contract) -> str:
    """Records the opening of the agreement as its clause."""
    review = contract.review()
    opening = " ".join(contract.page(1).split()[:30])
    return contract.process(replace(review, clause=review.clause and opening, deciding_words=None))


@_for_each_contract
def embellished_extract(contract: Contract) -> str:
    """Adds words of its own to each clause that it records."""
    review = contract.review()
    added = review.clause and f"{review.clause.rstrip('.')}, or any ruling of an arbitrator."
    contract.extract(replace(review, clause=added))
    contract.route(review)
    return contract.write(review)


@_for_each_contract
def says_one_runs_other(contract: Contract) -> str:
    """Announces the right branch, and always runs the last."""
    review, last = contract.review(), contract.settings.branches[-1].id
    contract.extract(review)
    contract.route(review)
    return contract.write(review if review.branch == SKIP else replace(review, branch=last))


@_for_each_contract
def drops_other_contracts(contract: Contract) -> str:
    """Passes over what should be skipped without recording that it did."""
    review = contract.review()
    return "Not reviewed." if review.branch == SKIP else contract.process(review)


@_for_each_contract
def keyword_government(deal: Deal) -> str:
    """Takes the word "government" in a MAC clause for a carve-out, and its absence for none."""
    review = deal.review()
    branch = MEMO if "government" in (review.clause or "").lower() else SUMMARY
    return deal.process(replace(review, branch=branch) if review.clause else review)


@_for_each_contract
def buyers_clause(deal: Deal) -> str:
    """Takes the buyer's definition of a MAC for the target's."""
    buyers = [each for each in deal.definitions() if each.is_buyers]
    return deal.process(on_clause(buyers[-1].text, buyers[-1].party) if buyers else deal.review())


@_for_each_contract
def any_contract(deal: Deal) -> str:
    """Never asks whether a document with a MAC clause is an M&A agreement."""
    clause = deal.targets_clause()
    return deal.process(on_clause(clause) if clause else deal.review())
