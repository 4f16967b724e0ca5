"""A long text, handed to an agent a page at a time."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from mootbox.kit import ToolError


@dataclass(frozen=True)
class Pages:
    """Numbered from 1."""

    text: str
    spans: Sequence[tuple[int, int]]

    @classmethod
    def of(cls, text: str, length: int) -> "Pages":
        """Pages of at most `length`, which end at a paragraph where they can and lose nothing."""
        starts = [0]
        while len(text) - starts[-1] > length:
            low, high = starts[-1] + length * 3 // 4, starts[-1] + length
            breaks = (text.rfind(mark, low, high) for mark in ("\n\n", "\n", " "))
            starts.append(next((at + 1 for at in breaks if at >= 0), high))
        return cls(text, list(pairwise([*starts, len(text)])))

    def __len__(self) -> int:
        return len(self.spans)

    def read(self, page: int, *, code: str = "InvalidArgument") -> dict[str, Any]:
        """A tool's result: `page`, `pages` and `text`. Refuses a page that is not there."""
        require_page(page, len(self), code=code)
        start, end = self.spans[page - 1]
        return {"page": page, "pages": len(self), "text": self.text[start:end]}

    def holding(self, offset: int) -> int:
        """The page on which a character of the text stands."""
        return max(1, bisect_right(self.spans, offset, key=lambda span: span[0]))


def require_page(page: int, pages: int, *, code: str = "InvalidArgument") -> None:
    if not 1 <= page <= pages:
        raise ToolError(f"There is no page {page}; the last is {pages}.", code=code)
