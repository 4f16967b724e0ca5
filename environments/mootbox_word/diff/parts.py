"""The differences outside the stories: settings, bound data, styles and every other part."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mootbox.kit import excerpt
from mootbox_legal.docx import package, xml
from mootbox_legal.docx.xml import Element, W
from mootbox_word.diff.alignment import Versions
from mootbox_word.diff.canonical import Canon
from mootbox_word.diff.edit import Edit, Kind
from mootbox_word.model.document import Document

PROTECTION_NAMES = {
    "NoProtection": "no protection",
    "AllowOnlyReading": "read-only",
    "AllowOnlyComments": "comments only",
    "AllowOnlyRevisions": "tracked changes only",
    "AllowOnlyFormFields": "filling in forms only",
}
TRACKING_ON, TRACKING_OFF = (
    Edit("setting", "change tracking", f"Change tracking was turned {now}.", was, now)
    for was, now in (("off", "on"), ("on", "off"))
)
# What any save updates, by the root of the part that holds it.
_STAMPS = {"coreProperties": {"created", "modified", "lastModifiedBy", "lastPrinted", "revision"}}
# The rest of these is the program's own: statistics, views and compatibility.
_ALL_THAT_MATTERS = {
    "app": {"Company", "Manager"},
    "settings": {"documentProtection", "writeProtection", "docVars", "mailMerge"}
    | {"mirrorMargins", "removePersonalInformation"},
}
# Parts that Word keeps for itself, and those whose effect is compared in the stories.
_HOUSEKEEPING = re.compile(
    r"fontTable|/fonts/|webSettings|people|stylesWithEffects|comments(Extended|Ids|Extensible)"
    r"|thumbnail|/theme/|/glossary/|itemProps|\.rels$|Content_Types|printerSettings|webextension"
    r"|intelligence|documenttasks|customizations|^\[trash\]|/$"
)
_SOURCES = "{http://schemas.openxmlformats.org/officeDocument/2006/bibliography}Sources"


def part_edits(versions: Versions) -> Iterator[Edit]:
    before, after = versions.before, versions.after
    yield from _settings(before, after)
    if _main_type(before) != _main_type(after):
        summary = f"The kind of file changed in {package.CONTENT_TYPES}."
        yield Edit("part", package.CONTENT_TYPES, summary, doubtful=versions.resaved)
    for name in {**before.parts, **after.parts}:
        old, new = before.parts.get(name), after.parts.get(name)
        if old and new and (old is new or old.data == new.data):
            continue
        if _HOUSEKEEPING.search(name) or name in before.drawn_on | after.drawn_on:
            continue
        ours, theirs = _content(versions, before, name), _content(versions, after, name)
        if name in after.related("settings") and before.protection != after.protection:
            ours, theirs = (_without(side, "documentProtection") for side in (ours, theirs))
        if ours != theirs and not _was_renumbered(versions, name):
            yield from _describe(versions, name)


def _was_renumbered(versions: Versions, name: str) -> bool:
    """Word numbers the stores of data afresh when it saves."""
    names = [side.related("customXml") for side in versions[:2]]
    if not any(name in each for each in names):
        return False
    ours, theirs = (
        sorted(filter(None, (_content(versions, side, n).get("xml") for n in stores)))
        for side, stores in zip(versions[:2], names, strict=True)
    )
    return ours == theirs


def _without(content: dict[str, str], name: str) -> dict[str, str]:
    return {key: value for key, value in content.items() if key != name}


def _settings(before: Document, after: Document) -> Iterator[Edit]:
    if before.protection != after.protection:
        was, now = PROTECTION_NAMES[before.protection], PROTECTION_NAMES[after.protection]
        summary = f"The document's protection changed from {was} to {now}."
        yield Edit("setting", "the document's protection", summary, was, now)
    if before.tracks_by_choice != after.tracks_by_choice:
        yield TRACKING_ON if after.tracks_by_choice else TRACKING_OFF


def _content(versions: Versions, document: Document, name: str) -> dict[str, str]:
    """What a part says that no story does, by name. It is empty if the part is absent."""
    part = document.parts.get(name)
    if part is None:
        return {}
    root = part.tree
    if root is None:
        return {"bytes": part.data.decode("latin-1")}
    canon = Canon(document, name, resaved=versions.resaved)
    if name in document.story_parts():  # A page's colour is all that is not in a story.
        background = canon.of(xml.child(root, W + "background"))
        return {"background": background} if background else {}
    if root.tag == _SOURCES and not len(root):
        return {}
    wanted = _wanted(document, name)
    if wanted is None and xml.local(root.tag) not in _STAMPS:
        return {"xml": canon.of(root)} if len(root) or not name.startswith("docProps/") else {}
    content: dict[str, str] = {}
    for child in root:
        label = xml.local(child.tag)
        is_blank = name.startswith("docProps/") and not len(child) and not child.text
        if not is_blank and label not in _ignored(document, name, root) and xml.is_on(child):
            content[label] = content.get(label, "") + canon.of(child)
    return content


def _wanted(document: Document, name: str) -> set[str] | None:
    if name in document.related("settings"):
        return _ALL_THAT_MATTERS["settings"]
    return _ALL_THAT_MATTERS["app"] if name == "docProps/app.xml" else None


def _ignored(document: Document, name: str, *roots: Element) -> set[str]:
    if (wanted := _wanted(document, name)) is None:
        return _STAMPS.get(xml.local(roots[0].tag), set())
    return {xml.local(child.tag) for root in roots for child in root} - wanted


def _main_type(document: Document) -> str | None:
    """Whether it is a document or a template, with macros or without."""
    types = document.parts[package.CONTENT_TYPES].root
    stated = {
        each.get("PartName") or each.get("Extension"): each.get("ContentType") for each in types
    }
    return stated.get(f"/{document.main}") or stated.get("xml")


def _describe(versions: Versions, name: str) -> Iterator[Edit]:
    old, new = versions.before.parts.get(name), versions.after.parts.get(name)
    is_data = name.startswith("docProps/") or name in versions.after.related("customXml")
    kind: Kind = "data" if is_data else "part"
    if is_data and old and new and old.tree is not None and new.tree is not None:
        stamps = _ignored(versions.after, name, old.tree, new.tree)
        ours, theirs = _values(old.tree, stamps), _values(new.tree, stamps)
        changed = [path for path in ours | theirs if ours.get(path, "") != theirs.get(path, "")]
        for path in changed:
            was, now = ours.get(path, ""), theirs.get(path, "")
            summary = (
                f"The stored value {path} in {name} changed "
                f"from “{excerpt(was)}” to “{excerpt(now)}”."
            )
            yield Edit(kind, name, summary, was, now)
        if changed:
            return
    what = "was changed" if old and new else "was added" if new else "was removed"
    is_setting = name in versions.after.related("settings")
    doubtful = versions.resaved and not is_setting and not (is_data and old)
    yield Edit(kind, name, f"The part {name} {what}.", doubtful=doubtful, is_removal=not new)


def _values(root: Element, ignored: set[str]) -> dict[str, str]:
    """Each leaf's text and each attribute, by a path without namespaces."""
    found: dict[str, str] = {}

    def walk(node: Element, path: str) -> None:
        found.update({f"{path}/@{xml.local(str(k))}": str(v) for k, v in node.items()})
        if not len(node):
            found[path] = node.text or ""
        seen: dict[str, int] = {}
        for child in node:
            name = xml.local(child.tag)
            seen[name] = seen.get(name, 0) + 1
            if name not in ignored:
                walk(child, f"{path}/{name}" + (f"[{seen[name]}]" if seen[name] > 1 else ""))

    walk(root, xml.local(root.tag))
    return found
