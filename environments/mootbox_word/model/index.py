"""What has been read of one story. An edit patches it, so that it is not read again."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import count

from mootbox_legal.docx import slots, xml
from mootbox_legal.docx.slots import Atom
from mootbox_legal.docx.xml import ALTERNATE, SDT, TEXT_BOX, Element, P


class Index:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._rows: dict[Element, tuple[list[Atom], str]] = {}

    @cached_property
    def _foreign(self) -> tuple[list[Element], set[Element]]:
        """The text boxes, and the elements of other stories: in those, or in unchosen branches."""
        subtrees = []
        for element in self._root.iterdescendants(TEXT_BOX, ALTERNATE):
            if element.tag == TEXT_BOX:
                subtrees.append(element)
            else:
                subtrees.extend(branch for branch in element if branch is not xml.chosen(element))
        elements = {element for subtree in subtrees for element in subtree.iterdescendants()}
        return [box for box in subtrees if box.tag == TEXT_BOX and box not in elements], elements

    @property
    def text_boxes(self) -> list[Element]:
        return self._foreign[0]

    def own(self, tags: Iterable[str], under: Element) -> list[Element]:
        elements, foreign = list(under.iter(*tags)), self._foreign[1]
        return [element for element in elements if element not in foreign] if foreign else elements

    @cached_property
    def paragraphs(self) -> list[Element]:
        return self.own([P], self._root)

    @cached_property
    def numbers(self) -> dict[Element, int]:
        return dict(zip(self.paragraphs, count()))

    @cached_property
    def controls(self) -> list[Element]:
        return self.own([SDT], self._root)

    def read(self, paragraph: Element) -> tuple[list[Atom], str]:
        if paragraph not in self._rows:
            row = slots.atoms(paragraph)
            self._rows[paragraph] = row, slots.text_between(row)
        return self._rows[paragraph]

    def replace(self, old: list[Element], new: list[Element]) -> None:
        """Take in that neighbouring children of the root have given way to others."""
        if not _within(old + new, P, SDT):
            return
        gone, come = _within(old, P), _within(new, P)
        for paragraph in gone:
            self._rows.pop(paragraph, None)
        known = vars(self)
        if not gone or "numbers" not in known or _within(old + new, TEXT_BOX, ALTERNATE):
            for name in ("_foreign", "paragraphs", "numbers", "controls"):
                known.pop(name, None)
            return
        first = self.numbers[gone[0]]
        self.paragraphs[first : first + len(gone)] = come
        for paragraph in gone:
            del self.numbers[paragraph]
        moved = come if len(come) == len(gone) else self.paragraphs[first:]
        self.numbers.update(zip(moved, count(first)))
        gone, come = _within(old, SDT), _within(new, SDT)
        if gone and "controls" in known:
            first = self.controls.index(gone[0])
            self.controls[first : first + len(gone)] = come
        elif come:
            known.pop("controls", None)


def _within(blocks: list[Element], *tags: str) -> list[Element]:
    return [element for block in blocks for element in block.iter(*tags)]
