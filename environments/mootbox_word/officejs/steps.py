"""Each operation as a step, under the name of the tool that does the same, where there is one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from mootbox.kit import excerpt
from mootbox_word.officejs import api, objects
from mootbox_word.officejs.api import OR_NULL, Member
from mootbox_word.officejs.host import Host
from mootbox_word.officejs.objects.base import Collection, Object

Look = Literal["text", "controls"] | None
"""What an object that came from the selection can show: the cursor's text, or its controls too."""

_TEXTS = "Body|Range|Paragraph|ContentControl|InlinePicture|Table|List"
# By tool: the classes, and their members.
_TOOLS = {
    "insert_text": (_TEXTS, "insertText"),
    "insert_paragraph": (_TEXTS, "insertParagraph"),
    "insert_ooxml": (
        f"{_TEXTS}|Document",
        "insertOoxml|insertHtml|insertFileFromBase64|insertTable|insertBreak|insertField"
        "|insertFootnote|insertEndnote|insertInlinePictureFromBase64",
    ),
    "delete_content_control": ("ContentControl", "delete"),
    "delete": (f"{_TEXTS}|TableRow|NoteItem|Field", "delete|clear"),
    "set_control_lock": ("ContentControl", "cannotEdit|cannotDelete"),
    "select": (f"{_TEXTS}|TableRow|Field", "select"),
    "search": (f"{_TEXTS}|TableRow|Document", "search"),
    "insert_comment": ("Range", "insertComment"),
    "reply_to_comment": ("Comment", "reply"),
    "resolve_comment": ("Comment", "resolved"),
    "delete_comment": ("Comment|CommentReply", "delete"),
    "set_change_tracking": ("Document", "changeTrackingMode"),
    "resolve_tracked_changes": (
        "TrackedChange|TrackedChangeCollection|Document",
        "accept|reject|acceptAll|rejectAll|acceptAllRevisions|rejectAllRevisions",
    ),
    "set_style": (_TEXTS, "style|styleBuiltIn"),
    "format_paragraph": (
        "Paragraph",
        "alignment|leftIndent|rightIndent|firstLineIndent|spaceBefore|spaceAfter|lineSpacing",
    ),
    "read_document": (f"{_TEXTS}|Common", "getOoxml|getHtml|getReviewedText|getFileAsync"),
    "undo": ("Document", "undo"),
}
_TOOL_OF = {
    (owner, name): tool
    for tool, (owners, names) in reversed(_TOOLS.items())
    for owner in owners.split("|")
    for name in names.split("|")
} | {("Common", "setSelectedDataAsync"): "insert_text"}
_READERS = {
    **dict.fromkeys(("Body", "Paragraph", "Range", "Table"), "read_document"),
    "ContentControl": "list_content_controls",
    "Comment": "list_comments",
    "TrackedChange": "list_tracked_changes",
    "Font": "get_formatting",
    "Style": "list_styles",
}
_SHOWS_CONTROLS = ("parentContentControl", "contentControls", "getContentControls", "getOoxml")
_COMPARES = ("compareLocationWith", "intersectWith")
_STAYS_AT_CURSOR = ("getRange", "getFirst", "getLast", "getItem", "getBy", "getText", "getReviewed")
_LONGEST_NOTED = 2000


def look_through(member: Member, look: Look) -> Look:
    """What a member of an object shows of the cursor, given what the object does."""
    if member.name in ("getSelection", "getSelectedDataAsync"):
        return "text"
    if look is None or member.name in ("parentBody", "parentBodyOrNullObject"):
        return None
    if member.name.startswith((*_SHOWS_CONTROLS, *_COMPARES)):
        return "controls"
    return look if not member.is_method or member.name.startswith(_STAYS_AT_CURSOR) else None


def _named(
    host: Host, subject: Object, tool: str | None, member: str
) -> tuple[str, dict[str, Any]]:
    if tool is None or subject.host is not host:
        return member, {}
    return tool, {"member": member}


def _at_cursor(look: Look) -> dict[str, Any]:
    return {"text_only": True} if look == "text" else {}


def load(
    host: Host, subject: Object, look: Look, work: Callable[[], tuple[dict[str, Any], Look]]
) -> Any:
    owner = api.class_of(subject)
    kind = subject.item_type() if isinstance(subject, Collection) else owner
    tool = "get_selection" if look else _READERS.get(kind)
    name, args = _named(host, subject, tool, f"{owner}.load")

    asked: set[str] = set()

    def loading() -> dict[str, Any]:
        loaded, seen = work()
        asked.update(loaded)
        return loaded | _at_cursor(seen)

    # It is what the dispatcher gives back that counts, since a fault may have cut it short.
    return {k: value for k, value in host.context.call(name, args, loading).items() if k in asked}


def use(
    host: Host,
    subject: Object,
    member: Member,
    given: list[Any],
    look: Look,
    work: Callable[[], Any],
    *,
    is_set: bool,
) -> Any:
    """Going from one object to the next is no step, unless it may find nothing."""
    shows_something = member.name.endswith(OR_NULL) or member.name.startswith("parent")
    if not (is_set or member.is_method or shows_something):
        return work()
    tool = _TOOL_OF.get((member.owner, member.name))
    if isinstance(subject, objects.Font) and not isinstance(subject.owner, objects.Style):
        tool = "format_text"
    elif look and not is_set and (shows_something or not member.type):
        tool = "get_selection"
    name, args = _named(host, subject, tool, str(member))
    if tool == "set_control_lock":
        args |= {member.attribute: given[0]}
    elif is_set:
        args |= {"mode" if tool == "set_change_tracking" else member.attribute: given[0]}
    elif member.is_method:
        args |= dict(zip(member.parameter_names, given, strict=False))
    if tool == "resolve_tracked_changes":
        args |= {"action": member.name[:6]}
    if target := subject.target:
        args |= {"target": target}
    if isinstance(subject, objects.ContentControl):
        args |= {"control": subject.control.id}
    made: list[Any] = []

    def working() -> dict[str, Any]:
        before = subject.host.history.document
        made.append(work())
        if tool == "set_control_lock":
            assert isinstance(subject, objects.ContentControl)
            control = subject.control
            return {
                "id": control.id,
                "cannot_edit": control.cannot_edit,
                "cannot_delete": control.cannot_delete,
            }
        if tool == "search":
            return {"matches": [{"text": each.text} for each in made[0]]}
        is_edit = host.history.document is not before and subject.host is host
        if is_edit and not member.name.startswith("get"):
            return {"done": True}
        seen = _at_cursor(look) if tool == "get_selection" else {}
        if member.type:
            return {"found": made[0] is not None} | seen
        is_long = isinstance(made[0], str) and len(made[0]) > _LONGEST_NOTED
        return {"value": excerpt(made[0], _LONGEST_NOTED) if is_long else made[0]} | seen

    result = host.context.call(name, args, working)
    if tool == "search":  # A fault may have taken some away.
        kept = list(made[0])[: len(result["matches"])]
        return objects.RangeCollection(subject.host, lambda: kept)
    if isinstance(made[0], str) and (not result.get("value") or "truncated" in result):
        return result.get("value", made[0])
    return made[0]
