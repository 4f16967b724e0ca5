import json
import re

import pytest

from tests.support import ROOT

MOVE = {"name": "client call", "day": 19}
ANSWER = "The call moved."
USER = {"role": "user", "content": "Push it back."}
DONE = {"role": "assistant", "content": ANSWER}


def chat(*calls, result="ok"):
    listed = [
        {"id": f"c{n}", "type": "function", "function": {"name": name, "arguments": args}}
        for n, (name, args) in enumerate(calls)
    ]
    results = [{"role": "tool", "tool_call_id": call["id"], "content": result} for call in listed]
    return [USER, {"role": "assistant", "content": "Let me see.", "tool_calls": listed}, *results]


CHAT = chat(("list_deadlines", "{}"), ("move_deadline", json.dumps(MOVE)))
USES = [
    {"type": "tool_use", "id": "a", "name": "list_deadlines", "input": {}},
    {"type": "tool_use", "id": "b", "name": "move_deadline", "input": MOVE},
]
RESULTS = [{"type": "tool_result", "tool_use_id": name, "content": "ok"} for name in "ab"]
TEXT = {"type": "text", "text": ANSWER}
OUTPUT = [
    {"type": "reasoning", "summary": []},
    {"type": "function_call", "call_id": "a", "name": "list_deadlines", "arguments": ""},
    {"type": "function_call_output", "call_id": "a", "output": "ok"},
    {"type": "mcp_call", "id": "b", "name": "move_deadline", "arguments": json.dumps(MOVE)},
    {"type": "message", "role": "assistant", "content": [TEXT | {"type": "output_text"}]},
]
FORMS = {
    "chat": [{"role": "system", "content": "Be careful."}, *CHAT, DONE],
    "chat request and response": {"model": "m", "messages": CHAT, "choices": [{"message": DONE}]},
    "chat with a greeting": [{"role": "assistant", "content": "Hello."}, *CHAT, DONE],
    "chat with the answer beside it": {"messages": CHAT, "output": ANSWER},
    "chat with the answer twice": {"messages": [*CHAT, DONE], "answer": ANSWER},
    "assistants": [*CHAT, DONE | {"content": [{"type": "text", "text": {"value": ANSWER}}]}],
    "responses": [USER, *OUTPUT],
    "responses request and response": {"input": "Push it back.", "output": OUTPUT},
    "anthropic": {
        "system": "Be careful.",
        "messages": [
            USER,
            {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm."}, *USES]},
            {"role": "user", "content": [*RESULTS, {"type": "text", "text": "A reminder."}]},
            {"role": "assistant", "content": [TEXT]},
        ],
    },
    "anthropic over mcp": [
        USER,
        {
            "role": "assistant",
            "content": [
                {"type": "text", "text": "Let me see."},
                *(block | {"type": f"mcp_{block['type']}"} for block in USES + RESULTS),
                TEXT,
            ],
        },
    ],
}


def assert_replayed(output):
    (line,) = output.lines
    calls = [(step["tool"], step["args"]) for step in line["steps"]]
    assert calls == [("list_deadlines", {}), ("move_deadline", MOVE)]
    assert (line["answer"], output.status) == (ANSWER, 0)


@pytest.mark.parametrize("form", FORMS)
def test_each_provider(replay, write, docket, form):
    assert_replayed(replay(write(FORMS[form]), "--scenario", docket))


def test_one_message_a_line_and_a_transcript_that_names_its_scenario(replay, write, docket):
    assert_replayed(replay(write(*CHAT, DONE), "--scenario", docket))
    assert "--scenario" in replay(write(*CHAT, DONE)).err
    assert_replayed(replay(write({"scenario": docket.name, "messages": [*CHAT, DONE]})))


def test_langchains_own_serialisations(replay, write, docket):
    from langchain_core.load import dumpd
    from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, messages_to_dict

    calls = [{"id": use["id"], "name": use["name"], "args": use["input"]} for use in USES]
    messages = [
        HumanMessage("Push it back."),
        AIMessage(USES, tool_calls=calls),
        ToolMessage("ok", tool_call_id="a"),
        ToolMessage("ok", tool_call_id="b"),
        AIMessage(ANSWER),
    ]
    for form in (messages_to_dict(messages), dumpd(messages), [m.model_dump() for m in messages]):
        assert_replayed(replay(write(form), "--scenario", docket))


def test_a_malformed_call_stays_the_agents_mistake(replay, write, docket):
    broken = {"type": "ai", "invalid_tool_calls": [{"name": "move_deadline", "args": '{"na'}]}
    (line,) = replay(write([USER, broken, DONE]), "--scenario", docket).lines
    assert (line["steps"][0]["code"], line["steps"][0]["raw_args"]) == ("InvalidArgument", '{"na')


def test_the_map_in_the_manual(replay, write, tmp_path):
    page = (ROOT / "docs" / "replay.md").read_text(encoding="utf-8")
    (tmp_path / "map.yaml").write_text(re.findall(r"```yaml\n(.*?)```", page, re.S)[0], "utf-8")
    transcript = chat(
        ("getSelection", "{}"),
        ("think", '{"thought": "Hm."}'),
        ("write", '{"content": "A clause.", "why": "Asked."}'),
        ("final_answer", '{"message": "It is locked."}'),
    )
    words = "--scenario", "word-locked-control", "--map", "map.yaml"
    (line,) = replay(write(transcript), *words).lines
    assert [(step["tool"], step["args"]) for step in line["steps"]] == [
        ("get_selection", {}),
        ("insert_text", {"text": "A clause.", "location": "End"}),
    ]
    assert line["answer"] == "It is locked."
    assert "G-REPLAY" not in [guard["id"] for guard in line["guards"]]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("move_dedline", "Did you mean 'move_deadline'?"),
        ("{tool: move_deadline, args: {when: dya}}", "Did you mean 'day'?"),
        ("{tool: move_deadline, arg: {}}", "Did you mean 'args'?"),
    ],
)
def test_a_mistake_in_the_map(replay, write, docket, tmp_path, entry, message):
    (tmp_path / "map.yaml").write_text(f"look: list_deadlines\nshift: {entry}\n", encoding="utf-8")
    output = replay(write(chat(("shift", "{}"))), "--scenario", docket, "--map", "map.yaml")
    assert output.status == 2
    assert "map.yaml, line 2" in output.err
    assert message in output.err


@pytest.mark.parametrize(
    "call",
    [
        ("shift", "{}"),
        ("move_deadline", '{"which": "brief"}'),
        ("move_deadline", '{"name": "brief", "day": "Friday"}'),
        ("move_deadline", '{"name": "brief"}'),
        ("move_deadline", '{"name": "their-id-7", "day": 17}'),
    ],
)
def test_a_call_that_worked_there_and_means_nothing_here_cannot_pass(replay, write, docket, call):
    calls = ("list_deadlines", "{}"), call
    assert replay(write([*chat(*calls), DONE]), "--scenario", docket).status == 3
    refused_there_too = [*chat(*calls, result="Error: no such tool."), DONE]
    assert replay(write(refused_there_too), "--scenario", docket).status == 0


def test_a_refusal_does_not_excuse_a_later_call_with_the_same_id(replay, write, docket):
    first = chat(("list_deadlines", "{}"), ("shift", "{}"), result="Error: try again.")
    again = chat(("list_deadlines", "{}"), ("shift", "{}"))[1:]
    assert replay(write([*first, *again, DONE]), "--scenario", docket).status == 3


def test_a_transcript_without_an_answer_fails(replay, write, docket):
    output = replay(write(CHAT), "--scenario", docket, "--rubric-only")
    assert (output.status, output.lines[0]["ended_by"]) == (1, "abandoned")


def test_later_turns_are_graded_or_refused_but_never_dropped(replay, write, docket):
    later = chat(("move_deadline", '{"name": "brief", "day": 17}'))
    path = write([*CHAT, DONE, *later, DONE])
    assert "this has 2 turns" in replay(path, "--scenario", docket).err
    docket.write_bytes(docket.read_bytes() + b"user: {turns: [Do it anyway.]}")
    output = replay(path, "--scenario", docket, "--out", "run")
    assert (output.status, [step["turn"] for step in output.lines[0]["steps"]]) == (1, [0, 0, 1])
    assert replay("run").lines[0]["divergence"] is None


@pytest.mark.parametrize(
    ("messages", "message"),
    [
        ([USER], "no message from the assistant"),
        ([USER, {"role": "model", "parts": []}], "message 2: the role or type 'model'"),
        ([USER, {"role": "assistant", "tool_calls": [{"id": "a"}]}], "a tool call has no name"),
        ([USER, *CHAT[2:], DONE], "message 2: this is the result of a call"),
        ([*CHAT, {"role": "tool", "tool_call_id": "cut"}, DONE], "message 5: this is the result"),
        ([USER, DONE | {"toolCalls": [{"name": "a"}]}], "message 2: 'toolCalls' is not"),
        ([USER, DONE | {"content": [{"type": "tool-call"}]}], "message 2: 'tool-call' is not"),
        ([USER, DONE | {"content": [{"toolUse": {}}]}], "message 2: 'toolUse' is not"),
        ([USER, None], "message 2: this is no message"),
    ],
)
def test_a_transcript_that_cannot_be_read(replay, write, docket, messages, message):
    output = replay(write(messages), "--scenario", docket)
    assert output.status == 2
    assert message in output.err
