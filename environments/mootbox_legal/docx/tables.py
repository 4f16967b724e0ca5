"""A table's rows and cells, and where each cell stands in the grid."""

from collections.abc import Iterator
from typing import NamedTuple

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import CELL, ROW, Element, W

MOST_COLUMNS = 256


class GridCell(NamedTuple):
    node: Element
    column: int
    """From 0. A row may start late, and a merged cell takes several."""
    span: int
    continues: bool
    """It is the lower part of a cell that starts in a row above."""


def rows(table: Element) -> list[Element]:
    return list(_within(table, ROW))


def cells(row: Element) -> list[GridCell]:
    found: list[GridCell] = []
    column = _count(xml.child(row, W + "trPr"), "gridBefore", 0)
    for node in _within(row, CELL):
        properties = xml.child(node, W + "tcPr")
        span = max(1, _count(properties, "gridSpan", 1))
        if found and _continues(properties, "hMerge") and not "".join(map(str, node.itertext())):
            found[-1] = found[-1]._replace(span=found[-1].span + span)
        else:
            found.append(GridCell(node, column, span, _continues(properties, "vMerge")))
        column += span
    return found


def _within(parent: Element, tag: str) -> Iterator[Element]:
    """Children with this tag, which controls and revisions may wrap."""
    for child in parent:
        if child.tag == tag:
            yield child
        else:
            yield from _within(child, tag)


def _count(properties: Element | None, name: str, default: int) -> int:
    return min(xml.integer(xml.value(properties, W + name), default), MOST_COLUMNS)


def _continues(properties: Element | None, name: str) -> bool:
    merge = xml.child(properties, W + name)
    return merge is not None and merge.get(xml.VAL) != "restart"
