"""How a rule asks the embedded judge's reader what a piece of text says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Protocol, TypeAlias

from pydantic import AfterValidator, BeforeValidator, ValidationInfo

from mootbox.kit._record import Span
from mootbox.kit.text.matching import findable
from mootbox.kit.text.sentences import Sentence
from mootbox.kit.text.truth import Truth


@dataclass(frozen=True, order=True)
class Reading:
    truth: Truth
    probability: float
    """That the text makes the statement. It ranks texts; only `truth` may decide a verdict."""

    @property
    def yes(self) -> bool:
        return self.truth.yes

    @property
    def no(self) -> bool:
        return self.truth.no


@dataclass(frozen=True)
class Topic:
    """What a statement must be about: one phrase from each list in `about`."""

    about: tuple[tuple[str, ...], ...] = ()
    not_about: tuple[str, ...] = ()
    """Look-alikes: another document, another field."""

    def __or__(self, other: "Topic") -> "Topic":
        return Topic(self.about + other.about, self.not_about + other.not_about)


@dataclass(frozen=True)
class Said:
    """Whether a sentence, where it stands, makes a statement about a topic."""

    sentence: Sentence
    reading: Reading
    names_topic: bool = True
    """False if the whole text lacks the topic's words, so that at most it uses others."""


class Reader(Hashable, Protocol):
    def read(self, statement: str, texts: Sequence[str]) -> list[Reading]:
        """Whether each sentence, heading or query makes the statement. Markdown is ignored."""

    def scan(self, statement: str, text: Span, topic: Topic = ...) -> list[Said]:
        """A reading of each sentence of the text, with its heading and its neighbours."""

    def meaning(self, statement: str) -> str:
        """The statement in its author's words, such as "claims that the clause was inserted"."""


def _note_use(name: str, info: ValidationInfo) -> str:
    if info.context is not None:
        info.context.statements.add(name)
    return name


Statement: TypeAlias = Annotated[str, AfterValidator(_note_use)]
"""The type of a rule's parameter that names a statement, so that a wrong name is caught early."""


def _phrases(given: Any) -> Any:
    """YAML reads 30 as a number, and one phrase needs no list."""
    listed = given if isinstance(given, list | tuple) else [given]
    return [str(each) if isinstance(each, int | float) else each for each in listed]


def _findable(phrases: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(findable, phrases))


def _lists(given: Any) -> Any:
    listed = _phrases(given)
    if any(each in ([], ()) for each in listed):
        raise ValueError("a list of phrases is empty")
    return listed if not listed or any(isinstance(e, list | tuple) for e in listed) else [listed]


Phrases: TypeAlias = Annotated[
    tuple[str, ...],
    BeforeValidator(_phrases, json_schema_input_type=str | list[str]),
    AfterValidator(_findable),
]
About: TypeAlias = Annotated[
    tuple[Phrases, ...], BeforeValidator(_lists, json_schema_input_type=str | list[str | list[str]])
]
"""Phrases, of which any will do; or several lists of them, with one needed from each."""
