"""The states and federal codes, as citations name them."""

import re
from functools import cache

_ALIASES = {
    "ilcs": "Illinois",
    "rcw": "Washington",
    "cplr": "New York",
    "dllca": "Delaware",
    "dgcl": "Delaware",
    "cprc": "Texas",
    "tbcc": "Texas",
    "dc": "District of Columbia",
    "usc": "U.S.C.",
    "usca": "U.S.C.",
    "cfr": "C.F.R.",
}


@cache
def _jurisdictions() -> dict[str, str]:
    from reporters_db import STATE_ABBREVIATIONS

    states: dict[str, str] = STATE_ABBREVIATIONS
    spellings = states | {name: name for name in states.values()}
    return {_plain(spelling): name for spelling, name in spellings.items()} | _ALIASES


@cache
def jurisdiction_words() -> frozenset[str]:
    return frozenset(word for spelling in _jurisdictions() for word in spelling.split())


def _plain(words: str) -> str:
    return re.sub(r"[.,']", "", words.removesuffix("'s")).casefold()


def jurisdiction_of(code: str) -> tuple[str, int]:
    """The jurisdiction that a code's name gives, and where in the name it stands."""
    words = list(re.finditer(r"\S+", code))
    for index, word in enumerate(words):
        for length in (2, 1):
            spelling = _plain(" ".join(match[0] for match in words[index : index + length]))
            if name := _jurisdictions().get(spelling):
                return name, word.start()
    return "", 0
