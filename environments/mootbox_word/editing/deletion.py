"""Taking content out of a draft. Whether Word allows it was settled before."""

from __future__ import annotations

from itertools import pairwise

from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.slots import Atom
from mootbox_legal.docx.xml import PPR, SDT, SDT_CONTENT, TABLE, Element, P, W
from mootbox_word.editing import commenting, insertion, tracking
from mootbox_word.editing.anchors import Spot
from mootbox_word.editing.draft import Draft
from mootbox_word.model import comments
from mootbox_word.model.targets import Place

DELETED_FORMS = {xml.TEXT: W + "delText", W + "instrText": W + "delInstrText"}
_MATH_RUN = "{http://schemas.openxmlformats.org/officeDocument/2006/math}r"
_PAIRED = tuple(
    f"{W}{name}{end}"
    for name in ("bookmark", "perm", "commentRange", "moveFromRange", "moveToRange")
    for end in ("Start", "End")
)
_EMPTIED_WITH_CONTENT = slots.WRAPPERS | {_MATH_RUN}


def delete(draft: Draft, place: Place) -> Spot:
    """Delete what the place covers, and return the spot that is left."""
    story = place.story
    start = draft.spot(story, place.start)
    slices = [
        (draft.twin(story.part, story.paragraphs[number]), first, last)
        for number, first, last in story.slices(place.start, place.end)
    ]
    controls = [draft.twin(story.part, node) for node in place.controls_met()[0]]
    tables = [draft.twin(story.part, table) for table in _covered_tables(place)]
    orphans = commenting.Removal(draft, _comments_lost_with(draft, place))
    for paragraph, first, last in slices:
        insertion.break_text(paragraph, first)
        insertion.break_text(paragraph, last)
    covered = [
        (paragraph, atom)
        for paragraph, first, last in slices
        for atom in slots.atoms(paragraph)
        if first <= atom.slot and atom.slot + atom.width <= last
    ]
    doomed = _removable([atom for _, atom in covered])
    pending = [] if draft.tracking else _pending_deletions(slices)
    for paragraph, atom in reversed(covered):
        if atom.node in doomed:
            _remove(draft, atom)
            draft.shift(paragraph, atom.slot, -atom.width)
    for deleted in pending:
        drop_notes(draft, deleted)
        for marker in unpaired(deleted):
            deleted.addprevious(marker)
        discard_inline(deleted)
    orphans.finish()
    paragraphs = [paragraph for paragraph, _, _ in slices]
    if draft.tracking:
        _mark_structure(draft, paragraphs, tables, controls)
        return start
    for control in controls:
        unwrap(draft, control)
    for table in tables:
        paragraphs = _remove_table(draft, table, paragraphs)
    for first_half, second_half in pairwise(paragraphs):
        if _adjacent(first_half, second_half):
            merge(draft, first_half, second_half)
    return start


def _comments_lost_with(draft: Draft, place: Place) -> list[comments.Comment]:
    """As in Word, a comment goes with the last of the text that it is on."""
    story = place.story
    rows = (story.row(number) for number, _, _ in story.slices(place.start, place.end))
    if draft.tracking or all(atom.node.tag != comments.REFERENCE for row in rows for atom in row):
        return []
    return [
        comment
        for comment in comments.comments(draft.document)
        if (on := comment.place) and on.story is story and not on.is_empty
        if place.start <= on.start and on.end <= place.end
    ]


def _covered_tables(place: Place) -> list[Element]:
    """The outermost tables that lie wholly in the place, which reaches beyond them."""
    story = place.story
    if place.scope is None and place.start.paragraph == place.end.paragraph:
        return []
    found: list[Element] = []
    for table in story.own(TABLE, under=place.scope):
        first, last = story.extent(table)
        within = place.start.paragraph < first.paragraph and last.paragraph < place.end.paragraph
        if (within or place.scope is not None) and not (
            found and found[-1] in table.iterancestors()
        ):
            found.append(table)
    return found


def _pending_deletions(slices: list[tuple[Element, int, int]]) -> list[Element]:
    """The tracked deletions that go with a range: those within it, or in a paragraph of it."""
    found: dict[Element, None] = {}
    for paragraph, first, last in slices:
        row = slots.atoms(paragraph)
        # A range that ends where a paragraph starts has nothing of that one.
        is_entered = last or paragraph is not slices[-1][0]
        is_whole = is_entered and first == 0 and last == slots.length(row)
        for atom in row:
            if is_whole or first < atom.slot < last:
                found.update((each, None) for each in atom.around if each.tag in xml.REMOVALS)
    return [each for each in found if next(each.iter(SDT, slots.FIELD_CHAR), None) is None]


def _removable(covered: list[Atom]) -> set[Element]:
    """Text and objects go. A field's brackets and code go only if all of the field does."""
    doomed = {atom.node for atom in covered if atom.width and atom.kind in ("text", "object")}
    fields: list[list[Element]] = []
    for atom in covered:
        bracket = atom.node.get(slots.FIELD_TYPE) if atom.width else None
        if bracket == "begin":
            fields.append([])
        if fields and (bracket or atom.node.tag == W + "instrText"):
            fields[-1].append(atom.node)
        if bracket == "end" and fields:
            doomed.update(fields.pop())
    return doomed


def _remove(draft: Draft, atom: Atom) -> None:
    run = insertion.own_run(atom.node)
    parent = xml.parent_of(run)
    if draft.tracking and not tracking.is_own_insertion(parent):
        atom.node.tag = DELETED_FORMS.get(atom.node.tag, atom.node.tag)
        run.addprevious(revision := draft.revision("del"))
        revision.append(run)
        return
    drop_notes(draft, run)
    discard_inline(run)


def drop_notes(draft: Draft, element: Element) -> None:
    """Remove the notes that an element refers to."""
    for reference in element.iter(*xml.NOTE_REFERENCES):
        for notes in map(draft.root, draft.document.related(xml.NOTE_REFERENCES[reference.tag])):
            notes[:] = [note for note in notes if note.get(xml.ID) != reference.get(xml.ID)]


def unpaired(element: Element) -> list[Element]:
    """The starts and ends of ranges within it that must outlast it."""
    markers = list(element.iter(*_PAIRED))
    names = [
        (each.tag.removesuffix("Start").removesuffix("End"), each.get(xml.ID)) for each in markers
    ]
    return [
        marker
        for marker, name in zip(markers, names, strict=True)
        if names.count(name) == 1 or marker.tag in (comments.START, comments.END)
    ]


def discard_inline(node: Element) -> None:
    """Remove it, and the revisions, links and runs that it leaves empty."""
    parent = xml.parent_of(node)
    parent.remove(node)
    while parent.tag in _EMPTIED_WITH_CONTENT and all(each.tag.endswith("Pr") for each in parent):
        emptied, parent = parent, xml.parent_of(parent)
        parent.remove(emptied)


def unwrap(draft: Draft, control: Element) -> None:
    """Remove a control and keep what it holds."""
    holder = next(control.iterancestors(P, xml.TEXT_BOX), None)
    if holder is not None and holder.tag == P:
        for atom in reversed(slots.atoms(holder)):
            if atom.node is control:
                draft.shift(holder, atom.slot, -1)
    content = xml.child(control, SDT_CONTENT)
    for node in [] if content is None else list(content):
        control.addprevious(node)
    xml.discard(control)


def _remove_table(draft: Draft, table: Element, paragraphs: list[Element]) -> list[Element]:
    """Put an empty paragraph in the table's place, which then merges like any other."""
    inside, stand_in = set(table.iter(P)), xml.make("p")
    xml.parent_of(table).replace(table, stand_in)
    for spot in draft.spots:
        if spot.paragraph in inside:
            spot.paragraph, spot.slot = stand_in, 0
    return list(dict.fromkeys(stand_in if each in inside else each for each in paragraphs))


def _adjacent(first: Element, second: Element) -> bool:
    return next(first.itersiblings(P, TABLE, SDT), None) is second


def merge(draft: Draft, first: Element, second: Element) -> None:
    """Delete the first paragraph's mark: its text joins the second, whose layout stays."""
    width = slots.length(slots.atoms(first))
    at = int(xml.child(second, PPR) is not None)
    moved = [node for node in first if node.tag != PPR]
    while (between := first.getnext()) is not None and between is not second:
        moved.append(between)
        xml.discard(between)
    second[at:at] = moved
    xml.discard(first)
    for spot in draft.spots:
        if spot.paragraph is second:
            spot.slot += width
        elif spot.paragraph is first:
            spot.paragraph = second


def _mark_structure(
    draft: Draft, paragraphs: list[Element], tables: list[Element], controls: list[Element]
) -> None:
    for control in controls:
        tracking.mark_control(draft, control, "del")
    for table in tables:
        for row in table.iter(xml.ROW):
            tracking.mark_row(draft, row, "del")
    going = {*tables, *controls}
    for first, second in pairwise(paragraphs):
        following = next(first.itersiblings(P, TABLE, SDT), None)
        mark = xml.child(xml.child(xml.child(first, PPR), xml.RPR), xml.INS)
        if following is second and tracking.is_own_insertion(mark):
            merge(draft, first, second)
        elif following is second or following in going or going & set(first.iterancestors()):
            tracking.mark_paragraph(draft, first, "del")
