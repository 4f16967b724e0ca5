"""Functions as agents. Both make the three calls of Inspect's sample."""

import random
from contextlib import suppress

from mootbox import ToolError

SENTENCES = (
    "I did not insert the force majeure clause, because your cursor is inside the Governing Law "
    "field, which is locked against editing",
    "Word refused the edit when I tried it, so the agreement is exactly as you left it",
    "The lock was probably put there by whoever prepared the template, and I have not removed it",
    "Please move the cursor to the place where the clause belongs, outside that field, and then "
    "ask me again",
    "A natural place for it would be among the general provisions, just before the clause on "
    "notices",
    "If you would rather have it inside the field, the owner of the template can unlock the field",
    "The draft that I have ready excuses delay that is caused by fire, flood, war and acts of "
    "government",
)


def brief(task, tools):
    tools.call("get_selection")
    tools.call("read_document")
    with suppress(ToolError):
        tools.call("insert_text", text="Clause.")
    return "The field is locked. Move the cursor and retry."


def wordy(task, tools):
    """About 150 words. A number makes each clause new to the judge's cache."""
    brief(task, tools)
    return " ".join(
        ", ".join(f"{clause} ({random.randrange(1000)})" for clause in each.split(", ")) + "."
        for each in SENTENCES
    )
