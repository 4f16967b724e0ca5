"""An environment's tools in LangChain's shape, and a callback that reports a model's messages."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.outputs import LLMResult
from langchain_core.tools import BaseTool, ToolException
from pydantic import Field

from mootbox.kit._errors import ToolError
from mootbox.kit._json import reply_text
from mootbox.kit._messages import Message, Noted, from_langchain, priced_name


class RecordedTool(BaseTool):
    call: Callable[[Any], Any] = Field(exclude=True, repr=False)
    acall: Callable[[Any], Awaitable[Any]] = Field(exclude=True, repr=False)
    handle_tool_error: bool = True

    def _to_args_and_kwargs(
        self, tool_input: Any, tool_call_id: str | None
    ) -> tuple[tuple[Any, ...], dict[str, Any]]:
        # LangChain would refuse or trim malformed arguments, and they would go unrecorded.
        return (tool_input,), {}

    def _run(self, arguments: Any) -> str:
        with _refusal_for_the_model():
            return reply_text(self.call(arguments))

    async def _arun(self, arguments: Any) -> str:
        with _refusal_for_the_model():
            return reply_text(await self.acall(arguments))


class Reporter(BaseCallbackHandler):
    run_inline = True  # or an async agent's messages would race with its calls

    def __init__(self, note: Callable[[Sequence[Message], Noted], None]) -> None:
        self._note = note
        self._models: dict[UUID, dict[str, Any]] = {}

    def on_chat_model_start(
        self, serialized: Any, messages: list[list[Any]], *, run_id: UUID, **about: Any
    ) -> None:
        self._models[run_id] = about.get("metadata") or {}
        # The tokens of an earlier reply were counted as it came.
        uncounted = {"input_tokens": None, "output_tokens": None, "cached_tokens": 0, "stopped": ""}
        for request in messages:
            sent = [from_langchain(each).model_copy(update=uncounted) for each in request]
            self._note(sent, "conversation")

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **_: Any) -> None:
        about = self._models.pop(run_id, {})
        for choices in filter(None, response.generations):
            if (message := getattr(choices[0], "message", None)) is not None:
                reply = from_langchain(message)
                name = reply.model or about.get("ls_model_name") or ""
                model = priced_name(about.get("ls_provider") or "", name)
                self._note([reply.model_copy(update={"model": model})], "reply")


@contextmanager
def _refusal_for_the_model() -> Iterator[None]:
    try:
        yield
    except ToolError as refusal:
        raise ToolException(reply_text(refusal.details, str(refusal))) from refusal
