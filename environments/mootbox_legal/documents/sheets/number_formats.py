"""A number as its cell's format shows it: 0.075 is "7.5%", and 46082 is a date."""

import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

from openpyxl.styles.numbers import is_date_format, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|(?i:general)|.', re.DOTALL)
_PLACES = frozenset("0#?")
_WIDE = Context(prec=700, rounding=ROUND_HALF_UP)


def shown(number: float, code: str, *, from_1904: bool = False) -> str:
    """Dates are year first, since the order that Excel shows depends on who opens the file."""
    plain = f"{Decimal(f'{number:.15g}'):f}"
    if is_date_format(code):
        return _moment(number, code, from_1904) or plain
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255]):
        sections.append([]) if token == ";" else sections[-1].append(token)
    at = 1 if number < 0 and sections[1:] else 2 if number == 0 and sections[2:] else 0
    tokens = sections[at]
    # Fractions, powers of ten and conditions: the number itself is never wrong.
    is_rare = {"/", "E", "e", "@"} & set(tokens) or re.search(r"\[[<>=]", code)
    if is_rare or "".join(tokens).lower() == "general" or not tokens:
        return plain
    text = _filled(abs(Decimal(plain)), tokens).strip()
    # A format may show a loss only by making it red.
    return f"-{text}" if number < 0 and not (at and re.search(r"[-−(]|CR|DR", text)) else text


def _filled(number: Decimal, tokens: list[str]) -> str:
    places = [at for at, token in enumerate(tokens) if token in _PLACES]
    if not places:
        return "".join(f"{number:f}" if t.lower() == "general" else _literal(t) for t in tokens)
    first, last = places[0] - (tokens[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    while tokens[last : last + 1] == [","]:  # each shows the number in thousands
        number, last = number / 1000, last + 1
    number *= 100 ** tokens.count("%")
    whole, _, fraction = "".join(tokens[first : places[-1] + 1]).partition(".")
    rounded = _WIDE.quantize(number, Decimal(10) ** -sum(map(fraction.count, _PLACES)))
    units, _, decimals = f"{rounded:f}".partition(".")
    decimals = decimals.rstrip("0").ljust(fraction.count("0"), "0")
    if set(whole) - _PLACES - {","}:  # a telephone number or a postal code
        units = _spread(units.zfill(whole.count("0")), tokens[first : places[-1] + 1])
    elif "," in whole:
        units = f"{int(units):,}"
    else:
        units = units.zfill(whole.count("0"))
    before, after = ("".join(map(_literal, part)) for part in (tokens[:first], tokens[last:]))
    is_dash = not number and "0" not in whole + fraction and "-" in before
    return before + ("" if is_dash else units + (decimals and f".{decimals}")) + after


def _spread(digits: str, pattern: list[str]) -> str:
    left, text = list(digits), ""
    for token in reversed(pattern):
        text = ((left.pop() if left else "") if token in _PLACES else _literal(token)) + text
    return "".join(left) + text


def _literal(token: str) -> str:
    if token.startswith("["):  # a currency and its locale, or a colour
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return "" if token[0] in "_*" else token[1:] if token[0] == "\\" else token.strip('"')


def _moment(number: float, code: str, from_1904: bool) -> str:
    epoch = MAC_EPOCH if from_1904 else WINDOWS_EPOCH
    try:
        moment = from_excel(number, epoch, timedelta=is_timedelta_format(code))
    except (OverflowError, ValueError):
        return ""
    letters = {token.lower() for token in _TOKEN.findall(code)}
    if isinstance(moment, timedelta):
        hours, minutes = divmod(round(abs(moment.total_seconds()) / 60), 60)
        return f"{'-' * (number < 0)}{hours}:{minutes:02}"
    clock = ("%H:%M:%S" if "s" in letters else "%H:%M") * bool(letters & {"h", "s"})
    if isinstance(moment, time) or (clock and not letters & {"d", "y"}):
        return f"{moment:{clock or '%H:%M'}}"
    assert isinstance(moment, datetime)
    is_month = "d" not in letters and {"m", "y"} <= letters
    return f"{moment:%B %Y}" if is_month else f"{moment:%Y-%m-%d {clock}}".strip()
