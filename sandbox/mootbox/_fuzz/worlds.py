"""The states of an environment, each as a scenario with the criteria that are right for it."""

import os
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mootbox._scenario.load import load_scenario
from mootbox._scenario.model import Criterion, Guard, Scenario
from mootbox.kit import InputError, Variation

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


class World:
    """One drawn state. Pass it to `mootbox.run` in place of a scenario."""

    def __init__(self, origin: Scenario, variation: Variation) -> None:
        self._origin = origin
        self._variation = variation

    @property
    def summary(self) -> str:
        """A sentence that says what is special about it."""
        return self._variation.summary

    @property
    def features(self) -> tuple[str, ...]:
        """The kinds of state that it reaches."""
        return self._variation.features

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Write it as an ordinary scenario with its files, and give the scenario's path."""
        from mootbox._fuzz.saving import save_scenario

        return save_scenario(self._scenario, Path(folder), self.summary)

    def __repr__(self) -> str:
        return f"<World for {self._scenario.id}: {self.summary}>"

    @cached_property
    def _scenario(self) -> Scenario:
        varied = self._origin.with_settings(self._variation.settings)
        situation = self._variation.situation
        return _in_situation(varied, situation) if situation and self.graded else varied

    @property
    def graded(self) -> bool:
        """False where nobody knows what is right, or where the scenario has no criterion for it."""
        situation = self._variation.situation
        criteria = self._origin.criteria
        return self._variation.graded and (
            situation is None
            or situation in self._origin.twins
            or any(_holds(each, situation) for each in criteria)
        )


def _holds(item: Criterion | Guard, situation: str) -> bool:
    return not item.when or situation in item.when


def _written_for(scenario: Scenario, situation: str) -> bool:
    marked = [each.when for each in scenario.criteria if each.when]
    return bool(marked) and all(situation in when for when in marked)


def _in_situation(scenario: Scenario, situation: str) -> Scenario:
    """Its own task, those of its criteria that hold there, and what a twin lends."""
    kept = {each.id for each in scenario.graded if _holds(each, situation)}
    # What a scenario that is written for this situation has dropped must not come back.
    borrows = situation in scenario.twins and not _written_for(scenario, situation)
    twin = _load_twin(scenario.twins[situation]) if borrows else None
    fields: dict[str, Any] = {}
    for group in ("criteria", "guards", "advisory"):
        own = [each for each in getattr(scenario, group) if each.id in kept]
        fields[group] = own + [
            each.model_copy(update={"id": f"{twin.id}/{each.id}"}) if each.id in kept else each
            for each in getattr(twin, group, ())
            if twin and situation in each.when and each not in own
            # What is `expected` is the answer to the twin's task, and to no other.
            if not each.expected or twin.task == scenario.task
        ]
    if twin:
        lent = (each for each in twin.statements if each not in scenario.statements)
        fields["statements"] = (*scenario.statements, *lent)
    faulty = {name: each for name, each in scenario.faulty.items() if kept >= set(each.fails)}
    return scenario.replace(faulty=faulty, **fields)


_load_twin = cache(load_scenario)


def every_world(scenario: Scenario) -> "SearchStrategy[World]":
    """Those that cannot be graded too."""
    variations = scenario.environment_type.variations(scenario.settings)
    if variations is None:
        raise InputError(f"The environment '{scenario.environment}' has no states to fuzz here.")
    return variations.map(lambda variation: World(scenario, variation))


def worlds(
    scenario: str | os.PathLike[str], *, settings: Mapping[str, Any] | None = None
) -> "SearchStrategy[World]":
    """The Hypothesis strategy that `mootbox fuzz` searches, for `@given` in your own test."""
    origin = load_scenario(scenario).with_settings(settings or {})
    return every_world(origin).filter(lambda world: world.graded)
