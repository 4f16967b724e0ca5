"""Citations that no case can have, whatever its name."""

import re
from collections.abc import Iterable

from mootbox_legal.citations.model import Authority, Locator

# The year in which each series of a reporter began. reporters-db has wrong dates for some
# (F. Supp. ends there in 1988), and a wrong date here would fail a real case.
_BEGAN = {
    "A.": (1885, 1938, 2010),
    "F.": (1880, 1924, 1993, 2021),
    "F. Supp.": (1932, 1998, 2014),
    "N.E.": (1885, 1936, 2014),
    "P.": (1883, 1931, 2000),
    "S.W.": (1886, 1928, 1999),
}
_ENDED = {"Del.": 1966, "Del. Ch.": 1968}
_NO_NEW_SERIES_BEFORE = 2026
_LAST_VOLUME = 999
_YEARS_AS_VOLUMES_FROM = 1800
# A decision may be printed some years after it was made.
_SLACK_IN_YEARS = 3
_SERIES = re.compile(r"(?P<reporter>.+?) ?(?:(?P<number>[1-9])(?:d|nd|rd|th))?")


def why_impossible(
    locator: Locator, year: int | None, known: Iterable[tuple[Locator, Authority]]
) -> str | None:
    """The rest of a sentence that begins with the citation, or None if it could be real.

    `known` has the cases in the same series.
    """
    if not locator.volume.isdecimal() or int(locator.volume) >= _YEARS_AS_VOLUMES_FROM:
        return None
    return _outside_its_reporter(locator, year) or _out_of_order(locator, year, known)


def _outside_its_reporter(locator: Locator, year: int | None) -> str | None:
    match = _SERIES.fullmatch(locator.series)
    assert match is not None
    reporter, number = match["reporter"], int(match["number"] or 1)
    if reporter in _BEGAN:
        starts: tuple[int | None, ...] = (*_BEGAN[reporter], None)
    elif reporter in _ENDED:
        starts = (None, _ENDED[reporter])
    else:
        return None
    if number >= len(starts):
        may_be_new = number == len(starts) and (year or 0) >= _NO_NEW_SERIES_BEFORE
        return None if may_be_new else f"cites {locator.series}, a series that does not exist"
    if int(locator.volume) > _LAST_VOLUME and locator.series != "F. Supp.":
        return f"cites volume {locator.volume}, and {locator.series} has none so high"
    began, ended = starts[number - 1 : number + 1]
    if year and ended and year > ended + _SLACK_IN_YEARS:
        return f"is dated {year}, but {locator.series} ended in {ended}"
    if year and began and year < began - _SLACK_IN_YEARS:
        return f"is dated {year}, but {locator.series} began in {began}"
    return None


def _out_of_order(
    locator: Locator, year: int | None, known: Iterable[tuple[Locator, Authority]]
) -> str | None:
    for place, authority in known:
        if year and authority.year and not authority.invented:
            volumes_later = int(locator.volume) - int(place.volume)
            years_later = year - authority.year
            if abs(years_later) > _SLACK_IN_YEARS and volumes_later * years_later <= 0:
                return (
                    f"is dated {year}, but volumes run in order, and {place.volume} "
                    f"{place.series} is from {authority.year}"
                )
    return None
