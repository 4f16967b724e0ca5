"""Tracked changes as a reviewer meets them: one for each stretch that one author changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import CELL, ID, PPR, ROW, RPR, SDT, TABLE, Element, P, W
from mootbox_word.model.document import Document
from mootbox_word.model.story import Point, Story
from mootbox_word.model.targets import Place

Type = Literal["Added", "Deleted", "Formatted"]

AUTHOR = "AI agent"
"""The name on the agent's revisions and comments."""
PROPERTY_CHANGES = frozenset(
    f"{W}{name}Change"
    for name in ("rPr", "pPr", "sectPr", "tblPr", "tblPrEx", "tblGrid", "trPr", "tcPr")
)
CONTROL_MARKS: dict[str, Type] = {
    W + "customXmlInsRangeStart": "Added",
    W + "customXmlMoveToRangeStart": "Added",
    W + "customXmlDelRangeStart": "Deleted",
    W + "customXmlMoveFromRangeStart": "Deleted",
}
MOVE_MARKS: dict[str, Type] = {W + "moveToRangeStart": "Added", W + "moveFromRangeStart": "Deleted"}
TYPES: dict[str, Type] = {
    xml.INS: "Added",
    W + "moveTo": "Added",
    W + "cellIns": "Added",
    xml.DEL: "Deleted",
    W + "moveFrom": "Deleted",
    W + "cellDel": "Deleted",
    W + "cellMerge": "Formatted",
    W + "numberingChange": "Formatted",
    **dict.fromkeys(PROPERTY_CHANGES, "Formatted"),
    **CONTROL_MARKS,
    **MOVE_MARKS,
}
OBJECT = "\ufffc"
"""Stands in `Revision.content` for what is not text."""


@dataclass(frozen=True)
class Revision:
    id: str
    """The file's own number for it, which outlasts other edits."""
    type: Type
    author: str
    date: str
    content: str
    """What it covers, with a newline for a paragraph's mark."""
    nodes: tuple[Element, ...]
    """The elements that record it."""
    place: Place
    move: str | None = None
    """The name that both halves of a move share."""

    @property
    def story(self) -> Story:
        return self.place.story

    @property
    def text(self) -> str:
        return self.content.replace(OBJECT, "")

    @property
    def kind(self) -> str:
        kinds = {"Added": "insertion", "Deleted": "deletion", "Formatted": "change of formatting"}
        return "move" if self.move else kinds[self.type]


class _Position(NamedTuple):
    paragraph: int
    atom: int
    """Unlike a slot, it counts deleted text too."""


class _Mark(NamedTuple):
    start: _Position
    end: _Position
    node: Element
    content: str
    points: tuple[Point, Point]


@lru_cache(maxsize=8)  # Several checks read the same two versions.
def revisions(document: Document) -> list[Revision]:
    """Story by story, in reading order."""
    found, uses = [], Counter[str]()
    for story in document.stories.values():
        for marks in _stretches(story):
            first = marks[0].node
            stated = first.get(ID) or "0"
            uses[stated] += 1
            moves = (mark.node.get(W + "name") for mark in marks if mark.node.tag in MOVE_MARKS)
            points = [point for mark in marks for point in mark.points]
            found.append(
                Revision(
                    id=stated if uses[stated] == 1 else f"{stated}-{uses[stated]}",
                    type=type_of(first),
                    author=_signed(first).get(W + "author", ""),
                    date=_signed(first).get(W + "date", ""),
                    content="".join(mark.content for mark in marks) or OBJECT,
                    nodes=tuple(mark.node for mark in marks),
                    place=Place(story, min(points), max(points)),
                    move=next(moves, None),
                )
            )
    return found


def in_definitions(document: Document) -> list[tuple[str, str]]:
    """The tracked changes to styles and lists, which no story has: their subjects and authors."""
    found = []
    for root in map(document.related_root, ("styles", "numbering")):
        for change in [] if root is None else root.iter(*PROPERTY_CHANGES):
            style = xml.value(next(change.iterancestors(W + "style"), None), W + "name")
            subject = f"the style “{style}”" if style else "a list"
            found.append((subject, change.get(W + "author", "")))
    return list(dict.fromkeys(found))


def find(document: Document, name: str) -> Revision | None:
    """Two changes become one when what lay between them goes, and either's id then names it."""
    pending = revisions(document)
    absorbed = (each for each in pending if any(node.get(ID) == name for node in each.nodes))
    return next((each for each in pending if each.id == name), None) or next(absorbed, None)


def type_of(node: Element) -> Type:
    return "Formatted" if xml.parent_of(node).tag == W + "numPr" else TYPES[node.tag]


def is_current(node: Element) -> bool:
    """Not so for a mark among the former properties that a change of formatting keeps."""
    return next(node.iterancestors(*PROPERTY_CHANGES), None) is None


def control_of(mark: Element) -> Element | None:
    """The control whose start a range of tracked markup covers."""
    if mark.tag not in CONTROL_MARKS:
        return None
    following = (each for each in mark.itersiblings() if not each.tag.endswith("Start"))
    node = next(following, None)
    return node if node is not None and node.tag in (SDT, W + "customXml") else None


def marks_on(control: Element) -> list[Element]:
    """Those that record a control itself as inserted, deleted or moved."""
    near = takewhile(lambda node: node.tag.endswith("Start"), control.itersiblings(preceding=True))
    return [node for node in near if node.tag in CONTROL_MARKS]


def _signed(node: Element) -> Element:
    """A change of a table's grid has no author, and goes with that table's other changes."""
    if node.tag != W + "tblGridChange":
        return node
    table = next(node.iterancestors(TABLE), node)
    return next(table.iter(*PROPERTY_CHANGES - {node.tag, W + "rPrChange", W + "pPrChange"}), node)


def _stretches(story: Story) -> list[list[_Mark]]:
    marks = [_mark(story, node) for node in story.own(*TYPES) if is_current(node)]
    found: list[list[_Mark]] = []
    latest: dict[tuple[object, ...], tuple[list[_Mark], _Position]] = {}
    for mark in sorted(marks, key=lambda each: each.start):
        key = _family(mark.node)
        stretch, end = latest.get(key, ([], mark.end))
        if not stretch or mark.start > end:
            found.append(stretch := [])
        stretch.append(mark)
        latest[key] = stretch, max(end, mark.end)
    return found


def _family(node: Element) -> tuple[object, ...]:
    """Marks that touch are one change if they are of one family."""
    kind: object = type_of(node), "move" in node.tag.lower()
    if type_of(node) == "Formatted":
        in_table = node.tag.startswith((W + "t", W + "cell"))
        kind = next(node.iterancestors(TABLE), None) if in_table else node.tag
    return kind, _signed(node).get(W + "author"), _signed(node).get(W + "date", "")[:16]


def _mark(story: Story, node: Element) -> _Mark:
    subject, parent = node, xml.parent_of(node)
    if (control := control_of(node)) is not None:
        subject = control
    elif parent.tag.endswith(("Pr", "PrEx", "Grid")):
        owners = story.ancestors(node, xml.RUN, SDT, P, CELL, ROW, TABLE)
        subject = next(owners, node)
    holder = next(story.ancestors(subject, P), None)
    if holder is not None:
        return _in_paragraph(story, story.numbers[holder], node, subject)
    start, end = story.extent(subject)
    after = _Position(end.paragraph + bool(story.own(P, under=subject)), 0)
    if subject.tag == P and parent.tag == RPR and xml.parent_of(parent).tag == PPR:
        last = _Position(end.paragraph, len(_solid(story, end.paragraph)))
        return _Mark(last, after, node, "\n", (end, end))
    is_layout = subject.tag == P and type_of(node) == "Formatted"
    return _Mark(_Position(start.paragraph, 0), after, node, OBJECT * is_layout, (start, end))


def _solid(story: Story, number: int) -> list[int]:
    return [n for n, atom in enumerate(story.row(number)) if atom.kind != "marker"]


def _in_paragraph(story: Story, number: int, node: Element, subject: Element) -> _Mark:
    row, solid = story.row(number), _solid(story, number)
    held = list(_covered(story, number, subject))
    if not held:
        point = Point(number, 0)
        return _Mark(_Position(number, 0), _Position(number, 0), node, "", (point, point))
    first, last = row[held[0]], row[held[-1]]
    start, end = (sum(n < edge for n in solid) for edge in (held[0], held[-1] + 1))
    said = (row[n].text or OBJECT for n in held if row[n].kind in ("text", "object", "field"))
    content = "" if node.tag in CONTROL_MARKS else "".join(said)
    points = Point(number, first.slot), Point(number, last.slot + last.width)
    return _Mark(_Position(number, start), _Position(number, end), node, content, points)


def _covered(story: Story, number: int, subject: Element) -> Iterator[int]:
    """The atoms that an element is, holds, or lies in, as part of an equation does."""
    related = {*subject.iter(), *subject.iterancestors()}
    for index, atom in enumerate(story.row(number)):
        is_outer_edge = atom.kind in ("open", "close") and atom.node in subject.iterancestors()
        if atom.node in related and not is_outer_edge:
            yield index
