"""WordprocessingML names, and safe parsing."""

from __future__ import annotations

import re
from typing import TypeAlias

from lxml import etree

from mootbox.kit import LIMITS

Element: TypeAlias = etree._Element

W_URI = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
R_URI = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
W14_URI = "http://schemas.microsoft.com/office/word/2010/wordml"
W15_URI = "http://schemas.microsoft.com/office/word/2012/wordml"
W = f"{{{W_URI}}}"
W14, W15 = f"{{{W14_URI}}}", f"{{{W15_URI}}}"
R = f"{{{R_URI}}}"
MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"

P, PPR, RUN, RPR, TEXT = W + "p", W + "pPr", W + "r", W + "rPr", W + "t"
SDT, SDT_PR, SDT_CONTENT = W + "sdt", W + "sdtPr", W + "sdtContent"
TABLE, ROW, CELL, SECTION = W + "tbl", W + "tr", W + "tc", W + "sectPr"
INS, DEL, TEXT_BOX, VAL, ID = W + "ins", W + "del", W + "txbxContent", W + "val", W + "id"
PERM_START, PERM_END = W + "permStart", W + "permEnd"
ALTERNATE, CHOICE, FALLBACK = MC + "AlternateContent", MC + "Choice", MC + "Fallback"
REMOVALS = frozenset({DEL, W + "moveFrom"})
REVISIONS = REMOVALS | {INS, W + "moveTo"}
NOTE_REFERENCES = {W + "footnoteReference": "footnotes", W + "endnoteReference": "endnotes"}

_STRICT_W = "http://purl.oclc.org/ooxml/wordprocessingml/main"
STRICT_R_URI = "http://purl.oclc.org/ooxml/officeDocument/relationships"
_STRICT = {_STRICT_W: W_URI, STRICT_R_URI: R_URI}
_DECLARATION = re.compile(rb'(xmlns(?::[\w.-]+)?=")([^"]+)"')


class XmlError(ValueError):
    """The bytes are not XML that Word would read."""


def parse(data: bytes) -> Element:
    """Parse with no entities and no network. The limit on nesting is libxml2's own."""
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise XmlError(f"its XML is nested over {LIMITS.xml_depth} levels deep") from None
        raise XmlError(f"its XML is malformed ({error.msg})") from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise XmlError("it declares a DOCTYPE, which Word forbids; entities are never resolved")
    return root


def is_strict(root: Element) -> bool:
    return root.tag.startswith(f"{{{_STRICT_W}}}")


def from_strict(root: Element) -> Element:
    """Rename a Strict part's namespaces, so that one set of names serves both dialects."""
    return parse(_rename(serialise(root), _STRICT))


def serialise(root: Element, *, strict: bool = False) -> bytes:
    data = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
    return _rename(data, {new: old for old, new in _STRICT.items()}) if strict else data


def _rename(data: bytes, names: dict[str, str]) -> bytes:
    uris = {old.encode(): new.encode() for old, new in names.items()}
    return _DECLARATION.sub(lambda found: found[1] + uris.get(found[2], found[2]) + b'"', data)


def local(name: str) -> str:
    return name.rpartition("}")[2]


def make(name: str, /, **attributes: str) -> Element:
    """A new element of the main namespace, as are its attributes."""
    named = {W + key: value for key, value in attributes.items()}
    return etree.Element(W + name, named, nsmap={"w": W_URI})


def child(parent: Element | None, tag: str) -> Element | None:
    return None if parent is None else next(parent.iterchildren(tag), None)


def ensure(parent: Element, tag: str, index: int = 0) -> Element:
    """The child with this tag, added at `index` if there is none."""
    found = child(parent, tag)
    if found is None:
        found = make(local(tag))
        parent.insert(index, found)
    return found


def value(parent: Element | None, tag: str) -> str | None:
    found = child(parent, tag)
    return None if found is None else found.get(VAL)


def integer(text: str | None, default: int, digits: int = 5) -> int:
    return int(text) if text and text.isdecimal() and len(text) <= digits else default


def is_true(element: Element | None, attribute: str) -> bool:
    return element is not None and element.get(attribute) in ("1", "true")


def is_on(element: Element | None) -> bool:
    """A switch is on when it is present and does not say otherwise."""
    return element is not None and element.get(VAL) not in ("0", "false", "off")


def parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def discard(element: Element | None) -> None:
    if element is not None:
        parent_of(element).remove(element)


def chosen(alternate: Element) -> Element | None:
    """The branch of an mc:AlternateContent that Word shows."""
    return next(alternate.iterchildren(CHOICE, FALLBACK), None)
