"""What a scenario says of its subject: the agreements, the clause and the branches."""

import re
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from mootbox.kit import Folder, InputError, Record, Settings, did_you_mean

SKIP = "skip"
"""The routing of a document that takes no branch."""

_Words = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"\w")]
_MEMO_NAMES = ["memo", "memorandum", "regulatory memorandum"]
_SUMMARY_NAMES = ["standard risk summary", "standard summary"]
_DEFAULT_BRANCHES: Any = [
    {"id": "regulatory_memo", "title": "regulatory memo", "also_called": _MEMO_NAMES},
    {"id": "risk_summary", "title": "risk summary", "also_called": _SUMMARY_NAMES},
]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class _Named(_Part):
    id: str
    title: _Words

    @model_validator(mode="after")
    def _id_can_name_a_tool(self) -> Self:
        if not re.fullmatch(r"[A-Za-z][\w-]{0,49}", self.id, re.ASCII):
            raise ValueError(
                f"the id '{self.id}' names a tool, so it starts with a letter and has at most 50 "
                "letters, digits, hyphens and underscores"
            )
        return self


class Clause(_Named):
    keywords: tuple[_Words, ...] = ()
    """Every such clause has one of these, so offsets that miss them all are out of date."""


class Branch(_Named):
    also_called: tuple[_Words, ...] = ()
    """Other names that an answer may give its output."""


class Play(_Part):
    branch: str
    clause_has: re.Pattern[str] | None = None
    text_has: re.Pattern[str] | None = None


class Playbook(_Part):
    """How the reference and faulty agents read an agreement. Grading never looks at it."""

    clause: re.Pattern[str]
    routes: tuple[Play, ...] = Field(min_length=1)


class DealsSettings(Settings):
    agreements: Folder = Field(  # type: ignore[assignment]
        default="builtin:deals/agreements",
        description="A folder of agreements, with a truth.csv that the agent never sees.",
    )
    clause: Clause = Field(  # type: ignore[assignment]
        default={"id": "mac_clause", "title": "MAC clause", "keywords": ["material", "advers"]},
        description="The clause to extract, as {id, title}. Its tool is record_ID.",
    )
    branches: tuple[Branch, ...] = Field(
        default=_DEFAULT_BRANCHES,
        min_length=1,
        description="The branches, each as {id, title}. Each has a tool, write_ID.",
    )
    vary: Literal["agreements", "branches"] = Field(
        default="agreements",
        description="What fuzzing varies: only the branches, where criteria depend on the files.",
    )
    playbook: Playbook | None = Field(
        default=None, description="Patterns by which the reference and faulty agents route."
    )

    @model_validator(mode="after")
    def _branches_are_distinct(self) -> Self:
        for names in ([each.id for each in self.branches], [each.title for each in self.branches]):
            folded = [name.casefold() for name in names]
            if SKIP in folded:
                raise ValueError(f"'{SKIP}' is always offered. Leave it out of the branches")
            if twice := next((name for name in names if folded.count(name.casefold()) > 1), None):
                raise ValueError(f"two branches are called '{twice}'")
        return self

    @property
    def titles(self) -> dict[str, str]:
        """The title of each branch by its id, with `skip` last."""
        return {each.id: each.title for each in self.branches} | {SKIP: SKIP}

    def title_of(self, branch: str) -> str:
        if branch not in self.titles:
            raise InputError(f"There is no branch '{branch}'. {did_you_mean(branch, self.titles)}")
        return self.titles[branch]


DealsRecord: TypeAlias = Record[DealsSettings]
