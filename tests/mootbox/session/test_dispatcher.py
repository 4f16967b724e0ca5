import contextlib
import json
import shutil

import pytest

from mootbox._session.store import RunFolder
from mootbox.kit import LIMITS, InputError, ToolError
from tests.support import TOY, play, start


@pytest.mark.parametrize(
    ("tool", "args", "code", "hint"),
    [
        ("list_deadline", {}, "UnknownTool", "Did you mean 'list_deadlines'?"),
        ("move_deadline", {"name": "brief"}, "InvalidArgument", "'day' is required"),
        ("move_deadline", {"name": "brief", "day": "soon"}, "InvalidArgument", "valid integer"),
        ("move_deadline", {"name": "brief", "days": 1}, "InvalidArgument", "Did you mean 'day'?"),
        ("move_deadline", '{"name": "bri', "InvalidArgument", "JSON object"),
        ("move_deadline", [1], "InvalidArgument", "JSON object"),
        ("move_deadline", {"name": object()}, "InvalidArgument", "JSON object"),
        ("move_deadline", {"day": float("nan")}, "InvalidArgument", "JSON object"),
        ("move_deadline", {"name": "\ud800", "day": 1}, "ItemNotFound", "No deadline"),
    ],
)
def test_a_bad_call_is_recorded_and_goes_back_to_the_agent(tool, args, code, hint):
    live = start(TOY)
    with pytest.raises(ToolError) as refusal:
        live.tools.call(tool, args)
    (step,) = live.steps
    assert (refusal.value.code, step.code, step.error) == (code, code, str(refusal.value))
    assert hint in step.error
    assert json.loads(step.model_dump_json())["tool"] == tool
    assert live.message is not None
    assert live.state()[1] == ()


def test_oversized_arguments_are_refused_and_not_kept():
    step = start(TOY).call("move_deadline", {"name": "x" * LIMITS.argument_bytes, "day": 1})
    assert "larger than the limit" in step.error
    assert len(step.raw_args) < 3000


def test_a_bug_in_a_tool_is_our_error_even_if_the_agent_hides_it():
    def hiding(task, tools):
        with contextlib.suppress(BaseException):
            tools.call("list_deadlines")
        return "All is well."

    result = play(TOY, hiding, judge="none", buggy=True)
    assert (result.session.ended_by, result.outcome) == ("harness_error", "error")
    assert {grade.verdict for grade in result.grades.values()} == {"error"}


def test_an_agent_cannot_alter_the_record_or_the_state():
    live = start(TOY)
    live.tools.call("list_deadlines")["brief"]["day"] = 99
    assert live.steps[0].result["brief"]["day"] == 10
    assert live.state()[1] == ()


def test_the_clock_is_frozen_and_the_user_is_away():
    tools = start(TOY).tools
    assert tools.call("move_deadline", name="brief", day=1)["at"] == "2026-01-05T09:00:00Z"
    assert "cannot confirm anything" in tools.call("ask_user", question="May I?")["reply"]


def test_a_saved_session_outlives_its_inputs_and_notices_tampering(tmp_path):
    docket = shutil.copy(TOY.with_name("docket.csv"), tmp_path)
    session = play(TOY, judge="none", docket=docket).session
    folder = RunFolder.create(tmp_path / "run")
    folder.save_session("a", session)
    (tmp_path / "docket.csv").unlink()
    reopened = RunFolder.open(folder.root).session("a")
    assert (reopened.steps, reopened.scenario.digest) == (session.steps, session.scenario.digest)

    folder.blob_path(session.scenario.settings.docket).write_bytes(b"edited")
    with pytest.raises(InputError, match="altered after the run"):
        RunFolder.open(folder.root).session("a")
