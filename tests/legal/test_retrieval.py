import json
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mootbox.kit import embed
from mootbox_legal.retrieval import Index, Source, stores, vectors
from mootbox_legal.retrieval import index as retrieval
from mootbox_legal.retrieval.chunking import chunk_spans

SOURCES = [
    Source("lease", "The tenant pays rent monthly for the warehouse."),
    Source("veil", "The owner is liable as the company's alter ego."),
    Source("twin", "The owner is liable as the company's alter ego."),
    Source("will", "I leave my house to my daughter."),
]
QUERY = "piercing the corporate veil"


def ids(hits):
    return [hit.chunk.source.id for hit in hits]


@pytest.fixture
def embedded(monkeypatch, tmp_path):
    """Empty caches, and the list of the passages that get embedded."""
    texts = []

    def cache_dir(name):
        (tmp_path / name).mkdir(exist_ok=True)
        return tmp_path / name

    monkeypatch.setattr(vectors, "cache_dir", cache_dir)
    monkeypatch.setattr(stores, "cache_dir", cache_dir)
    vectors.embed_query(QUERY), vectors.embed_query("")
    monkeypatch.setattr(vectors, "embed", lambda new, *label: texts.extend(new) or embed(new))
    stores._known_scores.cache_clear()
    return texts


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.text("ab .\n\r", max_size=200), st.integers(3, 40))
def test_chunks_are_short_and_lose_nothing(text, size):
    chunks = [text[start:end] for start, end in chunk_spans(text, size)]
    assert all(0 < len(chunk) <= size for chunk in chunks)
    assert "".join("".join(chunks).split()) == "".join(text.split())


def test_search_is_by_meaning_and_ties_go_by_id():
    hits = Index(SOURCES).search(QUERY, limit=None)
    assert ids(hits)[:2] == ["twin", "veil"]
    query, passage = embed([QUERY, SOURCES[1].text])
    assert hits[0].score == pytest.approx(float(query @ passage), abs=1e-3)
    assert hits == Index(reversed(SOURCES)).search(QUERY, limit=None)


def test_filters_and_other_indexes_keep_sources_apart():
    index = Index(SOURCES)
    assert ids(index.search(QUERY, among=["lease", "veil"])) == ["veil", "lease"]
    assert ids(index.search(QUERY, among=["will"])) == ["will"]
    assert index.search(QUERY, among=[]) == []
    assert ids(Index(SOURCES[:1]).search(QUERY)) == ["lease"]


def test_subsets_cost_no_embedding_and_leave_no_index(embedded, tmp_path):
    Index(SOURCES).search(QUERY)
    stores._known_scores.cache_clear()
    for source in SOURCES:
        assert ids(Index([source]).search(QUERY)) == [source.id]
    assert len(embedded) == 3
    assert [path.name for path in tmp_path.iterdir()] == ["vectors"]


def test_a_large_index_is_built_once_and_ranks_alike(embedded, tmp_path, monkeypatch, capsys):
    whole = Index(SOURCES).search(QUERY)
    monkeypatch.setattr(retrieval, "RANKED_WHOLE", 1)
    assert Index(SOURCES).search(QUERY) == whole
    assert "Indexing 3 passages" in capsys.readouterr().err
    assert ids(Index(SOURCES).search(QUERY, among=["lease", "veil"])) == ["veil", "lease"]
    assert "Indexing" not in capsys.readouterr().err
    assert len(list(tmp_path.glob("indexes/*/complete"))) == 1


SEARCH = """
import json, os
from mootbox_legal.retrieval import index as retrieval
retrieval.RANKED_WHOLE = 1
index = retrieval.Index(retrieval.Source(str(n), f"Clause {n} on rent.") for n in range(20))
def search(query):
    return [(hit.chunk.id, hit.score) for hit in index.search(query)]
hits = search("rent")
if hasattr(os, "fork"):
    if not os.fork():
        os._exit([id for id, _ in search("rent")] != [id for id, _ in hits])
    assert os.wait()[1] == 0
print(json.dumps(hits))
"""


def test_processes_that_start_at_once_or_fork_get_the_same_hits(tmp_path):
    environment = {**os.environ, "MOOTBOX_CACHE": str(tmp_path)}
    command = [sys.executable, "-c", SEARCH]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    processes = [subprocess.Popen(command, env=environment, **pipes) for _ in range(2)]
    try:
        outputs = [process.communicate(timeout=120) for process in processes]
    finally:
        for process in processes:
            process.kill()
    first, second = (json.loads(out) for out, _ in outputs)
    assert first == second != []
    assert sum(b"Indexing" in err for _, err in outputs) == 1
