"""Typed tools: how an environment declares them, and how an agent calls them."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from pydantic import BaseModel

from mootbox.kit._errors import ToolError
from mootbox.kit._json import copy_json, reply_text
from mootbox.kit._messages import Message, Noted, read_messages
from mootbox.kit._record import Step, Turn
from mootbox.kit._signatures import parameters_model

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from langchain_core.callbacks import BaseCallbackHandler
    from langchain_core.tools import BaseTool

F = TypeVar("F", bound=Callable[..., Any])
_MARK = "__mootbox_tool__"


@dataclass(frozen=True)
class Tool:
    """A function of the environment and of typed arguments, as it is offered to the agent."""

    function: Callable[..., Any]
    name: str
    description: str

    @classmethod
    def of(cls, function: Callable[..., Any]) -> "Tool":
        return cls(function, function.__name__, inspect.getdoc(function) or "")

    @cached_property
    def arguments(self) -> type[BaseModel]:
        return parameters_model(self.function, skip=1)

    @cached_property
    def schema(self) -> dict[str, Any]:
        """The arguments' JSON Schema. It is shared: copy it before handing it out."""
        schema = self.arguments.model_json_schema()
        schema.pop("title", None)
        for argument in schema["properties"].values():
            argument.pop("title", None)
        return schema


def tool(method: F) -> F:
    """Offer a method of an environment to the agent.

    The docstring is its description, and `Annotated[str, "..."]` describes an argument. Arguments
    arrive validated. Return JSON data, dataclasses or pydantic models; refuse with `ToolError`.
    """
    setattr(method, _MARK, Tool.of(method))
    return method


@cache
def tools_of(owner: type) -> Mapping[str, Tool]:
    """The tools of a class and of its bases, in the order of their definition."""
    members = (member for base in reversed(owner.__mro__) for member in vars(base).values())
    found = (getattr(member, _MARK, None) for member in members if inspect.isfunction(member))
    return {declared.name: declared for declared in found if declared}


class Described(Protocol):
    """As much of a tool as an agent is shown."""

    @property
    def description(self) -> str: ...

    @property
    def schema(self) -> dict[str, Any]: ...


class Dispatcher(Protocol):
    @property
    def offered(self) -> Mapping[str, Described]: ...

    @property
    def turns(self) -> tuple[Turn, ...]: ...

    def call(self, name: str, args: object) -> Step: ...

    def count(
        self, model: str, input_tokens: int, output_tokens: int, cached_tokens: int
    ) -> None: ...

    def note(self, messages: Sequence[Message], noted: Noted) -> None: ...


def result_of(step: Step) -> Any:
    """What its caller gets: the result, or a `ToolError`."""
    result = copy_json(step.result)  # so that the caller cannot alter the record
    if step.error is not None:
        raise ToolError(step.error.removeprefix(f"{step.code}: "), code=step.code, details=result)
    return result


class Tools:
    """An agent's only way into its environment. Every call is recorded."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher

    @property
    def names(self) -> list[str]:
        return list(self._dispatcher.offered)

    @property
    def history(self) -> tuple[Turn, ...]:
        """The turns that are over. An agent is called once for each message from the user."""
        return self._dispatcher.turns

    def call(self, name: str, args: Mapping[str, Any] | str | None = None, /, **named: Any) -> Any:
        """Call a tool, and return its result as JSON data. A refusal raises `ToolError`.

        Arguments are keywords, a mapping, or the JSON text that a model wrote.
        """
        if named:
            if isinstance(args, str):
                raise TypeError("Give a tool's arguments as JSON text or as keywords, not both.")
            args = {**(args or {}), **named}
        return result_of(self._dispatcher.call(name, args))

    async def acall(
        self, name: str, args: Mapping[str, Any] | str | None = None, /, **named: Any
    ) -> Any:
        """`call`, without blocking the event loop. Calls run in the order they were started."""
        import asyncio

        call = partial(self.call, name, args, **named)
        return await asyncio.get_running_loop().run_in_executor(self._in_order, call)

    async def areply(
        self, name: str, args: Mapping[str, Any] | str | None = None, /, **named: Any
    ) -> str:
        """`acall`, as the text that a model is to read: the result as JSON, or the refusal."""
        try:
            return reply_text(await self.acall(name, args, **named))
        except ToolError as refusal:
            return reply_text(refusal.details, str(refusal))

    def as_openai(self) -> list[dict[str, Any]]:
        """The `tools` of a Chat Completions request. Pass what the model asks for to `call`."""
        return [{"type": "function", "function": each} for each in self._described("parameters")]

    def as_anthropic(self) -> list[dict[str, Any]]:
        """The `tools` of a Messages request. Pass what the model asks for to `call`."""
        return self._described("input_schema")

    def as_langchain(self) -> "list[BaseTool]":
        """LangChain tools. A refusal comes back as a tool message whose status is `error`."""
        from mootbox.kit._langchain import RecordedTool

        return [
            RecordedTool(call=partial(self.call, name), acall=partial(self.acall, name), **each)
            for name, each in zip(self.names, self._described("args_schema"), strict=True)
        ]

    def langchain_callback(self) -> "BaseCallbackHandler":
        """For `callbacks` in LangChain or LangGraph: it reports every message and its tokens."""
        from mootbox.kit._langchain import Reporter

        return Reporter(self._dispatcher.note)

    def report_messages(self, messages: Iterable[Any], *, system: str | None = None) -> None:
        """Keep what the agent's own model saw and said, for the report.

        Pass the conversation so far, as often as you like, in the shape of Chat Completions,
        Responses, Anthropic's API, LangChain or pydantic-ai. The last two carry their tokens.
        """
        prompt = [("system", system)] if system else []
        self._dispatcher.note(read_messages([*prompt, *messages]), "conversation")

    def report_usage(
        self, *, input_tokens: int, output_tokens: int, model: str = "", cached_tokens: int = 0
    ) -> None:
        """Count one call to the agent's own model. Its name lets the tokens be priced."""
        counts = {
            "input_tokens": input_tokens,
            "output_tokens": output_tokens,
            "cached_tokens": cached_tokens,
        }
        for name, count in counts.items():
            if not isinstance(count, int) or count < 0:
                raise ValueError(f"{name} must be a whole number from 0, not {count!r}")
        self._dispatcher.count(str(model or ""), input_tokens, output_tokens, cached_tokens)

    def _described(self, schema_key: str) -> list[dict[str, Any]]:
        return [
            {"name": name, "description": each.description, schema_key: copy_json(each.schema)}
            for name, each in self._dispatcher.offered.items()
        ]

    @cached_property
    def _in_order(self) -> "Executor":
        # One thread: the order of calls is graded, so it must not depend on a race.
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(max_workers=1)
