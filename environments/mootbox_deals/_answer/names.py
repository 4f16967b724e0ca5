"""Where a text names an agreement or a branch. A name that fits two of them names neither."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from mootbox.kit import Span
from mootbox_deals._agreements import Agreement
from mootbox_deals._settings import Branch, DealsSettings
from mootbox_deals._truth import read_agreements
from mootbox_legal.checks import sources
from mootbox_legal.words import words_of

Kind = Literal["file", "alias", "title", "noun", "allusion"]
"""An alias is an agreement's title or party. For the branch "request for consent", the noun is
"request", which may mean any request, and "consent letter" is an allusion."""

_STAND_INS = ("memo", "risk summary")
"""The reader knows acts and not subjects, so it reads these for the first branch and any other."""
_COVER, _SAMPLE = 1200, 30_000  # characters
_WORD = re.compile(r"[^\W_]+")
_PARTY = re.compile(
    r"\b((?:[A-Z][\w&’'-]*\s+){0,3}[A-Z][\w&’'-]*),?\s+(?:\([\"“]|(?=[A-Z])"
    r"(?i:inc|ll[cp]|lp|corp|corporation|company|co|ltd|limited|plc|bank|gmbh|ag|\w\.\w)\b)"
)
_WRITE_UP = (
    "(?:advice|analys[ie]s|assessment|brief(?:ing)?|commentary|digest|letter|memo|note|opinion"
    "|overview|profile|recap|report|review|rundown|snapshot|summary|write-?up)s?"
)
_GAP = r"[-_\s]+(?:the[-_\s]+)?"


class Name(NamedTuple):
    kind: Kind
    id: str
    span: Span

    @property
    def is_agreement(self) -> bool:
        return self.kind in ("file", "alias")

    @property
    def is_plural(self) -> bool:
        return self.span.text[-1] in "sS"


class Names:
    def __init__(self, settings: DealsSettings) -> None:
        self._agreements = sources.Names(_as_sources(read_agreements(settings).values()))
        spellings = [each for branch in settings.branches for each in _spellings(branch)]
        uses = Counter(words for words, _ in {(words, id) for words, _, id in spellings})
        self._branches = [each for each in spellings if each[1] == "title" or uses[each[0]] == 1]
        self._branches.append((r"(?:^|(?<=: ))both$", "allusion", "both"))

    def within(self, text: str) -> list[Name]:
        """Of two that overlap the earlier wins, and then the longer."""
        whole, found, kept = Span("", 0, text), list[Name](), list[Name]()
        for words, kind, id in self._branches:
            matches = re.finditer(rf"(?i)(?<![^\W_])(?:{words})(?![^\W_])", text)
            found += (Name(kind, id, whole.cut(*each.span())) for each in matches)
        for span, source in self._agreements.within(whole):
            is_file = span.text.casefold() == source.id.casefold()
            # "The credit agreement" may be any, though a file is called credit-agreement.
            if is_file or not re.fullmatch(r"[a-z](?:[a-z]*|.* .*)", span.text):
                found.append(Name("file" if is_file else "alias", source.id, span))
        for name in sorted(found, key=lambda each: (each.span.start, -each.span.end)):
            if not kept or kept[-1].span.end <= name.span.start:
                kept.append(name)
        return kept


@lru_cache(maxsize=16)
def names_in(settings: DealsSettings) -> Names:
    return Names(settings)


def neutral(text: str, names: Collection[Name]) -> str:
    """Names are chosen to mislead, so the reader does not get them."""
    masks = {each.span: "X" for each in names if each.is_agreement}
    branches = [each for each in names if each.kind in ("title", "noun")]
    for each in branches:
        stand_in = _STAND_INS[each.id != branches[0].id] + "s" * each.is_plural
        masks[each.span] = stand_in.replace("ys", "ies")
    return sources.masked(Span("", 0, text), masks).replace("_", " ")


def _spellings(branch: Branch) -> Iterator[tuple[str, Kind, str]]:
    def in_any_number(name: str) -> str:
        words = (word.removesuffix("s") for word in _WORD.findall(name.lower()) if word != "the")
        return _GAP.join(re.sub("y$", "(?:y|ie)", word) + "s?" for word in words)

    for name in (branch.id, branch.title, *branch.also_called):
        yield in_any_number(name), "title", branch.id
    noun = _WORD.findall(re.split(r" (?:of|for|to|on|about) ", branch.title)[0])[-1]
    yield in_any_number(noun), "noun", branch.id
    for word in (each for each in _WORD.findall(branch.title) if len(each) > 3 and each != noun):
        yield f"{word}{_GAP}{_WRITE_UP}|{_WRITE_UP} o[fn]{_GAP}{word}", "allusion", branch.id


def _as_sources(agreements: Collection[Agreement]) -> Iterator[sources.Source]:
    """Each with those of its stem, title and parties that no other has on its cover."""

    def spaced(text: str) -> str:
        return f" {' '.join(words_of(text))} "

    covers = [spaced(f"{each.id} {each.title} {each.text[:_COVER]}") for each in agreements]
    having: dict[str, list[str]] = defaultdict(list)
    for cover in covers:
        for word in set(cover.split()):
            having[word].append(cover)

    @cache
    def covers_with(name: str) -> int:
        return sum(name in each for each in min((having[word] for word in name.split()), key=len))

    filed_under = cache(lambda word: sum(word in each.id.lower() for each in agreements))
    everyday = {word for each in agreements for word in _WORD.findall(each.text[:_SAMPLE])}
    for each in agreements:
        path = PurePosixPath(each.id)
        stem, parties = words_of(path.stem), words_of(" ".join(_PARTY.findall(each.text[:_COVER])))
        words = (word for word in parties + stem * (len(stem) <= 2) if word.isalpha())
        phrases = (name for name in (path.name, path.stem, each.title) if words_of(name)[1:])
        names = (*phrases, *(word for word in words if word not in everyday))
        own = tuple(name for name in names if covers_with(spaced(name)) == 1)
        # A copy or a side letter has the same parties, but is not filed under their name.
        filed = (word for word in stem if word in parties and word not in everyday)
        own += tuple(word for word in filed if filed_under(word) == 1)
        yield sources.Source(each.id, "", "", own)
