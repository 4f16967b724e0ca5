"""One request to a chat model, for an agent or a judge, whoever provides it."""

import json
import re
import threading
import traceback
from collections.abc import Mapping, Sequence
from typing import Any

from langchain_core.messages import AIMessage
from langchain_core.messages.tool import invalid_tool_call
from pydantic import ValidationError

from mootbox._models.faults import fault_of
from mootbox._models.providers import ModelSpec, provider_of

_UNLISTED_MAX_TOKENS = 16_000
# Responses would store a client's documents. Without that, the reasoning must come back to us.
_ON_RESPONSES = {"store": False, "include": ["reasoning.encrypted_content"]}
_REFUSALS = {
    "temperature": re.compile("temperature", re.IGNORECASE),
    "max_tokens": re.compile("max_tokens"),
    "include": re.compile("encrypted.content", re.IGNORECASE),
}
_WANTS_RESPONSES = re.compile("v1/responses|Responses API|chatCompletion operation does not work")


class Client:
    """Where a model refuses a default of ours, the request is made again without it."""

    def __init__(self, model: Any, timeout: float, defaults: Mapping[str, Any] = {}) -> None:
        """`model` is a `ModelSpec` or a LangChain chat model, which gets no `defaults`."""
        self._spec = model if isinstance(model, ModelSpec) else None
        self._timeout = timeout
        self._lock = threading.Lock()
        self._defaults: dict[str, Any] = {}
        if self._spec is None:
            self.provider = provider_of(model)
            self._use(model)
            return
        self.provider = self._spec.provider
        self._remake(defaults)
        if getattr(self.model, "use_responses_api", False):
            self._remake({**defaults, **_ON_RESPONSES})
        elif self._spec.provider == "anthropic" and not self.model.profile:
            # LangChain gives a model that it does not list 4,096, which a memo outruns.
            self._remake({**defaults, "max_tokens": _UNLISTED_MAX_TOKENS})

    def _remake(self, defaults: Mapping[str, Any]) -> None:
        assert self._spec
        own = self._spec.parameters
        self._defaults = {name: value for name, value in defaults.items() if name not in own}
        self._use(self._spec.chat_model(self._timeout, self._defaults))

    def _use(self, model: Any) -> None:
        if provider_of(model) == "ollama":
            from mootbox._models.ollama import with_whole_prompts

            model = with_whole_prompts(model)
        self._bound: dict[bytes, Any] = {}
        self.model: Any = model

    def ask(self, messages: Sequence[Any], tools: bytes = b"") -> AIMessage:
        """Raises `Fault`. `tools` is the JSON of a Chat Completions request's."""
        while True:
            model = self.model
            try:
                return _invoke(self._with_tools(tools) if tools else model, list(messages))
            except Exception as error:
                fault = fault_of(error)
                with self._lock:
                    if fault.kind != "final" or not (
                        model is not self.model or self._yields(fault)
                    ):
                        raise fault from error

    def _yields(self, fault: Exception) -> bool:
        if self._spec is None:
            return False
        for name, refusal in _REFUSALS.items():
            if name in self._defaults and refusal.search(str(fault)):
                self._remake({key: each for key, each in self._defaults.items() if key != name})
                return True
        # Azure and gateways serve models that take tools only through Responses.
        is_free = "use_responses_api" not in self._spec.parameters
        is_on_chat = getattr(self.model, "use_responses_api", None) is False
        if is_free and is_on_chat and _WANTS_RESPONSES.search(str(fault)):
            self._remake({**self._defaults, **_ON_RESPONSES, "use_responses_api": True})
            return True
        return False

    def _with_tools(self, tools: bytes) -> Any:
        with self._lock:
            if tools not in self._bound:
                self._bound[tools] = self._bind(json.loads(tools))
            return self._bound[tools]

    def _bind(self, tools: list[dict[str, Any]]) -> Any:
        model = self.model
        if getattr(model, "use_responses_api", False):
            return model.bind_tools(tools, strict=False)  # or every argument would be required
        if self._spec and self._spec.provider == "openai":
            # The request is the same, but the client does not walk every schema again each time.
            return model.bind(extra_body=(model.extra_body or {}) | {"tools": tools})
        return model.bind_tools(tools)


def _invoke(model: Any, messages: list[Any]) -> AIMessage:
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
