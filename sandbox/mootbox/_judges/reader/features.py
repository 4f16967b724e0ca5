"""What a head sees of a sentence: its vector, standardised, and its word n-grams."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from mootbox._judges.reader.encoder import MEAN_DIMENSIONS, Floats

_BUCKETS = 2**13
_NEGATIONS = frozenset(
    {"not", "no", "never", "nothing", "none", "neither", "nor", "unable", "without"}
)
_NEGATION_REACH = 6
_STEM = 5
# The weights of the three views, and of the intercept, in the kernel.
_MEAN, _EXTREMES, _GRAMS, _INTERCEPT = 0.6, 0.6, 0.5, 0.1


@dataclass(frozen=True)
class Scaling:
    centre: Floats
    spread: Floats

    @classmethod
    def fitted(cls, vectors: Floats) -> Self:
        spread = vectors.std(axis=0)
        # A dimension that hardly varies among the examples must not be blown up.
        return cls(vectors.mean(axis=0), spread + 0.3 * float(np.sqrt(np.square(spread).mean())))

    def features(self, texts: Sequence[str], vectors: Floats) -> Floats:
        standard = (vectors - self.centre) / self.spread
        grams = np.zeros((len(texts), _BUCKETS), np.float32)
        for row, text in enumerate(texts):
            grams[row, [zlib.crc32(gram.encode()) % _BUCKETS for gram in _grams(text)]] = 1
        views = (
            (standard[:, :MEAN_DIMENSIONS], _MEAN),
            (standard[:, MEAN_DIMENSIONS:], _EXTREMES),
            (grams, _GRAMS),
            (np.ones((len(texts), 1), np.float32), _INTERCEPT),
        )
        return np.hstack(
            [
                view * (weight**0.5 / np.linalg.norm(view, axis=1, keepdims=True))
                for view, weight in views
            ]
        )


def _grams(text: str) -> Iterator[str]:
    spelt_out = re.sub(r"can(?:'t|not)", "can not", text.lower()).replace("n't", " not")
    words = re.findall(r"\w+|[?:]", spelt_out)
    yield from words
    yield from map(" ".join, pairwise(["^", *words, "$"]))
    negated_until = -1
    for position, word in enumerate(words):
        yield ("-" if position <= negated_until else "+") + word[:_STEM]
        if word in _NEGATIONS:
            negated_until = position + _NEGATION_REACH
