import pytest

from tests.word.helper import (
    FIXTURE,
    Desk,
    cell,
    docx,
    p,
    parts_of,
    row,
    run,
    sdt,
    table,
    text_box,
)

SENTENCE = docx(p("Law: ", sdt("law", "Texas"), ", always."), p("Next"))
TRACKED = "<w:trackRevisions/>"


@pytest.mark.parametrize(
    ("location", "sentence", "content"),
    [
        ("Replace", "Law: X, always.", "X"),
        ("Start", "Law: XTexas, always.", "XTexas"),
        ("End", "Law: TexasX, always.", "TexasX"),
        ("Before", "Law: XTexas, always.", "Texas"),
        ("After", "Law: TexasX, always.", "Texas"),
    ],
)
def test_locations_on_a_control(location, sentence, content):
    desk = Desk(SENTENCE)
    desk("insert_text", text="X", location=location, target="control:law")
    assert (desk.texts[0], desk.control("law")["text"]) == (sentence, content)


@pytest.mark.parametrize("location", ["Replace", "Start", "End", "Before", "After"])
def test_every_location_on_a_selection_in_a_control_is_inside_it(location):
    desk = Desk(SENTENCE, "control:law")
    desk("insert_text", text="X", location=location)
    assert "X" in desk.control("law")["text"]


@pytest.mark.parametrize(
    ("cursor", "text", "inside"),
    [
        ("paragraph:0@5", "", False),
        ("paragraph:0@7", "", True),
        ("paragraph:0@10", "", False),
        ("control:law@0", "", True),
        ("control:law@end", "", True),
        ("control:law@after", "", False),
        ("control:law@1..control:law@3", "ex", True),
        ("paragraph:0@2..control:law@2", "w: Te", False),
        ("control:law@3..paragraph:1@2", "as, always.\nNe", False),
    ],
)
def test_the_cursor_can_be_any_point_or_range(cursor, text, inside):
    desk = Desk(SENTENCE, cursor)
    selection = desk("get_selection")
    assert (selection["text"], bool(selection["controls"])) == (text, inside)
    desk("select", target=selection["target"])
    assert desk("get_selection") == selection


def test_a_tag_may_look_like_the_grammar():
    desk = Desk(docx(p(sdt("a@end..control:b", "odd"))), "control:a@end..control:b")
    assert desk("get_selection")["text"] == "odd"


def test_every_story_can_be_listed_selected_and_written():
    def inside(tag):
        return p(sdt(tag, tag))

    related = {
        kind: inside(kind) for kind in ("header", "footer", "footnotes", "endnotes", "comments")
    }
    desk = Desk(docx(p(text_box(inside("box"))), **related), "header1/paragraph:0@2")
    assert desk("get_selection")["controls"][0]["tag"] == "header"
    controls = desk("list_content_controls")["controls"]
    assert [c["tag"] for c in controls] == [*related, "box"]
    for control in controls:
        desk("insert_text", text="new", target=f"control:{control['id']}")
    assert len(desk.changes) == 6
    assert desk.xml.count(">new<") == 2  # The text box's copy for older readers too.


def test_newlines_split_paragraphs_outside_a_control_and_break_lines_inside():
    desk = Desk(SENTENCE)
    desk("insert_text", text="A\nB", target="control:law")
    desk("insert_text", text="1\r\n2\n3", target="paragraph:1@2")
    assert desk.texts == ["Law: A\vB, always.", "Ne1", "2", "3xt"]


@pytest.mark.parametrize(
    ("more", "text"), [("<w:text/>", "A B"), ('<w:text w:multiLine="1"/>', "A\vB")]
)
def test_plain_text_needs_multi_line_for_breaks(more, text):
    desk = Desk(docx(sdt("t", p("old"), more=more)), "control:t")
    desk("insert_text", text="A\nB")
    assert desk.texts == [text]
    assert desk.code("insert_paragraph", text="C") == "InvalidArgument"


def test_a_paragraph_from_a_locked_run_lands_after_its_paragraph():
    desk = Desk(docx(p("a", sdt("c", "b", "sdtContentLocked"), "c"), p("z")), "control:c")
    desk("insert_paragraph", text="after")
    desk("insert_paragraph", text="before", location="Before")
    assert desk.texts == ["before", "abc", "after", "z"]
    assert desk("get_selection")["text"] == "b"


def test_the_body_s_edges_lie_outside_block_controls():
    desk = Desk(docx(sdt("c", p("only"), "sdtContentLocked")))
    desk("insert_text", text="end", location="End", target="body")
    desk("insert_paragraph", text="start", location="Start", target="body")
    assert (desk.texts, desk.control("c")["text"]) == (["start", "only", "end"], "only")


@pytest.mark.parametrize(
    ("tool", "location", "target"),
    [
        ("insert_text", "After", "body"),
        ("insert_text", "Before", "paragraph:0"),
        ("insert_paragraph", "After", "body"),
        ("insert_paragraph", "End", "selection"),
        ("insert_text", "Replace", "control:row"),
        ("insert_text", "Replace", "control:table"),
        ("insert_paragraph", "After", "control:cell"),
        ("insert_paragraph", "Before", "control:table"),
        ("insert_text", "End", "nowhere"),
    ],
)
def test_locations_that_office_js_does_not_accept(tool, location, target):
    grid = table(sdt("row", row(cell(p("a")))), row(sdt("cell", cell(p("b")))))
    desk = Desk(docx(p("x"), sdt("table", grid), p("y")))
    assert desk.code(tool, text="X", location=location, target=target) == "InvalidArgument"
    assert desk.file == desk.original


def test_a_placeholder_gives_way_and_comes_back():
    desk = Desk(docx(p(sdt("c", "Your name", more="<w:showingPlcHdr/>"))))
    desk("insert_text", text="Ann", location="End", target="control:c")
    assert (desk.control("c")["text"], desk.control("c")["showing_placeholder"]) == ("Ann", False)
    desk("delete", target="control:c")
    assert desk.control("c")["showing_placeholder"]


def test_a_temporary_control_goes_on_the_first_edit():
    desk = Desk(docx(p(sdt("c", "a", more="<w:temporary/>"))), "control:c")
    desk("insert_text", text="b", location="End")
    assert (desk.texts, desk("list_content_controls")["controls"]) == (["ab"], [])


def test_a_bound_control_updates_its_xml_and_its_twin():
    desk = Desk()
    desk("insert_text", text="Acme & Co", target="control:customer_name")
    assert desk.control("customer_signature")["text"] == "Acme & Co"
    assert b"<customer>Acme &amp; Co</customer>" in parts_of(desk.file)["customXml/item1.xml"]


def test_deleting_across_paragraphs_takes_controls_and_tables_along():
    desk = Desk(docx(p("one", sdt("c", "x")), table(row(cell(p("t")))), p("two"), p("end")))
    desk("delete", target="paragraph:0@2..paragraph:2@1")
    assert desk.texts == ["onwo", "end"]
    desk("delete", target="paragraph:0")
    assert (desk.texts, desk("list_content_controls")["controls"]) == (["end"], [])


def test_half_a_field_is_never_left():
    def bracket(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    code = "<w:r><w:instrText>REF a</w:instrText></w:r>"
    desk = Desk(docx(p("ab", bracket("begin"), code, bracket("separate"), "cd", bracket("end"))))
    desk("delete", target="paragraph:0@1..paragraph:0@3")
    assert (desk.texts, desk.xml.count("<w:fldChar")) == (["ad"], 3)


def test_tracked_edits_keep_the_old_text_and_are_read_as_accepted():
    desk = Desk(docx(p("old words"), p("z"), settings=TRACKED))
    desk("insert_text", text="new", target="paragraph:0@0..paragraph:0@3")
    assert desk.texts[0] == "new words"
    revisions = desk("list_tracked_changes")["tracked_changes"]
    assert [(r["type"], r["text"]) for r in revisions] == [("Deleted", "old"), ("Added", "new")]
    assert desk("search", text="old")["matches"] == []


def test_untracked_text_does_not_join_someone_s_insertion():
    theirs = f'<w:ins w:id="1" w:author="A">{run("abcd")}</w:ins>'
    desk = Desk(docx(p(theirs)))
    desk("insert_text", text="X", target="paragraph:0@2")
    assert [r["text"] for r in desk("list_tracked_changes")["tracked_changes"]] == ["ab", "cd"]


def test_tracking_and_comments_add_the_parts_that_they_need():
    desk = Desk(docx(p("some words")))
    desk("set_change_tracking", mode="TrackAll")
    desk("insert_comment", text="Why?", target=desk("search", text="WORDS")["matches"][0]["target"])
    reopened = Desk(desk.file)
    assert reopened("get_selection")["change_tracking"] == "TrackAll"
    [comment] = reopened("list_comments")["comments"]
    assert (comment["text"], comment["on"]) == ("Why?", "words")
    reopened("delete_comment", id=comment["id"])
    assert "comment" not in reopened.xml


def test_ooxml_keeps_its_formatting_and_bad_ooxml_is_refused():
    desk = Desk(docx(p("ab")))
    ooxml = p(run("X", "<w:b/>")) + table(row(cell(p("T"))))
    desk("insert_ooxml", ooxml=ooxml, target="paragraph:0@1")
    assert desk.texts == ["aX", "T", "b"]
    assert "<w:b/>" in desk.xml
    entity = '<!DOCTYPE a [<!ENTITY e "x">]>' + p("&e;")
    for bad in ("<w:p>", "words", entity, p(p("nested")), table(row(cell()))):
        assert desk.code("insert_ooxml", ooxml=bad) == "InvalidArgument"
    link = p(f'<w:hyperlink r:id="rId9">{run("x")}</w:hyperlink>')
    assert desk.code("insert_ooxml", ooxml=link) == "InvalidArgument"


def test_bad_arguments_have_office_js_codes():
    desk = Desk()
    assert desk.code("search", text="x" * 256) == "SearchStringInvalidOrTooLong"
    assert desk.code("select", target="control:nothing") == "ItemNotFound"
    assert desk.code("select", target="paragraph:0@999") == "ItemNotFound"
    assert desk.code("insert_paragraph", text="nul\x00") == "InvalidArgument"
    assert desk.code("read_document", page=9) == "InvalidArgument"


def test_a_batch_stops_at_the_first_error_and_keeps_what_it_did():
    desk = Desk()
    calls = [
        {"tool": "insert_paragraph", "args": {"text": "first"}},
        {"tool": "insert_text", "args": {"text": "refused"}},
        {"tool": "insert_paragraph", "args": {"text": "third"}},
    ]
    step = desk.live.call("batch", {"calls": calls})
    assert (step.code, step.result["failed_call"]) == ("NotAllowed", 1)
    assert "first" in desk.texts and "third" not in desk.texts
    for call in ({"tool": "_insert"}, {"tool": "snapshot"}, {"tool": "undo", "args": {"x": 1}}):
        assert desk.code("batch", calls=[call]) == "InvalidArgument"


def test_undo_and_relocking_restore_the_bytes():
    desk = Desk()
    desk("set_control_lock", control="governing_law", cannot_edit=False)
    desk("insert_text", text="X")
    desk("insert_comment", text="note")
    assert desk("undo", times=2) == {"undone": True}
    assert desk("get_selection")["text"] == "[GOVERNING LAW PLACEHOLDER]"
    desk("set_control_lock", control="governing_law", cannot_edit=True)
    assert desk.file.data == FIXTURE.data
    assert desk("undo", times=3) == {"undone": False}


def test_sessions_share_nothing_and_untouched_parts_keep_their_bytes():
    first, second = Desk(), Desk()
    first("insert_paragraph", text="mine")
    assert "mine" not in second.texts
    before, after = parts_of(FIXTURE), parts_of(first.file)
    assert [name for name in before if before[name] != after[name]] == ["word/document.xml"]


def test_reading_is_paged_and_whole():
    desk = Desk(docx(*(p(f"{n} " + "word " * 200) for n in range(60))))
    pages = desk("read_document")["pages"]
    read = [x for n in range(pages) for x in desk("read_document", page=n + 1)["paragraphs"]]
    assert pages > 1
    assert [x["target"] for x in read] == [f"paragraph:{n}" for n in range(60)]


def test_a_note_with_an_undeletable_control_keeps_its_reference():
    reference = '<w:r><w:footnoteReference w:id="1"/></w:r>'
    note = p(sdt("source", "Ibid.", "sdtLocked"))
    desk = Desk(docx(p(sdt("term", reference), "text"), footnotes=note))
    assert desk.code("delete", target="paragraph:0") == "NotAllowed"
    assert desk.code("delete_content_control", control="term") == "NotAllowed"


def test_a_call_that_changes_nothing_is_no_step_of_undo():
    desk = Desk(docx(p("old")))
    desk("insert_text", text="new", target="paragraph:0")
    desk("insert_text", text="", target="paragraph:0@end")
    desk("undo")
    assert desk.texts == ["old"]
