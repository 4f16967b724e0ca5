"""Colours as add-ins and HTML write them."""

from mootbox_word.editing.new_content import invalid

HIGHLIGHTS = dict(
    pair.split("=")
    for pair in """yellow=FFFF00 green=00FF00 cyan=00FFFF magenta=FF00FF blue=0000FF red=FF0000
    darkBlue=000080 darkCyan=008080 darkGreen=008000 darkMagenta=800080 darkRed=800000
    darkYellow=808000 darkGray=808080 lightGray=C0C0C0 black=000000 white=FFFFFF""".split()  # noqa: SIM905
)


def parsed(color: str) -> str | None:
    """Six hexadecimal digits."""
    from tinycss2.color3 import RGBA, parse_color

    found = parse_color(color) or parse_color(f"#{color}")
    if not isinstance(found, RGBA) or not found.alpha:
        return None
    return "".join(f"{round(255 * min(max(part, 0), 1)):02X}" for part in found[:3])


def required(color: str) -> str:
    if (digits := parsed(color)) is None:
        raise invalid(f"{color[:80]!r} is not a colour. Write it as #RRGGBB.")
    return digits


def nearest_highlight(color: str) -> str:
    """The file has sixteen highlights, and Word on the desktop takes the nearest."""
    wanted = bytes.fromhex("FF00FF" if color.lower() == "pink" else required(color))

    def distance(name: str) -> int:
        theirs = bytes.fromhex(HIGHLIGHTS[name])
        return sum((a - b) ** 2 for a, b in zip(theirs, wanted, strict=True))

    return min(HIGHLIGHTS, key=distance)
