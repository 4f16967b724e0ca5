"""The one reader of users' documents. Each format's module is imported when it is first met."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath
from pkgutil import resolve_name

from mootbox.kit import File, Folder, InputError, decode_text
from mootbox_legal.documents import markup
from mootbox_legal.documents.markup import Attached, Contents, UnreadableError

TEXT_SUFFIXES = (".txt", ".md", ".markdown")
_PROSE = {
    **dict.fromkeys((".docx", ".docm", ".dotx"), "docx_text:read_docx"),
    **dict.fromkeys((".html", ".htm"), "html_text:read_page"),
    ".pdf": "pdf.text:read_pdf",
}
SUFFIXES = (*_PROSE, *TEXT_SUFFIXES)
"""The formats in which an agreement or an authority comes."""
_READERS = _PROSE | {
    **dict.fromkeys((".xlsx", ".xlsm", ".xltx"), "sheets.xlsx:read_xlsx"),
    **dict.fromkeys((".csv", ".tsv"), "sheets.delimited:read_delimited"),
    **dict.fromkeys((".pptx", ".pptm", ".ppsx"), "slides:read_pptx"),
    ".eml": "mail.eml:read_eml",
    ".msg": "mail.msg:read_msg",
}
_FORMATS = ".docx, .pdf, .html, .txt, .md, .eml, .msg, .xlsx, .csv and .pptx"
_SAVE_AS = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".wpd", ".pages"), ".docx"),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), ".xlsx"),
    **dict.fromkeys((".ppt", ".odp", ".key"), ".pptx"),
}
_HEADING = re.compile(r"\s*# +([^\r\n]{1,200}?)[ #]*(?:[\r\n]|$)")
_MOST_ATTACHMENTS = 500
"""In one file, at any depth, since a small file can hold copies of copies of itself."""
_DEEPEST = 25


@dataclass(frozen=True)
class Document:
    name: str
    """The file's name, with its path inside a folder."""
    title: str
    """The title that the document gives itself, or else its file name without the extension."""
    text: str
    """For .txt and .md, exactly the characters stored, line ends included."""
    gaps: tuple[str, ...] = ()
    """What in it could not be read, each a clause such as "page 2 is a scan"."""

    @property
    def notice(self) -> str:
        """A sentence for the user, or nothing if all was read."""
        shown = [*self.gaps[:4], *[f"and {len(self.gaps) - 4} more"] * (len(self.gaps) > 4)]
        return f"{self.name} is read only in part: {'; '.join(shown)}." if shown else ""


@dataclass(frozen=True)
class Shelf:
    """What a folder holds: its documents, and by file name why each other file is left out."""

    documents: tuple[Document, ...]
    skipped: tuple[tuple[str, str], ...]

    @property
    def notices(self) -> list[str]:
        partly_read = (document.notice for document in self.documents if document.gaps)
        return [*(why for _, why in self.skipped), *partly_read]


@lru_cache(maxsize=512)
def read_document(file: File, *, show_changes: bool = False) -> Document:
    """A file's text as it would stand with its tracked changes accepted, attachments included.

    With `show_changes`, they are marked `[inserted: ...]` and `[deleted: ...]` instead, and
    comments are included. Raises `InputError`, naming the file, where there is no text to read.
    """
    contents = _Opener(show_changes).open(file, 0)
    title = contents.title or PurePosixPath(file.name).stem
    return Document(file.name, title, contents.text, tuple(dict.fromkeys(contents.gaps)))


def read_folder(
    folder: Folder,
    *,
    ignore: Collection[str] = (),
    show_changes: bool = False,
    may_be_empty: bool = False,
) -> Shelf:
    """Every document of a folder, in order of name, except the files named in `ignore`.

    Scans, empty files and other formats are skipped and named; the caller should pass that on.
    So are emails, sheets and slides that are damaged or locked, as some are in any real matter.
    Any other damaged document, or a folder with nothing to read, raises `InputError`.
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
        except InputError as error:
            if file.suffix in SUFFIXES and not isinstance(error, UnreadableError):
                raise
            skipped.append((name, str(error)))
    return Shelf(tuple(documents), tuple(skipped))


class _Opener:
    """Reads a file, and after it whatever is attached to it."""

    def __init__(self, show_changes: bool) -> None:
        self._show_changes, self._opened = show_changes, 0

    def open(self, file: File, depth: int) -> Contents:
        contents = self._with_attachments(self._read(file), depth)
        if not markup.has_words(contents.text):
            cause = f": {contents.gaps[0]}" if contents.gaps else ""
            raise UnreadableError(f"{file.name} has no text{cause}.")
        return contents

    def _read(self, file: File) -> Contents:
        if file.suffix in TEXT_SUFFIXES:
            text = decode_text(file.data, file.name)
            heading = _HEADING.match(text)
            return Contents(text, heading[1] if heading else "")
        if file.suffix not in _READERS:
            newer = _SAVE_AS.get(file.suffix)
            advice = f"Save it as {newer}." if newer else f"Only {_FORMATS} are."
            raise UnreadableError(f"{file.name} is in a format that is not read. {advice}")
        read = resolve_name(f"mootbox_legal.documents.{_READERS[file.suffix]}")
        contents: Contents = read(file, show_changes=self._show_changes)
        return contents

    def _with_attachments(self, contents: Contents, depth: int) -> Contents:
        texts, gaps = [contents.text], list(contents.gaps)
        for each in contents.attachments:
            try:
                inner = self._attachment(each, depth + 1)
            except InputError as error:
                cause = str(error).partition(". Only ")[0].rstrip(".")
                texts.append(markup.unread(f"the attachment {cause}"))
                gaps.append(f"the attachment {cause}")
            else:
                texts.append(f"[Attachment: {each.name}]\n{inner.text.strip()}")
                texts.append(f"[End of {each.name}]")
                gaps += [f"in the attachment {each.name}, {gap}" for gap in inner.gaps]
        return Contents(markup.paragraphs(texts), contents.title, gaps)

    def _attachment(self, each: File | Attached, depth: int) -> Contents:
        self._opened += 1
        if self._opened > _MOST_ATTACHMENTS or depth > _DEEPEST:
            raise InputError(f"{each.name} is past the limit on attachments.")
        if isinstance(each, File):
            return self.open(each, depth)
        return self._with_attachments(each.contents, depth)
