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
_STAMPS = {
    "coreProperties": {"created", "modified", "lastModifiedBy", "lastPrinted", "revision"},
    "Properties": {
        *("TotalTime", "Pages", "Words", "Characters", "CharactersWithSpaces", "Lines"),
        *("Paragraphs", "Application", "AppVersion"),
    },
    "settings": {"docId", "trackRevisions"},
}
# Parts that Word makes or rewrites for itself whenever it saves.
_HOUSEKEEPING = re.compile(
    r"fontTable|webSettings|people|stylesWithEffects|comments(Ids|Extensible)|thumbnail|/theme/"
    r"|/glossary/|docProps/app|itemProps|\.rels$|Content_Types"
)
_THREAD_PARTS = re.compile(r"comments(Extended|Ids|Extensible)\d*\.xml$")
_SETTINGS_THAT_MATTER = {"documentProtection", "writeProtection", "docVars"}


def part_edits(versions: Versions) -> Iterator[Edit]:
    before, after = versions.before, versions.after
    yield from _settings(before, after)
    for name in {**before.parts, **after.parts}:
        old, new = before.parts.get(name), after.parts.get(name)
        if old and new and (old is new or old.data == new.data):
            continue
        if _THREAD_PARTS.search(name):
            continue
        if versions.resaved and _HOUSEKEEPING.search(name):
            continue
        ours, theirs = _content(versions, before, name), _content(versions, after, name)
        if versions.resaved and name in before.related("styles"):
            theirs = {style: theirs.get(style, "") for style in ours}  # Word adds built-in styles.
        if name in after.related("settings") and before.protection != after.protection:
            ours, theirs = (_without(side, "documentProtection") for side in (ours, theirs))
        if ours != theirs:
            yield from _describe(versions, name)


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
        is_renamed = versions.resaved and "/media/" in name  # Its story compares its bytes.
        return {} if is_renamed else {"bytes": part.data.decode("latin-1")}
    shared = versions.before.parts.keys() & versions.after.parts.keys()
    if name == package.CONTENT_TYPES:
        return _content_types(root, shared)
    if name.endswith(".rels"):
        source = name.removesuffix(".rels").replace("_rels/", "")
        links = package.relationships(document.parts, source).values()
        kept = (x for x in links if x.target in shared or x.target not in document.parts)
        return {link.target: link.kind for link in kept}
    canon = Canon(document, name, resaved=versions.resaved)
    if name in document.story_parts():
        return {} if versions.resaved else _around_stories(document, canon, root)
    kind = xml.local(root.tag)
    if versions.resaved and kind == "styles":
        return {each.get(W + "styleId", ""): _looks(canon, each) for each in root.iter(W + "style")}
    if kind not in _STAMPS or not name.startswith(("docProps/", *document.related("settings"))):
        return {"xml": canon.of(root)}
    content: dict[str, str] = {}
    for child in root:
        label = xml.local(child.tag)
        ignored = versions.resaved and kind == "settings" and label not in _SETTINGS_THAT_MATTER
        is_blank = kind != "settings" and not len(child) and not child.text
        if not (ignored or is_blank or label in _STAMPS[kind]) and (form := canon.of(child)):
            content[label] = content.get(label, "") + form
    return content


def _looks(canon: Canon, style: Element) -> str:
    return "".join(map(canon.of, style.iterchildren(xml.PPR, xml.RPR)))


def _around_stories(document: Document, canon: Canon, root: Element) -> dict[str, str]:
    """The rest of a part that holds stories, such as a page's background or a note's separator."""
    roots = {story.root for story in document.stories.values()}
    rest = "" if root in roots else "".join(canon.of(each) for each in root if each not in roots)
    return {"rest": rest} if rest else {}


def _content_types(types: Element, parts: set[str]) -> dict[str, str]:
    stated = {each.get("PartName") or each.get("Extension", "").lower(): each for each in types}

    def type_of(part: str) -> str:
        entry = stated.get(f"/{part}", stated.get(part.rpartition(".")[2].lower()))
        if entry is None or part == package.CONTENT_TYPES:
            return ""
        return entry.get("ContentType", "")

    return {part: type_of(part) for part in parts}


def _describe(versions: Versions, name: str) -> Iterator[Edit]:
    old, new = versions.before.parts.get(name), versions.after.parts.get(name)
    is_data = name.startswith("docProps/") or name in versions.after.related("customXml")
    kind: Kind = "data" if is_data else "part"
    if is_data and old and new and old.tree is not None and new.tree is not None:
        stamps = _STAMPS.get(xml.local(new.tree.tag), set())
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
    yield Edit(kind, name, f"The part {name} {what}.", doubtful=doubtful)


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
