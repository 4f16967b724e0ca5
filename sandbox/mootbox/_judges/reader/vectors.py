"""The encoder's vectors, worked out once. Those of example sentences are kept on disk."""

import hashlib
import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from mootbox._judges.reader.encoder import DIMENSIONS, Floats, encoder
from mootbox._judges.reader.model import MODEL
from mootbox.kit import cache_dir, track

_BATCH_CHARACTERS = 2500
_SLOW_FROM_BATCHES = 10
_MOST_REMEMBERED = 2048
_recent: OrderedDict[str, bytes] = OrderedDict()
_libraries = cache(ThreadpoolController)
_one_at_a_time = threading.Lock()


def vectors(texts: Sequence[str], *, keep: bool) -> Floats:
    with _one_at_a_time:
        found = {text: _recent[text] for text in texts if text in _recent}
        if keep:
            found |= _load([text for text in texts if text not in found])
        batches = list(_batches([text for text in dict.fromkeys(texts) if text not in found]))
        slow = len(batches) >= _SLOW_FROM_BATCHES
        for batch in track(batches, "Reading sentences") if slow else batches:
            # On little work, more threads mostly spin, and on a busy machine they slow it down.
            with _libraries().limit(limits=None if slow else 1, user_api="blas"):
                rows = encoder().encode(batch).astype(np.float16)
            fresh = {text: row.tobytes() for text, row in zip(batch, rows, strict=True)}
            found |= fresh
            if keep:
                _save(fresh)
        for text, vector in found.items():
            _recent[text] = vector
            _recent.move_to_end(text)
        while len(_recent) > _MOST_REMEMBERED:
            _recent.popitem(last=False)
    packed = np.frombuffer(b"".join(found[text] for text in texts), np.float16)
    return packed.reshape(len(texts), DIMENSIONS).astype(np.float32)


def _batches(texts: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    for text in texts:
        batch.append(text)
        if sum(map(len, batch)) >= _BATCH_CHARACTERS:
            yield batch
            batch = []
    if batch:
        yield batch


def _database() -> sqlite3.Connection:
    database = sqlite3.connect(
        cache_dir("reader") / f"{MODEL.name}-{DIMENSIONS}.sqlite", timeout=30
    )
    database.execute("PRAGMA synchronous = OFF")
    database.execute("CREATE TABLE IF NOT EXISTS vectors (digest BLOB PRIMARY KEY, vector BLOB)")
    return database


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def _load(texts: list[str]) -> dict[str, bytes]:
    query = "SELECT vector FROM vectors WHERE digest = ?"
    if texts:
        # A damaged cache costs time, and nothing else.
        with suppress(sqlite3.Error), closing(_database()) as database:
            rows = {text: database.execute(query, (_digest(text),)).fetchone() for text in texts}
            return {text: row[0] for text, row in rows.items() if row}
    return {}


def _save(fresh: dict[str, bytes]) -> None:
    rows = [(_digest(text), vector) for text, vector in fresh.items()]
    with suppress(sqlite3.Error), closing(_database()) as database, database:
        database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
