"""Strips the markup that hides a citation, and keeps the way back to the original."""

import re
import unicodedata
from bisect import bisect_right

_BARE_LETTERS = {
    letter: unicodedata.normalize("NFD", letter)[0] for letter in map(chr, range(0xC0, 0x250))
}
_LOOKALIKES = str.maketrans(
    _BARE_LETTERS
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\t\r", " ")
    | dict.fromkeys("‘’ʼ", "'")
    | dict.fromkeys("‐‑", "-")
)
_MARKUP = re.compile(
    # A star page is never closed, as emphasis is, and follows no "at", as a pin cite does.
    r"(?<!\bat)(?<!,) (?:\[\*+\d{1,5}\]|\*\d{1,5}(?= )(?![^*\n]{0,200}+(?<=\S)\*))"
    r"|[*_`\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff]+|</?(?:i|em|b|strong|u)>|\\(?=[.&()\[\]])"
    r"|\]\(https?://[^\s)]{1,500}\)|(?<= ) +"
)
_BLANK_PAGE = re.compile(r"(?<=[.dh] )(?:_{2,}|—{2,})(?!\w)")
_BULLET = re.compile(r"^( *)\*(?= )", re.MULTILINE)
# A line break is wrapping, unless a blank line, a list item, a heading or a table is beside it.
_WRAP = re.compile(r"^(?! *[#|])[^\n]*\S *+\n(?! *(?:\n|[-+•#|>]|\d{1,3}[.)] |$))", re.MULTILINE)
_NARROWEST_PAGE = 60
_EMPHASIS = re.compile(r"(?<![*_\w])([*_])([A-Z][^*_\n]{2,60}?)[,.]?\1(?![*_\w])")


def without_accents(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))


def _unwrap(line: re.Match[str]) -> str:
    # Short lines that each begin with a capital are a list without bullets.
    listed = (
        len(line[0]) < _NARROWEST_PAGE
        and line.string[line.end() : line.end() + 4].lstrip(" *_")[:1].isupper()
        and not re.search(r"(?:[,&\d]| v\.?)\s*$", line[0])
    )
    return line[0] if listed else line[0][:-1] + " "


class Normalised:
    """`text` has no emphasis marks, accents, odd spaces or wrapped lines."""

    def __init__(self, original: str) -> None:
        same_length = _BULLET.sub(r"\1-", original.translate(_LOOKALIKES))
        same_length = _BLANK_PAGE.sub(lambda blank: "-" * len(blank[0]), same_length)
        same_length = _WRAP.sub(_unwrap, same_length)
        self._cuts = [0]
        self._removed = [0]
        kept, reached = [], 0
        for match in _MARKUP.finditer(same_length):
            kept.append(same_length[reached : match.start()])
            reached = match.end()
            self._cuts.append(match.start() - self._removed[-1])
            self._removed.append(self._removed[-1] + len(match[0]))
        self._shifted = [cut + gone for cut, gone in zip(self._cuts, self._removed, strict=True)]
        self.text = "".join(kept) + same_length[reached:]
        self.italics = [
            (self._position(match.start(2)), self._position(match.end(2) - 1) + 1)
            for match in _EMPHASIS.finditer(same_length)
        ]

    def original_span(self, start: int, end: int) -> tuple[int, int]:
        return self._original(start), self._original(end - 1) + 1

    def _original(self, position: int) -> int:
        return position + self._removed[bisect_right(self._cuts, position) - 1]

    def _position(self, original: int) -> int:
        return original - self._removed[bisect_right(self._shifted, original) - 1]
