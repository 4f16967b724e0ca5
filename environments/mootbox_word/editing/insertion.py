"""Putting runs and paragraphs into a draft. Whether Word allows it was settled before."""

from __future__ import annotations

import copy
from collections.abc import Iterable

from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.xml import PPR, RPR, RUN, SDT, SDT_CONTENT, SECTION, TEXT, Element, P, W
from mootbox_word.editing import tracking
from mootbox_word.editing.anchors import Extent, Spot
from mootbox_word.editing.draft import Draft
from mootbox_word.model.control import setting

PLACEHOLDER_STYLE = "PlaceholderText"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_NOT_INHERITED = (*xml.REVISIONS, W + "rPrChange", W + "vanish", W + "specVanish")


def set_text(node: Element, text: str) -> None:
    node.text = text
    node.set(_SPACE, "preserve")


def _split_after(node: Element) -> Element:
    """End the run or revision that holds `node` there, and return it."""
    holder = xml.parent_of(node)
    if rest := list(node.itersiblings()):
        second = holder.makeelement(holder.tag, {str(k): str(v) for k, v in holder.items()})
        if (properties := xml.child(holder, RPR)) is not None:
            second.append(copy.deepcopy(properties))
        second.extend(rest)
        holder.addnext(second)
    return holder


def own_run(node: Element) -> Element:
    """The run of a run's child, split so that it holds nothing else."""
    if xml.parent_of(node).tag != RUN:
        return node
    previous = node.getprevious()
    if previous is not None and previous.tag != RPR:
        _split_after(previous)
    return _split_after(node)


def break_text(paragraph: Element, slot: int) -> list[slots.Atom]:
    """The atoms, once the slot falls between two. An equation or a form's choice stays whole."""
    for atom in (row := slots.atoms(paragraph)):
        if atom.slot < slot < atom.slot + atom.width and atom.node.tag == TEXT:
            rest, text = xml.make("t"), atom.node.text or ""
            set_text(rest, text[slot - atom.slot :])
            set_text(atom.node, text[: slot - atom.slot])
            atom.node.addnext(rest)
            return slots.atoms(paragraph)
    return row


def gap(draft: Draft, spot: Spot) -> tuple[Element, int]:
    """The parent and index at which content for this spot belongs."""
    paragraph = spot.paragraph
    solid = [atom for atom in break_text(paragraph, spot.slot) if atom.width]
    earlier = [atom for atom in solid if atom.slot < spot.slot]
    if not earlier:
        parent, index = paragraph, int(xml.child(paragraph, PPR) is not None)
    elif earlier[-1].kind == "open":
        control = earlier[-1].node
        parent, index = xml.ensure(control, SDT_CONTENT, len(control)), 0
    else:
        node = earlier[-1].node
        if xml.parent_of(node).tag == RUN:
            node = _split_after(node)
        ahead = set(solid[len(earlier)].node.iterancestors()) if solid[len(earlier) :] else set()
        while (parent := xml.parent_of(node)).tag not in (P, SDT_CONTENT):
            if parent.tag in xml.REVISIONS:
                _split_after(node)
                if (second := parent.getnext()) is not None and parent in ahead:
                    second.set(xml.ID, draft.revision("ins").get(xml.ID, ""))
            elif parent in ahead:
                break  # In the middle of a link or a field, the new text is part of it.
            node = parent
        index = parent.index(node) + 1
    return parent, _past_markers(parent, index)


def _past_markers(parent: Element, index: int) -> int:
    """New text follows what it replaces, and stays within a permitted range at either edge."""
    if next(parent.iterchildren(xml.PERM_START, *xml.REMOVALS), None) is None:
        return index
    for position, node in enumerate(list(parent)[index:], index + 1):
        holds_content = next(node.iter(SDT), None) is not None or node.tag not in xml.REMOVALS
        if node.tag == xml.PERM_START or not holds_content:
            index = position
        elif node.tag == xml.PERM_END or any(atom.width for atom in _atoms_of(node)):
            break
    return index


def _atoms_of(node: Element) -> list[slots.Atom]:
    holder = xml.make("p")
    holder.append(copy.deepcopy(node))
    return slots.atoms(holder)


def formatting_at(spot: Spot, *, ahead: bool = False) -> Element | None:
    """The run properties that text typed at the spot takes: those of the text before it."""
    row = slots.atoms(spot.paragraph)
    controls = slots.controls_at(row, spot.slot)
    texts = [atom for atom in row if atom.text and atom.width and atom.controls == controls]
    plain = [atom for atom in texts if all(e.tag != W + "hyperlink" for e in atom.around)]
    within = [atom for atom in texts if atom.slot < spot.slot < atom.slot + atom.width]
    earlier = [atom for atom in plain if atom.slot < spot.slot][-1:]
    later = [atom for atom in plain if atom.slot >= spot.slot][:1]
    if nearest := within + (later + earlier if ahead else earlier + later):
        return inheritable(xml.child(xml.parent_of(nearest[0].node), RPR))
    if controls:
        return inheritable(setting(controls[-1], RPR))
    return inheritable(xml.child(xml.child(spot.paragraph, PPR), RPR))


def inheritable(properties: Element | None) -> Element | None:
    if properties is None:
        return None
    kept = copy.deepcopy(properties)
    for each in list(kept):
        if each.tag in _NOT_INHERITED or each.get(xml.VAL) == PLACEHOLDER_STYLE:
            kept.remove(each)
    return kept if len(kept) else None


def _layout_of(paragraph: Element) -> Element | None:
    """The paragraph's properties for a new neighbour, without its section break or revisions."""
    properties = copy.deepcopy(xml.child(paragraph, PPR))
    if properties is not None:
        for each in list(properties.iter(SECTION, W + "pPrChange", *_NOT_INHERITED)):
            xml.discard(each)
    return properties


def insert(draft: Draft, spot: Spot, blocks: list[Element]) -> Spot:
    """Insert paragraphs as pasting does: the first and last merge with the text around them.

    Returns the spot just after the new content.
    """
    paragraph, slot = spot.paragraph, spot.slot
    parent, index = gap(draft, spot)
    was_blank = not slots.length(slots.atoms(paragraph))
    if parent is not paragraph:
        blocks = [join(blocks)]
    if blocks[-1].tag != P:
        blocks = [*blocks, xml.make("p")]
    track(draft, blocks[:-1], whole=True)
    track(draft, blocks[-1:], whole=False)
    if len(blocks) > 1:
        _split_off(draft, spot, index, blocks[:-1])
        slot, index = 0, int(xml.child(paragraph, PPR) is not None)
    last = blocks[-1]
    layout = xml.child(last, PPR)
    xml.discard(layout)
    width = slots.length(slots.atoms(last))
    new = list(last)
    parent[index:index] = new
    if len(new) == 1:
        _coalesce(new[0], new[0].getnext())
        _coalesce(new[0].getprevious(), new[0])
    keeps_layout = draft.tracking or next(paragraph.iter(SECTION), None) is not None
    if layout is not None and was_blank and not keeps_layout:
        xml.discard(xml.child(paragraph, PPR))
        paragraph.insert(0, layout)
    draft.shift(paragraph, slot, width)
    return draft.follow(paragraph, slot + width)


def _coalesce(first: Element | None, second: Element | None) -> None:
    """Make one run of two that look alike, as typing does, so that a paragraph stays short."""
    if first is None or second is None or first.tag != second.tag:
        return
    runs = [first, second]
    if first.tag == xml.INS and len(first) == len(second) == 1:
        if any(first.get(W + name) != second.get(W + name) for name in ("author", "date")):
            return
        runs = [first[0], second[0]]
    if any(r.tag != RUN or [n.tag for n in r] not in ([TEXT], [RPR, TEXT]) for r in runs):
        return
    looks = [[(n.tag, n.items()) for p in run.iterchildren(RPR) for n in p.iter()] for run in runs]
    if looks[0] == looks[1]:
        set_text(runs[0][-1], "".join(run[-1].text or "" for run in runs))
        xml.discard(second)


def _split_off(draft: Draft, spot: Spot, index: int, blocks: list[Element]) -> None:
    """Move what precedes the spot into the first of the blocks, and put them all before it."""
    paragraph, slot = spot.paragraph, spot.slot
    head = [node for node in list(paragraph)[:index] if node.tag != PPR]
    if head and blocks[0].tag != P:
        blocks = [xml.make("p"), *blocks]
        track(draft, blocks[:1], whole=True)
    first = blocks[0]
    if first.tag == P:
        if slot:
            _drop_layout(first)
        at = int(xml.child(first, PPR) is not None)
        first[at:at] = head
    for block in blocks:
        inherit_layout(block, paragraph)
        paragraph.addprevious(block)
    _track_block_controls(draft, blocks)
    for each in draft.spots:
        if each.paragraph is paragraph and each.slot + each.leans_forward > slot:
            each.slot -= slot
        elif each.paragraph is paragraph and first.tag == P:
            each.paragraph = first


def _drop_layout(paragraph: Element) -> None:
    """Text that was there already keeps its own layout, whatever the pasted paragraph's is."""
    properties = xml.child(paragraph, PPR)
    for each in [] if properties is None else list(properties):
        if each.tag != RPR:
            xml.discard(each)


def inherit_layout(block: Element, neighbour: Element) -> None:
    own = xml.child(block, PPR)
    if block.tag != P or (own is not None and any(each.tag != RPR for each in own)):
        return
    if (layout := _layout_of(neighbour)) is None:
        return
    if (revision := xml.child(xml.child(own, RPR), xml.INS)) is not None:
        xml.ensure(layout, RPR, len(layout)).insert(0, revision)
    xml.discard(own)
    block.insert(0, layout)


def add_blocks(
    draft: Draft, parent: Element, index: int, blocks: list[Element], like: Element | None
) -> Extent:
    """Insert whole paragraphs, laid out like a neighbour unless they say otherwise."""
    if blocks[-1].tag != P and parent.tag != W + "body":
        blocks = [*blocks, xml.make("p")]
    track(draft, blocks, whole=True)
    if like is not None:
        for block in blocks:
            inherit_layout(block, like)
    paragraphs = [each for block in blocks for each in _outer_paragraphs(block)]
    parent[index:index] = blocks
    _track_block_controls(draft, blocks)
    end = slots.length(slots.atoms(paragraphs[-1]))
    return draft.follow(paragraphs[0], 0), draft.follow(paragraphs[-1], end)


def _outer_paragraphs(block: Element) -> list[Element]:
    """Those that are not in a text box."""
    return [each for each in block.iter(P) if next(each.iterancestors(P), None) is None]


def join(blocks: Iterable[Element]) -> Element:
    """One paragraph with line breaks, for places that cannot hold several."""
    joined = xml.make("p")
    paragraphs = [
        each for block in blocks for each in ([block] if block.tag == P else block.iter(P))
    ]
    for number, paragraph in enumerate(paragraphs):
        if number:
            joined.append(xml.make("r"))
            joined[-1].append(xml.make("br"))
        joined.extend([node for node in paragraph if node.tag != PPR])
    return joined


def track(draft: Draft, blocks: list[Element], *, whole: bool) -> None:
    for block in blocks if draft.tracking else []:
        for run in list(block.iter(RUN)):
            if xml.parent_of(run).tag not in xml.REVISIONS:
                run.addprevious(revision := draft.revision("ins"))
                revision.append(run)
        for paragraph in list(block.iter(P)) if whole else []:
            tracking.mark_paragraph(draft, paragraph, "ins")
        for row in list(block.iter(xml.ROW)):
            tracking.mark_row(draft, row, "ins")
        for control in list(block.iterdescendants(SDT)):
            tracking.mark_control(draft, control, "ins")


def _track_block_controls(draft: Draft, blocks: list[Element]) -> None:
    """Their marks stand beside them, so this waits until they are in the document."""
    for block in blocks if draft.tracking else []:
        if block.tag == SDT:
            tracking.mark_control(draft, block, "ins")


def paragraph_of(text: str, formatting: Element | None) -> Element:
    """A paragraph of one run. A tab and a vertical tab become a tab stop and a line break."""
    paragraph, run = xml.make("p"), xml.make("r")
    if formatting is not None:
        run.append(copy.deepcopy(formatting))
    for piece in filter(None, text.replace("\t", "\0\t\0").replace("\v", "\0\v\0").split("\0")):
        run.append(xml.make({"\t": "tab", "\v": "br"}.get(piece, "t")))
        if run[-1].tag == TEXT:
            set_text(run[-1], piece)
    if text:
        paragraph.append(run)
    return paragraph
