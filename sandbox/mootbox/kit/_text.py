"""Text as people save it, and text in messages."""

import difflib
import re
from collections.abc import Iterable
from contextlib import suppress

from mootbox.kit._errors import InputError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WESTERN = "cp1252"
# Windows-1252 decodes nearly any bytes, and no library tells it from another alphabet's code page
# without misreading short Western text. So what it garbled is refused: a run of accented letters
# and signs, or the pairs of UTF-8 in a file of mixed encodings.
_GARBLED = re.compile("[À-ÿ„†‡ˆ‰Š‹ŒŽ¡-¦¨-ª¬-µ¸-º¼-¿]{4}|[ÂÃ][¡-¿]|â€")
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode_text(data: bytes, name: str, *, declared: str | None = None) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252. A BOM is dropped; line ends are kept.

    `declared` is the code page that a web page or an email names. It takes Windows-1252's place.
    """
    import chardet

    legacy, where = declared or _WESTERN, name
    with suppress(ValueError, LookupError):  # not that encoding after all, or no encoding's name
        found = chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings=(*_UNICODE, legacy),
            no_match_encoding=legacy,
            compat_names=False,
        )["encoding"]
        text = data.decode(found or "utf-8-sig")
        if found == _WESTERN and (garbled := _GARBLED.search(text)):
            line = text.count("\n", 0, garbled.start()) + 1
            where = f"{name}, line {line}: this"
        elif "\0" not in text:
            return text
    raise InputError(f"{where} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def well_formed(text: str) -> str:
    """Replace lone surrogates, which JSON can spell but no file can hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def did_you_mean(name: str, choices: Iterable[str]) -> str:
    """A sentence that gives the nearest valid name, or lists the valid ones."""
    by_folded = {choice.casefold(): choice for choice in choices}
    if not by_folded:
        return "There are none to choose from."
    if nearest := difflib.get_close_matches(name[:200].casefold(), by_folded, n=1):
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    return f"Choose from: {listed(sorted(by_folded.values()), 20, 'or')}."


def listed(names: Iterable[str], most: int = 6, joint: str = "and") -> str:
    """As "Ohio, Utah and 3 more"."""
    shown = list(names)
    if len(shown) > most + 1:
        shown[most:] = [f"{len(shown) - most} more"]
    return f" {joint} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def excerpt(text: str, length: int = 160) -> str:
    """The text on one line, ending in an ellipsis where it was cut."""
    line = " ".join(text.split(maxsplit=length))
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def first_paragraph(text: str) -> str:
    return " ".join(text.split("\n\n")[0].split())
