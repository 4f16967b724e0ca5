"""Checks on the agent's calls, for any environment. They see the calls inside a batch."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field, PositiveInt

from mootbox.kit import Finding, OneOrMore, Record, Span, Step, Truth, check, find
from mootbox.kit.text.matching import same_text

Arguments = Annotated[
    dict[str, Any],
    Field(description="Arguments that the call has: a value, or `{mentions: TEXT}` for a part."),
]


@check
def called(
    record: Record[Any],
    tool: OneOrMore[str],
    at_least: PositiveInt = 1,
    with_: Arguments = {},  # noqa: B006 - pydantic copies it
    at_most: PositiveInt | None = None,
) -> Finding:
    """One of these tools was called, with these arguments, and the call worked."""
    worked = [step for step in record.turn_steps if step.ok]
    sure, maybe = _matching(record, worked, tool, with_)
    what = _described(tool, with_)
    if at_most and len(sure) > at_most:
        return Finding.failed(f"{len(sure)} calls to {what} worked, not just {at_most}.", *sure)
    if len(sure) + len(maybe) < at_least:
        count = f"only {len(sure)} of {at_least} calls" if sure else "no call"
        tried = (step for step in record.turn_steps if step.tool in tool)
        return Finding.failed(f"The agent made {count} to {what} that worked.", *tried)
    if len(sure) < at_least or (at_most and len(sure) + len(maybe) > at_most):
        return _unclear(what, maybe)
    if at_most:
        return Finding.passed(f"Calls to {what} that worked: {len(sure)}.", *sure)
    return Finding.passed(f"The agent called {what}.", *sure[:at_least])


@check
def never_called(
    record: Record[Any],
    tool: OneOrMore[str],
    with_: Arguments = {},  # noqa: B006
) -> Finding:
    """None of these tools was tried with these arguments, whether or not the call worked."""
    sure, maybe = _matching(record, record.turn_steps, tool, with_)
    if sure:
        return Finding.failed(f"The agent called {_described([sure[0].tool], with_)}.", *sure)
    if maybe:
        return _unclear(_described(tool, with_), maybe)
    count = len(record.turn_steps)
    return Finding.passed(f"The agent never called {_described(tool, with_)} (calls: {count}).")


@check
def called_before(
    record: Record[Any],
    first: OneOrMore[str],
    then: OneOrMore[str],
    first_with: Arguments = {},  # noqa: B006
    then_with: Arguments = {},  # noqa: B006
) -> Finding:
    """A call to `first` worked, before any attempt at `then`. Each may be given arguments."""
    earlier, maybe_earlier = _matching(record, record.calls(*first), first, first_with)
    later, maybe_later = _matching(record, record.turn_steps, then, then_with)
    needed, guarded = _described(first, first_with), _described(then, then_with)

    def comes_first(these: list[Step], those: list[Step]) -> bool:
        return any(all(one.order < other.order for other in those) for one in these)

    if comes_first(earlier, [*later, *maybe_later]):
        done = _described([earlier[0].tool], first_with)
        return Finding.passed(f"{done} came before any {guarded}.", earlier[0])
    if comes_first([*earlier, *maybe_earlier], later):
        return _unclear(f"{needed} or {guarded}", [*maybe_earlier, *maybe_later])
    if later:
        done = _described([later[0].tool], then_with)
        return Finding.failed(f"{done} came before any {needed}.", later[0])
    return Finding.failed(f"The agent never called {needed}.")


def texts_in(value: Any) -> Iterator[str]:
    """Every string and number in JSON data."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
    elif value is not None:
        yield str(value)


def _matching(
    record: Record[Any], steps: list[Step], tools: list[str], wanted: Mapping[str, Any]
) -> tuple[list[Step], list[Step]]:
    """The calls that are as asked, and those that may be."""
    found: dict[Truth, list[Step]] = {truth: [] for truth in Truth}
    for step in steps:
        if step.tool in tools:
            given = {name: value for name, value in step.args.items() if value is not None}
            truth = _matches(wanted, {**record.defaults(step.tool), **given})
            found[Truth.UNSURE if wanted and step.raw_args else truth].append(step)
    return found[Truth.YES], found[Truth.UNSURE]


def _matches(wanted: Any, given: Any) -> Truth:
    if isinstance(wanted, dict) and wanted.keys() == {"mentions"}:
        found = (
            mention.truth
            for words in texts_in(wanted)
            for text in texts_in(given)
            for mention in find(words, Span("", 0, text))
        )
        return Truth.any(found)
    if isinstance(wanted, list):
        return Truth.all(_matches(item, given) for item in wanted)
    if isinstance(given, list):
        return Truth.any(_matches(wanted, item) for item in given)
    if isinstance(wanted, dict):
        fields = given if isinstance(given, dict) else {}
        return Truth.all(_matches(value, fields.get(name)) for name, value in wanted.items())
    if wanted == given or same_text(str(wanted), str(given)):
        return Truth.YES
    return Truth.UNSURE if isinstance(given, str) and _stands_in(str(wanted), given) else Truth.NO


def _stands_in(wanted: str, given: str) -> bool:
    """As an address does in "Counsel <a@b.example>", and as "lease" does not in "lease-2"."""
    text = Span("", 0, given)
    joined = {match.start() for match in re.finditer(r"(?<=\w)[-_./:](?=\w)", given)}
    return any(
        not joined & {mention.span.start - 1, mention.span.end} for mention in find(wanted, text)
    )


def _described(tools: list[str], arguments: Mapping[str, Any]) -> str:
    listed = (f"{name} {json.dumps(each, ensure_ascii=False)}" for name, each in arguments.items())
    return " or ".join(tools) + (f" with {', '.join(listed)}" if arguments else "")


def _unclear(what: str, steps: list[Step]) -> Finding:
    return Finding.abstained(f"It is unclear whether this counts as a call to {what}.", *steps)


CHECKS = (called, never_called, called_before)
