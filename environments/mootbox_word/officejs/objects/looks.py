"""Fonts, and the layout that paragraphs share with styles."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Annotated, Any, Protocol

from pydantic import Field

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import Element
from mootbox_word.editing import colors, new_content
from mootbox_word.model.looks import ALIGNMENTS, Look, default_of
from mootbox_word.officejs.objects.base import Object, among, uniform

if TYPE_CHECKING:
    from mootbox_word.officejs.host import Host

UNDERLINES = dict(
    pair.split("=")
    for pair in """None=none Single=single Word=words Double=double Thick=thick Dotted=dotted
    DottedHeavy=dottedHeavy DashLine=dash DashLineHeavy=dashedHeavy DashLineLong=dashLong
    DashLineLongHeavy=dashLongHeavy DotDashLine=dotDash DotDashLineHeavy=dashDotHeavy
    TwoDotDashLine=dotDotDash TwoDotDashLineHeavy=dashDotDotHeavy Wave=wave WaveHeavy=wavyHeavy
    WaveDouble=wavyDouble""".split()  # noqa: SIM905
)
Alignment = Annotated[str, among(*ALIGNMENTS)]
Points = Annotated[float, Field(ge=-1584, le=1584)]


def key_of(table: dict[str, str], value: str | None, default: str) -> str:
    return next((name for name, each in table.items() if each == value), default)


def alignment_named(value: str | None) -> str:
    same = {"start": "left", "end": "right", "distribute": "both"}
    return key_of(ALIGNMENTS, same.get(value or "", value or "left"), "Unknown")


def number_in(text: str | None) -> float:
    try:
        return float(text or 0)
    except ValueError:
        return 0


def _value(look: Look, name: str) -> str:
    return look.get(name) or default_of(name) or ""


class HasText(Hashable, Protocol):
    @property
    def target(self) -> str | None: ...

    def text_looks(self) -> list[Look]: ...

    def format_text(self, element: Element) -> None: ...


def _font_switch(tag: str, on: str = "on", stored: tuple[str, str] = ("0", "1")) -> Any:
    def get(self: Font) -> bool | None:
        return uniform((value == on for value in self.values(tag)), None)

    def put(self: Font, value: bool | None) -> None:
        if value or get(self) is not False or tag != "vertAlign":
            self.owner.format_text(xml.make(tag, val=stored[bool(value)]))

    return property(get, put)


class Font(Object):
    """Where the text is not all alike, a property is null or empty."""

    def __init__(self, host: Host, owner: HasText) -> None:
        super().__init__(host)
        self.owner = owner

    @property
    def target(self) -> str | None:
        return self.owner.target

    def values(self, name: str) -> list[str]:
        looks = self.host.remembered(lambda _, owner: owner.text_looks(), self.owner)
        return [_value(look, name) for look in looks]

    bold = _font_switch("b")
    italic = _font_switch("i")
    strike_through = _font_switch("strike")
    double_strike_through = _font_switch("dstrike")
    all_caps = _font_switch("caps")
    small_caps = _font_switch("smallCaps")
    hidden = _font_switch("vanish")
    subscript = _font_switch("vertAlign", "subscript", ("baseline", "subscript"))
    superscript = _font_switch("vertAlign", "superscript", ("baseline", "superscript"))

    @property
    def name(self) -> str:
        name = uniform(self.values("rFonts.ascii"), "")
        if not name.startswith("+"):
            return name
        theme = self.document.related_root("theme")
        found = None if theme is None else theme.find(f".//{{*}}{name[1:6]}Font/{{*}}latin")
        return "" if found is None else found.get("typeface", "")

    @name.setter
    def name(self, value: str) -> None:
        if name := " ".join(" ".join(new_content.from_text(value).lines).split()):
            self.owner.format_text(xml.make("rFonts", ascii=name, hAnsi=name))

    @property
    def size(self) -> float | None:
        return uniform((number_in(value) / 2 for value in self.values("sz")), None)

    @size.setter
    def size(self, value: Annotated[float, Field(ge=1, le=1638)]) -> None:
        self.owner.format_text(xml.make("sz", val=str(round(value * 2))))

    @property
    def color(self) -> str:
        return uniform((f"#{v.replace('auto', '000000')}" for v in self.values("color")), "")

    @color.setter
    def color(self, value: str) -> None:
        digits = "auto" if value.lower() in ("", "auto") else colors.required(value)
        self.owner.format_text(xml.make("color", val=digits))

    @property
    def highlight_color(self) -> str | None:
        shades = (colors.HIGHLIGHTS.get(value) for value in self.values("highlight"))
        return uniform((shade and f"#{shade}" for shade in shades), "")

    @highlight_color.setter
    def highlight_color(self, value: str | None) -> None:
        shade = colors.nearest_highlight(value) if value else "none"
        self.owner.format_text(xml.make("highlight", val=shade))

    @property
    def underline(self) -> str:
        kinds = (value.partition(" ")[0] for value in self.values("u"))
        return uniform((key_of(UNDERLINES, kind, "Single") for kind in kinds), "Mixed")

    @underline.setter
    def underline(self, value: Annotated[str, among(*UNDERLINES)]) -> None:
        self.owner.format_text(xml.make("u", val=UNDERLINES[value]))


def _length(path: str, unit: int = 20, **also: str) -> Any:
    tag, name = path.split(".")

    def get(self: Layout) -> float:
        return number_in(_value(self.look(), path)) / unit

    def put(self: Layout, value: Points) -> None:
        self.lay_out(xml.make(tag, **{name: str(round(value * unit))}, **also))

    return property(get, put)


def _layout_switch(tag: str) -> Any:
    def get(self: Layout) -> bool:
        return _value(self.look(), tag) == "on"

    def put(self: Layout, value: bool) -> None:
        self.lay_out(xml.make(tag, val=str(int(value))))

    return property(get, put)


class Layout(Object):
    def look(self) -> Look:
        raise NotImplementedError

    def lay_out(self, element: Element) -> None:
        raise NotImplementedError

    left_indent = _length("ind.left")
    right_indent = _length("ind.right")
    space_before = _length("spacing.before")
    space_after = _length("spacing.after")
    line_spacing = _length("spacing.line", lineRule="auto")
    line_unit_before = _length("spacing.beforeLines", 100)
    line_unit_after = _length("spacing.afterLines", 100)
    keep_together = _layout_switch("keepLines")
    keep_with_next = _layout_switch("keepNext")
    mirror_indents = _layout_switch("mirrorIndents")
    widow_control = _layout_switch("widowControl")

    @property
    def alignment(self) -> str:
        return alignment_named(self.look().get("jc"))

    @alignment.setter
    def alignment(self, value: Alignment) -> None:
        self.lay_out(xml.make("jc", val=ALIGNMENTS[value]))

    @property
    def first_line_indent(self) -> float:
        return number_in(self.look().get("ind.firstLine")) / 20

    @first_line_indent.setter
    def first_line_indent(self, value: Points) -> None:
        side = "hanging" if value < 0 else "firstLine"
        self.lay_out(xml.make("ind", **{side: str(round(abs(value) * 20))}))

    @property
    def level_in_outline(self) -> int:
        """From 1. Body text is 10."""
        return xml.integer(self.look().get("outlineLvl"), 9) + 1
