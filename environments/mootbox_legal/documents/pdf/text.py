"""A PDF's text, and which of its pages have none that can be read."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import groupby
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from mootbox.kit import LIMITS, File, InputError
from mootbox_legal.documents import markup
from mootbox_legal.documents.markup import Contents, UnreadableError
from mootbox_legal.documents.pdf import lines, tables
from mootbox_legal.documents.pdf.annotations import Annotations
from mootbox_legal.documents.pdf.artwork import Artwork
from mootbox_legal.documents.pdf.glyphs import Characters
from mootbox_legal.documents.pdf.shapes import Box, Glyph
from mootbox_legal.symbol_fonts import UNKNOWN

_PDFIUM = threading.Lock()
"""It serves one thread at a time, even for different files."""
_LONGEST_STAMP = 250
"""Characters, outside the top and bottom margins."""
_SHORTEST_BODY = 80
_SCAN, _BLANK, _GARBLED, _DAMAGED = "a scan", "blank", "in a font that cannot be decoded", "damaged"
_PICTURE, _HANDWRITING = "a picture", "handwriting"


class _Page(NamedTuple):
    text: str
    lack: str = ""
    """Why it has no text but for stamps."""
    unread: Sequence[str] = ()
    body: int = 0
    """How many characters stand outside the margins."""


def read_pdf(file: File, *, show_changes: bool) -> Contents:
    if b"%PDF" not in file.data[:1024]:
        raise InputError(f"{file.name} is {'not a PDF' if file.data else 'empty'}.")
    with _PDFIUM, closing(_open(file)) as document:
        if document.get_formtype() == pdfium.FORMTYPE_XFA_FULL:
            raise UnreadableError(
                f"{file.name} is a dynamic (XFA) form, which is not read. Print it to a new PDF."
            )
        pages = list(_pages(document, file.name, show_changes))
        attachments = list(_attachments(document))
    lacks = [page.lack for page in pages if page.lack != _BLANK]
    is_only_stamps = all(page.lack == _GARBLED or page.body < _SHORTEST_BODY for page in pages)
    if all(lacks) and is_only_stamps and not attachments:
        cause = f"is {lacks[0]}" if lacks and lacks[0] != _SCAN else "looks like a scan"
        raise UnreadableError(f"{file.name} has no text: it {cause}. Run OCR on it first.")
    text = markup.paragraphs(_marked(page, number) for number, page in enumerate(pages, 1))
    return Contents(text, gaps=list(_gaps(pages)), attachments=attachments)


def _open(file: File) -> Any:
    try:
        document = pypdfium2.PdfDocument(file.data)
        if document.get_formtype() != pdfium.FORMTYPE_NONE:
            # Without a configuration of its own, pypdfium2 logs a warning for some forms.
            document.init_forms(pdfium.FPDF_FORMFILLINFO(version=2))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError(
                f"{file.name} is encrypted. Save a copy without the password."
            ) from error
        raise InputError(f"{file.name} is a PDF that cannot be read: it is damaged.") from error
    return document


def _pages(document: Any, name: str, show_changes: bool) -> Iterator[_Page]:
    size = 0
    for at in range(len(document)):
        try:
            with closing(document[at]) as page:
                found = _read_page(page, show_changes)
        except pypdfium2.PdfiumError:
            found = _Page("", _DAMAGED)
        size += len(found.text)
        if size > LIMITS.unzipped_bytes:
            raise InputError(f"{name} holds more text than the limit allows.")
        yield found


def _read_page(page: Any, show_changes: bool) -> _Page:
    characters = Characters(page)
    art, sheet = characters.art, characters.upright.box(*page.get_bbox())
    added = Annotations.of(page, characters.upright)
    glyphs = list(characters.glyphs())
    rows = lines.lines_of(glyphs, [*added.values, *characters.check_boxes(glyphs + added.values)])
    lines.strike(rows, art.across, added.struck)
    parts = [tables.page_text(rows, art.across, art.down, sheet.width), characters.aslant().strip()]
    if show_changes:
        for text, author, boxes in added.comments:
            about = [g for g in glyphs if any(box.holds(*g.centre) for box in boxes)]
            words = "".join(" " * g.starts_word + g.text for g in about)
            parts.append(markup.comment(text, author, words[:80]))
    text = markup.paragraphs(parts)
    margin = sheet.height / 10
    body = [g for g in glyphs if sheet.bottom + margin < g.baseline < sheet.top - margin]
    lack = _lack(text, body, art, sheet)
    unread = [_PICTURE] * _has_bare_picture(body, art, sheet) * (not lack)
    return _Page(text, lack, unread + [_HANDWRITING] * added.has_handwriting, len(body))


def _lack(text: str, body: list[Glyph], art: Artwork, sheet: Box) -> str:
    if text.count(UNKNOWN) > max(10, len(text) / 5):
        return _GARBLED
    pictured = sum(box.within(sheet).area for box in art.pictures) / (sheet.area or 1)
    if len(body) > _LONGEST_STAMP or sum(glyph.is_recognised for glyph in body) > 4:
        return ""
    if pictured > 0.5 or (len(body) < _SHORTEST_BODY / 4 and (pictured > 0.1 or art.is_a_drawing)):
        return _SCAN
    if not body and (art.pictures or (art.curves and not text)):
        return _SCAN
    return "" if text else _BLANK


def _has_bare_picture(body: list[Glyph], art: Artwork, sheet: Box) -> bool:
    """One that is too large for a seal or a signature, and has no text on it."""
    large = (box for box in art.pictures if box.within(sheet).area > sheet.area / 10)
    on_each = ([glyph for glyph in body if box.holds(*glyph.centre)] for box in large)
    return any(len(on) < 20 and not any(g.is_recognised for g in on) for on in on_each)


def _marked(page: _Page, number: int) -> str:
    """A reader must not take a scanned exhibit for a blank page."""
    marks = [markup.unread(f"{what} on page {number}") for what in page.unread]
    if page.lack:
        stamps = " but for what follows" * bool(page.text and page.lack == _SCAN)
        marks.insert(0, f"[Page {number} has no text{stamps}. It is {page.lack}.]")
        return "\n".join(filter(None, [*marks, page.text if page.lack != _GARBLED else ""]))
    return "\n".join([page.text, *marks])


def _gaps(pages: Sequence[_Page]) -> Iterator[str]:
    for lack in (_SCAN, _GARBLED, _DAMAGED):
        if numbers := [n for n, page in enumerate(pages, 1) if page.lack == lack]:
            several = f"are {lack.replace(_SCAN, 'scans')}"
            yield f"{_listed(numbers)} {several if numbers[1:] else f'is {lack}'}"
    for what in (_PICTURE, _HANDWRITING):
        if numbers := [n for n, page in enumerate(pages, 1) if what in page.unread]:
            yield f"{what} on {_listed(numbers)} is not read"


def _listed(numbers: list[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda e: e[1] - e[0]))
    spans = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    spans[12:] = ["and later ones"] * (len(spans) > 12)
    return f"page{'s' * (len(numbers) > 1)} {', '.join(spans)}"


def _attachments(document: Any) -> Iterator[File]:
    """A portfolio is a cover page, and its documents are these."""
    for at in range(document.count_attachments()):
        with suppress(pypdfium2.PdfiumError):
            attachment = document.get_attachment(at)
            name = attachment.get_name()
            if not re.search(r"(?i)\.(?:joboptions|xml|json)$", name):
                yield File(name, bytes(attachment.get_data()))
