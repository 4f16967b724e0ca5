"""Search by meaning over a set of documents.

    index = index_of([Source("memo", text, title="..."), ...])
    hits = index.search("alter ego", among={"memo"}, limit=5)

The same search always gives the same hits, ranked by rounded score and then by position.
"""

from mootbox_legal.retrieval.index import Chunk, Hit, Index, Source, chunks_of, index_of

__all__ = ["Chunk", "Hit", "Index", "Source", "chunks_of", "index_of"]
