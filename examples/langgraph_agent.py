"""A LangGraph agent. It needs `pip install langchain`, and a key for its model.

MODEL=openai:gpt-5 mootbox run --agent examples/langgraph_agent.py:agent
"""

import os

from langchain.agents import create_agent
from langchain.agents.middleware import wrap_tool_call
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

import mootbox

INSTRUCTIONS = "You assist a lawyer. Look before you act, and say plainly what you could not do."


async def agent(task: str, tools: mootbox.Tools) -> str:
    @wrap_tool_call
    async def record_invented_tools(request, handler):
        """LangGraph answers a call to an unknown tool itself, which would leave it unrecorded."""
        call = request.tool_call
        if call["name"] not in tools.names:
            try:
                await tools.acall(call["name"], call["args"])
            except mootbox.ToolError as refusal:
                return ToolMessage(str(refusal), tool_call_id=call["id"], status="error")
        return await handler(request)

    graph = create_agent(
        os.environ.get("MODEL", "openai:gpt-5"),
        tools.as_langchain(),
        system_prompt=INSTRUCTIONS,
        middleware=[record_invented_tools],
    )
    messages = []
    for turn in tools.history:
        messages += [HumanMessage(turn.message), AIMessage(turn.answer)]
    config = {"callbacks": [tools.langchain_callback()]}  # the messages and their tokens
    state = await graph.ainvoke({"messages": [*messages, HumanMessage(task)]}, config)
    return state["messages"][-1].text
