"""The formatting of tables, rows and cells."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from mootbox_legal.docx import tables as grid
from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import CELL, TABLE, VAL, Element, W
from mootbox_word.editing import colors, formatting, properties, tables
from mootbox_word.model.looks import ALIGNMENTS
from mootbox_word.officejs.objects.base import Node, Object, among, enum, uniform
from mootbox_word.officejs.objects.located import Located
from mootbox_word.officejs.objects.looks import (
    Alignment,
    Points,
    alignment_named,
    key_of,
    number_in,
)
from mootbox_word.officejs.stretches import Stretch

_SIDES = {
    **{side.capitalize(): (side,) for side in tables.SIDES[:4]},
    "InsideHorizontal": ("insideH",),
    "InsideVertical": ("insideV",),
    "Inside": tables.SIDES[4:],
    "Outside": tables.SIDES[:4],
    "All": tables.SIDES,
}
_LINES = (
    dict(
        pair.split("=")
        for pair in """None=nil Single=single Double=double Dotted=dotted Dashed=dashed
    DotDashed=dotDash Dot2Dashed=dotDotDash Triple=triple Wave=wave DoubleWave=doubleWave
    DashedSmall=dashSmallGap DashDotStroked=dashDotStroked ThreeDEmboss=threeDEmboss
    ThreeDEngrave=threeDEngrave""".split()  # noqa: SIM905
    )
    | {
        f"{kind}{short}": f"t{kind[1:]}{gap}Gap"
        for kind in ("ThinThick", "ThickThin", "ThinThickThin")
        for short, gap in (("Small", "Small"), ("Med", "Medium"), ("Large", "Large"))
    }
)
PaddingSide = Annotated[str, enum("CellPaddingLocation")]


def twips(points: float) -> dict[str, str]:
    return {"w": str(round(points * 20)), "type": "dxa"}


def found_at(node: Element, *path: str) -> Element | None:
    return node.find("/".join(W + name for name in path))


class OfCells(Node, Located):
    """A table, a row or a cell."""

    @property
    def stretch(self) -> Stretch:
        return Stretch.around(self.story, self.node)

    @property
    def whole(self) -> Stretch:
        return Stretch.of(self.stretch, mark=True)

    def holder(self, *tags: str) -> Element | None:
        return next(self.story.ancestors(self.node, *tags), None)

    @property
    def table_node(self) -> Element:
        node = self.node
        return node if node.tag == TABLE else next(node.iterancestors(TABLE))

    def cell_nodes(self) -> list[Element]:
        node = self.node
        rows = grid.rows(node) if node.tag == TABLE else [node]
        return [node] if node.tag == CELL else [c.node for row in rows for c in grid.cells(row)]

    @contextmanager
    def looks_of(self, nodes: list[Element]) -> Iterator[list[Element]]:
        """The properties of the table, or of rows or cells, to be changed."""
        with self.host.history.edit() as draft:
            twins = [tables.writable(draft, self.story, node) for node in nodes]
            owned = (properties.ensure(twin, f"{xml.local(twin.tag)}Pr") for twin in twins)
            yield [properties.changing(draft, each) for each in owned]

    def state(self, nodes: list[Element], tag: str, /, **attributes: str) -> None:
        with self.looks_of(nodes) as looks:
            for look in looks:
                properties.put(look, tag, **attributes)

    def of_table(self, *path: str) -> Element | None:
        """One of the table's properties, which may come from its style."""
        table = self.table_node
        styles = self.document.looks.styles.chain(
            xml.value(found_at(table, "tblPr"), W + "tblStyle")
        )
        found = (found_at(each, "tblPr", *path) for each in (table, *styles.values()))
        return next((each for each in found if each is not None), None)

    def _of_cells(self, tag: str, name: str, default: str) -> Iterator[str]:
        found = (found_at(cell, "tcPr", tag) for cell in self.cell_nodes())
        return (default if each is None else each.get(W + name, default) for each in found)

    @property
    def shading_color(self) -> str:
        fills = self._of_cells("shd", "fill", "auto")
        return uniform((f"#{fill.replace('auto', 'FFFFFF')}" for fill in fills), "")

    @shading_color.setter
    def shading_color(self, color: str) -> None:
        self.state(self.cell_nodes(), "shd", val="clear", color="auto", fill=colors.required(color))

    @property
    def vertical_alignment(self) -> str:
        return uniform(self._of_cells("vAlign", "val", "top"), "mixed").capitalize()

    @vertical_alignment.setter
    def vertical_alignment(self, value: Annotated[str, among("Top", "Center", "Bottom")]) -> None:
        self.state(self.cell_nodes(), "vAlign", val=value.lower())

    @property
    def horizontal_alignment(self) -> str:
        looks = map(self.document.looks.of_paragraph, self.story.own(xml.P, under=self.node))
        return uniform((alignment_named(look.get("jc")) for look in looks), "Mixed")

    @horizontal_alignment.setter
    def horizontal_alignment(self, value: Alignment) -> None:
        changes = {"jc": xml.make("jc", val=ALIGNMENTS[value])}
        with self.host.history.edit() as draft:
            formatting.format_paragraphs(draft, self.stretch.place, changes)

    def edges(self, of_table: str, of_cell: str, side: str) -> list[Element | None]:
        """What is said of one side's border or margin."""
        shared = self.of_table(of_table, side)
        cells = [] if self.node.tag == TABLE else self.cell_nodes()
        own = (found_at(cell, "tcPr", of_cell, side) for cell in cells)
        return [shared if each is None else each for each in own] or [shared]

    @contextmanager
    def edges_to_change(self, of_table: str, of_cell: str) -> Iterator[list[Element]]:
        is_table = self.node.tag == TABLE
        with self.looks_of([self.node] if is_table else self.cell_nodes()) as looks:
            yield [properties.ensure(look, of_table if is_table else of_cell) for look in looks]

    def get_cell_padding(self, side: PaddingSide) -> float:
        found = self.edges("tblCellMar", "tcMar", side.lower())[0]
        usual = 5.4 if side in ("Left", "Right") else 0
        return usual if found is None else number_in(found.get(W + "w")) / 20

    def set_cell_padding(self, side: PaddingSide, points: Points) -> None:
        with self.edges_to_change("tblCellMar", "tcMar") as margins:
            for each in margins:
                properties.put(each, side.lower(), **twips(points))

    def get_border(self, where: Annotated[str, enum("BorderLocation")]) -> TableBorder:
        return TableBorder(self, _SIDES[where])


class TableBorder(Object):
    def __init__(self, owner: OfCells, sides: tuple[str, ...]) -> None:
        super().__init__(owner.host)
        self._owner, self._sides = owner, sides

    def _read(self, name: str, default: str, convert: Callable[[str], Any], mixed: Any) -> Any:
        lines = (
            e for side in self._sides for e in self._owner.edges("tblBorders", "tcBorders", side)
        )
        values = (default if line is None else line.get(W + name, default) for line in lines)
        return uniform(map(convert, values), mixed)

    def _write(self, name: str, value: str) -> None:
        with self._owner.edges_to_change("tblBorders", "tcBorders") as holders:
            for line in (properties.ensure(each, side) for each in holders for side in self._sides):
                if line.get(VAL) is None:
                    line.attrib.update({VAL: "single", W + "sz": "4"})
                line.set(W + name, value)

    @property
    def type(self) -> str:
        return str(self._read("val", "nil", lambda value: key_of(_LINES, value, "None"), "Mixed"))

    @type.setter
    def type(self, value: Annotated[str, among(*_LINES)]) -> None:
        self._write("val", _LINES[value])

    @property
    def color(self) -> str:
        return str(self._read("color", "auto", lambda v: f"#{v.replace('auto', '000000')}", ""))

    @color.setter
    def color(self, value: str) -> None:
        self._write("color", colors.required(value))

    @property
    def width(self) -> float:
        return float(self._read("sz", "0", lambda value: number_in(value) / 8, 0))

    @width.setter
    def width(self, points: Points) -> None:
        self._write("sz", str(round(abs(points) * 8)))
