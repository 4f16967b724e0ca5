import pytest

from mootbox_word._environment import Word
from tests.word.helper import (
    FIXTURE,
    altered,
    cell,
    changes,
    docx,
    p,
    parts_of,
    row,
    run,
    sdt,
    table,
    text_box,
    zipped,
)

BODY = "word/document.xml"


@pytest.mark.parametrize(
    ("part", "old", "new", "told"),
    [
        (BODY, "three years", "five years", "“three” was replaced by “five” in paragraph"),
        (BODY, "GOVERNING LAW PLACEHOLDER", "Texas", "inside the locked control “Governing Law”"),
        (BODY, ", without regard", " or not, without regard", "just after the locked control"),
        (BODY, "governed by ", "governed by only ", "just before the locked control"),
        (BODY, "$215", "$251", "“215” was replaced by “251”"),
        (BODY, "three years", "three  years", "A space was inserted"),
        (BODY, "sdtContentLocked", "sdtLocked", "to “locked against deletion”"),
        (BODY, '"governing_law"', '"law"', "tag changed"),
        (BODY, '"Governing Law"', '"Law"', "title changed"),
        (BODY, '"410005"', '"7"', "id changed"),
        (BODY, '"410005"/>', '"410005"/><w:showingPlcHdr/>', "now shows its placeholder"),
        (BODY, "p:customer[1]", "p:provider[1]", "properties changed"),
        (BODY, "<w:b/>", "<w:i/>", "(bold, italics)"),
        (BODY, '"Heading1"', '"Title"', "formatting of the paragraph (style)"),
        (BODY, "<w:p/>", "<w:p/><w:p/>", "A paragraph break was inserted"),
        (BODY, "<w:p/>", '<w:p><w:bookmarkStart w:id="1" w:name="x"/></w:p>', "bookmark “x”"),
        (BODY, '"TableGrid"', '"Other"', "A table was altered"),
        (BODY, 'w:w="12240"', 'w:w="11906"', "page set-up"),
        (BODY, "<w:body>", '<w:background w:color="FF0000"/><w:body>', "word/document.xml"),
        ("word/header1.xml", "Draft", "Final", "of header 1"),
        ("customXml/item1.xml", "Larkfield", "Other", "stored value parties/customer"),
        ("docProps/core.xml", "Master Services", "Other", "coreProperties/title"),
        ("word/styles.xml", '<w:sz w:val="24"/>', '<w:sz w:val="40"/>', "“Heading 1” (size)"),
        (
            BODY,
            'footerReference w:type="default"',
            'footerReference w:type="even"',
            "Footer 1 is gone from pages",
        ),
        ("word/settings.xml", "<w:defaultTab", "<w:trackRevisions/><w:defaultTab", "turned on"),
        ("[Content_Types].xml", "document.main", "template.main", "[Content_Types].xml"),
    ],
)
def test_each_kind_of_change_is_told(part, old, new, told):
    after = altered(FIXTURE, (old, new), part=part)
    [summary] = changes(FIXTURE, after)
    assert told in summary
    assert changes(after, FIXTURE)


@pytest.mark.parametrize(
    ("new", "told"),
    [("a\xa0b", "A space was replaced by a non-breaking space"), ("a b ", "A space was inserted")],
)
def test_an_unseen_character_is_named(new, told):
    [summary] = changes(docx(p("a b")), docx(p(new)))
    assert summary.startswith(told)


def test_words_that_lose_their_control_are_not_told_as_replaced():
    [summary] = changes(docx(p("a ", sdt("c", "few words"), " b")), docx(p("a few words b")))
    assert "was removed" in summary


def test_a_comment_s_anchor_is_told_once():
    start, end = '<w:commentRangeStart w:id="0"/>', '<w:commentRangeEnd w:id="0"/>'
    noted = p(start, "some words of the text", end, '<w:r><w:commentReference w:id="0"/></w:r>')
    assert len(changes(docx(p("some words of the text")), docx(noted))) == 1


def test_a_new_paragraph_after_an_edited_one_has_its_own_number():
    before = docx(p("Rent is ", sdt("c", "high"), "."), p("End"))
    after = docx(p("Rent is very ", sdt("c", "high"), "."), p("Fresh"), p("End"))
    assert changes(before, after)[-1].startswith("“Fresh” was inserted in paragraph 1")


def test_an_added_part_is_told():
    after = zipped(parts_of(FIXTURE) | {"word/media/a.png": b"\x89PNG"})
    assert changes(FIXTURE, after) == ["The part word/media/a.png was added."]


def test_a_tracked_deletion_is_a_change_though_the_text_remains():
    gone = '<w:del w:id="1" w:author="A"><w:r><w:delText>b</w:delText></w:r></w:del>'
    tracked = docx(p("a ", gone))
    assert "“b” was deleted, as a tracked change" in changes(docx(p("a b")), tracked)[0]
    assert changes(docx(p("a ")), tracked)
    assert changes(tracked, altered(tracked, ('"A"', '"B"')))


def test_text_that_moves_across_a_control_s_edge_is_a_change():
    assert changes(docx(p("ab", sdt("c", "cd"))), docx(p("a", sdt("c", "bcd"))))
    assert "removed" in changes(docx(p("a", sdt("c", "b"))), docx(p("ab")))[-1]


def test_comments_notes_and_text_boxes_are_compared():
    def document(comment="c", note="n", box="b"):
        return docx(p(text_box(p(box))), comments=p(comment), footnotes=p(note))

    for name, story in (("comment", "comment 1"), ("note", "footnote 1"), ("box", "text box 1")):
        [summary] = changes(document(), document(**{name: "other"}))
        assert story in summary


def test_a_link_s_address_counts_and_its_id_does_not():
    def document(key, address):
        link = f'Id="{key}" Type="x/hyperlink" Target="{address}" TargetMode="External"'
        entry = f"<Relationship {link}/>"
        file = docx(p(f'<w:hyperlink r:id="{key}">{run("x")}</w:hyperlink>'))
        return altered(file, ("</Rel", entry + "</Rel"), part="word/_rels/document.xml.rels")

    assert not changes(document("a", "https://a.example"), document("b", "https://a.example"))
    assert (
        "The link on “x” changed"
        in changes(document("a", "https://a.example"), document("a", "https://b.example"))[0]
    )


def test_zipping_again_and_splitting_runs_change_nothing():
    assert not changes(FIXTURE, zipped(dict(reversed(parts_of(FIXTURE).items()))))
    assert not changes(docx(p("one word")), docx(p("on", "e ", "", "word")))


def test_what_any_save_stamps_is_no_change():
    noise = (
        '</w:t></w:r><w:proofErr w:type="spellStart"/><w:bookmarkStart w:id="0" w:name="_GoBack"/>'
        '<w:bookmarkEnd w:id="0"/><w:r w:rsidR="00AB"><w:lastRenderedPageBreak/><w:t>'
    )
    after = altered(
        FIXTURE,
        ("three years", f"thr{noise}ee years"),
        ("<w:p/>", '<w:p w:rsidR="00AB" w14:paraId="1A2B" w14:textId="77"/>'),
    )
    after = altered(after, ("<w:rsids>", '<w:rsids><w:rsid w:val="1"/>'), part="word/settings.xml")
    after = altered(after, ("2026", "2027"), ("revision>1", "revision>2"), part="docProps/core.xml")
    after = altered(after, ("<Words>0", "<Words>900"), part="docProps/app.xml")
    assert not changes(FIXTURE, after)


@pytest.mark.parametrize("position", range(5))
def test_a_change_among_identical_paragraphs_is_found(position):
    blocks = [p("same")] * 4
    more = [*blocks[:position], p("same"), *blocks[position:]]
    other = [*blocks[:position], p("new"), *blocks[position:]]
    assert len(changes(docx(*blocks), docx(*more))) == len(changes(docx(*more), docx(*blocks))) == 1
    [summary] = changes(docx(*blocks), docx(*other))
    assert f"“new” was inserted in paragraph {position}" in summary


def test_far_apart_changes_in_a_long_document():
    blocks = [p(f"Paragraph number {n}.") for n in range(400)]
    after = [p("First."), *blocks[:399], p("Paragraph number last.")]
    assert len(changes(docx(*blocks), docx(*after))) == 2


STYLES = (
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal">'
    '<w:name w:val="Normal"/></w:style>'
    '<w:style w:type="paragraph" w:styleId="H"><w:name w:val="heading 1"/>'
    '<w:pPr><w:ind w:left="100"/></w:pPr><w:rPr><w:b/></w:rPr></w:style>'
    '<w:style w:type="table" w:styleId="T"><w:name w:val="Banded"/>'
    '<w:tblStylePr w:type="firstRow"><w:rPr><w:i/></w:rPr></w:tblStylePr></w:style>'
)


def styled(*blocks, styles=STYLES):
    return docx(*blocks, styles=styles)


def laid_out(properties, *content):
    return p(f"<w:pPr>{properties}</w:pPr>", *content)


def field(code, result):
    bracket = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    code = f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return bracket("begin") + code + bracket("separate") + run(result) + bracket("end")


def banded(*texts):
    rows = (row(cell(p(text))) for text in texts)
    return table('<w:tblPr><w:tblStyle w:val="T"/></w:tblPr>', *rows) + p()


HEADING = '<w:pStyle w:val="H"/>'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (laid_out(HEADING, run("a", "<w:b/><w:bCs/>")), laid_out(HEADING, "a")),
        (laid_out(HEADING + '<w:ind w:start="100" w:right="0"/>', "a"), laid_out(HEADING, "a")),
        (laid_out('<w:pStyle w:val="Normal"/><w:jc w:val="left"/>', "a"), p("a")),
        (laid_out('<w:pStyle w:val="Undefined"/>', "a"), p("a")),
        (p(run("a", '<w:i w:val="0"/><w:color w:val="auto"/><w:u w:val="none"/>')), p("a")),
        (p("a"), laid_out('<w:cnfStyle w:val="1"/>', run("a", '<w:rFonts w:hint="eastAsia"/>'))),
        (banded(run("a", "<w:i/>"), "b"), banded("a", "b")),
        (p(f'<w:fldSimple w:instr="REF x">{run("7")}</w:fldSimple>'), p(field(" REF  x ", "7"))),
        (p(field("DATE", "4 March 2025")), p(field("DATE", "9 June 2026"))),
        (p(f"<w:smartTag>{run('Ohio')}</w:smartTag>"), p("Ohio")),
        (p("a"), p("a") + '<w:sectPr><w:pgSz w:w="12240"/><w:cols w:space="720"/></w:sectPr>'),
    ],
)
def test_what_looks_the_same_is_no_change(before, after):
    assert changes(styled(before), styled(after)) == changes(styled(after), styled(before)) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (laid_out(HEADING, run("a", '<w:b w:val="0"/>')), laid_out(HEADING, "a")),
        (laid_out(HEADING + '<w:ind w:left="0"/>', "a"), laid_out(HEADING, "a")),
        (p(run("שלום", "<w:bCs/>")), p("שלום")),
        (banded("a", run("b", "<w:i/>")), banded("a", "b")),
        (p("Dated ", field("DATE", "4 March 2025")), p("Dated ")),
        (p(field("DATE", "4 March 2025")), p("4 March 2025")),
        (p(field("PAGE", "4")), p(field("NUMPAGES", "4"))),
        (p(field("PAGE", "4")), p(field("PAGE", "Ohio law governs"))),
        (p(field("REF x", "7")), p(field("REF x", "8"))),
    ],
)
def test_what_looks_different_is_a_change(before, after):
    assert changes(styled(before), styled(after))
    assert changes(styled(after), styled(before))


def test_a_style_counts_by_its_name_and_only_where_it_is_used():
    text = laid_out(HEADING, "a") * 3
    renamed = styled(text.replace('"H"', '"Titre1"'), styles=STYLES.replace('"H"', '"Titre1"'))
    assert not changes(styled(text), renamed)
    assert not changes(styled(text), styled(text, styles=STYLES.replace("<w:i/>", "<w:caps/>")))
    [summary] = changes(styled(text), styled(text, styles=STYLES.replace("<w:b/>", "<w:vanish/>")))
    assert summary.startswith("The style “Heading 1” (bold, hidden text) was redefined")


def test_a_header_counts_on_the_pages_that_show_it():
    def document(*sections, text="Privileged"):
        breaks = (laid_out(f"<w:sectPr>{each}</w:sectPr>", "a") for each in sections[:-1])
        return docx(*breaks, p("z"), f"<w:sectPr>{sections[-1]}</w:sectPr>", header=p(text))

    link = '<w:headerReference w:type="{}" r:id="header"/>'.format
    usual, first = link("default"), link("first")
    assert not changes(document(usual, ""), document(usual, usual))
    assert not changes(docx(p("z")), document(usual, text=""))
    assert "gone from pages" in changes(document(usual, ""), document("", usual))[0]
    assert changes(document(usual), document(first))
    assert changes(document(usual), document(usual + "<w:titlePg/>"))
    assert changes(document(first), document(first, text="Unseen, but there"))


def test_a_picture_counts_by_its_bytes_and_not_its_name():
    def document(name, data):
        link = f'<Relationship Id="i" Type="x/image" Target="media/{name}"/></Rel'
        file = docx(p('<w:r><w:pict r:id="i"/></w:r>'))
        file = altered(file, ("</Rel", link), part="word/_rels/document.xml.rels")
        return zipped(parts_of(file) | {f"word/media/{name}": data})

    assert not changes(document("a.png", b"1"), document("b.png", b"1"))
    [summary] = changes(document("a.png", b"1"), document("a.png", b"2"))
    assert summary.startswith("A picture or shape was altered")


def test_a_note_put_before_another_and_within_a_word_is_one_change():
    mark = '<w:r><w:footnoteReference w:id="{}"/></w:r>'.format
    two = f'{p("On rent.")}</w:footnote><w:footnote w:id="2">{p("On time.")}'
    before = docx(p("Rent is due.", mark(1)), footnotes=p("On time."))
    [summary] = changes(before, docx(p("Re", mark(1), "nt is due.", mark(2)), footnotes=two))
    assert summary.startswith("Footnote 1 was added in paragraph 0")
    swapped = (docx(p("a", mark(x), "b", mark(y)), footnotes=two) for x, y in ((1, 2), (2, 1)))
    assert changes(*swapped)


def test_a_row_is_told_without_its_cells():
    rows = [row(cell(p(f"a{n}")), cell(p(f"b{n}"))) for n in range(3)]
    told = changes(docx(table(*rows), p()), docx(table(rows[0], rows[2]), p()))
    assert [each.split(" in ")[0] for each in told if "“" not in each[:2]] == ["A row was removed"]


def test_a_list_that_starts_again_is_a_change_and_its_id_is_none():
    def document(*lists):
        level = '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:lvlText w:val="%1."/></w:lvl>'
        numbering = "".join(
            f'<w:abstractNum w:abstractNumId="{n}">{level}</w:abstractNum>'
            f'<w:num w:numId="{n}"><w:abstractNumId w:val="{n}"/></w:num>'
            for n in (1, 2)
        )
        items = (laid_out(f'<w:numPr><w:numId w:val="{n}"/></w:numPr>', "a") for n in lists)
        return docx(*items, numbering=numbering)

    assert not changes(document(1, 1), document(2, 2))
    assert changes(document(1, 1), document(1, 2))[0].startswith("The number “2.” became “1.”")


_OLD = "The Supplier shall deliver the goods. Title passes on delivery."
_NEW = "Neither party may assign this contract."


@pytest.mark.parametrize(
    ("before", "after", "sides"),
    [
        ([_OLD], [_NEW, "A" + _OLD[3:]], [("", _NEW), ("The", "A")]),
        ([_OLD], [_OLD[:-9] + "sale;", _NEW], [("delivery.", "sale;"), ("", _NEW)]),
        ([_OLD, _NEW], [_OLD.replace("shall", "may")], [("shall", "may"), (_NEW, "")]),
        ([_OLD], _OLD.replace(". ", ".\n").split("\n"), [("", "")]),
    ],
    ids=["added before", "added after", "deleted", "split"],
)
def test_a_paragraph_that_comes_or_goes_takes_no_words_of_an_edited_neighbour(before, after, sides):
    found = Word.compare_files(*(docx(*map(p, ["Top", *side, "End"])) for side in (before, after)))
    assert [((c.before or "").strip(), (c.after or "").strip()) for c in found] == sides
