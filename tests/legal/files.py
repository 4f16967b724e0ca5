"""Small documents, built by hand so that a test shows the markup that it is about."""

import io
import struct
import zipfile

from mootbox.kit import File

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)


def run(text, look=""):
    look = look and f"<w:rPr>{look}</w:rPr>"
    return f'<w:r>{look}<w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content):
    return f"<w:p>{''.join(c if c.startswith('<') else run(c) for c in content)}</w:p>"


REDLINE = paragraph(
    "The cap is ",
    "<w:del><w:r><w:delText>one</w:delText></w:r></w:del>",
    f"<w:ins>{run('two')}</w:ins>",
    " million.",
)


def docx(body, name="file.docx", prologue="", **parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        main = f"{prologue}<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>"
        archive.writestr("word/document.xml", main)
        for part, xml in parts.items():
            archive.writestr(f"word/{part}.xml", f"<w:{part} {NAMESPACES}>{xml}</w:{part}>")
    return File(name, data.getvalue())


def pdf(*pages, name="file.pdf", password=None):
    from pypdf import PdfWriter
    from pypdf.generic import DictionaryObject, NameObject, StreamObject

    def dictionary(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    font = dictionary(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    writer = PdfWriter()
    for text in pages:
        page = writer.add_blank_page(600, 800)
        if text:
            page[NameObject("/Resources")] = dictionary(Font=dictionary(F1=font))
            content = StreamObject()
            content.set_data(f"BT /F1 12 Tf 50 700 Td ({text}) Tj ET".encode())
            page.replace_contents(content)
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    data = io.BytesIO()
    writer.write(data)
    return File(name, data.getvalue())


def words(x, y, text, size=12, font="F1"):
    """Draws text in Helvetica, or with F2 in Symbol."""
    return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET "


SCAN = "q 560 0 0 720 26 30 cm /Im Do Q "


def drawn_pdf(*pages, annotations=(), name="file.pdf", page_entries=""):
    """Each page is a content stream. The annotations are on the first, and fields are a form."""
    picture = "/Subtype/Image/Width 2/Height 2/ColorSpace/DeviceGray/BitsPerComponent 8"
    added = " ".join(f"{4 + n} 0 R" for n in range(len(annotations)))
    first = 4 + len(annotations)
    kids = " ".join(f"{first + 2 * n} 0 R" for n in range(len(pages)))
    fonts = "/Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"
    fonts += "/F2<</Type/Font/Subtype/Type1/BaseFont/Symbol>>>>"
    objects = [
        f"<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[{added}]>>>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        f"<<{picture}/Length 4>>stream\n~}}|~\nendstream",
        *(f"<</Type/Annot{each}>>" for each in annotations),
    ]
    for n, content in enumerate(pages):
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {first + 2 * n + 1} 0 R"
            f"/Resources<<{fonts}/XObject<</Im 3 0 R>>>>/Annots[{added * (not n)}]{page_entries}>>",
            f"<</Length {len(content)}>>stream\n{content}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return File(name, f"%PDF-1.7\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("latin-1"))


def compound_file(tree):
    """Outlook's container, from nested dicts of bytes. Each stream is under 4,096 bytes."""
    end, none = 0xFFFFFFFE, 0xFFFFFFFF
    entries, small, small_table = [["Root Entry", 5, none, none, end, 0]], b"", []

    def chain(start, count):
        return [*range(start + 1, start + count), end][:count]

    def add(children):
        nonlocal small
        following = none
        for name, value in children.items():
            entries.append(entry := [name, 1, following, none, end, 0])
            following = len(entries) - 1
            if isinstance(value, dict):
                entry[3] = add(value)
            else:
                count = -(-len(value) // 64)
                entry[1], entry[4:] = 2, (len(small_table) if count else end, len(value))
                small_table.extend(chain(len(small_table), count))
                small += value.ljust(count * 64, b"\0")
        return following

    entries[0][3] = add(tree)
    entries[0][4:] = 1, len(small)
    directory = b"".join(
        struct.pack("<64sHBB3I36xIQ", n.encode("utf-16-le"), 2 * len(n) + 2, kind, 1, none, *rest)
        for n, kind, *rest in entries
    )
    table, starts, body = [0xFFFFFFFD], [], b""
    for data in (small, directory, struct.pack(f"<{len(small_table)}I", *small_table)):
        count = -(-len(data) // 512)
        starts.append(len(table))
        table += chain(len(table), count)
        body += data.ljust(count * 512, b"\0")
    fields = 62, 3, 0xFFFE, 9, 6, 0, 1, starts[1], 0, 4096, starts[2], count, end, 0, 0
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x10I", *fields)
    sectors = header, struct.pack(f"<{len(table)}I", *table)
    return b"".join(sector.ljust(512, b"\xff") for sector in sectors) + body
