"""Which story of one version is which of another. Word renumbers them all when it saves."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import ID, R, W
from mootbox_word.diff import survival
from mootbox_word.diff.sequences import matches
from mootbox_word.model import targets
from mootbox_word.model.document import Document
from mootbox_word.model.story import Story

Pair = tuple[Story | None, Story | None]
_Shown = dict[str, Story]
"""A section's headers or its footers, by the pages that they are on: default, first or even."""


def stories(before: Document, after: Document) -> Iterator[Pair]:
    """Each story with its counterpart, or with None if it was added or removed."""
    kinds = dict.fromkeys(s.kind for side in (before, after) for s in side.stories.values())
    for kind in kinds:
        if kind == "comment":
            for was, now in survival.paired_comments(before, after):
                yield was.story if was else None, now.story if now else None
        elif kind in ("header", "footer"):
            pairs = _by_page(before, after, kind)
            yield from (pair for pair in pairs if all(pair) or not all(map(_is_blank, pair)))
        else:
            yield from _by_text(_in_order(before, kind), _in_order(after, kind))


def text_of(story: Story) -> str:
    return targets.whole(story, story.root).text


def _is_blank(story: Story | None) -> bool:
    """Word adds blank headers and footers as soon as anyone looks at them."""
    if story is None:
        return True
    atoms = (atom for number in range(len(story.paragraphs)) for atom in story.row(number))
    return all(atom.kind == "marker" for atom in atoms) and not story.own(xml.TABLE, xml.SDT)


def _in_order(document: Document, kind: str) -> list[Story]:
    """Notes are in the order of their references, whatever their order in the file."""
    found = [story for story in document.stories.values() if story.kind == kind]
    if kind in ("footnote", "endnote") and found[1:]:
        references = document.body.root.iter(f"{W}{kind}Reference")
        order = {name: n for n, name in enumerate(dict.fromkeys(r.get(ID) for r in references))}
        found.sort(key=lambda story: order.get(story.root.get(ID), len(order)))
    return found


def _by_text(old: list[Story], new: list[Story]) -> Iterator[Pair]:
    if len(old) == len(new):
        yield from zip(old, new, strict=True)
        return
    for _, left, right in matches([*map(text_of, old)], [*map(text_of, new)]):
        ours, theirs = old[left], new[right]
        while ours and theirs and len(ours) != len(theirs):
            # Of several, the one that was added or removed is the least like any other.
            more, fewer = (ours, theirs) if len(ours) > len(theirs) else (theirs, ours)
            words = {word for story in fewer for word in text_of(story).split()}
            odd = min(more, key=lambda story: len(words & set(text_of(story).split())))
            more.remove(odd)
            yield (odd, None) if more is ours else (None, odd)
        yield from zip_longest(ours, theirs)


def _by_page(before: Document, after: Document, kind: str) -> list[Pair]:
    """Those that the same pages show are paired, and then those that no page shows."""
    old, new = _sections(before, kind), _sections(after, kind)
    sections = list(zip(old, new, strict=False))
    if len(old) != len(new):
        keys = ([tuple((k, text_of(s)) for k, s in each.items()) for each in x] for x in (old, new))
        stretches = matches(*keys)
        sections = [p for _, a, b in stretches for p in zip(old[a], new[b], strict=False)]
    pairs = list(dict.fromkeys((a.get(on), b.get(on)) for a, b in sections for on in a | b))
    paired = {story for pair in pairs for story in pair}
    spare: list[list[Story]] = []
    for document, other in ((before, after), (after, before)):
        told = {text_of(story) for story in _in_order(other, kind) if story in paired}
        rest = (story for story in _in_order(document, kind) if story not in paired)
        spare.append([story for story in rest if _is_blank(story) or text_of(story) not in told])
    if [story.part for story in spare[0]] != [story.part for story in spare[1]] or (
        sorted(map(text_of, spare[0])) == sorted(map(text_of, spare[1]))
    ):
        spare = [sorted(side, key=text_of) for side in spare]
    return [*pairs, *_by_text(*spare)]


def _sections(document: Document, kind: str) -> list[_Shown]:
    """A section that names no header goes on with that of the section before."""
    by_part = {story.part: story for story in _in_order(document, kind)}
    has_even = xml.is_on(xml.child(document.settings, W + "evenAndOddHeaders"))
    found, named = [], _Shown()
    for section in document.section_breaks if by_part else ():
        for reference in section.iterchildren(f"{W}{kind}Reference"):
            link = document.relationships.get(reference.get(R + "id", ""))
            if link and link.target in by_part:
                named[reference.get(W + "type", "default")] = by_part[link.target]
        used = {"default": True, "first": xml.is_on(xml.child(section, W + "titlePg"))}
        found.append({on: s for on, s in sorted(named.items()) if used.get(on, has_even)})
    return found
