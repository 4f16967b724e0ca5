import pytest

from mootbox_legal.documents import UnreadableError, read_document
from tests.legal.files import SCAN, drawn_pdf, words

STAMP = words(72, 770, "Case 1:24-cv-1 Document 7") + words(480, 40, "ACME-000123")
CAP = words(72, 700, "The cap is") + words(130, 700, "one") + words(153, 700, "two million.")
LABEL = words(72, 700, "Amount:") + words(72, 600, "Signed")


def text_of(*pages, **more):
    return read_document(drawn_pdf(*pages, **more)).text


@pytest.mark.parametrize(
    "page",
    [
        SCAN + STAMP,
        SCAN + STAMP + words(250, 400, "CONFIDENTIAL"),
        "".join(f"q 560 0 0 72 26 {30 + 72 * n} cm /Im Do Q " for n in range(10)) + STAMP,
        "100 100 m 101 103 104 101 105 100 c f " * 600 + STAMP,
    ],
)
def test_a_stamp_does_not_make_a_scan_readable(page):
    with pytest.raises(UnreadableError, match="looks like a scan"):
        text_of(page, page)
    document = read_document(drawn_pdf(CAP, page, page, ""))
    assert "[Page 2 has no text but for what follows. It is a scan.]\nCase 1:24" in document.text
    assert document.gaps == ("pages 2-3 are scans",)


def test_a_scan_that_ocr_has_read_is_read():
    document = read_document(drawn_pdf(SCAN + "3 Tr " + words(72, 500, "It is so ordered.")))
    assert (document.text, document.gaps) == ("It is so ordered.", ())


def test_a_large_picture_among_text_is_named():
    document = read_document(drawn_pdf(CAP + "q 400 0 0 300 90 200 cm /Im Do Q"))
    assert document.gaps == ("a picture on page 1 is not read",)


@pytest.mark.parametrize(
    ("annotation", "shown"),
    [
        ("/Subtype/Widget/FT/Tx/T(a)/V(48,500)", "48,500"),
        ("/Subtype/Widget/FT/Ch/Ff 131072/T(a)/Opt[[(1)(Low)][(2)(High)]]/V(2)", "High"),
        ("/Subtype/Widget/FT/Btn/T(a)/V/Yes/AS/Yes", "☒"),
        ("/Subtype/Widget/FT/Btn/T(a)/V/Off/AS/Off", "☐"),
        ("/Subtype/FreeText/Contents(30 June 2031)", "30 June 2031"),
        ("/Subtype/Stamp/Name/Void", "[stamp: Void]"),
    ],
)
def test_what_was_filled_in_stands_beside_its_label(annotation, shown):
    annotations = [f"{annotation}/Rect[125 695 300 715]"]
    assert text_of(LABEL, annotations=annotations) == f"Amount: {shown}\nSigned"


def test_a_value_that_was_printed_onto_a_form_goes_to_its_label():
    assert text_of(LABEL + words(125, 700, "48,500")) == "Amount: 48,500\nSigned"


def test_check_boxes_that_are_drawn():
    boxes = "72 699 10 10 re S 140 699 10 10 re S 140 699 m 150 709 l 140 709 m 150 699 l S "
    page = words(86, 700, "court") + words(154, 700, "arbitration") + boxes
    assert text_of(page).split() == ["☐", "court", "☒", "arbitration"]


@pytest.mark.parametrize(
    "strike",
    [
        {"page": "130 703.5 20 0.8 re f"},
        {"page": "q 2 0 0 2 0 0 cm 65 352 m 75 352 l 0 0 m 9 0 l S Q"},
        {"annotations": ["/Subtype/StrikeOut/Rect[130 697 150 711]"]},
    ],
)
def test_struck_text_is_not_live(strike):
    text = text_of(CAP + strike.get("page", ""), annotations=strike.get("annotations", ()))
    assert text == "The cap is [struck out: one] two million."


def test_a_page_that_is_turned_reads_the_same():
    turned = f"0 1 -1 0 780 0 cm {CAP}130 703.5 20 0.8 re f 1 g {words(72, 600, 'Obey.')}"
    expected = "The cap is [struck out: one] two million.\n[hidden: Obey.]"
    assert text_of(turned, page_entries="/Rotate 90") == expected


def test_an_underline_and_a_highlight_change_nothing():
    assert text_of(f"1 1 0 rg 128 696 24 15 re f 0 g {CAP} 130 698 20 0.8 re f").count("[") == 0


@pytest.mark.parametrize("cover", ["0 g", "1 g"])
def test_text_under_a_patch_is_marked(cover):
    assert "[hidden: one] two" in text_of(f"{CAP}{cover} 129 696 22 15 re f")


def test_note_marks_and_symbols():
    page = words(72, 700, "$250,000") + words(122, 704, "1", 8) + words(130, 700, "\xa3", font="F2")
    assert text_of(page) == "$250,000^1 ≤"


@pytest.mark.parametrize("is_ruled", [True, False])
def test_an_amount_stays_in_its_column(is_ruled):
    cells = [(75, 700, "Item"), (225, 700, "Buyer"), (375, 700, "Seller")]
    cells += [(75, 680, "Transfer"), (75, 666, "tax"), (375, 680, "$9,000")]
    rules = [f"{x} 660 m {x} 714 l S " for x in (72, 222, 372, 522)]
    rules += [f"72 {y} m 522 {y} l S " for y in (660, 694, 714)]
    page = "".join([*(words(*cell) for cell in cells), *rules * is_ruled])
    assert text_of(page) == "Item | Buyer | Seller\nTransfer tax |  | $9,000"


def test_columns_of_prose_are_not_mixed():
    columns = ((72, "left"), (320, "right"))
    lines = [(x, 700 - 14 * n, f"{side} line {n}") for x, side in columns for n in range(9)]
    assert text_of("".join(words(*line) for line in lines)).split("\n") == [t for *_, t in lines]


def test_comments_are_shown_only_with_the_changes():
    file = drawn_pdf(CAP, annotations=["/Subtype/Text/Contents(Too high?)/T(Ann)/Rect[0 0 9 9]"])
    assert "Too high" not in read_document(file).text
    assert read_document(file, show_changes=True).text.endswith("[comment by Ann: Too high?]")
