"""A run's folder. It holds all that its sessions need, and none of them is ever rewritten.

about.json            its time, commit and tags, and how many sessions it is to have
sessions/KEY.json     one for each session; keys sort in input order
grades/NNN/KEY.json   one folder for each grading of the run
blobs/SHA256.EXT      scenarios, inputs, truth, and documents before and after
"""

import json
import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, Self, TypeVar

from mootbox._scenario.model import Scenario
from mootbox._scenario.problems import validated
from mootbox._session import about
from mootbox._session.about import About
from mootbox._session.migration import migrated
from mootbox._session.model import FORMAT_VERSION, Grading, Result, Session, Stored
from mootbox.kit import File, InputError, write_atomically
from mootbox.kit._cache import writing

Saved = TypeVar("Saved", Session, Grading)
DEFAULT_PARENT = Path("mootbox-runs")
REPORT_NAME = "report.html"
MANIFEST_NAME = "run.json"
_ADDED = "_"


def session_key(index: int, session_id: str) -> str:
    """A file name that is safe on every system, whatever the id."""
    return f"{index:06d}-{re.sub(r'[^A-Za-z0-9]+', '-', session_id).strip('-')[:60]}"


def added_key(index: int, session_id: str) -> str:
    """For a session that no plan counted. Another process may take its number at the same time."""
    return f"{session_key(index, session_id)}{_ADDED}{secrets.token_hex(3)}"


@contextmanager
def exclusively(root: Path) -> Iterator[None]:
    """Two runs in one folder would overwrite each other's sessions. A dead one's lock is free."""
    from filelock import FileLock, Timeout

    lock = FileLock(root / ".lock", blocking=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise InputError(
            f"Another process is still running {root}. Wait for it, or choose another folder."
        ) from error
    except OSError as error:
        raise InputError(f"Cannot write a run to {root}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()


def _blob_name(name: str, digest: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{64}", digest):
        raise ValueError(f"{digest!r} is no SHA-256 digest")
    # The extension lets a person open a stored document with a double click.
    suffix = re.search(r"\.[a-z0-9]{1,8}$", name.lower())
    return digest + (suffix[0] if suffix else "")


class RunFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._written: set[tuple[str, str]] = set()
        self._stored = Stored(
            blob=lru_cache(maxsize=256)(self._read_blob),
            scenario=lru_cache(maxsize=32)(self._read_scenario),
        )

    @classmethod
    def create(
        cls,
        root: Path | None = None,
        *,
        reuse: bool = False,
        planned: int | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> Self:
        """A new run: in `root`, or in a fresh folder under `mootbox-runs`."""
        with _writing_a_run():
            root = root or _fresh_root()
            if not reuse and any((root / "sessions").glob("*.json")):
                raise InputError(
                    f"{root} already holds a run. Choose another folder, or go on with --resume."
                )
            folder = cls(root)
            for name in ("sessions", "grades", "blobs"):
                (root / name).mkdir(parents=True, exist_ok=True)
            is_new = not reuse or not ((root / about.NAME).exists() or folder.keys())
            if is_new or tags:
                facts = (About.now(planned) if is_new else folder.about()).tagged(tags or {})
                write_atomically(root / about.NAME, facts.model_dump_json(indent=1).encode())
        return folder

    @classmethod
    @contextmanager
    def claimed(cls, root: Path | None, **options: Any) -> Iterator["RunFolder"]:
        """`create`, for a command that numbers its sessions itself, and so must be alone there."""
        with _writing_a_run():
            root = root or _fresh_root()
        with exclusively(root):
            yield RunFolder(cls.create(root, **options).root.absolute())

    @classmethod
    def open(cls, root: Path) -> Self:
        if not (root / "sessions").is_dir():
            problem = "is not a run's folder" if root.exists() else "does not exist"
            raise InputError(f"{root} {problem}. `mootbox run` says where it saves a run.")
        return cls(root)

    def keys(self) -> list[str]:
        return sorted(path.stem for path in (self.root / "sessions").glob("*.json"))

    def about(self) -> About:
        path = self.root / about.NAME
        if path.exists():
            return validated(About, _read_json(path), str(path))
        # Format version 1 had no such file, and only `mootbox run` said what it set out to do.
        manifest, planned = self.root / MANIFEST_NAME, None
        if manifest.exists():
            with suppress(KeyError, TypeError):
                data = _read_json(manifest)
                planned = len(data["pairings"]) * int(data["repeat"])
        files = [*self.root.glob("sessions/*.json")] or [self.root]
        started = datetime.fromtimestamp(min(file.stat().st_mtime for file in files))
        return About(started=started.astimezone(), planned=planned)

    def missing(self) -> int:
        """How many of the sessions that it was to have are not there."""
        saved = sum(_ADDED not in key for key in self.keys())
        return max(0, (self.about().planned or 0) - saved)

    def unfinished(self) -> str | None:
        """What to tell whoever reads a run that was cut short. Such a run is never a pass."""
        if not (missing := self.missing()):
            return None
        return (
            f"The run {self.root.resolve().name} is unfinished: {missing} of its "
            f"{self.about().planned} sessions {'is' if missing == 1 else 'are'} missing."
        )

    def gradings(self) -> list[str]:
        """Oldest first."""
        return sorted(path.name for path in (self.root / "grades").glob("[0-9]*") if path.is_dir())

    def new_grading(self) -> str:
        return _claim(self.root / "grades", "{:03d}").name

    @property
    def report_path(self) -> Path:
        return self.root / REPORT_NAME

    def session_path(self, key: str) -> Path:
        return self.root / f"sessions/{key}.json"

    def grading_path(self, grading: str, key: str) -> Path:
        return self.root / f"grades/{grading}/{key}.json"

    def blob_path(self, file: File) -> Path:
        return self.root / "blobs" / _blob_name(file.name, file.digest)

    def save_session(self, key: str, session: Session) -> Path:
        return self._save(self.session_path(key), session)

    def save_grading(self, grading: str, key: str, grades: Grading) -> None:
        self._save(self.grading_path(grading, key), grades)

    def session(self, key: str) -> Session:
        return self.session_at(self.session_path(key))

    def session_at(self, path: Path) -> Session:
        return self._load(Session, path)

    def grades(self, key: str, grading: str) -> Grading | None:
        path = self.grading_path(grading, key)
        return self._load(Grading, path) if path.is_file() else None

    def result(self, key: str, grading: str | None = None) -> Result | None:
        """A session with the given grading, or with its newest; `None` if it has none."""
        for name in [grading] if grading else reversed(self.gradings()):
            if grades := self.grades(key, name):
                return Result(self.session(key), grades, self.session_path(key))
        return None

    def results(self, grading: str | None = None) -> Iterator[Result]:
        for key in self.keys():
            if result := self.result(key, grading):
                yield result
            else:
                raise InputError(f"{self.session_path(key)} has no grades. Run `mootbox grade`.")

    def _save(self, path: Path, value: Session | Grading) -> Path:
        named: list[File | Scenario] = []
        data = value.model_dump_json(indent=1, context=named).encode()
        with writing(path):
            # Blobs first, so that a saved session never names a file that is not there.
            for item in named:
                self._save_blobs(item)
            write_atomically(path, data)
        return path

    def _save_blobs(self, item: File | Scenario) -> None:
        files = item.files if isinstance(item, Scenario) else [item]
        if (name := (files[0].name, files[0].digest)) not in self._written:
            for file in files:
                if not self.blob_path(file).exists():
                    write_atomically(self.blob_path(file), file.data)
            self._written.add(name)

    def _load(self, kind: type[Saved], path: Path) -> Saved:
        return self.validated(kind, _read_json(path), path)

    def validated(self, kind: type[Saved], data: Any, path: Path) -> Saved:
        """The JSON of one of its files, whichever release saved it."""
        version = data.get("version") if isinstance(data, dict) else None
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise InputError(
                f"{path} is in format version {version}, and this Mootbox reads up to version "
                f"{FORMAT_VERSION}. Upgrade Mootbox to open it."
            )
        return validated(kind, migrated(data), str(path), self._stored)

    def _read_blob(self, name: str, digest: str) -> File:
        path = self.root / "blobs" / _blob_name(name, digest)
        if not path.is_file():
            raise InputError(f"{path} ({name}) is missing. Copy a run's folder whole.")
        file = File(name, File.read(path).data)
        if file.digest != digest:
            raise InputError(f"{path} ({name}) was altered after the run: its hash differs.")
        return file

    def _read_scenario(self, digest: str) -> Scenario:
        file = self._read_blob("scenario.json", digest)
        return validated(Scenario, json.loads(file.data), str(self.blob_path(file)), self._stored)


def _read_json(path: Path) -> Any:
    return json_of(read_saved(path), path)


def read_saved(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def json_of(data: bytes, path: Path) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged: it is not JSON ({error}).") from error


@contextmanager
def _writing_a_run() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        where = f" to {error.filename}" if error.filename else ""
        raise InputError(f"Cannot write a run{where}: {error.strerror}.") from error


def _fresh_root() -> Path:
    return _claim(DEFAULT_PARENT, f"{datetime.now():%Y%m%d-%H%M%S}-{{}}")


def _claim(parent: Path, pattern: str) -> Path:
    """Make the first numbered folder that no other process has made."""
    parent.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        try:
            (parent / pattern.format(number)).mkdir()
        except FileExistsError:
            continue
        break
    return parent / pattern.format(number)
