"""Scores passages against a query: every one exactly, or the nearest of many through Chroma."""

import hashlib
import os
import shutil
import threading
import time
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mootbox.kit import cache_dir, track
from mootbox_legal.retrieval.vectors import VECTOR_SPACE, embed_query, vectors_of

if TYPE_CHECKING:
    from chromadb.api import ClientAPI
    from chromadb.api.models.Collection import Collection

_BATCH = 1000
_CANDIDATES = 200
_KEPT_FOR_SECONDS = 30 * 24 * 3600

_lock = threading.RLock()
_chroma_process: int | None = None


def _chroma_is_usable() -> bool:
    """Chroma hangs in the forked child of a process that has used it."""
    return _chroma_process in (None, os.getpid())


def _client(folder: Path) -> "ClientAPI":
    global _chroma_process
    import chromadb
    from chromadb.config import Settings

    _chroma_process = os.getpid()
    # The explicit implementation keeps a user's .env from pointing this at a server.
    settings = Settings(
        anonymized_telemetry=False, chroma_api_impl="chromadb.api.rust.RustBindingsAPI"
    )
    return chromadb.PersistentClient(str(folder), settings)


def _collection(client: "ClientAPI") -> "Collection":
    return client.get_or_create_collection(
        "chunks",
        embedding_function=None,
        configuration={"hnsw": {"space": "cosine", "ef_search": 2 * _CANDIDATES}},
    )


def _nearest(
    collection: "Collection", query: str, count: int, ids: list[str] | None
) -> dict[str, float]:
    found: Any = collection.query(
        embed_query(query), ids=ids, n_results=count, include=["distances"]
    )
    pairs = zip(found["ids"][0], found["distances"][0], strict=True)
    return {digest: 1 - distance for digest, distance in pairs}


@lru_cache(maxsize=512)
def _known_scores(query: str) -> dict[str, float]:
    return {}


def exact_scores(query: str, passages: dict[str, str]) -> dict[str, float]:
    """The score of every one of the passages, by digest."""
    with _lock:
        known = _known_scores(query)
        if new := {digest: text for digest, text in passages.items() if digest not in known}:
            # Row by row, so that a score does not depend on what is scored beside it.
            scores = (vectors_of(new) * embed_query(query)).sum(axis=1, dtype=float)
            known |= zip(new, scores.tolist(), strict=True)
        return {digest: known[digest] for digest in passages}


class KeptStore:
    """A large index on disk. Two builds would rank differently, so there is only ever one."""

    def __init__(self, passages: dict[str, str]) -> None:
        self._texts = dict(sorted(passages.items()))
        self._collection: Collection | None = None

    def scores(self, query: str, passages: dict[str, str]) -> dict[str, float]:
        """The scores of the nearest of the passages, by digest."""
        with _lock:
            if not _chroma_is_usable():
                return exact_scores(query, passages)
            if self._collection is None:
                self._collection = self._open()
            if len(passages) == len(self._texts):
                return _nearest(self._collection, query, _CANDIDATES, None)
            # Asking for more and dropping some is several times faster than Chroma's filter.
            count = _CANDIDATES * len(self._texts) // len(passages)
            nearest = _nearest(self._collection, query, count, None)
            scores = {digest: score for digest, score in nearest.items() if digest in passages}
            if len(scores) >= _CANDIDATES // 4:
                return scores
            return _nearest(self._collection, query, _CANDIDATES, sorted(passages))

    def _open(self) -> "Collection":
        from filelock import FileLock

        home = cache_dir("indexes")
        name = hashlib.sha256(" ".join([VECTOR_SPACE, *self._texts]).encode()).hexdigest()[:32]
        folder = home / name
        with FileLock(home / f"{name}.lock"):
            complete = (folder / "complete").exists()
            if not complete:
                _remove_unused(home)
                shutil.rmtree(folder, ignore_errors=True)
            collection = _collection(_client(folder))
            if not complete:
                self._fill(collection)
            # The first query loads the graph and may write to it, so it runs under the lock.
            _nearest(collection, "", 1, None)
            (folder / "complete").touch()
        return collection

    def _fill(self, collection: "Collection") -> None:
        digests, vectors = list(self._texts), vectors_of(self._texts)
        for start in track(range(0, len(digests), _BATCH), f"Indexing {len(digests):,} passages"):
            collection.add(digests[start : start + _BATCH], vectors[start : start + _BATCH])


def _remove_unused(home: Path) -> None:
    for marker in home.glob("*/complete"):
        if time.time() - marker.stat().st_mtime > _KEPT_FOR_SECONDS:
            marker.unlink(missing_ok=True)
            shutil.rmtree(marker.parent, ignore_errors=True)
