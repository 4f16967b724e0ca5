"""The names of the real API, as names.txt lists them."""

from functools import cache
from importlib.resources import files

from mootbox_word.editing.new_content import invalid


@cache
def listed() -> dict[str, list[str]]:
    text = files(__package__).joinpath("names.txt").read_text(encoding="utf-8")
    lines = (line for line in text.replace("\n ", " ").splitlines() if not line.startswith("#"))
    return {heading: names.split() for heading, _, names in (x.partition(":") for x in lines)}


def one_of(given: str, *accepted: str) -> str:
    """Word takes an enum's value in any case."""
    for value in accepted:
        if value.lower() == given.lower():
            return value
    shown = ", ".join(accepted[:12]) + ", …" * (len(accepted) > 12)
    raise invalid(f"{given[:80]!r} is not accepted here. Use one of {shown}.")


def enum_value(enum: str, given: str) -> str:
    return one_of(given, *listed()[f"enum {enum}"])
