"""Mootbox tests legal AI agents in fake environments, and grades what they did."""

import os
from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would take a tenth of the time of `--help`

if TYPE_CHECKING:
    from mootbox._agents.chat import ChatAgent
    from mootbox._api import Result, arun, run
    from mootbox._fuzz.worlds import World, worlds
    from mootbox._judges.protocol import Judgement, Question
    from mootbox._pytest.fixture import Moot
    from mootbox.kit import InputError, ToolError, Tools

# onnxruntime reports to Microsoft unless this is set before it is imported, which Chroma or an
# agent may do first. Its own `disable_telemetry_events()` does not stop it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "ChatAgent",
    "InputError",
    "Judgement",
    "Moot",
    "Question",
    "Result",
    "ToolError",
    "Tools",
    "World",
    "arun",
    "run",
    "worlds",
]

# Loaded on first use, so that `mootbox --help` and the pytest plugin start at once.
_HOMES = {
    "ChatAgent": "mootbox._agents.chat",
    "InputError": "mootbox.kit",
    "Judgement": "mootbox._judges.protocol",
    "Moot": "mootbox._pytest.fixture",
    "Question": "mootbox._judges.protocol",
    "Result": "mootbox._api",
    "ToolError": "mootbox.kit",
    "Tools": "mootbox.kit",
    "World": "mootbox._fuzz.worlds",
    "arun": "mootbox._api",
    "run": "mootbox._api",
    "worlds": "mootbox._fuzz.worlds",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'mootbox' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__
