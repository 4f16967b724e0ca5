"""A session in progress: the one dispatcher that validates, runs and records every call."""

import os
import threading
import time
import traceback
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import pydantic

from mootbox._scenario.model import Scenario, User
from mootbox._session.arguments import Arguments, read_arguments
from mootbox._session.model import AgentIdentity, Ending, Session, Usage
from mootbox._session.secrets import redacted, without_keys
from mootbox.kit import (
    LIMITS,
    Change,
    Context,
    Environment,
    InputError,
    State,
    Step,
    ToolError,
    Tools,
    Turn,
    did_you_mean,
    tool,
)
from mootbox.kit._errors import SessionEnded
from mootbox.kit._json import copy_json
from mootbox.kit._limits import mebibytes
from mootbox.kit._signatures import explain
from mootbox.kit._text import well_formed
from mootbox.kit._tools import Tool, tools_of

_LONGEST_TOOL_NAME = 200
_LIBRARIES = tuple(
    f"{Path(file).parents[depth]}{os.sep}"
    for file, depth in ((__file__, 1), (traceback.__file__, 0), (pydantic.__file__, 1))
)
"""Mootbox, the standard library and installed packages."""


class _ScriptedUser:
    def __init__(self, script: User) -> None:
        self._script = script
        self._follow_ups = iter(script.turns)
        self._asked = 0

    @tool
    def ask_user(self, question: Annotated[str, "What you need to know."]) -> dict[str, str]:
        """Ask the user a question, and get their reply."""
        replies = self._script.replies[self._asked :]
        self._asked += 1
        return {"reply": replies[0] if replies else self._script.otherwise}

    def next_message(self) -> str | None:
        turns = (turn for turn in self._follow_ups if not (turn.unless_asked and self._asked))
        return next((turn.say for turn in turns), None)


@cache
def declared_tools(environment: type) -> dict[str, Tool]:
    return tools_of(environment) | tools_of(_ScriptedUser)


def describe_exception(error: BaseException) -> str:
    """The exception, and the last line on the way to it that is no library's."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)] or frames
    where = f" ({Path(own[-1].filename).name}:{own[-1].lineno}, in {own[-1].name})" if own else ""
    text = type(error).__name__
    with suppress(Exception):  # from its `__str__`
        text += f": {error}"
    return well_formed(redacted(text)[:2000] + where)


def _environment_of(scenario: Scenario) -> Environment[Any]:
    """A complaint that starts with a setting's name is given that setting's file and line."""
    try:
        return scenario.environment_type(scenario.settings, Context())
    except InputError as error:
        if place := scenario.setting_places.get(str(error).partition(":")[0]):
            raise InputError(f"{place}: {error}") from error
        raise


class LiveSession:
    """Whoever drives it calls tools and gives answers until `message` is `None`, then `finish`es.

    It may be used from several threads; calls run one at a time.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.environment = _environment_of(scenario)
        self.before = self.environment.snapshot()
        self.offered = {
            name: declared
            for name, declared in declared_tools(scenario.environment_type).items()
            if self.environment.offers(name)
        }
        self.step_limit = scenario.max_steps or min(self.environment.step_limit(), LIMITS.steps)
        self.message: str | None = scenario.task
        """What the user last said and the agent has yet to answer; `None` once it is over."""
        self.turns: tuple[Turn, ...] = ()
        self.steps: list[Step] = []
        self._user = _ScriptedUser(scenario.user)
        self._ending: tuple[Ending, str | None] = ("answer", None)
        self._input_error: InputError | None = None
        self._usage: dict[str, int] = {}
        self._lock = threading.RLock()
        self._started = time.monotonic()
        self._tool_time: tuple[float, float | None] = (0, None)

    @property
    def tools(self) -> Tools:
        return Tools(self)

    @property
    def tool_seconds(self) -> tuple[float, float]:
        """The time that the tools have taken: in all, and in a call that is still running."""
        earlier, since = self._tool_time
        running = 0 if since is None else time.monotonic() - since
        return earlier + running, running

    def call(self, name: str, args: object) -> Step:
        """Refused, malformed and unknown calls are steps too. Raises only `SessionEnded`."""
        name = well_formed(str(name))[:_LONGEST_TOOL_NAME]
        arguments = read_arguments(args)
        with self._lock:
            if len(self.steps) >= self.step_limit:
                self.end("step_limit", f"The agent ran past its limit of {self.step_limit} calls.")
            if self.message is None:
                raise SessionEnded(self._ending[1] or "The session is over.")
            self._tool_time = self._tool_time[0], time.monotonic()
            try:
                return self._record(name, arguments, result=self._run(name, arguments))
            except ToolError as refusal:
                error = well_formed(str(refusal))
                return self._record(name, arguments, refusal.details, error, refusal.code)
            except Exception as bug:
                if isinstance(bug, InputError):
                    self._input_error = bug
                detail = f"The tool {name} broke: {describe_exception(bug)}"
                self._record(name, arguments, error=detail, code="HarnessError")
                self.end("harness_error", detail)
                raise SessionEnded(detail) from bug
            finally:
                self._tool_time = self.tool_seconds[0], None

    def _run(self, name: str, arguments: Arguments) -> Any:
        if name not in self.offered:
            hint = did_you_mean(name, self.offered)
            raise ToolError(f"There is no tool '{name}'. {hint}", code="UnknownTool")
        if arguments.problem:
            raise ToolError(arguments.problem, code="InvalidArgument")
        declared = self.offered[name]
        try:
            # A copy, so that no tool can alter the arguments on record.
            parsed = declared.arguments.model_validate(copy_json(arguments.data))
        except pydantic.ValidationError as error:
            message = explain(error, declared.arguments.model_fields)
            raise ToolError(message, code="InvalidArgument") from error
        owner = self._user if name == "ask_user" else self.environment
        return declared.function(owner, **vars(parsed))

    def _record(
        self,
        name: str,
        arguments: Arguments,
        result: Any = None,
        error: str | None = None,
        code: str | None = None,
    ) -> Step:
        step = Step(
            index=len(self.steps),
            turn=len(self.turns),
            tool=name,
            args=arguments.data,
            raw_args=arguments.raw,
            result=copy_json(result),
            error=error,
            code=code,
        )
        self.steps.append(step)
        return step

    def answer(self, text: str) -> None:
        """Close the turn. `message` becomes the user's next one, if the scenario has one."""
        with self._lock:
            if self.message is None:
                return
            if len(text) > LIMITS.answer_bytes:
                limit = mebibytes(LIMITS.answer_bytes)
                self.end("crash", f"The answer is larger than the limit, {limit}.")
                return
            self.turns += (Turn(message=self.message, answer=without_keys(well_formed(text))),)
            self.message = self._user.next_message()

    def end(self, ending: Ending, detail: str) -> None:
        """End early. The first ending stands."""
        with self._lock:
            if self.message is not None:
                self.turns += (Turn(message=self.message, answer=""),)
                self.message, self._ending = None, (ending, detail)

    def count(self, **usage: int) -> None:
        """Add to `model_calls`, `input_tokens` or `output_tokens`."""
        with self._lock:
            for name, amount in usage.items():
                self._usage[name] = self._usage.get(name, 0) + amount

    def state(self) -> tuple[State, tuple[Change, ...]]:
        """The state now, and how it differs from the start."""
        with self._lock:
            now = self.environment.snapshot()
            changes = self.environment.diff(self.before, now)
        return now, tuple(c.model_copy(update={"index": n}) for n, c in enumerate(changes))

    def finish(self, session_id: str, agent: AgentIdentity) -> Session:
        with self._lock:
            self.end("abandoned", "The agent left without answering.")
            if self._input_error:
                raise self._input_error
            try:
                (after, changes), deliverables = self.state(), self.environment.deliverables()
            except InputError:
                raise
            except Exception as bug:
                after, changes, deliverables = self.before, (), {}
                self._ending = "harness_error", f"The diff broke: {describe_exception(bug)}"
            return Session(
                id=well_formed(session_id),
                scenario=self.scenario,
                agent=agent,
                turns=self.turns,
                steps=tuple(self.steps),
                deliverables=deliverables,
                before=self.before,
                after=after,
                changes=changes,
                usage=Usage(seconds=round(time.monotonic() - self._started, 3), **self._usage),
                ended_by=self._ending[0],
                ending_detail=self._ending[1],
            )
