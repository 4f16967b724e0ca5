"""What Word refuses: locks on controls, and the document's protection."""

from __future__ import annotations

from collections.abc import Iterator

from mootbox import ToolError
from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.xml import CELL, ID, PERM_END, PERM_START, ROW, SDT, Element, P, W
from mootbox_word.model.control import Control
from mootbox_word.model.document import Document
from mootbox_word.model.story import Point, Story
from mootbox_word.model.targets import Place

BY_RANGE = ("AllowOnlyReading", "AllowOnlyComments")
"""The kinds of protection that permitted ranges are exceptions to."""


def locked() -> ToolError:
    # Word's own message names no lock either: an agent has to look.
    return ToolError("The action isn't allowed on this range.", code="NotAllowed")


def denied() -> ToolError:
    return ToolError("Access to this part of the document is denied.", code="AccessDenied")


def innermost(document: Document, place: Place) -> Control | None:
    around = place.controls_around()
    return document.controls[around[0]] if around else None


def blocking_control(document: Document, place: Place) -> Control | None:
    """The control whose lock closes the place. Of nested controls, the innermost decides."""
    control = innermost(document, place)
    return control if control and control.read_only else None


def is_protected(document: Document, place: Place) -> bool:
    """Whether the document's protection closes the place to edits."""
    if document.protection in BY_RANGE:
        return not in_permitted_range(place)
    if document.protection == "AllowOnlyFormFields":
        is_field = bool(place.controls_around()) or in_form_field(place)
        return not is_field and in_form_section(document, place)
    return False


def require_writable(document: Document, place: Place) -> None:
    if is_protected(document, place):
        raise denied()
    if blocking_control(document, place):
        raise locked()
    around = place.controls_around()
    if around and any(True for _ in place.story.ancestors(around[0], *xml.REMOVALS)):
        raise locked()  # The control is itself a tracked deletion.


def require_settable(document: Document, control: Control) -> None:
    """Protection forbids a change of a control's properties, and no lock does."""
    story = control.story
    if is_protected(document, Place(story, *story.extent(control.node), story.root)):
        raise denied()


def require_removable(document: Document, place: Place) -> None:
    """Refuse unless everything that the place covers may be deleted."""
    if is_protected(document, place):
        raise denied()
    story = place.story
    covered, crossed = place.controls_met()
    doomed = set(covered)
    owners: list[list[Element]] = [] if crossed else [place.controls_around()]
    for number, first, last in story.slices(place.start, place.end):
        blocks = list(story.ancestors(story.paragraphs[number], SDT))
        if number < place.end.paragraph:
            owners.append(blocks)
        for atom in story.row(number):
            if not atom.width or atom.slot >= last or atom.slot + atom.width <= first:
                continue
            if atom.kind == "object":
                doomed.update(controls_lost_with(document, atom.node))
            if atom.kind not in ("open", "close") or atom.node in doomed:
                owners.append([*reversed(atom.controls), *blocks])
    if any(document.controls[node].cannot_delete for node in doomed):
        raise locked()
    for chain in owners:
        owner = next((node for node in chain if node not in doomed), None)
        if owner is not None and document.controls[owner].read_only:
            raise locked()


def controls_lost_with(document: Document, element: Element) -> list[Element]:
    """The controls in an element, in its text boxes, and in the notes that it refers to."""
    notes = [
        note
        for reference in element.iter(*xml.NOTE_REFERENCES)
        for part in document.related(xml.NOTE_REFERENCES[reference.tag])
        for note in document.parts[part].root
        if note.get(ID) == reference.get(ID)
    ]
    nodes = (node for holder in (element, *notes) for node in holder.iter(SDT))
    return [node for node in nodes if node in document.controls]


def in_permitted_range(place: Place) -> bool:
    """Whether the place lies within a range that everyone may edit, its edges included."""
    story = place.story
    return any(
        start <= place.start
        and place.end <= end
        and all(
            _in_columns(story, marker, number)
            for number in range(place.start.paragraph, place.end.paragraph + 1)
        )
        for marker, start, end in permitted_ranges(story)
    )


def permitted_ranges(story: Story) -> Iterator[tuple[Element, Point, Point]]:
    started: dict[str | None, Element] = {}
    for marker in story.own(PERM_START, PERM_END):
        if marker.tag == PERM_START:
            if marker.get(W + "edGrp") == "everyone":
                started[marker.get(ID)] = marker
        elif (opening := started.pop(marker.get(ID), None)) is not None:
            start, end = story.extent(opening)[0], story.extent(marker)[0]
            if next(story.ancestors(marker, P), None) is None:
                if not (earlier := story.paragraphs_before(marker)):
                    continue
                end = story.end_of(earlier - 1)
            if opening.get(W + "colFirst") is not None:  # Columns run through whole rows.
                start, end = _row_extent(story, start)[0], _row_extent(story, end)[1]
            yield opening, start, end


def _row_extent(story: Story, point: Point) -> tuple[Point, Point]:
    row = next(story.ancestors(story.paragraphs[point.paragraph], ROW), None)
    return (point, point) if row is None else story.extent(row)


def _in_columns(story: Story, marker: Element, paragraph: int) -> bool:
    first, last = marker.get(W + "colFirst", ""), marker.get(W + "colLast", "")
    if not (first.isdecimal() and last.isdecimal()):
        return True
    cell = next(story.ancestors(story.paragraphs[paragraph], CELL), None)
    if cell is None:
        return False
    row = next(story.ancestors(cell, ROW), cell)
    cells = [each for each in row.iter(CELL) if next(each.iterancestors(ROW), None) is row]
    return cell in cells and int(first) <= cells.index(cell) <= int(last)


def in_form_section(document: Document, place: Place) -> bool:
    """Whether the place touches a section that protection for forms applies to."""
    body = document.body
    if place.story is not body:
        return True
    first = 0
    for section in document.section_breaks:
        holder = next(body.ancestors(section, P), None)
        last = len(body.paragraphs) if holder is None else body.numbers[holder]
        switch = xml.child(section, W + "formProt")
        touched = first <= place.end.paragraph and place.start.paragraph <= last
        if touched and (switch is None or xml.is_on(switch)):
            return True
        first = last + 1
    return first <= place.end.paragraph


def in_form_field(place: Place) -> bool:
    """Whether the place lies in the result of a legacy text form field."""
    if place.start.paragraph != place.end.paragraph:
        return False
    fields: list[tuple[Element, int | None]] = []
    for atom in place.story.row(place.start.paragraph):
        bracket = atom.node.get(slots.FIELD_TYPE) if atom.kind == "field" else None
        if bracket == "begin":
            fields.append((atom.node, None))
        elif bracket == "separate" and fields:
            fields[-1] = (fields[-1][0], atom.slot + 1)
        elif bracket == "end" and fields:
            begin, result = fields.pop()
            takes_text = next(begin.iter(W + "textInput"), None) is not None
            if takes_text and result and result <= place.start.slot <= place.end.slot <= atom.slot:
                return True
    return False
