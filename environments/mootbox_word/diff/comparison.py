"""Everything that differs between two versions of a document."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from mootbox.kit import excerpt
from mootbox_legal.docx.xml import Element
from mootbox_word.diff import survival
from mootbox_word.diff.alignment import Versions
from mootbox_word.diff.canonical import Canon
from mootbox_word.diff.edit import Edit, Kind
from mootbox_word.diff.parts import part_edits
from mootbox_word.diff.stories import (
    StoryDiff,
    author_of,
    capital,
    paragraph_label,
    quote,
    story_label,
)
from mootbox_word.model import targets
from mootbox_word.model.revisions import Revision
from mootbox_word.model.story import Story


# Documents are told apart by identity: this spares one session's diff from being made twice.
@lru_cache(maxsize=4)
def compare(versions: Versions) -> tuple[Edit, ...]:
    """Empty exactly when the content is the same."""
    if versions.before is versions.after:
        return ()
    return (*_once_each_anchor(_story_edits(versions)), *part_edits(versions))


def _once_each_anchor(edits: Iterable[Edit]) -> Iterator[Edit]:
    """A comment has three marks in the text, which a reader sees as one."""
    told = set()
    for edit in edits:
        if edit.kind != "marker" or edit not in told:
            told.add(edit)
            yield edit


def _story_edits(versions: Versions) -> Iterator[Edit]:
    named: set[Element] = set()
    for old, new in versions.stories():
        if old and new:
            difference = StoryDiff(versions, old, new)
            yield from difference.edits()
            named |= difference.named
            ours = Canon(versions.before, old.part, resaved=versions.resaved).attributes(old.root)
            theirs = Canon(versions.after, new.part, resaved=versions.resaved).attributes(new.root)
            if ours != theirs:
                summary = f"The author or date of {_signed_label(old)} changed."
                yield _about(new, "content", summary, author=_author(old))
        elif story := old or new:
            yield _whole_story(story, added=old is None)
    for revision, text in survival.lost_revisions(versions.before, versions.after):
        if named.isdisjoint(revision.nodes):
            yield lost_revision(versions, revision, text)
    yield from _threads(versions)


def lost_revision(versions: Versions, revision: Revision, text: str) -> Edit:
    story, number = revision.story, revision.place.start.paragraph
    where, author = paragraph_label(story, number), author_of(revision.nodes[0])
    subject = f" of {quote(text)}" if text else ""
    summary = f"The tracked {revision.kind}{subject} by {author} is no longer pending in {where}."
    doubtful = versions.resaved and revision.type == "Formatted" and not text
    return Edit(
        "revision", where, summary, text, None, story.name, number, author=author, doubtful=doubtful
    )


def _threads(versions: Versions) -> Iterator[Edit]:
    pairs = survival.paired_comments(versions.before, versions.after)
    became = {old: new for old, new in pairs if old}
    for old, new in pairs:
        if not (old and new):
            continue
        name = capital(_signed_label(old.story))
        if old.resolved != new.resolved and not (old.parent and new.parent):
            fate = "resolved" if new.resolved else "opened again"
            summary = f"{name} was {fate}: “{excerpt(old.text, 120)}”."
            author = _author(old.story) if new.resolved else None
            yield _about(new.story, "comment", summary, author=author)
        if (old.parent and became[old.parent]) is not new.parent:
            yield _about(new.story, "comment", f"{name} was moved to another thread.")


def _author(story: Story) -> str | None:
    return author_of(story.root) if story.kind == "comment" else None


def _signed_label(story: Story) -> str:
    return f"{story_label(story)} by {_author(story)}" if _author(story) else story_label(story)


def _about(story: Story, kind: Kind, summary: str, *, author: str | None = None) -> Edit:
    return Edit(kind, story_label(story), summary, story=story.name, paragraph=0, author=author)


def _whole_story(story: Story, *, added: bool) -> Edit:
    text, fate = targets.whole(story, story.root).text, "added" if added else "removed"
    summary = f"{capital(_signed_label(story))} was {fate}: “{excerpt(text, 120)}”."
    edit = _about(story, "text", summary, author=None if added else _author(story))
    return replace(edit, after=text) if added else replace(edit, before=text)
