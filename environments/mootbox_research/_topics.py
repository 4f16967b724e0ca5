"""A survey's questions and a memo's issues, and which of them a piece of text names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from mootbox import kit
from mootbox_research._corpus import Authority

_COMMON = frozenset(
    """a about after against all an and any are as at be before between by can client could do does
    each for from has have how if in into is issue it its law legal may more must no not note of on
    or our over question rule shall should state than that the their there this to under up was
    what when whether which who will with within without would
    """.split()  # noqa: SIM905 - a list would take a line a word
)
_WORD = re.compile(r"[^\W\d_]+")
_ROOT = 7
_USUAL, _RARE = 0.6, 0.2
_BY_NUMBER = [
    re.compile(rf"(?i)\b(?:(?:issue|question|part|q) ?(?:{n}|{word})|{nth} (?:issue|question))\b")
    for n, (word, nth) in enumerate([("one", "first"), ("two", "second"), ("three", "third")], 1)
]


def split_commas(value: object) -> object:
    """Lets a list be given as "a, b"."""
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return value


class Topic(BaseModel):
    """An issue of a memo. Its `id` is the `topic` of the corpus's authorities on it."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, coerce_numbers_to_str=True
    )

    id: str = Field(min_length=1)
    title: str = Field(pattern=r"[^\W\d_]")
    words: Annotated[tuple[str, ...], BeforeValidator(split_commas)] = ()
    """What a heading or a query calls it. Without them, the words of its title serve."""


class Question(Topic):
    """A question of a survey."""

    unit: Literal["hours", "days", "weeks", "months", "years", "dollars", "percent"] | None = None
    """What a `value` counts where it is a bare number."""


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    root = re.sub(r"(?<=\w{3})(?:(?<!s)s|ed|ing)$", "", word.lower())
    return re.sub(r"(?<=\w{3})e$|(?<=p)p$|(?<=t)t$", "", root)[:_ROOT]


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    """The words that carry a text's meaning, without their endings."""
    words = {word for word in _WORD.findall(text.lower()) if len(word) > 2}
    return frozenset(map(stem, words - _COMMON)) - _COMMON


def inflected(phrases: Iterable[str]) -> re.Pattern[str]:
    """Finds any of the phrases, whatever the endings of its words."""

    def spelled(word: str) -> str:
        root = stem(word)
        return root + (r"[a-z]*" if len(root) >= _ROOT - 1 else r"(?:e?[sd]?|[pt]?(?:ed|ing))")

    words = (re.findall(r"[^\W_]+", phrase) for phrase in sorted(phrases, key=len, reverse=True))
    choices = "|".join(r"[\W_]{0,3}".join(map(spelled, each)) for each in words if each)
    return re.compile(rf"(?<![^\W_])(?:{choices or '(?!)'})(?![^\W_])", re.IGNORECASE)


class Topics:
    """A topic's own words name it. Those of its title and its authorities only suggest it."""

    def __init__(self, topics: Sequence[Topic], authorities: Iterable[Authority]) -> None:
        self.titles = {topic.id: topic.title for topic in topics}
        self._topics = topics
        self._entries: dict[str, list[frozenset[str]]] = {topic.id: [] for topic in topics}
        for each in authorities:
            if each.topic in self._entries:
                self._entries[each.topic].append(
                    stems(f"{each.title} {each.subject or ''} {each.text}")
                )

    def title_words(self, topic: str) -> frozenset[str]:
        """Those of its title that no other has, and of its id where it has no `words`."""
        own = {t.id: stems(f"{t.title} {'' if t.words else t.id}") for t in self._topics}
        return own.pop(topic).difference(*own.values())

    def own_words(self, topic: str) -> frozenset[str]:
        return stems(
            " ".join(w for t in self._topics if t.id == topic for w in (t.title, *t.words))
        )

    def titled(self, topic: str) -> str:
        if topic not in self.titles:
            hint = kit.did_you_mean(topic, self.titles)
            raise kit.InputError(f"'{topic}' is not among the `issues`. {hint}")
        return f"“{self.titles[topic]}”"

    def words_in(self, topic: str, text: str) -> set[str]:
        """Those of a text's words that name the topic, or are in its title."""
        names = {name.lower() for name in self.names[topic].findall(text)}
        return {word for name in names for word in stems(name) or [name]} | (
            stems(text) & self.title_words(topic)
        )

    def numbered(self, text: str) -> set[str]:
        """The topics that it calls by their place, as "Issue 2" and "the second question" do."""
        return {
            id for id, pattern in zip(self.titles, _BY_NUMBER, strict=False) if pattern.search(text)
        }

    def as_topic(self, topic: str, text: str) -> kit.Topic:
        """For the reader: what this text calls the topic, and what it calls the others."""
        called = {id: {*pattern.findall(text)} for id, pattern in self.names.items()}
        for id, pattern in zip(self.titles, _BY_NUMBER, strict=False):
            called[id] |= {*pattern.findall(text)}
        return kit.Topic((tuple(called.pop(topic)),), tuple(set().union(*called.values())))

    def _usual(self, topic: str, share: float) -> frozenset[str]:
        entries = self._entries[topic]
        counts = Counter(word for entry in entries for word in entry)
        return frozenset(w for w, count in counts.items() if count >= max(2, share * len(entries)))

    def _alone(self, topic: str, words: frozenset[str], share: float) -> frozenset[str]:
        return words.difference(*(self._usual(id, share) for id in self.titles if id != topic))

    @cached_property
    def names(self) -> dict[str, re.Pattern[str]]:
        return {
            each.id: inflected(
                each.words or self._alone(each.id, self.title_words(each.id), _USUAL)
            )
            for each in self._topics
        }

    @cached_property
    def _hints(self) -> dict[str, frozenset[str]]:
        return {
            id: self.title_words(id) | self._alone(id, self._usual(id, _USUAL), _RARE)
            for id in self.titles
        }

    def named(self, text: str) -> set[str]:
        whole = {id for id, title in self.titles.items() if title.lower() == text.lower().strip()}
        return whole or {id for id, pattern in self.names.items() if pattern.search(text)}

    def suggested(self, text: str) -> set[str]:
        """The topics that it names, or failing that those that it hints at."""
        return self.named(text) or {id for id, own in self._hints.items() if own & stems(text)}
