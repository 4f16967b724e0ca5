"""A memo's sentences, and which of them make a statement."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from mootbox.kit import Reader, Sentence, Span, sentences
from mootbox_legal.outline import Section
from mootbox_research._memo.headings import Headings

_CLOSING = 3
"""Characters of punctuation and markup that may close a run-in heading."""
_REMARK_WORDS = 6
_CAPTION = re.compile(r"\W*(?:re|subject|matter|to|from)\W*[:|]", re.IGNORECASE)


@dataclass(frozen=True)
class Said:
    """The sentences that surely make a statement, and those that may."""

    sure: tuple[Sentence, ...] = ()
    unsure: tuple[Sentence, ...] = ()

    def __add__(self, other: "Said") -> "Said":
        return Said(self.sure + other.sure, self.unsure + other.unsure)


class Prose:
    """One text, as the reader understands it. Each question is put only when it is needed."""

    def __init__(self, span: Span, reader: Reader) -> None:
        self.span = span
        self._reader = reader
        self._headings = Headings(span, reader)

    @cached_property
    def sentences(self) -> list[Sentence]:
        """All but the caption."""
        return [found for found in sentences(self.span) if not _CAPTION.match(found.text)]

    @cached_property
    def prose(self) -> list[Sentence]:
        """The sentences that are no headings."""
        titles = [self._headings.span_of(s) for s in self._headings.sections if not _is_remark(s)]
        return [
            sentence
            for sentence in self.sentences
            if not any(
                t.start <= sentence.start and sentence.end <= t.end + _CLOSING for t in titles
            )
        ]

    def says(self, statement: str, among: Sequence[Sentence]) -> Said:
        readings = self._reader.read(f"texas_{statement}", [_unshouted(s.text) for s in among])
        pairs = list(zip(among, readings, strict=True))
        return Said(
            tuple(sentence for sentence, reading in pairs if reading.yes),
            tuple(sentence for sentence, reading in pairs if reading.truth.unsure),
        )

    def on_letters(self, among: Sequence[Sentence]) -> Said:
        """The sentences on the letters issue, less those on remedies under the covenant."""
        about = self.says("about_letters", among)
        remedies = self.says("covenant_remedy", about.sure + about.unsure).sure
        return Said(
            tuple(sentence for sentence in about.sure if sentence not in remedies),
            tuple(sentence for sentence in about.unsure if sentence not in remedies),
        )

    def is_under_frame(self, position: int) -> bool:
        return any(map(self._headings.is_framing, self._headings.above(position)))

    def _body(self, section: Section) -> list[Sentence]:
        return [s for s in self.prose if section.start <= s.start < section.end]


def _is_remark(section: Section) -> bool:
    """A line with nothing under it is a sentence that lacks its full stop, unless it is short."""
    is_bare = not (section.marked or section.blocks or section.children)
    return is_bare and len(section.words.split()) >= _REMARK_WORDS


def _unshouted(text: str) -> str:
    """The reader tells letter cases apart, and has learned from sentences in the usual one."""
    is_shouted = sum(map(str.isupper, text)) > sum(map(str.islower, text))
    return text.lower().lstrip("*_[ ").capitalize() if is_shouted else text
