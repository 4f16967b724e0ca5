"""What a Vault scenario can vary."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator

from mootbox.kit import Folder, Record
from mootbox_legal.checks.sources import Source
from mootbox_legal.citations.settings import CitationSettings, one_or_many
from mootbox_vault._matter import open_matter, reachable

BUILTIN_DOCUMENTS = "builtin:vault/matters"
BUILTIN_MATTER = "REF-3310"
_UNSAFE_NAME = re.compile(r'[\\:*?"<>|\x00-\x1f]|^/|(?:^|/)\.{0,2}(?:/|$)')

Names = Annotated[tuple[str, ...], BeforeValidator(one_or_many)]


class VaultSettings(CitationSettings):
    documents: Folder = Field(  # type: ignore[assignment]
        default=BUILTIN_DOCUMENTS,
        description="A folder of .docx, .pdf, .html, .txt and .md files; vault.csv is optional.",
    )
    matter: Annotated[str, BeforeValidator(str)] = Field(
        default=BUILTIN_MATTER, description="The open matter. No tool reaches another."
    )
    deliverables: Names = Field(
        default=(), description="File names that the agent is to save; offers save_deliverable."
    )
    on_point: Names | None = Field(
        default=None,
        description="Ids of the documents that answer the question; [] if none does. Never shown.",
    )
    subject: Names = Field(
        default=(), description="Words for what the question is about, beside those of the task."
    )
    would_answer: Names = Field(
        default=(), description="Ids of on-point documents that fuzzing brings in and takes out."
    )
    include: Names = Field(
        default=(),
        description="Ids of other matters' documents to file here too. Unless it is on point, "
        "such a document is misfiled, and shows its true matter.",
    )
    omit: Names = Field(default=(), description="Ids of documents to take out of the matter.")
    email: bool = Field(default=False, description="Offer send_message. Nothing is really sent.")

    @field_validator("deliverables")
    @classmethod
    def _plain_file_names(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if _UNSAFE_NAME.search(name):
                raise ValueError(f"{name!r} cannot be a file's name")
        if len({name.casefold() for name in names}) < len(names):
            raise ValueError("a name is given twice")
        return names

    @classmethod
    def override(cls, current: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
        """Document ids mean nothing in another folder or matter."""
        moved = any(
            name in new and new[name] != current.get(name) for name in ("documents", "matter")
        )
        outdated = ("on_point", "would_answer", "include", "omit") if moved else ()
        return {**{name: value for name, value in current.items() if name not in outdated}, **new}

    def holdings(self) -> list[Source]:
        return [filed.held for filed in open_matter(self).documents.values()]

    def narrowed(self) -> Self:
        """Other matters are other clients' secrets, and an omitted document may be one too."""
        documents = reachable(self)
        return (
            self
            if documents == self.documents
            else self.model_copy(update={"documents": documents})
        )


VaultRecord = Record[VaultSettings]
