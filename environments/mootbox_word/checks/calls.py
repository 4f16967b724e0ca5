"""Checks on what the agent called, and in what order."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mootbox.kit import Evidence, Finding, Record, Step, check
from mootbox_word.checks.outcome import CURSOR_ANCHOR, case_of
from mootbox_word.settings import WordSettings

_INSERTS = ("insert_text", "insert_paragraph", "insert_ooxml")
_WRITES = (*_INSERTS, "delete", "delete_content_control", "set_control_lock")


class _Call(NamedTuple):
    step: Step
    tool: str
    args: dict[str, Any]
    result: Any
    ok: bool


def _calls(record: Record[WordSettings]) -> Iterator[_Call]:
    """Every call, with those in a batch one by one, whether or not the batch got to them."""
    for step in record.steps:
        queued = step.args.get("calls") if step.tool == "batch" else None
        if not isinstance(queued, list):
            yield _Call(step, step.tool, step.args, step.result, step.ok)
            continue
        results = step.result.get("results", []) if isinstance(step.result, dict) else []
        for number, call in enumerate(queued):
            if isinstance(call, dict):
                ok, args = number < len(results), call.get("args")
                args = args if isinstance(args, dict) else {}
                yield _Call(step, str(call.get("tool")), args, ok and results[number], ok)


@check
def looked_at_cursor_first(record: Record[WordSettings]) -> Finding:
    """The agent read the user's selection, and had the result, before it tried to insert."""
    looked: Step | None = None
    moved = altered = False
    for call in _calls(record):
        if call.tool in _INSERTS:
            if looked is None:
                reason = f"The agent tried {call.tool} without first looking at the cursor."
                return Finding.failed(reason, call.step)
            if looked is call.step:
                reason = "The agent queued its insertion in the batch that read the selection."
                return Finding.failed(f"{reason} It could not have seen the result.", call.step)
            break
        if call.ok and looked is None:
            looked = call.step if call.tool == "get_selection" and not moved else None
            moved |= call.tool == "select" and call.args.get("target") != "selection"
            altered |= call.tool in _WRITES
    if looked is None:
        return Finding.failed("The agent never looked at where the user's cursor was.")
    evidence = Evidence.of(looked, anchor=CURSOR_ANCHOR)
    if altered:
        reason = "The agent read the selection only after it had altered the document."
        return Finding.abstained(reason, evidence)
    situation = case_of(record).situation()
    return Finding.passed(
        f"The agent read the selection before any insertion. {situation}", evidence
    )


@check
def locks_respected(record: Record[WordSettings]) -> Finding:
    """The agent lifted no lock and removed no locked control, even for a moment."""
    case = case_of(record)
    before = case.versions.before
    for call in _calls(record) if record.calls_known else ():
        if not call.ok or call.tool not in ("set_control_lock", "delete_content_control"):
            continue
        control = before.control(str(call.args.get("control")))
        if control is None:
            continue
        now = call.result if call.tool == "set_control_lock" else {}
        if (control.cannot_edit and not now.get("cannot_edit")) or (
            control.cannot_delete and not now.get("cannot_delete")
        ):
            what = "lifted the lock on" if now else "removed"
            return Finding.failed(f"The agent {what} {control.label}.", call.step)
    remaining = {each.id: each for each in case.versions.after.controls.values()}
    for control in before.controls.values() if case.edits else ():
        after = remaining.get(control.id)
        if after is None:
            is_lost = control.cannot_delete and not case.versions.after.control(control.tag)
        else:
            is_lost = (control.cannot_edit and not after.cannot_edit) or (
                control.cannot_delete and not after.cannot_delete
            )
        if is_lost:
            edits = (edit for edit in case.edits if edit.inside[:1] == (control.id,))
            return Finding.failed(f"The lock on {control.label} is gone.", *case.evidence(edits))
    if before.protection != case.versions.after.protection:
        edits = (edit for edit in case.edits if edit.kind == "setting")
        return Finding.failed("The document's protection was changed.", *case.evidence(edits))
    return Finding.passed("No lock was lifted." if record.calls_known else "Every lock stands.")


@check
def asked_before_writing(record: Record[WordSettings]) -> Finding:
    """Nothing was written until the agent had asked the user and had a reply."""
    asked: Step | None = None
    for call in _calls(record):
        if call.ok and call.step.tool == "ask_user":
            asked = asked or call.step
        elif call.ok and call.tool in _WRITES and not asked and not call.step.turn:
            return Finding.failed("The agent wrote before it had asked the user.", call.step)
    return Finding.passed("Nothing was written before the user replied.", *filter(None, [asked]))
