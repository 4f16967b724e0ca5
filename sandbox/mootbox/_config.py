"""`[tool.mootbox]` in pyproject.toml. Every pytest run reads it, so this imports very little."""

import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any, NoReturn

_FILE = "pyproject.toml"


@dataclass(frozen=True)
class Price:
    """US dollars for a million tokens."""

    input: float
    output: float
    cached: float | None = None


@dataclass(frozen=True)
class Config:
    """Paths in it are ready to use from the current folder."""

    root: Path | None = None
    """The folder of its pyproject.toml."""
    agents: tuple[str, ...] = ()
    judge: str | None = None
    scenarios: tuple[str, ...] | None = None
    checks: tuple[Path, ...] = ()
    rubric_only: bool = False
    map: Path | None = None
    repeat: int | None = None
    min_pass_rate: str | None = None
    prices: Mapping[str, Price] = field(default_factory=dict)


def find_config(*starts: Path) -> Config:
    """From the nearest pyproject.toml that has the table, in or above one of these folders."""
    folders = (folder for start in starts for folder in (start, *start.parents))
    return next(filter(None, map(config_in, folders)), Config())


def config_in(folder: Path) -> Config | None:
    table = _table(folder / _FILE)
    return None if table is None else _validated(table, folder / _FILE)


def command_defaults(command: str, arguments: Mapping[str, Any], start: Path) -> dict[str, Any]:
    """The configured values for a command that has these arguments."""
    if "judge" not in arguments or _resumes(arguments):
        return {}
    config = find_config(start)
    values: dict[str, Any] = {"judge": config.judge}
    if command not in ("audit", "calibrate"):  # these test the guards, and no agent
        values["rubric_only"] = config.rubric_only
    if command in ("run", "fuzz", "serve"):
        values["map"] = config.map and str(config.map)
    if command == "run":
        values["agent"] = list(config.agents)
        values["scenarios"] = [] if arguments.get("all") else list(config.scenarios or ())
        values |= {"repeat": config.repeat, "min_pass_rate": config.min_pass_rate}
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
        if key not in _KEYS:
            from mootbox.kit import did_you_mean

            _refuse(f"{where}: unknown key '{key}'. {did_you_mean(key, _KEYS)}")
        expected, fits = _KEYS[key]
        if not fits(value):
            _refuse(f"{where}: {key} must be {expected}, not {value!r}.")
    root, scenarios, rate = path.parent, table.get("scenarios"), table.get("min-pass-rate")
    return Config(
        root=root,
        agents=tuple(anchored(spec, root) for spec in _listed(table.get("agent", []))),
        judge=anchored(table["judge"], root) if "judge" in table else None,
        scenarios=None
        if scenarios is None
        else tuple(_scenario(n, root) for n in _listed(scenarios)),
        checks=tuple(from_here(root / name) for name in _listed(table.get("checks", []))),
        rubric_only=table.get("rubric-only", False),
        map=from_here(root / table["map"]) if "map" in table else None,
        repeat=table.get("repeat"),
        min_pass_rate=None if rate is None else str(read_rate(rate)),
        prices={name: Price(**price) for name, price in table.get("prices", {}).items()},
    )


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _are_texts(value: Any) -> bool:
    return all(map(_is_text, _listed(value)))


def _is_rate(value: Any) -> bool:
    with suppress(ValueError):
        return read_rate(value) >= 0
    return False


def _are_prices(value: Any) -> bool:
    return isinstance(value, dict) and all(
        isinstance(price, dict)
        and price.keys() - {"cached"} == {"input", "output"}
        and all(type(each) in (int, float) and 0 <= each < 1e9 for each in price.values())
        for price in value.values()
    )


_KEYS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "agent": ("a SPEC or a list of them", lambda value: bool(value) and _are_texts(value)),
    "judge": ("a SPEC", _is_text),
    "scenarios": ("a list of built-in ids or paths", _are_texts),
    "checks": ("a list of Python files", _are_texts),
    "rubric-only": ("true or false", lambda value: isinstance(value, bool)),
    "map": ("a file", _is_text),
    "repeat": ("a whole number from 1", lambda value: type(value) is int and value > 0),
    "min-pass-rate": ("a rate from 0 to 1, such as 0.9", _is_rate),
    "prices": ('dollars for a million tokens, as "NAME" = {input = 1, output = 5}', _are_prices),
}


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
    if prompt := re.search(r"(?<=,system=)[^,]+", spec):
        return f"{spec[: prompt.start()]}{from_here(root / prompt[0])}{spec[prompt.end() :]}"
    if where.endswith(".py"):
        return f"{from_here(root / where)}:{name}"
    top = where.partition(".")[0]

    def has_it(folder: Path) -> bool:
        return (folder / top).is_dir() or (folder / f"{top}.py").is_file()

    if not has_it(root):
        return spec
    first = next((Path(each).absolute() for each in (".", *sys.path) if has_it(Path(each))), root)
    if first != root and (first / _FILE).is_file():
        # Another project has a module of that name, and its agent would be tested in its place.
        module = root / where.replace(".", "/")
        file = module / "__init__.py" if module.is_dir() else module.with_suffix(".py")
        return f"{from_here(file)}:{name}"
    if str(root) not in sys.path:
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
