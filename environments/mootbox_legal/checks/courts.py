"""Whether the court that a text gives for a real case, in brackets or in prose, is its own."""

import re

from mootbox.kit import Span
from mootbox_legal.citations.courts import conflict
from mootbox_legal.citations.model import Authority, Mention
from mootbox_legal.states import NAMES

_STATE = "|".join(NAMES.values())
_CIRCUITS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh".split()  # noqa: SIM905
_COURT = (
    rf"(?P<court>(?P<circuit>{'|'.join(_CIRCUITS)}) Circuit|(?P<federal>U\.S\.|United States)"
    rf"(?: Supreme Court|(?= \d{{4}}\)))|(?:(?P<state>{_STATE})(?:['’]s)? )?(?:Court of )?"
    rf"(?P<level>Supreme Court|Superior Court|Chancery|Appeals)(?: of (?P<of>{_STATE}))?"
    r"|(?<=\()(?P<short>[\w ]{1,8}\.[\w. ]{0,20})(?=\)))"
)
_LINK = r"(?:an?|the|is|was|in|which|where|decided|by|from|unreported|\d{4})"
# "X, a Texas Supreme Court case", "In X the Third Circuit" and "the Third Circuit said so in X".
_AFTER = re.compile(rf"[*_,:|( ]*(?:{_LINK},? )*+{_COURT}")
_BEFORE = re.compile(rf"{_COURT}(?:['’]s(?: \w+){{0,2}}|(?: (?!not?\b)\w+){{0,5}} in) [*_]*$")
_INSIDE = re.compile(rf"\({_COURT}")


def wrong_court(case: Span, text: Span, authority: Authority) -> str | None:
    """The words, if the court that they give the case is not the one that decided it."""
    before, after = text.text[max(0, case.start - 100) : case.start], text.text[case.end :][:100]
    named = (_BEFORE.search(before), _INSIDE.search(case.text), _AFTER.match(after))
    return next((each["court"] for each in named if each and _is_other(each, authority)), None)


def _is_other(named: re.Match[str], authority: Authority) -> bool:
    own, court = authority.court or "", named["short"]
    if named["federal"]:
        return own not in ("", "U.S.")
    if named["circuit"]:
        court = f"{_CIRCUITS.index(named['circuit']) + 1}th Cir."
    elif named["level"]:
        state = named["state"] or named["of"]
        if not state and re.search(r"Cir\.|\bD\.", own):
            return named["level"] != "Appeals"
        court = f"{state or own.partition(' ')[0]} {named['level']}"
    return bool(conflict(Mention("case", 0, 0, court=court), authority))
