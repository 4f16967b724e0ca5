"""Durations, money, percentages, dates and numbers, however they are spelled."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from mootbox.kit._record import Span
from mootbox.kit.text.markup import folded
from mootbox.kit.text.numbers import NUMBER, number_in
from mootbox.kit.text.truth import Truth


@dataclass(frozen=True)
class Value:
    kind: Literal["duration", "money", "percent", "date", "number"]
    amount: Fraction
    """Of its unit. A date is YYYYMMDD, with 0 for a year that was not given."""
    unit: str = ""
    """`hours`, `days`, `business days` or `months`; or a currency's sign."""

    def matches(self, other: "Value") -> Truth:
        """Unsure where they may mean the same, as "30 days" and "one month" do."""
        if self == other:
            return Truth.YES
        kinds = {self.kind, other.kind}
        if kinds == {"money", "number"} and self.amount == other.amount:
            return Truth.of(self.amount >= _NO_YEAR_OR_COUNT)
        if kinds == {"date"}:
            return Truth.UNSURE if _may_be_one_day(self, other) else Truth.NO
        if self.unit != other.unit and {self.unit, other.unit} <= _DAYS.keys():
            less, more = sorted(each.amount * _DAYS[each.unit] for each in (self, other))
            return Truth.UNSURE if more <= less * Fraction(102, 100) else Truth.NO
        return Truth.NO


@dataclass(frozen=True)
class Figure:
    """A value where it stands in a text."""

    value: Value
    span: Span


_NO_YEAR_OR_COUNT = 2100
_DAYS = {"hours": Fraction(1, 24), "days": Fraction(1), "months": Fraction(365, 12)}
_UNITS = {
    "h": (1, "hours"),
    "d": (1, "days"),
    "w": (7, "days"),
    "m": (1, "months"),
    "y": (12, "months"),
}
_CURRENCIES = {"usd": "$", "dollar": "$", "eur": "€", "euro": "€", "gbp": "£", "pound": "£"}
_SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "mil": 10**6, "b": 10**9, "bn": 10**9}
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(_MONTHS.split(), 1)}

_GAP = r"[\s-]{0,6}+"
_MONTH = rf"(?:{'|'.join(_MONTHS.split())}|{'|'.join(_MONTH_NUMBERS)}|sept)\b\.?"
_DAY = r"\d\d?(?!\d|[.,]\d)(?:st|nd|rd|th)?\b"
_DATE = (
    r"(?P<iso>[12]\d{3}[-/]\d\d?[-/]\d\d?)(?!\d)"
    r"|(?P<slashed>\d\d?/\d\d?/(?:\d{4}|\d\d)|\d\d?[.-]\d\d?[.-][12]\d{3})\b"
    rf"|(?P<month>{_MONTH})\s{{1,6}}(?P<day>{_DAY})(?:,?\s{{1,6}}(?P<year>[12]\d{{3}})\b)?"
    rf"|(?P<day2>{_DAY})[\s-]{{1,6}}(?:(?:day )?of\s{{1,6}})?(?P<month2>{_MONTH})"
    r"(?:,?[\s-]{1,6}(?P<year2>[12]\d{3})\b)?"
)
_SIGN = r"(?:us)?\$|[€£]|(?:usd|eur|gbp)(?![a-z])"
_UNIT = (
    r"(?:(?P<working>business|working|court|banking)[\s-]{1,6}"
    r"|(?:calendar|consecutive|full|additional)[\s-]{1,6})?"
    r"(?P<unit>hours?|hrs?|days?|weeks?|wks?|months?|mos?|years?|yrs?)\b"
    r"(?P<half> and a half\b)?"
    r"|(?P<percent>%|per ?cent\b)|(?:u\.?s\.? )?(?P<currency>dollar|euro|pound|usd|eur|gbp)s?\b"
)
_VALUE = re.compile(
    rf"(?:(?<![\w$€£])(?<!\d[.,])(?:{_DATE})"
    rf"|(?:(?P<sign>{_SIGN})\s{{0,6}}|(?<!\w)(?<!\d[.,]))"
    rf"(?P<number>{NUMBER}|an?(?= (?:year|month|week)\b))"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})(?![\w.]\w|\w))?"
    rf"(?:\s{{0,6}}\(\s{{0,6}}(?P<again>{NUMBER})\s{{0,6}}\))?"
    rf"(?:{_GAP}(?:{_UNIT})|(?!\w)))"
)
_SHARES_A_UNIT = re.compile(r"-|/|-?\s{1,6}(?:or|to)\s{1,6}")
_CHANGES_TO = re.compile(r"\s{0,6}(?:(?:down |up )?to|→|->|, not|instead of|rather than)\s{0,6}")
_STOPS = re.compile(r" {0,4}(?:[.,;)|](?!\d)|\n|$)")
_ADDS_UP = re.compile(r",? (?:and )?")


@lru_cache(maxsize=8192)
def figures(text: Span) -> tuple[Figure, ...]:
    """Every value in a text, in order. None is left out for the words around it."""
    words = folded(text.text)
    found: list[Figure] = []
    end, previous = 0, None
    for match in _VALUE.finditer(words):
        span, between = text.cut(*match.span()), words[end : match.start()]
        new = [Figure(value, span) for value in _values(match)]
        last = found[-1].value if found else None
        is_range = (
            previous and between == " and " and words.endswith("between ", 0, previous.start())
        )
        shares_a_unit = match["unit"] and (is_range or _SHARES_A_UNIT.fullmatch(between))
        if last and last.kind == "number" and shares_a_unit:
            found[-1] = replace(found[-1], value=_duration(last.amount, match))
        elif last and new and _is_one_period(last, between, new[0].value):
            whole = text.cut(found.pop().span.start - text.start, match.end())
            new = [Figure(replace(last, amount=last.amount + new[0].value.amount), whole)]
        elif previous and previous["unit"] and _borrows_a_unit(between, new, words, match.end()):
            new = [Figure(_duration(new[0].value.amount, previous), span)]
        found += new
        end, previous = match.end(), match
    return tuple(found)


@lru_cache(maxsize=4096)
def value_of(text: str) -> Value | None:
    """The value that the whole of a text is, if it is one."""
    span = Span("", 0, text).stripped()
    match figures(span):
        case (figure,) if figure.span == span:
            return figure.value
    return None


def _values(match: re.Match[str]) -> Iterator[Value]:
    if match["number"] is None:
        with suppress(ValueError):
            yield _date(match)
        return
    # "thirty (60) days" gives both, since nobody can tell which is meant.
    numbers = dict.fromkeys(map(number_in, filter(None, match.group("number", "again"))))
    for number in numbers:
        amount = number * _SCALES.get(match["scale"], 1)
        if currency := (match["sign"] or match["currency"] or "").replace("us$", "$"):
            yield Value("money", amount, _CURRENCIES.get(currency, currency))
        elif match["unit"]:
            yield _duration(amount + Fraction(bool(match["half"]), 2), match)
        else:
            yield Value("percent" if match["percent"] else "number", amount)


def _date(match: re.Match[str]) -> Value:
    if match["iso"]:
        year, month, day = map(int, re.findall(r"\d+", match["iso"]))
    elif match["slashed"]:
        month, day, year = map(int, re.findall(r"\d+", match["slashed"]))
        month, day = (day, month) if month > 12 else (month, day)
        year += 2000 * (year < 100)
    else:
        month = _MONTH_NUMBERS[(match["month"] or match["month2"])[:3]]
        day = int((match["day"] or match["day2"]).rstrip("stndrh"))
        year = int(match["year"] or match["year2"] or 0)
    date(year or 2000, month, day)  # raises if there is no such day
    return Value("date", Fraction(year * 10_000 + month * 100 + day))


def _may_be_one_day(one: Value, other: Value) -> bool:
    (year, day), (other_year, other_day) = (divmod(each.amount, 10_000) for each in (one, other))
    return day == other_day and not (year and other_year)


def _duration(count: Fraction, match: re.Match[str]) -> Value:
    factor, unit = _UNITS[match["unit"][0]]
    return Value("duration", count * factor, f"business {unit}" if match["working"] else unit)


def _borrows_a_unit(between: str, new: list[Figure], words: str, end: int) -> bool:
    """As the second does in "from 90 days to 30."."""
    is_bare = len(new) == 1 and new[0].value.kind == "number" and new[0].value.amount < 1000
    return is_bare and bool(_CHANGES_TO.fullmatch(between) and _STOPS.match(words, end))


def _is_one_period(first: Value, between: str, second: Value) -> bool:
    """As "2 years and 6 months" is."""
    in_years = first.unit == second.unit == "months" and first.amount % 12 == 0
    return in_years and second.amount < 12 and bool(_ADDS_UP.fullmatch(between))
