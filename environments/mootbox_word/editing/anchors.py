"""Ranges and elements that are kept track of from one version to the next.

They are filed by the element that they rest on, so an edit pays only for those in what it copies.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from mootbox_legal.docx.xml import CELL, ROW, SDT, TABLE, TEXT_BOX, Element, P, W

_STORY_ROOTS = {W + name for name in ("footnote", "endnote", "comment")} | {TEXT_BOX}


@dataclass(eq=False)
class Spot:
    """A point that moves with the text around it."""

    paragraph: Element
    slot: int
    leans_forward: bool = False
    """Whether text inserted exactly here comes before it, as at the start of a range."""


Extent = tuple[Spot, Spot]


@dataclass(eq=False)
class Pin:
    """An element that is followed to its copy."""

    node: Element


@dataclass
class Moves:
    """Where anchors go when one version becomes another."""

    twins: dict[Element, Element] = field(default_factory=dict)
    spots: list[tuple[Spot, Spot]] = field(default_factory=list)
    """Anchors that do more than follow their paragraph, each with where it goes."""


class Anchors:
    def __init__(self) -> None:
        self.tags = {P, SDT, TABLE, ROW, CELL, *_STORY_ROOTS}
        """The kinds of element that anchors rest on."""
        self._spots: dict[Element, dict[Spot, None]] = {}
        self._pins: dict[Element, Pin] = {}

    def add(self, spot: Spot) -> Spot:
        self._spots.setdefault(spot.paragraph, {})[spot] = None
        return spot

    def drop(self, spot: Spot) -> None:
        self._spots.get(spot.paragraph, {}).pop(spot, None)

    def pin(self, node: Element) -> Pin:
        self.tags.add(node.tag)
        return self._pins.setdefault(node, Pin(node))

    def has_spots(self, paragraph: Element) -> bool:
        return paragraph in self._spots

    def spots_in(self, paragraph: Element) -> list[Spot]:
        return list(self._spots.get(paragraph, ()))

    def move(self, moves: Moves) -> Moves:
        """Make the moves, and return those that take them back."""
        back = Moves(dict(zip(moves.twins.values(), moves.twins, strict=True)))
        back.spots = [(spot, Spot(spot.paragraph, spot.slot)) for spot, _ in moves.spots]
        for old in (moves.twins.keys() & self._pins.keys()) | (
            moves.twins.keys() & self._spots.keys()
        ):
            new = moves.twins[old]
            if pin := self._pins.pop(old, None):
                pin.node, self._pins[new] = new, pin
            for spot in self._spots.pop(old, ()):
                spot.paragraph = new
                self.add(spot)
        for spot, goal in moves.spots:
            if spot in self._spots.get(spot.paragraph, ()):
                self.drop(spot)
                spot.paragraph, spot.slot = goal.paragraph, goal.slot
                self.add(spot)
        return back
