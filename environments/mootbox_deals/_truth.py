"""Reads a folder of agreements with the truth.csv that says what each one is."""

import codecs
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import PurePosixPath

from mootbox.kit import File, Folder, InputError, Row, did_you_mean, excerpt, read_table
from mootbox_deals._agreements import Agreement
from mootbox_deals._answer.names import Names
from mootbox_legal.documents import SUFFIXES, TEXT_SUFFIXES, read_document
from mootbox_legal.words import phrase_pattern

COLUMNS = ("file", "is_ma", "governmental_carveout", "mac_start", "mac_end")
_ALIASES = {
    "filename": "file",
    "file_name": "file",
    "is_m_a": "is_ma",
    "governmental_carve_out": "governmental_carveout",
}
_TRUTH_NAMES = ("truth.csv", "truth.xlsx")
_OFFSET = re.compile(r"(\d{1,3}(?:[,.'’\s]\d{3})+|\d+)(?:[.,]0{1,2})?")
_MAC_WORDS = re.compile(r"material|advers", re.IGNORECASE)
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True, eq=False)
class DealSet:
    agreements: Mapping[str, Agreement]

    @cached_property
    def names(self) -> Names:
        return Names(self.agreements.values())


@lru_cache(maxsize=16)
def read_deal_set(folder: Folder) -> DealSet:
    """Every agreement of a folder, in order of name. Files and rows must match one to one."""
    truth = _truth_file(folder)
    documents = {name: file for name, file in folder.items() if file.suffix in SUFFIXES}
    by_key = {_key(name): file for name, file in folder.items() if file is not truth}
    agreements = {}
    for row in read_table(truth, COLUMNS, _ALIASES):
        file = documents.get(row["file"]) or by_key.get(_key(row["file"]))
        if file is None:
            hint = did_you_mean(row["file"], documents)
            raise InputError(f"{row.where}: {folder.name} has no file '{row['file']}'. {hint}")
        if file.name in agreements:
            raise InputError(f"{row.where}: {file.name} has a row already.")
        agreements[file.name] = _agreement(row, file)
    if unlisted := [name for name in documents if name not in agreements]:
        raise InputError(
            f"{truth.name} has no row for {excerpt(', '.join(unlisted), 300)}. "
            f"Add one for each, or move the file out of {folder.name}."
        )
    if not agreements:
        raise InputError(f"The folder {folder.name} holds no agreement.")
    return DealSet(dict(sorted(agreements.items())))


def _truth_file(folder: Folder) -> File:
    found = [file for name, file in folder.items() if name.casefold() in _TRUTH_NAMES]
    if not found:
        raise InputError(
            f"The folder {folder.name} has no truth.csv. It needs one, with a row for each "
            f"agreement and the columns {', '.join(COLUMNS)}."
        )
    if len(found) > 1:
        raise InputError(
            f"The folder {folder.name} has both {found[0].name} and {found[1].name}. Keep one."
        )
    return found[0]


def _key(name: str) -> str:
    path = PurePosixPath(name.replace("\\", "/")).as_posix()
    return unicodedata.normalize("NFC", path).casefold()


def _agreement(row: Row, file: File) -> Agreement:
    document = read_document(file)
    is_ma, clause = row.flag("is_ma"), _clause(row, file, document.text)
    has_carve_out = row.flag("governmental_carveout", None if is_ma and clause else False)
    if has_carve_out and clause is None:
        raise InputError(
            f"{row.where}: {file.name} is said to have a carve-out, but no MAC clause. "
            "Give the clause in mac_start and mac_end."
        )
    return Agreement(file.name, document.title, document.text, is_ma, has_carve_out, clause)


def _clause(row: Row, file: File, text: str) -> tuple[int, int] | None:
    first, last = (
        ""
        if row[column].casefold() in ("-", "–", "—", "n/a", "na", "none", "null")
        else row[column]
        for column in ("mac_start", "mac_end")
    )
    if not first and not last:
        return None
    start, end = _offset(first), _offset(last)
    if not first or not last or (start is None) != (end is None):
        raise InputError(
            f"{row.where}: mac_start and mac_end must be two offsets, or the clause's opening and "
            f"closing words, or both empty; they are '{excerpt(first)}' and '{excerpt(last)}'."
        )
    if start is not None and end is not None:
        return _between_offsets(row, file, text, start, end)
    return _between_words(row, file, text, first, last)


def _offset(cell: str) -> int | None:
    """A whole number, in any form that a spreadsheet gives one."""
    if re.fullmatch(r"\d(?:\.\d{1,12})?[eE]\+?\d{1,2}", cell):
        return round(float(cell))
    number = _OFFSET.fullmatch(cell)
    return int(re.sub(r"\D", "", number[1])[:18]) if number else None


def _between_offsets(row: Row, file: File, text: str, start: int, end: int) -> tuple[int, int]:
    # The offsets count a byte order mark, which the text has lost.
    mark = int(file.suffix in TEXT_SUFFIXES and file.data.startswith(_MARKS))
    if not start < end <= len(text) + mark:
        raise InputError(
            f"{row.where}: {start} to {end} is no stretch of {file.name}, "
            f"which has {len(text) + mark} characters."
        )
    stored = max(0, start - mark), end - mark
    # Saving again may add that mark, or turn LF into CRLF, after the offsets were taken.
    unmarked = start, min(end, len(text))
    translated = _skip_carriage_returns(text, stored[0]), _skip_carriage_returns(text, stored[1])
    start, end = max(stored, unmarked, translated, key=lambda span: _likeness(text, *span))
    cuts_a_word = any(at and text[at - 1 : at + 1].isalpha() for at in (start, end % len(text)))
    is_elsewhere = not _MAC_WORDS.search(text, max(0, start - 100), end + 100)
    if (cuts_a_word and _likeness(text, start, end) < 2) or (
        is_elsewhere and _MAC_WORDS.search(text)
    ):
        raise InputError(
            f"{row.where}: those offsets of {file.name} hold “{excerpt(text[start:end], 80)}”, "
            "which is no MAC clause. Has the file changed? Correct them, or give the clause's "
            "opening and closing words instead."
        )
    while start and text[start - 1 : start + 1].isalnum():
        start -= 1
    while end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    return start, end


def _skip_carriage_returns(text: str, offset: int) -> int:
    for line_end in re.finditer("\r\n", text):
        if line_end.start() >= offset:
            break
        offset += 1
    return min(offset, len(text))


def _likeness(text: str, start: int, end: int) -> int:
    """How much a stretch looks like a whole MAC clause."""
    opens = not text[max(0, start - 1) : start].strip()
    closes = text[start:end].rstrip().endswith((".", ";", ")"))
    return opens + closes + bool(_MAC_WORDS.search(text, start, min(end, start + 60)))


def _between_words(row: Row, file: File, text: str, first: str, last: str) -> tuple[int, int]:
    opening, closing = phrase_pattern(first), phrase_pattern(last)
    openings = list(opening.finditer(text)) if opening else []
    if len(openings) > 1:
        # “Material Adverse Effect” is also the end of “Parent Material Adverse Effect”.
        quoted = [found for found in openings if text[found.start() - 1] in '"“']
        openings = quoted if len(quoted) == 1 else openings
    if not openings:
        raise InputError(f"{row.where}: {file.name} does not have the words “{excerpt(first)}”.")
    if len(openings) > 1:
        raise InputError(
            f"{row.where}: {file.name} has the words “{excerpt(first)}” {len(openings)} times. "
            "Give more of the clause's opening words."
        )
    start = openings[0].start()
    closings = closing.finditer(text, start) if closing else ()
    end = next((found.end() for found in closings if found.end() >= openings[0].end()), None)
    if end is None:
        raise InputError(
            f"{row.where}: {file.name} does not have the words “{excerpt(last)}” "
            "after the clause's opening words."
        )
    while end < len(text) and not text[end].isspace():
        end += 1
    return start - (start > 0 and text[start - 1] in '"“'), end
