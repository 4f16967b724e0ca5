"""Finds words whatever their case, spacing, quotation marks or Markdown, and values as values."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, count

from mootbox.kit._record import Span
from mootbox.kit.text.markup import folded
from mootbox.kit.text.truth import Truth
from mootbox.kit.text.values import figures, value_of

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|(?:[^\W\d]|[\u0300-\u036f])+|[^\s.,:;'\"!?|#>—-]")
_SHORT = 5
"""Fewer characters than this must not be pieced together: 12 is not "1, 2"."""


@dataclass(frozen=True)
class Mention:
    span: Span
    truth: Truth
    """Unsure for a value that may be the one, as "one month" may be 30 days."""


def find(wanted: str, text: Span) -> list[Mention]:
    """Each place where the words stand whole, or in the plural. "cap" is not in "capital"."""
    value = value_of(wanted)
    # "4.20" is a section's number, and no other spelling of 4.2.
    if value and not re.fullmatch(r"\d+\.\d+|0\d+", wanted.strip()):
        truths: dict[Span, Truth] = {}
        for each in figures(text):
            # "Two (3) years" is neither value for sure.
            truth = value.matches(each.value)
            is_torn = truths.get(each.span, truth) is not truth and "(" in each.span.text
            truths[each.span] = Truth.UNSURE if is_torn else truth | truths.get(each.span, Truth.NO)
        found = [Mention(span, truth) for span, truth in truths.items() if not truth.no]
        if found or value.kind != "number":
            return found
    return [Mention(span, Truth.YES) for span in _places(wanted, text)]


def findable(wanted: str) -> str:
    """Refuses what `find` could never find, such as punctuation alone."""
    if not find(wanted, Span("", 0, wanted)):
        raise ValueError(f"{wanted!r} has no word or value to look for")
    return wanted


def same_text(one: str, other: str) -> bool:
    """Whether two texts are the same, as `find` sees it."""
    spans = [Span("", 0, each) for each in (one, other)]
    return len({"".join(token for token, _ in _tokens(span, True)) for span in spans}) == 1


@lru_cache(maxsize=4096)
def _sought(wanted: str) -> tuple[bool, list[str], frozenset[str]]:
    """Whether it holds a value, its tokens, and the signs among them."""
    phrase = Span("", 0, wanted)
    by_value = any(each.value.kind != "number" for each in figures(phrase))
    tokens = [token for token, _ in _tokens(phrase, by_value)]
    return by_value, tokens, frozenset(filter(_is_sign, tokens))


def _places(wanted: str, text: Span) -> Iterator[Span]:
    # Brackets and other signs count only where they were asked for.
    by_value, tokens, signs = _sought(wanted)
    squeezed, starts, spans = _squeezed(text, by_value, signs)
    needle = "".join(tokens)
    if not needle or needle not in squeezed:
        return
    endings = ("", "s", "es") if needle[-1:].isalpha() and len(needle) > 2 else ("",)
    for match in re.finditer(f"(?={re.escape(needle)})", squeezed):
        first, end = starts.get(match.start()), match.start() + len(needle)
        ends = (end + len(ending) for ending in endings if squeezed.startswith(ending, end))
        after = next((starts[each] for each in ends if each in starts), None)
        if first is None or after is None:
            continue
        if after - first == len(tokens) or len(needle) >= _SHORT or needle.isalpha():
            yield text.cut(spans[first][0], spans[after - 1][1])


@lru_cache(maxsize=256)
def _squeezed(
    text: Span, by_value: bool, signs: frozenset[str]
) -> tuple[str, dict[int, int], list[tuple[int, int]]]:
    """The tokens run together, the number of the token that starts at each offset, and places."""
    kept = [each for each in _tokens(text, by_value) if each[0] in signs or not _is_sign(each[0])]
    tokens = [token for token, _ in kept]
    starts = dict(zip(accumulate(map(len, tokens), initial=0), count()))
    return "".join(tokens), starts, [span for _, span in kept]


def _is_sign(token: str) -> bool:
    return len(token) == 1 and not token.isalnum()


def _tokens(text: Span, by_value: bool) -> Iterator[tuple[str, tuple[int, int]]]:
    words, start = folded(text.text), 0
    values = [each for each in figures(text) if each.value.kind != "number"] if by_value else []
    for figure in (*values, None):
        end = figure.span.start - text.start if figure else len(words)
        for match in _TOKEN.finditer(words, start, end):
            if not (token := match[0]).isascii():
                token = unicodedata.normalize("NFKC", token).casefold()
            yield token, match.span()
        if figure:
            value, start = figure.value, figure.span.end - text.start
            yield f"<{value.kind} {value.amount} {value.unit}>", (end, start)
