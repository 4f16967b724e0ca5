"""Reads whatever `mootbox replay` is given, and refuses bad input before anything is played."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from mootbox._agents.base import Agent, ScriptAgent
from mootbox._replay.formats.logs import read_log
from mootbox._replay.formats.messages import Conversation
from mootbox._replay.formats.stray_calls import not_read
from mootbox._replay.moves import Answered, MovesAgent, moves_of
from mootbox._replay.name_map import NameMap
from mootbox._replay.transcripts import read_transcript
from mootbox._run.one import run_session
from mootbox._scenario.load import load_scenario
from mootbox._scenario.model import Scenario
from mootbox._scenario.script import TypedScript, to_script
from mootbox._session.live import LiveSession, declared_tools
from mootbox._session.model import Session
from mootbox._session.store import RunFolder
from mootbox.kit import InputError

_SESSION_FORMAT = "mootbox-session"


@dataclass(frozen=True)
class Replay:
    id: str
    scenario: Scenario
    agent: Agent
    recorded: Session | None = None
    """What to compare with. Scripts and transcripts have no results of ours."""
    worked: Sequence[bool] = ()
    """For each call of a transcript: it shows no refusal of it."""
    doubt: str = ""
    """Why a transcript may not hold every call."""


Pending = Callable[[], Replay]
"""Recorded sessions are read again when their turn comes, so that a large run fits in memory."""


class Sources:
    """`scenario` replaces the one that each source names, and `adjust` changes its settings."""

    def __init__(
        self, scenario: str | None, adjust: Callable[[Scenario], Scenario], names: NameMap | None
    ) -> None:
        self._override = load_scenario(scenario) if scenario else None
        self._adjust = adjust
        self._names = names or NameMap()
        self._folder = cache(RunFolder)
        self.scenarios: dict[str, Scenario] = {}
        """Each distinct world that was named, by the digest that it had before `adjust`."""

    def read(self, path: Path) -> list[Pending]:
        if path.is_dir():
            return self._run(path)
        worlds: dict[str, Scenario] = {}
        return [self._item(data, where, path, worlds) for where, data in read_log(path)]

    def _run(self, path: Path) -> list[Pending]:
        inside = path.name == "sessions" and (path.parent / "blobs").is_dir()
        folder = RunFolder.open(path.parent if inside else path)
        if not folder.keys():
            raise InputError(f"{path} holds no sessions.")
        return [self._checked(folder.session_path(key)) for key in folder.keys()]  # noqa: SIM118

    def _item(self, data: Any, where: str, path: Path, worlds: dict[str, Scenario]) -> Pending:
        fields = data if isinstance(data, dict) else {}
        if fields.get("format") == _SESSION_FORMAT:
            return self._checked(path)
        if fields.get("format") == "mootbox-grades":
            raise InputError(f"{path} holds grades. Replay the file of its name in sessions/.")
        if "outcome" in fields and isinstance(fields.get("session"), str):  # a line of `--json`
            return self._checked(Path(fields["session"]))
        conversation = data if isinstance(data, Conversation) else None
        if conversation:
            data = conversation.fields
            if not (self._override or "scenario" in data):
                raise InputError(
                    f"{where}: a transcript needs a scenario. Add --scenario SCENARIO."
                )
        elif not _may_be_a_script(data):
            raise not_read(where, "this")
        script = to_script(data, where, path, worlds, self._override)
        scenario = self._world(script.scenario, where)
        if conversation is None:
            replay = Replay(script.id, scenario, ScriptAgent(script.moves))
            turns = 1 + len(script.moves.turns)
        else:
            tools = declared_tools(scenario.environment_type, scenario.settings)
            transcript = read_transcript(conversation, self._names, tools)
            agent = MovesAgent(transcript.moves, "transcript")
            replay = Replay(script.id, scenario, agent, None, transcript.worked, transcript.doubt)
            turns = 1 + sum(isinstance(move, Answered) for move in transcript.moves[:-1])
        _require_every_turn_is_heard(replay, turns, where)
        return lambda: replay

    def _checked(self, path: Path) -> Pending:
        self._recorded(path)
        return partial(self._recorded, path)

    def _recorded(self, path: Path) -> Replay:
        parents = path.absolute().parents
        root = next((up for up in parents[:2] if (up / "blobs").is_dir()), parents[0])
        session = self._folder(root).session_at(path)
        if not session.calls_known:
            raise InputError(f"{path} has no calls on record to replay. Use `mootbox grade`.")
        scenario = self._world(self._override or session.scenario, str(path))
        return Replay(
            session.id, scenario, MovesAgent(moves_of(session), session.agent.name), session
        )

    def _world(self, named: Scenario, where: str) -> Scenario:
        if named.digest not in self.scenarios:
            try:
                scenario = self._adjust(named)
                LiveSession(scenario)  # some settings, such as a cursor, are wrong only in use
            except InputError as error:
                raise InputError(f"{where}: {error}") from error
            self.scenarios[named.digest] = scenario
        return self.scenarios[named.digest]


def _may_be_a_script(data: Any) -> bool:
    """One with a mistake in it gets a script's own message."""
    if not isinstance(data, dict):
        return False
    known = data.keys() & {"$schema", *TypedScript.model_fields}
    return "scenario" in data or (2 * len(known) >= len(data) and known != {"id"})


def _require_every_turn_is_heard(replay: Replay, turns: int, where: str) -> None:
    """Otherwise whatever the agent did in its later turns would go ungraded."""
    if turns > 1:
        trial = run_session(replay.scenario, replay.agent)
        if trial.ended_by == "answer" and len(trial.turns) < turns:
            raise InputError(
                f"{where}: this has {turns} turns, and the user of {replay.scenario.id} stops "
                f"after {len(trial.turns)}. Extend the scenario with `user: {{turns: [...]}}`."
            )
