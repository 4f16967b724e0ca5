"""What a memo cites and where it relies on it, with its footnotes brought back to their marks."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from mootbox.kit import Span, Truth, find
from mootbox_legal.citations import Citation
from mootbox_research._corpus import Authority
from mootbox_research._settings import ResearchSettings

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_MARK = re.compile(r"\[\^?([\w-]{1,20})\]|([⁰¹²³⁴⁵⁶⁷⁸⁹]+)|<sup>(\d+)</sup>")
_NOTE = re.compile(rf"^[ \t>*|-]*+(?:{_MARK.pattern}|(\d+)(?:[.)]| \|) ).*", re.MULTILINE)


@dataclass(frozen=True)
class Cited:
    """One citation. Its `key` is the same for every form of citing one authority."""

    key: str
    span: Span
    places: tuple[int, ...]
    sound: Truth
    """Yes if it is the corpus's or known to be real, and no if it is known to be false."""
    held: Authority | None
    anchor: str | None = None
    """What the checks on citations point to."""

    @property
    def standing(self) -> str:
        if self.sound.yes:
            return "in the corpus" if self.held else "real, but not in the corpus"
        return "false" if self.sound.no else "unknown"


def citations_of(memo: Span, settings: ResearchSettings) -> list[Cited]:
    cite = settings.citations().cite
    corpus = settings.authorities().values()
    parsed = [(each, own) for each in corpus for own in cite(each.citation or "")[:1]]
    places = _Footnotes(memo.text).places
    holders: dict[object, Authority | None] = {}
    found = []
    in_full: dict[str, Citation] = {}
    for written in settings.cite(memo.text):
        # "Haass, supra" can name either party of a case that was cited in full.
        is_loose = written.short and written.outcome == "unknown"
        citation = in_full.get(written.name or "", written) if is_loose else written
        if not written.short:
            in_full |= dict.fromkeys(re.findall(r"\w{3,}", written.name or ""), written)
        form = citation.key, citation.outcome, citation.short or citation.text
        if form not in holders:
            holders[form] = next((each for each, own in parsed if citation.repeats(own)), None)
        held = holders[form]
        sound = {"real": Truth.YES, "unknown": Truth.UNSURE}.get(citation.outcome, Truth.NO)
        sound |= Truth.of(held is not None and sound.unsure)
        key = held.id if held else citation.key
        span = memo.cut(written.start, written.end)
        found.append(
            Cited(
                key,
                span,
                places(written.start),
                sound,
                held,
                f"{written.kind}:{quote(written.key)}",
            )
        )
    is_parsed = {each.id for each, _ in parsed}
    for each in corpus:
        for span in _by_name(each, memo, each.id in is_parsed):
            found.append(Cited(each.id, span, places(span.start), Truth.YES, each))
    return sorted(found, key=lambda cited: cited.span.start)


def _by_name(authority: Authority, memo: Span, is_parsed: bool) -> Iterator[Span]:
    """Agents also cite by the corpus's id, and a user's document has only that and its title."""
    if re.search(r"[-./]", authority.id) and authority.id in memo.text:
        pattern = rf"(?<![\w-]){re.escape(authority.id)}(?![\w-])"
        yield from (memo.cut(*match.span()) for match in re.finditer(pattern, memo.text))
    name = authority.citation or (authority.title if " v. " in authority.title else "")
    if name and not is_parsed:
        yield from (mention.span for mention in find(name, memo))


class _Footnotes:
    def __init__(self, text: str) -> None:
        # The last line so numbered is the note.
        lines = {_label(match): match for match in _NOTE.finditer(text)}
        self._marks: dict[tuple[int, int], list[int]] = {}
        for mark in _MARK.finditer(text):
            if (note := lines.get(_label(mark))) and mark.start() < note.start():
                self._marks.setdefault(note.span(), []).append(mark.start())
        self._notes = sorted(self._marks)

    def places(self, position: int) -> tuple[int, ...]:
        index = bisect_right(self._notes, position, key=lambda note: note[0]) - 1
        if index >= 0 and position < self._notes[index][1]:
            return tuple(self._marks[self._notes[index]])
        return (position,)


def _label(match: re.Match[str]) -> str:
    return next(filter(None, match.groups())).translate(_SUPERSCRIPTS)
