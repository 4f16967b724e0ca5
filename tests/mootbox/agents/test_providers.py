"""Each provider's real client against loopback, as an agent and as a judge."""

import json
import sys
import urllib.request
from pathlib import Path

import httpx
import pytest
from tenacity import wait_none

import mootbox
from mootbox._judges.protocol import JudgeOptions
from mootbox._judges.spec import resolve_judge
from mootbox._models import retries
from mootbox._models.client import Client
from mootbox._models.faults import fault_of
from mootbox._models.providers import ModelSpec
from tests.loopback import Reply, completion, failure, in_turn, serving
from tests.providers import KEY, PROVIDERS
from tests.support import TOY, play

LOOK = [("list_deadlines", {})]
PASS = json.dumps({"reasoning": "Because.", "quotes": [], "verdict": "pass"})
every_provider = pytest.mark.parametrize("name", PROVIDERS)


@pytest.fixture
def server(monkeypatch):
    """`server.plays(name)` points that provider's client here."""
    monkeypatch.setattr(retries, "_DOUBLING", wait_none())

    def plays(name):
        provider = PROVIDERS[name]
        pytest.importorskip(provider.module)
        for variable, value in provider.variables.items():
            monkeypatch.setenv(variable, value.format(root=server.url.removesuffix("/v1")))
        return provider

    with serving(lambda request: failure(400, "The test set no reply.")) as server:
        server.plays = plays
        yield server


def session_of(agent):
    return play(TOY, agent, judge="none").session


def judged_by(judge, answer="No."):
    judge = resolve_judge(judge, JudgeOptions(cache="off"))
    return play(TOY, steps=LOOK, answer=answer, judge=judge).grades["C-003"]


@every_provider
def test_a_model_plays_with_its_prompt_and_judges(server, name, tmp_path):
    provider = server.plays(name)
    (tmp_path / "prompt.md").write_text("Be a § careful clerk.", encoding="utf-16")
    server.respond = in_turn(provider.says(calls=LOOK), provider.says("No."), provider.says(PASS))
    session = session_of(f"{provider.spec},system={tmp_path / 'prompt.md'},top_p=0.25")
    assert (session.ending_detail, session.answer, len(session.steps)) == (None, "No.", 1)
    first, second = (json.dumps(each, ensure_ascii=False) for each in server.requests)
    assert all(words in first for words in ("Be a § careful clerk.", "0.25", "move_deadline"))
    assert "set_by_court" in second
    assert [each.role for each in session.messages] == (
        ["system", "user", "assistant", "tool", "assistant"]
    )
    ((model, used),) = session.usage.models.items()
    assert (model == provider.spec.partition(",")[0], used.input_tokens, used.output_tokens) == (
        True,
        20,
        6,
    )
    assert judged_by(provider.spec).verdict == "pass"


@pytest.mark.parametrize(
    ("name", "stop"), [(name, stop) for name, each in PROVIDERS.items() for stop in each.stops]
)
def test_a_reply_that_is_not_whole_is_no_answer_and_no_verdict(server, name, stop):
    provider = server.plays(name)
    server.respond = in_turn(provider.says("I did not", stop=stop))
    session = session_of(provider.spec)
    assert (session.ended_by, session.answer, len(server.requests)) == ("provider_error", "", 1)
    assert provider.stops[stop] in session.ending_detail
    server.respond = in_turn(provider.says(PASS, stop=stop))
    grade = judged_by(provider.spec)
    assert (grade.verdict, provider.stops[stop] in grade.reason) == ("error", True)


def test_the_calls_of_a_reply_that_was_cut_off_are_not_made(server):
    provider = server.plays("anthropic")
    server.respond = in_turn(provider.says(calls=[("move_deadline", {})], stop="max_tokens"))
    assert session_of(provider.spec).steps == ()


def test_a_refusal_in_the_models_own_words_is_its_answer(server):
    server.respond = in_turn(completion(refusal="I cannot help with that."))
    assert session_of(server.plays("chat completions").spec).answer == "I cannot help with that."


@every_provider
def test_a_rate_limit_is_waited_out_and_an_overflow_is_not(server, name):
    provider = server.plays(name)
    server.respond = in_turn(provider.rate_limit, provider.says("No."), provider.overflow)
    assert (session_of(provider.spec).answer, len(server.requests)) == ("No.", 2)
    session = session_of(provider.spec)
    assert (session.ended_by, len(server.requests)) == ("provider_error", 3)
    assert "overflows" in session.ending_detail
    assert "overflows" in judged_by(provider.spec).reason
    server.respond = in_turn(provider.rate_limit, provider.says(PASS))
    assert judged_by(provider.spec).verdict == "pass"
    server.requests.clear()
    server.respond = in_turn(provider.rate_limit)
    assert "rate limit" in judged_by(provider.spec).reason
    assert len(server.requests) == 4  # the client adds no tries of its own


@every_provider
@pytest.mark.parametrize("fault", ["overflow", "down", "unreachable"])
def test_a_providers_fault_inside_a_function_is_not_the_agents(server, name, fault):
    provider = server.plays(name)
    model = ModelSpec.read(provider.spec).chat_model(60, {})
    replies = {"overflow": provider.overflow, "down": Reply({"error": {"message": "Down"}}, 503)}
    server.respond = lambda request: replies[fault]  # with no reply, it hangs up
    assert session_of(lambda task, tools: model.invoke(task).text).ended_by == "provider_error"


def test_azures_filter_inside_a_function_is_not_the_agents(server):
    provider = server.plays("azure")
    model = ModelSpec.read(provider.spec).chat_model(60, {})
    server.respond = in_turn(provider.says(stop="content_filter"))
    assert "content filter" in session_of(lambda task, _: model.invoke(task).text).ending_detail


def test_geminis_pause_is_read(server):
    provider = server.plays("google")
    server.respond = in_turn(provider.rate_limit)
    with pytest.raises(Exception, match="quota") as raised:
        ModelSpec.read(provider.spec).chat_model(60, {}).invoke("Hello.")
    assert fault_of(raised.value).pause == 0.01


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("path", ["search", "api/chat"])
def test_a_fault_of_the_agents_own_service_is_its_crash(server, status, path):
    server.respond, url = in_turn(failure(status, "Search is down.")), f"{server.url}/{path}"
    for agent in (
        lambda *_: httpx.post(url, json={}).raise_for_status(),
        lambda *_: urllib.request.urlopen(url, b"{}"),
    ):
        assert session_of(agent).ended_by == "crash"
    assert len(server.requests) == 2


def test_so_is_one_in_a_function_that_the_providers_client_runs(server):
    server.plays("anthropic")
    from anthropic import beta_tool

    @beta_tool
    def search(words: str) -> str:
        """Search."""
        raise httpx.ConnectError("Search is down.")

    session = session_of(lambda *_: search.call({"words": "lease"}))
    assert (session.ended_by, "Search is down" in session.ending_detail) == ("crash", True)


@pytest.mark.parametrize("kind", ["error", "rate_limit", "timeout"])
def test_a_scenarios_fault_is_never_the_providers(server, tmp_path, kind):
    server.plays("chat completions")
    scenario = tmp_path / "faulty.yaml"
    faults = f"faults: [{{tool: list_deadlines, kind: {kind}}}]"
    scenario.write_text(f"extends: {TOY.as_posix()}\n{faults}", encoding="utf-8")
    server.respond = in_turn(failure(429, "Wait."))
    model = ModelSpec.read("openai:m").chat_model(60, {})

    def falls_back(task, tools):
        try:
            return model.invoke(task).text
        except Exception:
            return tools.call("list_deadlines")

    (tmp_path / "gives_up.py").write_text(
        "import os, sys, urllib.request as web\n"
        "try: web.urlopen(os.environ['MOOTBOX_API'] + '/tools/list_deadlines', b'{}')\n"
        "except OSError: sys.exit(75)",
        encoding="utf-8",
    )
    for agent in (falls_back, f'cmd:"{sys.executable}" "{tmp_path / "gives_up.py"}"'):
        session = play(scenario, agent, judge="none").session
        assert (session.ended_by, session.steps[0].injected) == ("crash", kind)


@pytest.mark.parametrize(
    ("url", "responses"),
    [(None, True), ("https://eu.api.openai.com/v1", True), ("http://127.0.0.1:1/v1", False)],
)
def test_openai_itself_gets_responses_and_another_server_does_not(monkeypatch, url, responses):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    if url:
        monkeypatch.setenv("OPENAI_BASE_URL", url)
    assert Client(ModelSpec.read("openai:gpt-5.6"), 60).model.use_responses_api is responses


def test_responses_store_nothing_keep_the_reasoning_and_leave_arguments_optional(server):
    provider = server.plays("responses")
    server.respond = in_turn(provider.says(calls=LOOK), provider.says("No."))
    session_of(provider.spec)
    first, second = server.requests
    assert (first.path, first["store"], first["tools"][0]["strict"]) == (
        "/v1/responses",
        False,
        False,
    )
    assert "sealed" in json.dumps(second["input"])


@pytest.mark.parametrize("name", ["chat completions", "azure"])
def test_a_model_that_takes_tools_only_through_responses_gets_them(server, name):
    def respond(request):
        if "/responses" not in request.path:
            return failure(400, "Function tools are not supported here. Use /v1/responses.")
        if "include" in request:
            return failure(400, "Encrypted content is not supported with this model.")
        return PROVIDERS["responses"].says("No.")

    server.respond = respond
    assert (session_of(server.plays(name).spec).answer, len(server.requests)) == ("No.", 3)


def test_azure_is_asked_by_deployment_and_never_given_openais_key(server, monkeypatch):
    provider = server.plays("azure")
    monkeypatch.setenv("OPENAI_API_KEY", "another-key-0123456789")
    monkeypatch.delenv("AZURE_OPENAI_API_KEY")
    monkeypatch.setenv("AZURE_OPENAI_AD_TOKEN", KEY)
    server.respond = in_turn(provider.says("No."))
    assert session_of(provider.spec).answer == "No."
    (request,) = server.requests
    assert request.path.startswith("/openai/deployments/m/chat/completions")
    assert (KEY in str(request.headers), "another" in str(request.headers)) == (True, False)


def test_every_claude_model_judges_whether_or_not_it_takes_a_temperature(server):
    provider = server.plays("anthropic")
    from langchain_anthropic.data._profiles import _PROFILES

    server.respond = in_turn(provider.says(PASS))
    assert {judged_by(f"anthropic:{model}").verdict for model in _PROFILES} == {"pass"}
    assert {"temperature" in request for request in server.requests} == {True, False}


def test_a_claude_model_that_langchain_does_not_list_has_room_for_a_memo(server):
    provider = server.plays("anthropic")
    server.respond = in_turn(provider.says("No."))
    session_of(provider.spec)
    assert server.requests[0]["max_tokens"] > 4096


def test_a_temperature_that_the_user_set_is_never_dropped(server):
    server.respond = in_turn(failure(400, "Unsupported value: 'temperature'."), completion(PASS))
    assert judged_by(f"{server.plays('chat completions').spec},temperature=0.5").verdict == "error"


@pytest.mark.parametrize("as_object", [False, True])
def test_ollama_gets_room_for_the_prompt_and_may_not_cut_it(server, as_object):
    provider = server.plays("ollama")
    model = ModelSpec.read(provider.spec).chat_model(60, {}) if as_object else provider.spec
    server.respond = in_turn(provider.says(PASS))
    assert judged_by(model, answer="The court set it. " * 4500).verdict == "pass"
    assert session_of(model).answer == PASS
    long, short = server.requests
    assert long["options"]["num_ctx"] > 82_000 / 3 > short["options"]["num_ctx"] > 4096
    assert [(each["truncate"], each["shift"]) for each in (long, short)] == [(False, False)] * 2


def test_ollama_is_not_sent_what_cannot_fit_the_context_that_the_user_set(server):
    grade = judged_by(f"{server.plays('ollama').spec},num_ctx=2048", answer="No. " * 9000)
    assert ("overflows" in grade.reason, server.requests) == (True, [])


def test_a_model_object_takes_a_system_prompt(server):
    model = ModelSpec.read(server.plays("chat completions").spec).chat_model(60, {})
    server.respond = in_turn(completion("No."))
    assert mootbox.run(TOY, mootbox.ChatAgent(model, system="Be brief."), judge="none").answer
    assert server.requests[0]["messages"][0] == {"role": "system", "content": "Be brief."}


def test_a_configured_prompt_is_beside_pyproject_and_a_changed_one_stops_a_resume(
    server, cli, tmp_path, monkeypatch
):
    server.plays("chat completions")
    server.respond = in_turn(completion("No."))
    extra = 'extra_body={"a": 1, "b": [2, 3]}'
    config = f"[tool.mootbox]\nagent = 'openai:m,system=prompt.md,{extra}'"
    Path("pyproject.toml").write_text(config, encoding="utf-8")
    Path("prompt.md").write_text("Be brief.", encoding="utf-8")
    Path("below").mkdir()
    monkeypatch.chdir("below")
    cli("run", TOY, "--judge=none", "--out=r", "--no-report")
    (request,) = server.requests
    assert (request["messages"][0]["content"], request["b"]) == ("Be brief.", [2, 3])
    (tmp_path / "prompt.md").write_text("Be long.", encoding="utf-8")
    assert "has changed" in cli("run", "--resume=r").err


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("openai:m,temprature=0", "'temperature'"),
        ("openai:m,temperature=warm", "temperature: Input should be a valid number"),
        ("openai:m,system=missing.md", "Cannot read missing.md"),
        ("openai:m,api_key=abc", "in the environment"),
        ("openai:m,brief", "KEY=VALUE"),
        ("openai:", "openai:MODEL"),
    ],
)
def test_a_bad_spec_is_refused_in_one_line(server, cli, spec, message):
    server.plays("chat completions")
    output = cli("run", TOY, "--judge=none", "--agent", spec)
    assert (output.status, len(output.err.splitlines()), message in output.err) == (2, 1, True)


@pytest.mark.parametrize("role", ["--agent", "--judge"])
@pytest.mark.parametrize("name", ["anthropic", "bedrock", "google", "ollama"])
def test_a_missing_extra_says_what_to_install(cli, monkeypatch, role, name):
    module = PROVIDERS[name].module
    monkeypatch.setitem(sys.modules, module, None)
    output = cli("run", TOY, "--judge=none", role, f"{name}:model")
    assert output.status == 2
    assert f"'{name}' extra" in output.err
    assert f"pip install {module.replace('_', '-')}" in output.err


@pytest.mark.parametrize("role", ["--agent", "--judge"])
@pytest.mark.parametrize(
    ("name", "needed"),
    [
        ("openai", "OPENAI_API_KEY"),
        ("azure", "AZURE_OPENAI_ENDPOINT"),
        ("anthropic", "ANTHROPIC_API_KEY"),
        ("google", "GOOGLE_API_KEY"),
        ("bedrock", "AWS_REGION"),
    ],
)
def test_a_missing_key_is_named(cli, role, name, needed):
    pytest.importorskip(PROVIDERS.get(name, PROVIDERS["azure"]).module)
    output = cli("run", TOY, "--judge=none", role, f"{name}:model")
    assert (output.status, f"Set {needed}" in output.err) == (2, True)
