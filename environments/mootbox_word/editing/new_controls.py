"""Making content controls, and setting what they say of themselves."""

from __future__ import annotations

import posixpath
from itertools import count

from lxml import etree

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import SDT_PR, TABLE, W14, Element, P, W
from mootbox_word.editing import inline, insertion, tracking
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import invalid
from mootbox_word.model import protection
from mootbox_word.model.control import Control, set_setting
from mootbox_word.model.targets import Place

KINDS = {
    "RichText": None,
    "PlainText": W + "text",
    "DropDownList": W + "dropDownList",
    "ComboBox": W + "comboBox",
    "CheckBox": W14 + "checkbox",
}
_GLOSSARY = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.glossary+xml"


def around_text(draft: Draft, place: Place, kind: str, number: int) -> None:
    """A control within one paragraph."""
    _require_room(draft, place)
    start, end = draft.spot(place.story, place.start), draft.spot(place.story, place.end)
    control = _new_control(kind, number)
    inline.enclose(draft, start, end, control, control[-1])
    paragraph, first, last = start.paragraph, start.slot, end.slot
    for spot in (each for each in draft.spots if each.paragraph is paragraph):
        is_before = spot.slot < first or (spot.slot == first < last and not spot.leans_forward)
        is_after = spot.slot > last or (spot.slot == last and spot.leans_forward)
        spot.slot += 0 if is_before else 2 if is_after else 1
    _track(draft, control)


def around_blocks(
    draft: Draft, place: Place, ends: tuple[Element, Element], kind: str, number: int
) -> None:
    """A control around whole paragraphs and tables, from one element to another."""
    _require_room(draft, place)
    first, last = (draft.twin(place.story.part, node) for node in ends)
    for paragraph in place.story.paragraphs[place.start.paragraph : place.end.paragraph]:
        draft.twin(place.story.part, paragraph)
    common = next(each for each in first.iterancestors() if each in set(last.iterancestors()))
    if common.tag in (TABLE, xml.ROW):
        raise invalid("A content control cannot take in part of a table.")
    first, last = (next(n for n in common if end in n.iter(end.tag)) for end in (first, last))
    if kind != "RichText" and (first is not last or first.tag != P):
        raise invalid(f"A {kind} control holds a single paragraph.")
    moved = list(common)[common.index(first) : common.index(last) + 1]
    first.addprevious(control := _new_control(kind, number))
    control[-1].extend(moved)
    _track(draft, control)


def _require_room(draft: Draft, place: Place) -> None:
    document = draft.document
    protection.require_writable(document, place)
    host = protection.innermost(document, place)
    if host and host.type not in ("RichText", "RepeatingSection", "BuildingBlockGallery"):
        raise invalid(f"A {host.type} control cannot hold another.")
    if place.controls_met()[1] and place.start.paragraph == place.end.paragraph:
        raise invalid("A content control cannot take in part of another.")


def _new_control(kind: str, number: int) -> Element:
    control = xml.make("sdt")
    set_setting(control, xml.ID).set(xml.VAL, str(number))
    if tag := KINDS[kind]:
        etree.SubElement(control[0], tag)
    control.append(xml.make("sdtContent"))
    return control


def _track(draft: Draft, control: Element) -> None:
    if draft.tracking:
        tracking.mark_control(draft, control, "ins")


def writable(draft: Draft, control: Control) -> Element:
    """The draft's copy of a control, for a change of its properties."""
    protection.require_settable(draft.document, control)
    twin = draft.twin(control.story.part, control.node)
    xml.ensure(twin, SDT_PR)
    return twin


def set_prompt(draft: Draft, control: Control, text: str) -> None:
    """The text of a placeholder is kept in the glossary, a document within the document."""
    twin, main = writable(draft, control), draft.document.main
    if existing := draft.document.related("glossaryDocument"):
        glossary = draft.root(existing[0])
    else:
        name = posixpath.join(posixpath.dirname(main), "glossary", "document.xml")
        draft.store(name, glossary := xml.make("glossaryDocument"), _GLOSSARY)
        draft.link(main, "glossaryDocument", name)
    taken = {node.get(xml.VAL) for node in glossary.iter(W + "name")}
    name = next(each for each in (f"Prompt{n}" for n in count(1)) if each not in taken)
    entry = etree.SubElement(xml.ensure(glossary, W + "docParts", len(glossary)), W + "docPart")
    about = etree.SubElement(entry, W + "docPartPr")
    about.append(xml.make("name", val=name))
    category = etree.SubElement(about, W + "category")
    category.extend([xml.make("name", val="General"), xml.make("gallery", val="placeholder")])
    etree.SubElement(entry, W + "docPartBody").append(insertion.paragraph_of(text, None))
    set_setting(twin, W + "placeholder")[:] = [xml.make("docPart", val=name)]
