"""Fields in one form. A file has two, and Word changes one for the other when it saves."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from mootbox_legal.docx import slots
from mootbox_legal.docx.slots import Atom
from mootbox_legal.docx.xml import Element, W

SIMPLE = W + "fldSimple"
_LIVE = re.compile(
    r"\s*(PAGE|PAGEREF|NUMPAGES|SECTIONPAGES|DATE|TIME|SAVEDATE|PRINTDATE|FILENAME)\b",
    re.IGNORECASE,
)
# A number, a date or a file's name. Other words were typed there.
_COMPUTED = re.compile(r"(?=.*\d).{1,40}|[ivxlc]+|[a-z]|.{1,80}\.do[ct][xm]?", re.IGNORECASE)


def spelt_out(row: list[Atom], *, without_live_results: bool) -> list[Atom]:
    """Each field as a bracket, its code, its result and a bracket.

    Live results are page numbers and dates, which Word works out again whenever it saves.
    """
    if all(atom.kind == "text" and not atom.around for atom in row):
        return row
    atoms = list(_bracketed(row))
    left_out = set(_live_results(atoms)) if without_live_results else set()
    return [a for n, a in enumerate(atoms) if n not in left_out and _bracket(a) != "separate"]


def _bracket(atom: Atom) -> str | None:
    return atom.node.get(slots.FIELD_TYPE, atom.text) if atom.kind == "field" else None


def _simple_field(atom: Atom) -> Element | None:
    return next((each for each in (*atom.around, atom.node) if each.tag == SIMPLE), None)


def _bracketed(row: list[Atom]) -> Iterator[Atom]:
    for node, group in groupby(row, _simple_field):
        held = list(group)
        if node is None:
            yield from held
            continue
        around = held[0].around[: (*held[0].around, node).index(node)]
        first, last = held[0].slot, max(held[0].slot, held[-1].slot + held[-1].width - 1)
        yield Atom("field", node, "begin", first, 0, around)
        yield Atom("marker", node, "", first, 0, around)
        yield from (atom for atom in held if atom.node is not node)
        yield Atom("field", node, "end", last, 0, around)


@dataclass
class _Field:
    code: str = ""
    result: list[int] = field(default_factory=list)


def _live_results(atoms: list[Atom]) -> Iterator[int]:
    begun: list[_Field] = []
    for index, atom in enumerate(atoms):
        if _bracket(atom) == "begin":
            begun.append(_Field())
        elif begun and _bracket(atom) == "end":
            ended = begun.pop()
            result = "".join(atoms[n].text for n in ended.result)
            if _LIVE.match(ended.code) and _COMPUTED.fullmatch(result):
                yield from ended.result
        elif begun and atom.kind == "text":
            begun[-1].result.append(index)
        elif begun and (atom.node.tag in slots.FIELD_CODES or atom.node.tag == SIMPLE):
            begun[-1].code += atom.node.get(W + "instr") or atom.node.text or ""
