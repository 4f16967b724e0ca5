"""A seat as an MCP server: its tools, and the task as instructions and a prompt."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any, TypeAlias

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from mootbox._serving.seat import GET_TASK, Seat, finishes_of
from mootbox._session.live import LiveSession
from mootbox.kit._errors import OVER
from mootbox.kit._json import copy_json, reply_text

Request: TypeAlias = ServerRequestContext[Any, Any]
_PROMPT = types.Prompt(name="task", description="What the user wants done.")
_LONGEST_TASK = 1900
"""Some clients cut instructions at 2 KB, and a task that was cut would be taken for whole."""


def build_server(
    sample: LiveSession, seat_for: Callable[[Request], Seat], is_only: bool = True
) -> Server[Any]:
    """`sample` shows what the user asks, if its scenario `is_only` one that is served."""

    async def list_tools(request: Request, _: Any) -> types.ListToolsResult:
        tools = [
            types.Tool(name=name, description=each.description, input_schema=copy_json(each.schema))
            for name, each in seat_for(request).offers.items()
        ]
        return types.ListToolsResult(tools=tools)

    async def call_tool(request: Request, call: types.CallToolRequestParams) -> Any:
        reply = await seat_for(request).call(call.name, call.arguments)
        is_object = reply.error is None and isinstance(reply.result, dict)
        return types.CallToolResult(
            content=[types.TextContent(text=reply_text(reply.result, reply.error))],
            structured_content=reply.result if is_object else None,
            is_error=reply.error is not None,
        )

    async def list_prompts(request: Request, _: Any) -> types.ListPromptsResult:
        return types.ListPromptsResult(prompts=[_PROMPT])

    async def get_prompt(request: Request, asked: types.GetPromptRequestParams) -> Any:
        if asked.name != _PROMPT.name:
            raise MCPError(types.INVALID_PARAMS, f"The only prompt is '{_PROMPT.name}'.")
        reply = await seat_for(request).call(GET_TASK, None)
        content = types.TextContent(text=(reply.result or {}).get("task") or OVER)
        return types.GetPromptResult(messages=[types.PromptMessage(role="user", content=content)])

    return Server(
        "mootbox",
        version=version("mootbox"),
        instructions=_instructions(
            sample.message if is_only else None, next(iter(finishes_of(sample)))
        ),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_prompts=list_prompts,
        on_get_prompt=get_prompt,
    )


def _instructions(task: str | None, finish: str) -> str:
    ending = f"When you are done, call `{finish}` with your answer."
    if task is None:
        return f"Call `{GET_TASK}` for the user's request. {ending}"
    if len(task.encode(errors="replace")) > _LONGEST_TASK:
        return (
            f"If the request below is cut short, `{GET_TASK}` gives it whole.\n\n{task}\n\n{ending}"
        )
    return f"{task}\n\n{ending}"
