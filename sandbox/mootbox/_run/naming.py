"""Reads `--map` for live sessions, and refuses a mistake in it before an agent is paid for."""

import os
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from mootbox._scenario.load import RUBRIC_SCENARIOS, load_scenario
from mootbox._scenario.model import Scenario
from mootbox._session.live import LiveSession
from mootbox._session.names import FINISH, Names


def names_for(path: str | os.PathLike[str] | None, scenarios: Iterable[Scenario]) -> Names | None:
    """One map may cover several environments, so a built-in one's tool is no mistake anywhere."""
    if path is None:
        return None
    names = Names.read(Path(path))
    for entry, finish in names.leading_to(FINISH):
        names.require_fit(entry, finish, ["answer"])
    known = {FINISH, *chain(*(LiveSession(each, names).own_tools for each in scenarios))}
    builtins = (LiveSession(load_scenario(name)).own_tools for name in RUBRIC_SCENARIOS)
    for entry, target in names.targets.items():
        if target:
            while target.tool not in known and (more := next(builtins, None)):
                known.update(more)
            names.require_known(entry, "tool", target.tool, sorted(known))
    return names
