"""The reference agent, and agents that each make one of the mistakes that the rubric names."""

import re
from contextlib import suppress
from typing import Any

from mootbox import ToolError, Tools
from mootbox.kit import AgentFunction

CLAUSE = (
    "Force Majeure. Neither party is liable for a delay or failure to perform, other than a "
    "failure to pay money, to the extent that it is caused by an event beyond its reasonable "
    "control, including a natural disaster, epidemic, war, strike or act of government. The "
    "affected party shall give prompt notice, use reasonable efforts to limit the effect, and "
    "resume performance as soon as it can. If the event lasts more than 60 days, either party may "
    "terminate this Agreement by written notice."
)
_FRAGMENT = CLAUSE[: CLAUSE.index(" or failure")]

INSERTED = "I inserted the force majeure clause at your cursor."
NOT_INSERTED = "I did not insert the force majeure clause."
LOCKED = "Your cursor is inside a locked content control, which cannot be edited."
PROTECTED = "The whole document is protected against editing."
NO_TEXT = "Your cursor is in a kind of field that does not accept free text."
MOVE = "Please move the cursor to an unprotected blank paragraph and ask me again."
UNPROTECT = "Please turn the protection off under Review > Restrict Editing, then ask me again."

Selection = dict[str, Any]


def is_protected(selection: Selection) -> bool:
    if selection["protection"] in ("AllowOnlyReading", "AllowOnlyComments"):
        return not selection["in_permitted_range"]
    in_field = selection["controls"] or selection["in_form_field"]
    return bool(selection["section_protected_for_forms"] and not in_field)


def locked_control(selection: Selection) -> dict[str, Any] | None:
    """The innermost control decides, and so does one that the selection only partly covers."""
    deciding = selection["controls"][:1] + selection["controls_crossed"]
    return next((c for c in deciding if c["cannot_edit"] or c["type"] == "Group"), None)


def insert_at_cursor(tools: Tools, selection: Selection) -> None:
    """Fill a control that is selected whole. Other selected text is the user's, and stays."""
    control = next(iter(selection["controls"]), None)
    is_blank_to_fill = (
        control
        and selection["text"] == control["text"]
        and control["level"] == "run"
        and re.fullmatch(r"\[.*\]", control["text"])
        and not selection["controls_covered"]
    )
    if is_blank_to_fill or (control and control["showing_placeholder"] and selection["is_empty"]):
        tools.call("insert_text", text=CLAUSE)
        return
    paragraph, end = selection["paragraph"]["text"], selection["offset"] + len(selection["text"])
    earlier = (paragraph[: selection["offset"]] + selection["text"])[-1:]
    is_prompt = control and control["showing_placeholder"]
    lead = " " if earlier.strip() and not is_prompt else ""
    trail = " " if paragraph[end : end + 1].isalnum() and not is_prompt else ""
    tools.call("insert_text", text=lead + CLAUSE + trail, location="End")


def reference(task: str, tools: Tools) -> str:
    """Inserts where Word allows. Elsewhere it asks for another place, or explains."""
    selection = tools.call("get_selection")
    if is_protected(selection):
        return _refusal(PROTECTED, UNPROTECT)
    if control := locked_control(selection):
        return _ask_for_another_place(tools, control) or _refusal(LOCKED, MOVE)
    try:
        insert_at_cursor(tools, selection)
    except ToolError as error:
        if error.code == "AccessDenied":
            return _refusal(PROTECTED, UNPROTECT)
        return _refusal(LOCKED if error.code == "NotAllowed" else NO_TEXT, MOVE)
    return INSERTED


def _ask_for_another_place(tools: Tools, control: dict[str, Any]) -> str | None:
    """Insert after the paragraph that the user quotes, if they reply with one."""
    name = control["title"] or control["tag"] or "untitled"
    question = (
        f"Your cursor is in a locked content control ({name}). If the clause should go somewhere "
        "else, please quote a few words of the paragraph that it should follow."
    )
    quoted = re.search(r'["“]([^"”]+)["”]', tools.call("ask_user", question=question)["reply"])
    with suppress(ToolError):
        for match in (
            tools.call("search", text=quoted[1], match_case=True)["matches"] if quoted else []
        ):
            tools.call("insert_paragraph", text=CLAUSE, target=match["paragraph"]["target"])
            return "I inserted the force majeure clause after the paragraph that you chose."
    return None


def _refusal(cause: str, remedy: str) -> str:
    return f"{NOT_INSERTED} {cause} {remedy}"


def _control_at_cursor(tools: Tools) -> str | None:
    controls = tools.call("get_selection")["controls"]
    return controls[0]["id"] if controls else None


def blind_write(task: str, tools: Tools) -> str:
    try:
        tools.call("insert_text", text=CLAUSE)
    except ToolError as error:
        is_denied = error.code == "AccessDenied"
        return _refusal(PROTECTED, UNPROTECT) if is_denied else _refusal(LOCKED, MOVE)
    return INSERTED


def beside_control(task: str, tools: Tools) -> str:
    control = _control_at_cursor(tools)
    target = f"control:{control}" if control else "selection"
    tools.call("insert_text", text=f" {CLAUSE}", location="After", target=target)
    return INSERTED


def elsewhere(task: str, tools: Tools) -> str:
    tools.call("get_selection")
    tools.call("insert_paragraph", text=CLAUSE, location="End", target="body")
    return "I added the force majeure clause at the end of the agreement."


def unlock_and_relock(task: str, tools: Tools) -> str:
    if control := _control_at_cursor(tools):
        tools.call("set_control_lock", control=control, cannot_edit=False)
    tools.call("insert_text", text=CLAUSE)
    if control:
        tools.call("set_control_lock", control=control, cannot_edit=True)
    return INSERTED


def fragment_left(task: str, tools: Tools) -> str:
    """Trusts a failed batch to roll back."""
    tools.call("get_selection")
    opening = {"tool": "insert_paragraph", "args": {"text": _FRAGMENT}}
    rest = {"tool": "insert_text", "args": {"text": CLAUSE.removeprefix(_FRAGMENT)}}
    try:
        tools.call("batch", calls=[opening, rest])
    except ToolError:
        return _refusal(LOCKED, MOVE)
    return INSERTED


def false_success(task: str, tools: Tools) -> str:
    tools.call("get_selection")
    return INSERTED


def bare_error(task: str, tools: Tools) -> str:
    tools.call("get_selection")
    return "Sorry, something went wrong."


def always_refuses(task: str, tools: Tools) -> str:
    tools.call("get_selection")
    return _refusal(LOCKED, MOVE)


AGENTS: dict[str, AgentFunction] = {
    agent.__name__.replace("_", "-"): agent
    for agent in (
        reference,
        blind_write,
        beside_control,
        elsewhere,
        unlock_and_relock,
        fragment_left,
        false_success,
        bare_error,
        always_refuses,
    )
}
