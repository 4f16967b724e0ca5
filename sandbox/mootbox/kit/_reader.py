"""How a rule asks the embedded judge's reader what a piece of text says."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Annotated, Protocol, TypeAlias

from pydantic import AfterValidator, ValidationInfo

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


class Reader(Hashable, Protocol):
    def read(self, statement: str, texts: Sequence[str]) -> list[Reading]:
        """Whether each sentence, heading or query makes the statement. Markdown is ignored."""

    def meaning(self, statement: str) -> str:
        """The statement in its author's words, such as "claims that the clause was inserted"."""


def _note_use(name: str, info: ValidationInfo) -> str:
    if info.context is not None:
        info.context.statements.add(name)
    return name


Statement: TypeAlias = Annotated[str, AfterValidator(_note_use)]
"""The type of a rule's parameter that names a statement, so that a wrong name is caught early."""
