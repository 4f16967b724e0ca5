"""Ranges, paragraphs, search, formatting and content controls."""

import pytest

from tests.word.helper import cell, docx, p, protection, row, run, sdt, table

PLAIN = docx(p("Alpha beta gamma."), p("Delta. Epsilon zeta."), p("Eta"))
LOCKED = docx(
    p("Law: ", sdt("law", "Texas", "contentLocked"), "."), sdt("free", p("Inside")), p("End")
)


def test_text_has_returns_between_paragraphs_and_tabs_between_cells(pane):
    grid = table(row(cell(p("a")), cell(p("b"), p("c"))), row(cell(p("d")), cell(p("e"))))
    assert pane(docx(p("x"), grid, p("y"))).run("return read(body)") == "x\ra\tb\rc\rd\te\ry"


@pytest.mark.parametrize("mode", ["Off", "TrackAll"])
def test_ranges_survive_edits_before_and_within_them(pane, mode):
    word = pane(docx(p("pay, pay and pay"), p("pay")))
    word.run(f"""doc.changeTrackingMode = "{mode}";
    const found = await context.sync(body.search("pay").load("items"));
    body.insertParagraph("First", "Start");
    found.items.forEach((each, n) => each.insertText(n == 1 ? "a\\nb" : `remit${{n}}`,
      "Replace"));""")
    assert word.texts == ["First", "remit0, a", "b and remit2", "remit3"]


@pytest.mark.parametrize(
    ("location", "own", "whole"),
    [
        ("Replace", "X", "Alpha X gamma."),
        ("Start", "Xbeta", "Alpha Xbeta gamma."),
        ("End", "betaX", "Alpha betaX gamma."),
        ("Before", "beta", "Alpha Xbeta gamma."),
        ("After", "beta", "Alpha betaX gamma."),
    ],
)
def test_what_a_range_covers_after_an_insertion(pane, location, own, whole):
    word = pane(PLAIN)
    code = f"""const r = find("beta"), x = r.insertText("X", "{location}");
    return [await read(x), await read(r)]"""
    assert word.run(code) == ["X", own]
    assert word.texts[0] == whole


def test_text_streamed_through_the_selection_stays_in_order(pane):
    word = pane(PLAIN, "paragraph:2@end")
    word.run(
        """for (const x of [" a", " b\\n", "c"]) {
          doc.getSelection().insertText(x, "End"); await sync();
        }"""
    )
    assert word.texts[2:] == ["Eta a b", "c"]


def test_a_paragraphs_whole_range_is_deleted_with_its_mark_and_replaced_without(pane):
    word = pane(PLAIN)
    word.run("""const [a, b] = (await context.sync(body.paragraphs.load("items"))).items;
    a.getRange().delete(); b.getRange("Whole").insertText("New", "Replace");
    b.insertParagraph("Next", "After").insertText("!", "End");""")
    assert word.texts == ["New", "Next!", "Eta"]


@pytest.mark.parametrize("mode", ["Off", "TrackAll"])
def test_a_paragraph_goes_even_with_none_after_it_unless_word_needs_it(pane, mode):
    grid = table(row(cell(p("only"))))
    word = pane(docx(p("a"), p("lead-in"), grid, p("between"), grid, p("b"), p("last")))
    word.run(f"""doc.changeTrackingMode = "{mode}";
    for (const x of ["lead-in", "only", "between", "last"]) find(x).paragraphs.getFirst().delete();
    body.insertParagraph("mine", "End").delete(); body.getTrackedChanges().acceptAll();""")
    assert word.texts == ["a", "", "", "only", "b"]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("find('beta')", "find('beta')", "Equal"),
        ("find('Alpha beta')", "find('Alpha')", "ContainsStart"),
        ("find('beta')", "find('Alpha beta')", "InsideEnd"),
        ("find('beta')", "body.getRange()", "Inside"),
        ("find('Alpha b')", "find('beta')", "OverlapsBefore"),
        ("find('beta')", "find('Alpha ')", "AdjacentAfter"),
        ("find('zeta')", "find('beta')", "After"),
        ("body.paragraphs.getFirst().getRange()", "find('Delta')", "AdjacentBefore"),
        (
            "body.paragraphs.getFirst().getRange()",
            "find('Delta').getRange('Start')",
            "AdjacentBefore",
        ),
        ("find('beta')", "doc.sections.getFirst().getHeader('Primary').getRange()", "Unrelated"),
    ],
)
def test_comparing_locations(pane, first, second, expected):
    assert pane(PLAIN).run(f"return value({first}.compareLocationWith({second}))") == expected


def test_joining_and_splitting(pane):
    code = """const two = find("gamma").expandTo(find("Delta"));
    return [await read(two), await read(two.intersectWith(find("beta gam"))),
      await texts(two.paragraphs), await texts(body.getRange().split([" "], false, true, true)),
      await texts(two.paragraphs.getLast().getTextRanges(["."], false)),
      await texts(find("zeta").getRange("Start").getTextRanges(["."], true)),
      await read(find("Alpha").getNextTextRange(["."], true))]"""
    assert pane(PLAIN).run(code) == [
        "gamma.\rDelta",
        "gam",
        ["Alpha beta gamma.", "Delta. Epsilon zeta."],
        ["Alpha", "beta", "gamma.", "Delta.", "Epsilon", "zeta.", "Eta"],
        ["Delta.", " Epsilon zeta."],
        ["Epsilon zeta."],
        "beta gamma.",
    ]


@pytest.mark.parametrize(
    ("wanted", "options", "expected"),
    [
        ("term", "", ["Term", "term", "term"]),
        ("term", "matchCase", ["term", "term"]),
        ("term", "matchWholeWord", ["Term"]),
        ("term", "matchPrefix", ["Term", "term"]),
        ("term", "matchSuffix", ["Term", "term"]),
        ("Buyers", "ignorePunct", ["Buyer’s"]),
        ("mid term", "ignoreSpace", ["midterm"]),
        ("Buyer's", "", ["Buyer’s"]),
        ("^#^#^w", "", ["30 ", "00 "]),
        ("$[0-9,]{1,}.[0-9]{2}", "matchWildcards", ["$1,250.00"]),
        (r"\\[*\\]", "matchWildcards", ["[A]", "[B]"]),
        ("<term*>", "matchWildcards", ["terminates"]),
        ("[!a-z ]erm", "matchWildcards", ["Term"]),
        ("(?@)*(?@)*(?@)*~", "matchWildcards", []),
    ],
)
def test_search(pane, wanted, options, expected):
    text = p(
        "The Buyer’s Te", run("rm", "<w:b/>"), " terminates midterm in 30 days: $1,250.00 [A] [B]"
    )
    chosen = f"{{{options}: true}}" if options else ""
    assert pane(docx(text)).run(f'return texts(body.search("{wanted}", {chosen}))') == expected


def test_fonts_and_layout_read_back_as_they_were_set(pane):
    font = {
        "bold": True,
        "size": 10.5,
        "name": "Georgia",
        "underline": "Double",
        "superscript": True,
    }
    font |= {"color": "#FF0000", "highlightColor": "#FFFF00"}
    layout = {"alignment": "Justified", "leftIndent": 36, "firstLineIndent": -18, "lineSpacing": 18}
    layout |= {"spaceBefore": 6, "spaceAfter": 3, "styleBuiltIn": "Heading2"}
    js = str([font, layout]).replace("True", "true")
    word = pane(PLAIN)
    word.run(f"const [f, l] = {js}; find('beta').font.set(f); body.paragraphs.getLast().set(l);")
    code = f"""const [f, l] = {js};
    return context.sync([find("beta").font.load(Object.keys(f)),
      body.paragraphs.getLast().load(Object.keys(l)),
      body.paragraphs.getFirst().font.load("bold, color")])"""
    assert word.run(code) == [font, layout, {"bold": None, "color": ""}]


def test_a_control_is_made_filled_and_found_again(pane):
    word = pane(PLAIN)
    word.run("""const inline = find("beta").insertContentControl();
    inline.set({tag: "t", title: "Party", appearance: "Tags", color: "blue"});
    inline.insertText("Buyer", "Replace");
    inline.cannotEdit = true;
    const block = body.paragraphs.getLast().insertContentControl();
    block.insertParagraph("More", "End");
    find("Delta.").getRange("End").insertContentControl("PlainText").placeholderText = "[Date]";""")
    assert word.texts == ["Alpha Buyer gamma.", "Delta.[Date] Epsilon zeta.", "Eta", "More"]
    code = """return [await texts(doc.contentControls, "subtype"),
      await read(doc.contentControls.getFirst(), "color"),
      await texts(doc.contentControls.getByTag("t"), "cannotEdit"),
      await read(find("More").parentContentControl)]"""
    kinds = ["RichTextInline", "PlainTextInline", "RichTextParagraphs"]
    assert word.run(code) == [kinds, "#0000FF", [True], "Eta\rMore"]


def test_check_boxes_and_lists_of_choices(pane):
    word = pane(PLAIN)
    word.run("""find("Eta").getRange("Start").insertContentControl("CheckBox")
      .checkboxContentControl.isChecked = true;
    const list = find("gamma").insertContentControl("DropDownList").dropDownListContentControl;
    list.addListItem("Ohio"); list.addListItem("Texas", "TX").select();""")
    assert word.texts[:2] == ["Alpha b☒eta Texas.", "Delta. Epsilon zeta."]


@pytest.mark.parametrize(
    "write",
    [
        "insertText('x', 'End')",
        "insertHtml('<b>x</b>', 'Replace')",
        "insertOoxml('<w:p><w:r><w:t>x</w:t></w:r></w:p>', 'Start')",
        "insertComment('x')",
        "insertFootnote('x')",
        "insertField('End', 'Date')",
        "insertBreak('Page', 'After')",
        "insertContentControl()",
        "hyperlink = 'https://example.com'",
        "font.bold = true",
        "delete()",
    ],
)
def test_a_lock_or_protection_refuses_every_kind_of_write(pane, write):
    protected = docx(p("Texas"), settings=protection("readOnly"))
    for document, code in ((LOCKED, "NotAllowed"), (protected, "AccessDenied")):
        word = pane(document)
        assert word.refusal(f"find('exa').{write}") == code
        assert word.changes == []


def test_a_control_takes_before_and_after_only_through_its_range(pane):
    word = pane(LOCKED)
    assert (
        word.refusal("doc.contentControls.getFirst().insertText('x', 'After')") == "InvalidArgument"
    )
    word.run("doc.contentControls.getFirst().getRange('After').insertText(' law', 'Start')")
    assert word.texts[0] == "Law: Texas law."


@pytest.mark.parametrize("mode", ["Off", "TrackAll"])
def test_bookmarks_and_links(pane, mode):
    word = pane(PLAIN)
    word("set_change_tracking", mode=mode)
    code = """find("beta").insertBookmark("_mine");
    find("zeta").hyperlink = "https://example.com/a#b";
    body.insertText("Zero ", "Start");
    const seen = [await read(doc.getBookmarkRange("_MINE")),
      await value(body.getRange().getBookmarks(true)),
      await value(body.getRange().getBookmarks()),
      await texts(body.getRange().getHyperlinkRanges(), "hyperlink")];
    doc.deleteBookmark("_mine");
    const left = await context.sync(doc.getBookmarkRangeOrNullObject("_mine"));
    return [...seen, left.isNullObject]"""
    assert word.run(code) == ["beta", ["_mine"], [], ["https://example.com/a#b"], True]
    assert word.refusal("find('beta').insertBookmark('two words')") == "InvalidArgument"
