from pathlib import Path

import pytest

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
