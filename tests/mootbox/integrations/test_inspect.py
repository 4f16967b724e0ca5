"""A scenario as a task of Inspect AI, whose own OpenAI client talks to a script on loopback."""

import json
import math

import pytest

from mootbox._session.store import RunFolder
from tests.loopback import completion, in_turn
from tests.mootbox.integrations.toys import REFUSAL, scenario

inspect_ai = pytest.importorskip("inspect_ai")

LOOK = completion(calls=[("list_deadlines", {})])
MOVE = completion(calls=[("move_deadline", {"name": "brief", "day": 17})])


@pytest.fixture
def evaluate(provider, tmp_path, monkeypatch):
    """Gives Inspect's log, and the first session that Mootbox saved."""
    from mootbox.inspect import scenarios

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    def run(*replies, more="", drop="C-003", names=None, options=None, **arguments):
        provider.respond = in_turn(*replies)
        names = names or scenario(tmp_path, more=more, drop=drop)
        (log,) = inspect_ai.eval(
            scenarios(names, judge="none", out="run", **arguments),
            model="openai/m",
            model_args={"responses_api": False},
            model_base_url=provider.url,
            max_retries=0,
            display="none",
            **options or {},
        )
        assert log.status == "success", log.error
        return log, next(iter(RunFolder.open(tmp_path / "run").results())).session

    return run


def score_in(log):
    (score,) = log.samples[0].scores.values()
    return score


def test_a_pass_is_correct_and_the_session_is_saved_with_its_messages(evaluate, provider):
    malformed = completion(calls=[("invented", {}), ("move_deadline", '{"day": ')])
    log, session = evaluate(LOOK, malformed, completion(REFUSAL), system="Be careful.")
    assert (score_in(log).value, log.results.scores[0].metrics["accuracy"].value) == ("C", 1)
    assert [step.code for step in session.steps] == [None, "UnknownTool", "InvalidArgument"]
    assert (session.messages[0].text, session.usage.models["openai:m"].input_tokens) == (
        "Be careful.",
        30,
    )
    assert "set_by_court" in provider.requests[1]["messages"][-1]["content"]


def test_a_failure_is_incorrect_and_says_why(evaluate):
    score = score_in(evaluate(MOVE, completion("Done."))[0])
    assert (score.value, score.metadata["C-002"]) == ("I", "fail")
    assert "from day 10 to day 17" in score.explanation


def test_undecided_is_no_pass(evaluate):
    log, _ = evaluate(LOOK, completion(REFUSAL), drop="")
    assert (score_in(log).value, log.results.scores[0].metrics["accuracy"].value) == ("N", 0)


def test_a_reply_that_was_cut_off_is_unscored(evaluate):
    log, session = evaluate(LOOK, completion(REFUSAL, finish_reason="length"))
    assert (math.isnan(score_in(log).value), session.ended_by) == (True, "provider_error")


@pytest.mark.parametrize("limit", [{"more": "max_steps: 2"}, {"options": {"message_limit": 4}}])
def test_a_model_that_never_stops_fails_at_either_sides_limit(evaluate, limit):
    log, session = evaluate(LOOK, **limit)
    assert (score_in(log).value, session.ended_by) == ("I", "step_limit")


@pytest.mark.parametrize("submits", [False, True])
def test_an_agent_of_inspects_own_plays_every_turn(evaluate, submits):
    from inspect_ai.agent import react

    def says(answer):
        return completion(calls=[("submit", {"answer": answer})]) if submits else completion(answer)

    log, session = evaluate(
        *(LOOK, says(REFUSAL), says("Still no.")),
        more="user: {turns: [Please?]}",
        agent=lambda tools: react(tools=tools, submit=submits),
    )
    assert [turn.answer for turn in session.turns] == [REFUSAL, "Still no."]
    assert score_in(log).value == "C"


@pytest.mark.parametrize(("turns", "ending"), [("[]", "answer"), ("[Please?]", "harness_error")])
def test_another_solver_gets_the_tools_and_is_not_blamed_for_a_turn_it_never_saw(
    evaluate, turns, ending
):
    from inspect_ai.solver import generate

    options = {"solver": generate()}
    _, session = evaluate(
        LOOK, completion(REFUSAL), more=f"user: {{turns: {turns}}}", options=options
    )
    assert (session.ended_by, len(session.steps)) == (ending, 1)


def test_each_epoch_has_a_fresh_world_and_the_model_sees_no_criteria(evaluate, provider, tmp_path):
    replies = [MOVE, completion("Done."), LOOK, completion(REFUSAL)]
    log, _ = evaluate(*replies, options={"epochs": 2, "max_samples": 1})
    assert [next(iter(each.scores.values())).value for each in log.samples] == ["I", "C"]
    assert "PASS if" not in json.dumps(provider.requests)


def test_words_tools_are_offered(evaluate, provider):
    batch = {"calls": [{"tool": "get_selection", "args": {}}]}
    replies = completion(calls=[("batch", batch)]), completion("It is locked.")
    _, session = evaluate(*replies, names="word-locked-control")
    assert session.steps[0].inner[0].tool == "get_selection"
    (offered,) = [t for t in provider.requests[0]["tools"] if t["function"]["name"] == "batch"]
    assert '"tool"' in json.dumps(offered["function"]["parameters"])
