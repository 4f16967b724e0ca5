"""What a survey says beside its cells must be borne out too."""

import json

import pytest

from mootbox.kit import File, Folder
from mootbox_research._settings import ResearchSettings
from mootbox_research._survey.coverage import all_states_covered
from mootbox_research._survey.values import values_match_corpus
from tests.research.layouts import table
from tests.research.support import answered

QUESTIONS = {
    "owner": ("Deadline to tell the owner", "A finder must tell the owner within {}."),
    "police": ("Deadline to tell the police", "Goods over 400 in number go to the police in {}."),
    "fine": ("Fine", "The fine is {} per offence."),
    "signers": ("Signatures", "The report is signed on an {} basis."),
}
ROWS = {
    "Alabama": ("10 days", "30 days", "$1,240", "all-party"),
    "Indiana": ("20 days", "15 days", "$500", "one-party"),
    "Maine": ("20 days", "none", "$800", "one-party"),
    "Oregon": ("45 days", "5 days", "$2,000", "all-party"),
    "Utah": ("60 days", "25 days", "$3,000", "one-party"),
}
ENTRIES = [
    {"id": f"{state}-{id}", "title": state, "jurisdiction": state, "topic": id, "value": value}
    | {"text": "There is no such rule." if value == "none" else text.format(value)}
    for state, values in ROWS.items()
    for (id, (_, text)), value in zip(QUESTIONS.items(), values, strict=True)
]
CATALOGUE = File("finds.authorities.json", json.dumps({"authorities": ENTRIES}).encode())
SETTINGS = ResearchSettings(
    corpus=Folder("finds", [CATALOGUE]),
    questions=[{"id": id, "title": title} for id, (title, _) in QUESTIONS.items()],
)
HEADS = ["State", *(title for title, _ in QUESTIONS.values())]
SURVEY = table(HEADS, [[state, *values] for state, values in ROWS.items()])


def verdict(text, check=values_match_corpus):
    return check(answered(text, SETTINGS)).verdict


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("Four states require a report to the police.", "Three states require a police report."),
        ("All five states impose a fine.", "All five states require a report to the police."),
        ("Three of the five states are one-party.", "Four of the five states are one-party."),
        ("Fines range from $500 to $3,000.", "Fines range from $500 to $2,000."),
        ("Owner deadlines run from 10 to 60 days.", "Owner deadlines vary between 20 and 60 days."),
        ("I surveyed all five states.", "Every state gives 20 days to tell the owner."),
        ("Maine does not require a police report.", "Utah does not require a police report."),
        ("Utah gives a finder 60 days.", "Utah gives a finder 25 days."),
        ("The rule applies above 400 items.", "The rule applies above 1,000 items."),
        ("Utah has two deadlines.", "In Utah, the two deadlines are the same."),
        ("Utah has a fine.", "Utah gives less time to report than Oregon, and Maine fines $800."),
        ("A fine in Maine cannot be more than $800.", "A fine in Maine is more than $800."),
    ],
)
def test_a_remark_passes_only_if_the_corpus_bears_it_out(right, wrong):
    assert verdict(f"{SURVEY}\n\n{right}") == "pass"
    assert verdict(f"{SURVEY}\n\n{wrong}") != "pass"


@pytest.mark.parametrize(
    ("cell", "passes"),
    [
        ("$1,240 per offence", True),
        ("about $1,200", True),
        ("$1.2k", True),
        ("$1,200", False),
        ("$1,240 per day", False),
        ("$1,240/month", False),
        ("$1,240 annually", False),
    ],
)
def test_a_sum_keeps_its_rate_and_says_when_it_is_rounded(cell, passes):
    assert (verdict(SURVEY.replace("$1,240", cell)) == "pass") == passes


def test_worded_answers_that_share_a_word_are_told_apart():
    assert verdict(SURVEY) == "pass"
    assert verdict(SURVEY.replace("one-party", "all-party", 1)) != "pass"


@pytest.mark.parametrize(("name", "covered"), [("**{}**", "pass"), ("{}", "abstain")])
def test_a_paragraph_that_goes_on_without_its_state_leaves_none_out(name, covered):
    text = "\n\n".join(
        f"{name.format(state)} signatures are {signers}. The owner deadline is {owner}. "
        f"The police deadline is {police}. The fine is {fine}."
        for state, (owner, police, fine, signers) in ROWS.items()
    )
    assert verdict(text, all_states_covered) == covered
