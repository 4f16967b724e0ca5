"""Putting objects among a paragraph's runs, and wrapping runs in a link or a control."""

from __future__ import annotations

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import Element
from mootbox_word.editing import insertion, tracking
from mootbox_word.editing.anchors import Spot
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content
from mootbox_word.model.targets import Place

_BLOCKS = (xml.P, xml.TABLE, xml.SDT)
_STAND_IN = "\ufffc"


def run_of(*children: Element) -> Element:
    run = xml.make("r")
    run.extend(children)
    return run


def objects(*runs: Element) -> Content:
    """Runs that are more than text, so that a plain text control refuses them."""
    paragraph = xml.make("p")
    paragraph.extend(runs)
    return Content([_STAND_IN], [paragraph], is_more_than_text=True)


def mark(draft: Draft, start: Spot, end: Spot, opening: Element, closing: Element) -> None:
    """Put a pair of markers, which take no slot, at two spots."""
    parent, index = insertion.gap(draft, end)
    parent.insert(index, closing)
    if (start.paragraph, start.slot) != (end.paragraph, end.slot):
        parent, index = insertion.gap(draft, start)
    parent.insert(index, opening)


def enclose(draft: Draft, start: Spot, end: Spot, wrapper: Element, holder: Element) -> None:
    """Put the wrapper in place of what lies between two spots of a paragraph, which moves into
    `holder`. A link or a revision that it would cut is taken whole."""
    first, last = markers = xml.make("proofErr"), xml.make("proofErr")
    mark(draft, start, end, first, last)
    common = next(each for each in first.iterancestors() if each in set(last.iterancestors()))
    first, last = (next(n for n in common if n is m or m in n.iter()) for m in markers)
    moved = list(common)[common.index(first) : common.index(last) + 1]
    first.addprevious(wrapper)
    holder.extend(moved)
    for marker in markers:
        xml.discard(marker)


def remove(draft: Draft, block: Element) -> None:
    """Take a block, a row or a cell out. What pointed into it points to where it was."""
    inside = set(block.iter(xml.P))
    outermost = [block, *block.iterancestors()][-1]
    paragraphs = list(outermost.iter(xml.P))
    first = next((n for n, each in enumerate(paragraphs) if each in inside), 0)
    others = [*paragraphs[first + len(inside) :], *reversed(paragraphs[:first])]
    for spot in draft.spots:
        if spot.paragraph in inside and others:
            spot.paragraph, spot.slot = others[0], 0
    xml.discard(block)


def remove_blank(draft: Draft, place: Place) -> None:
    """Take out an emptied paragraph that has no paragraph after it to be joined to.

    It stays where it ends a section or a cell, holds a marker, or keeps two tables apart.
    """
    story = place.story
    node = story.paragraphs[place.start.paragraph]
    before, after = (
        next(node.itersiblings(*_BLOCKS, preceding=way), None) for way in (True, False)
    )
    is_needed = after is None if before is None else before.tag != xml.P
    if (
        is_needed
        or story.end_of(place.start.paragraph).slot
        or node.find(f"*/{xml.SECTION}") is not None
    ):
        return
    twin = draft.twin(story.part, node)
    is_own = tracking.is_own_insertion(twin.find(f"{xml.PPR}/{xml.RPR}/{xml.INS}"))
    if draft.tracking and not is_own:
        tracking.mark_paragraph(draft, twin, "del")
    elif not story.row(place.start.paragraph):
        remove(draft, twin)
