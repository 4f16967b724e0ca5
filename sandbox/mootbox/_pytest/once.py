"""Runs a session once, however its criteria are shared out among the processes of a test run."""

import json
from collections.abc import Callable

from filelock import FileLock

from mootbox._pytest.plan import Plan
from mootbox._run.signals import terminated_as_interrupted
from mootbox._session.model import Result
from mootbox._session.secrets import redacted
from mootbox.kit import InputError, write_atomically

_DIED = "The process that ran this session stopped before the session was graded."


def once(plan: Plan, key: str, run: Callable[[], Result]) -> Result:
    """The first to ask runs it. The others wait, and get its result or its `InputError`."""
    folder = plan.folder
    plan.claims.mkdir(exist_ok=True)
    claim = plan.claims / key

    def note(problem: str) -> None:
        write_atomically(claim, json.dumps(problem).encode())

    with FileLock(claim.with_suffix(".lock")):
        if not claim.exists():
            note(_DIED)
            try:
                with terminated_as_interrupted():
                    return run()
            except InputError as error:
                note(redacted(str(error)))
                raise
        problem = json.loads(claim.read_bytes())
    saved = folder.result(key)
    if saved is None:
        raise InputError(problem)
    return saved
