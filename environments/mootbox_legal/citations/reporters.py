"""Reporter, database, public-domain and docket citations.

Patterns pick out what may be a citation, and reporters-db says which spellings are a reporter's.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from mootbox_legal.citations.jurisdictions import jurisdiction_words
from mootbox_legal.citations.model import Locator

DOCKET = "docket"
PIN = "at"
BLANK = "___"
"""The page of a decision that is not yet in print."""

_WORD = r"[A-Z][A-Za-z.']{0,12}+"
_SERIES = rf"{_WORD}(?: ?(?:{_WORD}|&|\(?\d(?:d|st|nd|rd|th)\b\)?)){{0,5}}"
_YEAR = r"(?:19|20)\d\d"
_START = r"(?<![\w.$§/-])"
_REPORTED = re.compile(
    rf"{_START}(?P<volume>\d{{1,4}}) (?P<series>{_SERIES})(?: \(\d{{1,2}} {_SERIES}\))?"
    r",? (?P<pin>at \*?)?(?P<page>\d{1,9}|-{2,}|[ivxl]{2,8}(?= \())"
    r"(?:-[A-Z]|\([AU]\)|[A-Z])?(?!\w|[-.]\d(?<!\d-\d))"
)
_NUMBERED = [
    re.compile(_START + form)
    for form in (
        rf"(?P<volume>{_YEAR}) ?-? ?(?P<series>Ohio|NM[A-Z]{{2,4}}|COA?)(?: ?- ?)?"
        r"(?P<page>\d{1,5})\b",
        r"(?P<series>T\. ?C\. ?(?:Memo|Summ(?:ary|\.) Op(?:inion)?)\.?) (?:No\. )?"
        rf"(?P<volume>{_YEAR})[-–](?P<page>\d{{1,4}})\b",
        r"(?P<volume>\d{2,4})[- ](?:[A-Z]{1,2}-)?(?P<page>\d{3,5})(?:, pp?\. [\d-]{1,7})? "
        r"\((?P<series>La\.(?: ?App\. \d Cir\.)?) \d\d?/\d\d?/\d{2,4}\)",
        r"(?:(?P<volume>\d{1,4}(?:-\d)?) )?"
        r"(?P<series>(?:[A-Z][a-z]{0,10}\. |U\.S\. |Trade |Tax ){2,4}"
        r"\((?:CCH|BNA|RIA)\)) (?:¶|P|par\.)? ?(?P<page>\d{1,3}(?:,?\d{3})?)\b",
        rf"\[(?P<volume>{_YEAR})\] (?P<series>(?:\d )?[A-Z]{{2,6}}(?: [A-Z][a-z]{{1,5}})?) "
        r"(?P<page>\d{1,5})\b",
    )
]
_DOCKET = re.compile(
    r"\b(?P<court>C\. ?A\.|Civ(?:il|\.)(?: A(?:ction|\.))?|Case|Cause|Docket)? ?\bNos?\. ?"
    r"(?P<number>(?:[A-Z]{1,3}-)?\d[\dA-Za-z]*(?:[-:][\dA-Za-z]+){0,5})"
)
_SHAPED_LIKE_A_REPORTER = re.compile(r"[A-Z][A-Za-z. ]*\. ?\d(?:d|st|nd|rd|th)")
_NO_REPORTER = re.compile(
    r"Del\. ?C\.?$|U\.? ?S\.? ?C\.?(?:A\.)?$|C\.?F\.?R|ILCS|Code|Stat"
    r"|^(?:(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.?|January|February|March|April|May"
    r"|June|July|August|September|October|November|December)$"
)
_DATED = re.compile(r"(?:, \d{1,5})? [(\[][^()\n]{0,30}\d{4}[)\]]")


class Place(NamedTuple):
    """A locator in the text. One that is not `certain` counts only beside a case name."""

    start: int
    end: int
    locator: Locator
    certain: bool


def _squash(series: str) -> str:
    return re.sub(r"\W", "", series).casefold()


@cache
def _spellings() -> dict[str, str]:
    """Each reporter by its spelling, and failing that by its letters alone."""
    from reporters_db import EDITIONS, VARIATIONS_ONLY

    exact = {written: meant[0] for written, meant in VARIATIONS_ONLY.items()}
    exact |= {edition: edition for edition in EDITIONS}
    loose = {_squash(written): exact[written] for written in (*VARIATIONS_ONLY, *EDITIONS)}
    return loose | exact


def _spelling(written: str) -> str | None:
    return _spellings().get(written) or _spellings().get(_squash(written))


def _stands_alone(place: re.Match[str], *, is_known: bool) -> bool:
    """Whether it needs no name beside it. "3 Day 12" is a citation, and prose too."""
    written, text = place["series"], place.string
    if is_known and not (written.isalpha() and written.istitle()):
        return True
    fills_a_line = place[0] == text[max(0, place.start() - 1) : place.end() + 1].strip("\n")
    return bool(
        fills_a_line
        or _DATED.match(text, place.end())
        or _SHAPED_LIKE_A_REPORTER.fullmatch(written)
        or (is_known and written.casefold() in jurisdiction_words())
    )


def find_places(text: str) -> Iterator[Place]:
    """Every locator of a case. A pin cite with no first page has the page `PIN`."""
    for match in _REPORTED.finditer(text):
        written = match["series"]
        if not _NO_REPORTER.search(written):
            series = _spelling(written)
            page = PIN if match["pin"] else BLANK if "-" in match["page"] else match["page"]
            locator = Locator(series or written, match["volume"], page)
            yield Place(*match.span(), locator, _stands_alone(match, is_known=bool(series)))
    for match in (match for form in _NUMBERED for match in form.finditer(text)):
        series = _spelling(match["series"]) or match["series"]
        locator = Locator(series, match["volume"] or "", match["page"].replace(",", ""))
        yield Place(*match.span(), locator, True)
    for match in _DOCKET.finditer(text):
        # The judge's initials come and go: 2020-0601-JRS is 2020-0601.
        number = re.sub(r"(?:-[A-Z]+)+$", "", match["number"].upper())
        start = match.start() + match[0].startswith(" ")
        is_civil = (match["court"] or "").startswith(("C.", "Civ"))
        yield Place(start, match.end(), Locator(DOCKET, "", number), is_civil)
