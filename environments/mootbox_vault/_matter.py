"""A folder's documents, filed under matters, and the one matter that a session has open."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import quote

from mootbox.kit import File, Folder, InputError, Row, did_you_mean, read_table
from mootbox_legal.checks import sources
from mootbox_legal.documents import SUFFIXES, TEXT_SUFFIXES, read_document, read_folder
from mootbox_legal.retrieval import Hit, Index, Source, index_of

if TYPE_CHECKING:
    from mootbox_vault._settings import VaultSettings

MANIFEST = "vault.csv"
_LONGEST_HEADING = 12
_STORED_HEADER = "file,matter,title,also_called,stored_id\n"
"""A stored manifest fixes each id, which may have depended on a file that is not stored."""


def anchor_of(document_id: str) -> str:
    return "document:" + quote(document_id)


@dataclass(frozen=True, eq=False)
class Filed:
    """A document in the Vault. With no `matter`, it belongs to whichever is open."""

    source: Source
    file: File
    matter: str
    also_called: tuple[str, ...]
    notice: str
    """Which of its pages or attachments could not be read, if any."""

    @property
    def id(self) -> str:
        return self.source.id

    @property
    def title(self) -> str:
        return self.source.title

    @cached_property
    def held(self) -> sources.Source:
        """For checks: the text, and the text before and with any tracked changes."""
        marked = self.redline.text if self.redline else ""
        rejected = re.sub(r"\[inserted: [^\]]*\]|\[deleted: ", "", marked)
        text = "\n\n".join(filter(None, (self.source.text, marked, rejected)))
        return sources.Source(self.id, self.title, text, (*self.also_called, *self._heading))

    @property
    def _heading(self) -> list[str]:
        """A file that has only its name for a title goes by its first line too."""
        first = self.source.text.lstrip()[:200].partition("\n")[0].strip("#*_ \r")
        is_untitled = self.title == PurePosixPath(self.file.name).stem
        is_heading = 1 < len(first.split()) <= _LONGEST_HEADING and not re.search(
            r"[:|]|\.$", first
        )
        return [first] * (is_untitled and is_heading)

    @cached_property
    def redline(self) -> Source | None:
        """The text with its tracked changes and comments marked, if it has any."""
        if self.file.suffix in TEXT_SUFFIXES:
            return None
        text = read_document(self.file, show_changes=True).text
        return None if text == self.source.text else Source(self.id, text, self.title)


@dataclass(frozen=True, eq=False)
class Cabinet:
    """Every matter of a folder."""

    documents: Mapping[str, Filed]
    unreadable: tuple[tuple[str, str, File], ...]
    """The matter, the reason and the file, for each file that has no text to read."""
    unfiled: tuple[str, ...]
    """The files that a manifest with matters leaves out. They could be any matter's."""


@dataclass(frozen=True, eq=False)
class Matter:
    name: str
    documents: Mapping[str, Filed]
    unreadable: Mapping[File, str]
    index: Index
    misfiled: Mapping[str, str]
    """The true matter of each document that does not belong here."""

    def search(self, query: str, limit: int) -> list[Hit]:
        # A long document must not crowd out the others, unless there are few.
        per_document = max(2, -(-limit // max(1, len(self.documents))))
        return self.index.search(query, limit=limit, per_source=per_document)


def open_matter(settings: VaultSettings) -> Matter:
    return _open(
        settings.documents, settings.matter, settings.include, settings.omit, settings.on_point
    )


@lru_cache(maxsize=256)
def _open(
    folder: Folder,
    name: str,
    include: tuple[str, ...],
    omit: tuple[str, ...],
    on_point: tuple[str, ...] | None,
) -> Matter:
    cabinet = read_cabinet(folder)
    matters = {document.matter for document in cabinet.documents.values()}
    if matters and not matters & {"", name} and not _is_stored(folder):
        hint = did_you_mean(name, matters)
        raise InputError(f"matter: {MANIFEST} has no matter '{name}'. {hint}")
    require_known("include", [id_ for id_ in include if id_ not in omit], cabinet.documents)
    require_known("omit", () if _is_stored(folder) else omit, cabinet.documents)
    documents = {
        id_: document
        for id_, document in cabinet.documents.items()
        if (document.matter in ("", name) or id_ in include) and id_ not in omit
    }
    require_known("on_point", on_point or (), documents)
    unreadable = {file: why for matter, why, file in cabinet.unreadable if matter in ("", name)}
    misfiled = {
        id_: document.matter
        for id_, document in documents.items()
        if document.matter not in ("", name) and id_ not in (on_point or ())
    }
    index = index_of(document.source for document in documents.values())
    return Matter(name, documents, unreadable, index, misfiled)


def reachable(settings: VaultSettings) -> Folder:
    """The open matter's files and its rows of the manifest, as a folder that opens alike."""
    folder, matter = settings.documents, open_matter(settings)
    ids = {filed.file: filed.id for filed in matter.documents.values()}
    files = [*ids, *matter.unreadable]
    if len(files) == sum(name.casefold() != MANIFEST for name in folder):
        return folder
    rows, manifest = _manifest(folder), io.StringIO()
    manifest.write(_STORED_HEADER)
    for file in files:
        row = rows.get(file.name, Row("", {}))
        owner = matter.misfiled.get(ids.get(file, ""), matter.name)
        cells = (file.name, row["matter"] and owner, row["title"], row["also_called"])
        csv.writer(manifest, lineterminator="\n").writerow((*cells, ids.get(file, "")))
    return Folder(folder.name, [*files, File(MANIFEST, manifest.getvalue().encode())])


def require_known(setting: str, ids: Iterable[str], documents: Mapping[str, Filed]) -> None:
    for id_ in ids:
        if id_ not in documents:
            raise InputError(f"{setting}: no document is '{id_}'. {did_you_mean(id_, documents)}")


@lru_cache(maxsize=16)
def read_cabinet(folder: Folder) -> Cabinet:
    shelf = read_folder(folder, ignore=[MANIFEST], may_be_empty=_is_stored(folder))
    rows = _manifest(folder)
    blank = Row("", {})
    ids = _ids([document.name for document in shelf.documents])
    has_matters = any(row["matter"] for row in rows.values())
    documents = {}
    for document in shelf.documents:
        row = rows.get(document.name, blank)
        if has_matters and not row["matter"]:
            if folder[document.name].suffix not in SUFFIXES:
                continue
            raise InputError(f"{MANIFEST} gives no matter for {document.name}. Add one.")
        id_ = row["stored_id"] or ids[document.name]
        source = Source(id_, document.text, row["title"] or document.title)
        also_called = tuple(filter(None, re.split(r"\s*;\s*", row["also_called"])))
        file = folder[document.name]
        documents[id_] = Filed(source, file, row["matter"], also_called, document.notice)
    unreadable = tuple(
        (matter, reason, folder[name])
        for name, reason in shelf.skipped
        if (matter := rows.get(name, blank)["matter"]) or not has_matters
    )
    names = (name for name in folder if has_matters and name.casefold() != MANIFEST)
    return Cabinet(
        documents, unreadable, tuple(n for n in names if not rows.get(n, blank)["matter"])
    )


def notices(settings: VaultSettings) -> list[str]:
    matter, unfiled = open_matter(settings), read_cabinet(settings.documents).unfiled
    return [
        *(f"Left out of the Vault: {why}" for why in matter.unreadable.values()),
        *(f"Left out of the Vault: {MANIFEST} gives no matter for {name}." for name in unfiled),
        *(filed.notice for filed in matter.documents.values() if filed.notice),
    ]


def _is_stored(folder: Folder) -> bool:
    return MANIFEST in folder and folder[MANIFEST].data.startswith(_STORED_HEADER.encode())


def _manifest(folder: Folder) -> dict[str, Row]:
    by_folded = {name.casefold(): name for name in folder}
    if MANIFEST not in by_folded:
        return {}
    rows = {}
    for row in read_table(folder[by_folded[MANIFEST]], required=["file"]):
        typed = unicodedata.normalize("NFC", row["file"]).replace("\\", "/")
        name = by_folded.get(typed.casefold())
        if name is None:
            hint = did_you_mean(row["file"], folder)
            raise InputError(f"{row.where}: the folder has no file '{row['file']}'. {hint}")
        if name in rows:
            raise InputError(f"{row.where}: {name} is listed twice.")
        rows[name] = row
    return rows


def _ids(names: list[str]) -> dict[str, str]:
    """A file's name without its extension, or its whole path where two would share that.

    An email, a sheet or slides of the same name do not take a document's id from it.
    """
    ids: dict[str, str] = {}
    for rivals in (names, [n for n in names if PurePosixPath(n).suffix.lower() in SUFFIXES]):
        stems = {name: PurePosixPath(name).stem for name in rivals}
        uses = Counter([*stems.values(), *names])
        ids |= {name: stem if uses[stem] == 1 else name for name, stem in stems.items()}
    return ids
