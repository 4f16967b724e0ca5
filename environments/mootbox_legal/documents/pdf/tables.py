"""Tables with rules, so that a figure stays in its column when the cell before it is empty."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from mootbox_legal.documents import markup
from mootbox_legal.documents.markup import Cell
from mootbox_legal.documents.pdf import columns
from mootbox_legal.documents.pdf.lines import Line, pieces, text_of
from mootbox_legal.documents.pdf.shapes import SLACK, Box, distinct

_NARROWEST_TABLE = 60
_FIGURE = re.compile(r"[\W\d]+")


class _Rule(NamedTuple):
    at: float
    start: float
    end: float


def page_text(lines: Sequence[Line], across: list[Box], down: list[Box], width: float) -> str:
    grid = _Grid(across, down)
    tables = grid.tables(lines)
    parts: list[str] = []
    loose: list[Line] = []
    written = set()
    for line in lines:
        for table, group in groupby(line, lambda glyph: tables.get(id(glyph))):
            if table is None:
                loose.append(list(group))
            elif table not in written:
                written.add(table)
                parts += [*columns.texts_of(loose, width), f"\n{table.text()}\n"]
                loose = []
    return markup.tidy("\n".join([*parts, *columns.texts_of(loose, width)]))


class _Table:
    def __init__(self, cells: dict[Box, list[Line]]) -> None:
        self.cells = cells
        self.columns = distinct(x for box in cells for x in (box.left, box.right))
        self.rows = distinct(-box.top for box in cells)

    def text(self) -> str:
        bands: list[list[tuple[Cell, list[Line]]]] = [[] for _ in self.rows]
        for box, lines in sorted(self.cells.items()):
            first, last = (bisect_left(self.columns, x - SLACK) for x in (box.left, box.right))
            top, bottom = (bisect_left(self.rows, -y - SLACK) for y in (box.top, box.bottom))
            cell = Cell("", first, max(1, last - first))
            bands[top].append((cell, lines))
            for band in bands[top + 1 : bottom]:
                band.append((cell._replace(continues=True), []))
        return markup.table([row for band in bands for row in _rows_in(band)], compact=True)


def _rows_in(band: list[tuple[Cell, list[Line]]]) -> Iterator[list[Cell]]:
    """Words wrap in a cell and figures do not, so figures on several lines are several rows."""
    texts = [[text_of(line) for line in lines] for _, lines in band]
    tall = [each for each in texts if len(each) > 1]
    if len(tall) < 2 or not any(all(map(_FIGURE.fullmatch, each)) for each in tall):
        yield [cell._replace(text="\n".join(map(text_of, lines))) for cell, lines in band]
        return
    levels = distinct(-line[0].baseline for _, lines in band for line in lines)
    for level in levels:
        yield [
            cell._replace(
                text=" ".join(text_of(n) for n in lines if 0 <= -n[0].baseline - level <= SLACK)
            )
            for cell, lines in band
        ]


class _Grid:
    def __init__(self, across: list[Box], down: list[Box]) -> None:
        self._across = _joined([_Rule((b.top + b.bottom) / 2, b.left, b.right) for b in across])
        self._down = _joined([_Rule((b.left + b.right) / 2, b.bottom, b.top) for b in down])

    def tables(self, lines: Sequence[Line]) -> dict[int, _Table]:
        """The ruled table that each character is in, by the character's identity."""
        if len(self._across) < 3 or len(self._down) < 3:
            return {}
        cells: dict[Box, list[Line]] = {}
        for line in lines:
            for box, glyphs in self._by_cell(line):
                cells.setdefault(box, []).append(glyphs)
        # A frame round other boxes, or round rows that have no rules of their own, is no cell.
        centres = [((box.left + box.right) / 2, (box.top + box.bottom) / 2) for box in cells]
        cells = {
            box: inside
            for box, inside in cells.items()
            if sum(len(pieces(line)) > 2 for line in inside) < 2
            and (len(inside) < 4 or sum(box.holds(*centre) for centre in centres) < 2)
        }
        found: dict[int, _Table] = {}
        for stack in self._stacks(cells):
            table = _Table({box: cells[box] for box in stack})
            # Pleading paper and a frame round a paragraph are no tables.
            beside = Counter(box.top for box in stack)
            if len(table.rows) > 1 and max(beside.values(), default=0) > 1:
                found |= {id(g): table for box in stack for line in cells[box] for g in line}
        return found

    def _by_cell(self, line: Line) -> Iterator[tuple[Box, Line]]:
        y = line[0].centre[1]
        rules = [rule for rule in self._down if rule.start <= y <= rule.end]
        walls = [rule.at for rule in rules]
        for at, group in groupby(line, lambda glyph: bisect_left(walls, glyph.centre[0])):
            if 0 < at < len(walls):
                left, right = walls[at - 1 : at + 1]
                floors = [
                    rule
                    for rule in self._across
                    if rule.start < left + SLACK and rule.end > right - SLACK
                ]
                if 0 < (above := bisect_left(floors, y, key=lambda rule: rule.at)) < len(floors):
                    floor, ceiling = floors[above - 1 : above + 1]
                    box = Box(left, floor.at, right, ceiling.at)
                    is_a_check_box = floor.end - floor.start < _NARROWEST_TABLE
                    if not is_a_check_box and all(
                        wall.start < box.bottom + SLACK and wall.end > box.top - SLACK
                        for wall in rules[at - 1 : at + 1]
                    ):
                        yield box, list(group)

    def _stacks(self, cells: dict[Box, list[Line]]) -> Iterator[list[Box]]:
        """Cells that a rule down the page connects."""
        stack: list[Box] = []
        bottom = 0.0
        for box in sorted(cells, key=lambda box: -box.top):
            is_apart = box.top < bottom - SLACK and not any(
                rule.start < box.top and rule.end > bottom for rule in self._down
            )
            if stack and is_apart:
                yield stack
                stack = []
            bottom = min(bottom, box.bottom) if stack else box.bottom
            stack.append(box)
        if stack:
            yield stack


def _joined(rules: list[_Rule]) -> list[_Rule]:
    """In order. A border is often drawn a cell at a time."""
    places = distinct(rule.at for rule in rules)
    joined: list[_Rule] = []
    for rule in sorted(r._replace(at=places[bisect_left(places, r.at - SLACK)]) for r in rules):
        if joined and joined[-1].at == rule.at and rule.start <= joined[-1].end + SLACK:
            joined[-1] = joined[-1]._replace(end=max(rule.end, joined[-1].end))
        else:
            joined.append(rule)
    return joined
