"""How code that was written for a real product reaches the environment that stands for it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from mootbox.kit._tools import Tool


@dataclass(frozen=True)
class Bridge:
    """A script that gives the product's JavaScript API, and the one tool that it calls."""

    function: Callable[..., Any]
    """A method of the environment. No model is offered it, and it has no limit of steps."""
    script: Callable[[], str]
    """A JavaScript function. It is called with `{tools, headers}`: a base URL, and what to send."""
    file_name: str
    """The last part of the script's URL."""
    variable: str
    """The environment variable in which a `cmd:` agent finds that URL."""
    runner: Path
    """The module that Node runs for `--agent addin:FILE`, with the file as its argument."""

    @cached_property
    def tool(self) -> Tool:
        return Tool.of(self.function)
