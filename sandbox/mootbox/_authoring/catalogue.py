"""What `mootbox list` shows, as JSON data."""

import inspect
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from mootbox._authoring.signatures import default_of, signature, type_words
from mootbox._environments import EnvironmentType, environment_named
from mootbox._rules import logic
from mootbox._rules.catalogue import catalogue
from mootbox._scenario.model import Scenario
from mootbox._scenario.statements import acts, statement_sets
from mootbox._session.live import declared_tools
from mootbox._session.user import ScriptedUser
from mootbox.kit._checks import Check
from mootbox.kit._text import first_paragraph
from mootbox.kit._tools import Tool, tools_of


def describe_environment(name: str) -> dict[str, Any]:
    environment = environment_named(name)
    own = list(environment.checks)
    general = [check for check in catalogue(name).values() if check not in (*own, *logic.CHECKS)]
    return {
        "environment": name,
        "description": first_paragraph(inspect.cleandoc(environment.__doc__ or "")),
        "settings": _parameters(environment.settings_type),
        "tools": [
            _callable(tool.name, tool.description, tool.arguments)
            for tool in _default_tools(environment).values()
        ],
        "checks": _checks(check for check in own if not check.reads),
        "rules": _checks(check for check in own if check.reads),
        "general_checks": _checks(check for check in general if not check.reads),
        "general_rules": _checks(check for check in general if check.reads),
        "logic": _checks(logic.CHECKS),
        "acts": acts(),
        "agents": list(environment.agents),
    }


def _default_tools(environment: EnvironmentType) -> Mapping[str, Tool]:
    try:
        return declared_tools(environment, environment.settings_type())
    except ValidationError:  # a setting has no default
        return {**tools_of(environment), **tools_of(ScriptedUser)}


def describe_scenario(scenario: Scenario) -> dict[str, Any]:
    has_reference = (
        not isinstance(scenario.reference, str)
        or scenario.reference in scenario.environment_type.agents
    )
    sets = statement_sets(scenario.all_statements)
    return {
        "scenario": scenario.id,
        "title": scenario.title,
        "family": scenario.family,
        "tags": list(scenario.tags),
        "environment": scenario.environment,
        "task": scenario.task,
        **{
            group: [
                each.model_dump(mode="json", exclude_none=True) for each in getattr(scenario, group)
            ]
            for group in ("criteria", "guards", "advisory")
        },
        "statements": {name: spec.means for each in sets for name, spec in each.statements.items()},
        "agents": ({"reference": []} if has_reference else {})
        | {f"faulty:{name}": list(agent.fails) for name, agent in scenario.faulty.items()},
    }


def _checks(checks: Iterable[Check]) -> list[dict[str, Any]]:
    return [_callable(check.name, check.description, check.parameters) for check in checks]


def _callable(name: str, description: str, parameters: type[BaseModel]) -> dict[str, Any]:
    return {
        "name": name,
        "signature": signature(name, parameters),
        "description": first_paragraph(description),
        "parameters": _parameters(parameters),
    }


def _parameters(model: type[BaseModel]) -> list[dict[str, Any]]:
    return [
        {
            "name": field.alias or name,
            "type": type_words(field.annotation),
            "default": None if field.is_required() else default_of(field),
            "description": field.description or "",
        }
        for name, field in model.model_fields.items()
    ]
