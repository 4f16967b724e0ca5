"""The states and federal codes, as citations name them."""

import re
from functools import cache

from mootbox_legal.states import SPELLINGS

_JURISDICTIONS = {each.replace(".", "").casefold(): name for each, name in SPELLINGS.items()} | {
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
def jurisdiction_words() -> frozenset[str]:
    return frozenset(word for spelling in _JURISDICTIONS for word in spelling.split())


def jurisdiction_of(code: str) -> tuple[str, int]:
    """The jurisdiction that a code's name gives, and where in the name it stands."""
    words = list(re.finditer(r"\S+", code))
    for index, word in enumerate(words):
        for length in (2, 1):
            written = " ".join(match[0] for match in words[index : index + length])
            if name := _JURISDICTIONS.get(re.sub(r"'s$|[.,']", "", written).casefold()):
                return name, word.start()
    return "", 0
