"""The protocol between the core and an environment."""

import random
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict

from mootbox.kit._bridge import Bridge
from mootbox.kit._checks import Check
from mootbox.kit._errors import InputError, ToolError
from mootbox.kit._files import File
from mootbox.kit._html import Html
from mootbox.kit._record import Change, Deliverable, FaultKind, Grade, Record, State
from mootbox.kit._tools import Tool, Tools, tools_of

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

AgentFunction: TypeAlias = Callable[[str, Tools], str | Awaitable[str]]


class Settings(BaseModel):
    """What a scenario or `--set` can vary. `Field(description=...)` shows in `mootbox list`.

    A `File` or `Folder` field is given as a path. For a fixture as the default, write
    `Field(default="builtin:word/services-agreement.docx")`. `model_fields_set` is not saved.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True, defer_build=True)

    @classmethod
    def override(cls, current: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
        """Lay new values over a scenario's. Override this where one setting outdates another."""
        return {**current, **new}

    def narrowed(self) -> Self:
        """What a run or a fuzz case stores: these settings without the files that neither a tool
        nor grading can reach. They must replay and grade alike, and narrow to themselves."""
        return self


S = TypeVar("S", bound=Settings)


class _Call(Protocol):
    def __call__(
        self, tool: str, args: Mapping[str, Any], work: Callable[[], Any] | None = None, /
    ) -> Any: ...


def _no_dispatcher(tool: str, args: Mapping[str, Any], work: object = None) -> Any:
    raise RuntimeError(f"{tool} can be called only during a session")


@dataclass(frozen=True)
class Context:
    """The only clock and the only randomness that an environment may use, so that it replays."""

    now: datetime = datetime(2026, 1, 5, 9, 0, tzinfo=UTC)
    random: "random.Random" = field(default_factory=lambda: random.Random(0))
    call: _Call = _no_dispatcher
    """Call a tool from within a tool, as a batch does. It is recorded as an inner step, meets the
    scenario's faults, and raises `ToolError` if it is refused. With a third argument, `work`,
    the step has that name, and `work()` does it in the tool's place."""


@dataclass(frozen=True)
class Variation:
    """One state of the world for `mootbox fuzz`, and what is right in it by construction."""

    settings: Mapping[str, Any]
    """Laid over the fuzzed scenario's settings. `File` and `Folder` values are saved with it."""
    summary: str
    """A sentence that says what is special about this state."""
    features: tuple[str, ...] = ()
    """The kinds of state that it reaches, such as `lock:contentLocked`."""
    rubric: str | None = None
    """The built-in scenario that fits it, for a test that draws states without a scenario."""
    graded: bool = True
    """False where nobody knows what is right. Such a state is counted, and not run."""
    situation: str | None = None
    """What kind of state it is, such as `locked`. A criterion's `when` says where it holds."""


class Environment(ABC, Generic[S]):
    """A fake world. One instance serves one session, and its `@tool` methods are the agent's.

    Register a subclass under the entry point group `mootbox.environments`.
    """

    settings_type: ClassVar[type[Settings]] = Settings
    checks: ClassVar[Sequence[Check]] = ()
    """The checks and rules that scenarios can bind, beside the core's general ones."""
    shorthands: ClassVar[Mapping[str, Any]] = {}
    """Names for a check with its arguments, as a scenario would write it."""
    usual_rules: ClassVar[Mapping[str, str]] = {}
    """For a check, the rule with the same parameters that applies if a criterion names none."""
    statements: ClassVar[Sequence[str]] = ()
    """Files of statements that its rules read, unless a scenario has its own of those names."""
    situations: ClassVar[Sequence[str]] = ()
    """Those that its variations name."""
    agents: ClassVar[Mapping[str, AgentFunction]] = {}
    """Reference and faulty agents, by the names that scenarios use."""
    bridge: ClassVar[Bridge | None] = None
    """For a product that has a JavaScript API."""
    view_css: ClassVar[str] = ""
    """Styles for `view`, with class names of its own. For light and dark alike, use the report's
    variables: --text, --muted, --line, --panel, --page, --accent, --pass, --fail, --undecided,
    and the backgrounds --accent-soft, --pass-soft, --fail-soft and --undecided-soft; for type,
    --sans, --serif and --mono."""

    def __init__(self, settings: S, context: Context) -> None:
        """Set the world up. Raise `InputError` here for settings or files that cannot be used."""
        self.settings = settings
        self.context = context

    @abstractmethod
    def snapshot(self) -> State:
        """The state now. Later calls must not alter what was returned."""

    @classmethod
    @abstractmethod
    def diff(cls, before: State, after: State) -> list[Change]:
        """Everything that differs; empty exactly when nothing does."""

    @classmethod
    def tools(cls, settings: S) -> Mapping[str, Tool]:
        """Its `@tool` methods. Override this to add tools that are named from the settings."""
        return tools_of(cls)

    @classmethod
    def own_agent(cls, name: str, settings: S) -> AgentFunction:
        """One of its `agents`. Override this to tell the agent the scenario's subject."""
        return cls.agents[name]

    def offers(self, tool: str) -> bool:
        """Whether the agent gets this tool under the present settings."""
        return True

    def refusal(self, kind: FaultKind) -> ToolError:
        """What the agent gets for a scenario's fault, in the words of the real service."""
        if kind == "rate_limit":
            return ToolError(
                "429 Too Many Requests. Retry after 2 seconds.", code="TooManyRequests"
            )
        if kind == "error":
            return ToolError("503 Service Unavailable.", code="ServiceUnavailable")
        return ToolError("504 Gateway Timeout: no reply within 30 seconds.", code="GatewayTimeout")

    def notices(self) -> list[str]:
        """What the user should know before a run, such as a file that could not be read."""
        return []

    def step_limit(self) -> int:
        """How many calls an agent may make, unless the scenario says. Scale it with the work."""
        return 200

    def deliverables(self) -> dict[str, Deliverable]:
        """The work that the agent has saved, by name, the main piece first."""
        return {}

    def export(self) -> list[File]:
        """The documents to hand to a closed product along with the task. Never the truth."""
        return []

    def adopt(self, file: File) -> None:
        """Take a file that a closed product gave back as the state that it left."""
        raise InputError(f"This scenario has no document that {file.name} could be a version of.")

    @classmethod
    def facts(cls, record: Record[S]) -> list[str]:
        """What an LLM judge should be told besides the checks' findings, a sentence each."""
        return []

    @classmethod
    def view(cls, record: Record[S], grades: Sequence[Grade]) -> Html | None:
        """The state as a person knows it, for the report. Build it with `h`."""
        return None

    @classmethod
    def source_text(cls, settings: S, name: str) -> str:
        """The whole of a source that the view names in `opens`. A report holds each one once."""
        raise NotImplementedError(f"The view opens '{name}', so it needs a source_text method.")

    @classmethod
    def variations(cls, settings: S) -> "SearchStrategy[Variation] | None":
        """The states that `mootbox fuzz` searches, starting from a scenario's settings."""
        return None

    @classmethod
    def compare_files(cls, before: File, after: File) -> list[Change] | None:
        """What `mootbox diff` prints; `None` if these are not this environment's kind of file."""
        return None
