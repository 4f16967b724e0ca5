"""Splits a block into sentences and clauses, without breaking a citation at its full stops."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, TypeVar

from mootbox.kit._record import Span
from mootbox.kit.text.markup import marker_end

Kind: TypeAlias = Literal["prose", "heading", "item", "row", "code"]
S = TypeVar("S", bound=Span)

LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|$)")
_ABBREVIATIONS = frozenset(
    """admin al ala ann app approx ariz ark art ass'n assn auth bankr bros bus cal cf ch cir civ cl
    co colo com comm conn const corp crim ct del dep't dept dist div dr ed educ enters esp ex fed
    fin fla ga gen gov't grp haw ill inc ind indus ins int'l intl jan feb mar apr aug sep sept oct
    nov dec jr jud kan ky la lab ltd mass md me mfg mgmt mich minn miss mo mont mr mrs ms nat'l neb
    nev okla op ops or p pa para pet pp prac proc prods prof pub ref'd reg rem rep rev sec secs serv
    servs sr st stat stats subd super supp sys tech techs tenn tex tit v va vol vs vt wash wis wyo
    cnty comp cons cent constr dev distrib elec equip hosp inv invs med pharm ry sch transp univ
    """.split()  # noqa: SIM905 - a list would take a line a word
)
# These are everyday words too, and only abbreviate when they have a capital.
_ALSO_WORDS = frozenset({"app", "art", "bus", "ill", "lab", "mass", "me", "miss", "or", "pet"})
_NOTE_MARK = r"\[(?:\^\w+|\d{1,3})\]|[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}|<sup>\w{1,3}</sup>"
_STOP = rf"""(?<![.!?…。])[.!?…。]++["'”’)\]*_]*+(?:{_NOTE_MARK}){{0,3}}(?=\s+(\S))"""
# In chat, a face or an object after a word often stands in for the full stop.
_EMOJI = r"(?<=[\w*)] )[\U0001f300-\U0001faff]{1,3}+\ufe0f?(?= \**[A-Z][\w'’]* [\w*])"
_END = re.compile(f"{_STOP}|{_EMOJI}")
_LAST_WORD = re.compile(r"[\w'’.]+$")
_REPORTER = re.compile(r"\b\d{1,4} (?:[A-Z][\w']{0,9}\. ?){0,3}[A-Z][a-z]{1,7}$")
_WRAPPED = re.compile(r"[ \t>]*+[a-z(]")
_JOINT = re.compile(
    r"[()]|[;—]|\s[–-]\s|<br ?/?>|,\s+(?=(?:but|so|and|yet|(?:al)?though|because|while|whereas)\b)"
)


@dataclass(frozen=True)
class Sentence(Span):
    """A sentence, a heading or a table's row."""

    kind: Kind
    paragraph: int
    """Its block's number in the outline: a paragraph, a heading, a list item or a row."""
    quoted: bool
    """Whether it stands in a block quotation."""


def split_sentences(block: Span, kind: Kind) -> Iterator[Span]:
    for start, end in _lines(block.text):
        for stop in () if kind == "heading" else _END.finditer(block.text, start, end):
            if _ends_sentence(block.text[max(start, stop.start() - 300) : stop.start()], stop):
                yield from _worded(block, start, stop.end())
                start = stop.start(1) if stop[1] else stop.end() + 1
        yield from _worded(block, start, end)


def clauses(sentence: S) -> list[S]:
    """Cut at semicolons, dashes and conjunctions after a comma, but never inside brackets."""
    found: list[Span] = []
    start = depth = 0
    for joint in _JOINT.finditer(sentence.text):
        if joint[0] in "()":
            depth = max(0, depth + (1 if joint[0] == "(" else -1))
        elif not depth:
            found += _worded(sentence, start, joint.start())
            start = joint.end()
    found += _worded(sentence, start, len(sentence.text))
    return [replace(sentence, start=each.start, text=each.text) for each in found]


def _worded(span: Span, start: int, end: int) -> Iterator[Span]:
    part = span.cut(start, end).stripped()
    if any(map(str.isalnum, part.text)):
        yield part


def _lines(text: str) -> Iterator[tuple[int, int]]:
    """A block's lines, with those that were merely wrapped joined again."""
    first = 0
    for line in LINE.finditer(text):
        if line.end() > first and not _WRAPPED.match(text, line.end()):
            yield min(marker_end(text, first), line.end()), line.end()
            first = line.end()


def _ends_sentence(before: str, stop: re.Match[str]) -> bool:
    following = stop[1]
    if not stop[0].startswith("."):
        return True
    if following in "§¶&([" or (before.rfind("(") > before.rfind(")") and ")" not in stop[0]):
        return False
    last = _LAST_WORD.search(before[-30:])
    word = last[0].replace("’", "'") if last else ""
    folded = word.lower()
    if folded in ("no", "nos", "id") and (following.isdigit() or following.islower()):
        return False
    if following.isdigit() and _REPORTER.search(before[-30:]):
        return False
    if folded in _ABBREVIATIONS and not (folded in _ALSO_WORDS and word.islower()):
        return False
    is_initials = bool(re.fullmatch(r"(?:[A-Za-z]{1,2}\.)*[A-Za-z]", word))
    is_numeral = word == before.strip("*_ ") and bool(re.fullmatch(r"[\d.]+|[IVX]+", word))
    return not is_initials and not is_numeral
