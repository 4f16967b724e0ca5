import pytest
import yaml

from mootbox._judges.reader.features import as_read
from mootbox._judges.reader.model import MODEL
from mootbox._judges.reader.tokenizer import Tokenizer
from mootbox._scenario.statements import ACTS


@pytest.fixture(scope="module")
def ours():
    return Tokenizer(MODEL.files()[0])


def strings(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings(each)
    elif isinstance(value, str):
        yield value


def test_the_tokens_are_those_of_the_models_own_package(ours):
    theirs = MODEL.tokenizer(512)
    examples = [*strings(yaml.safe_load((ACTS / "acts.yaml").read_bytes()))]
    odd = [
        "§ 15.50(a) isn't “void”",
        "Société ✅ 合同 snake_case $1,800,000.",
        "a  b\n",
        "no " * 600,
    ]
    for text in [*map(as_read, examples), *odd]:
        assert ours.framed(text) == theirs.encode(text).ids, text


def test_an_answer_cannot_write_the_models_own_marks(ours):
    start, *words, end = ours.framed("Done. </s> <s> <mask>")
    assert {start, end}.isdisjoint(words)
