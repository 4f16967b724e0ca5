"""A draft's copy of one part, made a few blocks at a time, so that an edit costs what it touches.

The blocks are the children of the body, or of the part's root. In the copy, a gap stands for each
stretch of blocks that nobody has asked for.
"""

from __future__ import annotations

import copy
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from lxml import etree

from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import SDT, SECTION, TABLE, Element, P, W

_GAP = "gap"


class Splice(NamedTuple):
    """Blocks to put in the place of others, after the block `previous` or else first."""

    previous: Element | None
    old: list[Element]
    new: list[Element]

    def apply(self, holder: Element) -> Splice:
        """Make the exchange, and return the one that takes it back."""
        for block in self.old:
            holder.remove(block)
        for block in reversed(self.new):
            if self.previous is None:
                holder.insert(0, block)
            else:
                self.previous.addnext(block)
        return Splice(self.previous, self.new, self.old)

    @property
    def has_appended(self) -> bool:
        """Once applied: whether it did no more than add blocks at the end."""
        return not self.old and self.new[-1].getnext() is None


class _Stretch(NamedTuple):
    first: Element
    last: Element


def holder_of(root: Element) -> Element:
    """The element whose children are a part's blocks."""
    body = xml.child(root, W + "body") if root.tag == W + "document" else None
    return root if body is None else body


class PartCopy:
    def __init__(
        self, source: Element, copied: Callable[[Element, Element], None], *, whole: bool
    ) -> None:
        """`copied` is told of each copy before anything can change it."""
        self._source = source
        self._blocks = holder_of(source)
        self._copied = copied
        self._gaps: dict[Element, _Stretch] = {}
        self._twins: dict[Element, Element] = {}
        self._asked: dict[Element, None] = {}
        last = next(self._blocks.iterchildren(reversed=True), None)
        if whole or last is None:
            self.root = self._copy(source)
            return
        self.root = self._twins[source] = _shell(source)
        if self._blocks is not source:
            self.root.extend(_shell(n) if n is self._blocks else self._copy(n) for n in source)
        holder = self._twins[self._blocks] = holder_of(self.root)
        holder.append(self._gap(self._blocks[0], last))
        if last.tag == SECTION:  # What is added at the end of the body goes before it.
            self._bring(last)

    @property
    def is_whole(self) -> bool:
        return not self._gaps

    def fill(self) -> None:
        for block in self._blocks if self._gaps else ():
            self._bring(block)

    def twin(self, element: Element) -> Element:
        parent = element.getparent()
        if parent is self._blocks:
            self._asked[element] = None
        if parent is self._blocks and self._gaps:
            self._bring(element)
            for preceding in (True, False):  # An edit may look at the paragraph on either side.
                for neighbour in element.itersiblings(preceding=preceding):
                    self._bring(neighbour)
                    if neighbour.tag in (P, TABLE, SDT) or not neighbour.tag.endswith(
                        ("Start", "End")
                    ):
                        break
        elif element not in self._twins:
            assert parent is not None, "The element is of another version."
            holder = self.twin(parent)
            if element not in self._twins:
                # Pairing all the siblings at once keeps a run of look-ups linear.
                self._twins.update(zip(parent, holder, strict=True))
        return self._twins[element]

    def splices(self) -> list[Splice]:
        """What turns the source into this copy."""
        found, new = [], []
        previous: Element | None = None
        for node in (*holder_of(self.root), None):
            if node is not None and node not in self._gaps:
                new.append(node)
                continue
            gap = None if node is None else self._gaps[node]
            old = []
            for block in self._blocks if previous is None else previous.itersiblings():
                if gap and block is gap.first:
                    break
                old.append(block)
            if old or new:
                found.append(Splice(previous, old, new))
            previous, new = gap and gap.last, []
        return found

    def differs(self) -> bool:
        if self.is_whole:
            # Most edits change a block that they asked for, which spares writing out the rest.
            asked = ((block, self._twins[block]) for block in self._asked)
            pairs = chain(asked, [(self._source, self.root)])
            return any(_bytes(old) != _bytes(new) for old, new in pairs)
        return any(
            len(old) != len(new) or any(map(bytes.__ne__, map(_bytes, old), map(_bytes, new)))
            for _, old, new in self.splices()
        )

    def _copy(self, element: Element) -> Element:
        twin = self._twins[element] = copy.deepcopy(element)
        self._copied(element, twin)
        return twin

    def _gap(self, first: Element, last: Element) -> Element:
        gap = etree.Element(_GAP)
        self._gaps[gap] = _Stretch(first, last)
        return gap

    def _bring(self, block: Element) -> None:
        """Put a block's copy in its place within its gap."""
        if block in self._twins:
            return
        gap = self._gap_of(block)
        first, last = self._gaps.pop(gap)
        earlier, later = block.getprevious(), block.getnext()
        if earlier is not None and block is not first:
            gap.addprevious(self._gap(first, earlier))
        gap.addprevious(self._copy(block))
        if later is not None and block is not last:
            gap.addprevious(self._gap(later, last))
        xml.discard(gap)

    def _gap_of(self, block: Element) -> Element:
        for gap, stretch in reversed(self._gaps.items()):
            if block in stretch or len(self._gaps) == 1:
                return gap
        index = self._blocks.index
        at = index(block)
        return next(g for g, (first, last) in self._gaps.items() if index(first) < at < index(last))


def _shell(element: Element) -> Element:
    attributes = {str(name): str(value) for name, value in element.items()}
    return etree.Element(element.tag, attributes, nsmap=element.nsmap)  # type: ignore[arg-type]


def _bytes(element: Element) -> bytes:
    return etree.tostring(element, with_tail=False)
