"""Any LangChain chat model as an agent: the tool loop."""

import hashlib
import json
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from pydantic_core import to_json

from mootbox._agents.base import Agent
from mootbox._agents.blame import describe_provider_fault
from mootbox._models.client import Client
from mootbox._models.faults import Fault, Kind
from mootbox._models.providers import ModelSpec, is_chat_model, names_a_provider
from mootbox._models.retries import retried
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from mootbox._session.secrets import keys_of, remember
from mootbox._session.stopwatch import Stopwatch, current_stopwatch
from mootbox.kit import InputError, Step, decode_text
from mootbox.kit._errors import ProviderError
from mootbox.kit._json import reply_text
from mootbox.kit._messages import from_langchain, priced_name

_REQUEST_TIMEOUT = 600
_TRIES: dict[Kind, int] = {"passing": 4, "rate_limit": 7}
_MOST_TRIES = 50


class ChatAgent(Agent):
    """A chat model in Mootbox's tool loop, with a system prompt.

    `model` is a LangChain chat model or a `provider:model` SPEC.
    """

    def __init__(self, model: str | BaseChatModel, *, system: str | None = None) -> None:
        if isinstance(model, str) and names_a_provider(model):
            spec = ModelSpec.read(model)
            parameters = dict(spec.parameters)
            if (file := parameters.pop("system", None)) is not None and system is None:
                system = _prompt_in(Path(str(file)))
            self._client = Client(replace(spec, parameters=parameters), _REQUEST_TIMEOUT)
            name, self._model_name = model, spec.model
        elif is_chat_model(model):
            if getattr(type(model), "bind_tools", None) is BaseChatModel.bind_tools:
                raise InputError(f"{type(model).__name__} cannot call tools: it has no bind_tools.")
            self._client = Client(model, _REQUEST_TIMEOUT)
            names = (getattr(model, key, None) for key in ("model_name", "model", "model_id"))
            self._model_name = next((each for each in names if isinstance(each, str)), "")
            name = self._model_name or type(model).__name__
        else:
            raise InputError(f"{model!r:.80} is neither provider:model nor a LangChain chat model.")
        remember(keys_of(self._client.model))
        self.system = system or ""
        self._tools: tuple[object, bytes] = None, b""
        """The tools that were last offered, and as a request gives them."""
        settings = getattr(self._client.model, "_identifying_params", {})
        described = json.dumps([self.system, settings], default=lambda each: type(each).__name__)
        fingerprint = hashlib.sha256(described.encode()).hexdigest()
        self.identity = AgentIdentity(name=name, fingerprint=fingerprint)

    def play(self, live: LiveSession) -> None:
        if live.offered != (known := self._tools)[0]:
            known = self._tools = live.offered, to_json(live.tools.as_openai())
        tools, stopwatch = known[1], current_stopwatch()
        messages: list[BaseMessage] = []

        def add(message: BaseMessage) -> None:
            messages.append(message)
            live.note([from_langchain(message)], "sent")

        if self.system:
            add(SystemMessage(self.system))
        while (message := live.message) is not None:
            add(HumanMessage(message))
            while True:
                messages.append(reply := self._ask(messages, tools, stopwatch))
                said = from_langchain(reply)
                model = priced_name(self._client.provider, said.model or self._model_name)
                live.note([said.model_copy(update={"model": model})], "reply")
                if said.stopped:
                    raise ProviderError(said.stopped)
                if not (calls := _calls_in(reply)):
                    break
                for call in calls:
                    step = live.call(call["name"] or "", call["args"])
                    call["id"] = call["id"] or f"call_{step.index}"
                    add(_tool_message(step, call["id"]))
            live.answer(str(reply.text) or said.text)

    def _ask(self, messages: list[BaseMessage], tools: bytes, stopwatch: Stopwatch) -> AIMessage:
        """The next reply. Neither a failed request nor the wait after it is on the agent's time."""
        tries, made = dict(_TRIES), 0

        def request() -> AIMessage:
            nonlocal made
            made, sent = made + 1, time.monotonic()
            try:
                reply = self._client.ask(messages, tools)
            except Fault as fault:
                stopwatch.excuse(time.monotonic() - sent)
                if fault.kind == "rate_limit" and stopwatch.refused():
                    # While other requests get through, this one's turn will come.
                    tries["rate_limit"] = min(made + _TRIES["rate_limit"], _MOST_TRIES)
                raise
            stopwatch.got_through()
            return reply

        try:
            return retried(request, tries, stopwatch.rest)
        except Fault as fault:
            raise ProviderError(describe_provider_fault(fault, self._client.model)) from fault


def _prompt_in(path: Path) -> str:
    try:
        return decode_text(path.expanduser().read_bytes(), str(path)).strip()
    except OSError as error:
        raise InputError(f"system= names a file. Cannot read {path}: {error.strerror}.") from error


def _calls_in(reply: AIMessage) -> list[Any]:
    """A call whose arguments are no JSON is still a call, and is no answer."""
    calls: list[Any] = [*reply.tool_calls, *reply.invalid_tool_calls]
    # LangChain sorts them into two lists. Some clients keep the order in which they were made.
    order = [call.get("id") for call in reply.additional_kwargs.get("tool_calls") or ()]
    return sorted(calls, key=lambda call: order.index(call["id"]) if call["id"] in order else 0)


def _tool_message(step: Step, call_id: str) -> ToolMessage:
    text = reply_text(step.result, step.error)
    return ToolMessage(text, tool_call_id=call_id, status="success" if step.ok else "error")
