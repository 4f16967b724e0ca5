"""Tables, rows and cells."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import BeforeValidator

from mootbox.kit import ToolError
from mootbox_legal.docx import tables as grid
from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import ROW, SDT, TABLE, VAL, Element, W
from mootbox_word.editing import insertion, properties, tables
from mootbox_word.editing.anchors import Extent
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content, invalid
from mootbox_word.editing.operations import Location
from mootbox_word.model.looks import ALIGNMENTS
from mootbox_word.officejs import objects as o
from mootbox_word.officejs import stretches
from mootbox_word.officejs.objects.base import Beside, Collection, Edge, enum, following
from mootbox_word.officejs.objects.looks import (
    Alignment,
    Points,
    alignment_named,
    number_in,
)
from mootbox_word.officejs.objects.table_looks import OfCells, found_at, twips
from mootbox_word.officejs.objects.writable import Writable
from mootbox_word.officejs.stretches import Stretch

Values = list[list[Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]]]
_USUAL_LOOK = 0x04A0


def _look_flag(name: str, bit: int, *, inverted: bool = False) -> Any:
    def get(self: Table) -> bool:
        look = self.of_table("tblLook")
        stated = None if look is None else look.get(W + name)
        return (
            bool(self.look_bits() & bit) if stated is None else stated in ("1", "true")
        ) != inverted

    def put(self: Table, value: bool) -> None:
        bits = self.look_bits() & ~bit | (bit if value != inverted else 0)
        self.state([self.node], "tblLook", val=f"{bits:04X}")

    return property(get, put)


class _Rows(OfCells):
    """A table or a row."""

    def row_nodes(self) -> list[Element]:
        return grid.rows(self.node) if self.node.tag == TABLE else [self.node]

    def cells_by_row(self) -> list[list[TableCell]]:
        rows = map(grid.cells, self.row_nodes())
        return [[TableCell(self.host, cell.node) for cell in row] for row in rows]

    @property
    def values(self) -> list[list[str]]:
        return [[cell.value for cell in row] for row in self.cells_by_row()]

    @values.setter
    def values(self, values: Values) -> None:
        rows = self.cells_by_row()
        if len(values) > len(rows) or any(
            len(v) > len(row) for v, row in zip(values, rows, strict=False)
        ):
            raise invalid("There are more values than cells.")
        for texts, row in zip(values, rows, strict=False):
            for text, cell in zip(texts, row, strict=False):
                if text != cell.value:
                    cell.value = text

    def clear(self) -> None:
        self.values = [[""] * len(row) for row in self.cells_by_row()]

    def delete(self) -> None:
        self.remove_rows(self.row_nodes())

    def remove_rows(self, rows: list[Element]) -> None:
        with self.host.history.edit() as draft:
            tables.delete_rows(draft, self.story, rows)


class Table(_Rows, Writable):
    style_first_column = _look_flag("firstColumn", 0x80)
    style_last_column = _look_flag("lastColumn", 0x100)
    style_total_row = _look_flag("lastRow", 0x40)
    style_banded_rows = _look_flag("noHBand", 0x200, inverted=True)
    style_banded_columns = _look_flag("noVBand", 0x400, inverted=True)

    def look_bits(self) -> int:
        look = self.of_table("tblLook")
        try:
            return _USUAL_LOOK if look is None else int(look.get(VAL, ""), 16)
        except ValueError:
            return _USUAL_LOOK

    def put_blocks(self, draft: Draft, location: Location, content: Content) -> Extent | None:
        twin, blocks = tables.writable(draft, self.story, self.node), content.build(None)
        if blocks[0].tag == TABLE:  # Tables that touch are one table.
            blocks.insert(int(location == "Before"), xml.make("p"))
        parent = xml.parent_of(twin)
        index = parent.index(twin) + (location == "After")
        return insertion.add_blocks(draft, parent, index, blocks, like=None)

    def block_ends(self) -> tuple[Element, Element]:
        return self.node, self.node

    @property
    def parent_content_control(self) -> o.ContentControl | None:
        node = self.holder(SDT)
        return None if node is None else o.ContentControl(self.host, node)

    @property
    def row_count(self) -> int:
        return len(self.row_nodes())

    @property
    def rows(self) -> TableRowCollection:
        return TableRowCollection(
            self.host, lambda: [TableRow(self.host, n) for n in self.row_nodes()]
        )

    @property
    def tables(self) -> TableCollection:
        def read() -> list[Table]:
            inner = self.story.own(TABLE, under=self.node)[1:]
            return [Table(self.host, n) for n in inner if next(n.iterancestors(TABLE)) is self.node]

        return TableCollection(self.host, read)

    @property
    def is_uniform(self) -> bool:
        return tables.uniform_cells(self.node) is not None

    @property
    def nesting_level(self) -> int:
        return 1 + sum(1 for _ in self.story.ancestors(self.node, TABLE))

    def get_cell(self, row: int, column: int) -> TableCell | None:
        rows = self.row_nodes()
        cells = grid.cells(rows[row]) if 0 <= row < len(rows) else []
        return TableCell(self.host, cells[column].node) if 0 <= column < len(cells) else None

    def get_next(self) -> Table | None:
        peers = (
            n
            for n in self.story.own(TABLE)
            if Table(self.host, n).nesting_level == self.nesting_level
        )
        node = following(peers, self.node)
        return None if node is None else Table(self.host, node)

    def get_paragraph_before(self) -> o.Paragraph | None:
        return o.Paragraph(
            self.host, self.story.paragraphs[self.stretch.start.paragraph]
        ).get_previous()

    def get_paragraph_after(self) -> o.Paragraph | None:
        return o.Paragraph(self.host, self.story.paragraphs[self.stretch.end.paragraph]).get_next()

    def add_rows(self, edge: Edge, count: int, values: Values | None = None) -> TableRowCollection:
        row = TableRow(self.host, self.row_nodes()[-(edge == "End")])
        return row.insert_rows("After" if edge == "End" else "Before", count, values)

    def add_columns(self, edge: Edge, count: int, values: Values | None = None) -> None:
        cell = self.cells_by_row()[0][-(edge == "End")]
        cell.insert_columns("After" if edge == "End" else "Before", count, values)

    def delete_rows(self, first: int, count: int = 1) -> None:
        rows = self.row_nodes()[first : first + count] if first >= 0 else []
        if not rows or len(rows) != count:
            raise invalid("The table has no such rows.")
        self.remove_rows(rows)

    def delete_columns(self, first: int, count: int = 1) -> None:
        with self.host.history.edit() as draft:
            tables.delete_columns(draft, self.story, self.node, first, count)

    def merge_cells(self, top: int, first: int, bottom: int, last: int) -> TableCell:
        kept = self.get_cell(top, first)
        if not (kept and top <= bottom and first <= last and self.get_cell(bottom, last)):
            raise ToolError("The table has no such cells.", code="ItemNotFound")
        with self.host.history.edit() as draft:
            rows = grid.rows(tables.writable(draft, self.story, self.node))[top : bottom + 1]
            tables.merge(draft, [grid.cells(row)[first : last + 1] for row in rows])
        return kept

    @property
    def header_row_count(self) -> int:
        return sum(TableRow(self.host, row).is_header for row in self.row_nodes())

    @header_row_count.setter
    def header_row_count(self, count: int) -> None:
        rows = enumerate(self.row_nodes())
        wrong = {
            row: n < count for n, row in rows if TableRow(self.host, row).is_header != (n < count)
        }
        with self.looks_of(list(wrong)) as looks:
            for look, is_header in zip(looks, wrong.values(), strict=True):
                properties.put(look, "tblHeader") if is_header else properties.drop(
                    look, "tblHeader"
                )

    @property
    def alignment(self) -> str:
        found = self.of_table("jc")
        return alignment_named(None if found is None else found.get(VAL))

    @alignment.setter
    def alignment(self, value: Alignment) -> None:
        self.state([self.node], "jc", val=ALIGNMENTS[value])

    @property
    def width(self) -> float:
        stated = self.of_table("tblW")
        if stated is not None and stated.get(W + "type") == "dxa":
            return number_in(stated.get(W + "w")) / 20
        return sum(self.column_widths())

    @width.setter
    def width(self, points: Points) -> None:
        self.state([self.node], "tblW", **twips(points))

    def column_widths(self) -> list[float]:
        columns = self.node.iterfind(f"{W}tblGrid/{W}gridCol")
        return [number_in(column.get(W + "w")) / 20 for column in columns]

    def auto_fit_window(self) -> None:
        self.state([self.node], "tblW", w="5000", type="pct")

    def distribute_columns(self) -> None:
        first = self.cells_by_row()[0]
        width = self.width / len(first)
        for cell in first:
            cell.column_width = width

    @property
    def style(self) -> str:
        own = xml.value(found_at(self.node, "tblPr"), W + "tblStyle")
        return self.document.looks.name_of(own) or "Table Normal"

    @style.setter
    def style(self, name: str) -> None:
        with self.host.history.edit() as draft:
            look = properties.ensure(tables.writable(draft, self.story, self.node), "tblPr")
            chosen = o.table_style(draft, name)
            properties.put(properties.changing(draft, look), "tblStyle", val=chosen)

    @property
    def style_built_in(self) -> str:
        return o.built_in_named(self.style)

    @style_built_in.setter
    def style_built_in(self, name: Annotated[str, enum("BuiltInStyleName")]) -> None:
        self.style = o.name_of_built_in(name)


class TableRow(_Rows):
    @property
    def row_index(self) -> int:
        return grid.rows(self.table_node).index(self.node)

    @property
    def cell_count(self) -> int:
        return len(grid.cells(self.node))

    @property
    def cells(self) -> TableCellCollection:
        return TableCellCollection(self.host, lambda: self.cells_by_row()[0])

    @property
    def is_header(self) -> bool:
        return xml.is_on(found_at(self.node, "trPr", "tblHeader"))

    @property
    def preferred_height(self) -> float:
        return number_in(xml.value(found_at(self.node, "trPr"), W + "trHeight")) / 20

    @preferred_height.setter
    def preferred_height(self, points: Points) -> None:
        self.state([self.node], "trHeight", val=str(round(abs(points) * 20)))

    def get_next(self) -> TableRow | None:
        node = following(grid.rows(self.table_node), self.node)
        return None if node is None else TableRow(self.host, node)

    def insert_rows(
        self, side: Beside, count: int, values: Values | None = None
    ) -> TableRowCollection:
        with self.host.history.edit() as draft:
            made = tables.add_rows(
                draft, self.story, self.node, count, values, after=side == "After"
            )
        rows = [TableRow(self.host, node) for node in made]
        return TableRowCollection(self.host, lambda: rows)

    def merge(self) -> TableCell:
        index = self.row_index
        return Table(self.host, self.table_node).merge_cells(index, 0, index, self.cell_count - 1)


class TableCell(OfCells):
    @property
    def parent_row(self) -> TableRow:
        return TableRow(self.host, next(self.node.iterancestors(ROW)))

    @property
    def row_index(self) -> int:
        return self.parent_row.row_index

    @property
    def cell_index(self) -> int:
        return self.parent_row.cell_nodes().index(self.node)

    @property
    def body(self) -> o.Body:
        return o.Body(self.host, self.node)

    @property
    def value(self) -> str:
        return stretches.text_of(Stretch.around(self.story, self.node))

    @value.setter
    def value(self, text: str) -> None:
        self.body.insert_text(text, "Replace")

    @property
    def _in_grid(self) -> grid.GridCell:
        return grid.cells(self.parent_row.node)[self.cell_index]

    @property
    def width(self) -> float:
        _, column, span, _ = self._in_grid
        return sum(Table(self.host, self.table_node).column_widths()[column : column + span])

    @property
    def column_width(self) -> float:
        return self.width

    @column_width.setter
    def column_width(self, points: Points) -> None:
        table, column = self.table_node, self._in_grid.column
        with self.host.history.edit() as draft:
            twin = tables.writable(draft, self.story, table)
            for line in twin.findall(f"{W}tblGrid/{W}gridCol")[column : column + 1]:
                line.set(W + "w", twips(points)["w"])
            for cell in (each for row in grid.rows(twin) for each in grid.cells(row)):
                if (cell.column, cell.span) == (column, 1):
                    look = properties.changing(draft, properties.ensure(cell.node, "tcPr"))
                    properties.put(look, "tcW", **twips(points))

    def get_next(self) -> TableCell | None:
        node = following(Table(self.host, self.table_node).cell_nodes(), self.node)
        return None if node is None else TableCell(self.host, node)

    def insert_rows(
        self, side: Beside, count: int, values: Values | None = None
    ) -> TableRowCollection:
        return self.parent_row.insert_rows(side, count, values)

    def insert_columns(self, side: Beside, count: int, values: Values | None = None) -> None:
        with self.host.history.edit() as draft:
            twin = tables.writable(draft, self.story, self.table_node)
            tables.add_columns(draft, twin, self.cell_index, count, values, after=side == "After")

    def delete_row(self) -> None:
        self.parent_row.delete()

    def delete_column(self) -> None:
        Table(self.host, self.table_node).delete_columns(self.cell_index)

    def split(self, rows: int, columns: int) -> None:
        with self.host.history.edit() as draft:
            tables.split(tables.writable(draft, self.story, self.node), rows, columns)


class TableCollection(Collection[Table]):
    pass


class TableRowCollection(Collection[TableRow]):
    pass


class TableCellCollection(Collection[TableCell]):
    pass
