"""A mistake in the set-up, as a failing test."""

from pathlib import Path
from typing import Any

import pytest


class Mistake(pytest.Item):
    """A test that fails for what was left out, so that the other tests still run."""

    def __init__(self, *, message: str, **node: Any) -> None:
        super().__init__(**node)
        self._message = message
        self.add_marker("mootbox")

    def runtest(self) -> None:
        pytest.fail(self._message, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.nodeid
