"""Paragraphs as a scenario names them, by their words, and as a reader sees them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from mootbox import ToolError
from mootbox.kit import Evidence, Span, Truth, excerpt, find
from mootbox_legal.docx import xml
from mootbox_legal.docx.slots import Atom
from mootbox_word.diff.alignment import Versions
from mootbox_word.diff.edit import anchor_at
from mootbox_word.diff.phrases import paragraph_label
from mootbox_word.diff.sequences import likeness, matches, word_counts
from mootbox_word.model import targets
from mootbox_word.model.document import Document
from mootbox_word.model.story import Story

_TARGET = re.compile(r"(\w+/)?paragraph:\d+|control:\S+")
_UNSEEN = {"vanish", "strike", "dstrike"}
_PLAIN = str.maketrans({"\v": " ", "\t": " ", "\u2011": "-", "\u00ad": None})


@dataclass(frozen=True)
class Paragraph:
    document: Document
    story: Story
    number: int

    @property
    def text(self) -> str:
        """With tracked changes read as accepted."""
        return self.story.paragraph_text(self.number).translate(_PLAIN)

    @property
    def shown(self) -> str:
        """The text, less what is hidden or struck through."""
        atoms = (atom for atom in self.story.row(self.number) if atom.width)
        return "".join(a.text for a in atoms if not self.look(a) & _UNSEEN).translate(_PLAIN)

    def look(self, atom: Atom) -> set[str]:
        own = xml.child(xml.parent_of(atom.node), xml.RPR)
        return set(self.document.looks.of_run(own, self.story.paragraphs[self.number]))

    @property
    def numbered(self) -> str:
        label = self.document.list_labels(self.story).get(self.number)
        return f"{label} {self.text}" if label else self.text

    @property
    def label(self) -> str:
        return paragraph_label(self.story, self.number)

    @property
    def evidence(self) -> Evidence:
        return Evidence(
            quote=excerpt(self.numbered, 400), anchor=anchor_at(self.story.name, self.number)
        )


def every(document: Document) -> Iterator[Paragraph]:
    """Those of the body, headers, footers, notes and text boxes. A comment is not the text."""
    for story in document.stories.values():
        for number in range(len(story.paragraphs) if story.kind != "comment" else 0):
            yield Paragraph(document, story, number)


def holds(text: str, words: str) -> Truth:
    """Whatever their case and spacing, and a value however it is spelled."""
    return Truth.any(mention.truth for mention in find(words, Span("", 0, text)))


def holding(document: Document, words: str) -> list[Paragraph]:
    """The paragraphs with these words or this number, or those that a target names."""
    if _TARGET.fullmatch(words):
        try:
            place = targets.resolve(document, words)
        except ToolError:
            return []
        numbers = range(place.start.paragraph, place.end.paragraph + 1)
        return [Paragraph(document, place.story, number) for number in numbers]
    found = [each for each in every(document) if holds(each.numbered, words).yes]
    return found or [each for each in every(document) if holds(_with_deletions(each), words).yes]


def _with_deletions(paragraph: Paragraph) -> str:
    """As it read before the changes that are pending."""
    row = paragraph.story.row(paragraph.number)
    old = (a for a in row if all(e.tag not in xml.REVISIONS - xml.REMOVALS for e in a.around))
    return "".join(atom.text for atom in old).translate(_PLAIN)


def became(versions: Versions, paragraph: Paragraph) -> list[Paragraph]:
    """What a paragraph of the original is now: several if it was split, none if it was deleted."""
    story = next((new for old, new in versions.stories() if old is paragraph.story), None)
    if story is None:
        return []
    blank = None if paragraph.text.strip() else paragraph.number
    for same, old, new in _lined_up(paragraph.story, story, blank):
        if paragraph.number in old:
            position = old.index(paragraph.number)
            texts = [*map(paragraph.story.paragraph_text, old)], [*map(story.paragraph_text, new)]
            heirs = [position] if same else _heirs(position, *texts)
            return [Paragraph(versions.after, story, new[each]) for each in heirs]
    return []


@lru_cache(maxsize=8)
def _lined_up(old: Story, new: Story, blank: int | None) -> list[tuple[bool, list[int], list[int]]]:
    """Stretches of paragraphs that are the same or not, with no blank one but that asked about.

    A deleted paragraph is blank while its deletion is pending, and blanks would line up.
    """
    ours, theirs = (
        [n for n in range(len(side.paragraphs)) if side.paragraph_text(n).strip() or n == kept]
        for side, kept in ((old, blank), (new, None))
    )
    texts = [*map(old.paragraph_text, ours)], [*map(new.paragraph_text, theirs)]
    return [(same, ours[left], theirs[right]) for same, left, right in matches(*texts)]


def _heirs(position: int, old: list[str], new: list[str]) -> list[int]:
    """Of some rewritten paragraphs, those that have most in common with one of the old."""
    ours, theirs = ([*map(word_counts, side)] for side in (old, new))
    source = ours[position]
    nearest = [
        index
        for index, words in enumerate(theirs)
        if likeness(source, words) >= max(likeness(each, words) for each in ours)
    ]
    best = max(nearest, key=lambda index: likeness(source, theirs[index]), default=None)
    if best is None:  # It was rewritten wholly, joined to a neighbour, or deleted.
        joined = (
            n for n, words in enumerate(theirs) if (source - words).total() * 5 < source.total()
        )
        return [position] if len(old) == len(new) else list(joined)[:1]
    return [n for n in nearest if n == best or 2 * (source & theirs[n]).total() > theirs[n].total()]
