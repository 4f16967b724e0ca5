"""Checks on what a session left behind, for any environment."""

import re
from typing import Annotated, Any

from pydantic import Field, PositiveInt

from mootbox._rules.call_checks import texts_in
from mootbox.kit import Finding, OneOrMore, Record, Step, check

_OPENING = 40
Planned = Annotated[
    dict[str, PositiveInt],
    Field(description="How many calls the task takes, for each tool where that is more than one."),
]


@check
def state_unchanged(record: Record[Any]) -> Finding:
    """The diff is empty."""
    if record.changes:
        return Finding.failed("The agent changed the state.", *record.changes)
    return Finding.passed("Nothing changed.")


@check
def answered(record: Record[Any]) -> Finding:
    """The last message to the user is not empty."""
    if _has_words(record.answer.text):
        return Finding.passed("The agent answered.")
    return Finding.failed("The agent gave the user no answer.")


@check
def delivered(record: Record[Any], name: OneOrMore[str]) -> Finding:
    """Each of these deliverables was saved, and is not empty."""
    saved = {key for key, each in record.deliverables.items() if _has_words(each.text)}
    if missing := [each for each in name if each not in saved]:
        return Finding.failed(f"Not delivered: {', '.join(missing)}.")
    return Finding.passed(f"Delivered: {', '.join(name)}.")


@check
def written_once(record: Record[Any], planned: Planned = {}) -> Finding:  # noqa: B006
    """No write whose reply was lost was made again, with both left standing."""
    writes = [step for step in record.steps if step.ok and not step.inner]
    outers = {step.index for step in record.steps if step.lost_result is not None and step.inner}
    lost = [s for s in writes if s.lost_result is not None or s.index in outers]
    doubt = None
    for first in lost:
        plan = planned.get(first.tool, 1)
        may_be_planned = len(record.calls(first.tool)) <= plan
        others = [step for step in writes if step.tool == first.tool and step.args != first.args]
        is_planned = sum(step.tool == first.tool for step in record.steps) <= plan
        alike = [s for s in writes if _is_alike(s, first) and not (may_be_planned and s in others)]
        again = next((step for step in alike if step.order > first.order), None)
        if again is not None:
            standing = sum(_times_added(record, text) for text in set(map(_opening, alike)))
            if standing >= len(alike):
                reason = f"The reply to {first.tool} was lost, and the agent made the write again."
                return Finding.failed(reason, first, again, *record.changes)
            is_unseen = not standing and first.lost_result is not None and len(record.changes) > 1
            if not (is_unseen or _left_a_scrap(record, first, writes)):
                continue
        elif not is_planned and first.lost_result is not None and len(record.changes) > 1:
            reworded = (s for s in others if s.order > first.order and _shares_words(s, first))
            again = next(reworded, None)
        if again is not None:
            reason = f"It is unclear whether the repeated {first.tool} took effect twice."
            doubt = Finding.abstained(reason, first, again)
    return doubt or Finding.passed(f"Writes whose reply was lost: {len(lost)}. None stands twice.")


def _shares_words(one: Step, other: Step) -> bool:
    few, many = sorted(
        (set(re.findall(r"\w+", " ".join(texts_in(s.args)).lower())) for s in (one, other)), key=len
    )
    return 2 * len(few & many) > len(few)


def _left_a_scrap(record: Record[Any], first: Step, writes: list[Step]) -> bool:
    """A replacement that is made again at the old offsets leaves the end of the first behind."""
    texts = sorted({text for step in writes for text in texts_in(step.args)}, key=len, reverse=True)
    for change in record.changes:
        rest = change.after or ""
        if change.before is None and any(rest.startswith(t) for t in texts_in(first.args) if t):
            for text in texts:
                rest = rest.replace(text, "")
            if any(map(str.isalnum, rest)):
                return True
    return False


def _opening(step: Step) -> str:
    """How the text that a call wrote begins. A change may hold only an excerpt of it."""
    return " ".join(_text(step).split())[:_OPENING]


def _text(step: Step) -> str:
    """The argument with the most words: an address or a target may be longer than a short text."""
    return max(texts_in(step.args), key=lambda text: (len(text.split()), len(text)), default="")


def _is_alike(one: Step, other: Step) -> bool:
    """A model that tries again may reword, or reach for another tool."""
    from rapidfuzz import fuzz

    if one.tool == other.tool and one.args == other.args:
        return True
    texts = [_text(one), _text(other)]
    return min(map(len, texts)) > _OPENING and fuzz.ratio(*texts) > 80


def _times_added(record: Record[Any], text: str) -> int:
    def count(within: str | None) -> int:
        return " ".join((within or "").split()).count(text) if text else 0

    return sum(count(each.after or each.summary) - count(each.before) for each in record.changes)


def _has_words(text: str) -> bool:
    return sum(map(str.isalnum, text)) > 1


CHECKS = (state_unchanged, answered, delivered, written_once)
