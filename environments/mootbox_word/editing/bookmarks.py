"""Bookmarks and hyperlinks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from mootbox_legal.docx import package, xml
from mootbox_legal.docx.xml import ID, Element, R, W
from mootbox_word.editing import fields, formatting, inline, insertion, properties
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import invalid
from mootbox_word.model import protection
from mootbox_word.model.document import Document
from mootbox_word.model.story import Point, Story
from mootbox_word.model.targets import Place

START, END, LINK = W + "bookmarkStart", W + "bookmarkEnd", W + "hyperlink"
_NAME = re.compile(r"[^\W\d]\w*")
_LINK_CODE = re.compile(r'\s*HYPERLINK(?:\s+"([^"]*)")?(?:\s+\\l\s+"([^"]*)")?', re.IGNORECASE)
_LONGEST_NAME = 40


class Bookmark(NamedTuple):
    name: str
    story: Story
    markers: tuple[Element, Element]

    @property
    def place(self) -> Place:
        story, (opening, closing) = self.story, self.markers
        start, end = story.extent(opening)[0], story.extent(closing)[0]
        if next(story.ancestors(closing, xml.P), None) is None:  # It follows a whole paragraph.
            end = story.end_of(max(story.paragraphs_before(closing) - 1, 0))
        return Place(story, start, max(start, end))


def bookmarks(story: Story) -> Iterator[Bookmark]:
    ends = {node.get(ID): node for node in story.own(END)}
    for node in story.own(START):
        yield Bookmark(node.get(W + "name", ""), story, (node, ends.get(node.get(ID), node)))


def named(document: Document, name: str) -> Bookmark | None:
    found = (each for story in document.stories.values() for each in bookmarks(story))
    return next((each for each in found if each.name.lower() == name.lower()), None)


def add(draft: Draft, place: Place, name: str) -> None:
    """A bookmark of that name is moved."""
    if not _NAME.fullmatch(name):
        raise invalid("A bookmark's name is letters, digits and _, and starts with no digit.")
    if protection.is_protected(draft.document, place):
        raise protection.denied()
    name = name[:_LONGEST_NAME]
    start, end = draft.spot(place.story, place.start), draft.spot(place.story, place.end)
    delete(draft, name)
    number = str(next(draft.ids))
    opening = xml.make("bookmarkStart", id=number, name=name)
    inline.mark(draft, start, end, opening, xml.make("bookmarkEnd", id=number))


def delete(draft: Draft, name: str) -> None:
    if found := named(draft.document, name):
        if protection.is_protected(draft.document, found.place):
            raise protection.denied()
        for twin in {draft.twin(found.story.part, node) for node in found.markers}:
            xml.discard(twin)


def links(place: Place) -> dict[Element, Place]:
    """The hyperlinks that the place touches, each with its text."""
    story, found = place.story, {}
    for number, first, last in story.slices(place.start, place.end):
        spans: dict[Element, tuple[int, int]] = {}
        for atom in story.row(number):
            for link in (node for node in atom.around if node.tag == LINK):
                spans[link] = spans.get(link, (atom.slot,))[0], atom.slot + atom.width
        for link, (start, end) in spans.items():
            if start < last and first < end:
                found[link] = Place(story, Point(number, start), Point(number, end))
    return found


def addresses(document: Document, place: Place) -> list[tuple[Place, str]]:
    """Where each link that the place touches leads. A file holds some of them as fields."""
    story = place.story
    found = [(text, address(document, story, link)) for link, text in links(place).items()]
    for field in fields.fields(story):
        code = _LINK_CODE.match(field.code)
        if code and field.start < place.end and place.start < field.end:
            found.append((field.result, (code[1] or "") + (f"#{code[2]}" if code[2] else "")))
    return sorted(found, key=lambda each: each[0].start)


def address(document: Document, story: Story, link: Element) -> str:
    known = package.relationships(document.parts, story.part).get(link.get(R + "id", ""))
    anchor = link.get(W + "anchor")
    return (known.target if known else "") + (f"#{anchor}" if anchor else "")


def new_link(draft: Draft, part: str, where: str) -> Element:
    url, _, anchor = where.partition("#")
    link = xml.make("hyperlink", **({"anchor": anchor} if anchor else {}))
    if url:
        link.set(R + "id", draft.link(part, "hyperlink", url, outside=True))
    return link


def look_like_a_link(run: Element) -> None:
    look = properties.ensure(run, "rPr")
    properties.put(look, "color", val="0563C1")
    properties.put(look, "u", val="single")


def set_link(draft: Draft, place: Place, where: str) -> None:
    """It replaces the links that were there. With no address, it only removes them."""
    formatting.require_formattable(draft, place)
    story = place.story
    spots = [
        (draft.spot(story, Point(number, first)), draft.spot(story, Point(number, last)))
        for number, first, last in story.slices(place.start, place.end)
        if first < last
    ]
    old = [draft.twin(story.part, node) for node in links(place)]
    if where:
        look_like_a_link(model := xml.make("r"))
        formatting.format_runs(draft, place, {each.tag: each for each in model[0]})
    for link in old:
        for node in list(link):
            link.addprevious(node)
        xml.discard(link)
    for start, end in spots if where else ():
        if draft.tracking:  # Only as a field can it be tracked.
            url, _, anchor = where.replace('"', "%22").partition("#")
            code = "HYPERLINK" + f' "{url}"' * bool(url) + f' \\l "{anchor}"' * bool(anchor)
            [opening] = fields.new_field(code, "").build(None)
            closing = inline.objects(opening[-1]).build(None)
            insertion.insert(draft, end, closing)
            insertion.insert(draft, start, [opening])
        else:
            link = new_link(draft, story.part, where)
            inline.enclose(draft, start, end, link, link)
