"""HTML as paragraphs, lists and tables. It reads `style` attributes, and fetches nothing."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import tinycss2
from lxml import etree

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import Element, P
from mootbox_word.editing import (
    bookmarks,
    colors,
    formatting,
    importing,
    insertion,
    lists,
    new_content,
    pictures,
    properties,
    tables,
)
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content

_BLOCKS = {
    *("p", "div", "li", "ul", "ol", "dl", "dt", "dd", "blockquote", "pre", "hr", "center"),
    *("section", "article", "header", "footer", "main", "aside", "address", "figure", "caption"),
    *(f"h{level}" for level in range(1, 7)),
}
_UNSEEN = {"head", "script", "style", "template", "title"}
# A tag is what it means in CSS.
_DEFAULTS = {
    **dict.fromkeys(("b", "strong", "th"), "font-weight: bold"),
    **dict.fromkeys(("i", "em", "cite", "var"), "font-style: italic"),
    **dict.fromkeys(("u", "ins"), "text-decoration: underline"),
    **dict.fromkeys(("s", "strike", "del"), "text-decoration: line-through"),
    **dict.fromkeys(("code", "tt", "kbd"), "font-family: Courier New"),
    "pre": "font-family: Courier New; white-space: pre",
    "sub": "vertical-align: sub",
    "sup": "vertical-align: super",
    "mark": "background-color: yellow",
    "center": "text-align: center",
    "blockquote": "margin-left: 36pt",
}
_ATTRIBUTES = {"color": "color", "face": "font-family", "align": "text-align"}
_POINTS = {"pt": 1, "px": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "em": 12, "rem": 12, "%": 0.12}
_ALIGNMENTS = {"left": "left", "center": "center", "right": "right", "justify": "both"}


@dataclass(frozen=True)
class _Around:
    """What an element inherits from those around it."""

    css: Mapping[str, str] = field(default_factory=dict)
    heading: str | None = None
    link: str | None = None
    listed: tuple[int, int] | None = None
    """The list's number, and the level."""


def content(draft: Draft, part: str, html: str) -> Content:
    new_content.from_text(html)
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True)
    root = etree.fromstring(f"<body>{html}".encode(), parser)
    blocks = _Writer(draft, part).blocks_of(root, _Around())
    if not blocks:
        return Content([""])
    if blocks[-1].tag == P and xml.child(blocks[-1], xml.PPR) is not None:
        # The last paragraph joins the text after it, and would lose its own layout.
        blocks.append(xml.make("p"))
    return importing.content_of(blocks)


def _css(node: Element) -> dict[str, str]:
    declared = f"{_DEFAULTS.get(node.tag, '')};{node.get('style', '')}"
    found = {name: value for key, name in _ATTRIBUTES.items() if (value := node.get(key))}
    for each in tinycss2.parse_blocks_contents(declared):
        if each.type == "declaration":
            found[each.lower_name] = tinycss2.serialize(each.value).strip()
    return found


def _points(length: str) -> float:
    found = re.fullmatch(r"(\d{1,4}(?:\.\d+)?)(\D+)", length.lower())
    return float(found[1]) * _POINTS.get(found[2], 0) if found else 0


def _look(css: Mapping[str, str]) -> Element | None:
    look, weight = xml.make("rPr"), css.get("font-weight", "")
    lines = css.get("text-decoration", "")
    color = colors.parsed(css.get("color", ""))
    values = {
        "b": weight in ("bold", "bolder", "600", "700", "800", "900") and "1",
        "i": css.get("font-style") in ("italic", "oblique") and "1",
        "strike": "line-through" in lines and "1",
        "u": "underline" in lines and "single",
        "color": color,
        "sz": (size := round(2 * _points(css.get("font-size", "")))) and str(size),
        "vertAlign": {"sub": "subscript", "super": "superscript"}.get(
            css.get("vertical-align", "")
        ),
    }
    for name, value in values.items():
        if value:
            properties.put(look, name, val=value)
    if family := css.get("font-family", "").partition(",")[0].strip("'\" "):
        properties.put(look, "rFonts", ascii=family, hAnsi=family)
    if fill := colors.parsed(css.get("background-color") or css.get("background", "")):
        properties.put(look, "shd", val="clear", color="auto", fill=fill)
    return look if len(look) else None


class _Writer:
    def __init__(self, draft: Draft, part: str) -> None:
        self._draft, self._part = draft, part
        self._blocks: list[Element] = []
        self._open: Element | None = None
        self._space: _Around | None = None
        """A space that is written only if more text follows on its line."""
        self._is_line_start = True

    def blocks_of(self, node: Element, around: _Around) -> list[Element]:
        self._children(node, around)
        return self._blocks

    def _children(self, node: Element, around: _Around) -> None:
        self._text(node.text, around)
        for child in node:
            if isinstance(child.tag, str) and child.tag not in _UNSEEN:
                self._element(child, around)
            self._text(child.tail, around)

    def _element(self, node: Element, outer: _Around) -> None:
        tag, css = node.tag, _css(node)
        if css.get("display") == "none":
            return
        if "text-decoration" in css:
            css["text-decoration"] += f" {outer.css.get('text-decoration', '')}"
        around = replace(outer, css={**outer.css, **css})
        if tag == "a" and node.get("href"):
            around = replace(around, link=node.get("href"))
        elif re.fullmatch("h[1-6]", tag):
            around = replace(around, heading=f"Heading{tag[1]}")
        elif tag in ("ul", "ol"):
            level = min(outer.listed[1] + 1, lists.LEVELS[-1]) if outer.listed else 0
            number = lists.new_list(self._draft, numbered=tag == "ol")
            if start := xml.integer(node.get("start"), 0):
                first = lists.writable_level(self._draft, number, level)
                properties.put(first, "start", val=str(start))
            around = replace(around, listed=(number, level))
        if tag in _BLOCKS or tag == "table":
            self._open = None
        if tag == "table":
            self._table(node, around)
        elif tag == "br":
            self._write("\v", around)
            self._is_line_start, self._space = True, None
        elif tag == "img":
            self._picture(node, around)
        elif tag == "hr":
            lines = properties.ensure(self._paragraph(around), "pPr", "pBdr")
            lines.append(xml.make("bottom", val="single", sz="6", space="1", color="auto"))
        else:
            self._children(node, around)
        if tag in _BLOCKS:
            self._open = None

    def _paragraph(self, around: _Around) -> Element:
        if self._open is not None:
            return self._open
        self._open, self._space, self._is_line_start = xml.make("p"), None, True
        self._blocks.append(self._open)
        layout = xml.make("pPr")
        if around.heading:
            style = formatting.style_named(self._draft, around.heading)
            properties.put(layout, "pStyle", val=style.get(xml.W + "styleId", ""))
        if around.listed:
            lists.set_membership(layout, *around.listed)
        if alignment := _ALIGNMENTS.get(around.css.get("text-align", "").lower()):
            properties.put(layout, "jc", val=alignment)
        if indent := round(20 * _points(around.css.get("margin-left", ""))):
            properties.put(layout, "ind", left=str(indent))
        if len(layout):
            self._open.append(layout)
        return self._open

    def _text(self, text: str | None, around: _Around) -> None:
        if not text:
            return
        if around.css.get("white-space", "").startswith("pre"):
            self._write(re.sub(r"\r\n?|\n", "\v", text), around)
            return
        text = re.sub(r"[ \t\r\n\f]+", " ", text)
        if text[0] == " ":
            self._space = self._space or around
        if words := text.strip(" "):
            self._paragraph(around)
            if self._space and not self._is_line_start:
                self._write(" ", self._space)
            self._write(words, around)
            self._space = around if text[-1] == " " else None

    def _write(self, text: str, around: _Around) -> None:
        holder = self._paragraph(around)
        run = insertion.paragraph_of(text, _look(around.css))[0]
        if around.link:
            holder.append(holder := bookmarks.new_link(self._draft, self._part, around.link))
            bookmarks.look_like_a_link(run)
        holder.append(run)
        self._is_line_start = False

    def _picture(self, node: Element, around: _Around) -> None:
        head, _, data = node.get("src", "").partition(";base64,")
        if head.startswith("data:") and data:
            run = pictures.new_picture(self._draft, self._part, importing.decoded(data))
            self._paragraph(around).append(run)
        else:
            self._text(node.get("alt"), around)

    def _table(self, node: Element, around: _Around) -> None:
        for caption in node.iterchildren("caption"):
            self._element(caption, around)
        rows: list[Element] = []
        reaching: dict[int, tuple[int, int]] = {}  # By column: the last row, and the span.
        width = 0
        for line in (row for row in node.iter("tr") if next(row.iterancestors("table")) is node):
            row, column, given = xml.make("tr"), 0, list(line.iterchildren("td", "th"))
            while (is_below := reaching.get(column, (-1,))[0] >= len(rows)) or given:
                row.append(cell := xml.make("tc"))
                if is_below:
                    span, blocks = reaching[column][1], []
                    properties.put(properties.ensure(cell, "tcPr"), "vMerge")
                else:
                    source = given.pop(0)
                    span = max(xml.integer(source.get("colspan"), 1), 1)
                    if (down := xml.integer(source.get("rowspan"), 1)) > 1:
                        reaching[column] = len(rows) + down - 1, span
                        properties.put(properties.ensure(cell, "tcPr"), "vMerge", val="restart")
                    inner = _Around({**around.css, **_css(line), **_css(source)})
                    blocks = _Writer(self._draft, self._part).blocks_of(source, inner)
                tables.set_span(cell, span)
                cell.extend(blocks if blocks and blocks[-1].tag == P else [*blocks, xml.make("p")])
                column += span
            if column:
                rows.append(row)
                width = max(width, column)
        if rows:
            tables.require_size(len(rows), width)
            self._blocks.append(table := tables.blank_table(width))
            table.extend(rows)
