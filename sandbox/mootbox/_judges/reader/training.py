"""Fits a logistic head for each statement, and scales it by how it does on unseen examples."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from mootbox._judges.reader.encoder import Floats
from mootbox._judges.reader.features import Scaling
from mootbox._judges.reader.vectors import vectors
from mootbox.kit import plain

_PENALTY = 0.01
_FOLDS = 5
_ROUNDS = 500


@dataclass(frozen=True)
class Heads:
    statements: tuple[str, ...]
    scaling: Scaling
    weights: Floats
    """A column for each statement; a sentence's features times it give the log odds."""


def sigmoid(odds: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(odds / 2)).astype(np.float32, copy=False)


def train(examples: Mapping[str, Mapping[str, bool]]) -> Heads:
    """`examples` gives, for each statement, sentences and whether they make it."""
    sentences = sorted({sentence for each in examples.values() for sentence in each})
    texts = list(map(plain, sentences))
    encoded = vectors(texts, keep=True)
    scaling = Scaling.fitted(encoded)
    features = scaling.features(texts, encoded)
    truth = np.array(
        [[each.get(s, False) for each in examples.values()] for s in sentences], np.float32
    )
    known = np.array([[s in each for each in examples.values()] for s in sentences], np.float32)

    # The heads that each leave one fold out are fitted along with the full ones, as more columns.
    fold = np.array([zlib.crc32(text.encode()) % _FOLDS for text in texts])
    seen = np.hstack([known * (fold != left_out)[:, None] for left_out in range(_FOLDS + 1)])
    kernel = features @ features.T
    duals = _fit(kernel, np.tile(truth, _FOLDS + 1), seen)
    odds = (kernel @ duals).reshape(len(texts), _FOLDS + 1, len(examples))
    unseen = odds[np.arange(len(texts)), fold]

    weights = features.T @ duals[:, -len(examples) :]
    for column in range(len(examples)):
        rows = known[:, column] > 0
        weights[:, column] *= _confidence(unseen[rows, column], truth[rows, column])
    return Heads(tuple(examples), scaling, weights)


def _fit(kernel: Floats, truth: Floats, seen: Floats) -> Floats:
    """Penalised logistic regression in the dual, by Nesterov's method."""
    direction = np.ones(len(kernel), np.float32)
    for _ in range(20):
        direction = kernel @ (direction / np.linalg.norm(direction))
    smoothness = float(np.linalg.norm(direction)) / 4 + _PENALTY
    root = (_PENALTY / smoothness) ** 0.5
    momentum = (1 - root) / (1 + root)
    duals = ahead = np.zeros_like(truth)
    for _ in range(_ROUNDS):
        gradient = (sigmoid(kernel @ ahead) - truth) * seen + _PENALTY * ahead
        previous, duals = duals, ahead - gradient / smoothness
        ahead = duals + momentum * (duals - previous)
    return duals


def _confidence(odds: Floats, truth: Floats) -> float:
    """The factor that best fits the odds of unseen examples. A head that guesses gets about 0."""
    yes, no = truth.sum(), (1 - truth).sum()
    # Platt's targets: a handful of examples cannot justify certainty.
    target = np.where(truth > 0, (yes + 1) / (yes + 2), 1 / (no + 2))
    factors = np.linspace(0, 1.5, 31)
    scaled = factors[:, None] * odds
    return float(factors[(np.logaddexp(0, scaled) - target * scaled).sum(axis=1).argmin()])
