"""Footnotes and endnotes."""

from __future__ import annotations

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import ID, Element, W
from mootbox_word.editing import inline, insertion, operations, properties
from mootbox_word.editing.anchors import Extent
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content, invalid
from mootbox_word.model.document import Document
from mootbox_word.model.story import Story
from mootbox_word.model.targets import Place


def kind_of(reference: Element) -> str:
    """`footnote` or `endnote`."""
    return xml.local(reference.tag).removesuffix("Reference")


def story_of(document: Document, reference: Element) -> Story | None:
    wanted = W + kind_of(reference), reference.get(ID)
    stories = document.stories.values()
    return next((each for each in stories if (each.root.tag, each.root.get(ID)) == wanted), None)


def new_note(draft: Draft, kind: str) -> Element:
    """An empty note in its part, with an id of its own."""
    notes = draft.related(f"{kind}s")
    if not len(notes):
        for number, rule in enumerate(("separator", "continuationSeparator"), -1):
            notes.append(xml.make(kind, type=rule, id=str(number)))
            notes[-1].append(xml.make("p"))
            notes[-1][0].append(inline.run_of(xml.make(rule)))
    number = max(xml.integer(note.get(ID), 0) for note in notes) + 1
    notes.append(xml.make(kind, id=str(number)))
    return notes[-1]


def add(draft: Draft, place: Place, kind: str, content: Content) -> Extent | None:
    """The reference goes after the place."""
    if place.story is not draft.document.body:
        raise invalid("Only the body can have notes.")
    note = new_note(draft, kind)
    reference = _raised(xml.make(f"{kind}Reference", id=note.get(ID, "")))
    extent = operations.insert_in_range(draft, place, "End", inline.objects(reference))
    paragraphs = content.build(None)
    paragraphs[0].insert(0, _raised(xml.make(f"{kind}Ref")))
    insertion.add_blocks(draft, note, 0, paragraphs, like=None)
    return extent


def _raised(mark: Element) -> Element:
    run = inline.run_of(mark)
    properties.put(properties.ensure(run, "rPr"), "vertAlign", val="superscript")
    return run
