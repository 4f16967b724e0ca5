"""Tracked changes and comments."""

import pytest

from tests.word.helper import docx, p

PLAIN = docx(p("Pay in thirty days."), p("Second."), p("Third."), "<w:sectPr/>")
REDLINE = """doc.changeTrackingMode = Word.ChangeTrackingMode.trackMineOnly;
find("thirty").insertText("sixty", "Replace"); find("Third").font.bold = true;"""


def test_tracked_changes_are_listed_and_both_wordings_can_be_read(pane):
    code = f"""{REDLINE} const all = body.getTrackedChanges();
    return [await read(doc, "changeTrackingMode"), await texts(all, "type"), await texts(all),
      await read(all.getFirst().getRange()), (await read(all.getFirst(), "date")).getUTCFullYear(),
      await texts(body.paragraphs.getLast().getTrackedChanges(), "type"),
      await value(body.getReviewedText("Original")),
      await value(find("in sixty").getReviewedText())]"""
    assert pane(PLAIN).run(code) == [
        *("TrackMineOnly", ["Deleted", "Added", "Formatted"], ["thirty", "sixty", "Third"]),
        *("thirty", 2026, ["Formatted"], "Pay in thirty days.\rSecond.\rThird.", "in sixty"),
    ]


def test_a_paragraphs_text_may_include_what_is_deleted(pane):
    code = f"""{REDLINE} const first = body.paragraphs.getFirst();
    return [await value(first.getText()),
      await value(first.getText({{includeTextMarkedAsDeleted: true}}))]"""
    assert pane(PLAIN).run(code) == ["Pay in sixty days.", "Pay in thirtysixty days."]


def test_a_change_that_was_settled_is_gone_and_one_that_grew_is_whole(pane):
    word = pane(PLAIN)
    code = f"""{REDLINE} const deleted = body.getTrackedChanges().getFirst();
    const added = deleted.getNext(); deleted.accept(); await sync();
    find("sixty").insertText("-one", "End");
    return [await read(added), await read(deleted).catch((error) => error.code)]"""
    assert word.run(code) == ["sixty-one", "ItemNotFound"]


def test_changes_are_settled_one_by_one_in_one_sync(pane):
    word = pane(PLAIN)
    word.run(f"""{REDLINE}
    const [deleted, added, bold] =
      (await context.sync(body.getTrackedChanges().load("items"))).items;
    deleted.reject(); bold.accept(); added.accept();""")
    assert word.texts[0] == "Pay in thirtysixty days."
    assert word("list_tracked_changes")["tracked_changes"] == []


@pytest.mark.parametrize(
    "edit",
    [
        "find('Second').insertHtml('<p>a <i>b</i></p><p>c</p>', 'Replace')",
        "body.paragraphs.getFirst().insertTable(2, 2, 'After', [['a', 'b']]).addRows('End', 1)",
        "body.paragraphs.getFirst().delete()",
        "find('days').insertContentControl()",
        "find('days').hyperlink = 'https://example.com'",
        "find('days').insertFootnote('Calendar days.')",
        "find('days').insertField('After', 'Date')",
        "find('days').insertBreak('SectionNext', 'After')",
        "body.paragraphs.getLast().alignment = 'Centered'",
    ],
)
def test_rejecting_what_an_add_in_tracked_restores_the_document(pane, edit):
    word = pane(PLAIN)
    word.run(f"doc.changeTrackingMode = 'TrackAll'; {edit}")
    assert word("list_tracked_changes")["tracked_changes"]
    word.run("body.getTrackedChanges().rejectAll(); doc.changeTrackingMode = 'Off'")
    assert word.changes == []


def test_a_thread_of_comments(pane):
    word = pane(PLAIN)
    code = """find("Third").insertComment("Later.");
    const comment = find("thirty").insertComment("Why?");
    comment.reply("Market."); comment.resolved = true; comment.content = "Why thirty?";
    comment.contentRange.insertText(" Say.", "End").bold = true;
    const all = await context.sync(body.getComments()
      .load("items/content, items/resolved, items/replies/items/content"));
    return [all.items.map((x) => [x.content, x.resolved, x.replies.items.map((y) => y.content)]),
      await read(comment.getRange()), await texts(find("Second").getComments(), "content")]"""
    threads = [["Why thirty? Say.", True, ["Market."]], ["Later.", False, []]]
    assert word.run(code) == [threads, "thirty", []]
    word.run(
        "for (const x of (await context.sync(body.getComments().load('id'))).items) x.delete()"
    )
    assert word.changes == []
