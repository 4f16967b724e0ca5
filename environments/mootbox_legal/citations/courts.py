"""Whether the court and year in a citation are those of the decision that it points to."""

import re
from functools import lru_cache
from typing import NamedTuple

from mootbox_legal.citations.model import Authority, Mention
from mootbox_legal.states import SPELLINGS

_CIRCUIT = re.compile(r"(?:(\d+)(?:st|nd|rd|th|d)|(dc|fed))cir")
_LEVEL = re.compile(r"^(?:courtof)?ch|super|app")
_STATES = {re.sub(r"\W", "", each).casefold(): name for each, name in SPELLINGS.items()}
_STATE = re.compile("|".join(sorted(_STATES, key=len, reverse=True)))


class Conflict(NamedTuple):
    reason: str
    is_certain: bool


def conflict(mention: Mention, authority: Authority) -> Conflict | None:
    """Reporters and writers date a rehearing differently, so one year apart proves nothing."""
    cited, known = _court(mention.court or ""), _court(authority.court or "")
    if cited and known and cited != known:
        reason = f"names the court {mention.court}, but the decision is from {authority.court}"
        return Conflict(reason, authority.verified or cited[0] != known[0])
    if mention.year and authority.year and mention.year != authority.year:
        reason = f"is dated {mention.year}, but the decision is from {authority.year}"
        return Conflict(reason, authority.verified and abs(mention.year - authority.year) > 1)
    return None


@lru_cache(maxsize=1024)
def _court(written: str) -> tuple[str, str] | None:
    """Its state or circuit, and its kind; `None` if it is not written in a way that tells."""
    letters = re.sub(r"[\W_]", "", written).casefold()
    if circuit := _CIRCUIT.match(letters):
        return circuit[1] or circuit[2], "circuit"
    # "N.D. Ill." is a district before it is North Dakota.
    for federal in (*re.findall(r"^(?:bankr)?[nsewmc]?d", letters), ""):
        rest = letters.removeprefix(federal)
        if state := _STATE.match(rest):
            level = _LEVEL.search(rest[state.end() :])
            return _STATES[state[0]], federal or (level[0].removeprefix("courtof") if level else "")
    return None
