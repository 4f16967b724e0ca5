"""Finds the start and end that two versions of a story share, without visiting their elements."""

from __future__ import annotations

from bisect import bisect_left

from mootbox_legal.docx.xml import Element
from mootbox_word.model.story import Story


def blocks(old: Story, new: Story) -> tuple[int, int]:
    """How many blocks at the start, and how many others at the end, are the same byte for byte."""
    ours, theirs = old.xml, new.xml
    if ours == theirs:
        return len(old.root), 0
    head = _shared(ours, theirs, min(len(ours), len(theirs)), from_end=False)
    if head <= ours.index(b">"):  # Prefixes may stand for other namespaces.
        return 0, 0
    tail = _shared(ours, theirs, min(len(ours), len(theirs)) - head, from_end=True)
    # A "<" that ends the shared start could open a tag on one side and close one on the other.
    last_shared = _block(old, _tags(ours, head - 1) - 1)
    first_shared = _block(old, _tags(ours, len(ours) - tail))
    return last_shared or 0, 0 if first_shared is None else len(old.root) - 1 - first_shared


def _shared(ours: bytes, theirs: bytes, most: int, *, from_end: bool) -> int:
    view = memoryview(theirs)

    def differ(size: int) -> bool:
        return not (ours.endswith(view[-size:]) if from_end else ours.startswith(view[:size]))

    return bisect_left(range(1, most + 1), True, key=differ)


def _tags(xml: bytes, end: int) -> int:
    """How many elements start before an offset. Text and attributes never hold a bare "<"."""
    return xml.count(b"<", 0, end) - xml.count(b"</", 0, end + 1)


def _block(story: Story, position: int) -> int | None:
    """The index of the block that holds the story's nth element, counted from 1."""
    found = story.root.xpath(f"descendant::*[{position}]")
    if not isinstance(found, list) or not found or not isinstance(found[0], Element):
        return None
    return story.root.index(story.block_of(found[0]))
