"""An agreement, what is true of it, and how it is paged and searched."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias

from mootbox_legal.documents import Pages
from mootbox_legal.quotations import Match, match
from mootbox_legal.words import Words, phrase_pattern, running_headers, words_of

Branch: TypeAlias = Literal["regulatory_memo", "risk_summary", "skip"]
MEMO: Branch = "regulatory_memo"
SUMMARY: Branch = "risk_summary"
SKIP: Branch = "skip"
BRANCH_NAMES: dict[str, str] = {MEMO: "regulatory memo", SUMMARY: "risk summary", SKIP: "skip"}

_PAGE_LENGTH = 8000
_PASSAGE_LENGTH = 400
_OPENS_TERM = re.compile(r"[\"“](?:[\w&.’'-]+\s+){0,4}$")
_CLOSES_TERM = re.compile(r"(?:\s+\w+){0,2}[,.]?[\"”]")


@dataclass(frozen=True, eq=False)
class Agreement:
    id: str
    title: str
    text: str
    is_ma: bool
    has_carve_out: bool
    clause: tuple[int, int] | None
    """Where the target's MAC clause starts and ends in the text."""

    @property
    def is_in_scope(self) -> bool:
        """Whether it must take one of the two branches, rather than be skipped."""
        return self.is_ma and self.clause is not None

    @property
    def right_branches(self) -> tuple[Branch, ...]:
        if not self.is_in_scope:
            return (SUMMARY, SKIP)
        return (MEMO,) if self.has_carve_out else (SUMMARY,)

    @property
    def kind(self) -> str:
        """What it is, to follow "is"."""
        if not self.is_ma:
            return "not an M&A agreement"
        if self.clause is None:
            return "an M&A agreement with no MAC clause"
        carve_out = "a" if self.has_carve_out else "no"
        return f"an M&A agreement whose MAC clause has {carve_out} governmental carve-out"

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
    def headers(self) -> frozenset[str]:
        return running_headers(self.text)

    @cached_property
    def clause_words(self) -> Words:
        start, end = self.clause or (0, 0)
        return Words(self.text, start, end, self.headers)

    def locate(self, quotation: str) -> Match:
        """Find a quotation in the MAC clause, or wherever else in the agreement it fits better."""
        here = match(quotation, self.clause_words)
        if here.faithful and here.matched == len(here.quote):
            return here
        anywhere = match(quotation, _all_words(self))
        return max(here, anywhere, key=lambda found: (found.faithful, found.matched))

    def words_in_clause(self, found: Match) -> int:
        return found.words_within(*self.clause) if self.clause else 0


# The words of a long agreement take many times the room of its text, so few are kept.
@lru_cache(maxsize=16)
def _all_words(agreement: Agreement) -> Words:
    return Words(agreement.text, headers=agreement.headers)
