"""The tools for the formatting of characters and paragraphs, and for styles."""

from itertools import groupby
from typing import Annotated, Any, Literal

from pydantic import Field

from mootbox.kit import excerpt, tool
from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.xml import PPR, RPR, Element, W
from mootbox_word.editing import colors, formatting, new_content
from mootbox_word.editing.new_content import invalid
from mootbox_word.model import targets
from mootbox_word.model.document import Document
from mootbox_word.model.looks import ALIGNMENTS, Look
from mootbox_word.model.story import Story
from mootbox_word.tools.base import DONE, OpenDocument, Result, Target

Alignment = Literal["Left", "Centered", "Right", "Justified"]
Indent = Annotated[float | None, Field(ge=-1584, le=1584, description="In points.")]
Space = Annotated[float | None, Field(ge=0, le=1584, description="In points.")]

_SWITCHES = {"bold": "b", "italic": "i", "strike_through": "strike", "hidden": "vanish"}
_DISTANCES = {
    "left_indent": "ind.left",
    "right_indent": "ind.right",
    "first_line_indent": "ind.firstLine",
    "space_before": "spacing.before",
    "space_after": "spacing.after",
}
_TWIPS = 20  # In a point.
_MOST_PARAGRAPHS = 100


class FormattingTools(OpenDocument):
    @tool
    def get_formatting(self, target: Target = "selection") -> Result:
        """Get the style and formatting of a range's paragraphs, and of each stretch of its text."""
        document, place = self.history.document, self.history.place(target)
        extents = list(place.story.slices(place.start, place.end)) if place.story.paragraphs else []
        shown = [_paragraph(document, place.story, *each) for each in extents[:_MOST_PARAGRAPHS]]
        return {"paragraphs": shown, "more": len(extents) > len(shown)}

    @tool
    def format_text(
        self,
        target: Target = "selection",
        bold: bool | None = None,
        italic: bool | None = None,
        underline: bool | None = None,
        strike_through: bool | None = None,
        hidden: bool | None = None,
        font: str | None = None,
        size: Annotated[float | None, Field(ge=1, le=1638, description="In points.")] = None,
        color: Annotated[str | None, "#RRGGBB, or a name."] = None,
        highlight: Annotated[str | None, "A colour, or none."] = None,
    ) -> Result:
        """Format the characters of a range. What is not given stays as it is."""
        switches = zip(_SWITCHES.values(), (bold, italic, strike_through, hidden), strict=True)
        wanted = [
            xml.make(name) if on else xml.make(name, val="0")
            for name, on in switches
            if on is not None
        ]
        if underline is not None:
            wanted.append(xml.make("u", val="single" if underline else "none"))
        if font:
            name = " ".join(new_content.from_text(font).lines).replace("\v", " ")
            wanted.append(xml.make("rFonts", ascii=name, hAnsi=name))
        if size is not None:
            wanted.append(xml.make("sz", val=str(round(size * 2))))
        if color is not None:
            wanted.append(xml.make("color", val=colors.required(color)))
        if highlight is not None:
            is_none = highlight.lower() in ("", "none")
            shade = "none" if is_none else colors.nearest_highlight(highlight)
            wanted.append(xml.make("highlight", val=shade))
        with self.history.edit() as draft:
            formatting.format_runs(draft, self.history.place(target), _changes(wanted))
        return DONE

    @tool
    def format_paragraph(
        self,
        target: Target = "selection",
        alignment: Alignment | None = None,
        left_indent: Indent = None,
        right_indent: Indent = None,
        first_line_indent: Indent = None,
        space_before: Space = None,
        space_after: Space = None,
    ) -> Result:
        """Format the paragraphs that a range touches. What is not given stays as it is."""
        wanted = {"jc": xml.make("jc", val=ALIGNMENTS[alignment])} if alignment else {}
        distances = (left_indent, right_indent, first_line_indent, space_before, space_after)
        for path, points in zip(_DISTANCES.values(), distances, strict=True):
            if points is not None:
                (name, side), twips = path.split("."), round(points * _TWIPS)
                if side == "firstLine" and twips < 0:
                    side, twips = "hanging", -twips
                wanted.setdefault(name, xml.make(name)).set(W + side, str(twips))
        with self.history.edit() as draft:
            changes = _changes(list(wanted.values()))
            formatting.format_paragraphs(draft, self.history.place(target), changes)
        return DONE

    @tool
    def list_styles(self) -> Result:
        """List the document's paragraph and character styles."""
        looks = self.history.document.looks
        kinds = {
            name: each.get(W + "type", "paragraph") for name, each in looks.styles.by_id.items()
        }
        return {
            "styles": [
                {"name": looks.name_of(name), "type": kind.capitalize()}
                for name, kind in kinds.items()
                if kind in ("paragraph", "character")
            ]
        }

    @tool
    def set_style(
        self,
        style: Annotated[str, "One of the document's, or a built-in one such as Heading 2."],
        target: Target = "selection",
    ) -> Result:
        """Give a paragraph style to a range's paragraphs, or a character style to its text."""
        with self.history.edit() as draft:
            formatting.set_style(draft, self.history.place(target), style)
        return DONE


def _changes(wanted: list[Element]) -> formatting.Changes:
    if not wanted:
        raise invalid("Give at least one property to set.")
    return {each.tag: each for each in wanted}


def _paragraph(document: Document, story: Story, number: int, first: int, last: int) -> Result:
    looks, paragraph = document.looks, story.paragraphs[number]
    look = looks.of_paragraph(paragraph)
    alignments = {value: name for name, value in ALIGNMENTS.items()}

    def font(atom: slots.Atom) -> Result:
        own = xml.child(xml.parent_of(atom.node), RPR)
        style = looks.name_of(xml.value(own, W + "rStyle"))
        return ({"style": style} if style else {}) | _font(looks.of_run(own, paragraph))

    texts = (atom for atom in story.row(number) if slots.text_between([atom], first, last))
    return {
        "target": targets.paragraph_target(story, number),
        "style": looks.name_of(looks.style_of(xml.child(paragraph, PPR))) or "Normal",
        "alignment": alignments.get(look.get("jc", "left"), "Justified"),
        **{
            name: int(look[path]) / _TWIPS
            for name, path in _DISTANCES.items()
            if look.get(path, "").removeprefix("-").isdecimal()
        },
        "runs": [
            {"text": excerpt(slots.text_between(atoms, first, last), 200), **described}
            for described, atoms in groupby(texts, font)
        ],
    }


def _font(look: Look) -> Result:
    found: dict[str, Any] = {name: True for name, tag in _SWITCHES.items() if tag in look}
    if "u" in look:
        found["underline"] = True
    font = look.get("rFonts.ascii", "Times New Roman")
    themes = {"+minor": "+Body", "+major": "+Headings"}  # As Word's own list of fonts has them.
    found |= {"font": themes.get(font[:6], font), "size": xml.integer(look.get("sz"), 20) / 2}
    if "color" in look:
        found["color"] = f"#{look['color']}"
    return found | {"highlight": look["highlight"]} if "highlight" in look else found
