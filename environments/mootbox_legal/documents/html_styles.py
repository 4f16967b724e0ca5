"""The few CSS properties that change what a reader takes a page to say."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import cssselect2
import tinycss2
from tinycss2.color3 import parse_color

from mootbox_legal.documents.markup import marks_of
from mootbox_legal.docx.xml import Element

_NAMES = {
    **dict.fromkeys(("background", "background-color", "background-image"), "background"),
    **dict.fromkeys(("text-decoration", "text-decoration-line"), "text-decoration"),
    **dict.fromkeys(("list-style", "list-style-type"), "list-style-type"),
    **{name: name for name in ("color", "display", "font-family", "font-size", "opacity")},
    **{name: name for name in ("left", "text-indent", "vertical-align", "visibility")},
    **{name: name for name in ("position", "top", "white-space")},
}
_OF_TAGS = {
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "strike")},
    **{tag: {"white-space": "pre"} for tag in ("pre", "textarea")},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
}
_OF_ATTRIBUTES = {
    "color": "color",
    "face": "font-family",
    **dict.fromkeys(("bgcolor", "background"), "background"),
}
_CELLS = ("table", "tr", "td", "th")


class StyleSheet:
    """A page's own rules. Sheets that it only links to are not fetched."""

    def __init__(self, root: Element) -> None:
        matcher, has_rules = cssselect2.Matcher(), False
        for sheet in root.iter("style"):
            for rule in tinycss2.parse_stylesheet(sheet.text or "", skip_comments=True):
                if rule.type == "qualified-rule" and (style := _declared(rule.content)):
                    with suppress(cssselect2.SelectorError):
                        for selector in cssselect2.compile_selector_list(rule.prelude):
                            matcher.add_selector(selector, style)
                            has_rules = True
        self._matched: dict[Element, dict[str, str]] = {}
        self._inline: dict[str, dict[str, str]] = {}
        if has_rules:
            for wrapper in cssselect2.ElementWrapper.from_html_root(root).iter_subtree():
                found = (style for *_, pseudo, style in matcher.match(wrapper) if not pseudo)
                self._matched[wrapper.etree_element] = {k: v for s in found for k, v in s.items()}

    def of(self, element: Element) -> dict[str, str]:
        inline = element.get("style", "")
        if inline not in self._inline:
            self._inline[inline] = _declared(inline)
        given = ((name, element.get(old)) for old, name in _OF_ATTRIBUTES.items())
        style = _OF_TAGS.get(element.tag, {}) | _plain((n, value) for n, value in given if value)
        if element.get("hidden") is not None:
            style["display"] = "none"
        style |= self._matched.get(element, {}) | self._inline[inline]
        if element.tag in _CELLS:
            style.pop("vertical-align", None)
        return style


def marks_in(style: dict[str, str]) -> frozenset[str]:
    if not style:
        return frozenset()
    size, top = style.get("font-size", ""), _amount(style.get("top", ""), 0)
    # A size of 0 on a block only closes the gaps between its children.
    is_tiny = size.endswith(("px", "pt", "0")) and _amount(size, 9) <= 1
    aligned = style.get("vertical-align", "")
    is_lifted = style.get("position") == "relative" and top < 0 and bool(size)
    return marks_of(
        hidden=style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or style.get("color") == "transparent"
        or _amount(style.get("opacity", ""), 1) == 0
        or min(_amount(style.get(name, ""), 0) for name in ("left", "text-indent")) < -900
        or is_tiny,
        struck="line-through" in style.get("text-decoration", ""),
        rise={"super": 1, "sub": -1}.get(aligned, is_lifted),
    )


def _amount(value: str, default: float) -> float:
    found = re.match(r"-?(?:\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})", value)
    return float(found[0]) if found else default


def _declared(content: Any) -> dict[str, str]:
    return _plain(
        (_NAMES[each.lower_name], tinycss2.serialize(each.value))
        for each in tinycss2.parse_blocks_contents(content)
        if each.type == "declaration" and each.lower_name in _NAMES
    )


def _plain(declarations: Iterable[tuple[str, str]]) -> dict[str, str]:
    """In lower case, and with white by its name however it was spelled."""
    style = {name: value.strip().lower() for name, value in declarations}
    for name in style.keys() & {"color", "background"}:
        colour = parse_color(style[name])
        if isinstance(colour, tuple) and min(colour[:3]) > 0.97:
            style[name] = "white"
    if style.get("background") in ("none", "transparent"):
        style["background"] = "white"
    return style
