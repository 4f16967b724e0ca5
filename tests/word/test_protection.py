import pytest

from tests.word.helper import Desk, cell, docx, p, protection, row, sdt, table

LEVELS = {
    "run": lambda lock: p(sdt("c", "x", lock)),
    "block": lambda lock: sdt("c", p("x"), lock),
    "row": lambda lock: table(sdt("c", row(cell(p("x"))), lock)),
    "cell": lambda lock: table(row(sdt("c", cell(p("x")), lock))),
}
START, END = '<w:permStart w:id="1" w:edGrp="everyone"/>', '<w:permEnd w:id="1"/>'


def write(desk, target):
    return desk.code("insert_text", text="X", location="End", target=target)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("lock", "editing", "deleting"),
    [
        ("unlocked", None, None),
        ("sdtLocked", None, "NotAllowed"),
        ("contentLocked", "NotAllowed", None),
        ("sdtContentLocked", "NotAllowed", "NotAllowed"),
    ],
)
def test_the_four_locks_at_every_level(level, lock, editing, deleting):
    document = docx(p("a"), LEVELS[level](lock), p("z"))
    assert Desk(document).control("c")["level"] == level
    assert write(Desk(document), "control:c") == editing
    assert Desk(document).code("delete", target="control:c") == editing
    assert Desk(document).code("delete_content_control", control="c") == deleting
    assert Desk(document).code("insert_text", text="X", target="body") == deleting


def test_a_group_s_own_text_is_closed_and_its_children_follow_their_own_locks():
    children = p("fixed ", sdt("open", "a"), sdt("shut", "b", "contentLocked"))
    for lock in (None, "sdtContentLocked"):
        desk = Desk(docx(sdt("group", children, lock, "<w:group/>"), p("z")))
        assert write(desk, "paragraph:0@2") == write(desk, "control:shut") == "NotAllowed"
        assert desk.code("insert_text", text="X", location="After", target="control:open")
        assert desk.code("insert_paragraph", text="X", target="control:open") == "NotAllowed"
        assert desk.code("delete_content_control", control="open") == "NotAllowed"
        assert write(desk, "control:open") is None


def test_a_range_that_cuts_into_locked_text_is_refused_whole():
    desk = Desk(docx(p("ab", sdt("c", "cd", "contentLocked"))), "paragraph:0@1..control:c@1")
    assert [c["tag"] for c in desk("get_selection")["controls_crossed"]] == ["c"]
    assert desk.code("insert_text", text="X") == "NotAllowed"
    assert desk.file == desk.original


def test_a_refusal_and_the_tools_descriptions_name_no_lock():
    desk = Desk()
    assert "lock" not in desk.live.call("insert_text", {"text": "X"}).error.lower()
    for tool in desk.live.offered.values():
        assert not {"locked", "protected", "first"} & set(tool.description.lower().split())


@pytest.mark.parametrize("mode", ["readOnly", "comments"])
def test_only_permitted_ranges_can_be_edited(mode):
    desk = Desk(docx(p("no ", START, "yes"), p("yes", END, " no"), settings=protection(mode)))
    assert write(desk, "paragraph:0@2") == write(desk, "paragraph:1@4") == "AccessDenied"
    assert desk.code("delete", target="paragraph:0") == "AccessDenied"
    assert desk.code("insert_paragraph", text="X", target="paragraph:1") == "AccessDenied"
    assert write(desk, "paragraph:0@3") is write(desk, "paragraph:1@3") is None
    assert START + "<w:r>" in desk.xml
    assert desk.code("delete", target="paragraph:0@3..paragraph:1@4") is None
    commenting = desk.code("insert_comment", text="?", target="paragraph:0@1")
    assert commenting == (None if mode == "comments" else "AccessDenied")


@pytest.mark.parametrize(
    "content", [(START, "x"), ('<w:permStart w:id="1" w:ed="ann@example.com"/>', "x", END)]
)
def test_an_unended_range_or_someone_else_s_permits_nothing(content):
    desk = Desk(docx(p(*content), settings=protection("readOnly")))
    assert write(desk, "paragraph:0") == "AccessDenied"


def test_a_range_between_paragraphs_and_one_narrowed_to_columns():
    column = START.replace("/>", ' w:colFirst="1" w:colLast="1"/>')
    grid = table(row(cell(p(column, "a")), cell(p("b"))), row(cell(p("c")), cell(p("d"))), END)
    desk = Desk(docx(grid, START, p("e"), END, p("f"), settings=protection("readOnly")))
    accepted = [write(desk, f"paragraph:{n}") is None for n in range(6)]
    assert accepted == [False, True, False, True, True, False]


def test_protection_for_forms_spares_controls_and_open_sections():
    open_section = '<w:pPr><w:sectPr><w:formProt w:val="0"/></w:sectPr></w:pPr>'
    blocks = p(open_section, "a"), p("b", sdt("c", "x")), "<w:sectPr/>"
    desk = Desk(docx(*blocks, settings=protection("forms")))
    assert write(desk, "paragraph:0") is write(desk, "control:c") is None
    assert write(desk, "paragraph:1") == "AccessDenied"
    assert desk.code("set_control_lock", control="c", cannot_edit=True) == "AccessDenied"


def test_protection_for_tracked_changes_records_edits_and_cannot_be_turned_off():
    desk = Desk(docx(p("a"), settings=protection("trackedChanges")))
    assert desk.code("set_change_tracking", mode="Off") == "AccessDenied"
    assert write(desk, "body") is None
    assert "<w:ins " in desk.xml


def test_protection_that_is_not_enforced_has_no_effect():
    assert write(Desk(docx(p("a"), settings=protection("readOnly", "0"))), "body") is None


def test_protection_that_does_not_say_whether_it_is_enforced_is():
    desk = Desk(docx(p("text"), settings='<w:documentProtection w:edit="readOnly"/>'))
    assert desk("get_selection")["protection"] == "AllowOnlyReading"
    assert desk.code("insert_text", text="x") == "AccessDenied"
