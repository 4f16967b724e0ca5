"""`run.json`: what a run set out to do, so that `--resume` goes on with the same thing."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal

from mootbox._grading.grader import Grader
from mootbox._run.plan import Plan
from mootbox._scenario.problems import validated
from mootbox._scenario.script import json_objects
from mootbox._session import about
from mootbox._session.model import AgentIdentity
from mootbox._session.secrets import redacted
from mootbox._session.store import DEFAULT_PARENT
from mootbox._session.store import MANIFEST_NAME as NAME
from mootbox.kit import InputError, write_atomically
from mootbox.kit._cache import writing
from mootbox.kit._record import Model


class _Pairing(Model):
    scenario: str
    digest: str
    agent: AgentIdentity


class Manifest(Model):
    format: Literal["mootbox-run"] = "mootbox-run"
    version: Literal[1] = 1
    pairings: tuple[_Pairing, ...]
    repeat: int
    judge: str
    rubric_only: bool
    judge_everything: bool
    options: dict[str, Any]
    """As they were given, so that they need not be typed again."""
    grading: str = ""
    map: str = ""
    """The digest of the agent's names for the tools."""

    def save(self, root: Path) -> None:
        with writing(root / NAME):
            write_atomically(root / NAME, self.model_dump_json(indent=1).encode())

    def require_same(self, now: "Manifest", root: Path) -> None:
        if (change := next(self._changes(now), None)) is None:
            return
        if (root / about.NAME).exists():
            raise InputError(f"Cannot resume {root}: {change}. Start a new run in another folder.")
        raise InputError(
            f"Cannot resume {root}: an earlier version of Mootbox started it, and {change}. "
            "Finish it with that version, or start a new run in another folder. "
            "`mootbox grade`, `replay` and `report` still read its sessions."
        )

    def _changes(self, now: "Manifest") -> Iterator[str]:
        for noun, before, after in (
            ("scenarios", *({p.scenario: 0 for p in each.pairings} for each in (self, now))),
            ("agents", *({p.agent.name: 0 for p in each.pairings} for each in (self, now))),
        ):
            if list(before) != list(after):
                yield f"the {noun} have changed, from {', '.join(before)} to {', '.join(after)}"
        for old, new in zip_longest(self.pairings, now.pairings):
            if old is None or new is None:
                yield "the scenarios have changed"
            elif old.digest != new.digest:
                yield f"the scenario {new.scenario} has changed (its text, files or limits)"
            elif old.agent != new.agent:
                yield f"the agent {new.agent.name} has changed"
        if self.map != now.map:
            yield "the map of tool names has changed"
        if self.repeat != now.repeat:
            yield f"--repeat has changed, from {self.repeat} to {now.repeat}"
        if self.judge != now.judge:
            yield f"the judge has changed, from {self.judge} to {now.judge}"
        if (self.rubric_only, self.judge_everything) != (now.rubric_only, now.judge_everything):
            yield "--rubric-only or --judge-all has changed"


def manifest_of(plan: Plan, grader: Grader, options: dict[str, Any]) -> Manifest:
    """An option that holds a key is left out, and must be typed again."""
    return Manifest(
        pairings=tuple(
            _Pairing(
                scenario=job.scenario.id,
                digest=job.scenario.digest,
                agent=redacted(job.agent.identity),
            )
            for job in plan.pairings
        ),
        repeat=plan.repeat,
        map=names.digest if (names := plan.pairings[0].names) else "",
        judge=redacted(grader.judge_name),
        rubric_only=grader.rubric_only,
        judge_everything=grader.judge_everything,
        options={name: given for name, given in options.items() if redacted(given) == given},
    )


def read_manifest(root: Path) -> Manifest:
    if not (root / NAME).is_file():
        problem = "was not started by `mootbox run`" if root.exists() else "does not exist"
        raise InputError(f"Cannot resume {root}: it {problem}.")
    where, data = json_objects(root / NAME)[0]
    return validated(Manifest, data, where)


def newest_run() -> Path:
    manifests = sorted(DEFAULT_PARENT.glob(f"*/{NAME}"))
    if not manifests:
        raise InputError(f"There is no run to resume in {DEFAULT_PARENT}. Write --resume DIR.")
    return manifests[-1].parent
