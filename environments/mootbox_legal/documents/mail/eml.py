"""A MIME message: an .eml file."""

import codecs
import email
import mimetypes
import re
from collections.abc import Iterator
from email import policy
from email.message import Message
from email.utils import getaddresses
from typing import Any

from mootbox.kit import File, InputError, decode_text
from mootbox_legal.documents.html_text import decode_labelled
from mootbox_legal.documents.mail.letter import DEEPEST, HEADERS, Letter, addresses
from mootbox_legal.documents.markup import Attached, Contents

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ENCODING = "Content-Transfer-Encoding"
_SIGNATURES = ("pkcs7-signature", "x-pkcs7-signature", "pgp-signature")
_SEALED = ("pkcs7-mime", "x-pkcs7-mime", "encrypted")


def read_eml(file: File, *, show_changes: bool) -> Contents:
    data = file.data
    if data.startswith(_MARKS) or b"\0" in data[:20]:  # an editor saved it again
        data = decode_text(data, file.name).encode()
    try:
        message = parse(data)
        if not any(name in message for name in (*HEADERS, "Content-Type")):
            raise InputError(f"{file.name} is not an email: it has no headers.")
        return _read(message, Letter(file.name, show_changes), 0)
    except RecursionError:
        raise InputError(f"{file.name} has parts that are nested too deeply.") from None


def parse(data: bytes) -> Message:
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    # The newer policy raises on headers that real mail programs write.
    return email.message_from_bytes(data.lstrip(), policy=policy.compat32)


def headers_of(message: Message, name: str) -> dict[str, str]:
    raw: dict[str, list[str]] = {header: [] for header in HEADERS}
    for header, value in message.raw_items():
        raw.get(header.title(), []).append(_undo_bytes(value, name))
    headers = {header: _decoded(" ".join(raw.pop(header))) for header in ("Date", "Subject")}
    for header, values in raw.items():
        people = [(_decoded(person), address) for person, address in getaddresses(values)]
        is_parsed = all("@" in address for _, address in people)
        headers[header] = addresses(people) if is_parsed else _decoded("; ".join(values))
    return headers


def _read(message: Message, letter: Letter, depth: int) -> Contents:
    add_part(message, letter, depth)
    return letter.contents(headers_of(message, letter.name))


def add_part(part: Message, letter: Letter, depth: int) -> None:
    kind, subtype = part.get_content_maintype(), part.get_content_subtype()
    name = _decoded(_undo_bytes(part.get_filename() or "", letter.name))
    payload: Any = part.get_payload()
    # With a space after its name, the library would take the part for one that is not encoded.
    encoding = str(part.get(_ENCODING, "")).strip().lower()
    del part[_ENCODING]
    part[_ENCODING] = encoding
    if subtype in _SEALED:
        letter.add_unread("encrypted or sealed content")
    elif depth > DEEPEST:
        letter.add_unread("a message forwarded too many times")
    elif kind == "message" and isinstance(payload, list):
        for inner in _messages(payload, encoding):
            contents = _read(inner, Letter(letter.name, letter.show_changes), depth + 1)
            letter.attachments.append(Attached(name or contents.title or "message", contents))
    elif isinstance(payload, list):
        for inner in _shown(payload) if subtype == "alternative" else payload:
            add_part(inner, letter, depth)
    elif subtype not in _SIGNATURES:
        if encoding == "quoted-printable" and payload.isascii():
            # Space that a server added at a line's end would break the "=" that joins two lines.
            part.set_payload(re.sub(r"=[ \t]+(?=\r?\n)", "=", payload))
        data: Any = part.get_payload(decode=True) or b""
        is_attached = part.get_content_disposition() == "attachment"
        if kind in ("text", "multipart") and not (name or is_attached):
            letter.add_bytes(
                _unflowed(part, data), part.get_content_charset(), is_html=subtype == "html"
            )
        else:
            suffix = "" if "." in name else mimetypes.guess_extension(part.get_content_type()) or ""
            is_inline = kind == "image" and not is_attached and "Content-ID" in part
            data = _in_unicode(part, data, letter) if kind == "text" else data
            letter.attach((name or "attachment") + suffix, data, is_inline_picture=is_inline)


def _messages(payload: list[Message], encoding: str) -> Iterator[Message]:
    """Some programs encode a forwarded message, which the standard forbids."""
    for inner in payload:
        if encoding == "base64" and not inner.keys():
            inner[_ENCODING] = encoding
            data: Any = inner.get_payload(decode=True)
            inner = parse(data)
        yield inner


def _shown(alternatives: list[Message]) -> list[Message]:
    """The richest that has anything in it, since only HTML shows a table or struck-out text."""
    filled = [
        each for each in alternatives if each.is_multipart() or str(each.get_payload()).strip()
    ]
    rich = [each for each in filled if each.is_multipart() or each.get_content_subtype() == "html"]
    return rich[-1:] or filled[:1]


def _unflowed(part: Message, data: bytes) -> bytes:
    """In `format=flowed`, a space at a line's end means that the line goes on."""
    if str(part.get_param("format")).lower() != "flowed":
        return data
    joint = b"" if str(part.get_param("delsp")).lower() == "yes" else b" "
    return data.replace(b"\r\n", b"\n").replace(b" \n>", b"\n>").replace(b" \n", joint)


def _in_unicode(part: Message, data: bytes, letter: Letter) -> bytes:
    """An attached text's code page is named here, and would be lost with the message."""
    try:
        return decode_labelled(data, letter.name, part.get_content_charset()).encode()
    except InputError:
        return data


def _undo_bytes(value: str, name: str) -> str:
    """A header should be ASCII, but many are not."""
    try:
        return decode_text(value.encode("utf-8", "surrogateescape"), name)
    except (InputError, UnicodeError):
        return value.encode("utf-8", "replace").decode()


def _decoded(value: str) -> str:
    return str(policy.default.header_factory("subject", " ".join(value.split())))
