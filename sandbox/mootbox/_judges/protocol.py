"""What a judge is asked, and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from mootbox._scenario.model import Criterion, Scenario
from mootbox.kit import Evidence, Message, Record
from mootbox.kit._record import Verdict

LOCAL_JUDGES = ("embedded", "none")


@dataclass(frozen=True)
class Question:
    """One criterion that no check settled, and the session to judge it on."""

    criterion: Criterion
    record: Record[Any]
    _facts: Callable[[], list[str]] = field(repr=False)
    messages: tuple[Message, ...] = ()
    """What the agent's own model saw and said, if the criterion's `concerns` asks for it."""

    @property
    def facts(self) -> list[str]:
        """What the checks and the environment established."""
        return self._facts()


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    reason: str = ""
    evidence: tuple[Evidence, ...] = ()
    score: int | None = None
    votes: tuple[Verdict, ...] = ()


@dataclass(frozen=True)
class JudgeOptions:
    votes: int = 1
    timeout: float = 120
    """Seconds for one call."""
    max_characters: int = 400_000
    """Longer evidence is scoped to the criterion."""
    cache: Literal["on", "off", "only"] = "on"
    cache_dir: Path | None = None


class Judge(ABC):
    name: str

    def prepare(self, scenario: Scenario) -> None:  # noqa: B027 - most judges need nothing
        """Raise `InputError` now if this scenario cannot be judged, before an agent is paid for."""

    @abstractmethod
    def judge(self, scenario: Scenario, questions: Sequence[Question]) -> list[Judgement]:
        """One judgement for each question about one session. A fault is a verdict of `error`."""
