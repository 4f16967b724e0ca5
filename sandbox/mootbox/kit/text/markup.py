"""Text without its Markdown and typography."""

import html
import re
import unicodedata
from functools import lru_cache

_MARKER = re.compile(r"[ \t]*+(?:>[ \t]*+|(?:#{1,6}|[-*+•◦▪‣·–]|\d{1,3}[.)])[ \t]++)*+")
_TAG = r"</?(?:b|i|u|s|em|strong|br|p|li|ul|ol|h[1-6]|t[dhr]|table|span|mark|ins|del) ?/?>"
_INLINE = re.compile(rf"\*+|`+|~~|(?<!\w)_++|(?<!_)_++(?!\w)|{_TAG}|\\(?=[^\w\s])")
_LINK = re.compile(r"\[([^\[\]]*+)\]\([^()\s]*+\)")
_BLANKED = re.compile(rf"{_TAG}|<sup>[^<]{{0,20}}</sup>|\[\^\w{{1,20}}\]|&#?\w{{2,8}};")
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_NOTE_MARKS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_STRAIGHT = str.maketrans("’‘“”", "''\"\"", _INVISIBLE + _NOTE_MARKS)


def marker_end(text: str, start: int) -> int:
    """Where a line's words start, after its bullets, numerals and marks of a heading or quote."""
    marker = _MARKER.match(text, start)
    return marker.end() if marker else start


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """The words alone: no Markdown, straight quotes, single spaces, and cells joined by colons."""
    words = inline_plain(re.sub(r"\n[ \t>]*", " ", text[marker_end(text, 0) :]))
    return ": ".join(filter(None, map(str.strip, words.split("|"))))


def inline_plain(text: str) -> str:
    text = _LINK.sub(r"\1", re.sub(r"<br ?/?>", "; ", text))
    text = html.unescape(_INLINE.sub("", text)).translate(_STRAIGHT)
    return " ".join(unicodedata.normalize("NFKC", text).split())


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        folded = unicodedata.normalize("NFKC", chr(code)).lower()
        self[code] = folded if len(folded) == 1 else chr(code)
        return self[code]


_FOLDING = _Folding(
    {ord(blank): " " for blank in f"*_`~\\{_INVISIBLE}{_NOTE_MARKS}"}
    | str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "‐": "-", "‑": "-", "–": "-"})
)


def folded(text: str) -> str:
    """In lower case, with spaces for its markup. Every character keeps its place."""

    def blank(match: re.Match[str]) -> str:
        entity = html.unescape(match[0]) if match[0][0] == "&" else ""
        return entity.ljust(len(match[0]))

    return _BLANKED.sub(blank, text).translate(_FOLDING)
