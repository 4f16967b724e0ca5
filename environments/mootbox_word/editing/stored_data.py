"""The parts that hold a document's properties and its custom XML."""

from __future__ import annotations

from itertools import count
from typing import NamedTuple

from lxml import etree

from mootbox_legal.docx import package
from mootbox_legal.docx.xml import Element
from mootbox_word.editing.draft import Draft
from mootbox_word.model import protection
from mootbox_word.model.document import Document

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_MEDIA = "application/vnd.openxmlformats-{}+xml"
_ITEM = f"{{{_OFFICE}/customXml}}"
DC, TERMS = "{http://purl.org/dc/elements/1.1/}", "{http://purl.org/dc/terms/}"
VALUES = f"{{{_OFFICE}/docPropsVTypes}}"
USER_DEFINED = "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}"


class Store(NamedTuple):
    file: str
    kind: str
    prefix: str


CORE = Store("core", "core-properties", f"{{{_PACKAGE}/metadata/core-properties}}")
APP = Store("app", "extended-properties", f"{{{_OFFICE}/extended-properties}}")
CUSTOM = Store("custom", "custom-properties", f"{{{_OFFICE}/custom-properties}}")


def _linked(document: Document, source: str, kind: str) -> list[str]:
    links = package.relationships(document.parts, source).values()
    names = (link.target for link in links if link.kind == kind and link.target in document.parts)
    return [name for name in names if document.parts[name].tree is not None]


def root_of(document: Document, store: Store) -> Element | None:
    return next((document.parts[name].root for name in _linked(document, "", store.kind)), None)


def _require_writable(draft: Draft) -> None:
    if draft.document.protection in protection.BY_RANGE:
        raise protection.denied()


def writable(draft: Draft, store: Store) -> Element:
    _require_writable(draft)
    if existing := _linked(draft.document, "", store.kind):
        return draft.root(existing[0])
    is_core = store is CORE
    name = draft.free_name(f"docProps/{store.file}{number or ''}.xml" for number in count())
    root = etree.Element(store.prefix + ("coreProperties" if is_core else "Properties"))
    draft.store(
        name, root, _MEDIA.format(f"{'package' if is_core else 'officedocument'}.{store.kind}")
    )
    draft.link("", store.kind, name, base=f"{_PACKAGE}/relationships/metadata" if is_core else None)
    return root


def item_id(document: Document, item: str) -> str:
    roots = (document.parts[name].root for name in _linked(document, item, "customXmlProps"))
    return next((root.get(_ITEM + "itemID", item) for root in roots), item)


def add_item(draft: Draft, root: Element, guid: str) -> str:
    """Add a custom XML part, and return its name."""
    _require_writable(draft)
    name = draft.free_name(f"customXml/item{number}.xml" for number in count(1))
    about = draft.free_name(f"customXml/itemProps{number}.xml" for number in count(1))
    draft.store(name, root, "application/xml")
    identity = etree.Element(_ITEM + "datastoreItem", {_ITEM + "itemID": guid})
    draft.store(about, identity, _MEDIA.format("officedocument.customXmlProperties"))
    draft.link(name, "customXmlProps", about)
    draft.link(draft.document.main, "customXml", name)
    return name


def replace_item(draft: Draft, name: str, root: Element) -> None:
    _require_writable(draft)
    draft.added[name] = root


def remove_item(draft: Draft, name: str) -> None:
    _require_writable(draft)
    document = draft.document
    going = [name, *_linked(document, name, "customXmlProps"), package.relationships_name(name)]
    draft.files.update(dict.fromkeys(each for each in going if each in document.parts))
    types = draft.root(package.CONTENT_TYPES)
    types[:] = [entry for entry in types if entry.get("PartName", "")[1:] not in going]
    ids = {key for key, link in document.relationships.items() if link.target == name}
    links = draft.root(package.relationships_name(document.main))
    links[:] = [link for link in links if link.get("Id") not in ids]
