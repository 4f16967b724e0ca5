"""Which of Word's names there are, and which of them the objects here answer to."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

from mootbox.kit import Unsupported
from mootbox_word.editing.new_content import invalid
from mootbox_word.officejs import objects
from mootbox_word.officejs.names import listed
from mootbox_word.officejs.objects.base import Collection, Object

OR_NULL = "OrNullObject"
_LENIENT = ConfigDict(arbitrary_types_allowed=True, coerce_numbers_to_str=True, allow_inf_nan=False)
# The newest minor version of each requirement set that `isSetSupported` admits to.
SETS = {"wordapi": 6, "wordapihiddendocument": 5} | dict.fromkeys(
    [
        "compressedfile",
        "documentevents",
        "file",
        "htmlcoercion",
        "imagecoercion",
        "matrixcoercion",
        "ooxmlcoercion",
        "selection",
        "settings",
        "textcoercion",
        "textfile",
    ],
    1,
)


@dataclass(frozen=True)
class Member:
    """A member of the real API. Its code is the attribute of the same name in snake case.

    That gives `None` where there is no such object, and so serves the `OrNullObject` form too.
    """

    owner: str
    name: str
    since: str
    is_method: bool
    is_writable: bool

    def __str__(self) -> str:
        return f"{self.owner}.{self.name}"

    @cached_property
    def attribute(self) -> str:
        return re.sub(
            "[A-Z]", lambda found: f"_{found[0].lower()}", self.name.removesuffix(OR_NULL)
        )

    @cached_property
    def _code(self) -> Any:
        return getattr(getattr(objects, self.owner, None), self.attribute, None)

    @property
    def is_event(self) -> bool:
        return re.match("on[A-Z]", self.name) is not None

    @cached_property
    def is_missing(self) -> bool:
        if self.is_event or self.owner == "SearchOptions":  # The script has these.
            return self.is_event and self.since == "later"
        return not (callable(self._code) if self.is_method else isinstance(self._code, property))

    @property
    def can_be_set(self) -> bool:
        return not self.is_missing and self._code.fset is not None

    @cached_property
    def returns(self) -> str:
        """The name of its type, less `| None`."""
        if self._code is None or self.is_missing or self.is_event:
            return "None"
        function = self._code if self.is_method else self._code.fget
        name = str(function.__annotations__["return"]).removeprefix("o.").removesuffix(" | None")
        return str(getattr(objects, self.owner).item_type()) if name == "Item" else name

    @cached_property
    def type(self) -> str | None:
        """The class of the object that it gives, if it gives one."""
        return self.returns if self.returns in classes() else None

    @cached_property
    def _parameters(self) -> list[tuple[inspect.Parameter, TypeAdapter[Any]]]:
        function: Callable[..., Any] = self._code if self.is_method else self._code.fset
        hints = get_type_hints(function, include_extras=True)
        parameters = list(inspect.signature(function).parameters.values())[1:]
        return [(each, TypeAdapter(hints[each.name], config=_LENIENT)) for each in parameters]

    @property
    def parameter_names(self) -> list[str]:
        return [parameter.name for parameter, _ in self._parameters]

    def checked(self, given: list[Any]) -> list[Any]:
        """The arguments as their types. As in JavaScript, extra ones are ignored."""
        found = []
        for number, (parameter, adapter) in enumerate(self._parameters):
            value = given[number] if number < len(given) else None
            try:
                is_left_out = value is None and parameter.default is not parameter.empty
                found.append(parameter.default if is_left_out else adapter.validate_python(value))
            except ValidationError as error:
                problem = error.errors()[0]["msg"]
                raise invalid(f"Argument {number + 1} of {self} is not valid. {problem}.") from None
        return found

    def use(self, subject: Object, arguments: list[Any], *, is_set: bool = False) -> Any:
        if is_set:
            return setattr(subject, self.attribute, *arguments)
        found = getattr(subject, self.attribute)
        return found(*arguments) if self.is_method else found


@cache
def classes() -> dict[str, dict[str, Member]]:
    found: dict[str, dict[str, Member]] = {}
    for heading, names in listed().items():
        if heading.startswith("class "):
            _, owner, since = heading.split()
            for name in names:
                member = Member(owner, name.rstrip("()="), since, name[-1] == ")", name[-1] == "=")
                found.setdefault(owner, {})[member.name] = member
    return found


def missing(name: str) -> Unsupported:
    return Unsupported(f"The add-in used {name}, which Mootbox's Office.js does not have.")


@cache
def _name_of(kind: type) -> str:
    return next(each.__name__ for each in kind.__mro__ if each.__name__ in classes())


def class_of(subject: Object) -> str:
    kind: type = type(subject)
    return _name_of(kind)


def members_of(subject: Object) -> dict[str, Member]:
    return classes()[class_of(subject)]


def member(subject: Object, name: str) -> Member:
    found = members_of(subject).get(name)
    if found is None or found.is_event:
        raise invalid(f"{class_of(subject)} has no member {name[:80]!r}.")
    if found.is_missing:
        raise missing(f"Word.{found}")
    return found


@cache
def scalars(owner: str) -> list[str]:
    """What `load()` with no names loads."""
    members = classes()[owner].values()
    return [m.name for m in members if not (m.is_method or m.is_event or m.is_missing or m.type)]


def _described(member: Member) -> dict[str, Any]:
    facts = {
        "isMethod": member.is_method,
        "isWritable": member.is_writable,
        "isEvent": member.is_event,
        "isMissing": member.is_missing,
        "type": member.type,
        "hasResult": member.is_method and member.returns != "None",
    }
    return {name: value for name, value in facts.items() if value}


def description() -> dict[str, Any]:
    """What the script builds its classes and enums from."""
    described: dict[str, Any] = {}
    for owner, members in classes().items():
        if owner == "Common":
            continue
        kind: type[Object] = getattr(objects, owner, Object)
        described[owner] = {
            "members": {name: _described(member) for name, member in members.items()},
            "item": kind.item_type() if issubclass(kind, Collection) else None,
        }
    names = listed()
    return {
        "classes": described,
        "enums": {key.split()[1]: names[key] for key in names if key.startswith("enum ")},
        "otherEnums": names["other enums"],
        "otherClasses": names["other classes"],
        "sets": SETS,
    }
