"""A text as a row of words, without the typography and page furniture that copying changes."""

import re
import unicodedata
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

# Soft hyphens, zero-width marks and combining accents sit inside a word and do not end it.
_WORD = re.compile(r"[^\W_]+(?:[\u00ad\u200b-\u200d\u2060\u0300-\u036f]+[^\W_]*)*")
_PAGE_MARK = re.compile(
    r"(?:<page>\s*\d*|[-–—\[(]?\s*(?:page\s+)?(?:(?:[a-z]|[ivx]+)\s?[-–]\s?)?\d{1,4}"
    r"(?:\s*(?:of|/)\s*\d+)?\s*[-–—\])]?|[-–—]?\s*[ivx]{1,5}\s*[-–—]?)",
    re.IGNORECASE,
)
_NOTE_MARK = re.compile(r"\^\(?\w{1,3}")
"""As the reader of documents writes one. Nobody copies it into a quotation."""
_NUMBER_AT_FOOT = re.compile(r"(?<=\s)(?:[A-Z]-)?\d{1,3}[ \t]*$")
_BLANK_LINE = re.compile(r"\r?\n[ \t]*\r?\n|\f")
_LINE = re.compile(r"[^\r\n\f]+")
_HYPHENATION = re.compile(r"-[ \t]*\r?\n")
_DIGITS = re.compile(r"\d+")
_LONGEST_HEADER = 200
_HEADER_REPEATS = 5

NEGATIONS = frozenset({"no", "not", "none", "neither", "nor", "never", "without", "cannot"})
REVERSALS = NEGATIONS | {"except", "excluding", "than", "unless"}
LIMITS = REVERSALS | {"only", "solely", "if", "until", "provided", "subject"}

ANCHOR = 3
"""How many words in a row it takes to find a place in a text."""


def fold(word: str) -> str:
    """Drop what two faithful copies of a word may differ in: case, ligatures, accents."""
    if word.isascii():
        return word.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", word) if c.isalnum()).casefold()


def words_of(text: str) -> list[str]:
    return [fold(word) for word in _WORD.findall(text)]


def running_headers(text: str) -> frozenset[str]:
    """The lines that come back on page after page, with their numbers blanked."""
    lines = (line.strip() for line in _LINE.findall(text))
    shapes = Counter(_DIGITS.sub("0", line) for line in lines if len(line) <= _LONGEST_HEADER)
    return frozenset(shape for shape, count in shapes.items() if count >= _HEADER_REPEATS)


class Words:
    """The words of `text[start:end]`, each with its offsets in the whole text."""

    def __init__(
        self,
        text: str,
        start: int = 0,
        end: int | None = None,
        headers: frozenset[str] = frozenset(),
    ) -> None:
        self.text = text
        self.words: list[str] = []
        self.spans: list[tuple[int, int]] = []
        self.furniture: set[int] = set()
        for line in _LINE.finditer(text, start, len(text) if end is None else end):
            first = len(self.words)
            for word in _WORD.finditer(text, *line.span()):
                self.words.append(fold(word[0]))
                self.spans.append(word.span())
                mark = text.find("^", max(0, word.start() - 2), word.start())
                if mark >= 0 and _NOTE_MARK.fullmatch(text, mark, word.end()):
                    self.furniture.add(len(self.words) - 1)
            bare = line[0].strip()
            if len(bare) <= _LONGEST_HEADER and (
                _PAGE_MARK.fullmatch(bare) or _DIGITS.sub("0", bare) in headers
            ):
                self.furniture.update(range(first, len(self.words)))
            # Text taken from a PDF often has the page's number at the end of its last line.
            elif _BLANK_LINE.match(text, line.end()) and (
                number := _NUMBER_AT_FOOT.search(line[0][-12:])
            ):
                size = len(_WORD.findall(number[0]))
                self.furniture.update(range(len(self.words) - size, len(self.words)))

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def anchors(self) -> dict[tuple[str, ...], list[int]]:
        """Where each run of `ANCHOR` words starts."""
        # A run may also be one only once furniture is dropped and hyphenated words are rejoined.
        starts: list[int] = []
        tidy: list[str] = []
        for place, word in enumerate(self.words):
            if place in self.furniture:
                continue
            if tidy and _HYPHENATION.match(self.text, self.spans[place - 1][1]):
                tidy[-1] += word
            else:
                starts.append(place)
                tidy.append(word)
        places = defaultdict(list)
        for place, anchor in enumerate(_runs(self.words)):
            places[anchor].append(place)
        if len(tidy) < len(self):
            for place, anchor in zip(starts, _runs(tidy), strict=False):
                if list(anchor) != self.words[place : place + ANCHOR]:
                    insort(places[anchor], place)
        return dict(places)

    def passage(self, first: int, stop: int) -> str:
        """The text of words `first` up to `stop`, on one line."""
        return " ".join(self.text[self.spans[first][0] : self.spans[stop - 1][1]].split())

    def between(self, first: int, stop: int) -> str:
        """The text of words `first` up to `stop`, with the punctuation on either side."""
        start = self.spans[first - 1][1] if first else 0
        return self.text[start : self.spans[stop][0] if stop < len(self) else len(self.text)]


def _runs(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[shift:] for shift in range(ANCHOR)), strict=False)


def phrase_pattern(phrase: str) -> re.Pattern[str] | None:
    """Match the phrase's words in order, whatever punctuation or page number lies between."""
    words = _WORD.findall(phrase)
    if not words:
        return None
    gap = r"[\W_]+(?:(?:page\W+)?(?:[a-z]-)?\d{1,4}[\W_]+)??"
    return re.compile(r"(?<![^\W_])" + gap.join(map(re.escape, words)), re.IGNORECASE)
