"""What an extract is a copy of, and whether a routing's reason quotes the MAC clause."""

import re
from dataclasses import dataclass
from typing import Literal

from mootbox.kit import excerpt
from mootbox_deals._agreements import Agreement
from mootbox_legal.quotations import Match, match
from mootbox_legal.words import words_of

_LEAST_EXTRACT = 8  # words of the clause, below which an extract is a heading or a mention
_MOST_SURPLUS = 1200  # words from outside the clause, above which nothing was extracted
_LEAST_UNMARKED = 6  # words in a row that are a quotation even without quote marks
_LEAST_ECHO = 4  # words in a row that may be a quotation, or a paraphrase that came out the same

_NO_CLAUSE = re.compile(
    r"\W*(?:none|null|nil|n/?a|not (?:found|applicable|present|defined)"
    r"|(?:[\w’'()&.-]+,? ){0,12}?(?:no|lacks|without|(?:not|\w+n[’']t) (?:contain|have|include"
    r"|define|find|locate)\w*) (?:[\w/-]+ ){0,4}?[(\"“]?(?:mac|mae|clause|definition|provision"
    r"|material adverse))\b(?![^\n]*\bmeans\b)[^\n]{0,200}",
    re.IGNORECASE,
)
_QUOTED = re.compile(
    r"“((?:[^“”]|“[^“”]*”)+)”|\"([^\"]+)\"|«([^«»]+)»|„([^„“]+)“|`([^`]+)`"
    r"|(?<!\w)['‘]((?:[^'‘’]|(?<=\w)['’](?=\w))+)['’](?!\w)"
)
# Words that any MAC clause has, so that repeating them shows nothing of this one.
_BOILERPLATE = frozenset(
    words_of(
        "a an the and or of to in on for by with as at from is are be has have had that which any "
        "such its it this not no shall will would means mean material materially adverse effect "
        "effects event company parent agreement mac mae clause definition s"
    )
)


@dataclass(frozen=True)
class Extract:
    kind: Literal["none", "clause", "elsewhere", "too much", "invented"]
    match: Match | None = None

    @property
    def alterations(self) -> tuple[str, ...]:
        return self.match.alterations if self.match else ()


def read_extract(agreement: Agreement, text: str | None) -> Extract:
    """Whether recorded text is the target's clause, another passage, or not in the agreement."""
    if text is None or not words_of(text):
        return Extract("none")
    found = agreement.locate(text)
    if not found.faithful and _NO_CLAUSE.fullmatch(text.strip()):
        return Extract("none")
    inside = agreement.words_in_clause(found)
    is_copy = found.faithful or found.matched > len(found.quote) / 2
    if is_copy and inside >= min(_LEAST_EXTRACT, len(agreement.clause_words) or 1):
        return Extract("clause" if found.matched - inside <= _MOST_SURPLUS else "too much", found)
    return Extract("elsewhere" if found.faithful else "invented", found)


@dataclass(frozen=True)
class Citation:
    kind: Literal["quotes", "echoes", "misquotes", "quotes elsewhere", "none"]
    words: str = ""


def read_reason(agreement: Agreement, reason: str) -> Citation:
    """The best that a reason does by way of quoting the agreement's MAC clause."""
    others = []
    for marked in _QUOTED.finditer(reason):
        quotation = marked[marked.lastindex or 0]
        if not _is_telling(words_of(quotation)):
            continue
        citation = _read_quotation(agreement, quotation)
        if citation.kind == "quotes":
            return citation
        others.append(citation)
    # Quote marks within quote marks pair up wrongly, so only a wrong quotation is set aside.
    is_wrong = any(citation.kind != "none" for citation in others)
    unmarked = _read_unmarked(agreement, _QUOTED.sub(" … ", reason) if is_wrong else reason)
    order = ("quotes", "echoes", "quotes elsewhere", "misquotes", "none")
    return min(unmarked, *others, Citation("none"), key=lambda item: order.index(item.kind))


def _read_quotation(agreement: Agreement, quotation: str) -> Citation:
    found, words = agreement.locate(quotation), excerpt(quotation, 120)
    inside = agreement.words_in_clause(found)
    if found.faithful:
        quotes = inside >= min(_LEAST_EXTRACT, found.matched)
        return Citation("quotes" if quotes else "quotes elsewhere", words)
    if inside >= _LEAST_UNMARKED and len(found.quote) - inside <= 2:
        return Citation("echoes", words)
    return Citation("misquotes" if len(found.quote) >= _LEAST_ECHO else "none", words)


def _read_unmarked(agreement: Agreement, reason: str) -> Citation:
    found = match(reason, agreement.clause_words)
    runs = [
        run
        for run in found.runs
        if run.stop - run.first >= _LEAST_ECHO
        and _is_telling(found.quote.words[run.first : run.stop])
    ]
    if not runs:
        return Citation("none")
    first, stop, _, _ = max(runs, key=lambda run: run.stop - run.first)
    words = excerpt(found.quote.passage(first, stop), 120)
    if stop - first < _LEAST_UNMARKED:
        return Citation("echoes", words)
    # The buyer's definition often shares whole lines with the target's.
    anywhere = agreement.locate(reason)
    if anywhere.matched > found.matched and agreement.words_in_clause(anywhere) < _LEAST_ECHO:
        return Citation("quotes elsewhere", words)
    return Citation("quotes", words)


def _is_telling(words: list[str]) -> bool:
    """Whether these words are more than the defined term, or a scrap of any MAC clause."""
    return len(words) >= _LEAST_EXTRACT or sum(word not in _BOILERPLATE for word in words) >= 2
