"""Writes the manual's lists of scenarios, tools and checks. A test fails when they are stale."""

from pathlib import Path

from mootbox._authoring.catalogue import describe_environment
from mootbox._scenario.load import builtin_ids, load_scenarios

DOCS = Path(__file__).resolve().parents[1] / "docs"
START = "<!-- scripts/write_catalogue.py writes from here -->"
END = "<!-- to here -->"
ENVIRONMENTS = ("word", "vault", "research", "deals")


def scenarios():
    families = {}
    for name in builtin_ids():
        scenario = load_scenarios(name)[0]
        families.setdefault(scenario.family, {})[name] = scenario
    for family, members in sorted(families.items()):
        twins = [name for name, each in members.items() if "twin" in each.tags]
        rows = [(name, each.title) for name, each in members.items() if name not in twins]
        yield f"### `{family}`"
        yield _table("Scenario", "What it is about", rows)
        if twins:
            yield f"Twins: {', '.join(f'`{name}`' for name in twins)}."


def reference():
    described = {name: describe_environment(name) for name in ENVIRONMENTS}
    yield "## Any environment"
    yield from _functions(described["word"], "general_checks", "general_rules")
    for name, environment in described.items():
        yield f"## {name.capitalize()}"
        yield from _functions(environment, "tools", "checks", "rules")


def _functions(environment, *kinds):
    for kind in kinds:
        rows = [
            (_call(each, with_optional=kind != "tools"), each["description"])
            for each in environment[kind]
            if each["name"] != "ask_user"  # every environment has it, and the page says so once
        ]
        if rows:
            heading = kind.removeprefix("general_").removesuffix("s").capitalize()
            yield _table(heading, "What it does" if kind == "tools" else "What it requires", rows)


def _call(function, with_optional):
    shown = [
        each["name"] for each in function["parameters"] if with_optional or each["default"] is None
    ]
    return f"{function['name']}({', '.join(shown)})" if shown else function["name"]


def _table(kind, meaning, rows):
    lines = (f"`{name}` | {text.replace('|', '&#124;')}" for name, text in rows)
    return "\n".join([f"{kind} | {meaning}", "--- | ---", *lines])


PAGES = {DOCS / "scenarios.md": scenarios, DOCS / "reference.md": reference}


def rewritten(path):
    page = path.read_text(encoding="utf-8")
    before, after = page[: page.index(START)], page[page.index(END) :]
    return "\n\n".join([before + START, *PAGES[path](), after])


if __name__ == "__main__":
    for path in PAGES:
        path.write_bytes(rewritten(path).encode())
