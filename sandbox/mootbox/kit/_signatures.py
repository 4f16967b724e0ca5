"""Turns a function's parameters into a model that validates them, and errors into sentences."""

import inspect
from collections.abc import Callable, Iterable
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from mootbox.kit._text import did_you_mean


def parameters_model(function: Callable[..., Any], skip: int) -> type[BaseModel]:
    """A model of the parameters after the first `skip`. `Annotated[T, "text"]` describes one."""
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {}
    for parameter in list(inspect.signature(function).parameters.values())[skip:]:
        hint = hints.get(parameter.name, Any)
        notes = get_args(hint)[1:] if get_origin(hint) is Annotated else ()
        description = next((note for note in notes if isinstance(note, str)), None)
        if description:
            hint = Annotated[hint, Field(description=description)]
        default = ... if parameter.default is parameter.empty else parameter.default
        if parameter.name.endswith("_"):  # `with_` is written `with`
            hint = Annotated[hint, Field(alias=parameter.name[:-1])]
        fields[parameter.name] = (hint, default)
    config = ConfigDict(extra="forbid", arbitrary_types_allowed=True)
    return create_model(function.__name__, __config__=config, **fields)


def explain(error: ValidationError, valid_names: Iterable[str]) -> str:
    """What is wrong with some arguments, in words that their writer can act on."""
    problems: dict[str, str] = {}
    written = [name.removesuffix("_") for name in valid_names]
    for problem in error.errors(include_url=False)[:10]:
        name = ".".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            hint = did_you_mean(name, written) if len(problem["loc"]) == 1 else ""
            problems[name] = f"'{name}' is not an argument. {hint}".rstrip()
        elif problem["type"] == "missing":
            problems[name] = f"'{name}' is required."
        else:
            message = problem["msg"].removeprefix("Value error, ").rstrip(".")
            problems[name] = f"'{name}': {message}{'' if message.endswith('?') else '.'}"
    return " ".join(problems.values())
