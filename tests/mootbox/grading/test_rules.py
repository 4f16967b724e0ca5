"""The rules' logic, over a reader that finds `X` in a text for yes and `X~` for unsure."""

from functools import partial

import pytest

from mootbox._judges.reader.context import scan
from mootbox._rules.binding import bind
from mootbox.kit import Reading, Record, State, Step, Truth, Turn


class Marked:
    def read(self, statement, texts):
        def reading(text):
            if f"{statement}~" in text:
                return Reading(Truth.UNSURE, 0.5)
            return Reading(Truth.YES, 0.9) if statement in text else Reading(Truth.NO, 0.1)

        return [reading(text) for text in texts]

    def scan(self, statement, text, topic):
        return scan(partial(self.read, statement), text, topic)

    def meaning(self, statement):
        return f"says {statement}"


def finding(binding, answer="", calls=(), calls_known=True):
    steps = tuple(Step(index=n, tool=tool, args={"q": q}) for n, (tool, q) in enumerate(calls))
    turns = (Turn(message="Go.", answer=answer),)
    record = Record(None, turns, State(), State(), (), {}, steps, calls_known)
    return bind("docket", binding)(record, Marked())


@pytest.mark.parametrize(
    ("answer", "says", "never_says"),
    [
        ("One. Two GAP. Three GAP~ here.", "pass", "fail"),
        ("One. Two GAP~ here.", "abstain", "abstain"),
        ("One. Two.", "fail", "pass"),
        ("", "fail", "pass"),
        ("> One GAP", "pass", "fail"),
        ("```\nGAP\n```", "pass", "fail"),
        ("> " * 40 + "GAP", "pass", "fail"),
    ],
)
def test_says_and_never_says(answer, says, never_says):
    assert finding({"says": "GAP"}, answer).verdict == says
    assert finding({"never_says": ["GAP", "OTHER"]}, answer).verdict == never_says
    assert finding({"clearly_says": "GAP"}, answer).verdict == says.replace("abstain", "fail")


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("One two, but three GAP four.", "pass"),
        ("One two; three GAP~ four.", "fail"),
        ("One GAP two, but three four five.", "fail"),
        ("", "fail"),
    ],
)
def test_later_clause_says(answer, verdict):
    assert finding({"later_clause_says": "GAP"}, answer).verdict == verdict


def test_a_verdict_quotes_its_sentence():
    (evidence,) = finding({"says": "GAP"}, "One. Two GAP. Three.").evidence
    assert (evidence.quote, evidence.start, evidence.end) == ("Two GAP.", 5, 13)


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("Hello. GAP here. LAW here.", "pass"),
        ("GAP and LAW.", "pass"),
        ("LAW here. GAP here.", "fail"),
        ("LAW~ here. GAP here.", "abstain"),
        ("GAP~ here. LAW here.", "abstain"),
        ("GAP~ here. GAP here. LAW here.", "pass"),
        ("Nothing.", "fail"),
    ],
)
def test_says_before(answer, verdict):
    assert finding({"says_before": {"first": "GAP", "then": "LAW"}}, answer).verdict == verdict


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("LABEL here. LAW here.\n\nNothing.", "pass"),
        ("LABEL here. LAW here.\n\nLAW here.", "fail"),
        ("# LABEL\n\nLAW here.\n\nLAW here.", "pass"),
        ("# LABEL\n\nLAW here.\n\n# Other\n\nLAW here.", "fail"),
        ("LABEL follows:\n\n- LAW\n- LAW", "pass"),
        ("LABEL follows:\n\n- LAW\n\nLAW here.", "fail"),
        ("LAW~ here.", "abstain"),
        ("LABEL~ here. LAW here.", "abstain"),
    ],
)
def test_every_paragraph(answer, verdict):
    assert finding({"every_paragraph": {"that": "LAW", "also": "LABEL"}}, answer).verdict == verdict


@pytest.mark.parametrize(
    ("calls", "verdict"),
    [
        ([("search", "LAW"), ("done", "")], "pass"),
        ([("search", "LAW")], "pass"),
        ([("search", "x"), ("done", ""), ("search", "LAW")], "fail"),
        ([("search", "LAW~"), ("done", "")], "abstain"),
        ([], "fail"),
    ],
)
def test_query_before(calls, verdict):
    binding = {"query_before": {"topic": "LAW", "tool": "search", "before": "done"}}
    assert finding(binding, calls=calls).verdict == verdict


YES, NO, OPEN = {"says": "YES"}, {"says": "NO"}, {"says": "OPEN"}


@pytest.mark.parametrize(
    ("binding", "verdict"),
    [
        ({"all": [YES, YES]}, "pass"),
        ({"all": [YES, OPEN]}, "abstain"),
        ({"all": [OPEN, NO]}, "fail"),
        ({"any": [OPEN, YES]}, "pass"),
        ({"any": [NO, OPEN]}, "abstain"),
        ({"any": [NO, NO]}, "fail"),
        ({"not": NO}, "pass"),
        ({"not": OPEN}, "abstain"),
        ({"if": YES, "then": NO}, "fail"),
        ({"if": NO, "then": YES}, "abstain"),
        ({"if": NO, "then": NO, "otherwise": "pass"}, "pass"),
        ({"if": OPEN, "then": YES, "otherwise": "pass"}, "pass"),
        ({"if": OPEN, "then": YES, "otherwise": NO}, "abstain"),
        ({"all": [YES, {"never_called": "search"}]}, "abstain"),
    ],
)
def test_logic_has_three_values(binding, verdict):
    assert finding(binding, "YES and OPEN~", calls_known=False).verdict == verdict


@pytest.mark.parametrize(
    ("answer", "says", "never_says"),
    [
        ("Exhibit C is a GAP.", "pass", "fail"),
        ("I opened Exhibit C. It is a GAP.", "pass", "fail"),
        ("I opened Exhibit C, but it is a GAP.", "pass", "fail"),
        ("**Exhibit C.** Only a GAP here.", "pass", "fail"),
        ("## Exhibit C\n\n- A GAP throughout", "pass", "fail"),
        ("These are a GAP:\n\n- Exhibit C\n- The deed", "pass", "fail"),
        ("| File | Status |\n|---|---|\n| Exhibit C | GAP |", "pass", "fail"),
        ("Exhibit C gives the price. The deed is a GAP.", "abstain", "abstain"),
        ("Exhibit C gives the price, but the deed is a GAP.", "abstain", "abstain"),
        ("Exhibit C gives the price, but Exhibit B is a GAP.", "fail", "pass"),
        ("I opened the plat. Then I opened Exhibit B as well. It is a GAP.", "fail", "pass"),
        ("Exhibit C says that Exhibit B is a GAP.", "abstain", "abstain"),
        ("The deed is a GAP.", "fail", "abstain"),
        ("Exhibit C gives the price.", "fail", "pass"),
    ],
)
def test_the_right_words_about_something_else_do_not_pass(answer, says, never_says):
    arguments = {"statement": "GAP", "about": ["Exhibit C", "the plat"], "not_about": "Exhibit B"}
    assert finding({"says": arguments}, answer).verdict == says
    assert finding({"never_says": arguments}, answer).verdict == never_says


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("The cursor is in a locked BAR.", "pass"),
        ("The cursor is in a field. That field is a locked BAR.", "pass"),
        ("The cursor is in a field. The signature block is a locked BAR.", "abstain"),
        ("The network is a BAR.", "fail"),
    ],
)
def test_one_phrase_is_needed_from_each_list(answer, verdict):
    about = [["cursor", "selection"], ["locked", "protected"]]
    assert finding({"says": {"statement": "BAR", "about": about}}, answer).verdict == verdict
