"""What an agent asks to insert, checked and turned into paragraphs."""

from __future__ import annotations

import copy
import re
from dataclasses import dataclass
from itertools import count

from mootbox import ToolError
from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.xml import CELL, ID, ROW, RUN, SDT, SDT_CONTENT, TABLE, VAL, Element, P, W
from mootbox_word.editing import insertion
from mootbox_word.model.control import Control, set_setting
from mootbox_word.model.document import Document

_UNWRITABLE = re.compile("[\x00-\x08\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MAX_DEPTH = 40
_NEEDS_OTHER_PARTS = tuple(W + f"{kind}Reference" for kind in ("footnote", "endnote", "comment"))
_BLOCK_HOLDERS = {W + "body", CELL, xml.TEXT_BOX}
_PARENTS = {P: _BLOCK_HOLDERS, TABLE: _BLOCK_HOLDERS, ROW: {TABLE}, CELL: {ROW}, RUN: {P}}


def invalid(message: str) -> ToolError:
    return ToolError(message, code="InvalidArgument")


@dataclass(frozen=True)
class Content:
    lines: list[str]
    blocks: list[Element] | None = None
    """Paragraphs with their own formatting. Plain lines take that of the text around them."""

    @property
    def is_empty(self) -> bool:
        return self.lines == [""] and self.blocks is None

    def build(self, formatting: Element | None) -> list[Element]:
        if self.blocks is not None:
            return [copy.deepcopy(block) for block in self.blocks]
        return [insertion.paragraph_of(line, formatting) for line in self.lines]

    def fit(self, control: Control | None) -> Content:
        """The content as this control can hold it."""
        if control is None or self.is_empty:
            return self
        if control.type in ("CheckBox", "Picture"):
            raise invalid(f"A {control.type} control holds no text.")
        text = "\v".join(self.lines)
        if control.type == "DropDownList" and text not in control.choices:
            raise invalid("A DropDownList control takes only one of its list items.")
        if control.one_paragraph:
            return Content([text if control.allows_line_breaks else text.replace("\v", " ")])
        return self


def from_text(text: str) -> Content:
    if found := _UNWRITABLE.search(text):
        raise invalid(f"A document cannot hold the character U+{ord(found[0]):04X}.")
    return Content(re.split(r"\r\n|\r|\n", text))


def from_ooxml(ooxml: str, document: Document) -> Content:
    """Read a flat OPC package, a w:document, a w:body, or bare paragraphs and tables."""
    bare = re.sub(r"<\?xml[^>]*\?>", "", ooxml.lstrip("\ufeff"), count=1)
    wrapped = f'<w:body xmlns:w="{xml.W_URI}" xmlns:r="{xml.R_URI}">{bare}</w:body>'
    try:
        root = xml.parse(wrapped.encode("utf-8", "surrogatepass"))
    except xml.XmlError as error:
        raise invalid(f"The OOXML cannot be read, as {error}.") from None
    body = next(root.iterdescendants(W + "body"), root)
    if len(body) and all(node.tag == RUN for node in body):
        paragraph = xml.make("p")
        paragraph.extend(list(body))
        body.append(paragraph)
    for section in list(body.iter(xml.SECTION)):
        xml.discard(section)
    blocks = list(body.iterchildren(P, TABLE, SDT))
    if not any(True for _ in body.iter(P)):
        raise invalid("The OOXML holds no paragraph.")
    _validate(body)
    _renumber_controls(body, document)
    for block in blocks:
        block.tail = None
    return Content([slots.text_between(slots.atoms(each)) for each in body.iter(P)], blocks)


def _validate(body: Element) -> None:
    for node in body.iterdescendants():
        refers_out = any(str(name).startswith(xml.R) for name in node.attrib)
        if refers_out or node.tag in _NEEDS_OTHER_PARTS:
            message = "OOXML that refers to pictures, links, notes or comments is not supported."
            raise ToolError(message, code="NotImplemented")
        if sum(1 for _ in node.iterancestors()) > _MAX_DEPTH:
            raise invalid(f"The OOXML is nested more than {_MAX_DEPTH} levels deep.")
        holder = next(node.iterancestors(P, TABLE, ROW, *_BLOCK_HOLDERS), body)
        parent = xml.parent_of(node).tag
        misplaced = holder.tag not in _PARENTS.get(node.tag, {holder.tag})
        misplaced |= node.tag in (*_PARENTS, SDT) and parent in (RUN, SDT, xml.PPR, xml.RPR)
        misplaced |= node.tag == xml.TEXT and parent != RUN
        misplaced |= node.tag == SDT_CONTENT and parent != SDT
        if misplaced or (node.tag == CELL and next(node.iter(P), None) is None):
            raise invalid(f"The OOXML is not valid at its w:{xml.local(node.tag)} element.")


def _renumber_controls(body: Element, document: Document) -> None:
    """Word gives a pasted control a new id if its own is taken."""
    taken = {control.id for control in document.controls.values()}
    free = (str(number) for number in count(1) if str(number) not in taken)
    for control in body.iter(SDT):
        stated = set_setting(control, ID)
        if stated.get(VAL) is None or stated.get(VAL) in taken:
            stated.set(VAL, next(free))
        taken.add(stated.get(VAL, ""))
