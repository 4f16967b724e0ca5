"""Which calls a scenario makes fail, and what is left of a result that is cut short."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from mootbox._scenario.model import Fault
from mootbox.kit._record import FaultKind

_MORE = {"truncated": True, "notice": "Only part of the result was returned. There is more."}


class Schedule:
    def __init__(self, faults: Sequence[Fault]) -> None:
        self._faults = faults
        self._calls: Counter[str] = Counter()

    def meets(self, tool: str) -> FaultKind | None:
        """Count one call. The first fault that names it applies."""
        self._calls[tool] += 1
        for fault in self._faults:
            if fault.tool == tool and fault.covers(self._calls[tool]):
                return fault.kind
        return None


def emptied(result: Any) -> Any:
    """With no items: its lists are empty, and so is its text where that is the bulk of it."""
    if not isinstance(result, dict):
        return result[:0] if isinstance(result, list | str) else result
    bulk = _bulk(result)
    sizes = {len(value) for value in result.values() if isinstance(value, list)}
    return {
        name: emptied(value)
        if name == bulk or isinstance(value, list)
        else 0
        if _counts(name, value, sizes)
        else value
        for name, value in result.items()
    }


def halved(result: Any) -> dict[str, Any]:
    """The first half of its items or text, with a sign that there is more."""
    fields = result if isinstance(result, dict) else {"result": result}
    bulk = _bulk(fields)
    if bulk is None:
        return fields | _MORE
    whole = fields[bulk]
    return fields | {bulk: halved(whole) if isinstance(whole, dict) else _half(whole)} | _MORE


def _half(whole: Any) -> Any:
    return whole[: len(whole) // 2]


def _bulk(fields: dict[str, Any]) -> str | None:
    sized = [name for name, value in fields.items() if isinstance(value, list | str | dict)]
    return max(sized, key=lambda name: len(str(fields[name])), default=None)


def _counts(name: str, value: Any, sizes: set[int]) -> bool:
    return type(value) is int and bool(sizes) and ("total" in name or "count" in name)
