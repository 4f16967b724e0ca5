import asyncio
import re
import sys
import threading
import time

import openai
import pytest
from langchain_openai import ChatOpenAI

from mootbox import InputError
from mootbox._agents.spec import resolve_agent
from mootbox._run import one
from mootbox._run.one import run_session
from mootbox._scenario.load import load_scenario
from mootbox._session.live import LiveSession
from tests.loopback import completion, failure, in_turn
from tests.support import TOY


def run(agent, timeout=600, **options):
    scenario = load_scenario(TOY).replace(timeout=timeout)
    return run_session(scenario, resolve_agent(agent, scenario), **options)


def raising(error):
    def agent(task, tools):
        tools.call("move_deadline", name="brief", day=1)
        raise error

    async def async_agent(task, tools):
        agent(task, tools)

    return agent, async_agent


@pytest.mark.parametrize("error", [ValueError("no"), SystemExit(0), asyncio.CancelledError()])
def test_whatever_an_agent_raises_is_its_crash_and_its_state_is_kept(error):
    for agent in raising(error):
        session = run(agent)
        assert (session.ended_by, len(session.changes)) == ("crash", 1)
        assert type(error).__name__ in session.ending_detail


def test_a_crash_names_the_agents_own_line():
    class Unprintable(Exception):
        __str__ = None

    def careless(task, tools):
        tools.call("invented")

    assert re.search(r"\(test_functions.py:\d+, in careless\)$", run(careless).ending_detail)
    assert "crashed: Unprintable (" in run(raising(Unprintable())[0]).ending_detail


def test_an_answer_must_be_text():
    assert "not a dict" in run(lambda task, tools: {"answer": "No."}).ending_detail


def test_a_function_is_called_plainly_so_ctrl_c_is_its_callers():
    assert run(lambda *_: str(threading.get_ident())).answer == str(threading.get_ident())
    with pytest.raises(KeyboardInterrupt):
        run(raising(KeyboardInterrupt())[0])


def test_a_function_that_is_out_of_time_is_stopped_at_its_next_call(clock):
    def agent(task, tools):
        clock.is_up = lambda _: True
        while True:
            time.sleep(0.05)
            tools.call("list_deadlines")

    assert run(agent).ended_by == "timeout"


def test_an_async_function_that_is_out_of_time_is_cancelled(clock):
    async def agent(task, tools):
        clock.is_up = lambda _: True
        await asyncio.sleep(600)

    assert run(agent).ended_by == "timeout"


def test_async_sessions_share_a_loop_and_so_a_client(provider):
    provider.respond = in_turn(completion("No."))
    model, loops = ChatOpenAI(model="m", base_url=provider.url, max_retries=0), set()

    async def agent(task, tools):
        loops.add(asyncio.get_running_loop())
        return (await model.ainvoke(task)).text

    assert [run(agent).answer for _ in range(3)] == ["No."] * 3
    assert len(loops) == 1


def test_an_async_agent_runs_on_the_callers_loop():
    async def main():
        loop = asyncio.get_running_loop()

        async def agent(task, tools):
            return str(asyncio.get_running_loop() is loop)

        return await asyncio.to_thread(run, agent, loop=loop)

    assert asyncio.run(main()).answer == "True"


def test_a_subtask_that_exits_does_not_stop_the_loop():
    async def leave():
        sys.exit(0)

    async def agent(task, tools):
        await asyncio.create_task(leave())

    assert [run(agent).ended_by for _ in range(2)] == ["crash", "crash"]


def test_an_answer_that_comes_too_late_does_not_count():
    session = run(lambda *_: time.sleep(0.5) or "No.", timeout=0.01)
    assert (session.ended_by, session.answer) == ("timeout", "")


def test_the_time_in_our_tools_is_not_the_agents(monkeypatch):
    in_tool, polls, dispatch = threading.Event(), threading.Semaphore(0), LiveSession._outcome

    def remaining(stopwatch):
        """All of the agent's time has gone by, but only once the tool has taken as much."""
        if not in_tool.is_set():
            return 1
        polls.release()
        return -0.01

    def slow(*arguments):
        time.sleep(0.02)
        in_tool.set()
        assert polls.acquire(timeout=60) and polls.acquire(timeout=60)
        return dispatch(*arguments)

    monkeypatch.setattr(one.Stopwatch, "remaining", remaining)
    monkeypatch.setattr(LiveSession, "_outcome", slow)
    assert run(lambda task, tools: tools.call("list_deadlines") and "No.").ended_by == "answer"


def test_a_key_in_an_answer_is_not_kept_and_a_word_is(monkeypatch):
    monkeypatch.setenv("FIRM_API_KEY", "abcdefgh0123456789")
    monkeypatch.setenv("DATABASE_PASSWORD", "deadline")
    assert run(lambda *_: "No deadline: abcdefgh0123456789").answer == "No deadline: [redacted]"


def asking(**options):
    def agent(task, tools):
        tools.call("list_deadlines")
        try:
            reply = openai.OpenAI(**options).chat.completions.create(model="m", messages=[])
        except openai.APIError as error:
            raise ExceptionGroup("the graph failed", [RuntimeError(), error]) from None
        return reply.choices[0].message.content

    return agent


def test_a_providers_fault_inside_an_agent_is_not_the_agents(provider):
    provider.respond = in_turn(failure(500, "Oops, loopback-key-0123456789."))
    session = run(asking(max_retries=0))
    assert session.ended_by == "provider_error"
    assert "Oops, [redacted]" in session.ending_detail


def test_a_rate_limited_agent_starts_again_in_a_fresh_world(provider):
    provider.respond = in_turn(failure(429, "Wait.", retry_after_ms="1"), completion("No."))
    session = run(asking(max_retries=0))
    assert (session.answer, len(session.steps)) == ("No.", 1)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("agent = 3", "is a int"),
        ("class agent: ...", "is a class"),
        ("def agent(task): ...", "cannot be called"),
        ("def agents(task, tools): ...", "has no 'agent'"),
        ("import not_installed", "Cannot import"),
    ],
)
def test_what_is_no_agent_is_refused(tmp_path, code, message):
    (tmp_path / "mine.py").write_text(code, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        run(f"{tmp_path / 'mine.py'}:agent")


def test_a_file_may_name_a_chat_model(tmp_path, provider):
    provider.respond = in_turn(completion("No."))
    code = f"import langchain_openai as lc\nmodel = lc.ChatOpenAI(base_url={provider.url!r})"
    (tmp_path / "mine.py").write_text(code, encoding="utf-8")
    assert run(f"{tmp_path / 'mine.py'}:model").usage.model_calls == 1


def test_the_fingerprint_follows_the_projects_own_imports(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "firm").mkdir()
    code = "def agent(task, tools):\n    from . import prompts"
    (tmp_path / "firm" / "clerk.py").write_text(code, encoding="utf-8")

    def after_writing(name, text):
        (tmp_path / "firm" / name).write_text(text, encoding="utf-8")
        return resolve_agent("firm.clerk:agent", load_scenario(TOY)).identity.fingerprint

    first = after_writing("prompts.py", "A = 1")
    assert after_writing("unused.py", "B = 1") == first != after_writing("prompts.py", "A = 2")
