"""The few statistics that results are reported with."""

from collections.abc import Sequence
from math import exp, lgamma, sqrt

LEVEL = 0.05
"""A difference whose p-value is below this is beyond noise."""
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


def fisher(hits_a: int, total_a: int, hits_b: int, total_b: int) -> float:
    """The two-sided p-value of Fisher's exact test, which holds for any number of sessions."""
    hits = hits_a + hits_b
    ways = _log_choose(total_a + total_b, hits)

    def chance(in_a: int) -> float:
        return exp(_log_choose(total_a, in_a) + _log_choose(total_b, hits - in_a) - ways)

    seen = chance(hits_a) * (1 + 1e-7)  # tables as likely as this one count, despite rounding
    chances = map(chance, range(max(0, hits - total_b), min(hits, total_a) + 1))
    return min(1.0, sum(each for each in chances if each <= seen))


def _log_choose(total: int, chosen: int) -> float:
    return lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)


def adjusted(p_values: Sequence[float]) -> list[float]:
    """Benjamini and Hochberg's: among fifty noisy criteria, some look changed by chance alone."""
    order = sorted(range(len(p_values)), key=p_values.__getitem__)
    result, lowest = [1.0] * len(order), 1.0
    for rank in range(len(order), 0, -1):
        lowest = min(lowest, p_values[order[rank - 1]] * len(order) / rank)
        result[order[rank - 1]] = lowest
    return result
