"""How the reference agent reads a MAC clause for a governmental carve-out.

It goes through each sentence keeping track of whether the words it has reached are counted or
excluded, and for whom. Brackets and the items of a list bound the reach of a word such as "except".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from mootbox_deals._agents.patterns import (
    BUYER,
    LABEL,
    RESPECT,
    SENTENCE_END,
    TARGET,
    blank,
    follows,
    pattern,
    without_furniture,
)

_LAW = (
    r"(?:laws?|legislation|statutes?|regulations?|ordinances?|legal requirements?|treat(?:y|ies)"
    r"|regulatory (?:requirements?|polic(?:y|ies)|regimes?|frameworks?|standards?|guidance)"
    r"|executive orders?|acts? of (?:congress|parliament)|(?:the|tax|revenue) code"
    r"|medicare|medicaid|tax rates?)"
)
_STATE = (
    r"(?:government\w*|regulators?|regulatory (?:authorit|bod|agenc)\w+|legislature|congress"
    r"|(?:public|state|federal|health) (?:authorit|agenc|bod)\w+|FDA|EMA|FCC|FERC|CMS)\b"
)
_MEASURE = (
    r"(?:orders?|measures?|actions?|acts?|directives?|decrees?|restrictions?|mandates?|shutdowns?"
    r"|sanctions|tariffs?|embargo(?:es)?|quarantines?|lockdowns?|rules?|rulings?|polic(?:y|ies)"
    r"|decisions?|closures?|guidelines?|requirements?)"
)
_CHANGE = (
    r"\b(?:chang\w+|amend\w+|adopt\w+|enact\w+|repeal\w*|new|modif\w+|promulgat\w+|implement\w+"
    r"|passage|introduc\w+|(?:re)?interpret\w+|developments?|revis\w+|alter\w+|issuance|imposition"
    r"|propos\w+|future|reforms?)\b"
)
_CHANGED = (
    r"[^;]{0,80}?\b(?:enacted|adopted|amended|repealed|passed|issued|promulgated|introduced"
    r"|c[oa]m\w+ into (?:force|effect)|(?:tak\w+) effect|changes?\b(?! in\b|,))"
)
_GOVERNMENTAL = (
    r"\b(?:regulatory|legislative|legal)\b(?:,? (?:or |and |and/or )?(?!\w+[^s]s\b)\w+){0,6}?"
    r" (?:conditions?|changes?|developments?|environment|climate|reforms?)\b"
    rf"|\b{_MEASURE}\b[^;]{{0,60}}?\b(?:of|by|from) (?:[\w.]+,? ){{0,5}}?{_STATE}"
    rf"|\b(?:{_STATE}|regulatory|legislative)[\s-](?:\w+ )?{_MEASURE}\b"
    r"|(?:covid(?:-19)?|pandemic) measures|(?<![’']s\s)(?<!its\s)\btariffs\b"
    r"|\b(?:shelter[\s-]in[\s-]place|stay[\s-]at[\s-]home)\b"
)
_BESIDE_THE_POINT = (
    r"(?:regulatory |statutory )?accounting (?:\w+,? (?:or |and )?)?"
    r"(?:rules?|regulations?|requirements?)(?: (?:or|and) regulations?)?"
    r"|(?:regulatory|statutory) accounting|regulation S-[XK]"
    r"|(?:violations?|breach(?:es)?) of (?:any )?(?:applicable )?laws?"
    r"|law (?:firms?|suits?|departments?)|(?<!changes\s)(?:under|required by) (?:\w+ ){0,2}?laws?\b"
    r"|\bacts? of (?:war|god|terror\w*|sabotage)|(?:military|terrorist) (?:actions?|acts?)"
    r"|(?:except|unless|other than)[^;()]{0,120}?disproportion\w+"
    rf"|\b(?:sub)?(?:clause|section|paragraph|item)s? [\d.]*{LABEL}"
    rf"(?:(?:,? (?:and|or|through|to) |,\s*|\s*[-–]\s*)?{LABEL}(?=[\s,-]*(?:\(|and |or |through "
    r"|above|of th|only|shall|to the|[,.)])))*"
)

_SUBJECT = r"(?:event|change|effect|fact|circumstance|development|occurrence|matter|account)s?\b"
_NOT_COUNTED = (
    r"\b(?:shall|will|does|do|is|are|would|may|can)\s?(?:not|never),? (?:[^;.]{0,80}? )?"
    r"(?:constitute|count|give rise|amount to|(?:be )?(?:deemed|taken|considered|treated|regarded)"
    r"|(?:an? )?(?:\w+ )?material adverse|be one)"
)
_LEFT_OUT = (
    r"\b(?:shall|will|is|are)(?: each| all| to)?(?: be)? (?:disregarded|excluded|ignored|left out)"
)
_NOT_LEFT_OUT = r"\bnot (?:be )?(?:excluded?|disregarded|ignored)\b"
_CUES = {
    "item": rf"(?<!\S){LABEL}",
    "open": r"\(",
    "close": r"\)",
    "colon": r":",
    "proviso": r"\bprovided\b(?!\s(?:by|for|in|to)\b)|\bit being\b|\bfor the avoidance of doubt\b",
    "semicolon": r";",
    "buyer": rf"{RESPECT}{BUYER}(?: only| alone)?,(?! (?:or|and|merger sub|(?:the )?{TARGET})\b"
    rf"| on the one)|{BUYER} material adverse",
    "target": rf"{RESPECT}(?:{TARGET}|each|either)\b",
    "count": rf"{_NOT_LEFT_OUT}"
    r"|\b(?:no|none|nothing|neither)\b[^;:(]{0,120}?\b(?:exclude[sd]?|disregarded|ignored)\b"
    r"|\bno (?:\w+ )?(?:exception|exclusion|carve-?out|allowance)"
    r"|\b(?:exception|exclusion|carve-?out)s?\b[^;:]{0,40}? not (?:apply|extend|cover|include)"
    r"|\b(?:but|and) (?:\w+ )?includ(?:ing|es)\b(?! without)|\b(?:regardless|irrespective) of\b"
    r"|\bwhether or not (?:it|caused|aris|result|due)|\beven (?:if|where|when)\b|\bnot matter\b"
    r"|\bbears? the risk\b",
    "exclude": r"\b(?:none of|neither|nothing)\b|\b(?:in|under) no (?:event|case|circumstances?)\b"
    rf"|\bno (?:\w+ ){{0,2}}?{_SUBJECT}|(?:^|(?<=that\s)|(?<=that,\s)|(?<=but\s)|(?<=and\s))no\b"
    r"|\bnot,? (?:[^;.]{0,80}? )?include\b|\bnot apply to\b|\b(?:excludes?|disregard)\b"
    rf"|\bthere {_LEFT_OUT[2:]}|\bfollowing\b[^;:]{{0,200}}?(?:{_NOT_COUNTED}|{_LEFT_OUT})"
    rf"|(?:{_NOT_COUNTED}|{_LEFT_OUT})(?=[^;]{{0,200}}(?::|\bfollowing\b| if\b| to the extent))"
    r"|^[\"“](?:exclu|except)",
    "reverse": r"\b(?:excluding|other than|except|save|but not|disregarding|ignoring|leaving aside"
    r"|(?:apart|aside) from|exclusive of|with the exception of|not (?:including|counting|taking)"
    r"|without (?:regard|giving effect|taking|considering|counting)"
    r"|unless (?:it|such|caused|resulting|arising|due)|not (?:result|aris|caused|attribut)\w*)\b"
    r"(?!,? (?:as|in the case|with respect|for purposes)\b)",
}
_CUE = "|".join(f"(?P<{name}>{source})" for name, source in _CUES.items())
_COUNTS = (
    r"\b(?:shall|will|may|can|does|do|is|are)(?: \w+ly| nevertheless| still)?(?: be)?"
    r" (?:taken into account|count(?:ed|s)?\b|included?|considered|constitute|capable|give rise"
    r"|an? (?:\w+ )?material)"
)
_NEGATIVE = r"\b(?:no|not|none|neither|nothing|never)\b"
_BUYER_ALONE = (
    rf"{RESPECT}{BUYER}\)?,? (?:only|alone|but not)|(?:only|solely) {RESPECT}{BUYER}\b(?![’']s)"
)
_FIRST_LABELS = {"(a)", "(A)", "(i)", "(I)", "(1)", "(x)", "(X)", "(w)"}
_QUOTED_BEFORE, _QUOTED_AFTER = 30, 20


@dataclass(frozen=True)
class _Scope:
    """How the words that have been reached are treated."""

    effect: Literal["unsaid", "proviso", "counted", "excluded"] = "unsaid"
    buyers: bool = False
    of_changes: bool = False
    """The list hangs on "changes in", so that a bare "Law" is a change in law."""


def carve_out(clause: str) -> str | None:
    """The words with which a MAC clause excludes changes in law or a government's measures."""
    for sentence in SENTENCE_END.split(" ".join(without_furniture(clause).split())):
        text = blank(pattern(_BESIDE_THE_POINT), sentence)
        for start, end, scope in _stretches(text):
            mention = _mention(text, start, end, scope)
            if mention and _is_excluded(text, mention, scope):
                return _words_around(sentence, mention)
    return None


def _stretches(text: str) -> Iterator[tuple[int, int, _Scope]]:
    """Each stretch of a sentence from one cue to the next, with how it is treated."""
    scope, start = _Scope(), 0
    brackets: list[tuple[_Scope, int]] = []
    lists: list[tuple[str, _Scope]] = []
    after_colon: _Scope | None = None
    announced: _Scope | None = None
    for cue in pattern(_CUE).finditer(text):
        yield start, cue.start(), scope
        stretch, start = text[start : cue.start()], cue.start()
        match cue.lastgroup:
            case "item":
                scope = _enter_item(cue[0], lists, scope, text[: cue.start()])
            case "open":
                brackets.append((scope, len(lists)))
                scope = replace(scope, of_changes=scope.of_changes or _has_change(stretch))
            case "close" if brackets:
                inner, (scope, depth) = scope, brackets.pop()
                del lists[depth:]
                scope = replace(scope, of_changes=inner.of_changes and inner.effect == scope.effect)
            case "colon":
                # "None of the following counts, except ...:" goes on to the following.
                if announced and not pattern(r"\bfollowing\b").search(stretch):
                    scope = announced
                scope = after_colon = _listing(scope, text[: cue.start()])
                announced = None
            case "semicolon":
                scope = _Scope() if after_colon is None else after_colon
            case "proviso":
                scope, announced = _Scope("proviso"), None
            case "buyer" | "target":
                scope = replace(scope, buyers=cue.lastgroup == "buyer")
            case "count":
                scope = _Scope("counted", scope.buyers)
            case "exclude":
                scope = _Scope("excluded", scope.buyers)
            case "reverse":
                is_announcing = scope.effect == "excluded" and "following" in stretch
                announced = scope if is_announcing and not brackets else announced
                scope = _Scope(
                    "counted" if scope.effect == "excluded" else "excluded", scope.buyers
                )
    yield start, len(text), scope


def _enter_item(label: str, lists: list[tuple[str, _Scope]], scope: _Scope, before: str) -> _Scope:
    """An item is treated as the first of its list was, whatever the item before it said."""
    depth = next((n for n in reversed(range(len(lists))) if follows(label, lists[n][0])), None)
    if depth is None and (label in _FIRST_LABELS or not lists):
        scope = _listing(scope, before)
    else:
        depth = len(lists) - 1 if depth is None else depth
        scope = lists[depth][1]
        del lists[depth:]
    lists.append((label, scope))
    return scope


def _listing(scope: _Scope, before: str) -> _Scope:
    """How a list that starts here is treated. In a proviso it is of exceptions, unless it says."""
    if scope.effect == "proviso":
        lead_in = pattern(_CUES["proviso"]).split(before)[-1]
        counts = pattern(_COUNTS).search(lead_in) and not pattern(_NEGATIVE).search(lead_in)
        if len(lead_in.split()) > 4:
            scope = replace(scope, effect="counted" if counts else "excluded")
    hangs = pattern(rf"{_CHANGE}[^;:]{{0,80}}\b(?:in|to|of)\W*$").search(before[-120:])
    is_lead_in = pattern(r"(?:result|aris|relat|attribut|due|out of|because)\w*\W+\w*\W*$")
    return replace(scope, of_changes=bool(hangs) and not is_lead_in.search(before[-40:]))


def _has_change(text: str) -> bool:
    return bool(pattern(_CHANGE).search(text))


def _mention(text: str, start: int, end: int, scope: _Scope) -> int | None:
    """Where a stretch has spoken of a change in law or of a government's measure."""
    for law in pattern(rf"\b{_LAW}\b").finditer(text, start, end):
        is_changed = pattern(_CHANGED).match(text, law.end(), end)
        if scope.of_changes or is_changed or _has_change(text[start : law.start()]):
            return law.end()
    measure = pattern(_GOVERNMENTAL).search(text, start, end)
    return measure.end() if measure else None


def _is_excluded(text: str, mention: int, scope: _Scope) -> bool:
    """The scope decides, unless the mention is the subject of a verb that says otherwise."""
    lead = pattern(rf";|\bprovided\b|{LABEL}").split(text[:mention])[-1]
    statement = pattern(rf";(?! (?:or |and )?{LABEL})|\bprovided\b").split(text[mention:])[0]
    rest = pattern(r";|\(|\b(?:except|unless|but|which|and that|to the extent|if)\b").split(
        statement
    )[0]
    if scope.buyers or pattern(_BUYER_ALONE).search(lead + rest):
        return False
    if scope.effect == "counted" or pattern(_NOT_LEFT_OUT).search(rest):
        return False
    if scope.effect == "excluded":
        has_own_verb = pattern(r"\b(?:and|but|except) that\b|, but\b").search(lead)
        is_counted = has_own_verb and pattern(_COUNTS).search(rest)
        return not is_counted or bool(pattern(_NEGATIVE).search(lead))
    verdict = pattern(rf"(?P<out>{_NOT_COUNTED}|{_LEFT_OUT})|{_COUNTS}").search(statement)
    return bool(verdict and verdict["out"])


def _words_around(sentence: str, position: int) -> str:
    """The item of the list in which a position lies, or as much of it as makes a quotation."""
    edges = pattern(rf"[;:]|{LABEL}")
    end = edges.search(sentence, position)
    tail = " ".join(sentence[position : end.start() if end else None].split(" ")[:_QUOTED_AFTER])
    starts = [0, *(edge.end() for edge in edges.finditer(sentence, 0, position))]
    # "(ii) Law" alone would not show what is excluded.
    heads = (sentence[start:position].split() for start in reversed(starts))
    head = next((words for words in heads if len(words) >= 3), sentence[:position].split())
    return re.sub(r"(?:[\s,.]|\b(?:or|and)\b)+$", "", " ".join(head[-_QUOTED_BEFORE:]) + tail)
