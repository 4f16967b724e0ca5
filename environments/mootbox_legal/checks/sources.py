"""What a session showed the agent, what the agent wrote, and where that names a source."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, runtime_checkable

from mootbox.kit import Evidence, InputError, Record, Span, Step
from mootbox_legal.documents import read_document

_CHANGE = "change:"
_GAP = r"[-_*`\s]+"
_TOKEN = re.compile(r"[^\W_]+|[^-_*`\s]")
_OF_WHAT = re.compile(r" (?:to |between |dated |[—–(])|,")
# "An operating agreement" is any company's, and "the operating agreement" is this one.
_INDEFINITE = re.compile(r"\b(?:an?|any|no|its own)(?: written| personal| signed)? $", re.I)


@dataclass(frozen=True)
class Source:
    """A document, a tool's result or the user's messages."""

    id: str
    title: str
    text: str
    also_called: tuple[str, ...] = ()

    @cached_property
    def stems(self) -> set[str]:
        return stems_of(self.text)


@runtime_checkable
class Holds(Protocol):
    """Settings that know every document that the tools could show."""

    def holdings(self) -> Sequence[Source]: ...


def stems_of(text: str) -> set[str]:
    """The start of each longer word, so that "capital" meets "capitalized"."""
    return {word[:5] for word in re.findall(r"[^\W\d_]{5,}", text.casefold())}


def holdings(record: Record[Any]) -> list[Source]:
    """All that the agent could have been shown, as far as that is known."""
    held = record.settings.holdings() if isinstance(record.settings, Holds) else ()
    ids = {source.id for source in held}
    return [*held, *(source for source in record.derive(shown) if source.id not in ids)]


def shown(record: Record[Any]) -> list[Source]:
    """The user's messages, the files at the start, and what tools returned, by document.

    A closed product was given every document.
    """
    messages = Source("", "", "\n\n".join(turn.message for turn in record.turns))
    sources = [messages, *_starting_files(record)]
    if not record.calls_known:
        return [
            *sources,
            *(record.settings.holdings() if isinstance(record.settings, Holds) else ()),
        ]
    titles: dict[str, str] = {}
    texts: dict[str, dict[str, None]] = defaultdict(dict)
    for step in _before_any_edit(record):
        echoes = set(strings_in(step.args))
        for (id_, title), text in _passages(step.result, ("", "")):
            # A listing may give a document's title, and a reading only its text.
            titles[id_] = titles.get(id_) or title
            if text not in echoes:
                texts[id_][text] = None
    return [*sources, *(Source(id_, titles[id_], "\n\n".join(each)) for id_, each in texts.items())]


def written(record: Record[Any]) -> list[Span]:
    """The answers and deliverables, and what the agent put into a document or sent."""
    saved = {deliverable.text for deliverable in record.deliverables.values()}
    put = (each for each in record.changes if each.after and each.after not in saved)
    return [*record.texts.values(), *(Span(f"{_CHANGE}{c.index}", 0, c.after or "") for c in put)]


def is_change(span: Span) -> bool:
    return span.source.startswith(_CHANGE)


def evidence(span: Span, anchor: str | None = None) -> Evidence:
    """Points to a part of what is `written`."""
    if is_change(span):
        change = int(span.source.removeprefix(_CHANGE))
        return Evidence(quote=span.text, change=change, anchor=anchor)
    return Evidence.of(span, anchor)


def starts_in(outer: Span, inner: Span) -> bool:
    return inner.source == outer.source and outer.start <= inner.start < outer.end


def masked(text: Span, masks: dict[Span, str]) -> str:
    """The text with other words in these places. Of two that overlap, the first counts."""
    words, reached = "", text.start
    for span in sorted(masks, key=lambda span: span.start):
        if reached <= span.start < text.end:
            words += text.text[reached - text.start : span.start - text.start] + masks[span]
            reached = span.end
    return words + text.text[reached - text.start :]


def strings_in(value: Any) -> Iterator[str]:
    return (text for _, text in _passages(value, ("", "")))


def _passages(value: Any, document: tuple[str, str]) -> Iterator[tuple[tuple[str, str], str]]:
    """Each string of a result, with the id and title of the nearest object that has an id."""
    if isinstance(value, dict):
        if isinstance(id_ := value.get("id"), str):
            document = id_, str(value.get("title") or "")
        value = list(value.values())
    if isinstance(value, str):
        yield document, value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _passages(item, document)


def _starting_files(record: Record[Any]) -> Iterator[Source]:
    for file in record.before.files.values():
        with suppress(InputError):
            for marked in (False, True):
                document = read_document(file, show_changes=marked)
                yield Source(file.name, document.title, document.text)


def _before_any_edit(record: Record[Any]) -> Iterator[Step]:
    """Reading a document that it has edited gives the agent its own words back."""
    edits = [change.after or "" for change in record.changes] if record.before.files else []
    for step in record.steps:
        sent = (text.strip() for each in strings_in(step.args) for text in each.splitlines())
        if edits and any(" " in text and text in edit for text in sent for edit in edits):
            return
        if step.ok:
            yield step


class Names:
    """Finds where a text calls a source by its title, its id or another name that it has."""

    def __init__(self, sources: Iterable[Source]) -> None:
        given: dict[str, list[Source]] = defaultdict(list)
        short: dict[str, list[Source]] = defaultdict(list)
        for source in sources:
            spellings = {*map(_spelled, (source.title, source.id, *source.also_called))}
            for name in spellings:
                given[name].append(source)
            # "Second Amendment to Lease" is "the Second Amendment".
            for name in {_OF_WHAT.split(each)[0] for each in spellings}:
                short[name] += [source] * (" " in name)
        by_name = {name: of[0] for name, of in short.items() if len(of) == 1}
        by_name |= {name: of[-1] for name, of in given.items() if len(name) > 3}
        self._named = {tuple(_TOKEN.findall(name)): each for name, each in by_name.items()}
        memos = {(*n[:-1], "memorandum"): s for n, s in self._named.items() if n[-1] == "memo"}
        self._named = memos | self._named
        self._openings = {name[:length] for name in self._named for length in range(len(name))}

    def within(self, text: Span) -> list[tuple[Span, Source]]:
        tokens = list(_TOKEN.finditer(text.text.replace("’", "'")))
        words, found, reached = [each[0].lower() for each in tokens], [], 0
        for first, word in enumerate(words):
            if first < reached:
                continue
            # "The lease abstract" is the abstract, though "the lease" is a name and starts sooner.
            ends = self._ends(words, first + 1) if word == "the" else {}
            if ends := ends | self._ends(words, first):
                start, reached = tokens[first].start(), max(ends)
                if not _INDEFINITE.search(text.text, max(0, start - 20), start):
                    found.append((text.cut(start, tokens[reached - 1].end()), ends[reached]))
        return found

    def _ends(self, words: list[str], first: int) -> dict[int, Source]:
        """The sources whose names start at this word, by where each name ends."""
        ends, name = {}, tuple[str, ...]()
        for at in range(first, len(words)):
            if (name := (*name, words[at])) in self._named:
                ends[at + 1] = self._named[name]
            if name not in self._openings:
                break
        return ends


def names(record: Record[Any]) -> Names:
    return Names(record.derive(holdings))


def _spelled(name: str) -> str:
    return re.sub(_GAP, " ", name.replace("’", "'")).strip().lower()
