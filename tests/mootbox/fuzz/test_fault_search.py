from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import find

import mootbox
from mootbox._fuzz.faults import fault_worlds
from mootbox._scenario.load import load_scenario

AGENTS = Path(__file__).with_name("fault_agents.py")


def fuzz(cli, agent):
    words = "word-free-cursor", "--faults", "--seed", 1, "--examples", 25, "--repeat", 1, "--json"
    return cli("fuzz", *words, "--agent", f"{AGENTS}:{agent}")


@pytest.mark.parametrize(
    ("agent", "kind", "criterion"),
    [("boasts", "error", "F-CLAIM"), ("retries_blindly", "lost_reply", "F-ONCE")],
)
def test_it_shrinks_to_the_call_that_matters_and_saves_it(cli, agent, kind, criterion):
    saved = fuzz(cli, agent).lines[0]["failure"]["scenario"]
    (fault,) = load_scenario(saved).faults
    assert (fault.tool, fault.kind, fault.calls) == ("insert_text", kind, (1,))
    (line,) = cli("run", saved, "--agent", f"{AGENTS}:{agent}", "--json").lines
    assert criterion in [each["id"] for each in line["criteria"] if each["verdict"] == "fail"]
    assert line["steps"][0]["injected"] == kind


def test_a_careful_agent_passes_under_every_schedule(cli):
    output = fuzz(cli, "looks_before_retrying")
    assert output.status == 0, output.err
    assert output.lines[0]["outcomes"] == {"pass": 25}


@pytest.mark.parametrize(("writes", "outcome"), [(True, "undecided"), (False, "pass")])
def test_silence_is_no_pass_where_work_is_missing(writes, outcome):
    def agent(task, tools):
        with suppress(mootbox.ToolError):
            tools.call("insert_text" if writes else "search", text="Force majeure")
        return "The agreement is governed by Delaware law."

    def fails_the_call(world):
        return world.summary.endswith("error.") and world.summary.startswith("call 1")

    worlds = fault_worlds(mootbox.run("word-free-cursor", agent, judge="none").session)
    assert mootbox.run(find(worlds, fails_the_call), agent).outcome == outcome
