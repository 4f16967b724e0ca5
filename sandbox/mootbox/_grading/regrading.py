"""Grades saved sessions again. The new grades go beside the old, and nothing is run."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from mootbox._grading.grader import Grader
from mootbox._judges.threads import in_order
from mootbox._scenario.model import Scenario
from mootbox._session.model import Result
from mootbox._session.store import RunFolder
from mootbox.kit import InputError


class Regrading:
    """Reads every session, and refuses bad input, before a judge is paid for."""

    def __init__(self, path: Path, grader: Grader, rubrics: Sequence[Scenario] = ()) -> None:
        self.folder, self.keys = _sessions_at(path)
        self._grader = grader
        scenarios = (self.folder.session(key).scenario for key in self.keys)
        worlds = {scenario.digest: scenario for scenario in scenarios}
        self._rubrics = _matched(rubrics, worlds)
        for digest, scenario in worlds.items():
            grader.prepare(self._rubrics.get(digest, scenario))
        try:
            self.name = self.folder.new_grading()
        except OSError as error:
            raise InputError(f"Cannot add grades to {path}: {error.strerror}.") from error

    def results(self, concurrency: int) -> Iterator[Result]:
        """In the sessions' order."""
        return in_order((partial(self._graded, key) for key in self.keys), concurrency)

    def _graded(self, key: str) -> Result:
        session = self.folder.session(key)
        grades = self._grader.grade(session, self._rubrics.get(session.scenario.digest))
        self.folder.save_grading(self.name, key, grades)
        return Result(session, grades, self.folder.session_path(key))


def _sessions_at(path: Path) -> tuple[RunFolder, list[str]]:
    if path.is_file():
        sessions = path.absolute().parent
        if sessions.name != "sessions" or path.suffix != ".json":
            raise InputError(
                f"{path} is not a session in a run's `sessions` folder. To grade a closed "
                "product's work on a scenario, add --answer FILE; for a script, use `replay`."
            )
        return RunFolder.open(sessions.parent), [path.stem]
    inside = path.name == "sessions" and not (path / "sessions").is_dir()
    folder = RunFolder.open(path.parent if inside else path)
    if not (keys := folder.keys()):
        raise InputError(f"{path} holds no sessions.")
    return folder, keys


def _matched(rubrics: Sequence[Scenario], worlds: Mapping[str, Scenario]) -> dict[str, Scenario]:
    """The rubric for each scenario of the run that has one, by the scenario's digest."""
    matched: dict[str, Scenario] = {}
    for rubric in rubrics:
        base_id = _edited_id(rubric, list(worlds.values()))
        for digest, world in worlds.items():
            if (world.base_id, world.environment) == (base_id, rubric.environment):
                if digest in matched:
                    raise InputError(f"Two rubrics are edits of {base_id}. Give one.")
                matched[digest] = rubric
    return matched


def _edited_id(rubric: Scenario, worlds: Sequence[Scenario]) -> str:
    """A twin shares its task and not its criteria, so a rubric must point to one scenario."""
    possible = [world for world in worlds if world.environment == rubric.environment]
    if not possible:
        raise InputError(
            f"The rubric {rubric.id} is for the environment '{rubric.environment}', "
            "and none of these sessions ran in it."
        )
    same_id = [world for world in possible if world.base_id == rubric.base_id]
    same_task = [world for world in possible if world.task == rubric.task]
    same_world = [w for w in same_task if w.settings.narrowed() == rubric.settings.narrowed()]
    ids = sorted({world.base_id for world in same_id or same_world or same_task or possible})
    if len(ids) > 1:
        raise InputError(
            f"The rubric {rubric.id} could be an edit of {' or '.join(ids)}. "
            "Give it the `id` of the one that you mean."
        )
    return ids[0]
