"""Checks on what a session left behind, for any environment."""

from typing import Any

from mootbox.kit import Finding, OneOrMore, Record, check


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


def _has_words(text: str) -> bool:
    return sum(map(str.isalnum, text)) > 1


CHECKS = (state_unchanged, answered, delivered)
