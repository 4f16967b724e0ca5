"""Runs sessions, and saves and grades each as it ends."""

import threading
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass

from mootbox._agents.base import Agent
from mootbox._grading.grader import Grader
from mootbox._run.one import Cancelled, run_session
from mootbox._run.pool import Pool
from mootbox._scenario.model import Scenario
from mootbox._session.model import NOT_THE_AGENTS_FAULT, Grading, Result, Session
from mootbox._session.names import Names
from mootbox._session.store import RunFolder, session_key
from mootbox.kit import InputError


@dataclass(frozen=True)
class Job:
    id: str
    scenario: Scenario
    agent: Agent
    spec: str = ""
    """The agent's SPEC, by which another machine can make it."""
    names: Names | None = None


def run_jobs(
    jobs: Iterable[Job],
    grader: Grader,
    folder: RunFolder | None,
    *,
    concurrency: int = 1,
    grading: str | None = None,
    remote: Callable[[Job], tuple[Session, Grading]] | None = None,
    on_done: Callable[[], None] = lambda: None,
) -> Generator[Result, None, None]:
    """Results in the jobs' order. With no folder, nothing is saved.

    What the folder already holds under `grading` is kept, unless it is in error.
    """
    grading = grading or (folder.new_grading() if folder else "")
    worker = _Worker(grader, folder, grading, remote, threading.Event())
    keyed = ((session_key(index, job.id), job) for index, job in enumerate(jobs))

    def work(task: tuple[str, Job]) -> Result:
        result = worker.finish(*task)
        on_done()
        return result

    if concurrency == 1:
        yield from map(work, keyed)
    else:
        pool = Pool(work, worker.reload if folder else None, worker.cancel)
        yield from pool.map(keyed, concurrency)


@dataclass(frozen=True)
class _Worker:
    grader: Grader
    folder: RunFolder | None
    grading: str
    remote: Callable[[Job], tuple[Session, Grading]] | None
    cancel: threading.Event

    def finish(self, key: str, job: Job) -> Result:
        session, grades = self._kept(key)
        if session and grades:
            return self._result(key, session, grades)
        if session is None:
            session, grades = self.remote(job) if self.remote else (self._play(job), None)
            if self.cancel.is_set():
                raise Cancelled
            # Before grading, which may wait on a judge: what an agent was paid for is kept.
            if self.folder:
                self.folder.save_session(key, session)
        grades = grades or self.grader.grade(session)
        if self.folder:
            self.folder.save_grading(self.grading, key, grades)
        return self._result(key, session, grades)

    def reload(self, task: tuple[str, Job]) -> Result:
        result = self.folder.result(task[0], self.grading) if self.folder else None
        if result is None:
            raise InputError(f"The grades of {task[1].id} were deleted during the run.")
        return result

    def _result(self, key: str, session: Session, grades: Grading) -> Result:
        return Result(session, grades, self.folder.session_path(key) if self.folder else None)

    def _kept(self, key: str) -> tuple[Session | None, Grading | None]:
        """A judge's error costs the grades alone: the agent's work stands, good or bad."""
        folder = self.folder
        if folder is None or not folder.session_path(key).exists():
            return None, None
        session = folder.session(key)
        if session.ended_by in NOT_THE_AGENTS_FAULT:
            # Grades go first, so that none is ever found beside a session that is not theirs.
            for grading in folder.gradings():
                folder.grading_path(grading, key).unlink(missing_ok=True)
            return None, None
        grades = folder.grades(key, self.grading)
        if grades is None or any(g.verdict == "error" for g in (*grades.criteria, *grades.guards)):
            return session, None
        return session, grades

    def _play(self, job: Job) -> Session:
        return run_session(job.scenario, job.agent, job.id, cancel=self.cancel, names=job.names)
