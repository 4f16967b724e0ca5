"""Decides whose fault it is when an exception comes out of an agent."""

from collections.abc import Iterator
from dataclasses import dataclass

from mootbox._models.faults import Fault, fault_of, is_from_a_provider
from mootbox._session.live import describe_exception
from mootbox._session.model import Ending
from mootbox._session.secrets import redacted
from mootbox.kit._errors import ProviderError, ToolError
from mootbox.kit._text import well_formed


@dataclass(frozen=True)
class Blame:
    ending: Ending
    detail: str
    rate_limit: Fault | None = None
    """One that the agent let out, so that the whole session is worth another try."""


class Blamed(Exception):
    """Carries a blame that was worked out elsewhere, such as in the agent's own process."""

    def __init__(self, blame: Blame) -> None:
        super().__init__(blame.detail)
        self.blame = blame


def blame_for(error: BaseException) -> Blame:
    if isinstance(error, Blamed):
        return error.blame
    for cause in _causes(error):
        if isinstance(cause, ToolError):  # a scenario's own 503, whatever went before it
            break
        if isinstance(cause, ProviderError):
            return Blame("provider_error", str(cause))
        if is_from_a_provider(cause):
            fault = fault_of(cause)
            limit = fault if fault.kind == "rate_limit" else None
            return Blame("provider_error", describe_provider_fault(fault), limit)
    return Blame("crash", f"The agent crashed: {describe_exception(error)}")


def describe_provider_fault(fault: Fault, client: object = None) -> str:
    return f"The model's provider failed: {well_formed(redacted(str(fault), client)[:2000])}"


def _causes(error: BaseException) -> Iterator[BaseException]:
    """Frameworks wrap a client's exception in their own, or in a group."""
    waiting, seen = [error], set()
    while waiting:
        cause = waiting.pop()
        if id(cause) not in seen:
            seen.add(id(cause))
            yield cause
            waiting += filter(None, [cause.__cause__ or cause.__context__])
            if isinstance(cause, BaseExceptionGroup):
                waiting += cause.exceptions
