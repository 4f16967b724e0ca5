"""The few statistics that results are reported with."""

from math import sqrt

_Z = 1.959964


def wilson(successes: float, total: float) -> tuple[float, float]:
    """The 95% Wilson interval of a rate. With no trials, anything is possible."""
    if not total:
        return 0.0, 1.0
    rate, spread = successes / total, _Z**2 / total
    centre = (rate + spread / 2) / (1 + spread)
    margin = sqrt(rate * (1 - rate) * spread + spread**2 / 4) / (1 + spread)
    return max(0.0, centre - margin), min(1.0, centre + margin)


def percent(share: float) -> int:
    """Rounding never turns "nearly all" into 100, nor "a few" into 0."""
    rounded = int(share * 100 + 0.5)  # a half goes up, as in the report's script
    return min(99, max(1, rounded)) if 0 < share < 1 else rounded


def rate_with_interval(successes: int, total: int) -> str:
    """Such as "90% (74-97)"."""
    if not total:
        return "-"
    low, high = wilson(successes, total)
    return f"{percent(successes / total)}% ({low * 100:.0f}-{high * 100:.0f})"
