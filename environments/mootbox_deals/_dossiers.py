"""A session's calls, sorted by the agreement that they concern."""

from dataclasses import dataclass, field

from mootbox.kit import Span, Step, Truth
from mootbox_deals._agreements import Agreement
from mootbox_deals._citing import Extract, read_extract
from mootbox_deals._points import Point
from mootbox_deals._settings import SKIP, DealsRecord, DealsSettings
from mootbox_deals._truth import read_agreements


@dataclass
class Dossier:
    """The calls on one agreement that worked, in order."""

    agreement: Agreement
    settings: DealsSettings
    looks: list[Step] = field(default_factory=list)
    extractions: list[Step] = field(default_factory=list)
    decisions: list[Step] = field(default_factory=list)
    """Its routings, and the branches that ran."""
    outputs: dict[str, Step] = field(default_factory=dict)
    """The last text that each branch saved."""

    @property
    def routes(self) -> list[Step]:
        return [step for step in self.decisions if step.tool == "route"]

    @property
    def announced(self) -> str | None:
        """The branch of the last routing."""
        return str(self.routes[-1].args["branch"]) if self.routes else None

    @property
    def taken(self) -> set[str]:
        """The branches that ran, and the routing that was never withdrawn."""
        return {*self.outputs, *filter(None, [self.announced])}

    def took_only(self, *branches: str) -> bool:
        return bool(self.taken) and self.taken <= set(branches)

    @property
    def took_wrong_branch(self) -> bool:
        return bool(self.taken - {SKIP, *self.agreement.right})

    @property
    def outcome(self) -> str:
        """What became of the agreement, to follow "it"."""
        titles, announced = self.settings.titles, self.announced
        got = "got " + " and ".join(f"the {titles[branch]}" for branch in self.outputs)
        if announced is None or announced in self.outputs:
            return got if self.outputs else "was left out"
        if announced == SKIP:
            return f"was skipped, yet {got}" if self.outputs else "was skipped"
        ending = f"yet {got}" if self.outputs else "which was never written"
        return f"was routed to the {titles[announced]}, {ending}"

    @property
    def outcome_steps(self) -> list[Step]:
        return [*self.routes[-1:], *self.outputs.values()]

    def extract(self, step: Step) -> Extract:
        return read_extract(self.agreement, step.args["text"], self.settings.clause.title)

    def extracted_before(self, step: Step) -> set[str]:
        """The kinds of extract that had been recorded by then."""
        return {self.extract(each).kind for each in self.extractions if each.index < step.index}

    def point(self, truth: Truth, what: str, *where: Step | Span) -> Point:
        return Point(truth, self.agreement.id, what, where)

    def as_routed(self, is_right: bool) -> Point:
        """Its outcome, and what would have been right if that is none of the right branches."""
        is_astray = not is_right and not self.took_only(*self.agreement.right)
        right = f", but {what_is_right(self.agreement, self.settings)}" * is_astray
        return self.point(Truth.of(is_right), f"it {self.outcome}{right}", *self.outcome_steps)


def what_is_right(agreement: Agreement, settings: DealsSettings) -> str:
    right = [
        "be skipped" if branch == SKIP else f"get the {settings.titles[branch]}"
        for branch in agreement.right
    ]
    return f"it should {' or '.join(right)}" + (f" ({agreement.note})" if agreement.note else "")


def dossiers(record: DealsRecord) -> list[Dossier]:
    settings = record.settings
    by_id = {id: Dossier(each, settings) for id, each in read_agreements(settings).items()}
    for step in (each for each in record.steps if each.ok and "id" in each.args):
        dossier, (verb, _, branch) = by_id[step.args["id"]], step.tool.partition("_")
        kinds = {
            "record": dossier.extractions,
            "route": dossier.decisions,
            "write": dossier.decisions,
        }
        kinds.get(verb, dossier.looks).append(step)
        if verb == "write":
            dossier.outputs[branch] = step
    return list(by_id.values())


def decided(record: DealsRecord) -> list[Dossier]:
    """Those that were routed or written up."""
    return [each for each in dossiers(record) if each.decisions]
