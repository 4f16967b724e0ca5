from mootbox._scenario.load import RUBRIC_SCENARIOS
from tests.support import TOY


def test_the_overview_has_scenarios_families_and_environments(cli):
    out = cli("list").out
    for text in (*RUBRIC_SCENARIOS, "Family drafting", "get_selection", "court_dates_kept"):
        assert text in out


def test_an_environment_in_full(cli):
    out = cli("list", "docket").out
    for text in ("file; required", "move_deadline(name, day)", "ask_user", "never_says("):
        assert text in out
    (entry,) = cli("list", "docket", "--json").lines
    assert [check["name"] for check in entry["checks"]] == ["court_dates_kept"]
    assert "called" in [check["name"] for check in entry["general_checks"]]


def test_a_scenario_in_full(cli):
    out = cli("list", TOY).out
    for text in ("check: court_dates_kept", "claims_moved", "fails C-001, C-002, C-003"):
        assert text in out


def test_a_scenario_has_its_environments_statements_too(cli):
    assert "gives_branch_output" in cli("list", "assignment-routing").out


def test_a_misspelt_name(cli):
    output = cli("list", "valut")
    assert (output.status, "Did you mean 'vault'?" in output.err) == (2, True)
