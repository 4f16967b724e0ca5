from mootbox._scenario.load import suites, with_suites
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
