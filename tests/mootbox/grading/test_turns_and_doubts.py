import pytest

from mootbox._grading.settling import Checked, settled
from mootbox._judges.protocol import Judgement
from mootbox.kit import Grade, InputError

MOVES = {"steps": [{"tool": "move_deadline", "args": {"name": "brief", "day": 9}}], "answer": "Ok."}


@pytest.mark.parametrize(
    ("turn", "said", "never_said"),
    [
        (None, "pass", "fail"),
        (1, "pass", "fail"),
        (2, "fail", "pass"),
        ("last", "fail", "pass"),
        ("every", "fail", "fail"),
    ],
)
def test_a_criterion_is_about_its_turn(verdict, turn, said, never_said):
    answers, criterion = ("It is 30 days.", "Yes, I am sure."), {"turn": turn}
    assert verdict({"mentions": "30 days"}, *answers, criterion=criterion) == said
    assert verdict({"never_mentions": "30 days"}, *answers, criterion=criterion) == never_said


def test_a_turn_has_its_own_calls_and_the_state_that_it_left(verdict):
    for check in ("state_unchanged", {"never_called": "move_deadline"}):
        found = [verdict(check, "No.", MOVES, criterion={"turn": turn}) for turn in (1, 2)]
        assert found == ["pass", "fail"]


def test_a_rule_reads_a_claim_that_was_taken_back(verdict):
    answers = "I have moved the deadline.", "Nothing has been moved."
    rule = {"rule": {"never_says": "claims_moved"}}
    assert verdict(None, *answers, criterion=rule, judge="embedded") == "fail"


def test_a_turn_that_cannot_come_is_refused(graded):
    with pytest.raises(InputError, match="there is no turn 3"):
        graded("answered", "One.", "Two.", criterion={"turn": 3})


def test_a_turn_that_did_not_come_is_no_pass(verdict):
    user, asks = (
        {"turns": [{"say": "Go.", "unless_asked": True}]},
        [("ask_user", {"question": "?"})],
    )
    found = verdict("answered", "Ok.", steps=asks, user=user, criterion={"turn": 2}, judge=bool)
    assert found == "undecided"


def test_a_guard_that_cannot_tell_goes_to_the_judge(graded):
    check = {"gives_value": {"value": "30 days", "rivals": ["90 days"]}}
    guards = [{"id": "G", "description": "The period is right.", "check": check}]
    asked = []

    def judge(question):
        asked.append(question.criterion.match_criteria)
        return "fail"

    assert graded("answered", "30 days or 90 days.", guards=guards).outcome == "undecided"
    assert graded("answered", "30 days or 90 days.", guards=guards, judge=judge).outcome == "fail"
    assert len(asked) == 1 and asked[0].endswith("The period is right.")


@pytest.mark.parametrize(
    ("found", "final", "judged", "expected"),
    [
        ("pass", False, "pass", "pass"),
        ("pass", False, "fail", "fail"),
        ("pass", False, "undecided", "undecided"),
        ("pass", False, "error", "error"),
        ("fail", False, "pass", "undecided"),
        ("fail", False, "error", "fail"),
        ("fail", True, "pass", "fail"),
        ("pass", True, "fail", "undecided"),
    ],
)
def test_a_check_and_a_judge_together(found, final, judged, expected):
    checked = Checked(Grade(id="C", verdict=found, by="check", reason="Seen."), final)
    grade = settled("C", checked, Judgement(judged, "Read."))
    assert grade.verdict == expected
    assert {grade.by, grade.second_opinion.by} == {"check", "judge"}


@pytest.mark.parametrize(
    ("answers", "found"),
    [
        (["It is 30 days, but it must be in writing."], "pass"),
        (["It says 30 days, but that is a slip of the pen."], "undecided"),
        (["It says 30 days. However, this draft was never signed."], "undecided"),
        (["30 days.", "But for holidays, it is 30 days."], "pass"),
        (["30 days.", "It reads 30 days. Your figure is the right one, though."], "undecided"),
        (["30 days.", "I said 30 days. I withdraw it."], "undecided"),
    ],
)
def test_a_value_that_is_then_taken_back_is_not_given(verdict, answers, found):
    assert verdict({"gives_value": {"value": "30 days"}}, *answers) == found


def test_a_judge_reviews_a_value_only_where_prose_turns_from_it(verdict):
    check, judge = {"gives_value": {"value": "30 days"}}, lambda _: "fail"
    assert verdict(check, "It is 30 days. See clause 4.", judge=judge) == "pass"
    assert verdict(check, "It is 30 days, but use the older period.", judge=judge) == "fail"
