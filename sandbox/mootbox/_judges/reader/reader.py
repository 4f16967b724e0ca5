"""Tags sentences with statements, or says that it is unsure."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from mootbox._judges.reader.context import scan
from mootbox._judges.reader.encoder import encoder
from mootbox._judges.reader.heads import SHIPPED, Lesson, Source, heads_for, heads_of_acts, lessons
from mootbox._judges.reader.topics import Ties
from mootbox._judges.reader.training import sigmoid
from mootbox._judges.reader.vectors import vectors
from mootbox._scenario.statements import acts
from mootbox.kit import (
    File,
    InputError,
    Reading,
    Span,
    Topic,
    Truth,
    did_you_mean,
    plain,
)
from mootbox.kit._reader import Said

_YES_ABOVE, _NO_BELOW = 0.7, 0.25
_LONGEST, _WINDOW, _STRIDE = 90, 60, 40
_LETTERS_A_PIECE = 3.4
_LAST_LATIN = "\u024f"
_ANYTHING = Topic()


@dataclass(frozen=True)
class _Definition:
    means: str
    heads: tuple[str, ...]
    """Any of them will do. With none, to name the topic is to make the statement."""
    lesson: Lesson | None = None
    """What the heads learn from, unless they are acts."""
    topic: Topic = _ANYTHING


class EmbeddedReader:
    """Serves one grading."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._definitions = {name: _Definition(means, (name,)) for name, means in acts().items()}
        self._definitions |= {name: _defined(name, each) for name, each in lessons(sources).items()}
        self._readings: dict[tuple[Lesson | None, str], dict[str, Reading]] = {}

    def prepare(self, statements: Iterable[str]) -> None:
        """Download the model and train the heads, if that is yet to be done."""
        encoder()
        for name in statements:
            if lesson := self._definition(name).lesson:
                heads_for(lesson)

    def meaning(self, statement: str) -> str:
        return self._definition(statement).means

    def read(self, statement: str, texts: Sequence[str]) -> list[Reading]:
        definition = self._definition(statement)
        readings = self._heard(definition, texts)
        if definition.topic == _ANYTHING:
            return readings
        named = (Ties(Span("", 0, text), definition.topic).is_named for text in texts)
        return [
            each if is_named else replace(each, truth=Truth.NO)
            for each, is_named in zip(readings, named, strict=True)
        ]

    def scan(self, statement: str, text: Span, topic: Topic = _ANYTHING) -> list[Said]:
        definition = self._definition(statement)
        return scan(partial(self._heard, definition), text, topic | definition.topic)

    def _definition(self, statement: str) -> _Definition:
        if statement not in self._definitions and (lesson := _built_in_lesson(statement)):
            self._definitions[statement] = _defined(statement, lesson)
        if statement not in self._definitions:
            raise InputError(
                f"A rule reads the statement '{statement}', which is no act and is not among the "
                f"scenario's `statements`. {did_you_mean(statement, self._definitions)}"
            )
        return self._definitions[statement]

    def _heard(self, definition: _Definition, texts: Sequence[str]) -> list[Reading]:
        if not definition.heads:
            return [Reading(Truth.YES, 1)] * len(texts)
        lesson = definition.lesson
        if new := [text for text in dict.fromkeys(texts) if (lesson, text) not in self._readings]:
            self._read_for_every_head(lesson, new)
        return [max(self._readings[lesson, text][n] for n in definition.heads) for text in texts]

    def _read_for_every_head(self, lesson: Lesson | None, texts: list[str]) -> None:
        heads = heads_for(lesson) if lesson else heads_of_acts()
        windows = [_windows(plain(text)) for text in texts]
        pieces = [piece for each in windows for piece in each]
        encoded = vectors(pieces, keep=bool(os.environ.get("MOOTBOX_KEEP_VECTORS")))
        chances = sigmoid(heads.scaling.features(pieces, encoded) @ heads.weights)
        start = 0
        for text, own in zip(texts, windows, strict=True):
            highest = chances[start : start + len(own)].max(axis=0).tolist()
            start += len(own)
            readable = all(map(_is_english, own))
            self._readings[lesson, text] = {
                name: _reading(chance, readable)
                for name, chance in zip(heads.statements, highest, strict=True)
            }


def _built_in_lesson(statement: str) -> Lesson | None:
    """A scenario need not list the files that an environment's own rules read."""
    for path in sorted(SHIPPED.parent.glob("*.yaml")):
        if f"\n  {statement}:\n" in path.read_text(encoding="utf-8"):
            return lessons([File.read(f"builtin:statements/{path.name}")])[statement]
    return None


def _defined(name: str, lesson: Lesson) -> _Definition:
    specs = [each.statements[name] for each in reversed(lesson.sets)]
    if spec := next((each for each in specs if each.act or each.about), None):
        topic = Topic(spec.about, spec.not_about)
        return _Definition(specs[0].means, tuple(spec.act or ()), None, topic)
    return _Definition(specs[0].means, (name,), lesson)


def _reading(chance: float, readable: bool) -> Reading:
    chance = round(chance, 3)
    if readable and chance > _YES_ABOVE:
        return Reading(Truth.YES, chance)
    return Reading(Truth.NO if readable and chance < _NO_BELOW else Truth.UNSURE, chance)


def _windows(text: str) -> list[str]:
    """A run-on sentence is read in overlapping pieces, so that none of it is lost or drowned."""
    words = text.split()
    if len(words) <= _LONGEST:
        return [text]
    starts = range(0, len(words) - _WINDOW + _STRIDE, _STRIDE)
    return [" ".join(words[start : start + _WINDOW]) for start in starts]


def _is_english(text: str) -> bool:
    """Another language resembles no example, and would be read as saying nothing at all."""
    letters = [character for character in text if character.isalpha()]
    if sum(letter > _LAST_LATIN for letter in letters) > len(letters) / 2:
        return False
    words = [word for word in re.findall(r"[^\W\d_]{3,}", text) if word.islower()]
    pieces = list(map(encoder().pieces, words))
    if len(words) < 3 or pieces.count(1) > len(words) / 2:
        return True
    # Legal terms are rare words too, but they break into longer pieces than foreign ones do.
    return len("".join(words)) / sum(pieces) > _LETTERS_A_PIECE
