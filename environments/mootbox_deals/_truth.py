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
from mootbox_legal import documents
from mootbox_legal.words import phrase_pattern, words_of

COLUMNS = ("file", "branch", "clause_start", "clause_end")
_ALIASES = {"filename": "file", "file_name": "file", **_released.ALIASES}
_NOTHING = ("", "-", "–", "—", "n/a", "na", "none", "null")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class _Mistake(InputError):
    """Something wrong with a row. Whoever catches it says which."""


@lru_cache(maxsize=16)
def read_agreements(settings: DealsSettings) -> Mapping[str, Agreement]:
    """Every agreement of the folder, in order of name. Files and rows must match one to one."""
    folder, agreements = settings.agreements, dict[str, Agreement]()
    columns = _released.COLUMNS if has_released_format(folder) else COLUMNS
    for row in read_table(truth := _truth_file(folder), columns, _ALIASES):
        try:
            agreement = _agreement(row, columns, settings)
        except _Mistake as mistake:
            raise InputError(f"{row.where}: {mistake}") from None
        if agreements.setdefault(agreement.id, agreement) is not agreement:
            raise InputError(f"{row.where}: {agreement.id} has a row already.")
    readable = (name for name, file in folder.items() if file.suffix in documents.SUFFIXES)
    if unlisted := [name for name in readable if name not in (*agreements, truth.name)]:
        raise InputError(
            f"{truth.name} has no row for {excerpt(', '.join(unlisted), 300)}. "
            f"Add one for each, or move the file out of {folder.name}."
        )
    return dict(sorted(agreements.items()))


def has_released_format(folder: Folder) -> bool:
    rows = read_table(truth := _truth_file(folder), ["file"], _ALIASES)
    if not rows:
        raise InputError(f"{truth.name} has no rows, so {folder.name} holds no agreement.")
    columns = rows[0].cells.keys()
    return "branch" not in columns and not columns.isdisjoint(_released.COLUMNS[1:])


def _truth_file(folder: Folder) -> File:
    found = [name for name in folder if name.casefold() in ("truth.csv", "truth.xlsx")]
    if len(found) != 1:
        raise InputError(
            f"The folder {folder.name} has {' and '.join(found) or 'no truth.csv'}. It needs one, "
            f"with a row for each agreement and the columns {', '.join(COLUMNS)}."
        )
    return folder[found[0]]


def _agreement(row: Row, columns: tuple[str, ...], settings: DealsSettings) -> Agreement:
    file = _file(row["file"], settings.agreements)
    try:
        document = documents.read_document(file)
    except documents.UnreadableError:
        if not row.flag("unreadable", False):
            raise
        document = documents.Document(file.name, PurePosixPath(file.name).stem, "")
    first, last = ("" if row[each].casefold() in _NOTHING else row[each] for each in columns[-2:])
    clause = _clause(first, last, file, document.text, settings.clause) if first or last else None
    if columns != COLUMNS:
        row = replace(row, cells=_released.general_cells(row, clause is not None))
    right = _branches(row["branch"], settings)
    called_for = _branches(row["clause_calls_for"] or row["branch"], settings)
    others = filter(None, map(str.strip, row["read_with"].split("|")))
    return Agreement(
        file.name,
        document.title,
        document.text,
        clause,
        right,
        clause_calls_for=called_for[0] if len(called_for) == 1 else None,
        must_extract=row.flag("must_extract", SKIP not in right),
        note=row["note"].rstrip("."),
        read_with=tuple(_file(name, settings.agreements).name for name in others),
        notice=document.notice,
    )


def _file(name: str, folder: Folder) -> File:
    def key(path: str) -> str:
        return unicodedata.normalize("NFC", str(PurePosixPath(path.replace("\\", "/")))).casefold()

    alike = (file for other, file in folder.items() if key(other) == key(name))
    if file := folder.get(name) or next(alike, None):
        return file
    raise _Mistake(f"{folder.name} has no file '{name}'. {did_you_mean(name, folder)}")


def _branches(cell: str, settings: DealsSettings) -> tuple[str, ...]:
    """A branch by its id or title, or several that are all right."""
    ids = {tuple(words_of(name)): pair[0] for pair in settings.titles.items() for name in pair}
    names = [cell] if tuple(words_of(cell)) in ids else re.split(r"\||\sor\s", cell)
    found = [ids.get(tuple(words_of(name)), "") for name in names]
    if not all(found):
        known = ", ".join(settings.titles)
        raise _Mistake(f"the branch is '{excerpt(cell)}', but the scenario's are {known}.")
    return tuple(dict.fromkeys(found))


def _clause(first: str, last: str, file: File, text: str, kind: Clause) -> tuple[int, int]:
    start, end = _offset(first), _offset(last)
    if start is not None and end is not None:
        return _between_offsets(start, end, file, text, kind)
    if start is None and end is None and first and last:
        return _between_words(first, last, file, text)
    raise _Mistake(
        "the clause needs two offsets, or its opening and closing words, or two empty cells; "
        f"it has '{excerpt(first)}' and '{excerpt(last)}'."
    )


def _offset(cell: str) -> int | None:
    """A whole number, in any form that a spreadsheet gives one."""
    if re.fullmatch(r"\d(?:\.\d{1,12})?[eE]\+?\d{1,2}", cell):
        return round(float(cell))
    number = re.fullmatch(r"(\d{1,3}(?:[,.'’\s]\d{3})+|\d+)(?:[.,]0{1,2})?", cell)
    return int(re.sub(r"\D", "", number[1])[:18]) if number else None


def _between_offsets(start: int, end: int, file: File, text: str, kind: Clause) -> tuple[int, int]:
    """Offsets count a byte order mark and each carriage return, unless those came in when the file
    was saved again. Of the three readings, the one most like a whole clause is taken."""
    keywords = re.compile("|".join(map(re.escape, kind.keywords)), re.IGNORECASE)

    def likeness(span: tuple[int, int]) -> int:
        opens = not text[max(0, span[0] - 1) : span[0]].strip()
        closes = text[slice(*span)].rstrip().endswith((".", ";", ")"))
        return opens + closes + bool(keywords.search(text[slice(*span)], 0, 60))

    mark = int(file.suffix in documents.TEXT_SUFFIXES and file.data.startswith(_MARKS))
    if not start < end <= len(text) + mark:
        size = len(text) + mark
        raise _Mistake(
            f"{start} to {end} is no stretch of {file.name}, which has {size} characters."
        )
    stored, unix = (max(0, start - mark), end - mark), text.replace("\r\n", "\n")
    low, high = (min(len(text), at + unix.count("\n", 0, at) * (unix != text)) for at in stored)
    start, end = max(stored, (start, min(end, len(text))), (low, high), key=likeness)
    cuts_a_word = any(at and text[at - 1 : at + 1].isalpha() for at in (start, end % len(text)))
    is_near = keywords.search(text, max(0, start - 100), end + 100) or not keywords.search(text)
    if not is_near or (cuts_a_word and likeness((start, end)) < 2 + (not kind.keywords)):
        raise _Mistake(
            f"those offsets of {file.name} hold “{excerpt(text[start:end], 80)}”, which is no "
            f"{kind.title}. Has the file changed? Correct them, or give words instead."
        )
    return start, end


def _between_words(first: str, last: str, file: File, text: str) -> tuple[int, int]:
    def places(words: str) -> list[tuple[int, int]]:
        pattern = phrase_pattern(words)
        return [found.span() for found in pattern.finditer(text)] if pattern else []

    # One defined term may be the end of another, as “Consent” is of “Lender Consent”.
    quoted = [(start - 1, end) for start, end in places(first) if start and text[start - 1] in '"“']
    openings = quoted if len(quoted) == 1 else places(first)
    if len(openings) != 1:
        raise _Mistake(
            f"{file.name} has the words “{excerpt(first)}” {len(openings)} times. Give opening "
            "words that it has once."
        )
    [(start, least)] = openings
    end = next((end for at, end in places(last) if at >= start and end >= least), None)
    if end is None:
        raise _Mistake(f"{file.name} has no “{excerpt(last)}” after the clause's opening words.")
    return start, end + len(re.split(r"\s", text[end : end + 100])[0])
