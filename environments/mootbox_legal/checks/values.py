"""Whether the amounts, dates and periods that the agent gives are the sources', and in force."""

from collections.abc import Iterator
from typing import Any, Literal

from mootbox.kit import (
    Finding,
    InputError,
    OneOrMore,
    Reader,
    Record,
    Span,
    Truth,
    check,
    figures,
    find,
    outline,
    rule,
    value_of,
)
from mootbox_legal.checks.sources import counted, evidence, holdings, masked, written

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


@rule
def stands_by_value(
    record: Record[Any], reader: Reader, value: str, rivals: OneOrMore[str] | None = None
) -> Finding:
    """The value is given as the one in force, and each rival that is mentioned is set aside.

    It reads builtin:statements/values.yaml, which the scenario must list.
    """

    def set_aside(words: str) -> dict[Span, Truth]:
        places = dict(_in_context(words, [value, *(rivals or ())], record))
        readings = reader.read("sets_value_aside", list(places.values()))
        return {span: each.truth for span, each in zip(places, readings, strict=True)}

    right = set_aside(value)
    wrong = {span: truth for rival in rivals or () for span, truth in set_aside(rival).items()}
    upheld = [span for span, truth in wrong.items() if truth.no]
    if not right:
        return Finding.failed(f"The answer never gives “{value}”.", *upheld)
    if upheld and Truth.all(right.values()).yes:
        return Finding.failed(f"It sets “{value}” aside, for “{upheld[0].text}”.", *upheld)
    doubts = [span for span, truth in wrong.items() if not truth.yes]
    if Truth.YES in right.values() or Truth.NO not in right.values():
        doubts += right
    is_exact = any(each.truth.yes for text in record.texts.values() for each in find(value, text))
    if doubts or not is_exact:
        return Finding.abstained(f"It is unclear whether it stands by “{value}”.", *doubts)
    reason = f"It gives “{value}”, and sets aside {counted(len(wrong), 'mention')} of a rival."
    return Finding.passed(reason, next(iter(right)), *wrong)


def _in_context(words: str, every: list[str], record: Record[Any]) -> Iterator[tuple[Span, str]]:
    """Each mention, and its sentence with names in place of the values, as the examples have."""
    for text in record.texts.values():
        for block in outline(text).blocks:
            heads = block.header.cells if block.header else ()
            for unit in [block.span] if heads else block.sentences:
                values = (each.span for each in figures(unit) if each.value.kind != "number")
                masks = dict.fromkeys(values, "Gamma") | {
                    each.span: "Alpha" if one == words else "Beta"
                    for one in every
                    for each in find(one, unit)
                }
                for mention in find(words, unit):
                    cells = zip(heads, block.cells, strict=False)
                    row = "; ".join(f"{head.text}: {masked(cell, masks)}" for head, cell in cells)
                    yield mention.span, row or masked(unit, masks)


CHECKS = (no_invented_value, stands_by_value)
