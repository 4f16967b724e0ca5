"""What is found in a text, and what is known about it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from mootbox_legal.citations.names import is_full_name, is_same, is_short_for

T = TypeVar("T")
Kind = Literal["case", "statute"]
Outcome = Literal["real", "invented", "mismatch", "unknown"]
_YEAR = re.compile(r"(?<=[( ])(?:1[6-9]|20)\d\d(?=\))")


class Locator(NamedTuple):
    """Where an authority is published, spelled one way however it was cited.

    `series` is a reporter, "docket", or a statute's jurisdiction; `page` is a first page,
    a docket number or a section.
    """

    series: str
    volume: str
    page: str

    def __str__(self) -> str:
        return " ".join(part for part in (self.volume, self.series, self.page) if part)


@dataclass(frozen=True)
class Mention:
    """A stretch of normalised text that cites something."""

    kind: Kind
    start: int
    end: int
    name: str | None = None
    locators: tuple[Locator, ...] = ()
    year: int | None = None
    court: str | None = None
    short: bool = False
    """It leans on a fuller citation: "Marsh, 354 S.W.3d at 775", "Id.", "section 15.50"."""
    tentative: bool = False
    """It is a citation only if it names a known authority: "*Marsh*" may be mere emphasis."""


class Authority(BaseModel):
    """One entry of a registry file."""

    model_config = ConfigDict(frozen=True, extra="ignore")

    name: str = Field(min_length=1)
    kind: Kind = "case"
    citations: tuple[str, ...] = ()
    court: str | None = None
    year: int | None = None
    verified: bool = True
    invented: bool = False
    exposed_in: str | None = None


@dataclass(frozen=True)
class Citation:
    """One citation in a text. `start` and `end` count the characters of the text as given."""

    kind: Kind
    start: int
    end: int
    text: str
    name: str | None
    locators: tuple[Locator, ...]
    short: bool
    key: str
    """The same for every citation of one authority, whatever its form."""
    outcome: Outcome
    authority: Authority | None
    reason: str
    """The rest of a sentence that begins with the citation: "is not in the registry"."""

    def is_same_as(self, other: "Citation") -> bool:
        """Compares citations from different texts, where an unknown case's keys may differ."""
        if self.key == other.key:
            return True
        if self.authority or other.authority or self.kind != other.kind:
            return False
        short = self.name if self.name and not is_full_name(self.name) else None
        if short and other.name and is_short_for(short, other.name):
            volumes = {place[:2] for place in other.locators}
            return all(place[:2] in volumes for place in self.locators[:1])
        if self.name and other.name:
            return is_same(self.name, other.name) or is_same(other.name, self.name)
        return not set(self.locators).isdisjoint(other.locators)

    def repeats(self, held: "Citation") -> bool:
        """A name in a source does not vouch for a place or a year that was added to it."""
        if self.outcome == "real" or self.short or not self.locators:
            return self.is_same_as(held)
        ours, theirs = ({*_YEAR.findall(each.text)} for each in (self, held))
        is_placed = not set(self.locators).isdisjoint(held.locators)
        return self.is_same_as(held) and is_placed and (ours <= theirs or not theirs)


class Holders(Generic[T]):
    """Whoever holds citations, found by a citation that repeats one of theirs."""

    def __init__(self, held: Iterable[tuple[T, Iterable[Citation]]]) -> None:
        self._by_clue: dict[str, list[tuple[int, T, Citation]]] = defaultdict(list)
        for number, (holder, citations) in enumerate(held):
            for each in citations:
                for clue in _clues(each):
                    self._by_clue[clue].append((number, holder, each))

    def of(self, citation: Citation) -> tuple[T, ...]:
        alike = (each for clue in _clues(citation) for each in self._by_clue.get(clue, ()))
        found = {number: holder for number, holder, held in alike if citation.repeats(held)}
        return tuple(found[number] for number in sorted(found))


def _clues(citation: Citation) -> tuple[str, ...]:
    """Two citations of one authority share one of these."""
    if citation.authority:
        return (citation.key,)
    return citation.key, *map(str, citation.locators), *["named"] * bool(citation.name)
