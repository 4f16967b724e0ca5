"""Any LangChain chat model as an agent: the tool loop."""

import hashlib
import json
import time
import traceback
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.messages.tool import invalid_tool_call
from langchain_core.runnables import Runnable
from pydantic import ValidationError
from pydantic_core import to_json

from mootbox._agents.base import Agent
from mootbox._agents.blame import describe_provider_fault
from mootbox._models.faults import Kind, fault_of
from mootbox._models.retries import retried
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from mootbox._session.stopwatch import Stopwatch, current_stopwatch
from mootbox.kit import InputError, Step
from mootbox.kit._errors import ProviderError
from mootbox.kit._json import reply_text

_TRIES: dict[Kind, int] = {"passing": 4, "rate_limit": 7}
_MOST_TRIES = 50


class ChatAgent(Agent):
    def __init__(self, model: BaseChatModel, name: str | None = None) -> None:
        if getattr(type(model), "bind_tools", None) is BaseChatModel.bind_tools:
            raise InputError(f"{type(model).__name__} cannot call tools: it has no bind_tools.")
        self._model = model
        self._bound: dict[bytes, Runnable[Any, Any]] = {}
        settings = getattr(model, "_identifying_params", {})
        described = json.dumps(["", settings], default=lambda each: type(each).__name__)
        own_name = getattr(model, "model_name", None) or getattr(model, "model", None)
        self.identity = AgentIdentity(
            name=name or (own_name if isinstance(own_name, str) else type(model).__name__),
            fingerprint=hashlib.sha256(described.encode()).hexdigest(),
        )

    def play(self, live: LiveSession) -> None:
        model, stopwatch = self._with_tools(live), current_stopwatch()
        messages: list[BaseMessage] = []
        while (message := live.message) is not None:
            messages.append(HumanMessage(message))
            while True:
                reply = self._ask(model, messages, stopwatch)
                _count(live, reply)
                messages.append(reply)
                if not (calls := _calls_in(reply)):
                    break
                for call in calls:
                    step = live.call(call["name"] or "", call["args"])
                    call["id"] = call["id"] or f"call_{step.index}"
                    messages.append(_tool_message(step, call["id"]))
            live.answer(_answer_in(reply))

    def _with_tools(self, live: LiveSession) -> Runnable[Any, Any]:
        key = to_json([(n, tool.description, tool.schema) for n, tool in live.offered.items()])
        if key not in self._bound:
            try:
                self._bound[key] = self._bind(live.tools.as_openai())
            except Exception as error:
                raise self._fault(error) from error
        return self._bound[key]

    def _bind(self, tools: list[dict[str, Any]]) -> Runnable[Any, Any]:
        if self.identity.name == f"openai:{getattr(self._model, 'model_name', None)}":
            # The request is the same, but the client does not walk every schema again each time.
            return self._model.bind(extra_body={"tools": tools})
        return self._model.bind_tools(tools)

    def _ask(
        self, model: Runnable[Any, Any], messages: list[BaseMessage], stopwatch: Stopwatch
    ) -> AIMessage:
        """The next reply. Neither a failed request nor the wait after it is on the agent's time."""
        tries, made = dict(_TRIES), 0

        def request() -> AIMessage:
            nonlocal made
            made, sent = made + 1, time.monotonic()
            try:
                reply = _invoke(model, messages)
            except Exception as error:
                stopwatch.excuse(time.monotonic() - sent)
                fault = fault_of(error)
                if fault.kind == "rate_limit" and stopwatch.refused():
                    # While other requests get through, this one's turn will come.
                    tries["rate_limit"] = min(made + _TRIES["rate_limit"], _MOST_TRIES)
                raise fault from error
            stopwatch.got_through()
            return reply

        try:
            return retried(request, tries, stopwatch.rest)
        except ProviderError as fault:
            raise self._fault(fault) from fault

    def _fault(self, error: Exception) -> ProviderError:
        return ProviderError(describe_provider_fault(fault_of(error), self._model))


def _invoke(model: Runnable[Any, Any], messages: list[BaseMessage]) -> AIMessage:
    try:
        reply: AIMessage = model.invoke(messages)
    except ValidationError as error:
        # Arguments such as `[1]`, JSON but no object, make LangChain drop the whole reply. They
        # are the model's mistake and not the provider's, so the reply is fetched back.
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if frame.f_code is AIMessage.__init__.__code__:
                return _mended(frame.f_locals.get("content"), frame.f_locals.get("kwargs", {}))
        raise
    return reply


def _mended(content: Any, fields: dict[str, Any]) -> AIMessage:
    calls = fields.get("tool_calls", [])
    valid = [call for call in calls if isinstance(call["args"], dict)]
    invalid = [
        invalid_tool_call(name=call["name"], args=json.dumps(call["args"]), id=call["id"])
        for call in calls
        if call not in valid
    ]
    invalid += fields.get("invalid_tool_calls", [])
    return AIMessage(content, **fields | {"tool_calls": valid, "invalid_tool_calls": invalid})


def _count(live: LiveSession, reply: AIMessage) -> None:
    live.count(model_calls=1)
    if usage := reply.usage_metadata:
        live.count(input_tokens=usage["input_tokens"], output_tokens=usage["output_tokens"])


def _calls_in(reply: AIMessage) -> list[Any]:
    """A call whose arguments are no JSON is still a call, and is no answer."""
    calls: list[Any] = [*reply.tool_calls, *reply.invalid_tool_calls]
    # LangChain sorts them into two lists. Some clients keep the order in which they were made.
    order = [call.get("id") for call in reply.additional_kwargs.get("tool_calls") or ()]
    return sorted(calls, key=lambda call: order.index(call["id"]) if call["id"] in order else 0)


def _tool_message(step: Step, call_id: str) -> ToolMessage:
    text = reply_text(step.result, step.error)
    return ToolMessage(text, tool_call_id=call_id, status="success" if step.ok else "error")


def _answer_in(reply: AIMessage) -> str:
    answer = str(reply.text or reply.additional_kwargs.get("refusal") or "")
    if not answer and reply.response_metadata.get("finish_reason") == "content_filter":
        raise ProviderError("The provider's content filter withheld the model's reply.")
    return answer
