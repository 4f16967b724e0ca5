"""Reads labelled sessions: scripts, or lines that name a saved session."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from mootbox._agents.base import ScriptAgent
from mootbox._output.text import note
from mootbox._run.one import run_session
from mootbox._scenario.model import OUR_GUARDS, Scenario
from mootbox._scenario.script import json_objects, to_script
from mootbox._session.model import Session
from mootbox._session.store import RunFolder
from mootbox.kit import InputError, did_you_mean


@dataclass(frozen=True)
class Labelled:
    """The labels stay beside the session, where no check or judge can reach them."""

    scenario: Scenario
    """Whose criteria were labelled: the session's own, or an edited rubric."""
    session: Callable[[], Session]
    labels: dict[str, str]


def read_labelled(paths: Sequence[Path], run: Path | None = None) -> list[Labelled]:
    """`run` is where the saved sessions are, if not beside the labels."""
    files = [f for p in paths for f in (_scripts_in(p) if p.is_dir() else [p])]
    labelled = [each for file in files for each in _read(file, run or file.parent) if each.labels]
    if not labelled:
        raise InputError(f"There are no `labels` in {', '.join(map(str, paths))}.")
    return labelled


def _scripts_in(folder: Path) -> list[Path]:
    """The `.json` files in a run's folder are its own."""
    patterns = ["*.jsonl"] if (folder / "sessions").is_dir() else ["*.jsonl", "*.json"]
    return sorted(file for pattern in patterns for file in folder.glob(pattern))


def _read(file: Path, run: Path) -> Iterator[Labelled]:
    worlds: dict[str, Scenario] = {}
    folder, warned = RunFolder(run), False
    for where, data in json_objects(file):
        named = data.pop("session", None) if isinstance(data, dict) else None
        if named and folder.session_path(key := Path(str(named)).stem).is_file():
            yield _saved(folder, key, data, where)
            continue
        if named and not warned:
            warned = True
            note(
                f"{where}: {named} is not in {run}, so its calls are replayed instead. "
                "Give --run DIR to grade the very sessions that were labelled."
            )
        script = to_script(data, where, file, worlds)
        play = partial(run_session, script.scenario, ScriptAgent(script.moves), script.id)
        yield Labelled(script.scenario, play, _labels(script.labels, script.scenario, where))


def _saved(folder: RunFolder, key: str, line: dict[str, Any], where: str) -> Labelled:
    """A report shows the newest grading, so its rubric is meant, unless it lacks a label's id."""
    session, given = folder.session(key), line.get("labels") or {}
    if line.get("answer", session.turns[0].answer) != session.turns[0].answer:
        raise InputError(
            f"{where}: {folder.session_path(key)} has another answer, so these labels are for "
            "another run. Name that one with --run."
        )
    gradings = filter(None, (folder.grades(key, name) for name in reversed(folder.gradings())))
    rubrics = [*(grading.scenario for grading in gradings), session.scenario]
    ids = set(given) - {*OUR_GUARDS} if isinstance(given, dict) else set()
    rubric = next((each for each in rubrics if ids <= set(each.graded_ids)), rubrics[0])
    return Labelled(rubric, partial(folder.session, key), _labels(given, rubric, where))


def _labels(given: Any, scenario: Scenario, where: str) -> dict[str, str]:
    if not isinstance(given, dict):
        raise InputError(f"{where}: `labels` must map each criterion's id to pass or fail.")
    labels = {name: str(label).strip().lower() for name, label in given.items()}
    for name, label in labels.items():
        if name not in scenario.graded_ids and name not in OUR_GUARDS:
            hint = did_you_mean(name, scenario.graded_ids)
            raise InputError(f"{where}: {scenario.id} has no criterion '{name}'. {hint}")
        if label not in ("pass", "fail"):
            raise InputError(f"{where}: the label of {name} must be pass or fail, not '{label}'.")
    return labels
