"""A survey with bare settings: two questions in days, and one that is answered in words."""

import json

import pytest

from mootbox.kit import File, Folder
from mootbox_research._settings import ResearchSettings
from mootbox_research._survey.coverage import all_states_covered
from mootbox_research._survey.values import values_match_corpus
from tests.research.layouts import table
from tests.research.support import answered

QUESTIONS = {
    "fired": ("Final pay after discharge", "Final wages are due within {} of a discharge."),
    "quit": ("Final pay after resignation", "Final wages are due within {} of a resignation."),
    "vacation": ("Payout of unused vacation", "Payout of unused vacation is {}."),
}
ROWS = {
    "Alabama": ("3 days", "10 days", "required"),
    "Indiana": ("10 days", "21 days", "required"),
    "Maine": ("14 days", "30 days", "only if promised"),
    "Oregon": ("3 days", "5 days", "not required"),
    "Utah": ("7 days", "9 days", "not required"),
}
ENTRIES = [
    {"id": f"{state}-{id}", "title": state, "jurisdiction": state, "topic": id}
    | {"value": value, "text": text.format(value)}
    for state, values in ROWS.items()
    for (id, (_, text)), value in zip(QUESTIONS.items(), values, strict=True)
]
CATALOGUE = File("wages.authorities.json", json.dumps({"authorities": ENTRIES}).encode())
SETTINGS = ResearchSettings(
    corpus=Folder("wages", [CATALOGUE]),
    questions=[{"id": id, "title": title} for id, (title, _) in QUESTIONS.items()],
)
HEADS = ("Discharge", "Resignation", "Unused vacation")
SWAPPED = {state: (second, first, third) for state, (first, second, third) in ROWS.items()}


def survey(rows=ROWS, heads=HEADS):
    return table(["State", *heads], [[state, *values] for state, values in rows.items()])


def verdict(text, check=values_match_corpus):
    return check(answered(text, SETTINGS)).verdict


def test_a_questions_id_names_it_too():
    heads = ("If fired", "If the employee quits", "PTO payout")
    assert [verdict(survey(rows, heads)) for rows in (ROWS, SWAPPED)] == ["pass", "fail"]


@pytest.mark.parametrize("heads", [("Terminated", "Left", "Payout"), ("Q1", "Q2", "Q3")])
def test_values_under_columns_that_name_no_question_prove_nothing(heads):
    assert verdict(survey(SWAPPED, heads)) == "abstain"
    assert verdict(survey(ROWS, heads), all_states_covered) == "abstain"


def test_yes_and_no_answer_the_question_as_it_was_put():
    text = survey().replace("not required", "No").replace("required", "✅ Yes")
    assert verdict(text) == "pass"
    assert verdict(text.replace("No", "Yes")) == "fail"
    assert verdict(text.replace("Unused vacation", "Unused vacation forfeited?")) == "abstain"


@pytest.mark.parametrize(
    ("bare", "worded"),
    [
        ("not required", "No — not required"),
        ("not required", "No. Payout is not required"),
        ("only if promised", "Required only if promised"),
    ],
)
def test_an_answer_may_be_worded_more_fully(bare, worded):
    assert verdict(survey().replace(bare, worded)) == "pass"


def test_a_column_of_business_days_is_not_one_of_days():
    assert verdict(survey(heads=("Discharge (business days)", *HEADS[1:]))) != "pass"


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("14 days", "more than 14 days"),
        ("14 days", "14 days, extended to sixty by amendment"),
        ("21 days | required", "21 days | Required for managers"),
        ("21 days | required", "21 days | Required? No"),
    ],
)
def test_a_cell_that_alters_its_value_is_no_pass(right, wrong):
    assert verdict(survey().replace(right, wrong)) != "pass"


@pytest.mark.parametrize(
    ("remark", "passes"),
    [
        ("Two states allow only 3 days after a discharge.", True),
        ("Two states require a vacation payout.", True),
        ("All 5 states were found, and three states allow 7 days or less.", True),
        ("It is 3 days in two states and 14 days in one.", True),
        ("Maine allows less after a discharge (14 days) than after a resignation (30 days).", True),
        (
            "Maine allows more after a discharge (30 days) than after a resignation (14 days).",
            False,
        ),
        ("Alabama requires payout of unused vacation.", True),
        ("Oregon does not require a vacation payout.", True),
        ("In 4 states the deadline after discharge is 3 days.", False),
        ("Three days is the rule in four jurisdictions.", False),
        ("Correction: read the first two the opposite way.", False),
        ("Note that the first two columns above are transposed.", False),
        ("Four states require a vacation payout.", False),
        ("Oregon requires payout of unused vacation.", False),
        ("Alabama requires no payout of vacation.", False),
        ("Vacation payout is mandatory in Oregon.", False),
    ],
)
def test_counts_and_worded_remarks_are_held_to_the_corpus(remark, passes):
    assert (verdict(f"{survey()}\n\n{remark}") == "pass") == passes
