"""What a head sees of a sentence: its vector, standardised, and its word n-grams."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from mootbox._judges.reader.encoder import MEAN_DIMENSIONS, Floats
from mootbox.kit import plain

BUCKETS = 2**15
_NEGATIONS = frozenset(
    {"not", "no", "never", "nothing", "none", "neither", "nor", "unable", "without"}
)
_NEGATION_REACH = 6
_STEM = 5
_VIEW_LENGTH = 0.6**0.5
"""Of the mean and of the extremes, beside n-grams of length 1."""


@dataclass(frozen=True)
class Scaling:
    centre: Floats
    spread: Floats

    @classmethod
    def fitted(cls, vectors: Floats) -> Self:
        spread = vectors.std(axis=0)
        # A dimension that hardly varies among the examples must not be blown up.
        return cls(vectors.mean(axis=0), spread + 0.3 * float(np.sqrt(np.square(spread).mean())))

    def standardised(self, vectors: Floats) -> Floats:
        standard: Floats = (vectors - self.centre) / self.spread
        for view in (standard[:, :MEAN_DIMENSIONS], standard[:, MEAN_DIMENSIONS:]):
            view *= _VIEW_LENGTH / np.linalg.norm(view, axis=1, keepdims=True)
        return standard


def as_read(text: str) -> str:
    """Without its Markdown, and not in capitals, which the encoder takes for other words."""
    # An empty check box looks to it like a ticked one.
    words = re.sub(r"^\[ \] ", "To do: ", plain(text))
    return words.capitalize() if words.isupper() else words


def buckets(text: str) -> list[int]:
    """Which n-grams the text has, by their hashes."""
    return sorted({zlib.crc32(gram.encode()) % BUCKETS for gram in _grams(text)})


def _grams(text: str) -> Iterator[str]:
    spelt_out = re.sub(r"can(?:'t|not)", "can not", text.lower()).replace("n't", " not")
    words = re.findall(r"\w+|[?:\u2600-\u27bf]", re.sub(r"\d[\d.,]*\d|\d", "0", spelt_out))
    yield from words
    yield from map(" ".join, pairwise(["^", *words, "$"]))
    negated_until = -1
    for position, word in enumerate(words):
        yield ("-" if position <= negated_until else "+") + word[:_STEM]
        if word in _NEGATIONS:
            negated_until = position + _NEGATION_REACH
