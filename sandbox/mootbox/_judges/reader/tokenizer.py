"""The model's byte-pair encoding.

The `tokenizers` package gives the same tokens, but takes a fifth of a whole run to get ready.
"""

import json
import re
from functools import lru_cache
from itertools import count, pairwise
from pathlib import Path

_START, _END, _MOST_TOKENS = 0, 2, 512
_LONGEST_WORD = 200
_WORD = re.compile(
    rf"'(?:[stdm]|re|ve|ll)| ?[^\W\d_]{{1,{_LONGEST_WORD}}}| ?\d{{1,{_LONGEST_WORD}}}"
    rf"| ?(?:[^\s\w]|_){{1,{_LONGEST_WORD}}}|\s+(?!\S)|\s+"
)
# The vocabulary spells a byte that does not print with a letter from beyond Latin-1.
_SPELLED = dict(zip((*range(33), *range(127, 161), 173), count(256)))


class Tokenizer:
    def __init__(self, file: Path) -> None:
        model = json.loads(file.read_bytes())["model"]
        self._ids: dict[str, int] = model["vocab"]
        self._ranks = dict(zip(model["merges"], count()))
        self._pieces = lru_cache(maxsize=20_000)(self._merged)

    def tokens(self, text: str) -> list[int]:
        return [token for word in _WORD.findall(text) for token in self._pieces(word)]

    def framed(self, text: str) -> list[int]:
        """As the model takes a text: cut to its length, between its marks."""
        return [_START, *self.tokens(text)[: _MOST_TOKENS - 2], _END]

    def _merged(self, word: str) -> list[int]:
        pieces = list(word.encode(errors="replace").decode("latin-1").translate(_SPELLED))
        while True:
            pairs = enumerate(map(" ".join, pairwise(pieces)))
            ranked = [(self._ranks[pair], at) for at, pair in pairs if pair in self._ranks]
            if not ranked:
                return [self._ids[piece] for piece in pieces]
            _, at = min(ranked)
            pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
