"""Styles: those of the document, and giving one to text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from mootbox.kit import ToolError
from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import PPR, RPR, Element, W
from mootbox_word.editing import built_in_styles, colors, formatting, new_content, properties
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import invalid
from mootbox_word.model import protection
from mootbox_word.model.document import Document
from mootbox_word.model.looks import Look, stated
from mootbox_word.officejs.names import listed
from mootbox_word.officejs.objects.base import Collection, Object, enum, gone, uniform
from mootbox_word.officejs.objects.looks import Font, Layout, Points, number_in
from mootbox_word.officejs.stretches import Stretch

if TYPE_CHECKING:
    from mootbox_word.officejs.host import Host

_TYPES = {"paragraph": "Paragraph", "character": "Character", "table": "Table", "numbering": "List"}
_LEVELS = listed()["enum OutlineLevel"]


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


@cache
def _built_in() -> dict[str, str]:
    return {_letters(name): name for name in listed()["enum BuiltInStyleName"]}


def built_in_named(name: str) -> str:
    return _built_in().get(_letters(name), "Other")


def name_of_built_in(value: str) -> str:
    """`GridTable1Light_Accent2` is Grid Table 1 Light Accent 2."""
    return " ".join(re.findall(r"[A-Z][a-z]*|\d+", value))


def style_at(document: Document, stretch: Stretch) -> str:
    """The character style that all of the text has, or else the paragraphs' own."""
    looks, paragraphs = document.looks, stretch.story.paragraphs
    runs = (xml.parent_of(atom.node) for _, atom in stretch.atoms() if atom.kind == "text")
    styles = [xml.value(xml.child(run, RPR), W + "rStyle") for run in runs]
    own = (looks.style_of(xml.child(paragraphs[number], PPR)) for number in stretch.numbers)
    names = (looks.name_of(style) or "Normal" for style in own)
    return (not stretch.mark and looks.name_of(uniform(styles, None))) or uniform(names, "")


@contextmanager
def known_style() -> Iterator[None]:
    """To Office.js, a style that there is not is a wrong argument."""
    try:
        yield
    except ToolError as error:
        raise invalid(error.message) if error.code == "ItemNotFound" else error from None


def apply_style(host: Host, stretch: Stretch, name: str) -> None:
    story, last = stretch.story, max(stretch.numbers, default=0)
    end = min(stretch.end, story.end_of(last))
    with known_style(), host.history.edit() as draft:
        formatting.set_style(draft, Stretch(story, stretch.start, end, stretch.scope).place, name)


def table_style(draft: Draft, name: str) -> str:
    """Its id. One that is built in but not in the file is added by name, without its colours."""
    if found := draft.document.looks.find(name.replace("-", "")) or draft.document.looks.find(name):
        return found
    if "Table" not in built_in_named(name):
        raise invalid(f"No table style is called {name[:80]!r}.")
    return add_style(draft, name.replace(" - ", " "), "table", custom=False)


def add_style(draft: Draft, name: str, kind: str, *, custom: bool = True) -> str:
    new_content.from_text(name)
    known = draft.document.looks
    if not name.strip() or known.find(name):
        raise invalid("A new style needs a name that no other has.")
    stem = re.sub(r"\W", "", name) or "Style"
    chosen = next(n for n in (stem + "_" * k for k in range(99)) if n not in known.styles.by_id)
    style = xml.make("style", type=kind, styleId=chosen, **({"customStyle": "1"} if custom else {}))
    properties.put(style, "name", val=name)
    if kind == "paragraph" and known.default_style:
        properties.put(style, "basedOn", val=known.default_style)
    draft.related("styles").append(style)
    return chosen


class OfStyle(Object):
    def __init__(self, host: Host, key: str) -> None:
        super().__init__(host)
        self.key = key

    @property
    def node(self) -> Element:
        """A built-in style is at hand before the file has it."""
        looks = self.document.looks
        found = looks.styles.by_id.get(self.key)
        found = (
            built_in_styles.definition(self.key, looks.default_style) if found is None else found
        )
        if found is None:
            raise gone("style")
        return found

    @contextmanager
    def writable(self) -> Iterator[Element]:
        if self.document.protection != "NoProtection":
            raise protection.denied()
        with self.host.history.edit() as draft:
            sheet = draft.related("styles")
            if self.key not in self.document.looks.styles.by_id:
                sheet.append(self.node)
            yield [each for each in sheet if each.get(W + "styleId") == self.key][-1]

    def look(self) -> Look:
        own = (look for tag in (PPR, RPR) for look in stated(xml.child(self.node, tag)).items())
        return self.document.looks.of_style(self.key) | dict(own)

    def restate(self, holder: str, element: Element) -> None:
        with self.writable() as style:
            own = properties.ensure(style, holder)
            old = xml.child(own, element.tag)
            xml.discard(old)
            properties.add(own, formatting.laid_over(old, element))


def _flag(tag: str, *, inverted: bool = False) -> Any:
    def get(self: Style) -> bool:
        return xml.is_on(xml.child(self.node, W + tag)) != inverted

    def put(self: Style, value: bool) -> None:
        with self.writable() as style:
            properties.put(style, tag, val=str(int(value != inverted)))

    return property(get, put)


def _other_style(tag: str) -> Any:
    def get(self: Style) -> str:
        return self.document.looks.name_of(xml.value(self.node, W + tag)) or ""

    def put(self: Style, name: str) -> None:
        if not (other := self.document.looks.find(name)) and name:
            raise invalid(f"No style is called {name[:80]!r}.")
        with self.writable() as style:
            properties.put(style, tag, val=other) if other else properties.drop(style, tag)

    return property(get, put)


class Style(OfStyle):
    quick_style = _flag("qFormat")
    unhide_when_used = _flag("unhideWhenUsed")
    visibility = _flag("semiHidden", inverted=True)
    base_style = _other_style("basedOn")
    next_paragraph_style = _other_style("next")

    @property
    def name_local(self) -> str:
        return self.document.looks.name_of(self.key) or name_of_built_in(self.key)

    @property
    def type(self) -> str:
        return _TYPES.get(self.node.get(W + "type", ""), "Paragraph")

    @property
    def built_in(self) -> bool:
        return self.node.get(W + "customStyle") not in ("1", "true", "on")

    @property
    def in_use(self) -> bool:
        return self.key in self.document.looks.styles.by_id

    @property
    def linked(self) -> bool:
        return xml.child(self.node, W + "link") is not None

    @property
    def priority(self) -> int:
        return xml.integer(xml.value(self.node, W + "uiPriority"), 0) + 1

    @priority.setter
    def priority(self, value: Annotated[int, Field(ge=1, le=100)]) -> None:
        with self.writable() as style:
            properties.put(style, "uiPriority", val=str(value - 1))

    def text_looks(self) -> list[Look]:
        return [self.look()]

    def format_text(self, element: Element) -> None:
        self.restate("rPr", element)

    @property
    def font(self) -> Font:
        return Font(self.host, self)

    @property
    def paragraph_format(self) -> ParagraphFormat:
        return ParagraphFormat(self.host, self.key)

    @property
    def shading(self) -> Shading:
        return Shading(self.host, self.key)

    @property
    def table_style(self) -> TableStyle | None:
        return TableStyle(self.host, self.key) if self.type == "Table" else None

    def delete(self) -> None:
        if self.built_in:
            raise invalid("A built-in style cannot be deleted.")
        with self.writable() as style:
            xml.discard(style)


class StyleCollection(Collection[Style]):
    def get_by_name(self, name: str) -> Style | None:
        if found := self.host.history.document.looks.find(name):
            return Style(self.host, found)
        unused = built_in_styles.definition(name, None)
        return None if unused is None else Style(self.host, unused.get(W + "styleId", ""))


class ParagraphFormat(OfStyle, Layout):
    def lay_out(self, element: Element) -> None:
        self.restate("pPr", element)

    @property
    def outline_level(self) -> str:
        return _LEVELS[min(self.level_in_outline, len(_LEVELS)) - 1]

    @outline_level.setter
    def outline_level(self, value: Annotated[str, enum("OutlineLevel")]) -> None:
        self.lay_out(xml.make("outlineLvl", val=str(_LEVELS.index(value))))


class Shading(OfStyle):
    @property
    def background_pattern_color(self) -> str:
        found = self.node.find(f"*/{W}shd")
        return (
            "" if found is None else f"#{found.get(W + 'fill', 'auto').replace('auto', 'FFFFFF')}"
        )

    @background_pattern_color.setter
    def background_pattern_color(self, value: str) -> None:
        holder = {"character": "rPr", "table": "tcPr"}.get(self.node.get(W + "type", ""), "pPr")
        self.restate(holder, xml.make("shd", val="clear", fill=colors.required(value)))


def _table_length(*path: str) -> Any:
    def get(self: TableStyle) -> float:
        found = self.node.find("/".join(W + name for name in ("tblPr", *path)))
        return 0 if found is None else number_in(found.get(W + "w")) / 20

    def put(self: TableStyle, value: Points) -> None:
        with self.writable() as style:
            holder = properties.ensure(style, "tblPr", *path[:-1])
            properties.put(holder, path[-1], w=str(round(value * 20)), type="dxa")

    return property(get, put)


class TableStyle(OfStyle):
    top_cell_margin = _table_length("tblCellMar", "top")
    left_cell_margin = _table_length("tblCellMar", "left")
    bottom_cell_margin = _table_length("tblCellMar", "bottom")
    right_cell_margin = _table_length("tblCellMar", "right")
    cell_spacing = _table_length("tblCellSpacing")
