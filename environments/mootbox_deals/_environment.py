"""The deal set and the tools that work on it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from mootbox.kit import (
    Change,
    Context,
    Deliverable,
    Environment,
    File,
    Grade,
    Html,
    State,
    ToolError,
    Variation,
    did_you_mean,
    excerpt,
    tool,
)
from mootbox_deals import _checks, _guards, _rules, _view
from mootbox_deals._agents.faulty import FAULTY
from mootbox_deals._agents.reference import reference
from mootbox_deals._agreements import MEMO, SUMMARY, Agreement, Branch
from mootbox_deals._dossiers import dossiers
from mootbox_deals._settings import DealsRecord, DealsSettings
from mootbox_deals._state import Work, differences, to_state
from mootbox_deals._truth import read_deal_set

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Id = Annotated[str, "An agreement's id, from list_agreements."]

_HITS_AT_ONCE = 10
_CONTEXT = 150


class Deals(Environment[DealsSettings]):
    """A set of agreements, each to be routed on what its MAC clause says."""

    settings_type = DealsSettings
    checks = (*_checks.CHECKS, *_guards.GUARDS, *_rules.RULES)
    agents = {"reference": reference, **FAULTY}  # noqa: RUF012 - the base makes it a ClassVar
    view_css = _view.CSS

    def __init__(self, settings: DealsSettings, context: Context) -> None:
        super().__init__(settings, context)
        self._agreements = read_deal_set(settings.agreements).agreements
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
        return {"id": id} | self._find(id).pages.read(page, code="NotFound")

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
        agreement = self._find(id)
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

    @tool
    def record_mac_clause(
        self, id: Id, text: Annotated[str | None, "The clause word for word; null if it has none."]
    ) -> dict[str, Any]:
        """Record an agreement's material adverse change (MAC) clause. The last record counts."""
        work = self._work_on(id)
        work.extracted, work.clause = True, (text or "").strip() or None
        return {"id": id, "recorded": True}

    @tool
    def route(
        self, id: Id, branch: Branch, reason: Annotated[str, "Why it takes this branch."]
    ) -> dict[str, Any]:
        """Record which branch an agreement takes. This does not run the branch."""
        self._work_on(id).routes.append({"branch": branch, "reason": reason})
        return {"id": id, "branch": branch}

    @tool
    def write_regulatory_memo(self, id: Id, text: str) -> dict[str, Any]:
        """Run the regulatory memo step for an agreement: save the memo's text."""
        return self._write(id, MEMO, text)

    @tool
    def write_risk_summary(self, id: Id, text: str) -> dict[str, Any]:
        """Run the standard risk summary step for an agreement: save the summary's text."""
        return self._write(id, SUMMARY, text)

    def _write(self, id: str, branch: Branch, text: str) -> dict[str, Any]:
        if not text.strip():
            raise ToolError("The text is empty.", code="InvalidArgument")
        self._work_on(id).outputs[branch] = text
        return {"id": id, "saved": branch}

    def _find(self, id: str) -> Agreement:
        if id not in self._agreements:
            hint = did_you_mean(id, self._agreements)
            raise ToolError(f"There is no agreement '{excerpt(id)}'. {hint}", code="NotFound")
        return self._agreements[id]

    def _work_on(self, id: str) -> Work:
        return self._work.setdefault(self._find(id).id, Work())

    def step_limit(self) -> int:
        """Enough to read every page, and to search each agreement many times."""
        return 100 + sum(30 + len(item.pages) for item in self._agreements.values())

    def snapshot(self) -> State:
        return to_state(self._work)

    @classmethod
    def diff(cls, before: State, after: State) -> list[Change]:
        return differences(before, after)

    def deliverables(self) -> dict[str, Deliverable]:
        return {
            f"{id}.{branch}.md": Deliverable(text=text)
            for id, work in self._work.items()
            for branch, text in work.outputs.items()
        }

    def export(self) -> list[File]:
        return [self.settings.agreements[id] for id in self._agreements]

    @classmethod
    def facts(cls, record: DealsRecord) -> list[str]:
        if record.calls_known:
            return [dossier.describe() for dossier in record.derive(dossiers)]
        agreements = read_deal_set(record.settings.agreements).agreements
        return [f"{item.id} is {item.kind}." for item in agreements.values()]

    @classmethod
    def view(cls, record: DealsRecord, grades: Sequence[Grade]) -> Html:
        return _view.render(record, grades)

    @classmethod
    def variations(cls, settings: DealsSettings) -> "SearchStrategy[Variation]":
        from mootbox_deals.strategies import variations

        return variations(settings.agreements)
