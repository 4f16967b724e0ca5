"""Cuts a text into passages short enough to embed."""

import re
from collections.abc import Iterator

# MiniLM reads 256 tokens, which is about this much legal text with a title before it.
CHUNK_SIZE = 900
_BREAKS = tuple(re.compile(pattern) for pattern in (r"\n\s*\n", r"\n", r"[.;:?!][\"”’)]* ", r"\s"))
_CONTENT = re.compile(r"\S")


def chunk_spans(text: str, size: int = CHUNK_SIZE) -> Iterator[tuple[int, int]]:
    """Spans that cover all the text's words, each ending at the best break within `size`."""
    position = 0
    while content := _CONTENT.search(text, position):
        start = content.start()
        position = len(text) if len(text) - start <= size else _break(text, start, size)
        yield start, start + len(text[start:position].rstrip())


def _break(text: str, start: int, size: int) -> int:
    for pattern in _BREAKS:
        if ends := [
            match.end() for match in pattern.finditer(text, start + size // 3, start + size)
        ]:
            return ends[-1]
    return start + size
