import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.utils.datetime import MAC_EPOCH

from mootbox.kit import File, Folder
from mootbox_legal.documents import read_document, read_folder
from mootbox_legal.documents.sheets.number_formats import shown

ACCOUNTING = '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_);_(@_)'


def saved(book):
    data = io.BytesIO()
    book.save(data)
    return File("fees.xlsx", data.getvalue())


@pytest.mark.parametrize("is_from_a_mac", [False, True])
def test_a_workbook_reads_as_excel_shows_it(is_from_a_mac):
    book = Workbook()
    book.epoch = MAC_EPOCH if is_from_a_mac else book.epoch
    sheet = book.active
    sheet.append(["Item", "Buyer", "Seller", "Due"])
    sheet.append(["Tax", None, 9000, date(2026, 3, 1)])
    sheet.append(["Old\nfee", None, 0.1 + 0.2, True])
    sheet.append(["Reserve", 7])
    sheet.merge_cells("A2:B2")
    sheet["C2"].number_format, sheet["A3"].font = '"$"#,##0.00', Font(strike=True)
    sheet["C2"].comment = Comment("Too high?", "Ann")
    sheet.row_dimensions[4].hidden = True
    book.create_sheet("Empty")
    notes = book.create_sheet("Notes")
    notes["C9"], notes.sheet_state = "Settle at 5", "hidden"
    assert read_document(saved(book)).text == (
        "[Sheet: Sheet]\nItem | Buyer | Seller | Due\n"
        "Tax | [merged left] | $9,000.00 | 2026-03-01\n[struck out: Old fee] |  | 0.3 | TRUE\n"
        "[hidden: Reserve] | [hidden: 7]\n\n[Sheet: Notes (hidden)]\nSettle at 5"
    )
    marked = read_document(saved(book), show_changes=True).text
    assert "[comment by Ann on “C2”: Too high?]" in marked


def test_a_formula_with_no_saved_value_is_not_an_empty_cell():
    book = Workbook()
    book.active.append([1, 2, "=A1+B1"])
    document = read_document(saved(book))
    assert document.text.endswith("1 | 2 | [not calculated: =A1+B1]")
    assert "have no saved values" in document.notice


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (0.075, "0.0%", "7.5%"),
        (-1234.5, ACCOUNTING, "$(1,235)"),
        (0, ACCOUNTING, "$-"),
        (-5, "#,##0;[Red]#,##0", "-5"),
        (2_400_000, '$#,##0.0,,"M"', "$2.4M"),
        (1234.5, "[$€-407] #,##0.00", "€ 1,234.50"),
        (2134, "00000", "02134"),
        (2125551234, "(000) 000-0000", "(212) 555-1234"),
        (30, '0 "days"', "30 days"),
        (0.5, "# ?/?", "0.5"),
        (1e15, "General", "1000000000000000"),
        (46082.5, "d/m/yy h:mm", "2026-03-01 12:00"),
        (46082, "mmm-yy", "March 2026"),
        (1.5, "[h]:mm", "36:00"),
        (1e12, "d/m/yy", "1000000000000"),
    ],
)
def test_a_number_in_its_format(number, code, text):
    assert shown(number, code) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'Item,Buyer,Seller\n"Café, tax",,"£9,000"\n',
        "Item;Buyer;Seller;;\r\n;;;;\r\nCafé, tax;;£9,000;;\r\n",
        "Item\tBuyer\tSeller\rCafé, tax\t\t£9,000",
        'sep=;\n"Item";"Buyer";"Seller"\n"Café,\ntax";"";"£9,000"',
    ],
)
def test_a_csv_file_reads_the_same_however_it_was_saved(text, encoding):
    document = read_document(File("fees.csv", text.encode(encoding)))
    assert document.text == "Item | Buyer | Seller\nCafé, tax |  | £9,000"


def pptx(parts):
    """Each part is its content, and what it points to by id."""
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, (content, links) in parts.items():
            root = name.rstrip("12")
            archive.writestr(f"ppt/{name}.xml", f'<{root} xmlns:r="{office}">{content}</{root}>')
            listed = (
                f'<R Id="{id_}" Type="x/{id_}" Target="{to}.xml"/>' for id_, to in links.items()
            )
            archive.writestr(f"ppt/_rels/{name}.xml.rels", f"<Rs>{''.join(listed)}</Rs>")
    return File("deck.pptx", data.getvalue())


def test_slides_in_the_order_in_which_they_are_shown():
    def body(*lines, look=""):
        return f"<txBody>{''.join(f'<p>{look}<r><t>{n}</t></r></p>' for n in lines)}</txBody>"

    def shape(content, y, role=""):
        place = f'<spPr><xfrm><off x="0" y="{y * 10**6}"/></xfrm></spPr>'
        return f'<sp><nvSpPr><nvPr><ph type="{role}"/></nvPr></nvSpPr>{place}{content}</sp>'

    def slide(*shapes):
        return f"<cSld><spTree>{''.join(shapes)}</spTree></cSld>"

    table = f"<tr><tc>{body('Item')}</tc><tc>{body('Buyer')}</tc><tc>{body('Seller')}</tc></tr>"
    table += f'<tr><tc gridSpan="2">{body("Tax")}</tc><tc hMerge="1"/><tc>{body("$9")}</tc></tr>'
    numbered = '<pPr><buAutoNum type="alphaLcParenBoth"/></pPr>'
    terms = slide(
        shape(f"<tbl>{table}</tbl>", 3),
        f"<grpSp>{shape(body('Sign', 'Close', look=numbered), 2)}</grpSp>",
        shape(body("Terms"), 5, "title"),
        shape(body("1"), 6, "sldNum"),
    )
    series = "<tx><v>Fees</v></tx><cat><pt idx='0'><v>2025</v></pt></cat>"
    series += "<val><pt idx='0'><v>12</v></pt></val>"
    order = '<sldIdLst><sldId r:id="b"/><sldId r:id="a"/></sldIdLst>'
    deck = {
        "presentation": (order, {"a": "sld1", "b": "sld2"}),
        "sld1": (slide(shape('<chart r:id="c"/>', 1), "<pic/>"), {"c": "chart"}),
        "sld2": (terms, {"notesSlide": "notes"}),
        "notes": (slide(shape(body("We can go to $12."), 1)), {}),
        "chart": (f"<ser>{series}</ser>", {}),
    }
    document = read_document(pptx(deck))
    assert document.text == (
        "[Slide 1]\nTerms\n\n(a) Sign\n(b) Close\n\nItem | Buyer | Seller\n"
        "Tax | [merged left] | $9\n\n[Speaker's notes]\nWe can go to $12.\n\n"
        "[Slide 2]\n[Chart]\n | 2025\nFees | 12\n\n[not read: a picture]"
    )
    assert document.gaps == ("a picture on slide 2 is not read",)


def test_a_damaged_sheet_is_named_and_does_not_stop_the_matter():
    files = [File("a.txt", b"Rent"), File("b.xlsx", b"PK\x03\x04"), File("c.xls", b"x")]
    damaged, old = read_folder(Folder("matter", files)).notices
    assert damaged.startswith("b.xlsx is truncated or damaged")
    assert old == "c.xls is in a format that is not read. Save it as .xlsx."
