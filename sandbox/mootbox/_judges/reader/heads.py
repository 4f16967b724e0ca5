"""Trained heads: how they score a sentence, and how they are saved."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from mootbox._judges.reader.encoder import Floats
from mootbox._judges.reader.features import Scaling, buckets

RECIPE = "3"
"""Raise it whenever the encoder, the features or the training change."""


@dataclass(frozen=True)
class Heads:
    """Each array of weights has a column for each statement."""

    statements: tuple[str, ...]
    scaling: Scaling
    vector_weights: Floats
    gram_weights: Floats
    biases: Floats

    def chances(self, texts: Sequence[str], vectors: Floats) -> Floats:
        """For each text and statement, the probability that the one makes the other."""
        grams = [
            self.gram_weights[each].sum(axis=0, dtype=np.float32) / len(each) ** 0.5
            for each in map(buckets, texts)
        ]
        odds = self.scaling.standardised(vectors) @ self.vector_weights + grams + self.biases
        chances: Floats = 0.5 + 0.5 * np.tanh(odds / 2)
        return chances

    def packed(self, key: str) -> bytes:
        """`key` names the examples that they were trained on."""
        packed = io.BytesIO()
        np.savez(
            packed,
            key=key,
            statements=np.array(self.statements),
            centre=self.scaling.centre,
            spread=self.scaling.spread,
            vector_weights=self.vector_weights.astype(np.float16),
            gram_weights=self.gram_weights.astype(np.float16),
            biases=self.biases,
        )
        return packed.getvalue()

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(
                tuple(saved["statements"].tolist()),
                Scaling(saved["centre"], saved["spread"]),
                saved["vector_weights"].astype(np.float32),
                saved["gram_weights"],
                saved["biases"],
            )
