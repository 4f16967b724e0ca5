"""Finds the full citations that a mention may lean on, in time that does not grow with them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator

from mootbox_legal.citations.model import Mention
from mootbox_legal.citations.names import parties

_NEIGHBOURS = 20


class FullCitations:
    def __init__(self, mentions: Iterable[Mention]) -> None:
        """`mentions` are in the order of the text."""
        self._by_clue: defaultdict[str, list[Mention]] = defaultdict(list)
        seen = set()
        for mention in mentions:
            if (identity := (mention.name, mention.locators, mention.year)) not in seen:
                seen.add(identity)
                for clue in set(_clues(mention)):
                    self._by_clue[clue].append(mention)

    def like(self, mention: Mention) -> list[Mention]:
        """Those that share a volume or the start of a word: the nearest before it, then after."""
        found: set[Mention] = set()
        for clue in _clues(mention):
            sharing = self._by_clue.get(clue, [])
            middle = bisect_left(sharing, mention.start, key=lambda each: each.start)
            found.update(sharing[max(0, middle - _NEIGHBOURS) : middle + _NEIGHBOURS])
        return sorted(
            found, key=lambda each: (each.start > mention.start, abs(each.start - mention.start))
        )


def _clues(mention: Mention) -> Iterator[str]:
    for place in mention.locators:
        yield f"{place.volume} {place.series}" if place.volume else f"§ {place.page}"
        if mention.kind == "statute":
            yield f"§ {place.page}"
    for side in parties(mention.name) if mention.name else ():
        yield from (word[:3] for word in side)
        yield from side
        yield "".join(word[0] for word in side)[:3]
