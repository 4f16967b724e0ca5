"""Formatting as strings that are equal whenever a reader would see the same."""

from __future__ import annotations

import re
from collections.abc import Hashable

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import PPR, RPR, VAL, Element, W
from mootbox_word.diff.canonical import Canon
from mootbox_word.model import looks
from mootbox_word.model.looks import Look

_UNSEEN = (
    "lang",
    "noProof",
    "webHidden",
    "rFonts.hint",
    "numPr",
    "ligatures",
    "kern",
    "suppressAuto",
)
# Properties that count only in text of these scripts.
_BY_SCRIPT = {
    ("bCs", "iCs", "szCs", "rFonts.cs"): re.compile("[\u0590-\u0e7f\ufb1d-\ufeff]"),
    ("rFonts.eastAsia",): re.compile("[\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef]"),
}
_PAGE_DEFAULTS = {
    "pgSz.w": "12240",
    "pgSz.h": "15840",
    "pgSz.orient": "portrait",
    **{f"pgMar.{side}": "1440" for side in ("top", "right", "bottom", "left")},
    "pgMar.header": "720",
    "pgMar.footer": "720",
    "pgMar.gutter": "0",
    "type.val": "nextPage",
    "cols.num": "1",
    "cols.equalWidth": "1",
    "vAlign.val": "top",
    "textDirection.val": "lrTb",
    "pgNumType.fmt": "decimal",
    "docGrid.type": "default",
}
_NO_PAGE_LOOK = re.compile(r"(header|footer)Reference|pgSz\.code|docGrid\.[lc]|printerSettings")
_TABLE_PROPERTIES = tuple(
    W + name for name in ("tblPr", "tblGrid", "tblPrEx", "trPr", "tcPr", "customXmlPr")
)
_NO_TABLE_LOOK = (W + "tblStyle", W + "tblLook", W + "cnfStyle")


class Appearance:
    def __init__(self, canon: Canon) -> None:
        self._canon = canon
        self._looks = canon.document.looks
        self._known: dict[Hashable, str] = {}
        self._context: tuple[Element | None, Hashable] = None, None

    def of_text(self, properties: Element | None, paragraph: Element, text: str) -> str:
        if self._context[0] is not paragraph:
            inherited = self._looks.inherited_by_run(None, paragraph)
            self._context = paragraph, hash(tuple(inherited.items()))
        own = () if properties is None else [(n.tag, *n.attrib.items()) for n in properties.iter()]
        unseen = [names for names, script in _BY_SCRIPT.items() if not script.search(text)]
        key = self._context[1], *own, *unseen
        if key not in self._known:
            look = self._looks.of_run(properties, paragraph)
            if name := self._looks.name_of(xml.value(properties, W + "rStyle")):
                look["rStyle"] = name.lower()
            change = self._canon.of(xml.child(properties, W + "rPrChange"))
            self._known[key] = self._written(look, *unseen) + change
        return self._known[key]

    def of_paragraph(self, paragraph: Element) -> str:
        own = xml.child(paragraph, PPR)
        look, mark = self._looks.of_paragraph(paragraph), xml.child(own, RPR)
        style = self._looks.style_of(own)
        if style != self._looks.default_style:
            look["pStyle"] = (self._looks.name_of(style) or "").lower()
        if (level := self._looks.level_of(look)) is not None:
            parts = (xml.value(level, W + name) for name in ("numFmt", "lvlText", "start"))
            look["list"] = " ".join(filter(None, (look.get("numPr.ilvl"), *parts)))
        # A paragraph's mark shows only in its number and in the height of its last line.
        of_mark = looks.beyond(looks.stated(mark), self._looks.inherited_by_run(mark, paragraph))
        changes = [xml.child(own, W + "pPrChange"), xml.child(mark, W + "rPrChange")]
        changes += [] if own is None else own.iterfind(f"{W}numPr/*[@{W}author]")
        return (
            self._written(look)
            + self._written({name: of_mark[name] for name in ("vanish", "sz") if name in of_mark})
            + ("" if level is None else self.of_text(mark, paragraph, ""))
            + "".join(map(self._canon.of, changes))
        )

    def of_section(self, section: Element) -> str:
        """Empty for a page as Word lays it out when it is told nothing."""
        values: Look = {}
        for node in section:
            name = xml.local(node.tag)
            if len(node):
                values[name] = self._canon.of(node)
            elif name in ("titlePg", "bidi", "rtlGutter", "noEndnote"):
                values |= {name: "on"} if xml.is_on(node) else {}
            else:
                values |= {f"{name}.{xml.local(str(k))}": str(v) for k, v in node.items()}
        if values.get("cols.num", "1") == "1":
            values.pop("cols.space", None)
        kept = (name for name in sorted(values) if not _NO_PAGE_LOOK.match(name))
        return "".join(f"<{n} {values[n]}>" for n in kept if values[n] != _PAGE_DEFAULTS.get(n))

    def of_layout(self, node: Element) -> str:
        """Of a table, a row or a cell."""
        holders = node.iterchildren(*_TABLE_PROPERTIES)
        stated = [self._canon.of(each) for h in holders for each in _shown(h, self._canon.resaved)]
        style = self._looks.name_of(xml.value(xml.child(node, W + "tblPr"), W + "tblStyle"))
        named = f"<tblStyle {style.lower()}>" if style else ""
        return self._canon.attributes(node) + named + "".join(sorted(stated))

    def _written(self, look: Look, *unseen: tuple[str, ...]) -> str:
        left_out = (*_UNSEEN, *(name for names in unseen for name in names))
        return "".join(
            f"<{name}>" if value == "on" else f"<{name.replace('.', ' ')} {self._font(value)}>"
            for name, value in sorted(look.items())
            if not name.startswith(left_out)
        )

    def _font(self, value: str) -> str:
        """A theme's font by its name. Any other value is as it was."""
        if not value.startswith(("+minor", "+major")):
            return value
        theme = self._canon.document.related_root("theme")
        script = {"EastAsia": "ea", "Bidi": "cs"}.get(value[6:], "latin")
        font = None if theme is None else theme.find(f".//{{*}}{value[1:6]}Font/{{*}}{script}")
        return value if font is None else font.get("typeface", "")


def _shown(properties: Element, resaved: bool) -> list[Element]:
    """Word works out a table's grid afresh, and writes out widths that were left to it."""
    if properties.tag == W + "tblGrid":
        return [] if resaved else list(properties)
    return [
        each
        for each in properties
        if each.tag not in _NO_TABLE_LOOK
        and not (each.tag in (W + "tblW", W + "tcW") and each.get(W + "type") == "auto")
        and not (each.tag == W + "gridSpan" and each.get(VAL) == "1")
    ]


def own_formatting(node: Element) -> tuple[Look, str]:
    """What a paragraph, or the run of a character, says for itself, and whether that is tracked."""
    is_paragraph = node.tag == xml.P
    own = xml.child(node, PPR) if is_paragraph else xml.child(node.getparent(), RPR)
    mark = looks.stated(xml.child(own, RPR)) if is_paragraph else {}
    changes = [] if own is None else own.iter(W + "rPrChange", W + "pPrChange", xml.INS)
    tracked = "".join(each.get(W + "author", "?") for each in changes)
    return looks.stated(own) | {f"mark.{name}": value for name, value in mark.items()}, tracked
