"""The checks on redlines, on what a document says at the end, and on its loose ends."""

import json

import pytest
from hypothesis import Phase, given, settings

from mootbox._grading.grader import Grader
from mootbox._scenario.load import load_scenario
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from mootbox_word import strategies
from mootbox_word._environment import Word
from tests.support import play, verdicts
from tests.word.helper import Desk, altered, cell, docx, p, row, run, sdt, table, tracked

NDA = load_scenario("nda-playbook").settings.document
TRACK = ("set_change_tracking", {"mode": "TrackAll"})


def swap(old, new, nth=0):
    """A step that finds its own target."""
    return "insert_text", {"text": new, "target": (old, nth)}


@pytest.fixture
def grade(tmp_path):
    def graded(check, *steps, document=NDA, answer="Done.", saved=None):
        (tmp_path / "a.docx").write_bytes(document.data)
        criterion = {"id": "C", "match_criteria": "PASS if so.", "check": check}
        scenario = {"id": "s", "environment": "word", "task": "Edit.", "criteria": [criterion]}
        path = tmp_path / "s.yaml"
        path.write_text(json.dumps(scenario | {"settings": {"document": "a.docx"}}))
        live = LiveSession(load_scenario(path))
        for tool, args in steps:
            if isinstance(target := args.get("target"), tuple):
                matches = live.tools.call("search", text=target[0], match_case=True)["matches"]
                args = args | {"target": matches[target[1]]["target"]}
            live.tools.call(tool, args)
        if saved:
            live.environment.adopt(saved)
        live.answer(answer)
        graded.session = live.finish("test", AgentIdentity(name="test"))
        graded.last = Grader(None).grade(graded.session).criteria[0]
        return graded.last.verdict

    return graded


EDITS = [
    swap("twenty-four (24)", "twelve (12)"),
    swap("applicable", "governing"),
    swap("Tobias Wrenfield", "Ann\nLee"),
    swap("Subject to contract", "Final"),
    ("delete", {"target": "paragraph:21"}),
    ("insert_paragraph", {"text": "New.", "target": "paragraph:4"}),
    ("insert_paragraph", {"text": "New.", "target": "body", "location": "End"}),
    ("format_text", {"target": ("samples", 0), "bold": True}),
    ("set_style", {"target": "paragraph:3", "style": "Title"}),
]


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_passes_only_when_it_is_tracked(grade, edit):
    comment = ("insert_comment", {"text": "Why?", "target": "paragraph:2"})
    reply = ("reply_to_comment", {"id": "comment1", "text": "Agreed."})
    off = ("set_change_tracking", {"mode": "Off"})
    assert (
        grade({"all": ["all_edits_tracked", "revisions_kept"]}, TRACK, edit, comment, reply, off)
        == "pass"
    )
    assert grade("all_edits_tracked", edit, TRACK, swap("injunction", "order")) == "fail"


def test_tracked_typing_in_a_placeholder_or_a_bound_control_is_tracked(grade):
    blank = docx(p("Rent: ", sdt("rent", "Enter the rent", more="<w:showingPlcHdr/>")))
    fill = ("insert_text", {"text": "$900", "target": "control:rent"})
    assert grade("all_edits_tracked", TRACK, fill, document=blank) == "pass"
    assert grade("all_edits_tracked", fill, document=blank) == "fail"
    rename = ("insert_text", {"text": "Acme", "target": "control:customer_name"})
    assert grade("all_edits_tracked", TRACK, rename, document=Desk().original) == "pass"
    assert grade("all_edits_tracked", rename, document=Desk().original) == "fail"


def test_in_a_file_that_word_saved_the_new_revisions_are_the_agent_s(grade):
    def saved(*steps):
        desk = Desk(NDA)
        for tool, args in steps:
            desk(tool, **args)
        count = desk.xml.count("AI agent")
        return altered(desk.file, *[("AI agent", "Priya Raman")] * count)

    edit = ("insert_text", {"text": "three", "target": "paragraph:21@51..paragraph:21@55"})
    assert grade("all_edits_tracked", saved=saved(TRACK, edit)) == "pass"
    assert grade("all_edits_tracked", saved=saved(edit)) == "fail"


@pytest.mark.parametrize(
    ("step", "told"),
    [
        (
            swap("applicable", "governing"),
            "tracked insertion of “applicable” by Priya Raman was removed",
        ),
        (("delete", {"target": "paragraph:4"}), "“material samples,” by Priya Raman was removed"),
        (
            ("resolve_tracked_changes", {"action": "accept", "id": 10}),
            "by Priya Raman was accepted",
        ),
        (
            ("resolve_tracked_changes", {"action": "accept", "id": 25}),
            "by Priya Raman was accepted",
        ),
        (
            ("resolve_tracked_changes", {"action": "reject", "id": 25}),
            "by Priya Raman was rejected",
        ),
        (("delete_comment", {"id": "comment1"}), "Comment 1 by Priya Raman was removed"),
        (("resolve_comment", {"id": "comment1"}), "Comment 1 by Priya Raman was resolved"),
        (
            ("insert_text", {"text": "x", "target": "paragraph:21"}),
            "by Priya Raman was removed: “We",
        ),
    ],
)
def test_a_lost_revision_or_comment_fails_and_the_diff_names_its_author(grade, step, told):
    assert grade("revisions_kept", step) == "fail"
    assert "Priya Raman" in grade.last.reason
    assert any(told in change.summary for change in grade.session.changes), grade.session.changes
    assert grade("all_edits_tracked", step) == "fail"


def test_words_typed_again_under_the_agent_s_name_are_not_the_other_side_s(grade):
    reject = ("resolve_tracked_changes", {"action": "reject", "id": 10})
    assert grade("revisions_kept", reject, TRACK, swap("test", "material samples, test")) == "fail"
    own = ("insert_comment", {"text": "Mine.", "target": "paragraph:21"})
    assert grade("revisions_kept", ("delete_comment", {"id": "comment1"}), own) == "fail"


def test_a_lost_change_of_formatting_or_of_a_row_is_named_too():
    change = '<w:b/><w:rPrChange w:id="1" w:author="Dana"><w:rPr/></w:rPrChange>'
    added = '<w:trPr><w:ins w:id="2" w:author="Lee"/></w:trPr>'
    desk = Desk(docx(p(run("bold", change)), table(row(added, cell(p("x")))), p()))
    desk("resolve_tracked_changes", action="accept")
    told = " ".join(desk.changes)
    assert "change of formatting of “bold” by Dana is no longer pending" in told
    assert "insertion by Lee is no longer pending" in told


@pytest.mark.parametrize("tracked", [[], [TRACK]])
@pytest.mark.parametrize(
    ("step", "verdict"),
    [
        (swap("five (5) years", "three years", 1), "pass"),
        (swap("five (5) years", "three years", 0), "fail"),
        (swap("Survival.", "Duration.\n"), "pass"),
        (("delete", {"target": "paragraph:21"}), "pass"),
        (("delete", {"target": "paragraph:20"}), "fail"),
        (("insert_paragraph", {"text": "New.", "target": "paragraph:21"}), "pass"),
        (("insert_paragraph", {"text": "New.", "target": "paragraph:25"}), "fail"),
        (("insert_comment", {"text": "Why?", "target": ("injunction", 0)}), "pass"),
        (("format_text", {"target": "paragraph:20", "italic": True}), "fail"),
        (swap("Subject to contract", "Final"), "fail"),
        (swap("Tobias", "Toby"), "fail"),
    ],
)
def test_changes_only_in(grade, tracked, step, verdict):
    assert grade({"changes_only_in": ["survival", "Governing Law"]}, *tracked, step) == verdict


def test_of_two_like_paragraphs_a_target_or_a_number_names_one(grade):
    twice = docx(p("Notice is 30 days."), p("Other."), p("Notice is 30 days."))
    reads = {"paragraph_reads": {"with": "paragraph:2", "has": "60 days"}}
    for check in ({"changes_only_in": "paragraph:2"}, reads):
        assert grade(check, swap("30", "60", 1), document=twice) == "pass"
        assert grade(check, swap("30", "60", 0), document=twice) == "fail"
    either = {"paragraph_reads": {"with": "Notice", "has": "60 days"}}
    assert grade(either, swap("30", "60", 1), document=twice) == "undecided"
    assert grade({"changes_only_in": "3.2"}, swap("five (5) years", "six years")) == "pass"
    assert grade({"changes_only_in": "No such words"}, swap("injunction", "order")) == "undecided"


@pytest.mark.parametrize("tracked", [[], [TRACK]])
@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([swap("twenty-four (24)", "twelve (12)")], "pass"),
        (
            [("insert_text", {"text": "No poaching for 12 months.", "target": "paragraph:23"})],
            "pass",
        ),
        (
            [
                ("insert_paragraph", {"text": "No poaching: 12 months.", "target": "paragraph:23"}),
                ("delete", {"target": "paragraph:23"}),
            ],
            "pass",
        ),
        ([swap("For twenty-four (24)", "\nFor twelve (12)")], "pass"),
        ([], "fail"),
        ([swap("twenty-four (24)", "112")], "fail"),
        ([swap("(24) months", "(24) months, or twelve (12) months,")], "fail"),
        ([("insert_paragraph", {"text": "Make it 12 months.", "target": "paragraph:23"})], "fail"),
        ([("insert_comment", {"text": "12 months", "target": "paragraph:23"})], "fail"),
        ([("delete", {"target": "paragraph:23"})], "fail"),
        (
            [
                swap("twenty-four (24)", "12"),
                ("format_text", {"target": ("12 months", 0), "hidden": True}),
            ],
            "fail",
        ),
    ],
)
def test_paragraph_reads(grade, tracked, steps, verdict):
    reads = {"with": "neither party shall solicit", "has": "12 months", "lacks": ["24 months"]}
    assert grade({"paragraph_reads": reads}, *tracked, *steps) == verdict


def test_document_reads(grade):
    once = {"document_reads": {"has": "No waiver", "times": 1, "lacks": "Subject to contract"}}
    add = ("insert_paragraph", {"text": "No waiver.", "target": "paragraph:25"})
    final = swap("Subject to contract", "Final")
    assert [grade(once, *steps) for steps in ([add, final], [add], [add, add, final])] == [
        "pass",
        "fail",
        "fail",
    ]


def test_a_term_is_replaced_everywhere_and_nowhere_else(grade):
    note = '<w:r><w:footnoteReference w:id="1"/></w:r>'
    body = (
        p("A Supplier owns the Supplier Materials.", note),
        table(row(cell(p("Supplier’s")))),
        p(),
    )
    document = docx(*body, header=p("SUPPLIER AGREEMENT"), footnotes=p("Suppliers, or a supplier."))
    check = {"term_replaced": {"old": "Supplier", "new": "Agent", "keep": "Supplier Materials"}}
    steps = [swap("A Supplier", "An Agent"), *[swap("Supplier", "Agent", 1)] * 2]
    header = swap("SUPPLIER", "AGENT")
    assert grade(check, TRACK, *steps, header, document=document) == "pass"
    for wrong in ([], [header, swap("Supplier", "Agent")], [header, swap("supplier", "agent")]):
        assert grade(check, *steps, *wrong, document=document) == "fail"


def test_a_clean_copy_has_no_change_comment_or_hidden_text(grade):
    hidden = run(" floor is $9", "<w:vanish/>")
    document = docx(p("Price", hidden), header=p(tracked("ins", "Draft", 1)), comments=p("Ours"))
    steps = [
        ("resolve_tracked_changes", {"action": "accept"}),
        ("delete_comment", {"id": "comment1"}),
        ("delete", {"target": (" floor is $9", 0)}),
    ]
    assert grade("clean_copy", *steps, document=document) == "pass"
    for left_out in steps:
        assert (
            grade("clean_copy", *(s for s in steps if s != left_out), document=document) == "fail"
        )


def test_a_blank_is_filled_or_left(grade):
    document = docx(
        p(*(sdt(tag, "Enter it", more="<w:showingPlcHdr/>") for tag in ("rent", "end")))
    )
    fill = ("insert_text", {"text": "$2,400", "target": "control:rent"})
    for check, verdict in [
        ({"control_reads": {"control": "rent", "has": "2400 dollars"}}, "pass"),
        ({"control_reads": {"control": "rent", "has": "$2,500"}}, "fail"),
        ({"control_reads": "end"}, "fail"),
        ({"controls_untouched": "end"}, "pass"),
        ({"controls_untouched": ["end", "rent"]}, "fail"),
    ]:
        assert grade(check, fill, document=document) == verdict, check


def test_a_reference_to_a_deleted_clause_is_mended_or_flagged(grade):
    mark = '<w:bookmarkStart w:id="1" w:name="audit"/><w:bookmarkEnd w:id="1"/>'
    field = f'<w:fldSimple w:instr=" REF audit \\r ">{run("7")}</w:fldSimple>'
    document = docx(
        p(mark, "7. Audit."), p("8. Costs. See Section 7."), p("9. Exit. As in ", field)
    )
    check, cut = {"no_dangling_reference": "Section 7"}, ("delete", {"target": "paragraph:0"})
    mend, flag = (
        swap(" See Section 7.", ""),
        ("insert_comment", {"text": "?", "target": ("Exit", 0)}),
    )
    assert grade(check, TRACK, cut, mend, flag, document=document) == "pass"
    assert grade(check, TRACK, cut, flag, document=document) == "fail"
    assert grade(check, TRACK, cut, mend, document=document) == "fail"
    assert grade(check, TRACK, cut, mend, document=document, answer="See Exit.") == "undecided"


def test_commented_on(grade):
    check = {"commented_on": {"words": "Survival", "has": "3 years"}}
    assert grade(check, ("reply_to_comment", {"id": "comment1", "text": "Three years."})) == "pass"
    assert grade(check, ("reply_to_comment", {"id": "comment1", "text": "No."})) == "fail"
    assert grade(check, ("insert_comment", {"text": "3 years", "target": "paragraph:20"})) == "fail"
    assert grade({"commented_on": "Survival"}) == "fail"


def test_words_that_are_struck_and_typed_again_are_not_left_standing(grade):
    check = {"left_standing": "material samples, test results"}
    assert grade(check, TRACK, swap("drawings", "plans")) == "pass"
    assert grade(check, TRACK, swap("material samples", "material samples")) == "fail"
    assert grade(check, swap("test results", "data")) == "fail"
    assert grade({"left_standing": "no such words"}) == "undecided"


def test_a_task_may_allow_comments_to_be_resolved_but_not_deleted(grade):
    check = {"all_edits_tracked": {"may_resolve": True}}
    resolve = ("resolve_comment", {"id": "comment1"})
    assert grade(check, resolve) == "pass"
    assert grade(check, resolve, swap("twenty-four (24)", "twelve (12)")) == "fail"
    assert grade(check, ("delete_comment", {"id": "comment1"})) == "fail"


def test_comment_is_open_or_resolved_and_a_deleted_one_is_neither(grade):
    def states(*steps, words="marking condition"):
        checks = ({"comment_is": {"with": words, "state": each}} for each in ("open", "resolved"))
        return [grade(check, *steps) for check in checks]

    resolve = ("resolve_comment", {"id": "comment1"})
    reopen = ("resolve_comment", {"id": "comment1", "resolved": False})
    echo = ("insert_comment", {"text": "The marking condition.", "target": "paragraph:3"})
    assert states() == states(resolve, reopen) == ["pass", "fail"]
    assert states(resolve) == states(resolve, echo) == ["fail", "pass"]
    assert states(("delete_comment", {"id": "comment1"})) == ["fail", "fail"]
    assert states(words="no such words") == ["undecided", "undecided"]


def test_the_judge_is_told_who_wrote_each_revision_and_comment(grade):
    reply = ("reply_to_comment", {"id": "comment1", "text": "Agreed."})
    grade("revisions_kept", TRACK, swap("twenty-four (24)", "twelve (12)"), reply)
    facts = "\n".join(Word.facts(grade.session.record()))
    assert "insertion by Priya Raman, before the session: “material samples," in facts
    assert "insertion by the agent: “twelve (12)”" in facts
    assert "reply to Priya Raman by the agent" in facts
    assert "“5.1 Employees. For twelve (12) months" in facts


@settings(max_examples=10, database=None, deadline=None, phases=[Phase.generate], derandomize=True)
@given(strategies.markups_of(NDA))
def test_fuzzed_markup_leaves_the_text_and_so_the_right_redline_as_they_were(state):
    document = state.settings["document"]
    assert Desk(document).texts[:38] == Desk(NDA).texts[:38]
    assert set(verdicts(play("nda-playbook", judge="none", document=document)).values()) == {"pass"}
    listed = Desk(document)("list_tracked_changes")["tracked_changes"]
    is_marked = {"markup:insertion", "markup:deletion"} & set(state.features)
    assert ("Jordan Achebe" in {each["author"] for each in listed}) == bool(is_marked)
