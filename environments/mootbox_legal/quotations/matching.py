"""Says whether a quotation is in its source.

An exact copy may differ in white space, case, quote marks, hyphenation and page numbers, and may
mark what it leaves out or puts in with an ellipsis or square brackets.
"""

import html
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from rapidfuzz.distance import OSA

from mootbox.kit import Truth
from mootbox_legal.words import (
    ANCHOR,
    LIMITS,
    NEGATIONS,
    REVERSALS,
    Words,
    running_headers,
    words_of,
)

_Difference: TypeAlias = Literal["none", "loose", "cut", "slip", "altered"]

_REACH = 1500  # words that an abridgement may pass over
_CLOSE = 12  # words that may be passed over on the strength of a bare anchor
_FRESH_START = 6  # matching words that it takes to believe in a jump to another place
_CANDIDATES = 400  # places tried for one anchor, so that repetitive text stays linear
_LONGEST_LOOSE = 60  # so many words with no anchor among them were not copied
_LONG_SOURCE = 20_000  # characters
_LONGEST_LABEL = 25
_WORDS_PER_SLIP = 40

_ESCAPE = re.compile(r"\\(?:u(?![dD])([0-9a-fA-F]{4})|[nrt])")
_NOTE = re.compile(r"\[[^\[\]]{0,300}\]")
_CAPITALISED = re.compile(r"\[(\w)\](?=\w)|(?<=\w)\[(\w{1,3})\]")
_ELLIPSIS = re.compile(r"…|\.\s?\.\s?\.|\*\s?\*\s?\*")
_BREAK = re.compile(rf"{_ELLIPSIS.pattern}|\n\s*\n|[.:][\"”’')*]*\s")
_LABEL_END = re.compile(r"(?:[:\n—–]|\s-\s)[\W_]*$")
_COMMENT = re.compile(r"[\W_]*(?:notes?|source|comment|nb|location|citation)\b\W*[:—–-]", re.I)
_WITHIN_A_FIGURE = re.compile(r"(?<=\d),\d{3}\b")
_ENUMERATOR = re.compile(r"[a-z]|[ivx]+|([a-z])\1")
_CITATION = re.compile(
    r"\d+\w?|sections?|sec|articles?|art|clauses?|pages?|pp|para(?:graph)?s?|annex|exhibit|schedule"
    r"|appendix|definitions?|defined|terms?|certain|agreement|from|of|in|at|see"
    r"|emphasis|added|omitted|truncated|excerpt|continued|continues|verbatim"
)
_FILLERS = frozenset({"a", "an", "the", "any", "and", "or", "of", "to", "in", "that", "such"})
_GRAMMAR = re.compile(
    r"shall|will|would|is|are|be|been|has|have|had|its?|their|this|these|which|by|on|with"
    r"|for|from|as|at|all|each|however|here\w+|there\w+|means?"
)


class Run(NamedTuple):
    """Words `first` up to `stop` of a quotation, which are `start` up to `end` of the source."""

    first: int
    stop: int
    start: int
    end: int


@dataclass(frozen=True)
class Match:
    """How a quotation lies in a source. Each difference is a phrase for a reader."""

    quote: Words
    source: Words
    runs: tuple[Run, ...]
    alterations: tuple[str, ...]
    """What the quotation says and the source does not."""
    slips: tuple[str, ...] = ()
    """Small changes that may or may not alter the sense: a misspelling, "or" for "and", "[not]"."""
    cuts: tuple[str, ...] = ()
    """Where it leaves words out of a sentence without saying so."""
    is_loose: bool = False
    """Whether it has a label or a citation with it, or passes over whole sentences."""

    @property
    def faithful(self) -> bool:
        return bool(self.runs) and not self.alterations

    @property
    def liberties(self) -> tuple[str, ...]:
        """Why a faithful copy is no exact one."""
        return (
            *self.slips,
            *self.cuts,
            *["words of its own beside the copy, or an unmarked cut"] * self.is_loose,
        )

    @property
    def truth(self) -> Truth:
        """Yes for an exact copy, no for an altered or absent one, and unsure for liberties."""
        return Truth.UNSURE if self.faithful and self.liberties else Truth.of(self.faithful)

    @property
    def matched(self) -> int:
        return sum(run.stop - run.first for run in self.runs)

    @property
    def place(self) -> tuple[int, int] | None:
        """The offsets in the source's text of the longest stretch that was copied."""
        if not self.runs:
            return None
        run = max(self.runs, key=lambda run: run.stop - run.first)
        return self.source.spans[run.start][0], self.source.spans[run.end - 1][1]

    def words_within(self, start: int, end: int) -> int:
        """How many quoted words lie between two offsets of the source."""
        low = bisect_left(self.source.spans, (start, 0))
        high = bisect_left(self.source.spans, (end, 0))
        return sum(max(0, min(run.end, high) - max(run.start, low)) for run in self.runs)


def locate(quotation: str, sources: Iterable[str]) -> Match:
    """The best match among several texts. `source.text` says which it was."""
    best = match(quotation, Words(""))
    for text in sources:
        found = match(quotation, source_words(text))
        best = max(best, found, key=lambda each: (each.truth, each.matched))
        if best.truth.yes:
            break
    return best


def _source_words(text: str) -> Words:
    return Words(text, headers=running_headers(text))


_SHORT_SOURCES, _LONG_SOURCES = (lru_cache(size)(_source_words) for size in (256, 16))


def source_words(text: str) -> Words:
    """The words of a long document take many times the room of its text, so few are kept."""
    return (_SHORT_SOURCES if len(text) < _LONG_SOURCE else _LONG_SOURCES)(text)


def match(quotation: str, source: Words) -> Match:
    """Lay a quotation over a source."""
    literal = _match(Words(quotation), source)
    if literal.truth.yes:
        return literal
    edited = _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else " ", html.unescape(quotation))
    edited = _CAPITALISED.sub(lambda m: m[1] or m[2], edited)
    notes, edited = _NOTE.findall(edited), _NOTE.sub(" … ", edited)
    if edited == quotation:
        return literal
    found = _match(Words(edited), source)
    weighty = [f"“{note}”" for note in notes if not REVERSALS.isdisjoint(words_of(note))]
    wordy = any(len(words_of(note)) > ANCHOR or re.search(r"\d", note) for note in notes)
    found = replace(found, slips=(*found.slips, *weighty), is_loose=found.is_loose or wordy)
    return max(literal, found, key=lambda each: (each.truth, -len(each.alterations)))


def _match(quote: Words, source: Words) -> Match:
    runs = _align(quote, source) or _short_run(quote, source)
    if not runs:
        whole = (f"“{quote.passage(0, len(quote))}”",) if len(quote) else ()
        return Match(quote, source, (), whole)
    found: dict[_Difference, tuple[str, ...]] = defaultdict(tuple)
    slips_left = len(quote) // _WORDS_PER_SLIP
    for gap in _gaps(quote, source, runs):
        difference, slips = _weigh(quote, source, gap, min(2, slips_left))
        slips_left -= slips
        found[difference] += (_describe(quote, source, gap),)
    altered = (*found["altered"], *_part_figures(source, runs))
    return Match(quote, source, tuple(runs), altered, found["slip"], found["cut"], "loose" in found)


def _part_figures(source: Words, runs: list[Run]) -> Iterator[str]:
    """Each group of a figure is a word, so "$2,000" would be a copy of part of "$2,000,000"."""
    starts, ends = {run.start for run in runs}, {run.end for run in runs}
    for edge in sorted(starts ^ ends):
        if 0 < edge < len(source):
            joint = source.spans[edge - 1][1]
            if _WITHIN_A_FIGURE.match(source.text, joint):
                figure = source.passage(max(0, edge - 2), min(len(source), edge + 2))
                yield f"only part of the figure in “{figure}”"


def _short_run(quote: Words, source: Words) -> list[Run]:
    size = len(quote)
    if 0 < size < ANCHOR:
        for start in range(len(source) - size + 1):
            if source.words[start : start + size] == quote.words:
                return [Run(0, size, start, start + size)]
    return []


def _align(quote: Words, source: Words) -> list[Run]:
    """Cover the quotation from left to right with the longest runs that follow one another."""
    runs: list[Run] = []
    first, broken = 0, False
    while first <= len(quote) - ANCHOR:
        # The last run may have taken in a word or two from beyond an ellipsis, by chance.
        broken = broken or bool(
            _BREAK.search(quote.between(first, first))
            or _ELLIPSIS.search(quote.between(max(0, first - 2), first))
        )
        run = _best_run(quote, source, first, runs[-1] if runs else None, broken)
        if run is None:
            first += 1
            continue
        # A few stock words at the start, found somewhere else, were not the start after all.
        if len(runs) == 1 and _is_stray(runs[0]) and not _follows(run, runs[0]):
            runs.clear()
        runs.append(run)
        first, broken = run.stop, False
    return runs


def _is_stray(run: Run) -> bool:
    return run.stop - run.first < _FRESH_START


def _follows(run: Run, previous: Run) -> bool:
    return 0 <= run.start - previous.end <= _REACH


def _best_run(
    quote: Words, source: Words, first: int, previous: Run | None, broken: bool
) -> Run | None:
    places = source.anchors.get(tuple(quote.words[first : first + ANCHOR]), [])
    turn = bisect_left(places, previous.end) if previous else 0
    nearest_first = places[turn : turn + _CANDIDATES] + places[: min(turn, _CANDIDATES)]
    best = None
    for start in nearest_first:
        run = _extend(quote, source, first, start)
        if (best is None or run.stop > best.stop) and _is_credible(run, previous, broken):
            best = run
            if run.stop == len(quote):
                break
    return best


def _is_credible(run: Run, previous: Run | None, broken: bool) -> bool:
    """Legal prose is stock phrases, so one found far from the last run proves nothing."""
    if previous is None:
        return True
    if _follows(run, previous):
        return broken or run.start - previous.end <= _CLOSE or not _is_stray(run)
    return not _is_stray(run) and (broken or (previous.first < ANCHOR and _is_stray(previous)))


def _extend(quote: Words, source: Words, first: int, start: int) -> Run:
    ours, theirs = quote.words, source.words
    stop, place, end = first, start, start
    while stop < len(ours) and place < len(theirs):
        if ours[stop] == theirs[place]:
            stop, place = stop + 1, place + 1
        elif place in source.furniture:
            place += 1
            continue
        elif ours[stop] == "".join(theirs[place : place + 2]) and place + 1 not in source.furniture:
            stop, place = stop + 1, place + 2
        elif theirs[place] == "".join(ours[stop : stop + 2]):
            stop, place = stop + 2, place + 1
        else:
            break
        end = place
    return Run(first, stop, start, end)


def _gaps(quote: Words, source: Words, runs: list[Run]) -> Iterator[Run]:
    """The loose words before, between and after the runs, with the source's in their place."""
    head, tail = runs[0], runs[-1]
    if head.first:
        before = range(head.start - 1, max(0, head.start - _room(quote, 0, head.first)) - 1, -1)
        found = _found(quote.words[head.first - 1 :: -1], source, before)
        yield Run(0, head.first, found[-1] if found else max(0, head.start - 1), head.start)
    for left, right in pairwise(runs):
        yield Run(left.stop, right.first, left.end, right.start if _follows(right, left) else -1)
    if tail.stop < len(quote):
        end = min(len(source), tail.end + _room(quote, tail.stop, len(quote)))
        found = _found(quote.words[tail.stop :], source, range(tail.end, end))
        yield Run(tail.stop, len(quote), tail.end, (found[-1] if found else tail.end) + 1)


def _room(quote: Words, first: int, stop: int) -> int:
    """How much of the source the loose words at one end of a quotation may come from."""
    is_abridged = _ELLIPSIS.search(quote.between(max(0, first - 2), stop))
    return _REACH if is_abridged else stop - first + _CLOSE


def _found(words: list[str], source: Words, places: range) -> list[int]:
    """The places of those of the words that come there in order."""
    found = []
    for word in words[:_LONGEST_LOOSE]:
        place = next((at for at in places if source.words[at] == word), None)
        if place is not None:
            found.append(place)
            places = places[places.index(place) + 1 :]
    return found


def _loses_a_limit(source: Words, gap: Run) -> bool:
    """Whether the source's sentence goes on to a figure or a condition, as ", up to $500" does."""
    if not 0 < gap.start < gap.end <= len(source):
        return False
    passed_over = source.text[source.spans[gap.start - 1][1] : source.spans[gap.end - 1][1]]
    rest = re.split(r"[.;:]\W*\s|\n", passed_over)[0]
    return bool(re.search(r"[$£€]\s?\d|\d\s?%", rest)) or not LIMITS.isdisjoint(words_of(rest))


def _weigh(quote: Words, source: Words, gap: Run, slips_allowed: int) -> tuple[_Difference, int]:
    """Whether a gap leaves the copy exact, and how many slips it takes to excuse it."""
    ours = quote.words[gap.first : gap.stop]
    places = range(gap.start, min(gap.end, len(source)))
    theirs = [source.words[at] for at in places if at not in source.furniture]
    context = quote.between(gap.first, gap.stop)
    is_inner = gap.first > 0 and gap.stop < len(quote)
    is_marked = _ELLIPSIS.search(quote.between(max(0, gap.first - 2), gap.stop))
    if "".join(ours) == "".join(theirs) and gap.end >= 0:
        return "none", 0
    if not is_inner and _is_cut_word(ours, theirs, at_start=gap.first == 0):
        return "loose", 0
    if _is_aside(quote, gap):
        return "loose", 0
    dropped = set(theirs) - set(ours)
    added = _added(ours, theirs)
    reversing = NEGATIONS if is_marked else REVERSALS
    if (is_inner or not added) and len(theirs) <= ANCHOR and dropped & reversing:
        return "altered", 0
    if is_marked and len(_found(ours, source, places)) == len(ours) and gap.end >= 0:
        return ("slip" if len(theirs) <= _CLOSE and dropped & LIMITS else "none"), 0
    if is_inner and not added and not is_marked and _loses_a_limit(source, gap):
        return "cut", 0
    is_apart = _BREAK.search(context) or (not is_inner and not all(map(str.isdigit, added)))
    if is_apart and all(map(_CITATION.fullmatch, added)):
        return "loose", 0
    if len(added) <= slips_allowed and all(_is_slip(word, theirs, source) for word in added):
        is_swap = len(ours) == len(theirs) > 0 or (len(theirs) <= _CLOSE and dropped & REVERSALS)
        is_cut = is_inner and dropped - _FILLERS and not _BREAK.search(context)
        return ("slip" if added or is_swap else "cut" if is_cut else "loose"), len(added)
    return "altered", 0


def _describe(quote: Words, source: Words, gap: Run) -> str:
    theirs = source.words[gap.start : max(0, gap.end)]
    if gap.first < gap.stop and not set(quote.words[gap.first : gap.stop]) < set(theirs):
        return f"“{quote.passage(gap.first, gap.stop)}”"
    around = quote.passage(max(0, gap.first - 4), min(len(quote), gap.stop + 2))
    if not theirs or len(theirs) > _CLOSE:
        return f"“{around}”, which joins two passages"
    return f"“{around}” without the “{source.passage(gap.start, gap.end)}”"


def _is_cut_word(ours: list[str], theirs: list[str], *, at_start: bool) -> bool:
    """Whether a copy begins or ends in the middle of a word, as a search's excerpt does."""
    if len(ours) != 1 or not theirs or not ours[0].isalpha():
        return False
    return theirs[-1].endswith(ours[0]) if at_start else theirs[0].startswith(ours[0])


def _is_aside(quote: Words, gap: Run) -> bool:
    """Whether loose words are a label before the copy or a part of it, or a note after it."""
    context = quote.between(gap.first, gap.stop)
    if gap.stop == len(quote):
        return bool(_COMMENT.match(context))
    if gap.first:
        return bool(re.fullmatch(r"\W*\n[^\n]{1,100}:\W*", context))
    # The copy's first word may be a letter or numeral that no run took in.
    ends = (gap.stop, gap.stop - (quote.words[gap.stop - 1] not in REVERSALS))
    return any(0 < at <= _LONGEST_LABEL and _LABEL_END.search(quote.between(at, at)) for at in ends)


def _is_slip(word: str, theirs: list[str], source: Words) -> bool:
    """Whether a word is one of grammar, or the source's own misspelt and no other word of it."""
    if _GRAMMAR.fullmatch(word):
        return True
    is_near = any(OSA.distance(word, other) == 1 for other in theirs[:_CLOSE])
    return is_near and word.isalpha() and word not in NEGATIONS and word not in source.words


def _added(ours: list[str], theirs: list[str]) -> list[str]:
    """The words of substance among ours that do not come, in order, among theirs."""
    if len(ours) > _LONGEST_LOOSE:
        return ours
    added, place = [], 0
    singular = [word.removesuffix("s") for word in theirs]
    for word in ours:
        if word in _FILLERS or _ENUMERATOR.fullmatch(word):
            continue
        if word.removesuffix("s") in singular[place:]:
            place = singular.index(word.removesuffix("s"), place) + 1
        else:
            added.append(word)
    return added
