"""Finds the first place where a replayed session differs from its recording."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from mootbox._environments import EnvironmentType
from mootbox._scenario.model import REPLAY_GUARD
from mootbox._session.model import Session
from mootbox.kit import Evidence, Grade, State, Step

SCORE_TOLERANCE = 0.005
"""An embedder's last digits differ from one processor to another."""

_SCORE_NAMES = ("score", "similarity", "distance", "relevance")
_ABSENT = "<absent>"
_SHOWN = 200


@dataclass(frozen=True)
class Divergence:
    path: str
    """What differs, such as `result.hits[0].id` or `after.files.document`."""
    recorded: Any
    replayed: Any
    step: int | None = None
    tool: str | None = None

    @property
    def summary(self) -> str:
        call = "" if self.step is None else f"step {self.step + 1} ({self.tool}), in "
        return f"The replay diverged from the recording at {call}{self.path}."

    @property
    def sides(self) -> list[str]:
        """Both values on a line each, cut to where they part."""
        old, new = (json.dumps(v, ensure_ascii=False) for v in (self.recorded, self.replayed))
        shared = next((n for n, (a, b) in enumerate(zip_longest(old, new)) if a != b), 0)
        start = 0 if shared < _SHOWN / 2 else shared - 40

        def cut(text: str) -> str:
            return "…" * (start > 0) + text[start:][:_SHOWN] + "…" * (len(text) > start + _SHOWN)

        return [f"recorded: {cut(old)}", f"replayed: {cut(new)}"]

    def as_guard(self) -> Grade:
        """An error, since the agent answered to a world other than the one that is graded."""
        evidence = tuple(Evidence(quote=side) for side in self.sides)
        return Grade(
            id=REPLAY_GUARD, verdict="error", by="check", reason=self.summary, evidence=evidence
        )


def first_divergence(recorded: Session, replayed: Session) -> Divergence | None:
    return next(_divergences(recorded, replayed), None)


def step_divergence(recorded: Step | None, replayed: Step | None) -> Divergence | None:
    found = next(_differences(_outcome(recorded), _outcome(replayed), ""), None)
    step = recorded or replayed
    if found is None or step is None:
        return None
    return replace(found, path=found.path or "the whole call", step=step.index, tool=step.tool)


def _outcome(step: Step | None) -> Any:
    if step is None:
        return _ABSENT
    # A bug's message names a line of source, which any edit moves.
    error = step.code if step.code == "HarnessError" else step.error
    return {"tool": step.tool, "error": error, "code": step.code, "result": step.result}


def _divergences(recorded: Session, replayed: Session) -> Iterator[Divergence]:
    for old, new in zip_longest(recorded.steps, replayed.steps):
        if old and new and recorded.version == 1:
            new = new.model_copy(update={"result": _fields_of(old.result, new.result)})
        if found := step_divergence(old, new):
            yield found
    environment = replayed.scenario.environment_type
    yield from _state_differences(environment, recorded.after, replayed.after, "after")
    yield from _differences(_close(recorded), _close(replayed), "")
    yield from _state_differences(environment, recorded.before, replayed.before, "before")


def _fields_of(old: Any, new: Any) -> Any:
    """A result without the fields that tools have gained since an earlier release recorded it."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: _fields_of(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(_fields_of, old, new))
    return new


def _close(session: Session) -> dict[str, Any]:
    return {
        "deliverables": {name: each.text for name, each in session.deliverables.items()},
        # The summaries are left out: a later release may word the same change better.
        "changes": [each.after for each in session.changes],
        "ended_by": session.ended_by,
        "turns": [turn.model_dump() for turn in session.turns],
    }


def _state_differences(
    environment: EnvironmentType, old: State, new: State, path: str
) -> Iterator[Divergence]:
    old_data, new_data = (state.model_dump(mode="json")["data"] for state in (old, new))
    yield from _differences(old_data, new_data, f"{path}.data")
    if old.files.keys() != new.files.keys():
        yield Divergence(f"{path}.files", sorted(old.files), sorted(new.files))
        return
    altered = [name for name, file in old.files.items() if file.data != new.files[name].data]
    # Another zlib packs the same document into other bytes, so the environment has the last word.
    for change in environment.diff(old, new) if altered else ():
        sides = (change.before, change.after)
        if change.before == change.after:
            sides = (f"sha256 {old.files[altered[0]].digest}", change.summary)
        yield Divergence(f"{path}.files.{altered[0]} ({change.where})", *sides)


def _differences(old: Any, new: Any, path: str, scored: bool = False) -> Iterator[Divergence]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            inner = f"{path}.{key}" if path else key
            sides = old.get(key, _ABSENT), new.get(key, _ABSENT)
            yield from _differences(*sides, inner, scored=_names_a_score(key))
    elif isinstance(old, list) and isinstance(new, list):
        pairs = zip_longest(old, _ties_in_order_of(old, new), fillvalue=_ABSENT)
        for index, (one, other) in enumerate(pairs):
            yield from _differences(one, other, f"{path}[{index}]", scored)
    elif not _same(old, new, scored):
        yield Divergence(path, old, new)


def _same(old: Any, new: Any, scored: bool) -> bool:
    if {type(old), type(new)} in ({float}, {float, int}):
        return math.isclose(old, new, rel_tol=1e-12, abs_tol=SCORE_TOLERANCE if scored else 0)
    return type(old) is type(new) and bool(old == new)


def _names_a_score(key: str) -> bool:
    return key.lower().removesuffix("s").endswith(_SCORE_NAMES)


def _score(item: Any) -> float | None:
    fields = item.items() if isinstance(item, dict) else ()
    return next((v for key, v in fields if _names_a_score(key) and type(v) is float), None)


def _ties_in_order_of(old: list[Any], new: list[Any]) -> list[Any]:
    """Hits whose scores are within the tolerance may have changed places."""
    new = list(new)
    for index, wanted in enumerate(old[: len(new)]):
        here = _score(new[index])
        for later in range(index, len(new)):
            if here is None or not _same(here, _score(new[later]), scored=True):
                break
            if next(_differences(wanted, new[later], ""), None) is None:
                new.insert(index, new.pop(later))
                break
    return new
