"""What one pytest run tests, from its options and each project's `[tool.mootbox]`."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from mootbox._config import Config, anchored, find_config, read_rate, read_tag

if TYPE_CHECKING:
    from mootbox._grading.grader import Grader
    from mootbox._recorder import Recorder
    from mootbox._session.store import RunFolder


class Plan:
    def __init__(self, config: pytest.Config) -> None:
        option = config.option
        self.base = config.invocation_params.dir
        """Where relative paths start. A test may change the current folder."""
        self.typed_agents = tuple(dict.fromkeys(option.mootbox_agent))
        self.typed_scenarios = tuple(option.mootbox_scenario)
        self.planned: int | None = None
        """How many sessions the selected scenarios have."""
        self.projects: dict[Path, Config] = {}
        """By folder: each `[tool.mootbox]` that this run touches, with the options laid over it."""
        self.passed_over: list[str] = []
        """Configured scenarios that do not run, because the command line names other paths."""
        self._graders: dict[tuple[str, bool], Grader] = {}
        self._nearest: dict[Path, Config] = {}
        named = config.args if config.args_source == pytest.Config.ArgsSource.ARGS else ()
        self.paths = [(self.base / name.partition("::")[0]).resolve() for name in named]
        with usage_errors():
            self._typed, self._tags = _typed(option, self.base), _tags(option)
            self.usual = self._with_options(find_config(self.base, config.rootpath))
            """For a scenario that belongs to no project, such as a built-in one."""
            for path in self.paths:
                self.nearest(path if path.is_dir() else path.parent)
            self.out = _run_folder(config)
        self.here = self.base
        """The folder of the test that is running."""

    @property
    def current(self) -> Config:
        return self.nearest(self.here)

    def nearest(self, folder: Path) -> Config:
        if folder not in self._nearest:
            found = find_config(folder)
            self._nearest[folder] = self._with_options(found) if found.root else self.usual
        return self._nearest[folder]

    def _with_options(self, found: Config) -> Config:
        if found.checks:
            from mootbox._rules.catalogue import add_checks

            add_checks(found.checks)
        project = replace(found, **self._typed)
        return self.projects.setdefault(found.root.resolve(), project) if found.root else project

    def covers(self, project: Config) -> bool:
        """Like `testpaths`, a project's scenarios give way to paths that name only a part of it."""
        root = (project.root or self.base).resolve()
        return not self.paths or any(root.is_relative_to(path) for path in self.paths)

    def anchored(self, spec: str) -> str:
        return anchored(spec, self.base)

    def map_of(self, project: Config) -> Path | None:
        return project.map and self.base / project.map

    @property
    def claims(self) -> Path:
        """Where processes note which sessions they have taken on."""
        return self.out / ".claims"

    @cached_property
    def folder(self) -> "RunFolder":
        """Made on first use: a run that has no session leaves no folder."""
        from mootbox._session.store import RunFolder

        return RunFolder.create(self.out, reuse=True, planned=self.planned, tags=self._tags)

    def recorder(self, project: Config, judge: object = None, key: str | None = None) -> "Recorder":
        from mootbox._grading.grader import Grader
        from mootbox._judges.spec import resolve_judge
        from mootbox._recorder import Recorder

        if judge is not None:
            return Recorder(Grader(resolve_judge(judge), project.rubric_only), self.folder.root)
        how = spec, rubric_only = project.judge or "embedded", project.rubric_only
        if how not in self._graders:
            self._graders[how] = Grader(resolve_judge(self.anchored(spec)), rubric_only)
        return Recorder(self._graders[how], self.folder.root, key)


PLAN = pytest.StashKey[Plan]()


@contextmanager
def usage_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        from mootbox.kit import InputError

        if isinstance(error, InputError):
            raise pytest.UsageError(str(error)) from error
        raise


def _typed(option: Any, base: Path) -> dict[str, Any]:
    if option.mootbox_repeat is not None and option.mootbox_repeat < 1:
        raise pytest.UsageError("--mootbox-repeat: expected a whole number from 1.")
    rate = option.mootbox_min_pass_rate
    try:
        rate = None if rate is None else str(read_rate(rate))
    except ValueError as error:
        raise pytest.UsageError(f"--mootbox-min-pass-rate: {error}.") from None
    given = {
        "agents": tuple(dict.fromkeys(option.mootbox_agent)),
        "judge": option.mootbox_judge,
        "rubric_only": option.mootbox_rubric_only,
        "map": option.mootbox_map and base / option.mootbox_map,
        "repeat": option.mootbox_repeat,
        "min_pass_rate": rate,
    }
    return {name: value for name, value in given.items() if value}


def _tags(option: Any) -> dict[str, str]:
    try:
        return dict(map(read_tag, option.mootbox_tag))
    except ValueError as error:
        raise pytest.UsageError(f"--mootbox-tag: {error}.") from None


def _run_folder(config: pytest.Config) -> Path:
    if shared := getattr(config, "workerinput", {}).get("mootbox_out"):
        return Path(shared)
    if not config.option.mootbox_out:
        name = f"{time.strftime('%Y%m%d-%H%M%S')}-pytest-{os.urandom(3).hex()}"
        return config.rootpath / "mootbox-runs" / name
    from mootbox._session.store import exclusively

    out: Path = config.invocation_params.dir / config.option.mootbox_out
    held = ExitStack()
    config.add_cleanup(held.close)
    held.enter_context(exclusively(out))
    if any(out.glob("sessions/*.json")) or any(out.glob(".claims/*")):
        raise pytest.UsageError(f"--mootbox-out: {out} already holds a run. Choose another folder.")
    (out / "about.json").unlink(missing_ok=True)  # of a run that saved nothing
    return out
