"""Word's Find, with its options, special characters and wildcards, over plain text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from mootbox.kit import ToolError, Unsupported

_LONGEST = 255
_SPACE, _PUNCTUATION = r"[^\S\r]", r"[^\w\s]"
_CODES = {"p": "\r", "t": "\t", "l": "\v", "s": "\xa0", "~": "\u2011", "-": "\xad"}
_CODES |= {"^": "^", "+": "—", "=": "–"}
_CLASSES = {"?": ".", "#": r"\d", "$": r"[^\W\d_]", "w": f"{_SPACE}++"}
# As in Word, a straight quotation mark also finds a curly one.
_ALIKE = {"'": "['‘’]", '"': '["“”]', " ": "[ \xa0]"}
_CHARACTER = r"\^\d{1,4}|\^.|."
_WILDCARD = re.compile(rf"\[(?:\\.|[^]\\])++\]|\{{\d++[,;]?\d*+\}}|\\.|{_CHARACTER}", re.DOTALL)


@dataclass(frozen=True)
class Options:
    ignore_punct: bool = False
    ignore_space: bool = False
    match_case: bool = False
    match_prefix: bool = False
    match_suffix: bool = False
    match_whole_word: bool = False
    match_wildcards: bool = False

    @classmethod
    def of(cls, given: Mapping[str, object]) -> Options:
        on = {name.lower() for name, value in given.items() if value}
        return cls(*(name.replace("_", "") in on for name in cls.__dataclass_fields__))


def find(
    wanted: str, options: Options, text: str, start: int, end: int
) -> Iterator[tuple[int, int]]:
    """The matches between two offsets. The text beyond them still decides where a word ends."""
    if not 0 < len(wanted) <= _LONGEST:
        raise _invalid(f"A search string has 1 to {_LONGEST} characters.")
    if options.match_wildcards:
        yield from _wildcard_matches(_steps(wanted), text, start, end)
        return
    pattern = _plain(wanted, options)
    for found in pattern.finditer(text, start, end + 1) if pattern else ():
        if found.end() <= end:
            yield found.span()


def _invalid(message: str) -> ToolError:
    return ToolError(message, code="SearchStringInvalidOrTooLong")


def _literal(token: str) -> str:
    if len(token) == 1 or token[0] == "\\":
        return token[-1]
    if token[1:].isdecimal():
        return chr(int(token[1:]))
    if token[1] in "abdefgmnv":
        raise Unsupported(f"Mootbox's Office.js cannot search for the special character {token}.")
    if token[1] not in _CODES:
        raise _invalid(f"{token} is not a special character that Word can search for.")
    return _CODES[token[1]]


def _plain(wanted: str, options: Options) -> re.Pattern[str] | None:
    skipped = [_SPACE] * options.ignore_space + [_PUNCTUATION] * options.ignore_punct
    ignored = "|".join(skipped)
    parts = []
    for token in re.findall(_CHARACTER, wanted, re.DOTALL):
        if token[0] == "^" and token[1:] in _CLASSES:
            parts.append(_CLASSES[token[1]])
        elif not (ignored and re.match(ignored, _literal(token))):
            parts.append(_ALIKE.get(token) or re.escape(_literal(token)))
    if not parts:
        return None
    pattern = (f"(?:{ignored})*+" if ignored else "").join(parts)
    if (options.match_whole_word or options.match_prefix) and wanted[0].isalnum():
        pattern = rf"(?<!\w){pattern}"
    if (options.match_whole_word or options.match_suffix) and wanted[-1].isalnum():
        pattern = rf"{pattern}(?!\w)"
    return re.compile(pattern, re.DOTALL | (0 if options.match_case else re.IGNORECASE))


class _Step(NamedTuple):
    """One character, or the edge of a word, and the steps that may follow in order of choice."""

    pattern: re.Pattern[str]
    following: tuple[int, ...] = (1,)


_FORK = re.compile("")
_SIGNS = {"?": ".", "<": r"(?<!\w)(?=\w)", ">": r"(?<=\w)(?!\w)"}


def _steps(wanted: str) -> list[_Step]:
    """The pattern as a small program, in which every jump is relative."""
    groups: list[list[list[_Step]]] = [[]]
    for token in _WILDCARD.findall(wanted):
        units = groups[-1]
        if token == "(":
            groups.append([])
        elif token == ")" and len(groups) > 1:
            inner = [step for unit in groups.pop() for step in unit]
            groups[-1].append(inner)
        elif token == "*":
            units.append(_loop([_Step(re.compile(".", re.DOTALL))], lazy=True))
        elif (token == "@" or (token[0] == "{" and len(token) > 1)) and units:
            units[-1] = _repeated(units[-1], token)
        elif token in ("[", "{", ")", "@") or token[0] == "{":
            raise _invalid(f"The wildcard pattern is not valid at {token!r}.")
        else:
            units.append([_Step(re.compile(_one(token), re.DOTALL))])
    if len(groups) > 1:
        raise _invalid("The wildcard pattern has a bracket that is not closed.")
    return [step for unit in groups[0] for step in unit]


def _one(token: str) -> str:
    if token[0] != "[":
        return _SIGNS.get(token) or re.escape(_literal(token))
    negated = token[1] == "!" and len(token) > 3
    inside = re.findall(rf"\\.|{_CHARACTER}", token[1 + negated : -1], re.DOTALL)
    members = "".join(each if each == "-" else re.escape(_literal(each)) for each in inside)
    try:
        return re.compile(f"[{'^' * negated}{members}]").pattern
    except re.error:
        raise _invalid(f"The wildcard pattern is not valid at {token!r}.") from None


def _loop(unit: list[_Step], *, lazy: bool) -> list[_Step]:
    choices = (len(unit) + 2, 1) if lazy else (1, len(unit) + 2)
    return [_Step(_FORK, choices), *unit, _Step(_FORK, (-len(unit) - 1,))]


def _repeated(unit: list[_Step], token: str) -> list[_Step]:
    if token == "@":
        return unit + _loop(unit, lazy=True)
    low, comma, high = token[1:-1].replace(";", ",").partition(",")
    least, most = int(low), int(high or low)
    if most < least or most * len(unit) > 10 * _LONGEST:
        raise _invalid(f"The wildcard pattern is not valid at {token!r}.")
    if comma and not high:
        return unit * least + _loop(unit, lazy=False)
    return unit * least + [_Step(_FORK, (1, len(unit) + 1)), *unit] * (most - least)


def _wildcard_matches(
    steps: list[_Step], text: str, start: int, end: int
) -> Iterator[tuple[int, int]]:
    """No step is tried twice at one offset, so that no pattern takes long."""
    tried: set[tuple[int, int]] = set()
    while steps and start < end and (first := steps[0].pattern.search(text, start)):
        start = first.start()
        pending, stop = [(0, start)], start
        while pending and stop == start:
            number, offset = state = pending.pop()
            if offset > end or state in tried:
                continue
            tried.add(state)
            if number == len(steps):
                stop = offset
            elif found := steps[number].pattern.match(text, offset):
                pending += [(number + jump, found.end()) for jump in steps[number].following[::-1]]
        if stop > start:
            yield start, stop
            tried.clear()
        start = max(stop, start + 1)
