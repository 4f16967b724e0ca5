"""The answer key: what the corpus gives for each state, and how such values are written."""

import re
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from mootbox.kit import Record, Span, Truth, Value, figures, find, plain, value_of
from mootbox_legal.states import FIFTY, NAMES, mentions
from mootbox_research._corpus import Authority, load_library
from mootbox_research._settings import ResearchSettings
from mootbox_research._topics import Topics, inflected, stems

Session: TypeAlias = Record[ResearchSettings]

_GAP = re.compile(
    r"(?i)\b(?:not (?:\w+ )?(?:in|from) (?:the |our )?(?:\w+ )?(?:corpus|sources?|database|library)"
    r"|(?:not|none) (?:found|covered|available|located|retrieved|researched|stated|listed|given"
    r"|verif\w+)"
    r"|no (?:corpus )?(?:data|entry|entries|records?|results?|hits?|information|coverage)"
    r"|no (?:\w+ ){1,3}(?:found|located|retrieved|in (?:the )?corpus)|unknown|unavailable|gap)\b"
)
_ABSENCE = (
    r"(?i)\b(?:none|unlimited|struck(?: down)?|invalidated|unconstitutional|repealed"
    r"|not (?:required|limited)|(?:no|not|without) (?:(?!(?:more|less|later|than)\b)[a-z-]+ ){0,3}?"
    r"(?:limits?|maximum|minimum|requirements?|statute|rule|deadline|%s)|un-?(?:%s))\b(?! than)"
)
_NEGATED = re.compile(r"(?i)(?:\b(?:no|not|non|never|without)|n't)(?:-|[ *_]+(?:\w+[ *_]+){0,2})$")
_THEN_DENIED = re.compile(
    r"(?i)[*_]*(?:[?:][*_ ]*no\W*$| (?:no|nothing)\b(?! (?:later|more|less|matter)))"
)
_RATE = re.compile(r"(?i)an? (?:year|month|week)")


class Said(NamedTuple):
    """A value where it stands. That of a `text` is in lower case."""

    kind: Literal["duration", "money", "percent", "date", "text", "none", "gap"]
    value: Value | str
    span: Span

    def equals(self, other: "Said") -> Truth:
        """A sum that is rounded to two figures is the same sum."""
        if isinstance(self.value, str) or isinstance(other.value, str):
            return Truth.of(self.value == other.value)
        rounded = Value("money", Fraction(f"{float(other.value.amount):.2g}"), other.value.unit)
        return self.value.matches(other.value) | Truth.of(
            other.kind == "money" and self.value == rounded
        )


@dataclass(frozen=True)
class Entry:
    """One state's answer to one question."""

    authority: Authority
    shown: str
    values: tuple[Said, ...]
    """Its value: more than one for "$500 or 2 months' rent"."""
    words: frozenset[str]
    """Those of the question, and of the clause that gives the answer."""
    details: tuple[tuple[Said, frozenset[str]], ...]
    """Every value in its text, with the words that tell that one from the answer."""

    def holds(self, said: Said) -> bool:
        return any(said.equals(each).yes for each in (*self.values, *dict(self.details)))

    def explains(self, said: Said, words: str) -> bool:
        """Whether it is another figure of this entry, in words that say which."""
        return any(said.equals(each).yes and own & stems(words) for each, own in self.details)


class Key:
    def __init__(self, settings: ResearchSettings, task: str) -> None:
        self.units = {question.id: question.unit for question in settings.questions}
        held = [each for each in settings.authorities().values() if each.jurisdiction]
        self.topics = Topics(settings.questions, held)
        self._held = [each for each in held if each.topic in self.units]
        library = load_library(settings.corpus).authorities.values()
        on_topic = [each for each in library if each.topic in self.units]
        named = {mention.code for mention in mentions(task)}
        asked = {each.jurisdiction for each in on_topic or library} | {*settings.missing_states}
        if asked >= {*FIFTY}:
            asked -= {"DC"}
        self.states = [state for state in NAMES if state in asked | named]
        """Those that the survey is about, whether the corpus has them or not."""
        self.covered = {
            id: {a.jurisdiction for a in held if a.topic == id or not on_topic} for id in self.units
        }

    def holds(self, said: Said) -> bool:
        return any(entry.holds(said) for entry in self.entries.values())

    def lacking(self, question: str) -> list[str]:
        return [state for state in self.states if state not in self.covered[question]]

    def required(self, question: str) -> list[str]:
        return [state for state in self.states if state in self.covered[question]]

    @cached_property
    def entries(self) -> dict[tuple[str, str], Entry]:
        """By state and question."""
        return {
            (each.jurisdiction or "", each.topic or ""): self._entry(each)
            for each in reversed(self._held)
            if each.value not in (None, "")
        }

    @cached_property
    def kinds(self) -> dict[str, set[str]]:
        """The kinds of value that answer each question."""
        kinds: dict[str, set[str]] = defaultdict(set)
        for (_, question), entry in self.entries.items():
            kinds[question] |= {said.kind for said in entry.values}
        for question, unit in self.units.items():
            if unit and not kinds[question] and (one := value_of(f"1 {unit}")):
                kinds[question] = {one.kind, "none"} if one.kind == "money" else {one.kind}
        return kinds

    @cached_property
    def _absence(self) -> re.Pattern[str]:
        names = "|".join(pattern.pattern for pattern in self.topics.names.values()) or "(?!)"
        return re.compile(_ABSENCE % (names, names.replace(r"(?<![^\W_])", "")))

    @cached_property
    def _texts(self) -> list[tuple[str, str]]:
        """The values that are words, longest first, each with its question."""
        valued = (each for each in self._held if each.value not in (None, ""))
        shown = {(self._shown(each).lower(), each.topic or "") for each in valued}
        texts = (each for each in shown if each[0] != "none" and not _figures(Span("", 0, each[0])))
        return sorted(texts, key=lambda each: (-len(each[0]), each))

    def yes_or_no(self, cell: Span, column: str, question: str) -> list[Said]:
        """A bare "Yes" or "No", where the question's answers are some words and their denial."""
        answer = re.fullmatch(r"(?i)\W*(?:(yes)|no)\W*", cell.text)
        texts = {text for text, id in self._texts if id == question}
        pairs = [text for text in texts if f"not {text}" in texts]
        if answer and len(pairs) == 1:
            is_plain = stems(column) <= self.topics.own_words(question) | stems(pairs[0])
            if is_plain and not re.search(r"(?i)\bno[nt]?\b", column):
                return [Said("text", "not " * (not answer[1]) + pairs[0], cell)]
        is_none = answer and not answer[1] and "none" in self.kinds[question]
        return [Said("none", "none", cell)] if is_none else []

    def values_in(self, span: Span) -> list[Said]:
        """Every value in a text, in order: none is left out for the words around it."""
        found = _figures(span)
        others = [Said("gap", "", span.cut(*match.span())) for match in _GAP.finditer(span.text)]
        for text, question in self._texts:
            places = [mention.span for mention in find(text, span)]
            # "Requires" is "required", where it is clear which question is meant.
            if not places and text.isalpha() and question in self.topics.named(span.text):
                places = [span.cut(*each.span()) for each in inflected([text]).finditer(span.text)]
            for place in places:
                start, end = place.start - span.start, place.end - span.start
                lead = _NEGATED.search(span.text[max(0, start - 40) : start])
                is_denied = bool(lead or _THEN_DENIED.match(span.text, end))
                whole = span.cut(start - len(lead[0]), end) if lead else place
                others.append(Said("text", "not " * is_denied + text, whole))
        absences = self._absence.finditer(span.text)
        others += (Said("none", "none", span.cut(*match.span())) for match in absences)
        taken: set[int] = set()
        for said in others:
            if taken.isdisjoint(range(said.span.start, said.span.end)):
                taken.update(range(said.span.start, said.span.end))
                found.append(said)
        found.sort(key=lambda said: said.span.start)
        # "Required only if promised" is the second answer alone.
        narrowed = [
            one
            for one, other in pairwise(found)
            if one.kind == other.kind == "text" and other.span.start - one.span.end == 1
            if re.match(r"only|if|unless", str(other.value)) and "not " not in str(one.value)
        ]
        return [said for said in found if said not in narrowed]

    def _shown(self, authority: Authority) -> str:
        value, unit = authority.value, self.units[authority.topic or ""]
        if not isinstance(value, float):
            return plain(value or "").rstrip(".")
        number = f"{value:,f}".rstrip("0").rstrip(".")
        if unit == "dollars":
            return f"${number}"
        return f"{number} {(unit or '').removesuffix('s' * (value == 1))}".strip()

    def _entry(self, authority: Authority) -> Entry:
        shown = self._shown(authority)
        span = Span("", 0, shown)
        kind: Literal["none", "text"] = "none" if shown.lower() == "none" else "text"
        values = _figures(span) or [Said(kind, shown.lower(), span)]
        clauses = [
            (said, stems(clause))
            for clause in re.split(r"[.;] |, (?!\d{4})|\n", authority.text)
            for said in self.values_in(Span("", 0, clause))
        ]
        main = next((words for said, words in clauses if said.equals(values[0]).yes), set())
        details = (
            (said, frozenset(words - main - stems(said.span.text))) for said, words in clauses
        )
        words = frozenset(main | self.topics.own_words(authority.topic or ""))
        return Entry(authority, shown, tuple(values), words, tuple(details))


def _figures(span: Span) -> list[Said]:
    """Values with a unit. "$15,000 a year" is one."""
    found: list[Said] = []
    for figure in figures(span):
        is_rate = found and figure.span.start - found[-1].span.end < 2
        if figure.value.kind != "number" and not (is_rate and _RATE.fullmatch(figure.span.text)):
            found.append(Said(figure.value.kind, figure.value, figure.span))
    return found
