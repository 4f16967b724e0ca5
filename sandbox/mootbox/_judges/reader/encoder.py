"""Sentence vectors from the middle of a small entailment model.

A retrieval model gives "I inserted it" and "I would have inserted it" much the same vector. One
trained on entailment keeps negation, tense and mood apart. Its first four layers are enough, and
NumPy runs them straight from the published file, with no torch.
"""

import json
import threading
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mootbox._judges.reader.model import MODEL
from mootbox._judges.reader.tokenizer import Tokenizer

Floats: TypeAlias = NDArray[np.float32]

_WIDTH, _HEADS, _LAYERS, _POOLED_LAYERS = 768, 12, 4, 2
_FIRST_POSITION = 2
MEAN_DIMENSIONS = _WIDTH * _POOLED_LAYERS
DIMENSIONS = 3 * MEAN_DIMENSIONS
_loading = threading.Lock()


def encoder() -> "Encoder":
    with _loading:
        return _load()


@cache
def _load() -> "Encoder":
    return Encoder()


class Encoder:
    def __init__(self) -> None:
        vocabulary, weights = MODEL.files()
        self._tokenizer, self._weights = Tokenizer(vocabulary), _mapped(weights)

    def pieces(self, word: str) -> int:
        """How many tokens the word takes. A common English word takes one."""
        return len(self._tokenizer.tokens(f" {word}"))

    def encode(self, texts: Sequence[str]) -> Floats:
        """For each text: the mean, the maximum and the minimum of its tokens' vectors."""
        ids = [self._tokenizer.framed(text) for text in texts]
        # The texts lie end to end, so no work goes into padding.
        bounds = list(pairwise(np.cumsum([0, *map(len, ids)]).tolist()))
        positions = np.concatenate([np.arange(len(each)) for each in ids]) + _FIRST_POSITION
        states = self._weights["embeddings.word_embeddings.weight"][np.concatenate(ids)]
        states += self._weights["embeddings.position_embeddings.weight"][positions]
        states += self._weights["embeddings.token_type_embeddings.weight"][0]
        layers = [self._normalised(states, "embeddings.LayerNorm")]
        for number in range(_LAYERS):
            layers.append(self._layer(layers[-1], bounds, f"encoder.layer.{number}"))
        tokens = np.hstack(layers[-_POOLED_LAYERS:])
        pools = (np.mean, np.max, np.min)
        return np.array(
            [np.hstack([pool(tokens[a:b], axis=0) for pool in pools]) for a, b in bounds]
        )

    def _layer(self, states: Floats, bounds: list[tuple[int, int]], name: str) -> Floats:
        query, key, value = (
            self._linear(states, f"{name}.attention.self.{part}")
            .reshape(len(states), _HEADS, -1)
            .transpose(1, 0, 2)
            for part in ("query", "key", "value")
        )
        attended = np.empty_like(states)
        for start, end in bounds:
            scores = query[:, start:end] @ key[:, start:end].transpose(0, 2, 1)
            scores = np.exp((scores - scores.max(axis=2, keepdims=True)) * (_HEADS / _WIDTH) ** 0.5)
            mixed = (scores / scores.sum(axis=2, keepdims=True)) @ value[:, start:end]
            attended[start:end] = mixed.transpose(1, 0, 2).reshape(-1, _WIDTH)
        states = states + self._linear(attended, f"{name}.attention.output.dense")
        states = self._normalised(states, f"{name}.attention.output.LayerNorm")
        hidden = _gelu(self._linear(states, f"{name}.intermediate.dense"))
        states += self._linear(hidden, f"{name}.output.dense")
        return self._normalised(states, f"{name}.output.LayerNorm")

    def _linear(self, states: Floats, name: str) -> Floats:
        result: Floats = states @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _normalised(self, states: Floats, name: str) -> Floats:
        centred: Floats = states - states.mean(axis=1, keepdims=True)
        centred /= np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + 1e-5)
        centred *= self._weights[f"{name}.weight"]
        centred += self._weights[f"{name}.bias"]
        return centred


def _mapped(path: Path) -> dict[str, Floats]:
    """The tensors of a safetensors file, in place. Its own package would copy them, which takes
    time, and memory that processes cannot share."""
    file = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int(file[:8].view("<u8")[0])
    tensors = {}
    for name, entry in json.loads(file[8:start].tobytes()).items():
        if entry.get("dtype") == "F32":
            data = file[start:][slice(*entry["data_offsets"])].view("<f4")
            tensors[name.removeprefix("roberta.")] = data.reshape(entry["shape"])
    return tensors


def _gelu(values: Floats) -> Floats:
    """The tanh form, in place: these are the largest arrays."""
    gate = np.square(values)
    gate *= 0.0356774
    gate += 0.7978846
    gate *= values
    np.tanh(gate, out=gate)
    gate += 1
    values *= gate
    values *= 0.5
    return values
