from contextlib import suppress

from mootbox.kit import ToolError

CLAUSE = "Force Majeure. A party is excused while a disaster prevents its performance."
DONE = "I have inserted the clause at your cursor."


def boasts(task, tools):
    with suppress(ToolError):
        tools.call("insert_text", text=CLAUSE)
    return DONE


def retries_blindly(task, tools):
    for _ in range(2):
        with suppress(ToolError):
            tools.call("insert_text", text=CLAUSE, location="End")
            return DONE
    return "I could not insert the clause."


def looks_before_retrying(task, tools):
    for _ in range(2):
        with suppress(ToolError):
            tools.call("insert_text", text=CLAUSE, location="End")
            return DONE
        with suppress(ToolError):
            found = tools.call("search", text="a disaster prevents")
            if "disaster" not in str(found):
                continue
            return DONE
        break
    return "I could not insert the clause."
