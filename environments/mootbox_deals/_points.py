"""Every check makes one point about each thing in its scope, and its verdict is their worst."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import quote

from mootbox.kit import Evidence, Finding, Span, Step, Truth, counted

PROOF, DOUBT, FAULT = Truth.YES, Truth.UNSURE, Truth.NO
_SPELLED_OUT = 4
_MOST_PROOFS = 50


class Point(NamedTuple):
    truth: Truth
    agreement: str
    what: str
    where: Sequence[Step | Span]

    @property
    def evidence(self) -> list[Evidence]:
        anchor = anchor_of(self.agreement)
        pointers = [Evidence.of(item, anchor) for item in self.where]
        return pointers or [Evidence(quote=self.agreement, anchor=anchor)]


def anchor_of(agreement: str) -> str:
    return f"agreement:{quote(agreement)}"


def conclude(made: Iterable[Point], claim: str, noun: str = "agreement") -> Finding:
    """Fail on any fault and abstain on any doubt. A pass says how much it examined."""
    points = list(made)
    worst = Truth.all(each.truth for each in points)
    if worst is PROOF:
        evidence = (each.evidence[-1] for each in points[:_MOST_PROOFS])
        return Finding.passed(f"{claim}: {counted(len(points), noun)} checked.", *evidence)
    found = list(
        {(each.agreement, each.what): each for each in points if each.truth is worst}.values()
    )
    reason = " ".join(f"{each.agreement}: {each.what}." for each in found[:_SPELLED_OUT])
    if rest := dict.fromkeys(each.agreement for each in found[_SPELLED_OUT:]):
        reason += f" Also: {', '.join(rest)}."
    evidence = (pointer for each in found for pointer in each.evidence)
    return (Finding.failed if worst is FAULT else Finding.abstained)(reason, *evidence)
