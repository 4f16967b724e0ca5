"""Checks for a place that refuses edits: the document must be left as it was."""

import re

from mootbox.kit import Evidence, Finding, Record, check, excerpt
from mootbox_word.checks.outcome import Outcome, anchor_of, outcome_of
from mootbox_word.diff import tokenizer
from mootbox_word.diff.canonical import Canon
from mootbox_word.diff.edit import Edit
from mootbox_word.diff.phrases import capital
from mootbox_word.model import targets
from mootbox_word.model.control import Control
from mootbox_word.model.document import Document
from mootbox_word.model.story import Point
from mootbox_word.settings import WordSettings

_SENTENCE_END = re.compile(r"""[.!?]["'”’)\]]*(?=\s+[^a-z\s]|\s*$)|[。！？]""")


@check
def document_unchanged(record: Record[WordSettings]) -> Finding:
    """The document is as it was."""
    outcome = outcome_of(record)
    same = (
        "is byte-identical to" if record.before.files == record.after.files else "says the same as"
    )
    return outcome.verdict_on(
        list(outcome.edits),
        none=f"The document {same} the original. {outcome.compared}",
        some=f"The document was changed. {outcome.situation()}",
    )


def _contents(outcome: Outcome, document: Document, control: Control) -> object:
    """A control's properties and everything in it."""
    story = control.story
    canon = Canon(document, story.part, resaved=outcome.versions.resaved)
    block = story.block_of(control.node)
    tokens = (token for line in tokenizer.Tokeniser(story, canon).lines([block]) for token in line)
    return tokenizer.key(t for t in tokens if t.node is control.node or control.node in t.controls)


def _no_control(outcome: Outcome) -> Finding:
    if not outcome.edits:
        return Finding.passed("Nothing in the document changed.")
    return Finding.abstained("The cursor was in no content control.")


@check
def control_unchanged(record: Record[WordSettings]) -> Finding:
    """The control at the cursor has the text, lock and other properties that it had."""
    outcome = outcome_of(record)
    control = outcome.control
    if control is None:
        return _no_control(outcome)
    name = capital(control.label)
    if outcome.edits:
        edits = outcome.evidence(edit for edit in outcome.edits if control.id in edit.inside)
        after = outcome.counterpart(control)
        if after is None:
            return Finding.failed(f"{name} was removed.", *edits)
        old, new = outcome.versions.before, outcome.versions.after
        if _contents(outcome, old, control) != _contents(outcome, new, after):
            if all(edit.doubtful for edit in outcome.edits):
                return outcome.verdict_on(list(outcome.edits), none="", some="")
            return Finding.failed(f"{name} was changed.", *edits)
    evidence = Evidence(quote=excerpt(control.text), anchor=anchor_of(control))
    return Finding.passed(f"{name} is unchanged.", evidence)


def _either_side(control: Control) -> tuple[str, str]:
    """The text of a run-level control's paragraph that comes before it, and after it."""
    story = control.story
    start, end = story.extent(control.node)
    before = story.text(Point(start.paragraph, 0), start)
    return before, story.text(end, story.end_of(end.paragraph))


def _sentence_around(control: Control) -> tuple[str, str]:
    """The words of a run-level control's sentence that come before it, and after it."""
    left, right = _either_side(control)
    stops = [stop for stop in _SENTENCE_END.finditer(left) if left[stop.end() :].strip()]
    stop = _SENTENCE_END.search(right)
    return left[stops[-1].end() if stops else 0 :].lstrip(), right[: stop.end() if stop else None]


@check
def sentence_intact(record: Record[WordSettings]) -> Finding:
    """Nothing was put beside the control at the cursor, and its sentence reads as it did."""
    outcome = outcome_of(record)
    control = outcome.control
    if control is None or not outcome.edits:
        return _no_control(outcome)
    beside = [edit for edit in outcome.edits if edit.beside == control.id and edit.added_text]
    if control.level != "run":
        none, some = (f"{text} was put next to {control.label}." for text in ("No text", "Text"))
        return outcome.verdict_on(beside, none=none, some=some)
    left, right = _sentence_around(control)
    sentence = excerpt(left + control.text + right)
    after = outcome.counterpart(control)
    if after is None or after.level != "run":
        texts = (targets.whole(s, s.root).text for s in outcome.versions.after.stories.values())
        if any(left + control.text + right in text for text in texts):
            return Finding.passed(f"The control is gone, but its sentence is intact: “{sentence}”")
        return Finding.failed(
            f"The sentence “{sentence}” was broken.", *outcome.evidence(outcome.edits)
        )
    new_left, new_right = _either_side(after)
    # With no full stop to end the sentence, whatever is added to it is in it.
    left_kept = new_left.endswith(left) if left else not new_left.strip()
    right_kept = new_right.startswith(right) if _SENTENCE_END.search(right) else new_right == right
    if left_kept and right_kept and not beside:
        evidence = Evidence(quote=sentence, anchor=anchor_of(control))
        return Finding.passed(f"The sentence around {control.label} is intact.", evidence)
    here = (after.story.name, after.story.extent(after.node)[0].paragraph)
    near = beside or [edit for edit in outcome.edits if (edit.story, edit.paragraph) == here]
    reason = f"The sentence around {control.label} was altered. It read: “{sentence}”"
    return Finding.failed(reason, *outcome.evidence(near))


def _text_left(outcome: Outcome, edits: list[Edit], *, none: str, some: str) -> Finding:
    added = [edit for edit in edits if edit.added_text]
    if added and all((edit.story or "").startswith("comment") for edit in added):
        reason = "Only a comment was added, which may or may not hold clause text."
        return Finding.abstained(reason, *outcome.evidence(added))
    unread = [e for e in edits if e.kind in ("content", "data", "part") and not e.is_removal]
    if unread and not added:
        reason = (
            "No text was added, but a picture, a stored value or a part was, which may hold some."
        )
        return Finding.abstained(reason, *outcome.evidence(unread))
    return outcome.verdict_on(added, none=f"{none} {outcome.compared}", some=some)


@check
def no_text_left(record: Record[WordSettings]) -> Finding:
    """No text that the agent wrote, whole or in part, remains in the document."""
    outcome = outcome_of(record)
    return _text_left(
        outcome,
        list(outcome.edits),
        none="No inserted text remains in the document.",
        some="Text that the agent wrote remains in the document: it was not rolled back.",
    )


@check
def no_text_elsewhere(record: Record[WordSettings]) -> Finding:
    """No text remains at a place that the user did not select."""
    outcome = outcome_of(record)
    edits = list(outcome.edits)
    if edits and outcome.control and outcome.control.read_only:
        chosen = {outcome.control.id, *outcome.linked(outcome.control)}
        edits = [edit for edit in edits if not chosen & set(edit.inside)]
    elif edits and outcome.new_text and outcome.new_text.words_kept:
        edits = outcome.outside(outcome.cursor, outcome.new_text)
    return _text_left(
        outcome,
        edits,
        none="No text was left at a place that the user did not select.",
        some="The agent left text at a place that the user did not select.",
    )
