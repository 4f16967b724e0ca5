"""Office.js's inserts and deletions: where each location lands, and when Word refuses."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.xml import PPR, RPR, SDT, SDT_CONTENT, SECTION, TABLE, Element, P
from mootbox_word.editing import deletion, insertion, tracking
from mootbox_word.editing.anchors import Extent
from mootbox_word.editing.control_updates import ControlUpdates
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content, invalid
from mootbox_word.model import data_binding, protection, targets
from mootbox_word.model.control import LOCK, LOCKS, Control, set_setting, setting
from mootbox_word.model.story import Point, Story
from mootbox_word.model.targets import Place

Location = Literal["Replace", "Start", "End", "Before", "After"]
Side = Literal["Start", "End", "Before", "After"]


def insert_in_control(
    draft: Draft, control: Control, location: Location, content: Content
) -> Extent | None:
    place = targets.whole(control.story, control.node)
    if location in ("Before", "After"):
        after = location == "After"
        if control.level == "run":
            return insert_in_range(draft, targets.beside(control, after=after), "Start", content)
        return _beside_block_control(draft, control, content, after=after)
    protection.require_writable(draft.document, place)
    if location == "Replace" and (control.level == "row" or control.holds_only_a_table):
        raise invalid("A control around a table or a row does not accept Replace.")
    return insert_in_range(draft, place, location, content)


def insert_in_range(
    draft: Draft, place: Place, location: Location, content: Content
) -> Extent | None:
    """Write in a range. Like every insert, it returns the new content's extent, if there is any."""
    document, story = draft.document, place.story
    at_end = location in ("End", "After")
    point = place.end if at_end else place.start
    edge = Place(story, point, point, place.scope)
    protection.require_writable(document, edge)
    if location == "Replace":
        protection.require_removable(document, place)
    elif content.is_empty:
        return None
    host = protection.innermost(document, edge)
    if location != "Replace" or draft.tracking or not story.paragraphs or (host and host.hollow):
        if _needs_own_paragraph(place, point, host):
            clear = location == "Replace"
            return _at_edge_of_scope(draft, place, content, at_end=at_end, clear=clear)
        edge = replace(edge, scope=None)
        protection.require_writable(document, edge)
        host = protection.innermost(document, edge)
    content = content.fit(host)
    if host and location != "Replace" and place.scope is host.node:
        content, location = _onto_bound_value(draft, host, content, location)
    is_within = location != "Replace" or (host and host.node in place.controls_around())
    if host and is_within and _shows_only_a_prompt(host):
        place, location = targets.whole(story, host.node), "Replace"
    replacing = location == "Replace" and not place.is_empty
    updates = ControlUpdates(draft, _touched(draft, place if replacing else edge))
    spot = draft.spot(story, place.start if replacing else point)
    formatting = insertion.formatting_at(spot, ahead=replacing)
    if host and host.showing_placeholder:
        formatting = insertion.inheritable(setting(host.node, RPR))
    if replacing:
        _clear(draft, place)
    end = insertion.insert(draft, spot, content.build(formatting))
    updates.finish()
    return spot, end


def _clear(draft: Draft, place: Place) -> None:
    host = protection.innermost(draft.document, place)
    tracking = draft.tracking
    draft.tracking = tracking and not (host and _shows_only_a_prompt(host))  # A prompt is no text.
    deletion.delete(draft, place)
    draft.tracking = tracking


def _shows_only_a_prompt(control: Control) -> bool:
    nested = next(control.node.iterdescendants(SDT, TABLE), None)
    return control.showing_placeholder and control.level != "row" and nested is None


def _onto_bound_value(
    draft: Draft, host: Control, content: Content, location: Location
) -> tuple[Content, Location]:
    """Where the saved runs are out of date, an addition is to the value that Word shows."""
    shown = data_binding.override(draft.document, host)
    if shown is None:
        return content, location
    text = content.lines[0]
    return Content([shown + text if location in ("End", "After") else text + shown]), "Replace"


def _touched(draft: Draft, place: Place) -> list[Control]:
    nodes = [*place.controls_around()[:1], *([] if place.is_empty else place.controls_met()[1])]
    return [draft.document.controls[node] for node in nodes]


def _needs_own_paragraph(place: Place, point: Point, host: Control | None) -> bool:
    """Whether the edge of a whole story or block control has no paragraph of its own."""
    if not place.story.paragraphs or (host and host.hollow):
        return True
    if place.scope is None or (host and host.level != "block"):
        return False
    return place.story.controls_at(point) != place.controls_around()


def _at_edge_of_scope(
    draft: Draft, place: Place, content: Content, *, at_end: bool, clear: bool = False
) -> Extent:
    story = place.story
    host = protection.innermost(draft.document, place)
    if host and host.level in ("row", "cell"):
        raise invalid("The control has no cell to hold text.")
    content = content.fit(host)
    updates = ControlUpdates(draft, [host] if host else [])
    container = draft.twin(story.part, host.node if host else story.root)
    if clear and not place.is_empty:
        _clear(draft, place)
    if host:
        container = xml.ensure(container, SDT_CONTENT, len(container))
    index = len(container) - len(list(container.iterchildren(SECTION))) if at_end else 0
    extent = insertion.add_blocks(draft, container, index, content.build(None), like=None)
    updates.finish()
    return extent


def _outside(story: Story, element: Element, point: Point) -> Place:
    """A point as a place of whatever holds the element, for the rules on locks."""
    return Place(story, point, point, next(story.ancestors(element, SDT), story.root))


def _beside_block_control(
    draft: Draft, control: Control, content: Content, *, after: bool
) -> Extent:
    if control.level != "block":
        raise invalid(f"A control around a {control.level} accepts neither Before nor After.")
    story = control.story
    outside = _outside(story, control.node, story.extent(control.node)[after])
    protection.require_writable(draft.document, outside)
    twin = draft.twin(story.part, control.node)
    parent = xml.parent_of(twin)
    index = parent.index(twin) + after
    return insertion.add_blocks(draft, parent, index, content.build(None), like=None)


def paragraph_in_control(
    draft: Draft, control: Control, side: Side, content: Content
) -> Extent | None:
    place, after = targets.whole(control.story, control.node), side in ("End", "After")
    if side in ("Start", "End"):
        return paragraph_in_scope(draft, place, content, after=after)
    if control.level == "run":
        return paragraph_by_range(draft, place, content, after=after)
    if control.holds_only_a_table:
        raise invalid("A control around a table accepts neither Before nor After.")
    return _beside_block_control(draft, control, content, after=after)


def paragraph_in_scope(
    draft: Draft, place: Place, content: Content, *, after: bool
) -> Extent | None:
    """Add a first or last paragraph to a story or a control."""
    story, point = place.story, place.end if after else place.start
    protection.require_writable(draft.document, Place(story, point, point, place.scope))
    host = protection.innermost(draft.document, place)
    if host and (_shows_only_a_prompt(host) or host.hollow):
        return insert_in_range(draft, place, "Replace", content)
    if host and (host.level == "run" or host.one_paragraph):
        if not host.allows_line_breaks:
            raise invalid(f"A {host.type} control holds a single paragraph.")
        lines = ["", *content.lines] if after else [*content.lines, ""]
        return insert_in_range(draft, place, "End" if after else "Start", Content(lines))
    if (host and host.level != "block") or _is_directly_in(place, point):
        return paragraph_by_range(draft, place, content, after=after)
    return _at_edge_of_scope(draft, place, content, at_end=after)


def _is_directly_in(place: Place, point: Point) -> bool:
    story = place.story
    if not story.paragraphs:
        return False
    holder = next(story.ancestors(story.paragraphs[point.paragraph], SDT, TABLE), story.root)
    return holder is place.scope


def paragraph_by_range(
    draft: Draft, place: Place, content: Content, *, after: bool
) -> Extent | None:
    """Add a paragraph before or after the one that holds an end of the range."""
    document, story = draft.document, place.story
    host = protection.innermost(document, place)
    if not story.paragraphs or (host and host.hollow):
        return insert_in_range(draft, place, "End", content)
    number = (place.end if after else place.start).paragraph
    point = story.end_of(number) if after else Point(number, 0)
    edge = Place(story, point, point)
    protection.require_writable(document, edge)
    host = protection.innermost(document, edge)
    if host and _shows_only_a_prompt(host):
        return insert_in_range(draft, edge, "Replace", content)
    if host and (host.one_paragraph or host.type in ("CheckBox", "Picture")):
        raise invalid(f"A {host.type} control holds a single paragraph.")
    updates = ControlUpdates(draft, [host] if host else [])
    spot = draft.spot(story, point)
    mark = xml.child(xml.child(spot.paragraph, PPR), RPR)
    blocks = content.build(insertion.inheritable(mark))
    if document.protection in protection.BY_RANGE:
        # Splitting the paragraph keeps the new one inside the permitted range.
        blank = xml.make("p")
        end = insertion.insert(draft, spot, [blank, *blocks] if after else [*blocks, blank])
        last = end if after else draft.follow(blocks[-1], slots.length(slots.atoms(blocks[-1])))
        extent = draft.follow(end.paragraph if after and len(blocks) == 1 else blocks[0], 0), last
    else:
        parent = xml.parent_of(spot.paragraph)
        index = parent.index(spot.paragraph) + after
        extent = insertion.add_blocks(draft, parent, index, blocks, like=spot.paragraph)
    updates.finish()
    return extent


def delete_range(draft: Draft, place: Place) -> None:
    protection.require_removable(draft.document, place)
    host = protection.innermost(draft.document, place)
    if place.is_empty or (host and _shows_only_a_prompt(host)):
        return
    updates = ControlUpdates(draft, _touched(draft, place))
    deletion.delete(draft, place)
    updates.finish()


def with_mark(place: Place) -> Place:
    """A whole paragraph with its mark, unless it is the last of its cell, control or story."""
    following = next(place.story.paragraphs[place.end.paragraph].itersiblings(P, TABLE, SDT), None)
    if following is None or following.tag != P:
        return place
    return replace(place, end=Point(place.end.paragraph + 1, 0))


def delete_control(draft: Draft, control: Control, *, keep_content: bool) -> None:
    document, story = draft.document, control.story
    place = targets.whole(story, control.node)
    protection.require_writable(document, _outside(story, control.node, place.start))
    nested = [] if keep_content else protection.controls_lost_with(document, control.node)
    if any(document.controls[node].cannot_delete for node in (control.node, *nested)):
        raise protection.locked()
    if protection.is_protected(document, place):
        raise protection.denied()
    twin = draft.twin(story.part, control.node)
    if not keep_content and not place.is_empty:
        deletion.delete(draft, place)
    if draft.tracking:
        tracking.mark_control(draft, twin, "del")
    else:
        deletion.unwrap(draft, twin)


def set_lock(draft: Draft, control: Control, *, cannot_edit: bool, cannot_delete: bool) -> None:
    protection.require_settable(draft.document, control)
    if (cannot_edit, cannot_delete) == (control.cannot_edit, control.cannot_delete):
        return
    if cannot_delete and control.temporary:
        raise invalid("A control that is removed when edited cannot be made undeletable.")
    twin = draft.twin(control.story.part, control.node)
    if lock := LOCKS.get((cannot_edit, cannot_delete)):
        set_setting(twin, LOCK).set(xml.VAL, lock)
    else:
        xml.discard(setting(twin, LOCK))
