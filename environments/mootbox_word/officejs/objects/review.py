"""Comments and tracked changes."""

from __future__ import annotations

from dataclasses import replace
from datetime import UTC, datetime
from functools import wraps
from typing import TYPE_CHECKING, Any

from mootbox_legal.docx.xml import ID
from mootbox_word.editing import commenting, new_content, resolving
from mootbox_word.model import comments
from mootbox_word.model.revisions import Revision
from mootbox_word.officejs import objects as o
from mootbox_word.officejs.objects.base import (
    Collection,
    InsertLocation,
    Node,
    Object,
    following,
    gone,
)
from mootbox_word.officejs.objects.looks import Font
from mootbox_word.officejs.objects.ranges import Range
from mootbox_word.officejs.stretches import Stretch

if TYPE_CHECKING:
    from mootbox_word.officejs.host import Host


def date_in(text: str | None) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


class _Remark(Node):
    always_loaded = ("id",)

    @property
    def comment(self) -> comments.Comment:
        node = self.node
        return next(each for each in self.host.comments() if each.story.root is node)

    @property
    def target(self) -> str:
        return self.story.name

    @property
    def id(self) -> str:
        return self.node.get(ID, "")

    @property
    def author_name(self) -> str:
        return self.comment.author

    @property
    def author_email(self) -> str:
        return ""

    @property
    def creation_date(self) -> datetime | None:
        return date_in(self.comment.date)

    @property
    def content(self) -> str:
        return self.comment.text.replace("\n", "\r")

    @content.setter
    def content(self, text: str) -> None:
        with self.host.history.edit() as draft:
            commenting.rewrite(draft, self.comment, new_content.from_text(text))

    @property
    def content_range(self) -> CommentContentRange:
        return CommentContentRange(o.Body(self.host, self.node).get_range("Content"))

    def delete(self) -> None:
        with self.host.history.edit() as draft:
            commenting.delete(draft, self.comment)


class Comment(_Remark):
    @property
    def resolved(self) -> bool:
        return self.comment.resolved

    @resolved.setter
    def resolved(self, value: bool) -> None:
        with self.host.history.edit() as draft:
            commenting.set_resolved(draft, self.comment, resolved=value)

    @property
    def replies(self) -> CommentReplyCollection:
        def read() -> list[CommentReply]:
            own = self.comment
            found = (each for each in self.host.comments() if each.parent is own)
            return [CommentReply(self.host, each.story.root) for each in found]

        return CommentReplyCollection(self.host, read)

    def reply(self, text: str) -> CommentReply:
        with self.host.history.edit() as draft:
            node = commenting.reply(draft, self.comment, new_content.from_text(text))
        return CommentReply(self.host, node)

    def get_range(self) -> Range | None:
        place = self.comment.place
        return Range(self.host, Stretch.of(place)) if place else None


class CommentReply(_Remark):
    @property
    def parent_comment(self) -> Comment | None:
        parent = self.comment.parent
        return Comment(self.host, parent.story.root) if parent else None


class CommentCollection(Collection[Comment]):
    pass


class CommentReplyCollection(Collection[CommentReply]):
    pass


def _passed_on(to_font: bool, real: property) -> Any:
    """A property that is the range's or its font's."""

    def holder(self: CommentContentRange) -> Object:
        return self.within.font if to_font else self.within

    def get(self: CommentContentRange) -> object:
        return real.__get__(holder(self))

    def put(self: CommentContentRange, value: Any) -> None:
        real.__set__(holder(self), value)

    return property(get, wraps(real.fset)(put) if real.fset else None)


class CommentContentRange(Object):
    def __init__(self, within: Range) -> None:
        super().__init__(within.host)
        self.within = within

    bold = _passed_on(True, vars(Font)["bold"])
    italic = _passed_on(True, vars(Font)["italic"])
    strike_through = _passed_on(True, vars(Font)["strike_through"])
    underline = _passed_on(True, vars(Font)["underline"])
    hyperlink = _passed_on(False, vars(Range)["hyperlink"])
    is_empty = _passed_on(False, vars(Range)["is_empty"])

    @property
    def text(self) -> str:
        return self.within.text

    def insert_text(self, text: str, location: InsertLocation) -> CommentContentRange:
        return CommentContentRange(self.within.insert_text(text, location))


class _DeletedRange(Range):
    """Deleted text takes no room among the rest, and yet it can be read here."""

    def __init__(self, host: Host, revision: Revision) -> None:
        super().__init__(host, Stretch.of(revision.place))
        self._text = revision.text.replace("\n", "\r")

    @property
    def text(self) -> str:
        return self._text


class TrackedChange(Object):
    def __init__(self, host: Host, revision: Revision) -> None:
        super().__init__(host)
        self._found, self._era = revision, host.era
        self._held = [host.history.hold_node(node) for node in revision.nodes]
        self._range = Range(host, Stretch.of(revision.place))

    @property
    def revision(self) -> Revision:
        nodes = tuple(node for each in self._held if (node := each.node) is not None)
        # Settling one change leaves the others as they were, so a loop need not look for each.
        if self._era == self.host.era and len(nodes) == len(self._held):
            return replace(self._found, nodes=nodes, place=self._range.stretch.place)
        for each in self.host.revisions():
            if set(nodes) & set(each.nodes) or each.id == self._found.id:
                return each
        raise gone("tracked change")

    @property
    def author(self) -> str:
        return self.revision.author

    @property
    def date(self) -> datetime | None:
        return date_in(self.revision.date)

    @property
    def text(self) -> str:
        revision = self.revision
        is_layout = revision.type == "Formatted" and not revision.text
        return (revision.place.text if is_layout else revision.text).replace("\n", "\r")

    @property
    def type(self) -> str:
        return self.revision.type

    def get_range(self, where: str = "Whole") -> Range:
        revision = self.revision
        if revision.type == "Deleted" and where.lower() in ("whole", "content"):
            return _DeletedRange(self.host, revision)
        return Range(self.host, Stretch.of(revision.place)).get_range(where.capitalize())

    def get_next(self) -> TrackedChange | None:
        revision, pending = self.revision, self.host.revisions()
        own = next(each for each in pending if revision.nodes[0] in each.nodes)
        found = following((each for each in pending if each.story is own.story), own)
        return TrackedChange(self.host, found) if found else None

    def accept(self) -> None:
        _resolve(self.host, [self], accept=True)

    def reject(self) -> None:
        _resolve(self.host, [self], accept=False)


class TrackedChangeCollection(Collection[TrackedChange]):
    def accept_all(self) -> None:
        _resolve(self.host, list(self), accept=True)

    def reject_all(self) -> None:
        _resolve(self.host, list(self), accept=False)


def _resolve(host: Host, changes: list[TrackedChange], *, accept: bool) -> None:
    with host.history.edit() as draft:
        resolving.resolve(draft, [change.revision for change in changes], accept=accept)
    if changes:
        host.stay_in_era()
