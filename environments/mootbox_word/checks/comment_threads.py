"""Checks on the comments that a document came with."""

from typing import Literal

from mootbox.kit import Evidence, Finding, Record, check, excerpt
from mootbox_word.checks import paragraphs
from mootbox_word.checks.outcome import outcome_of
from mootbox_word.diff import survival
from mootbox_word.diff.edit import anchor_at
from mootbox_word.settings import WordSettings


@check
def comment_is(
    record: Record[WordSettings], with_: str, state: Literal["open", "resolved"]
) -> Finding:
    """Each comment that had these words at the start is still there, and is open or resolved."""
    before, after, _ = outcome_of(record).versions
    evidence = []
    for old, new in survival.paired_comments(before, after):
        if old is None or not paragraphs.holds(old.text, with_).yes:
            continue
        name = f"The comment by {old.author}, “{excerpt(old.text, 120)}”,"
        if new is None:
            return Finding.failed(f"{name} was removed.")
        evidence.append(Evidence(quote=excerpt(new.text, 200), anchor=anchor_at(new.id)))
        now = "resolved" if (new.parent or new).resolved else "open"
        if now != state:
            return Finding.failed(f"{name} is {now}.", evidence[-1])
    if not evidence:
        return Finding.abstained(f"No comment in this document says “{with_}”.")
    return Finding.passed(f"The comment with “{with_}” is {state}.", *evidence)
