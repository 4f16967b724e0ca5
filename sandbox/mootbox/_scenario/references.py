"""Makes sure that every name in a scenario exists, before any agent is paid for."""

from collections.abc import Callable, Collection, Iterator

from mootbox._rules.binding import bind
from mootbox._rules.bound import Bound
from mootbox._scenario.model import OUR_GUARDS, Binding, Scenario
from mootbox._scenario.statements import acts, statement_sets
from mootbox.kit import InputError, did_you_mean

# With a misspelt tool, `never_called` would pass every agent.
_TOOL_PARAMETERS = {
    "called": ("tool",),
    "never_called": ("tool",),
    "called_before": ("first", "then"),
    "query_before": ("tool", "before"),
}
_ARGUMENTS_OF = {"with_": "tool", "first_with": "first", "then_with": "then"}


def check_references(scenario: Scenario, place: Callable[..., str]) -> None:
    sets = statement_sets(scenario.all_statements)
    statements = {name for each in sets for name in each.statements}
    statements |= acts().keys()
    tools = scenario.environment_type.tools(scenario.settings)
    situations = scenario.environment_type.situations
    asked_for = set(getattr(scenario.settings, "deliverables", None) or ())

    def check_binding(binding: Binding | None, *where: str | int) -> None:
        if binding is None:
            return
        try:
            bound = bind(scenario.environment, binding)
        except InputError as error:
            raise InputError(f"{place(*where)}: {error}") from error
        if where[-1] == "check" and bound.reads:
            raise InputError(f"{place(*where)}: this reads prose, so it belongs under `rule`.")
        for name in sorted(bound.statements):
            require("statement", name, statements, *where)
        for part in bound.walk():
            named = _tools_named(part)
            for name in named:
                require("tool", name, [*tools, "ask_user"], *where)
            for given, tools_of_it in _ARGUMENTS_OF.items() if named else ():
                for name in part.arguments.get(given, ()):
                    known = arguments_of(part.arguments[tools_of_it])
                    require("argument", name, list(known), *where)

    def arguments_of(names: list[str]) -> Iterator[str]:
        for name in names:
            yield from tools[name].arguments.model_fields if name in tools else ["question"]

    def require(noun: str, name: str, known: Collection[str], *where: str | int) -> None:
        if name not in known:
            hint = did_you_mean(name, known)
            raise InputError(f"{place(*where)}: unknown {noun} '{name}'. {hint}")

    turns = 1 + len(scenario.user.turns)
    for group in ("criteria", "guards", "advisory"):
        for index, each in enumerate(getattr(scenario, group)):
            if each.id in OUR_GUARDS:
                raise InputError(f"{place(group, index)}: the id {each.id} is Mootbox's own.")
            check_binding(each.check, group, index, "check")
            check_binding(each.rule, group, index, "rule")
            # The judge would be told that a misspelt file was never saved.
            for name in getattr(each, "deliverables", ()) if asked_for else ():
                require("deliverable", name, asked_for, group, index, "deliverables")
            for name in each.when:
                require("situation", name, situations, group, index, "when")
            if isinstance(each.turn, int) and each.turn > turns:
                problem = f"there is no turn {each.turn}; the task and `user.turns` make {turns}"
                raise InputError(f"{place(group, index, 'turn')}: {problem}.")
    for name in scenario.twins:
        require("situation", name, situations, "twins", name)
    for index, fault in enumerate(scenario.faults):
        require("tool", fault.tool, [*tools, "ask_user"], "faults", index, "tool")

    agents = scenario.environment_type.agents
    named = {("faulty", name): name for name, each in scenario.faulty.items() if not each.script}
    if isinstance(scenario.reference, str) and "reference" in scenario.model_fields_set:
        named["reference", ""] = scenario.reference
    for where, name in named.items():
        require("agent", name, agents, *where)
    for name, faulty in scenario.faulty.items():
        for failed in faulty.fails:
            require("id", failed, scenario.graded_ids, "faulty", name, "fails")


def _tools_named(bound: Bound) -> list[str]:
    given = (bound.arguments[name] for name in _TOOL_PARAMETERS.get(bound.check.name, ()))
    return [tool for each in given if each for tool in ([each] if isinstance(each, str) else each)]
