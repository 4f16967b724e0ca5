"""Plays replays, compares them with their recordings, and grades and saves the new sessions."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from itertools import starmap

from mootbox._grading.grader import Grader
from mootbox._judges.threads import in_order
from mootbox._replay.compare import first_divergence
from mootbox._replay.sources import Replay
from mootbox._run.one import run_session
from mootbox._scenario.model import REPLAY_GUARD
from mootbox._session.model import Result, Session, worst
from mootbox._session.store import RunFolder, session_key
from mootbox.kit import Evidence, Grade

_NOT_UNDERSTOOD = ("UnknownTool", "InvalidArgument", "NotFound")


def replay_all(
    replays: Iterable[Replay], grader: Grader, folder: RunFolder | None, concurrency: int = 1
) -> Iterator[Result]:
    """One result for each, in order. With no folder, nothing is saved."""
    grading_name = folder.new_grading() if folder else ""

    def played(index: int, replay: Replay) -> Callable[[], Result]:
        """Only a judge is worth waiting for in the background, so the rest is done here."""
        key = session_key(index, replay.id)
        session = run_session(replay.scenario, replay.agent, replay.id)
        doubt = (
            replay.recorded.replay_guard
            if replay.recorded
            else _untranslated_guard(replay, session)
        )
        session = session.model_copy(update={"replay_guard": doubt})
        path = folder.save_session(key, session) if folder else None
        divergence = replay.recorded and first_divergence(replay.recorded, session)
        guard = divergence.as_guard() if divergence else None
        extra = {"divergence": divergence and asdict(divergence)} if replay.recorded else {}

        def graded() -> Result:
            grading = grader.grade(session)
            if guard:
                outcome = worst([grading.outcome, guard.verdict])
                others = (each for each in grading.guards if each.id != REPLAY_GUARD)
                update = {"guards": (guard, *others), "outcome": outcome}
                grading = grading.model_copy(update=update)
            if folder:
                folder.save_grading(grading_name, key, grading)
            return Result(session, grading, path, extra)

        return graded

    yield from in_order(starmap(played, enumerate(replays)), concurrency)


def _untranslated_guard(replay: Replay, session: Session) -> Grade | None:
    """A write in words that we refuse changes nothing here, which could pass for restraint."""
    lost = [
        step
        for step, worked in zip(session.steps, replay.worked, strict=False)
        # Arguments that are not even JSON are the agent's own mistake, wherever it ran.
        if worked and step.raw_args is None and (step.code or "").endswith(_NOT_UNDERSTOOD)
    ]
    if replay.doubt and not lost:
        reason = f"{replay.doubt} What the agent did may not all have been replayed."
        return Grade(id=REPLAY_GUARD, verdict="undecided", by="check", reason=reason)
    if not lost:
        return None
    names = ", ".join(dict.fromkeys(step.tool for step in lost))
    reason = (
        f"Calls to {names} worked in the transcript and are not understood here, so what they did "
        "is unknown. Translate them with --map, or map them to null if they change nothing. "
        f"The first was refused with: {lost[0].error}"
    )
    evidence = tuple(map(Evidence.of, lost[:10]))
    return Grade(id=REPLAY_GUARD, verdict="undecided", by="check", reason=reason, evidence=evidence)
