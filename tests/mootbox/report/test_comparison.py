import pytest

from mootbox._statistics import adjusted, fisher
from mootbox.kit import Grade
from tests.mootbox.report.runs import HOSTILE, changed, reckless, regrade, repeats, result, save


@pytest.fixture
def compare(cli, tmp_path):
    def run(before, after, *options):
        save(tmp_path / "a", *before)
        save(tmp_path / "b", *after)
        return cli("compare", "a", "b", *options)

    return run


def directions(output):
    return {each["criterion"]: each["direction"] for each in output.lines[0]["differences"]}


def test_regressions_and_fixes_are_listed_by_criterion(compare):
    output = compare([result("pfp")], [result("fpp")])
    assert (output.status, output.err) == (1, "")
    regressions, fixes = output.out.split("Fixes")
    assert "docket C-001: 1 pass -> 1 fail  (too few sessions to tell from noise)" in regressions
    assert "Reason 1f." in regressions
    assert "docket C-002: 1 fail -> 1 pass" in fixes
    assert "1 regressed, 1 fixed, 0 unsettled, 2 unchanged" in fixes


@pytest.mark.parametrize(
    ("before", "after", "direction", "status"),
    [
        ("p", "p", None, 0),
        ("f", "f", None, 0),
        ("pf", "fpfp", None, 0),
        ("f", "p", "fix", 0),
        ("u", "p", "fix", 0),
        ("u", "f", "regression", 1),
        ("pppf", "ppff", "regression", 1),
        ("pf", "fe", "regression", 1),
        ("p", "u", "unsettled", 3),
        ("p", "e", "unsettled", 3),
        ("f", "e", "unsettled", 3),
        ("e", "f", "unsettled", 3),
        ("ppff", "ppee", "unsettled", 3),
    ],
)
def test_the_direction_of_a_change(compare, before, after, direction, status):
    output = compare(repeats(*before), repeats(*after), "--json")
    assert (directions(output).get("C-001"), output.status) == (direction, status)


@pytest.mark.parametrize(
    ("before", "after", "words", "status"),
    [
        ("p" * 10, "p" * 9 + "f", "within noise, p = 1", 0),
        ("p" * 10, "p" * 3 + "f" * 7, "beyond noise, p = 0.0031", 1),
        ("p", "f", "too few sessions", 1),
    ],
)
def test_only_a_regression_shown_to_be_within_noise_is_excused(
    compare, before, after, words, status
):
    output = compare(repeats(*before), repeats(*after), "--beyond-noise")
    assert words in output.out.splitlines()[1]
    assert output.status == status


def test_a_fix_in_one_script_does_not_hide_a_regression_in_another(compare):
    before = [result("p", id="lease"), result("f", id="loan")]
    after = [result("f", id="lease"), result("p", id="loan")]
    output = compare(before, after)
    assert output.status == 1
    assert "Passed before: lease" in output.out


def test_a_new_crash_is_a_regression(compare):
    crashed = (Grade(id="G-FINISHED", verdict="fail", by="check", reason="It crashed."),)
    output = compare([result()], [result(guards=crashed)], "--json")
    assert directions(output) == {"G-FINISHED": "regression"}
    assert "Graded only in a, and not compared: docket G-001." in output.err


def test_one_agents_fix_does_not_hide_anothers_regression(compare, cli):
    before = [result("p", agent="old"), result("f", agent="new")]
    after = [result("f", agent="old"), result("p", agent="new")]
    output = compare(before, after)
    assert output.status == 1
    assert "old, docket C-001: 1 pass -> 1 fail" in output.out
    assert cli("compare", "a", "a", "--agents", "old", "new").status == 1
    assert "Did you mean 'new'?" in cli("compare", "a", "a", "--agents", "old", "nw").err


def test_it_warns_when_judges_or_scenarios_differ(compare):
    scenario = reckless().session.scenario
    edited = changed(result(judge="other"), scenario=scenario.replace(task="Move it."))
    output = compare([result(), changed(result(), scenario=scenario.replace(id="gone"))], [edited])
    assert "The judges differ (none; other)" in output.err
    assert "The scenarios differ in their task: docket." in output.err
    assert "Only in a, and not compared: gone." in output.err
    assert "criteria" not in output.err


def test_two_gradings_of_one_run(cli, tmp_path):
    regrade(save(tmp_path / "run", result("ppp")), result("pfp"))
    assert cli("compare", "run", "run").status == 0
    assert cli("compare", "run", "run", "--gradings", "1", "2").status == 1


def test_runs_with_nothing_in_common_are_refused(compare):
    other = changed(result(), scenario=reckless().session.scenario.replace(id="other"))
    output = compare([result()], [other])
    assert output.status == 2
    assert "no scenario in common" in output.err


def test_no_terminal_escape_gets_through(compare):
    output = compare(
        [result("p", id=HOSTILE)], [result("f", id=HOSTILE, reason=HOSTILE, judge=HOSTILE)]
    )
    assert "\\x1b[31m" in output.out
    assert "\x1b" not in output.out + output.err


def test_fishers_test_gives_the_textbook_values():
    assert fisher(3, 4, 1, 4) == pytest.approx(34 / 70)
    assert fisher(1, 10, 11, 14) == pytest.approx(0.002759, abs=1e-6)
    assert fisher(1000, 2000, 1000, 2000) == pytest.approx(1)


def test_p_values_allow_for_the_number_of_criteria():
    assert adjusted([0.04, 0.01, 0.9, 0.045]) == pytest.approx([0.06, 0.04, 0.9, 0.06])


def test_a_replay_that_diverged_in_one_run_only_is_not_passed_over(cli, tmp_path):
    diverged = Grade(id="G-REPLAY", verdict="error", by="check", reason="It diverged.")
    save(tmp_path / "a", result(guards=()))
    save(tmp_path / "b", result(guards=(diverged,)))
    assert cli("compare", "a", "b").status == 3
    assert cli("compare", "b", "a").status == 0
