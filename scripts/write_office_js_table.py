"""Writes the table of members in docs/office-js.md. A test fails when it is out of date."""

import re
from pathlib import Path

from mootbox_word.officejs import api

PAGE = Path(__file__).resolve().parents[1] / "docs" / "office-js.md"


def _table() -> str:
    classes = {name: each for name, each in api.classes().items() if name != "Common"}
    rows, whole, counts = [], [], [0, 0]
    for name, members in classes.items():
        usual = [each for each in members.values() if each.since != "later"]
        missing = [each.name for each in usual if each.is_missing]
        later = [m.name for m in members.values() if m.since == "later" and not m.is_missing]
        counts = [counts[0] + len(usual) - len(missing), counts[1] + len(usual)]
        if missing or later:
            rows.append(f"| {name} | {', '.join(missing)} | {', '.join(later)} |")
        elif usual and not name.endswith("Collection"):
            whole.append(name)
    return "\n".join(
        [
            f"The runtime has {counts[0]} of the {counts[1]} members of WordApi 1.1 to 1.6.",
            f"These classes, and all collections, have all of theirs: {', '.join(whole)}.",
            "",
            "| Class | Missing from 1.1 to 1.6 | Present from later sets |",
            "| --- | --- | --- |",
            *rows,
        ]
    )


def with_table(manual: str) -> str:
    return re.sub(r"(?s)(?<=<!-- generated -->\n).*?(?=\n<!-- end -->)", lambda _: _table(), manual)


if __name__ == "__main__":
    PAGE.write_bytes(with_table(PAGE.read_text(encoding="utf-8")).encode())
