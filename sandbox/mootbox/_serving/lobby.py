"""The sessions of `mootbox serve`: one for each client, saved and graded however it ends."""

import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from queue import Empty, SimpleQueue

from mootbox._output.text import note
from mootbox._recorder import Recorder
from mootbox._scenario.model import Scenario
from mootbox._serving.seat import Seat, require_servable
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity, Result, Session
from mootbox._session.names import Names
from mootbox.kit import InputError, excerpt
from mootbox.kit._errors import SessionEnded
from mootbox.kit._text import well_formed

_TICK = 0.05
_WAIT_FOR_GRADES = 20


class Client(Seat):
    """Its session begins with its first call: desktop clients list the tools at every launch."""

    hands_out_the_task = True

    def __init__(self, lobby: "Lobby", sample: LiveSession, key: str, name: str) -> None:
        super().__init__(sample)
        self.key, self.last_seen = key, time.monotonic()
        self._lobby, self._identity = lobby, AgentIdentity(name=well_formed(excerpt(name, 85)))
        self._id = ""
        self._live: LiveSession | None = None
        self._deadline: float | None = None
        self._lock = threading.Lock()
        self._recorded = threading.Event()

    def session(self) -> LiveSession:
        with self._lock:
            if self._deadline is None:
                live = LiveSession(self.sample.scenario, self.sample.names)
                self._id, self._live = self._lobby.admit(self), live
                self._deadline = time.monotonic() + live.scenario.timeout
            if self._live is None:
                raise SessionEnded
            return self._live

    def answer(self, text: str) -> str | None:
        live = self.session()
        live.answer(text)
        return live.message

    def after_call(self) -> None:
        if (live := self._live) and live.message is None:
            self.close()
            # Many clients kill their server as soon as `finish` returns.
            self._recorded.wait(_WAIT_FOR_GRADES)

    @property
    def is_late(self) -> bool:
        live, deadline = self._live, self._deadline
        return bool(live and deadline and time.monotonic() > deadline + live.tool_seconds[0])

    def close(self) -> None:
        """End the session unless it has ended, and have it saved and graded."""
        with self._lock:
            late, live, self._live = self.is_late, self._live, None
        if live:
            threading.Thread(target=self._record, args=(live, late), daemon=True).start()

    def _record(self, live: LiveSession, late: bool) -> None:
        outcome: Result | Exception
        try:
            if late:
                live.time_out()
            outcome = self._lobby.record(live.finish(self._id, self._identity))
        except Exception as error:
            outcome = error
        self._recorded.set()
        self._lobby.ended.put((self, outcome))


class Lobby:
    def __init__(
        self,
        scenarios: Sequence[Scenario],
        recorder: Recorder,
        idle: float | None = None,
        names: Names | None = None,
    ) -> None:
        self.samples = [LiveSession(scenario, names) for scenario in scenarios]
        for sample in self.samples:
            require_servable(sample)
        self.ended: SimpleQueue[tuple[Client, Result | Exception]] = SimpleQueue()
        self._recorder = recorder
        self._stopping = False
        self._idle = idle
        self._clients: dict[str, Client] = {}
        self._begun: Counter[str] = Counter()
        self._unreported: list[Client] = []
        self._requests: dict[str, int] = {}
        self._lock = threading.Lock()
        self._preparing = threading.Lock()

    def prepare_judge(self) -> None:
        """In the background: a model may have to be downloaded, and clients do not wait long."""

        def prepare() -> None:
            try:
                for sample in self.samples:
                    self._recorder.grader.prepare(sample.scenario)
            except InputError as error:
                note(f"{error} Sessions will be saved, and `mootbox grade` can grade them later.")
            finally:
                self._preparing.release()

        self._preparing.acquire()
        threading.Thread(target=prepare, daemon=True).start()

    def stop(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._stopping = True

    def sample(self, wanted: str | None) -> LiveSession:
        """By its id, or by its number from 1, which tells an agent nothing of the trap."""
        for number, sample in enumerate(self.samples, 1):
            if wanted in (str(number), sample.scenario.id) or not (wanted or self.samples[1:]):
                return sample
        raise InputError(f"Choose a scenario by its id, or its number: 1 to {len(self.samples)}.")

    def client(self, key: str, name: str, sample: LiveSession) -> Client:
        with self._lock:
            if key not in self._clients:
                self._clients[key] = Client(self, sample, key, name)
            return self._clients[key]

    def admit(self, client: Client) -> str:
        """Gives the new session's id. Raises `SessionEnded` once the server is stopping."""
        name = client.sample.scenario.id
        with self._lock:
            if self._stopping:
                raise SessionEnded("The server is stopping.")
            self._unreported.append(client)
            self._begun[name] += 1
            return f"{name}#{self._begun[name]}"

    def record(self, session: Session) -> Result:
        path = self._recorder.save(session)
        with self._preparing:  # saved first, since a download may take minutes
            pass
        return self._recorder.grade(session, path)

    def count_request(self, key: str, change: int) -> None:
        """A client with a request or a stream open has not vanished, however quiet it is."""
        if key in self._clients:
            self._clients[key].last_seen = time.monotonic()
        if open_now := self._requests.get(key, 0) + change:
            self._requests[key] = open_now
        else:
            del self._requests[key]

    def leave(self, key: str) -> None:
        if key in self._clients:
            self._clients[key].close()

    def results(self, wanted: int | None = None) -> Iterator[Result]:
        """Each session as it is graded, until the server stops or `wanted` of them have ended."""
        problem = None
        while True:
            with self._lock:
                waiting = list(self._unreported)
                if self._stopping and not waiting:
                    break
            for client in waiting:
                if self._stopping or client.is_late or self._has_vanished(client):
                    client.close()
            try:
                client, outcome = self.ended.get(timeout=_TICK)
            except Empty:
                continue
            with self._lock:
                self._unreported.remove(client)
                if wanted and self._begun.total() - len(self._unreported) >= wanted:
                    self._stopping = True
            if isinstance(outcome, Exception):
                # The other clients' sessions are saved before this is raised.
                problem, self._stopping = outcome, True
            else:
                yield outcome
        if problem:
            raise problem

    def _has_vanished(self, client: Client) -> bool:
        quiet_for = time.monotonic() - client.last_seen
        is_connected = client.key in self._requests
        return self._idle is not None and not is_connected and quiet_for > self._idle
