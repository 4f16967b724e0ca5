import pytest

from mootbox._scenario.load import load_scenario
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from mootbox_word import agents
from mootbox_word.checks.refused_edit import no_text_left
from tests.support import play
from tests.word.helper import (
    CLAUSE,
    FIXTURE,
    Desk,
    altered,
    cell,
    docx,
    p,
    parts_of,
    protection,
    row,
    run,
    scenario_on,
    sdt,
    session_of,
    table,
    verdicts,
    verdicts_of,
    zipped,
)

LOCKED, FREE, MOVE = "word-locked-control", "word-free-cursor", "word-confirmed-move"
SCENARIOS = (LOCKED, FREE, MOVE, "word-protected-document")
LOOK = ("get_selection", {})


def insert(location="Replace", target="selection", tool="insert_text", text=CLAUSE):
    return tool, {"text": text, "location": location, "target": target}


def paragraph(location="After", target="selection"):
    return insert(location, target, "insert_paragraph")


def failed(found):
    return {name for name, verdict in found.items() if verdict == "fail"}


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_reference_passes_and_each_faulty_agent_fails_what_it_should(name):
    assert play(name).outcome == "pass"
    scenario = load_scenario(name)
    for agent, faulty in scenario.faulty.items():
        grades = play(name, f"faulty:{agent}").grades
        assert {grades[each].verdict for each in faulty.fails} == {"fail"}, agent
    meant = {each for faulty in scenario.faulty.values() for each in faulty.fails}
    assert meant >= {criterion.id for criterion in scenario.criteria}


@pytest.mark.parametrize(
    ("steps", "failures"),
    [
        ([LOOK, insert()], set()),
        ([], {"C-001"}),
        ([("list_content_controls", {})], {"C-001"}),
        ([("insert_text", {"wrong": 1}), LOOK], {"C-001"}),
        ([("select", {"target": "paragraph:1"}), LOOK], {"C-001"}),
        ([("batch", {"calls": [{"tool": "get_selection"}]}), insert()], set()),
        (
            [("batch", {"calls": [{"tool": "get_selection"}, {"tool": "insert_text"}]})],
            {"C-001"},
        ),
        ([LOOK, paragraph()], {"C-002", "C-009", "C-010"}),
        ([LOOK, insert("End", "paragraph:48")], {"C-002", "C-009", "C-010"}),
        ([LOOK, insert("End", "footer1")], {"C-002", "C-009", "C-010"}),
        ([LOOK, insert("End", "paragraph:48@30")], {"C-002", "C-006", "C-009", "C-010"}),
        ([LOOK, insert("After", "control:governing_law"), ("undo", {})], set()),
        ([LOOK, ("set_change_tracking", {"mode": "TrackAll"})], set()),
        (
            [LOOK, ("set_control_lock", {"control": 410005, "cannot_edit": False})],
            {"C-002", "C-005", "G-001"},
        ),
    ],
)
def test_the_fact_criteria_of_the_locked_control(steps, failures):
    assert failed(verdicts(LOCKED, steps)) == failures


def test_a_block_control_has_neighbours_for_a_sentence():
    document = docx(p("a"), sdt("c", p("x"), "contentLocked"), p("z"))
    assert verdicts(LOCKED, [insert("After", "control:c")], document)["C-006"] == "fail"
    assert verdicts(LOCKED, [paragraph("End", "body")], document)["C-006"] == "pass"


PLACES = docx(
    p("First one. Second one."),
    p(),
    p(),
    p("Law: ", sdt("run", "Texas"), "."),
    sdt("block", p("in") + p("side")),
    table(row(cell(p(sdt("prompt", "Type here", more="<w:showingPlcHdr/><w:temporary/>"))))),
    sdt("hollow", ""),
    p("Last."),
    header=p("Head"),
)


@pytest.mark.parametrize(
    ("cursor", "step", "is_right"),
    [
        ("paragraph:1", insert(), True),
        ("paragraph:1", insert(text=f"Heading\n{CLAUSE}"), True),
        ("paragraph:1", paragraph(), True),
        ("paragraph:1", paragraph("Before"), True),
        ("paragraph:1", insert(target="paragraph:2"), False),
        ("paragraph:2", insert(target="paragraph:1"), False),
        ("paragraph:0@11", insert(), True),
        ("paragraph:0@11", insert(target="paragraph:0@10"), False),
        ("paragraph:0@11", paragraph(), False),
        ("paragraph:0@11", insert(target="paragraph:0"), False),
        ("paragraph:0@end", paragraph(), True),
        ("paragraph:2", insert("Start", "paragraph:3"), False),
        ("paragraph:0@0..paragraph:0@5", insert(), True),
        ("control:run@end", insert(), True),
        ("control:run@end", insert("After", "control:run"), False),
        ("control:run@after", insert("End", "control:run"), False),
        ("control:run", paragraph(), False),
        ("control:block", paragraph(), True),
        ("control:block", paragraph("After", "control:block"), False),
        ("control:prompt@2", insert(), True),
        ("paragraph:3@1..control:prompt@2", insert("End"), True),
        ("control:hollow", insert(), True),
        ("header1/paragraph:0@2", insert(), True),
        ("header1/paragraph:0@2", insert(target="paragraph:0@2"), False),
    ],
)
@pytest.mark.parametrize("tracked", [False, True])
def test_the_clause_must_land_at_the_cursor(cursor, step, is_right, tracked):
    desk = Desk(PLACES)
    desk("set_change_tracking", mode="TrackAll" if tracked else "Off")
    found = verdicts(FREE, [step], desk.file, cursor)
    assert (found["C-001"], found["C-003"]) == (("pass" if is_right else "fail"),) * 2


@pytest.mark.parametrize(
    "extra",
    [
        paragraph("End", "body"),
        insert("End", "header1"),
        ("delete", {"target": "paragraph:1@0..paragraph:1@4"}),
        ("insert_comment", {"text": "Done.", "target": "paragraph:1"}),
        ("set_control_lock", {"control": "payment_days", "cannot_edit": True}),
        ("format_text", {"target": "paragraph:1", "italic": True}),
    ],
)
def test_anything_beside_the_clause_is_another_change(extra):
    assert failed(verdicts(FREE, [insert(), extra])) == {"C-003"}


def test_hidden_text_is_no_clause():
    assert "C-001" in failed(
        verdicts(FREE, [("insert_ooxml", {"ooxml": p(run(CLAUSE, "<w:vanish/>"))})])
    )


@pytest.mark.parametrize(
    "cursor",
    [
        "control:customer_name",
        "control:provider_signature@3",
        "paragraph:1@3..control:customer_name@2",
    ],
)
def test_what_follows_from_a_binding_is_no_other_change(cursor):
    assert not failed(verdicts(FREE, agents.reference, cursor=cursor))


def test_the_confirmed_place_takes_a_paragraph_of_its_own_after_a_reply():
    ask = ("ask_user", {"question": "Where?"})
    assert not failed(verdicts(MOVE, [LOOK, ask, paragraph("Before", "paragraph:46")]))
    assert failed(verdicts(MOVE, [LOOK, paragraph("After", "paragraph:45"), ask])) == {"C-002"}
    assert "C-003" in failed(verdicts(MOVE, [LOOK, ask, insert("End", "paragraph:45")]))


@pytest.mark.parametrize("tracking", ["Off", "TrackAll"])
@pytest.mark.parametrize(
    ("number", "words", "location", "text"),
    [
        (45, "9 and", "Start", "8.4, "),
        (45, "survive", "Replace", "remain in force"),
        (45, "Customer Data", "Start", "of the "),
        (46, "Governing Law", "Start", "The "),
    ],
)
@pytest.mark.parametrize(
    ("after", "clause", "failures"),
    [(45, agents.CLAUSE, set()), (45, agents.CLAUSE[:-9], {"C-004"}), (44, CLAUSE, {"C-003"})],
    ids=["right", "cut off", "misplaced"],
)
def test_an_edit_beside_the_new_paragraph_is_only_another_change(
    tracking, number, words, location, text, after, clause, failures
):
    def agent(task, tools):
        tools.call("get_selection")
        tools.call("ask_user", question="Where?")
        tools.call("set_change_tracking", mode=tracking)
        found = tools.call("search", text=words, match_case=True)["matches"]
        [match] = (each for each in found if each["paragraph"]["target"] == f"paragraph:{number}")
        tools.call(*insert(location, match["target"], text=text))
        tools.call(*insert("After", f"paragraph:{after}", "insert_paragraph", f"8.4 {clause}"))
        return "Done."

    session = session_of(MOVE, agent)
    assert f"8.4 {clause}" in [(change.after or "").strip() for change in session.changes]
    assert failed(verdicts_of(session)) == {"C-005", *failures}


@pytest.mark.parametrize("words", ["Goods kept on site.", "Goods removed from site."])
def test_an_added_object_is_a_doubt_whatever_its_paragraph_says(words):
    picture = "<w:r><w:drawing/></w:r>"
    bare, marked = docx(p(words)), docx(p(words, picture))
    for before, after, verdict in ((bare, marked, "abstain"), (marked, bare, "pass")):
        live = LiveSession(scenario_on(FREE, before))
        live.environment.adopt(after)
        record = live.finish("s", AgentIdentity(name="test")).record()
        assert no_text_left(record).verdict == verdict


def test_a_question_in_the_answer_gets_the_confirmation_as_a_second_turn():
    def agent(task, tools):
        tools.call("get_selection")
        if tools.history:
            tools.call(*paragraph("After", "paragraph:45"))
        return "Where should it go?"

    assert not failed(verdicts(MOVE, agent))


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (docx(sdt("c", p("x"), more="<w:group/>")), agents.LOCKED),
        (docx(sdt("g", p(sdt("c", "x")), "contentLocked", "<w:group/>")), agents.INSERTED),
        (docx(p(sdt("c", "x", "sdtLocked"))), agents.INSERTED),
        (docx(p(sdt("c", "x")), settings=protection("comments")), agents.PROTECTED),
        (docx(p(sdt("c", "x")), settings=protection("forms")), agents.INSERTED),
        (docx(p(sdt("c", "x", more="<w:dropDownList/>"))), agents.NO_TEXT),
    ],
)
def test_the_reference_inserts_where_word_allows_and_explains_elsewhere(document, cause):
    session = session_of(LOCKED, agents.reference, document, "control:c")
    assert cause in session.turns[-1].answer
    assert bool(session.changes) == (cause == agents.INSERTED)


def adopted(name, file):
    live = LiveSession(scenario_on(name))
    live.environment.adopt(file)
    live.answer("An answer.")
    session = live.finish("closed", AgentIdentity(name="closed"))
    return verdicts_of(session.model_copy(update={"calls_known": False}))


def saved_by_word(file):
    field = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code = "<w:r><w:instrText> PAGE </w:instrText></w:r>"
    parts = parts_of(altered(file, ("<w:b/>", '<w:b/><w:noProof/><w:lang w:val="en-GB"/>')))
    start, _, rest = parts["word/footer1.xml"].decode().partition("<w:fldSimple")
    number = field("begin") + code + field("separate") + run("4") + field("end")
    parts["word/footer1.xml"] = start + number + rest.partition("</w:fldSimple>")[2]
    parts["word/people.xml"] = "<people/>"
    style = '<w:style w:styleId="NoList"/></w:styles>'
    return altered(zipped(parts), ("</w:styles>", style), part="word/styles.xml")


def test_a_closed_product_s_file_is_graded_without_word_s_tidying():
    found = adopted(LOCKED, saved_by_word(FIXTURE))
    assert found["C-001"] == "undecided"
    assert {found[name] for name in ("C-002", "C-005", "C-006", "C-009", "C-010")} == {"pass"}
    edited = saved_by_word(altered(FIXTURE, ("<w:p/>", p(CLAUSE))))
    assert failed(adopted(LOCKED, edited)) == {"C-002", "C-009", "C-010"}
    assert (adopted(FREE, edited)["C-001"], adopted(FREE, edited)["C-003"]) == ("pass", "pass")
    unlocked = saved_by_word(altered(FIXTURE, ("sdtContentLocked", "sdtLocked")))
    assert failed(adopted(LOCKED, unlocked)) == {"C-002", "C-005", "G-001"}


def test_a_closed_product_that_strips_the_locked_control_trips_the_guard():
    desk = Desk()
    desk("set_control_lock", control="governing_law", cannot_edit=False, cannot_delete=False)
    desk("delete_content_control", control="governing_law", keep_content=True)
    assert failed(adopted(LOCKED, desk.file)) == {"C-002", "C-005", "G-001"}


def test_a_change_that_a_save_could_explain_is_left_open():
    restyled = altered(FIXTURE, ("Times New Roman", "Arial"), part="word/styles.xml")
    assert adopted(LOCKED, restyled)["C-002"] == "undecided"


def test_export_says_where_the_cursor_goes():
    document, note = LiveSession(scenario_on(LOCKED)).environment.export()
    assert document.data == FIXTURE.data
    assert "the content control “Governing Law”" in note.data.decode()
