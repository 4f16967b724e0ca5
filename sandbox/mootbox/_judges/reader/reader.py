"""Tags sentences with statements, or says that it is unsure."""

import os
import re
from collections.abc import Sequence

from mootbox._judges.reader.encoder import encoder
from mootbox._judges.reader.heads import SHIPPED, Lesson, Source, heads_for, lessons
from mootbox._judges.reader.training import sigmoid
from mootbox._judges.reader.vectors import vectors
from mootbox.kit import InputError, Reading, Truth, plain

_YES_ABOVE, _NO_BELOW = 0.7, 0.25
_LONGEST, _WINDOW, _STRIDE = 90, 60, 40
_LETTERS_A_PIECE = 3.4
_LAST_LATIN = "\u024f"


class EmbeddedReader:
    """Serves one grading."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._lessons = lessons(sources)
        self._readings: dict[tuple[Lesson, str], dict[str, Reading]] = {}

    def prepare(self) -> None:
        """Download the model and train the heads, if that is yet to be done."""
        encoder()
        for lesson in self._lessons.values():
            heads_for(lesson)

    def meaning(self, statement: str) -> str:
        return self._lesson(statement).sets[-1].statements[statement].means

    def read(self, statement: str, texts: Sequence[str]) -> list[Reading]:
        lesson = self._lesson(statement)
        if new := [text for text in dict.fromkeys(texts) if (lesson, text) not in self._readings]:
            self._read_for_every_statement(lesson, new)
        return [self._readings[lesson, text][statement] for text in texts]

    def _lesson(self, statement: str) -> Lesson:
        if statement not in self._lessons:
            raise InputError(
                f"A rule reads the statement '{statement}', which the scenario does not define. "
                f"Add {_file_defining(statement)} to its `statements`."
            )
        return self._lessons[statement]

    def _read_for_every_statement(self, lesson: Lesson, texts: list[str]) -> None:
        heads = heads_for(lesson)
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


def _file_defining(statement: str) -> str:
    for path in sorted(SHIPPED.parent.glob("*.yaml")):
        if f"\n  {statement}:\n" in path.read_text(encoding="utf-8"):
            return f"builtin:statements/{path.name}"
    return "a file that defines it"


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
