"""The checks and rules that a scenario can name: ours, a package's, and the user's own."""

from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

from mootbox._environments import environment_named
from mootbox._models.spec import python_object
from mootbox._rules import call_checks, general_rules, logic, state_checks, text_checks
from mootbox.kit import InputError, did_you_mean
from mootbox.kit._checks import Check

_GENERAL = (
    *logic.CHECKS,
    *call_checks.CHECKS,
    *text_checks.CHECKS,
    *state_checks.CHECKS,
    *general_rules.CHECKS,
)
_OUR_PACKAGES = ("mootbox.", "mootbox_legal.")


@dataclass(frozen=True, eq=False)
class UsersChecks:
    checks: dict[str, Check] = field(default_factory=dict)
    files: dict[Path, None] = field(default_factory=dict)


_OF_THIS_PROCESS = UsersChecks()
USERS_CHECKS = ContextVar("users_checks", default=_OF_THIS_PROCESS)
"""A cluster's worker serves many runs, and sets each one's own."""


def catalogue(environment: str) -> dict[str, Check]:
    return USERS_CHECKS.get().checks | _installed() | _built_in(environment)


def check_named(environment: str, name: str) -> Check:
    own = USERS_CHECKS.get().checks
    # Most scenarios never wait for other packages to load.
    if name in _built_in(environment) and name not in own:
        return _built_in(environment)[name]
    checks = catalogue(environment)
    if name not in checks:
        hint = did_you_mean(name, [*checks, *environment_named(environment).shorthands])
        raise InputError(
            f"unknown check or rule '{name}'. {hint} For one of your own, give --checks FILE.py."
        )
    if own.get(name, checks[name]) is not checks[name]:
        raise InputError(f"your check '{name}' has the name of a built-in one. Rename it.")
    return checks[name]


def add_checks(files: Iterable[Path]) -> None:
    """Let this process's scenarios name the `@check` and `@rule` functions of these files."""
    added = USERS_CHECKS.get()
    for file in files:
        if (path := file.resolve()) in added.files:
            continue
        if file.suffix != ".py":
            raise InputError(f"{file}: checks come from a Python file, FILE.py.")
        names = python_object(f"{file}:__dict__", "checks")
        found = [each for each in names.values() if isinstance(each, Check)]
        own = [each for each in found if not each.function.__module__.startswith(_OUR_PACKAGES)]
        if not own:
            raise InputError(f"{file} has no function that is marked @check or @rule.")
        for check in own:
            if added.checks.setdefault(check.name, check) is not check:
                raise InputError(f"{file}: another file has a check named '{check.name}' too.")
        added.files[path] = None


def added_files() -> tuple[Path, ...]:
    """For another process to add."""
    return tuple(USERS_CHECKS.get().files)


@cache
def _built_in(environment: str) -> dict[str, Check]:
    return {check.name: check for check in (*_GENERAL, *environment_named(environment).checks)}


@cache
def _installed() -> dict[str, Check]:
    points = entry_points(group="mootbox.checks")
    return {check.name: check for point in points for check in point.load()}
