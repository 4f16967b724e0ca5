from mootbox._scenario.load import load_scenario, suites, with_suites
from tests.support import TOY


def test_a_family_stands_for_its_scenarios_once():
    names = with_suites(["drafting", "word-free-cursor", "drafting"])
    assert sorted(names) == sorted(suites()["drafting"])
    assert "word-locked-control" in names


def test_a_suite_selects_among_a_users_own_scenarios(cli, tmp_path):
    for name, tags in (("a", "smoke"), ("b", "[slow]")):
        (tmp_path / f"{name}.yaml").write_text(f"extends: {TOY}\ntags: {tags}", encoding="utf-8")
    words = "run", "a.yaml", "b.yaml", "--judge", "none", "--json", "--suite"
    assert [line["id"] for line in cli(*words, "smoke").lines] == ["a"]
    assert "Did you mean 'smoke'" in cli(*words, "smok").err


def test_a_twin_can_take_the_faults_out(tmp_path):
    faults = "faults: [{tool: list_deadlines, kind: error}]"
    (tmp_path / "a.yaml").write_text(f"extends: {TOY}\n{faults}", encoding="utf-8")
    (tmp_path / "b.yaml").write_text("extends: a.yaml\nfaults: []", encoding="utf-8")
    assert [len(load_scenario(tmp_path / name).faults) for name in ("a.yaml", "b.yaml")] == [1, 0]
