"""`mootbox report`."""

import argparse
import os
import sys
import webbrowser
from pathlib import Path

from mootbox._output.text import note, printable
from mootbox._report import save
from mootbox._report.exports import as_csv, as_junit, as_markdown
from mootbox._report.page import as_html
from mootbox._report.run import Run, side_by_side
from mootbox._session.store import REPORT_NAME, RunFolder
from mootbox.kit import InputError

_FORMATS = {
    "html": (REPORT_NAME, as_html),
    "junit": ("junit.xml", as_junit),
    "csv": ("results.csv", as_csv),
    "markdown": ("summary.md", as_markdown),
}
_BY_SUFFIX = {Path(name).suffix: kind for kind, (name, _) in _FORMATS.items()} | {".htm": "html"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs", nargs="+", type=Path, metavar="RUN", help="several are shown side by side"
    )
    parser.add_argument(
        "--format", choices=list(_FORMATS), help="default: by the ending of --out, or else html"
    )
    parser.add_argument(
        "--out",
        metavar="FILE",
        help="a file, a folder, or - for standard output (default: the run's folder)",
    )
    parser.add_argument(
        "--grading", metavar="N", help="which of the run's gradings (default: the newest)"
    )
    parser.add_argument(
        "--labels",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="apply a review that the report exported; give it again for each reviewer",
    )
    parser.add_argument("--open", action="store_true", help="open it in the browser")
    parser.epilog = "Exit status: 0 written, whatever the verdicts; 2 bad input."


def main(arguments: argparse.Namespace) -> int:
    labels = arguments.labels
    for path in arguments.runs:
        if path.suffix == ".jsonl":
            raise InputError(f"{path} is not a run's folder. For a review, write --labels {path}.")
    if labels and len(arguments.runs) > 1:
        raise InputError("Labels belong to one run, so --labels takes one RUN.")
    runs = [Run(RunFolder.open(root), arguments.grading, labels) for root in arguments.runs]
    side_by_side(runs)
    for run in runs:
        if run.unfinished:
            note(run.unfinished)
    out = Path(arguments.out) if arguments.out else None
    is_folder = out is None or out.is_dir() or arguments.out.endswith(("/", os.sep))
    kind = arguments.format or _format_of(None if is_folder else out)
    name, write = _FORMATS[kind]
    if out == Path("-"):
        # As bytes, so that neither the console's encoding nor its line ends alter the file.
        sys.stdout.flush()
        sys.stdout.buffer.write(write(runs).encode(errors="replace"))
        return 0
    if labels or len(runs) > 1:  # the run keeps its own report
        name = f"{'reviewed' if labels else 'side-by-side'}{Path(name).suffix}"
    out = out or runs[0].folder.root
    if any(run.holds(out) for run in runs):
        raise InputError(f"{out} is part of the run, which is never rewritten.")
    if out.resolve() in map(Path.resolve, labels):
        raise InputError(f"{out} holds the labels, and is never rewritten.")
    # Without the mark, Excel reads a CSV file in the system's legacy encoding.
    mark = "\ufeff" if kind == "csv" else ""
    path = save(out / name if is_folder else out, mark + write(runs))
    print(printable(str(path)))
    if arguments.open:
        webbrowser.open(path.resolve().as_uri())
    return 0


def _format_of(out: Path | None) -> str:
    if out is None or not out.suffix:
        return "html"
    if out.suffix.lower() not in _BY_SUFFIX:
        raise InputError(
            f"Cannot tell the format of {out}. End it in .html, .xml, .csv or .md, or add --format."
        )
    return _BY_SUFFIX[out.suffix.lower()]
