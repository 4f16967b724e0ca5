"""A CSV file as a table."""

from mootbox.kit import File, read_rows
from mootbox_legal.documents import markup
from mootbox_legal.documents.markup import Cell, Contents


def read_delimited(file: File, *, show_changes: bool) -> Contents:
    rows = [[Cell(text, at) for at, text in enumerate(row) if text] for row in read_rows(file)]
    return Contents(markup.table(rows, compact=True))
