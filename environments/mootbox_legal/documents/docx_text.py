"""The text of a Word file, wherever in the file it stands."""

import re
from collections.abc import Iterable, Iterator

from mootbox.kit import File, excerpt
from mootbox_legal.documents import markup
from mootbox_legal.documents.docx_wording import Wording, is_deleted_row
from mootbox_legal.documents.drawings import Drawings
from mootbox_legal.documents.markup import DELETED, Cell, Contents, MarkedText
from mootbox_legal.documents.office import OfficeFile
from mootbox_legal.docx import slots, tables, xml
from mootbox_legal.docx.numbering import Numbers
from mootbox_legal.docx.xml import ID, PPR, RPR, Element, P, W

_NOT_MERGED = "[Embedded content is not read here. Open the file in Word and save it, to merge it.]"
_PROPERTIES = frozenset(W + name for name in ("sdtPr", "sdtEndPr", "tcPr", "sectPr"))
_COMMENT_START, _COMMENT_END = W + "commentRangeStart", W + "commentRangeEnd"
_EMBEDDED = frozenset({W + "drawing", W + "object"})


def read_docx(file: File, *, show_changes: bool) -> Contents:
    reader = _Reader(OfficeFile(file), show_changes)
    return Contents(reader.text(), reader.file.title, reader.drawings.gaps)


class _Reader:
    """Reads as if the tracked changes were accepted, or with them marked up."""

    def __init__(self, file: OfficeFile, show_changes: bool) -> None:
        self.file = file
        self.drawings = Drawings(file)
        self._show_changes = show_changes
        self._main = file.main("word/document.xml", "document", "Word document")
        self._numbering = next(self._roots("numbering"), None)
        self._style_sheet = next(self._roots("styles"), None)
        self._body = file.root(self._main)
        self._wording = Wording(self._body, self._style_sheet, show_changes=show_changes)
        self._commented: dict[str, str] = {}
        self._open_comments: set[str] = set()

    def text(self) -> str:
        sections = [self._story(self._body)]
        for kind in self._wording.note_marks:
            sections.append(markup.section(kind.title(), markup.paragraphs(self._notes_of(kind))))
        for kind in ("header", "footer"):
            texts = dict.fromkeys(map(self._story, self._roots(kind)))
            sections.append(markup.section(kind.title(), markup.paragraphs(texts)))
        # A comment is a reviewer's remark, not the document's text.
        if self._show_changes:
            sections.append(markup.section("Comments", markup.paragraphs(self._comments())))
        return markup.paragraphs(sections)

    def _roots(self, kind: str) -> Iterator[Element]:
        usual = re.compile(rf"{re.escape(self._main.rpartition('/')[0])}/{kind}\d*\.xml")
        names = self.file.related(self._main, kind) or filter(usual.fullmatch, self.file.parts)
        return map(self.file.root, sorted(set(names)))

    def _story(self, root: Element) -> str:
        self._start_story()
        return markup.tidy(self._blocks(root))

    def _start_story(self) -> None:
        self._numbers = Numbers(self._numbering, self._style_sheet)
        self._continued = False

    def _notes_of(self, kind: str) -> Iterator[str]:
        self._start_story()
        notes = {note.get(ID, ""): note for root in self._roots(kind) for note in root}
        marks = self._wording.note_marks[kind]
        for id_, mark in marks.items():
            if id_ in notes and (text := markup.tidy(self._blocks(notes[id_]))):
                yield f"{mark} {text}"

    def _comments(self) -> Iterator[str]:
        self._start_story()
        for root in self._roots("comments"):
            for each in root:
                about = excerpt(self._commented.get(each.get(ID, ""), ""), 80)
                yield markup.comment(self._blocks(each), each.get(W + "author", ""), about)

    def _blocks(self, parent: Iterable[Element]) -> str:
        return "".join([self._block(child) for child in parent])

    def _block(self, element: Element) -> str:
        tag = element.tag
        if tag == P:
            return self._paragraph(element)
        if tag == xml.TABLE:
            return self._table(element)
        if tag == xml.ALTERNATE:
            # Each branch says the same thing, for a different version of Word.
            return next(filter(None, map(self._blocks, element)), "")
        if tag == W + "altChunk":
            self.drawings.gaps.append("content that Word has yet to merge is not read")
            return f"{_NOT_MERGED}\n\n"
        if tag in _PROPERTIES or (tag in xml.REMOVALS and not self._show_changes):
            return ""
        self._follow_comments(element)
        text = self._blocks(element)
        # A header's pictures are a letterhead.
        if tag in _EMBEDDED and not text and element.getroottree().getroot() is self._body:
            text = self.drawings.text(element, self._main)
            return text and f"\n\n{text}\n\n"
        if tag in xml.REMOVALS and text.strip():
            return f"{self._deleted(text.strip())}\n\n"
        return f"\n\n{text}\n\n" if tag == xml.TEXT_BOX else text

    def _paragraph(self, paragraph: Element) -> str:
        # Deleting a paragraph's mark joins it to the next.
        mark = xml.child(xml.child(paragraph, PPR), RPR)
        joined = mark is not None and any(each.tag in xml.REMOVALS for each in mark)
        gone = joined or any(map(is_deleted_row, paragraph.iterancestors(xml.ROW)))
        label = "" if gone else self._numbers.next_label(paragraph)
        continued, text = self._continued, markup.marked(self._spans(paragraph))
        if joined and not self._show_changes:
            self._continued = continued or bool(text)
            return text
        self._continued = False
        return f"{label} {text}\n\n" if label and text.strip() and not continued else f"{text}\n\n"

    def _spans(self, paragraph: Element) -> Iterator[MarkedText]:
        for atom in slots.atoms(paragraph):
            span = self._wording.span(atom, paragraph)
            is_shown = self._show_changes or DELETED not in span.marks
            if span.text:
                for id_ in self._open_comments:
                    self._commented[id_] = (self._commented.get(id_, "") + atom.text)[:200]
            elif is_shown and atom.kind in ("object", "marker"):
                span = span._replace(text=self._block(atom.node))
            yield span

    def _follow_comments(self, marker: Element) -> None:
        if marker.tag == _COMMENT_START and len(self._open_comments) < 100:
            self._open_comments.add(marker.get(ID, ""))
        elif marker.tag == _COMMENT_END:
            self._open_comments.discard(marker.get(ID, ""))

    def _table(self, table: Element) -> str:
        rows = [r for r in tables.rows(table) if self._show_changes or not is_deleted_row(r)]
        grid = [[self._cell(cell) for cell in tables.cells(row)] for row in rows]
        lines = (
            self._deleted(line) if is_deleted_row(row) else line
            for row, line in zip(rows, markup.table_lines(grid), strict=True)
        )
        return "\n\n" + "\n".join(filter(None, lines)) + "\n\n"

    def _cell(self, cell: tables.GridCell) -> Cell:
        text = self._blocks(cell.node)
        if cell.node.find(f"{W}tcPr/{W}cellDel") is not None:
            text = self._deleted(text.strip()) if self._show_changes else ""
        return Cell(text, cell.column, cell.span, cell.continues)

    @staticmethod
    def _deleted(text: str) -> str:
        return f"[{DELETED}: {text}]" if text and f"[{DELETED}: " not in text else text
