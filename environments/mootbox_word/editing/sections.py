"""Sections, their breaks, and their headers and footers."""

from __future__ import annotations

import copy

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import SECTION, Element, P, R, W
from mootbox_word.editing import operations, properties
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content, invalid
from mootbox_word.model.document import Document
from mootbox_word.model.story import Story
from mootbox_word.model.targets import Place


def sections(document: Document) -> list[tuple[Element | None, range]]:
    """Each one's properties, and its paragraphs."""
    body, first = document.body, 0
    found: list[tuple[Element | None, range]] = []
    for node in body.own(SECTION):
        if xml.parent_of(node).tag == xml.PPR:
            stop = body.numbers[next(body.ancestors(node, P))] + 1
            found.append((node, range(first, stop)))
            first = stop
    return [*found, (xml.child(body.root, SECTION), range(first, len(body.paragraphs)))]


def index_at(document: Document, paragraph: int) -> int:
    found = sections(document)
    return next((n for n, (_, held) in enumerate(found) if paragraph in held), len(found) - 1)


def _writable(draft: Draft, index: int) -> Element:
    body = draft.document.body
    if (node := sections(draft.document)[index][0]) is not None:
        return draft.twin(body.part, node)
    root = draft.twin(body.part, body.root)
    return xml.ensure(root, SECTION, len(root))


def margin_story(document: Document, index: int, kind: str, which: str) -> Story | None:
    """A section's header or footer. One that names none has that of the section before it."""
    for node, _ in reversed(sections(document)[: index + 1]):
        for reference in () if node is None else node.iterchildren(f"{W}{kind}Reference"):
            link = document.relationships.get(reference.get(R + "id", ""))
            if link and reference.get(W + "type", "default") == which:
                return next((s for s in document.stories.values() if s.part == link.target), None)
    return None


def add_margin(draft: Draft, kind: str, which: str) -> None:
    """A blank header or footer. It goes in the first section, which the others follow."""
    root = xml.make("hdr" if kind == "header" else "ftr")
    root.append(xml.make("p"))
    reference = xml.make(f"{kind}Reference", type=which)
    reference.set(R + "id", draft.add_part(kind, root))
    _writable(draft, 0).insert(0, reference)


def add_break(draft: Draft, at: Place, kind: str) -> None:
    """End the section at a point. `kind` says where the next one starts."""
    story = at.story
    is_nested = story.paragraphs and any(
        True for _ in story.ancestors(story.paragraphs[at.start.paragraph], xml.TABLE)
    )
    if story is not draft.document.body or is_nested:
        raise invalid("A section break goes in the body, outside any table.")
    draft.spot(story, at.start)
    following = _writable(draft, index_at(draft.document, at.start.paragraph))
    extent = operations.insert_in_range(draft, at, "Start", Content(["", ""]))
    if extent is None or extent[0].paragraph is extent[1].paragraph:
        raise invalid("A section break cannot go in this content control.")
    properties.add(properties.ensure(extent[0].paragraph, "pPr"), copy.deepcopy(following))
    if kind != (xml.value(following, W + "type") or "nextPage"):
        properties.put(properties.changing(draft, following), "type", val=kind)
