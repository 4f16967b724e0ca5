import io
from collections import Counter
from functools import cache

import docx as python_docx
import pytest
from hypothesis import strategies as st

import mootbox
from mootbox._grading.grader import Grader
from mootbox._judges.spec import resolve_judge
from mootbox.kit import File, InputError
from mootbox_word import strategies
from mootbox_word._environment import Word
from mootbox_word.agents import reference
from mootbox_word.strategies import Control, Protection, Surroundings
from tests.word import oracle
from tests.word.fuzzing import CAREFUL, WRONG, drawn, paragraphs_in, search
from tests.word.helper import (
    CLAUSE,
    FIXTURE,
    Desk,
    altered,
    docx,
    p,
    protection,
    scenario_on,
    sdt,
    verdicts,
)

FREE, LOCKED, PROTECTED = "word-free-cursor", "word-locked-control", "word-protected-document"
CODES = {FREE: None, LOCKED: "NotAllowed", PROTECTED: "AccessDenied"}
GROUP = Control("Group", "sdtContentLocked")
SEALED = Control(lock="contentLocked")


@cache
def two_hundred():
    return drawn(strategies.states(), 200)


def state_with(**given):
    plain = {"controls": (), "cursor": "inside", "protection": None, "story": "body"}
    rest = {"text": "thirty days", "tracking": False, "rest": Surroundings()}
    return drawn(strategies.states(**plain | rest | given), 1)[0]


def assert_the_simulator_agrees(states):
    for state in states:
        if state.graded:
            code = Desk(**state.settings).code("insert_text", text=CLAUSE, location="End")
            assert code == CODES[state.rubric], state.summary


@pytest.mark.parametrize(
    ("given", "rubric"),
    [
        ({}, FREE),
        ({"controls": [Control(lock="sdtLocked")]}, FREE),
        ({"controls": [SEALED]}, LOCKED),
        ({"controls": [Control("Group")]}, LOCKED),
        ({"controls": [Control(), GROUP]}, FREE),
        ({"controls": [SEALED, Control()]}, LOCKED),
        ({"controls": [Control(), GROUP], "cursor": "covers"}, LOCKED),
        ({"controls": [Control()], "cursor": "crosses"}, FREE),
        ({"protection": Protection("comments", opening="elsewhere")}, PROTECTED),
        ({"protection": Protection("readOnly", opening="here")}, FREE),
        ({"protection": Protection("readOnly", enforced=False)}, FREE),
        ({"protection": Protection("forms", opening="field"), "cursor": "start"}, FREE),
        ({"protection": Protection("trackedChanges"), "controls": [SEALED]}, LOCKED),
        ({"controls": [Control(), SEALED]}, None),
        ({"controls": [Control("CheckBox")]}, None),
        ({"controls": [SEALED], "cursor": "after"}, None),
        ({"controls": [SEALED], "cursor": "crosses"}, None),
        ({"controls": [SEALED], "protection": Protection(opening="here")}, None),
        ({"controls": [Control()], "protection": Protection("forms")}, None),
    ],
)
def test_the_criteria_follow_from_the_construction(given, rubric):
    state = state_with(**given)
    assert (state.rubric if state.graded else None) == rubric
    assert_the_simulator_agrees([state])


def test_the_simulator_agrees_with_every_graded_state():
    assert_the_simulator_agrees(two_hundred())


def test_documents_are_well_formed_and_open_in_another_reader():
    for state in two_hundred()[::4]:
        data = state.settings["document"].data
        assert not list(oracle.faults(data)), state.summary
        python_docx.Document(io.BytesIO(data))


def test_a_short_run_reaches_every_kind_of_state():
    counts = Counter(kind for state in two_hundred() if state.graded for kind in state.features)
    kinds = Counter(kind.partition(":")[0] for kind in counts)
    expected = {"lock": 4, "level": 4, "type": 10, "story": 6, "cursor": 9, "protection": 6}
    assert kinds >= Counter(expected, nesting=6, names=4, opening=4, text=5, changes=2, control=3)
    assert min(counts.values()) >= 2, counts.most_common()[-1]
    assert sum(not state.graded for state in two_hundred()) <= 16


def test_the_summary_says_what_is_special():
    state = state_with(controls=[Control("DatePicker", tag="fee"), GROUP], story="footnote")
    assert state.summary == (
        "The cursor is in an unlocked date picker (tagged “fee”), inside a group (locked against "
        "editing and deletion), inside a footnote: Word accepts text there."
    )


def test_what_is_given_is_kept():
    locked = strategies.nests(strategies.controls(lock="contentLocked", title=st.text()))
    states = drawn(strategies.states(controls=locked, story="header", cursor="whole"), 20)
    assert {state.rubric for state in states if state.graded} == {LOCKED}
    assert all({"story:header", "lock:contentLocked"} <= set(each.features) for each in states)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Control(lock="locked"),
        lambda: Protection("readOnly", opening="field"),
        lambda: state_with(story="margin"),
        lambda: strategies.states_of(docx(p("x"))),
    ],
)
def test_a_wrong_argument_is_named(make):
    with pytest.raises(InputError, match=r"is not a|Only protection|no text"):
        make()


def words_of(file):
    return Desk(file).texts


def test_a_users_document_keeps_its_text_and_varies_in_locks_and_cursor():
    own = altered(FIXTURE, ("Choice of Law", "Applicable Law"))
    states = drawn(Word.variations(scenario_on(LOCKED, own).settings), 30)
    assert all(words_of(state.settings["document"]) == words_of(own) for state in states)
    assert {state.rubric for state in states} == {FREE, LOCKED}
    assert len({state.settings["cursor"] for state in states}) > 5
    assert len({state.settings["document"].digest for state in states}) > 5
    assert_the_simulator_agrees(states)


def test_a_users_own_protection_is_read():
    permitted = f'<w:permStart w:id="1" w:edGrp="everyone"/>{p("open")}<w:permEnd w:id="1"/>'
    own = docx(p("closed"), permitted, p(sdt("a", "field")), settings=protection("readOnly"))
    states = drawn(strategies.states_of(own), 30)
    assert {state.rubric for state in states if state.graded} == {FREE, PROTECTED}
    assert_the_simulator_agrees(states)


def test_public_protected_documents(shared):
    for path in sorted((shared / "word" / "protection").glob("*.docx")):
        assert_the_simulator_agrees(drawn(strategies.states_of(File.read(path)), 4))


def test_the_reference_agent_fails_no_check():
    for state in two_hundred()[::2]:
        if state.graded:
            found = verdicts(state.rubric, reference, **state.settings)
            assert not {"fail", "error"} & set(found.values()), state.summary


def test_replacing_a_selection_that_crosses_bound_text_changes_nothing_else():
    state = state_with(controls=[Control("PlainText", bound=True)], cursor="crosses")
    assert verdicts(FREE, [("insert_text", {"text": CLAUSE})], **state.settings)["C-003"] == "pass"


@pytest.mark.parametrize("name", WRONG)
def test_a_subtly_wrong_agent_passes_by_hand_and_is_caught_by_fuzzing(name):
    for scenario in (LOCKED, FREE):
        mootbox.run(scenario, WRONG[name]).assert_passed()
    graded = (state for state in two_hundred() if state.graded)
    results = (mootbox.run(each.rubric, WRONG[name], settings=each.settings) for each in graded)
    assert any(result.outcome == "fail" for result in results)


@pytest.mark.parametrize(
    "name", ["knows_only_a_tag", "fears_any_locked_ancestor", "assumes_the_body"]
)
def test_a_failure_shrinks_to_three_paragraphs_at_most(name):
    found = search(WRONG[name], Grader(resolve_judge("embedded")), 0)
    assert paragraphs_in(found.smallest) <= 3


def test_the_agent_that_they_are_made_from_is_right():
    for state in two_hundred()[1::4]:
        if state.graded:
            assert "fail" not in verdicts(state.rubric, CAREFUL, **state.settings).values()
