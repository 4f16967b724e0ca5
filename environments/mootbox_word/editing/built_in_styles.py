"""The styles that Word has at hand, though a file holds only those that it has used."""

from __future__ import annotations

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import Element, W
from mootbox_word.editing import properties
from mootbox_word.model.looks import squeezed

_BLUE, _GREY = "color=2F5496", "color=595959"
_HEADING_SIZES = (32, 26, 24, 22, 22, 22, 22, 21, 21)
# By name: the properties of its paragraphs, or None for a character style, and those of its text.
_STYLES: dict[str, tuple[str | None, str]] = {
    "Normal": ("", ""),
    **{
        f"heading {level + 1}": (
            f"keepNext keepLines spacing.before={40 if level else 240} outlineLvl={level}",
            f"{_BLUE} sz={size}",
        )
        for level, size in enumerate(_HEADING_SIZES)
    },
    **{f"toc {level + 1}": (f"ind.left={220 * level}", "") for level in range(9)},
    "Title": ("contextualSpacing", "sz=56"),
    "Subtitle": ("", f"{_GREY} sz=28"),
    "No Spacing": ("spacing.after=0", ""),
    "List Paragraph": ("ind.left=720 contextualSpacing", ""),
    "Body Text": ("spacing.after=120", ""),
    "Quote": ("jc=center", f"i {_GREY}"),
    "Intense Quote": ("jc=center", f"i {_BLUE}"),
    "caption": ("", "i sz=18"),
    "TOC Heading": ("keepNext", f"{_BLUE} sz=32"),
    "Bibliography": ("", ""),
    "header": ("spacing.after=0", ""),
    "footer": ("spacing.after=0", ""),
    "footnote text": ("spacing.after=0", "sz=20"),
    "endnote text": ("spacing.after=0", "sz=20"),
    "footnote reference": (None, "vertAlign=superscript"),
    "endnote reference": (None, "vertAlign=superscript"),
    "Hyperlink": (None, "color=0563C1 u=single"),
    "Strong": (None, "b"),
    "Emphasis": (None, "i"),
    "Subtle Emphasis": (None, f"i {_GREY}"),
    "Intense Emphasis": (None, f"i {_BLUE}"),
    "Subtle Reference": (None, f"smallCaps {_GREY}"),
    "Intense Reference": (None, f"b smallCaps {_BLUE}"),
    "Book Title": (None, "b i"),
}
NAMES = [name.upper() if name.startswith("toc") else name.title() for name in _STYLES]


def definition(wanted: str, normal: str | None) -> Element | None:
    """A new w:style. `normal` is the id of the style that paragraph styles are based on."""
    name = next((each for each in _STYLES if squeezed(each) == squeezed(wanted)), None)
    if name is None:
        return None
    of_paragraph, of_text = _STYLES[name]
    shown = NAMES[list(_STYLES).index(name)]
    kind = "character" if of_paragraph is None else "paragraph"
    style = xml.make("style", type=kind, styleId=shown.replace(" ", ""))
    properties.put(style, "name", val=name)
    if name == "Normal":
        style.set(W + "default", "1")
    elif normal and kind == "paragraph":
        properties.put(style, "basedOn", val=normal)
    for holder, settings in (("pPr", of_paragraph or ""), ("rPr", of_text)):
        for setting in settings.split():
            path, _, value = setting.partition("=")
            tag, _, attribute = path.partition(".")
            node = properties.ensure(style, holder, tag)
            if value:
                node.set(W + (attribute or "val"), value)
    return style
