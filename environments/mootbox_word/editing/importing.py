"""Content from another document, given as OOXML or as a .docx, with all that it refers to."""

from __future__ import annotations

import base64
import binascii
import copy
import posixpath
import re
from collections.abc import Iterable
from itertools import count

from mootbox.kit import File, InputError, Unsupported
from mootbox_legal.docx import package, slots, xml
from mootbox_legal.docx.package import Part
from mootbox_legal.docx.xml import (
    CELL,
    ID,
    ROW,
    RUN,
    SDT,
    SDT_CONTENT,
    TABLE,
    VAL,
    W15,
    Element,
    P,
    W,
)
from mootbox_word.editing import bookmarks, commenting, lists, notes, pictures
from mootbox_word.editing.draft import Draft
from mootbox_word.editing.new_content import Content, invalid
from mootbox_word.model import comments
from mootbox_word.model.control import set_setting
from mootbox_word.model.document import Document, load

PACKAGE = "{http://schemas.microsoft.com/office/2006/xmlPackage}"
STYLE_REFERENCES = tuple(W + n for n in ("pStyle", "rStyle", "tblStyle", "basedOn", "link", "next"))
_MAX_DEPTH = 40
_BLOCK_HOLDERS = {W + "body", CELL, xml.TEXT_BOX}
_PARENTS = {P: _BLOCK_HOLDERS, TABLE: _BLOCK_HOLDERS, ROW: {TABLE}, CELL: {ROW}, RUN: {P}}
_COMMENT_MARKS = (comments.START, comments.END, comments.REFERENCE)


def decoded(text: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except (binascii.Error, ValueError):
        raise invalid("The text is not Base64.") from None


def from_docx(encoded: str) -> Document:
    try:
        return load(File("The file", decoded(encoded)))
    except InputError as error:
        raise invalid(str(error)) from None


def from_ooxml(ooxml: str) -> Document:
    """Read a flat OPC package, a w:document, a w:body, or bare paragraphs and tables."""
    bare = re.sub(r"<\?[^>]*\?>", "", ooxml.lstrip("\ufeff"))
    wrapped = f'<w:body xmlns:w="{xml.W_URI}" xmlns:r="{xml.R_URI}">{bare}</w:body>'
    try:
        root = xml.parse(wrapped.encode("utf-8", "surrogatepass"))
    except xml.XmlError as error:
        raise invalid(f"The OOXML cannot be read, as {error}.") from None
    body = next(root.iterdescendants(W + "body"), root)
    if len(body) and all(node.tag == RUN for node in body):
        paragraph = xml.make("p")
        paragraph.extend(list(body))
        body.append(paragraph)
    parts, main = {}, "word/document.xml"
    for entry in root.iter(PACKAGE + "part"):
        name, tree = entry.get(PACKAGE + "name", "").lstrip("/"), entry.find(f"{PACKAGE}xmlData/*")
        if tree is None:
            parts[name] = Part(decoded(entry.findtext(PACKAGE + "binaryData") or ""))
        else:
            parts[name] = Part.of(tree, strict=False)
        if entry in body.iterancestors():
            main = name
    (holder := xml.make("document")).append(copy.deepcopy(body))
    return Document({**parts, main: Part.of(holder, strict=False)}, main)


def content(draft: Draft, part: str, source: Document) -> Content:
    """The source's body, fit to go into a part. The draft gets its styles, lists and the rest."""
    body = copy.deepcopy(source.body.root)
    for section in list(body.iter(xml.SECTION)):
        xml.discard(section)
    if not any(True for _ in body.iter(P)):
        raise invalid("The OOXML holds no paragraph.")
    _validate(body)
    _Importer(draft, source).adopt(body, source.main, part)
    return content_of(list(body.iterchildren(P, TABLE, SDT)))


def content_of(blocks: list[Element]) -> Content:
    for block in blocks:
        block.tail = None
    paragraphs = (each for block in blocks for each in block.iter(P))
    return Content([slots.text_between(slots.atoms(each)) for each in paragraphs], blocks)


def _validate(body: Element) -> None:
    for node in body.iterdescendants():
        if sum(1 for _ in node.iterancestors()) > _MAX_DEPTH:
            raise invalid(f"The OOXML is nested more than {_MAX_DEPTH} levels deep.")
        holder = next(node.iterancestors(P, TABLE, ROW, *_BLOCK_HOLDERS), body)
        parent = xml.parent_of(node).tag
        misplaced = holder.tag not in _PARENTS.get(node.tag, {holder.tag})
        misplaced |= node.tag in (*_PARENTS, SDT) and parent in (RUN, SDT, xml.PPR, xml.RPR)
        misplaced |= node.tag == xml.TEXT and parent != RUN
        misplaced |= node.tag == SDT_CONTENT and parent != SDT
        if misplaced or (node.tag in (TABLE, CELL) and next(node.iter(P), None) is None):
            raise invalid(f"The OOXML is not valid at its w:{xml.local(node.tag)} element.")


class _Importer:
    def __init__(self, draft: Draft, source: Document) -> None:
        self._draft, self._source = draft, source
        self._families: dict[Element, str] = {}
        self._lists: dict[str, str] = {}
        self._comments: dict[str, Element] = {}
        self._our_styles = set(draft.document.looks.styles.by_id)
        self._their_styles = source.looks.styles.by_id

    def adopt(self, tree: Element, origin: str, part: str) -> None:
        """Make everything in a copied tree refer to the draft's own."""
        self._links(tree, origin, part)
        self._identities(tree)
        self._formatting(tree)
        for node in list(tree.iter(*xml.NOTE_REFERENCES)):
            kind = notes.kind_of(node)
            note = notes.new_note(self._draft, kind)
            self._fill(note, kind, node.get(ID))
            node.set(ID, note.get(ID, ""))
        for node in list(tree.iter(*_COMMENT_MARKS)):
            node.set(ID, self._comment(node.get(ID, "")).get(ID, ""))

    def _fill(self, ours: Element, kind: str, number: str | None) -> None:
        stories = self._source.stories.values()
        theirs = next(
            (s for s in stories if (s.root.tag, s.root.get(ID)) == (ours.tag, number)), None
        )
        if theirs is None:
            raise invalid(f"The OOXML refers to a {kind} that it does not hold.")
        ours.attrib.update({str(k): str(v) for k, v in theirs.root.items() if k != ID})
        ours.extend(map(copy.deepcopy, theirs.root))
        for nested in list(ours.iter(*xml.NOTE_REFERENCES, *_COMMENT_MARKS)):
            xml.discard(nested)
        added = (name for name, root in self._draft.added.items() if root is ours.getparent())
        self.adopt(
            ours, theirs.part, next(added, None) or self._draft.document.related(f"{kind}s")[0]
        )

    def _comment(self, theirs: str) -> Element:
        if theirs not in self._comments:
            draft, ours = self._draft, self._draft.related("comments")
            number = max((xml.integer(each.get(ID), 0) for each in ours), default=-1) + 1
            ours.append(new := xml.make("comment", id=str(number)))
            self._comments[theirs] = new
            self._fill(new, "comment", theirs)
            known = next(
                c for c in comments.comments(self._source) if c.story.root.get(ID) == theirs
            )
            if known.is_done:
                commenting.thread_entry(draft, new).set(W15 + "done", "1")
            if known.parent:
                first = commenting.thread_entry(
                    draft, self._comment(known.parent.story.root.get(ID, ""))
                )
                commenting.thread_entry(draft, new).set(
                    W15 + "paraIdParent", first.get(W15 + "paraId", "")
                )
        return self._comments[theirs]

    def _links(self, tree: Element, origin: str, part: str) -> None:
        draft, parts = self._draft, self._source.parts
        known = package.relationships(parts, origin)
        for node in tree.iter():
            for name in [str(key) for key in node.attrib if str(key).startswith(xml.R)]:
                if not node.get(name):
                    continue
                if (link := known.get(node.get(name, ""))) is None:
                    raise invalid("The OOXML refers to a picture or a link that it does not hold.")
                if link.target not in parts:
                    node.set(name, draft.link(part, link.kind, link.target, outside=True))
                elif link.kind == "image":
                    suffix = re.sub(r"[^\w.]", "", posixpath.splitext(link.target)[1]).lower()
                    media = f"image/{suffix[1:].replace('jpg', 'jpeg').replace('svg', 'svg+xml')}"
                    stored = pictures.store(draft, parts[link.target].data, suffix, media)
                    node.set(name, draft.link(part, "image", stored))
                else:
                    raise Unsupported(f"Mootbox cannot insert OOXML that embeds a {link.kind}.")

    def _identities(self, tree: Element) -> None:
        """Word gives what is pasted new ids where its own are taken."""
        document = self._draft.document
        taken = {control.id for control in document.controls.values()}
        free = (str(number) for number in count(1) if str(number) not in taken)
        for control in tree.iter(SDT):
            stated = set_setting(control, ID)
            if stated.get(VAL) is None or stated.get(VAL) in taken:
                stated.set(VAL, next(free))
            taken.add(stated.get(VAL, ""))
        ends = {node.get(ID): node for node in tree.iter(bookmarks.END)}
        for start in list(tree.iter(bookmarks.START)):
            end, number = ends.pop(start.get(ID), None), str(next(self._draft.ids))
            is_taken = end is None or bookmarks.named(document, start.get(W + "name", ""))
            for node in (each for each in (start, end) if each is not None):
                xml.discard(node) if is_taken else node.set(ID, number)
        for stray in ends.values():
            xml.discard(stray)
        for node in tree.iterdescendants(*xml.REVISIONS, W + "rPrChange", W + "pPrChange"):
            node.set(ID, str(next(self._draft.ids)))
        for paragraph in tree.iter(P):
            for name in [key for key in paragraph.attrib if str(key).endswith("}paraId")]:
                del paragraph.attrib[name]

    def _formatting(self, tree: Element) -> None:
        for node in list(tree.iter(W + "numId")):
            node.set(VAL, self._list(node.get(VAL, "")))
        self.add_styles(node.get(VAL, "") for node in list(tree.iter(*STYLE_REFERENCES)))

    def add_styles(self, names: Iterable[str]) -> None:
        """Where both documents have a style, ours stands."""
        for name in names:
            if name in self._their_styles and name not in self._our_styles:
                self._our_styles.add(name)
                style = copy.deepcopy(self._their_styles[name])
                style.attrib.pop(W + "default", "")
                self._draft.related("styles").append(style)
                self._formatting(style)

    def _list(self, theirs: str) -> str:
        """A list that the source does not define is taken for one of ours."""
        numbering = self._source.related_root("numbering")
        listed = lists.instance(numbering, xml.integer(theirs, 0))
        if listed is None or (family := lists.family_of(numbering, listed)) is None:
            return theirs
        if theirs not in self._lists:
            if family not in self._families:
                self._families[family] = lists.add_family(self._draft, family)
            overrides = list(listed.iterchildren(W + "lvlOverride"))
            number = lists.add_instance(self._draft, self._families[family], overrides)
            self._lists[theirs] = str(number)
        return self._lists[theirs]
