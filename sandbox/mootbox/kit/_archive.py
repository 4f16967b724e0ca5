"""Office files are zip archives; this opens them in bounded memory."""

import io
import zipfile
import zlib

from mootbox.kit._errors import InputError
from mootbox.kit._files import File
from mootbox.kit._limits import LIMITS, mebibytes

_OLE_SIGNATURE = bytes.fromhex("d0cf11e0a1b11ae1")
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")


def read_zip(file: File) -> dict[str, bytes]:
    """The parts of a `.docx`, `.xlsx` or `.pptx` by name, in the archive's order."""
    _require_zip(file)
    # Counted in the bytes, since zipfile would build an object for each of a million entries.
    if (parts := file.data.count(_DIRECTORY_ENTRY)) > LIMITS.zip_parts:
        raise InputError(f"{file.name} has {parts:,} parts; the limit is {LIMITS.zip_parts:,}.")
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            _require_within_limits(file.name, entries)
            return {entry.filename: _read_part(archive, entry) for entry in entries}
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise InputError(
            f"{file.name} is truncated or damaged: its zip archive cannot be read ({error})."
        ) from error


def is_office_file(file: File) -> bool:
    """By content, since a name may lie. Legacy and encrypted files count."""
    return file.data.startswith((b"PK\x03\x04", _OLE_SIGNATURE))


def _read_part(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as part:
        # Without a size, an entry that lies about its length is inflated whole before the check.
        return part.read(entry.file_size + 1)


def _require_zip(file: File) -> None:
    if not file.data:
        raise InputError(f"{file.name} is empty.")
    if file.data.startswith(_OLE_SIGNATURE):
        if _ENCRYPTED_STREAM in file.data:
            raise InputError(f"{file.name} is encrypted. Save a copy without the password.")
        if file.suffix in (".doc", ".dot", ".xls", ".ppt"):
            raise InputError(
                f"{file.name} is in the legacy binary {file.suffix} format. "
                f"Save it as {file.suffix}x."
            )
        raise InputError(
            f"{file.name} is either encrypted or a legacy binary file (.doc, .xls, .ppt) under "
            "another name. Save it in the current format, without a password."
        )
    if not file.data.startswith(b"PK"):
        if file.suffix == ".doc":
            raise InputError(f"{file.name} is a legacy .doc file. Save it as .docx.")
        raise InputError(f"{file.name} is not an Office file: it is no zip archive.")


def _require_within_limits(name: str, entries: list[zipfile.ZipInfo]) -> None:
    size = sum(entry.file_size for entry in entries)
    if size > LIMITS.unzipped_bytes:
        raise InputError(
            f"{name} unzips to {mebibytes(size)}; the limit is {mebibytes(LIMITS.unzipped_bytes)}."
        )
    if any(entry.flag_bits & 1 for entry in entries):
        raise InputError(f"{name} is encrypted. Save a copy without the password.")
    if any(e.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in entries):
        raise InputError(f"{name} uses a compression method that Office files do not.")
