"""Tables, lists, headers, notes, fields, pictures, HTML, OOXML and stored data."""

import base64
import json
import shutil
import subprocess

import pytest

from tests.word.helper import FIXTURE, cell, docx, p, parts_of, row, sdt, table

PLAIN = docx(p("One"), p("Two"), "<w:sectPr/>")
GRID = docx(p("Before"), table(*(row(*(cell(p(c + n)) for c in "ab")) for n in "12")), p("After"))
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ"
PIXEL += "AAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
HTML = """<h2>Fees &amp; costs</h2>
<p>Pay <b>now</b>,<br>or <a href="https://example.com/x">later</a>. <script>no()</script></p>
<ol start="3"><li>One<ul><li>Inner</li></ul></li><li>Two</li></ol>
<table><tr><th rowspan="2">A</th><td>B</td></tr><tr><td style="color: red">C</td></tr></table>"""
EVERYTHING = f"""const end = () => body.insertParagraph("Added", "End").getRange("Content");
end().insertHtml({json.dumps(HTML)}, "Replace");
end().insertFootnote("A note."); end().insertEndnote("An endnote.");
end().insertComment("Why?").reply("So.");
end().insertInlinePictureFromBase64("{PIXEL}", "End").width = 30;
end().insertField("End", "Date"); end().insertBookmark("here");
end().hyperlink = "https://example.com";
end().getRange("End").insertContentControl().placeholderText = "[Name]";
end().paragraphs.getFirst().startNewList().setLevelNumbering(0, "UpperRoman");
const grid = end().insertTable(3, 3, "Before", [["a", "b", "c"]]);
grid.styleBuiltIn = "GridTable4_Accent1"; grid.mergeCells(1, 0, 2, 1);
grid.getCell(0, 2).split(2, 2);
end().insertBreak("SectionContinuous", "After"); end().insertBreak("Page", "After");
doc.sections.getFirst().getFooter("FirstPage").insertText("Footer", "End");
doc.properties.customProperties.add("Matter", 7); doc.customXmlParts.add("<a/>");
doc.addStyle("Mine", "Paragraph").font.bold = true; end().style = "Mine";"""


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ("t.addRows('End', 1, [['x', 7]])", [["a1", "b1"], ["a2", "b2"], ["x", "7"]]),
        ("t.rows.getFirst().insertRows('After', 1).getFirst().values = [['x']]",
         [["a1", "b1"], ["x", ""], ["a2", "b2"]]),
        ("t.addColumns('Start', 1, [['x'], ['y']])", [["x", "a1", "b1"], ["y", "a2", "b2"]]),
        ("t.deleteRows(0)", [["a2", "b2"]]),
        ("t.getCell(0, 0).deleteColumn()", [["b1"], ["b2"]]),
        ("t.getCell(1, 1).body.insertParagraph('x', 'End')", [["a1", "b1"], ["a2", "b2\rx"]]),
        ("find('b1').parentTableCell.value = 'x'", [["a1", "x"], ["a2", "b2"]]),
        ("t.mergeCells(0, 0, 0, 1)", [["a1\rb1"], ["a2", "b2"]]),
        ("t.getCell(0, 0).split(1, 2)", [["a1", "", "b1"], ["a2", "b2"]]),
        ("t.clear()", [["", ""], ["", ""]]),
    ],
)  # fmt: skip
def test_editing_a_table(pane, edit, expected):
    assert (
        pane(GRID).run(f"const t = body.tables.getFirst(); {edit}; return read(t, 'values')")
        == expected
    )


def test_a_table_is_inserted_formatted_and_deleted(pane):
    word = pane(PLAIN)
    code = """const t = body.paragraphs.getFirst().insertTable(2, 2, "After", [["a", "b"], ["c",
      "d"]]);
    t.set({headerRowCount: 1, alignment: "Centered", styleFirstColumn: false});
    t.rows.getFirst().shadingColor = "#EEEEEE"; t.getBorder("Top").width = 3;
    t.setCellPadding("Left", 9);
    t.insertParagraph("Caption", "After");
    return [await context.sync(
        t.load("rowCount, headerRowCount, alignment, styleFirstColumn, shadingColor")),
      await read(t.getCell(0, 1), "shadingColor"), await read(t.getBorder("Top"), "width"),
      await value(t.getCell(1, 1).getCellPadding("Left")),
      await texts(body.paragraphs, "tableNestingLevel")]"""
    about = {"rowCount": 2, "headerRowCount": 1, "alignment": "Centered", "styleFirstColumn": False}
    assert word.run(code) == [about | {"shadingColor": ""}, "#EEEEEE", 3, 9, [0, 1, 1, 1, 1, 0, 0]]
    word.run("body.tables.getFirst().delete()")
    assert word.texts == ["One", "Caption", "Two"]


def test_a_row_with_an_undeletable_control_stays(pane):
    word = pane(docx(table(row(cell(p(sdt("x", "a", "sdtLocked")))), row(cell(p("b")))), p("c")))
    assert word.refusal("body.tables.getFirst().deleteRows(0)") == "NotAllowed"


def test_lists(pane):
    code = """const list = body.paragraphs.getFirst().startNewList();
    list.setLevelNumbering(0, "Arabic"); list.setLevelNumbering(1, "LowerLetter", [0, "(", 1, ")"]);
    list.insertParagraph("Sub", "End").listItem.level = 1;
    body.paragraphs.getLast().attachToList(await read(list, "id"), 0);
    list.insertParagraph("Plain", "After");
    const all = await context.sync(body.paragraphs.load("listItemOrNullObject/listString"));
    return all.items.map(({listItemOrNullObject: x}) => x.isNullObject ? null : x.listString)"""
    assert pane(PLAIN).run(code) == ["1.", "1(a)", "2.", None]


def test_reading_a_header_that_is_not_there_changes_nothing(pane):
    word = pane(PLAIN)
    assert word.run("return read(doc.sections.getFirst().getHeader('Primary'))") == ""
    assert word.changes == []
    word.run("doc.sections.getFirst().getHeader('Primary').insertText('Draft', 'Start')")
    assert word.texts == ["One", "Two", "Draft"]
    assert word.changes


def test_sections_share_a_header(pane):
    code = """find("Two").insertBreak("SectionNext", "Before");
    doc.sections.getFirst().getFooter("Primary").insertText("Page", "End");
    const all = await context.sync(doc.sections.load("body/text"));
    return [all.items.map((x) => x.body.text.trim()),
      await read(all.items[1].getFooter("Primary"))]"""
    assert pane(PLAIN).run(code) == [["One", "Two"], "Page"]


def test_notes(pane):
    word = pane(PLAIN)
    code = """find("Two").insertFootnote("Second.");
    const first = find("One").insertFootnote("First.");
    const seen = [await read(first.body), await read(first.getNext().body),
      await read(first.reference.paragraphs.getFirst())];
    first.delete();
    return [...seen, await texts(body.footnotes, "type")]"""
    assert word.run(code) == [" First.", " Second.", "One", ["Footnote"]]


def test_fields(pane):
    code = r"""find("One").insertBookmark("it");
    const date = find("Two").insertField("End", "Date", '\\@ "d MMMM yyyy"', true);
    const ref = body.getRange("End").insertField("End", "Ref", "it");
    find("n").insertText("N", "Replace"); ref.updateResult();
    const seen = [await texts(body.fields, "type"), await read(date.result),
      await read(ref.result)];
    date.delete();
    return [...seen, await read(body)]"""
    assert pane(PLAIN).run(code) == [["Date", "Ref"], "5 January 2026", "ONe", "ONe\rTwoONe"]


def test_html(pane):
    word = pane(docx(p()))
    code = f"""body.insertHtml({json.dumps(HTML)}, "Replace");
    return [await read(body.paragraphs.getFirst(), "style"), await read(find("now").font, "bold"),
      await read(find("later"), "hyperlink"), await read(body.tables.getFirst(), "values"),
      await read(find("Two").paragraphs.getFirst().listItem, "listString"),
      await value(find("Pay now").getHtml())]"""
    *seen, html = word.run(code)
    assert seen == ["Heading 2", True, "https://example.com/x", [["A", "B"], ["", "C"]], "4."]
    assert word.texts[:5] == ["Fees & costs", "Pay now,\vor later.", "One", "Inner", "Two"]
    assert "<body><p>Pay <b>now</b></p></body>" in html


def test_ooxml_and_files_carry_what_they_refer_to(pane):
    source = pane(PLAIN)
    ooxml = source.run(f"{EVERYTHING} return value(body.getOoxml())")
    describe = """return [await read(body), await texts(body.getComments(), "content"),
      await read(body.footnotes.getFirst().body), await texts(body.paragraphs, "style"),
      await value(body.inlinePictures.getFirst().getBase64ImageSrc()),
      await texts(body.lists, "levelTypes"),
      await texts(body.getRange().getHyperlinkRanges(), "hyperlink")]"""
    file = base64.b64encode(source.file.data).decode()
    for insert in (f"insertOoxml({json.dumps(ooxml)}", f"insertFileFromBase64('{file}'"):
        copied = pane(docx(p())).run(f"body.{insert}, 'Replace'); {describe}")
        assert copied == source.run(describe)


def test_a_ranges_ooxml_holds_only_that_range(pane):
    word = pane(GRID)
    word.run("find('Before').insertOoxml(await value(find('fte').getOoxml()), 'End')")
    word.run("find('After').insertOoxml(await value(find('b2').getOoxml()), 'Start')")
    assert word.texts == ["Beforefte", "a1", "b1", "a2", "b2", "b2After"]


@pytest.mark.parametrize(
    "bad",
    [
        "insertOoxml('<w:p>'",
        "insertFileFromBase64('AAAA'",
        "insertFileFromBase64('é'",
        "insertInlinePictureFromBase64('AAAA'",
    ],
)
def test_bad_content_is_refused(pane, bad):
    word = pane(PLAIN)
    assert word.refusal(f"body.{bad}, 'End')") == "InvalidArgument"
    assert word.changes == []


def test_stored_data(pane):
    word = pane(PLAIN)
    code = """const { customProperties: custom } = doc.properties;
    doc.properties.title = "Lease"; custom.add("n", 1.5); custom.add("on", true);
    doc.settings.add("k", {a: 1});
    const part = doc.customXmlParts.add("<r xmlns='urn:x'><a/></r>");
    part.insertAttribute("/x:r/x:a", {x: "urn:x"}, "b", "c");
    const found = doc.customXmlParts.getByNamespace("urn:x").getOnlyItem();
    const seen = [await read(doc.properties, "title"), await texts(custom, "value"),
      await read(doc.settings.getItem("k"), "value"), await value(found.getXml())];
    found.delete();
    return [...seen, await value(doc.customXmlParts.getCount())]"""
    assert word.run(code) == ["Lease", [1.5, True], {"a": 1}, '<r xmlns="urn:x"><a b="c"/></r>', 0]
    assert not [name for name in parts_of(word.file) if "customXml" in name]


def test_another_document_is_not_the_open_one(pane):
    word = pane(PLAIN)
    code = """const other = context.application.createDocument();
    other.body.insertText("Summary", "End"); other.open(); return read(other.body)"""
    assert word.run(code) == "Summary"
    assert word.changes == []
    assert "insert_text" not in [step.tool for step in word.steps]


@pytest.mark.skipif(not shutil.which("soffice"), reason="there is no LibreOffice on PATH")
def test_libreoffice_opens_a_file_with_every_kind_of_edit(pane, tmp_path):
    for mode in ("Off", "TrackAll"):
        word = pane(FIXTURE)
        word.run(f"doc.changeTrackingMode = '{mode}'; {EVERYTHING}")
        (tmp_path / f"{mode}.docx").write_bytes(word.file.data)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "txt:Text",
        "Off.docx",
        "TrackAll.docx",
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=200)
    for mode in ("Off", "TrackAll"):
        text = (tmp_path / f"{mode}.txt").read_text(encoding="utf-8")
        assert all(words in text for words in ("Fees & costs", "I. Added", "[Name]"))
