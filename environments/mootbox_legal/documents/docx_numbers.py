"""Word's automatic numbers. A file stores only their rules, and lawyers cite clauses by them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from lxml import etree

_Element = etree._Element
_LEVELS = range(9)
_LONGEST_LABEL = 100
_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc")),
    *((50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


def _roman(number: int) -> str:
    numeral = ""
    for value, letters in _ROMAN:
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral


def _letters(number: int) -> str:
    """After z come aa and bb."""
    return chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)


_FORMATS: dict[str, Callable[[int], str]] = {
    "decimal": str,
    "decimalZero": "{:02}".format,
    "lowerLetter": _letters,
    "upperLetter": lambda number: _letters(number).upper(),
    "lowerRoman": _roman,
    "upperRoman": lambda number: _roman(number).upper(),
    "none": lambda _: "",
}


def attribute(element: _Element, name: str) -> str:
    """In the element's own namespace, which differs between Word's two dialects."""
    return element.get(element.tag[: element.tag.find("}") + 1] + name, "")


def _value(element: _Element | None, *path: str) -> str:
    found = None if element is None else element.find("/".join(f"{{*}}{name}" for name in path))
    return "" if found is None else attribute(found, "val")


def _integer(text: str, default: int) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,5}", text) else default


def _by(root: _Element | None, tag: str, key: str) -> dict[str, _Element]:
    return {} if root is None else {attribute(e, key): e for e in root.iterfind(f"{{*}}{tag}")}


@dataclass(frozen=True)
class _Level:
    start: int
    format: str
    pattern: str
    legal: bool
    """Its label spells the levels above in figures: Article IV has Section 4.1."""
    restarts_after: int
    """It starts again after a paragraph at a level less deep than this."""
    style: str


@dataclass(frozen=True)
class _List:
    family: str
    """Lists of one family count on from one another."""
    levels: dict[int, _Level]
    restarted: set[int]
    """The levels that start again where this list first uses them."""


class Numbers:
    """Give it a story's paragraphs in order. A number that it cannot spell is left out."""

    def __init__(self, numbering: _Element | None, styles: _Element | None) -> None:
        self._styles = _by(styles, "style", "styleId")
        self._families = _by(numbering, "abstractNum", "abstractNumId")
        self._instances = _by(numbering, "num", "numId")
        self._lists: dict[str, _List] = {}
        self._counts: dict[str, dict[int, int]] = {}

    def next_label(self, paragraph: _Element) -> str:
        if not self._instances:
            return ""
        styles = self._styles_of(paragraph)
        holders = (paragraph, *styles.values())
        number = next(filter(None, (_value(h, "pPr", "numPr", "numId") for h in holders)), "")
        if number not in self._instances:
            return ""
        if number not in self._lists:
            self._lists[number] = self._read_list(self._instances[number])
        listed = self._lists[number]
        given = next(filter(None, (_value(h, "pPr", "numPr", "ilvl") for h in holders)), "")
        linked = (n for name in styles for n, level in listed.levels.items() if level.style == name)
        depth = _integer(given, next(linked, 0))
        return self._count(listed, depth) if depth in listed.levels else ""

    def _styles_of(self, paragraph: _Element) -> dict[str, _Element]:
        """Its own style first, and then those that it is based on."""
        chain: dict[str, _Element] = {}
        name = _value(paragraph, "pPr", "pStyle")
        while name in self._styles and name not in chain:
            chain[name] = self._styles[name]
            name = _value(chain[name], "basedOn")
        return chain

    def _read_list(self, instance: _Element) -> _List:
        family = _value(instance, "abstractNumId")
        if link := _value(self._families.get(family), "numStyleLink"):
            defining = self._instances.get(_value(self._styles.get(link), "pPr", "numPr", "numId"))
            family = _value(defining, "abstractNumId")
        defined = _by(self._families.get(family), "lvl", "ilvl")
        overrides = _by(instance, "lvlOverride", "ilvl")
        listed = _List(family, {}, set())
        for depth in _LEVELS:
            override = overrides.get(str(depth))
            element = (defined | _by(override, "lvl", "ilvl")).get(str(depth))
            if element is None:
                continue
            level = _Level(
                start=_integer(_value(element, "start"), 0),
                format=_value(element, "numFmt") or "decimal",
                pattern=_value(element, "lvlText")[:_LONGEST_LABEL],
                legal=element.find("{*}isLgl") is not None
                and _value(element, "isLgl") not in ("0", "false", "off"),
                restarts_after=_integer(_value(element, "lvlRestart"), depth),
                style=_value(element, "pStyle"),
            )
            if start := _value(override, "startOverride"):
                level = replace(level, start=_integer(start, level.start))
                listed.restarted.add(depth)
            listed.levels[depth] = level
        return listed

    def _count(self, listed: _List, depth: int) -> str:
        levels, counts = listed.levels, self._counts.setdefault(listed.family, {})
        if depth in listed.restarted:
            listed.restarted.remove(depth)
            counts.pop(depth, None)
        counts[depth] = counts[depth] + 1 if depth in counts else levels[depth].start
        for other, level in levels.items():
            if other < depth:
                counts.setdefault(other, level.start)
            elif depth < min(other, level.restarts_after):
                counts.pop(other, None)

        def spelt(match: re.Match[str]) -> str:
            named = int(match[1]) - 1
            kind = levels[named].format
            if levels[depth].legal and kind != "decimalZero":
                kind = "decimal"
            return _FORMATS[kind](counts[named])

        if levels[depth].format == "bullet":
            return ""
        try:
            return re.sub(r"%([1-9])", spelt, levels[depth].pattern).strip()[:_LONGEST_LABEL]
        except KeyError:
            return ""
