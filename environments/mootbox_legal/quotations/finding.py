"""Finds the quotations in a text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mootbox.kit import Span
from mootbox_legal.words import words_of

_PARAGRAPH = re.compile(r"(?:[^\n]|\n(?![ \t\r>]*\n))+")
_QUOTED_LINE = r"[ \t]*>[ \t>]*+(?![—–]|--)"  # a dash opens the name of the source
_BLOCK = re.compile(rf"^{_QUOTED_LINE}(\S.*(?:\n{_QUOTED_LINE}\S.*)*)", re.MULTILINE)
_DOUBLE_MARK = re.compile(r'["“”„«»]|&[lr]dquo;|&quot;')
_OPENS = re.compile(r"(?:^|[\s(\[|>—–:/=])[*_`'‘\"“\\]*$")
_LETTER = r"[^'‘’\n]|(?<=\w)['’](?=\w)"
# A mark after an s may be a possessive, so a later one is tried first.
_SINGLE = re.compile(
    rf"(?<![^\W_])['‘](?=[^\s\d])(?:((?:{_LETTER}|(?<=s)['’](?!\w)){{1,2000}}?)(?<![s\s])"
    rf"|((?:{_LETTER}){{1,2000}}?))['’](?![^\W_])"
)


@dataclass(frozen=True)
class Quotation:
    span: Span
    """The words, without the marks around them."""
    is_block: bool = False
    """Set off with `>` alone, as agents also set off notes and drafts of their own."""


def quotations(text: Span, least_words: int = 1) -> list[Quotation]:
    """All that stands in quotation marks of any style or in a block, whatever introduces it."""
    found = []
    for paragraph in _PARAGRAPH.finditer(text.text):
        part = text.cut(*paragraph.span())
        places = [*_in_double_marks(part.text)]
        places += [single.span(single.lastindex or 0) for single in _SINGLE.finditer(part.text)]
        reached = 0
        for start, end in sorted(places):
            if end > reached:
                found.append(Quotation(part.cut(start, end).stripped()))
                reached = end
    starts = {each.span.start for each in found}
    for block in _BLOCK.finditer(text.text):
        span = text.cut(*block.span(1))
        opening = re.match(r"[\W_]*", span.text)
        if opening and starts.isdisjoint(range(span.start, span.start + opening.end() + 1)):
            found.append(Quotation(span, is_block=True))
    long_enough = (each for each in found if len(words_of(each.span.text)) >= least_words)
    return sorted(long_enough, key=lambda each: each.span.start)


def _in_double_marks(paragraph: str) -> Iterator[tuple[int, int]]:
    """The outermost pairs. One that is left open runs to the paragraph's end."""
    start = depth = 0
    for mark in _DOUBLE_MARK.finditer(paragraph):
        before, after = paragraph[max(0, mark.start() - 8) : mark.start()], mark.end()
        leans_right = _OPENS.search(before) and paragraph[after : after + 1].strip(" \n,;:)|")
        if mark[0] in "„«" or leans_right or (not depth and not before[-1:].isdigit()):
            start = start if depth else after
            depth += bool(depth or leans_right or mark[0] in "„«“" or before[-1:].isspace())
        elif depth:
            depth -= 1
            if not depth:
                yield start, mark.start()
    if depth:
        yield start, len(paragraph)
