"""Turns `--agent SPEC`, or a Python object, into an agent."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from mootbox._agents.base import Agent, FunctionAgent, ScriptAgent
from mootbox._agents.source import Source, source_of
from mootbox._models.providers import is_chat_model, names_a_provider
from mootbox._models.spec import python_object
from mootbox._scenario.model import Moves, Scenario
from mootbox._session.model import AgentIdentity
from mootbox.kit import InputError, did_you_mean

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

_SHAPE = "An agent is a function `agent(task, tools) -> str`, or a LangChain chat model."


def resolve_agent(spec: object, scenario: Scenario) -> Agent:
    if isinstance(spec, Agent):
        return spec
    if not isinstance(spec, str):
        return _shared_chat_agent(_Same(spec)) if is_chat_model(spec) else _function_agent(spec)
    if spec == "reference":
        return _own_agent(scenario, scenario.reference, "reference")
    if spec.startswith("faulty:"):
        name = spec.removeprefix("faulty:")
        if name not in scenario.faulty:
            hint = did_you_mean(name, scenario.faulty)
            raise InputError(f"{scenario.id} has no faulty agent '{name}'. {hint}")
        return _own_agent(scenario, scenario.faulty[name].script or name, spec)
    if spec.startswith("cmd:"):
        from mootbox._agents.command import CommandAgent

        return CommandAgent(spec.removeprefix("cmd:"))
    if spec.startswith("addin:"):
        from mootbox._agents.addin import AddinAgent

        return AddinAgent(spec.removeprefix("addin:"), scenario)
    if names_a_provider(spec):
        return _chat_agent(spec)
    from mootbox._agents.workers.agent import worker_agent

    return worker_agent(spec)


def resolve_for_each(spec: object, scenarios: Sequence[Scenario]) -> list[Agent]:
    """One agent for each scenario. They share a client, and its rate limit, where they can."""
    if not is_scenarios_own(spec) and not str(spec).startswith("addin:"):
        spec = resolve_agent(spec, scenarios[0])
    return [resolve_agent(spec, scenario) for scenario in scenarios]


def is_scenarios_own(spec: object) -> bool:
    """Whether a SPEC is `reference` or `faulty:NAME`, which each scenario defines for itself."""
    return isinstance(spec, str) and spec.partition(":")[0] in ("reference", "faulty")


def names_python(spec: str) -> bool:
    """Whether a SPEC is `file.py:name` or `package.module:name`."""
    kind, colon, _ = spec.partition(":")
    return bool(colon) and kind not in ("faulty", "cmd", "addin") and not names_a_provider(spec)


def python_agent(spec: str) -> tuple[Agent, Source]:
    """Imports it into this process, which should be a worker."""
    file = Path(spec.rpartition(":")[0]).absolute()  # its code may change the current folder
    found = python_object(spec, "agent", by_own_name=True)
    source = source_of(spec, file)
    if is_chat_model(found):
        found = _chat_agent(found)
    agent = found if isinstance(found, Agent) else _function_agent(found, spec)
    fingerprint = source.fingerprint + agent.identity.fingerprint
    agent.identity = AgentIdentity(name=spec, fingerprint=fingerprint)
    return agent, source


def _function_agent(function: object, name: str = "") -> FunctionAgent:
    identity = AgentIdentity(name=name or getattr(function, "__name__", "agent"))
    if inspect.isclass(function):
        raise InputError(f"{identity.name} is a class. {_SHAPE}")
    if not callable(function):
        raise InputError(f"{identity.name} is a {type(function).__name__}. {_SHAPE}")
    try:
        inspect.signature(function, follow_wrapped=False).bind("task", "tools")
    except TypeError as error:
        raise InputError(f"{identity.name} cannot be called: {error}. {_SHAPE}") from error
    except ValueError:
        pass  # compiled code may have no signature
    return FunctionAgent(function, identity)


def _chat_agent(model: "str | BaseChatModel") -> Agent:
    from mootbox._agents.chat import ChatAgent

    return ChatAgent(model)


@dataclass(frozen=True, eq=False)
class _Same:
    """Lets a model, which has no hash, be a cache's key."""

    model: "BaseChatModel"

    def __hash__(self) -> int:
        return id(self.model)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.model is self.model


@lru_cache(maxsize=8)
def _shared_chat_agent(same: _Same) -> Agent:
    """Tools are bound once for a model, however often it is passed in."""
    return _chat_agent(same.model)


def _own_agent(scenario: Scenario, source: str | Moves, name: str) -> Agent:
    if isinstance(source, Moves):
        return ScriptAgent(source, name)
    agents = scenario.environment_type.agents
    if source not in agents:
        raise InputError(f"{scenario.id} has no reference agent. Name an agent with --agent.")
    return FunctionAgent(
        scenario.environment_type.own_agent(source, scenario.settings),
        AgentIdentity(name=name),
        may_hang=False,
    )
