"""Reads a folder of agreements with the truth.csv that says what each one is."""

import codecs
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePosixPath

from mootbox.kit import File, Folder, InputError, Row, did_you_mean, excerpt, read_table
from mootbox_deals import _released
from mootbox_deals._agreements import Agreement
from mootbox_deals._settings import SKIP, Clause, DealsSettings
from mootbox_legal.documents import (
    SUFFIXES,
    TEXT_SUFFIXES,
    Document,
    UnreadableError,
    read_document,
)
from mootbox_legal.words import phrase_pattern, words_of

COLUMNS = ("file", "branch", "clause_start", "clause_end")
_ALIASES = {"filename": "file", "file_name": "file", **_released.ALIASES}
_NOTHING = ("", "-", "–", "—", "n/a", "na", "none", "null")
_TRUTH_NAMES = ("truth.csv", "truth.xlsx")
_OFFSET = re.compile(r"(\d{1,3}(?:[,.'’\s]\d{3})+|\d+)(?:[.,]0{1,2})?")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@lru_cache(maxsize=16)
def read_agreements(settings: DealsSettings) -> Mapping[str, Agreement]:
    """Every agreement of the folder, in order of name. Files and rows must match one to one."""
    folder = settings.agreements
    truth = _truth_file(folder)
    documents = {name: file for name, file in folder.items() if file.suffix in SUFFIXES}
    by_key = {_key(name): file for name, file in folder.items() if file is not truth}

    def file_named(name: str, row: Row) -> File:
        if file := documents.get(name) or by_key.get(_key(name)):
            return file
        hint = did_you_mean(name, documents)
        raise InputError(f"{row.where}: {folder.name} has no file '{name}'. {hint}")

    agreements = {}
    columns = columns_of(folder)
    for row in read_table(truth, columns, _ALIASES):
        file = file_named(row["file"], row)
        if file.name in agreements:
            raise InputError(f"{row.where}: {file.name} has a row already.")
        document = _read(file, row)
        clause = _clause(row, columns[-2:], file, document.text, settings.clause)
        if columns != COLUMNS:
            row = replace(row, cells=_released.general_cells(row, clause is not None))
        right = _branches(row, "branch", settings)
        pointed_to = (
            _branches(row, "clause_calls_for", settings) if row["clause_calls_for"] else right
        )
        others = filter(None, map(str.strip, row["read_with"].split("|")))
        agreements[file.name] = Agreement(
            file.name,
            document.title,
            document.text,
            clause,
            right,
            clause_calls_for=pointed_to[0] if len(pointed_to) == 1 else None,
            must_extract=row.flag("must_extract", SKIP not in right),
            note=row["note"].rstrip("."),
            read_with=tuple(file_named(name, row).name for name in others),
            notice=document.notice,
        )
    if unlisted := [name for name in documents if name not in agreements]:
        raise InputError(
            f"{truth.name} has no row for {excerpt(', '.join(unlisted), 300)}. "
            f"Add one for each, or move the file out of {folder.name}."
        )
    return dict(sorted(agreements.items()))


def _read(file: File, row: Row) -> Document:
    """A file with no text stops the run, unless its row says that it is meant to have none."""
    try:
        return read_document(file)
    except UnreadableError:
        if not row.flag("unreadable", False):
            raise
        return Document(file.name, PurePosixPath(file.name).stem, "")


def columns_of(folder: Folder) -> tuple[str, ...]:
    """Which of the two formats a folder's truth.csv has."""
    rows = read_table(_truth_file(folder), ["file"], _ALIASES)
    if not rows:
        raise InputError(
            f"{_truth_file(folder).name} has no rows, so {folder.name} holds no agreement."
        )
    is_released = not rows[0].cells.keys().isdisjoint(_released.COLUMNS[1:])
    return _released.COLUMNS if is_released and "branch" not in rows[0].cells else COLUMNS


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


def _branches(row: Row, column: str, settings: DealsSettings) -> tuple[str, ...]:
    """A branch by its id or title, or several that are all right."""
    ids = {tuple(words_of(name)): pair[0] for pair in settings.titles.items() for name in pair}
    whole = tuple(words_of(row[column])) in ids
    names = [row[column]] if whole else re.split(r"\s*(?:\||\sor\s)\s*", row[column])
    for name in names:
        if tuple(words_of(name)) not in ids:
            raise InputError(
                f"{row.where}: the branch is '{excerpt(name)}', but the scenario's are "
                f"{', '.join(settings.titles)}."
            )
    return tuple(dict.fromkeys(ids[tuple(words_of(name))] for name in names))


def _clause(
    row: Row, columns: tuple[str, ...], file: File, text: str, kind: Clause
) -> tuple[int, int] | None:
    first, last = ("" if row[each].casefold() in _NOTHING else row[each] for each in columns)
    if not first and not last:
        return None
    start, end = _offset(first), _offset(last)
    if not first or not last or (start is None) != (end is None):
        raise InputError(
            f"{row.where}: {' and '.join(columns)} must be two offsets, or the clause's opening "
            f"and closing words, or both empty; they are '{excerpt(first)}' and '{excerpt(last)}'."
        )
    if start is not None and end is not None:
        return _between_offsets(row, file, text, (start, end), kind)
    return _between_words(row, file, text, first, last)


def _offset(cell: str) -> int | None:
    """A whole number, in any form that a spreadsheet gives one."""
    if re.fullmatch(r"\d(?:\.\d{1,12})?[eE]\+?\d{1,2}", cell):
        return round(float(cell))
    number = _OFFSET.fullmatch(cell)
    return int(re.sub(r"\D", "", number[1])[:18]) if number else None


def _between_offsets(
    row: Row, file: File, text: str, offsets: tuple[int, int], kind: Clause
) -> tuple[int, int]:
    start, end = offsets
    keywords = re.compile("|".join(map(re.escape, kind.keywords)), re.IGNORECASE)

    def likeness(span: tuple[int, int]) -> int:
        """How much a stretch looks like a whole clause."""
        opens = not text[max(0, span[0] - 1) : span[0]].strip()
        closes = text[slice(*span)].rstrip().endswith((".", ";", ")"))
        return opens + closes + bool(keywords.search(text[slice(*span)], 0, 60))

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
    start, end = max(stored, unmarked, translated, key=likeness)
    cuts_a_word = any(at and text[at - 1 : at + 1].isalpha() for at in (start, end % len(text)))
    is_elsewhere = not keywords.search(text, max(0, start - 100), end + 100)
    if (cuts_a_word and likeness((start, end)) < 2 + (not kind.keywords)) or (
        is_elsewhere and keywords.search(text)
    ):
        raise InputError(
            f"{row.where}: those offsets of {file.name} hold “{excerpt(text[start:end], 80)}”, "
            f"which is no {kind.title}. Has the file changed? Correct them, or give the clause's "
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


def _between_words(row: Row, file: File, text: str, first: str, last: str) -> tuple[int, int]:
    opening, closing = phrase_pattern(first), phrase_pattern(last)
    openings = list(opening.finditer(text)) if opening else []
    if len(openings) > 1:
        # One defined term may be the end of another, as “Consent” is of “Lender Consent”.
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
