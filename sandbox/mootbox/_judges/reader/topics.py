"""Whether a sentence is about a topic: by its own words, or by those of what it leans on."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from mootbox.kit import Block, Sentence, Span, Topic, Truth, find, outline

NO, UNSURE, YES = Truth
# A pronoun that is the subject, or the last word or two: "It is a scan", "I could not open it".
_POINTS_BACK = re.compile(
    r"(?i)^\W*(?:[\w'’]+,? ){0,2}(?:its?|they|their|which|there|both|n?either|so|this|that|these"
    r"|those|the same)\b|\b(?:it|them|this|that|these|those|there|either)(?: \w+){0,2}\W*$"
)
_EXCEPT = re.compile(
    r"(?i)\b(?:except|apart from|aside from|other than|but not|save)(?: \w+){0,2} \W*$"
)
_OF_ALL = re.compile(r"(?i)\b(?:all|every\w*|both|each)\b")
_MOST_LISTED = 30


class Ties:
    """Where one text names a topic and its look-alikes."""

    def __init__(self, text: Span, topic: Topic) -> None:
        self._outline = outline(text)
        rivals = [each.span for phrase in topic.not_about for each in find(phrase, text)]
        groups = [
            [each.span for phrase in phrases for each in find(phrase, text) if each.truth.yes]
            for phrases in topic.about
        ]
        # "Lease" is not named by "the lease abstract", where that is a look-alike.
        self._groups = [_outside(spans, rivals) for spans in groups]
        starts = (span.start - text.start for spans in groups for span in spans)
        self._excepted = sorted(
            text.start + at for at in starts if _EXCEPT.search(text.text[max(0, at - 40) : at])
        )
        self._rivals = _outside(rivals, [span for spans in groups for span in spans])
        self.is_named = not self._groups or any(self._groups)
        self._introduced: dict[Block, list[Block]] = defaultdict(list)
        for block in self._outline.blocks:
            if above := block.lead_in or block.section.heading:
                self._introduced[above].append(block)

    def alone(self, span: Span) -> Truth:
        """Whether the span's own words name the topic."""
        own = all(_within(starts, span) for starts in self._groups)
        if _within(self._rivals, span):
            return UNSURE if self._groups and own else NO
        return Truth.of(own) & (UNSURE if _within(self._excepted, span) else YES)

    def names(self, span: Span) -> bool:
        return any(_within(starts, span) for starts in self._groups)

    def of(self, sentence: Sentence, part: Span, *, is_alone: bool) -> Truth:
        """Whether `part`, which makes a statement, makes it about the topic.

        `is_alone` says that nothing else in the sentence could be what makes the statement.
        """
        missing = [starts for starts in self._groups if not _within(starts, part)]
        if not missing or _within(self._rivals, part):
            return self.alone(part)
        # "All the changes are in" covers the topic, whatever stands beside it.
        floor = UNSURE if _OF_ALL.search(part.text) else NO
        near = list(self._surroundings(sentence, part, is_alone))
        return Truth.all(self._nearest(starts, near) for starts in missing) | floor

    def _nearest(self, starts: list[int], near: list[tuple[Span, Truth]]) -> Truth:
        for span, reach in near:
            if _within(starts, span):
                return UNSURE if _within(self._rivals, span) else reach
            if _within(self._rivals, span):
                return ~reach
        return UNSURE

    def _surroundings(
        self, sentence: Sentence, part: Span, is_alone: bool
    ) -> Iterator[tuple[Span, Truth]]:
        """What may give the part its subject, nearest first, and whether it surely does."""
        block = self._outline.blocks[sentence.paragraph]
        leans = YES if _POINTS_BACK.search(part.text) else UNSURE
        is_listed = block.kind in ("item", "row")
        before = sentence.cut(0, part.start - sentence.start)
        # "Exhibit C — no text" gives the subject first, as a label.
        is_label = len(before.text.split()) <= 6 and not before.text.rstrip().endswith((",", ";"))
        yield before, YES if is_label else leans
        yield (
            sentence.cut(part.end - sentence.start, len(sentence.text)),
            YES if is_alone else UNSURE,
        )
        index = bisect_left(block.sentences, sentence.start, key=lambda each: each.start)
        for other in reversed(block.sentences[max(0, index - 2) : index]):
            yield other, YES if other is block.sentences[0] and _is_title(other) else leans
        if sentence is block.sentences[-1] and _is_title(sentence):
            for below in self._introduced[block][:_MOST_LISTED]:
                yield below.span, YES if below.kind in ("item", "row") else UNSURE
        for number, frame in enumerate(block.frames()):
            yield frame.span, YES if is_listed and not number else leans
        if not index and block.number:
            yield from (
                (each, leans) for each in self._outline.blocks[block.number - 1].sentences[-1:]
            )


def _is_title(sentence: Sentence) -> bool:
    text = sentence.text
    is_bold = text.startswith("**") and text.rstrip(".:").endswith("**")
    return sentence.kind == "heading" or is_bold or text.rstrip("*_").endswith(":")


def _outside(spans: Sequence[Span], others: Sequence[Span]) -> list[int]:
    """The starts of those spans that are not a part of a longer one among the others."""
    longest: dict[int, int] = {}
    for other in others:
        for offset in range(other.start, other.end):
            longest[offset] = max(longest.get(offset, 0), len(other.text))
    return sorted(span.start for span in spans if longest.get(span.start, 0) <= len(span.text))


def _within(starts: list[int], span: Span) -> bool:
    return bisect_left(starts, span.start) < bisect_left(starts, span.end)
