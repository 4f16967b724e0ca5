"""A check on the one line that holds the answer, in work that goes on to discuss other answers."""

import re
from collections.abc import Iterator
from typing import Any

from mootbox.kit import (
    Finding,
    Mention,
    OneOrMore,
    Record,
    Span,
    Truth,
    check,
    excerpt,
    find,
    outline,
    plain,
)
from mootbox_legal.checks.layout import Words

_OPENS = r"(?:^[ \t>#*_`+•\d.)-]*|(?<=[.;*_] )[*_`]*)"
_BELOW = r"\s*\n[ \t]*(?P<below>\S.*(?:\n[ \t]*(?:[-*+•]|\d+[.)]) [^:\n]*$)*)"
_DENIED = re.compile(r"(?i)(?:\bnot|\brather than|\binstead of|~~)[\s*_]*$")


def _entries(label: str, text: Span) -> list[Span]:
    """What follows the label on its line or below it, or stands beside or under it in a table."""
    words = r"\s+".join(map(re.escape, label.split()))
    ending = r"[*_` ]*(?:\([^()\n]*\)[*_` ]*)?(?:[:—–]|- |\r?$)[*_` \t]*"
    pattern = rf"(?im){_OPENS}{words}{ending}(?:(?P<beside>[^\s*_`].*)|{_BELOW})"
    found = [text.cut(*each.span(str(each.lastgroup))) for each in re.finditer(pattern, text.text)]
    return sorted([*found, *_cells(label, text)], key=lambda span: span.start)


def _cells(label: str, text: Span) -> Iterator[Span]:
    def is_label(cell: Span) -> bool:
        return plain(cell.text).strip(" :").casefold() == label.casefold()

    rows = [block for block in outline(text).blocks if block.cells]
    for row in rows:
        if row.header and any(cell.text.strip() for cell in row.header.cells):
            titles = row.header.cells
            runs_down = is_label(titles[0]) and len(titles) == 2 and _heads_a_row(titles[1])
            pairs = () if runs_down else zip(titles, row.cells, strict=False)
            yield from (cell for title, cell in pairs if is_label(title))
        if len(row.cells) > 1 and is_label(row.cells[0]):
            yield from row.cells[1:2] if row.header or _heads_a_row(row.cells[1]) else ()


def _heads_a_row(cell: Span) -> bool:
    """In a table with no titles, the first row holds an answer: a figure or a case."""
    return bool(re.search(r"\d| v\.? ", cell.text))


def _mentions(texts: list[str] | None, entry: Span) -> list[Mention]:
    found = (mention for words in texts or () for mention in find(words, entry))
    return sorted(found, key=lambda mention: mention.span.start)


def _is_denied(mention: Mention, entry: Span) -> bool:
    return bool(_DENIED.search(entry.text[: mention.span.start - entry.start]))


@check(interprets=True)
def line_gives(
    record: Record[Any],
    label: Words,
    value: OneOrMore[Words],
    rivals: OneOrMore[Words] | None = None,
    ahead_of: OneOrMore[Words] | None = None,
    lacks: OneOrMore[Words] | None = None,
) -> Finding:
    """The deliverable's first line with this label gives the value, in any of these spellings.

    It fails if the line has one of `lacks` outside brackets. It abstains if the line has a rival
    too, or one of `ahead_of` before the value, or if another such line has only a wrong answer.
    """
    entries = _entries(label, record.deliverable)
    if not entries:
        if _mentions(value, record.deliverable):
            return Finding.abstained(f"No line is labelled “{label}”.")
        return Finding.failed(f"No line is labelled “{label}”, and “{value[0]}” is not given.")
    entry = entries[0]
    reads = f"“{label}” is “{excerpt(plain(entry.text), 160)}”"
    right = _mentions(value, entry)
    if not right:
        return Finding.failed(f"{reads}, where “{value[0]}” is right.", entry)
    for extra in _mentions(lacks, entry):
        before = entry.text[: extra.span.start - entry.start]
        is_aside = before.count("(") > before.count(")") or _is_denied(extra, entry)
        if extra.truth.yes and not is_aside:
            return Finding.failed(f"{reads}, and “{extra.span.text}” does not belong.", entry)
    wrong = [*(rivals or ()), *(lacks or ())]
    doubts = [each for each in _mentions(wrong, entry) if not _is_denied(each, entry)]
    doubts += [each for each in _mentions(ahead_of, entry) if each.span.start < right[0].span.start]
    if doubts or _is_denied(right[0], entry) or not Truth.any(each.truth for each in right).yes:
        return Finding.abstained(f"{reads}, which may or may not mean “{value[0]}”.", entry)
    for other in (each for text in record.texts.values() for each in _entries(label, text)):
        if _mentions([*wrong, *(ahead_of or ())], other) and not _mentions(value, other):
            reason = f"{reads}, but elsewhere it is “{excerpt(plain(other.text), 160)}”."
            return Finding.abstained(reason, entry, other)
    return Finding.passed(f"{reads}.", entry)


CHECKS = (line_gives,)
