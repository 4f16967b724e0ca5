"""`--map`: an agent's own names for our tools and their arguments."""

import hashlib
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from pydantic import Field

from mootbox._scenario.problems import validated
from mootbox._scenario.yaml_source import PlacedDict, parse_yaml
from mootbox._session.arguments import Arguments
from mootbox.kit import File, InputError, Step, did_you_mean
from mootbox.kit._json import copy_json
from mootbox.kit._record import Model
from mootbox.kit._tools import Described

FINISH = "finish"
"""`finish(answer)` gives the answer, as it does over MCP."""
_THE_REST = "*"
_NOT_OFFERED = "not offered: "
"""Before a recorded call to a tool that the agent did not have, so that no replay makes it."""


def with_inner_calls(
    tool: Described, args: dict[str, Any], translate: Callable[[str, Any], tuple[str, Any] | None]
) -> dict[str, Any]:
    """Translates each call in an argument that lists calls, as a batch's does. `None` drops one."""

    def translated(call: Any) -> Iterator[Any]:
        if not (isinstance(call, dict) and isinstance(call.get("tool"), str)):
            yield call
        elif ours := translate(call["tool"], call.get("args", {})):
            is_alike = ours == (call["tool"], call.get("args", {}))
            yield call if is_alike else call | {"tool": ours[0], "args": ours[1]}

    return args | {
        name: [each for call in args[name] for each in translated(call)]
        for name, schema in tool.schema["properties"].items()
        if isinstance(args.get(name), list) and _item_fields(schema, tool) == {"tool", "args"}
    }


def _item_fields(schema: dict[str, Any], tool: Described) -> set[str]:
    definition = schema.get("items", {}).get("$ref", "").rpartition("/")[2]
    return set(tool.schema.get("$defs", {}).get(definition, {}).get("properties", ()))


@dataclass(frozen=True)
class Offer:
    description: str
    schema: dict[str, Any]


class Target(Model):
    tool: str
    args: dict[str, str | None] = Field(default_factory=dict)
    fixed: dict[str, Any] = Field(default_factory=dict)
    description: str | None = None
    descriptions: dict[str, str] = Field(default_factory=dict)
    """Of its arguments, by their name for each."""

    @property
    def theirs(self) -> dict[str, str]:
        return {ours: theirs for theirs, ours in self.args.items() if ours}

    def translate(self, sent: Mapping[str, Any]) -> dict[str, Any]:
        renamed = {self.args.get(key, key): value for key, value in sent.items()}
        return {key: value for key, value in renamed.items() if key} | self.fixed

    def offer(self, tool: Described) -> Offer:
        schema, theirs = copy_json(tool.schema), self.theirs
        ours = schema["properties"]
        dropped = [name for name, own in self.args.items() if own is None]
        own = {theirs.get(k, k): v for k, v in ours.items() if k not in (*self.fixed, *dropped)}
        own |= {name: {"type": "string"} for name in dropped if name not in ours}
        for name, description in self.descriptions.items():
            own[name]["description"] = description
        required = [theirs.get(k, k) for k in schema.get("required", ()) if k not in self.fixed]
        schema |= {"properties": own, "required": required}
        return Offer(self.description or tool.description, schema)


@dataclass(frozen=True)
class Names:
    targets: Mapping[str, Target | None] = field(default_factory=dict)
    """By their name. `None` hides a tool of ours, and leaves its calls out of a transcript."""
    places: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> Self:
        data = parse_yaml(File.read(path), str(path))
        if not isinstance(data, PlacedDict):
            raise InputError(f"{path} is no map: it must give our tool for each of theirs.")
        targets: dict[str, Target | None] = dict.fromkeys(data)
        for name, entry in data.items():
            if isinstance(entry, dict):
                entry["tool"] = entry.get("tool") or name
            if entry is not None:
                written = {"tool": entry} if isinstance(entry, str) else entry
                targets[name] = validated(Target, written, data.places[name])
        return cls(targets, data.places)

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self.targets).encode()).hexdigest()

    def leading_to(self, tool: str) -> Iterator[tuple[str, Target]]:
        return ((name, each) for name, each in self.targets.items() if each and each.tool == tool)

    def require_known(self, entry: str, noun: str, name: str, known: Collection[str]) -> None:
        if name not in known:
            hint = did_you_mean(name, known)
            raise InputError(f"{self.places[entry]}: '{name}' is no {noun} here. {hint}")

    def require_fit(self, entry: str, target: Target, ours: Collection[str]) -> None:
        for argument in (*target.theirs, *target.fixed):
            self.require_known(entry, f"argument of {target.tool}", argument, ours)
        dropped = [name for name, own in target.args.items() if own is None]
        unseen = {*target.fixed, *dropped}
        shown = [target.theirs.get(name, name) for name in ours if name not in unseen]
        shown += [name for name in dropped if name not in ours]
        if twice := next((name for name in shown if shown.count(name) > 1), None):
            raise InputError(f"{self.places[entry]}: two arguments would be named '{twice}'.")
        for argument in target.descriptions:
            self.require_known(entry, f"argument of {entry}", argument, shown)


class Renaming:
    """One environment's tools as an agent knows them. Entries for other tools are passed over."""

    def __init__(self, names: Names, tools: Mapping[str, Described]) -> None:
        self._tools = tools
        self._targets: dict[str, Target] = {}
        for ours, tool in tools.items():
            entries = dict(names.leading_to(ours))
            for name, target in entries.items():
                names.require_fit(name, target, tool.schema["properties"])
            is_named = ours in names.targets and (
                (entry := names.targets[ours]) is None or entry.tool in tools
            )
            if not (entries or is_named or _THE_REST in names.targets):
                entries = {ours: Target(tool=ours)}
            self._targets |= entries
        self._theirs = {each.tool: name for name, each in reversed(self._targets.items())}
        self.offered = {name: self._offer(each) for name, each in self._targets.items()}

    def _offer(self, target: Target) -> Offer:
        offer = target.offer(self._tools[target.tool])
        return (
            offer
            if target.description
            else replace(offer, description=self._said(offer.description))
        )

    def _said(self, text: str) -> str:
        """Our descriptions and refusals name other tools. A name of one word may be mere prose."""
        return re.sub(r"\b[a-z]+(_[a-z]+)+\b", lambda m: self._theirs.get(m[0], m[0]), text)

    def inward(self, name: str, sent: Arguments) -> tuple[str, Arguments]:
        if sent.problem or name not in self._targets:
            return self._ours(name, None)[0], sent
        ours, args = self._ours(name, sent.data)
        return ours, Arguments(with_inner_calls(self._tools[ours], args, self._ours))

    def _ours(self, name: str, args: Any) -> tuple[str, Any]:
        if target := self._targets.get(name):
            return target.tool, target.translate(args) if isinstance(args, dict) else args
        return _NOT_OFFERED * (name in self._tools) + name, args

    def outward(self, name: str, step: Step) -> Step:
        """A recorded step, with its refusal in the names that the agent knows."""
        if step.error is None:
            return step
        error, target = step.error, self._targets.get(name)
        if (
            step.inner
            and not step.inner[-1].ok
            and (inner := self._theirs.get(step.inner[-1].tool))
        ):
            target = self._targets[inner]
            error = error.replace(f"({target.tool})", f"({inner})")
        error = self._said(error).replace(_NOT_OFFERED, "")
        if target:
            theirs = target.theirs
            error = re.sub(r"(?<=')\w+(?=['.])", lambda m: theirs.get(m[0], m[0]), error)
        elif step.code == "UnknownTool":
            error = f"{step.code}: There is no tool '{name}'. {did_you_mean(name, self.offered)}"
        return step.model_copy(update={"error": error})
