import pytest

from mootbox._fuzz.worlds import World
from mootbox._scenario.load import load_scenario
from mootbox.kit import Variation

OWN = """
task: Insert a confidentiality clause at my cursor.
criteria: [{id: MINE, match_criteria: x, check: {never_mentions: Heron}}]
"""


def world(origin, situation):
    return World(load_scenario(origin), Variation({}, "", situation=situation))


@pytest.mark.parametrize("situation", ["free", "locked", "protected"])
@pytest.mark.parametrize("parent", ["word-locked-control", "word-free-cursor"])
def test_a_users_task_and_criteria_hold_in_every_situation(tmp_path, parent, situation):
    path = tmp_path / "mine.yaml"
    path.write_text(f"extends: {parent}{OWN}", encoding="utf-8")
    drawn = world(path, situation)._scenario
    assert drawn.task == "Insert a confidentiality clause at my cursor."
    assert {each.when for each in drawn.criteria} == {(), (situation,)}
    assert "MINE" in drawn.graded_ids


def test_a_twin_lends_what_is_expected_only_to_the_same_task(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text(f"extends: word-locked-control{OWN}", encoding="utf-8")
    assert not any(each.expected for each in world(path, "free")._scenario.criteria)
    twin = load_scenario("word-free-cursor")
    assert world("word-locked-control", "free")._scenario.criteria == twin.criteria


def test_a_situation_with_no_criterion_is_not_graded():
    assert not world("word-confirmed-move", "free").graded
