"""Fits a linear head for each statement, and scales it by how it does on unseen examples.

A head is the mean of five support vector machines, each fitted to four fifths of the examples.
"""

import zlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit
from sklearn import config_context
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from sklearn.utils import gen_batches

from mootbox._judges.reader.features import BUCKETS, Scaling, as_read, buckets
from mootbox._judges.reader.heads import Heads
from mootbox._judges.reader.vectors import vectors
from mootbox.kit import track

_FOLDS = 5
_ROWS_AT_ONCE = 2000
_LEFT_OUT = 1e-7
"""The weight of an example that is not to be learned from. With 0, SVC would renumber the rest."""
_BALANCE = 0.35
"""How far to make up for a statement's being rare among the examples, from 0 to 1."""


def train(examples: Mapping[str, Mapping[str, bool]]) -> tuple[Heads, dict[str, dict[str, float]]]:
    """`examples` gives, for each statement, sentences and whether they make it.

    Beside the heads come the probability of each example, from a head that did not see it.
    """
    sentences = sorted({sentence for each in examples.values() for sentence in each})
    texts = list(map(as_read, sentences))
    encoded = vectors(texts, keep=True)
    scaling = Scaling.fitted(encoded)
    dense, grams = scaling.standardised(encoded), _gram_matrix(texts)
    # One kernel serves every head and fold, which is what makes this quick.
    kernel = np.empty((len(texts), len(texts)))
    for rows in gen_batches(len(texts), _ROWS_AT_ONCE):
        kernel[rows] = dense[rows] @ dense.T + (grams[rows] @ grams.T).toarray()

    duals, biases, held_out = [], [], {}
    for name in track(list(examples), "Training heads") if len(texts) > 1000 else examples:
        labels = examples[name]
        truth = np.array([labels.get(each, False) for each in sentences])
        known = np.array([each in labels for each in sentences])
        folds = _folds(texts, truth, known)
        seen = [known & (folds != fold) for fold in range(_FOLDS)]
        with ThreadPoolExecutor(_FOLDS) as pool:
            fits = list(pool.map(partial(_fit, kernel, truth), seen))
        dual, bias = (np.array(each) for each in zip(*fits, strict=True))
        unseen = (dual @ kernel).T[np.arange(len(texts)), folds] + bias[folds]
        slope, shift = _calibration(unseen[known], truth[known])
        duals.append(slope * dual.mean(axis=0))
        biases.append(slope * bias.mean() + shift)
        held_out[name] = dict(zip(sentences, expit(slope * unseen + shift).tolist(), strict=True))
    weights = np.array(duals, np.float32).T
    heads = Heads(
        tuple(examples), scaling, dense.T @ weights, grams.T @ weights, np.array(biases, np.float32)
    )
    return heads, held_out


def _gram_matrix(texts: list[str]) -> Any:
    rows = list(map(buckets, texts))
    lengths = list(map(len, rows))
    values = np.repeat(np.array(lengths, np.float32) ** -0.5, lengths)
    return csr_array(
        (values, np.concatenate(rows), np.cumsum([0, *lengths])), shape=(len(rows), BUCKETS)
    )


def _folds(texts: list[str], truth: Any, known: Any) -> Any:
    """Dealt out in turn, so that each fold gets its share of examples and counterexamples."""
    order = np.lexsort(([zlib.crc32(text.encode()) for text in texts], truth, known))
    return np.argsort(order) % _FOLDS


def _fit(kernel: Any, truth: Any, seen: Any) -> tuple[Any, float]:
    machine = SVC(kernel="precomputed", C=2.5, tol=0.01)
    with config_context(assume_finite=True):
        machine.fit(kernel, truth, np.where(seen, 1, _LEFT_OUT))
    dual = np.zeros(len(truth))
    dual[machine.support_] = machine.dual_coef_[0]
    return dual, float(machine.intercept_[0])


def _calibration(margins: Any, truth: Any) -> tuple[float, float]:
    """The line from margins to log odds. For a head that guesses it is flat, at even odds."""
    yes, no = truth.sum(), (~truth).sum()
    weights = np.where(truth, (no / yes) ** _BALANCE, 1)
    fitted = LogisticRegression(C=3).fit(margins[:, None], truth, weights)
    slope = float(fitted.coef_[0, 0])
    return (slope, float(fitted.intercept_[0])) if slope > 1 else (0, 0)
