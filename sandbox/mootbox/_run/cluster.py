"""Runs and grades sessions on a Dask cluster. Everything travels by value: no disk is shared."""

import pickle
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from mootbox._agents.base import Agent
from mootbox._agents.source import Source, source_of
from mootbox._agents.spec import is_scenarios_own, names_python, resolve_agent
from mootbox._agents.workers.agent import WorkerAgent
from mootbox._grading.grader import Grader
from mootbox._models.providers import names_a_provider
from mootbox._output.text import note
from mootbox._rules.catalogue import USERS_CHECKS, UsersChecks, add_checks
from mootbox._run.jobs import Job
from mootbox._run.one import run_session
from mootbox._run.plan import Plan
from mootbox._scenario.model import Scenario
from mootbox._session.live import LiveSession
from mootbox._session.model import Grading, Session
from mootbox._session.names import Names
from mootbox.kit import InputError

if TYPE_CHECKING:
    from mootbox._agents.chat import ChatAgent

_FOLDER_PREFIX = "mootbox-sent-"
_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 60
_SECONDS_BETWEEN_LOOKS = 2


@dataclass(frozen=True)
class _Setup:
    """What a worker needs besides the scenario."""

    token: str
    sources: dict[str, Source]
    isolates: bool
    checks: tuple[Source, ...]
    prompts: dict[str, str]
    """The system prompt of each `provider:model`, whose file is not there."""
    judge: str | Source
    judge_name: str
    make_grader: Callable[[str], Grader]
    names: Names | None


class Cluster:
    def __init__(self, client: Any, plan: Plan, setup: _Setup) -> None:
        self._client, self._judge_name = client, setup.judge_name
        self._looking = threading.Lock()
        self._empty_since: float | None = None
        # Tasks, where scattered data would be lost with the worker that held it.
        self._setup = self._sent(setup)
        scenarios = {job.scenario.digest: job.scenario for job in plan.pairings}
        self._scenarios = {digest: self._sent(each) for digest, each in scenarios.items()}
        self.threads: int = sum(client.nthreads().values())
        for job in plan.pairings:
            self._call(_prepare, job)

    def run(self, job: Job) -> tuple[Session, Grading]:
        from distributed import KilledWorker

        try:
            session, grades = self._call(_play, job)
        except KilledWorker:
            live = LiveSession(job.scenario)
            live.end("harness_error", "Every worker that took this session died.")
            session = live.finish(job.id, job.agent.identity)
            grades = Grader(None).grade(session)
        own = {"scenario": job.scenario}
        return (
            session.model_copy(update=own | {"agent": job.agent.identity}),
            grades.model_copy(update=own | {"judge": self._judge_name}),
        )

    def _sent(self, value: object) -> Any:
        return self._client.submit(pickle.loads, pickle.dumps(value), pure=False)

    def _call(self, function: Callable[..., Any], job: Job) -> Any:
        from concurrent.futures import CancelledError

        scenario = self._scenarios[job.scenario.digest]
        try:
            task = self._client.submit(
                function, self._setup, scenario, job.spec, job.id, pure=False
            )
            return self._result(task)
        except InputError as error:
            raise InputError(f"On the cluster: {error}") from error
        except ImportError as error:
            raise InputError(f"The cluster's workers lack a package: {error}.") from error
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise InputError(f"The connection to the cluster was lost: {error}") from error
            raise

    def _result(self, task: Any) -> Any:
        """Dask itself would wait for ever, and in silence, for a worker to join."""
        while True:
            with suppress(TimeoutError):
                task.exception(_SECONDS_BETWEEN_LOOKS)
            if task.done():
                return task.result()
            with self._looking:
                if self._client.nthreads():
                    self._empty_since = None
                elif self._empty_since is None:
                    self._empty_since = time.monotonic()
                    note(f"The cluster has no workers. Waiting {_SECONDS_FOR_A_WORKER} s for one.")
                elif time.monotonic() - self._empty_since > _SECONDS_FOR_A_WORKER:
                    raise InputError(
                        "no worker is left. Finished sessions are saved: start one, and go on "
                        "with --resume."
                    )


@contextmanager
def connected(
    address: str, plan: Plan, judge: str, grader: Grader, make_grader: Callable[[str], Grader]
) -> Iterator[Cluster]:
    """`make_grader(judge)` is called on each worker, so it must be picklable."""
    try:
        distributed = import_module("distributed")
    except ImportError as error:
        raise InputError(
            "--cluster needs the 'dask' extra. Install it with: pip install distributed"
        ) from error
    own = {job.spec: job.agent for job in plan.pairings if isinstance(job.agent, WorkerAgent)}
    sources = {spec: agent.source for spec, agent in own.items()}
    isolates = any(agent.isolates for agent in own.values())
    checks = tuple(source_of(f"{file}:checks") for file in grader.check_files)
    chats = (job for job in plan.pairings if names_a_provider(job.spec))
    prompts = {job.spec: cast("ChatAgent", job.agent).system for job in chats}
    source = source_of(judge) if names_python(judge) else judge
    token, names = uuid.uuid4().hex, plan.pairings[0].names
    setup = _Setup(
        token, sources, isolates, checks, prompts, source, grader.judge_name, make_grader, names
    )
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from error
    try:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
        except TimeoutError as error:
            raise InputError(f"The cluster at {address} has no workers.") from error
        yield Cluster(client, plan, setup)
    finally:
        if client.status == "running":
            with suppress(Exception):
                client.run(_forget, setup.token, on_error="ignore", callback_timeout=5)
        client.close()


class _Bench:
    """One run's agents and grader on one worker."""

    def __init__(self, setup: _Setup) -> None:
        self._setup = setup
        self._folder = tempfile.TemporaryDirectory(
            prefix=_FOLDER_PREFIX, ignore_cleanup_errors=True
        )
        self._agents: dict[tuple[str, str], Agent] = {}
        self._prepared: set[str] = set()
        self._lock = threading.Lock()
        self.cancel = threading.Event()
        _forget_earlier_code()
        self._checks = UsersChecks()
        judge = setup.judge
        if isinstance(judge, Source):
            root = Path(self._folder.name, "judge")
            judge = judge.unpack(root)
            sys.path.append(str(root))
        with self.own_checks():
            root = Path(self._folder.name, "checks")
            for number, source in enumerate(setup.checks):
                add_checks([Path(source.unpack(root / str(number)).rpartition(":")[0])])
            self.grader = setup.make_grader(judge)

    @contextmanager
    def own_checks(self) -> Iterator[None]:
        token = USERS_CHECKS.set(self._checks)
        try:
            yield
        finally:
            USERS_CHECKS.reset(token)

    def agent(self, spec: str, scenario: Scenario) -> Agent:
        key = spec, scenario.digest if is_scenarios_own(spec) else ""
        with self._lock, self.own_checks():
            if scenario.digest not in self._prepared:
                self.grader.prepare(scenario)
                self._prepared.add(scenario.digest)
            if key not in self._agents:
                self._agents[key] = self._made(spec, scenario)
            return self._agents[key]

    def _made(self, spec: str, scenario: Scenario) -> Agent:
        if spec in self._setup.prompts:
            from mootbox._agents.chat import ChatAgent

            return ChatAgent(spec, system=self._setup.prompts[spec])
        if spec not in self._setup.sources:
            return resolve_agent(spec, scenario)
        root = Path(self._folder.name, str(len(self._agents)))
        unpacked = self._setup.sources[spec].unpack(root)
        return WorkerAgent(unpacked, [str(root)], self._setup.isolates)

    def close(self) -> None:
        self.cancel.set()
        for agent in self._agents.values():
            if isinstance(agent, WorkerAgent):
                agent.close()
        self._folder.cleanup()


def _forget_earlier_code() -> None:
    """Or a judge or a check would import the helper module that an earlier run sent."""
    sys.path[:] = [each for each in sys.path if _FOLDER_PREFIX not in each]
    for name, module in list(sys.modules.items()):
        if (file := getattr(module, "__dict__", {}).get("__file__")) and _FOLDER_PREFIX in file:
            del sys.modules[name]


_BENCHES: dict[str, _Bench] = {}
_LOCK = threading.Lock()


def _bench(setup: _Setup) -> _Bench:
    with _LOCK:
        if setup.token not in _BENCHES:
            _BENCHES[setup.token] = _Bench(setup)
        return _BENCHES[setup.token]


def _prepare(setup: _Setup, scenario: Scenario, spec: str, _: str) -> None:
    _bench(setup).agent(spec, scenario)


def _play(setup: _Setup, scenario: Scenario, spec: str, name: str) -> tuple[Session, Grading]:
    bench = _bench(setup)
    agent = bench.agent(spec, scenario)
    session = run_session(scenario, agent, name, cancel=bench.cancel, names=setup.names)
    with bench.own_checks():
        grades = bench.grader.grade(session)
    # The sender has the scenario, with its corpus, and puts it back.
    bare = {"scenario": None}
    return session.model_copy(update=bare), grades.model_copy(update=bare)


def _forget(token: str) -> None:
    if bench := _BENCHES.pop(token, None):
        bench.close()
