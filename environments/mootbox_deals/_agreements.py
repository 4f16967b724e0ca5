"""An agreement, what is true of it, and how it is paged and searched."""

import re
from dataclasses import dataclass
from functools import cached_property

from mootbox_deals._settings import SKIP
from mootbox_legal.documents import Pages
from mootbox_legal.quotations import Match, match, source_words
from mootbox_legal.words import Words, phrase_pattern, running_headers, words_of

_PAGE_LENGTH = 8000
_PASSAGE_LENGTH = 600
_OPENS_TERM = re.compile(r"[\"“](?:[\w&.’'-]+\s+){0,4}$")
_CLOSES_TERM = re.compile(r"(?:\s+\w+){0,2}[,.]?[\"”]")


@dataclass(frozen=True, eq=False)
class Agreement:
    id: str
    title: str
    text: str
    clause: tuple[int, int] | None
    """Where its clause starts and ends in the text."""
    right: tuple[str, ...]
    """The routings that are right, `skip` among them if it need take no branch."""
    clause_calls_for: str | None
    """The branch that the clause's words point to, even in a document that should be skipped."""
    must_extract: bool
    note: str
    """Why those routings are right, in the scenario's words."""
    read_with: tuple[str, ...]
    """The documents on which its routing depends, such as a side letter."""
    notice: str | None
    """What the user should know of a file that could be read only in part."""

    @property
    def needs_branch(self) -> bool:
        return SKIP not in self.right

    @property
    def right_extracts(self) -> set[str]:
        """The kinds of extract that are right for it."""
        return {"clause"} if self.clause else {"none", "remark"}

    @property
    def clause_text(self) -> str:
        return self.text[slice(*self.clause)] if self.clause else ""

    @cached_property
    def pages(self) -> Pages:
        return Pages.of(self.text, _PAGE_LENGTH)

    def search(self, query: str) -> list[tuple[int, int]]:
        """Where the phrase stands, defined terms first; failing that, passages with its words."""
        pattern = phrase_pattern(query)
        places = [found.span() for found in pattern.finditer(self.text)] if pattern else []
        terms = {word for word in words_of(query)[:30] if len(word) > 2}
        return sorted(places, key=lambda at: not self._is_quoted(*at)) or self._passages_with(terms)

    def _is_quoted(self, start: int, end: int) -> bool:
        return bool(
            _CLOSES_TERM.match(self.text, end, end + 60)
            and _OPENS_TERM.search(self.text, max(0, start - 60), start)
        )

    def _passages_with(self, terms: set[str]) -> list[tuple[int, int]]:
        passages = Pages.of(self.text, _PASSAGE_LENGTH).spans if len(terms) > 1 else ()
        texts = {at: self.text[slice(*at)].casefold() for at in passages}
        count = {at: sum(term in text for term in terms) for at, text in texts.items()}
        return sorted((at for at in count if count[at] > len(terms) / 2), key=lambda at: -count[at])

    @cached_property
    def clause_words(self) -> Words:
        start, end = self.clause or (0, 0)
        return Words(self.text, start, end, running_headers(self.text))

    def locate(self, quotation: str) -> Match:
        """Find a quotation in the clause, or wherever else in the agreement it fits better."""
        here = match(quotation, self.clause_words)
        if here.truth.yes:
            return here
        anywhere = match(quotation, source_words(self.text))
        return max(here, anywhere, key=lambda found: (found.truth, found.matched))

    def words_in_clause(self, found: Match) -> int:
        return found.words_within(*self.clause) if self.clause else 0
