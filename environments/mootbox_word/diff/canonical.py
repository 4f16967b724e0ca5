"""XML as a string that is the same whenever Word would see the same thing."""

from __future__ import annotations

from functools import cached_property

from mootbox_legal.docx import package, xml
from mootbox_legal.docx.xml import ID, PPR, RPR, TEXT_BOX, VAL, Element, R, W
from mootbox_word.model.document import Document

_NOISY_ATTRIBUTES = frozenset(
    {"paraId", "textId", "anchorId", "editId", "Ignorable", "space", "hint", "history", "gfxdata"}
)
_NOISY_ELEMENTS = frozenset(
    W + name
    for name in (
        "rsid",
        "rsids",
        "proofErr",
        "lastRenderedPageBreak",
        "lang",
        "noProof",
        "cnfStyle",
    )
)
# What Word adds or rewrites only when it saves a file itself.
_RESAVED_ATTRIBUTES = frozenset(
    {"date", "dateUtc", "initials", "displacedByCustomXml", "dirty", "relativeHeight", "cstate"}
    | {"spid", "ShapeID", "ObjectID"}
)
_RESAVED_ELEMENTS = frozenset(
    {"placeholder", "sdtEndPr", "lid", "storeMappedDataAs", "calendar", "Fallback", "shapetype"}
    | {"effectExtent", "extLst", "cNvGraphicFramePr", "cNvPicPr", "sizeRelH", "sizeRelV"}
)
_LABELLED_AFRESH = ("docPr", "cNvPr", "shape", "rect", "line", "group")
_NUMBERED_AFRESH = (
    *("bookmark", "comment", "perm", "moveFromRange", "moveToRange", "customXml"),
    *("footnote", "endnote", "tblGridChange"),
)
_DEFAULT_ATTRIBUTES = {("type", "textWrapping"), ("clear", "none"), ("type", "normal")} | {
    (f"dist{side}", "0") for side in "TBLR"
}
_SWITCHES = frozenset(
    W + name
    for name in ("b", "bCs", "i", "iCs", "caps", "smallCaps", "strike", "vanish", "keepNext")
)
_OPTIONAL = frozenset(
    {RPR, PPR, W + "rFonts", W + "trPr", W + "tcPr", W + "tcBorders", W + "sdtEndPr"}
)
_DEEPEST_LINK = 3  # A chart links to its workbook, and a diagram to its pictures.


class Canon:
    """Canonical forms within one part. `resaved` allows for a save by Word itself."""

    def __init__(self, document: Document, part: str, *, resaved: bool, depth: int = 0) -> None:
        self.document = document
        self.part = part
        self.resaved = resaved
        self._depth = depth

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
        if self.resaved and xml.local(node.tag) in _RESAVED_ELEMENTS:
            return ""
        if node.tag == TEXT_BOX:
            return self._stale_copy(node)
        if node.tag.startswith(W + "bookmark") and is_word_s_own(self.bookmarks.get(node.get(ID))):
            return ""
        children = [
            self.of(each) + (each.tail or "").strip() for each in node if each.tag not in without
        ]
        if node.tag in (RPR, xml.SDT_PR):
            children.sort()
        text = node.text or ""
        inner = (text.strip() if len(node) else text).replace("<", "&lt;") + "".join(children)
        attributes = self.attributes(node)
        if not inner and not attributes and (node.tag in _OPTIONAL or node.tag.endswith("math}r")):
            return ""
        return f"<{node.tag.removeprefix(W)}{attributes}>{inner}</>"

    def attributes(self, node: Element) -> str:
        found = []
        for key, raw in node.items():
            name, value = str(key), str(raw)
            if self._is_noise(node, name, value):
                continue
            if name == VAL and node.tag in _SWITCHES:
                if xml.is_on(node):
                    continue
                value = "0"
            if name.startswith(R):
                value = self._target(value)
            found.append(f" {name.removeprefix(W)}={value!r}")
        return "".join(sorted(found))

    def _is_noise(self, node: Element, name: str, value: str) -> bool:
        short = xml.local(name)
        if (short in _NOISY_ATTRIBUTES and name != W + "space") or short.startswith("rsid"):
            return True
        if name == ID:
            is_revision = node.get(W + "author") is not None
            return self.resaved or is_revision or xml.local(node.tag).startswith(_NUMBERED_AFRESH)
        if (short, value) in _DEFAULT_ATTRIBUTES:
            return True
        is_label = name in ("id", "name") and xml.local(node.tag) in _LABELLED_AFRESH
        # Word drops the attributes that other programs keep on its elements.
        is_foreign = node.tag.startswith(W) and name.startswith("{") and not _is_office(name)
        return is_foreign or (self.resaved and (is_label or short in _RESAVED_ATTRIBUTES))

    def _target(self, relationship: str) -> str:
        """An address outside the file, or what a part holds: Word renames parts as it saves."""
        found = self._relationships.get(relationship)
        if found is None:
            return relationship
        part = self.document.parts.get(found.target)
        if part is None or self._depth > _DEEPEST_LINK:
            return found.target
        if found.kind == "image" or part.tree is None:
            return str(hash(part.data))
        if found.kind == "diagramData":  # The rest is worked out from its words and its layout.
            return str(hash(tuple(each.text for each in part.tree.iter("{*}t"))))
        if found.kind.startswith("diagram"):
            return part.tree.get("uniqueId", "")
        inner = Canon(self.document, found.target, resaved=self.resaved, depth=self._depth + 1)
        return str(hash(inner.of(part.tree)))

    def _stale_copy(self, box: Element) -> str:
        """A text box is a story of its own. Its copy for older readers counts if it differs."""
        branch = next(box.iterancestors(xml.CHOICE, xml.FALLBACK, xml.P), None)
        shown = None if branch is None else xml.chosen(xml.parent_of(branch))
        if branch is None or shown is None or shown is branch:
            return ""
        copy = _words(branch)
        return "" if copy == _words(shown) else copy


def is_word_s_own(bookmark: str | None) -> bool:
    """Word marks the last edit and whatever is copied. An end with no start marks nothing."""
    return bookmark is None or bookmark.startswith(("_GoBack", "_Hlk", "_Hlt", "OLE_LINK"))


def _is_office(name: str) -> bool:
    return name.startswith(("{http://schemas.", "{urn:schemas-", "{http://purl.oclc.org/ooxml"))


def _words(node: Element) -> str:
    return "".join(each.text or "" for each in node.iter(xml.TEXT))
