"""Characters into lines. The file's own order is kept, since it follows the columns of a page."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import TypeAlias

from mootbox_legal.documents import markup
from mootbox_legal.documents.markup import LOWERED, RAISED, STRUCK, MarkedText
from mootbox_legal.documents.pdf.shapes import Box, Glyph

Line: TypeAlias = list[Glyph]

# Distances are shares of the type's size.
_SAME_LINE = 0.62
_WORD_GAP = 0.4
_COLUMN_GAP = 1.3
_BLANKS = frozenset("_…")
_ASKS_FOR_A_VALUE = _BLANKS | frozenset(":$€£")


def lines_of(glyphs: Iterable[Glyph], values: Iterable[Glyph]) -> list[Line]:
    """What was filled in later is moved to the line on which it stands."""
    lines: list[Line] = []
    for run in _runs(glyphs):
        _add(run, lines)
    for value in sorted(values, key=lambda each: (-each.baseline, each.left)):
        _add([value], lines)
    return lines


def _runs(glyphs: Iterable[Glyph]) -> Iterator[Line]:
    run: Line = []
    for glyph in glyphs:
        if run and not _follows(glyph, run[-1]):
            yield run
            run = []
        run.append(glyph)
    if run:
        yield run


def _follows(glyph: Glyph, last: Glyph) -> bool:
    is_backwards = glyph.right < last.left - max(glyph.size, last.size) and not _is_rtl(glyph)
    return is_level(glyph, last) and not is_backwards and glyph.is_filled_in == last.is_filled_in


def is_level(one: Glyph, other: Glyph) -> bool:
    return abs(one.baseline - other.baseline) < _SAME_LINE * max(one.size, other.size)


def _is_rtl(glyph: Glyph) -> bool:
    return "\u0590" <= glyph.text[0] <= "\u08ff"


def _add(run: Line, lines: list[Line]) -> None:
    first = run[0]
    is_late = bool(lines) and first.baseline > lines[-1][-1].baseline - first.size / 2
    if first.is_filled_in or is_late:
        # The look-back is bounded, as a drawing can have tens of thousands of labels.
        level = [line for line in lines[-400:] if is_level(first, line[-1])]
        for line in sorted(level, key=lambda line: _distance(run, line)):
            at = next((n for n, each in enumerate(line) if each.centre[0] > first.left), len(line))
            if _belongs(run, line, at):
                # A value is one piece, however much of the blank it lies over.
                rest = [g for g in line[at:] if g.text not in _BLANKS or g.left > run[-1].right]
                first.starts_word = first.starts_word or first.is_filled_in
                line[at:] = run + rest
                return
    if first.is_filled_in:
        above = (n for n, line in enumerate(lines) if line[0].baseline > first.baseline)
        nearest = min(
            above, key=lambda n: (lines[n][0].baseline // 4, _distance(run, lines[n])), default=-1
        )
        lines.insert(nearest + 1, run)
    else:
        lines.append(run)


def _distance(run: Line, line: Line) -> float:
    return max(0, line[0].left - run[-1].right, run[0].left - line[-1].right)


def _belongs(run: Line, line: Line, at: int) -> bool:
    """As against starting the next column, or the next cell."""
    if run[0].is_filled_in:
        return True
    before = line[at - 1] if at else None
    is_clear = before is not None and run[0].left > before.centre[0] + run[0].size / 8
    is_in_a_gap = is_clear and at < len(line) and run[-1].centre[0] < line[at].left
    is_a_mark = is_clear and len(run) < 4 and run[0].left - line[at - 1].right < run[0].size
    is_asked_for = before is not None and before.text in _ASKS_FOR_A_VALUE and len(run) < 30
    is_on_a_blank = at < len(line) and line[at].text in _BLANKS
    return is_in_a_gap or is_a_mark or is_asked_for or is_on_a_blank


def strike(lines: Sequence[Line], rules: Sequence[Box], annotated: Sequence[Box]) -> None:
    """A rule through the small letters strikes them out, unless it runs on far past the text."""
    for line in lines:
        low, high = min(g.baseline for g in line), max(g.baseline + g.size for g in line)
        reach = 3 * line[0].size
        near = [
            rule
            for rule in rules
            if low < rule.top < high
            and (rule.left > line[0].left - reach or rule.right < line[-1].right + reach)
        ]
        for glyph in line if near or annotated else ():
            x, y = glyph.centre
            is_ruled = not (glyph.is_recognised or glyph.is_filled_in) and any(
                rule.left <= x <= rule.right
                and rule.width > (glyph.right - glyph.left) * 0.9
                and abs((rule.top + rule.bottom) / 2 - y) < glyph.size * 0.16
                for rule in near
            )
            if is_ruled or any(box.holds(x, y) for box in annotated):
                glyph.marks |= {STRUCK}


def pieces(line: Line) -> list[Line]:
    """The parts of a line that wide gaps divide."""
    found = [[line[0]]]
    for last, glyph in pairwise(line):
        if glyph.left - last.right > _COLUMN_GAP * max(last.size, glyph.size):
            found.append([])
        found[-1].append(glyph)
    return found


def text_of(line: Line) -> str:
    return "\t".join(markup.marked(_spans(piece)) for piece in pieces(line))


def _spans(piece: Line) -> Iterator[MarkedText]:
    runs = [list(run) for _, run in groupby(piece, lambda g: (round(g.size), round(g.baseline)))]
    last, last_marks = None, frozenset[str]()
    for at, run in enumerate(runs):
        rise = _rise(run, runs[max(at - 1, 0) : at + 2])
        for glyph in run:
            marks = glyph.marks | rise
            if last is not None and _is_apart(glyph, last):
                yield MarkedText(" ", marks & last_marks)
            yield MarkedText(glyph.text, marks)
            last, last_marks = glyph, marks


def _is_apart(glyph: Glyph, last: Glyph) -> bool:
    is_a_value = last.is_filled_in and (len(last.text) > 1 or not glyph.is_filled_in)
    # A step back is another text, which overlaps this one.
    is_back = glyph.right < last.left and not _is_rtl(glyph)
    gap = glyph.left - last.right
    return (
        glyph.starts_word or is_a_value or is_back or gap > _WORD_GAP * max(last.size, glyph.size)
    )


def _rise(run: Line, neighbours: Sequence[Line]) -> frozenset[str]:
    glyph = run[0]
    if glyph.is_recognised or glyph.is_filled_in or len(run) > 12:
        return frozenset()
    for other in (each[0] for each in neighbours if each is not run):
        if other.is_filled_in or other.text in _BLANKS or not is_level(glyph, other):
            continue
        lift = (glyph.baseline - other.baseline) / (other.size or 1)
        is_smaller = glyph.size < other.size * 0.9
        # Type of full size is raised only if it is a note's figure, and not the rest of the line.
        is_a_figure = len(run) < 4 and glyph.text.isdigit() and glyph.size <= other.size
        if lift > (0.15 if is_smaller else 0.28) and (is_smaller or is_a_figure):
            return frozenset({RAISED})
        if lift < -0.08 and is_smaller and other is neighbours[0][0]:
            return frozenset({LOWERED})
    return frozenset()
