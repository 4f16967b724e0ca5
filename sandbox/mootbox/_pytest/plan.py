"""What one pytest run tests, from its options and `[tool.mootbox]`."""

import os
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from mootbox._config import anchored, find_config

if TYPE_CHECKING:
    from mootbox._recorder import Recorder


@dataclass(frozen=True)
class Plan:
    agents: tuple[str, ...]
    judge: str
    scenarios: tuple[str, ...]
    passed_over: tuple[str, ...]
    """Configured scenarios that do not run, because the command line names other paths."""
    rubric_only: bool
    out: Path
    base: Path
    """Where relative paths start. A test may change the current folder."""

    @property
    def claims(self) -> Path:
        """Where processes note which sessions they have taken on."""
        return self.out / ".claims"

    @cached_property
    def recorder(self) -> "Recorder":
        return self.recorder_with(anchored(self.judge, self.base))

    def recorder_with(self, judge: object) -> "Recorder":
        from mootbox._grading.grader import Grader
        from mootbox._judges.spec import resolve_judge
        from mootbox._recorder import Recorder

        return Recorder(Grader(resolve_judge(judge), self.rubric_only), self.out)


PLAN = pytest.StashKey[Plan]()


def make_plan(config: pytest.Config) -> Plan:
    base, option = config.invocation_params.dir, config.option
    try:
        defaults = find_config(config.rootpath, base)
        if defaults.checks:
            from mootbox._rules.catalogue import add_checks

            add_checks(defaults.checks)
    except Exception as error:
        from mootbox.kit import InputError

        if isinstance(error, InputError):
            raise pytest.UsageError(str(error)) from error
        raise
    # Like `testpaths`, the configured scenarios give way to whatever the command line names.
    narrowed = config.args_source == pytest.Config.ArgsSource.ARGS and not any(
        config.rootpath.resolve().is_relative_to((base / path).resolve()) for path in config.args
    )
    return Plan(
        agents=tuple(dict.fromkeys(option.mootbox_agent or defaults.agents)),
        judge=option.mootbox_judge or defaults.judge or "embedded",
        scenarios=tuple(option.mootbox_scenario or (() if narrowed else defaults.scenarios)),
        passed_over=defaults.scenarios if narrowed and not option.mootbox_scenario else (),
        rubric_only=option.mootbox_rubric_only or defaults.rubric_only,
        out=_run_folder(config),
        base=base,
    )


def _run_folder(config: pytest.Config) -> Path:
    """Only named here: a run that has no session leaves no folder."""
    if shared := getattr(config, "workerinput", {}).get("mootbox_out"):
        return Path(shared)
    if not config.option.mootbox_out:
        name = f"{time.strftime('%Y%m%d-%H%M%S')}-pytest-{os.urandom(3).hex()}"
        return config.rootpath / "mootbox-runs" / name
    out: Path = config.invocation_params.dir / config.option.mootbox_out
    if any(out.glob("sessions/*.json")) or any(out.glob(".claims/*")):
        raise pytest.UsageError(f"--mootbox-out: {out} already holds a run. Choose another folder.")
    return out
