"""The two Chroma stores behind a search. Both are given texts by their digests."""

import hashlib
import os
import shutil
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mootbox.kit import cache_dir, track
from mootbox_legal.retrieval.vectors import VECTOR_SPACE, embed_query, vectors_of

if TYPE_CHECKING:
    from chromadb.api import ClientAPI
    from chromadb.api.models.Collection import Collection

_BATCH = 1000
_CANDIDATES = 200
_SCRATCH_SIZE = 6000
_REMEMBERED_QUERIES = 512
_KEPT_FOR_SECONDS = 30 * 24 * 3600

_lock = threading.RLock()
_chroma_process: int | None = None


def _chroma_is_usable() -> bool:
    """Chroma hangs in the forked child of a process that has used it."""
    return _chroma_process in (None, os.getpid())


def _load_model_and_chroma(query: str) -> None:
    """Side by side: loading the model is mostly native work, and importing Chroma is not."""
    import_module("numpy")  # both need it, and two threads cannot safely import it at once
    with ThreadPoolExecutor(1) as pool:
        pool.submit(import_module, "chromadb")
        embed_query(query)


def _client(folder: Path | str) -> "ClientAPI":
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


def _exact(query: str, texts: dict[str, str]) -> dict[str, float]:
    if not texts:
        return {}
    return dict(zip(texts, (vectors_of(texts) @ embed_query(query)).tolist(), strict=True))


class ScratchStore:
    """One collection for all of a process's small indexes, gone when the process ends.

    A query names the vectors that it may see, so sessions cannot affect each other, and a
    thousand subsets of one corpus cost no more than the corpus. It has a folder of its own
    because Chroma's in-memory clients share their state, with the agent's too.
    """

    def __init__(self) -> None:
        self._opened: tuple[tempfile.TemporaryDirectory[str], ClientAPI] | None = None
        self._held: set[str] = set()
        self._scores: dict[str, dict[str, float]] = {}

    def scores(self, query: str, passages: dict[str, str]) -> dict[str, float]:
        """The score of every one of the passages, by digest."""
        with _lock:
            if len(self._scores) > _REMEMBERED_QUERIES:
                self._scores.clear()
            known = self._scores.setdefault(query, {})
            texts = {key: text for key, text in passages.items() if key not in known}
            if texts and _chroma_is_usable():
                if self._opened is None:
                    _load_model_and_chroma(query)
                known |= _nearest(self._holding(texts), query, len(texts), list(texts))
            # Chroma's graph search can miss a vector, and a different one in each process.
            known |= _exact(query, {key: text for key, text in texts.items() if key not in known})
            return {key: known[key] for key in passages}

    def _holding(self, texts: dict[str, str]) -> "Collection":
        if self._opened is None:
            folder = tempfile.TemporaryDirectory(prefix="mootbox-", ignore_cleanup_errors=True)
            self._opened = folder, _client(folder.name)
        client = self._opened[1]
        if len(self._held | texts.keys()) > _SCRATCH_SIZE:
            client.delete_collection("chunks")
            self._held.clear()
        collection = _collection(client)
        if new := {key: text for key, text in texts.items() if key not in self._held}:
            collection.add(list(new), vectors_of(new))
            self._held.update(new)
        return collection


class KeptStore:
    """A large index on disk. Two builds would rank differently, so there is only ever one."""

    def __init__(self, passages: dict[str, str]) -> None:
        self._texts = dict(sorted(passages.items()))
        self._collection: Collection | None = None

    def scores(self, query: str, passages: dict[str, str]) -> dict[str, float]:
        """The scores of the nearest of the passages, by digest."""
        with _lock:
            if not _chroma_is_usable():
                return _exact(query, passages)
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
