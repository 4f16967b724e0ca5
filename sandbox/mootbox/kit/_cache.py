"""Where derived data is kept, and how any file is written."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mootbox.kit._errors import InputError

_SECONDS_BETWEEN_TRIES = (0.01, 0.05, 0.2, 0.75) if sys.platform == "win32" else ()


def cache_dir(name: str) -> Path:
    """A folder of the user's cache, which `MOOTBOX_CACHE` moves. Anything in it can be deleted."""
    root = os.environ.get("MOOTBOX_CACHE")
    if not root:
        from platformdirs import user_cache_dir

        root = user_cache_dir("mootbox", appauthor=False)
    folder = Path(root, name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot create the cache folder {folder}: {error.strerror}. "
            "Set MOOTBOX_CACHE to a folder that you can write to."
        ) from error
    return folder


def write_atomically(path: Path, data: bytes) -> None:
    """Write so that a reader, or a process killed half way, never leaves part of a file."""
    partial = path.with_name(f".{os.getpid()}-{threading.get_ident()}.partial")
    try:
        partial.write_bytes(data)
        _replace(partial, path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """A disk's refusal is the user's to mend."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def _replace(partial: Path, path: Path) -> None:
    """Windows refuses while either file is open, as it briefly is to a reader or a scanner."""
    for seconds in _SECONDS_BETWEEN_TRIES:
        try:
            partial.replace(path)
        except PermissionError:
            time.sleep(seconds)
        else:
            return
    partial.replace(path)
