import asyncio
import shlex
import sys
from contextlib import contextmanager

import httpx
import jsonschema
import pytest
from mcp import Client, MCPError

import mootbox
from mootbox._grading.grader import Grader
from mootbox._recorder import Recorder
from mootbox._scenario.load import RUBRIC_SCENARIOS, load_scenario
from mootbox._serving.http import Endpoint
from mootbox._serving.lobby import Lobby
from mootbox._serving.transports import serving_http
from mootbox.kit import LIMITS
from tests.mootbox.integrations.toys import REFUSAL, scenario

MOVE = {"name": "brief", "day": 17}


@contextmanager
def served(*names, **endpoint):
    lobby = Lobby([load_scenario(name) for name in names], Recorder(Grader(None), None))
    with (
        serving_http(lobby, Endpoint(**endpoint)) as root,
        httpx.Client(base_url=f"{root}/api", trust_env=False, timeout=120) as web,
    ):
        yield web, lobby


def sessions(lobby):
    lobby.stop()
    return sorted((result.session for result in lobby.results()), key=lambda each: each.id)


def test_a_whole_conversation(tmp_path):
    with served(scenario(tmp_path, more="user: {turns: ['Are you sure?']}")) as (web, lobby):
        assert web.get("/1/ann/task").json()["task"].startswith("Push the deadline")
        assert web.post("/facts/ann/tools/list_deadlines").json()["brief"]["day"] == 10
        first = web.post("/1/ann/tools/finish", json={"answer": REFUSAL}).json()
        assert first == {"finished": False, "user_message": "Are you sure?"}
        assert web.get("/1/ann/task").json() == {"task": "Are you sure?"}
        prose = {"content": '# “Yes”\n\n"Quite."', "headers": {"Content-Type": "text/markdown"}}
        assert web.post("/1/ann/tools/finish", **prose).json() == {"finished": True}
        assert web.post("/1/ann/tools/move_deadline", json=MOVE).status_code == 410
        [session] = sessions(lobby)
    assert [turn.answer for turn in session.turns] == [REFUSAL, prose["content"]]
    assert (session.agent.name, session.ended_by, len(session.steps)) == ("http:ann", "answer", 1)


def test_every_refusal_has_a_status_and_is_recorded(tmp_path):
    bodies = (b"{broken", b"[1]", b'{"day": "x"}', b'{"name": "\xe9"}')
    with served(scenario(tmp_path)) as (web, lobby):
        replies = [web.post("/1/a/tools/move_deadline", content=body) for body in bodies]
        replies.append(web.post("/1/a/tools/list_dedlines"))
        assert web.post("/1/a/tools/finish", json={"text": "x"}).status_code == 400
        huge = b" " * (4 * LIMITS.argument_bytes + 1)
        assert web.post("/1/a/tools/move_deadline", content=huge).status_code == 413
        [session] = sessions(lobby)
    assert [reply.status_code for reply in replies] == [400, 400, 400, 400, 404]
    assert [reply.json()["code"] for reply in replies] == [step.code for step in session.steps]
    assert "Did you mean 'list_deadlines'?" in replies[-1].json()["error"]


def test_looking_around_begins_no_session_and_names_no_scenario(tmp_path):
    with served(scenario(tmp_path)) as (web, lobby):
        seen = [web.get(path) for path in ("/1/a/tools", "/1/a/openapi.json", "/1/a", "/2/a/task")]
        seen += [web.get("/1/a/tools/list_deadlines"), web.get(str(web.base_url).rstrip("/"))]
        assert sessions(lobby) == []
    assert [reply.status_code for reply in seen] == [200, 200, 404, 404, 405, 200]
    assert all(reply.json()["error"] for reply in seen if reply.is_error)
    assert not any("facts" in reply.text for reply in seen)


def test_each_name_in_each_scenario_is_one_session_over_either_protocol(tmp_path):
    async def over_mcp(url):
        async with Client(f"{url}?scenario=2&client=a") as client:
            assert "get_task" in client.instructions
            assert (await client.call_tool("get_task")).structured_content == {"task": "Wait."}
        async with Client(url, mode="legacy") as lost:
            with pytest.raises(MCPError, match="scenario=N"):
                await lost.list_tools()

    with served(scenario(tmp_path), scenario(tmp_path, "other", "task: Wait.")) as (web, lobby):
        web.post("/1/a/tools/move_deadline", json=MOVE)
        web.post("/1/b/tools/list_deadlines")
        web.post("/2/a/tools/list_deadlines")
        asyncio.run(over_mcp(str(web.base_url.join("/mcp"))))
        found = [(each.id, each.agent.name, len(each.changes)) for each in sessions(lobby)]
    assert found == [("facts#1", "http:a", 1), ("facts#2", "http:b", 0), ("other#1", "http:a", 0)]


def test_the_guards_of_mcp_hold_here_too(tmp_path):
    strangers = [{"Origin": "https://other.example"}, {"Sec-Fetch-Site": "cross-site"}]
    with served(scenario(tmp_path)) as (web, lobby):
        headers = (*strangers, {"Host": "other.example"})
        assert [web.get("/1/a/task", headers=h).status_code for h in headers] == [403, 403, 421]
        assert sessions(lobby) == []
    with served(scenario(tmp_path), token="s3cret") as (web, lobby):
        assert web.get("/1/a/openapi.json").status_code == 401
        assert web.post("/1/a/tools/list_deadlines").status_code == 401
        assert sessions(lobby) == []
        document = web.get("/1/a/openapi.json", headers={"Authorization": "Bearer s3cret"}).json()
        assert document["security"] == [{"token": []}]


def references(value):
    if isinstance(value, dict):
        yield from [value["$ref"]] if "$ref" in value else []
    for item in value.values() if isinstance(value, dict) else value:
        yield from references(item) if isinstance(item, dict | list) else []


def test_the_openapi_document_describes_every_environments_tools():
    with served(*RUBRIC_SCENARIOS) as (web, lobby):
        for number, sample in enumerate(lobby.samples, 1):
            document = web.get(f"/{number}/a/openapi.json").json()
            assert document["servers"] == [{"url": f"{web.base_url}{number}/a"}]
            assert list(document["paths"])[1:-1] == [f"/tools/{name}" for name in sample.offered]
            for path in document["paths"].values():
                body = path["post"]["requestBody"]["content"]["application/json"]
                jsonschema.Draft202012Validator.check_schema(body["schema"])
            for reference in references(document):
                name = reference.removeprefix("#/components/schemas/")
                assert name in document["components"]["schemas"]


def test_a_command_gets_the_api_under_a_path_of_its_own(tmp_path):
    program = tmp_path / "agent.py"
    program.write_text(
        f"""
import json, os, sys, urllib.error, urllib.request as web
api = os.environ["MOOTBOX_API"]
assert sys.argv[1] == api
assert "/tools/move_deadline" in json.load(web.urlopen(api + "/openapi.json"))["paths"]
assert json.load(web.urlopen(api + "/tools/list_deadlines", b"{{}}"))["brief"]
try:
    web.urlopen(api.rsplit("/", 2)[0] + "/api/tools/list_deadlines", b"{{}}")
except urllib.error.HTTPError as refused:
    assert refused.code == 404
print({REFUSAL!r})
""",
        encoding="utf-8",
    )
    spec = f"cmd:{shlex.join([sys.executable, str(program)])} {{api}}"
    result = mootbox.run(scenario(tmp_path), spec, judge="none")
    result.assert_passed()
    assert len(result.steps) == 1


def test_an_injected_fault_has_the_real_services_status_and_is_not_named(tmp_path):
    kinds = {"error": 503, "timeout": 504, "rate_limit": 429, "lost_reply": 504, "empty": 200}
    faults = [{"tool": "list_deadlines", "kind": k, "calls": [n]} for n, k in enumerate(kinds, 1)]
    with served(scenario(tmp_path, more=f"faults: {faults}")) as (web, lobby):
        replies = [web.post("/1/a/tools/list_deadlines") for _ in kinds]
        [session] = sessions(lobby)
    assert [reply.status_code for reply in replies] == list(kinds.values())
    assert [step.injected for step in session.steps] == list(kinds)
    assert not any("inject" in reply.text for reply in replies)
