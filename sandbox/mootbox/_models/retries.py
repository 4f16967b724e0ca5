"""Tries again after a provider's fault: a chat model's request, a judge's, or a whole session."""

import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception_type,
    wait_exponential,
    wait_random,
)

from mootbox._models.faults import Fault, Kind

T = TypeVar("T")
_DOUBLING = wait_exponential(multiplier=0.5, max=30) + wait_random(0, 0.5)


def retried(
    work: Callable[[], T],
    tries: Mapping[Kind, int],
    sleep: Callable[[float], Any] = time.sleep,
    longest_pause: float = 300,
) -> T:
    """`tries` is read after each fault, which is raised once there have been as many."""

    def is_spent(state: RetryCallState) -> bool:
        allowed = tries.get(_fault(state).kind, 1)
        return state.attempt_number >= allowed or state.upcoming_sleep > longest_pause

    return Retrying(
        retry=retry_if_exception_type(Fault), wait=_pause, stop=is_spent, sleep=sleep, reraise=True
    )(work)


def _pause(state: RetryCallState) -> float:
    asked = _fault(state).pause
    return _DOUBLING(state) if asked is None else asked


def _fault(state: RetryCallState) -> Fault:
    fault = state.outcome and state.outcome.exception()
    assert isinstance(fault, Fault)
    return fault
