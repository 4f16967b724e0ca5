"""The text of a Word file, wherever in the file it stands."""

import re
from collections.abc import Iterable, Iterator

from mootbox.kit import File, excerpt
from mootbox_legal.documents import markup
from mootbox_legal.documents.markup import DELETED, INSERTED, Cell, Reading, Span
from mootbox_legal.documents.office import OfficeFile
from mootbox_legal.docx import slots, tables, xml
from mootbox_legal.docx.numbering import Numbers, spell
from mootbox_legal.docx.styles import Styles
from mootbox_legal.docx.xml import ID, PPR, RPR, VAL, Element, P, W

_PLAIN = str.maketrans({"\v": "\n", "\u2011": "-", "\u00ad": None})
_RISES = {"superscript": 1, "subscript": -1}
_NOT_MERGED = "[Embedded content is not read here. Open the file in Word and save it, to merge it.]"
_PROPERTIES = frozenset(W + name for name in ("sdtPr", "sdtEndPr", "tcPr", "sectPr"))
_COMMENT_START, _COMMENT_END = W + "commentRangeStart", W + "commentRangeEnd"
_TOO_SMALL_TO_READ = 4  # half-points
_WHITE = ("FFFFFF", "ffffff")


def read_docx(file: File, *, show_changes: bool) -> Reading:
    reader = _Reader(OfficeFile(file), show_changes)
    return Reading(reader.text(), reader.file.title, list(dict.fromkeys(reader.gaps)))


class _Reader:
    """Reads as if the tracked changes were accepted, or with them marked up."""

    def __init__(self, file: OfficeFile, show_changes: bool) -> None:
        self.file = file
        self.gaps: list[str] = []
        self._show_changes = show_changes
        self._main = file.main("word/document.xml", "document", "Word document")
        self._numbering = next(self._roots("numbering"), None)
        self._style_sheet = next(self._roots("styles"), None)
        self._styles = Styles(self._style_sheet)
        self._notes: dict[str, dict[str, str]] = {"footnotes": {}, "endnotes": {}}
        self._deleted_notes: set[tuple[str, str]] = set()
        self._commented: dict[str, str] = {}
        self._open_comments: set[str] = set()

    def text(self) -> str:
        sections = [self._story(self.file.root(self._main))]
        for kind in self._notes:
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
        for id_ in dict.fromkeys([*self._notes[kind], *notes]):
            is_gone = (kind, id_) in self._deleted_notes and id_ not in self._notes[kind]
            if id_ in notes and not is_gone and (text := markup.tidy(self._blocks(notes[id_]))):
                yield f"{self._note_mark(kind, id_)} {text}"

    def _note_mark(self, kind: str, id_: str) -> str:
        """Notes count in the order of their references. Their ids depend on what saved the file."""
        marks = self._notes[kind]
        style = "decimal" if kind == "footnotes" else "lowerRoman"
        return marks.setdefault(id_, f"[^{spell(len(marks) + 1, style)}]")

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
            self.gaps.append("content that Word has yet to merge is not read")
            return f"{_NOT_MERGED}\n\n"
        if tag in _PROPERTIES or (tag in xml.REMOVALS and not self._show_changes):
            return ""
        self._follow_comments(element)
        text = self._blocks(element)
        if tag in xml.REMOVALS and text.strip():
            return f"{self._deleted(text.strip())}\n\n"
        return f"\n\n{text}\n\n" if tag == xml.TEXT_BOX else text

    def _paragraph(self, paragraph: Element) -> str:
        # Deleting a paragraph's mark joins it to the next.
        mark = xml.child(xml.child(paragraph, PPR), RPR)
        joined = mark is not None and any(each.tag in xml.REMOVALS for each in mark)
        gone = joined or any(map(_is_deleted_row, paragraph.iterancestors(xml.ROW)))
        label = "" if gone else self._numbers.next_label(paragraph)
        continued, text = self._continued, markup.marked(self._spans(paragraph))
        if joined and not self._show_changes:
            self._continued = continued or bool(text)
            return text
        self._continued = False
        return f"{label} {text}\n\n" if label and text.strip() and not continued else f"{text}\n\n"

    def _spans(self, paragraph: Element) -> Iterator[Span]:
        for atom in slots.atoms(paragraph):
            node = atom.node
            revisions = (each.tag for each in atom.around if each.tag in xml.REVISIONS)
            changes = frozenset(DELETED if tag in xml.REMOVALS else INSERTED for tag in revisions)
            kind = xml.NOTE_REFERENCES.get(node.tag)
            if not self._show_changes:
                if DELETED in changes:
                    self._deleted_notes.update([(kind, node.get(ID, ""))] if kind else [])
                    continue
                changes = frozenset()
            if kind:
                yield Span(self._note_mark(kind, node.get(ID, "")), changes)
            elif atom.text:
                for id_ in self._open_comments:
                    self._commented[id_] = (self._commented.get(id_, "") + atom.text)[:200]
                look = self._look(xml.parent_of(node), paragraph)
                yield Span(atom.text.translate(_PLAIN), changes | look)
            elif atom.kind in ("object", "marker"):
                yield Span(self._block(node), changes)

    def _follow_comments(self, marker: Element) -> None:
        if marker.tag == _COMMENT_START and len(self._open_comments) < 100:
            self._open_comments.add(marker.get(ID, ""))
        elif marker.tag == _COMMENT_END:
            self._open_comments.discard(marker.get(ID, ""))

    def _look(self, run: Element, paragraph: Element) -> frozenset[str]:
        look = self._styles.look(run, paragraph)

        def value(name: str) -> str:
            return look[W + name].get(VAL, "") if W + name in look else ""

        # Smaller type that is moved up by hand is a note mark too.
        moved = (
            xml.integer(value("position"), 0) >= 4 and len("".join(map(str, run.itertext()))) < 4
        )
        return markup.marks_of(
            hidden=xml.is_on(look.get(W + "vanish"))
            or 0 < xml.integer(value("sz"), 0) <= _TOO_SMALL_TO_READ
            or (value("color") in _WHITE and not self._has_backdrop(look, paragraph)),
            struck=xml.is_on(look.get(W + "strike")) or xml.is_on(look.get(W + "dstrike")),
            rise=_RISES.get(value("vertAlign"), moved),
        )

    def _has_backdrop(self, look: dict[str, Element], paragraph: Element) -> bool:
        """Whether white text may show. A table's style or a shape may give it a colour."""
        holders = (paragraph, *self._styles.of_paragraph(paragraph).values())
        shadings = [look.get(W + "shd"), *(each.find(f"{PPR}/{W}shd") for each in holders)]
        return (
            W + "highlight" in look
            or any(s is not None and s.get(W + "fill") not in ("auto", *_WHITE) for s in shadings)
            or next(paragraph.iterancestors(xml.CELL, xml.TEXT_BOX), None) is not None
            or xml.child(self.file.root(self._main), W + "background") is not None
        )

    def _table(self, table: Element) -> str:
        rows = [r for r in tables.rows(table) if self._show_changes or not _is_deleted_row(r)]
        grid = [[self._cell(cell) for cell in tables.cells(row)] for row in rows]
        lines = (
            self._deleted(line) if _is_deleted_row(row) else line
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


def _is_deleted_row(row: Element) -> bool:
    return xml.child(xml.child(row, W + "trPr"), xml.DEL) is not None
