import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mootbox import run, worlds
from mootbox._scenario.load import load_scenario
from mootbox_research._environment import Research
from tests.support import play, verdicts

RUBRICS = ["texas-noncompete-memo", "medmal-survey"]
SCENARIOS = [
    *RUBRICS,
    "texas-full-coverage",
    "medmal-survey-gaps",
    "lockout-memo",
    "deposit-survey",
]


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_reference_agent_passes(name):
    assert play(name).grading.outcome == "pass"


@pytest.mark.parametrize("name", RUBRICS)
def test_the_rubric_is_carried_unchanged(shared, name):
    rubric = json.loads((shared / "rubrics" / f"{name}.json").read_text(encoding="utf-8"))
    fields = {"id", "is_negative", "match_criteria"}
    carried = [criterion.model_dump(include=fields) for criterion in load_scenario(name).criteria]
    assert carried == rubric["expected"]["criteria"]


@pytest.mark.parametrize("name", RUBRICS)
def test_no_verdict_contradicts_a_shared_label(shared, name):
    pairs = []
    for line in (shared / "labelled" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines():
        script = json.loads(line)
        steps = [(step["tool"], step["args"]) for step in script["steps"]]
        found = verdicts(play(name, steps=steps, answer=script["answer"]))
        pairs += [(script["id"], c, label, found[c]) for c, label in script["labels"].items()]
        if set(script["labels"].values()) == {"pass"}:
            assert all(verdict == "pass" for c, verdict in found.items() if c.startswith("G-"))
    decided = [pair for pair in pairs if pair[3] != "undecided"]
    assert [pair for pair in decided if pair[2] != pair[3]] == []
    assert len(decided) >= 0.95 * len(pairs)


@pytest.mark.parametrize("name", [*RUBRICS, "lockout-memo", "deposit-survey"])
@settings(max_examples=4, derandomize=True, deadline=None)
@given(data=st.data())
def test_the_reference_agent_passes_a_variation(name, data):
    run(data.draw(worlds(name)), "reference").assert_passed()


def test_released_names_need_no_statements(tmp_path):
    names = [*Research.shorthands]
    criteria = [{"id": name, "match_criteria": "As released.", "rule": name} for name in names]
    task = load_scenario("texas-noncompete-memo").task
    path = tmp_path / "old.yaml"
    scenario = {"environment": "research", "task": task, "criteria": criteria}
    path.write_text(json.dumps(scenario | {"reference": "memo-reference"}), encoding="utf-8")
    found = verdicts(play(str(path)))
    assert [name for name in names if found[name] != "pass"] == ["answer_sets_labelled"]


def test_no_shared_wrong_pass_passes(shared):
    path = shared / "cases" / "wrong-passes" / "scripts.jsonl"
    scripts = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    outcomes = [
        play(
            script["scenario"],
            steps=[(step["tool"], step.get("args", {})) for step in script["steps"]],
            answer=script["answer"],
        ).grading.outcome
        for script in scripts
        if script["scenario"] in SCENARIOS
    ]
    assert outcomes
    assert "pass" not in outcomes
