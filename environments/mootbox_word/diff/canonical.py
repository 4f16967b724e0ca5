"""XML as a string that is the same whenever Word would see the same thing."""

from __future__ import annotations

from functools import cached_property

from mootbox_legal.docx import package, xml
from mootbox_legal.docx.xml import ID, PPR, RPR, TEXT_BOX, VAL, Element, R, W
from mootbox_word.model.document import Document

_NOISY_ATTRIBUTES = frozenset({"paraId", "textId", "anchorId", "editId", "Ignorable", "space"})
_NOISY_ELEMENTS = frozenset(
    W + name
    for name in ("rsid", "rsids", "proofErr", "proofState", "lastRenderedPageBreak", "zoom")
)
# What Word adds or rewrites only when it saves a file itself.
_RESAVED_ATTRIBUTES = frozenset({"date", "dateUtc", "hint", "history", "gfxdata"})
_RESAVED_ELEMENTS = frozenset(
    W + name
    for name in (
        "lang",
        "noProof",
        "placeholder",
        "sdtEndPr",
        "headerReference",
        "footerReference",
        "tblGrid",
        "lid",
        "storeMappedDataAs",
        "calendar",
    )
)
_NUMBERED_AFRESH = ("bookmark", "comment", "perm", "moveFromRange", "moveToRange", "customXml")
_SWITCHES = frozenset(
    W + name
    for name in ("b", "bCs", "i", "iCs", "caps", "smallCaps", "strike", "vanish", "keepNext")
)
_OPTIONAL = frozenset({RPR, PPR, W + "rFonts", W + "trPr", W + "tcPr", W + "sdtEndPr"})


class Canon:
    """Canonical forms within one part. `resaved` allows for a save by Word itself."""

    def __init__(self, document: Document, part: str, *, resaved: bool) -> None:
        self.document = document
        self.part = part
        self.resaved = resaved

    @cached_property
    def _relationships(self) -> dict[str, package.Relationship]:
        return package.relationships(self.document.parts, self.part)

    @cached_property
    def bookmarks(self) -> dict[str | None, str]:
        starts = self.document.parts[self.part].root.iter(W + "bookmarkStart")
        return {start.get(ID): start.get(W + "name", "") for start in starts}

    @cached_property
    def permissions(self) -> set[str | None]:
        return {each.get(ID) for each in self.document.parts[self.part].root.iter(xml.PERM_START)}

    def of(self, node: Element | None, *, without: tuple[str, ...] = ()) -> str:
        if node is None or node.tag in _NOISY_ELEMENTS:
            return ""
        if self.resaved and (node.tag in _RESAVED_ELEMENTS or node.tag == xml.FALLBACK):
            return ""
        if node.tag == TEXT_BOX:
            return self._stale_copy(node)
        children = [
            self.of(each) + (each.tail or "").strip() for each in node if each.tag not in without
        ]
        if node.tag in (RPR, xml.SDT_PR):
            children.sort()
        text = node.text or ""
        inner = (text.strip() if len(node) else text).replace("<", "&lt;") + "".join(children)
        attributes = self.attributes(node)
        if not inner and not attributes and node.tag in _OPTIONAL:
            return ""
        return f"<{node.tag.removeprefix(W)}{attributes}>{inner}</>"

    def attributes(self, node: Element) -> str:
        found = []
        for key, raw in node.items():
            name, value = str(key), str(raw)
            short = xml.local(name)
            is_spacing = name == W + "space"
            if (short in _NOISY_ATTRIBUTES and not is_spacing) or short.startswith("rsid"):
                continue
            if self.resaved and short in _RESAVED_ATTRIBUTES:
                continue
            if name == ID and self._is_numbered_afresh(node):
                continue
            if name == VAL and node.tag in _SWITCHES:
                if xml.is_on(node):
                    continue
                value = "0"
            if name.startswith(R):
                value = self._target(value)
            found.append(f" {name.removeprefix(W)}={value!r}")
        return "".join(sorted(found))

    def _is_numbered_afresh(self, node: Element) -> bool:
        is_revision = node.get(W + "author") is not None
        return self.resaved or is_revision or xml.local(node.tag).startswith(_NUMBERED_AFRESH)

    def _target(self, relationship: str) -> str:
        found = self._relationships.get(relationship)
        if found is None:
            return relationship
        part = self.document.parts.get(found.target)
        # Word renames pictures as it saves them.
        return str(hash(part.data)) if part and found.kind == "image" else found.target

    def _stale_copy(self, box: Element) -> str:
        """A text box is a story of its own. Its copy for older readers counts if it differs."""
        branch = next(box.iterancestors(xml.CHOICE, xml.FALLBACK, xml.P), None)
        shown = None if branch is None else xml.chosen(xml.parent_of(branch))
        if branch is None or shown is None or shown is branch:
            return ""
        copy = _words(branch)
        return "" if copy == _words(shown) else copy


def _words(node: Element) -> str:
    return "".join(each.text or "" for each in node.iter(xml.TEXT))
