"""Accepting and rejecting tracked changes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from mootbox_legal.docx import slots, tables, xml
from mootbox_legal.docx.xml import CELL, ID, PPR, ROW, RPR, SDT, TABLE, Element, P, W
from mootbox_word.editing import commenting, deletion, insertion, properties
from mootbox_word.editing.control_updates import ControlUpdates
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.history import History
from mootbox_word.model import comments, protection, revisions, targets
from mootbox_word.model.control import Control
from mootbox_word.model.document import Document
from mootbox_word.model.revisions import CONTROL_MARKS, MOVE_MARKS, PROPERTY_CHANGES, Revision

_LIVE_FORMS = {deleted: live for live, deleted in deletion.DELETED_FORMS.items()}
_RANGE_STARTS = {*CONTROL_MARKS, *MOVE_MARKS}
_MERGES = {"rest": "restart", "cont": "continue"}


def resolve(draft: Draft, chosen: Iterable[Revision], *, accept: bool) -> None:
    """Accept or reject some changes, as a user may. Half of a move takes the other with it."""
    chosen = list(chosen)
    if moves := {each.move for each in chosen} - {None}:
        chosen += [each for each in revisions.revisions(draft.document) if each.move in moves]
    for revision in chosen:
        if not _is_unprotected(draft.document, revision):
            raise protection.denied()
        if _is_locked(draft.document, revision, accept=accept):
            raise protection.locked()
    _Resolution(draft, chosen, accept=accept).finish()


def resolve_all(draft: Draft, *, accept: bool) -> None:
    """All changes, with those to styles and lists. Any that a lock closes stay pending."""
    document = draft.document
    if document.protection != "NoProtection":
        raise protection.denied()
    pending = revisions.revisions(document)
    closed = [each for each in pending if _is_locked(document, each, accept=accept)]
    stuck = {each.move for each in closed} - {None}
    chosen = [each for each in pending if each not in closed and each.move not in stuck]
    _Resolution(draft, chosen, accept=accept).finish()
    for name in (*document.related("styles"), *document.related("numbering")):
        root = document.parts[name].tree
        if root is not None and next(root.iter(*PROPERTY_CHANGES), None) is not None:
            for change in list(draft.root(name).iter(*PROPERTY_CHANGES)):
                _settle_properties(change, accept=accept)


def resolved(
    document: Document,
    chosen: list[Revision],
    *,
    accept: bool,
    without: Sequence[comments.Comment] = (),
) -> Document:
    """The document with these changes settled and those comments gone, whatever locks it has."""
    history = History(document, targets.start_of(document.body), "")
    with history.edit() as draft:
        _Resolution(draft, chosen, accept=accept, without=without).finish()
    return history.document


def _is_unprotected(document: Document, revision: Revision) -> bool:
    only_tracked = document.protection == "AllowOnlyRevisions"
    return not only_tracked and not protection.is_protected(document, revision.place)


def _is_locked(document: Document, revision: Revision, *, accept: bool) -> bool:
    """Whether it is in locked text, or would remove a control that may not be deleted."""
    removes = revision.type == ("Deleted" if accept else "Added")
    for node in revision.nodes:
        host = next(revision.story.ancestors(node, SDT), None)
        # A locked control that was inserted or deleted whole is settled whole.
        if host is not None and document.controls[host].read_only and not revisions.marks_on(host):
            return True
        lost = protection.controls_lost_with(document, _subject(node)) if accept and removes else []
        if any(document.controls[each].cannot_delete for each in lost):
            return True
    return False


def _subject(node: Element) -> Element:
    """What goes if a mark's content does: a control, a row, a cell, or what it wraps."""
    parent = xml.parent_of(node)
    if parent.tag in (W + "trPr", W + "tcPr"):
        return xml.parent_of(parent)
    control = revisions.control_of(node)
    return node if control is None else control


class _Resolution:
    """Takes all the copies that it needs when it is made, and edits them in `finish`."""

    def __init__(
        self,
        draft: Draft,
        chosen: list[Revision],
        *,
        accept: bool,
        without: Sequence[comments.Comment] = (),
    ) -> None:
        self._draft, self._accept = draft, accept
        self._losing = "Deleted" if accept else "Added"
        marks = {node: each.story for each in chosen for node in each.nodes}
        going = [_subject(node) for node in marks if revisions.type_of(node) == self._losing]
        references = {each for node in going for each in node.iter(comments.REFERENCE)}
        everyone = comments.comments(draft.document) if references else []
        orphans = [each for each in everyone if any(n in references for _, n in each.anchors)]
        self._orphans = commenting.Removal(draft, [*orphans, *without])
        self._updates = ControlUpdates(draft, self._controls_rewritten(chosen))
        self._marks = [draft.twin(story.part, node) for node, story in marks.items()]
        self._range_ends = [
            draft.twin(story.part, end)
            for node, story in marks.items()
            if node.tag in _RANGE_STARTS
            for end in story.root.iter(node.tag.replace("Start", "End"))
            if end.get(ID) == node.get(ID)
        ]

    def _controls_rewritten(self, chosen: list[Revision]) -> list[Control]:
        hosts = (
            next(each.story.ancestors(node, SDT), None)
            for each in chosen
            for node in each.nodes
            if node.tag in xml.REVISIONS and (each.type == "Deleted" or not self._accept)
        )
        controls = self._draft.document.controls
        found = [controls[host] for host in dict.fromkeys(hosts) if host is not None]
        return [each for each in found if not each.temporary and not revisions.marks_on(each.node)]

    def finish(self) -> None:
        marks = [(node, revisions.type_of(node)) for node in self._marks]
        controls = [revisions.control_of(node) for node, kind in marks if kind == self._losing]
        self._orphans.finish()
        structure: list[Element] = []
        paragraphs: list[Element] = []
        for node in self._range_ends:
            xml.discard(node)
        # Inner marks come first, and former properties are restored before a cell is merged.
        marks.reverse()
        for node, kind in sorted(marks, key=lambda mark: mark[0].tag not in PROPERTY_CHANGES):
            parent = node.getparent()
            if parent is None:
                continue
            if kind == "Formatted":
                _settle_properties(node, accept=self._accept)
            elif node.tag in _RANGE_STARTS or parent.tag in (RPR, W + "trPr", W + "tcPr"):
                parent.remove(node)
                if kind == self._losing and node.tag not in _RANGE_STARTS:
                    owner = next(parent.iterancestors(xml.RUN, P, CELL, ROW), parent)
                    (paragraphs if owner.tag == P else structure).append(owner)
            elif kind == self._losing:
                self._remove_content(node)
            else:
                self._keep_content(node)
        for control in controls:
            if control is not None and control.getparent() is not None:
                deletion.unwrap(self._draft, control)
        for element in structure:
            self._remove_from_table(element)
        for paragraph in reversed(paragraphs):
            self._remove_mark(paragraph)
        self._updates.finish()

    def _remove_content(self, wrapper: Element) -> None:
        paragraph = next(wrapper.iterancestors(P), None)
        deletion.drop_notes(self._draft, wrapper)
        if paragraph is None:
            self._remove_block(wrapper)
            return
        row = slots.atoms(paragraph)
        for atom in reversed(row):
            if wrapper in atom.around:
                self._draft.shift(paragraph, atom.slot, -atom.width)
        for code in _codes_left_by(wrapper, row):
            deletion.discard_inline(insertion.own_run(code))
        for marker in deletion.unpaired(wrapper):
            wrapper.addprevious(marker)
        deletion.discard_inline(wrapper)

    def _keep_content(self, wrapper: Element) -> None:
        paragraph, restored = next(wrapper.iterancestors(P), None), wrapper.tag in xml.REMOVALS
        held = list(wrapper.iter(*_LIVE_FORMS)) if restored else []
        before = [] if paragraph is None or not restored else slots.atoms(paragraph)
        for node in list(wrapper):
            wrapper.addprevious(node)
        xml.discard(wrapper)
        for node in held:
            if next(node.iterancestors(*xml.REMOVALS), None) is None:
                node.tag = _LIVE_FORMS[node.tag]
        if paragraph is not None and before:
            for was, now in zip(before, slots.atoms(paragraph), strict=True):
                if now.width > was.width:
                    self._draft.shift(paragraph, now.slot, now.width)

    def _remove_from_table(self, element: Element) -> None:
        """Remove a row or a cell, and what is left with none. The cell before fills the room."""
        holder = next(element.iterancestors(ROW if element.tag == CELL else TABLE), None)
        if holder is None:
            return
        if element.tag == ROW:
            siblings = tables.rows(holder)
        elif element.tag == CELL:
            cells = tables.cells(holder)
            siblings = [cell.node for cell in cells]
            at = siblings.index(element) if element in siblings else 0
            if at and self._accept:
                span = str(cells[at - 1].span + cells[at].span)
                properties.put(properties.ensure(siblings[at - 1], "tcPr"), "gridSpan", val=span)
        else:
            siblings = []
        if siblings == [element] and element.tag == CELL:
            self._remove_from_table(holder)
        else:
            element = holder if siblings == [element] else element
            deletion.drop_notes(self._draft, element)
            self._remove_block(element)

    def _remove_mark(self, paragraph: Element) -> None:
        """Its text joins the next paragraph. With none to join, only an empty one can go."""
        following = next(paragraph.itersiblings(P, TABLE, SDT), None)
        previous = next(paragraph.itersiblings(P, TABLE, SDT, preceding=True), None)
        is_empty = all(atom.kind == "marker" for atom in slots.atoms(paragraph))
        if following is not None and following.tag == P:
            deletion.merge(self._draft, paragraph, following)
        elif is_empty and _can_do_without(previous, following):
            self._remove_block(paragraph)

    def _remove_block(self, block: Element) -> None:
        """Remove it. The nearest paragraph takes the cursor, and marks whose other half stays."""
        parent, inside = xml.parent_of(block), set(block.iter(P))
        heir, is_later = _nearest_paragraph(block)
        if heir is None:
            block.addnext(heir := xml.make("p"))
        markers = deletion.unpaired(block)
        markers += [
            xml.parent_of(each) for each in block.iterfind(f"{xml.RUN}/{comments.REFERENCE}")
        ]
        at = int(xml.child(heir, PPR) is not None) if is_later else len(heir)
        heir[at:at] = markers
        slot = 0 if is_later else slots.length(slots.atoms(heir))
        for spot in self._draft.spots:
            if spot.paragraph in inside:
                spot.paragraph, spot.slot = heir, slot
        parent.remove(block)


def _codes_left_by(wrapper: Element, row: list[slots.Atom]) -> Iterator[Element]:
    """What is not tracked of the code of a field that begins in a wrapper, and goes with it."""
    begun: list[bool] = []
    for atom in row:
        bracket = atom.node.get(slots.FIELD_TYPE)
        if bracket == "begin":
            begun.append(wrapper in atom.around)
        elif bracket == "end":
            del begun[-1:]
        is_tracked = any(each.tag in xml.REVISIONS for each in atom.around)
        if begun and begun[-1] and atom.node.tag in slots.FIELD_CODES and not is_tracked:
            yield atom.node


def _can_do_without(previous: Element | None, following: Element | None) -> bool:
    """A story, a cell or a control must end with a paragraph."""
    if following is not None:
        return True
    while previous is not None and previous.tag == SDT:
        content = xml.child(previous, xml.SDT_CONTENT)
        blocks = [] if content is None else list(content.iterchildren(P, TABLE, SDT))
        previous = blocks[-1] if blocks else None
    return previous is not None and previous.tag == P


def _nearest_paragraph(block: Element) -> tuple[Element | None, bool]:
    """The first after a block or else the last before it, and whether it is after."""
    for node in (block, *block.iterancestors()):
        if node.tag in (W + "body", W + "footnote", W + "endnote", W + "comment", xml.TEXT_BOX):
            break
        for is_later in (True, False):
            for sibling in node.itersiblings(preceding=not is_later):
                held = [p for p in sibling.iter(P) if not _is_boxed(p, sibling)]
                if held:
                    return held[0 if is_later else -1], is_later
    return None, True


def _is_boxed(paragraph: Element, block: Element) -> bool:
    box = next(paragraph.iterancestors(xml.TEXT_BOX), None)
    return box is not None and block in box.iterancestors()


def _settle_properties(change: Element, *, accept: bool) -> None:
    holder = xml.parent_of(change)
    holder.remove(change)
    if change.tag == W + "cellMerge":
        if merge := _MERGES.get(change.get(W + ("vMerge" if accept else "vMergeOrig"), "")):
            properties.put(holder, "vMerge", val=merge)
    elif not accept and holder.tag == W + "numPr" and change.tag == xml.INS:
        xml.discard(None if holder.getparent() is None else holder)
    elif not accept and change.tag in PROPERTY_CHANGES:
        former = [n for each in change for n in each if n.tag not in properties.NOT_FORMATTING]
        kept = [node for node in holder if node.tag in properties.NOT_FORMATTING]
        holder[:] = [*kept, *former] if holder.tag in (RPR, xml.SECTION) else [*former, *kept]
