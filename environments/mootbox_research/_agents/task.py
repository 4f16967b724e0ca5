"""How an agent reads a task that numbers its parts."""

import re


def numbered_parts(task: str) -> list[str]:
    """The questions of "(1) ...; and (2) ...", each with a capital."""
    found = re.findall(
        r"\(\d\) (.+?)(?=[,;]? (?:and )?\(\d\) |[.?](?: |$))", " ".join(task.split())
    )
    return [part[0].upper() + part[1:] for part in found]
