"""A workbook's sheets as tables.

openpyxl gives a formula or its value but not both, and in bounded memory neither merged cells
nor hidden rows, so the parts are read here.
"""

import math
import re
from collections.abc import Iterator

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import column_index_from_string
from openpyxl.utils.escape import unescape

from mootbox.kit import LIMITS, File, InputError
from mootbox_legal.documents import markup
from mootbox_legal.documents.drawings import Drawings
from mootbox_legal.documents.markup import HIDDEN, Cell, Contents, MarkedText
from mootbox_legal.documents.office import OfficeFile
from mootbox_legal.documents.sheets.number_formats import shown
from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import Element

_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})")
_FORMATS = {**dict.fromkeys((*range(27, 37), *range(50, 59)), "yyyy-mm-dd"), **BUILTIN_FORMATS}
_ON = ("1", "true")


def read_xlsx(file: File, *, show_changes: bool) -> Contents:
    book = _Workbook(OfficeFile(file), show_changes)
    return Contents(markup.paragraphs(book.sheets()), book.file.title, book.drawings.gaps)


class _Workbook:
    def __init__(self, file: OfficeFile, show_changes: bool) -> None:
        self.file, self.drawings, self._show_changes = file, Drawings(file), show_changes
        self._main = file.main("xl/workbook.xml", "workbook", "workbook")
        self._from_1904 = xml.is_true(file.root(self._main).find("{*}workbookPr"), "date1904")
        self._strings = self._all(self._main, "sharedStrings", "{*}si")
        codes = _FORMATS | {
            _number(each, "numFmtId"): each.get("formatCode", "")
            for each in self._all(self._main, "styles", "{*}numFmts/{*}numFmt")
        }
        fonts = dict(enumerate(map(_marks, self._all(self._main, "styles", "{*}fonts/{*}font"))))
        self._styles = {
            at: (codes.get(_number(each, "numFmtId"), ""), fonts.get(_number(each, "fontId")))
            for at, each in enumerate(self._all(self._main, "styles", "{*}cellXfs/{*}xf"))
        }
        self._room = LIMITS.table_cells

    def _all(self, source: str, kind: str, path: str) -> list[Element]:
        parts = self.file.related(source, kind)
        return [found for part in parts for found in self.file.root(part).iterfind(path)]

    def sheets(self) -> Iterator[str]:
        for sheet in self.file.root(self._main).iterfind("{*}sheets/{*}sheet"):
            name = markup.one_line(sheet.get("name", ""))
            part = self.file.target(self._main, sheet)
            if part is None:
                raise InputError(f"{self.file.name} is damaged: the sheet {name} is missing.")
            self.drawings.place = f" on the sheet {name}"
            drawn = self.file.related(part, "drawing")
            texts = [self._table(self.file.root(part))]
            texts += [self.drawings.text(self.file.root(each), each) for each in drawn]
            texts += self._comments(part) if self._show_changes else []
            is_hidden = sheet.get("state", "visible") != "visible"
            yield markup.section(
                f"Sheet: {name}{' (hidden)' * is_hidden}", markup.paragraphs(texts)
            )

    def _table(self, sheet: Element) -> str:
        columns = (each for each in sheet.iterfind("{*}cols/{*}col") if each.get("hidden") in _ON)
        hidden = [range(_number(each, "min") - 1, _number(each, "max")) for each in columns]
        rows: dict[int, dict[int, Cell]] = {}
        number = 0
        for row in sheet.iterfind("{*}sheetData/{*}row"):
            number, column = _number(row, "r") or number + 1, -1
            for cell in row.iterchildren("{*}c"):
                column = (_place(cell.get("r", "")) or (0, column + 1))[1]
                if not len(cell):
                    continue
                code, marks = self._styles.get(_number(cell, "s"), ("", None))
                spans = self._content(cell, code, marks or frozenset())
                if row.get("hidden") in _ON or any(column in each for each in hidden):
                    spans = [span._replace(marks=span.marks | {HIDDEN}) for span in spans]
                if text := markup.marked(spans).strip():
                    rows.setdefault(number, {})[column] = Cell(text, column)
        used = sorted({column for row in rows.values() for column in row})
        self._spend(len(rows) * len(used))
        for merged in sheet.iterfind("{*}mergeCells/{*}mergeCell"):
            self._merge(rows, merged.get("ref", ""))
        table = [sorted(rows[at].values(), key=lambda cell: cell.column) for at in sorted(rows)]
        return markup.table(table, compact=True)

    def _merge(self, rows: dict[int, dict[int, Cell]], extent: str) -> None:
        start, _, end = extent.partition(":")
        (top, left), (bottom, right) = _place(start) or (0, 0), _place(end) or (0, 0)
        if left not in rows.get(top, {}) or right < left:
            return
        self._spend(abs(bottom - top) + right - left)
        rows[top][left] = first = rows[top][left]._replace(span=right - left + 1)
        for row in (rows[at] for at in range(top, bottom + 1) if at in rows):
            # Excel keeps no other value in a merged cell, and other programs do not show theirs.
            for column in [each for each in row if left < each <= right]:
                del row[column]
            if row is not rows[top]:
                row[left] = first._replace(text="", continues=True)

    def _spend(self, cells: int) -> None:
        self._room -= cells
        if self._room < 0:
            limit = LIMITS.table_cells
            raise InputError(f"{self.file.name} has more cells than the limit, {limit:,}.")

    def _content(self, cell: Element, code: str, marks: frozenset[str]) -> list[MarkedText]:
        kind, value, formula = cell.get("t"), cell.findtext("{*}v"), cell.find("{*}f")
        if kind == "inlineStr" and (inline := cell.find("{*}is")) is not None:
            return _rich(inline, marks)
        if not value and formula is not None and kind != "str":
            self.drawings.gaps.append(
                f"formulas{self.drawings.place} have no saved values (save the file in Excel)"
            )
            return [MarkedText(f"[not calculated: ={formula.text or 'as above'}]")]
        if not value:
            return []
        if kind == "s":
            at = xml.integer(value, len(self._strings), 9)
            if at >= len(self._strings):
                raise InputError(f"{self.file.name} is damaged: the text of its cells is missing.")
            return _rich(self._strings[at], marks)
        if kind == "b":
            value = "TRUE" if value in _ON else "FALSE"
        elif kind == "d":
            value = value.replace("T", " ").removesuffix(" 00:00:00")
        elif kind in (None, "n") and (number := _finite(value)) is not None:
            value = shown(number, code or "General", from_1904=self._from_1904)
        return [MarkedText(unescape(value), marks)]

    def _comments(self, part: str) -> Iterator[str]:
        authors = [each.text or "" for each in self._all(part, "comments", ".//{*}author")]
        for note in self._all(part, "comments", ".//{*}comment"):
            author = "".join(authors[_number(note, "authorId") :][:1])
            text = "".join(each.text or "" for each in note.iter("{*}t"))
            # A thread's stand-in names an id as its author, and opens with advice to upgrade.
            if author.startswith("tc="):
                author, text = "", text.partition("Comment:")[2] or text
            yield markup.comment(text, author, note.get("ref", ""))


def _rich(string: Element, marks: frozenset[str]) -> list[MarkedText]:
    """A run with a font of its own does not take the cell's."""
    spans = []
    for holder in (string, *string.iterchildren("{*}r")):
        font = holder.find("{*}rPr")
        text = unescape(holder.findtext("{*}t") or "")
        spans.append(MarkedText(text, marks if font is None else _marks(font)))
    return spans


def _marks(font: Element) -> frozenset[str]:
    values = {xml.local(each.tag): each.get("val", "1") for each in font}
    rise = {"superscript": 1, "subscript": -1}.get(values.get("vertAlign", ""), 0)
    return markup.marks_of(struck=values.get("strike") in _ON, rise=rise)


def _number(element: Element, attribute: str) -> int:
    return xml.integer(element.get(attribute), 0, 9)


def _place(address: str) -> tuple[int, int] | None:
    """The row from 1, and the column from 0."""
    found = _ADDRESS.fullmatch(address)
    return (int(found[2]), column_index_from_string(found[1]) - 1) if found else None


def _finite(text: str) -> float | None:
    try:
        return float(text) if math.isfinite(float(text)) else None
    except ValueError:
        return None
