"""The bulk of a report. Each distinct value is stored once, and unpacked when it is opened."""

import base64
import hashlib
import json
import re
import zlib
from typing import Any

from pydantic_core import to_json

_PACK_BYTES = 1 << 20
_EFFORT = 3  # a third of the default's time, for a tenth more bytes
_BLOCK_END = re.compile(r"</(?:p|tr|li|div|details)>")
_BLOCKS_IN_A_PART = 8
_SHORTEST_CUT = 8000


def script_json(value: Any) -> str:
    """JSON that cannot end the script element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


class Pool:
    def __init__(self) -> None:
        self.starts = [0]
        """The number of each pack's first value."""
        self._numbers: dict[bytes, int] = {}
        self._packed: list[str] = []
        self._open: list[bytes] = []
        self._open_bytes = 0

    def add(self, value: Any) -> int:
        text = to_json(value, inf_nan_mode="strings")
        key = hashlib.sha256(text).digest()
        if key not in self._numbers:
            if self._open_bytes > _PACK_BYTES:
                self._close_pack()
            self._numbers[key] = len(self._numbers)
            self._open.append(text)
            self._open_bytes += len(text)
        return self._numbers[key]

    def add_html(self, html: str) -> list[int]:
        """In parts cut by their content, so that views of one long document share nearly all."""
        if len(html) < _SHORTEST_CUT:
            return [self.add(html)]
        parts, part_start, block_start = [], 0, 0
        for match in _BLOCK_END.finditer(html):
            block = html[block_start : match.end()].encode(errors="replace")
            block_start = match.end()
            if block_start - part_start > 1000 and zlib.crc32(block) % _BLOCKS_IN_A_PART == 0:
                parts.append(self.add(html[part_start:block_start]))
                part_start = block_start
        return [*parts, self.add(html[part_start:])]

    def _close_pack(self) -> None:
        packed = zlib.compress(b"[%s]" % b",".join(self._open), _EFFORT)
        self._packed.append(base64.b64encode(packed).decode())
        self.starts.append(len(self._numbers))
        self._open, self._open_bytes = [], 0

    def packs(self) -> list[str]:
        """Full packs are deflated. The last is plain JSON, so a small report can be searched."""
        return [*self._packed, f"[{b','.join(self._open).decode()}]".replace("<", "\\u003c")]
