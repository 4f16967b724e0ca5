"""The user's own Python files behind a SPEC: what `--resume` compares, and a cluster is sent."""

import ast
import hashlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Source:
    spec: str
    files: dict[str, bytes]
    """By path from the folder that they are imported from."""
    root: Path = Path()

    def is_current(self) -> bool:
        """Whether the files are still as they were."""
        with suppress(OSError):
            return all((self.root / name).read_bytes() == data for name, data in self.files.items())
        return False

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(sorted(self.files.items())).encode()).hexdigest()

    def unpack(self, folder: Path) -> str:
        """Write the files to a folder, and give the SPEC that names the same object there."""
        for name, data in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        where, _, attribute = self.spec.rpartition(":")
        if self.files and where.endswith(".py"):
            return f"{folder / next(iter(self.files))}:{attribute}"
        return self.spec


def source_of(spec: str, file: Path | None = None) -> Source:
    """The file that an imported SPEC names, and the files of its project that it imports."""
    where = spec.rpartition(":")[0]
    if where.endswith(".py"):
        first = (file or Path(where)).resolve()
        root, waiting = first.parent, [first]
    elif loaded := getattr(sys.modules.get(where), "__file__", None):
        depth = where.count(".") + (Path(loaded).stem == "__init__")
        root = Path(loaded).resolve().parents[depth]
        waiting = list(_module_files(root, where))
    else:
        return Source(spec, {})
    installed = root.name in ("site-packages", "dist-packages")
    files: dict[str, bytes] = {}
    while waiting:
        path = waiting.pop()
        if (name := path.relative_to(root).as_posix()) in files:
            continue
        files[name] = path.read_bytes()
        for module in _imports(files[name], name.split("/")[:-1]):
            if not installed or module.partition(".")[0] == where.partition(".")[0]:
                waiting += _module_files(root, module)
    return Source(spec, files, root)


def _module_files(root: Path, module: str) -> Iterator[Path]:
    folder = root
    for part in module.split("."):
        for path in (folder / part / "__init__.py", folder / f"{part}.py"):
            if path.is_file():
                yield path
        folder /= part


def _imports(code: bytes, package: list[str]) -> Iterator[str]:
    try:
        nodes = ast.walk(ast.parse(code))
    except (SyntaxError, ValueError):
        return
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else []
            base += [node.module] if node.module else []
            yield from (".".join([*base, alias.name]) for alias in node.names)
