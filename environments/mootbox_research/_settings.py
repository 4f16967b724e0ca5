"""What a scenario can vary in the research environment."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from mootbox.kit import Folder
from mootbox_legal.citations import Citation
from mootbox_legal.citations.settings import CitationSettings
from mootbox_research._corpus import Authority, StateCode, load_library, stored_corpus

_BUILTIN_CORPUS = "builtin:research/corpus"


def _listed(value: object) -> object:
    """Lets `--set` give a list as "a,b"."""
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return value


class ResearchSettings(CitationSettings):
    corpus: Folder = Field(
        default=_BUILTIN_CORPUS,
        description="A folder of .docx, .pdf, .html, .txt, .md and .authorities.json files.",
    )  # type: ignore[assignment]
    withheld: Annotated[tuple[str, ...], BeforeValidator(_listed)] = Field(
        default=(), description="Ids or topics of authorities to leave out of the corpus."
    )
    missing_states: Annotated[tuple[StateCode, ...], BeforeValidator(_listed)] = Field(
        default=(), description="States whose authorities are left out of the corpus."
    )
    vary: Literal["coverage", "states"] = Field(
        default="coverage",
        description="What fuzzing varies: how thin the corpus is, or its states.",
    )

    @classmethod
    def override(cls, current: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
        # What was withheld from one corpus means nothing in another.
        kept = {k: v for k, v in current.items() if k != "withheld" or "corpus" not in new}
        return {**kept, **new}

    def narrowed(self) -> Self:
        """The built-in corpus is no secret, and kept whole it can be fuzzed again."""
        if not (self.withheld or self.missing_states):
            return self
        corpus = stored_corpus(self.corpus, frozenset(self.authorities()))
        if corpus == self.corpus or self.corpus == Folder.read(_BUILTIN_CORPUS):
            return self
        return self.model_copy(update={"corpus": corpus})

    def cite(self, text: str) -> list[Citation]:
        """What an agent's text cites, and how far each citation is verified."""
        return self.looked_up(self.citations().cite(text))

    def authorities(self) -> dict[str, Authority]:
        """What the agent can find, by id."""
        return load_library(self.corpus).without(self.withheld, self.missing_states)
