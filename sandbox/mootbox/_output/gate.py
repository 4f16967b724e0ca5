"""`--min-pass-rate`: a gate for agents that are right most of the time."""

from dataclasses import dataclass
from fractions import Fraction

from mootbox._output.tally import Counts
from mootbox.kit._record import Verdict


@dataclass(frozen=True)
class Gate:
    least: Fraction = Fraction(1)

    def verdict(self, counts: Counts) -> Verdict:
        """Undecided never counts as passed, and an error might have been a failure."""
        if not counts or counts["pass"] < self.least * counts.trials:
            return "fail" if counts["fail"] else "error" if counts["error"] else "undecided"
        return "error" if counts["error"] else "pass"

    def explain(self, counts: Counts) -> str:
        is_reached = counts.trials and counts["pass"] >= self.least * counts.trials
        others = "".join(f", {counts[v]} {v}" for v in ("undecided", "error") if counts[v])
        relation = "reaches" if is_reached else "is below"
        return f"{counts['pass']} of {counts.trials} passed{others}, which {relation} {self}"

    def __str__(self) -> str:
        return f"{float(self.least * 100):g}%"
