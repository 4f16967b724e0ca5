"""Embeddings, kept by the digest of their text so that no passage is embedded twice."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING

from mootbox.kit import InputError, cache_dir, embed, track

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Names the cached vectors and indexes; it must change when the kit's model does.
VECTOR_SPACE = "all-MiniLM-L6-v2"
_BATCH = 50  # too few for `embed` to show a progress bar inside ours


@lru_cache(maxsize=256)
def embed_query(query: str) -> "NDArray[np.float32]":
    """Queries can be confidential and seldom recur, so they are not kept on disk."""
    vector: NDArray[np.float32] = embed([query])[0]
    return vector


def vectors_of(texts: Mapping[str, str]) -> "NDArray[np.float32]":
    """One row for each text, given by its digest."""
    import numpy as np

    with _cache() as cache:
        held = _held(cache, texts)
    missing = [digest for digest in texts if digest not in held]
    # In batches, so that an interrupted job keeps its work and other processes get a turn.
    batches = [missing[start : start + _BATCH] for start in range(0, len(missing), _BATCH)]
    description = f"Embedding {len(missing):,} passages"
    for batch in track(batches, description) if len(batches) > 1 else batches:
        with _cache() as cache:
            held |= _held(cache, batch)
            new = [digest for digest in batch if digest not in held]
            vectors = embed([texts[digest] for digest in new])
            rows = {digest: vector.tobytes() for digest, vector in zip(new, vectors, strict=True)}
            cache.executemany("INSERT INTO vectors VALUES (?, ?)", rows.items())
        held |= rows
    return np.stack([np.frombuffer(held[digest], np.float32) for digest in texts])


def _held(cache: sqlite3.Connection, digests: Iterable[str]) -> dict[str, bytes]:
    select = "SELECT digest, data FROM vectors WHERE digest = ?"
    return dict(row for digest in digests for row in cache.execute(select, (digest,)))


@contextmanager
def _cache() -> Iterator[sqlite3.Connection]:
    """One transaction. Processes that start together take turns, and find the work done."""
    from filelock import FileLock

    path = cache_dir("vectors") / f"{VECTOR_SPACE}.sqlite"
    try:
        with FileLock(path.with_suffix(".lock")), closing(sqlite3.connect(path)) as cache, cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (digest TEXT PRIMARY KEY, data BLOB)")
            yield cache
    except (sqlite3.Error, OSError) as error:
        raise InputError(
            f"The vector cache {path} cannot be used ({error}). Delete it, or set MOOTBOX_CACHE "
            "to a folder that you can write to."
        ) from error
