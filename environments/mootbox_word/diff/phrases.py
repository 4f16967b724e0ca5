"""What places, revisions, formats and locks are called in a sentence for a lawyer."""

from __future__ import annotations

import re

from mootbox.kit import excerpt
from mootbox_legal.docx import xml
from mootbox_word.diff.tokenizer import Token
from mootbox_word.model.control import Control, setting_value
from mootbox_word.model.story import Story

_PROPERTY = re.compile(r"<(\w+)([^<>]*)>")
_BLANKS = {" ": "a space", "\xa0": "a non-breaking space", "\t": "a tab"}
_FORMATS = {
    "b": "bold",
    "i": "italics",
    "u": "underline",
    "strike": "strike-through",
    "sz": "size",
    "color": "colour",
    "rFonts": "font",
    "highlight": "highlight",
    "vanish": "hidden text",
    "caps": "capitals",
    "rStyle": "style",
    "pStyle": "style",
    "jc": "alignment",
    "ind": "indent",
    "spacing": "spacing",
    "list": "numbering",
    "shd": "shading",
    "dstrike": "strike-through",
    "smallCaps": "capitals",
    "pBdr": "borders",
    "pageBreakBefore": "page break",
    "vertAlign": "raised or lowered text",
    "hyperlink": "link",
    "rPrChange": "tracked formatting",
    "pPrChange": "tracked formatting",
}


def story_label(story: Story) -> str:
    kind, number = story.kind, story.name.removeprefix(story.kind)
    return "the body" if kind == "body" else f"{kind.replace('textbox', 'text box')} {number}"


def quote(text: str) -> str:
    if not text.strip():
        return "a paragraph break" if "\n" in text else _BLANKS.get(text, "white space")
    return "“" + excerpt(text.strip().replace("\n", " ¶ "), 120) + "”"


def author_of(node: xml.Element) -> str:
    return node.get(xml.W + "author") or "an unnamed author"


def revision_label(node: xml.Element, subject: str) -> str:
    kind = "deletion" if node.tag in xml.REMOVALS else "insertion"
    return f"The tracked {kind} of {subject} by {author_of(node)}"


def paragraph_label(story: Story, number: int, texts: tuple[str | None, ...] = ()) -> str:
    return f"paragraph {number} of {story_label(story)}{_landmark(story, number, texts)}"


def _landmark(story: Story, number: int, texts: tuple[str | None, ...]) -> str:
    """Words that a reader can find the paragraph by: its own, or if they are new, those before."""
    opening = excerpt(story.paragraph_text(number), 40)
    changed = (excerpt(text, 40) for text in texts if text and text.strip())
    if opening and not any(opening.startswith(text) for text in changed):
        return f" (“{opening}”)"
    earlier = (story.paragraph_text(n).strip() for n in range(number - 1, max(number - 6, -1), -1))
    previous = next(filter(None, earlier), None)
    return f" (after “{excerpt(previous, 40)}”)" if previous else ""


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def changed_properties(old: Token, new: Token) -> set[str]:
    changed = set(_PROPERTY.findall(old.style)) ^ set(_PROPERTY.findall(new.style))
    return {name for name, _ in changed}


def formats(old: Token, new: Token) -> str:
    changed = changed_properties(old, new)
    changed = (
        changed & {"pStyle", "rStyle", "pPrChange", "rPrChange"} if "pStyle" in changed else changed
    )
    names = sorted({_FORMATS[name] for name in changed if name in _FORMATS})
    return f" ({', '.join(names)})" if names else ""


def lock_in_words(control: Control) -> str:
    flags = (("editing", control.cannot_edit), ("deletion", control.cannot_delete))
    against = " and ".join(name for name, is_set in flags if is_set)
    return f"locked against {against}" if against else "unlocked"


def control_changes(old: Control, new: Control) -> list[tuple[str, str | None, str | None]]:
    found: list[tuple[str, str | None, str | None]] = []
    for name, was, now in (
        ("lock", lock_in_words(old), lock_in_words(new)),
        ("tag", old.tag, new.tag),
        ("title", old.title, new.title),
        ("id", setting_value(old.node, xml.ID), setting_value(new.node, xml.ID)),
        ("type", old.type, new.type),
    ):
        if was != now:
            found.append((f"had its {name} changed from “{was}” to “{now}”", was, now))
    return found or [("had its properties changed", None, None)]
