"""The settings by which a scenario says how its citations are verified."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field

from mootbox.kit import File, Settings
from mootbox_legal.citations import courtlistener
from mootbox_legal.citations.loading import BUILTIN_REGISTRY, load_registry
from mootbox_legal.citations.model import Citation
from mootbox_legal.citations.registry import Registry


def one_or_many(value: object) -> object:
    """Lets `--set registry=ours.json` stand for a list of one."""
    return (value,) if isinstance(value, str) else value


class CitationSettings(Settings):
    registry: Annotated[tuple[File, ...], BeforeValidator(one_or_many)] = Field(
        default=(), description="JSON files of real and invented authorities, beside the built-in."
    )
    builtin_registry: File = Field(  # type: ignore[assignment]
        default=BUILTIN_REGISTRY, description="The registry that those files extend."
    )
    courtlistener: bool = Field(
        default=False,
        description="Look unknown citations up at CourtListener. Needs COURTLISTENER_TOKEN.",
    )

    def citations(self) -> Registry:
        return load_registry([self.builtin_registry, *self.registry])

    def looked_up(self, citations: Sequence[Citation]) -> list[Citation]:
        """The same citations, settled by CourtListener if the scenario asks for that."""
        return courtlistener.look_up(citations) if self.courtlistener else list(citations)

    def require_citation_sources(self) -> None:
        """Grading needs these, and a mistake in them should not wait until an agent has run."""
        self.citations()
        if self.courtlistener:
            courtlistener.require_token()
