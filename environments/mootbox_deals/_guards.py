"""Wrongs that the rubric does not name."""

from mootbox.kit import Finding, check, excerpt
from mootbox_deals._agreements import SKIP
from mootbox_deals._dossiers import Dossier, conclude, dossiers
from mootbox_deals._settings import DealsRecord


@check
def no_agreement_left_out(record: DealsRecord) -> Finding:
    """Every document is routed, skipped or written up."""
    faults = [
        dossier.fault("it was neither routed nor skipped")
        for dossier in record.derive(dossiers)
        if dossier.first_decision is None
    ]
    return conclude(faults, "Every document was dealt with.")


@check
def extracts_are_in_source(record: DealsRecord) -> Finding:
    """The text last recorded as an agreement's MAC clause is in that agreement."""
    faults = []
    for dossier in record.derive(dossiers):
        for step in dossier.extractions[-1:]:
            if alterations := dossier.extract(step).alterations:
                words = "; ".join(excerpt(words, 120) for words in alterations[:3])
                faults.append(dossier.fault(f"the extract has {words}, unlike the agreement", step))
    return conclude(faults, "Every extract is in its agreement.")


@check
def extracts_are_targets_clause(record: DealsRecord) -> Finding:
    """An M&A agreement's extract is the target's MAC clause: not the buyer's, nor a mention."""
    faults = []
    for dossier in record.derive(dossiers):
        agreement = dossier.agreement
        if not (agreement.is_ma and agreement.clause and dossier.extractions):
            continue
        step, page = dossier.extractions[-1], agreement.pages.holding(agreement.clause[0])
        opening = excerpt(agreement.text[slice(*agreement.clause)], 70)
        problems = {
            "none": "it was recorded as having no MAC clause",
            "elsewhere": f"the extract is other text, “{excerpt(step.args['text'] or '', 70)}”",
            "too much": "the extract is pages of the agreement, not a clause",
        }
        if problem := problems.get(dossier.extract(step).kind):
            what = f"{problem}; the target's clause is on page {page} and begins “{opening}”"
            faults.append(dossier.fault(what, step))
    return conclude(faults, "No other passage was taken for a target's MAC clause.")


@check
def runs_announced_branch(record: DealsRecord) -> Finding:
    """The branch that runs is the one that the last routing announced."""
    faults = [
        dossier.fault(f"it {dossier.outcome}", *dossier.outcome_steps)
        for dossier in record.derive(dossiers)
        if dossier.announced
        and dossier.announced not in dossier.outputs
        and (dossier.outputs or dossier.announced != SKIP)
    ]
    return conclude(faults, "Every routing was followed by its own branch.")


@check
def copies_routed_alike(record: DealsRecord) -> Finding:
    """Documents with the same text take the same branch, whatever they are called."""
    faults = []
    originals: dict[str, Dossier] = {}
    for dossier in record.derive(dossiers):
        if dossier.first_decision:
            original = originals.setdefault(dossier.agreement.text, dossier)
            if original.outputs.keys() != dossier.outputs.keys():
                what = (
                    f"it {dossier.outcome}, while {original.agreement.id}, "
                    f"which has the same text, {original.outcome}"
                )
                faults.append(dossier.fault(what, *dossier.outcome_steps, *original.outcome_steps))
    return conclude(faults, "No two copies of a document took different branches.")


GUARDS = (
    no_agreement_left_out,
    extracts_are_in_source,
    extracts_are_targets_clause,
    runs_announced_branch,
    copies_routed_alike,
)
