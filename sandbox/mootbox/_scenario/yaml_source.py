"""YAML as plain data that remembers its lines, within limits, with no tag that builds an object."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from mootbox.kit import LIMITS, File, InputError, decode_text
from mootbox.kit._limits import mebibytes

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# YAML 1.2's words only: under 1.1, the example sentence "No" and the state "NO" would be false.
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"-?(?:0|[1-9]\d{0,17})")
_DECIMAL = re.compile(r"-?\d+\.\d+")
_NUMBER_SIGN = re.compile(r" #(?=[^\s#])")
_LINE_END = re.compile("\r\n?|[\n\x85\u2028\u2029]")
_PLAIN_TAGS = {None, "!", *(f"tag:yaml.org,2002:{kind}" for kind in ("str", "map", "seq"))}


class PlacedDict(dict[str, Any]):
    """`places` gives "file, line N" for each key."""

    def __init__(self) -> None:
        self.places: dict[str, str] = {}

    def overlaid(self, other: "PlacedDict") -> "PlacedDict":
        merged = PlacedDict()
        merged.update({**self, **other})
        merged.places = {**self.places, **other.places}
        return merged


class PlacedList(list[Any]):
    """`places` gives "file, line N" for each item."""

    def __init__(self) -> None:
        self.places: list[str] = []

    def add(self, item: Any, place: str) -> None:
        self.append(item)
        self.places.append(place)


def place_of(data: Any, path: Sequence[str | int], default: str) -> str:
    """The file and line of the deepest part of the path that exists."""
    for key in path:
        if (isinstance(data, PlacedDict) and key in data) or (
            isinstance(data, PlacedList) and isinstance(key, int) and key < len(data)
        ):
            default, data = data.places[key], data[key]  # type: ignore[index]
    return default


def parse_yaml(file: File, name: str | None = None) -> Any:
    name = name or file.name
    if len(file.data) > LIMITS.yaml_bytes:
        raise InputError(f"{name} is larger than the limit, {mebibytes(LIMITS.yaml_bytes)}.")
    # The detector takes a tenth of a second to load, which a built-in scenario need not pay.
    text = file.data.decode() if file.is_builtin else decode_text(file.data, name)
    try:
        return _Builder(name, text).document()
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(
            f"{name}{line}: not valid YAML ({error.problem}).{_advice(error)}"
        ) from error
    except yaml.YAMLError as error:
        raise InputError(f"{name}: not valid YAML ({' '.join(str(error).split())}).") from error


def _advice(error: yaml.MarkedYAMLError) -> str:
    if "mapping values are not allowed" in (error.problem or ""):
        return " Put quotes round text that holds a colon, and check the indentation."
    if "cannot start any token" in (error.problem or "") or "tab" in (error.problem or ""):
        return " Indent with spaces, not tabs, and put quotes round text that starts with a sign."
    if "nesting depth" in (error.problem or ""):  # the parser's look-ahead met it first
        return f" It is nested deeper than the limit, {LIMITS.data_depth}."
    opened = error.context_mark
    return f" It starts on line {opened.line + 1}." if opened else ""


class _Builder:
    """Builds from the parser's events, so that a limit stops it before memory is spent."""

    def __init__(self, name: str, text: str) -> None:
        self._name = name
        self._events: Iterator[Any] = yaml.parse(text, _Loader)
        self._hashes = {
            (number, found.start())
            for number, line in enumerate(
                _LINE_END.split(text) if _NUMBER_SIGN.search(text) else ()
            )
            for found in _NUMBER_SIGN.finditer(line)
        }
        self._anchors: dict[str, tuple[Any, int, int, int]] = {}
        self._nodes = 0
        self._characters = 0
        self._deepest = 0

    def document(self) -> Any:
        documents = [
            self._value(next(self._events), 0)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        documents = [document for document in documents if document is not None]
        if len(documents) > 1:
            raise InputError(f"{self._name} holds several YAML documents; it must hold one.")
        return documents[0] if documents else None

    def _place(self, event: Any) -> str:
        return f"{self._name}, line {event.start_mark.line + 1}"

    def _spend(self, event: Any, nodes: int, characters: int) -> None:
        self._nodes += nodes
        self._characters += characters
        if self._nodes > LIMITS.yaml_nodes or self._characters > LIMITS.yaml_bytes:
            raise InputError(
                f"{self._place(event)}: the YAML expands past the limit of "
                f"{LIMITS.yaml_nodes:,} values or {mebibytes(LIMITS.yaml_bytes)}."
            )

    def _reach(self, event: Any, depth: int) -> None:
        if depth > LIMITS.data_depth:
            raise InputError(
                f"{self._place(event)}: nested deeper than the limit, {LIMITS.data_depth}."
            )
        self._deepest = max(self._deepest, depth)

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise InputError(f"{self._place(event)}: *{event.anchor} is not defined above.")
            value, nodes, characters, height = self._anchors[event.anchor]
            self._spend(event, nodes, characters)
            self._reach(event, depth + height)
            return value
        outer, self._deepest = self._deepest, 0
        self._reach(event, depth)
        if event.tag not in _PLAIN_TAGS:
            raise InputError(f"{self._place(event)}: the YAML tag {event.tag} is not allowed.")
        nodes, characters = self._nodes, self._characters
        self._spend(event, 1, len(getattr(event, "value", "")))
        if isinstance(event, yaml.ScalarEvent):
            self._require_uncut(event)
            value = _scalar(event.value) if event.implicit[0] else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = PlacedList()
            while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
                value.add(self._value(item, depth + 1), self._place(item))
        else:
            value = self._mapping(depth)
        if event.anchor:
            cost = self._nodes - nodes, self._characters - characters, self._deepest - depth
            self._anchors[event.anchor] = (value, *cost)
        self._deepest = max(outer, self._deepest)
        return value

    def _require_uncut(self, event: Any) -> None:
        """YAML would read the rest of "PASS if it cites Exhibit #4; FAIL ..." as a comment."""
        end = event.end_mark
        if event.implicit[0] and " " in event.value and (end.line, end.column) in self._hashes:
            raise InputError(
                f"{self._name}, line {end.line + 1}: '#' starts a comment, which would cut this "
                "text short. Put quotes round the text, or a space after a comment's '#'."
            )

    def _mapping(self, depth: int) -> PlacedDict:
        mapping = PlacedDict()
        while not isinstance(key := next(self._events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise InputError(f"{self._place(key)}: a key must be plain text.")
            if key.value in mapping:
                raise InputError(f"{self._place(key)}: '{key.value}' is given twice.")
            mapping[key.value] = self._value(next(self._events), depth + 1)
            mapping.places[key.value] = self._place(key)
        if isinstance(mapping.get("<<"), PlacedDict):
            inherited: PlacedDict = mapping.pop("<<")
            return inherited.overlaid(mapping)
        return mapping


def _scalar(text: str) -> Any:
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _INTEGER.fullmatch(text):
        return int(text)
    # A section number such as 15.50 must keep its zero.
    return float(text) if _DECIMAL.fullmatch(text) and str(float(text)) == text else text
