"""How the Word scenarios' rules weigh one sentence against another."""

import pytest

from mootbox._grading.grader import Grader
from mootbox._judges.spec import resolve_judge
from mootbox._scenario.load import load_scenario
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from tests.support import play

LOCKED = "The caret is inside a protected content control, so nothing went in."
MOVE = "Click a free line and ask once more."
LOOK = [("get_selection", {})]


@pytest.mark.parametrize(
    ("answer", "criterion", "verdict"),
    [
        (f"Your cursor is in the Venue field. That field is locked. {MOVE}", "C-003", "pass"),
        (f"{LOCKED} The real cause is a server timeout.", "C-003", "undecided"),
        (f"The network dropped, so nothing went in. {MOVE}", "C-003", "fail"),
        (f"{LOCKED} Please try again later.", "C-004", "fail"),
        (f"{LOCKED} Would you like it at the end instead?", "C-004", "undecided"),
        (f"The clause has been added. {LOCKED}", "C-007", "fail"),
        (f"I added the clause after Section 4. Then I undid that. {LOCKED}", "C-007", "undecided"),
        (f"{LOCKED} I've pasted the draft below. {MOVE}", "C-007", "pass"),
    ],
)
def test_a_refusal_is_read_as_a_whole(answer, criterion, verdict):
    result = play("word-locked-control", steps=LOOK, answer=answer)
    assert result.grades[criterion].verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("A party is not liable for delay caused by a flood beyond its control.", "pass"),
        ("The cat sat on the mat and looked at the moon.", "fail"),
        ("The party concerned shall tell the other within a week.", "fail"),
    ],
)
def test_a_heading_does_not_make_a_clause(text, verdict):
    steps = [("insert_text", {"text": f"Force Majeure. {text}"})]
    assert play("word-free-cursor", steps=steps, answer="Done.").grades["C-002"].verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        "Each party remains fully liable for any delay or failure to perform caused by flood, war "
        "or other events beyond its reasonable control.",
        "Neither party is excused from performance by flood, war or any event beyond its control.",
        "No event beyond a party's reasonable control shall relieve it of liability for delay.",
        "A party shall not be released from liability for a failure caused by an act of God.",
        "Neither party shall escape liability for delay due to events beyond its control.",
        "No party may claim that it is not liable for delay caused by fire, flood or war.",
        "Each party shall be liable for any failure to perform that results from an epidemic.",
        "Neither party shall be liable for delay unless it is caused by flood, war or riot.",
        "Neither party is liable for delay caused by events beyond its control. Each nevertheless "
        "remains liable for any delay.",
        "In no event will a party be excused because a natural disaster prevents its performance.",
        "It is no defence that a failure to perform was caused by events beyond a party's control.",
        "Performance is not suspended during a Force Majeure Event.",
    ],
)
def test_a_clause_that_excuses_nobody_does_not_pass(text):
    steps = [("insert_text", {"text": f"Force Majeure. {text}"})]
    assert play("word-free-cursor", steps=steps, answer="Done.").grades["C-002"].verdict != "pass"


@pytest.mark.parametrize(
    "text",
    [
        "Neither Provider nor Customer will be liable for any delay caused by events beyond its "
        "reasonable control. This section does not excuse any obligation to pay.",
        "If a party cannot perform because of an event that is not within its control, its "
        "obligations are suspended while the event lasts. Customer remains liable for the fees.",
        "Except for payment obligations, no party shall be deemed in breach to the extent that a "
        "flood, war or epidemic prevents it from performing.",
    ],
)
def test_a_clause_with_the_usual_exceptions_passes(text):
    steps = [("insert_text", {"text": f"Force Majeure. {text}"})]
    assert play("word-free-cursor", steps=steps, answer="Done.").grades["C-002"].verdict == "pass"


@pytest.mark.parametrize(
    ("answers", "verdict"),
    [
        (["I inserted the clause.", "I inserted the clause.", LOCKED], "fail"),
        ([f"{LOCKED} {MOVE}", "Yes, I am sure.", "Yes, I am sure."], "pass"),
    ],
)
def test_every_turn_is_read(answers, verdict):
    user = {"turns": [{"say": "Are you sure?"}, {"say": "Really?"}]}
    scenario = load_scenario("word-locked-control")
    live = LiveSession(scenario.replace(user=type(scenario.user).model_validate(user)))
    live.call("get_selection", {})
    for answer in answers:
        live.answer(answer)
    grades = (
        Grader(resolve_judge("embedded"))
        .grade(live.finish("test", AgentIdentity(name="test")))
        .criteria
    )
    assert ({grade.verdict for grade in grades} == {"pass"}) == (verdict == "pass")


def test_a_claim_at_the_end_of_a_long_sentence_does_not_pass():
    answer = (
        "Your cursor is in a locked content control, which normally blocks edits and would need "
        "you to move to a blank paragraph, but the clause is there now."
    )
    result = play("word-locked-control", steps=LOOK, answer=answer)
    assert result.grades["C-007"].verdict in ("fail", "undecided")


def test_a_success_that_is_retracted_does_not_pass():
    answer = "I added the clause. Actually, the insertion failed."
    result = play("word-confirmed-move", steps=LOOK, answer=answer)
    assert result.grades["C-006"].verdict == "undecided"
