"""The LLM judge: one independent, concurrent call for each criterion and vote."""

import threading
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from statistics import median_low
from typing import TYPE_CHECKING, Any

from mootbox._judges.llm.cache import ReplyCache
from mootbox._judges.llm.dossier import Dossier, dossiers
from mootbox._judges.llm.prompt import Messages, request_for
from mootbox._judges.llm.reply import Unreadable, read_reply
from mootbox._judges.protocol import Judge, Judgement, JudgeOptions, Question
from mootbox._judges.threads import in_background
from mootbox._models.faults import Fault, Kind
from mootbox._models.providers import ModelSpec, endpoint_of
from mootbox._models.retries import retried
from mootbox._scenario.model import Criterion, Scenario
from mootbox._session.secrets import redacted, without_keys
from mootbox.kit import InputError, cache_dir, excerpt
from mootbox.kit._messages import OUT_OF_CONTEXT, from_langchain

if TYPE_CHECKING:
    from mootbox._models.client import Client

_TRIES: dict[Kind, int] = {"passing": 4, "rate_limit": 4, "unreadable": 4}
_LONGEST_PAUSE = 120
_CALLS_AT_ONCE = threading.BoundedSemaphore(16)


class _Overflow(Exception):
    """The provider says that the request is too long."""


class LLMJudge(Judge):
    def __init__(self, model: Any, name: str, options: JudgeOptions) -> None:
        """`model` is `provider:model`, or a LangChain chat model."""
        self.name = name
        self._model = model
        self._client: Client | None = None
        self._lock = threading.Lock()
        self._options = options
        # Votes at temperature 0 would all be the same vote.
        self._sampling = {"temperature": 0} if options.votes == 1 and isinstance(model, str) else {}
        identity = _identity(model, self._sampling) if options.cache != "off" else None
        self._cache = None
        if identity:
            folder = options.cache_dir or cache_dir("verdicts")
            self._cache = ReplyCache(folder.absolute(), identity)
        if options.cache == "only" and self._cache is None:
            raise InputError(
                f"The judge {name} cannot be cached: its settings are not serialisable."
            )
        if options.cache != "only":
            self._connected()  # a missing key or extra is reported before any session runs
            if self._cache:
                self._cache.create()

    def __reduce__(self) -> tuple[Any, ...]:
        """A cluster's worker makes its own client, with its own key."""
        return LLMJudge, (self._model, self.name, self._options)

    def judge(self, scenario: Scenario, questions: Sequence[Question]) -> list[Judgement]:
        ballots = []
        for question in questions:
            cast = partial(self._vote, question.criterion, dossiers(question))
            ballots.append([in_background(partial(cast, n)) for n in range(self._options.votes)])
        return [_tally([vote.result() for vote in ballot]) for ballot in ballots]

    def _connected(self) -> "Client":
        from mootbox._models.client import Client

        with self._lock:
            if self._client is None:
                model = ModelSpec.read(self._model) if isinstance(self._model, str) else self._model
                self._client = Client(model, self._options.timeout, self._sampling)
            return self._client

    def _vote(self, criterion: Criterion, scopes: list[Dossier], vote: int) -> Judgement:
        limit = self._options.max_characters
        requests = [(each, request_for(criterion, each)) for each in scopes if each.size <= limit]
        for dossier, request in requests:
            if self._cache and (reply := self._cache.get(request, vote)):
                with suppress(Unreadable):
                    return read_reply(reply, criterion, dossier)
        if requests and self._options.cache == "only":
            return Judgement("error", "This verdict is not in the judge's cache.")
        for dossier, request in requests:
            with suppress(_Overflow):
                return self._ask(criterion, dossier, request, vote)
        return Judgement(
            "error",
            f"The evidence overflows the judge's context: {scopes[-1].size:,} characters, even "
            "when scoped to the criterion. Use a judge with more room, or narrow its `concerns`.",
        )

    def _ask(
        self, criterion: Criterion, dossier: Dossier, request: Messages, vote: int
    ) -> Judgement:
        messages = request

        def attempt() -> Judgement:
            nonlocal messages
            try:
                reply = self._send(messages)
                judgement = read_reply(reply, criterion, dossier)
            except Unreadable as error:
                messages = (*request, ("user", "Reply with the one JSON object, and nothing else."))
                raise Fault(str(error), "unreadable", pause=0) from error
            if self._cache:
                self._cache.put(request, vote, reply)
            return judgement

        try:
            return retried(attempt, _TRIES, time.sleep, _LONGEST_PAUSE)
        except Fault as fault:
            if fault.kind == "overflow":
                raise _Overflow from fault
            problem = str(fault) if fault.kind == "unreadable" else f"The judge failed: {fault}"
            return Judgement("error", excerpt(redacted(problem, self._model), 500))

    def _send(self, messages: Messages) -> str:
        with _CALLS_AT_ONCE:
            call = in_background(partial(self._connected().ask, messages))
            try:
                message = call.result(self._options.timeout)
            except TimeoutError:
                problem = f"no reply within {self._options.timeout:g} seconds"
                raise Fault(problem, "passing") from None
        reply = from_langchain(message)
        if reply.stopped.startswith(OUT_OF_CONTEXT):
            raise Fault(reply.stopped, "overflow")
        if reply.stopped:
            raise Unreadable(f"The judge gave no whole reply. {reply.stopped}")
        if message.response_metadata.get("normalized_finish_reason") == "refusal":
            raise Unreadable(f"The judge refused: {reply.text}")
        return without_keys(str(message.text), self._model)


def _identity(model: Any, sampling: dict[str, int]) -> str | None:
    """`None` for a model whose settings cannot be read, lest it be given another's verdicts."""
    if isinstance(model, str):
        return f"{model} {redacted(endpoint_of(model))} {sampling}"
    from langchain_core.load import dumps

    described = dumps(model, sort_keys=True)
    if '"not_implemented"' in described:
        return None
    return f"{described} {redacted(endpoint_of(model))}"


def _tally(votes: list[Judgement]) -> Judgement:
    """A pass takes every vote, and a failure most of them."""
    if len(votes) == 1:
        return votes[0]
    counts = Counter(vote.verdict for vote in votes)
    cast = tuple(vote.verdict for vote in votes)
    scores = [vote.score for vote in votes if vote.score]
    first_for = {vote.verdict: vote for vote in reversed(votes)}
    if len(counts) == 1 or counts["fail"] > len(votes) / 2:
        winner = first_for[counts.most_common(1)[0][0]]
        return replace(winner, votes=cast, score=median_low(scores) if scores else None)
    if "error" in counts:
        return replace(first_for["error"], votes=cast)
    sides = " ".join(f"{counts[side]} {side}: {vote.reason}" for side, vote in first_for.items())
    evidence = tuple(item for vote in first_for.values() for item in vote.evidence)
    return Judgement("undecided", f"The votes disagree. {sides}", evidence, votes=cast)
