"""Pieces of WordprocessingML, and the package that holds them."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Mapping, Sequence
from xml.sax.saxutils import escape, quoteattr

from mootbox_legal.docx.package import CONTENT_TYPES, Part, pack, relationships_name
from mootbox_legal.docx.xml import R_URI, W_URI

_OPEN_XML = "http://schemas.openxmlformats.org"
_OFFICE = "http://schemas.microsoft.com/office/word"
_MEDIA = "application/vnd.openxmlformats-officedocument"
_NAMESPACES = (
    f'xmlns:w="{W_URI}" xmlns:r="{R_URI}" xmlns:v="urn:schemas-microsoft-com:vml" '
    f'xmlns:w14="{_OFFICE}/2010/wordml" xmlns:w15="{_OFFICE}/2012/wordml" '
    f'xmlns:mc="{_OPEN_XML}/markup-compatibility/2006" mc:Ignorable="w14 w15"'
)
_ROOTS = {"header": "hdr", "footer": "ftr"}
_STORE = "{5B1E0C52-7A43-4D0E-9C6B-0D5F3A8E7C11}"
_HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_MAIN, _IMAGE = {"officeDocument": "word/document.xml"}, {"image": "media/image.png"}

AUTHORSHIP = 'w:author="Counsel" w:date="2025-01-06T09:00:00Z"'
PICTURE = (
    '<w:r><w:pict><v:rect style="width:24pt;height:24pt"><v:imagedata r:id="image"/></v:rect>'
    "</w:pict></w:r>"
)


def value(name: str, text: object) -> str:
    return f"<w:{name} w:val={quoteattr(str(text))}/>"


def run(text: str, properties: str = "") -> str:
    formatting = f"<w:rPr>{properties}</w:rPr>" if properties else ""
    return text and f'<w:r>{formatting}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(runs: str) -> str:
    return f"<w:p>{runs}</w:p>"


def closed(blocks: str) -> str:
    """A cell or a story cannot end with a table, even one in a control."""
    return blocks + paragraph("") * (blocks.rfind("</w:tbl>") > blocks.rfind("</w:p>"))


def cell(blocks: str) -> str:
    return f"<w:tc>{closed(blocks)}</w:tc>"


def table(rows: str) -> str:
    width = '<w:tblPr><w:tblW w:w="0" w:type="auto"/></w:tblPr>'
    return f'<w:tbl>{width}<w:tblGrid><w:gridCol w:w="6000"/></w:tblGrid>{rows}</w:tbl>'


def text_box(blocks: str) -> str:
    box = f"<v:textbox><w:txbxContent>{blocks}</w:txbxContent></v:textbox>"
    return f'<w:r><w:pict><v:rect style="width:360pt;height:120pt">{box}</v:rect></w:pict></w:r>'


def form_field(result: str) -> str:
    data = '<w:ffData><w:name w:val="Text1"/><w:enabled/><w:textInput/></w:ffData>'
    return (
        f'<w:r><w:fldChar w:fldCharType="begin">{data}</w:fldChar></w:r>'
        '<w:r><w:instrText xml:space="preserve"> FORMTEXT </w:instrText></w:r>'
        f'<w:r><w:fldChar w:fldCharType="separate"/></w:r>{result}'
        '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    )


def binding(index: int) -> str:
    return f'<w:dataBinding w:xpath="/fields[1]/field[{index + 1}]" w:storeItemID="{_STORE}"/>'


def _relationships(targets: Mapping[str, str]) -> str:
    """Each relationship's id is its kind."""
    entries = "".join(
        f'<Relationship Id="{kind}" Type="{R_URI}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return (
        f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships">{entries}</Relationships>'
    )


def _grey_pixel() -> bytes:
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0),
        b"IDAT" + zlib.compress(b"\0\xc0", 0),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def package(contents: Mapping[str, str], bound_values: Sequence[str]) -> bytes:
    """A .docx from the content of each part: document, header, footnotes, settings and so on."""
    parts: dict[str, str | bytes] = {"_rels/.rels": _relationships(_MAIN)}
    types, related = {}, {kind: f"{kind}.xml" for kind in contents if kind != "document"}
    for kind, content in contents.items():
        name, root = f"word/{kind}.xml", _ROOTS.get(kind, kind)
        parts[name] = f"<w:{root} {_NAMESPACES}>{content}</w:{root}>"
        types[name] = f"wordprocessingml.{'document.main' if kind == 'document' else kind}"
        if PICTURE in content:
            parts["word/media/image.png"] = _grey_pixel()
            parts[relationships_name(name)] = _relationships(_IMAGE)
    if PICTURE in contents["document"]:
        related |= _IMAGE
    if bound_values:
        fields = "".join(f"<field>{escape(text)}</field>" for text in bound_values)
        parts["customXml/item1.xml"] = f"<fields>{fields}</fields>"
        parts["customXml/itemProps1.xml"] = (
            f'<ds:datastoreItem xmlns:ds="{_OPEN_XML}/officeDocument/2006/customXml" '
            f'ds:itemID="{_STORE}"/>'
        )
        properties = _relationships({"customXmlProps": "itemProps1.xml"})
        parts["customXml/_rels/item1.xml.rels"] = properties
        types["customXml/itemProps1.xml"] = "customXmlProperties"
        related["customXml"] = "../customXml/item1.xml"
    parts["word/_rels/document.xml.rels"] = _relationships(related)
    return pack(
        {
            name: Part(data if isinstance(data, bytes) else (_HEAD + data).encode())
            for name, data in {CONTENT_TYPES: _content_types(types), **parts}.items()
        }
    )


def _content_types(types: Mapping[str, str]) -> str:
    overrides = "".join(
        f'<Override PartName="/{name}" ContentType="{_MEDIA}.{kind}+xml"/>'
        for name, kind in types.items()
    )
    return (
        f'<Types xmlns="{_OPEN_XML}/package/2006/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        f'<Default Extension="png" ContentType="image/png"/>{overrides}</Types>'
    )
