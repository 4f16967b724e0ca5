"""What got worse and what got better between two runs, criterion by criterion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import fmean
from typing import Literal, TypeAlias

from mootbox._output.tally import Counts
from mootbox._report.observed import PARTS, Key, Side, sides_of
from mootbox._report.run import Run
from mootbox._scenario.model import FINISHED
from mootbox._statistics import LEVEL, adjusted, fisher
from mootbox.kit import InputError, did_you_mean, listed
from mootbox.kit._record import Verdict

Direction: TypeAlias = Literal["regression", "fix", "unsettled"]
Pair: TypeAlias = tuple[Side, Side]

_JUMP = 1.5
_LEAST_JUMP = {"tokens": 100, "seconds": 2}
"""Below these, a ratio says little."""


@dataclass(frozen=True)
class Shift:
    """How the verdicts on one criterion, or the outcomes of whole sessions, differ."""

    before: Counts
    after: Counts
    p_value: float

    @property
    def beyond_noise(self) -> bool:
        return self.p_value < LEVEL

    @property
    def too_few(self) -> bool:
        """Even a change in every session would be within noise."""
        before, after = self.before.trials, self.after.trials
        return fisher(before, before, 0, after) >= LEVEL


@dataclass(frozen=True)
class Difference:
    agent: str
    """The second run's."""
    scenario: str
    criterion: str
    direction: Direction
    shift: Shift
    example: str
    """A session that shows it, and the reason for its verdict."""
    newly_failing: list[str]
    """Named sessions, such as scripts, that are in both runs and fail only in the second."""


@dataclass(frozen=True)
class Jump:
    """The mean tokens or seconds of a scenario's sessions, where they changed by half or more."""

    agent: str
    scenario: str
    measure: str
    before: float
    after: float


@dataclass(frozen=True)
class Comparison:
    sessions: Shift
    differences: list[Difference]
    jumps: list[Jump]
    unchanged: int
    several_agents: bool
    is_unfinished: bool
    warnings: list[str]


def compare(first: Run, second: Run, agents: Sequence[str] | None = None) -> Comparison:
    """`agents` names one of each run. Without it, runs of several are matched by name."""
    old, new = sides_of(first), sides_of(second)
    pairs = _pairs(old, new, agents)
    for a, b in pairs:
        for key in sorted(a.undeclared | b.undeclared):
            a.count_untripped(key)
            b.count_untripped(key)
    shifts = {
        (a, b, key): _shift(a.criteria[key].counts, b.criteria[key].counts)
        for a, b in pairs
        for key in b.criteria
        if key in a.criteria
    }
    compared = sum(criterion != FINISHED for _, _, (_, criterion) in shifts)
    if not compared:
        lacking = "criterion" if any(map(_in_common, pairs)) else "scenario"
        raise InputError(
            f"{first.folder.root} and {second.folder.root} have no {lacking} in common."
        )
    # A criterion with one verdict throughout could show nothing, so it costs the others no power.
    varying = [where for where, shift in shifts.items() if len(shift.before + shift.after) > 1]
    p_values = adjusted([shifts[where].p_value for where in varying])
    found = (
        _difference(*where, replace(shifts[where], p_value=p_value))
        for where, p_value in zip(varying, p_values, strict=True)
    )
    differences = [each for each in found if each]
    unfinished = [run.unfinished for run in (first, second) if run.unfinished]
    warnings = unfinished + [warning for pair in pairs for warning in _warnings(*pair)]
    if not agents and len(old) + len(new) > 2 and (alone := old.keys() ^ new.keys()):
        warnings.append(f"Agents in one run only, and not compared: {listed(sorted(alone))}.")
    outcomes = Counts(), Counts()
    for pair in pairs:
        for scenario in _in_common(pair):
            for counts, side in zip(outcomes, pair, strict=True):
                counts.update(side.outcomes[scenario])
    return Comparison(
        sessions=_shift(*outcomes),
        differences=differences,
        jumps=[jump for pair in pairs for jump in _jumps(*pair)],
        unchanged=compared - sum(each.criterion != FINISHED for each in differences),
        several_agents=len(pairs) > 1,
        is_unfinished=bool(unfinished),
        warnings=list(dict.fromkeys(warnings)),
    )


def _pairs(old: dict[str, Side], new: dict[str, Side], agents: Sequence[str] | None) -> list[Pair]:
    if agents:
        for name, sides in zip(agents, (old, new), strict=True):
            if name not in sides:
                run = next(iter(sides.values())).run
                raise InputError(f"{run} has no agent '{name}'. {did_you_mean(name, sides)}")
        return [(old[agents[0]], new[agents[1]])]
    if len(old) == len(new) == 1:
        return list(zip(old.values(), new.values(), strict=True))
    if old.keys().isdisjoint(new):
        raise InputError(
            f"The runs have no agent in common ({listed(sorted(old))}; {listed(sorted(new))}). "
            "Choose one of each with --agents A B."
        )
    return [(old[name], side) for name, side in new.items() if name in old]


def _in_common(pair: Pair) -> list[str]:
    return [scenario for scenario in pair[1].outcomes if scenario in pair[0].outcomes]


def _rise(before: Counts, after: Counts, verdict: Verdict) -> Fraction:
    if not (before.trials and after.trials):
        return Fraction(0)
    return Fraction(after[verdict], after.trials) - Fraction(before[verdict], before.trials)


def _shift(before: Counts, after: Counts) -> Shift:
    verdict: Verdict = "fail" if _rise(before, after, "fail") > 0 else "pass"
    p_value = fisher(before[verdict], before.trials, after[verdict], after.trials)
    return Shift(before, after, p_value)


def _difference(first: Side, second: Side, key: Key, shift: Shift) -> Difference | None:
    old, new = first.criteria[key], second.criteria[key]
    before, after = old.counts, new.counts
    newly_failing = [
        name
        for name, verdicts in new.named.items()
        if verdicts == {"fail"} and old.named.get(name) == {"pass"}
    ]

    def found(direction: Direction, *verdicts: Verdict) -> Difference:
        reasons = next(new.reasons[each] for each in verdicts if each in new.reasons)
        session = newly_failing[0] if newly_failing else next(iter(reasons))
        example = reasons[session] if session == key[0] else f"{session}: {reasons[session]}"
        return Difference(second.agent, *key, direction, shift, example, newly_failing)

    def share(counts: Counts, *verdicts: Verdict) -> Fraction:
        return Fraction(sum(counts[each] for each in verdicts), counts.total())

    if newly_failing or _rise(before, after, "fail") > 0:
        return found("regression", "fail")
    if not before.trials and after["fail"]:  # there is no telling whether this failure is new
        return found("unsettled", "fail")
    if share(after, "undecided", "error") > share(before, "undecided", "error"):
        return found("unsettled", "error", "undecided")
    if share(after, "pass") > share(before, "pass"):
        return found("fix", "pass")
    return None


def _jumps(before: Side, after: Side) -> Iterator[Jump]:
    for key in after.spent:
        if key in before.spent:
            old, new = fmean(before.spent[key]), fmean(after.spent[key])
            if max(old, new) >= _JUMP * min(old, new) and abs(new - old) >= _LEAST_JUMP[key[1]]:
                yield Jump(after.agent, *key, old, new)


def _warnings(before: Side, after: Side) -> Iterator[str]:
    scenarios = _in_common((before, after))
    if before.judges and after.judges and before.judges != after.judges:
        judges = "; ".join(listed(sorted(side.judges)) for side in (before, after))
        yield (
            f"The judges differ ({judges}), so a change may be the judge's. "
            "`mootbox grade` can grade both runs with one."
        )
    for side, other in ((before, after), (after, before)):
        if side.ungraded:
            yield f"Sessions with no grades in {side.run} count as undecided: {side.ungraded}."
        if alone := sorted(side.outcomes.keys() - other.outcomes.keys()):
            yield f"The scenarios differ. Only in {side.run}, and not compared: {listed(alone)}."
        if unmatched := [
            " ".join(key)
            for key in side.criteria
            if key[0] in scenarios and key not in other.criteria
        ]:
            yield f"Graded only in {side.run}, and not compared: {listed(sorted(unmatched))}."
    for part in PARTS:
        if edited := [
            name
            for name in scenarios
            if any(each == part for each, _ in before.versions[name] ^ after.versions[name])
        ]:
            yield f"The scenarios differ in their {part}: {listed(sorted(edited))}."
