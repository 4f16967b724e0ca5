import pytest

from mootbox.kit import File, Folder, InputError
from mootbox_legal.documents import UnreadableError, read_document, read_folder
from tests.legal.files import REDLINE, docx, paragraph, pdf, run


def test_text_in_controls_tables_boxes_and_notes_is_read_once():
    def control(content):
        return f"<w:sdt><w:sdtPr/><w:sdtContent>{content}</w:sdtContent></w:sdt>"

    cell = f"<w:tc>{paragraph('Fee')}</w:tc>"
    box = f"<w:txbxContent>{paragraph('Boxed')}</w:txbxContent>"
    body = (
        paragraph("Law: ", control(run("Delaware")), '<w:r><w:footnoteReference w:id="2"/></w:r>')
        + f"<w:tbl><w:tr>{cell}{control(cell.replace('Fee', '$5'))}</w:tr></w:tbl>"
        + paragraph(
            f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
            f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>",
            "<w:r><w:instrText>PAGE</w:instrText></w:r>",
        )
    )
    notes = '<w:footnote w:id="0"><w:p/></w:footnote>'
    notes += f'<w:footnote w:id="2">{paragraph(" Note")}</w:footnote>'
    assert read_document(docx(body, footnotes=notes, header1=paragraph("Draft"))).text == (
        "Law: Delaware[^1]\n\nFee | $5\n\nBoxed\n\n[Footnotes]\n[^1] Note\n\n[Header]\nDraft"
    )


def test_tracked_changes_are_accepted_or_marked():
    file = docx(REDLINE, comments=f"<w:comment>{paragraph('Too high?')}</w:comment>")
    assert read_document(file).text == "The cap is two million."
    assert read_document(file, show_changes=True).text == (
        "The cap is [deleted: one][inserted: two] million.\n\n[Comments]\n[comment: Too high?]"
    )


@pytest.mark.parametrize(
    "gone",
    [
        paragraph(f"<w:moveFrom>{run('Gone')}</w:moveFrom>"),
        paragraph(f"<w:ins><w:del>{run('Gone')}</w:del></w:ins>"),
        f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('Gone')}</w:tc></w:tr></w:tbl>",
        f"<w:tbl><w:tr><w:tc><w:tcPr><w:cellDel/></w:tcPr>{paragraph('Gone')}</w:tc></w:tr></w:tbl>",
    ],
)
def test_no_kind_of_deletion_is_live_text(gone):
    file = docx(paragraph("Kept") + gone)
    assert read_document(file).text == "Kept"
    assert "[deleted: Gone]" in read_document(file, show_changes=True).text


def test_a_deleted_note_is_not_live_text():
    body = paragraph("Kept", '<w:del><w:r><w:footnoteReference w:id="2"/></w:r></w:del>')
    file = docx(body, footnotes=f'<w:footnote w:id="2">{paragraph("Gone")}</w:footnote>')
    assert read_document(file).text == "Kept"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_files_keep_their_line_ends(encoding):
    text = "# Café terms\r\n\r\n“One”\r\n"
    document = read_document(File("a/Notes.MD", text.encode(encoding)))
    assert (document.text, document.title) == (text, "Café terms")


def test_html_gives_what_a_browser_shows():
    page = (
        b"<title>Lease</title><style>p{}</style><script>x=1</script><p>Rent\n is "
        b"<del>4</del><ins>5</ins> &amp; due.<table><tr><td><p>A</p></td><td>B</td></tr></table>"
    )
    document = read_document(File("lease.html", page))
    assert (document.title, document.text) == ("Lease", "Rent is 5 & due.\n\nA | B")
    assert "[deleted: 4]" in read_document(File("lease.html", page), show_changes=True).text


def test_a_pdf_names_its_pages_without_text():
    document = read_document(pdf("First page", ""))
    assert document.text.startswith("First page\n\n[Page 2 has no text.")
    assert document.title == "file"


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (pdf(""), "no text: it looks like a scan"),
        (pdf("Secret", password="x"), "encrypted"),
        (File("a.pdf", b"%PDF-1.7 junk"), "cannot be read"),
        (File("a.pdf", b"words"), "not a PDF"),
        (File("a.docx", docx("").data[:60]), "damaged"),
        (docx("<w:p>"), "not valid XML"),
        (docx(paragraph("&x;"), prologue='<!DOCTYPE d [<!ENTITY x "y">]>'), "DTD"),
        (docx("<w:sdt>" * 300 + "</w:sdt>" * 300), "not valid XML"),
        (File("a.doc", b"x"), "Save it as .docx"),
        (File("a.txt", b" \n"), "no text"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_its_cause(file, cause):
    with pytest.raises(InputError, match=f"{file.name}.*{cause}"):
        read_document(file)


def test_the_deepest_nesting_allowed_is_read():
    body = "<w:sdt>" * 248 + paragraph("Deep") + "</w:sdt>" * 248
    assert read_document(docx(body)).text == "Deep"


def test_a_folder_names_what_it_skips():
    files = [docx(REDLINE, "A.DOCX"), pdf("", name="scan.pdf"), File("Truth.csv", b"x")]
    shelf = read_folder(Folder("deal", [*files, File("b.png", b"x")]), ignore=["truth.csv"])
    assert [document.name for document in shelf.documents] == ["A.DOCX"]
    assert [name for name, _ in shelf.skipped] == ["b.png", "scan.pdf"]
    with pytest.raises(InputError, match=r"no document with text.*scan\.pdf"):
        read_folder(Folder("scans", [files[1]]))


def test_public_word_files_are_read(shared):
    paths = sorted((shared / "word" / "files").glob("*.doc[xm]"))
    empty = []
    for path in paths:
        try:
            read_document(File.read(path))
        except UnreadableError:
            empty.append(path.name)
    assert len(paths) > 80
    assert empty == ["015-Bug62859.docx"]


def level(depth, kind, pattern, more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
        f'<w:lvlText w:val="{pattern}"/>{more}</w:lvl>'
    )


def item(text, depth, number=1, more=""):
    listed = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>'
    return paragraph(f"<w:pPr>{listed}{more}</w:pPr>", text)


def test_clauses_have_the_numbers_that_word_shows():
    numbering = (
        '<w:abstractNum w:abstractNumId="0">'
        + level(0, "upperRoman", "ARTICLE %1")
        + level(1, "decimalZero", "Section %1.%2", '<w:isLgl/><w:pStyle w:val="Clause"/>')
        + level(2, "lowerLetter", "(%3)")
        + level(3, "bullet", "o")
        + level(4, "chineseCounting", "%5")
        + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="2"><w:startOverride w:val="26"/></w:lvlOverride></w:num>'
    )
    styles = (
        '<w:style w:styleId="Clause"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
        '</w:style><w:style w:styleId="Mine"><w:basedOn w:val="Clause"/></w:style>'
    )
    style = '<w:pStyle w:val="Mine"/>'
    deleted = "<w:del><w:r><w:delText>Gone</w:delText></w:r></w:del>"
    body = [
        (item("Sale", 0), "ARTICLE I Sale"),
        (item("Price", 1), "Section 1.01 Price"),
        (item("Cash", 2), "(a) Cash"),
        (item(deleted, 2, more="<w:rPr><w:del/></w:rPr>") + item("Stock", 2), "(b) Stock"),
        (item("Bullet", 3), "Bullet"),
        (item("Unspelt", 4), "Unspelt"),
        (item("Closing", 0), "ARTICLE II Closing"),
        (paragraph(f"<w:pPr>{style}</w:pPr>", "Time"), "Section 2.01 Time"),
        (item("Plain", 0, number=0, more=style), "Plain"),
        (item("Noon", 2), "(a) Noon"),
        (item("Last", 2, number=2), "(z) Last"),
        (item("Past it", 2, number=2), "(aa) Past it"),
    ]
    file = docx("".join(xml for xml, _ in body), numbering=numbering, styles=styles)
    assert read_document(file).text.split("\n\n") == [text for _, text in body]


def test_text_that_is_struck_out_by_hand_does_not_read_as_live():
    def struck(text, value="true"):
        return run(text).replace("<w:r>", f'<w:r><w:rPr><w:strike w:val="{value}"/></w:rPr>')

    word = docx(paragraph("Cap: ", struck("$"), struck("1"), struck(" $2", "0")))
    page = File("a.html", b"Cap: <s>$1</s> $2<del><s>x</s></del>")
    assert {read_document(file).text for file in (word, page)} == {"Cap: [struck out: $1] $2"}


def test_content_that_word_has_yet_to_merge_is_named():
    assert "Embedded content is not read" in read_document(docx("<w:altChunk/>")).text


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8", "utf-16"])
def test_a_page_that_names_its_code_page(encoding):
    page = '<meta content="text/html; charset=windows-1250"><p>Łódź</p>'
    assert read_document(File("a.htm", page.encode(encoding))).text == "Łódź"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_heading_ends_with_its_line(end):
    assert read_document(File("a.md", f"# Lease{end}Rent.".encode())).title == "Lease"
