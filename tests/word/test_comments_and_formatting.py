"""Threads of comments, formatting, styles, and what reading shows besides the characters."""

import pytest

from tests.word import oracle
from tests.word.helper import Desk, cell, docx, p, protection, row, run, sdt, table

STYLES = (
    '<w:style w:type="paragraph" w:styleId="Clause"><w:name w:val="Clause Heading"/>'
    '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr><w:rPr><w:b/></w:rPr></w:style>'
)
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
    '<w:lvlText w:val="%1."/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
)
CLAUSE = '<w:pPr><w:pStyle w:val="Clause"/></w:pPr>'


def threads(desk):
    reopened = Desk(desk.file)
    return [
        (c["text"], c["on"], c.get("reply_to"), c["resolved"])
        for c in reopened("list_comments")["comments"]
    ]


def test_a_thread_is_answered_resolved_and_deleted_as_one():
    desk = Desk(docx(p("one two")))
    desk("insert_comment", text="Why?", target="paragraph:0@0..paragraph:0@3")
    desk("insert_comment", text="Other.", target="paragraph:0@4..paragraph:0@7")
    desk("reply_to_comment", id="comment1", text="Because.")
    desk("reply_to_comment", id="comment3", text="I see.")
    desk("resolve_comment", id="comment4")
    assert threads(desk) == [
        ("Why?", "one", None, True),
        ("Other.", "two", None, False),
        ("Because.", "one", "comment1", True),
        ("I see.", "one", "comment1", True),
    ]
    desk("resolve_comment", id="comment1", resolved=False)
    desk("delete_comment", id="comment3")
    assert threads(desk)[2:] == [("I see.", "one", "comment1", False)]
    desk("delete_comment", id="comment1")
    assert threads(desk) == [("Other.", "two", None, False)]
    assert not list(oracle.faults(desk.file.data))
    assert desk.code("reply_to_comment", id="comment9", text="x") == "ItemNotFound"


@pytest.mark.parametrize(("mode", "left"), [("Off", 0), ("TrackAll", 1)])
def test_a_comment_goes_with_its_text_unless_the_deletion_is_tracked(mode, left):
    desk = Desk(docx(p("one two")))
    desk("insert_comment", text="Why?", target="paragraph:0@4..paragraph:0@7")
    desk("set_change_tracking", mode=mode)
    desk("delete", target="paragraph:0@5..paragraph:0@6")
    assert len(threads(desk)) == 1
    desk("insert_text", text="Other words.", target="paragraph:0")
    assert len(threads(desk)) == left


def test_formatting_is_set_on_a_range_and_read_back():
    desk = Desk(docx(p("one two three")))
    desk("format_text", target="paragraph:0@4..paragraph:0@7", bold=True, size=9.5, color="red")
    desk("format_paragraph", target="paragraph:0", left_indent=36, first_line_indent=-18)
    desk("format_paragraph", target="paragraph:0", alignment="Centered", right_indent=9)
    [shown] = Desk(desk.file)("get_formatting", target="body")["paragraphs"]
    plain = {"font": "Times New Roman", "size": 10}
    assert shown == {
        "target": "paragraph:0",
        "style": "Normal",
        "alignment": "Centered",
        "left_indent": 36,
        "right_indent": 9,
        "first_line_indent": -18,
        "runs": [
            {"text": "one", **plain},
            {"text": "two", **plain, "bold": True, "size": 9.5, "color": "#FF0000"},
            {"text": "three", **plain},
        ],
    }
    assert desk.code("format_text", target="body") == "InvalidArgument"
    assert desk.code("format_text", target="body", color="reddish") == "InvalidArgument"


def test_only_what_differs_from_the_style_is_stored_or_tracked():
    desk = Desk(docx(p(CLAUSE, "Term"), styles=STYLES))
    desk("set_change_tracking", mode="TrackAll")
    desk("format_text", target="body", bold=True, italic=False)
    assert desk("list_tracked_changes")["tracked_changes"] == []
    desk("format_text", target="body", bold=False)
    assert '<w:b w:val="0"/><w:rPrChange' in desk.xml
    desk("format_text", target="body", bold=True)
    assert desk("list_tracked_changes")["tracked_changes"] == []


def test_a_style_is_found_by_name_and_a_built_in_one_is_added():
    desk = Desk(docx(p("Term"), p("Fees"), styles=STYLES))
    desk("set_style", target="paragraph:0", style="clause heading")
    desk("set_style", target="paragraph:1", style="Heading2")
    desk("set_style", target="paragraph:1@0..paragraph:1@3", style="Emphasis")
    first, second = desk("get_formatting", target="body")["paragraphs"]
    assert (first["style"], second["style"]) == ("Clause Heading", "Heading 2")
    assert [each.get("italic") for each in second["runs"]] == [True, None]
    assert len(desk("list_styles")["styles"]) == 3
    assert "Clause Heading" in desk.live.call("set_style", {"style": "Clause Heding"}).error


def test_locked_and_protected_text_cannot_be_formatted():
    desk = Desk(docx(p("Under ", sdt("law", "Ohio", "contentLocked"), " law")))
    assert desk.code("format_text", target="paragraph:0", bold=True) == "NotAllowed"
    assert desk.code("format_text", target="paragraph:0@0..paragraph:0@6", bold=True) is None
    desk = Desk(docx(p("Text"), settings=protection("readOnly")))
    assert desk.code("format_paragraph", target="body", alignment="Right") == "AccessDenied"


def test_automatic_numbers_are_read_as_if_changes_were_accepted():
    clauses = (p(CLAUSE, title) for title in ("Term", "Fees", "Law"))
    desk = Desk(docx(*clauses, styles=STYLES, numbering=NUMBERING))
    assert desk("search", text="Law")["matches"][0]["paragraph"]["number"] == "3."
    desk("set_change_tracking", mode="TrackAll")
    desk("delete", target="paragraph:1")
    numbers = [each.get("number") for each in desk("read_document")["paragraphs"]]
    assert numbers == ["1.", None, "2."]


def test_a_paragraph_reads_as_in_the_vault_and_a_cell_says_where_it_is():
    note = '<w:r><w:footnoteReference w:id="1"/></w:r>'
    wide = '<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>'
    text = p("$250,000", note, run(" floor", "<w:vanish/>"))
    desk = Desk(docx(text, table(row(cell(wide, p("Fee")), cell(p("$9")))), p(), footnotes=p("N")))
    first, _, amount = desk("read_document")["paragraphs"][:3]
    assert (first["text"], first["characters"]) == (
        "$250,000[^1] [hidden: floor]",
        "$250,000 floor",
    )
    assert (amount["row"], amount["column"]) == (0, 2)


def test_comments_are_listed_as_the_saved_file_has_them_after_every_edit():
    desk = Desk(docx(p("one"), p("two")))
    add = [
        ("insert_comment", {"text": f"No. {n}", "target": f"paragraph:{n % 2}"}) for n in range(6)
    ]
    drop, undo = ("delete_comment", {"id": "comment4"}), ("undo", {})
    for tool, args in (*add[:4], drop, undo, add[4], undo, undo, add[5]):
        desk(tool, **args)
        assert desk("list_comments") == Desk(desk.file)("list_comments")
    assert [text for text, *_ in threads(desk)] == ["No. 0", "No. 1", "No. 2", "No. 5"]
