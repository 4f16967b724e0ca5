"""Tells which form a rubric is in, by its content where its name does not say."""

import re
from pathlib import Path
from typing import Any

from mootbox._authoring import harvey, pasted, sheet, structured
from mootbox._authoring.rubric import Rubric
from mootbox._scenario.script import json_values
from mootbox._scenario.yaml_source import parse_yaml
from mootbox.kit import LIMITS, File, InputError, decode_text
from mootbox.kit._archive import is_office_file
from mootbox.kit._limits import mebibytes

_SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls")
_JSON_START = re.compile(r"""\s*(?:\{\s*["}]|\[\s*[{"\]])""")
_YAML_KEY = re.compile(r"^[ -]*match_criteria:", re.MULTILINE)
_FORMS = "JSON, YAML, CSV, .xlsx, pasted text or a task folder"


def read_rubric(path: Path) -> Rubric:
    rubric = _read(_task_file(path) if path.is_dir() else path)
    if not rubric.criteria:
        raise InputError(f"{path} has no criteria, and a scenario with none would pass any agent.")
    return rubric


def _task_file(folder: Path) -> Path:
    if task := harvey.entry_named(folder, "task.json"):
        return task
    inner = next(folder.glob("*/task.json"), None)
    hint = f" Name one task, such as {inner.parent}." if inner else ""
    raise InputError(f"{folder} is a folder with no task.json.{hint}")


def _read(path: Path) -> Rubric:
    file = File.read(path)
    if len(file.data) > LIMITS.yaml_bytes:
        raise InputError(f"{path} is larger than the limit, {mebibytes(LIMITS.yaml_bytes)}.")
    if file.suffix in (".docx", ".doc", ".pdf", ".rtf", ".html", ".htm"):
        raise InputError(f"{path}: paste its text into a .txt file. A rubric is {_FORMS}.")
    if file.suffix in _SHEETS or is_office_file(file):
        return sheet.read(File(str(path), file.data))
    text = decode_text(file.data, str(path))
    if not text.strip():
        raise InputError(f"{path} is empty.")
    if file.suffix in (".yaml", ".yml") or (file.suffix != ".json" and _YAML_KEY.search(text)):
        return _from_data(parse_yaml(file, str(path)), path)
    if file.suffix in (".json", ".jsonl") or _JSON_START.match(text):
        values = [value for _, value in json_values(text, str(path))]
        return _from_data(values[0] if len(values) == 1 else values, path)
    if re.search(r"match.criteria", text, re.IGNORECASE) and sheet.is_one(file):
        return sheet.read(File(str(path), file.data))
    return pasted.read(text, str(path))


def _from_data(data: Any, path: Path) -> Rubric:
    rubric = structured.read(data, str(path))
    if harvey.is_task(data, path):
        harvey.furnish(rubric, data, path)
    return rubric
