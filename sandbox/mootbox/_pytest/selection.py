"""Adds the scenarios that were asked for by name, and notices an agent that nothing would test."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from mootbox._config import Config
from mootbox._pytest.discovery import is_scenario
from mootbox._pytest.mistake import Mistake
from mootbox._pytest.plan import PLAN, Plan

_UNTESTED = (
    "Nothing tests the agent {agents}. Name a scenario with --mootbox-scenario or under "
    "`scenarios` in [tool.mootbox], or use the `moot` fixture."
)
_OPT_OUT = " If pytest is not meant to test it, write `scenarios = []` in {file}."


def add_named(session: pytest.Session, items: list[pytest.Item]) -> None:
    plan = session.config.stash[PLAN]
    if wanted := list(_wanted(plan)):
        from mootbox._pytest.nodes import named_scenarios

        for collector in named_scenarios(session, wanted, {item.path for item in items}):
            items.extend(session.genitems(collector))
    for number, message in enumerate(_untested(plan, items, wanted)):
        name = "agent-is-tested" + f"-{number + 1}" * bool(number)
        mistake = Mistake.from_parent(
            session, name=name, nodeid=f"mootbox::{name}", message=message
        )
        items.append(mistake)


def _wanted(plan: Plan) -> Iterator[tuple[str, Config]]:
    for name in plan.typed_scenarios:
        path = plan.base / name
        yield name, plan.nearest(path.parent.resolve()) if Path(name).suffix else _only(plan)
    if plan.typed_scenarios:
        return
    # Whoever types an agent means it to be tested, on the configured scenarios for want of others.
    insists = plan.typed_agents and not any(is_scenario(path, named=True) for path in plan.paths)
    for project in list(plan.projects.values()):
        if insists or plan.covers(project):
            yield from ((name, project) for name in project.scenarios or ())
        else:
            plan.passed_over += project.scenarios or ()


def _only(plan: Plan) -> Config:
    """For a built-in scenario: the project that pytest runs in, or else the one that it meets."""
    met = list(plan.projects.values())
    return met[0] if plan.usual.root is None and len(met) == 1 else plan.usual


def _untested(
    plan: Plan, items: list[pytest.Item], wanted: list[tuple[str, Config]]
) -> Iterator[str]:
    users = (item for item in items if _uses_mootbox(item))
    tested = {plan.nearest(item.path.parent).root for item in users if item.path.is_file()}
    tested |= {project.root for _, project in wanted}
    if plan.typed_agents and not tested:
        yield _UNTESTED.format(agents=_named(plan.typed_agents))
    if plan.typed_agents or plan.typed_scenarios:
        return
    for root, project in plan.projects.items():
        is_silent = project.scenarios is None and project.root not in tested
        if project.agents and is_silent and plan.covers(project):
            agents = _named(project.agents)
            yield (_UNTESTED + _OPT_OUT).format(agents=agents, file=root / "pyproject.toml")


def _named(agents: tuple[str, ...]) -> str:
    from mootbox._session.secrets import redacted_spec

    return ", ".join(map(redacted_spec, agents))


def _uses_mootbox(item: pytest.Item) -> bool:
    is_criterion = not isinstance(item, pytest.Function) and item.get_closest_marker("mootbox")
    return bool(is_criterion) or "moot" in getattr(item, "fixturenames", ())
