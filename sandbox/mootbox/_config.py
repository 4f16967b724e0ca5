"""`[tool.mootbox]` in pyproject.toml. Every pytest run reads it, so this imports very little."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, NoReturn

_EXPECTED = {
    "agent": "a SPEC or a list of them",
    "judge": "a SPEC",
    "scenarios": "a list of built-in ids or paths",
    "checks": "a list of Python files",
    "rubric-only": "true or false",
}


@dataclass(frozen=True)
class Config:
    """Paths in it are ready to use from the current folder."""

    agents: tuple[str, ...] = ()
    judge: str | None = None
    scenarios: tuple[str, ...] = ()
    checks: tuple[Path, ...] = ()
    rubric_only: bool = False


def find_config(*starts: Path) -> Config:
    """From the nearest pyproject.toml that has the table, in or above one of these folders."""
    for folder in (folder for start in starts for folder in (start, *start.parents)):
        path = folder / "pyproject.toml"
        if (table := _table(path)) is not None:
            return _validated(table, path)
    return Config()


def command_defaults(command: str, arguments: Mapping[str, Any], start: Path) -> dict[str, Any]:
    """The configured values for a command that has these arguments."""
    if "judge" not in arguments or _resumes(arguments):
        return {}
    config = find_config(start)
    values: dict[str, Any] = {"judge": config.judge}
    if command not in ("audit", "calibrate"):  # these test the guards, and no agent
        values["rubric_only"] = config.rubric_only
    if command == "run":
        values["agent"] = list(config.agents)
        values["scenarios"] = [] if arguments.get("all") else list(config.scenarios)
    elif command == "fuzz":
        values["agent"] = next(iter(config.agents), None)
    return {key: value for key, value in values.items() if value and key in arguments}


def _resumes(arguments: Mapping[str, Any]) -> bool:
    """A run that goes on keeps the options that it started with."""
    out = arguments.get("out")
    return arguments.get("resume") is not None and (not out or (out / "sessions").is_dir())


def _table(path: Path) -> Any:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return None
    if "mootbox" not in text:
        return None
    import tomllib

    try:
        tools = tomllib.loads(text).get("tool")
    except tomllib.TOMLDecodeError as error:
        _refuse(f"{path} is not valid TOML: {error}.")
    return tools.get("mootbox") if isinstance(tools, dict) else None


def _validated(table: Any, path: Path) -> Config:
    where = f"{path}, [tool.mootbox]"
    if not isinstance(table, dict):
        _refuse(f"{where} must be a table.")
    for key, value in table.items():
        if key not in _EXPECTED:
            from mootbox.kit import did_you_mean

            _refuse(f"{where}: unknown key '{key}'. {did_you_mean(key, _EXPECTED)}")
        if not _fits(key, value):
            _refuse(f"{where}: {key} must be {_EXPECTED[key]}, not {value!r}.")
    root = path.parent
    return Config(
        agents=tuple(anchored(spec, root) for spec in _listed(table.get("agent", []))),
        judge=anchored(table["judge"], root) if "judge" in table else None,
        scenarios=tuple(_scenario(name, root) for name in _listed(table.get("scenarios", []))),
        checks=tuple(from_here(root / name) for name in _listed(table.get("checks", []))),
        rubric_only=table.get("rubric-only", False),
    )


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _fits(key: str, value: Any) -> bool:
    if key == "rubric-only":
        return isinstance(value, bool)
    items = [value] if key == "judge" else _listed(value)
    return bool(items) and all(isinstance(item, str) and item.strip() for item in items)


def read_rate(given: object) -> Fraction:
    """Exact, so that 9 of 10 reaches 0.9."""
    text = str(given).strip()
    if re.fullmatch(r"(\d{1,3}(\.\d{0,20})?|\.\d{1,20}) ?%?", text):
        rate = Fraction(text.rstrip(" %")) / (100 if text.endswith("%") else 1)
        if rate <= 1:
            return rate
    raise ValueError(f"expected a rate from 0 to 1, such as 0.9 or 90%, not '{given}'")


def read_tag(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (equals and key.strip()):
        raise ValueError(f"expected KEY=VALUE, not '{text}'")
    return key.strip(), value.strip()


def anchored(spec: str, root: Path) -> str:
    """A file or module is looked for beside pyproject.toml, wherever the command was typed."""
    if spec.startswith("addin:"):
        return f"addin:{from_here(root / spec.removeprefix('addin:'))}"
    where, _, name = spec.rpartition(":")
    if not where or spec.startswith("cmd:"):
        return spec
    if where.endswith(".py"):
        return f"{from_here(root / where)}:{name}"
    top = where.partition(".")[0]
    if str(root) not in sys.path and ((root / top).is_dir() or (root / f"{top}.py").is_file()):
        sys.path.append(str(root))
    return spec


def _scenario(name: str, root: Path) -> str:
    is_path = bool(Path(name).suffix) or len(Path(name).parts) > 1
    return str(from_here(root / name)) if is_path else name


def from_here(path: Path) -> Path:
    """Relative to the current folder, if it is inside it."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _refuse(message: str) -> NoReturn:
    from mootbox.kit import InputError

    raise InputError(message)
