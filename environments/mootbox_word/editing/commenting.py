"""Adding, answering, resolving and deleting comments."""

from __future__ import annotations

from itertools import count

from lxml import etree

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import ID, W15, Element, P, W
from mootbox_word.editing import insertion
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content, invalid
from mootbox_word.model import comments, protection, targets
from mootbox_word.model.comments import PARAGRAPH_ID, THREADS, THREADS_BASE, Comment
from mootbox_word.model.document import Document
from mootbox_word.model.targets import Place

_FIRST_KEY = 0x4D420001
etree.register_namespace("w14", xml.W14_URI)


def _require_commentable(document: Document, place: Place | None) -> None:
    if place is None:  # A comment that is on nothing.
        if document.protection not in ("NoProtection", "AllowOnlyComments", "AllowOnlyRevisions"):
            raise protection.denied()
        return
    if document.protection != "AllowOnlyComments" and protection.is_protected(document, place):
        raise protection.denied()
    for point in (place.start, place.end):
        if protection.blocking_control(document, Place(place.story, point, point)):
            raise protection.locked()


def add(draft: Draft, place: Place, content: Content) -> Element:
    """Comment on a place. The new comment is the document's last."""
    story = place.story
    if story.root.tag not in (W + "body", W + "footnote", W + "endnote") or not story.paragraphs:
        raise invalid("Only the body and the notes can be commented on.")
    _require_commentable(draft.document, place)
    start, end = draft.spot(story, place.start), draft.spot(story, place.end)
    comment = _new(draft, content)
    parent, index = insertion.gap(draft, end)
    parent[index:index] = [_anchor(comments.END, comment), _anchor(comments.REFERENCE, comment)]
    parent, index = insertion.gap(draft, start)
    parent.insert(index, _anchor(comments.START, comment))
    return comment


def reply(draft: Draft, comment: Comment, content: Content) -> Element:
    """Add to the end of a comment's thread. The reply is the document's last comment."""
    first = comment.parent or comment
    _require_commentable(draft.document, first.place)
    thread = [first, *comments.replies(draft.document, first)]
    latest = next((each for each in reversed(thread) if each.anchors), first)
    anchors = [draft.twin(story.part, node) for story, node in latest.anchors]
    parent = thread_entry(draft, draft.twin(first.story.part, first.story.root))
    new = _new(draft, content)
    for node in anchors:
        insertion.own_run(node).addnext(_anchor(node.tag, new))
    thread_entry(draft, new).set(W15 + "paraIdParent", parent.get(W15 + "paraId", ""))
    return new


def set_resolved(draft: Draft, comment: Comment, *, resolved: bool) -> None:
    """Resolve a comment's thread, or open it again."""
    first = comment.parent or comment
    _require_commentable(draft.document, first.place)
    if resolved == first.is_done:
        return
    thread = [first, *comments.replies(draft.document, first)]
    for node in [draft.twin(each.story.part, each.story.root) for each in thread]:
        thread_entry(draft, node).set(W15 + "done", str(int(resolved)))


def rewrite(draft: Draft, comment: Comment, content: Content) -> None:
    """Replace what a comment says. Word does not track that."""
    _require_commentable(draft.document, comment.place)
    _require_no_lock(draft.document, comment)
    node = draft.twin(comment.story.part, comment.story.root)
    node[:] = content.build(None)
    if comment.key:
        node[-1].set(PARAGRAPH_ID, comment.key)


def delete(draft: Draft, comment: Comment) -> None:
    """Delete a reply, or a comment with its replies."""
    _require_commentable(draft.document, comment.place)
    for each in (comment, *comments.replies(draft.document, comment)):
        _require_no_lock(draft.document, each)
    Removal(draft, [comment]).finish()


def _require_no_lock(document: Document, comment: Comment) -> None:
    held = targets.whole(comment.story, comment.story.root).controls_met()[0]
    if any(document.controls[node].cannot_delete for node in held):
        raise protection.locked()


class Removal:
    """Made before an edit that takes some comments and their replies away; `finish` follows it."""

    def __init__(self, draft: Draft, going: list[Comment]) -> None:
        names = {comment.id for comment in going}
        everyone = comments.comments(draft.document) if going else []
        going = [each for each in everyone if names & {each.id, (each.parent or each).id}]
        self._draft = draft
        self._keys = {comment.key for comment in going if comment.key}
        self._nodes = [
            draft.twin(story.part, node)
            for comment in going
            for story, node in [*comment.anchors, (comment.story, comment.story.root)]
        ]

    def finish(self) -> None:
        for node in self._nodes:
            if node.getparent() is not None:
                run = insertion.own_run(node)
                holder = run.getparent()
                xml.discard(None if holder is None else run)
                if holder is not None and holder.tag in xml.REVISIONS and not len(holder):
                    xml.discard(None if holder.getparent() is None else holder)
        names = set(self._keys)
        # Each of these parts names a comment by what the one before calls it.
        for kind in (THREADS, "commentsIds", "commentsExtensible") if names else ():
            for root in map(self._draft.root, self._draft.document.related(kind)):
                for entry in list(root):
                    ids = {str(v) for k, v in entry.items() if str(k).endswith("Id")}
                    if ids & names:
                        names |= ids
                        root.remove(entry)


def _new(draft: Draft, content: Content) -> Element:
    number = draft.document.highest_comment_id + 1
    comment = xml.make("comment", id=str(number), author=draft.author, date=draft.date)
    comment.extend(content.build(None))
    if existing := draft.document.related("comments"):
        draft.twin(existing[0], draft.document.parts[existing[0]].root).append(comment)
    else:
        draft.related("comments").append(comment)
    return comment


def _anchor(tag: str, comment: Element) -> Element:
    node = xml.make(xml.local(tag), id=comment.get(ID, ""))
    if tag != comments.REFERENCE:
        return node
    run = xml.make("r")
    run.append(node)
    return run


def thread_entry(draft: Draft, comment: Element) -> Element:
    """The comment's line in the part on threads. The part, the line and its key may be new."""
    if existing := draft.document.related(THREADS):
        threads = draft.root(existing[0])
    else:
        tag = W15 + "commentsEx"
        added = (root for root in draft.added.values() if root.tag == tag)
        threads = next(added, etree.Element(tag, nsmap={"w15": xml.W15_URI}))
        if threads not in draft.added.values():
            draft.add_part(THREADS, threads, base=THREADS_BASE)
    entries = {entry.get(W15 + "paraId"): entry for entry in threads}
    if xml.child(comment, P) is None:
        comment.append(xml.make("p"))
    last = list(comment.iter(P))[-1]
    if last.get(PARAGRAPH_ID) is None:
        keys = (f"{number:08X}" for number in count(_FIRST_KEY))
        last.set(PARAGRAPH_ID, next(key for key in keys if key not in entries))
    key = last.get(PARAGRAPH_ID, "")
    if key in entries:
        return entries[key]
    return etree.SubElement(threads, W15 + "commentEx", {W15 + "paraId": key, W15 + "done": "0"})
