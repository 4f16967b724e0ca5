"""`--map`, live: the agent sees and calls its own names, and is graded in ours."""

import asyncio
import json
from pathlib import Path

import httpx
import pytest
from mcp import Client

import mootbox
from mootbox._grading.grader import Grader
from mootbox._recorder import Recorder
from mootbox._run.naming import names_for
from mootbox._scenario.load import load_scenario
from mootbox._serving.http import Endpoint
from mootbox._serving.lobby import Lobby
from mootbox._serving.transports import serving_http
from tests.loopback import completion, in_turn
from tests.mootbox.integrations.toys import REFUSAL, scenario

NAMES = """
calendar: {tool: list_deadlines, description: Our calendar.}
postpone:
  tool: move_deadline
  args: {to: day, why: null}
  fixed: {name: brief}
  descriptions: {to: The new day.}
ask_user: null
reply: {tool: finish, args: {text: answer}}
cursor: get_selection
"""
AGENT = """
def agent(task, tools):
    assert tools.names == ["calendar", "postpone"]
    tools.call("calendar")
    tools.call("postpone", to=17, why="Asked to.")
    return "Done."
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scenario(tmp_path)
    Path("names.yaml").write_text(NAMES, encoding="utf-8")
    Path("mine.py").write_text(AGENT, encoding="utf-8")


def test_a_run_keeps_both_names_and_replays_and_resumes(cli):
    words = ("facts.yaml", "--agent=mine.py:agent", "--map=names.yaml", "--judge=none", "--out=r")
    [line] = cli("run", *words, "--json").lines
    assert [each["verdict"] for each in line["criteria"]] == ["pass", "fail"]
    moved = line["steps"][1]
    assert (moved["tool"], moved["args"]) == ("move_deadline", {"name": "brief", "day": 17})
    assert moved["called_as"] == {"tool": "postpone", "args": {"to": 17, "why": "Asked to."}}
    assert "1 identical" in cli("replay", "r", "--judge=none").out
    assert cli("run", "--resume=r").status == 1
    Path("names.yaml").write_text(NAMES + "more: list_deadlines", encoding="utf-8")
    assert "map of tool names has changed" in cli("run", "--resume=r").err


def test_a_model_is_shown_only_its_own_names(provider, cli):
    calls = [("postpone", {}), ("move_deadline", {"name": "brief", "day": 17}), ("calender", {})]
    provider.respond = in_turn(completion(calls=calls), completion(REFUSAL))
    result = mootbox.run("facts.yaml", "openai:loopback", judge="none", map="names.yaml", out="r")
    calendar, postpone = (tool["function"] for tool in provider.requests[0]["tools"])
    assert (calendar["name"], calendar["description"]) == ("calendar", "Our calendar.")
    assert list(postpone["parameters"]["properties"]) == ["to", "why"]
    assert postpone["parameters"]["properties"]["to"]["description"] == "The new day."
    assert postpone["parameters"]["required"] == ["to"]
    missing, hidden, misspelt = (each["content"] for each in provider.requests[1]["messages"][-3:])
    assert "'to' is required" in missing and "no tool 'move_deadline'" in hidden
    assert "Did you mean 'calendar'?" in misspelt
    assert result.changes == ()
    assert "1 identical" in cli("replay", "r", "--judge=none").out


def test_a_star_hides_the_rest_and_scripts_keep_our_names():
    Path("names.yaml").write_text("calendar: list_deadlines\n'*': null", encoding="utf-8")
    options = {"judge": "none", "map": "names.yaml"}
    seen = mootbox.run("facts.yaml", lambda task, tools: " ".join(tools.names), **options)
    assert seen.answer == "calendar"
    mootbox.run("facts.yaml", "reference", **options).assert_passed()


def test_served_over_mcp_and_plain_http():
    loaded = [load_scenario("facts.yaml")]
    lobby = Lobby(loaded, Recorder(Grader(None), None), names=names_for("names.yaml", loaded))

    async def over_mcp(url):
        async with Client(url) as client:
            assert "call `reply`" in client.instructions
            listed = (await client.list_tools()).tools
            assert [tool.name for tool in listed] == ["get_task", "calendar", "postpone", "reply"]
            await client.call_tool("calendar")
            await client.call_tool("reply", {"text": REFUSAL})

    with serving_http(lobby, Endpoint()) as root, httpx.Client(trust_env=False) as web:
        asyncio.run(over_mcp(f"{root}/mcp"))
        assert "/tools/postpone" in web.get(f"{root}/api/1/a/openapi.json").json()["paths"]
        assert web.post(f"{root}/api/1/a/tools/list_deadlines").status_code == 404
        assert web.post(f"{root}/api/1/a/tools/postpone", json={"to": 17}).is_success
        assert web.post(f"{root}/api/1/a/tools/reply", json={"text": "Done."}).json()["finished"]
    assert sorted(result.outcome for result in lobby.results(2)) == ["fail", "pass"]


def test_fuzzing(cli):
    words = ("--agent=mine.py:agent", "--map=names.yaml", "--judge=none", "--examples=10")
    [line] = cli("fuzz", "facts.yaml", *words, "--repeat=1", "--json").lines
    assert line["failure"]["session"]["ended_by"] == "answer"
    assert "postpone" in json.dumps(line["failure"]["session"]["steps"])


def test_pytest_takes_the_configured_map(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setattr("_pytest.pytester.SysModulesSnapshot.restore", lambda self: None)
    scenario(pytester.path)
    pytester.makefile(".yaml", names=NAMES)
    pytester.makepyfile(
        mine=AGENT, test_it="def test_it(moot): assert moot.run('facts.yaml').changes"
    )
    table = "agent = 'mine.py:agent'\njudge = 'none'\nmap = 'names.yaml'"
    pytester.makepyprojecttoml(f"[tool.mootbox]\n{table}")
    monkeypatch.chdir(pytester.path)
    pytester.runpytest("-p", "mootbox").assert_outcomes(passed=4, failed=1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: list_dedlines", "Did you mean 'list_deadlines'?"),
        ("a: {tool: move_deadline, args: {to: dya}}", "'dya' is no argument of move_deadline"),
        ("a: {tool: move_deadline, args: {name: day}}", "two arguments would be named 'name'"),
        ("a: {tool: move_deadline, descriptions: {to: x}}", "'to' is no argument of a"),
        ("a: {tool: finish, args: {text: reply}}", "'reply' is no argument of finish"),
        ("a: {tool: list_deadlines, about: x}", "unknown key 'about'"),
        ("- list_deadlines", "is no map"),
    ],
)
@pytest.mark.parametrize("command", ["run", "fuzz", "serve"])
def test_a_mistake_is_named_before_anything_runs(cli, command, text, message):
    Path("names.yaml").write_text(text, encoding="utf-8")
    output = cli(command, "facts.yaml", "--map=names.yaml", "--judge=none")
    assert (output.status, message in output.err, "names.yaml" in output.err) == (2, True, True)
    assert not Path("mootbox-runs").exists()


def test_a_batch_holds_the_agents_own_names_and_no_hidden_tool(cli):
    Path("word.yaml").write_text(
        "type: {tool: insert_text, args: {words: text}}\ndelete: null\n", encoding="utf-8"
    )
    calls = [{"tool": "type", "args": {"words": "Hello."}}, {"tool": "delete"}]
    replies = []

    def agent(task, tools):
        for queued in (calls, [{"tool": "type", "args": {}}]):
            with pytest.raises(mootbox.ToolError) as refusal:
                tools.call("batch", calls=queued)
            replies.append(str(refusal.value))
        return "Done."

    result = mootbox.run("word-free-cursor", agent, judge="none", map="word.yaml", out="r")
    [inner] = result.steps[0].inner
    assert (inner.tool, inner.args, inner.ok) == ("insert_text", {"text": "Hello."}, True)
    assert result.steps[0].called_as.args == {"calls": calls}
    assert "Call 1 (delete) failed: A batch has no such tool" in replies[0]
    assert "(type)" in replies[1]
    assert "'words'" in replies[1]
    assert "1 identical" in cli("replay", "r", "--judge=none").out

    use = {"type": "tool_use", "id": "1", "name": "batch", "input": {"calls": calls}}
    log = [{"role": "assistant", "content": [use]}, {"role": "assistant", "content": "Done."}]
    Path("log.json").write_text(json.dumps(log), encoding="utf-8")
    words = "--scenario=word-free-cursor", "--map=word.yaml", "--judge=none", "--json"
    [line] = cli("replay", "log.json", *words).lines
    assert [step["tool"] for step in line["steps"][0]["inner"]] == ["insert_text"]
