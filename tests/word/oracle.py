"""What a .docx says, read with none of the simulator's code."""

import io
import zipfile
from typing import NamedTuple
from xml.etree import ElementTree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
REVISIONS = (W + "ins", W + "del")
_NUMBERS = (W + "id", "}paraId", "}textId")


def roots(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = [name for name in archive.namelist() if name.endswith((".xml", ".rels"))]
        return {name: ElementTree.fromstring(archive.read(name)) for name in names}


def trees(data):
    """Equal for two files that differ only in how their XML is written out."""
    return {name: ElementTree.tostring(root) for name, root in roots(data).items()}


def content(data, *, seen=False):
    """Equal for two files exactly when they say the same, however their runs are split.

    `seen` leaves out the weight and style of what has no shape: a paragraph's mark, a bracket.
    """
    parts = roots(data)
    for root in parts.values() if seen else ():
        runs = (each for each in root.iter(W + "r") if each.find(W + "t") is None)
        for holder in (*root.iter(W + "pPr"), *runs):
            for look in holder.iterfind(W + "rPr"):
                look[:] = [each for each in look if each.get(W + "author")]
    # A style that no text has, and a thread that is open and has no reply, show nowhere.
    used = {each.get(W + "val") for root in parts.values() for each in root.iter() if _styles(each)}
    for root in parts.values():
        for each in list(root):
            is_unused = each.tag == W + "style" and each.get(W + "styleId") not in used
            is_idle = each.tag.endswith("commentEx") and list(each.attrib.values())[1:] == ["0"]
            if is_unused or is_idle:
                root.remove(each)
    return {
        name: list(_flat(root))
        for name, root in parts.items()
        if len(root) and not name.endswith((".rels", "[Content_Types].xml"))
    }


def _styles(element):
    return element.tag in (W + "pStyle", W + "rStyle")


def stories(data):
    """The content of the parts that hold text, but for comments, which are never tracked."""
    kinds = ("document", "header", "footer", "footnotes", "endnotes")
    return {
        name: [t for t in tokens if t != "end" and "comment" not in t[0].lower()]
        for name, tokens in content(data).items()
        if name.rpartition("/")[2].startswith(kinds)
    }


def _flat(element, look=(), *, nested_controls=True):
    """Each character with its formatting and revision, and every other element as it stands."""
    tag = element.tag
    attributes = sorted(
        (k, v) for k, v in element.items() if not k.endswith(_NUMBERS) and "}rsid" not in k
    )
    children = list(element)
    if tag == W + "proofErr" or (tag == W + "sdt" and not nested_controls):
        return
    if tag in (W + "t", W + "delText"):
        yield from ((character, look) for character in element.text or "")
        return
    if tag == W + "r":
        look += tuple(token for each in element.iterfind(W + "rPr") for token in _flat(each))
        children = [each for each in children if each.tag != W + "rPr"]
    elif tag in REVISIONS and children:
        look += (tag, str(attributes))
    inner = [t for each in children for t in _flat(each, look, nested_controls=nested_controls)]
    is_wrapper = tag == W + "r" or (tag in REVISIONS and children)
    if is_wrapper or (tag in (W + "rPr", W + "pPr", W + "trPr") and not inner):
        yield from inner
    else:
        yield from ((tag, str(attributes), (element.text or "").strip(), look), *inner, "end")


class Lock(NamedTuple):
    read_only: bool
    undeletable: bool
    binding: str | None
    own: list
    """Its content, less that of the controls in it."""
    is_struck_out: bool
    """Whether all of that is a tracked deletion."""
    temporary: bool
    holder: str | None
    is_kept_up: bool
    """Whether Word changes it by itself: it is temporary, bound, or has no text of its own."""


def locks(data):
    """The controls that have an id, by it."""
    found = {}
    for root in roots(data).values():
        holders = {}
        for control in root.iter(W + "sdt"):
            properties = {each.tag.rpartition("}")[2]: each for each in control[0]}
            values = {name: each.get(W + "val") for name, each in properties.items()}
            inside = control.find(W + "sdtContent")
            own = list(_flat(inside, nested_controls=False))
            looks = [each[-1] for each in own if len(each) == 2 or each[0] == W + "pict"]
            if "id" in values:
                found[values["id"]] = Lock(
                    values.get("lock") in ("contentLocked", "sdtContentLocked")
                    or "group" in values,
                    values.get("lock") in ("sdtLocked", "sdtContentLocked"),
                    properties["dataBinding"].get(W + "xpath") if "dataBinding" in values else None,
                    own,
                    all(W + "del" in look for look in looks) if looks else "DelRange" in str(own),
                    "temporary" in values,
                    holders.get(control),
                    bool({"temporary", "dataBinding", "showingPlcHdr"} & values.keys())
                    or not looks,
                )
                holders.update(dict.fromkeys(inside.iter(W + "sdt"), values["id"]))
    return found


def faults(data):
    """What would make Word call the file corrupt."""
    for name, root in roots(data).items():
        for holder in ("body", "tc", "hdr", "ftr", "footnote", "endnote", "txbxContent"):
            for each in root.iter(W + holder):
                if _last_block(each) != W + "p":
                    yield f"{name}: a {holder} does not end with a paragraph"
        for outer, inner in (("tbl", "tr"), ("tr", "tc")):
            if any(each.find(f".//{W}{inner}") is None for each in root.iter(W + outer)):
                yield f"{name}: a {outer} has no {inner}"
        for paragraph in root.iter(W + "p"):
            boxed = paragraph.findall(f".//{W}txbxContent//{W}p")
            if set(paragraph.findall(f".//{W}p")) != set(boxed):
                yield f"{name}: a paragraph holds another"
        for marks in (("permStart", "permEnd"), ("commentRangeStart", "commentRangeEnd")):
            starts, ends = (sorted(e.get(W + "id") for e in root.iter(W + m)) for m in marks)
            if starts != ends:
                yield f"{name}: a {marks[0]} and its end do not pair up"
        brackets = [each.get(W + "fldCharType") for each in root.iter(W + "fldChar")]
        if brackets.count("begin") != brackets.count("end"):
            yield f"{name}: a field is not closed"


def _last_block(holder):
    blocks = [each for each in holder if each.tag in (W + "p", W + "tbl", W + "sdt")]
    for block in reversed(blocks):
        last = _last_block(block.find(W + "sdtContent")) if block.tag == W + "sdt" else block.tag
        if last:
            return last
    return None
