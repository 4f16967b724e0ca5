"""Making tables, and adding and removing rows, columns and cells."""

from __future__ import annotations

import copy
from collections.abc import Sequence

from mootbox_legal.docx import tables, xml
from mootbox_legal.docx.xml import CELL, ROW, TABLE, Element, P, W
from mootbox_word.editing import deletion, inline, insertion, new_content, properties, tracking
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import invalid
from mootbox_word.model import protection
from mootbox_word.model.story import Story
from mootbox_word.model.targets import Place

Values = Sequence[Sequence[str]]
MOST_COLUMNS, MOST_ROWS = 63, 32_767
SIDES = ("top", "left", "bottom", "right", "insideH", "insideV")
_PAGE_WIDTH = 9_360


def require_size(rows: int, columns: int) -> None:
    if not (0 < rows <= MOST_ROWS and 0 < columns <= MOST_COLUMNS):
        raise invalid(f"A table has 1 to {MOST_ROWS:,} rows and 1 to {MOST_COLUMNS} columns.")


def value_at(values: Values | None, row: int, column: int) -> str:
    return values[row][column] if values and row < len(values) and column < len(values[row]) else ""


def blank_table(columns: int) -> Element:
    """It has Word's plain grid, and no rows yet."""
    table = xml.make("tbl")
    look = properties.ensure(table, "tblPr")
    properties.put(look, "tblW", w="0", type="auto")
    for side in SIDES:
        line = {"val": "single", "sz": "4", "space": "0", "color": "auto"}
        properties.put(properties.ensure(look, "tblBorders"), side, **line)
    properties.put(look, "tblLook", val="04A0")
    grid = properties.ensure(table, "tblGrid")
    grid.extend(xml.make("gridCol", w=str(_PAGE_WIDTH // columns)) for _ in range(columns))
    return table


def new_table(rows: int, columns: int, values: Values | None) -> Element:
    require_size(rows, columns)
    table, model = blank_table(columns), xml.make("tc")
    properties.put(
        properties.ensure(model, "tcPr"), "tcW", w=str(_PAGE_WIDTH // columns), type="dxa"
    )
    for row in range(rows):
        table.append(xml.make("tr"))
        table[-1].extend(_cell_like(model, value_at(values, row, n)) for n in range(columns))
    return table


def _cell_like(model: Element, text: str) -> Element:
    """A new cell that looks like another."""
    cell = xml.make("tc")
    if (look := xml.child(model, W + "tcPr")) is not None:
        cell.append(look := copy.deepcopy(look))
        for name in ("vMerge", "cellIns", "cellDel", "cellMerge", "tcPrChange"):
            properties.drop(look, name)
    first = next(model.iter(P), xml.make("p"))
    formatting = insertion.inheritable(first.find(f".//{xml.RUN}/{xml.RPR}"))
    for paragraph in new_content.from_text(text).build(formatting):
        insertion.inherit_layout(paragraph, first)
        cell.append(paragraph)
    return cell


def writable(draft: Draft, story: Story, node: Element) -> Element:
    """The draft's copy of a table, a row or a cell, if it may be changed."""
    start, end = story.extent(node)
    holder = next(story.ancestors(node, xml.SDT), story.root)
    protection.require_writable(draft.document, Place(story, start, end, holder))
    return draft.twin(story.part, node)


def add_rows(
    draft: Draft, story: Story, row: Element, count: int, values: Values | None, *, after: bool
) -> list[Element]:
    require_size(count, 1)
    model, made = writable(draft, story, row), []
    for number in range(count):
        made.append(new := xml.make("tr"))
        if (look := xml.child(model, W + "trPr")) is not None:
            new.append(look := copy.deepcopy(look))
            for name in ("ins", "del", "trPrChange", *(["tblHeader"] if after else [])):
                properties.drop(look, name)
        cells = enumerate(tables.cells(model))
        new.extend(_cell_like(cell.node, value_at(values, number, n)) for n, cell in cells)
    insertion.track(draft, made, whole=True)
    parent = xml.parent_of(model)
    index = parent.index(model) + after
    parent[index:index] = made
    return made


def _require_removable(draft: Draft, node: Element) -> None:
    document = draft.document
    if any(
        document.controls[n].cannot_delete for n in protection.controls_lost_with(document, node)
    ):
        raise protection.locked()


def delete_rows(draft: Draft, story: Story, rows: list[Element]) -> None:
    """A table goes with its last row."""
    for row in rows:
        _require_removable(draft, row)
    twins = [writable(draft, story, row) for row in rows]
    for row, twin in zip(rows, twins, strict=True):
        if draft.tracking:
            deletion.delete(draft, Place(story, *story.extent(row)))
            tracking.mark_row(draft, twin, "del")
        else:
            table = next(twin.iterancestors(TABLE))
            _remove(draft, twin if len(tables.rows(table)) > 1 else table)


def _remove(draft: Draft, node: Element) -> None:
    """A control that held nothing else goes too."""
    while (parent := xml.parent_of(node)).tag == xml.SDT_CONTENT and len(parent) == 1:
        node = xml.parent_of(parent)
    inline.remove(draft, node)


def _grid(table: Element) -> list[Element]:
    return list(properties.ensure(table, "tblGrid").iterchildren(W + "gridCol"))


def uniform_cells(table: Element) -> list[list[Element]] | None:
    """The cells by row, unless some are merged across or rows differ in length."""
    rows = [tables.cells(row) for row in tables.rows(table)]
    is_merged = any(cell.span > 1 for row in rows for cell in row)
    if is_merged or len({len(row) for row in rows}) != 1:
        return None
    return [[cell.node for cell in row] for row in rows]


def _columns(table: Element) -> list[list[Element]]:
    if (rows := uniform_cells(table)) is None:
        raise invalid("This needs a table whose rows all have the same cells.")
    return [list(column) for column in zip(*rows, strict=True)]


def add_columns(
    draft: Draft, table: Element, index: int, count: int, values: Values | None, *, after: bool
) -> None:
    """Beside the column at the index, of the draft's table. Word tracks only their text."""
    columns, grid = _columns(table), _grid(table)
    require_size(count, len(columns) + count)
    for row, model in enumerate(columns[index]):
        made = [_cell_like(model, value_at(values, row, number)) for number in range(count)]
        insertion.track(draft, made, whole=False)
        parent = xml.parent_of(model)
        at = parent.index(model) + after
        parent[at:at] = made
    for _ in range(count if len(grid) == len(columns) else 0):
        grid[index].addnext(copy.deepcopy(grid[index]))


def delete_columns(draft: Draft, story: Story, table: Element, first: int, count: int) -> None:
    """Word does not track this."""
    doomed = _columns(table)[first : first + count] if first >= 0 else []
    if not doomed or len(doomed) != count:
        raise invalid("The table has no such columns.")
    cells = [cell for column in doomed for cell in column]
    for cell in cells:
        _require_removable(draft, cell)
    twin, cells = draft.twin(story.part, table), [writable(draft, story, cell) for cell in cells]
    for column in _grid(twin)[first : first + count]:
        xml.discard(column)
    for node in [twin] if count == len(_columns(table)) else cells:
        _remove(draft, node)


def set_span(cell: Element, span: int) -> None:
    look = properties.ensure(cell, "tcPr")
    properties.drop(look, "gridSpan")
    properties.drop(look, "tcW")
    if span > 1:
        properties.put(look, "gridSpan", val=str(span))


def merge(draft: Draft, rows: list[list[tables.GridCell]]) -> None:
    """Make one cell of a rectangle of the draft's. The first gets the text of all."""
    if len({(row[0].column, sum(cell.span for cell in row)) for row in rows}) > 1:
        raise invalid("The cells do not form a rectangle.")
    kept = rows[0][0].node
    for row in rows:
        for cell in (each.node for each in row if each.node is not kept):
            if any(True for _ in cell.iter(xml.RUN)):
                kept.extend([block for block in cell if block.tag != W + "tcPr"])
                cell.append(xml.make("p"))
            if cell is not row[0].node:
                _remove(draft, cell)
        set_span(row[0].node, sum(cell.span for cell in row))
        if len(rows) > 1:
            joined = "restart" if row is rows[0] else "continue"
            properties.put(properties.ensure(row[0].node, "tcPr"), "vMerge", val=joined)


def split(cell: Element, rows: int, columns: int) -> None:
    """Split a cell of the draft's. Its neighbours span the new lines of the grid."""
    require_size(rows, columns)
    row, table = next(cell.iterancestors(ROW)), next(cell.iterancestors(TABLE))
    own = next(each for each in tables.cells(row) if each.node is cell)
    if (extra := columns - own.span) > 0:
        for other in (each for line in tables.rows(table) for each in tables.cells(line)):
            if other.column <= own.column < other.column + other.span:
                set_span(other.node, other.span + extra)
        for column in _grid(table)[own.column : own.column + 1]:
            column.set(W + "w", str(xml.integer(column.get(W + "w"), 0) // (extra + 1)))
            for _ in range(extra):
                column.addnext(copy.deepcopy(column))
    set_span(cell, 1)
    parts = [cell, *(_cell_like(cell, "") for _ in range(columns - 1))]
    for part in reversed(parts[1:]):
        cell.addnext(part)
    set_span(cell, 1 - min(extra, 0))
    for _ in range(rows - 1):
        row.addnext(below := xml.make("tr"))
        for above in row.iterchildren(CELL):
            below.append(_cell_like(above, ""))
            if above not in parts:
                if xml.child(look := properties.ensure(above, "tcPr"), W + "vMerge") is None:
                    properties.put(look, "vMerge", val="restart")
                properties.put(properties.ensure(below[-1], "tcPr"), "vMerge")
