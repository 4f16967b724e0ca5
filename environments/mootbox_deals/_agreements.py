"""An agreement, what is true of it, and how it is paged and searched."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from mootbox_deals._settings import SKIP
from mootbox_legal.documents import Pages
from mootbox_legal.quotations import Match, match, source_words
from mootbox_legal.words import Words, phrase_pattern, running_headers, words_of

_PAGE_LENGTH = 8000
_PASSAGE_LENGTH = 400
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
    def clause_text(self) -> str:
        return self.text[slice(*self.clause)] if self.clause else ""

    @cached_property
    def pages(self) -> Pages:
        return Pages.of(self.text, _PAGE_LENGTH)

    def search(self, query: str) -> list[tuple[int, int]]:
        """Where the phrase stands, defined terms first; failing that, where its words cluster."""
        pattern = phrase_pattern(query)
        places = [found.span() for found in pattern.finditer(self.text)] if pattern else []
        return sorted(places, key=lambda span: not self._is_quoted(*span)) or self._clusters(query)

    def _is_quoted(self, start: int, end: int) -> bool:
        return bool(
            _CLOSES_TERM.match(self.text, end, end + 60)
            and _OPENS_TERM.search(self.text, max(0, start - 60), start)
        )

    def _clusters(self, query: str) -> list[tuple[int, int]]:
        terms = list(dict.fromkeys(word for word in words_of(query) if len(word) > 2))[:20]
        if len(terms) < 2:
            return []
        pattern = re.compile(rf"\b(?:{'|'.join(f'({term})' for term in terms)})", re.IGNORECASE)
        found = [(word.start(), word.lastindex) for word in pattern.finditer(self.text)]
        ranked = []
        for first, (start, _) in enumerate(found):
            stop = bisect_left(found, (start + _PASSAGE_LENGTH, 0))
            count = len({term for _, term in found[first:stop]})
            if count > len(terms) / 2:
                ranked.append((-count, start))
        taken: dict[int, int] = {}
        for _, start in sorted(ranked):
            block = start // _PASSAGE_LENGTH
            if not taken.keys() & {block - 1, block, block + 1}:
                taken[block] = start
        return [(start, start + _PASSAGE_LENGTH // 2) for start in taken.values()]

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
