"""How every format's reader writes what plain text cannot show, so that all write it alike."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from mootbox.kit import File, InputError

INSERTED, DELETED, STRUCK, HIDDEN = "inserted", "deleted", "struck out", "hidden"
RAISED, LOWERED = "^", "_"
_NESTING = (INSERTED, DELETED, HIDDEN, STRUCK, RAISED, LOWERED)
_READS_THE_SAME_LEVEL = frozenset({"st", "nd", "rd", "th", "d", "®", "™", "©", "°"})
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_BAR = " | "


class UnreadableError(InputError):
    """A sound file with nothing that can be read in it: a scan, say, or a picture."""


@dataclass(frozen=True)
class Contents:
    """What a format's reader makes of a file."""

    text: str
    title: str = ""
    gaps: Sequence[str] = ()
    """What could not be read, each a clause such as "page 2 is a scan"."""
    attachments: "Sequence[File | Attached]" = ()


class Attached(NamedTuple):
    """An attachment that is no file of its own, as a forwarded message is not."""

    name: str
    contents: Contents


class MarkedText(NamedTuple):
    text: str
    marks: frozenset[str] = frozenset()


class Cell(NamedTuple):
    text: str
    column: int
    span: int = 1
    continues: bool = False
    """It is the lower part of a cell that starts in a row above."""


def marks_of(*, hidden: object = False, struck: object = False, rise: float = 0) -> frozenset[str]:
    flags = {HIDDEN: hidden, STRUCK: struck, RAISED: rise > 0, LOWERED: rise < 0}
    return frozenset(mark for mark, is_set in flags.items() if is_set)


def marked(spans: Iterable[MarkedText], nesting: Sequence[str] = _NESTING) -> str:
    """The text, with neighbours that share a mark inside one pair of brackets."""
    spans = [span for span in spans if span.text]
    if not nesting or not any(span.marks for span in spans):
        return "".join(span.text for span in spans)
    mark = nesting[0]
    groups = [
        (has_it, marked(group, nesting[1:]))
        for has_it, group in groupby(spans, lambda span: mark in span.marks)
    ]
    pieces = []
    for at, (has_it, text) in enumerate(groups):
        if has_it and mark in (INSERTED, DELETED):
            text = f"[{mark}: {text}]"
        elif has_it and (words := text.strip()):
            start = text.index(words)
            lead, tail = text[:start], text[start + len(words) :]
            before = lead or (groups[at - 1][1] if at else "")
            after = tail or (groups[at + 1][1] if at + 1 < len(groups) else "")
            text = lead + _with_mark(mark, words, before[-1:], after[:2]) + tail
        pieces.append(text)
    return "".join(pieces)


def _with_mark(mark: str, words: str, before: str, after: str) -> str:
    if mark not in (RAISED, LOWERED):
        return f"[{mark}: {words}]"
    if words.lower() in _READS_THE_SAME_LEVEL and (before.isdigit() or not words.isalpha()):
        return words
    if words.isdecimal() and mark == RAISED and re.match(r"[/⁄]\d", after):  # a fraction
        return " " * before.isdigit() + words
    if words.isdecimal() and mark == LOWERED and before in ("/", "⁄"):
        return words
    if mark == LOWERED and words.isdecimal() and before.isalpha():
        return words.translate(_SUBSCRIPTS)
    stands_alone = " " not in words and not re.match(r"\w|[.,]\d", after)
    return mark + (words if stands_alone or words[0] + words[-1] in ("()", "[]") else f"({words})")


def unread(what: str) -> str:
    """Stands where something was that a reader must not take for nothing."""
    return f"[not read: {what}]"


def has_words(text: str) -> bool:
    return bool(re.sub(r"(?m)^\[(?:not read: .*|Slide \d+.*|Sheet: .*)\]$", "", text).strip())


def comment(text: str, author: str = "", about: str = "") -> str:
    author, about = one_line(author), one_line(about)
    by, on = author and f" by {author}", about and f" on “{about}”"
    return f"[comment{by}{on}: {one_line(text)}]" if text.strip() else ""


def one_line(text: str) -> str:
    return " ".join(text.split())


def tidy(text: str) -> str:
    """With no more than one empty line in a row."""
    blocks = groupby(text.split("\n"), lambda line: bool(line.strip()))
    return "\n\n".join("\n".join(lines) for filled, lines in blocks if filled).strip()


def section(label: str, text: str) -> str:
    return f"[{label}]\n{text}" if text.strip() else ""


def paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))


def table(rows: Sequence[Sequence[Cell]], *, compact: bool = False) -> str:
    return "\n".join(filter(None, table_lines(rows, compact=compact)))


def table_lines(rows: Sequence[Sequence[Cell]], *, compact: bool = False) -> list[str]:
    """A line for each row, in which a column's cell always follows the same number of bars.

    `compact` leaves out the columns in which no text starts, which only make room.
    """
    filled = {cell.column for row in rows for cell in row if cell.text.strip()}
    width = max((cell.column + cell.span for row in rows for cell in row), default=0)
    places = {column: at for at, column in enumerate(sorted(filled) if compact else range(width))}
    return [_row(row, places) for row in rows]


def _row(row: Sequence[Cell], places: dict[int, int]) -> str:
    written = [cell for cell in row if cell.text.strip()]
    if not written:
        return ""
    if len(row) == 1 and not row[0].column:
        # A heading across the table, or a frame round another table.
        return row[0].text.strip() if _BAR in row[0].text else one_line(row[0].text)
    texts: dict[int, str] = {}
    for cell in row:
        text = _in_a_cell(cell.text) or "[merged above]" * cell.continues
        for column in range(cell.column, cell.column + cell.span):
            if column in places:
                texts[places[column]] = text if column == cell.column else text and "[merged left]"
    last = max((at for at, text in texts.items() if text), default=0)
    return _BAR.join(texts.get(at, "") for at in range(last + 1))


def _in_a_cell(text: str) -> str:
    """A bar of its own, or of a table within it, would move the cells after it."""
    lines = text.strip().split("\n")
    ended = (line + ";" * (_BAR in line) for line in lines[:-1])
    return one_line(" ".join([*ended, lines[-1]])).replace("|", "¦")
