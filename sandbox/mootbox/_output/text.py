"""Keeps other people's text as text on a terminal."""

import io
import os
import re
import shlex
import subprocess
import sys

from mootbox._session.secrets import redacted

# Control characters but for tab and newline, and the marks that reorder text on screen.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey instead of showing."""
    return _UNSAFE.sub(
        lambda match: match[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n")
    )


def note(text: str) -> None:
    """Tell the user, on standard error."""
    print(printable(redacted(text)), file=sys.stderr)


def command_line(words: list[str]) -> str:
    """Quoted as this system's shell wants them."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def tolerate_any_encoding() -> None:
    """A Windows pipe cannot encode every character, and that must not cost a verdict."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
