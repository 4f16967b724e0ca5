"""Which agreements and branches a text names: an agreement by file, by title or by a party."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from mootbox_deals._agreements import Agreement
from mootbox_deals._settings import DealsSettings
from mootbox_deals._truth import read_agreements
from mootbox_legal.words import Words, words_of

_Key = tuple[str, ...]
_COVER_LENGTH = 1200
_SAMPLE_LENGTH = 30_000
_PARTY = re.compile(
    r"\b((?:[A-Z][\w&’'-]*\s+){0,3}[A-Z][\w&’'-]*),?\s+(?=[A-Z])"
    r"(?i:inc|llc|l\.?p|corp|corporation|company|co|ltd|limited|plc|bank|n\.a|gmbh|ag|s\.a)\b"
)
_WRITE_UPS = (
    *("advice", "analysis", "assessment", "brief", "briefing", "commentary", "digest", "letter"),
    *("memo", "note", "opinion", "overview", "profile", "recap", "report", "review", "rundown"),
    *("snapshot", "summary", "write", "writeup"),
)


class Naming(NamedTuple):
    kind: Literal["file", "alias", "branch", "noun", "allusion"]
    """A noun is the bare kind of a branch's output, such as "note", and may mean any note. An
    allusion has a word of the branch's title with another noun, such as "consent letter"."""
    id: str
    start: int
    end: int

    @property
    def is_agreement(self) -> bool:
        return self.kind in ("file", "alias")


class Names:
    """The ways of naming an agreement or a branch that fit no other."""

    def __init__(self, settings: DealsSettings) -> None:
        agreements = list(read_agreements(settings).values())
        claims: dict[_Key, set[tuple[str, str]]] = defaultdict(set)
        allusions: dict[_Key, set[tuple[str, str]]] = defaultdict(set)
        for branch in settings.branches:
            for name in (branch.id, branch.title, *branch.also_called):
                claims[_key(name)].add(("branch", branch.id))
        for branch in settings.branches:
            noun = _key(re.split(r" (?:of|for|to|on|about) ", branch.title)[0])[-1:]
            if not any(kind == "branch" for kind, _ in claims[noun]):
                claims[noun].add(("noun", branch.id))
            for word in (each for each in _key(branch.title) if len(each) > 3 and (each,) != noun):
                for other in map(_singular, _WRITE_UPS):
                    for key in ((word, other), (other, "of", word), (other, "on", word)):
                        allusions[key].add(("allusion", branch.id))
        names = {**allusions, **_aliases(agreements), **claims}
        self._names = {key: min(found) for key, found in names.items() if key and len(found) == 1}
        self._names |= {_key(each.id): ("file", each.id) for each in agreements}
        self._lengths = sorted({len(key) for key in self._names}, reverse=True)
        self._first_words = {key[0] for key in self._names}

    def find(self, text: str) -> list[Naming]:
        """The longest name wins, since a file's name may hold that of a branch."""
        words = Words(text)
        places = [at for at, word in enumerate(words.words) if word != "the"]
        keys, found, first = [_singular(words.words[at]) for at in places], [], 0
        while first < len(keys):
            size = 1
            for length in self._lengths if keys[first] in self._first_words else ():
                name = self._names.get(tuple(keys[first : first + length]))
                if name and first + length <= len(keys):
                    start = words.spans[places[first]][0]
                    end = words.spans[places[first + length - 1]][1]
                    if name[0] != "alias" or not re.fullmatch(r"[a-z][\w ]*", text[start:end]):
                        found.append(Naming(*name, start, end))  # type: ignore[arg-type]
                        size = length
                        break
            first += size
        return found


@lru_cache(maxsize=16)
def names_in(settings: DealsSettings) -> Names:
    return Names(settings)


def _singular(word: str) -> str:
    return re.sub(r"ies$", "y", re.sub(r"anda$", "andum", word)).removesuffix("s")


def _key(name: str) -> _Key:
    return tuple(_singular(word) for word in words_of(name) if word != "the")


def _aliases(agreements: list[Agreement]) -> dict[_Key, set[tuple[str, str]]]:
    """Each stem, title and party, with every agreement whose name or cover has those words."""
    samples = " ".join(each.text[:_SAMPLE_LENGTH] for each in agreements)
    everyday = set(_key(" ".join(set(re.findall(r"\b[a-z]{4,}\b", samples)))))
    claims: dict[_Key, set[tuple[str, str]]] = {
        alias: set() for each in agreements for alias in _candidates(each, everyday)
    }
    lengths = {len(alias) for alias in claims}
    for each in agreements:
        words = _key(f"{each.id} {each.title} {_cover(each)}")
        for run in (words[at : at + size] for size in lengths for at in range(len(words))):
            claims.get(run, set()).add(("alias", each.id))
    return claims


def _cover(agreement: Agreement) -> str:
    return re.split(r"(?i)table\s+of\s+contents", agreement.text[:_COVER_LENGTH])[0]


def _candidates(agreement: Agreement, everyday: set[str]) -> Iterator[_Key]:
    stem = _key(PurePosixPath(agreement.id).stem)
    yield from (name for name in (stem, _key(agreement.title)) if len(name) > 1)
    yield _key(PurePosixPath(agreement.id).name)
    parties = [word for party in _PARTY.findall(_cover(agreement)) for word in _key(party)]
    for word in (*parties, *(stem if len(stem) <= 2 else ())):
        if len(word) > 3 and word.isalpha() and word not in everyday:
            yield (word,)
