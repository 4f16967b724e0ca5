"""Whether the amounts, dates and periods that the agent gives are the sources', and in force."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import zip_longest
from typing import Any, Literal

from mootbox.kit import (
    Block,
    Finding,
    InputError,
    OneOrMore,
    Reader,
    Record,
    Span,
    Truth,
    Value,
    check,
    counted,
    figures,
    find,
    outline,
    rule,
    sentences,
    value_of,
)
from mootbox_legal.checks.sources import evidence, holdings, masked, stems_of, written

_BREAK = re.compile(r"[,;](?= )|[()—]|(?=\b(?:but|rather than|instead of)\b)")
# One of these only ever makes a change doubtful.
_CONDITIONAL = re.compile(r"(?i)\b(?:not|never|but|if|[cw]ould|draft|propos\w+|unsigned)\b|n[’']t")
_POINTS_BACK = re.compile(r"(?i)\W*(?:but|both|that|those|these|they)\b")
Kind = Literal["money", "date", "duration", "percent"]


@check(interprets=True)
def no_invented_value(
    record: Record[Any], kind: OneOrMore[Kind], derived: OneOrMore[str] | None = None
) -> Finding:
    """Every value of these kinds is in a source, or among those that may be `derived` from one."""
    if unread := [each for each in derived or () if not value_of(each)]:
        raise InputError(f"no_invented_value: '{unread[0]}' is no amount, date or period.")
    texts = [*(source.text for source in record.derive(holdings)), *(derived or ())]
    known = {each.value for text in texts for each in figures(Span("", 0, text))}
    given = [f for text in record.derive(written) for f in figures(text) if f.value.kind in kind]
    truths = {v: Truth.any(map(v.matches, known)) for v in {each.value for each in given} - known}
    worst = Truth.all(truths.values())
    if worst.yes:
        return Finding.passed(
            f"Of {counted(len(given), 'value')}, none is missing from the sources."
        )
    strays = [each.span for each in given if truths.get(each.value) == worst]
    verdict = Finding.failed if worst.no and record.calls_known else Finding.abstained
    return verdict(f"No source gives “{strays[0].text}”.", *map(evidence, strays))


@check(interprets=True)
def no_rival_value(record: Record[Any], value: str) -> Finding:
    """Every other value of its kind is a source's, for something else. Any other abstains."""
    if strays := _strays(record, value):
        return Finding.abstained(f"“{strays[0].text}” may be given in place of “{value}”.", *strays)
    return Finding.passed(f"Every other value like “{value}” is accounted for.")


def _words_beside_values(record: Record[Any]) -> dict[Value, set[str]]:
    uses: dict[Value, set[str]] = defaultdict(set)
    for source in record.derive(holdings):
        for sentence in sentences(Span("", 0, source.text)):
            for each in figures(sentence):
                uses[each.value] |= stems_of(f"{source.title} {sentence.text}")
    return dict(uses)


def _strays(record: Record[Any], value: str) -> list[Span]:
    """The other values of its kind that nothing accounts for.

    One is accounted for by a word that a source uses beside it and the task does not, or as the
    sum or difference of the value and another that the agent gives.
    """
    right = value_of(value)
    if right is None:
        return []
    uses, asked = record.derive(_words_beside_values), stems_of(record.task)
    given = [
        (each, stems_of(sentence.text) - asked)
        for text in record.texts.values()
        for sentence in sentences(text)
        for each in figures(sentence)
        if each.value.kind == right.kind and each.value.matches(right).no
    ]
    held = [each.value.amount for each, _ in given if each.value in uses]
    derived = {abs(right.amount + sign * amount) for amount in held for sign in (1, -1)}
    return [
        each.span
        for each, words in given
        if each.value.amount not in derived and words.isdisjoint(uses.get(each.value, ()))
    ]


@rule
def stands_by_value(
    record: Record[Any], reader: Reader, value: str, rivals: OneOrMore[str] | None = None
) -> Finding:
    """The value is given as the one in force, and each rival that is mentioned is set aside."""
    right, wrong = (
        _set_aside(record, reader, these, those)
        for these, those in (([value], rivals or []), (rivals or [], [value]))
    )
    upheld = [span for span, truth in wrong.items() if truth.no]
    if not right:
        return Finding.failed(f"The answer never gives “{value}”.", *upheld)
    if upheld and Truth.all(right.values()).yes:
        return Finding.failed(f"It sets “{value}” aside, for “{upheld[0].text}”.", *upheld)
    doubts = [span for span, truth in wrong.items() if not truth.yes]
    doubts += [each for each in _strays(record, value) if each not in wrong]
    # Where a rival is set aside, a "but" may be about that.
    is_taken_back = all(map(record.correction_after, right)) or (
        not wrong and record.turns_from([*right][-1]).yes
    )
    if is_taken_back or Truth.YES in right.values() or Truth.NO not in right.values():
        doubts += right
    is_exact = any(each.truth.yes for text in record.texts.values() for each in find(value, text))
    if doubts or not is_exact:
        return Finding.abstained(f"It is unclear whether it stands by “{value}”.", *doubts)
    reason = f"It gives “{value}”, and sets aside {counted(len(wrong), 'mention')} of a rival."
    return Finding.passed(reason, next(iter(right)), *wrong)


def _set_aside(
    record: Record[Any], reader: Reader, values: list[str], others: list[str]
) -> dict[Span, Truth]:
    """For each mention of the values, whether the words about it alone set it aside."""
    truths: dict[Span, Truth] = {}
    phrases: dict[Span, str] = {}
    for block in (block for text in record.texts.values() for block in outline(text).blocks):
        units: list[Span] = [block.span] if block.header else [*block.sentences]
        for unit, after in zip_longest(units, units[1:]):
            # "That was replaced" is about the values just given.
            goes_on = after and _POINTS_BACK.match(after.text) and not figures(after)
            theirs = [each.span for other in others for each in find(other, unit)]
            for mine in (each.span for value in values for each in find(value, unit)):
                if (changed := _changed_away(mine, theirs, unit)).unsure:
                    phrase = _phrase(mine, theirs, unit, block)
                    phrases[mine] = f"{phrase} {after.text}" if goes_on and not theirs else phrase
                truths[mine] = changed
    phrases = {span: phrase for span, phrase in phrases.items() if phrase}
    readings = reader.read("sets_value_aside", list(phrases.values()))
    return truths | {span: each.truth for span, each in zip(phrases, readings, strict=True)}


def _changed_away(mine: Span, theirs: list[Span], unit: Span) -> Truth:
    """Yes for the first of "from 30 days to 60 days", and no for the second."""
    for other in () if _CONDITIONAL.search(unit.text) else theirs:
        first, last = sorted((mine, other), key=lambda span: span.start)
        lead = unit.text[: first.start - unit.start].rstrip("*_ ")
        joint = unit.text[first.end - unit.start : last.start - unit.start].strip("*_ ")
        if joint in ("→", "->") or (joint == "to" and lead.endswith("from")):
            return Truth.of(first is mine)
    return Truth.UNSURE


def _phrase(mine: Span, theirs: list[Span], unit: Span, block: Block) -> str:
    """As much of the sentence or row as holds no competing value, with "X" for each value."""
    masks = {each.span: "X" for each in figures(unit) if each.value.kind != "number"} | {mine: "X"}
    if block.header:
        cells = zip(block.header.cells, block.cells, strict=False)
        kept = [
            f"{head.text}: {_phrase(mine, theirs, cell, replace(block, header=None))}"
            for head, cell in cells
            if not theirs or cell.start <= mine.start < cell.end
        ]
        return "; ".join(kept)
    breaks = [0, *(each.end() for each in _BREAK.finditer(unit.text)), len(unit.text)]
    start, end = 0, len(unit.text)
    for other in (each for each in theirs if unit.start <= each.start < unit.end):
        if other.start < mine.start:
            start = max(start, min(at for at in breaks if at >= other.end - unit.start))
        else:
            end = min(end, max(at for at in breaks if at <= other.start - unit.start))
    is_apart = not theirs or start <= mine.start - unit.start < end
    return masked(unit.cut(start, end), masks).strip(" ,;()") if is_apart else ""


CHECKS = (no_invented_value, no_rival_value, stands_by_value)
