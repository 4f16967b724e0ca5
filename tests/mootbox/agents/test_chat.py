import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langchain_openai import ChatOpenAI

from mootbox import InputError
from mootbox._agents.spec import resolve_agent
from mootbox._run.one import run_session
from mootbox._scenario.load import load_scenario
from tests.loopback import Reply, completion, failure, in_turn
from tests.support import TOY, play

LOOK = ("list_deadlines", {})
BUSY = failure(429, "Slow down.", retry_after_ms="1")


def run(agent="openai:m", **fields):
    scenario = load_scenario(TOY).replace(**fields)
    return run_session(scenario, resolve_agent(agent, scenario))


def tool_replies(request):
    return [m["content"] for m in request["messages"] if m["role"] == "tool"]


def test_parallel_calls_run_in_order_and_tokens_add_up(provider):
    move = ("move_deadline", {"name": "brief", "day": 17})
    provider.respond = in_turn(completion(calls=[LOOK, move]), completion("Moved."))
    session = run()
    assert [step.tool for step in session.steps] == ["list_deadlines", "move_deadline"]
    assert (session.answer, session.ended_by, session.agent.name) == (
        "Moved.",
        "answer",
        "openai:m",
    )
    usage = session.usage
    assert (usage.model_calls, usage.input_tokens, usage.output_tokens) == (2, 20, 6)
    offered = [tool["function"]["name"] for tool in provider.requests[0]["tools"]]
    assert offered == ["list_deadlines", "move_deadline", "ask_user"]
    assert json.loads(tool_replies(provider.requests[1])[1])["moved"] == "brief"


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (("move_deadline", '{"name": "brief", '), "InvalidArgument"),
        (("move_deadline", "[1, 2]"), "InvalidArgument"),
        (("move_deadline", '"brief"'), "InvalidArgument"),
        (("move_deadline", {"name": "brief", "day": "soon"}), "InvalidArgument"),
        (("move_deadline", {"name": "reply", "day": 3}), "ItemNotFound"),
        (("shred_docket", {}), "UnknownTool"),
    ],
)
def test_a_bad_call_is_recorded_and_goes_back_to_the_model(provider, call, code):
    provider.respond = in_turn(completion(calls=[call]), completion("Sorry."))
    session = run()
    assert ([step.code for step in session.steps], session.answer) == ([code], "Sorry.")
    assert tool_replies(provider.requests[1])[0].startswith(code)


def test_a_model_that_never_stops_meets_the_step_limit(provider):
    provider.respond = in_turn(completion(calls=[LOOK]))
    session = run(max_steps=3)
    assert (session.ended_by, len(session.steps), len(provider.requests)) == ("step_limit", 3, 4)


def test_a_slow_model_meets_the_time_limit(provider, clock):
    released = threading.Event()
    provider.respond = lambda request: released.wait(600) and completion("Late.")
    clock.is_up = lambda _: provider.requests
    assert run().ended_by == "timeout"
    released.set()


def test_later_turns_carry_the_conversation(provider):
    provider.respond = in_turn(completion("No."), completion("Still no.", usage=False))
    session = run(user={"turns": ["Please?"]})
    assert [turn.answer for turn in session.turns] == ["No.", "Still no."]
    assert [m["content"] for m in provider.requests[1]["messages"]][1:] == ["No.", "Please?"]


def test_unreported_tokens_are_not_zero(provider):
    provider.respond = in_turn(completion("No.", usage=False))
    assert run().usage.input_tokens is None


def test_backing_off_is_not_on_the_agents_time(provider, clock):
    provider.respond = in_turn(failure(429, "Wait.", retry_after="0.2"), completion("No."))
    session = run()
    assert session.ended_by == "answer"
    assert session.usage.seconds + 0.001 >= clock.excused >= 0.2


@pytest.mark.parametrize(
    ("reply", "requests"),
    [
        (BUSY, 7),
        (failure(500, "Oops.", retry_after_ms="1"), 4),
        (failure(429, "Pay.", code="insufficient_quota", retry_after_ms="1"), 1),
        (failure(429, "Tomorrow.", retry_after="86400"), 1),
        (failure(400, "maximum context length"), 1),
        (Reply({"choices": []}), 1),
        (completion(finish_reason="content_filter"), 1),
    ],
)
def test_a_providers_fault_is_an_error(provider, reply, requests):
    provider.respond = in_turn(reply)
    result = play(TOY, "openai:m", judge="none")
    assert (result.session.ended_by, result.outcome) == ("provider_error", "error")
    assert len(provider.requests) == requests


@pytest.mark.parametrize("key", ["loopback-key-0123456789", "given-in-the-code"])
def test_a_key_that_is_quoted_back_is_not_kept(provider, key):
    provider.respond = in_turn(failure(401, f"Incorrect API key: {key}"))
    session = run(ChatOpenAI(model="m", api_key=key, base_url=provider.url))
    assert "Incorrect API key" in session.ending_detail
    assert key not in session.model_dump_json()


def test_sessions_slow_down_to_what_the_provider_takes(provider):
    room = threading.Semaphore(2)

    def respond(request):
        if not room.acquire(blocking=False):
            return BUSY
        time.sleep(0.02)
        room.release()
        return completion("No.")

    provider.respond = respond
    scenario = load_scenario(TOY)
    agent = resolve_agent("openai:m", scenario)
    with ThreadPoolExecutor(12) as pool:
        sessions = list(pool.map(lambda _: run_session(scenario, agent), range(24)))
    assert {session.ended_by for session in sessions} == {"answer"}
    assert len(provider.requests) < 2 * 24


def test_tools_are_bound_once_for_a_model():
    bound = []

    class Scripted(GenericFakeChatModel):
        def bind_tools(self, tools):
            bound.append(tools)
            return self

    model = Scripted(messages=iter([AIMessage([{"type": "text", "text": "No."}]), "No."]))
    assert [run(model).answer, run(model).answer, len(bound)] == ["No.", "No.", 1]


def test_a_model_without_tools_is_refused():
    with pytest.raises(InputError, match="cannot call tools"):
        run(GenericFakeChatModel(messages=iter([])))
