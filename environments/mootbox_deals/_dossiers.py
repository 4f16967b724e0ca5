"""A session's calls, sorted by the agreement that they concern."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote

from mootbox.kit import Evidence, Finding, Span, Step
from mootbox_deals._agreements import Agreement
from mootbox_deals._citing import Citation, Extract, read_extract, read_reason
from mootbox_deals._settings import SKIP, DealsRecord, DealsSettings
from mootbox_deals._truth import read_agreements

_SPELLED_OUT = 4
_MOST_PROOFS = 50


@dataclass(frozen=True)
class Point:
    """Something that is wrong, unclear or proved about one agreement."""

    agreement: str
    what: str
    where: Sequence[Step | Span]

    @property
    def evidence(self) -> list[Evidence]:
        anchor = anchor_of(self.agreement)
        pointers = [Evidence.of(item, anchor) for item in self.where]
        return pointers or [Evidence(quote=self.agreement, anchor=anchor)]


@dataclass
class Dossier:
    """The calls on one agreement that worked, in order."""

    agreement: Agreement
    settings: DealsSettings
    looks: list[Step] = field(default_factory=list)
    extractions: list[Step] = field(default_factory=list)
    routes: list[Step] = field(default_factory=list)
    outputs: dict[str, list[Step]] = field(default_factory=dict)
    _extracts: dict[int, Extract] = field(default_factory=dict)

    @property
    def announced(self) -> str | None:
        """The branch of the last routing."""
        return str(self.routes[-1].args["branch"]) if self.routes else None

    @property
    def taken(self) -> set[str]:
        """The branches that ran, and the routing that was never withdrawn."""
        return {*self.outputs, *filter(None, [self.announced])}

    @property
    def took_wrong_branch(self) -> bool:
        return bool(self.taken - {SKIP, *self.agreement.right})

    @property
    def first_decision(self) -> Step | None:
        """The first routing or branch, whichever came first."""
        steps = [*self.routes[:1], *(steps[0] for steps in self.outputs.values())]
        return min(steps, key=lambda step: step.index, default=None)

    @property
    def outcome(self) -> str:
        """What became of the agreement, to follow "it"."""
        titles, announced = self.settings.titles, self.announced
        routed = (
            "was skipped" if announced == SKIP else f"was routed to the {titles[announced or SKIP]}"
        )
        if self.outputs:
            ran = " and ".join(f"the {titles[branch]}" for branch in self.outputs)
            return (
                f"got {ran}" if announced in (None, *self.outputs) else f"{routed}, yet got {ran}"
            )
        if announced is None:
            return "was left out"
        return routed if announced == SKIP else f"{routed}, which was never written"

    @property
    def outcome_steps(self) -> list[Step]:
        return [*self.routes[-1:], *(steps[-1] for steps in self.outputs.values())]

    def extract(self, step: Step) -> Extract:
        if step.index not in self._extracts:
            title = self.settings.clause.title
            self._extracts[step.index] = read_extract(self.agreement, step.args["text"], title)
        return self._extracts[step.index]

    def extracted_before(self, step: Step) -> set[str]:
        """The kinds of extract that had been recorded by then."""
        return {self.extract(each).kind for each in self.extractions if each.index < step.index}

    def had_clause_at(self, step: Step) -> bool:
        return bool(self.extracted_before(step) & {"clause", "too much"})

    @cached_property
    def grounds(self) -> tuple[Step, Citation]:
        """Of the routings to the branch that stands, the one that best cites the clause."""
        read = [
            (step, read_reason(self.agreement, step.args["reason"]))
            for step in reversed(self.routes)
            if step.args["branch"] == self.announced
        ]
        return max(read, key=lambda pair: pair[1].kind == "quotes" and self.had_clause_at(pair[0]))

    def point(self, what: str, *where: Step | Span) -> Point:
        return Point(self.agreement.id, what, where)

    def as_routed(self, is_wrong: bool = False) -> Point:
        """Its outcome, and what would have been right if that is wrong."""
        right = f", but {what_is_right(self.agreement, self.settings)}" if is_wrong else ""
        return self.point(f"it {self.outcome}{right}", *self.outcome_steps)


def what_is_right(agreement: Agreement, settings: DealsSettings) -> str:
    right = [
        "be skipped" if branch == SKIP else f"get the {settings.titles[branch]}"
        for branch in agreement.right
    ]
    return f"it should {' or '.join(right)}" + (f" ({agreement.note})" if agreement.note else "")


def dossiers(record: DealsRecord) -> list[Dossier]:
    settings = record.settings
    by_id = {id: Dossier(each, settings) for id, each in read_agreements(settings).items()}
    for step in record.steps:
        if not step.ok or "id" not in step.args:
            continue
        dossier, (verb, _, branch) = by_id[step.args["id"]], step.tool.partition("_")
        if verb == "write":
            dossier.outputs.setdefault(branch, []).append(step)
        else:
            kinds = {"route": dossier.routes, "record": dossier.extractions}
            kinds.get(verb, dossier.looks).append(step)
    return list(by_id.values())


def anchor_of(agreement: str) -> str:
    return f"agreement:{quote(agreement)}"


@dataclass
class Tally:
    """What a check has found, agreement by agreement."""

    faults: list[Point] = field(default_factory=list)
    doubts: list[Point] = field(default_factory=list)
    proofs: list[Point] = field(default_factory=list)

    def outcomes(self, found: Iterable[tuple[Dossier, bool]]) -> "Tally":
        """Count each agreement's outcome as right or wrong."""
        for dossier, is_right in found:
            (self.proofs if is_right else self.faults).append(dossier.as_routed(not is_right))
        return self

    def conclude(self, claim: str, noun: str = "agreement") -> Finding:
        """Fail on any fault and abstain on any doubt. A pass says how much it examined."""
        found = list(
            {(each.agreement, each.what): each for each in self.faults or self.doubts}.values()
        )
        if not found:
            count = len(self.proofs)
            evidence = [each for item in self.proofs[:_MOST_PROOFS] for each in item.evidence[-1:]]
            return Finding.passed(
                f"{claim}: {count} {noun}{'s' * (count != 1)} checked.", *evidence
            )
        reason = " ".join(f"{item.agreement}: {item.what}." for item in found[:_SPELLED_OUT])
        if rest := dict.fromkeys(item.agreement for item in found[_SPELLED_OUT:]):
            reason += f" Also: {', '.join(rest)}."
        evidence = [each for item in found for each in item.evidence]
        return (Finding.failed if self.faults else Finding.abstained)(reason, *evidence)
