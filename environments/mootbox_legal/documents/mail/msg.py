"""An Outlook message, which holds its properties in a compound file (MS-OXMSG)."""

import io
import struct
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from typing import Any

import compressed_rtf
import olefile

from mootbox.kit import File, InputError
from mootbox_legal.documents.html_text import decode_labelled
from mootbox_legal.documents.mail import eml
from mootbox_legal.documents.mail.letter import DEEPEST, Letter, addresses
from mootbox_legal.documents.mail.rtf import body_of
from mootbox_legal.documents.markup import Attached, Contents

_SUBJECT, _HEADERS, _BODY, _RTF, _HTML = 0x0037, 0x007D, 0x1000, 0x1009, 0x1013
_SENT, _DELIVERED, _CODE_PAGE, _HTML_CODE_PAGE = 0x0039, 0x0E06, 0x3FFD, 0x3FDE
_SENDER_NAMES, _SENDER_ADDRESSES = (0x0042, 0x0C1A), (0x5D02, 0x5D01, 0x0065, 0x0C1F)
_NAME, _ADDRESSES, _RECIPIENT_KIND = 0x3001, (0x39FE, 0x3003), 0x0C15
_DATA, _FILE_NAMES, _MIME_TYPE, _CONTENT_ID = 0x3701, (0x3707, 0x3704, _NAME), 0x370E, 0x3712
_RECIPIENTS = {"To": (1, 0x0E04), "Cc": (2, 0x0E03), "Bcc": (3, 0x0E02)}
"""The kind of recipient, and the property that lists their names."""
_CHARSETS = {65001: "utf-8", 20127: "ascii", 20866: "koi8-r", 50220: "iso2022-jp", 54936: "gb18030"}


class _Storage:
    """The properties of a message, a recipient or an attachment."""

    def __init__(self, ole: Any, node: Any, path: list[str], skip: int) -> None:
        self._ole, self._path = ole, path
        self._entries = {entry.name.upper(): entry for entry in node.kids}
        table = self._stream("__properties_version1.0")[skip:]
        rows = struct.iter_unpack("<HHIQ", table[: len(table) // 16 * 16])
        self.numbers = {id_: value % 2**32 if kind == 3 else value for kind, id_, _, value in rows}
        self.charset = _charset(self.numbers.get(_CODE_PAGE) or self.numbers.get(_HTML_CODE_PAGE))

    def data(self, id_: int) -> bytes:
        return self._stream(f"__substg1.0_{id_:04X}0102")

    def text(self, *ids: int) -> str:
        """The first of these properties that is set."""
        for id_ in ids:
            text = self._stream(f"__substg1.0_{id_:04X}001F").decode("utf-16-le", "replace")
            if narrow := self._stream(f"__substg1.0_{id_:04X}001E").rstrip(b"\0"):
                text = decode_labelled(narrow, "its text", self.charset)
            if text := text.rstrip("\0"):
                return text
        return ""

    def address(self, ids: tuple[int, ...]) -> str:
        """Exchange's own addresses are directory paths, which tell a reader nothing."""
        return next((text for text in map(self.text, ids) if "@" in text), "")

    def children(self, prefix: str, skip: int = 8) -> list["_Storage"]:
        found = [
            _Storage(self._ole, entry, [*self._path, entry.name], skip)
            for name, entry in sorted(self._entries.items())
            if name.startswith(prefix.upper()) and entry.entry_type == olefile.STGTY_STORAGE
        ]
        for child in found:
            child.charset = child.charset or self.charset
        return found

    def _stream(self, name: str) -> bytes:
        if name.upper() not in self._entries:
            return b""
        data = bytes(self._ole.openstream([*self._path, name]).read())
        if len(data) < self._entries[name.upper()].size:
            raise InputError("it is cut short")
        return data


def read_msg(file: File, *, show_changes: bool) -> Contents:
    if not file.data.startswith(olefile.MAGIC):  # other mail programs use this extension too
        return eml.read_eml(file, show_changes=show_changes)
    try:
        ole = olefile.OleFileIO(io.BytesIO(file.data))
        if not ole.exists("__properties_version1.0"):
            raise InputError("it holds no message")
        return _read(_Storage(ole, ole.root, [], 32), Letter(file.name, show_changes), 0)
    except Exception as error:  # on a damaged file these libraries raise exceptions of every kind
        cause = str(error).rstrip(".")
        raise InputError(
            f"{file.name} is an Outlook file that cannot be read ({cause})."
        ) from error


def _read(message: _Storage, letter: Letter, depth: int) -> Contents:
    _add_body(message, letter)
    for attachment in message.children("__attach_version1.0_"):
        name, data = attachment.text(*_FILE_NAMES), attachment.data(_DATA)
        kind = attachment.text(_MIME_TYPE).lower()
        inner = attachment.children(f"__substg1.0_{_DATA:04X}000D", skip=24)
        if inner and inner[0].numbers and depth < DEEPEST:
            contents = _read(inner[0], Letter(letter.name, letter.show_changes), depth + 1)
            letter.attachments.append(Attached(name or contents.title or "message", contents))
        elif kind == "multipart/signed":
            eml.add_part(eml.parse(data), letter, depth)
        elif "pkcs7-mime" in kind or name.endswith(".rpmsg"):
            letter.add_unread("encrypted or sealed content")
        elif not data:
            letter.add_unread(f"the linked or embedded {name or 'object'}")
        else:
            is_inline = kind.startswith("image/") and bool(attachment.text(_CONTENT_ID))
            letter.attach(name or "attachment", data, is_inline_picture=is_inline)
    return letter.contents(_headers(message, letter.name))


def _add_body(message: _Storage, letter: Letter) -> None:
    """HTML comes first, since only it shows a table or struck-out text."""
    if html := message.data(_HTML):
        letter.add_bytes(
            html.rstrip(b"\0"), _charset(message.numbers.get(_HTML_CODE_PAGE)), is_html=True
        )
    else:
        letter.add_text(message.text(_HTML), is_html=True)
    if not letter.has_text and (rtf := message.data(_RTF)):
        letter.add_text(body_of(compressed_rtf.decompress(rtf)), is_html=True)
    if not letter.has_text:
        letter.add_text(message.text(_BODY))


def _headers(message: _Storage, name: str) -> dict[str, str]:
    # Only these keep the sender's time zone, and with it the day on which the message was sent.
    received = eml.headers_of(eml.parse(message.text(_HEADERS).encode()), name)
    ticks = message.numbers.get(_SENT) or message.numbers.get(_DELIVERED)
    sent = ticks and datetime(1601, 1, 1, tzinfo=UTC) + timedelta(seconds=ticks // 10**7)
    sender = message.text(*_SENDER_NAMES), message.address(_SENDER_ADDRESSES)
    headers = {
        "From": addresses([sender]) or received["From"],
        "Date": received["Date"] or (format_datetime(sent) if sent else ""),
        "Subject": message.text(_SUBJECT),
    }
    recipients = message.children("__recip_version1.0_")
    for header, (kind, names) in _RECIPIENTS.items():
        people = (each for each in recipients if each.numbers.get(_RECIPIENT_KIND, 1) % 16 == kind)
        listed = [(each.text(_NAME).strip("'"), each.address(_ADDRESSES)) for each in people]
        headers[header] = addresses(listed) or message.text(names)
    return headers


def _charset(code_page: int | None) -> str | None:
    if code_page and 28591 <= code_page <= 28605:
        return f"iso-8859-{code_page - 28590}"
    return _CHARSETS.get(code_page, f"cp{code_page}") if code_page else None
