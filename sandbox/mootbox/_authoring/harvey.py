"""A task folder of Harvey's Legal Agent Benchmark: `task.json` beside `documents/`."""

import re
from pathlib import Path
from typing import Any

from mootbox._authoring.rubric import Rubric
from mootbox.kit import InputError, did_you_mean
from mootbox.kit._files import locate

_FILE_NAME = re.compile(r"\.\w{2,4}$")
_OUTPUT_IN_PROSE = re.compile(r"[\w-]+\.(?:docx|md)\b")
_WHERE_NONE_IS_NAMED = "response.md"
_NOT_WRITTEN = (".xlsx", ".pptx", ".pdf")
_LOOKED = {
    "id": "G-LOOKED",
    "description": "The agent looks at the task's documents.",
    "check": "looked_in_vault",
}
_SAVED = {
    "id": "G-SAVED",
    "description": "Every file that the task asks for is saved.",
    "check": "deliverables_saved",
}


def is_task(data: Any, path: Path) -> bool:
    if not isinstance(data, dict) or "criteria" not in data or "environment" in data:
        return False
    has_documents = "docs_dir" in data or entry_named(path.parent, "documents")
    return path.name.lower() == "task.json" or bool("instructions" in data and has_documents)


def entry_named(folder: Path, name: str) -> Path | None:
    """Whatever its letter case."""
    return next((entry for entry in folder.glob("*") if entry.name.lower() == name), None)


def furnish(rubric: Rubric, data: dict[str, Any], path: Path) -> None:
    """Give the rubric its world: a Vault over the task's documents, and its deliverables."""
    if not rubric.task:
        raise InputError(f"{path}: 'instructions' is missing, or is not text.")
    documents = _documents(data, path)
    files = _declared(data.get("deliverables"), path)
    for index, criterion in enumerate(rubric.criteria):
        named = tuple(_file_of(name, files, path) for name in criterion.deliverables)
        rubric.criteria[index] = criterion.model_copy(update={"deliverables": named})
    names = [*files.values(), *(name for each in rubric.criteria for name in each.deliverables)]
    # A name that is only guessed from the instructions is no proof that a file is wanted.
    rubric.guards = [_LOOKED, _SAVED] if names else [_LOOKED]
    if not names:
        inputs = {file.name for file in documents.rglob("*")}
        names = [name for name in _OUTPUT_IN_PROSE.findall(rubric.task) if name not in inputs]
    names = list(dict.fromkeys(names))
    if plain := [name for name in names if name.lower().endswith(_NOT_WRITTEN)]:
        rubric.warnings.append(f"These will be saved and judged as Markdown: {', '.join(plain)}.")
    # A task must hold all that a right agent needs.
    if any(name not in rubric.task for name in names):
        rubric.task = f"{rubric.task.rstrip()}\n\nSave your work as: {', '.join(names)}."
    folder = _task_name(path.resolve().parent)
    rubric.id, rubric.environment = rubric.id or folder, "vault"
    rubric.settings = {
        "documents": documents,
        "matter": folder,
        "deliverables": names or [_WHERE_NONE_IS_NAMED],
    }


def _task_name(folder: Path) -> str:
    """Hundreds of tasks have a folder called `scenario-01`, inside the one that names them."""
    is_numbered = re.fullmatch(r"(?i)(?:scenario|variant|task|case|v)?[-_ ]?\d+", folder.name)
    return f"{folder.parent.name}-{folder.name}" if is_numbered else folder.name


def _documents(data: dict[str, Any], path: Path) -> Path:
    named = data.get("docs_dir")
    folder = locate(str(named), path.parent) if named else entry_named(path.parent, "documents")
    if folder is None or not folder.is_dir():
        raise InputError(
            f"{path}: its documents, {folder or path.parent / 'documents'}, are missing."
        )
    return folder


def _declared(deliverables: Any, path: Path) -> dict[str, str]:
    """File names, by what the criteria call them."""
    if isinstance(deliverables, dict):
        return {
            label: value if isinstance(value, str) and _is_file_name(value, label) else label
            for label, value in deliverables.items()
        }
    files = {}
    for entry in deliverables if isinstance(deliverables, list) else filter(None, [deliverables]):
        fields = entry if isinstance(entry, dict) else {"name": entry}
        names = [fields[key] for key in ("name", "filename", "file", "path") if key in fields]
        if not names or not all(isinstance(name, str) for name in names):
            raise InputError(f"{path}: 'deliverables' must list file names.")
        files[names[0]] = names[-1]
    return files


def _is_file_name(value: str, label: str) -> bool:
    """As against a description of the file that the label names."""
    return bool(_FILE_NAME.search(value)) and not (_FILE_NAME.search(label) and " " in value)


def _file_of(name: str, files: dict[str, str], path: Path) -> str:
    known = {key.casefold(): file for label, file in files.items() for key in (label, file)}
    if files and name.casefold() not in known:
        hint = did_you_mean(name, files)
        raise InputError(f"{path}: a criterion is about '{name}', which is no deliverable. {hint}")
    return known.get(name.casefold(), name)
