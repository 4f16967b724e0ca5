"""Lining up two sequences of anything, and telling how alike two texts are."""

import difflib
import re
from collections import Counter
from collections.abc import Hashable, Sequence

_SMALL = 40_000  # Pairs of items. Past this difflib, which reads better, may take too long.


def matches(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[tuple[bool, slice, slice]]:
    """Stretches that are alternately equal and different, which cover both sequences."""
    numbers: dict[Hashable, int] = {}
    ours, theirs = ([numbers.setdefault(x, len(numbers)) for x in side] for side in (old, new))
    shortest = min(len(ours), len(theirs))
    head = next((n for n in range(shortest) if ours[n] != theirs[n]), shortest)
    tail = next((n for n in range(shortest - head) if ours[~n] != theirs[~n]), shortest - head)
    left, right = ours[head : len(ours) - tail], theirs[head : len(theirs) - tail]
    if len(left) * len(right) <= _SMALL:
        matcher = difflib.SequenceMatcher(None, left, right, autojunk=False)
        inner = [(a, b, size) for a, b, size in matcher.get_matching_blocks()]
    else:
        from rapidfuzz.distance import Levenshtein

        blocks = Levenshtein.opcodes(left, right, score_hint=32).as_matching_blocks()
        inner = [(block.a, block.b, block.size) for block in blocks]
    equal = [(a + head, b + head, size) for a, b, size in inner if size]
    found, i, j = [], 0, 0
    for a, b, size in [(0, 0, head), *equal, (len(ours) - tail, len(theirs) - tail, tail)]:
        if (i, j) != (a, b):
            found.append((False, slice(i, a), slice(j, b)))
        i, j = a + size, b + size
        if size:
            found.append((True, slice(a, i), slice(b, j)))
    return found


def word_counts(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))


def likeness(one: Counter[str], other: Counter[str]) -> float:
    """The share of their words that they have in common."""
    return 2 * (one & other).total() / (one.total() + other.total() or 1)
