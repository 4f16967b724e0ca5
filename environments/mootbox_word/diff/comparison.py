"""Everything that differs between two versions of a document."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from mootbox.kit import excerpt
from mootbox_word.diff.alignment import Versions
from mootbox_word.diff.canonical import Canon
from mootbox_word.diff.edit import Edit
from mootbox_word.diff.parts import part_edits
from mootbox_word.diff.stories import StoryDiff, story_label
from mootbox_word.model import targets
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
    for old, new in versions.stories():
        if old and new:
            yield from StoryDiff(versions, old, new).edits()
            ours = Canon(versions.before, old.part, resaved=versions.resaved).attributes(old.root)
            theirs = Canon(versions.after, new.part, resaved=versions.resaved).attributes(new.root)
            if ours != theirs:
                where = story_label(new)
                summary = f"The author, date or number of {where} changed."
                yield Edit("content", where, summary, story=new.name, paragraph=0)
        elif story := old or new:
            yield _whole_story(story, added=old is None)


def _whole_story(story: Story, *, added: bool) -> Edit:
    text, where = targets.whole(story, story.root).text, story_label(story)
    summary = f"{where.capitalize()} was {'added' if added else 'removed'}: “{excerpt(text, 120)}”."
    before, after = (None, text) if added else (text, None)
    return Edit("text", where, summary, before, after, story=story.name, paragraph=0)
