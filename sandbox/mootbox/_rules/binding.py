"""Turns a scenario's `check:` or `rule:` into something that can be called on a record."""

import json
from functools import lru_cache, partial
from typing import Any

from pydantic import ValidationError

from mootbox._environments import environment_named
from mootbox._rules import logic
from mootbox._rules.bound import Bound, Uses
from mootbox._rules.catalogue import USERS_CHECKS, UsersChecks, check_named
from mootbox.kit import InputError
from mootbox.kit._checks import Check
from mootbox.kit._signatures import explain

_as_json = json.JSONEncoder(default=str).encode


def bind(environment: str, binding: Any) -> Bound:
    return _bind(environment, _as_json(binding), USERS_CHECKS.get())


@lru_cache(maxsize=4096)
def _bind(environment: str, binding_json: str, _: UsersChecks) -> Bound:
    binding = json.loads(binding_json)
    if isinstance(binding, dict) and "if" in binding and len(binding) > 1:
        binding = {"if": {"condition" if key == "if" else key: binding[key] for key in binding}}
    if isinstance(binding, str):
        binding = {binding: None}
    if not isinstance(binding, dict) or len(binding) != 1:
        raise InputError(
            "a check or rule is one name, or `{name: arguments}`. `all` joins several."
        )
    ((name, given),) = binding.items()
    if not given and (longhand := environment_named(environment).shorthands.get(name)):
        return bind(environment, longhand)
    check = check_named(environment, name)
    # Logic is handed a reader only to pass it on.
    uses = Uses(partial(bind, environment), reads=check.reads and check not in logic.CHECKS)
    return Bound(check, _arguments(check, given, uses), frozenset(uses.statements), uses.reads)


def _arguments(check: Check, given: Any, uses: Uses) -> dict[str, Any]:
    names = check.parameter_names
    if not names:
        if given:
            raise InputError(f"{check.name} takes no arguments.")
        return {}
    if given is not None and (not isinstance(given, dict) or check.name == "not"):
        given = {names[0]: given}
    try:
        parsed = check.parameters.model_validate(given or {}, context=uses)
    except ValidationError as error:
        raise InputError(f"{check.name}: {explain(error, names)}") from error
    arguments = {name: getattr(parsed, name) for name in names}
    # `mentions` with nothing to look for would pass any agent.
    if {"any", "all"} < arguments.keys() and not any(arguments[name] for name in names[:3]):
        raise InputError(f"{check.name}: give `{names[0]}`, `any` or `all`.")
    return arguments
