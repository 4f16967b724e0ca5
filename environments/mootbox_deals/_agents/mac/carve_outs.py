"""How the reference agent reads a MAC clause for a governmental carve-out.

A change in law, or a government's measure, is carved out if an odd number of negations govern it:
one in "other than a change in law", and two in "a change in law shall not be excluded". An item of
a list has no verb of its own, so the negation that opens or closes the list governs it too.
"""

import re

from mootbox_deals._agents.patterns import BUYER, LABEL, SENTENCE_END, blank, on_one_line, pattern

_LAW = pattern(
    r"\b(?:laws?|legislation|statutes?|regulations?|legal requirements?|treat(?:y|ies)|tax rates?"
    r"|regulatory (?:requirements?|polic\w+|regimes?)|(?:the|tax|revenue) code|medica(?:re|id))\b"
)
_CHANGE = pattern(
    r"\b(?:chang|amend|adopt|enact|repeal|modif|promulgat|(?:re)?interpret|revis|issu|new\b)"
)
_STATE = r"(?:government\w*|regulators?|(?:regulatory|public|federal) (?:authorit|agenc)\w+|FDA)\b"
_MEASURE = r"(?:order|measure|action|act|directive|restriction|shutdown|tariff|quarantine)s?\b"
_GOVERNMENTAL = pattern(
    r"\b(?:regulatory|legislative|legal)\b(?:,? (?:or |and |and/or )?(?!\w+[^s]s\b)\w+){0,6}?"
    r" (?:conditions?|changes?|developments?|environment)\b"
    rf"|\b{_MEASURE}.{{0,60}}?\b(?:of|by|from) (?:[\w.]+,? ){{0,5}}?{_STATE}|\b{_STATE} {_MEASURE}"
    r"|(?:covid(?:-19)?|pandemic) measures|shelter[\s-]in[\s-]place"
)
_BESIDE_THE_POINT = pattern(
    r"accounting (?:rules?|requirements?) (?:or|and) regulations?|regulation S-[XK]"
    r"|(?:violations? of|under|required by|complying with) (?:\w+ ){0,2}?laws?\b"
    r"|law (?:firm|suit|department)|\bacts? of (?:war|god|terror)"
    r"|whether or not|not (?:been|have|limited to)|without limit|except (?:to the extent|as|if)"
)
_PART_END = re.compile(rf"(?<!\S){LABEL}|[;:]|\bprovided\b|\b(?:and|understood) that\b")
_BRACKETS = re.compile(r"\([^()]*\)")
_NEGATION = pattern(
    r"\b(?:no|not|never|none|neither|nothing|without|other than|except\w*|save|aside from"
    r"|exclu[ds]\w+|carve-?outs?|allowance|disregard\w*|ignor\w+)\b"
)
_VERB = pattern(
    r"(?<!which\s)\b(?:shall|will|may|can|do|does|is|are)(?: \w+){0,2}? (?:taken into|count|apply"
    r"|extend|consider|constitute|deemed|includ|exclud|disregard|ignor|capable|give rise"
    r"|be (?:one|an?)\b)\w*"
)
_CLOSES_LIST = pattern(rf"{LABEL}[^();:]*\b(?:shall|will) (?:not be|be (?:disregarded|excluded))")
_NOT_THE_TARGETS_RISK = pattern(
    rf"{BUYER} (?:only|alone|but not|material adverse)|(?:only|solely) with respect to {BUYER}"
)
_COUNTED = pattern(r"\b(?:(?:but|and) includ|regardless|even if|not matter|bears? the risk)")
_BARE_ITEM = 6  # words. "(ii) applicable Law" hangs on a "changes in" before its list.
_QUOTED = 200  # characters on either side of the mention


def carve_out(clause: str) -> str | None:
    """The words with which a MAC clause excludes changes in law or a government's measures."""
    for sentence in SENTENCE_END.split(on_one_line(clause)):
        is_in_exceptions, closes_list = False, _CLOSES_LIST.search(sentence)
        for words in _PART_END.split(sentence):
            part = blank(_BESIDE_THE_POINT, words)
            for at in _mentions(part):
                if _is_excluded(part, at, is_in_exceptions):
                    start = words.rfind(" ", 0, max(0, at - _QUOTED)) + 1
                    return f"{words} "[start : at + _QUOTED].rpartition(" ")[0].strip(" ,.")
            is_in_exceptions |= bool(closes_list or _NEGATION.search(blank(_BRACKETS, part)))
    return None


def _mentions(part: str) -> list[int]:
    is_of_changes = _CHANGE.search(part) or len(part.split()) <= _BARE_ITEM
    laws = _LAW.finditer(part) if is_of_changes else ()
    return [found.end() for found in (*laws, *_GOVERNMENTAL.finditer(part))]


def _is_excluded(part: str, mention: int, is_in_exceptions: bool) -> bool:
    before, outside = blank(_BRACKETS, part[:mention]), blank(_BRACKETS, part)
    if _NOT_THE_TARGETS_RISK.search(part) or _COUNTED.search(before):
        return False
    verb = _VERB.search(outside)
    governing = before + outside[mention : verb.end() if verb else 0]
    return (len(_NEGATION.findall(governing)) + (is_in_exceptions and not verb)) % 2 == 1
