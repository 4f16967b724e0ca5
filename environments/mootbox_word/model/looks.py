"""The formatting that a reader sees: a paragraph's or a run's own, over what it inherits."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from mootbox_legal.docx import xml
from mootbox_legal.docx.styles import Styles
from mootbox_legal.docx.xml import PPR, RPR, TABLE, VAL, Element, W

Look: TypeAlias = dict[str, str]
"""Values by property, such as `b` or `ind.left`. Those at their defaults may be absent."""

ALIGNMENTS = {"Left": "left", "Centered": "center", "Right": "right", "Justified": "both"}
"""From Word's API names to the file's."""

_SWITCHES = frozenset(
    """b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint vanish webHidden
    specVanish rtl cs noProof oMath keepNext keepLines pageBreakBefore contextualSpacing bidi
    suppressLineNumbers suppressAutoHyphens mirrorIndents suppressOverlap topLinePunct widowControl
    snapToGrid kinsoku wordWrap overflowPunct autoSpaceDE autoSpaceDN
    adjustRightInd""".split()  # noqa: SIM905
)
_TOGGLES = ("b", "i", "caps", "smallCaps", "strike", "vanish", "outline", "shadow")
_ON_BY_DEFAULT = (
    "widowControl snapToGrid kinsoku wordWrap overflowPunct autoSpaceDE autoSpaceDN adjustRightInd"
)
_DEFAULTS = {
    **dict.fromkeys(_SWITCHES, "off"),
    **dict.fromkeys(_ON_BY_DEFAULT.split(), "on"),
    **dict.fromkeys(("u", "highlight", "effect", "em", "shd", "bdr"), "none"),
    **dict.fromkeys(("color", "textAlignment", "spacing.lineRule"), "auto"),
    **dict.fromkeys(("spacing", "position", "kern", "numPr.numId", "numPr.ilvl"), "0"),
    **dict.fromkeys(("sz", "szCs"), "20"),
    **dict.fromkeys(("rFonts.ascii", "rFonts.hAnsi"), "Times New Roman"),
    "spacing.line": "240",
    "w": "100",
    "vertAlign": "baseline",
    "jc": "left",
    "outlineLvl": "9",
}
_ZERO_BY_DEFAULT = ("ind.", "spacing.before", "spacing.after")
_SYNONYMS = {"start": "left", "end": "right", "true": "1", "false": "0", "on": "1", "off": "0"}
_NO_LOOK = {RPR, xml.SECTION, *xml.REVISIONS} | {
    W + name for name in ("rStyle", "pStyle", "rPrChange", "pPrChange", "cnfStyle", "divId")
}
_REGIONS = {
    "firstCol": ("firstColumn", 0x80, xml.CELL),
    "lastCol": ("lastColumn", 0x100, xml.CELL),
    "firstRow": ("firstRow", 0x20, xml.ROW),
    "lastRow": ("lastRow", 0x40, xml.ROW),
}
_LOWER_CASE_IN_FILES = ("heading ", "header", "footer", "caption", "footnote ", "endnote ")


def stated(properties: Iterable[Element] | None) -> Look:
    """What the children of a w:rPr or a w:pPr say, defaults and all."""
    found: Look = {}
    for node in () if properties is None else properties:
        name = xml.local(node.tag)
        values = {xml.local(str(key)): str(value) for key, value in node.items()}
        if node.tag in _NO_LOOK:
            continue
        if name in _SWITCHES and node.tag.startswith(W):
            found[name] = "on" if xml.is_on(node) else "off"
        elif name in ("rFonts", "ind", "lang") or (name == "spacing" and "val" not in values):
            found |= _by_attribute(name, values)
        elif name == "numPr":
            parts = node.iterchildren(W + "numId", W + "ilvl")
            found |= {f"numPr.{xml.local(each.tag)}": each.get(VAL, "0") for each in parts}
        elif name == "tabs":
            stops = (
                (each.get(W + "pos"), each.get(VAL, ""), each.get(W + "leader")) for each in node
            )
            found |= {f"tabs.{at}": _tab(kind, leader) for at, kind, leader in stops}
        elif name == "pBdr":
            found |= {f"pBdr.{xml.local(side.tag)}": _whole(side) for side in node}
        else:
            found[name if node.tag.startswith(W) else f"{name}+"] = _whole(node)
    return found


def _by_attribute(name: str, values: dict[str, str]) -> Look:
    found = {_SYNONYMS.get(key, key): _SYNONYMS.get(value, value) for key, value in values.items()}
    for key in [key for key in found if key.lower().endswith("theme")]:
        found[key[:-5]] = f"+{found.pop(key)}"  # A theme's font overrides a named one.
    if "hanging" in found:
        found["firstLine"] = str(-xml.integer(found.pop("hanging"), 0))
    return {f"{name}.{key}": value for key, value in found.items()}


def _tab(kind: str, leader: str | None) -> str:
    kind = _SYNONYMS.get(kind, kind)
    return (
        "none"
        if kind in ("clear", "num")
        else kind
        if leader in (None, "none")
        else f"{kind} {leader}"
    )


def _whole(node: Element) -> str:
    name, value = xml.local(node.tag), node.get(VAL, "")
    if value in ("nil", "none") or (
        name == "shd" and value == "clear" and node.get(W + "fill", "auto") == "auto"
    ):
        return "none"
    if name == "color":
        return value if value == "auto" else value.upper()
    others = sorted(f"{xml.local(str(k))}={v!s}" for k, v in node.items() if k != VAL)
    others = [each for each in others if each != "color=auto" and not each.startswith("theme")]
    inner = [f"{xml.local(each.tag)}({_whole(each)})" for each in node]
    return " ".join(filter(None, (_SYNONYMS.get(value, value), *others, *inner)))


def default_of(name: str) -> str | None:
    if name.startswith(("tabs.", "pBdr.")):
        return "none"
    return "0" if name.startswith(_ZERO_BY_DEFAULT) else _DEFAULTS.get(name)


def beyond(own: Look, inherited: Look) -> Look:
    """The properties that make a difference."""
    return {
        name: value for name, value in own.items() if value != inherited.get(name, default_of(name))
    }


class Looks:
    """`styles` and `numbering` are the roots of those parts."""

    def __init__(self, styles: Element | None, numbering: Element | None) -> None:
        self.styles = Styles(styles)
        self.default_style = next(iter(self.styles.of_paragraph(xml.make("p"))), None)
        self._numbering = numbering
        self._bases = {
            tag: stated(None if styles is None else styles.find(f"{W}docDefaults/*/{tag}"))
            for tag in (PPR, RPR)
        }
        self._given: dict[tuple[str, str | None], Look] = {}

    def name_of(self, style: str | None) -> str | None:
        """A style's name as Word shows it. A file has some built-in ones in lower case."""
        if style not in self.styles.by_id:
            return None
        name = xml.value(self.styles.by_id[style], W + "name") or style
        if name.startswith("toc "):
            return name.upper()
        return name.title() if name.startswith(_LOWER_CASE_IN_FILES) else name

    def find(self, name: str) -> str | None:
        """The id of the style with this name or id, whatever its case and spaces."""
        wanted = squeezed(name)
        by_name = (
            each for each in self.styles.by_id if squeezed(self.name_of(each) or "") == wanted
        )
        by_id = (each for each in self.styles.by_id if squeezed(each) == wanted)
        return next(by_name, None) or next(by_id, None)

    def style_of(self, properties: Element | None) -> str | None:
        """The id of a paragraph's style: the default one, if it names none that exists."""
        own = xml.value(properties, W + "pStyle")
        return own if own in self.styles.by_id else self.default_style

    def given_by(self, style: str | None, tag: str) -> Look:
        """What a style and those that it is based on say of runs, or of paragraphs."""
        if (tag, style) not in self._given:
            look: Look = {}
            for each in self.styles.chain(style).values():
                look = stated(xml.child(each, tag)) | look
            self._given[tag, style] = look
        return self._given[tag, style]

    def of_style(self, style: str | None) -> Look:
        """All that a paragraph of this style has, with its runs."""
        looks = (self._bases[tag] | self.given_by(style, tag) for tag in (PPR, RPR))
        return beyond({name: value for look in looks for name, value in look.items()}, {})

    def inherited_by_run(self, properties: Element | None, paragraph: Element) -> Look:
        outer = self.given_by(self.style_of(xml.child(paragraph, PPR)), RPR)
        inner = self.given_by(xml.value(properties, W + "rStyle"), RPR)
        look = self._bases[RPR] | self._given_by_table(paragraph, RPR) | outer | inner
        for name in _TOGGLES:
            if name in outer and name in inner:  # Two styles that turn one on cancel each other.
                look[name] = "off" if outer[name] == inner[name] else "on"
        return look

    def inherited_by_paragraph(self, properties: Element | None, paragraph: Element) -> Look:
        styled, own = self.given_by(self.style_of(properties), PPR), stated(properties)
        level = stated(xml.child(self.level_of(styled | own), PPR))
        look = self._bases[PPR] | self._given_by_table(paragraph, PPR)
        return look | styled | level if "numPr.numId" in own else look | level | styled

    def of_run(self, properties: Element | None, paragraph: Element) -> Look:
        return beyond(self.inherited_by_run(properties, paragraph) | stated(properties), {})

    def of_paragraph(self, paragraph: Element) -> Look:
        own = xml.child(paragraph, PPR)
        return beyond(self.inherited_by_paragraph(own, paragraph) | stated(own), {})

    def level_of(self, look: Look) -> Element | None:
        """The w:lvl that numbers a paragraph with this look."""
        number, depth = look.get("numPr.numId", "0"), look.get("numPr.ilvl", "0")
        if self._numbering is None or not (number.isdecimal() and depth.isdecimal()):
            return None
        instance = self._numbering.find(f"{W}num[@{W}numId='{number}']")
        family = xml.value(instance, W + "abstractNumId") or ""
        if instance is None or not family.isdecimal():
            return None
        level = f"{W}lvl[@{W}ilvl='{depth}']"
        own = instance.find(f"{W}lvlOverride/{level}")
        shared = f"{W}abstractNum[@{W}abstractNumId='{family}']/{level}"
        return self._numbering.find(shared) if own is None else own

    def _given_by_table(self, paragraph: Element, tag: str) -> Look:
        table = next(paragraph.iterancestors(TABLE), None)
        style = xml.value(xml.child(table, W + "tblPr"), W + "tblStyle")
        if table is None or not style:
            return {}
        look = self.given_by(style, tag)
        for region in _regions(paragraph, table):
            for each in reversed(self.styles.chain(style).values()):
                look = look | stated(each.find(f"{W}tblStylePr[@{W}type='{region}']/{tag}"))
        return look


def _regions(paragraph: Element, table: Element) -> Iterator[str]:
    """The edges of its table that a paragraph is on, where the table's style marks them out."""
    wanted = xml.child(xml.child(table, W + "tblPr"), W + "tblLook")
    settings = {} if wanted is None else {xml.local(str(k)): str(v) for k, v in wanted.items()}
    mask = settings.get("val", "04A0" if wanted is None else "")
    bits = int(mask, 16) if re.fullmatch("[0-9A-Fa-f]{1,4}", mask) else 0
    for region, (setting, bit, tag) in _REGIONS.items():
        node = next(paragraph.iterancestors(tag), None)
        is_wanted = settings[setting] in ("1", "true") if setting in settings else bits & bit
        if is_wanted and node is not None:
            others = node.itersiblings(tag, xml.SDT, preceding=region.startswith("first"))
            yield from [region] if next(others, None) is None else []


def squeezed(name: str) -> str:
    return "".join(name.lower().split())
