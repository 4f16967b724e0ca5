"""The Python object that a SPEC names."""

import importlib
import importlib.util
import sys
from functools import cache, reduce
from pathlib import Path
from types import ModuleType
from typing import Any

from mootbox._models.providers import PROVIDERS
from mootbox.kit import InputError, did_you_mean


def python_object(spec: str, role: str, by_own_name: bool = False) -> Any:
    """The object that `file.py:name` or `package.module:name` names.

    `by_own_name` imports a file as `import` would, so that a child process can find it too.
    """
    where, _, name = spec.rpartition(":")
    if not where or not name:
        raise InputError(
            f"Unknown {role} '{spec}'. Write provider:model, file.py:name or package.module:name; "
            "`--help` lists the other forms."
        )
    try:
        is_file = where.endswith(".py")
        module = _import_file(Path(where).resolve(), by_own_name) if is_file else _import(where)
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"Cannot import {where}: {type(error).__name__}: {error}") from error
    try:
        return reduce(getattr, name.split("."), module)
    except AttributeError as error:
        hint = did_you_mean(name, (each for each in vars(module) if not each.startswith("_")))
        raise InputError(f"{where} has no '{name}'. {hint}") from error


def _import(name: str) -> ModuleType:
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name or "." in name:
            raise
        raise InputError(
            f"'{name}' is neither a model provider nor a Python module. "
            f"{did_you_mean(name, PROVIDERS)}"
        ) from error


@cache
def _import_file(path: Path, by_own_name: bool) -> ModuleType:
    if not path.is_file():
        raise InputError(f"{path}: no such file (not found).")
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    if by_own_name and path.stem.isidentifier() and path.stem not in sys.modules:
        found = importlib.util.find_spec(path.stem)
        if found and found.origin and Path(found.origin).resolve() == path:
            return importlib.import_module(path.stem)
    # A file called `json.py` or `agent.py` must not displace a module of that name.
    name = f"_mootbox_user_{_import_file.cache_info().misses}_{path.stem}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
