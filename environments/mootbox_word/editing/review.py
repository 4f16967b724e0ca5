"""Comments and change tracking."""

from __future__ import annotations

from typing import Any

from mootbox import ToolError
from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.xml import ID, Element, W
from mootbox_word.editing import insertion
from mootbox_word.editing.draft import AUTHOR, Draft
from mootbox_word.editing.new_content import Content, invalid
from mootbox_word.model import protection, targets
from mootbox_word.model.document import Document
from mootbox_word.model.story import Story
from mootbox_word.model.targets import Place

_TRACK = W + "trackRevisions"
_START, _END, _REFERENCE = W + "commentRangeStart", W + "commentRangeEnd", W + "commentReference"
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


def tracked_changes(document: Document) -> list[dict[str, Any]]:
    found = []
    for story in document.stories.values():
        for node in story.own(*xml.REVISIONS, W + "rPrChange", W + "pPrChange"):
            kind = "Added" if node.tag in xml.REVISIONS else "Formatted"
            is_mark = xml.parent_of(node).tag == xml.RPR and kind == "Added"
            found.append(
                {
                    "type": "Deleted" if node.tag in xml.REMOVALS else kind,
                    "author": node.get(W + "author", ""),
                    "date": node.get(W + "date", ""),
                    "text": "\n" if is_mark else "".join(a.text for a in slots.atoms(node)),
                    "target": targets.paragraph_target(story, story.extent(node)[0].paragraph),
                }
            )
    return found


def _comments(document: Document) -> list[Story]:
    return [story for story in document.stories.values() if story.root.tag == W + "comment"]


def _markers(document: Document, comment: Story) -> list[tuple[Story, Element]]:
    return [
        (story, node)
        for story in document.stories.values()
        for node in story.own(_START, _END, _REFERENCE)
        if node.get(ID) == comment.root.get(ID)
    ]


def comments(document: Document) -> list[dict[str, Any]]:
    found = []
    for comment in _comments(document):
        points = [(story, story.extent(node)[0]) for story, node in _markers(document, comment)]
        place = Place(points[0][0], points[0][1], points[-1][1]) if points else None
        found.append(
            {
                "id": comment.name,
                "author": comment.root.get(W + "author", ""),
                "date": comment.root.get(W + "date", ""),
                "text": targets.whole(comment, comment.root).text,
                "on": place.text if place else "",
                "target": targets.name_of(document, place) if place else None,
            }
        )
    return found


def _require_commentable(document: Document, place: Place) -> None:
    if document.protection != "AllowOnlyComments" and protection.is_protected(document, place):
        raise protection.denied()
    for point in (place.start, place.end):
        if protection.blocking_control(document, Place(place.story, point, point)):
            raise protection.locked()


def add_comment(draft: Draft, place: Place, content: Content) -> None:
    document, story = draft.document, place.story
    if story.root.tag not in (W + "body", W + "footnote", W + "endnote") or not story.paragraphs:
        raise invalid("Only the body and the notes can be commented on.")
    _require_commentable(document, place)
    ids = [comment.root.get(ID, "") for comment in _comments(document)]
    number = str(max((int(each) for each in ids if each.isdecimal()), default=-1) + 1)
    start, end = draft.spot(story, place.start), draft.spot(story, place.end)
    reference = xml.make("r")
    reference.append(xml.make("commentReference", id=number))
    parent, index = insertion.gap(draft, end)
    parent[index:index] = [xml.make("commentRangeEnd", id=number), reference]
    parent, index = insertion.gap(draft, start)
    parent.insert(index, xml.make("commentRangeStart", id=number))
    comment = xml.make("comment", id=number, author=AUTHOR, date=draft.date)
    comment.extend(content.build(None))
    draft.related("comments").append(comment)


def delete_comment(draft: Draft, name: str) -> None:
    document = draft.document
    comment = next((each for each in _comments(document) if each.name == name), None)
    if comment is None:
        raise ToolError(f"No comment has the id {name!r}.", code="ItemNotFound")
    markers = _markers(document, comment)
    for story, node in markers:
        _require_commentable(document, Place(story, *story.extent(node)))
    held = targets.whole(comment, comment.root).controls_met()[0]
    if any(document.controls[node].cannot_delete for node in held):
        raise protection.locked()
    doomed = [draft.twin(story.part, node) for story, node in [*markers, (comment, comment.root)]]
    for node in doomed:
        xml.discard(insertion.own_run(node))
