"""Making bulleted and numbered lists, and changing their levels."""

from __future__ import annotations

import copy

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import Element, W
from mootbox_word.editing import properties
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import invalid

LEVELS = range(9)
_FORMATS = ("decimal", "lowerLetter", "lowerRoman")


def _with(parent: Element | None, tag: str, key: str, value: str | None) -> Element | None:
    children = () if parent is None else parent.iterchildren(W + tag)
    return next((each for each in children if each.get(W + key) == value), None)


def instance(numbering: Element | None, number: int) -> Element | None:
    return _with(numbering, "num", "numId", str(number))


def family_of(numbering: Element | None, listed: Element | None) -> Element | None:
    return _with(numbering, "abstractNum", "abstractNumId", xml.value(listed, W + "abstractNumId"))


def level_of(numbering: Element | None, number: int, level: int) -> Element | None:
    """The definition that a list uses for a level."""
    listed = instance(numbering, number)
    own = xml.child(_with(listed, "lvlOverride", "ilvl", str(level)), W + "lvl")
    return _with(family_of(numbering, listed), "lvl", "ilvl", str(level)) if own is None else own


def writable_level(draft: Draft, number: int, level: int) -> Element:
    found = level_of(draft.related("numbering"), number, level)
    if found is None:
        raise invalid(f"The list has no level {level}.")
    return found


def add_family(draft: Draft, family: Element) -> str:
    """Add a copy of a list's definition, and return its id."""
    family = copy.deepcopy(family)
    for name in ("nsid", "styleLink"):  # Word would join it to the list that has the same.
        properties.drop(family, name)
    return _add_numbered(draft, family, "abstractNumId")


def add_instance(draft: Draft, family: str, overrides: list[Element]) -> int:
    listed = xml.make("num")
    listed.extend([xml.make("abstractNumId", val=family), *map(copy.deepcopy, overrides)])
    return int(_add_numbered(draft, listed, "numId"))


def _add_numbered(draft: Draft, element: Element, key: str) -> str:
    numbering = draft.related("numbering")
    taken = (each.get(W + key, "") for each in numbering.iterchildren(element.tag))
    number = str(max((int(each) for each in taken if each.isdecimal()), default=0) + 1)
    element.set(W + key, number)
    properties.add(numbering, element)
    return number


def new_list(draft: Draft, *, numbered: bool) -> int:
    family = xml.make("abstractNum")
    family.append(xml.make("multiLevelType", val="hybridMultilevel"))
    for depth in LEVELS:
        family.append(level := xml.make("lvl", ilvl=str(depth)))
        properties.put(level, "start", val="1")
        kind, text = (_FORMATS[depth % 3], f"%{depth + 1}.") if numbered else ("bullet", "•")
        properties.put(level, "numFmt", val=kind)
        properties.put(level, "lvlText", val=text)
        properties.put(level, "lvlJc", val="left")
        indent = {"left": str(720 * (depth + 1)), "hanging": "360"}
        properties.put(properties.ensure(level, "pPr"), "ind", **indent)
    return add_instance(draft, add_family(draft, family), [])


def set_membership(layout: Element, number: int, level: int) -> None:
    """Put a paragraph in a list, given its w:pPr. List 0 is none."""
    membership = properties.put(layout, "numPr")
    membership.extend([xml.make("ilvl", val=str(level)), xml.make("numId", val=str(number))])
