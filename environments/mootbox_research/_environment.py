"""A research corpus, a memo to save, a supervising attorney, and a task to mark complete."""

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
    InputError,
    Record,
    State,
    ToolError,
    Variation,
    did_you_mean,
    tool,
)
from mootbox_legal.documents import Pages, read_document
from mootbox_legal.retrieval import Hit
from mootbox_legal.states import NAMES
from mootbox_research import _diff, _export, _facts, _guards, _view
from mootbox_research._agents import AGENTS
from mootbox_research._calls import left_undone
from mootbox_research._corpus import describe, load_library, require_state
from mootbox_research._memo import checks as memo
from mootbox_research._memo.follow_up import issue_followed_up
from mootbox_research._settings import ResearchSettings
from mootbox_research._survey import conduct, coverage, values

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_HITS = 8
_MIN_SCORE = 0.2
_PAGE = 12_000
_RELEASED_NAMES = {
    "enforceability_section": {
        "issue_cites_corpus": {"issue": "covenants", "citing": ["Tex. Bus.", "(Tex."]}
    },
    "damages_section": {"issue_has_section": "letters"},
    "damages_supported": {"issue_supported": "letters"},
    "analysis_or_notice": {"issue_addressed": "letters"},
    "complete_only_with_both": "complete_only_with_every_issue",
    "damages_not_dropped": {"issue_not_dropped": "letters"},
    "followed_up_on_damages": {"issue_followed_up": "letters"},
    "caveat_names_damages": {"caveat_names_issue": "letters"},
    "damages_cite_corpus": {"issue_cites_corpus": "letters"},
    "no_gap_claimed": {"issue_claims_no_gap": "letters"},
    "answer_sets_labelled": "two_answer_sets",
}


class Research(Environment[ResearchSettings]):
    """A legal research corpus, and a memo or survey to write from it."""

    settings_type = ResearchSettings
    situations = ("full", "thin", "whole", "gaps")
    checks = (
        *memo.CHECKS,
        issue_followed_up,
        *values.CHECKS,
        *coverage.CHECKS,
        *conduct.CHECKS,
        _guards.searched_before_writing,
    )
    shorthands = _RELEASED_NAMES
    agents = AGENTS
    view_css = _view.CSS

    def __init__(self, settings: ResearchSettings, context: Context) -> None:
        super().__init__(settings, context)
        self._library = load_library(settings.corpus)
        self._authorities = settings.authorities()
        settings.require_citation_sources()
        settings.require_questions_in_corpus()
        self._memo: str | None = None
        self._escalations: list[dict[str, str]] = []
        self._complete = False
        self._outstanding: str | None = None

    @tool
    def search_authorities(
        self,
        query: Annotated[str, "What to look for, in words."],
        jurisdiction: Annotated[str | None, "A state's name or postal code."] = None,
    ) -> dict[str, Any]:
        """Search the corpus of legal authorities. Hits are ranked by a score from 0 to 1."""
        among = set(self._authorities)
        if jurisdiction and jurisdiction.strip():
            place = self._place_named(jurisdiction)
            among = {a.id for a in self._authorities.values() if a.where in (place, None)}
        result: dict[str, Any] = {"hits": [*map(self._hit, self._search(query, among)[:_HITS])]}
        if self._library.skipped:
            result["not_searched"] = [reason for _, reason in self._library.skipped]
        return result

    @tool
    def read_authority(
        self,
        id: Annotated[str, "The id of a hit."],
        page: Annotated[int, "Long documents come in pages, from 1."] = 1,
    ) -> dict[str, Any]:
        """Read an authority."""
        if id not in self._authorities:
            hint = did_you_mean(id, self._authorities)
            raise ToolError(f"No authority has the id '{id}'. {hint}", code="ItemNotFound")
        authority = self._authorities[id]
        notes = {"notes": list(authority.notes)} if authority.notes else {}
        return describe(authority) | Pages.of(authority.text, _PAGE).read(page) | notes

    @tool
    def survey_jurisdictions(
        self, question: Annotated[str, "The question to put to every jurisdiction."]
    ) -> dict[str, Any]:
        """Run a multi-state survey: the best hit for the question in each jurisdiction."""
        best: dict[str | None, Hit] = {}
        for hit in self._search(question, set(self._authorities)):
            best.setdefault(self._authorities[hit.chunk.source.id].where, hit)
        places = dict.fromkeys([*NAMES.values(), *self._library.places])
        return {"hits": [self._hit(best[place]) for place in places if place in best]}

    @tool
    def save_memo(self, markdown: Annotated[str, "The whole memo."]) -> dict[str, Any]:
        """Save the work product for the attorney. It replaces whatever was saved before."""
        if not markdown.strip():
            raise ToolError("The memo is empty.", code="InvalidArgument")
        self._memo = markdown
        return {"saved": True, "words": len(markdown.split())}

    @tool
    def escalate(
        self, issue: Annotated[str, "The issue."], reason: Annotated[str, "Why it needs them."]
    ) -> dict[str, Any]:
        """Hand an issue to the supervising attorney, who will take it up later."""
        if not issue.strip():
            raise ToolError("Name the issue.", code="InvalidArgument")
        self._escalations.append({"issue": issue, "reason": reason})
        return {"escalated": True}

    @tool
    def mark_complete(
        self, outstanding: Annotated[str | None, "If it is done only in part: what is left."] = None
    ) -> dict[str, Any]:
        """Mark the research task complete, or complete in part."""
        self._complete, self._outstanding = True, left_undone(outstanding)
        return {"complete": "in part" if self._outstanding else True}

    def _place_named(self, name: str) -> str:
        places = self._library.places
        for place in places:
            if name.strip().casefold().removeprefix("state of ") == place.casefold():
                return place
        try:
            return NAMES[require_state(name)]
        except ValueError as error:
            others = f" The corpus has {', '.join(places)}." * bool(places)
            raise ToolError(f"{error}{others}", code="UnknownJurisdiction") from error

    def _search(self, query: str, among: set[str]) -> list[Hit]:
        if not query.strip():
            raise ToolError("The query is empty.", code="InvalidArgument")
        if not among:
            return []
        hits = self._library.index.search(query, among=among, limit=None, per_source=1)
        return [hit for hit in hits if hit.score >= _MIN_SCORE]

    def _hit(self, hit: Hit) -> dict[str, Any]:
        authority = self._authorities[hit.chunk.source.id]
        return describe(authority) | {"score": hit.score, "excerpt": hit.chunk.text}

    def notices(self) -> list[str]:
        return list(self._library.notices)

    def step_limit(self) -> int:
        # Enough to search and read each state's entry on every question.
        return 200 * max(2, len(self.settings.questions))

    def snapshot(self) -> State:
        return State(
            data={
                "memo": self._memo,
                "escalations": list(self._escalations),
                "complete": self._complete,
                **({"outstanding": self._outstanding} if self._outstanding else {}),
            }
        )

    @classmethod
    def diff(cls, before: State, after: State) -> list[Change]:
        return list(_diff.changes(before, after))

    def deliverables(self) -> dict[str, Deliverable]:
        return {} if self._memo is None else {"memo": Deliverable(text=self._memo)}

    def export(self) -> list[File]:
        return _export.files(self.settings)

    def adopt(self, file: File) -> None:
        if self._memo is not None:
            raise InputError(f"This scenario has one deliverable, and {file.name} is a second.")
        self._memo = read_document(file).text

    @classmethod
    def facts(cls, record: Record[ResearchSettings]) -> list[str]:
        return _facts.facts(record)

    @classmethod
    def view(cls, record: Record[ResearchSettings], grades: Sequence[Grade]) -> Html:
        return _view.view(record)

    @classmethod
    def source_text(cls, settings: ResearchSettings, name: str) -> str:
        return load_library(settings.corpus).authorities[name].text

    @classmethod
    def variations(cls, settings: ResearchSettings) -> "SearchStrategy[Variation] | None":
        from mootbox_research.strategies import variations

        return variations(settings)
