"""Users' documents: their text as a lawyer reads it, and the pages that an agent gets."""

from mootbox_legal.documents.markup import UnreadableError
from mootbox_legal.documents.pages import Pages, require_page
from mootbox_legal.documents.reader import (
    SUFFIXES,
    TEXT_SUFFIXES,
    Document,
    Shelf,
    read_document,
    read_folder,
)

__all__ = [
    "SUFFIXES",
    "TEXT_SUFFIXES",
    "Document",
    "Pages",
    "Shelf",
    "UnreadableError",
    "read_document",
    "read_folder",
    "require_page",
]
