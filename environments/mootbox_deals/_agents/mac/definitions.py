"""How the reference agent finds a MAC definition: where it starts, whose it is, where it ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mootbox_deals._agents.patterns import (
    BUYER,
    LABEL,
    RESPECT,
    SENTENCE_END,
    TARGET,
    follows,
    pattern,
    without_furniture,
)

_NAME = r"(?:(?:material(?:ly)? )?adverse (?:effect|change|event|development|impact)s?|MA[EC]\b)"
_TERM = (
    rf"{_NAME}(?: (?:or|and) (?:{_NAME}|effect|change))?"
    r"(?: (?:on|for|of|to|with respect to) (?:[\w&.’'-]+\s*){1,4}?(?=[\"”]))?"
)
_TERM_START = re.compile(r"M(?:aterial|A[TEC])|material|Adverse")
_CLOSED = r"[,.]?\s*(?:[\"”’'*]+|&#?\w+;)"
# Anything short of the end of the sentence; the stop of "Inc." is none.
_WITHIN = r"(?:[^.;\"“”]|\.(?=\S)|(?<=Inc|orp|Ltd|\sCo|\.\w\w|.\.\w)\.)"
_MEANS = (
    r"(?:(?:each |both )?means?|(?:shall|will)(?: be deemed to)?,? (?:[^.;]{0,80}, )?mean"
    r"|refers? to|(?:is|be) (?:defined|construed|understood) (?:as|to)"
    r"|(?:has|have) the following meaning)\b"
)
_DEFINED = (
    rf"{_TERM}(?:{_CLOSED})?(?:\s*(?:or|and|\()[^.;]{{0,60}}?[\"”’]\)?)?"
    r"(?:[,\s]+(?:with (?:respect|regard) to|in (?:respect of|relation to|connection with)"
    rf"|when|as|on|for|of|\(){_WITHIN}{{0,140}}?)?[,:\s|]*(?<!\bby\s)(?<!\bany\s){_MEANS}"
    rf"|{_TERM}{_CLOSED}{_WITHIN}{{0,160}}?(?<!\bby\s)\b{_MEANS}"
    rf"|{_TERM}{_CLOSED} (?:on|of|for|with respect|shall|will|occurs|exists|has occurred)\b"
    rf"{_WITHIN}{{0,120}}?\b(?:if|when|where)\b"
)
_BODY = rf"\s*(?=(?:any|an?|means|with respect|in relation)\b|{LABEL})"
_QUOTED_HEADWORD = rf"{_TERM}{_CLOSED}\s*(?:[:|–—-]|is\b|shall be\b)?{_BODY}"
_BARE_HEADWORD = rf"{_TERM}\**(?:\s*[.:|–—-]|\s\s|\t){_BODY}"
_IN_PASSING = rf"{_TERM}[,.]?\s*[\"”’]\s*\)"
_OPENING_MARK = re.compile(r"(?:[“‘]\s*|[\"'”])\**((?:[A-Z][\w&.’'-]*\s+){0,4})$")
_BARE_PREFIX = re.compile(r"((?:[A-Z][\w&’'-]*\s){0,2})$")
_STARTS_ENTRY = re.compile(r"(?:^|[\n.;:|*]|\s\s|\d|\(\w+\))\s*$")
_POINTER = re.compile(r"[,\s]*an?\s+Material\s+Adverse")
_OF_BUSINESS = r"business|financial|results|assets|revenue|earnings"
_LEAD_IN_END = r"\bmeans?\b|[,:]\s*(?:any|an?|the occurrence)\b|\(\w\)"

_STOP = re.compile(
    r"(?:(?<!\bInc)(?<!\bCorp)(?<!\bCo)(?<!\bLtd)(?<!\bNo)(?<!\betc)(?<!\bseq)(?<!\bSt)(?<!\bMr)"
    r"(?<!\bMs)(?<!\bDr)(?<!\bSec)(?<!\bv)(?<!\.\w)(\.)|;)[\"”)]*(?=\s|$)"
    r"(?P<gap>(?:\s|(?<=\s)-?(?:[A-Z]-)?\d{1,3}-?(?=\s))*)"
)
_NEXT_DEFINITION = re.compile(
    r"(?:and\s+)?(?:\(\w{1,4}\)\s*|\d+(?:\.\d+)+\s*)?(?:An?\s|The\s+term\s)?\**"
    r"[\"“‘]\s?(?P<term>[^\"“”]{1,70}?)\s?[\"”’]"
    r"(?:(?!\bnot\b)[^.;]){0,80}?\b(?P<verb>means?|meanings?|includes?)\b"
)
_CONTINUES = (
    r"adverse|\bMA[EC]\b|\bforegoing\b|\beffects?\b|exclu[ds]|disregard|\baccount\b|this definition"
    r"|avoidance of doubt|\bcounts?\b|\bignored\b|\bpreceding\b|\bof the following\b"
    r"|^(?:notwithstanding|however|provided)\b|\bchanges? in\b|\bconsidered\b"
)
_NEW_SUBJECT = re.compile(
    r"(?:Section\s+|SECTION\s+)?\d+\.\d|ARTICLE\b|Article\s|As\s+used\s|#|\(\w+\)\s+[A-Z]"
    r"|[\"“](?![^\"”]*Adverse)"
)
_LONGEST_CLAUSE = 12_000
_LEAST_WORDS = 10
_MOST_WORDS_OF_POINTER = 60


@dataclass(frozen=True)
class Definition:
    """A MAC definition, and whose it says that it is."""

    text: str
    party: str
    is_explicit: bool
    """It says that it defines the term, where a heading only seems to."""
    stands_alone: bool
    """It says what counts, where some only point to another definition, or are about a
    seller's ability to close."""

    @property
    def is_buyers(self) -> bool:
        return bool(pattern(rf"\b{BUYER}\b").search(self.party)) and not self.is_targets

    @property
    def is_targets(self) -> bool:
        return bool(pattern(rf"\b{TARGET}\b").search(self.party))


def names_term(text: str) -> bool:
    """Whether the text has the term in quote marks, as a definition does."""
    return bool(pattern(rf"{_TERM}[,.]?\s?[\"”]").search(text))


def definitions(source: str) -> list[Definition]:
    """Every definition of a material adverse effect or change that begins in a text."""
    text = without_furniture(source)
    found = []
    for start, body, party, is_explicit in _openings(text):
        end = _end(text, start, body)
        words = len(text[start:end].split())
        points = words < _MOST_WORDS_OF_POINTER and _POINTER.match(text, body)
        party = party or _party_in_lead_in(text[start:end])
        stands_alone = words > _LEAST_WORDS and not points
        if "seller" in party.lower() and not pattern(_OF_BUSINESS).search(text, body, end):
            stands_alone = False
        found.append(Definition(source[start:end].strip(), party, is_explicit, stands_alone))
    return found


def _openings(text: str) -> Iterator[tuple[int, int, str, bool]]:
    """Where each definition and its body start, the party in its term, and if it is explicit."""
    taken = 0
    # Trying the long patterns only where the term begins is ten times quicker than a search.
    for at in (term.start() for term in _TERM_START.finditer(text)):
        if at < taken or not (name := pattern(_TERM).match(text, at)):
            continue
        taken = name.end()
        lead = text[max(0, at - 200) : at]
        mark = _OPENING_MARK.search(lead)
        prefix = mark or _BARE_PREFIX.search(lead, max(0, len(lead) - 60))
        assert prefix is not None  # the bare prefix may be empty
        start, lead = at - len(prefix[0]), lead[: prefix.start()]
        party = " ".join(prefix[1].split()) or _party_in_term(name[0])
        is_mac = name[0][0] in "Mm"
        if term := pattern(_DEFINED).match(text, at):
            if is_mac or (mark and "material" in text[at : at + 600].lower()):
                yield start, term.end(), party, is_mac
        elif not is_mac:
            continue
        elif mark and (term := pattern(_IN_PASSING).match(text, at)):
            if re.search(r"(?:\(|,\s|\b(?:an?|the)\s)\s*$", lead):
                ends = SENTENCE_END.finditer(text, max(0, at - 2500), start)
                first = max((end.end() for end in ends), default=max(0, at - 2500))
                yield first, term.end(), party, True
        elif term := pattern(_QUOTED_HEADWORD if mark else _BARE_HEADWORD).match(text, at):
            is_heading = party.lower().split()[:1] in (["no"], ["absence"])
            if mark or (_STARTS_ENTRY.search(lead) and not is_heading):
                yield start, term.end(), party, bool(mark)


def _party_in_term(term: str) -> str:
    """`Company` in “Material Adverse Effect on the Company”."""
    named = pattern(r" (?:on|for|of|to) (?:the )?(.+)").search(term)
    return " ".join(named[1].split()) if named else ""


def _party_in_lead_in(clause: str) -> str:
    """`Parent` for a bare term that is defined "with respect to Parent" and nobody else."""
    named = pattern(rf"(?:{RESPECT}|[\"”] on (?:the )?)({BUYER})\b").search(clause, 0, 150)
    if named is None or pattern(r"\bany\b|\(\w\)").search(clause, 0, named.start()):
        return ""
    others = pattern(_LEAD_IN_END).split(clause[named.end() :])[0][:150]
    is_shared = pattern(rf"\bor\b|\b{TARGET}\b|respectively").search(others) or pattern(
        rf"{RESPECT}(?:company|target|sellers?),"
    ).search(clause)
    return "" if is_shared else named[1]


def _end(text: str, start: int, body: int) -> int:
    limit = min(len(text), start + _LONGEST_CLAUSE)
    for stop in _STOP.finditer(text, body, limit):
        end = stop.start("gap")
        following = " ".join(text[stop.end() : stop.end() + 600].split())
        if not _runs_on(text[start:end], bool(stop[1]), following):
            return end
    return limit


def _runs_on(clause: str, is_full_stop: bool, following: str) -> bool:
    """Whether what follows a full stop or a semicolon is still part of the definition."""
    if other := _NEXT_DEFINITION.match(following):
        term = other["term"]
        lists_exceptions = re.search("Exclu|Except|Carve", term) and term in " ".join(
            clause.split()
        )
        is_aside = not is_full_stop and term.islower() and other["verb"].startswith("include")
        return bool(lists_exceptions or is_aside)
    if not is_full_stop or re.match(r"(?:\(\w+\)\s*)?[a-z]", following):
        return True
    if item := re.match(LABEL, following):
        listed = re.findall(rf"[:.]\s+({LABEL})", "".join(clause.partition(":")[1:]))
        return bool(listed) and follows(item[0], listed[-1])
    sentence = SENTENCE_END.split(following)[0]
    return not _NEW_SUBJECT.match(following) and bool(pattern(_CONTINUES).search(sentence))
