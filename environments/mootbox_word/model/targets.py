"""Targets: the names of places in a document, for tools and for the cursor setting."""

from __future__ import annotations

import re
from dataclasses import dataclass

from mootbox import ToolError
from mootbox_legal.docx import slots
from mootbox_legal.docx.xml import SDT, Element
from mootbox_word.model.control import Control
from mootbox_word.model.document import Document
from mootbox_word.model.story import Point, Story

_PARAGRAPH = re.compile(r"(?:(\w+)/)?paragraph:(-?\d{1,9})(?:@(\d{1,9}|start|end))?")
_IN_CONTROL = re.compile(r"control:(.+)@(\d{1,9}|start|end|before|after)", re.DOTALL)
_STORY = re.compile(r"body|(header|footer|footnote|endnote|comment|textbox)\d+")
FORMS = (
    "selection, body, paragraph:<index from 0> or control:<id or tag>. Add @<offset>, @start or "
    "@end for a point in it (or @before or @after a control), and join two with .. for a range. "
    "Outside the body, name the story: header1/paragraph:0"
)


@dataclass(frozen=True)
class Place:
    story: Story
    start: Point
    end: Point
    scope: Element | None = None
    """The control or story whose whole content this is, when it was named as such."""

    @property
    def is_empty(self) -> bool:
        return self.start == self.end

    @property
    def text(self) -> str:
        return self.story.text(self.start, self.end)

    def controls_around(self) -> list[Element]:
        """The controls that hold all of the place, innermost first."""
        if self.scope is self.story.root:
            return []
        if self.scope is not None:
            return [self.scope, *self.story.ancestors(self.scope, SDT)]
        at_end = self.story.controls_at(self.end)
        return [node for node in self.story.controls_at(self.start) if node in at_end]

    def controls_met(self) -> tuple[list[Element], list[Element]]:
        """The controls that the place covers whole, and those whose edge it crosses."""
        story = self.story
        if self.scope is not None:
            return [node for node in story.own(SDT, under=self.scope) if node is not self.scope], []
        if self.is_empty:
            return [], []
        at_start, at_end = story.controls_at(self.start), story.controls_at(self.end)
        crossed = [node for node in at_start + at_end if (node in at_start) != (node in at_end)]
        met: dict[Element, None] = {}
        for number, first, last in story.slices(self.start, self.end):
            met.update(dict.fromkeys(story.ancestors(story.paragraphs[number], SDT)))
            opens = (atom for atom in story.row(number) if atom.kind == "open")
            met.update((atom.node, None) for atom in opens if first <= atom.slot < last)
        return [node for node in met if node not in at_start and node not in at_end], crossed


def whole(story: Story, scope: Element) -> Place:
    if scope is story.root:
        return Place(story, Point(0, 0), story.end, scope)
    return Place(story, *story.extent(scope), scope)


def start_of(story: Story) -> Place:
    return Place(story, Point(0, 0), Point(0, 0))


def find_control(document: Document, name: str) -> Control:
    control = document.control(name)
    if control is None:
        raise ToolError(f"No content control has the id or tag {name!r}.", code="ItemNotFound")
    return control


def resolve(document: Document, target: str) -> Place:
    """The place that a target names. The caller deals with "selection"."""
    # A tag may itself hold "@" or "..", so the plainest reading comes first.
    if target.startswith("control:") and (control := document.control(target[8:])):
        return Place(control.story, *control.extent, control.node)
    found = re.search(r"\.\.(?=control:|(\w+/)?paragraph:)", target)
    if found is None:
        return _single(document, target, ending=False)
    first = _single(document, target[: found.start()], ending=False)
    last = _single(document, target[found.end() :], ending=True)
    if first.story is not last.story:
        raise ToolError("A range must start and end in one story.", code="InvalidArgument")
    if last.end < first.start:
        raise ToolError(f"The range {target!r} ends before it starts.", code="InvalidArgument")
    return Place(first.story, first.start, last.end)


def _single(document: Document, target: str, *, ending: bool) -> Place:
    if _STORY.fullmatch(target):
        story = _story(document, target)
        return whole(story, story.root)
    if found := _PARAGRAPH.fullmatch(target):
        story, number = _story(document, found[1] or "body"), int(found[2])
        if not 0 <= number < len(story.paragraphs):
            count = len(story.paragraphs)
            message = f"There is no paragraph {number}: {story.name} has {count}, numbered from 0."
            raise ToolError(message, code="ItemNotFound")
        place = Place(story, Point(number, 0), story.end_of(number))
        return _point_in(place, found[3], ending=ending) if found[3] else place
    if not target.startswith("control:"):
        raise ToolError(f"{target!r} is not a target. Use {FORMS}.", code="InvalidArgument")
    found = None if document.control(target[8:]) else _IN_CONTROL.fullmatch(target)
    control = find_control(document, found[1] if found else target[8:])
    place = whole(control.story, control.node)
    if found is None or (control.hollow and found[2] in ("0", "start", "end")):
        return place
    if found[2] in ("before", "after"):
        return beside(control, after=found[2] == "after")
    return _point_in(place, found[2], ending=ending)


def _story(document: Document, name: str) -> Story:
    if name not in document.stories:
        raise ToolError(f"The document has no story called {name!r}.", code="ItemNotFound")
    return document.stories[name]


def beside(control: Control, *, after: bool) -> Place:
    story = control.story
    edge = story.extent(control.node)[after]
    step = 1 if after else -1
    if control.level == "run":
        point = Point(edge.paragraph, edge.slot + step)
    elif 0 <= edge.paragraph + step < len(story.paragraphs):
        point = Point(edge.paragraph + 1, 0) if after else story.end_of(edge.paragraph - 1)
    else:
        raise ToolError("No paragraph lies on that side of the control.", code="ItemNotFound")
    return Place(story, point, point)


def _point_in(place: Place, where: str, *, ending: bool) -> Place:
    story = place.story
    if where in ("start", "end"):
        point = place.start if where == "start" else place.end
        return Place(story, point, point)
    offset = int(where)
    for number, first, last in story.slices(place.start, place.end):
        row = story.row(number)
        size = len(slots.text_between(row, first, last))
        if offset <= size:
            point = Point(number, slots.slot_of(row, offset, first, last, last=ending))
            return Place(story, point, point)
        offset -= size + 1
    message = f"Offset {where} is past the end of a text of {len(place.text)} characters."
    raise ToolError(message, code="ItemNotFound")


def offset_of(story: Story, point: Point) -> int:
    return len(slots.text_between(story.row(point.paragraph), 0, point.slot))


def paragraph_target(story: Story, number: int) -> str:
    return f"paragraph:{number}" if story.name == "body" else f"{story.name}/paragraph:{number}"


def name_of(document: Document, place: Place) -> str:
    """A target for the place."""
    if place.scope is place.story.root:
        return place.story.name
    if place.scope is not None:
        return f"control:{document.controls[place.scope].id}"
    start = _point_name(document, place.story, place.start)
    return start if place.is_empty else f"{start}..{_point_name(document, place.story, place.end)}"


def _point_name(document: Document, story: Story, point: Point) -> str:
    row = story.row(point.paragraph)
    if inline := slots.controls_at(row, point.slot):
        offset = len(story.text(story.extent(inline[-1])[0], point))
        return f"control:{document.controls[inline[-1]].id}@{offset}"
    for atom in row:
        if atom.kind == "open" and atom.slot == point.slot:
            return f"control:{document.controls[atom.node].id}@before"
        if atom.kind == "close" and atom.slot + 1 == point.slot:
            return f"control:{document.controls[atom.node].id}@after"
    return f"{paragraph_target(story, point.paragraph)}@{offset_of(story, point)}"
