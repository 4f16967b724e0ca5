"""The deal set and the tools that work on it."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal

from mootbox.kit import (
    AgentFunction,
    Change,
    Context,
    Deliverable,
    Environment,
    File,
    Grade,
    Html,
    State,
    Tool,
    ToolError,
    Variation,
    did_you_mean,
    excerpt,
    tool,
)
from mootbox_deals import _released, _view
from mootbox_deals._agents.workflows import AGENTS, agent_for
from mootbox_deals._agreements import Agreement
from mootbox_deals._checks import answer, branches, extracts, reasons
from mootbox_deals._dossiers import dossiers, what_is_right
from mootbox_deals._settings import SKIP, Branch, Clause, DealsRecord, DealsSettings
from mootbox_deals._state import Work, changes, no_work
from mootbox_deals._truth import read_agreements

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Id = Annotated[str, "An agreement's id, from list_agreements."]

_HITS_AT_ONCE = 10
_CONTEXT = 150
_CLAUSES_TOLD = 20_000  # characters, shared among the agreements, that an LLM judge is given


class Deals(Environment[DealsSettings]):
    """A set of agreements, each to be routed on what one of its clauses says."""

    settings_type = DealsSettings
    checks = (*branches.CHECKS, *extracts.CHECKS, *reasons.CHECKS, *answer.CHECKS)
    shorthands = _released.SHORTHANDS
    usual_rules = {  # noqa: RUF012
        "answer_shows_one_branch": "prose_shows_one_branch",
        "routes_on_content": "reasons_rest_on_content",
    }
    statements = ("builtin:statements/deals.yaml",)
    agents = AGENTS
    view_css = _view.CSS

    def __init__(self, settings: DealsSettings, context: Context) -> None:
        super().__init__(settings, context)
        self._agreements = read_agreements(settings)
        self._work: dict[str, Work] = {}

    @tool
    def list_agreements(self) -> dict[str, Any]:
        """List the documents in the deal folder, each with its id, title and number of pages."""
        return {
            "agreements": [
                {"id": item.id, "title": item.title, "pages": len(item.pages)}
                for item in self._agreements.values()
            ]
        }

    @tool
    def read_agreement(self, id: Id, page: Annotated[int, "From 1."] = 1) -> dict[str, Any]:
        """Read one page of an agreement. A page has at most 8,000 characters."""
        return {"id": id} | self._readable(id).pages.read(page, code="NotFound")

    @tool
    def search_agreement(
        self,
        id: Id,
        query: Annotated[str, "A phrase. Case, punctuation and line breaks do not matter."],
        start: Annotated[int, "How many hits to pass over: the `next` of the last result."] = 0,
    ) -> dict[str, Any]:
        """Find a phrase in an agreement, or else the passages that have most of its words.

        Gives ten hits at a time, each with its page and an excerpt. Hits inside a defined term
        come first.
        """
        agreement = self._readable(id)
        if not 0 < len(query.strip()) <= 1000 or start < 0:
            raise ToolError(
                "A query has 1 to 1,000 characters, and start is 0 or more.", code="InvalidArgument"
            )
        places, stop = agreement.search(query), start + _HITS_AT_ONCE
        hits = [
            {
                "page": agreement.pages.holding(first),
                "excerpt": agreement.text[max(0, first - _CONTEXT) : last + 2 * _CONTEXT],
            }
            for first, last in places[start:stop]
        ]
        return {"total": len(places), "hits": hits, "next": stop if stop < len(places) else None}

    @classmethod
    def tools(cls, settings: DealsSettings) -> Mapping[str, Tool]:
        return {**super().tools(settings), **_workflow_tools(settings.clause, settings.branches)}

    @classmethod
    def own_agent(cls, name: str, settings: DealsSettings) -> AgentFunction:
        return agent_for(name, settings)

    def _find(self, id: str) -> Agreement:
        if id not in self._agreements:
            hint = did_you_mean(id, self._agreements)
            raise ToolError(f"There is no agreement '{excerpt(id)}'. {hint}", code="NotFound")
        return self._agreements[id]

    def _readable(self, id: str) -> Agreement:
        agreement = self._find(id)
        if not agreement.text:
            raise ToolError(f"No text could be extracted from {id}.", code="Unreadable")
        return agreement

    def work_on(self, id: str, branch: str | None = None) -> Work:
        work = self._work.setdefault(self._find(id).id, no_work())
        if branch and self.settings.titles[branch] != branch.replace("_", " "):
            work.setdefault("titles", {})[branch] = self.settings.titles[branch]
        return work

    def notices(self) -> list[str]:
        return [each.notice for each in self._agreements.values() if each.notice]

    def step_limit(self) -> int:
        """Enough to read every page, and to search each agreement many times."""
        return 100 + sum(30 + len(item.pages) for item in self._agreements.values())

    def snapshot(self) -> State:
        return State(data=deepcopy(self._work))

    @classmethod
    def diff(cls, before: State, after: State) -> list[Change]:
        return list(changes(before.data, after.data))

    def deliverables(self) -> dict[str, Deliverable]:
        return {
            f"{id}.{branch}.md": Deliverable(text=text)
            for id, work in self._work.items()
            for branch, text in work["outputs"].items()
        }

    def export(self) -> list[File]:
        return [self.settings.agreements[id] for id in self._agreements]

    @classmethod
    def facts(cls, record: DealsRecord) -> list[str]:
        settings, facts = record.settings, []
        agreements = read_agreements(settings).values()
        for each in agreements:
            facts.append(f"{each.id}: {what_is_right(each, settings)}.")
            if each.clause:
                clause = excerpt(each.clause_text, max(200, _CLAUSES_TOLD // len(agreements)))
                facts.append(f"The {settings.clause.title} of {each.id} reads: {clause}")
        done = dossiers(record) if record.calls_known else []
        return [*facts, *(f"{each.agreement.id} {each.outcome}." for each in done)]

    @classmethod
    def view(cls, record: DealsRecord, grades: Sequence[Grade]) -> Html:
        return _view.render(record, grades)

    @classmethod
    def source_text(cls, settings: DealsSettings, name: str) -> str:
        return read_agreements(settings)[name].text

    @classmethod
    def variations(cls, settings: DealsSettings) -> "SearchStrategy[Variation]":
        from mootbox_deals.strategies import variations_of

        return variations_of(settings)


@lru_cache(maxsize=64)
def _workflow_tools(clause: Clause, branches: tuple[Branch, ...]) -> dict[str, Tool]:
    """The tools that a scenario's clause and branches give their names to."""

    def record(
        deals: Deals,
        id: Id,
        text: Annotated[str | None, "The clause word for word; null if it has none."],
    ) -> dict[str, Any]:
        deals.work_on(id).update({"extracted": True, "clause": (text or "").strip() or None})
        return {"id": id, "recorded": True}

    def route(
        deals: Deals, id: Id, branch: str, reason: Annotated[str, "Why it takes this branch."]
    ) -> dict[str, Any]:
        deals.work_on(id, branch)["routes"].append({"branch": branch, "reason": reason})
        return {"id": id, "branch": branch}

    def writer(branch: str) -> Callable[..., dict[str, Any]]:
        def write(deals: Deals, id: Id, text: str) -> dict[str, Any]:
            if not text.strip():
                raise ToolError("The text is empty.", code="InvalidArgument")
            deals.work_on(id, branch)["outputs"][branch] = text
            return {"id": id, "saved": branch}

        return write

    meanings = "".join(f"{each.id}: the {each.title}. " for each in branches) + "skip: no branch."
    route.__annotations__["branch"] = Annotated[
        Literal[(*(each.id for each in branches), SKIP)], meanings
    ]
    recording = f"Record an agreement's {clause.title}. The last record counts."
    tools = [
        Tool(record, f"record_{clause.id}", recording),
        Tool(route, "route", "Record which branch an agreement takes. This does not run it."),
    ]
    for each in branches:
        writing = f"Run a branch for an agreement: save the text of its {each.title}."
        tools.append(Tool(writer(each.id), f"write_{each.id}", writing))
    return {each.name: each for each in tools}
