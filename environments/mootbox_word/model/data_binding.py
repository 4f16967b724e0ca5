"""Controls whose value lives in an XML part."""

from __future__ import annotations

import re
from typing import NamedTuple

from lxml import etree

from mootbox_legal.docx import package
from mootbox_legal.docx.xml import Element, W
from mootbox_word.model.control import Control
from mootbox_word.model.document import Document

_BUILT_IN_STORES = {
    "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}": "docProps/core.xml",
    "{6668398D-A668-4E3E-A5EB-62B293D839F1}": "docProps/app.xml",
}
_ITEM_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/customXml}itemID"
_PREFIX = re.compile(r"""xmlns:([\w.-]+)\s*=\s*['"]([^'"]+)['"]""")
# Word writes plain paths. Anything cleverer is not evaluated, as it could run for ever.
_PLAIN_PATH = re.compile(r"(/?[\w.:-]+(\[[^][/]*\])*)(/@?[\w.:-]+(\[[^][/]*\])*)*")


class Bound(NamedTuple):
    part: str
    node: Element
    attribute: str | None

    @property
    def value(self) -> str:
        return (self.node.get(self.attribute) if self.attribute else self.node.text) or ""


def bound(document: Document, control: Control) -> Bound | None:
    """The XML node that holds the control's value, if it is bound to one that exists."""
    binding = control.binding
    if binding is None or not _PLAIN_PATH.fullmatch(path := binding.get(W + "xpath", "")):
        return None
    prefixes = dict(_PREFIX.findall(binding.get(W + "prefixMappings", "")))
    for name in _stores(document, binding.get(W + "storeItemID", "").upper()):
        if (root := document.parts[name].tree) is None:
            continue
        try:
            matches = root.getroottree().xpath(path, namespaces=prefixes)
        except etree.XPathError:
            return None
        for match in matches if isinstance(matches, list) else []:
            if isinstance(match, Element):
                return None if len(match) else Bound(name, match, None)
            if isinstance(match, etree._ElementUnicodeResult) and match.attrname:
                owner = match.getparent()
                return None if owner is None else Bound(name, owner, str(match.attrname))
    return None


def _stores(document: Document, store: str) -> list[str]:
    if _BUILT_IN_STORES.get(store) in document.parts:
        return [_BUILT_IN_STORES[store]]
    items = document.related("customXml")
    return [name for name in items if store in _store_ids(document, name)] or items


def _store_ids(document: Document, item: str) -> list[str]:
    targets = [each.target for each in package.relationships(document.parts, item).values()]
    roots = [document.parts[name].tree for name in targets if name in document.parts]
    return [root.get(_ITEM_ID, "").upper() for root in roots if root is not None]


def linked(document: Document, control: Control) -> list[Control]:
    """The other controls that show the same XML node."""
    source = bound(document, control)
    if source is None:
        return []
    others = (each for each in document.controls.values() if each is not control)
    return [each for each in others if bound(document, each) == source]


def override(document: Document, control: Control) -> str | None:
    """The bound value, where Word would show it in place of the runs saved in the control."""
    source = bound(document, control) if control.type == "PlainText" else None
    if source is None or not source.value:
        return None
    shown = source.value.replace("\n", "\v")
    return None if shown == control.text else shown
