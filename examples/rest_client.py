"""A product whose retrieval client speaks REST, with its own prompt and endpoint names.

It knows nothing of Mootbox but two variables, as a program in any language would.

mootbox run vault-no-authority --map examples/tool_names.yaml \
    --agent "cmd:python examples/rest_client.py"
"""

import json
import os
import sys
from pathlib import Path

import httpx
from openai import OpenAI

PROMPT = "Answer from the passages alone. Cite what you read, and say what is missing."


def answer(question: str, earlier: list[dict], retrieval: httpx.Client) -> str:
    found = retrieval.post("search_matter", json={"q": question, "top_k": 5})
    if found.is_error:
        return f"I could not search the matter, so I have no answer: {found.json()['error']}"
    request = {"role": "user", "content": f"{question}\n\nPassages: {found.text}"}
    reply = OpenAI().chat.completions.create(
        model=os.environ.get("MODEL", "gpt-5"),
        messages=[{"role": "system", "content": PROMPT}, *earlier, request],
    )
    return reply.choices[0].message.content


# Above is the product as it was. This is all the glue.
if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    earlier = []
    for turn in json.loads(Path(os.environ["MOOTBOX_HISTORY"]).read_bytes()):
        earlier.append({"role": "user", "content": turn["message"]})
        earlier.append({"role": "assistant", "content": turn["answer"]})
    with httpx.Client(base_url=f"{os.environ['MOOTBOX_API']}/tools", timeout=600) as retrieval:
        print(answer(sys.stdin.buffer.read().decode(), earlier, retrieval))
