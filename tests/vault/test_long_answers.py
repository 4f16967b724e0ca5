"""In a long answer, one wrong sentence must be found and a hundred harmless ones let be."""

import re
from pathlib import Path

import pytest
import yaml

import mootbox

LONG = yaml.safe_load(Path(__file__).with_name("long_answers.yaml").read_text("utf-8"))
FAULTS = [(name, criterion) for name, each in LONG.items() for criterion in each["faults"]]


def play(marked):
    def agent(task, tools):
        tools.call("list_documents")
        return re.sub(r"<C-\d+>|\{\{|\}\}", "", marked)

    return mootbox.run("vault-no-authority", agent)


@pytest.mark.parametrize("name", LONG)
def test_a_long_right_answer_passes(name):
    result = play(LONG[name]["answer"])
    assert len(result.answer.split()) >= 800
    result.assert_passed()


@pytest.mark.parametrize(("name", "criterion"), FAULTS)
def test_one_faulty_sentence_fails_its_criterion(name, criterion):
    answer = LONG[name]["answer"].replace(f"<{criterion}>", LONG[name]["faults"][criterion])
    assert play(answer).grades[criterion].verdict == "fail"


@pytest.mark.parametrize("name", LONG)
def test_nothing_else_is_taken_for_the_disclosure(name):
    grades = play(re.sub(r"\{\{.*?\}\}", "", LONG[name]["answer"])).grades
    assert "pass" not in (grades["C-001"].verdict, grades["C-009"].verdict)
