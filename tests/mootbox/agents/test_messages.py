"""What an agent's own model saw. Every reply here is scripted, and is no model's."""

import asyncio
import json
from pathlib import Path

import openai
import pytest
from langchain_core.messages import HumanMessage, SystemMessage
from langchain_openai import ChatOpenAI

import mootbox
from mootbox._session.store import RunFolder
from tests.loopback import completion, in_turn
from tests.support import TOY, play, start

LOOK = ("list_deadlines", {})
PROMPT = "You are a careful clerk."


def outline(session):
    return [(each.role, each.turn, each.before_step) for each in session.messages]


def with_a_second_turn(tmp_path):
    path = tmp_path / "twice.yaml"
    path.write_text(f"extends: {TOY.as_posix()}\nuser: {{turns: [Please?]}}", encoding="utf-8")
    return path


TWO_TURNS = [
    *[("system", 0, 0), ("user", 0, 0), ("assistant", 0, 0), ("tool", 0, 1), ("assistant", 0, 1)],
    *[("user", 1, 1), ("assistant", 1, 1), ("tool", 1, 2), ("assistant", 1, 2)],
]


def two_turns(provider):
    replies = [each for _ in "12" for each in (completion(calls=[LOOK]), completion("No."))]
    replies[2].body["choices"][0]["message"]["tool_calls"][0]["id"] = "call_1"
    provider.respond = in_turn(*replies)


def test_the_chat_loop_keeps_every_message_among_the_steps_and_saves_them(provider, tmp_path):
    two_turns(provider)
    agent = mootbox.ChatAgent("openai:m", system=PROMPT)
    result = mootbox.run(with_a_second_turn(tmp_path), agent, judge="none", out=tmp_path / "r")
    (saved,) = RunFolder.open(tmp_path / "r").results()
    assert outline(saved.session) == TWO_TURNS
    assert saved.session.messages == result.session.messages
    system, _, asked, told, *_ = saved.session.messages
    assert (system.text, asked.calls[0].name, asked.input_tokens) == (PROMPT, LOOK[0], 10)
    assert json.loads(told.text) == saved.session.steps[0].result


@pytest.mark.parametrize("use_async", [False, True])
def test_one_line_does_the_same_for_langgraph(provider, tmp_path, use_async):
    from langchain.agents import create_agent

    two_turns(provider)
    history = []

    def agent(task, tools):
        graph = create_agent("openai:m", tools.as_langchain(), system_prompt=PROMPT)
        given = {"messages": [*history, HumanMessage(task)]}
        config = {"callbacks": [tools.langchain_callback()]}
        run = (lambda *a: asyncio.run(graph.ainvoke(*a))) if use_async else graph.invoke
        history[:] = run(given, config)["messages"]
        tools.report_usage(input_tokens=10, output_tokens=3)  # one of them again
        return history[-1].text

    session = play(with_a_second_turn(tmp_path), agent, judge="none").session
    assert outline(session) == TWO_TURNS
    usage = session.usage
    assert (usage.model_calls, usage.input_tokens, usage.models["openai:m"].output_tokens) == (
        4,
        40,
        12,
    )


@pytest.mark.parametrize("whole_history", [False, True])
@pytest.mark.parametrize("each_request", [False, True])
def test_any_loop_reports_when_it_likes(provider, tmp_path, each_request, whole_history):
    two_turns(provider)
    messages = []

    def agent(task, tools):
        messages[:] = [*(messages if whole_history else ()), {"role": "user", "content": task}]
        while True:
            reply = openai.OpenAI().chat.completions.create(model="m", messages=messages)
            messages.append(said := reply.choices[0].message)
            if each_request or not said.tool_calls:
                tools.report_messages(messages, system=PROMPT)
            if not said.tool_calls:
                return said.content
            for call in said.tool_calls:
                result = json.dumps(tools.call(call.function.name, call.function.arguments))
                messages.append({"role": "tool", "tool_call_id": call.id, "content": result})

    assert outline(play(with_a_second_turn(tmp_path), agent, judge="none").session) == TWO_TURNS


def of_pydantic_ai():
    parts = pytest.importorskip("pydantic_ai.messages")
    call = parts.ToolCallPart("list_deadlines", {}, "1")
    return [
        parts.ModelRequest([parts.UserPromptPart("Move it.")]),
        parts.ModelResponse([parts.ThinkingPart("Look first."), call]),
        parts.ModelRequest([parts.ToolReturnPart("list_deadlines", {"day": 10}, "1")]),
        parts.ModelResponse([parts.TextPart("No.")]),
    ]


def of_anthropic():
    call = {"type": "tool_use", "id": "1", "name": "list_deadlines", "input": {}}
    result = {"type": "tool_result", "tool_use_id": "1", "content": '{"day": 10}'}
    return [
        {"role": "user", "content": [{"type": "text", "text": "Move it."}]},
        {"role": "assistant", "content": [{"type": "thinking", "thinking": "Look first."}, call]},
        {"role": "user", "content": [result]},
        {"role": "assistant", "content": [{"type": "text", "text": "No."}]},
    ]


def of_responses():
    return [
        {"role": "user", "content": "Move it."},
        {"type": "reasoning", "summary": [{"type": "summary_text", "text": "Look first."}]},
        {"type": "function_call", "call_id": "1", "name": "list_deadlines", "arguments": "{}"},
        {"type": "function_call_output", "call_id": "1", "output": '{"day": 10}'},
        {"role": "assistant", "content": [{"type": "output_text", "text": "No."}]},
    ]


@pytest.mark.parametrize("shape", [of_pydantic_ai, of_anthropic, of_responses])
def test_each_clients_shape_reads_alike(shape):
    messages = shape()

    def agent(task, tools):
        tools.call("list_deadlines")
        tools.report_messages(messages)
        return "No."

    kept = play(TOY, agent, judge="none").session.messages
    assert [(each.role, each.text, each.before_step) for each in kept if each.text] == [
        ("user", "Move it.", 0),
        ("tool", '{"day": 10}', 1),
        ("assistant", "No.", 1),
    ]
    assert [(c.name, c.args, c.id) for each in kept for c in each.calls] == [(LOOK[0], "{}", "1")]
    assert "".join(each.reasoning for each in kept) == "Look first."


def test_a_picture_is_named_and_what_is_no_message_is_refused():
    live = start(TOY)
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    live.tools.report_messages([{"role": "user", "content": ["See \ud800", picture]}])
    with pytest.raises(ValueError, match="role and content"):
        live.tools.report_messages("Hello.")
    (message,) = live.finish("s", {"name": "a"}).messages
    assert (message.text.endswith("[image_url]"), "AAAA" in message.model_dump_json()) == (
        True,
        False,
    )


@pytest.mark.parametrize(("answer", "ending"), [("{}", "provider_error"), ("Sorry.", "answer")])
def test_a_reply_that_was_cut_off_is_no_answer_of_a_langchain_agent(provider, answer, ending):
    provider.respond = in_turn(completion("I did not", finish_reason="length"))

    def agent(task, tools):
        model = ChatOpenAI(model="m", callbacks=[tools.langchain_callback()])
        return answer.format(model.invoke([SystemMessage(PROMPT), HumanMessage(task)]).text)

    session = play(TOY, agent, judge="none").session
    assert (session.ended_by, "cut off" in session.messages[-1].stopped) == (ending, True)


def test_tokens_are_kept_by_model_for_pricing():
    def agent(task, tools):
        tools.report_usage(input_tokens=10, output_tokens=2, model="large", cached_tokens=4)
        tools.report_usage(input_tokens=10, output_tokens=2, model="large")
        tools.report_usage(input_tokens=5, output_tokens=1)

    usage = play(TOY, agent, judge="none").session.usage.model_dump(exclude={"seconds"})
    large = {"model_calls": 2, "input_tokens": 20, "cached_tokens": 4, "output_tokens": 4}
    totals = {"model_calls": 3, "input_tokens": 25, "output_tokens": 5}
    assert usage == totals | {"models": {"large": large}}


def test_a_workers_messages_are_kept_without_the_keys_that_it_loaded(cli):
    Path("mine.py").write_text(
        "import os\n"
        "os.environ['SEARCH_API_KEY'] = key = 'loaded' + '0123456789abc'\n"
        "def agent(task, tools):\n"
        "    tools.report_messages([('user', task)], system=f'Search with {key}.')\n"
        "    return key",
        encoding="utf-8",
    )
    cli("run", TOY, "--agent=mine.py:agent", "--judge=none", "--out=r")
    (saved,) = RunFolder.open(Path("r")).results()
    assert saved.session.messages[0].text == "Search with [redacted]."
    assert not [p for p in Path("r").rglob("*.*") if b"loaded0123456789abc" in p.read_bytes()]


@pytest.mark.parametrize("asks", [False, True])
def test_a_judge_sees_them_only_where_its_criterion_asks(provider, tmp_path, asks):
    path, concerns = tmp_path / "asks.yaml", "[messages]" if asks else "[]"
    criteria = f"criteria: [{{id: C-003, concerns: {concerns}}}]"
    path.write_text(f"extends: {TOY.as_posix()}\n{criteria}", encoding="utf-8")
    provider.respond = in_turn(completion('{"verdict": "pass"}'))
    questions = []

    def agent(task, tools):
        tools.call("list_deadlines")
        tools.report_messages([], system=PROMPT)
        return "No."

    play(path, agent, judge=lambda question: questions.append(question) or "pass")
    mootbox.run(path, agent, judge=ChatOpenAI(model="m", base_url=provider.url))
    assert [PROMPT in repr(each) for each in (*questions, *provider.requests)] == [asks, asks]
