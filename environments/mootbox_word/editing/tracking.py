"""Turning change tracking on, and recording structure as inserted or deleted."""

from __future__ import annotations

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import ID, PPR, RPR, SDT_CONTENT, SECTION, Element, W
from mootbox_word.editing.draft import Draft
from mootbox_word.model import protection, revisions

_TRACK = W + "trackRevisions"
# The settings that the schema puts before w:trackRevisions.
_BEFORE_TRACKING = frozenset(
    """writeProtection view zoom removePersonalInformation removeDateAndTime
    doNotDisplayPageBoundaries displayBackgroundShape printPostScriptOverText
    printFractionalCharacterWidth printFormsData embedTrueTypeFonts embedSystemFonts saveSubsetFonts
    saveFormsData mirrorMargins alignBordersAndEdges bordersDoNotSurroundHeader
    bordersDoNotSurroundFooter gutterAtTop hideSpellingErrors hideGrammaticalErrors
    activeWritingStyle proofState formsDesign attachedTemplate linkStyles stylePaneFormatFilter
    stylePaneSortMethod documentType mailMerge revisionView""".split()  # noqa: SIM905
)


def set_tracking(draft: Draft, *, on: bool) -> None:
    if on == draft.document.tracking:
        return
    if draft.document.protection != "NoProtection":
        raise protection.denied()
    settings = draft.related("settings")
    xml.discard(xml.child(settings, _TRACK))
    if on:
        earlier = (
            n for n, each in enumerate(settings, 1) if xml.local(each.tag) in _BEFORE_TRACKING
        )
        xml.ensure(settings, _TRACK, max(earlier, default=0))


def is_own_insertion(node: Element | None) -> bool:
    """What its author changes in a pending insertion is not tracked again."""
    return node is not None and node.tag == xml.INS and node.get(W + "author") == revisions.AUTHOR


def mark_paragraph(draft: Draft, paragraph: Element, revision: str) -> None:
    """Record the paragraph's own mark as inserted or deleted."""
    properties = xml.ensure(paragraph, PPR)
    trailing = len(list(properties.iterchildren(SECTION, W + "pPrChange")))
    mark = xml.ensure(properties, RPR, len(properties) - trailing)
    if xml.child(mark, W + revision) is None:
        mark.insert(int(xml.child(mark, xml.INS) is not None), draft.revision(revision))


def mark_row(draft: Draft, row: Element, revision: str) -> None:
    position = int(xml.child(row, W + "tblPrEx") is not None)
    properties = xml.ensure(row, W + "trPr", position)
    if xml.child(properties, W + revision) is None:
        later = len(list(properties.iterchildren(W + "trPrChange")))
        properties.insert(len(properties) - later, draft.revision(revision))


def mark_control(draft: Draft, control: Element, revision: str) -> None:
    """Record a control's two edges as inserted or deleted. What it holds is marked apart."""
    name = f"customXml{revision.capitalize()}Range"
    if any(mark.tag == f"{W}{name}Start" for mark in revisions.marks_on(control)):
        return
    first, second = draft.revision(f"{name}Start"), draft.revision(f"{name}Start")
    content = xml.ensure(control, SDT_CONTENT, len(control))
    control.addprevious(first)
    content.insert(0, xml.make(f"{name}End", id=first.get(ID, "")))
    content.append(second)
    control.addnext(xml.make(f"{name}End", id=second.get(ID, "")))
