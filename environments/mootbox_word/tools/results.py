"""What the reading tools return: the facts that an add-in can get, and no conclusions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

from mootbox import ToolError
from mootbox_legal.docx import slots, tables, xml
from mootbox_legal.docx.xml import Element, W
from mootbox_word.editing.new_content import invalid
from mootbox_word.model import data_binding, protection, targets
from mootbox_word.model.comments import Comment
from mootbox_word.model.control import Control
from mootbox_word.model.document import Document
from mootbox_word.model.revisions import Revision
from mootbox_word.model.story import Point, Story
from mootbox_word.model.targets import Place

MAX_SEARCH = 255
MAX_MATCHES = 100
_PAGES_READ: WeakKeyDictionary[Document, dict[int, list[dict[str, Any]]]] = WeakKeyDictionary()
"""An edit makes a new `Document`, and every session begins with the same one."""


def control(document: Document, each: Control) -> dict[str, Any]:
    described = {
        "id": each.id,
        "tag": each.tag,
        "title": each.title,
        "text": data_binding.override(document, each) or each.text,
        "cannot_edit": each.cannot_edit,
        "cannot_delete": each.cannot_delete,
        "type": each.type,
        "level": each.level,
        "story": each.story.name,
        "showing_placeholder": each.showing_placeholder,
        "remove_when_edited": each.temporary,
        "is_mapped": each.binding is not None,
    }
    if each.type in ("DropDownList", "ComboBox"):
        described["list_items"] = list(each.choices)
    return described


def selection(document: Document, place: Place) -> dict[str, Any]:
    def controls(nodes: list[Element]) -> list[dict[str, Any]]:
        return [control(document, document.controls[node]) for node in nodes]

    story, number = place.story, place.start.paragraph
    covered, crossed = place.controls_met()
    for_forms = document.protection == "AllowOnlyFormFields"
    return {
        "text": place.text,
        "is_empty": place.is_empty,
        "target": targets.name_of(document, place),
        "story": story.name,
        "paragraph": {"index": number, "text": story.paragraph_text(number)},
        "offset": targets.offset_of(story, place.start),
        "controls": controls(place.controls_around()),
        "controls_covered": controls(covered),
        "controls_crossed": controls(crossed),
        "protection": document.protection,
        "in_permitted_range": protection.in_permitted_range(place),
        "section_protected_for_forms": for_forms and protection.in_form_section(document, place),
        "in_form_field": protection.in_form_field(place),
        "change_tracking": "TrackAll" if document.tracking else "Off",
    }


def _paragraph(document: Document, story: Story, number: int) -> dict[str, Any]:
    element, characters = story.paragraphs[number], story.paragraph_text(number)
    text = document.wording(element)
    described: dict[str, Any] = {"target": targets.paragraph_target(story, number)}
    if label := document.list_labels(story).get(number):
        described["number"] = label
    if text == characters.translate(slots.AS_READ):
        described["text"] = characters
    else:
        described |= {"text": text, "characters": characters}
    if style := xml.value(xml.child(element, xml.PPR), W + "pStyle"):
        described["style"] = style
    if (cell := next(story.ancestors(element, xml.CELL), None)) is not None:
        described |= {"in_table": True, **_in_grid(cell)}
    return described


def _in_grid(cell: Element) -> dict[str, int]:
    """A merged cell takes several columns, so that counting cells would mislead."""
    row = next(cell.iterancestors(xml.ROW), None)
    table = next(cell.iterancestors(xml.TABLE), None)
    if row is None or table is None:
        return {}
    place = next((each for each in tables.cells(row) if each.node is cell), None)
    number = tables.rows(table).index(row)
    spanned = {"columns_spanned": place.span} if place and place.span > 1 else {}
    return {"row": number, **({"column": place.column} if place else {}), **spanned}


def comment(document: Document, each: Comment) -> dict[str, Any]:
    place = each.place
    described = {
        "id": each.id,
        "author": each.author,
        "date": each.date,
        "text": each.text,
        "on": place.text if place else "",
        "target": targets.name_of(document, place) if place else None,
        "resolved": each.resolved,
    }
    return described | {"reply_to": each.parent.id} if each.parent else described


def revision(each: Revision) -> dict[str, Any]:
    described = {
        "id": each.id,
        "type": each.type,
        "author": each.author,
        "date": each.date,
        "text": each.text,
        "target": targets.paragraph_target(each.story, each.place.start.paragraph),
    }
    return described | {"moved": True} if each.move else described


def page(document: Document, wanted: int) -> dict[str, Any]:
    pages = document.pages
    if not 1 <= wanted <= len(pages):
        raise invalid(f"There is no page {wanted}: the document has {len(pages)}, counted from 1.")
    read = _PAGES_READ.setdefault(document, {})
    if wanted not in read:
        read[wanted] = [_paragraph(document, story, number) for story, number in pages[wanted - 1]]
    return {"page": wanted, "pages": len(pages), "paragraphs": read[wanted]}


def search(
    document: Document, text: str, *, match_case: bool, match_whole_word: bool
) -> dict[str, Any]:
    if not 0 < len(text) <= MAX_SEARCH:
        message = f"A search string has 1 to {MAX_SEARCH} characters."
        raise ToolError(message, code="SearchStringInvalidOrTooLong")
    # As in Word, a straight quotation mark also finds a curly one.
    literal = re.escape(text).replace("'", "['‘’]").replace('"', '["“”]')
    pattern = rf"(?<!\w){literal}(?!\w)" if match_whole_word else literal
    found = _matches(document, re.compile(pattern, 0 if match_case else re.IGNORECASE))
    matches = [
        {
            "text": place.text,
            "target": targets.name_of(document, place),
            "paragraph": _paragraph(document, place.story, place.start.paragraph),
        }
        for place in islice(found, MAX_MATCHES)
    ]
    return {"matches": matches, "more": next(found, None) is not None}


def _matches(document: Document, pattern: re.Pattern[str]) -> Iterator[Place]:
    for story in document.stories.values():
        for number in range(len(story.paragraphs)):
            for found in pattern.finditer(story.paragraph_text(number)):
                start = slots.slot_of_character(story.row(number), found.start())
                end = slots.slot_of_character(story.row(number), found.end() - 1) + 1
                yield Place(story, Point(number, start), Point(number, end))
