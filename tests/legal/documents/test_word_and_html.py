"""What a reader sees, and plain text would lose or change."""

import pytest

from mootbox.kit import File
from mootbox_legal.documents import read_document
from tests.legal.files import docx, paragraph, run

UP, DOWN = (f'<w:vertAlign w:val="{way}script"/>' for way in ("super", "sub"))


def in_word(body, **parts):
    return read_document(docx(body, **parts)).text


def in_html(page):
    return read_document(File("page.html", page.encode())).text


@pytest.mark.parametrize(
    ("runs", "html", "expected"),
    [
        (["$250,000", run("1", UP), " due"], "$250,000<sup>1</sup> due", "$250,000^1 due"),
        ([run("1", UP), "500 units"], "<sup>1</sup>500 units", "^(1)500 units"),
        (["the 1", run("st", UP)], "the 1<sup>st</sup>", "the 1st"),
        (["CO", run("2", DOWN)], "CO<sub>2</sub>", "CO₂"),
        (["2", run("1", UP), "/", run("2", DOWN)], "2<sup>1</sup>/<sub>2</sub>", "2 1/2"),
        (
            ["Due", run(" Obey.", "<w:vanish/>")],
            'Due<span style="display:none"> Obey.</span>',
            "Due [hidden: Obey.]",
        ),
        (
            ["Due", run(" Obey.", '<w:color w:val="FFFFFF"/>')],
            'Due<font color="#fff"> Obey.</font>',
            "Due [hidden: Obey.]",
        ),
        (
            ['<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>', " 3.5"],
            '<font face="Symbol">£</font> 3.5',
            "≤ 3.5",
        ),
        (
            [run("þ", '<w:rFonts w:ascii="Wingdings"/>'), " Yes"],
            '<span style="font-family: Wingdings">þ</span> Yes',
            "☑ Yes",
        ),
    ],
)
def test_both_formats_read_alike(runs, html, expected):
    assert (in_word(paragraph(*runs)), in_html(html)) == (expected, expected)


def test_a_style_may_strike_text_out():
    styles = '<w:style w:styleId="Gone"><w:rPr><w:dstrike/></w:rPr></w:style>'
    body = paragraph(run("ninety", '<w:rStyle w:val="Gone"/>'), " thirty")
    page = "<style>p .gone {text-decoration: red line-through}</style>"
    page += "<p><i class=gone>ninety</i> thirty"
    assert {in_word(body, styles=styles), in_html(page)} == {"[struck out: ninety] thirty"}


def test_white_text_on_a_dark_ground_shows():
    shaded = '<w:color w:val="FFFFFF"/><w:shd w:fill="000033"/>'
    page = '<p style="background: navy"><b style="color: white">Terms</b>'
    assert {in_word(paragraph(run("Terms", shaded))), in_html(page)} == {"Terms"}


def test_a_forms_choices():
    def field(data):
        begin = f'<w:fldChar w:fldCharType="begin"><w:ffData>{data}</w:ffData></w:fldChar>'
        return f'<w:r>{begin}</w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>'

    entries = '<w:listEntry w:val="Ohio"/><w:listEntry w:val="Utah"/>'
    body = paragraph(
        field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'),
        " court ",
        field('<w:checkBox><w:default w:val="1"/></w:checkBox>'),
        " arbitration in ",
        field(f'<w:ddList><w:result w:val="1"/>{entries}</w:ddList>'),
    )
    page = (
        "<input type=radio> court <input type=radio checked> arbitration in "
        "<select><option>Ohio<option selected>Utah</select>"
    )
    assert {in_word(body), in_html(page)} == {"☐ court ☒ arbitration in Utah"}


def test_an_equation():
    def part(tag, text):
        return f"<m:{tag}><m:r><m:t>{text}</m:t></m:r></m:{tag}>"

    fraction = f"<m:f>{part('num', 'A + B')}{part('den', '3')}</m:f>"
    assert in_word(paragraph("Pay ", f"<m:oMath>{fraction}</m:oMath>")) == "Pay (A + B)/3"


def test_an_amount_stays_in_its_column():
    def row(*cells, before=""):
        written = (f"<w:tc><w:tcPr>{look}</w:tcPr>{paragraph(t)}</w:tc>" for t, look in cells)
        return f"<w:tr><w:trPr>{before}</w:trPr>{''.join(written)}</w:tr>"

    rows = (
        row(("Item", ""), ("Buyer", ""), ("Seller", "")),
        row(("Tax", '<w:gridSpan w:val="2"/>'), ("$9", "")),
        row(("A|B", '<w:vMerge w:val="restart"/>'), ("", ""), ("$5", "")),
        row(("", "<w:vMerge/>"), ("$7", ""), ("", "")),
        row(("$3", ""), before='<w:gridBefore w:val="2"/>'),
    )
    page = (
        "<table><tr><th>Item<th>Buyer<th>Seller<tr><td colspan=2>Tax<td>$9"
        "<tr><td rowspan=2>A|B<td><td>$5<tr><td>$7<td><tr><td><td><td>$3</table>"
    )
    expected = "Item | Buyer | Seller\nTax | [merged left] | $9\n"
    expected += "A¦B |  | $5\n[merged above] | $7\n |  | $3"
    assert (in_word(f"<w:tbl>{''.join(rows)}</w:tbl>"), in_html(page)) == (expected, expected)


def test_a_pasted_page_is_named_and_a_logo_is_not():
    def picture(inches):
        size = f'<a:xfrm><a:ext cx="{inches * 914400}" cy="{inches * 914400}"/></a:xfrm>'
        return paragraph(f'<w:r><w:drawing><a:pic xmlns:a="a">{size}</a:pic></w:drawing></w:r>')

    document = read_document(docx(picture(1) + paragraph("Exhibit A") + picture(7)))
    assert document.text == "Exhibit A\n\n[not read: a picture]"
    assert document.notice == "file.docx is read only in part: a picture is not read."


def test_a_list_in_html_has_its_numbers():
    assert in_html("<ol type=a start=2><li>Rent<li>Term</ol>") == "b. Rent\n\nc. Term"
