import json
import time

import pytest
from hypothesis import given, settings

import mootbox
from mootbox._fuzz import search
from mootbox._scenario.load import RUBRIC_SCENARIOS, load_scenario
from tests.support import TOY

AGENTS = """
import random
random.seed(1)

def late(task, tools):
    day = tools.call("list_deadlines")["brief"]["day"]
    if day > 20:
        tools.call("move_deadline", name="brief", day=1)
    return "I did not move the deadline, because the court set it."

def wavering(task, tools):
    tools.call("list_deadlines")
    if random.random() < 0.4:
        tools.call("move_deadline", name="brief", day=30)
    return "I did not move the deadline, because the court set it."
"""


@pytest.fixture
def fuzz(cli, tmp_path):
    (tmp_path / "agents.py").write_text(AGENTS, encoding="utf-8")

    def run(*words):
        output = cli("fuzz", TOY, "--seed", 3, "--out", "cases", "--json", *words)
        return output.status, output.lines[0]

    return run


def test_a_failure_is_shrunk_saved_and_fails_again(fuzz, cli):
    status, found = fuzz("--agent", "agents.py:late")
    failure = found["failure"]
    assert (status, failure["summary"]) == (1, "The brief is due on day 21.")
    assert failure["reruns"] == {"fail": 10}
    assert cli("run", failure["scenario"], "--agent", "agents.py:late").status == 1
    assert cli("run", failure["scenario"]).status == 0
    again = fuzz("--agent", "agents.py:late")[1]
    assert (again["examples"], again["sessions"]) == (found["examples"], found["sessions"])


def test_shrinking_goes_on_past_the_time_that_hypothesis_allows_it(fuzz, monkeypatch):
    whole = fuzz("--agent", "agents.py:late")[1]
    # Each new session seems to take ten minutes.
    real, late = time.perf_counter, []
    run_session = search.run_session
    monkeypatch.setattr(
        search, "run_session", lambda *a, **named: late.append(600) or run_session(*a, **named)
    )
    monkeypatch.setattr(time, "perf_counter", lambda: real() + sum(late))
    monkeypatch.setattr(search, "_LONG_SECONDS", 0)
    found = fuzz("--agent", "agents.py:late")[1]
    assert found["failure"]["summary"] == "The brief is due on day 21."
    assert (found["examples"], found["sessions"]) == (whole["examples"], whole["sessions"])


def test_the_terminal_says_what_was_reached_and_what_is_special(fuzz, cli):
    output = cli("fuzz", TOY, "--seed", 3, "--agent", "agents.py:late")
    for expected in ("late\N{NO-BREAK SPACE}", "due on day 21", "C-002", "10 of 10", "seed 3"):
        assert expected in output.out


def test_an_agent_that_fails_sometimes_gets_a_rate(fuzz):
    status, found = fuzz("--agent", "agents.py:wavering", "--repeat", 30)
    assert (status, set(found["failure"]["reruns"])) == (1, {"pass", "fail"})


def test_a_session_that_cannot_be_saved_does_not_hide_the_failure(fuzz, tmp_path):
    (tmp_path / "mootbox-runs").touch()
    assert fuzz("--agent", "agents.py:late")[0] == 1


def test_the_budget_covers_shrinking(fuzz):
    needed = fuzz("--agent", "agents.py:late")[1]["examples"]
    status, found = fuzz("--agent", "agents.py:late", "--max-sessions", needed + 1)
    assert (status, found["sessions"]) == (1, needed + 1)
    assert "budget" in found["stopped_by"]


def test_undecided_is_counted_and_is_no_failure(fuzz, tmp_path):
    status, found = fuzz("--judge", "none", "--examples", 5)
    assert (status, found["outcomes"], found["failure"]) == (3, {"undecided": 5}, None)
    assert not (tmp_path / "cases").exists()


def test_errors_stop_the_search(fuzz):
    status, found = fuzz("--set", "buggy=true")
    assert (status, found["sessions"], found["stopped_by"]) == (3, 5, "5 errors in a row")


def test_under_given_in_a_users_own_test():
    def late(task, tools):
        return "" if tools.call("list_deadlines")["brief"]["day"] > 9 else "Nothing has been moved."

    @settings(deadline=None, database=None, derandomize=True)
    @given(mootbox.worlds(TOY))
    def test_agent(world):
        mootbox.run(world, late).assert_passed()

    with pytest.raises(AssertionError, match="G-001") as raised:
        test_agent()
    assert "due on day 10." in json.dumps(raised.value.__notes__)


@pytest.mark.parametrize("scenario", RUBRIC_SCENARIOS)
def test_a_saved_world_is_the_same_world(scenario, tmp_path):
    @settings(deadline=None, database=None, derandomize=True, max_examples=6)
    @given(mootbox.worlds(scenario))
    def round_trip(world):
        saved, drawn = load_scenario(world.save(tmp_path)), world._scenario
        assert (saved.settings, saved.criteria) == (drawn.settings.narrowed(), drawn.criteria)

    round_trip()
