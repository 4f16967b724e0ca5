"""An environment's tool in LangChain's shape."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from langchain_core.tools import BaseTool, ToolException
from pydantic import Field

from mootbox.kit._errors import ToolError
from mootbox.kit._json import reply_text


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


@contextmanager
def _refusal_for_the_model() -> Iterator[None]:
    try:
        yield
    except ToolError as refusal:
        raise ToolException(reply_text(refusal.details, str(refusal))) from refusal
