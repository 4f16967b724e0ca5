"""Files and folders as values: read once, named by their content, never written back."""

import hashlib
import json
import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, Self

from pydantic_core import CoreSchema, core_schema

from mootbox.kit._errors import InputError
from mootbox.kit._limits import LIMITS, mebibytes
from mootbox.kit._text import well_formed

_BUILTIN = "builtin:"
_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx", "icon\r"}


@cache
def builtin_dir(name: str) -> Path:
    """`scenarios` or `fixtures`: at the top of a checkout, or inside the package of a wheel."""
    package = Path(__file__).resolve().parents[1]
    return package.parents[1] / name if _in_checkout(package) else package / "_builtin" / name


def _in_checkout(package: Path) -> bool:
    return package.parent.name == "sandbox" and (package.parents[1] / "scenarios").is_dir()


def locate(path: str | os.PathLike[str], base: Path = Path()) -> Path:
    text = os.fspath(path)
    if text.startswith(_BUILTIN):
        return builtin_dir("fixtures") / text.removeprefix(_BUILTIN)
    if "\0" in text:
        raise InputError(f"{text!r} cannot be a path.")
    # Unlike Path's, this leaves Word's "~$name.docx" alone.
    text = os.path.expanduser(text)  # noqa: PTH111
    # A path that was typed on Windows or macOS may be spelt otherwise on this disk.
    respelt = (unicodedata.normalize(form, text.replace("\\", "/")) for form in ("NFC", "NFD"))
    spellings = (base / each for each in dict.fromkeys((text, *respelt)))
    return next(filter(os.path.exists, spellings), base / text)


@dataclass(frozen=True)
class Origin:
    """Pydantic's validation context: where the files that a value names come from."""

    base: Path = Path()
    bases: Mapping[str, Path] = field(default_factory=dict)
    """Per field, for settings that were written in different places."""
    blob: Callable[[str, str], "File"] | None = None
    """Fetches a stored file by name and digest. Stored data may name no other file."""


class _Stored:
    """Lets pydantic read a path or a stored reference, and write a reference."""

    name: str

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        raise NotImplementedError

    @classmethod
    def _fetch(cls, name: str, digest: str, blob: Callable[[str, str], "File"]) -> Self:
        raise NotImplementedError

    def _files(self) -> list["File"]:
        """What must be stored for this value; a reference names the first."""
        raise NotImplementedError

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: Any, _handler: Any) -> CoreSchema:
        def validate(value: Any, info: core_schema.ValidationInfo) -> Any:
            origin = info.context or Origin()
            if isinstance(value, cls):
                return value
            if origin.blob and isinstance(value, dict) and set(value) == {"name", "sha256"}:
                return cls._fetch(str(value["name"]), str(value["sha256"]), origin.blob)
            if not isinstance(value, str | os.PathLike) or not os.fspath(value):
                raise ValueError(f"expected the path of a {cls.__name__.lower()}")
            if origin.blob and not os.fspath(value).startswith(_BUILTIN):
                raise ValueError("a saved run can only name files that it stores")
            try:
                return cls.read(locate(value, origin.bases.get(info.field_name or "", origin.base)))
            except InputError as error:
                raise ValueError(str(error)) from error

        def serialise(value: _Stored, info: core_schema.SerializationInfo) -> dict[str, str]:
            files = value._files()
            if isinstance(info.context, list):  # the caller collects what it has to store
                info.context.extend(files)
            return {"name": value.name, "sha256": files[0].digest}

        return core_schema.with_info_plain_validator_function(
            validate,
            serialization=core_schema.plain_serializer_function_ser_schema(
                serialise, info_arg=True
            ),
        )

    @classmethod
    def __get_pydantic_json_schema__(cls, _schema: Any, handler: Any) -> dict[str, Any]:
        if handler.mode == "validation":
            return {"type": "string", "format": "path"}
        digest = {"type": "string", "pattern": "^[0-9a-f]{64}$"}
        properties = {"name": {"type": "string"}, "sha256": digest}
        return {"type": "object", "properties": properties, "required": list(properties)}


@dataclass(frozen=True)
class File(_Stored):
    """A name and bytes. It is hashable, so a parse can be cached with `functools.lru_cache`."""

    name: str
    data: bytes = field(repr=False)
    is_builtin: bool = field(default=False, compare=False, repr=False)
    """Whether it was read from Mootbox's own scenarios or fixtures, whose text is UTF-8."""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def suffix(self) -> str:
        """The extension in lower case, with its dot."""
        return PurePosixPath(self.name).suffix.lower()

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Read a path, or a fixture such as `builtin:word/services-agreement.docx`."""
        source = locate(path)
        try:
            if source.is_dir():
                raise InputError(f"{source} is a folder, not a file.")
            with source.open("rb") as stream:
                # A pipe or a device reports no size, so the read is bounded as well.
                size = os.fstat(stream.fileno()).st_size
                data = (
                    b"" if size > LIMITS.file_bytes else stream.read(size or LIMITS.file_bytes + 1)
                )
        except FileNotFoundError as error:
            raise InputError(f"{source}: no such file (not found).") from error
        except OSError as error:
            raise InputError(f"Cannot read {source}: {error.strerror}.") from error
        if max(size, len(data)) > LIMITS.file_bytes:
            raise InputError(f"{source} is larger than the limit, {mebibytes(LIMITS.file_bytes)}.")
        is_builtin = any(source.is_relative_to(builtin_dir(n)) for n in ("scenarios", "fixtures"))
        return cls(_portable(source.name), data, is_builtin)

    @classmethod
    def _fetch(cls, name: str, digest: str, blob: Callable[[str, str], "File"]) -> Any:
        return blob(_require_relative(name), digest)

    def _files(self) -> list["File"]:
        return [self]


class Folder(_Stored, Mapping[str, File]):
    """Files by relative name with forward slashes, sorted. It is hashable by content."""

    def __init__(self, name: str, files: Iterable[File]) -> None:
        self.name = name
        self._by_name = {file.name: file for file in sorted(files, key=lambda file: file.name)}

    def __getitem__(self, name: str) -> File:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Folder) and (self.name, self.digest) == (other.name, other.digest)

    def __repr__(self) -> str:
        return f"Folder({self.name!r}, {len(self)} files)"

    @property
    def digest(self) -> str:
        return self._listing.digest

    @cached_property
    def _listing(self) -> File:
        digests = {name: file.digest for name, file in self._by_name.items()}
        return File("listing.json", json.dumps(digests, indent=1).encode())

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        """Read a tree, leaving out hidden files and what Word, macOS and Windows drop into it."""
        root = locate(path)
        try:
            paths = _paths_under(root)
        except OSError as error:
            raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from error
        files = (File(_portable(p.relative_to(root).as_posix()), File.read(p).data) for p in paths)
        return cls(_portable(root.resolve().name), files)

    @classmethod
    def _fetch(cls, name: str, digest: str, blob: Callable[[str, str], File]) -> Self:
        listing = json.loads(blob("listing.json", digest).data)
        files = (File._fetch(entry, stored, blob) for entry, stored in listing.items())
        return cls(_require_relative(name), files)

    def _files(self) -> list[File]:
        return [self._listing, *self._by_name.values()]


def _paths_under(root: Path) -> list[Path]:
    if not root.is_dir():
        problem = "is a file, not a folder" if root.exists() else "is no folder (not found)"
        raise InputError(f"{root} {problem}.")
    paths, size = [], 0
    for file in _walk(root, 0):
        paths.append(file)
        size += file.stat().st_size
        if len(paths) > LIMITS.folder_files or size > LIMITS.folder_bytes:
            raise InputError(
                f"{root} is past the limit of {LIMITS.folder_files:,} files "
                f"or {mebibytes(LIMITS.folder_bytes)}."
            )
    return paths


def _walk(root: Path, depth: int) -> Iterator[Path]:
    if depth > LIMITS.data_depth:
        raise InputError(f"{root} is nested deeper than the limit, {LIMITS.data_depth}.")
    for entry in root.iterdir():
        if entry.name.startswith((".", "~$")) or entry.name.casefold() in _CLUTTER:
            continue
        if entry.is_file():
            yield entry
        elif entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry, depth + 1)


def _portable(name: str) -> str:
    """macOS stores accents decomposed; a name must be the same on every system."""
    return unicodedata.normalize("NFC", well_formed(name))


def _require_relative(name: str) -> str:
    path = PureWindowsPath(name)
    if path.anchor or ".." in path.parts:
        raise ValueError(f"the stored name {name!r} leads out of its folder")
    return name
