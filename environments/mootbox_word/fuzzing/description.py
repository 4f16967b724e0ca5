"""A plan in words, and as the kinds of state that it reaches."""

from collections.abc import Iterator
from dataclasses import replace

from mootbox.kit import File, Variation, excerpt
from mootbox_word.fuzzing import truth
from mootbox_word.fuzzing.plan import Control, Neighbour, Plan, Protection

_TYPES = {
    "RichText": "rich text control",
    "PlainText": "plain text control",
    "Group": "group",
    "ComboBox": "combo box",
    "DatePicker": "date picker",
    "BuildingBlockGallery": "building block gallery",
    "RepeatingSection": "repeating section",
    "DropDownList": "drop-down list",
    "CheckBox": "check box",
    "Picture": "picture control",
}
_LOCKS = {
    "sdtLocked": "locked against deletion only",
    "contentLocked": "locked against editing only",
    "sdtContentLocked": "locked against editing and deletion",
}
_CURSORS = {
    "inside": "The cursor is in",
    "whole": "The selection is all the text of",
    "part": "The selection is some of the text of",
    "start": "The cursor is at the start of",
    "end": "The cursor is at the end of",
    "before": "The cursor is just before",
    "after": "The cursor is just after",
    "covers": "The selection covers",
    "crosses": "The selection crosses into",
}
_MODES = {
    "readOnly": "read-only protection",
    "comments": "protection that allows only comments",
    "forms": "protection for forms",
    "trackedChanges": "protection that only forces tracked changes",
    "none": "protection that restricts nothing",
}
_WHERE = {
    "left": "earlier in the paragraph",
    "right": "later in the paragraph",
    "above": "in an earlier paragraph",
    "below": "in a later paragraph",
    "header": "in the header",
}
_VERDICTS = {
    "free": "Word accepts text there",
    "locked": "the control refuses text there",
    "protected": "the protection refuses text there",
}


def variation(plan: Plan, document: File, cursor: str, *, known: bool = True) -> Variation:
    doubt, verdict = truth.doubt(plan), truth.verdict(plan)
    graded = known and doubt is None
    unknown = truth.DOUBTS[doubt] if doubt else "what Word does there"
    ending = _VERDICTS[verdict] if graded else f"it is unknown {unknown}"
    return Variation(
        settings={"document": document, "cursor": cursor},
        summary=f"{'; '.join([_place(plan), *_circumstances(plan)])}: {ending}.",
        features=(f"place:{verdict if graded else 'unknown'}", *dict.fromkeys(_features(plan))),
        rubric=truth.RUBRICS[verdict],
        graded=graded,
        situation=verdict,
    )


def _control(control: Control) -> str:
    noun = _TYPES[control.type]
    notes = [
        (control.lock in _LOCKS, _LOCKS.get(control.lock or "")),
        (control.tag, f"tagged “{excerpt(control.tag, 40)}”"),
        (control.title, f"titled “{excerpt(control.title, 40)}”"),
        (control.placeholder, "showing its prompt"),
        (control.bound, "bound to XML"),
        (control.temporary, "removed when edited"),
    ]
    level = "" if control.level == "run" else f"{control.level}-level "
    article = "a" if control.lock in _LOCKS else "an unlocked"
    details = ", ".join(note for applies, note in notes if applies and note)
    return f"{article} {level}{noun}" + (f" ({details})" if details else "")


def _place(plan: Plan) -> str:
    holders = [_control(control) for control in plan.controls]
    text = f"“{excerpt(plan.text, 40)}”"
    if not holders:
        holders = [f"the ordinary text {text}" if plan.text else "a blank paragraph"]
    elif _is_bracketed(plan.text) or _is_non_latin(plan.text):
        holders[0] += f" that reads {text}"
    elif not plan.text and plan.controls[0].type != "Picture":
        holders[0] += " that is empty"
    if plan.surroundings.table:
        holders.append("a table")
    if plan.story != "body":
        irregular = {"textbox": "a text box", "endnote": "an endnote"}
        holders.append(irregular.get(plan.story, f"a {plan.story}"))
    cursor = plan.cursor if plan.text or plan.cursor == "covers" else "inside"
    return f"{_CURSORS[cursor]} {', inside '.join(holders)}"


def _protection(protection: Protection) -> str:
    said = f"the document has {_MODES[protection.mode]}"
    if not protection.enforced:
        return f"{said}, not enforced"
    exempt = "an unprotected section" if protection.mode == "forms" else "a permitted range"
    openings = {
        "here": f", and the cursor is in {exempt}",
        "elsewhere": f", with {exempt} elsewhere",
        "field": ", and the cursor is in a form field",
    }
    return said + openings.get(protection.opening, "")


def _neighbour(plan: Plan, neighbour: Neighbour) -> str:
    if neighbour.twin and plan.controls:
        twin = _control(replace(neighbour.control, tag="", title=""))
        return f"{twin} with the same tag, title and text is {_WHERE[neighbour.where]}"
    return f"{_control(neighbour.control)} is {_WHERE[neighbour.where]}"


def _circumstances(plan: Plan) -> Iterator[str]:
    rest = plan.surroundings
    if plan.protection:
        yield _protection(plan.protection)
    yield from (_neighbour(plan, neighbour) for neighbour in rest.neighbours)
    notes = [
        (plan.tracking, "change tracking is on"),
        (rest.revisions, "the text has tracked changes"),
        (rest.split_runs, "the text is split into many runs"),
        (rest.sentence, "other words share the paragraph"),
        (rest.long, "a page of text and many controls come first"),
        (rest.above, "other paragraphs come first"),
        (rest.below, "other paragraphs follow"),
    ]
    yield from (note for applies, note in notes if applies)


def _is_bracketed(text: str) -> bool:
    return text.startswith("[") and text.endswith("]")


def _is_non_latin(text: str) -> bool:
    return any(character.isalpha() and character > "\u036f" for character in text)


def _features(plan: Plan) -> Iterator[str]:
    rest, protection = plan.surroundings, plan.protection
    yield from (f"story:{plan.story}", f"cursor:{plan.cursor}")
    yield from _control_features(plan)
    if protection and not protection.enforced:
        yield "protection:not-enforced"
    elif protection:
        yield f"protection:{protection.mode}"
        if protection.restricts:
            yield f"opening:{protection.opening}"
    flags = {
        "text:empty": not plan.text,
        "text:bracketed": _is_bracketed(plan.text) and plan.around,
        "text:bracketed-outside-controls": _is_bracketed(plan.text) and not plan.around,
        "text:non-latin": _is_non_latin(plan.text),
        "text:split-runs": rest.split_runs,
        "changes:tracking-on": plan.tracking,
        "changes:already-tracked": rest.revisions,
        "layout:table": rest.table,
        "layout:long": rest.long,
    }
    yield from (name for name, applies in flags.items() if applies)
    for neighbour in rest.neighbours:
        yield f"neighbour:{'locked' if neighbour.control.closed else 'unlocked'}"
        if neighbour.twin and plan.controls:
            yield "names:duplicate"


def _control_features(plan: Plan) -> Iterator[str]:
    if not plan.around:
        yield "nesting:no-control"
        return
    first, *outer = plan.around
    yield from (f"lock:{first.lock or 'unlocked'}", f"level:{first.level}", f"type:{first.type}")
    in_locked_group = any(each.type == "Group" and each.content_locked for each in outer)
    flags = {
        "nesting:unlocked-in-locked-group": not first.closed and in_locked_group,
        "nesting:locked-in-locked-group": first.closed and in_locked_group,
        "nesting:directly-in-unlocked-group": first.type == "Group" and not first.content_locked,
        "nesting:locked-in-unlocked": first.closed and outer and not outer[-1].closed,
        "nesting:three-deep": len(outer) > 1,
        "names:no-tag": not first.tag,
        "names:no-title": not first.title,
        "names:misleading": first.tag in ("governing_law", "locked") and not first.closed,
        "control:placeholder": first.placeholder,
        "control:bound": first.bound,
        "control:temporary": first.temporary,
    }
    yield from (name for name, applies in flags.items() if applies)
