"""The library that an agent searches: catalogues of authorities, and documents as they are."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from mootbox.kit import File, Folder, InputError, decode_text, did_you_mean
from mootbox_legal.documents import SUFFIXES, Document, Shelf, read_folder
from mootbox_legal.retrieval import Index, Source, index_of
from mootbox_legal.states import NAMES, mentions, postal_code

CATALOGUE_SUFFIX = ".authorities.json"
_NOT_STORED = "not-stored" + CATALOGUE_SUFFIX
"""In a stored corpus: the id, topic and state of each authority that was withheld."""


def require_state(name: str) -> str:
    """The postal code of a state, given by name or code."""
    if code := postal_code(name):
        return code
    raise ValueError(f"'{name}' is no state. {did_you_mean(name, NAMES.values())}")


StateCode = Annotated[str, AfterValidator(require_state)]


def _joined(text: Any) -> Any:
    """JSON has no long strings, so a text may be a list of its paragraphs."""
    is_list = isinstance(text, list) and all(isinstance(each, str) for each in text)
    return "\n\n".join(text) if is_list else text


class Authority(BaseModel):
    """One entry of a catalogue. The agent sees neither `topic` nor `value`."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    id: str = Field(min_length=1)
    title: str
    text: Annotated[str, BeforeValidator(_joined)] = Field(min_length=1)
    citation: str | None = None
    jurisdiction: StateCode | None = None
    place: str | None = None
    """The name of a jurisdiction that is no American state."""
    subject: str | None = None
    topic: str | None = None
    """The id of the question or issue that it is on. `withheld` takes a topic too."""
    value: float | str | None = None
    """A survey entry's answer: any text, "none", or a number of its question's unit."""
    verified: bool = True
    notes: tuple[str, ...] = ()
    """Court, history and the like, which reading shows and search does not."""

    @property
    def where(self) -> str | None:
        return self.place or NAMES.get(self.jurisdiction or "")


class _Catalogue(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    about: list[str] = []
    authorities: list[Authority]


@dataclass(frozen=True, eq=False)
class Library:
    """All that a folder holds, before any of it is withheld."""

    authorities: dict[str, Authority]
    skipped: tuple[tuple[str, str], ...]
    not_stored: frozenset[str]
    notices: tuple[str, ...]

    @cached_property
    def index(self) -> Index:
        return index_of(
            Source(item.id, item.text, f"{item.title}. {item.subject or ''}".strip())
            for item in self.authorities.values()
        )

    @cached_property
    def places(self) -> list[str]:
        return sorted({item.place for item in self.authorities.values() if item.place})


@lru_cache(maxsize=16)
def load_library(folder: Folder) -> Library:
    catalogues = [name for name in folder if name.lower().endswith(CATALOGUE_SUFFIX)]
    found = [item for name in catalogues for item in _read_catalogue(folder[name])]
    shelf = Shelf((), ())
    gone = _read_catalogue(folder[_NOT_STORED]) if _NOT_STORED in folder else []
    if not catalogues or gone or any(file.suffix in SUFFIXES for file in folder.values()):
        shelf = read_folder(folder, ignore=catalogues, may_be_empty=bool(gone))
        found += map(_as_authority, shelf.documents)
    authorities: dict[str, Authority] = {}
    for item in found:
        if authorities.setdefault(item.id, item) is not item:
            raise InputError(f"The corpus {folder.name} has two authorities with id '{item.id}'.")
    not_stored = frozenset(item.id for item in gone)
    return Library(authorities, shelf.skipped, not_stored, tuple(shelf.notices))


@lru_cache(maxsize=16)
def left_in(
    folder: Folder, withheld: tuple[str, ...], states: tuple[str, ...]
) -> Mapping[str, Authority]:
    """The authorities that are not withheld, by id."""
    library, gone = load_library(folder), set(withheld)
    known = {*library.authorities, *(a.topic for a in library.authorities.values() if a.topic)}
    for name in sorted(gone - known):
        hint = did_you_mean(name, known)
        raise InputError(f"withheld: the corpus has no authority or topic '{name}'. {hint}")
    left = {
        item.id: item
        for item in library.authorities.values()
        if item.id not in gone and item.topic not in gone and item.jurisdiction not in states
    }
    for name in sorted(library.not_stored & left.keys()):
        raise InputError(
            f"withheld: '{name}' was withheld when this corpus was stored, so its text is not "
            "here. Set `corpus` to the original folder."
        )
    return left


@lru_cache(maxsize=16)
def stored_corpus(folder: Folder, present: frozenset[str]) -> Folder:
    """Of the other authorities, grading needs to know only what kind is missing."""
    library = load_library(folder)
    gone = {item.id: item for item in library.authorities.values() if item.id not in present}
    if gone.keys() == library.not_stored:
        return folder
    stubs = (
        Authority(id=a.id, title="", text="Not stored.", topic=a.topic, jurisdiction=a.jurisdiction)
        for a in gone.values()
    )
    files = [_catalogue(_NOT_STORED, stubs)]
    for name, file in folder.items():
        if not name.lower().endswith(CATALOGUE_SUFFIX):
            files += [file] if name in present or name in dict(library.skipped) else []
        elif name != _NOT_STORED:
            files.append(_catalogue(name, (a for a in _read_catalogue(file) if a.id in present)))
    return Folder(folder.name, files)


def _catalogue(name: str, authorities: Iterable[Authority]) -> File:
    catalogue = _Catalogue(authorities=list(authorities))
    return File(name, catalogue.model_dump_json(indent=1, exclude_defaults=True).encode())


def describe(item: Authority) -> dict[str, Any]:
    """What an agent may know of an authority, besides its text."""
    return {
        "id": item.id,
        "title": item.title,
        "citation": item.citation,
        "jurisdiction": item.where,
        "subject": item.subject,
        "verified": item.verified,
    }


def _read_catalogue(file: File) -> list[Authority]:
    try:
        return _Catalogue.model_validate(json.loads(decode_text(file.data, file.name))).authorities
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "its top level"
        raise InputError(f"{file.name}, at {where}: {first['msg']}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file.name} is not valid JSON: {error}.") from error


def _as_authority(document: Document) -> Authority:
    """A user's file. Its state is that of its folder, or the one state in its name or title."""
    path = PurePosixPath(document.name)
    state = next(filter(None, map(postal_code, path.parts[:-1])), None)
    words = path.stem.replace("_", " ").replace("-", " ")
    for text in (words, document.title, " ".join(w.title() for w in words.split())):
        named = {mention.code for mention in mentions(text)}
        state = state or (named.pop() if len(named) == 1 else None)
    return Authority(id=document.name, title=document.title, text=document.text, jurisdiction=state)
