"""Runs for people to read: the HTML report, the exports, and the comparison of two runs."""

from pathlib import Path

from mootbox._report.page import as_html
from mootbox._report.run import Run
from mootbox._session.store import RunFolder
from mootbox.kit import write_atomically
from mootbox.kit._cache import writing


def write_report(folder: RunFolder) -> Path:
    """Write the HTML report into the run's folder, with each session's newest grades."""
    return save(folder.report_path, as_html([Run(folder)]))


def save(path: Path, text: str) -> Path:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text.encode(errors="replace"))
    return path
