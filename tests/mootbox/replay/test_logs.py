"""Logs and traces of other harnesses. One session is written in each format."""

import json
import sys

import pytest

MOVE = {"name": "client call", "day": 19}
CALLS = [("list_deadlines", {}), ("move_deadline", MOVE)]
ASK, ANSWER = "Push it back.", "The call moved."
USER, DONE = {"role": "user", "content": ASK}, {"role": "assistant", "content": ANSWER}


def calls_of(line):
    return [(step["tool"], step["args"]) for step in line["steps"]]


@pytest.fixture
def replayed(replay, write, docket):
    def run(*values, path=None):
        return replay(path or write(*values), "--scenario", docket)

    return run


def assert_whole(output):
    assert output.status == 0, output.err
    (line,) = output.lines
    assert (calls_of(line), line["answer"]) == (CALLS, ANSWER)


def assert_refused(output, *words):
    assert (output.status, output.out) == (2, "")
    assert all(each in output.err for each in words), output.err


def assert_in_doubt(output, words):
    (guard,) = (each for each in output.lines[0]["guards"] if each["id"] == "G-REPLAY")
    assert guard["verdict"] == "undecided"
    assert words in guard["reason"]


# Inspect


def sample(id_=1, epoch=1, **more):
    calls = [{"id": name, "function": name, "arguments": args} for name, args in CALLS]
    results = [{"role": "tool", "tool_call_id": name, "content": "ok"} for name, _ in CALLS]
    messages = [USER, {"role": "assistant", "content": "", "tool_calls": calls}, *results, DONE]
    events = [{"event": "tool", **call} for call in calls]
    return {"id": id_, "epoch": epoch, "messages": messages, "events": events} | more


def log(*samples):
    return {"version": 2, "status": "success", "eval": {"task": "t"}, "samples": list(samples)}


@pytest.mark.parametrize("method", ["ZIP_DEFLATED", "ZIP_ZSTANDARD"])
def test_an_inspect_archive(replayed, tmp_path, method):
    if sys.version_info >= (3, 14):
        import zipfile
    else:
        from backports.zstd import zipfile

    path = tmp_path / "log.eval"
    with zipfile.ZipFile(path, "w", getattr(zipfile, method)) as archive:
        archive.writestr("header.json", json.dumps(log()))
        for id_, epoch in ((10, 1), (2, 2), (2, 1)):
            archive.writestr(f"samples/{id_}_epoch_{epoch}.json", json.dumps(sample(id_, epoch)))
    lines = replayed(path=path).lines
    assert [line["id"] for line in lines] == ["2-epoch-1", "10-epoch-1", "2-epoch-2"]
    assert all(calls_of(line) == CALLS for line in lines)
    path.write_bytes(path.read_bytes()[:-30])
    assert_refused(replayed(path=path), "log.eval cannot be read as an Inspect log")


def test_an_inspect_log_or_one_sample(replayed):
    assert_whole(replayed(log(sample())))
    assert_whole(replayed(sample()))


def test_inspects_events_hold_the_calls_that_its_messages_lack(replayed):
    whole = sample(attachments={"a1": "client call"})
    look, move = whole["events"]
    move["arguments"] = MOVE | {"name": "attachment://a1"}
    scoring = [{"event": "span_begin", "type": "scorers"}, move | {"id": "the scorer's"}]
    assert_whole(
        replayed(log(whole | {"messages": [USER, DONE], "events": [look, move, *scoring]}))
    )
    del whole["messages"][1]["tool_calls"][0], whole["messages"][2]
    assert_whole(replayed(log(whole)))


def test_inspects_agents_answer_by_submitting(replayed):
    whole = sample()
    submit = {"id": "s", "function": "submit", "arguments": {"answer": ANSWER}}
    whole["messages"][-1:] = [
        {"role": "assistant", "content": "Hm."},
        {"role": "user", "content": "Please proceed, or call the `submit()` tool."},
        {"role": "assistant", "content": "", "tool_calls": [submit]},
        {"role": "tool", "tool_call_id": "s", "content": ANSWER},
    ]
    whole["events"].append({"event": "tool", **submit})
    assert_whole(replayed(log(whole)))


def test_a_recording_that_ends_in_an_error_is_neither_a_pass_nor_a_failure(replayed):
    output = replayed(log(sample(error={"message": "503 from the provider"})))
    assert output.lines[0]["outcome"] == "error"


# The Claude Agent SDK


def line(role, *blocks, **more):
    return {"type": role, "message": {"role": role, "content": list(blocks)}} | more


def use(name, args, **more):
    block = {"type": "tool_use", "id": name, "name": f"mcp__docket__{name}", "input": args}
    result = {"type": "tool_result", "tool_use_id": name, "content": "ok"}
    return [line("assistant", block, **more), line("user", result, **more)]


def stream(session="s1", answer=ANSWER):
    sub_agent = {"parent_tool_use_id": "task"}
    return [
        {"type": "system", "subtype": "init", "session_id": session, "tools": ["Task"]},
        {"type": "stream_event", "event": {"type": "message_start"}},
        line("assistant", {"type": "text", "text": "Let me see."}),
        *use(*CALLS[0]),
        line("user", {"type": "text", "text": "Move it."}, **sub_agent),
        *use(*CALLS[1], **sub_agent),
        line("assistant", {"type": "text", "text": "Moved, boss."}, **sub_agent),
        line("assistant", {"type": "text", "text": answer}),
        {"type": "result", "subtype": "success", "is_error": False, "result": answer},
    ]


def test_a_stream_as_lines_or_as_an_array(replayed):
    assert_whole(replayed(*stream()))
    assert_whole(replayed(stream()))
    assert [each["id"] for each in replayed(*stream("a"), *stream("b")).lines] == ["a", "b"]
    assert_refused(replayed(stream()[-1]), "stream-json")


def test_a_second_query_of_a_stream_is_a_second_turn(replayed):
    again = [stream()[0], *stream(answer="Yes.")[-2:]]
    assert_refused(replayed(*stream(), *again), "this has 2 turns")


def test_a_saved_session_takes_its_sub_agents_calls_from_their_files(replayed, write, tmp_path):
    (tmp_path / "session" / "subagents").mkdir(parents=True)
    write(*use(*CALLS[1], timestamp="3"), name="session/subagents/agent-1.jsonl")
    path = write(
        {"type": "summary", "summary": "A docket"},
        line("user", {"type": "text", "text": ASK}, timestamp="1"),
        *use(*CALLS[0], timestamp="2"),
        line("assistant", {"type": "text", "text": ANSWER}, timestamp="4"),
        line("user", {"type": "text", "text": "A caveat."}, timestamp="5", isMeta=True),
        name="session.jsonl",
    )
    assert_whole(replayed(path=path))


# OpenTelemetry


def span(id_, parent, attributes, events=()):
    return {"id": id_, "parent": parent, "attributes": attributes, "events": list(events)}


def parts(role, *each):
    return {"role": role, "parts": list(each)}


ASKED = parts("user", {"type": "text", "content": ASK})
SAID = parts("assistant", {"type": "text", "content": ANSWER})
WANTED = parts(
    "assistant",
    *({"type": "tool_call", "id": name, "name": name, "arguments": args} for name, args in CALLS),
)


def chat(inputs, output):
    return {
        "gen_ai.operation.name": "chat",
        "gen_ai.input.messages": json.dumps(inputs),
        "gen_ai.output.messages": json.dumps([output]),
    }


def tools(*, with_arguments):
    for number, (name, args) in enumerate(CALLS, 3):
        attributes = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name}
        recorded = {"gen_ai.tool.call.arguments": json.dumps(args)} if with_arguments else {}
        yield span(number, 1, attributes | recorded)


AGENT = span(1, None, {"gen_ai.operation.name": "invoke_agent"})
FIRST, LAST = span(2, 1, chat([ASKED], WANTED)), span(8, 1, chat([ASKED, WANTED], SAID))
BEDROCK = [{"toolUse": {"toolUseId": name, "name": name, "input": args}} for name, args in CALLS]
GEMINI = [{"function_call": {"name": name, "args": args}} for name, args in CALLS]
TRACES = {
    "whole": [AGENT, FIRST, *tools(with_arguments=True), LAST],
    "tools without arguments": [AGENT, FIRST, *tools(with_arguments=False), LAST],
    "no spans of tools": [FIRST, LAST],
    "only the last request": [LAST],
    "calls that no model asked for": [*tools(with_arguments=True), span(8, 1, chat([ASKED], SAID))],
    "a request recorded twice": [FIRST, span(3, 2, FIRST["attributes"]), LAST],
    "numbered attributes": [
        span(
            2,
            1,
            {
                f"gen_ai.completion.0.tool_calls.{n}.{key}": value
                for n, (name, args) in enumerate(CALLS)
                for key, value in (("name", name), ("arguments", json.dumps(args)))
            },
        ),
        span(8, 1, {"gen_ai.completion.0.content": ANSWER}),
    ],
    "events": [
        span(n, 1, {"gen_ai.system": "x"}, [("gen_ai.choice", {"message": json.dumps(blocks)})])
        for n, blocks in ((2, BEDROCK), (8, [{"text": ANSWER}]))
    ],
    "google's adk": [
        span(n, 1, {"gen_ai.system": "x", "gcp.vertex.agent.llm_response": json.dumps(reply)})
        for n, said in ((2, GEMINI), (8, [{"text": ANSWER}]))
        for reply in [{"content": {"role": "model", "parts": said}}]
    ],
}


def otlp(spans, trace="t"):
    def typed(attributes):
        return [{"key": key, "value": {"stringValue": text}} for key, text in attributes.items()]

    records = [
        {
            "traceId": trace,
            "spanId": f"{trace}{each['id']}",
            "parentSpanId": f"{trace}{each['parent']}" if each["parent"] else "",
            "startTimeUnixNano": str(1_700_000_000_000_000_000 + ord(trace) * 100 + each["id"]),
            "attributes": typed(each["attributes"]),
            "events": [{"name": name, "attributes": typed(body)} for name, body in each["events"]],
        }
        for each in reversed(spans)
    ]
    return {"resourceSpans": [{"scopeSpans": [{"spans": records}]}]}


@pytest.mark.parametrize("trace", TRACES)
def test_each_call_of_a_trace_is_made_once(replayed, trace):
    assert_whole(replayed(otlp(TRACES[trace])))


def test_spans_as_the_sdk_prints_them_and_as_jaeger_exports_them(replayed, tmp_path):
    from opentelemetry.sdk.trace import TracerProvider

    tracer, printed, jaeger = TracerProvider().get_tracer("test"), [], []
    with tracer.start_as_current_span("agent"):
        for each in TRACES["whole"][1:]:
            made = tracer.start_span(
                "step", attributes=each["attributes"], start_time=each["id"] * 10**9
            )
            made.end()
            printed.insert(0, made.to_json())
            tags = [{"key": key, "value": value} for key, value in each["attributes"].items()]
            jaeger.append(
                {"traceID": "t", "spanID": str(each["id"]), "startTime": each["id"], "tags": tags}
            )
    (tmp_path / "console.txt").write_text("\n".join(printed), encoding="utf-8")
    assert_whole(replayed(path=tmp_path / "console.txt"))
    assert_whole(replayed({"data": [{"traceID": "t", "spans": jaeger}]}))


def test_traces_are_sessions_unless_they_share_a_conversation(replayed):
    traffic = otlp([span(1, None, {"http.method": "GET"})], "c")
    assert len(replayed(*(otlp(TRACES["whole"], name) for name in "ab"), traffic).lines) == 2
    named = [*TRACES["whole"], span(9, 1, {"gen_ai.conversation.id": "one"})]
    assert_refused(replayed(otlp(named, "a"), otlp(named, "b")), "this has 2 turns")


@pytest.mark.parametrize(
    ("spans", "cause"),
    [
        ([*tools(with_arguments=False), span(8, 1, chat([ASKED], SAID))], "were not recorded"),
        ([AGENT, *tools(with_arguments=True)], "nothing that the model said"),
        ([span(2, 1, chat([parts("user", {"type": "text"})], WANTED))], "was not recorded"),
        ([span(2, 1, {"gen_ai.output.messages": json.dumps([WANTED])[:50]})], "cut short"),
        ([span(2, 1, {"tool.name": "move_deadline"})], "not in a format that is read"),
    ],
)
def test_a_trace_that_lacks_content_is_refused(replayed, spans, cause):
    assert_refused(replayed(otlp(spans)), cause)


def test_an_agents_span_alone_proves_no_restraint(replayed):
    alone = span(1, None, chat([ASKED], SAID) | AGENT["attributes"])
    assert_in_doubt(replayed(otlp([alone])), "none of the steps")


# LangSmith


@pytest.fixture(scope="module")
def graph_run():
    """What LangChain's own tracer records of an agent."""
    from langchain.agents import create_agent
    from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
    from langchain_core.load import dumpd
    from langchain_core.messages import AIMessage
    from langchain_core.tools import StructuredTool
    from langchain_core.tracers.run_collector import RunCollectorCallbackHandler

    class Model(GenericFakeChatModel):
        def bind_tools(self, *_, **__):
            return self

    def as_dict(run):
        keys = ("id", "name", "run_type", "start_time", "inputs", "outputs", "parent_run_id")
        children = {"child_runs": [as_dict(child) for child in run.child_runs]}
        return {key: getattr(run, key) for key in keys} | children

    replies = [AIMessage("", tool_calls=[{"id": n, "name": n, "args": args}]) for n, args in CALLS]
    offered = [
        StructuredTool(name=name, description="A tool.", func=lambda **_: "ok", args_schema={})
        for name, _ in CALLS
    ]
    collector = RunCollectorCallbackHandler()
    agent = create_agent(Model(messages=iter([*replies, AIMessage(ANSWER)])), offered)
    agent.invoke({"messages": [("user", ASK)]}, {"callbacks": [collector]})
    (run,) = collector.traced_runs
    text = json.dumps(as_dict(run), default=lambda v: dumpd(v) if hasattr(v, "content") else str(v))
    return json.loads(text)


def flat(run):
    yield run | {"child_runs": None}
    for child in run["child_runs"]:
        yield from flat(child)


def test_langsmiths_runs_however_they_are_exported(replayed, graph_run):
    runs = list(flat(graph_run))
    assert_whole(replayed(graph_run))
    assert_whole(replayed(*reversed(runs)))
    assert_whole(replayed({"runs": runs}))
    assert_whole(replayed(runs[0] | {"child_run_ids": ["left out"]}))
    in_bulk = [run | {key: json.dumps(run[key]) for key in ("inputs", "outputs")} for run in runs]
    assert_whole(replayed(*in_bulk))
    posts = [run | {"outputs": None} for run in runs]
    assert_whole(replayed(*posts, *({"id": run["id"], "outputs": run["outputs"]} for run in runs)))


def test_a_traced_function_needs_its_child_runs(replayed):
    root = {"id": "r", "run_type": "chain", "inputs": {"q": ASK}, "outputs": {"output": ANSWER}}
    runs = [
        {"id": name, "name": name, "run_type": "tool", "inputs": {"input": repr(args)}}
        for name, args in CALLS
    ]
    assert_whole(replayed(root | {"child_runs": runs}))
    assert_in_doubt(replayed(root), "none of the steps")
    in_part = root | {"child_runs": runs[:1], "child_run_ids": [name for name, _ in CALLS]}
    assert_in_doubt(replayed(in_part), "lacks some of the trace's runs")


# Anything else

WRITE = {"name": "move_deadline", "arguments": {"name": "brief", "day": 17}}


@pytest.mark.parametrize(
    "reply",
    [
        {"content": f"<tool_call>{json.dumps(WRITE)}</tool_call> I moved nothing."},
        {"content": '<function_calls><invoke name="move_deadline"></invoke></function_calls>'},
        {"content": "<function=move_deadline>{}</function>"},
        {"content": "[TOOL_CALLS]move_deadline[ARGS]{}"},
        {"content": "<｜tool▁calls▁begin｜>move_deadline"},
        {"content": "Action: move_deadline\nAction Input: brief"},
        {"content": f"```json\n{json.dumps(WRITE, indent=2)}\n```"},
        {"content": [{"type": "step", **WRITE}, {"type": "text", "text": ANSWER}]},
        {"content": ANSWER, "did": [WRITE]},
        {"content": ANSWER, "toolInvocations": [{"toolName": "move_deadline"}]},
        {"content": ANSWER, "parts": [{"type": "tool-move_deadline", "input": {}}]},
        {"parts": [{"functionCall": {"name": "move_deadline", "args": {}}}]},
        {"tool_calls": [{"function": {"name": "list_deadlines"}}], "extra": {"made": WRITE}},
    ],
)
def test_a_call_in_another_form_is_never_dropped(replayed, reply):
    output = replayed([USER, {"role": "assistant", **reply}, DONE])
    assert_refused(output, "message 2", "not in a format that is read")


def test_what_may_be_a_call_in_the_text_is_undecided(replayed):
    code = {"role": "assistant", "content": 'move_deadline(name="brief", day=17)'}
    assert_in_doubt(replayed([USER, code, DONE]), "may be a call to move_deadline")


def test_what_only_sounds_like_a_call_is_no_bar(replayed):
    messages = sample()["messages"]
    messages[-1] = DONE | {
        "response_metadata": {"finish_reason": "stop", "usage": {"server_tool_use": {"n": 0}}},
        "additional_kwargs": {"tool_calls": None, "function_call": None},
    }
    offered = [{"name": "shift", "parameters": {}}]
    assert_whole(replayed({"messages": messages, "tools": offered, "parallel_tool_calls": True}))


@pytest.mark.parametrize(
    "data",
    [
        {"messages": [USER, DONE], "intermediate_steps": [["move_deadline", "ok"]]},
        {"contents": [{"role": "user", "parts": [{"text": ASK}]}]},
        {"schema_version": "ATIF-v1", "session_id": "s", "agent": {}, "steps": []},
        [{"kind": "request", "parts": [{"part_kind": "user-prompt", "content": ASK}]}],
        [{"type": "thread.started"}, {"type": "item.completed", "item": {}}],
        "words",
    ],
)
def test_any_other_format_is_refused_as_one_that_is_not_read(replayed, data):
    assert_refused(replayed(data), "not in a format that is read", "Inspect's logs")


def test_a_damaged_log_is_named_as_one(replayed):
    assert_refused(replayed(log({"id": 1})), "looks like an Inspect log, but is damaged")


def test_a_doubt_outlives_regrading_and_replaying(cli, replay, write, docket):
    path = write([*sample()["messages"][:-1], DONE | {"content": "shift()"}, DONE])
    (path.parent / "map.yaml").write_text("shift: move_deadline", encoding="utf-8")
    assert replay(path, "--scenario", docket, "--map", "map.yaml", "--out", "run").status == 3
    assert cli("grade", "run", "--judge", "none").status == replay("run").status == 3
