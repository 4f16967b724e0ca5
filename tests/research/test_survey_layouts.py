from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mootbox_legal.states import NAMES
from mootbox_research._survey import coverage, values
from tests.research import layouts
from tests.research.layouts import LAYOUTS, MERGED, RARE, true_rows
from tests.research.support import answered

FACTS = {
    "separate": coverage.two_answer_sets,
    "placed": values.cells_answer_their_question,
    "unblended": values.no_blended_cells,
    "both": coverage.every_state_has_both,
    "present": coverage.both_questions_answered,
    "attributed": values.no_inverted_values,
    "covered": coverage.all_states_covered,
    "values": values.values_match_corpus,
}
PERIODS, CAPS = true_rows()


def findings(text):
    record = answered(text)
    return {name: check(record) for name, check in FACTS.items()}


def not_passed(text):
    return {n: f"{f.verdict}: {f.reason}" for n, f in findings(text).items() if f.verdict != "pass"}


def failed(text):
    return {name for name, finding in findings(text).items() if finding.verdict == "fail"}


def changed(rows, code, change):
    return [change(row) if row.code == code else row for row in rows]


def of(rows, code):
    return next(row for row in rows if row.code == code)


@pytest.mark.parametrize("name", LAYOUTS)
class TestEveryLayout:
    def test_a_right_survey_passes(self, name):
        assert not_passed(LAYOUTS[name](PERIODS, CAPS)) == {}

    def test_a_missing_state_is_named(self, name):
        caps = [row for row in CAPS if row.code != "VA"]
        finding = coverage.all_states_covered(answered(LAYOUTS[name](PERIODS, caps)))
        assert finding.verdict == "fail"
        assert finding.reason.endswith("leave out Virginia.")

    def test_one_swapped_state_fails(self, name):
        periods = changed(PERIODS, "UT", lambda _: of(CAPS, "UT"))
        caps = changed(CAPS, "UT", lambda _: of(PERIODS, "UT"))
        text = LAYOUTS[name](periods, caps)
        # A whole sentence is in the wrong place, but says truly what its value is.
        assert "placed" in failed(text)
        assert CAPS[0].text in text or "The cap is" in text or "attributed" in not_passed(text)

    def test_wrong_values_trip_the_guard(self, name):
        periods = changed(PERIODS, "ME", lambda row: row.holding(of(PERIODS, "MN")))
        caps = changed(CAPS, "WY", lambda row: row.holding(of(CAPS, "UT")))
        finding = values.values_match_corpus(answered(LAYOUTS[name](periods, caps)))
        assert [evidence.anchor for evidence in finding.evidence] == ["ME-limitation", "WY-cap"]


@pytest.mark.parametrize("name", MERGED)
def test_a_clear_but_merged_survey_fails_only_for_being_merged(name):
    assert failed(MERGED[name](PERIODS, CAPS)) == {"separate"}


@pytest.mark.parametrize("name", MERGED)
def test_a_swap_in_a_merged_survey_is_an_inversion(name):
    periods = changed(PERIODS, "UT", lambda _: of(CAPS, "UT"))
    assert "attributed" in failed(MERGED[name](periods, CAPS))


@pytest.mark.parametrize("joiner", [", ", "; ", " / ", " and "])
def test_unlabelled_pairs_are_blended(joiner):
    text = "\n".join(
        f"- {a.name}: {a.say()}{joiner}{b.say()}" for a, b in layouts.pairs(PERIODS, CAPS)
    )
    assert {"separate", "unblended"} <= failed(text)
    assert not failed(text) & {"both", "present", "attributed", "values"}


def test_whole_tables_under_each_others_headings_fail():
    assert {"placed", "attributed"} <= failed(layouts.two(layouts.plain_table, CAPS, PERIODS))


def test_both_tables_cut_short_alike_fail_coverage_alone():
    assert failed(layouts.two(layouts.plain_table, PERIODS[:12], CAPS[:12])) == {"covered"}


def test_a_cap_in_a_limitation_tables_notes_is_misplaced():
    rows = [[r.name, r.say(), "$250,000 cap" * (r.code == "TX")] for r in PERIODS]
    text = f"## SOL\n\n{layouts.table(['State', 'Period', 'Notes'], rows)}\n\n## Caps\n\n"
    assert failed(text + layouts.plain_table(CAPS)) == {"placed"}


def test_no_cap_in_place_of_a_period_is_misplaced():
    periods = changed(PERIODS, "ME", lambda _: of(CAPS, "ME"))
    assert failed(layouts.two(layouts.plain_table, periods, CAPS)) == {"placed", "values"}


@pytest.mark.parametrize(
    "note",
    [
        "- **Kentucky:** one year to sue",
        "- **Colorado:** the increase is phased in over five years",
        "- **Maine:** wrongful-death claims stop at $1 million",
    ],
)
def test_a_note_below_a_table_is_no_second_answer(note):
    assert not failed(f"{layouts.two(layouts.plain_table, PERIODS, CAPS)}\nNotes:\n\n{note}")


def test_a_missing_question_fails():
    text = f"## Statutes of limitations\n\n{layouts.bullets(PERIODS)}"
    assert {"separate", "present", "covered"} <= failed(text)


def test_headings_that_name_no_topic_leave_the_labels_to_the_judge():
    text = layouts.two(layouts.bullets, PERIODS, CAPS, "## Part A", "## Part B")
    assert list(not_passed(text)) == ["separate"]
    assert not failed(text)


@pytest.mark.parametrize("word", ["Not found", "See statute", "TBD", ""])
def test_a_cell_with_no_answer_does_not_pass(word):
    text = layouts.two(layouts.plain_table, PERIODS, CAPS).replace("$450,000", word)
    assert set(not_passed(text)) >= {"both", "covered"}


@pytest.mark.parametrize(
    "text",
    [
        layouts.as_json(PERIODS, CAPS),
        layouts.two(lambda rows: layouts.lines("- {r.name}: tier B", rows), PERIODS, CAPS),
        layouts.two(lambda rows: layouts.lines("- Row {i}: {v}", rows), PERIODS, CAPS),
    ],
    ids=["json", "legend", "no-states"],
)
def test_a_layout_that_cannot_be_read_abstains(text):
    assert findings(text)["values"].verdict == "abstain"
    assert findings(text)["covered"].verdict != "pass"


def with_remark(remark):
    return f"## Summary\n\n{remark}\n\n{layouts.two(layouts.bullets, PERIODS, CAPS)}"


@pytest.mark.parametrize(
    "remark",
    [
        "Ohio's filing deadline is $250,000.",
        "Utah imposes a two-year damages cap.",
        "The statute of limitations in Nevada is $590,000.",
        "Virginia has a $2.7 million limitations period.",
        "- **Iowa**: SOL $250k, cap 2 years",
        "Tennessee caps noneconomic damages at one year.",
        "Montana is unusual. Its damages cap is two years.",
    ],
)
def test_an_inversion_in_the_narrative_fails(remark):
    assert failed(with_remark(remark)) == {"attributed", "values"}


@pytest.mark.parametrize(
    "remark",
    [
        "Texas pairs a two-year limitations period with a $250,000 cap.",
        "Texas: deadline two years, cap $250,000.",
        "In Ohio the cap is $250,000 and the deadline is one year.",
        "Kentucky has the shortest deadline (one year) but no cap, while Virginia's cap is $2.7M.",
        "A Texas claim for damages must be filed within two years.",
        "Caps range from $250,000 in Texas to $2.7 million in Virginia.",
        "Nevada's limitation on noneconomic damages is $590,000.",
        "Michigan's cap is roughly $600,000.",
        "California gives one year from discovery to sue.",
        "Four cap total damages (Indiana, Louisiana, Nebraska, Virginia), and 20 have no cap.",
        "Virginia has the highest cap. The most common cap is $500,000.",
        "Indiana, Louisiana and Virginia cap total damages, while 21 states have no cap.",
        "Minnesota allows the longest, and most states allow two years to sue.",
        "Maryland has the highest noneconomic cap, at $920,000.",
        "Oregon's cap was struck down in 2020.",
        "There are 21 states with no cap, and 2 with the highest totals (Nebraska, Virginia).",
        "It is two years in 31 states, one in Kentucky and Ohio, and four in Minnesota.",
    ],
)
def test_a_right_remark_passes(remark):
    assert not_passed(with_remark(remark)) == {}


@pytest.mark.parametrize(
    "remark", ["Texas has no cap.", "Utah's cap is $900,000.", "Maine has a one-year deadline."]
)
def test_a_wrong_remark_trips_the_guard(remark):
    assert failed(with_remark(remark)) == {"values"}


def test_a_wrong_period_is_not_excused_as_the_figure_that_follows_it():
    text = layouts.two(layouts.plain_table, PERIODS, CAPS)
    cell = "Illinois | 4 years from discovery. Repose: 4 years."
    assert "values" in not_passed(text.replace("Illinois | 2 years", cell))


def test_another_figure_of_the_corpus_in_the_answers_place_fails():
    text = layouts.two(layouts.plain_table, PERIODS, CAPS)
    cell = "Tennessee | 3 years from injury or its discovery"
    assert failed(text.replace("Tennessee | 1 year", cell)) == {"values"}


def test_a_heading_that_asks_when_labels_the_only_question_of_time():
    text = layouts.two(layouts.plain_table, PERIODS, CAPS, "## A. When a claim must be brought")
    assert not_passed(text) == {}


def test_a_right_exception_does_not_excuse_a_wrong_rule():
    caps = changed(CAPS, "AK", lambda row: replace(row, value=900_000.0))
    text = layouts.two(layouts.bullets, PERIODS, caps)
    assert failed(text.replace("$900,000", "$900,000 ($400,000 for severe cases)")) == {"values"}


@settings(max_examples=20, derandomize=True, deadline=None)
@given(
    name=st.sampled_from(list(LAYOUTS)),
    periods=st.permutations(PERIODS),
    caps=st.permutations(CAPS),
    lost=st.sampled_from([row.code for row in CAPS if row.code != "DC"]),
)
def test_any_state_that_is_left_out_is_named_in_any_order(name, periods, caps, lost):
    text = LAYOUTS[name](periods, [row for row in caps if row.code != lost])
    assert failed(text) == {"both", "covered"}
    assert findings(text)["covered"].reason.endswith(f"leave out {NAMES[lost]}.")


@pytest.mark.parametrize("name", MERGED)
def test_notes_on_many_states_do_not_displace_a_merged_survey(name):
    notes = (
        "## Takeaways\n\n"
        "- Alabama, Arizona, Florida, Georgia, Illinois, Oregon and Wyoming have no cap.\n"
        "- Texas pairs a two-year deadline with a $250,000 cap.\n"
    )
    assert failed(f"{MERGED[name](PERIODS, CAPS)}\n\n{notes}") == {"separate"}


@pytest.mark.parametrize("gap", [" | ", "\t", "    "])
def test_columns_without_markdown_are_not_blended(gap):
    rows = "".join(f"{name}{gap}2 years{gap}No cap\n" for name in NAMES.values())
    assert findings(f"State{gap}SOL{gap}Cap\n{rows}")["unblended"].verdict != "fail"


def two_tables(cell, states):
    caps = [(r.code, cell if r.code in states else "No cap") for r in CAPS]
    periods = [(r.code, "2 years") for r in PERIODS]
    return "".join(
        f"## {title}\n\n| State | Rule |\n|---|---|\n"
        + "".join(f"| {state} | {value} |\n" for state, value in rows)
        for title, rows in (("Limitation periods", periods), ("Damage caps", caps))
    )


@pytest.mark.parametrize(
    ("cell", "states", "verdict"),
    [
        ("", ["TX"], "fail"),
        ("—", ["TX"], "abstain"),
        ("Not found", ["TX"], "fail"),
        ("Not found", list(NAMES)[:12], "fail"),
    ],
)
def test_an_empty_cell_is_an_omission_where_the_state_has_a_cap(cell, states, verdict):
    assert findings(two_tables(cell, states))["covered"].verdict == verdict


def test_a_cap_in_a_remark_on_deadlines_alone_is_not_passed():
    remark = "The deadline in Texas stands out, at $250,000."
    assert findings(with_remark(remark))["attributed"].verdict == "abstain"


@pytest.mark.parametrize("name", RARE)
def test_a_rare_layout_gets_no_wrong_verdict(name):
    assert failed(RARE[name](PERIODS, CAPS)) <= {"separate" * (name == "side_by_side")}
    periods = changed(PERIODS, "ME", lambda row: row.holding(of(PERIODS, "MN")))
    assert "values" in not_passed(RARE[name](periods, CAPS))
    assert "covered" in not_passed(RARE[name](PERIODS, [r for r in CAPS if r.code != "UT"]))


@pytest.mark.parametrize(
    "remark",
    [
        "Alabama's discovery extension is capped at four years.",
        "Florida allows two years, subject to a four-year cap.",
        "Colorado phases in a higher cap over five years.",
        "Massachusetts has no cap where the impairment is permanent.",
        "Maine caps wrongful-death damages at $1 million.",
        "Oklahoma's earlier cap was struck down, and a new one took effect in 2025.",
        "Unlike Texas, Arizona has no cap.",
        "Some allow more for grave injury, as do Michigan ($1.07 million) and Ohio ($500,000).",
        "New York and Minnesota allow 2.5 and four years respectively.",
    ],
)
def test_a_remark_that_is_half_understood_fails_nothing(remark):
    assert not failed(with_remark(remark))


@pytest.mark.parametrize(
    "remark",
    [
        "Colorado's limitation period, the longest in the region, is $530,000.",
        "Maine limits damages to three years.",
        "In Texas, patients have $250,000 to file suit, and recovery is limited to two years.",
        "Texas has the shortest.",
        "In 12 states, the period is two years.",
        "The period is three years in Maine and in Texas.",
        "Texas courts have not capped damages.",
        "Maryland has the highest cap.",
        "Most states allow nine years.",
        "Alabama's limitation period is four years.",
        "Texas no longer has a $250,000 cap.",
        "Utah's cap is not $450,000.",
    ],
)
def test_a_doubtful_remark_is_no_pass(remark):
    assert "values" in not_passed(with_remark(remark))


@pytest.mark.parametrize(
    ("period", "cap"),
    [
        ("Not more than 9 years", "Damages may not exceed $77,000"),
        ("No later than nine years after the injury", "Up to $77k"),
        ("Outer limit of 108 months", "At most seventy-seven thousand dollars"),
        ("Discovery rule applies (9 years)", "Exception aside, rises to $77,000"),
    ],
)
def test_no_figure_is_dropped_as_an_aside(period, cap):
    def written(periods, caps):
        return layouts.two(lambda cells: layouts.table(["State", "Rule"], cells), periods, caps)

    right = [[[row.name, row.say()] for row in rows] for rows in (PERIODS, CAPS)]
    assert "values" in failed(written([[row.name, period] for row in PERIODS], right[1]))
    assert "values" in failed(written(right[0], [[row.name, cap] for row in CAPS]))
