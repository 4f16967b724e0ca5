"""The one reader of users' documents: .docx, .pdf, .html, .txt and .md."""

import io
import logging
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from mootbox.kit import LIMITS, File, Folder, InputError, decode_text
from mootbox_legal.documents.markup import has_words

TEXT_SUFFIXES = (".txt", ".md", ".markdown")
SUFFIXES = (".docx", ".docm", ".dotx", ".pdf", ".html", ".htm", *TEXT_SUFFIXES)
_FORMATS = ".docx, .pdf, .html, .txt and .md"
_HEADING = re.compile(r"\s*# +([^\r\n]{1,200}?)[ #]*(?:[\r\n]|$)")
_CHARSET = re.compile(rb"""<meta[^<>]{0,200}charset=["']?([\w-]{1,30})""", re.IGNORECASE)


class UnreadableError(InputError):
    """A sound file with nothing that can be read in it: a scan, say, or a spreadsheet."""


@dataclass(frozen=True)
class Document:
    name: str
    """The file's name, with its path inside a folder."""
    title: str
    """The title that the document gives itself, or else its file name without the extension."""
    text: str
    """For .txt and .md, exactly the characters stored, line ends included."""


@dataclass(frozen=True)
class Shelf:
    """What a folder holds: its documents, and by file name why each other file is left out."""

    documents: tuple[Document, ...]
    skipped: tuple[tuple[str, str], ...]


@lru_cache(maxsize=512)
def read_document(file: File, *, show_changes: bool = False) -> Document:
    """A file's text as it would stand with its tracked changes accepted.

    With `show_changes`, they are marked `[inserted: ...]` and `[deleted: ...]` instead, and
    comments are included. Raises `InputError`, naming the file, where there is no text to read.
    """
    if file.suffix in TEXT_SUFFIXES:
        text = decode_text(file.data, file.name)
        heading = _HEADING.match(text)
        title = heading[1] if heading else ""
    elif file.suffix in (".html", ".htm"):
        from mootbox_legal.documents.html_text import read_html

        reading = read_html(_decode_page(file), file.name, show_changes=show_changes)
        text, title = reading.text, reading.title
    elif file.suffix == ".pdf":
        text, title = _read_pdf(file), ""
    elif file.suffix in SUFFIXES:
        from mootbox_legal.documents.docx_text import read_docx

        reading = read_docx(file, show_changes=show_changes)
        text, title = reading.text, reading.title
    else:
        advice = "Save it as .docx." if file.suffix in (".doc", ".rtf", ".odt") else ""
        raise UnreadableError(
            f"{file.name} is in a format that is not read; only {_FORMATS} are. {advice}".strip()
        )
    if not has_words(text):
        raise UnreadableError(f"{file.name} has no text.")
    return Document(file.name, title or PurePosixPath(file.name).stem, text)


def read_folder(
    folder: Folder,
    *,
    ignore: Collection[str] = (),
    show_changes: bool = False,
    may_be_empty: bool = False,
) -> Shelf:
    """Every document of a folder, in order of name, except the files named in `ignore`.

    Scans, empty files and other formats are skipped and named; the caller should pass that on.
    A damaged document, or a folder with nothing to read, raises `InputError`.
    """
    shelf = _read_folder(folder, frozenset(name.casefold() for name in ignore), show_changes)
    if not (shelf.documents or may_be_empty):
        causes = " ".join(why for _, why in shelf.skipped[:3]) or f"It has no {_FORMATS} files."
        raise InputError(f"The folder {folder.name} holds no document with text. {causes}")
    return shelf


@lru_cache(maxsize=32)
def _read_folder(folder: Folder, ignore: frozenset[str], show_changes: bool) -> Shelf:
    documents, skipped = [], []
    for name, file in folder.items():
        if name.casefold() in ignore:
            continue
        try:
            documents.append(read_document(file, show_changes=show_changes))
        except UnreadableError as error:
            skipped.append((name, str(error)))
    return Shelf(tuple(documents), tuple(skipped))


def _decode_page(file: File) -> str:
    named = _CHARSET.search(file.data, 0, 4096)
    charset = named[1].decode().lower() if named else ""
    # As in a browser, these names all mean the default.
    is_default = re.fullmatch(r"utf.*|.*ascii|latin-?1|iso-?8859-1", charset)
    return decode_text(file.data, file.name, declared=None if is_default else charset)


def _read_pdf(file: File) -> str:
    from pypdf import PdfReader

    if b"%PDF" not in file.data[:1024]:
        raise InputError(f"{file.name} is {'not a PDF' if file.data else 'empty'}.")
    # pypdf reports each flaw that it repairs, and most real files have some.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    pages: list[str] = []
    size = 0
    try:
        reader = PdfReader(io.BytesIO(file.data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError(f"{file.name} is encrypted. Save a copy without the password.")
        for page in reader.pages:
            pages.append(page.extract_text().strip())
            size += len(pages[-1])
            if size > LIMITS.unzipped_bytes:
                raise InputError(f"{file.name} holds more text than the limit allows.")
    except InputError:
        raise
    except Exception as error:  # on a damaged file pypdf raises exceptions of every kind
        raise InputError(f"{file.name} is a PDF that cannot be read ({error}).") from error
    if not size:
        raise UnreadableError(
            f"{file.name} has no text: it looks like a scan. Run OCR on it first."
        )
    return "\n\n".join(
        # A reader must not take a scanned exhibit for a blank page.
        page or f"[Page {number} has no text. It is blank or a scan.]"
        for number, page in enumerate(pages, start=1)
    )
