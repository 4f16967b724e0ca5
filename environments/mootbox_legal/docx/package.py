"""The zip container: immutable parts, parsed when first needed and shared between versions."""

from __future__ import annotations

import io
import posixpath
import zipfile
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from mootbox.kit import File, read_zip
from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import Element

CONTENT_TYPES = "[Content_Types].xml"
RELATIONSHIPS_URI = "http://schemas.openxmlformats.org/package/2006/relationships"


class Part:
    """One file of the package. Its tree is shared: an edit works on a copy."""

    def __init__(self, data: bytes | None) -> None:
        if data is not None:
            self.data = data
        self.strict = False

    @classmethod
    def of(cls, root: Element, *, strict: bool) -> Part:
        part = cls(None)
        part.root, part.strict = root, strict
        return part

    @cached_property
    def data(self) -> bytes:
        return xml.serialise(self.root, strict=self.strict)

    @cached_property
    def root(self) -> Element:
        root = xml.parse(self.data)
        self.strict = xml.is_strict(root)
        return xml.from_strict(root) if self.strict else root

    @cached_property
    def tree(self) -> Element | None:
        """The root, or None for a part that is not XML."""
        try:
            return self.root
        except xml.XmlError:
            return None


class Relationship(NamedTuple):
    kind: str
    target: str
    """A part's name, or the address of something outside the package."""


def relationships_name(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def relationships(parts: Mapping[str, Part], source: str) -> dict[str, Relationship]:
    """What a part points to, by id. The package's own have the source ""."""
    part = parts.get(relationships_name(source))
    if part is None or part.tree is None:
        return {}
    found = {}
    for entry in part.tree:
        target = entry.get("Target", "")
        if entry.get("TargetMode") != "External":
            path = posixpath.join("/", posixpath.dirname(source), target.replace("\\", "/"))
            target = _part_name(parts, posixpath.normpath(path).lstrip("/"))
        found[entry.get("Id", "")] = Relationship(entry.get("Type", "").rpartition("/")[2], target)
    return found


def _part_name(parts: Mapping[str, Part], target: str) -> str:
    if target in parts:
        return target
    wanted = unquote(target).lower()
    return next((name for name in parts if unquote(name).lower() == wanted), target)


def unpack(file: File) -> dict[str, Part]:
    return {name.replace("\\", "/"): Part(data) for name, data in read_zip(file).items()}


def pack(parts: Mapping[str, Part]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, part in parts.items():
            # Pictures and embedded files are compressed already.
            is_xml = name.endswith((".xml", ".rels"))
            method = zipfile.ZIP_DEFLATED if is_xml else zipfile.ZIP_STORED
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0
            archive.writestr(entry, part.data, method, compresslevel=1)
    return buffer.getvalue()
