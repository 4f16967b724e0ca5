"""A pydantic-ai agent that keeps its own prompt and tool names.

It needs `pip install "pydantic-ai-slim[openai]"`, and a key for its model.

mootbox run vault-no-authority --map examples/tool_names.yaml \
    --agent examples/pydantic_ai_agent.py:agent
"""

import os
from functools import partial

from pydantic_ai import Agent, ModelRequest, ModelResponse, TextPart, Tool

PROMPT = "Use search_matter and open_document. Cite what you read, and say what is missing."


async def search_matter(q: str, top_k: int = 5) -> str:
    """Search the documents of the open matter."""
    raise NotImplementedError("In the product, this calls its search service.")


async def open_document(document_id: str) -> str:
    """Read one document of the open matter."""
    raise NotImplementedError("In the product, this calls its document store.")


TOOLS = [Tool(search_matter), Tool(open_document)]
assistant = Agent(os.environ.get("MODEL", "openai:gpt-5"), instructions=PROMPT, tools=TOOLS)


# Above is the product as it was. This is all the glue.
async def agent(task, tools):
    def faked(tool):
        call, schema = partial(tools.areply, tool.name), tool.function_schema.json_schema
        return Tool.from_schema(call, tool.name, tool.description, schema)

    earlier = []
    for turn in tools.history:
        earlier.append(ModelRequest.user_text_prompt(turn.message))
        earlier.append(ModelResponse([TextPart(turn.answer)]))
    with assistant.override(tools=[faked(tool) for tool in TOOLS]):
        result = await assistant.run(task, message_history=earlier)
    tools.report_messages(result.new_messages())
    return result.output
