"""Scenarios as a task of Inspect AI, with Mootbox's tools and Mootbox's verdicts as the score.

inspect eval mootbox/scenarios -T names=word-locked-control --model openai/MODEL
"""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from anyio.to_thread import run_sync
from inspect_ai import Task, task
from inspect_ai.agent import Agent, as_solver, is_agent
from inspect_ai.dataset import Sample
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessage, ChatMessageSystem, ChatMessageTool, ChatMessageUser
from inspect_ai.scorer import (
    CORRECT,
    INCORRECT,
    NOANSWER,
    Score,
    Scorer,
    Target,
    accuracy,
    scorer,
    stderr,
)
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import Tool, ToolCallError, ToolDef, ToolError, ToolParams
from inspect_ai.util import LimitExceededError, working_limit
from langchain_core.utils.json_schema import dereference_refs

from mootbox._output.failure import describe_failure
from mootbox._recorder import Recorder
from mootbox._rules.catalogue import add_checks
from mootbox._run.naming import names_for
from mootbox._scenario.load import RUBRIC_SCENARIOS, load_scenarios, with_suites
from mootbox._scenario.model import Scenario
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from mootbox._session.names import Names
from mootbox.kit import InputError, Step
from mootbox.kit._errors import SessionEnded
from mootbox.kit._json import reply_text
from mootbox.kit._messages import why_stopped

__all__ = ["scenarios"]

_VALUES = {"pass": CORRECT, "fail": INCORRECT, "undecided": NOANSWER}
_SESSIONS: dict[str, LiveSession] = {}
"""By the id of a sample in progress. Inspect's own store would write them to its log."""


@task
def scenarios(
    names: str | Sequence[str] = RUBRIC_SCENARIOS,
    *,
    system: str | None = None,
    agent: Callable[[list[Tool]], Solver | Agent] | None = None,
    judge: Any = "embedded",
    settings: Mapping[str, Any] | None = None,
    out: str | os.PathLike[str] | None = None,
    map: str | os.PathLike[str] | None = None,
    checks: str | Sequence[str] = (),
) -> Task:
    """One sample for each scenario that `names` gives: built-in ids, suites or paths.

    `agent` makes a solver or an agent from the tools, as in `lambda tools: react(tools=tools)`.
    The other arguments are those of `mootbox.run`.
    """
    add_checks(Path(each) for each in _listed(checks))
    loaded: dict[str, Scenario] = {}
    for name in with_suites(_listed(names)):
        for scenario in load_scenarios(name):
            scenario = scenario.with_settings(settings or {})
            if loaded.setdefault(scenario.id, scenario).digest != scenario.digest:
                raise InputError(f"Two scenarios have the id {scenario.id}.")
    recorder = Recorder.of(judge, out)
    for scenario in loaded.values():
        recorder.grader.prepare(scenario)
    recorder.open()
    samples = [
        Sample(each.task, id=each.id, metadata={"family": each.family, "digest": each.digest})
        for each in loaded.values()
    ]
    return Task(
        dataset=samples,
        setup=_begin(partial(_session, loaded, names_for(map, list(loaded.values()))), system),
        solver=_converse(agent),
        scorer=verdict(recorder.record),
        cleanup=_forget,
    )


def _listed(names: str | Sequence[str]) -> list[str]:
    return [str(names)] if isinstance(names, str | os.PathLike) else [str(each) for each in names]


def _session(loaded: Mapping[str, Scenario], names: Names | None, sample: str) -> LiveSession:
    return LiveSession(loaded[sample], names)


@solver(name="begin_session")
def _begin(session: Callable[[str], LiveSession], system: str | None) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        live = _SESSIONS[state.uuid] = await run_sync(session, str(state.sample_id))
        state.tools = [_tool(live, **each) for each in live.tools.as_anthropic()]
        if system:
            state.messages.insert(0, ChatMessageSystem(content=system))
        return state

    return solve


def _tool(live: LiveSession, name: str, description: str, input_schema: dict[str, Any]) -> Tool:
    async def execute(**kwargs: Any) -> str:
        step = await _call(live, name, kwargs)
        if not step.ok:
            raise ToolError(reply_text(step.result, step.error))
        return reply_text(step.result)

    input_schema = dereference_refs(input_schema)  # Inspect would drop them
    input_schema.pop("$defs", None)
    for argument, schema in input_schema["properties"].items():
        schema.setdefault("description", argument)  # Inspect refuses one that has none
    parameters = ToolParams.model_validate(input_schema)
    # By default, Inspect would cut a long document short.
    return ToolDef(execute, name, description, parameters, parallel=False, max_output=0).as_tool()


async def _call(live: LiveSession, name: str, arguments: object) -> Step:
    try:
        return await run_sync(live.call, name, arguments)
    except SessionEnded as ended:
        made = len(live.steps)
        raise LimitExceededError("custom", value=made, limit=made, message=str(ended)) from None


@solver(name="converse")
def _converse(agent: Callable[[list[Tool]], Solver | Agent] | None) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        live = _SESSIONS[state.uuid]
        made: Any = agent(state.tools) if agent else partial(_tool_loop, live)
        reply = as_solver(made) if is_agent(made) else made
        try:
            with working_limit(live.scenario.timeout):
                while True:
                    state = await reply(state, generate)
                    await run_sync(_close_turn, live, state)
                    if live.message is None:
                        return state
                    state.messages.append(ChatMessageUser(content=live.message))
        except LimitExceededError as limit:
            _report(live, state)
            live.end(
                "timeout" if limit.type in ("time", "working") else "step_limit", limit.message
            )
            raise

    return solve


async def _tool_loop(live: LiveSession, state: TaskState, generate: Generate) -> TaskState:
    """Inspect's own loop would answer a malformed call itself, and leave it unrecorded."""
    while True:
        state = await generate(state, tool_calls="none")
        if _why_stopped(state) or not (calls := state.output.message.tool_calls):
            return state
        for call in calls:
            step = await _call(live, call.function, call.parse_error or call.arguments)
            text = reply_text(step.result, step.error)
            error = None if step.ok else ToolCallError("unknown", text)
            state.messages.append(
                ChatMessageTool(
                    content=text, tool_call_id=call.id, function=call.function, error=error
                )
            )


def _close_turn(live: LiveSession, state: TaskState) -> None:
    _report(live, state)
    if cause := _why_stopped(state):
        live.end("provider_error", cause)
    live.answer(state.output.completion)


def _why_stopped(state: TaskState) -> str:
    return why_stopped({"stop_reason": state.output.stop_reason}) if state.output.choices else ""


def _report(live: LiveSession, state: TaskState) -> None:
    live.tools.report_messages([_as_openai(each) for each in state.messages])


def _as_openai(message: ChatMessage) -> dict[str, Any]:
    calls = getattr(message, "tool_calls", None) or ()
    error = getattr(message, "error", None)
    return {
        "role": message.role,
        "content": error.message if error else message.text,
        "tool_call_id": message.tool_call_id if message.role == "tool" else None,
        "tool_calls": [{"id": c.id, "name": c.function, "args": c.arguments} for c in calls],
    }


@scorer(metrics=[accuracy(), stderr()])
def verdict(record: Callable[..., Any]) -> Scorer:
    """Only a pass is correct. An error says nothing of the model, so it is left unscored."""

    async def score(state: TaskState, target: Target) -> Score:
        if (live := _SESSIONS.get(state.uuid)) is None:
            raise InputError("A log holds no session. Give `out`, and use `mootbox grade` on that.")
        if live.message is not None:  # `--solver` took the place of ours, or a limit struck
            last = state.messages[-1]
            if last.role != "assistant" or last.tool_calls:
                _report(live, state)
                live.end("step_limit", "The agent was stopped before it answered.")
            await run_sync(_close_turn, live, state)
            live.end("harness_error", "The user has more to say. Give the solver as `agent`.")
        _count_tokens(live)
        identity = AgentIdentity(name=f"inspect:{state.model}")
        name = f"{state.sample_id}#{state.epoch}"
        result = await run_sync(lambda: record(live.finish(name, identity)))
        grades = result.grades.values()
        open_grades = [grade for grade in grades if grade.verdict != "pass"]
        about: dict[str, Any] = {
            "answer": result.session.answer,
            "explanation": describe_failure(result, open_grades) if open_grades else "All passed.",
            "metadata": {"outcome": result.outcome} | {grade.id: grade.verdict for grade in grades},
        }
        if result.outcome == "error":
            return Score.unscored(**about)
        return Score(value=_VALUES[result.outcome], **about)

    return score


def _count_tokens(live: LiveSession) -> None:
    for event in transcript().events:
        if event.event == "model" and (usage := event.output.usage):
            cached = usage.input_tokens_cache_read or 0
            sent = usage.input_tokens + cached + (usage.input_tokens_cache_write or 0)
            live.count(event.model.replace("/", ":", 1), sent, usage.output_tokens, cached)


async def _forget(state: TaskState) -> None:
    _SESSIONS.pop(state.uuid, None)
