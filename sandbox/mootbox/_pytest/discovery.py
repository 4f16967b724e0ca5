"""Tells scenario files from a project's other YAML, most of which is never parsed."""

import re
from pathlib import Path

_SUFFIXES = (".yaml", ".yml")
_HEAD_BYTES = 2**20
_DEEPEST = 20
_MIGHT_BE_ONE = re.compile(rb"match_criteria|extends.{0,1000}?(\w-\w|\.ya?ml|\*\w)", re.S | re.I)
_OWN_KEYS = {"settings", "for_each", "task", "criteria", "drop", "faults"}


def is_scenario(path: Path, named: bool = False) -> bool:
    """A scenario with a mistake in it counts too, so that it is reported and not passed over."""
    if path.suffix.lower() not in _SUFFIXES:
        return False
    for _ in range(_DEEPEST):
        data = _head(path)
        # Dropping NULs leaves the keys of a UTF-16 file readable.
        plain = data.replace(b"\0", b"")
        if not (named or _MIGHT_BE_ONE.search(plain)):
            return False
        keys, has_criteria = _top_level(data, plain), b"match_criteria" in plain
        if not keys.keys() & {"extends", "environment"}:
            return "task" in keys and has_criteria
        if named or has_criteria:
            return True
        if not (parent := keys.get("extends")):
            return False
        if not parent.lower().endswith(_SUFFIXES):
            return _resembles_a_builtin(parent)
        path = (path.parent / Path(parent.replace("\\", "/")).expanduser()).resolve()
        if not path.is_file():
            return bool(keys.keys() & _OWN_KEYS)
    return True


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(_HEAD_BYTES)
    except OSError:
        return b""


def _top_level(data: bytes, plain: bytes) -> dict[str, str]:
    """Each key of the outermost mapping, with its value where that is text."""
    import yaml

    from mootbox.kit import InputError, decode_text

    try:
        root = yaml.compose(decode_text(data, ""), yaml.BaseLoader)
    except (yaml.YAMLError, InputError, RecursionError):
        # The loader will say what is wrong with it, if its lines look like a scenario's.
        text = plain.decode("ascii", "ignore")
        return dict(re.findall(r"""^[ {"']{0,8}(\w+)["' ]*:\s*["']?([^"'#,}\s]*)""", text, re.M))
    pairs = root.value if isinstance(root, yaml.MappingNode) else ()
    return {
        key.value: value.value.strip() if isinstance(value.value, str) else ""
        for key, value in pairs
        if isinstance(key.value, str)
    }


def _resembles_a_builtin(name: str) -> bool:
    if "-" not in name:  # such as the `extends: default` of a linter's settings
        return False
    import difflib

    from mootbox._scenario.load import builtin_ids

    return bool(difflib.get_close_matches(name, builtin_ids(), n=1, cutoff=0.8))
