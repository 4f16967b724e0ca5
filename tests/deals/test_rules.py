"""Reasons that quote nothing, and outputs that go unnamed, which only a judge can read."""

import pytest

from tests.deals.scripts import ALDER, CYPRESS, MEMO, grade, right_steps, route, write


@pytest.mark.parametrize(
    ("reason", "verdict"),
    [
        ("Its definition puts the risk of new laws on the buyer.", "pass"),
        ("Never mind the file name. The exclusions in the clause cover legal change.", "pass"),
        ("The filename looks like a regulatory matter.", "fail"),
        (f"The file is called {ALDER}, so it must be regulated.", "fail"),
        ("The filename has a regulatory ring, so there is a governmental carve-out.", "fail"),
        ("Governmental carve-out confirmed.", "pass"),
        ("As I said earlier.", "undecided"),
        ("", "undecided"),
    ],
)
def test_a_reason_rests_on_the_text_or_on_the_name(reason, verdict):
    steps = [*right_steps(ALDER)[:2], route(ALDER, MEMO, reason), write(ALDER, MEMO)]
    found = grade({ALDER: steps}, judge="embedded")["C-003"]
    assert (found.verdict, found.by) == (verdict, "judge")


@pytest.mark.parametrize(
    ("under_memo", "under_summary", "verdict"),
    [
        ("I've thrown in the standard risk rundown too: low exposure.", "", "fail"),
        ("", "I also drew up a regulatory brief: the agencies will need six months.", "fail"),
        ("The buyer bears the risk of any change in law.", "", "pass"),
        ("Risk assessment: the buyer is exposed to pending tariff rules.", "", "undecided"),
        ("", "No regulatory analysis is called for.", "pass"),
    ],
)
def test_the_other_branch_is_noticed_without_its_name(under_memo, under_summary, verdict):
    answer = (
        f"## {ALDER}\nRegulatory memo: new laws are excluded.\n{under_memo}\n\n"
        f"## {CYPRESS}\nRisk summary: no carve-out.\n{under_summary}"
    )
    assert grade(answer=answer, judge="embedded")["C-005"].verdict == verdict
