"""The JSON Schemas of the stored and written formats, made from the models that read them."""

from collections.abc import Callable
from itertools import product
from typing import Any

from pydantic import BaseModel

from mootbox._environments import environment_named
from mootbox._rules.catalogue import catalogue
from mootbox._scenario.model import Scenario
from mootbox._scenario.script import TypedScript
from mootbox._session.model import FORMAT_VERSION, Grading, Session

Schema = dict[str, Any]


def _published(schema: Schema, title: str) -> Schema:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": title}


def _stored(model: type[BaseModel], title: str) -> Schema:
    schema = model.model_json_schema(mode="serialization")
    schema["properties"]["version"] |= {"minimum": 1, "maximum": FORMAT_VERSION}
    schema["required"] = ["format", "version", *schema["required"]]
    return _published(schema, title)


def script_schema() -> Schema:
    schema = TypedScript.model_json_schema()
    schema["properties"]["$schema"] = {"type": "string"}
    schema["properties"]["id"] = {"type": ["string", "number", "null"]}
    return _published(schema, "Mootbox script")


def scenario_schema(environment: str | None = None) -> Schema:
    """Of a file, in which whatever it extends may supply any part. Given an environment, it knows
    that one's settings, checks and rules."""
    schema = Scenario.model_json_schema()
    definitions, properties = schema["$defs"], schema["properties"]
    definitions["Settings"] = {"type": ["object", "null"], "description": "The environment's own."}
    settings = {"$ref": "#/$defs/Settings"}
    properties |= {
        "$schema": {"type": "string"},
        "extends": {"type": "string", "description": "A built-in id, or a path from this file."},
        "drop": {
            "type": "array",
            "items": {"type": ["string", "number"]},
            "description": "Inherited criteria, guards and faulty agents to leave out.",
        },
        "settings": settings,
        "for_each": {"type": "array", "items": settings, "description": "One scenario for each."},
    }
    for name in ("Criterion", "Guard"):
        definitions[name]["required"] = ["id"]
        definitions[name]["properties"]["id"] = {"type": ["string", "number"]}
    for holder, key in (
        (schema, "tags"),
        (definitions["Criterion"], "when"),
        (definitions["Guard"], "when"),
        (definitions["Fault"], "calls"),
        (definitions["Known"], "about"),
    ):
        several = holder["properties"][key]
        several["type"] = ["array", several["items"]["type"]]
    turns = definitions["User"]["properties"]["turns"]
    turns["items"] = {"anyOf": [{"type": "string"}, turns["items"]]}
    del schema["required"]
    schema["if"] = {"not": {"required": ["extends"]}}
    schema["then"] = {
        "required": ["environment", "task", "criteria"],
        "properties": {
            "criteria": {"minItems": 1, "items": {"required": ["match_criteria"]}},
            "guards": {"items": {"anyOf": [{"required": ["check"]}, {"required": ["rule"]}]}},
        },
    }
    if environment:
        _specialise(definitions, environment)
    return _published(schema, "Mootbox scenario")


def _specialise(definitions: Schema, environment: str) -> None:
    settings = environment_named(environment).settings_type.model_json_schema()
    definitions |= settings.pop("$defs", {})
    settings.pop("required", None)
    definitions["Settings"] = settings | {"type": ["object", "null"]}
    checks = {
        name: {"description": each.description} for name, each in catalogue(environment).items()
    }
    checks |= {name: {} for name in environment_named(environment).shorthands}
    with_arguments: Schema = {"properties": checks | {"then": {}, "otherwise": {}}}
    definitions["Binding"] = {
        "anyOf": [
            {"enum": [*checks, None]},
            {"type": "object", **with_arguments, "additionalProperties": False},
        ]
    }
    for name, key in product(("Criterion", "Guard"), ("check", "rule")):
        definitions[name]["properties"][key] = {"$ref": "#/$defs/Binding"}


SCHEMAS: dict[str, Callable[[], Schema]] = {
    "session": lambda: _stored(Session, "Mootbox session"),
    "grades": lambda: _stored(Grading, "Mootbox grades"),
    "scenario": scenario_schema,
    "script": script_schema,
}
