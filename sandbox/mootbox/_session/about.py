"""`about.json`: when a run began, at which commit, with which tags, and how large it is to be."""

import subprocess
from collections.abc import Mapping
from datetime import datetime
from typing import Literal, Self

from pydantic import AwareDatetime, Field

from mootbox._session.secrets import redacted
from mootbox.kit._record import Model
from mootbox.kit._text import well_formed

NAME = "about.json"
_GIT_STATUS = ("git", "--no-optional-locks", "status", "--porcelain=v2", "--branch", "-uno")
_SECONDS_FOR_GIT = 10


class About(Model):
    format: Literal["mootbox-about"] = "mootbox-about"
    version: Literal[1] = 1
    started: AwareDatetime
    commit: str | None = None
    """Of the Git repository that the command was typed in."""
    uncommitted_changes: bool = False
    tags: dict[str, str] = Field(default_factory=dict)
    planned: int | None = None
    """How many sessions it is to have; `None` where they are added as they come."""

    @classmethod
    def now(cls, planned: int | None = None) -> Self:
        lines = _git_status()
        heads = (line.split()[-1].decode() for line in lines if line.startswith(b"# branch.oid "))
        return cls(
            started=datetime.now().astimezone(),
            commit=next((head for head in heads if head != "(initial)"), None),
            uncommitted_changes=any(not line.startswith(b"#") for line in lines),
            planned=planned,
        )

    def tagged(self, tags: Mapping[str, str]) -> Self:
        added = {well_formed(key): well_formed(value) for key, value in tags.items()}
        return self.model_copy(update={"tags": self.tags | redacted(added)})


def _git_status() -> list[bytes]:
    try:
        ran = subprocess.run(
            _GIT_STATUS, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS_FOR_GIT
        )
    except (OSError, subprocess.TimeoutExpired):
        return []
    return ran.stdout.splitlines()
