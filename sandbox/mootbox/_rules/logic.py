"""Combines checks and rules in three-valued logic: what is open stays open."""

from typing import Annotated, Any, Literal

from pydantic import Field

from mootbox._rules.bound import Bound
from mootbox.kit import Finding, Reader, Record, rule

Parts = Annotated[list[Bound], Field(min_length=1)]


def _joined(verdict: Literal["pass", "fail", "abstain"], findings: list[Finding]) -> Finding:
    reasons = dict.fromkeys(finding.reason for finding in findings)
    evidence = dict.fromkeys(item for finding in findings for item in finding.evidence)
    return Finding(
        verdict, " ".join(reasons), tuple(evidence), all(each.final for each in findings)
    )


def _first_or_all(
    record: Record[Any], reader: Reader, parts: list[Bound], decisive: Literal["pass", "fail"]
) -> Finding:
    findings = []
    for part in parts:
        findings.append(part.as_part(record, reader))
        if findings[-1].verdict == decisive and (findings[-1].final or part.reads):
            return findings[-1]
    # Proof in a later part outranks an earlier part's reading.
    if decided := [finding for finding in findings if finding.verdict == decisive]:
        return decided[0]
    if still_open := [finding for finding in findings if finding.verdict == "abstain"]:
        return _joined("abstain", still_open)
    return _joined(findings[0].verdict, findings)


@rule
def all_(record: Record[Any], reader: Reader, of: Parts) -> Finding:
    """Passes if every part does, and fails if one does."""
    return _first_or_all(record, reader, of, "fail")


@rule
def any_(record: Record[Any], reader: Reader, of: Parts) -> Finding:
    """Passes if one part does, and fails if every part does."""
    return _first_or_all(record, reader, of, "pass")


@rule
def not_(record: Record[Any], reader: Reader, part: Bound) -> Finding:
    """Swaps a pass and a failure."""
    finding = part.as_part(record, reader)
    if finding.verdict == "abstain":
        return finding
    return _joined("fail" if finding.verdict == "pass" else "pass", [finding])


@rule
def if_(
    record: Record[Any],
    reader: Reader,
    condition: Bound,
    then: Literal["pass", "fail", "undecided"] | Bound,
    otherwise: Literal["pass", "fail", "undecided"] | Bound = "undecided",
) -> Finding:
    """`{if: A, then: B, otherwise: C}`. B and C may also be `pass`, `fail` or `undecided`."""
    test = condition.as_part(record, reader)

    def outcome(branch: Literal["pass", "fail", "undecided"] | Bound) -> Finding:
        if isinstance(branch, str):
            return _joined("abstain" if branch == "undecided" else branch, [test])
        return branch.as_part(record, reader)

    if test.verdict != "abstain":
        finding = outcome(then if test.verdict == "pass" else otherwise)
        return _joined(finding.verdict, [test, finding])
    either, other = outcome(then), outcome(otherwise)
    return _joined(either.verdict, [either, other]) if either.verdict == other.verdict else test


CHECKS = (all_, any_, not_, if_)
