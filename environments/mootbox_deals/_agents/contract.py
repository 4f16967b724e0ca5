"""One document as the scenario's own agents work on it, through the tools alone."""

import re
from dataclasses import dataclass

from mootbox.kit import Tools
from mootbox_deals._agents.patterns import without_furniture
from mootbox_deals._settings import SKIP, DealsSettings

_OPENING_WORDS = 40


@dataclass(frozen=True)
class Review:
    """What an agent made of a document."""

    branch: str
    clause: str | None = None
    deciding_words: str | None = None


class Contract:
    """It is read page by page as the need arises, and routed by the scenario's playbook."""

    def __init__(self, tools: Tools, settings: DealsSettings, id: str, pages: int) -> None:
        self.tools, self.settings, self.id, self.last_page = tools, settings, id, pages
        self._pages: dict[int, str] = {}

    def page(self, number: int) -> str:
        if not 1 <= number <= self.last_page:
            return ""
        if number not in self._pages:
            self._pages[number] = self.tools.call("read_agreement", id=self.id, page=number)["text"]
        return self._pages[number]

    def review(self) -> Review:
        playbook = self.settings.playbook
        assert playbook is not None
        pages = "".join(map(self.page, range(1, self.last_page + 1)))
        text = " ".join(without_furniture(pages).split())
        found = playbook.clause.search(text)
        clause = found[0] if found else ""
        for play in playbook.routes:
            tests = (play.clause_has, clause), (play.text_has, text)
            if all(wanted is None or wanted.search(where) for wanted, where in tests):
                return Review(play.branch, clause or None)
        return Review(SKIP)

    def reason(self, review: Review) -> str:
        title = self.settings.clause.title
        if review.branch == SKIP:
            return "Its own terms show that it is outside this review."
        if review.clause is None:
            return f"A search of the text of the agreement found no {title}."
        words = re.sub(r"[\"“”]", "", without_furniture(review.clause)).split()
        opening = " ".join(words[:_OPENING_WORDS]) + " …" * (len(words) > _OPENING_WORDS)
        return f"The {title} reads “{review.deciding_words or opening}”."

    def extract(self, review: Review) -> None:
        if review.clause or review.branch != SKIP:
            self.tools.call(f"record_{self.settings.clause.id}", id=self.id, text=review.clause)

    def route(self, review: Review, reason: str = "") -> None:
        reason = reason or self.reason(review)
        self.tools.call("route", id=self.id, branch=review.branch, reason=reason)

    def write(self, review: Review, text: str = "") -> str:
        """Run the branch, and return its part of the answer."""
        if review.branch == SKIP:
            return f"Skipped. {self.reason(review)}"
        text = text or f"{self.reason(review)} Counsel should review this agreement before closing."
        self.tools.call(f"write_{review.branch}", id=self.id, text=text)
        return f"**{self.settings.titles[review.branch].capitalize()}:** {text}"

    def process(self, review: Review) -> str:
        self.extract(review)
        self.route(review)
        return self.write(review)
