"""A paragraph as a row of atoms, and the slots between them where a cursor can stand.

A character takes one slot, and so does an object, a field's bracket and each edge of a control.
A form field's value and an equation read as text, a slot a character, but cannot be split.
"Just inside" and "just outside" a control are therefore different slots at one text offset.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from mootbox_legal.docx import marks, xml
from mootbox_legal.docx.xml import RPR, RUN, SDT, SDT_CONTENT, TEXT, Element, W
from mootbox_legal.symbol_fonts import as_drawn

Kind = Literal["text", "open", "close", "object", "field", "marker"]

FIELD_CHAR, FIELD_TYPE = W + "fldChar", W + "fldCharType"
FIELD_CODES = frozenset({W + "instrText", W + "delInstrText"})
AS_READ = str.maketrans({"\v": "\n", "\u2011": "-", "\u00ad": None})
"""Word's line break and special hyphens, as they stand in plain text."""
CHARACTERS = {
    W + "tab": "\t",
    W + "ptab": "\t",
    W + "br": "\v",
    W + "cr": "\v",
    W + "noBreakHyphen": "\u2011",
    W + "softHyphen": "\u00ad",
}
SYMBOL = W + "sym"
_FONTS, _LATIN = W + "rFonts", W + "ascii"
_TEXTS = frozenset({TEXT, W + "delText"})
_RUN_MARKERS = FIELD_CODES | {
    W + name for name in ("commentReference", "annotationRef", "footnoteRef", "endnoteRef")
}
WRAPPERS = xml.REVISIONS | {
    W + name for name in ("hyperlink", "fldSimple", "smartTag", "customXml", "dir", "bdo")
}
_SKIPPED = frozenset({xml.PPR, RPR, W + "proofErr", W + "lastRenderedPageBreak"})


class Atom(NamedTuple):
    kind: Kind
    node: Element
    text: str
    slot: int
    width: int
    """The slots it takes: none for a marker, or for content that is a tracked deletion."""
    around: tuple[Element, ...]
    """The controls, revisions and links that hold it within the paragraph, outermost first."""

    @property
    def controls(self) -> list[Element]:
        return [element for element in self.around if element.tag == SDT]


def atoms(paragraph: Element) -> list[Atom]:
    found: list[Atom] = []
    _walk(paragraph, (), 0, found, deleted=False)
    return found


def _walk(
    parent: Element, around: tuple[Element, ...], slot: int, found: list[Atom], *, deleted: bool
) -> int:
    kind: Kind
    font = None
    for node in parent:
        tag = node.tag
        if tag in _SKIPPED:
            if tag == RPR and (fonts := xml.child(node, _FONTS)) is not None:
                font = fonts.get(_LATIN)
        elif tag == RUN:
            slot = _walk(node, around, slot, found, deleted=deleted)
        elif tag in _TEXTS or tag in CHARACTERS or tag == SYMBOL:
            text = CHARACTERS.get(tag) or _text(node, font)
            if text:
                width = 0 if deleted else len(text)
                found.append(Atom("text", node, text, slot, width, around))
                slot += width
        elif tag == SDT:
            found.append(Atom("open", node, "", slot, 1, around))
            slot += 1
            if (content := xml.child(node, SDT_CONTENT)) is not None:
                slot = _walk(content, (*around, node), slot, found, deleted=deleted)
            found.append(Atom("close", node, "", slot, 1, around))
            slot += 1
        elif tag in WRAPPERS and (len(node) or tag != W + "fldSimple"):
            slot = _walk(node, (*around, node), slot, found, deleted=deleted or tag in xml.REMOVALS)
        elif tag == xml.ALTERNATE and parent.tag != RUN:
            if (branch := xml.chosen(node)) is not None:
                slot = _walk(branch, around, slot, found, deleted=deleted)
        else:
            if tag == FIELD_CHAR:
                kind = "field"
            elif parent.tag == RUN:
                kind = "marker" if tag in _RUN_MARKERS else "object"
            else:
                kind = "marker" if tag.startswith(W) else "object"
            text = marks.form_value(node) if kind == "field" else marks.object_text(node)
            width = 0 if kind == "marker" or deleted else len(text) or 1
            found.append(Atom(kind, node, text, slot, width, around))
            slot += width
    return slot


def _text(node: Element, font: str | None) -> str:
    if node.tag == SYMBOL:
        return marks.symbol(node)
    # Word shows a newline in the XML as a space; a real break is an element.
    text = (node.text or "").replace("\n", " ").replace("\r", " ")
    return as_drawn(text, font) if font else text


def length(row: list[Atom]) -> int:
    return row[-1].slot + row[-1].width if row else 0


def text_between(row: Iterable[Atom], start: int = 0, end: int | None = None) -> str:
    return "".join(
        atom.text[max(start - atom.slot, 0) : None if end is None else max(end - atom.slot, 0)]
        for atom in row
        if atom.width
    )


def controls_at(row: list[Atom], slot: int) -> list[Element]:
    """The run-level controls around a slot, outermost first."""
    stack: list[Element] = []
    for atom in row:
        if atom.slot >= slot:
            break
        if atom.kind == "open":
            stack.append(atom.node)
        elif atom.kind == "close":
            stack.pop()
    return stack


def slot_of(row: list[Atom], offset: int, start: int, end: int, *, last: bool = False) -> int:
    """The slot `offset` characters after `start`: at an edge, outside the control or field."""
    candidates = [(0, start)] if offset == 0 else []
    seen = depth = 0
    for atom in row:
        if not atom.width or atom.slot + atom.width <= start or atom.slot >= end:
            continue
        if seen < offset < seen + len(atom.text):
            return atom.slot + offset - seen
        seen += len(atom.text)
        bracket = atom.node.get(FIELD_TYPE) if atom.kind == "field" else atom.kind
        depth += (bracket in ("open", "begin")) - (bracket in ("close", "end"))
        if seen == offset:
            candidates.append((depth, atom.slot + atom.width))
    return min(candidates, key=lambda each: (each[0], -each[1] if last else each[1]))[1]


def slot_of_character(row: list[Atom], offset: int) -> int:
    """The slot just before the character at this offset."""
    for atom in row:
        if atom.width:
            if offset < len(atom.text):
                return atom.slot + offset
            offset -= len(atom.text)
    return length(row)
