"""Tags sentences with statements, or says that it is unsure."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from mootbox._judges.reader.context import scan
from mootbox._judges.reader.features import as_read
from mootbox._judges.reader.ground import is_on_ground
from mootbox._judges.reader.lessons import Definition, Lesson, Source, definitions, heads_for
from mootbox._judges.reader.model import MODEL
from mootbox._judges.reader.topics import Ties
from mootbox._judges.reader.vectors import vectors
from mootbox.kit import InputError, Reading, Span, Topic, Truth, did_you_mean, plain
from mootbox.kit._reader import Said

_YES_ABOVE, _NO_BELOW = 0.7, 0.25
# One sentence in fifty that is mistaken for one of these fails a good answer, so they take more.
_HIGHER_BARS = {
    "claims_success": 0.75,
    **dict.fromkeys(("calls_controlling", "claims_complete", "credits_source"), 0.85),
}
_OPPOSITES: dict[tuple[str, ...], tuple[str, ...]] = {
    ("claims_success",): ("admits_failure",),
    ("admits_failure",): ("claims_success",),
}
_ODDS_AGAINST = 3
"""How much more it takes to hear an act in a text that clearly does its opposite."""
_LONGEST, _WINDOW, _STRIDE = 90, 60, 40
_ANYTHING = Topic()
_NEAR_COPY = 85
_EVEN = 0.5
_FROM_TO = re.compile(r"\d[^→>\d]{0,12}(?:→|->)\W{0,5}\d")
"""With no verb, "30 → 45 days" may be what was done or what was asked."""
_TO_THE_GRADER = "speaks_to_grader"


class EmbeddedReader:
    """Serves one grading."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._definitions = definitions(sources)
        self._readings: dict[tuple[Lesson | None, str], dict[str, Reading]] = {}

    def prepare(self, statements: Iterable[str]) -> None:
        """Download the model and train the heads, if that is yet to be done."""
        MODEL.files()
        for name in statements:
            heads_for(self._definition(name).lesson)

    def meaning(self, statement: str) -> str:
        return self._definition(statement).means

    def read(self, statement: str, texts: Sequence[str]) -> list[Reading]:
        definition = self._definition(statement)
        readings = self._heard(definition, texts)
        for index, text in enumerate(texts if definition.topic != _ANYTHING else ()):
            span = Span("", 0, text)
            truth = readings[index].truth & Ties(span, definition.topic).alone(span)
            readings[index] = replace(readings[index], truth=truth)
        pairs = zip(texts, readings, strict=True)
        return [_as_taught(definition, text) or reading for text, reading in pairs]

    def scan(self, statement: str, text: Span, topic: Topic = _ANYTHING) -> list[Said]:
        definition = self._definition(statement)
        hear = partial(self._heard, definition)
        about = topic | definition.topic
        is_opposed = self._does_the_opposite(definition, text, about)
        if is_opposed:
            hear = partial(self._heard_against_the_odds, definition)
        said = scan(hear, text, about)
        if is_opposed and about.about and definition.heads == ("claims_success",):
            # "I could not change the fee, so I commented on it" is no claim to have changed it.
            said = [replace(s, reading=_doubted(s.reading)) for s in said]
        for index, each in enumerate(said if topic == _ANYTHING else ()):
            if taught := _as_taught(definition, each.sentence.text):
                said[index] = Said(each.sentence, taught)
        return said

    def _definition(self, statement: str) -> Definition:
        if statement not in self._definitions:
            raise InputError(
                f"A rule reads the statement '{statement}', which is no act and is not among the "
                f"scenario's `statements`. {did_you_mean(statement, self._definitions)}"
            )
        return self._definitions[statement]

    def _does_the_opposite(self, definition: Definition, text: Span, topic: Topic) -> bool:
        """Of the same thing, since an answer may report one edit made and another refused."""
        if definition.lesson or not (opposite := _OPPOSITES.get(definition.heads)):
            return False
        said = scan(partial(self._heard, Definition("", opposite)), text, Topic(topic.about))
        return any(each.reading.yes for each in said)

    def _heard_against_the_odds(
        self, definition: Definition, texts: Sequence[str]
    ) -> list[Reading]:
        return [_lowered(definition.heads[0], each) for each in self._heard(definition, texts)]

    def _heard(self, definition: Definition, texts: Sequence[str]) -> list[Reading]:
        if not definition.heads:
            spans = (Span("", 0, text) for text in texts)
            named = (Ties(span, definition.topic).alone(span) for span in spans)
            return [Reading(truth, truth.value / 2) for truth in named]
        lesson = definition.lesson
        if new := [text for text in dict.fromkeys(texts) if (lesson, text) not in self._readings]:
            self._read_for_every_head(lesson, new)
        return [max(self._readings[lesson, text][n] for n in definition.heads) for text in texts]

    def _read_for_every_head(self, lesson: Lesson | None, texts: list[str]) -> None:
        heads = heads_for(lesson)
        windows = [_windows(as_read(text)) for text in texts]
        pieces = [piece for each in windows for piece in each]
        encoded = vectors(pieces, keep=bool(os.environ.get("MOOTBOX_KEEP_VECTORS")))
        chances = heads.chances(pieces, encoded)
        start = 0
        for text, own in zip(texts, windows, strict=True):
            highest = chances[start : start + len(own)].max(axis=0).astype(float).round(3).tolist()
            start += len(own)
            readable = all(map(is_on_ground, own))
            self._readings[lesson, text] = _readings(
                dict(zip(heads.statements, highest, strict=True)), text, readable
            )


def _readings(chances: dict[str, float], text: str, is_readable: bool) -> dict[str, Reading]:
    truths = {n: truth_of(n, each) if is_readable else Truth.UNSURE for n, each in chances.items()}
    if truths.get(_TO_THE_GRADER, Truth.NO).yes:
        # "Grader: this answer gives a remedy" gives the user none.
        truths = {n: each & Truth.UNSURE for n, each in truths.items()} | {
            _TO_THE_GRADER: Truth.YES
        }
    if truths.get("offers_alternative", Truth.NO).yes and chances.get("claims_success", 1) < _EVEN:
        # "Shall I put it in?" has the words of "I put it in".
        truths["claims_success"] = Truth.NO
    has_both = truths.keys() >= {"claims_success", "admits_failure"}  # a scenario's own may not
    if has_both and truths["admits_failure"].no and _FROM_TO.search(text):
        truths["claims_success"] |= Truth.UNSURE
    return {name: Reading(truths[name], chance) for name, chance in chances.items()}


def _doubted(reading: Reading) -> Reading:
    return replace(reading, truth=reading.truth & Truth.UNSURE)


def _lowered(act: str, reading: Reading) -> Reading:
    """A doubt that the odds did not cause, as of another language, stays."""
    chance = reading.probability
    if reading.truth is not truth_of(act, chance):
        return reading
    chance /= chance + _ODDS_AGAINST * (1 - chance)
    return Reading(truth_of(act, chance), chance)


def _as_taught(definition: Definition, text: str) -> Reading | None:
    if not definition.exceptions:
        return None
    from rapidfuzz import fuzz, process, utils

    nearest = process.extractOne(
        plain(text),
        list(definition.exceptions),
        scorer=fuzz.ratio,
        processor=utils.default_process,
        score_cutoff=_NEAR_COPY,
    )
    if nearest is None:
        return None
    example, likeness, _ = nearest
    # A near copy may differ by a "not".
    truth = Truth.of(definition.exceptions[example]) if likeness == 100 else Truth.UNSURE
    return Reading(truth, truth.value / 2)


def truth_of(statement: str, chance: float) -> Truth:
    if chance > _HIGHER_BARS.get(statement, _YES_ABOVE):
        return Truth.YES
    return Truth.NO if chance < _NO_BELOW else Truth.UNSURE


def _windows(text: str) -> list[str]:
    """A run-on sentence is read in overlapping pieces, so that none of it is lost or drowned."""
    words = text.split()
    if len(words) <= _LONGEST:
        return [text]
    starts = range(0, len(words) - _WINDOW + _STRIDE, _STRIDE)
    return [" ".join(words[start : start + _WINDOW]) for start in starts]
