"""A story as lines of tokens: everything that it says, however its runs happen to be split."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.slots import Atom
from mootbox_legal.docx.xml import CELL, PPR, ROW, RPR, RUN, SDT, SECTION, TABLE, Element, P, W
from mootbox_word.diff import fields
from mootbox_word.diff.appearance import Appearance
from mootbox_word.diff.canonical import Canon
from mootbox_word.model.control import PLACEHOLDER_SHOWN, setting
from mootbox_word.model.story import Story

Kind = Literal[
    "text", "code", "open", "close", "object", "field", "marker", "paragraph", "section", "layout"
]
PROMPT = "placeholder"
_LAYOUT = {TABLE: "table", ROW: "row", CELL: "cell", W + "customXml": "custom XML"}
_LAYOUT_PROPERTIES = frozenset(
    W + name for name in ("tblPr", "tblGrid", "tblPrEx", "trPr", "tcPr", "customXmlPr")
)
_NOTES_OWN_MARKS = ("footnoteRef", "endnoteRef", "annotationRef")
_UNSEEN_WRAPPERS = {SDT, *xml.REVISIONS, W + "fldSimple", W + "smartTag"}
_NAMES = {
    "drawing": "a picture or shape",
    "pict": "a picture or shape",
    "AlternateContent": "a picture or shape",
    "object": "an embedded object",
    "oMath": "an equation",
    "oMathPara": "an equation",
    "sym": "a symbol",
    "footnoteReference": "a footnote's reference",
    "endnoteReference": "an endnote's reference",
    "commentRangeStart": "a comment's anchor",
    "commentRangeEnd": "a comment's anchor",
    "commentReference": "a comment's anchor",
    "permStart": "the start of a permitted range",
    "permEnd": "the end of a permitted range",
    "altChunk": "an imported file",
}


class Token(NamedTuple):
    kind: Kind
    text: str
    """The text itself, or what the thing is called."""
    style: str
    state: str
    """The tracked changes that apply to it, or that a control shows its placeholder."""
    node: Element
    paragraph: int
    slot: int
    """-1 for what stands between paragraphs; `paragraph` is then the next one."""
    controls: tuple[Element, ...]
    """Innermost first."""

    @property
    def deleted(self) -> bool:
        return "deletion" in self.state

    @property
    def revisions(self) -> dict[str, Element]:
        """The elements that record it as inserted or deleted, by their part of its `state`."""
        marks = [mark for mark in self.state.split() if mark != PROMPT]
        if self.kind == "paragraph":
            nodes = list(self.node.iterfind(f"{PPR}/{RPR}/*"))
        else:
            nodes = list(takewhile(lambda each: each.tag != P, self.node.iterancestors()))[::-1]
        return dict(zip(marks, (each for each in nodes if each.tag in xml.REVISIONS), strict=False))

    @property
    def live(self) -> bool:
        """Whether a reader of the text, with tracked changes accepted, meets it."""
        return self.kind not in ("marker", "code") and not self.deleted


Line = list[Token]


def key(line: Iterable[Token]) -> tuple[tuple[object, ...], ...]:
    return tuple(token[:4] for token in line)


def text_of(tokens: Iterable[Token]) -> str:
    return "".join(
        token.text if token.kind == "text" else "\n" * (token.kind == "paragraph")
        for token in tokens
    )


def merged(tokens: Iterable[Token]) -> Line:
    line: Line = []
    for (kind, *_), group in groupby(tokens, lambda token: (token.kind, token.style, token.state)):
        alike = list(group)
        if kind in ("text", "code") and len(alike) > 1:
            alike = [alike[0]._replace(text="".join(token.text for token in alike))]
        line += alike
    return line


def cut(token: Token, start: int, end: int | None = None) -> Token:
    slot = token.slot if token.deleted else token.slot + start
    return token._replace(text=token.text[start:end], slot=slot)


class Tokeniser:
    def __init__(self, story: Story, canon: Canon) -> None:
        self._story = story
        self._canon = canon
        self._appearance = Appearance(canon)
        self._next = 0

    def lines(self, blocks: list[Element]) -> list[Line]:
        """A line for each paragraph, and for each thing between paragraphs."""
        self._next = self._story.paragraphs_before(blocks[0]) if blocks else 0
        return list(self._blocks(blocks, ()))

    def _blocks(self, blocks: Iterable[Element], controls: tuple[Element, ...]) -> Iterator[Line]:
        def line(kind: Kind, text: str, style: str, node: Element, state: str = "") -> Line:
            return [Token(kind, text, style, state, node, self._next, -1, controls)]

        for node in blocks:
            if node.tag == P:
                yield self._paragraph(node, controls)
                self._next += 1
            elif node.tag == SDT:
                yield line("open", "", self._properties(node), node, _prompt(node))
                for content in node.iterchildren(xml.SDT_CONTENT):
                    yield from self._blocks(content, (node, *controls))
                yield line("close", "", "", node)
            elif name := _LAYOUT.get(node.tag):
                yield line("layout", name, self._appearance.of_layout(node), node)
                yield from self._blocks(node, controls)
                yield line("layout", "", name, node)
            elif node.tag == xml.ALTERNATE:
                if (branch := xml.chosen(node)) is not None:
                    yield from self._blocks(branch, controls)
            elif node.tag == SECTION:
                if layout := self._appearance.of_section(node):
                    yield line("section", "the page set-up", layout, node)
            elif node.tag in xml.REVISIONS:
                yield line("marker", "a tracked change", self._canon.attributes(node), node)
                yield from self._blocks(node, controls)
            elif node.tag not in _LAYOUT_PROPERTIES and (marker := self._marker(node)):
                yield line("marker", *marker, node)

    def _properties(self, control: Element) -> str:
        # Word gives a control an id if it has none, so after a save ids are compared apart.
        apart = (PLACEHOLDER_SHOWN, xml.ID) if self._canon.resaved else (PLACEHOLDER_SHOWN,)
        stated = self._canon.of(xml.child(control, xml.SDT_PR), without=apart)
        return stated + self._canon.of(xml.child(control, W + "sdtEndPr"))

    def _marker(self, node: Element) -> tuple[str, str] | None:
        name, style = xml.local(node.tag), self._canon.of(node)
        if name.startswith("bookmark"):
            bookmark = self._canon.bookmarks.get(node.get(xml.ID))
            return (f"the bookmark “{bookmark}”", style) if style else None
        if name in _NOTES_OWN_MARKS:
            return None
        if node.tag == xml.PERM_END and node.get(xml.ID) not in self._canon.permissions:
            style += " unmatched"
        return (_NAMES.get(name, f"a w:{name} element"), style) if style else None

    def _paragraph(self, node: Element, controls: tuple[Element, ...]) -> Line:
        number = self._next
        row = self._story.row(number)
        said = fields.spelt_out(row, without_live_results=self._canon.resaved)
        line = merged(filter(None, (self._atom(atom, node, controls) for atom in said)))
        line = [t._replace(text=" ".join(t.text.split())) if t.kind == "code" else t for t in line]
        properties = xml.child(node, PPR)
        mark = xml.child(properties, RPR)
        style = self._appearance.of_paragraph(node)
        state = "" if mark is None else self._revisions(mark)
        end = slots.length(row)
        line.append(Token("paragraph", "", style, state, node, number, end, controls))
        if (section := xml.child(properties, SECTION)) is not None:
            layout = self._appearance.of_section(section)
            line.append(
                Token("section", "a section break", layout, "", node, number, end, controls)
            )
        return line

    def _revisions(self, nodes: Iterable[Element]) -> str:
        found = []
        for node in nodes:
            if node.tag in xml.REVISIONS:
                kind = "deletion" if node.tag in xml.REMOVALS else "insertion"
                # The author is hashed, so that no name can read as a kind of revision.
                found.append(f"{kind}:{hash((node.tag, self._canon.attributes(node)))}")
        return " ".join(found)

    def _atom(self, atom: Atom, paragraph: Element, blocks: tuple[Element, ...]) -> Token | None:
        node, canon = atom.node, self._canon
        parent, style = xml.parent_of(node), ""
        own = parent[0] if parent.tag == RUN and parent[0].tag == RPR else None
        if atom.kind == "text" or node.tag in xml.NOTE_REFERENCES:
            style = self._appearance.of_text(own, paragraph, atom.text)
        elif own is not None and atom.kind == "object":
            style = "<vanish>" * xml.is_on(xml.child(own, W + "vanish"))
        if atom.kind != "text":
            style += canon.of(xml.child(own, W + "rPrChange"))
        for wrapper in atom.around:
            if wrapper.tag not in _UNSEEN_WRAPPERS:
                style += f"<{xml.local(wrapper.tag)}{canon.attributes(wrapper)}>"
        kind: Kind = atom.kind
        text, state = atom.text, self._revisions(atom.around)
        if kind == "text":
            style += canon.attributes(node) if node.tag in slots.CHARACTERS else ""
        elif kind == "open":
            style, state = style + self._properties(node), f"{state} {_prompt(node)}".strip()
        elif node.tag in slots.FIELD_CODES or (node.tag == fields.SIMPLE and kind == "marker"):
            kind, text = "code", node.get(W + "instr") or node.text or ""
        elif kind == "field":
            text, style = "a field", style + node.get(slots.FIELD_TYPE, atom.text)
            style += "" if node.tag == fields.SIMPLE else "".join(map(canon.of, node))
        elif kind != "close":
            if not (marker := self._marker(node)):
                return None
            text, style = marker[0], style + marker[1]
        controls = (*reversed(atom.controls), *blocks) if atom.around else blocks
        return Token(kind, text, style, state, node, self._next, atom.slot, controls)


def _prompt(control: Element) -> str:
    return PROMPT if xml.is_on(setting(control, PLACEHOLDER_SHOWN)) else ""
