"""Sources, their chunks, and the index that ranks them."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from mootbox_legal.retrieval.chunking import chunk_spans
from mootbox_legal.retrieval.stores import KeptStore, exact_scores

# Up to this many chunks are ranked whole; more get an approximate index, built once and kept.
RANKED_WHOLE = 2000
_DECIMALS = 3


@dataclass(frozen=True)
class Source:
    """A document to search. Its title, if it has one, is embedded with each of its chunks."""

    id: str
    text: str
    title: str = ""


@dataclass(frozen=True)
class Chunk:
    """A passage of a source, cited as "id#number"."""

    source: Source
    number: int
    start: int
    end: int

    @property
    def id(self) -> str:
        return f"{self.source.id}#{self.number}"

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @cached_property
    def embedded_text(self) -> str:
        return f"{self.source.title}\n{self.text}".strip()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.embedded_text.encode("utf-8", "replace")).hexdigest()[:32]


@dataclass(frozen=True)
class Hit:
    """A chunk and its cosine similarity to the query."""

    chunk: Chunk
    score: float


class Index:
    """Read-only, so sessions share one. Nothing is embedded until the first search."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._chunks = [chunk for source in sources for chunk in chunks_of(source)]

    def search(
        self,
        query: str,
        *,
        among: Collection[str] | None = None,
        limit: int | None = 5,
        per_source: int | None = None,
    ) -> list[Hit]:
        """The nearest chunks, however far: a caller that wants a threshold applies its own.

        `among` keeps the sources with these ids, and `per_source` caps the hits from any one. With
        `limit=None`, every chunk is returned, or the nearest few hundred of over `RANKED_WHOLE`.
        """
        chunks = [each for each in self._chunks if among is None or each.source.id in among]
        score = exact_scores if len(chunks) <= RANKED_WHOLE else self._kept.scores
        scores = score(query, _texts(chunks))
        ranked = sorted(
            (
                Hit(chunk, round(scores[chunk.digest], _DECIMALS))
                for chunk in chunks
                if chunk.digest in scores
            ),
            key=lambda hit: (-hit.score, hit.chunk.source.id, hit.chunk.number),
        )
        hits: list[Hit] = []
        taken: dict[str, int] = {}
        for hit in ranked:
            source_id = hit.chunk.source.id
            taken[source_id] = taken.get(source_id, 0) + 1
            if per_source is None or taken[source_id] <= per_source:
                hits.append(hit)
        return hits[:limit]

    @cached_property
    def _kept(self) -> KeptStore:
        return KeptStore(_texts(self._chunks))


def _texts(chunks: Iterable[Chunk]) -> dict[str, str]:
    return {chunk.digest: chunk.embedded_text for chunk in chunks}


@lru_cache(maxsize=8192)
def chunks_of(source: Source) -> tuple[Chunk, ...]:
    """A source's passages, numbered from 1."""
    spans = chunk_spans(source.text)
    return tuple(Chunk(source, number, *span) for number, span in enumerate(spans, start=1))


def index_of(sources: Iterable[Source]) -> Index:
    """The index of these sources, shared with every other session that has the same ones."""
    return _index_of(tuple(sources))


_index_of = lru_cache(maxsize=32)(Index)
