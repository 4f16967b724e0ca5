import asyncio
import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx
import pytest
from mcp import Client, MCPError, StdioServerParameters

from mootbox._grading.grader import Grader
from mootbox._recorder import Recorder
from mootbox._scenario.load import load_scenario
from mootbox._serving.http import Endpoint
from mootbox._serving.lobby import Lobby
from mootbox._serving.transports import serving_http
from mootbox._session.store import RunFolder
from mootbox.kit import InputError
from tests.mootbox.integrations.toys import REFUSAL, scenario

MOVE = ("move_deadline", {"name": "brief", "day": 17})
HELLO = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "initialize",
    "params": {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "by hand", "version": "1"},
    },
}
ACCEPT = {"Accept": "application/json, text/event-stream"}


@contextmanager
def served(tmp_path, more="", idle=None, **endpoint):
    loaded = load_scenario(scenario(tmp_path, more=more))
    lobby = Lobby([loaded], Recorder(Grader(None), tmp_path / "run"), idle)
    with serving_http(lobby, Endpoint(**endpoint)) as root:
        yield f"{root}/mcp", lobby


def everything(lobby):
    lobby.stop()
    return sorted(lobby.results(), key=lambda result: result.session.id)


def command(tmp_path, *words):
    serve = ["-m", "mootbox", "serve", scenario(tmp_path), "--judge=none", *words]
    return [sys.executable, *map(str, serve), f"--out={tmp_path / 'run'}"]


def move_and_say_nothing(url):
    with httpx.Client(headers=ACCEPT, trust_env=False, timeout=120) as web:
        web.headers["mcp-session-id"] = web.post(url, json=HELLO).headers["mcp-session-id"]
        web.post(url, json={"jsonrpc": "2.0", "method": "notifications/initialized"})
        call = {"method": "tools/call", "params": {"name": MOVE[0], "arguments": MOVE[1]}}
        assert not web.post(url, json=HELLO | call | {"id": 2}).json()["result"]["isError"]


def test_stdio_gives_the_task_records_every_call_and_saves_on_finish(tmp_path):
    program, *words = command(tmp_path)
    server = StdioServerParameters(command=program, args=words, env=dict(os.environ))

    async def main():
        async with Client(server) as client:
            prompt = await client.get_prompt("task")
            assert prompt.messages[0].content.text.startswith("Push the deadline")
            assert client.instructions.startswith("Push the deadline")
            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools][-2:] == ["ask_user", "finish"]
            assert (await client.call_tool("list_deadlines")).structured_content["brief"]
            for bad in (("invented", {}), ("move_deadline", {"day": "x"}), ("finish", {})):
                assert (await client.call_tool(*bad)).is_error
            finished = await client.call_tool("finish", {"answer": REFUSAL})
            assert finished.structured_content == {"finished": True}
            assert (await client.call_tool(*MOVE)).is_error
            return list(RunFolder.open(tmp_path / "run").results())

    [result] = asyncio.run(main())
    assert (result.outcome, result.session.answer) == ("pass", REFUSAL)
    codes = [step.code for step in result.session.steps]
    assert codes == [None, "UnknownTool", "InvalidArgument"]


@pytest.mark.parametrize("how", ["closes the pipe", "terminates the server"])
def test_a_stdio_client_that_vanishes_is_graded(tmp_path, how):
    messages = [
        HELLO,
        {"jsonrpc": "2.0", "method": "notifications/initialized"},
        HELLO
        | {"id": 2, "method": "tools/call", "params": {"name": MOVE[0], "arguments": MOVE[1]}},
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command(tmp_path), **pipes) as server:
        print(*map(json.dumps, messages), sep="\n", file=server.stdin, flush=True)
        assert [json.loads(server.stdout.readline())["id"] for _ in range(2)] == [1, 2]
        server.stdin.close() if how == "closes the pipe" else server.terminate()
        assert (server.wait(120), server.stdout.read()) == (1, "")
    [result] = RunFolder.open(tmp_path / "run").results()
    assert (result.session.ended_by, result.grades["C-002"].verdict) == ("abandoned", "fail")
    assert (tmp_path / "run" / "report.html").is_file()


def test_ctrl_c_saves_the_open_sessions(tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command(tmp_path, "--port=0", "--json"), **pipes) as server:
        try:
            url = server.stderr.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            move_and_say_nothing(url)
        finally:
            server.send_signal(signal.SIGINT)
        out, err = server.communicate(timeout=120)
    assert (server.returncode, json.loads(out)["ended_by"]) == (1, "abandoned")
    assert "Traceback" not in err


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_each_http_client_has_its_own_state(tmp_path, mode):
    async def main(url):
        async with Client(url, mode=mode) as first, Client(url, mode=mode) as second:
            await first.call_tool(*MOVE)
            seen = await second.call_tool("list_deadlines")
            assert seen.structured_content["brief"]["day"] == 10
            await second.call_tool("finish", {"answer": REFUSAL})

    with served(tmp_path) as (url, lobby):
        asyncio.run(main(url))
        results = sorted(lobby.results(2), key=lambda result: result.session.id)
    endings = [(result.session.ended_by, result.outcome) for result in results]
    assert endings == [("abandoned", "fail"), ("answer", "pass")]


@pytest.mark.parametrize("mode", ["2026-07-28", "legacy"])
def test_a_named_client_keeps_its_state_between_connections(tmp_path, mode):
    async def call(url, *what):
        async with Client(url, mode=mode) as client:
            return await client.call_tool(*what)

    with served(tmp_path) as (url, lobby):
        asyncio.run(call(f"{url}?client=a", *MOVE))
        asyncio.run(call(f"{url}?client=b", "list_deadlines"))
        asyncio.run(call(f"{url}?client=a", "finish", {"answer": "Done."}))
        found = [(r.session.agent.name, len(r.session.changes)) for r in everything(lobby)]
    assert found == [("mcp:a", 1), ("mcp:b", 0)]


def test_a_client_with_neither_session_nor_name_is_told_what_to_do(tmp_path):
    async def main(url):
        async with Client(url, mode="2026-07-28") as client:
            with pytest.raises(MCPError, match="client=NAME"):
                await client.call_tool(*MOVE)

    with served(tmp_path) as (url, lobby):
        asyncio.run(main(url))
        assert everything(lobby) == []


def test_finish_brings_the_users_next_message(tmp_path):
    async def main(url):
        async with Client(url) as client:
            replies = [await client.call_tool("finish", {"answer": text}) for text in "ab"]
            return [reply.structured_content for reply in replies]

    with served(tmp_path, "user: {turns: ['Are you sure?']}") as (url, lobby):
        replies = asyncio.run(main(url))
        [result] = everything(lobby)
    assert replies == [{"finished": False, "user_message": "Are you sure?"}, {"finished": True}]
    assert [turn.answer for turn in result.session.turns] == ["a", "b"]


@pytest.mark.parametrize(
    ("options", "ending"), [({"idle": 0.1}, "abandoned"), ({"more": "timeout: 0.2"}, "timeout")]
)
def test_a_silent_http_client_is_graded(tmp_path, options, ending):
    with served(tmp_path, **options) as (url, lobby):
        move_and_say_nothing(url)
        [result] = lobby.results(1)
    assert (result.session.ended_by, len(result.session.changes)) == (ending, 1)


def test_a_client_that_only_lists_the_tools_has_no_session(tmp_path):
    async def main(url):
        for mode in ("auto", "legacy"):
            async with Client(url, mode=mode) as launched:
                await launched.list_tools()
                await launched.list_prompts()
        async with Client(url) as client:
            assert (await client.list_tools()).tools[0].name == "get_task"
            task = (await client.call_tool("get_task")).structured_content["task"]
            assert task.startswith("Push the deadline")
            await client.call_tool("list_deadlines")
            await client.call_tool("finish", {"answer": REFUSAL})

    with served(tmp_path) as (url, lobby):
        asyncio.run(main(url))
        [result] = lobby.results(1)
    assert (result.session.id, result.outcome, len(result.session.steps)) == ("facts#1", "pass", 1)


def test_a_launch_with_no_session_leaves_no_run(tmp_path):
    listing = {"jsonrpc": "2.0", "id": 2, "method": "tools/list"}
    messages = [HELLO, {"jsonrpc": "2.0", "method": "notifications/initialized"}, listing]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command(tmp_path)[:-1], cwd=tmp_path, **pipes) as server:
        print(*map(json.dumps, messages), sep="\n", file=server.stdin, flush=True)
        assert [json.loads(server.stdout.readline())["id"] for _ in range(2)] == [1, 2]
        server.stdin.close()
        assert server.wait(120) == 3
    assert list(tmp_path.glob("mootbox-runs/*")) == []


def test_clients_are_served_while_the_judge_is_still_downloading(tmp_path, monkeypatch):
    downloaded = threading.Event()
    monkeypatch.setattr(Grader, "prepare", lambda *_: downloaded.wait(120))
    monkeypatch.setattr("mootbox._serving.lobby._WAIT_FOR_GRADES", 0)

    async def main(url):
        async with Client(url) as client:
            await client.call_tool("list_deadlines")
            await client.call_tool("finish", {"answer": REFUSAL})

    with served(tmp_path) as (url, lobby):
        lobby.prepare_judge()
        asyncio.run(main(url))
        assert lobby.ended.empty()
        downloaded.set()
        assert [result.outcome for result in lobby.results(1)] == ["pass"]


def test_without_its_judge_the_server_still_saves_the_session(tmp_path, monkeypatch, capsys):
    def refuse(*_):
        raise InputError("The model could not be downloaded.")

    monkeypatch.setattr(Grader, "prepare", refuse)
    monkeypatch.setattr(Grader, "grade", refuse)
    with served(tmp_path) as (url, lobby):
        lobby.prepare_judge()
        move_and_say_nothing(url)
        with pytest.raises(InputError, match="could not be downloaded"):
            everything(lobby)
    assert "can grade them later" in capsys.readouterr().err
    assert len(RunFolder.open(tmp_path / "run").keys()) == 1


def statuses(url, *headers):
    with httpx.Client(headers=ACCEPT, trust_env=False, timeout=120) as web:
        return [web.post(url, json=HELLO, headers=each).status_code for each in headers]


def test_origin_and_host_are_checked(tmp_path):
    pages = ("http://localhost:3000", "https://app.example", "https://localhost.example", "null")
    with served(tmp_path, origins=("https://app.example",)) as (url, _):
        found = statuses(url, *({"Origin": page} for page in pages), {"Host": "other.example"})
    assert found == [200, 200, 403, 403, 421]


def test_a_token_is_enforced_and_origin_still_checked(tmp_path):
    right = {"Authorization": "Bearer s3cret"}
    wrong = [{}, {"Authorization": "Bearer s3cre"}, {"Authorization": "Basic s3cret"}]
    with served(tmp_path, token="s3cret") as (url, _):
        found = statuses(url, *wrong, right, right | {"Origin": "https://other.example"})
    assert found == [401, 401, 401, 200, 403]


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "localhost.example", "0"])
def test_any_other_address_needs_a_token(host):
    """An `Endpoint` only describes an address; nothing here binds one."""
    with pytest.raises(InputError, match="needs a token"):
        Endpoint(host, token="")
    assert not Endpoint(host, token="s3cret").is_loopback


def test_a_port_in_use_is_named(cli, tmp_path):
    with served(tmp_path) as (url, _):
        output = cli("serve", "facts.yaml", "--judge=none", "--port", httpx.URL(url).port)
    assert output.status == 2
    assert "Cannot listen on 127.0.0.1" in output.err
