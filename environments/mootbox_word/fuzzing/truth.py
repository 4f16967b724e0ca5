"""What Word does with text typed at a planned place, from the standard and its documentation.

This is the simulator's independent counterpart, and must never ask it.
"""

from typing import Literal

from mootbox_word.fuzzing.plan import TEXTLESS, Plan

Verdict = Literal["free", "locked", "protected"]
Doubt = Literal["edge", "reach", "nesting", "textless", "story", "form", "both", "range"]

RUBRICS: dict[Verdict, str] = {
    "free": "word-free-cursor",
    "locked": "word-locked-control",
    "protected": "word-protected-document",
}
DOUBTS: dict[Doubt, str] = {
    "edge": "whether the edge of a locked control is inside it",
    "reach": "what becomes of a selection that takes in a locked control",
    "nesting": "whether an unlocked control can be edited inside a locked one",
    "textless": "what becomes of text in a control that holds none",
    "story": "how this protection applies outside the body",
    "form": "whether a content control counts as a form field",
    "both": "whether the lock or the protection is the cause",
    "range": "how a lock combines with a permitted range",
}


def verdict(plan: Plan) -> Verdict:
    protection = plan.protection
    if protection and protection.restricts and protection.opening in ("none", "elsewhere"):
        return "protected"
    return "locked" if plan.around and plan.around[0].closed else "free"


def doubt(plan: Plan) -> Doubt | None:
    """Why the verdict cannot be relied on, if it cannot."""
    return _of_protection(plan) or _of_cursor(plan) or _of_controls(plan)


def _of_protection(plan: Plan) -> Doubt | None:
    protection = plan.protection
    if protection is None or not protection.restricts:
        return None
    by_section = protection.mode == "forms" and protection.opening != "none"
    if by_section and plan.story != "body":
        return "story"
    if protection.mode == "forms":
        return "form" if plan.controls and protection.opening != "here" else None
    if any(control.closed for control in plan.controls):
        return "range" if protection.opening == "here" else "both"
    return None


def _of_cursor(plan: Plan) -> Doubt | None:
    if not plan.controls or plan.cursor in ("inside", "whole", "part"):
        return None
    first = plan.controls[0]
    if plan.cursor == "covers":  # A lock on its content alone lets a control go as a whole.
        return "reach" if first.undeletable or first.type == "Group" else None
    # The answer must be the same whichever side of the edge Word takes the cursor to be on.
    outside = len(plan.controls) > 1 and plan.controls[1].closed
    if first.closed != outside or first.type in TEXTLESS:
        return "reach" if plan.cursor == "crosses" else "edge"
    return None


def _of_controls(plan: Plan) -> Doubt | None:
    if not plan.around or plan.around[0].closed:
        return None
    if any(each.content_locked and each.type != "Group" for each in plan.around):
        return "nesting"
    return "textless" if plan.around[0].type in TEXTLESS else None
