"""Fields, in both of the forms that a file holds them in."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime

from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.xml import Element, W
from mootbox_word.editing import inline, insertion
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content
from mootbox_word.model.story import Point, Story
from mootbox_word.model.targets import Place

SIMPLE, _CODE = W + "fldSimple", W + "instrText"
_PICTURE = re.compile(r"'[^']*'|(?i:am/pm|y+|d+)|M+|h+|H+|m+|s+")


@dataclass
class Field:
    node: Element
    """Its opening bracket, or the element that is all of it."""
    story: Story
    start: Point
    end: Point
    code_nodes: list[Element]
    result_start: Point | None = None

    @property
    def code(self) -> str:
        return self.node.get(W + "instr") or "".join(node.text or "" for node in self.code_nodes)

    @property
    def place(self) -> Place:
        return Place(self.story, self.start, self.end)

    @property
    def result(self) -> Place:
        end = Point(self.end.paragraph, self.end.slot - (self.node.tag != SIMPLE))
        return Place(self.story, self.result_start or end, end)


def fields(story: Story) -> list[Field]:
    """In the order in which they start."""
    found: dict[Element, Field] = {}
    unclosed: list[Field] = []
    nodes = story.own(slots.FIELD_CHAR, SIMPLE, _CODE)
    holders = (next(story.ancestors(node, xml.P), None) for node in nodes)
    for number in sorted({story.numbers[each] for each in holders if each is not None}):
        for atom in story.row(number):
            here, after = Point(number, atom.slot), Point(number, atom.slot + atom.width)
            for node in (each for each in (*atom.around, atom.node) if each.tag == SIMPLE):
                if atom.width or atom.node is node:
                    found.setdefault(node, Field(node, story, here, after, [], here)).end = after
            bracket = atom.node.get(slots.FIELD_TYPE) if atom.width else None
            if bracket == "begin":
                unclosed.append(Field(atom.node, story, here, after, []))
                found[atom.node] = unclosed[-1]
            elif unclosed and atom.node.tag == _CODE:
                unclosed[-1].code_nodes.append(atom.node)
            elif unclosed and bracket == "separate":
                unclosed[-1].result_start = after
            elif unclosed and bracket == "end":
                unclosed.pop().end = after
    return [field for field in found.values() if field not in unclosed]


def new_field(code: str, result: str | None) -> Content:
    """With no result, Word is asked to work one out when it opens the file."""
    begin, separate, end = (
        xml.make("fldChar", fldCharType=kind) for kind in ("begin", "separate", "end")
    )
    if result is None:
        begin.set(W + "dirty", "true")
    insertion.set_text(instruction := xml.make("instrText"), f" {code.strip()} ")
    opening = map(inline.run_of, (begin, instruction, separate))
    return inline.objects(*opening, *insertion.paragraph_of(result or "", None), inline.run_of(end))


def set_code(draft: Draft, field: Field, code: str) -> None:
    twin = draft.twin(field.story.part, field.node)
    if twin.tag == SIMPLE:
        twin.set(W + "instr", code)
        return
    for node in [draft.twin(field.story.part, node) for node in field.code_nodes]:
        xml.discard(insertion.own_run(node))
    insertion.set_text(instruction := xml.make("instrText"), code)
    insertion.own_run(twin).addnext(inline.run_of(instruction))


def formatted(moment: datetime, picture: str) -> str:
    """A date as a field's \\@ switch asks for it, such as `MMMM d, yyyy`."""
    numbers = {"M": moment.month, "d": moment.day, "H": moment.hour, "m": moment.minute}
    numbers |= {"h": moment.hour % 12 or 12, "s": moment.second}
    words = {"MMM": "%b", "MMMM": "%B", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}

    def spelt(found: re.Match[str]) -> str:
        token = found[0].lower() if found[0][0] in "YDA" else found[0]
        if token[0] == "'":
            return token[1:-1]
        if token[0] == "y":
            return f"{moment:%Y}" if len(token) > 2 else f"{moment:%y}"
        if token in words:
            return moment.strftime(words[token])
        return str(numbers.get(token[0], "")).zfill(len(token))

    return _PICTURE.sub(spelt, picture)
