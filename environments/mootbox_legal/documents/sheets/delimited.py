"""A CSV file as a table."""

from mootbox.kit import File, read_rows
from mootbox_legal.documents import markup
from mootbox_legal.documents.markup import Cell, Reading


def read_delimited(file: File, *, show_changes: bool) -> Reading:
    rows = [[Cell(text, at) for at, text in enumerate(row) if text] for row in read_rows(file)]
    return Reading(markup.table(rows, compact=True))
