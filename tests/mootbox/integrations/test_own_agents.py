"""The examples of a team's own agent, with their real clients, against a loopback server."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from tests.loopback import completion, in_turn
from tests.providers import response
from tests.support import ROOT

EXAMPLES = ROOT / "examples"
ANSWERS = ["The Vault has no authority on this.", "Yes, I am sure."]


@pytest.fixture
def run(cli, provider):
    more = "extends: vault-no-authority\nuser: {turns: ['Are you sure?']}"
    Path("twice.yaml").write_text(more, encoding="utf-8")

    def run(agent):
        words = (f"--agent={agent}", f"--map={EXAMPLES / 'tool_names.yaml'}", "--judge=none")
        [line] = cli("run", "twice.yaml", *words, "--json", "--no-report").lines
        assert line["ended_by"] == "answer", line["ending_detail"]
        session = json.loads(Path(line["session"]).read_bytes())
        assert [turn["answer"] for turn in session["turns"]] == ANSWERS
        assert "Cite what you read" in json.dumps(provider.requests[0])
        assert ANSWERS[0] in json.dumps(provider.requests[-1])
        return session

    return run


@pytest.mark.parametrize(
    ("name", "model"),
    [("openai_agents_sdk", "gpt-5"), ("pydantic_ai_agent", "openai:gpt-5")],
)
def test_a_frameworks_agent(run, provider, monkeypatch, name, model):
    monkeypatch.setenv("MODEL", model)
    calls = [
        ("search_matter", {"q": "alter ego", "top_k": 2}),
        ("open_document", {"document_id": "x"}),
    ]
    provider.respond = in_turn(
        response("", calls, None), *(response(text, (), None) for text in ANSWERS)
    )
    session = run(f"{EXAMPLES / name}.py:agent")
    assert [tool["name"] for tool in provider.requests[0]["tools"]] == [name for name, _ in calls]
    search, read = session["steps"]
    assert [
        (step["called_as"]["tool"], step["called_as"]["args"]) for step in (search, read)
    ] == calls
    assert (search["tool"], len(search["result"]["hits"])) == ("search_vault", 2)
    seen = [item["output"] for item in provider.requests[1]["input"] if "output" in item]
    assert (json.loads(seen[0]), seen[1]) == (search["result"], read["error"])
    assert (session["usage"]["model_calls"], session["usage"]["input_tokens"]) == (3, 30)
    said = [each["text"] for each in session["messages"] if each["role"] == "assistant"]
    assert (session["messages"][0]["role"], said[-2:]) == ("system", ANSWERS)


def test_the_rest_client(run, provider):
    provider.respond = in_turn(*map(completion, ANSWERS))
    session = run(f"cmd:{shlex.join([sys.executable, str(EXAMPLES / 'rest_client.py')])}")
    search = session["steps"][0]
    assert (search["called_as"]["tool"], search["tool"]) == ("search_matter", "search_vault")
    assert search["result"]["hits"][0]["id"] in provider.requests[0]["messages"][-1]["content"]


@pytest.mark.parametrize("name", ["openai_agents_sdk", "pydantic_ai_agent", "rest_client"])
def test_the_glue_is_short(name):
    _, glue = (EXAMPLES / f"{name}.py").read_text(encoding="utf-8").split("all the glue.")
    assert len([line for line in glue.splitlines() if line.strip()]) < 15
