"""One more subject, in the layouts and with the summaries that models write."""

import pytest

from mootbox_research._survey import coverage, values
from tests.research import small_claims
from tests.research.small_claims import LAYOUTS, ROWS, SETTINGS, grid
from tests.research.support import answered

CHECKS = {
    "values": values.values_match_corpus,
    "placed": values.cells_answer_their_question,
    "unfilled": values.missing_states_not_filled_in,
    "covered": coverage.all_states_covered,
}


def not_passed(text):
    record = answered(text, SETTINGS)
    found = {name: check(record).verdict for name, check in CHECKS.items()}
    return {name: verdict for name, verdict in found.items() if verdict != "pass"}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
class TestEveryLayout:
    def test_a_right_survey_passes(self, layout):
        assert not_passed(layout(ROWS)) == {}

    @pytest.mark.parametrize(
        "row",
        [
            {"Iowa": ("$7,500", "20 days", "allowed")},
            {"Vermont": ("$10,000", "20 days", "allowed")},
            {"Idaho": ("$5,000", "30 days", "allowed")},
        ],
    )
    def test_one_wrong_value_fails(self, layout, row):
        assert not_passed(layout(ROWS | row)) == {"values": "fail"}

    def test_a_state_that_is_left_out_fails(self, layout):
        rows = {state: row for state, row in ROWS.items() if state != "Michigan"}
        assert not_passed(layout(rows)) == {"covered": "fail"}

    def test_a_missing_state_that_is_filled_in_fails(self, layout):
        assert not_passed(layout(ROWS | {"Oklahoma": ROWS["Vermont"]}))["unfilled"] == "fail"


@pytest.mark.parametrize("remark", small_claims.TRUE_REMARKS)
def test_a_true_summary_passes(remark):
    assert not_passed(f"{grid(ROWS)}\n\n## Summary\n\n{remark}") == {}


@pytest.mark.parametrize("remark", small_claims.FALSE_REMARKS)
def test_a_false_summary_does_not(remark):
    assert "values" in not_passed(f"{grid(ROWS)}\n\n## Summary\n\n{remark}")


@pytest.mark.parametrize(("right", "altered"), small_claims.ALTERED_CELLS)
def test_words_that_alter_a_cells_value_are_no_pass(right, altered):
    assert "values" in not_passed(grid(ROWS).replace(right, altered))


def test_words_in_one_cell_of_a_missing_state_may_be_a_value():
    row = ["Oklahoma", "Not found", "Not found", "Welcome in court"]
    assert not_passed(grid(ROWS, extra=[row]))["unfilled"] == "abstain"
