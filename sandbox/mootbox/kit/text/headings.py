"""Reads one line, and tells how it is marked as a heading, if it is."""

import re
from typing import NamedTuple

from mootbox.kit.text.markup import inline_plain


class Line(NamedTuple):
    text: str
    number: int
    bold: str = ""
    italic: bool = False


class Style(NamedTuple):
    form: str
    numbering: str = ""
    rank: int = 0
    """1 to 6 for Markdown's own headings, else 0."""
    list_depth: int = 0


_NUMBERING = re.compile(
    r"(?P<word>(?i:issue|question|part|section|survey|sub-?\w+|table|topic|point|q)\s?#?"
    r"(?:\d+|[IVX]+|[A-F]|(?i:one|two|three|four|five)))"
    r"(?:(?![.-]\d)\s*[.:)—–-]+\s*|\s+(?=[A-Z(])|$)"
    r"|(?P<decimal>\d+(?:\.\d+)+)\.?\s+(?=[A-Z])"
    r"|\(?(?:(?P<roman>[IVX]+)|(?P<letter>[A-H])|(?P<small>[a-h]|[ivx]+)|(?P<digit>\d\d?))[.)]\s+"
)
_CAPTION_FIELD = re.compile(
    r"(?:to|from|re|date|cc|for|subject|client|matter|prepared (?:by|for))\s*:", re.IGNORECASE
)
_LEAD = re.compile(r"(.{3,90}?)(?:[.:?]| [—–-]) +(?=\S)")
_BOLD = re.compile(r"([^*_<]{0,20})(?:\*\*|__|<b>|<strong>)(.+?)(?:\*\*|__|</b>|</strong>)")
_ITALIC = re.compile(r"([*_])[^*_]+\1")
_RULES = "=#~━─═ \t"
_MAX_TITLE_WORDS = 24
_LOOKED_AT = 500
"""No title is this long, so the rest of a line need not be read."""


def read_lines(source: str, first_number: int) -> list[Line]:
    numbered = enumerate(source.split("\n"), first_number)
    lines = (_read_line(text.strip(_RULES)[:_LOOKED_AT], number) for number, text in numbered)
    return [line for line in lines if line.text]


def _read_line(source: str, number: int) -> Line:
    source = source.strip("- ") if source.startswith("--") else source
    text, bold = inline_plain(source), _BOLD.match(source)
    # A numeral or an emoji may stand before a bold title.
    opens = bold and (not any(map(str.isalnum, bold[1])) or _NUMBERING.fullmatch(bold[1]))
    title = inline_plain(bold[0]) if bold and opens else ""
    return Line(text, number, title, bool(_ITALIC.fullmatch(source)))


def split_numbering(title: str) -> tuple[str, str]:
    """The kind of numeral that opens a title, and the words after it."""
    match = _NUMBERING.match(title)
    if not match:
        return "", title
    return f"{match.lastgroup}{(match['decimal'] or '').count('.') or ''}", title[match.end() :]


def _is_capitals(words: str) -> bool:
    return words.isupper() and any(len(word) > 2 for word in re.findall(r"[A-Z]+", words))


def heading_style(line: Line, *, set_apart: bool) -> Style | None:
    """How the whole line is marked as a heading. An unmarked one has to be set apart."""
    numbering, words = split_numbering(line.text)
    length = len(words.split())
    if length > _MAX_TITLE_WORDS or _CAPTION_FIELD.match(line.text):
        return None
    is_sentence = words.endswith((".", ",", ";", "!"))
    if line.bold and re.fullmatch(r"[:.]?|\s*\([^()]*\):?", line.text[len(line.bold) :]):
        is_emphasis = is_sentence and length > 7 and not numbering
        return None if is_emphasis else Style("bold", numbering)
    has_value = bool(re.search(r"[:—–|=] ?\S| - |\$|§|\d", words))
    has_figures = numbering != "word" and re.search(r"\$|\D\d", words)
    if _is_capitals(words) and not (is_sentence and length > 7) and not has_figures:
        return Style("capitals", numbering)
    if is_sentence and not (numbering and numbering != "digit" and length <= 7 and set_apart):
        return None
    if numbering == "word" or (numbering not in ("", "digit") and set_apart):
        return Style("plain", numbering)
    if not set_apart or words[:1].islower() or not re.search(r"\w", words):
        return None
    if words.endswith(":") and ". " not in words:
        return Style("colon", numbering)
    if re.search(r"[a-z]{3}\. [A-Z].*\?$", words):
        return None
    if line.italic and length <= 12:
        return Style("italic", numbering)
    if length <= (20 if words.endswith("?") or numbering else 12) and words.count(",") < 3:
        unbracketed = re.sub(r"\([^()]*\)$", "", words) if length > 3 else words
        if not has_value or not re.search(r"[:—–|=$§\d]| - ", unbracketed):
            return Style("plain", numbering)
    return None


def run_in_title(line: Line) -> str | None:
    """The heading that opens a paragraph, as in "**Damages.** The letters ..."."""
    if _CAPTION_FIELD.match(line.text):
        return None
    if line.bold:
        rest = line.text[len(line.bold) :].lstrip()
        closed = line.bold.endswith((".", ":", "?")) or rest.startswith((":", ".", "—", "–", "-"))
        fits = len(line.bold.split()) <= (12 if line.bold.endswith(".") else _MAX_TITLE_WORDS)
        return line.bold if rest and fits and (closed or split_numbering(line.bold)[0]) else None
    numbering, words = split_numbering(line.text)
    lead = _LEAD.match(words)
    if lead is None:
        return None
    length = len(lead[1].split())
    if (
        (_is_capitals(lead[1]) and "§" not in words[: lead.end() + 20] and len(lead[1]) > 4)
        or (numbering == "word" and length <= 14)
        or (numbering and length <= 6)
    ):
        return line.text[: len(line.text) - len(words)] + lead[1]
    return None
