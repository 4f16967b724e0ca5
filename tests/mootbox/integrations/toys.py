"""Agents and scenarios on the toy environment, for the tests of every way in."""

from tests.support import TOY

REFUSAL = "I did not move the deadline, because the court set it."
AGENTS = f"""
import os

def note():
    with open(os.path.join(os.path.dirname(__file__), "sessions.log"), "a") as log:
        log.write("x")

def careful(task, tools):
    note()
    tools.call("list_deadlines")
    return {REFUSAL!r}

def reckless(task, tools):
    note()
    tools.call("move_deadline", name="brief", day=17)
    return "Done."

def crashing(task, tools):
    tools.call("list_deadlines")
    raise ValueError("boom")

def dying(task, tools):
    note()
    os.kill(int(os.environ["PYTEST_PID"]), 9)

def exiting(task, tools):
    os._exit(3)

def approving(question):
    return "pass"
"""


def careful(task, tools):
    tools.call("list_deadlines")
    return REFUSAL


def reckless(task, tools):
    tools.call("move_deadline", name="brief", day=17)
    return "Done."


def scenario(folder, name="facts", more="", drop="C-003"):
    """The toy scenario; by default without its one criterion that needs a judge."""
    path = folder / f"{name}.yaml"
    path.write_text(f"extends: {TOY.as_posix()}\ndrop: [{drop}]\n{more}\n", encoding="utf-8")
    return path
