"""`mootbox export`."""

import argparse
from pathlib import Path

from mootbox._cli import options
from mootbox._closed_products.handing_out import exported, write_files
from mootbox._output.text import printable

_MOST_LISTED = 12


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", help="a built-in id or a path")
    parser.add_argument("--out", type=Path, metavar="DIR", required=True, help="where to write")
    options.add_set_option(parser)
    options.add_checks_option(parser)


def main(arguments: argparse.Namespace) -> int:
    scenario = options.scenario_from(arguments.scenario, arguments.set)
    files = exported(scenario)
    write_files(files, arguments.out)
    for file in files[:_MOST_LISTED]:
        print(printable(str(arguments.out / file.name)))
    if len(files) > _MOST_LISTED:
        print(f"and {len(files) - _MOST_LISTED} more")
    same_world = " (with the same --set)" * bool(arguments.set)
    print(
        f"\nGive these to the product, and grade what comes back{same_world}:\n"
        f"  mootbox grade {printable(arguments.scenario)} --answer FILE [--after EDITED.docx]"
    )
    return 0
