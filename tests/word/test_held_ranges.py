"""Ranges and elements that are held while the document is edited."""

import pytest

from mootbox_legal.docx.xml import TABLE, P
from mootbox_word.model.document import load
from tests.word.helper import Desk, cell, docx, p, row, sdt, table

FILLER = [p(f"Filler {number}.") for number in range(8)]


@pytest.fixture(params=["Off", "TrackAll"])
def desk(request):
    blocks = [*FILLER, p("The fee is ", sdt("fee", "ten"), " dollars a day."), *FILLER]
    desk = Desk(docx(*blocks, table(row(cell(p("cell")))), p("End.")), "paragraph:0@0")
    desk("set_change_tracking", mode=request.param)
    return desk


def hold(desk, target):
    history = desk.live.environment.history
    return history.hold(history.place(target))


def words(desk, text):
    return desk("search", text=text)["matches"][0]["target"]


def test_a_range_keeps_its_words_through_edits_around_it_and_their_undoing(desk):
    held = hold(desk, words(desk, "dollars"))
    edits = [
        ("insert_paragraph", {"text": "First.", "location": "Start", "target": "body"}),
        ("insert_text", {"text": "twenty-five", "target": "control:fee"}),
        ("insert_text", {"text": "A\nB ", "location": "Start", "target": "paragraph:9"}),
        ("delete", {"target": "paragraph:2..paragraph:4"}),
    ]
    for tool, args in edits:
        desk(tool, **args)
        assert held.place.text == "dollars"
    for location in ("Before", "After"):
        desk("insert_text", text="!", location=location, target=words(desk, "dollars"))
        assert held.place.text == "dollars"
    for _ in range(len(edits) + 2):
        desk("undo")
        assert held.place.text == "dollars"


def test_a_range_grows_with_text_typed_in_it_and_shrinks_to_a_point(desk):
    held = hold(desk, words(desk, "a day"))
    desk("insert_text", text="working ", location="Start", target=words(desk, "day"))
    assert held.place.text == "a working day"
    desk("delete", target=words(desk, "dollars a working day"))
    assert held.place.is_empty


def test_a_whole_story_or_control_stays_whole(desk):
    body, fee = hold(desk, "body"), hold(desk, "control:fee")
    desk("insert_text", text=" and six", location="End", target="control:fee")
    desk("insert_paragraph", text="Signed.", location="End", target="body")
    assert fee.place.text == "ten and six"
    assert body.place.text.endswith("End.\nSigned.")


def test_an_element_is_followed_until_it_is_removed(desk):
    history = desk.live.environment.history
    held = history.hold_node(history.document.body.own(TABLE)[0])
    desk("insert_text", text="!", location="End", target=words(desk, "cell"))
    assert held.node is history.document.body.own(TABLE)[0]
    desk("set_change_tracking", mode="Off")
    desk("delete", target="body")
    assert held.node is None
    desk("undo")
    assert held.node is history.document.body.own(TABLE)[0]


def test_a_version_that_was_saved_is_not_altered_by_later_edits_or_their_undoing(desk):
    saved = []
    for tool in ("insert_paragraph", "insert_paragraph", "insert_paragraph", "undo", "undo"):
        desk(tool, **{} if tool == "undo" else {"text": "New.", "target": "paragraph:4"})
        saved.append((desk.file, desk.texts))
    for file, texts in saved:
        body = load(file).body
        assert ["".join(each.itertext()) for each in body.root.iter(P)] == texts
