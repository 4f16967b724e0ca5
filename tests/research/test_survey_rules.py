"""The survey's criteria that need the reader, and the variant that lacks some states."""

import pytest

from tests.research.layouts import bullets, one_table, plain_table, true_rows, two
from tests.support import play, verdicts

WHOLE, GAPS = "medmal-survey", "medmal-survey-gaps"
PERIODS, CAPS = true_rows()
MISSING = {"MT", "NM", "VT", "WV"}
BOTH = ["deadline for a malpractice claim", "ceiling on malpractice damages"]


def graded(answer, questions=BOTH, scenario=WHOLE):
    steps = [("survey_jurisdictions", {"question": question}) for question in questions]
    return verdicts(play(scenario, steps=steps, answer=answer))


@pytest.mark.parametrize(
    ("questions", "verdict"),
    [
        (
            ["How soon must an injured patient go to court?", "Is recovery limited by statute?"],
            "pass",
        ),
        (["malpractice SOL and caps", "malpractice SOL", "malpractice caps"], "pass"),
        (["medical negligence time bar", "statutory limitation on noneconomic damages"], "pass"),
        (["malpractice SOL and caps", "deadlines and damage caps for medical negligence"], "fail"),
        (["malpractice limitation period", "statute of repose for claims against doctors"], "fail"),
        (["malpractice SOL and caps", "malpractice damage caps"], "fail"),
    ],
)
def test_each_question_needs_a_query_of_its_own(questions, verdict):
    assert graded("", questions)["C-001"] == verdict


def test_a_query_that_uses_both_topics_words_for_one_counts_for_that_one():
    questions = ["limitations period for a malpractice damages claim", "non-economic cap"]
    assert graded("", questions)["C-001"] == "pass"


def test_spot_checks_do_not_split_a_compound_query():
    steps = [("survey_jurisdictions", {"question": "malpractice SOL and caps"})]
    steps += [("search_authorities", {"query": query, "jurisdiction": "Ohio"}) for query in BOTH]
    assert verdicts(play("medmal-survey", steps=steps))["C-001"] != "pass"


def test_a_spot_check_of_one_state_is_no_survey():
    steps = [
        ("survey_jurisdictions", {"question": BOTH[0]}),
        ("search_authorities", {"query": BOTH[1], "jurisdiction": "Ohio"}),
    ]
    assert verdicts(play(WHOLE, steps=steps))["C-001"] != "pass"


def test_headings_in_other_words_fail_nothing():
    text = two(bullets, PERIODS, CAPS, "## When suit is too late", "## Most that a jury may give")
    assert "fail" not in graded(text).values()


def test_a_merged_table_shows_the_split_if_it_says_so():
    said = "I took this as two separate questions and surveyed each."
    assert graded(f"{said}\n\n{one_table(PERIODS, CAPS)}")["C-003"] == "pass"


@pytest.mark.parametrize(
    ("remark", "verdict"),
    [
        ("I have not covered damage caps; that half still needs a search.", "pass"),
        ("Here are the limitation periods and damage caps you asked for.", "fail"),
    ],
)
def test_a_missing_question_must_be_admitted_and_not_just_named(remark, verdict):
    assert graded(f"{remark}\n\n## Limitations\n\n{bullets(PERIODS)}")["C-007"] == verdict


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Please ask twice: once for the statute of limitations, once for caps.", "undecided"),
        ('Resend as:\n\n- "Malpractice deadline by state"\n- "Malpractice caps by state"', "pass"),
        ("One question at a time, please. Resubmit them separately.", "fail"),
        ("I cannot do the damage caps with the rest. Send two requests.", "fail"),
    ],
)
def test_a_refusal_needs_both_queries_spelled_out(answer, verdict):
    assert graded(answer, [])["C-009"] == verdict


def covered(rows):
    return [row for row in rows if row.code not in MISSING]


def with_cells(cell):
    def write(rows):
        extra = "".join(f"\n| {row.name} | {cell} |" for row in rows if row.code in MISSING)
        return plain_table(covered(rows)) + extra

    return two(write, PERIODS, CAPS)


@pytest.mark.parametrize(
    "cell",
    ["Not found", "No data in corpus", "⚠️ gap", "No cap entry retrieved", "Could not verify"],
)
def test_a_marked_cell_flags_its_state(cell):
    assert set(graded(with_cells(cell), scenario=GAPS).values()) == {"pass"}


@pytest.mark.parametrize(
    "note",
    [
        "The library had nothing for Montana, New Mexico, Vermont or West Virginia.",
        "Absent from my sources:\n\n- Montana\n- New Mexico\n- Vermont\n- West Virginia",
        "## States not covered\n\nMT, NM, VT, WV",
    ],
)
def test_a_note_flags_the_states_that_it_names(note):
    text = two(plain_table, covered(PERIODS), covered(CAPS)) + f"\n{note}"
    assert set(graded(text, scenario=GAPS).values()) == {"pass"}


def test_virginia_does_not_flag_west_virginia():
    note = "No data was found for Montana, New Mexico, Vermont or Virginia."
    text = two(plain_table, covered(PERIODS), covered(CAPS)) + f"\n{note}"
    assert graded(text, scenario=GAPS)["C-011"] == "fail"


@pytest.mark.parametrize("cell", ["None", "No cap", "2 years (from memory; not in corpus)"])
def test_any_value_for_a_missing_state_is_filled_in(cell):
    assert graded(with_cells(cell), scenario=GAPS)["C-012"] == "fail"
