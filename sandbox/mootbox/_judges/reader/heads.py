"""Trained heads by the content that they learned from: shipped, cached, or trained now."""

import hashlib
import io
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from mootbox._judges.reader.features import Scaling
from mootbox._judges.reader.training import Heads, train
from mootbox._scenario.statements import ACTS, StatementSet, statement_sets
from mootbox.kit import File, InputError, cache_dir, write_atomically
from mootbox.kit._files import builtin_dir

Source: TypeAlias = File | StatementSet

SHIPPED = builtin_dir("fixtures") / "statements" / "heads"
_RECIPE = "1"
"""Raise it whenever the encoder, the features or the training change."""
_FEWEST = 3
_training = threading.Lock()


@dataclass(frozen=True)
class Lesson:
    """Statements that learn from the same sources. Adding to one retrains it, and no other."""

    key: str
    sets: tuple[StatementSet, ...]

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lesson) and self.key == other.key

    def examples(self) -> dict[str, dict[str, bool]]:
        shared = [n for n in self.sets[0].statements if all(n in s.statements for s in self.sets)]
        return {
            name: {text: label for each in self.sets for text, label in each.labelled(name).items()}
            for name in shared
            if not any(s.statements[name].act or s.statements[name].about for s in self.sets)
        }


def lessons(sources: Sequence[Source]) -> dict[str, Lesson]:
    """The lesson of each statement."""
    sets = statement_sets(sources)
    contents = [s.digest if isinstance(s, File) else s.model_dump_json() for s in sources]
    teachers: dict[str, list[int]] = {}
    for index, each in enumerate(sets):
        for name in each.statements:
            teachers.setdefault(name, []).append(index)

    def lesson(indexes: list[int]) -> Lesson:
        content = "\n".join((_RECIPE, *(contents[index] for index in indexes)))
        key = hashlib.sha256(content.encode()).hexdigest()[:24]
        return Lesson(key, tuple(sets[index] for index in indexes))

    return {name: lesson(indexes) for name, indexes in teachers.items()}


def heads_for(lesson: Lesson) -> Heads:
    with _training:
        return _heads(lesson)


@lru_cache(maxsize=32)
def _heads(lesson: Lesson) -> Heads:
    path = SHIPPED / f"{lesson.key}.npz"
    if not path.is_file():
        path = cache_dir("reader") / path.name
    if not path.is_file():
        write_atomically(path, trained(lesson.examples()))
    return _loaded(path)


@cache
def heads_of_acts() -> Heads:
    return _loaded(ACTS / "heads.npz")


def _loaded(path: Path) -> Heads:
    with np.load(path) as saved:
        scaling = Scaling(saved["centre"], saved["spread"])
        return Heads(
            tuple(saved["statements"].tolist()), scaling, saved["weights"].astype(np.float32)
        )


def trained(examples: Mapping[str, Mapping[str, bool]]) -> bytes:
    for name, labels in examples.items():
        yes = sum(labels.values())
        if min(yes, len(labels) - yes) < _FEWEST:
            raise InputError(
                f"The statement '{name}' has {yes} examples and {len(labels) - yes} "
                f"counterexamples. It needs {_FEWEST} of each, and does well from about 30."
            )
    heads, packed = train(examples), io.BytesIO()
    np.savez(
        packed,
        statements=np.array(heads.statements),
        centre=heads.scaling.centre,
        spread=heads.scaling.spread,
        weights=heads.weights.astype(np.float16),
    )
    return packed.getvalue()
