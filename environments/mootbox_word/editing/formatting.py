"""Changing the formatting of characters and paragraphs, and their styles."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping
from functools import partial

from mootbox import ToolError
from mootbox.kit import did_you_mean
from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.xml import PPR, RPR, RUN, Element, W
from mootbox_word.editing import built_in_styles, insertion, properties, tracking
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import invalid
from mootbox_word.model import looks, protection
from mootbox_word.model.story import Point
from mootbox_word.model.targets import Place

Changes = Mapping[str, Element | None]
"""Properties by tag or by local name. None removes one; an indent or a spacing adds to the old."""

_ADDITIVE = {W + name for name in ("ind", "spacing", "rFonts")}
_RIVALS = {
    "firstLine": "hanging",
    "hanging": "firstLine",
    "left": "start",
    "right": "end",
    "ascii": "asciiTheme",
    "hAnsi": "hAnsiTheme",
    "before": "beforeAutospacing",
    "after": "afterAutospacing",
}


def format_runs(draft: Draft, place: Place, changes: Changes) -> None:
    """Format the characters of a place, with the marks of the paragraphs that it runs past."""
    story, known = place.story, draft.document.looks
    require_formattable(draft, place)
    extents = list(story.slices(place.start, place.end)) if story.paragraphs else []
    twins = [draft.twin(story.part, story.paragraphs[number]) for number, _, _ in extents]
    for paragraph, (number, first, last) in zip(twins, extents, strict=True):
        inherited = partial(known.inherited_by_run, paragraph=story.paragraphs[number])
        insertion.break_text(paragraph, first)
        insertion.break_text(paragraph, last)
        for atom in slots.atoms(paragraph):
            is_inside = atom.width and first <= atom.slot and atom.slot + atom.width <= last
            if is_inside and xml.parent_of(atom.node).tag == RUN:
                run = insertion.own_run(atom.node)
                is_new = tracking.is_own_insertion(run.getparent())
                _change(draft, properties.ensure(run, "rPr"), changes, inherited, is_new=is_new)
        if number < place.end.paragraph or not story.end_of(number).slot:
            mark = properties.ensure(paragraph, "pPr", "rPr")
            is_new = tracking.is_own_insertion(xml.child(mark, xml.INS))
            _change(draft, mark, changes, inherited, is_new=is_new)


def format_paragraphs(draft: Draft, place: Place, changes: Changes) -> None:
    """Format every paragraph that a place touches."""
    document, story = draft.document, place.story
    numbers = range(place.start.paragraph, place.end.paragraph + 1) if story.paragraphs else ()
    for number in numbers:
        end = story.end_of(number)
        protection.require_writable(document, Place(story, end, end))

    def inherited(own: Element) -> looks.Look:
        return document.looks.inherited_by_paragraph(own, paragraph)

    for paragraph in [draft.twin(story.part, story.paragraphs[number]) for number in numbers]:
        _change(draft, properties.ensure(paragraph, "pPr"), changes, inherited, is_new=False)


def set_style(draft: Draft, place: Place, name: str) -> None:
    """Give a character style to the place's text, or a paragraph style to its paragraphs."""
    style = style_named(draft, name)
    kind, chosen = style.get(W + "type", "paragraph"), style.get(W + "styleId", "")
    if kind not in ("paragraph", "character"):
        raise invalid(f"{name[:80]!r} is a {kind} style, which text cannot have.")
    tag, apply = ("rStyle", format_runs) if kind == "character" else ("pStyle", format_paragraphs)
    is_default = style.get(W + "default") in ("1", "true")
    apply(draft, place, {tag: None if is_default else xml.make(tag, val=chosen)})


def style_named(draft: Draft, name: str) -> Element:
    """The style with this name or id. As in Word, a built-in one is added when it is first used."""
    known = draft.document.looks
    if (found := known.find(name)) is not None:
        return known.styles.by_id[found]
    style = built_in_styles.definition(name, known.find("Normal"))
    if style is None:
        names = [known.name_of(each) or each for each in known.styles.by_id]
        hint = did_you_mean(name[:80], [*names, *built_in_styles.NAMES])
        raise ToolError(f"No style is called {name[:80]!r}. {hint}", code="ItemNotFound")
    sheet = draft.related("styles")
    if all(each.get(W + "styleId") != style.get(W + "styleId") for each in sheet):
        sheet.append(style)
    return style


def require_formattable(draft: Draft, place: Place) -> None:
    document, story = draft.document, place.story
    protection.require_writable(document, place)
    for number, first, last in story.slices(place.start, place.end):
        said = (atom for atom in story.row(number) if atom.kind not in ("open", "close"))
        touched = [a.slot for a in said if max(a.slot, first) < min(a.slot + a.width, last)]
        if number < place.end.paragraph or not story.end_of(number).slot:
            touched.append(story.end_of(number).slot)
        for point in (Point(number, slot) for slot in touched):
            if protection.blocking_control(document, Place(story, point, point)):
                raise protection.locked()


def _change(
    draft: Draft,
    own: Element,
    changes: Changes,
    inherited: Callable[[Element], looks.Look],
    *,
    is_new: bool,
) -> None:
    wanted = copy.deepcopy(own)
    for name, new in changes.items():
        old = xml.child(wanted, W + xml.local(name))
        xml.discard(old)
        if new is not None:
            new = laid_over(old, new)
            is_style = new.tag in (W + "rStyle", W + "pStyle")
            # Word does not store what a style says already.
            if is_style or looks.beyond(looks.stated([new]), inherited(wanted)):
                properties.add(wanted, new)
    if _formatting(wanted) != _formatting(own):
        if not is_new:
            properties.changing(draft, own)
        record = xml.child(own, f"{own.tag}Change")
        own[:] = [node for node in wanted if node.tag != f"{own.tag}Change"]
        is_as_it_was = (
            record is not None and len(record) and _formatting(record[0]) == _formatting(own)
        )
        if record is not None and not (is_as_it_was and draft.tracking):
            if draft.tracking:  # A run has one such record, and Word gives it to the last author.
                record.attrib.update({W + "author": draft.author, W + "date": draft.date})
            own.append(record)
    while own.tag in (RPR, PPR) and not len(own):
        own, emptied = xml.parent_of(own), own
        own.remove(emptied)


def laid_over(old: Element | None, new: Element) -> Element:
    new = copy.deepcopy(new)
    if old is not None and new.tag in _ADDITIVE:
        replaced = {W + _RIVALS.get(xml.local(str(name)), "") for name in new.attrib}
        for name, value in old.items():
            if name not in new.attrib and name not in replaced:
                new.set(name, value)
    return new


def _formatting(own: Element) -> tuple[looks.Look, str | None, str | None]:
    return looks.stated(own), xml.value(own, W + "rStyle"), xml.value(own, W + "pStyle")
