"""Tables with no rules, which only their alignment shows."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import TypeAlias

from mootbox_legal.documents import markup
from mootbox_legal.documents.markup import Cell
from mootbox_legal.documents.pdf.lines import Line, is_level, pieces, text_of
from mootbox_legal.documents.pdf.shapes import distinct

_Row: TypeAlias = list[Line]
_CAPTION_BARS = frozenset(")§:*")
"""A column of these divides the caption of a pleading."""
_WIDEST_CELL = 0.55
"""Of the page."""
_TALLEST_CELL = 6


def texts_of(lines: Sequence[Line], width: float) -> Iterator[str]:
    """Rows whose short pieces stand in three columns or more are a table."""
    rows = _unwrapped(lines, width * _WIDEST_CELL)

    def is_row(at: int) -> bool:
        is_between = 0 < at < len(rows) - 1 and len(rows[at - 1]) > 1 and len(rows[at + 1]) > 1
        is_short = all(_right(piece) - piece[0].left < width * _WIDEST_CELL for piece in rows[at])
        return is_short and (len(rows[at]) > 1 or is_between)

    steps = (
        abs(min(piece[-1].baseline for piece in above) - row[0][0].baseline) > 4 * row[0][0].size
        for above, row in pairwise(rows)
    )
    paragraph = list(accumulate(steps, initial=0))
    for (is_table, _), group in groupby(range(len(rows)), lambda at: (is_row(at), paragraph[at])):
        block = [rows[at] for at in group]
        cells = _aligned(block) if is_table and _looks_like_a_table(block) else None
        yield from [markup.table(cells)] if cells else ("\t".join(map(text_of, r)) for r in block)


def _unwrapped(lines: Sequence[Line], widest: float) -> list[_Row]:
    """A cell's lines are written before the next cell's, which then starts back up the page."""
    rows: list[_Row] = []
    for row in map(pieces, lines):
        if (start := _start_of_row(rows, row[0], widest)) is not None:
            for below in rows[start + 1 :]:
                _extend(rows[start][-1], below[0])
            rows[start:] = [rows[start] + row]
        elif rows and _goes_on(rows[-1], row):
            _extend(rows[-1][-1], row[0])
        else:
            rows.append(row)
    return rows


def _start_of_row(rows: list[_Row], cell: Line, widest: float) -> int | None:
    first = cell[0]
    for at in range(len(rows) - 1, max(len(rows) - _TALLEST_CELL, 0) - 1, -1):
        last = rows[at][-1]
        if _right(last) > first.left or _right(last) - last[0].left > widest:
            return None
        middle = (last[0].baseline + rows[-1][-1][-1].baseline) / 2
        if is_level(first, last[0]) or abs(first.baseline - middle) < first.size / 4:
            return at if _right(cell) - first.left < widest else None
        if len(rows[at]) > 1:
            return None
    return None


def _goes_on(above: _Row, row: _Row) -> bool:
    """Words that stand close under a row's last cell. A figure there is a row of its own."""
    cell, piece = above[-1], row[0]
    return (
        len(above) > 2
        and len(row) == 1
        and 0 < cell[-1].baseline - piece[0].baseline < piece[0].size * 1.35
        and piece[0].left > _right(above[-2])
        and any(glyph.text.isalpha() for glyph in piece)
    )


def _extend(cell: Line, more: Line) -> None:
    more[0].starts_word = True
    cell += more


def _right(piece: Line) -> float:
    return max(glyph.right for glyph in piece)


def _looks_like_a_table(rows: list[_Row]) -> bool:
    """As against justified prose, whose gaps do not line up, or a pleading's caption."""
    if len(rows) < 2 or not 3 <= max(map(len, rows)) <= 40:
        return False
    later = [piece for row in rows for piece in row[1:]]
    if sum(len(piece) == 1 and piece[0].text in _CAPTION_BARS for piece in later) > len(rows) / 3:
        return False
    edges = ((p[0].left, _right(p), (p[0].left + _right(p)) / 2) for p in later)
    shared = max(len(later) - len(distinct(side)) for side in zip(*edges, strict=True))
    are_figures = sum(not any(g.text.isalpha() for g in p) for p in later) >= len(later) / 3
    are_words = sum(p[0].text.islower() for p in later) > len(later) / 2
    return (shared >= len(later) / 3 or are_figures) and not are_words


def _aligned(rows: list[_Row]) -> list[list[Cell]] | None:
    """None unless every piece has a column to itself."""
    columns: list[tuple[float, float]] = []

    def overlap(piece: Line, column: tuple[float, float]) -> float:
        return min(_right(piece), column[1]) - max(piece[0].left, column[0])

    for row in sorted(rows, key=len, reverse=True):
        for piece in row:
            near = [n for n, column in enumerate(columns) if overlap(piece, column) > 0]
            if not near:
                columns.append((piece[0].left, _right(piece)))
            elif len(near) == 1:
                left, right = columns[near[0]]
                columns[near[0]] = min(left, piece[0].left), max(right, _right(piece))
    columns.sort()
    cells = []
    for row in rows:
        places = [max(range(len(columns)), key=lambda n: overlap(p, columns[n])) for p in row]
        if len(set(places)) < len(places):
            return None
        cells.append([Cell(text_of(p), at) for p, at in zip(row, places, strict=True)])
    return cells
