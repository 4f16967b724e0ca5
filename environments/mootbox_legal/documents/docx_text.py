"""The text of a Word file, wherever in the file it stands."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from lxml import etree

from mootbox.kit import InputError
from mootbox_legal.documents.docx_numbers import Numbers, attribute

_Element = etree._Element
_STORIES = re.compile(r"(footnotes|endnotes|header|footer|comments)\d*\.xml")
_LABELS = {
    "footnotes": "Footnotes",
    "endnotes": "Endnotes",
    "header": "Header",
    "footer": "Footer",
    "comments": "Comments",
}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_CHANGES = {"ins": "inserted", "moveTo": "inserted", "del": "deleted", "moveFrom": "deleted"}
_SILENT = frozenset(
    "pPr rPr sdtPr sdtEndPr tblPr trPr tcPr sectPr tblGrid instrText delInstrText rt".split()  # noqa: SIM905
)
_STRUCK = "[struck out: "
_STRUCK_END = "\0"
"""No XML holds it, so neighbouring runs can be joined without touching the document's brackets."""
_NOT_MERGED = "[Embedded content is not read here. Open the file in Word and save it, to merge it.]"
_NOTE_MARKS = {"footnoteReference": "", "endnoteReference": "e", "footnote": "", "endnote": "e"}


def read_docx(parts: Mapping[str, bytes], name: str, *, show_changes: bool) -> tuple[str, str]:
    """A document's text and its own title, which may be empty."""
    main, root = _main_part(parts, name)
    folder = main.rpartition("/")[0]
    numbering, styles = (
        _parse(parts, part, name) if {part, f"{folder}/numbering.xml"} <= parts.keys() else None
        for part in (f"{folder}/numbering.xml", f"{folder}/styles.xml")
    )
    walker = _Walker(show_changes, partial(Numbers, numbering, styles))
    sections = [walker.text(root)]
    for kind, label in _LABELS.items():
        # A comment is a reviewer's remark, not the document's text.
        if kind == "comments" and not show_changes:
            continue
        texts = [
            walker.text(_parse(parts, part, name))
            for part in sorted(parts)
            if (match := _STORIES.fullmatch(part.removeprefix(f"{folder}/"))) and match[1] == kind
        ]
        if story := "\n\n".join(dict.fromkeys(filter(None, texts))):
            sections.append(f"[{label}]\n{story}")
    title = ""
    if "docProps/core.xml" in parts:
        title = _parse(parts, "docProps/core.xml", name).findtext("{*}title") or ""
    return "\n\n".join(filter(None, sections)), title.strip()


def _main_part(parts: Mapping[str, bytes], name: str) -> tuple[str, _Element]:
    targets = ["word/document.xml"]
    if "_rels/.rels" in parts:
        targets[:0] = [
            relationship.get("Target", "").lstrip("/")
            for relationship in _parse(parts, "_rels/.rels", name)
            if relationship.get("Type", "").endswith("/officeDocument")
        ]
    for target in targets:
        if target in parts and _tag(root := _parse(parts, target, name)) == "document":
            return target, root
    raise InputError(f"{name} is a zip file, but holds no Word document.")


def _parse(parts: Mapping[str, bytes], part: str, name: str) -> _Element:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(parts[part], parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name} is damaged: {part} is not valid XML ({error.msg}).") from None
    if root.getroottree().docinfo.doctype:  # type: ignore[union-attr]
        raise InputError(f"{name} is refused: {part} declares a DTD, which Word never writes.")
    return root


def _tag(element: _Element) -> str:
    return element.tag.rpartition("}")[2]


class _Walker:
    """Reads a part as if its tracked changes were accepted, or with them marked up."""

    def __init__(self, show_changes: bool, new_numbers: Callable[[], Numbers]) -> None:
        self._show_changes = show_changes
        self._new_numbers = new_numbers
        self._deleted_notes: set[str] = set()

    def text(self, root: _Element) -> str:
        self._numbers = self._new_numbers()
        self._continued = False
        text = self._children(root).replace(_STRUCK_END + _STRUCK, "").replace(_STRUCK_END, "]")
        return re.sub(r"\n\s*\n", "\n\n", text).strip()

    def _children(self, element: _Element) -> str:
        return "".join([self._read(child) for child in element])

    def _read(self, element: _Element) -> str:
        tag = _tag(element)
        if tag in ("t", "delText"):
            return (element.text or "") if tag == "t" or self._show_changes else ""
        if tag in _CHARACTERS:
            return _CHARACTERS[tag]
        if tag in _SILENT:
            return ""
        if tag in _CHANGES:
            return self._changed(_CHANGES[tag], self._children(element))
        if tag == "AlternateContent":
            # Each branch says the same thing, for a different version of Word.
            return next(filter(None, map(self._children, element)), "")
        if tag == "altChunk":
            return f"{_NOT_MERGED}\n\n"
        if tag == "p":
            return self._paragraph(element)
        text = self._row(element) if tag == "tr" else self._children(element)
        if tag == "r" and text.strip() and _is_struck(element):
            return f"{_STRUCK}{text}{_STRUCK_END}"
        if tag in ("tbl", "txbxContent"):
            return f"\n\n{text}\n\n"
        if tag in _NOTE_MARKS and (text.strip() or tag.endswith("Reference")):
            return self._note(element, text)
        return text

    def _paragraph(self, paragraph: _Element) -> str:
        # Deleting a paragraph's mark joins it to the next.
        joined = any(
            paragraph.find(f"{{*}}pPr/{{*}}rPr/{{*}}{mark}") is not None
            for mark in ("del", "moveFrom")
        )
        rows = paragraph.iterancestors("{*}tr")
        gone = joined or any(row.find("{*}trPr/{*}del") is not None for row in rows)
        label = "" if gone else self._numbers.next_label(paragraph)
        continued, text = self._continued, self._children(paragraph)
        if joined and not self._show_changes:
            self._continued = continued or bool(text)
            return text
        self._continued = False
        return f"{label} {text}\n\n" if label and text.strip() and not continued else f"{text}\n\n"

    def _note(self, element: _Element, text: str) -> str:
        """A note, or the reference to one. The body is read first, so references come first."""
        mark = f"[^{_NOTE_MARKS[_tag(element)]}{attribute(element, 'id')}]"
        if any(_CHANGES.get(_tag(above)) == "deleted" for above in element.iterancestors()):
            self._deleted_notes.add(mark)
        elif _tag(element).endswith("Reference"):
            self._deleted_notes.discard(mark)
        return "" if mark in self._deleted_notes and not self._show_changes else mark + text

    def _row(self, row: _Element) -> str:
        cells = " | ".join(
            self._unless_deleted(cell, "{*}tcPr/{*}cellDel", " ".join(self._children(cell).split()))
            for cell in _cells(row)
        )
        cells = self._unless_deleted(row, "{*}trPr/{*}del", cells)
        return f"{cells}\n" if cells else ""

    def _unless_deleted(self, element: _Element, mark: str, text: str) -> str:
        if element.find(mark) is None or "[deleted: " in text:
            return text
        return self._changed("deleted", text)

    def _changed(self, change: str, text: str) -> str:
        if self._show_changes:
            return f"[{change}: {text}]" if text else ""
        return text if change == "inserted" else ""


def _is_struck(run: _Element) -> bool:
    """Comparison tools, and people, show a deletion so without tracking it."""
    marks = (
        mark
        for look in run.iterchildren("{*}rPr")
        for mark in look.iterchildren("{*}strike", "{*}dstrike")
    )
    return any(attribute(mark, "val") not in ("0", "false", "off") for mark in marks)


def _cells(element: _Element) -> Iterator[_Element]:
    """A row's cells, which controls may wrap."""
    for child in element:
        if _tag(child) == "tc":
            yield child
        else:
            yield from _cells(child)
