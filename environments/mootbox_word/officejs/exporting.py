"""A range as OOXML, as HTML, and as it read before its tracked changes."""

from __future__ import annotations

import base64
import copy
from collections.abc import Iterator
from html import escape

from lxml import etree

from mootbox_legal.docx import package, slots, tables, xml
from mootbox_legal.docx.package import RELATIONSHIPS_URI
from mootbox_legal.docx.slots import Atom
from mootbox_legal.docx.xml import CELL, ID, SDT, TABLE, VAL, Element, P, W
from mootbox_word.editing import bookmarks, colors, insertion
from mootbox_word.editing.importing import PACKAGE, STYLE_REFERENCES
from mootbox_word.model.comments import THREADS, THREADS_BASE
from mootbox_word.model.document import Document
from mootbox_word.officejs import stretches
from mootbox_word.officejs.stretches import Stretch

_ADDITIONS = xml.REVISIONS - xml.REMOVALS
_MAIN = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
_KEPT = ("styles", "numbering", "commentsExtended")
_NOTES = {"footnotes": "footnote", "endnotes": "endnote", "comments": "comment"}
_SWITCHES = {"b": "b", "i": "i", "strike": "s"}


def _within(atom: Atom, first: int, last: int) -> bool:
    """What takes no slot, as deleted text does, belongs to a range that it touches."""
    if atom.width:
        return atom.slot < last and first < atom.slot + atom.width
    return first <= atom.slot <= last


def reviewed_text(stretch: Stretch, *, original: bool) -> str:
    story, unseen = stretch.story, _ADDITIONS if original else xml.REMOVALS
    pieces: list[tuple[int, str]] = []
    is_joined = False
    for number, first, last in story.slices(stretch.start, stretch.end) if story.paragraphs else ():
        paragraph = story.paragraphs[number]
        rows = (xml.child(row, W + "trPr") for row in story.ancestors(paragraph, xml.ROW))
        if any(each.tag in unseen for row in rows if row is not None for each in row):
            continue
        text = "".join(
            slots.text_between([atom], first, last) if atom.width else atom.text
            for atom in story.row(number)
            if _within(atom, first, last) and not any(each.tag in unseen for each in atom.around)
        )
        pieces.append((number, pieces.pop()[1] + text if is_joined else text))
        is_joined = any(each.tag in unseen for each in paragraph.iterfind(f"{xml.PPR}/{xml.RPR}/*"))
    return stretches.joined(story, pieces)


def _copy_of(stretch: Stretch) -> Element:
    """A w:body that holds what the range does. A table that it cuts keeps its cells."""
    story, body = stretch.story, xml.make("body")
    if not (numbers := stretch.numbers):
        body.append(xml.make("p"))
        return body
    root = stretch.holder(CELL)
    root = story.root if root is None else root
    ends = (story.paragraphs[numbers[0]], story.paragraphs[numbers[-1]])
    first, last = (next(n for n in (p, *p.iterancestors()) if n.getparent() is root) for p in ends)
    blocks = list(root)[root.index(first) : root.index(last) + 1]
    body.extend(map(copy.deepcopy, blocks))
    spans = {n: (a, b) for n, a, b in story.slices(stretch.start, stretch.end) if n in numbers}
    originals = (each for block in blocks for each in block.iter(P))
    for original, paragraph in list(zip(originals, body.iter(P), strict=True)):
        if (number := story.numbers.get(original)) is None:
            continue
        if number not in spans and next(paragraph.iterancestors(CELL), None) is None:
            xml.discard(paragraph)
        elif (span := spans.get(number, (0, 0))) != (0, story.end_of(number).slot):
            _trim(paragraph, *span)
    return body


def _trim(paragraph: Element, first: int, last: int) -> None:
    insertion.break_text(paragraph, first)
    insertion.break_text(paragraph, last)
    row = slots.atoms(paragraph)
    kept = {n for atom in row if _within(atom, first, last) for n in (atom.node, *atom.around)}
    for atom in row:
        for node in (*atom.around, atom.node):
            if node not in kept and node.getparent() is not None:
                xml.discard(insertion.own_run(node))


def ooxml(document: Document, stretch: Stretch) -> str:
    """A flat OPC package, with the styles, lists, notes, comments and pictures that it uses."""
    body, main = _copy_of(stretch), document.main
    if (section := xml.child(document.body.root, xml.SECTION)) is not None:
        body.append(copy.deepcopy(section))
    (root := etree.Element(W + "document", nsmap=document.parts[main].root.nsmap)).append(body)  # type: ignore[arg-type]
    used = {str(v) for node in body.iter() for k, v in node.items() if str(k).startswith(xml.R)}
    own = package.relationships(document.parts, stretch.story.part)
    links = {key: link for key, link in own.items() if key in used}
    for key, link in document.relationships.items():
        if link.kind in (*_KEPT, *_NOTES) or (key in used and key not in links):
            links[key if key not in links else f"{key}s"] = link
    parts: dict[str, Element | bytes] = {
        "_rels/.rels": _listing({"rId1": ("officeDocument", f"/{main}")})
    }
    parts[main] = root
    for link in links.values():
        if part := document.parts.get(link.target):
            parts[link.target] = (
                part.data if part.tree is None else _narrowed(link.kind, part.tree, body)
            )
            if listing := document.parts.get(package.relationships_name(link.target)):
                parts[package.relationships_name(link.target)] = copy.deepcopy(listing.root)
    for name in document.related("styles"):
        parts[name] = _used_styles(document, [t for n, t in parts.items() if n != name])
    parts[package.relationships_name(main)] = _listing(
        {k: (kind, f"/{to}" if to in document.parts else to) for k, (kind, to) in links.items()}
    )
    return _flat(document, parts)


def _narrowed(kind: str, root: Element, body: Element) -> Element:
    if kind == "styles":
        return root
    narrowed = copy.deepcopy(root)
    if kind in _NOTES:
        wanted = {node.get(ID) for node in body.iter(f"{W}{_NOTES[kind]}Reference")}
        narrowed[:] = [note for note in narrowed if note.get(ID) in wanted or note.get(W + "type")]
    return narrowed


def _used_styles(document: Document, trees: list[Element | bytes]) -> Element:
    styles, sheet = document.looks.styles, xml.make("styles")
    named = {
        node.get(VAL)
        for t in trees
        if not isinstance(t, bytes)
        for node in t.iter(*STYLE_REFERENCES)
    }
    named |= {key for key, style in styles.by_id.items() if style.get(W + "default")}
    wanted = {key for name in named for key in styles.chain(name)}
    defaults = xml.child(document.related_root("styles"), W + "docDefaults")
    kept = [style for key, style in styles.by_id.items() if key in wanted]
    sheet.extend(copy.deepcopy(node) for node in (defaults, *kept) if node is not None)
    return sheet


def _listing(links: dict[str, tuple[str, str]]) -> Element:
    root = etree.Element(f"{{{RELATIONSHIPS_URI}}}Relationships", nsmap={None: RELATIONSHIPS_URI})  # type: ignore[dict-item]
    for key, (kind, target) in links.items():
        base = THREADS_BASE if kind == THREADS else xml.R_URI
        entry = {"Id": key, "Type": f"{base}/{kind}", "Target": target}
        entry |= {} if target.startswith("/") else {"TargetMode": "External"}
        etree.SubElement(root, f"{{{RELATIONSHIPS_URI}}}Relationship", entry)
    return root


def _flat(document: Document, parts: dict[str, Element | bytes]) -> str:
    types = document.parts[package.CONTENT_TYPES].root
    media = {n.get("PartName") or n.get("Extension", ""): n.get("ContentType", "") for n in types}
    media[f"/{document.main}"] = _MAIN
    flat = etree.Element(PACKAGE + "package", nsmap={"pkg": PACKAGE[1:-1]})
    for name, content in parts.items():
        kind = media.get(f"/{name}") or media.get(name.rpartition(".")[2], "application/xml")
        about = {PACKAGE + "name": f"/{name}", PACKAGE + "contentType": kind}
        entry = etree.SubElement(flat, PACKAGE + "part", about)
        if isinstance(content, bytes):
            etree.SubElement(entry, PACKAGE + "binaryData").text = base64.b64encode(
                content
            ).decode()
        else:
            etree.SubElement(entry, PACKAGE + "xmlData").append(content)
    head = '<?xml version="1.0" standalone="yes"?>\n<?mso-application progid="Word.Document"?>\n'
    return head + etree.tostring(flat, encoding="unicode")


def html(document: Document, stretch: Stretch) -> str:
    blocks = "".join(_html_blocks(document, stretch, _copy_of(stretch)))
    return f'<html><head><meta charset="utf-8"></head><body>{blocks}</body></html>'


def _html_blocks(document: Document, stretch: Stretch, holder: Element) -> Iterator[str]:
    for block in holder.iterchildren(P, TABLE, SDT, xml.SDT_CONTENT):
        if block.tag == P:
            look = document.looks.of_paragraph(block)
            level = xml.integer(look.get("outlineLvl"), 9) + 1
            tag = f"h{level}" if level <= 6 else "p"
            atoms = (atom for atom in slots.atoms(block) if atom.text and atom.width)
            runs = "".join(_html_run(document, stretch, block, atom) for atom in atoms)
            yield f"<{tag}>{runs or '&nbsp;'}</{tag}>"
        elif block.tag == TABLE:
            yield "<table>"
            for row in tables.rows(block):
                yield "<tr>"
                for cell in tables.cells(row):
                    yield f'<td colspan="{cell.span}">' if cell.span > 1 else "<td>"
                    yield from _html_blocks(document, stretch, cell.node)
                    yield "</td>"
                yield "</tr>"
            yield "</table>"
        else:
            yield from _html_blocks(document, stretch, block)


def _html_run(document: Document, stretch: Stretch, paragraph: Element, atom: Atom) -> str:
    look = document.looks.of_run(xml.child(xml.parent_of(atom.node), xml.RPR), paragraph)
    text = escape(atom.text, quote=False).replace("\v", "<br>")
    tags = [tag for name, tag in _SWITCHES.items() if look.get(name) == "on"]
    tags += ["u"] * ("u" in look) + [look["vertAlign"][:3] for _ in {"vertAlign"} & look.keys()]
    for tag in (each for each in tags if each.isalpha()):
        text = f"<{tag}>{text}</{tag}>"
    shades = {
        "color": look.get("color"),
        "background": colors.HIGHLIGHTS.get(look.get("highlight", "")),
    }
    if css := ";".join(f"{name}:#{shade}" for name, shade in shades.items() if shade):
        text = f'<span style="{escape(css)}">{text}</span>'
    for link in (node for node in atom.around if node.tag == bookmarks.LINK):
        text = f'<a href="{escape(bookmarks.address(document, stretch.story, link))}">{text}</a>'
    return text
