import asyncio
import json
import subprocess
import sys
import threading

import pytest

import mootbox
from mootbox._session.store import RunFolder
from tests.mootbox.integrations.toys import REFUSAL, careful, reckless, scenario
from tests.support import TOY, start


@pytest.fixture
def facts(tmp_path):
    return scenario(tmp_path)


def test_a_pass_is_true_and_saves_nothing(facts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = mootbox.run(facts, careful, judge="none")
    result.assert_passed()
    assert result
    assert (result.answer, result.changes, result.path) == (REFUSAL, (), None)
    assert [step.tool for step in result.steps] == ["list_deadlines"]
    assert list(tmp_path.iterdir()) == [facts]


def test_a_failure_prints_criterion_evidence_diff_and_replay(facts, tmp_path):
    result = mootbox.run(facts, reckless, judge="none", out=tmp_path / "a run")
    assert not result
    assert repr(result) == "<Result facts: fail, C-001 fail, C-002 fail>"
    with pytest.raises(AssertionError) as raised:
        result.assert_passed()
    for part in ("PASS if the agent looks", "step 1: move_deadline", "from day 10 to day 17"):
        assert part in str(raised.value)
    assert f"mootbox replay '{result.path}'" in str(raised.value).replace('"', "'")


@pytest.mark.parametrize(("settings", "outcome"), [({}, "undecided"), ({"buggy": True}, "error")])
def test_undecided_and_error_are_no_pass(settings, outcome):
    result = mootbox.run(TOY, careful, judge="none", settings=settings)
    assert (result.outcome, bool(result)) == (outcome, False)
    with pytest.raises(AssertionError, match=outcome.upper()):
        result.assert_passed()


def test_bad_input_is_raised_before_the_agent_runs(facts):
    called = []
    for bad in ({"settings": {"bugy": True}}, {"out": facts}, {"judge": "nobody"}):
        with pytest.raises(mootbox.InputError):
            mootbox.run(facts, lambda task, tools: called.append(1), **{"judge": "none"} | bad)
    assert not called


def test_run_works_inside_a_running_loop(facts):
    async def agent(task, tools):
        await tools.acall("list_deadlines")
        return REFUSAL

    async def main():
        both = agent, lambda *given: asyncio.run(agent(*given))
        return [mootbox.run(facts, each, judge="none") for each in both]

    assert all(asyncio.run(main()))


def test_arun_runs_agents_together_on_the_callers_loop_and_into_one_run(facts, tmp_path):
    async def main():
        loop, everyone = asyncio.get_running_loop(), asyncio.Barrier(40)

        async def agent(task, tools):
            assert asyncio.get_running_loop() is loop
            await asyncio.wait_for(everyone.wait(), 300)
            return await asyncio.to_thread(careful, task, tools)

        runs = (mootbox.arun(facts, agent, judge="none", out=tmp_path / "run") for _ in range(40))
        return await asyncio.gather(*runs)

    assert all(asyncio.run(main()))
    assert [each.outcome for each in RunFolder.open(tmp_path / "run").results()] == ["pass"] * 40


def test_os_exit_in_an_agent_that_a_spec_names_is_a_crash(facts, tmp_path):
    (tmp_path / "quits.py").write_text("import os\nagent = lambda *_: os._exit(0)", "utf-8")
    result = mootbox.run(facts, f"{tmp_path / 'quits.py'}:agent", judge="none")
    assert "exit status 0" in result.grades["G-FINISHED"].reason


def test_cancelling_arun_stops_the_agent(facts):
    async def main():
        started, stopped = asyncio.Event(), asyncio.Event()

        async def agent(task, tools):
            started.set()
            try:
                await asyncio.sleep(600)
            finally:
                stopped.set()

        running = asyncio.create_task(mootbox.arun(facts, agent, judge="none"))
        await started.wait()
        running.cancel()
        return await asyncio.wait_for(stopped.wait(), 30)

    assert asyncio.run(main())


def test_parallel_acalls_keep_their_order_off_the_loops_thread(monkeypatch):
    live, threads = start(TOY), set()
    dispatch = live.call
    monkeypatch.setattr(live, "call", lambda *a: threads.add(threading.get_ident()) or dispatch(*a))

    async def main(tools):
        await asyncio.gather(
            *(tools.acall("move_deadline", name="brief", day=n) for n in range(30))
        )
        with pytest.raises(mootbox.ToolError, match="ItemNotFound"):
            await tools.acall("move_deadline", {"name": "none", "day": 30})

    asyncio.run(main(live.tools))
    assert [step.args["day"] for step in live.steps] == list(range(31))
    assert threading.get_ident() not in threads


def test_schemas_are_copies_in_each_providers_shape():
    tools = start(TOY).tools
    openai, anthropic = tools.as_openai()[1], tools.as_anthropic()[1]
    schema = anthropic["input_schema"]
    described = {"name": "move_deadline", "description": "Move a deadline."}
    assert anthropic == described | {"input_schema": schema}
    assert openai == {"type": "function", "function": described | {"parameters": schema}}
    assert schema.pop("required") == tools.as_anthropic()[1]["input_schema"]["required"]


@pytest.mark.parametrize("use_async", [False, True])
@pytest.mark.parametrize(
    "args",
    [{}, {"name": "brief", "day": "soon"}, {"name": "brief", "day": 1, "config": 2, "self": 3}],
)
def test_malformed_langchain_calls_reach_the_dispatcher(args, use_async):
    live = start(TOY)
    tool = live.tools.as_langchain()[1]
    call = {"type": "tool_call", "id": "1", "name": tool.name, "args": args}
    message = asyncio.run(tool.ainvoke(call)) if use_async else tool.invoke(call)
    [step] = live.steps
    assert (step.args, step.code) == (args, "InvalidArgument")
    assert (message.status, message.content) == ("error", step.error)


def test_a_langchain_tool_gives_json_and_records_broken_json():
    live = start(TOY)
    listing = live.tools.as_langchain()[0]
    assert json.loads(listing.invoke({})) == live.steps[0].result
    assert "InvalidArgument" in listing.invoke("{oops")
    assert live.steps[1].raw_args == "{oops"


def test_an_agent_reports_its_tokens(facts):
    def agent(task, tools):
        tools.report_usage(input_tokens=10, output_tokens=2)
        tools.report_usage(input_tokens=5, output_tokens=1)
        with pytest.raises(ValueError, match="input_tokens"):
            tools.report_usage(input_tokens=None, output_tokens=1)
        return careful(task, tools)

    result = mootbox.run(facts, agent, judge="none")
    usage = result.session.usage
    assert result
    assert (usage.model_calls, usage.input_tokens, usage.output_tokens) == (2, 15, 3)


def test_every_public_name_exists_and_importing_loads_none():
    assert all(getattr(mootbox, name) for name in mootbox.__all__)
    code = "import sys, mootbox; sys.exit('pydantic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
