"""Everything that differs between two versions of a document."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from mootbox.kit import excerpt
from mootbox_legal.docx.xml import ID, Element, W
from mootbox_word.diff import pairing, survival
from mootbox_word.diff.alignment import Versions
from mootbox_word.diff.canonical import Canon
from mootbox_word.diff.edit import Edit, Kind
from mootbox_word.diff.parts import part_edits
from mootbox_word.diff.phrases import (
    author_of,
    capital,
    paragraph_label,
    quote,
    story_label,
)
from mootbox_word.diff.stories import StoryDiff
from mootbox_word.model.control import setting_value
from mootbox_word.model.revisions import Revision, in_definitions
from mootbox_word.model.story import Story

_REFERENCE = re.compile(r"An? (\w+)'s reference was (added|removed)")


# Documents are told apart by identity: this spares one session's diff from being made twice.
@lru_cache(maxsize=4)
def compare(versions: Versions) -> tuple[Edit, ...]:
    """Empty exactly when the content is the same."""
    if versions.before is versions.after:
        return ()
    edits = list(_once_each_anchor(_story_edits(versions)))
    if not edits:
        edits += _renumbered(versions)
    return (*_without_told_references(edits), *_new_ids(versions), *part_edits(versions))


def _without_told_references(edits: list[Edit]) -> Iterator[Edit]:
    """A note that comes or goes is one change, with its reference."""
    notes = Counter(
        (edit.where.split()[0], "added" if edit.before is None else "removed")
        for edit in edits
        if edit.kind == "text" and edit.where.startswith(("footnote ", "endnote "))
    )
    for edit in edits:
        found = _REFERENCE.match(edit.summary) if edit.kind == "content" else None
        if found and notes[found[1], found[2]] > 0:
            notes[found[1], found[2]] -= 1
        else:
            yield edit


def _renumbered(versions: Versions) -> Iterator[Edit]:
    """Where nothing else accounts for it, as when a list is made to start again."""
    before, after, _ = versions
    if not after.related("numbering"):
        return
    for old, new in versions.stories():
        if old and new and (was := before.list_labels(old)) != (now := after.list_labels(new)):
            number = next(n for n in sorted(was | now) if was.get(n) != now.get(n))
            where, ours, theirs = paragraph_label(new, number), was.get(number), now.get(number)
            summary = f"The number “{ours or ''}” became “{theirs or ''}” in {where}."
            yield Edit("format", where, summary, ours, theirs, new.name, number)


def _new_ids(versions: Versions) -> Iterator[Edit]:
    """A save may give a control another id, and so does taking it out and putting it back."""
    if not versions.resaved:
        return
    old, new = (
        {(c.story.kind, c.tag, c.title): c for c in side.controls.values()} for side in versions[:2]
    )
    had, has = (
        {setting_value(c.node, ID) for c in side.controls.values()} for side in versions[:2]
    )
    for name in [each for each in old if each in new]:
        was, now = setting_value(old[name].node, ID), setting_value(new[name].node, ID)
        if any(name[1:]) and was and now and was not in has and now not in had:
            summary = f"{capital(old[name].label)} had its id changed from “{was}” to “{now}”."
            yield Edit("control", old[name].label, summary, was, now, inside=(now,), doubtful=True)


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
            yield _whole_story(versions, story, added=old is None)
    for revision, text in survival.lost_revisions(versions.before, versions.after):
        if named.isdisjoint(revision.nodes):
            yield lost_revision(versions, revision, text)
    yield from definition_revisions(versions)
    yield from _threads(versions)


def definition_revisions(versions: Versions) -> Iterator[Edit]:
    ours, theirs = map(in_definitions, versions[:2])
    for subject, author in dict.fromkeys(ours + theirs):
        if (is_new := (subject, author) not in ours) or (subject, author) not in theirs:
            fate = "was added" if is_new else "is no longer pending"
            summary = f"A tracked change to {subject} by {author} {fate}."
            yield Edit("revision", subject, summary, author=None if is_new else author)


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


def _whole_story(versions: Versions, story: Story, *, added: bool) -> Edit:
    document, other = versions[:2][::-1] if added else versions[:2]
    text, fate = pairing.text_of(story), "was added" if added else "was removed"
    if story.kind in ("header", "footer"):
        if any(s.kind == story.kind and pairing.text_of(s) == text for s in other.stories.values()):
            fate = (
                "is on pages that did not show it" if added else "is gone from pages that showed it"
            )
    elif story.kind in ("footnote", "endnote"):
        references = document.body.own(f"{W}{story.kind}Reference")
        for reference in [each for each in references if each.get(ID) == story.root.get(ID)][:1]:
            number = document.body.extent(reference)[0].paragraph
            fate += f" in {paragraph_label(document.body, number)}"
    summary = f"{capital(_signed_label(story))} {fate}: “{excerpt(text, 120)}”."
    edit = _about(story, "text", summary, author=None if added else _author(story))
    return replace(edit, after=text) if added else replace(edit, before=text)
