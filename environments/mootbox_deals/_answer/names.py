"""Which agreements a line of an answer names: by file name, by title or by a party."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from mootbox_deals._agreements import Agreement
from mootbox_legal.words import Words, words_of

_COVER_LENGTH = 1200
_PARTY = re.compile(
    r"\b((?:[A-Z][\w&’'-]*\s+){0,3}[A-Z][\w&’'-]*),?\s+(?=[A-Z])"
    r"(?i:inc|llc|l\.?p|corp|corporation|company|co|ltd|limited|plc|bank|n\.a|gmbh|ag|s\.a)\b"
)
_STOCK_WORDS = frozenset(
    words_of(
        "acquisition agreement among asset bank between company corp corporation credit exhibit "
        "first group holding holdings interim memo merger national parent plan project purchase "
        "regulatory risk standard stock summary three four five seven eight nine twelve"
    )
)


class Naming(NamedTuple):
    agreement: str
    start: int
    end: int


class Names:
    """The ways of naming an agreement that fit no other in the set."""

    def __init__(self, agreements: Iterable[Agreement]) -> None:
        self._files: dict[tuple[str, ...], list[str]] = {}
        aliases: dict[tuple[str, ...], set[str]] = {}
        covers: dict[str, list[str]] = {}
        for agreement in agreements:
            path = PurePosixPath(agreement.id)
            for name in {agreement.id, path.name, path.stem}:
                self._files.setdefault(tuple(words_of(name)), []).append(agreement.id)
            cover = re.split(r"(?i)table\s+of\s+contents", agreement.text[:_COVER_LENGTH])[0]
            covers[agreement.id] = words_of(cover)
            for alias in _aliases(agreement, cover):
                aliases.setdefault(alias, set()).add(agreement.id)
        self._lengths = sorted({len(name) for name in (*self._files, *aliases)} - {0}, reverse=True)
        # "Credit Agreement" does not name credit-agreement.txt if another document is one.
        for id, words in covers.items():
            for size in self._lengths:
                for start in range(len(words)):
                    aliases.get(tuple(words[start : start + size]), set()).add(id)
        self._aliases = {alias: ids.pop() for alias, ids in aliases.items() if len(ids) == 1}
        self._first_words = {name[0] for name in (*self._files, *self._aliases) if name}

    def find(self, line: str) -> list[Naming]:
        words, found, first = Words(line), [], 0
        while first < len(words):
            for size in self._lengths if words.words[first] in self._first_words else ():
                if first + size <= len(words) and (naming := self._naming(words, first, size)):
                    found.append(naming)
                    first += size - 1
                    break
            first += 1
        return found

    def _naming(self, words: Words, first: int, size: int) -> Naming | None:
        key = tuple(words.words[first : first + size])
        if key not in self._files and key not in self._aliases:
            return None
        start, end = words.spans[first][0], words.spans[first + size - 1][1]
        written = words.text[start:end]
        files = self._files.get(key, [])
        exact = [id for id in files if written.casefold() in id.casefold()]
        if len(exact) == 1 and (size > 1 or not written.isalpha()):
            return Naming(exact[0], start, end)
        if key in self._aliases and not written[0].islower():
            return Naming(self._aliases[key], start, end)
        return None


def _aliases(agreement: Agreement, cover: str) -> Iterator[tuple[str, ...]]:
    stem = words_of(PurePosixPath(agreement.id).stem)
    for name in (stem, words_of(agreement.title)):
        if not all(word in _STOCK_WORDS or word.isdigit() for word in name):
            yield tuple(name)
    if stem[:1] == ["project"] and len(stem) > 1 and stem[1].isalpha():
        yield tuple(stem[1:])
    everyday = set(re.findall(r"\b[a-z]{4,}\b", agreement.text[:30_000]))
    for party in _PARTY.findall(cover):
        for word in words_of(party):
            if len(word) > 3 and word not in _STOCK_WORDS and word not in everyday:
                yield (word,)
