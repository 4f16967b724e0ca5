"""What an email reads as, whichever format held it."""

import re
from collections.abc import Mapping, Sequence

from mootbox.kit import File, InputError
from mootbox_legal.documents import markup
from mootbox_legal.documents.html_text import decode_labelled, read_html
from mootbox_legal.documents.markup import Attached, Contents

HEADERS = ("From", "To", "Cc", "Bcc", "Date", "Subject")
DEEPEST = 20
"""Of messages forwarded inside one another."""
_LARGEST_LOGO = 25_000


class Letter:
    """A message that is being put together."""

    def __init__(self, name: str, show_changes: bool) -> None:
        self.name, self.show_changes = name, show_changes
        self.attachments: list[File | Attached] = []
        self._texts: list[str] = []
        self._gaps: list[str] = []

    def add_bytes(self, data: bytes, charset: str | None, *, is_html: bool) -> None:
        try:
            text = decode_labelled(data, self.name, charset)
        except InputError:
            self.add_unread("text in an unknown encoding")
        else:
            self.add_text(text, is_html=is_html)

    def add_text(self, text: str, *, is_html: bool = False) -> None:
        if is_html:
            text = read_html(text, self.name, show_changes=self.show_changes, is_mail=True).text
        self._texts.append(markup.tidy("\n".join(line.rstrip() for line in text.splitlines())))

    def add_unread(self, what: str) -> None:
        self._texts.append(markup.unread(what))
        self._gaps.append(f"{what} is not read")

    def attach(self, name: str, data: bytes, *, is_inline_picture: bool) -> None:
        if not is_inline_picture:
            self.attachments.append(File(markup.one_line(re.split(r"[/\\]", name)[-1]), data))
        elif len(data) > _LARGEST_LOGO:
            self.add_unread("a picture in the message")

    @property
    def has_text(self) -> bool:
        return any(self._texts)

    def contents(self, headers: Mapping[str, str]) -> Contents:
        values = {name: markup.one_line(headers.get(name, "")) for name in HEADERS}
        values["Attachments"] = "; ".join(each.name for each in self.attachments)
        head = "\n".join(f"{name}: {value}" for name, value in values.items() if value)
        text = markup.paragraphs([head, *self._texts])
        return Contents(text, values["Subject"], self._gaps, self.attachments)


def addresses(people: Sequence[tuple[str, str]]) -> str:
    return "; ".join(
        f"{name} <{address}>" if name and address not in name else name or address
        for name, address in people
        if name or address
    )
