"""CSV and `.xlsx` sheets as people save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from mootbox.kit._archive import is_office_file, read_zip
from mootbox.kit._errors import InputError
from mootbox.kit._files import File
from mootbox.kit._limits import LIMITS
from mootbox.kit._text import decode_text

_Lines = Iterable[tuple[int, list[str]]]
_FLAGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0"), False),
}
_ROWS_ABOVE_HEADER = 30


class NoHeader(InputError):
    """No row has the required columns."""


class _BadQuotes(InputError):
    """Above the header, this only means that the separator is another."""


@dataclass(frozen=True)
class Row:
    """One row's cells, stripped, by column name in lower snake case. A missing cell is ''."""

    where: str
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def flag(self, column: str, default: bool | None = None) -> bool:
        """Read Yes/No, TRUE/FALSE or 1/0. An empty cell needs a default."""
        value = _FLAGS.get(self[column].casefold()) if self[column] else default
        if value is None:
            raise InputError(f"{self.where}: {column} must be yes or no, not '{self[column]}'.")
        return value


def read_table(
    file: File, required: Sequence[str], aliases: Mapping[str, str] | None = None
) -> list[Row]:
    """The rows under the first header that has the required columns. Empty rows are skipped.

    `aliases` maps other spellings of a column, in lower snake case, to its name. Where a sheet
    has several spellings, the name itself wins, and then the earliest alias.
    """

    def rows_of(lines: _Lines) -> list[Row] | None:
        return _rows_under_header(file.name, _bounded(file.name, lines), required, aliases or {})

    tables = _in_workbook(file, rows_of) if is_office_file(file) else map(rows_of, _dialects(file))
    for rows in tables:
        if rows is not None:
            return rows
    raise NoHeader(f"{file.name} has no header row with the columns {', '.join(required)}.")


def read_rows(file: File) -> list[list[str]]:
    """The stripped cells of a CSV file whose columns are not known.

    Its separator is the one that gives the most rows the same number of cells.
    """
    tables = []
    for lines in _dialects(file):
        with suppress(_BadQuotes):
            tables.append([[cell.strip() for cell in row] for _, row in _bounded(file.name, lines)])
    if not tables:
        raise InputError(f"{file.name} has a quote that is not closed, or a cell that is too long.")

    def evenness(rows: list[list[str]]) -> tuple[int, int]:
        widths = Counter(len(row) for row in rows if len(row) > 1)
        # A separator that leaves quotes round a cell is not the file's.
        quoted = sum(cell.endswith('"') for row in rows for cell in row)
        return max(widths.values(), default=0), -quoted

    # A comma comes last among equals, since it also stands in prose and in numbers.
    return max(reversed(tables), key=evenness)


def _rows_under_header(
    name: str,
    lines: Iterator[tuple[int, list[str]]],
    required: Sequence[str],
    aliases: Mapping[str, str],
) -> list[Row] | None:
    def columns(cells: list[str]) -> list[str]:
        names = [re.sub(r"[\W_]+", "_", cell.casefold()).strip("_") for cell in cells]
        for alias, column in aliases.items():
            if alias in names and column not in names:
                names = [column if each == alias else each for each in names]
        return names

    try:
        for number, cells in islice(lines, _ROWS_ABOVE_HEADER + 1):  # noqa: B007
            if set(required) <= set(header := columns(cells)):
                break
        else:
            return None
    except _BadQuotes:
        return None
    if repeated := [c for c in (*required, *aliases.values()) if header.count(c) > 1]:
        raise InputError(f"{name}, line {number}: the column {repeated[0]} appears twice.")
    rows, named = [], list(filter(None, header))
    for number, cells in lines:
        values = [cell.strip() for cell in cells]
        if any(values[len(header) :]):
            raise InputError(
                f"{name}, line {number}: there are more cells than columns. "
                "Put quotes round a value that holds the separator."
            )
        if any(values) and list(filter(None, columns(values))) != named:
            rows.append(Row(f"{name}, line {number}", dict(zip(header, values, strict=False))))
    return rows


def _bounded(name: str, lines: _Lines) -> Iterator[tuple[int, list[str]]]:
    cells = 0
    for line in lines:
        cells += len(line[1]) or 1
        if cells > LIMITS.table_cells:
            raise InputError(f"{name} has more cells than the limit, {LIMITS.table_cells:,}.")
        yield line


def _dialects(file: File) -> Iterator[_Lines]:
    text = decode_text(file.data, file.name)
    if told := re.match(r'"?sep=([^"\r\n])"?(?=[\r\n])', text):  # a hint for Excel
        return iter([_records(file.name, text[told.end() :], told[1])])
    return (_records(file.name, text, delimiter) for delimiter in ",;\t|")


def _records(name: str, text: str, delimiter: str) -> _Lines:
    raw: list[str] = []

    def source() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            if line.count(delimiter) > LIMITS.table_cells:
                raise InputError(f"{name} has more cells than the limit, {LIMITS.table_cells:,}.")
            raw.append(line)
            yield line

    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    number = 1
    try:
        for cells in read(source()):
            if len(raw) > 1:  # a quote that is never closed would swallow the rows below it
                next(read((re.sub('" +', '"', line) for line in raw), strict=True))
            yield number, cells
            number += len(raw)
            raw.clear()
    except csv.Error as error:
        raise _BadQuotes(
            f"{name}, line {number}: a quote is not closed, or a cell is too long ({error})."
        ) from error


def _in_workbook(
    file: File, rows_of: Callable[[_Lines], list[Row] | None]
) -> Iterator[list[Row] | None]:
    """Visible sheets come first. To choose between two would silently lose the other's rows."""
    sheets = _sheets(file)
    for visible in (True, False):
        tables = {
            sheet.title: rows_of(_sheet_rows(file, sheet))
            for sheet in sheets
            if (sheet.sheet_state == "visible") == visible
        }
        filled = [title for title, rows in tables.items() if rows]
        if len(filled) > 1:
            raise InputError(
                f"{file.name} has such a table on several sheets: {', '.join(filled)}. "
                "Put the rows on one sheet, or hide the others."
            )
        yield from (tables[title] for title in filled or tables)


def _sheets(file: File) -> list[Any]:
    from openpyxl import load_workbook

    xml = (data for name, data in read_zip(file).items() if name.endswith((".xml", ".rels")))
    if any(b"<!DOCTYPE" in data.replace(b"\0", b"") for data in xml):
        raise InputError(f"{file.name} declares XML entities, which no spreadsheet does.")
    with _reading_workbook(file):
        workbook = load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
    return list(workbook.worksheets)


def _sheet_rows(file: File, sheet: Any) -> _Lines:
    from openpyxl.utils.escape import unescape

    with _reading_workbook(file):
        sheet.reset_dimensions()  # it may claim a million empty rows
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            yield number, ["" if value is None else unescape(str(value)) for value in row]


@contextmanager
def _reading_workbook(file: File) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl has no exception of its own for a damaged workbook
        raise InputError(f"{file.name} is not a readable .xlsx workbook ({error}).") from error
