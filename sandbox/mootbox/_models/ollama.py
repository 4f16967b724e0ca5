"""Keeps Ollama from dropping the start of a long prompt, which it does in silence by default."""

import json
from typing import Any

import httpx

from mootbox._models.faults import Fault

_SMALLEST_CONTEXT = 8192
_ROOM_FOR_A_REPLY = 4096
_FEWEST_BYTES_A_TOKEN, _MOST_BYTES_A_TOKEN = 2, 8


class _WholePrompts:
    """A hook on requests, since Ollama's Python client has no argument for `truncate`."""

    def __init__(self) -> None:
        self._context = _SMALLEST_CONTEXT

    def __call__(self, request: httpx.Request) -> None:
        if not request.url.path.endswith("/api/chat"):
            return
        body, size = json.loads(request.content), len(request.content)
        # It only grows, and by doubling, since each change makes the server load the model again.
        while self._context < size // _FEWEST_BYTES_A_TOKEN + _ROOM_FOR_A_REPLY:
            self._context *= 2
        options = {"num_ctx": self._context} | (body.get("options") or {})
        if options["num_ctx"] * _MOST_BYTES_A_TOKEN < size:  # an old server knows no `truncate`
            problem = f"The request overflows the model's context: num_ctx is {options['num_ctx']}."
            raise Fault(problem, "overflow")
        data = json.dumps(body | {"options": options, "truncate": False, "shift": False}).encode()
        request.stream = httpx.ByteStream(data)
        request.headers["Content-Length"] = str(len(data))


def with_whole_prompts(model: Any) -> Any:
    """A copy of a `ChatOllama`."""
    own = {**(model.client_kwargs or {}), **(model.sync_client_kwargs or {})}
    hooks = own.get("event_hooks", {})
    hooks = hooks | {"request": [*hooks.get("request", ()), _WholePrompts()]}
    fields = {name: getattr(model, name) for name in model.model_fields_set}
    return type(model)(**fields | {"sync_client_kwargs": own | {"event_hooks": hooks}})
