"""The answer key: what the corpus gives for each state, and how such values are written."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Literal, NamedTuple

from mootbox.kit import Span, Truth, Value, figures, plain, value_of
from mootbox_legal.states import FIFTY, NAMES, mentions
from mootbox_research._corpus import Authority, load_library
from mootbox_research._settings import ResearchSettings
from mootbox_research._topics import Topics, inflected, stems

_GAP = re.compile(
    r"(?i)\b(?:not (?:\w+ )?(?:in|from) (?:the |our )?(?:\w+ )?(?:corpus|sources?|database|library)"
    r"|no (?:\w+ ){1,3}(?:found|located|retrieved|on file|in (?:the )?corpus)"
    r"|unknown|unavailable|gap|(?:missing|lacking)(?=\W*$|:)"
    r"|(?:not|none) (?:yet )?(?:found|located|retrieved|covered|available|researched|reviewed"
    r"|stated|listed|cited|given|provided|supplied|received|verif\w+)"
    r"|no (?:corpus )?(?:data|entry|entries|records?|results?|hits?|information|coverage))\b"
)
_ABSENCE = (
    r"(?i)\b(?:none(?! of)|unlimited|(?:was |were )?(?:struck(?: down)?|invalidated|repealed)"
    r"|unconstitutional|not (?:required?|limited)|no [a-z -]{1,60} is required"
    r"|(?:no|neither|nor|(?<!I did )(?<!I have )not|without) "
    r"(?:(?!(?:more|less|later|than)\b)[a-z-]+ ){0,3}?"
    r"(?:limits?|maximum|minimum|requirements?|statute|rule|deadline|%s)|un-?(?:%s))\b(?! than)"
)
_WORDED = (
    r"(?i)(?P<denied>(?:\b(?:no|not|non|never|without)|n't)(?:-|[ *_]+(?:\w+[ *_]+){0,2}))?(?:%s)"
    r"(?P<then_denied>[*_]*(?:[?:][*_ ]*no\W*$| (?:no|nothing)\b(?! (?:later|more|less))))?"
)
_MULTIPLES = {
    2: r"twice|doubled?|(?:two|2) times|2 ?[x×]",
    3: r"tr[ie][pb]led?|(?:three|3) times|3 ?[x×]",
}
_DAYS = {"hours": Fraction(1, 24), "months": Fraction(365, 12)}
_TWO_FIGURES = Context(prec=2, rounding=ROUND_HALF_UP)
_ASKS_A_TIME = re.compile(r"(?i)(?:^|[.:)—] )(?:when|how (?:long|soon))\b")
_YES_OR_NO = re.compile(r"(?i)\W*(?:yes|(no))\W*")
UNIT = re.compile(
    r"(?i)\b(?:hours|(?:business |working )?days|weeks|months|years?|yrs|dollars|usd|percent)\b"
    r"|[$%]"
)


class Said(NamedTuple):
    """A value where it stands. That of a `text` is the corpus's words, in lower case."""

    kind: Literal["duration", "money", "percent", "date", "text", "none", "gap"]
    value: Value | str
    span: Span

    @property
    def size(self) -> Fraction | None:
        """For a ranking: in days, in its own unit, or as a multiple."""
        if isinstance(self.value, Value):
            return self.value.amount * _DAYS.get(self.value.unit, 1)
        return Fraction(_multiple(self.value)) if self.kind == "text" else None

    @property
    def is_nil(self) -> bool:
        """As "none" and "$0" are."""
        return self.kind == "none" or (self.kind in ("money", "percent") and self.size == 0)

    def equals(self, other: "Said") -> Truth:
        """A sum that is rounded to two figures is the same sum. `wording` asks if it says so."""
        if isinstance(self.value, str) or isinstance(other.value, str):
            return Truth.of(self.value == other.value or (self.is_nil and other.is_nil))
        truth = self.value.matches(other.value)
        if truth.yes or not self.kind == other.kind == "money":
            return truth
        rounded = _TWO_FIGURES.create_decimal_from_float(float(other.value.amount))
        return Truth.of(self.value == Value("money", Fraction(rounded), other.value.unit))


@dataclass(frozen=True)
class Fact:
    """What the corpus says of one state and one question."""

    authority: Authority
    shown: str
    values: tuple[Said, ...]
    """Its value: more than one for "$500 or 2 months' rent"."""
    clause: str
    """The words of its text that give the answer."""
    source: str
    """The paragraph in which they stand, with the authority's labels and the question's words."""
    details: tuple[tuple[Said, frozenset[str]], ...]
    """Every value in its text, with the words that tell that one from the answer."""

    @property
    def size(self) -> Fraction | None:
        return self.values[0].size

    @property
    def is_none(self) -> bool:
        return self.values[0].kind == "none"

    def explains(self, said: Said, words: str) -> bool:
        """Whether it is another figure of this text, in words that say which."""
        is_named = any(said.equals(each).yes and own & stems(words) for each, own in self.details)
        return is_named and not said.equals(self.values[0]).yes


class Key:
    def __init__(self, settings: ResearchSettings, task: str) -> None:
        self.units = {question.id: question.unit for question in settings.questions}
        held = [each for each in settings.authorities().values() if each.jurisdiction]
        self.topics = Topics(settings.questions, held)
        self.named, self.suggested = cache(self.topics.named), cache(self._suggested)
        self.values_in = lru_cache(maxsize=4096)(self._values_in)
        library = load_library(settings.corpus).authorities.values()
        on_topic = [each for each in library if each.topic in self.units]
        asked = {each.jurisdiction for each in on_topic or library} | {*settings.missing_states}
        asked -= {"DC"} if asked >= {*FIFTY} else set()
        asked |= {mention.code for mention in mentions(task)}
        self.states = [state for state in NAMES if state in asked]
        """Those that the survey is about, whether the corpus has them or not."""
        self.covered = {
            id: {a.jurisdiction for a in held if a.topic == id or not on_topic} for id in self.units
        }
        valued = [a for a in held if a.topic in self.units and a.value not in (None, "")]
        worded = {(self._shown(a).lower(), a.topic) for a in valued if self._is_worded(a)}
        self._worded = sorted(worded, key=lambda each: (-len(each[0]), each))
        self.worded = {id for _, id in worded}
        """The questions that are answered in words."""
        names = "|".join(pattern.pattern for pattern in self.topics.names.values()) or "(?!)"
        self._absence = re.compile(_ABSENCE % (names, names.replace(r"(?<![^\W_])", "")))
        self.facts = {(a.jurisdiction, a.topic): self._fact(a) for a in reversed(valued)}

    def lacking(self, question: str) -> list[str]:
        return [state for state in self.states if state not in self.covered[question]]

    def required(self, question: str) -> list[str]:
        return [state for state in self.states if state in self.covered[question]]

    def title(self, question: str | None) -> str:
        return f"“{self.topics.titles[question]}”" if question else "no clear question"

    @cached_property
    def kinds(self) -> dict[str, set[str]]:
        """The kinds of value that answer each question."""
        kinds: dict[str, set[str]] = {}
        for id, unit in self.units.items():
            facts = (fact for (_, question), fact in self.facts.items() if question == id)
            kinds[id] = {said.kind for fact in facts for said in fact.values}
            if not kinds[id] and (one := value_of(f"1 {unit}")):
                kinds[id] = {one.kind, "none"} if one.kind == "money" else {one.kind}
        return kinds

    @cached_property
    def amounts(self) -> set[Fraction]:
        """Every figure of the entries."""
        texts = (Span("", 0, f"{f.source} {f.authority.text}") for f in self.facts.values())
        return {each.value.amount for text in texts for each in figures(text)}

    def _suggested(self, text: str) -> set[str]:
        timed = {id for id in self.units if "duration" in self.kinds[id]}
        return self.topics.suggested(text) or (timed if _ASKS_A_TIME.search(text) else set())

    def answered_by(self, said: Said) -> set[str]:
        return {id for id in self.units if said.kind in self.kinds[id]}

    def holds(self, state: str | None, question: str | None, said: Said) -> bool:
        """Whether the value is anywhere in the corpus's text on that."""
        fact = self.facts.get((state, question))
        values = (*fact.values, *dict(fact.details)) if fact else ()
        return any(said.equals(each).yes for each in values)

    def questions_of(self, state: str | None, said: Said) -> set[str]:
        """Those to which this is the state's answer."""
        facts = ((id, self.facts.get((state, id))) for id in self.units)
        return {id for id, fact in facts if fact and said.equals(fact.values[0]).yes}

    def _values_in(self, span: Span, question: str | None = None, column: str = "") -> list[Said]:
        """Every value in a text, in order: none is left out for the words around it."""
        if question and column and (bare := self._bare_value(span, column, question)):
            return bare
        others = [Said("gap", "", span.cut(*match.span())) for match in _GAP.finditer(span.text)]
        about = {question, *self.named(span.text)} if self._worded else set()
        for text, id in self._worded:
            for match in re.finditer(_WORDED % _spellings(text, id in about), span.text):
                denial = "not " * bool(match["denied"] or match["then_denied"])
                others.append(Said("text", denial + text, span.cut(*match.span())))
        absences = self._absence.finditer(span.text)
        others += (Said("none", "none", span.cut(*match.span())) for match in absences)
        found, taken = _figures(span), set[int]()
        for said in others:
            if taken.isdisjoint(range(said.span.start, said.span.end)):
                taken.update(range(said.span.start, said.span.end))
                found.append(said)
        return sorted(found, key=lambda said: said.span.start)

    def _bare_value(self, cell: Span, column: str, question: str) -> list[Said]:
        """A number or a "Yes" or "No", which takes its meaning from its column."""
        words, written = plain(cell.text), UNIT.search(column)
        is_named = question in self.named(column)
        if number := re.fullmatch(r"(\d[\d,.]*)(?: days)?", words):
            unit = written[0].replace("$", "usd") if written else is_named and self.units[question]
            if unit and (number[1] == words or " " in unit):
                return [s._replace(span=cell) for s in _figures(Span("", 0, f"{number[1]} {unit}"))]
        answer = None if re.search(r"(?i)\bno[nt]?\b", column) else _YES_OR_NO.fullmatch(words)
        is_no = bool(answer and answer[1])
        for text, id in self._worded if answer else ():
            is_asked = stems(column) <= self.topics.own_words(question) | stems(text)
            if id == question and (f"not {text}", id) in self._worded and is_asked:
                return [Said("text", "not " * is_no + text, cell)]
        return [Said("none", "none", cell)] * (is_no and "none" in self.kinds[question])

    def _shown(self, authority: Authority) -> str:
        value, unit = authority.value, self.units[authority.topic or ""]
        if not isinstance(value, float):
            return plain(value or "").rstrip(".")
        number = f"{value:,f}".rstrip("0").rstrip(".")
        if unit == "dollars":
            return f"${number}"
        return f"{number} {(unit or '').removesuffix('s' * (value == 1))}".strip()

    def _is_worded(self, authority: Authority) -> bool:
        shown = self._shown(authority)
        return shown.lower() != "none" and not _figures(Span("", 0, shown))

    def _fact(self, authority: Authority) -> Fact:
        shown = Span("", 0, self._shown(authority))
        kind: Literal["none", "text"] = "text" if self._is_worded(authority) else "none"
        values = _figures(shown) or [Said(kind, shown.text.lower(), shown)]
        clauses = re.split(r"[.;] |, (?!\d{4})|\n", authority.text)
        said = [(each, text) for text in clauses for each in self.values_in(Span("", 0, text))]
        main = next((text for each, text in said if each.equals(values[0]).yes), "")
        details = ((s, frozenset(stems(text) - stems(f"{main} {s.span.text}"))) for s, text in said)
        paragraph = next(each for each in authority.text.split("\n") if main in each)
        words = " ".join(self.topics.own_words(authority.topic or ""))
        source = f"{words} {authority.title} {authority.subject} {authority.citation} {paragraph}"
        return Fact(authority, shown.text, tuple(values), main, source, tuple(details))


def _multiple(text: str) -> int:
    return next((times for times, spelled in _MULTIPLES.items() if re.match(spelled, text)), 0)


def _spellings(text: str, is_in_context: bool) -> str:
    """Where its question is clear, "requires" is "required", and "2×" is "twice the rent"."""
    multiple = _MULTIPLES.get(_multiple(text), "")
    words = re.findall(r"[^\W_]+", re.sub(f"^(?:{multiple})", "", text))
    if len(words) == 1 and not is_in_context:
        return rf"\b{re.escape(text)}\b"
    # Within a phrase the small words come and go, but "all-party" is not "party".
    kept = (w for at, w in enumerate(words) if w not in ("the", "of", "all" if at else ""))
    spelled = [inflected([word]).pattern for word in kept]
    rest = r"(?:\W+(?:the|of|all))*\W+".join(spelled)
    if not multiple:
        # "Required only if promised" is the second answer alone.
        return rest + r"(?! (?:only if|if|unless)\b)"
    alone = r"|(?=[*_]*(?: in | \((?-i:[A-Z])|[.;]|$))" * is_in_context
    return rf"(?<![\w.-])(?:{multiple})(?:\W+(?:the )?{rest}{alone})"


def _figures(span: Span) -> list[Said]:
    """Values with a unit. "$15,000 a year" is one."""
    found: list[Said] = []
    for each in figures(span):
        follows = found and each.span.start - found[-1].span.end < 2
        if each.value.kind != "number" and not (follows and each.span.text[:2].lower() == "a "):
            found.append(Said(each.value.kind, each.value, each.span))
    return found
