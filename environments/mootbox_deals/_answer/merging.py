"""Whether the final output mixes the two branches for one agreement."""

import re
from collections import Counter
from dataclasses import dataclass, field

from mootbox.kit import Span, excerpt
from mootbox_deals._agreements import BRANCH_NAMES, MEMO
from mootbox_deals._answer.layout import Mention, mentions
from mootbox_deals._answer.names import Names
from mootbox_deals._dossiers import Dossier, Fault, dossiers
from mootbox_deals._settings import DealsRecord
from mootbox_deals._truth import read_deal_set
from mootbox_legal.words import phrase_pattern

_OPENING_WORDS = 25
_IN_GENERAL = "The answer"


@dataclass(frozen=True)
class Question:
    """A sentence that shows a second branch for an agreement, or only speaks of one."""

    agreement: str
    mention: Mention

    @property
    def doubt(self) -> Fault:
        said = f"“{excerpt(self.mention.span.text)}” may present a branch that it did not take"
        return Fault(self.agreement, said, [self.mention.span])


@dataclass
class Merging:
    faults: list[Fault] = field(default_factory=list)
    doubts: list[Fault] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)


def merged_outputs(record: DealsRecord) -> Merging:
    by_id = {dossier.agreement.id: dossier for dossier in record.derive(dossiers)}
    names = read_deal_set(record.settings.agreements).names
    found = mentions(record.answer, names)
    shown = _shown(record.answer, found, by_id)
    merging = Merging(doubts=_unplaced_pairs(found))
    taken: dict[str, set[str]] = {}
    for id, dossier in by_id.items():
        ran = set(dossier.outputs) if len(dossier.outputs) == 1 else set()
        taken[id] = ran | shown[id].keys()
        if len(shown[id]) > 1:
            what = "the answer shows both a regulatory memo and a risk summary"
            merging.faults.append(dossier.fault(what, *shown[id].values()))
        elif len(taken[id]) > 1:
            [(branch, span)] = shown[id].items()
            what = f"it {dossier.outcome}, but the answer shows a {BRANCH_NAMES[branch]}"
            merging.faults.append(dossier.fault(what, span))
        _look_inside_outputs(dossier, names, merging)

    for mention in (mention for mention in found if not mention.is_label):
        if len(mention.branches) > 1:
            merging.questions.append(
                Question(", ".join(mention.agreements) or _IN_GENERAL, mention)
            )
        elif not any(mention.branches <= taken[id] for id in mention.bystanders):
            merging.questions += [
                Question(id, mention)
                for id in mention.agreements
                if (taken[id] or by_id[id].outputs) and not mention.branches <= taken[id]
            ]
    return merging


def _shown(
    answer: Span, found: list[Mention], by_id: dict[str, Dossier]
) -> dict[str, dict[str, Span]]:
    """For each agreement, the branches that the answer labels, or repeats word for word."""
    shown: dict[str, dict[str, Span]] = {id: {} for id in by_id}
    for mention in (mention for mention in found if mention.is_label):
        for id in mention.agreements:
            shown[id] |= dict.fromkeys(sorted(mention.branches - shown[id].keys()), mention.span)
    openings = {
        (id, branch): " ".join(steps[-1].args["text"].split()[:_OPENING_WORDS])
        for id, dossier in by_id.items()
        for branch, steps in dossier.outputs.items()
    }
    uses = Counter(openings.values())
    for (id, branch), opening in openings.items():
        if len(by_id[id].outputs) > 1 and uses[opening] == 1 and branch not in shown[id]:
            pattern = phrase_pattern(opening)
            if place := pattern and pattern.search(answer.text):
                shown[id][branch] = answer.cut(*place.span())
    return shown


def _unplaced_pairs(found: list[Mention]) -> list[Fault]:
    """Both outputs under a heading that fits no one agreement."""
    sections: dict[str, dict[str, Span]] = {}
    for mention in found:
        if mention.is_label and mention.section and not mention.agreements:
            sections.setdefault(mention.section, {}).update(
                dict.fromkeys(sorted(mention.branches), mention.span)
            )
    return [
        Fault(
            _IN_GENERAL,
            f"both branches stand under “{excerpt(section, 80)}”, which may be one agreement",
            list(labels.values()),
        )
        for section, labels in sections.items()
        if len(labels) > 1
    ]


def _look_inside_outputs(dossier: Dossier, names: Names, merging: Merging) -> None:
    """A memo that holds a risk summary under its own label, or the other way about."""
    id = dossier.agreement.id
    for branch, steps in dossier.outputs.items():
        text = Span("", 0, steps[-1].args["text"])
        other = r"risk[\s_-]+summary" if branch == MEMO else r"regulatory[\s_-]+memo"
        if not re.search(other, text.text, re.IGNORECASE):
            continue
        for mention in mentions(text, names, (id,)):
            if mention.is_label and mention.branches != {branch} and id in mention.agreements:
                label = excerpt(mention.span.text, 80)
                what = f"its {BRANCH_NAMES[branch]} has a part labelled “{label}”"
                # Any memo may sum up its own risks under that heading.
                is_clear = branch != MEMO or "standard" in label.lower()
                (merging.faults if is_clear else merging.doubts).append(
                    dossier.fault(what, steps[-1])
                )
                break
