"""How a branch's name stands in its line or cell: as the label of an output, or in a sentence.

No word here decides a verdict. Each only keeps a mention from being taken at face value.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Literal

from mootbox.kit import Span, figures
from mootbox_deals._answer.names import Naming
from mootbox_deals._answer.units import Unit

_SEPARATOR = re.compile(r"[:;,.|=()\[\]→⇒—–\n<>]|\s-+\s")
_NO_WORD = re.compile(r"(?:[\W_]|\b(?:and|plus|for)\b)*+", re.IGNORECASE)
_NOTHING = re.compile(
    r"[\W_]*?(?:no|none|null|false|n/?a|not (?:applicable|required|needed)|[✗✘❌]|(?<=:)\s*[—–-])"
    r"(?: \([^()]*\))?[\W_]*?(?:,.*)?",
    re.IGNORECASE | re.DOTALL,
)
_COUNT = re.compile(r"\W*\d+\W*")
_DENIAL = re.compile(r"\W*(?:not|none|n/a|skipped|omitted)\b", re.IGNORECASE)
_HEDGE = re.compile(
    r"\b(?:no|not|none|neither|never|n/a|without|instead|skip\w*|omit\w*|reject\w*|other|if|would"
    r"|un(?:used|need\w*|necessary)|alternative|consider\w*|initial\w*|previous\w*)\b|n[’']t",
    re.IGNORECASE,
)
_BESIDES = re.compile(r"\b(?:too|also|as well|add(?:ed|ition\w*)|extra|alongside)\b", re.IGNORECASE)
_ALL_OF_THEM = re.compile(r"\b(?:the|all|these|those|(each|every)) $", re.IGNORECASE)
_OR = re.compile(r"\W* or (?:an? |the )?\W*")
_REACH = 300  # characters on either side of a name in which its label is read


@dataclass(frozen=True)
class Mention:
    branch: str
    agreements: tuple[str, ...]
    """Those that it is about; none if that is not known."""
    unit: Unit
    form: Literal["label", "sentence", "unclear", "general"]
    """An unclear one would mislead the embedded judge. A general one speaks of all the branch's
    outputs, or of "one or the other", and so gives no agreement anything."""
    is_placed: bool = False
    """Whether the layout ties it to those agreements, where prose only suggests them."""
    counts: frozenset[Fraction] | None = None
    """The numbers beside it, one of which may be how many agreements took the branch."""


def is_hedged(text: str, words: int = 6) -> bool:
    return bool(_HEDGE.search(" ".join(re.findall(r"[\w/’']+", text[:_REACH])[:words])))


def mentions_in(
    unit: Unit, subject: Unit | None, after: Unit | None, value: str = ""
) -> Iterator[Mention]:
    """`after` may be the value of a name that stands by itself, and `value` is a column's."""
    text, namings = unit.span.text + value, unit.namings
    edges = [0, *(at for each in namings for at in (each.start, each.end)), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    above = f"{unit.column.span.text if unit.column else ''} {gaps[0][-_REACH:]}"
    adds = _BESIDES.search(text) and not _HEDGE.search(text)
    for index, (naming, named) in enumerate(zip(namings, _pairs(namings), strict=True)):
        if naming.is_agreement:
            continue
        left, right = gaps[index][-_REACH:], gaps[index + 1][:_REACH]
        stands_alone = _NO_WORD.fullmatch(_SEPARATOR.split(left)[-1] + _SEPARATOR.split(right)[0])
        is_bare = len(namings) == 1 and _NO_WORD.fullmatch(left + right) and not value
        content = f": {after.span.text}" if is_bare and after and not after.is_entry else right
        if stands_alone and _NOTHING.fullmatch(content):
            continue
        count = content if _COUNT.fullmatch(content) else ""
        is_label = stands_alone and not (
            count or _DENIAL.match(content) or _HEDGE.search(f"{above} {left}")
        )
        is_plural = text[naming.end - 1] in "sS"
        owners = subject.subjects if subject else ()
        is_placed = bool(subject and subject.is_entry and not is_plural and not count)
        if named and (subject is unit or (is_label and _NO_WORD.fullmatch(right))):
            owners, is_placed = named, bool(is_label) or len(unit.agreements) == 1
        elif named and not is_label:
            owners, is_placed = (*owners, *named), False
        if is_label:
            is_vague = naming.kind == "allusion" or (
                naming.kind == "noun" and content[:1] == ":" and not value
            )
            form: Literal["label", "unclear"] = (
                "unclear" if is_vague or is_hedged(content) else "label"
            )
            yield Mention(naming.id, owners, unit, form, is_placed)
        elif adds and not is_placed:
            yield Mention(naming.id, owners, unit, "unclear")
        elif not named and not adds and _is_general(unit, left, right, is_plural):
            yield Mention(naming.id, owners, unit, "general")
        else:
            may_tally = not is_placed or len(unit.branches) > 1
            numbers = figures(Span("", 0, f"{left} ; {count}")) if may_tally else ()
            counts = frozenset(each.value.amount for each in numbers if each.value.kind == "number")
            yield Mention(naming.id, owners, unit, "sentence", is_placed, counts)


def _is_general(unit: Unit, left: str, right: str, is_plural: bool) -> bool:
    if len(unit.branches) > 1:
        return bool(_OR.fullmatch(left) or _OR.fullmatch(right))
    determiner = _ALL_OF_THEM.search(left)
    return determiner is not None and (is_plural or bool(determiner[1]))


def _pairs(namings: tuple[Naming, ...]) -> Iterator[tuple[str, ...]]:
    """For each name, the agreements that go with it: "A and B: x, C: y", or "x: A and B, y: C"."""
    runs = [list(run) for _, run in groupby(namings, lambda each: each.is_agreement)]
    for index, run in enumerate(runs):
        takes_next = not runs[0][0].is_agreement and index + 1 < len(runs)
        partner = runs[index + 1] if takes_next else runs[index - 1]
        yield from [tuple(each.id for each in partner if each.is_agreement)] * len(run)
