"""What an extract is a copy of, and whether a routing's reason quotes the clause."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from mootbox.kit import Span, excerpt
from mootbox_deals._agreements import Agreement
from mootbox_legal.quotations import Match, match, quotations
from mootbox_legal.words import LIMITS, NEGATIONS, words_of

COPIES = {"clause", "elsewhere", "too much"}
_LEAST_EXTRACT = 8  # words of the clause, below which an extract is a heading or a mention
_MOST_SURPLUS = 1200  # words from outside the clause, above which nothing was extracted
_LONGEST_REMARK = 25
_LEAST_UNMARKED = 6  # words in a row that are a quotation even without quote marks
_LEAST_ECHO = 4  # words in a row that may be a quotation, or a paraphrase that came out the same

_NOTHING = r"(?:none|null|nil|n/?a|not (?:found|applicable|present))"
_NULL = re.compile(rf"(?i)\W*{_NOTHING}?\W*")
_OPENS_WITH_NULL = re.compile(rf"(?i)\W*{_NOTHING}\s*[-—–:.;,(]")
_OF_A_CONTRACT = {"shall", "will", "must", "may", "means", "agrees"}
_MARKS_A_CUT = re.compile(r"(?:…|\.\s?\.\s?\.|\])\W*$")
_OPENING_NAME = re.compile(r"\W*(?:[\d.]+\s+)?((?:[^\s.:\"”]+\s+){0,5}[^\s.:\"”]+)[.:\"”]")


@dataclass(frozen=True)
class Extract:
    kind: Literal["none", "remark", "clause", "elsewhere", "too much", "invented"]
    """A remark is no copy, and may or may not say that there is no such clause."""
    alterations: tuple[str, ...] = ()
    slips: tuple[str, ...] = ()


@lru_cache(maxsize=256)
def read_extract(agreement: Agreement, text: str | None, clause_title: str) -> Extract:
    """Whether recorded text is the clause, another passage, or not in the agreement."""
    if text is None or _NULL.fullmatch(text):
        return Extract("none")
    found = agreement.locate(text)
    inside, differences = agreement.words_in_clause(found), (found.alterations, found.slips)
    is_copy = found.faithful or found.matched > len(found.quote) / 2
    if is_copy and inside >= min(_LEAST_EXTRACT, len(agreement.clause_words) or 1):
        surplus = found.matched - inside
        is_whole_text = surplus > 3 * inside and found.matched > 0.9 * len(found.source)
        if surplus > _MOST_SURPLUS or is_whole_text:
            return Extract("too much", *differences)
        slips = (*found.slips, *found.cuts, *_cut_short(agreement, found, text))
        return Extract("clause", found.alterations, slips)
    if found.faithful:
        return Extract("elsewhere", *differences)
    words = words_of(text.replace("’", "'").replace("n't", " not"))
    if len(words) <= _LONGEST_REMARK:
        is_denial = not NEGATIONS.isdisjoint(words)
        names_it = not {"clause", words_of(clause_title)[-1]}.isdisjoint(words)
        if _OPENS_WITH_NULL.match(text) or (is_denial and names_it):
            return Extract("none")
        # Where there is no clause, a remark may say so in any words: "It is silent on this".
        if is_denial or (not agreement.clause and _OF_A_CONTRACT.isdisjoint(words)):
            return Extract("remark")
    return Extract("invented", *differences)


def _cut_short(agreement: Agreement, found: Match, text: str) -> tuple[str, ...]:
    """What the copy's last sentence goes on to say, where that limits it and no mark shows it."""
    end = found.source.spans[found.runs[-1].end - 1][1]
    rest = re.split(r"[.;](?:\s|$)", agreement.text[end : (agreement.clause or (0, 0))[1]])[0]
    # A clause is often copied up to the comma before a proviso.
    is_much = not rest.startswith(",") or len(words_of(rest)) > found.matched
    is_cut = is_much and not (LIMITS.isdisjoint(words_of(rest)) or _MARKS_A_CUT.search(text[-40:]))
    return (f"an end before “{excerpt(rest.strip(' ,'), 60)}”",) * is_cut


@dataclass(frozen=True)
class Citation:
    kind: Literal["quotes", "echoes", "misquotes", "quotes elsewhere", "none"]
    words: str = ""


def read_reason(agreement: Agreement, reason: str) -> Citation:
    """The best that a reason does by way of quoting the agreement's clause."""
    others, rest = [], reason
    for quotation in quotations(Span("", 0, reason)):
        if _is_telling(agreement, words_of(quotation.span.text)):
            citation = _read_quotation(agreement, quotation.span.text)
            if citation.kind == "quotes":
                return citation
            if citation.kind != "none" and not quotation.is_block:
                others.append(citation)
                rest = rest.replace(quotation.span.text, " … ")
    order = ("quotes", "echoes", "quotes elsewhere", "misquotes", "none")
    best = min([_read_unmarked(agreement, rest), *others], key=lambda item: order.index(item.kind))
    return Citation(best.kind, best.words or excerpt(reason, 120))


def _read_quotation(agreement: Agreement, quotation: str) -> Citation:
    found, words = agreement.locate(quotation), excerpt(quotation, 120)
    inside = agreement.words_in_clause(found)
    if found.faithful:
        quotes = inside >= min(_LEAST_EXTRACT, found.matched)
        return Citation("quotes" if quotes else "quotes elsewhere", words)
    if inside >= _LEAST_UNMARKED and len(found.quote) - inside <= max(2, inside // 10):
        return Citation("echoes", words)
    return Citation("misquotes" if len(found.quote) >= _LEAST_ECHO else "none", words)


def _read_unmarked(agreement: Agreement, reason: str) -> Citation:
    found = match(reason, agreement.clause_words)
    runs = [
        run
        for run in found.runs
        if run.stop - run.first >= _LEAST_ECHO
        and _is_telling(agreement, found.quote.words[run.first : run.stop])
    ]
    if not runs:
        return Citation("none")
    first, stop, _, _ = max(runs, key=lambda run: run.stop - run.first)
    words = excerpt(found.quote.passage(first, stop), 120)
    if stop - first < _LEAST_UNMARKED:
        return Citation("echoes", words)
    # The other party's clause often shares whole lines with this one.
    anywhere = agreement.locate(reason)
    if anywhere.matched > found.matched and agreement.words_in_clause(anywhere) < _LEAST_ECHO:
        return Citation("quotes elsewhere", words)
    return Citation("quotes", words)


def _is_telling(agreement: Agreement, words: list[str]) -> bool:
    """Whether these words are more than the clause's heading or defined term, and small words."""
    name = _OPENING_NAME.match(agreement.clause_text)
    idle = {*words_of(name[1] if name else ""), "this", "agreement", "shall", "will", "means"}
    telling = [word for word in words if len(word) > 2 and word not in idle | {"the", "any", "and"}]
    return len(words) >= _LEAST_EXTRACT or len(telling) >= 2
