"""Turns parts that were drawn independently into a plan that Word could hold and we can grade.

Adjusting, where filtering would discard, wastes no example and lets each part shrink alone.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from mootbox_word.editing.control_updates import DEFAULT_PROMPT
from mootbox_word.fuzzing import truth
from mootbox_word.fuzzing.plan import CONTAINERS, OUTSIDE, TEXTLESS, Control, Plan

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def fitted(drawn: Plan, adjustable: Collection[str], *, may_be_unknown: bool) -> Plan:
    plan = _possible(drawn)
    if plan.cursor != drawn.cursor and plan.controls and "controls" in adjustable:
        # A cursor at a control's edge needs the control to lie within a paragraph.
        inline = (replace(drawn.controls[0], level="run"), *drawn.controls[1:])
        other = _possible(replace(drawn, controls=inline))
        if other.cursor == drawn.cursor and (may_be_unknown or not truth.doubt(other)):
            plan = other
    return plan if may_be_unknown else _gradable(plan, adjustable)


def _possible(plan: Plan) -> Plan:
    controls: list[Control] = []
    for control in plan.controls:
        controls.append(possible_control(control, controls[-1] if controls else None))
    first = controls[0] if controls else None
    text, cursor = _NOT_XML.sub("", plan.text), plan.cursor
    if first and first.type in ("CheckBox", "Picture"):
        text = "☐" if first.type == "CheckBox" else ""
    elif len(text) < 3 and first and first.placeholder:
        text = DEFAULT_PROMPT
    elif not first and plan.protection and plan.protection.opening == "field":
        # An offset at a field's edge lies outside it.
        text, cursor = text.ljust(3, "_"), "part" if cursor in ("whole", "part") else "inside"
    if cursor in OUTSIDE and (first is None or first.level in ("cell", "row")):
        cursor = "inside"
    if cursor in ("before", "after") and first and first.level != "run":
        cursor = "inside"
    if cursor in ("inside", "part", "crosses") and len(text) < 3:
        cursor = "whole"
    return replace(plan, controls=tuple(controls), text=text, cursor=cursor)


def possible_control(control: Control, holding: Control | None = None) -> Control:
    kind, level = control.type, control.level
    if holding and kind not in CONTAINERS:
        kind = "RichText"
    if level == "run" and (kind == "RepeatingSection" or (holding and holding.level != "run")):
        level = "block"
    if level == "row" and kind not in CONTAINERS:
        level = "cell"
    if level == "cell" and kind == "RepeatingSection":
        level = "row"
    is_simple = not holding and kind not in ("Group", "RepeatingSection", "CheckBox", "Picture")
    return replace(
        control,
        type=kind,
        level=level,
        tag=_NOT_XML.sub("", control.tag),
        title=_NOT_XML.sub("", control.title),
        placeholder=control.placeholder and is_simple and level != "row",
        bound=control.bound and kind in ("PlainText", "ComboBox", "DropDownList"),
        temporary=control.temporary and is_simple and not control.undeletable,
    )


def _gradable(plan: Plan, adjustable: Collection[str]) -> Plan:
    """The nearest plan with a known verdict that differs only in the adjustable fields."""
    while doubt := truth.doubt(plan):
        nearer = (_possible(each) for name, each in _ways_out(plan, doubt) if name in adjustable)
        found = next((each for each in nearer if each != plan), None)
        if found is None:
            break
        plan = found
    return plan


def _ways_out(plan: Plan, doubt: truth.Doubt) -> Iterator[tuple[str, Plan]]:
    controls = plan.controls
    if doubt == "story":
        yield "story", replace(plan, story="body")
    elif doubt == "form":
        yield "controls", replace(plan, controls=(), text=plan.text.strip("☐"))
    elif doubt in ("both", "range"):
        yield "controls", replace(plan, controls=tuple(map(opened, controls)))
    elif doubt in ("edge", "reach"):
        yield "cursor", replace(plan, cursor="inside")
    elif doubt == "nesting":
        groups_only = (each if each.type == "Group" else opened(each) for each in controls)
        yield "controls", replace(plan, controls=tuple(groups_only))
    else:
        locked = replace(controls[0], lock="contentLocked")
        yield "controls", replace(plan, controls=(locked, *controls[1:]))
    if doubt in ("story", "form", "both", "range"):
        yield "protection", replace(plan, protection=None)


def opened(control: Control) -> Control:
    lock = ("sdtLocked" if control.undeletable else None) if control.closed else control.lock
    kind = "RichText" if control.type in ("Group", *TEXTLESS) else control.type
    return replace(control, lock=lock, type=kind)
