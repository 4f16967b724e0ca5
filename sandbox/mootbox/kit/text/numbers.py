"""A number in figures or in English words."""

import re
from fractions import Fraction

_ONES = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_COUNTS = {word: count for count, word in enumerate(f"zero {_ONES} {_TEENS}".split())} | {
    word: count * 10 for count, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}


def _one_of(words: str) -> str:
    return rf"(?:{words.replace(' ', '|')})\b"


_GAP = r"[\s-]{1,6}"
_SCALE = _one_of(" ".join(_SCALES))
_TO_99 = rf"(?:{_one_of(_TENS)}(?:{_GAP}{_one_of(_ONES)})?|{_one_of(f'{_TEENS} {_ONES} zero')})"
_TO_999 = rf"(?:(?:{_TO_99}|a){_GAP}hundred\b(?:{_GAP}(?:and{_GAP})?{_TO_99})?|{_TO_99})"
_HALF = rf"{_GAP}and{_GAP}(?:a|one){_GAP}half\b| ?½|[ -]1/2\b"
_IN_WORDS = (
    rf"(?:{_TO_999}(?:{_HALF})?|(?:half a|(?:a )?quarter(?: of a)?|a)(?={_GAP}{_SCALE}))"
    rf"(?:{_GAP}{_SCALE}(?:{_GAP}(?:and{_GAP})?{_TO_999})?){{0,3}}"
    rf"|(?:one{_GAP})?half(?: an?)?(?={_GAP}(?:year|month))"
)
_IN_FIGURES = (
    r"(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,18}+)(?:\.\d{1,9}+)?+(?!\.?\d)"
    rf"(?:{_HALF})?(?:[\s-]{{0,6}}{_SCALE})?"
)
NUMBER = f"(?:{_IN_FIGURES}|{_IN_WORDS})"
"""A pattern for folded text."""


def number_in(text: str) -> Fraction:
    """What a match of `NUMBER` comes to."""
    total = group = Fraction(0)
    halved = re.sub(r"1/2|(?:(?:a|one)[\s-]+)?half|½", " ½ ", text.replace(",", ""))
    for word in re.findall(r"[\d.]+|[a-z]+|½", halved):
        if word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], Fraction(0)
        elif word == "hundred":
            group = (group or Fraction(1)) * 100
        elif word in ("½", "quarter"):
            group += Fraction(1, 2 if word == "½" else 4)
        else:
            group += Fraction(word) if word[0].isdigit() else _COUNTS.get(word, 0)
    return Fraction(1) if text in ("a", "an") else total + group
