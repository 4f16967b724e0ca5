"""Sets text as filings do, and makes a folder of it."""

import csv
import io
import textwrap
from collections.abc import Iterable, Mapping, Sequence

from mootbox.kit import File, Folder

LAYOUTS = ("plain", "wrapped", "page break")


def lay_out(text: str, layout: str) -> str:
    """In short lines, and now and then across two pages."""
    if layout == "plain":
        return text
    wrap = textwrap.TextWrapper(72, break_long_words=False, break_on_hyphens=False).wrap
    lines = [line for paragraph in text.split("\n") for line in wrap(paragraph) or [""]]
    if layout == "page break" and len(lines) > 2:
        lines.insert(2, "\n- 7 -\n")
    return "\n".join(lines)


def with_truth(texts: Mapping[str, str], rows: Iterable[Sequence[object]]) -> Folder:
    truth = io.StringIO()
    csv.writer(truth, lineterminator="\n").writerows(rows)
    files = {**texts, "truth.csv": truth.getvalue()}
    return Folder("agreements", (File(name, text.encode()) for name, text in files.items()))
