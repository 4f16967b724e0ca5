"""The pytest plugin. Every test run loads it, so Mootbox proper is imported only on need."""

from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from mootbox._pytest.discovery import is_scenario
from mootbox._pytest.plan import PLAN, Plan, usage_errors
from mootbox._pytest.selection import add_named

if TYPE_CHECKING:
    from mootbox._pytest.fixture import Moot


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("mootbox", "Mootbox (defaults come from [tool.mootbox])")
    repeated: dict[str, Any] = {"action": "append", "default": []}
    group.addoption("--mootbox-agent", metavar="SPEC", help="the agent to test", **repeated)
    group.addoption("--mootbox-judge", metavar="SPEC", help="the judge (default: embedded)")
    group.addoption(
        "--mootbox-scenario",
        metavar="SCENARIO",
        help="also test this scenario: a built-in id, family or tag, or a path",
        **repeated,
    )
    group.addoption("--mootbox-rubric-only", action="store_true", help="leave the guards out")
    group.addoption("--mootbox-map", metavar="FILE", help="the agent's own names for the tools")
    group.addoption("--mootbox-repeat", type=int, metavar="N", help="run each scenario N times")
    group.addoption(
        "--mootbox-min-pass-rate", metavar="RATE", help="how many of those must pass, such as 0.9"
    )
    group.addoption("--mootbox-tag", metavar="KEY=VALUE", help="a label on the run", **repeated)
    group.addoption("--mootbox-out", metavar="DIR", help="where to save the sessions")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "mootbox: a criterion or guard of a Mootbox scenario")
    config.stash[PLAN] = Plan(config)


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    """The workers of pytest-xdist save into one run."""
    node.workerinput["mootbox_out"] = str(node.config.stash[PLAN].out)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name == "pyproject.toml":  # a subproject's own scenarios run too
        with usage_errors():
            parent.config.stash[PLAN].nearest(file_path.parent)
    if not is_scenario(file_path, named=parent.session.isinitpath(file_path)):
        return None
    from mootbox._pytest.nodes import ScenarioFile

    return ScenarioFile.from_parent(parent, path=file_path)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_collection_modifyitems(
    session: pytest.Session, items: list[pytest.Item]
) -> Generator[None, None, None]:
    """Add the scenarios that were asked for by name, before `-k` and its like choose."""
    with usage_errors():
        add_named(session, items)
    return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_finish(session: pytest.Session) -> None:
    if any(item.get_closest_marker("mootbox") for item in session.items):
        from mootbox._pytest.nodes import number_sessions

        session.config.stash[PLAN].planned = number_sessions(session.items)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    item.config.stash[PLAN].here = item.path.parent


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    plan = config.stash[PLAN]
    if plan.passed_over:
        terminalreporter.line(
            "mootbox: the scenarios in [tool.mootbox] run only if pytest is given no path, or `.`: "
            + ", ".join(plan.passed_over),
            yellow=True,
        )
    if not (plan.out / "sessions").is_dir():
        return
    terminalreporter.section("mootbox")
    terminalreporter.line(f"The sessions are saved, for `mootbox report`, in {plan.out}")


def pytest_unconfigure(config: pytest.Config) -> None:
    if PLAN in config.stash and not hasattr(config, "workerinput"):
        import shutil

        shutil.rmtree(config.stash[PLAN].claims, ignore_errors=True)


@pytest.fixture(scope="session")
def moot(pytestconfig: pytest.Config) -> "Moot":
    """Runs a Mootbox scenario: `moot.run(scenario, agent).assert_passed()`."""
    from mootbox._pytest.fixture import Moot

    return Moot(pytestconfig.stash[PLAN])
