"""A scenario's statements as the reader knows them, and their heads: shipped, cached or new."""

import hashlib
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

from mootbox._judges.reader.heads import RECIPE, Heads
from mootbox._scenario.statements import ACTS, StatementSet, acts, statement_sets
from mootbox.kit import File, InputError, Topic, cache_dir, write_atomically

Source: TypeAlias = File | StatementSet

SHIPPED = ACTS.parent / "statements" / "heads"
_FEWEST = 3
_training = threading.Lock()


@dataclass(frozen=True)
class Lesson:
    """Statements that learn from the same sources. Adding to one retrains it, and no other."""

    key: str
    sets: tuple[StatementSet, ...] = field(compare=False)

    def examples(self) -> dict[str, dict[str, bool]]:
        shared = [n for n in self.sets[0].statements if all(n in s.statements for s in self.sets)]
        return {
            name: _labelled(name, self.sets)
            for name in shared
            if not any(each.statements[name].is_defined for each in self.sets)
        }


@dataclass(frozen=True)
class Definition:
    means: str
    heads: tuple[str, ...]
    """Any of them will do. With none, to name the topic is to make the statement."""
    lesson: Lesson | None = None
    """What the heads learn from, unless they are acts."""
    topic: Topic = field(default_factory=Topic)
    exceptions: dict[str, bool] = field(default_factory=dict)
    """Examples beside an act. Each settles a sentence in its words, and unsettles a near copy."""


def definitions(sources: Sequence[Source]) -> dict[str, Definition]:
    """The acts, and the scenario's statements. One of those may take an act's name."""
    sets = statement_sets(sources)
    contents = [s.digest if isinstance(s, File) else s.model_dump_json() for s in sources]

    def definition(name: str) -> Definition:
        indexes = [index for index, each in enumerate(sets) if name in each.statements]
        teachers = tuple(sets[index] for index in indexes)
        specs = [each.statements[name] for each in reversed(teachers)]
        if spec := next((each for each in specs if each.is_defined), None):
            topic, added = Topic(spec.about, spec.not_about), _labelled(name, teachers)
            return Definition(specs[0].means, tuple(spec.act or ()), None, topic, added)
        lesson = Lesson(key_of([contents[index] for index in indexes]), teachers)
        return Definition(specs[0].means, (name,), lesson)

    own = {name: definition(name) for each in sets for name in each.statements}
    return {name: Definition(means, (name,)) for name, means in acts().items()} | own


def key_of(contents: Sequence[str]) -> str:
    return hashlib.sha256("\n".join((RECIPE, *contents)).encode()).hexdigest()[:24]


def _labelled(name: str, sets: Sequence[StatementSet]) -> dict[str, bool]:
    return {text: label for each in sets for text, label in each.labelled(name).items()}


def heads_for(lesson: Lesson | None) -> Heads:
    """With no lesson, those of the acts."""
    with _training:
        return _heads(lesson)


@lru_cache(maxsize=32)
def _heads(lesson: Lesson | None) -> Heads:
    if lesson is None:
        return Heads.load(ACTS / "heads.npz")
    path = SHIPPED / f"{lesson.key}.npz"
    if not path.is_file():
        path = cache_dir("reader") / path.name
    if not path.is_file():
        write_atomically(path, trained(lesson))
    return Heads.load(path)


def trained(lesson: Lesson) -> bytes:
    examples = lesson.examples()
    for name, labels in examples.items():
        yes = sum(labels.values())
        if min(yes, len(labels) - yes) < _FEWEST:
            raise InputError(
                f"The statement '{name}' has {yes} examples and {len(labels) - yes} "
                f"counterexamples. It needs {_FEWEST} of each, and does well from about 30."
            )
    # Scikit-learn takes a second to import, which grading need not pay.
    from mootbox._judges.reader.training import train

    return train(examples)[0].packed(lesson.key)
