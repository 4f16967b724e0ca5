"""A session in progress: the one dispatcher that validates, runs and records every call."""

import json
import os
import threading
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import pydantic
from pydantic_core import to_json

from mootbox._environments import EnvironmentType
from mootbox._scenario.model import Scenario
from mootbox._session.arguments import Arguments, as_meant, read_arguments
from mootbox._session.faults import Schedule, emptied, halved
from mootbox._session.model import AgentIdentity, Checkpoint, Ending, Session
from mootbox._session.names import Names, Renaming
from mootbox._session.secrets import Redaction, redacted
from mootbox._session.transcript import Transcript
from mootbox._session.user import ScriptedUser
from mootbox.kit import (
    LIMITS,
    Change,
    Context,
    Environment,
    InputError,
    Message,
    Settings,
    State,
    Step,
    ToolError,
    Tools,
    Turn,
    Unsupported,
    did_you_mean,
)
from mootbox.kit._errors import OVER, SessionEnded
from mootbox.kit._json import copy_json, reply_text
from mootbox.kit._limits import mebibytes
from mootbox.kit._messages import Noted
from mootbox.kit._record import CalledAs
from mootbox.kit._signatures import explain
from mootbox.kit._text import well_formed
from mootbox.kit._tools import Described, Tool, result_of, tools_of

_LONGEST_TOOL_NAME = 200
_LIBRARIES = tuple(
    f"{Path(file).parents[depth]}{os.sep}"
    for file, depth in ((__file__, 1), (traceback.__file__, 0), (pydantic.__file__, 1))
)
"""Mootbox, the standard library and installed packages."""
_THE_WORLDS = {"scenario", "steps", "before", "after", "changes", "deliverables", "checkpoints"}
"""The fields of a session that hold nothing of the agent's but arguments, which are redacted."""
_CUTS: dict[str | None, Callable[[Any], Any]] = {"empty": emptied, "partial": halved}


def declared_tools(environment: EnvironmentType, settings: Settings) -> dict[str, Tool]:
    return {**environment.tools(settings), **tools_of(ScriptedUser)}


def describe_exception(error: BaseException) -> str:
    """The exception, and the last line on the way to it that is no library's."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)] or frames
    where = f" ({Path(own[-1].filename).name}:{own[-1].lineno}, in {own[-1].name})" if own else ""
    text = type(error).__name__
    with suppress(Exception):  # from its `__str__`
        text += f": {error}"
    return well_formed(redacted(text)[:2000] + where)


def _environment_of(scenario: Scenario, context: Context) -> Environment[Any]:
    """A complaint that starts with a setting's name is given that setting's file and line."""
    try:
        return scenario.environment_type(scenario.settings, context)
    except InputError as error:
        if place := scenario.setting_places.get(str(error).partition(":")[0]):
            raise InputError(f"{place}: {error}") from error
        raise


def _arguments(sent: object, tool: Described | None) -> Arguments:
    read = read_arguments(sent)
    return as_meant(read, tool.schema) if tool and read.data else read


def _refused(refusal: ToolError) -> dict[str, Any]:
    error = well_formed(str(refusal))
    return {"result": copy_json(refusal.details), "error": error, "code": refusal.code}


class LiveSession:
    """Whoever drives it calls tools and gives answers until `message` is `None`, then `finish`es.

    It may be used from several threads; calls run one at a time.
    """

    def __init__(self, scenario: Scenario, names: Names | None = None) -> None:
        self.scenario, self.names = scenario, names
        self.environment = _environment_of(scenario, Context(call=self._call_within))
        self.before = self.environment.snapshot()
        self.own_tools = {
            name: declared
            for name, declared in declared_tools(
                scenario.environment_type, scenario.settings
            ).items()
            if self.environment.offers(name)
        }
        self._renaming = Renaming(names, self.own_tools) if names else None
        self.offered: Mapping[str, Described] = (
            self._renaming.offered if self._renaming else self.own_tools
        )
        """The tools as the agent knows them."""
        self._redaction = Redaction(self._is_the_scenarios_own)
        bridge = self.environment.bridge
        self._unlisted = {bridge.tool.name: bridge.tool} if bridge else {}
        self._from_script = 0
        self.step_limit = scenario.max_steps or min(self.environment.step_limit(), LIMITS.steps)
        self.message: str | None = scenario.task
        """What the user last said and the agent has yet to answer; `None` once it is over."""
        self.turns: tuple[Turn, ...] = ()
        self.steps: list[Step] = []
        self._user = ScriptedUser(scenario.user)
        self._faults = Schedule(scenario.faults)
        self._inner: list[Step] = []
        self._checkpoints: list[Checkpoint] = []
        self._ending: tuple[Ending, str | None] = ("answer", None)
        self._input_error: InputError | None = None
        self._transcript = Transcript()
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
        name = self._redaction.of(well_formed(str(name)))[:_LONGEST_TOOL_NAME]
        sent = _arguments(args, self.offered.get(name))
        # Before the tool runs, or a key could be written into a document that is saved.
        sent = Arguments(self._redaction.of(sent.data), self._redaction.of(sent.raw), sent.problem)
        if self._renaming is None:
            return self._call(name, sent)
        ours, arguments = self._renaming.inward(name, sent)
        is_alike = (ours, arguments) == (name, sent)
        called_as = None if is_alike else CalledAs(tool=name, args=sent.data)
        return self._renaming.outward(name, self._call(ours, arguments, called_as))

    def _call(self, name: str, arguments: Arguments, called_as: CalledAs | None = None) -> Step:
        with self._lock:
            # A script waits for the product far more often than a model calls a tool.
            limit = LIMITS.steps if name in self._unlisted else self.step_limit + self._from_script
            self._from_script += name in self._unlisted
            if len(self.steps) >= limit:
                shown = limit if name in self._unlisted else self.step_limit
                self.end("step_limit", f"The agent ran past its limit of {shown} calls.")
            if self.message is None:
                raise SessionEnded(self._ending[1] or OVER)
            self._tool_time = self._tool_time[0], time.monotonic()
            self._inner = []
            try:
                outcome = self._outcome(name, arguments)
            except Exception as bug:
                if isinstance(bug, InputError):
                    self._input_error = bug
                detail = f"The tool {name} broke: {describe_exception(bug)}"
                if isinstance(bug, Unsupported):
                    detail = well_formed(str(bug))
                self._record(name, arguments, {"error": detail, "code": "HarnessError"}, called_as)
                self.end("harness_error", detail)
                raise SessionEnded(detail) from bug
            finally:
                self._tool_time = self.tool_seconds[0], None
            return self._record(name, arguments, outcome, called_as)

    def _call_within(
        self, name: str, args: Mapping[str, Any], work: Callable[[], Any] | None = None
    ) -> Any:
        name, arguments = (
            well_formed(name)[:_LONGEST_TOOL_NAME],
            _arguments(args, self.own_tools.get(name)),
        )
        position = len(self._inner)
        outcome = self._outcome(name, arguments, work)
        step = self._step(name, arguments, outcome | {"part": position + 1})
        # Before the steps that it made in its turn, which move up by one.
        later = [each.model_copy(update={"part": each.part + 1}) for each in self._inner[position:]]
        self._inner[position:] = [step, *later]
        return result_of(step)

    def _outcome(
        self, name: str, arguments: Arguments, work: Callable[[], Any] | None = None
    ) -> dict[str, Any]:
        """The fields of a step that say how it went. A malformed call meets no fault."""
        kind = None
        try:
            run = work or self._prepared(name, arguments)
            kind = self._faults.meets(name)
            if kind in ("error", "timeout", "rate_limit"):
                raise self.environment.refusal(kind)
            before = self.environment.snapshot() if kind == "lost_reply" else None
            result = copy_json(run())
        except ToolError as error:
            refusal = self.environment.refusal(kind) if kind == "lost_reply" else error
            return _refused(refusal) | {"injected": None if kind in _CUTS else kind}
        if before is not None:
            # The agent never saw what a lost read returned, but a lost write stands.
            wrote = self.environment.diff(before, self.environment.snapshot())
            lost = {"injected": kind, "lost_result": (result or {}) if wrote else None}
            return _refused(self.environment.refusal("lost_reply")) | lost
        return {"result": _CUTS[kind](result), "injected": kind} if kind else {"result": result}

    def _prepared(self, name: str, arguments: Arguments) -> Callable[[], Any]:
        if (declared := self.own_tools.get(name) or self._unlisted.get(name)) is None:
            hint = did_you_mean(name, self.own_tools)
            raise ToolError(f"There is no tool '{name}'. {hint}", code="UnknownTool")
        if arguments.problem:
            raise ToolError(arguments.problem, code="InvalidArgument")
        try:
            # A copy, so that no tool can alter the arguments on record.
            parsed = declared.arguments.model_validate(copy_json(arguments.data))
        except pydantic.ValidationError as error:
            message = explain(error, declared.arguments.model_fields)
            raise ToolError(message, code="InvalidArgument") from error
        owner = self._user if name == "ask_user" else self.environment
        return partial(declared.function, owner, **vars(parsed))

    def _step(self, name: str, arguments: Arguments, outcome: dict[str, Any]) -> Step:
        return Step(
            index=len(self.steps),
            turn=len(self.turns),
            tool=name,
            args=arguments.data,
            raw_args=arguments.raw,
            **outcome,
        )

    def _record(
        self, name: str, arguments: Arguments, outcome: dict[str, Any], called_as: CalledAs | None
    ) -> Step:
        more = {"inner": self._inner, "called_as": called_as}
        self.steps.append(self._step(name, arguments, outcome | more))
        return self.steps[-1]

    def answer(self, text: str) -> None:
        """Close the turn. `message` becomes the user's next one, if the scenario has one."""
        with self._lock:
            if self.message is None:
                return
            if cause := self._transcript.broken_answer(text, len(self.turns)):
                self.end("provider_error", cause)
                return
            if len(text) > LIMITS.answer_bytes:
                limit = mebibytes(LIMITS.answer_bytes)
                self.end("crash", f"The answer is larger than the limit, {limit}.")
                return
            self.turns += (Turn(message=self.message, answer=well_formed(text)),)
            self.message = self._user.next_message()
            if self.message is not None:
                self._checkpoints.append(self._checkpoint())

    def end(self, ending: Ending, detail: str) -> None:
        """End early. The first ending stands."""
        with self._lock:
            if self.message is not None:
                self.turns += (Turn(message=self.message, answer=""),)
                self.message, self._ending = None, (ending, detail)

    def time_out(self) -> None:
        self.end("timeout", f"The agent ran past its limit of {self.scenario.timeout:g} seconds.")

    def count(self, model: str, input_tokens: int, output_tokens: int, cached_tokens: int) -> None:
        """Count one call to the agent's own model."""
        self._transcript.count(well_formed(model), input_tokens, output_tokens, cached_tokens)

    def note(self, messages: Sequence[Message], noted: Noted) -> None:
        """Keep messages to and from the agent's own model."""
        with self._lock:
            if self.message is not None:
                self._transcript.add(messages, noted, len(self.turns), self.steps)

    def state(self) -> tuple[State, tuple[Change, ...]]:
        """The state now, and how it differs from the start."""
        with self._lock:
            now = self.environment.snapshot()
            changes = self.environment.diff(self.before, now)
        return now, tuple(c.model_copy(update={"index": n}) for n, c in enumerate(changes))

    def _checkpoint(self) -> Checkpoint:
        try:
            after, changes = self.state()
            saved = self.environment.deliverables()
            return Checkpoint(after=after, changes=changes, deliverables=saved)
        except InputError as error:
            self._input_error = error
        except Exception as bug:
            self.message = None
            self._ending = "harness_error", f"The diff broke: {describe_exception(bug)}"
        return Checkpoint(after=self.before, changes=(), deliverables={})

    def finish(self, session_id: str, agent: AgentIdentity) -> Session:
        with self._lock:
            self.end("abandoned", "The agent left without answering.")
            end = self._checkpoint()
            if self._input_error:
                raise self._input_error
            session = Session(
                id=well_formed(session_id),
                scenario=self.scenario,
                agent=agent,
                turns=self.turns,
                steps=tuple(self.steps),
                deliverables=end.deliverables,
                before=self.before,
                after=end.after,
                changes=end.changes,
                checkpoints=tuple(self._checkpoints),
                messages=self._messages(),
                usage=self._transcript.usage(round(time.monotonic() - self._started, 3)),
                ended_by=self._ending[0],
                ending_detail=self._ending[1],
            )
            return self._redaction.of_fields(
                session, Session.model_fields.keys() - {*_THE_WORLDS, "messages"}
            )

    def _messages(self) -> tuple[Message, ...]:
        """Redacted, but for the tools' own results, which are most of the text."""
        if not (messages := self._transcript.messages):
            return ()
        ours = {reply_text(step.result) for step in self.steps if step.ok}
        return tuple(
            each if each.role == "tool" and each.text in ours else self._redaction.of(each)
            for each in messages
        )

    def _is_the_scenarios_own(self, text: str) -> bool:
        """A planted password must stay where the agent repeated it, for the checks to find."""
        shown = ((step.result, step.error) for step in list(self.steps))
        sources = chain((file.data for file in self.scenario.files), map(to_json, shown))
        spellings = text.encode(errors="replace"), json.dumps(text)[1:-1].encode()
        return any(spelling in source for source in sources for spelling in spellings)
