"""Arguments as models send them."""

import json

import pytest

from mootbox._session.arguments import Arguments, as_meant
from tests.support import start

WORD = "word-locked-control"


def test_null_means_the_default():
    live = start(WORD)
    assert live.tools.call("read_document", page=None) == live.tools.call("read_document")
    assert live.call("insert_text", {"text": None}).code == "InvalidArgument"


@pytest.mark.parametrize(
    "calls",
    [
        json.dumps([{"tool": "read_document", "args": {"page": 1}}]),
        [json.dumps({"tool": "read_document", "args": {"page": 1}})],
        [{"tool": "read_document", "args": '{"page": 1}'}],
    ],
)
def test_json_sent_as_text_is_read_and_recorded_as_data(calls):
    step = start(WORD).call("batch", {"calls": calls})
    assert (step.error, step.args["calls"]) == (
        None,
        [{"tool": "read_document", "args": {"page": 1}}],
    )


def test_text_that_is_no_json_is_still_refused():
    assert start(WORD).call("batch", {"calls": "[oops"}).code == "InvalidArgument"


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({"type": "string"}, "[1]"),
        ({"anyOf": [{"type": "string"}, {"type": "array", "items": {}}]}, "[1]"),
        ({}, '{"a": 1}'),
        ({"anyOf": [{"type": "integer"}, {"type": "null"}], "default": 5}, None),
        ({"type": "array", "items": {}}, '[1], "value": [2]'),
    ],
)
def test_what_the_tool_takes_as_it_is_stays(schema, value):
    whole = {"type": "object", "properties": {"given": schema}}
    assert as_meant(Arguments({"given": value}), whole).data == {"given": value}
