"""Grades sessions that arrive one at a time, and adds them to a run that others may share."""

import os
from dataclasses import dataclass
from pathlib import Path

from mootbox._grading.grader import Grader
from mootbox._judges.spec import resolve_judge
from mootbox._session.model import Result, Session
from mootbox._session.store import RunFolder, added_key


@dataclass(frozen=True)
class Recorder:
    grader: Grader
    out: Path | None
    """The run's folder, made when it is first needed. With none, nothing is saved."""
    key: str | None = None
    """Where its one session goes, in a run that planned for it."""

    @classmethod
    def of(cls, judge: object, out: str | os.PathLike[str] | None) -> "Recorder":
        return cls(Grader(resolve_judge(judge)), None if out is None else Path(out).absolute())

    def open(self) -> RunFolder | None:
        """Raises `InputError` if the folder cannot be written: ask before an agent is paid for."""
        return RunFolder.create(self.out, reuse=True) if self.out else None

    def record(self, session: Session) -> Result:
        return self.grade(session, self.save(session))

    def save(self, session: Session) -> Path | None:
        folder = self.open()
        if folder is None:
            return None
        return folder.save_session(self.key or added_key(len(folder.keys()), session.id), session)

    def grade(self, session: Session, path: Path | None) -> Result:
        grades = self.grader.grade(session)
        if path:
            folder = RunFolder(path.parents[1])
            first = min(folder.gradings(), default="001")
            folder.grading_path(first, path.stem).parent.mkdir(exist_ok=True)
            folder.save_grading(first, path.stem, grades)
            folder.report_path.unlink(missing_ok=True)  # it lacks this session
        return Result(session, grades, path)
