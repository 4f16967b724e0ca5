"""Finds each place where a text gives an agreement a branch, by agreement or grouped by branch."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from mootbox.kit import Block, Span
from mootbox_deals._answer.labels import Mention, is_hedged, mentions_in
from mootbox_deals._answer.names import Names
from mootbox_deals._answer.units import Unit, units

_COMPARES = re.compile(r"\W*(?:(?:un)?like|as (?:with|in|for)|compared)\b", re.IGNORECASE)


def mentions(text: Span, names: Names) -> Iterator[Mention]:
    """Every mention of a branch, with the agreements that it is about."""
    found = list(units(text, names))
    walk = _Walk({frame for unit in found if unit.is_entry for frame in unit.block.frames()})
    for _, block in groupby(zip(found, [*found[1:], None], strict=False), lambda p: p[0].block):
        yield from walk.read(list(block))


class _Walk:
    """Goes down the blocks, keeping track of the agreement and the branch that they stand under."""

    def __init__(self, above_entries: set[Block]) -> None:
        self._above_entries = above_entries
        self._subject: Unit | None = None
        self._group: Mention | None = None
        self._member: Block | None = None

    def read(self, block: list[tuple[Unit, Unit | None]]) -> Iterator[Mention]:
        """A block's units, each with the one that follows it."""
        first = block[0][0]
        if self._subject and _is_past(self._subject.block, first):
            self._subject = None
        if first.block.cells:
            yield from self._row(block)
            return
        for unit, after in block:
            if not unit.agreements and self._opens_group(unit, after):
                yield from self._open_group(unit)
                continue
            stays = self._subject and (self._subject.is_entry or _COMPARES.match(unit.span.text))
            if unit.is_entry or (unit.agreements and not stays):
                self._subject = unit
            if unit.is_entry and not unit.branches:
                yield from self._listed(unit)
            yield from mentions_in(unit, self._subject, after)

    def _row(self, row: list[tuple[Unit, Unit | None]]) -> Iterator[Mention]:
        entry = next((cell for cell, _ in row if cell.agreements), None)
        if entry and not any(each.kind == "branch" for cell, _ in row for each in cell.branches):
            yield from self._listed(entry)
        for cell, after in row:
            assert cell.column is not None
            subject = entry or (cell.column if cell.column.agreements else self._subject)
            yield from mentions_in(cell, subject, None if entry else after)
            if len(cell.column.branches) == 1 and cell is not entry:
                for head in mentions_in(cell.column, subject, None, f": {cell.span.text or '-'}"):
                    yield replace(head, unit=cell) if head.form != "sentence" else head
            elif entry and cell.span.text.strip("*_ ").casefold() == "both":
                yield Mention("both", entry.agreements, cell, "unclear")

    def _opens_group(self, unit: Unit, after: Unit | None) -> bool:
        """Whether a title has agreements under it, and does not itself stand under one."""
        if self._subject and self._subject.is_entry and self._subject.block in unit.block.frames():
            return False
        is_title = unit.is_heading or unit.span.text.rstrip("*_ ").endswith(":")
        if after is None or (is_title and after.is_entry):
            return after is not None
        return after.block is not unit.block and unit.block in self._above_entries

    def _open_group(self, title: Unit) -> Iterator[Mention]:
        found, self._subject, self._member = list(mentions_in(title, None, None)), None, None
        if len({each.branch for each in found}) == 1:
            self._group = found[0]
        elif self._group and not found and self._group.unit.block in title.block.frames():
            self._group = replace(self._group, form="unclear")
        else:
            self._group = None
            yield from found

    def _listed(self, entry: Unit) -> Iterator[Mention]:
        """An agreement that is listed under a branch's title shows that branch."""
        self._member = self._member or entry.block
        is_peer = (entry.block.kind, entry.block.depth) == (self._member.kind, self._member.depth)
        if self._group is None or not (is_peer or self._group.unit.block in entry.block.frames()):
            return
        shown = replace(self._group, agreements=entry.subjects, is_placed=is_peer, counts=None)
        if not is_peer or is_hedged(entry.span.text[entry.namings[0].end :], words=2):
            shown = replace(shown, form="unclear")
        yield shown if shown.form == "sentence" else replace(shown, unit=entry)


def _is_past(subject: Block, unit: Unit) -> bool:
    """Whether a unit's block is beyond what was said of the agreement that a block named."""
    block = unit.block
    if subject in block.frames():
        return False
    if subject.kind == "item":
        is_numbered = {each.span.text[0].isdigit() for each in (subject, block)}
        return block.kind != "item" or len(is_numbered) == 1
    ends_section = block.section.form == subject.section.form == "markdown"
    return unit.is_heading and (ends_section or not unit.branches)
