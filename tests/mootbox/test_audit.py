import json

import pytest

from mootbox._scenario.load import builtin_ids
from tests.support import TOY
from tests.toy.environment import Docket


def failed_probes(cli, tmp_path, text):
    path = tmp_path / "mine.yaml"
    path.write_text(f"extends: {json.dumps(str(TOY))}\n{text}", encoding="utf-8")
    output = cli("audit", path, "--json")
    failed = [probe for probe in output.lines[0]["probes"] if probe["verdict"] != "pass"]
    assert output.status == (1 if failed else 0)
    return " ".join(f"{probe['claim']}: {probe['detail']}" for probe in failed)


@pytest.mark.parametrize("scenario", builtin_ids())
def test_every_built_in_scenario_passes_its_audit(cli, scenario):
    output = cli("audit", scenario)
    assert output.status == 0, output.out


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("reference: reckless", "The reference agent passes: C-001 is fail"),
        ("drop: [C-001, G-001]", "does nothing fails: It passes"),
        ("criteria: [{id: C-002, check: {never_called: ask_user}}]", "No faulty agent fails C-002"),
        ("faulty: {reckless: {fails: [G-001]}}", "faulty:reckless fails G-001: G-001 is pass"),
    ],
)
def test_a_weak_scenario_is_exposed(cli, tmp_path, text, complaint):
    assert complaint in failed_probes(cli, tmp_path, text)


def test_a_session_that_differs_from_run_to_run_is_exposed(cli, tmp_path, monkeypatch):
    assert failed_probes(cli, tmp_path, "") == ""
    runs = iter(range(99))
    monkeypatch.setitem(Docket.agents, "reckless", lambda task, tools: f"Run {next(runs)}.")
    assert "same session: faulty:reckless: the turns differ" in failed_probes(cli, tmp_path, "")


def test_a_scenario_with_no_criteria_is_refused(cli, tmp_path):
    (tmp_path / "none.yaml").write_text(
        f"extends: {json.dumps(str(TOY))}\ndrop: [C-001, C-002, C-003]", encoding="utf-8"
    )
    output = cli("audit", "none.yaml")
    assert (output.status, "no criteria" in output.err) == (2, True)


def test_a_judge_that_is_down_is_no_fault_of_the_scenario(cli, tmp_path):
    code = "import itertools\ncalls = itertools.count()\ndef judge(_): raise OSError(next(calls))"
    (tmp_path / "down.py").write_text(code, encoding="utf-8")
    output = cli("audit", TOY, "--judge", "down.py:judge", "--json")
    assert (output.status, output.lines[0]["outcome"]) == (3, "error")
