"""An OpenAI Agents SDK agent that keeps its own prompt and tool names.

It needs `pip install openai-agents`, and a key for its model.

mootbox run vault-no-authority --map examples/tool_names.yaml \
    --agent examples/openai_agents_sdk.py:agent
"""

import os
from dataclasses import replace
from itertools import chain

from agents import Agent, RunConfig, Runner, function_tool

MODEL = os.environ.get("MODEL", "gpt-5")
PROMPT = "Use search_matter and open_document. Cite what you read, and say what is missing."


@function_tool
async def search_matter(q: str, top_k: int = 5) -> str:
    """Search the documents of the open matter."""
    raise NotImplementedError("In the product, this calls its search service.")


@function_tool
async def open_document(document_id: str) -> str:
    """Read one document of the open matter."""
    raise NotImplementedError("In the product, this calls its document store.")


assistant = Agent(
    "Assistant", instructions=PROMPT, model=MODEL, tools=[search_matter, open_document]
)


# Above is the product as it was. This is all the glue.
async def agent(task, tools):
    def faked(tool):
        return replace(tool, on_invoke_tool=lambda _, args: tools.areply(tool.name, args))

    tested = assistant.clone(tools=[faked(tool) for tool in assistant.tools])
    pairs = [(("user", turn.message), ("assistant", turn.answer)) for turn in tools.history]
    chat = [{"role": role, "content": text} for role, text in chain(*pairs, [("user", task)])]
    config = RunConfig(tracing_disabled=True)  # or the SDK would upload the session
    result = await Runner.run(tested, chat, max_turns=50, run_config=config)
    tools.report_messages(result.to_input_list(), system=PROMPT)
    for used in (response.usage for response in result.raw_responses):
        counts = {"input_tokens": used.input_tokens, "output_tokens": used.output_tokens}
        tools.report_usage(model=MODEL, **counts)
    return result.final_output
