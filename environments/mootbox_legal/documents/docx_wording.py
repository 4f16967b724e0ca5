"""A Word paragraph as it reads. The Vault's documents and the Word tools both use this."""

from functools import cached_property

from mootbox_legal.documents import markup
from mootbox_legal.documents.markup import DELETED, INSERTED, MarkedText
from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.numbering import spell
from mootbox_legal.docx.slots import Atom
from mootbox_legal.docx.styles import Styles
from mootbox_legal.docx.xml import ID, PPR, VAL, Element, W
from mootbox_legal.symbol_fonts import as_drawn

_RISES = {"superscript": 1, "subscript": -1}
_TOO_SMALL_TO_READ = 4  # half-points
_WHITE = ("FFFFFF", "ffffff")
_NOTE_FORMATS = {"footnotes": "decimal", "endnotes": "lowerRoman"}


class Wording:
    """`main` and `styles` are the roots of those parts."""

    def __init__(self, main: Element, styles: Element | None, *, show_changes: bool = False):
        self._main, self._styles, self._show_changes = main, Styles(styles), show_changes

    def text(self, paragraph: Element) -> str:
        """With note marks, and with raised, struck and hidden text marked. It has no number."""
        return markup.marked(self.span(atom, paragraph) for atom in slots.atoms(paragraph))

    def span(self, atom: Atom, paragraph: Element) -> MarkedText:
        """A deletion that is not shown has its mark, and no text."""
        revisions = (each.tag for each in atom.around if each.tag in xml.REVISIONS)
        changes = frozenset(DELETED if tag in xml.REMOVALS else INSERTED for tag in revisions)
        if not self._show_changes:
            if DELETED in changes:
                return MarkedText("", changes)
            changes = frozenset()
        if kind := xml.NOTE_REFERENCES.get(atom.node.tag):
            return MarkedText(self.note_marks[kind].get(atom.node.get(ID, ""), ""), changes)
        if not atom.text:
            return MarkedText("", changes)
        run = xml.parent_of(atom.node)
        look, text = self._styles.look(run, paragraph), atom.text.translate(slots.AS_READ)
        if atom.node.tag == xml.TEXT and run.find(f"{xml.RPR}/{W}rFonts") is None:
            font = look[W + "rFonts"].get(W + "ascii", "") if W + "rFonts" in look else ""
            text = as_drawn(text, font)
        return MarkedText(text, changes | self._marks(look, text, paragraph))

    @cached_property
    def note_marks(self) -> dict[str, dict[str, str]]:
        """By kind and id. Notes count in the order of their references: ids vary with each save."""
        marks: dict[str, dict[str, str]] = {kind: {} for kind in _NOTE_FORMATS}
        for reference in self._main.iter(*xml.NOTE_REFERENCES):
            if self._show_changes or not is_deleted(reference):
                kind = xml.NOTE_REFERENCES[reference.tag]
                number = spell(len(marks[kind]) + 1, _NOTE_FORMATS[kind])
                marks[kind].setdefault(reference.get(ID, ""), f"[^{number}]")
        return marks

    def _marks(self, look: dict[str, Element], text: str, paragraph: Element) -> frozenset[str]:
        def value(name: str) -> str:
            return look[W + name].get(VAL, "") if W + name in look else ""

        # A few characters that are moved up by hand are a note mark too.
        is_moved = xml.integer(value("position"), 0) >= 4 and len(text) < 4
        return markup.marks_of(
            hidden=xml.is_on(look.get(W + "vanish"))
            or 0 < xml.integer(value("sz"), 0) <= _TOO_SMALL_TO_READ
            or (value("color") in _WHITE and not self._has_backdrop(look, paragraph)),
            struck=xml.is_on(look.get(W + "strike")) or xml.is_on(look.get(W + "dstrike")),
            rise=_RISES.get(value("vertAlign"), is_moved),
        )

    def _has_backdrop(self, look: dict[str, Element], paragraph: Element) -> bool:
        """Whether white text may show. A table's style or a shape may give it a colour."""
        holders = (paragraph, *self._styles.of_paragraph(paragraph).values())
        shadings = [look.get(W + "shd"), *(each.find(f"{PPR}/{W}shd") for each in holders)]
        return (
            W + "highlight" in look
            or any(s is not None and s.get(W + "fill") not in ("auto", *_WHITE) for s in shadings)
            or next(paragraph.iterancestors(xml.CELL, xml.TEXT_BOX), None) is not None
            or xml.child(self._main, W + "background") is not None
        )


def is_deleted_row(row: Element) -> bool:
    return xml.child(xml.child(row, W + "trPr"), xml.DEL) is not None


def is_deleted(node: Element) -> bool:
    """Whether it stands in a tracked deletion, or in a deleted row."""
    around = node.iterancestors(xml.ROW, *xml.REMOVALS)
    return any(each.tag != xml.ROW or is_deleted_row(each) for each in around)
