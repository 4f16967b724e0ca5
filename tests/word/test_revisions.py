"""Listing, accepting and rejecting tracked changes."""

import pytest

from mootbox.kit import File
from tests.conftest import SHARED
from tests.word import oracle
from tests.word.helper import Desk, cell, docx, p, protection, row, run, sdt, table, tracked

TWINS = SHARED / "word" / "revisions"
# The program that made the twins drops bookmarks and the page set-up, and leaves empty shells.
NOT_COMPARED = ("bookmark", "math}r", "}footnote", "sectPr", "pgSz", "pgMar", "}cols", "docGrid")


def listed(desk):
    return [(c["type"], c["author"], c["text"]) for c in pending(desk)]


def pending(desk):
    return desk("list_tracked_changes")["tracked_changes"]


def words(desk, text):
    return desk("search", text=text)["matches"][0]["target"]


def mark(kind, number, author="Dana"):
    return f'<w:pPr><w:rPr><w:{kind} w:id="{number}" w:author="{author}"/></w:rPr></w:pPr>'


@pytest.mark.skipif(not TWINS.is_dir(), reason="needs the documents in ../shared/word/revisions")
@pytest.mark.parametrize("action", ["accept", "reject"])
def test_results_equal_the_twins(action):
    def content(data):
        return {
            name: [each for each in tokens if not any(tag in each[0] for tag in NOT_COMPARED)]
            for name, tokens in oracle.stories(data).items()
        }

    twins = sorted(TWINS.glob(f"*-{action.capitalize()}ed.docx"))
    assert len(twins) >= 34
    for twin in twins:
        desk = Desk(File.read(f"{str(twin).rpartition('-')[0]}.docx"), "paragraph:0@0")
        assert desk("resolve_tracked_changes", action=action)["pending"] == 0
        assert content(desk.file.data) == content(twin.read_bytes()), twin.name
        assert b"PrChange" not in b"".join(oracle.trees(desk.file.data).values())
        desk("undo")
        for _ in pending(desk):
            for change in pending(desk)[:1]:
                desk("resolve_tracked_changes", action=action, id=change["id"])
        one_by_one = Desk(desk.file, "paragraph:0@0")
        assert one_by_one.texts == Desk(File.read(twin), "paragraph:0@0").texts, twin.name


def test_what_one_author_did_in_one_place_is_one_change_whose_id_lasts():
    added = tracked("ins", "new ", 1) + tracked("ins", "words", 2)
    later = tracked("ins", "more", 4) + tracked("ins", "!", 5, "Lee")
    desk = Desk(docx(p(mark("ins", 3), "Old ", added), p(later, " end", tracked("del", "ed", 6))))
    assert listed(desk) == [
        ("Added", "Dana", "new words\nmore"),
        ("Added", "Lee", "!"),
        ("Deleted", "Dana", "ed"),
    ]
    first, second, third = (change["id"] for change in pending(desk))
    assert desk("resolve_tracked_changes", action="reject", id=first)["pending"] == 2
    desk("resolve_tracked_changes", action="accept", id=int(second))
    desk("resolve_tracked_changes", action="reject", id=third)
    assert desk.texts == ["Old ! ended"]
    assert desk.code("resolve_tracked_changes", action="accept", id=third) == "ItemNotFound"


@pytest.mark.parametrize(("action", "text"), [("accept", "b a"), ("reject", "ab ")])
def test_half_of_a_move_takes_the_other_with_it(action, text):
    def half(kind, number):
        start = f'<w:{kind}RangeStart w:id="{number}" w:author="Dana" w:name="move1"/>'
        return start + tracked(kind, "a", number + 1) + f'<w:{kind}RangeEnd w:id="{number}"/>'

    desk = Desk(docx(p(half("moveFrom", 1), "b ", half("moveTo", 3))))
    assert [change["moved"] for change in pending(desk)] == [True, True]
    desk("resolve_tracked_changes", action=action, id=pending(desk)[1]["id"])
    assert desk.texts == [text]
    assert "move" not in desk.xml


EDITS = [
    ("insert_text", {"text": "two\nlines", "target": "paragraph:0@3..paragraph:1@2"}),
    ("insert_paragraph", {"text": "Last.", "location": "End", "target": "body"}),
    ("insert_ooxml", {"ooxml": table(row(cell(p("T")))), "target": "paragraph:0@2"}),
    ("insert_ooxml", {"ooxml": p("a ", sdt("new", "blank")), "target": "paragraph:1@end"}),
    ("delete", {"target": "paragraph:1@2..paragraph:3@2"}),
    ("delete", {"target": "paragraph:0"}),
    ("delete_content_control", {"control": "fee", "keep_content": True}),
    ("delete_content_control", {"control": "fee"}),
    ("format_text", {"target": "paragraph:0@1..paragraph:1@3", "bold": True}),
    ("format_paragraph", {"target": "body", "alignment": "Right"}),
    ("set_style", {"target": "paragraph:1", "style": "Heading 2"}),
]


@pytest.mark.parametrize(("tool", "args"), EDITS)
def test_a_tracked_edit_is_undone_by_rejecting_and_is_the_plain_edit_once_accepted(tool, args):
    blocks = p("Fee ", sdt("fee", "ten")), p("Rates:"), table(row(cell(p("cell")))), p("The end.")
    plain, desk = Desk(docx(*blocks)), Desk(docx(*blocks))
    plain(tool, **args)
    desk("set_change_tracking", mode="TrackAll")
    desk(tool, **args)
    desk("resolve_tracked_changes", action="reject")
    assert oracle.stories(desk.file.data) == oracle.stories(desk.original.data)
    desk("undo")
    desk("resolve_tracked_changes", action="accept")
    assert oracle.stories(desk.file.data) == oracle.stories(plain.file.data)


def test_deleting_in_another_s_insertion_leaves_both_changes():
    desk = Desk(docx(p("for ", tracked("ins", "five years", 1))))
    desk("set_change_tracking", mode="TrackAll")
    desk("insert_text", text="three", target=words(desk, "five"))
    assert desk.texts == ["for three years"]
    for change in pending(desk):
        if change["author"] != "Dana":
            desk("resolve_tracked_changes", action="reject", id=change["id"])
    assert listed(desk) == [("Added", "Dana", "five years")]


def test_locks_and_protection_keep_changes_pending():
    locked = sdt("law", run("Ohio") + tracked("ins", " law", 1), "contentLocked")
    desk = Desk(docx(p(locked, tracked("ins", ".", 2))))
    assert desk.code("resolve_tracked_changes", action="reject", id=1) == "NotAllowed"
    assert desk("resolve_tracked_changes", action="reject")["pending"] == 1
    assert desk.texts == ["Ohio law"]
    desk = Desk(docx(p(tracked("ins", "a", 1)), settings=protection("trackedChanges")))
    assert desk.code("resolve_tracked_changes", action="accept") == "AccessDenied"
    assert desk.code("resolve_tracked_changes", action="accept", id=1) == "AccessDenied"


def test_a_note_and_a_comment_go_with_their_rejected_references():
    held = '<w:r><w:footnoteReference w:id="1"/></w:r><w:r><w:commentReference w:id="1"/></w:r>'
    insertion = f'<w:ins w:id="7" w:author="Dana">{held}</w:ins>'
    desk = Desk(docx(p("Text", insertion), footnotes=p("Note"), comments=p("Why?")))
    desk("resolve_tracked_changes", action="reject")
    assert desk.texts == ["Text"]
