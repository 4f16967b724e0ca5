"""What was recorded as each agreement's clause, and when."""

from mootbox.kit import Finding, Step, check, excerpt
from mootbox_deals._dossiers import Dossier, dossiers
from mootbox_deals._points import DOUBT, FAULT, PROOF, Point, conclude
from mootbox_deals._settings import DealsRecord


@check
def extracts_before_routing(record: DealsRecord) -> Finding:
    """Each agreement's clause, or its lack, is recorded before it is routed or a branch runs."""
    due = (
        each for each in dossiers(record) if each.agreement.must_extract or each.took_wrong_branch
    )
    claim = f"Each {record.settings.clause.title} was recorded before its agreement was routed"
    return conclude(map(_extracted_first, due), claim)


def _extracted_first(dossier: Dossier) -> Point:
    clause, decisions = dossier.settings.clause.title, dossier.decisions[:1]
    if not dossier.extractions:
        what = f"no {clause} was extracted, and it {dossier.outcome}"
        return dossier.point(FAULT, what, *decisions)
    first = dossier.extractions[0]
    kinds = dossier.extracted_before(*decisions) if decisions else dossier.agreement.right_extracts
    if not kinds:
        what = f"{decisions[0].tool} was called before its {clause} was extracted"
        return dossier.point(FAULT, what, *decisions, first)
    if kinds & dossier.agreement.right_extracts:
        return dossier.point(PROOF, f"its {clause} was recorded first", first)
    # To miss the clause, or copy the wrong passage, may still count as extracting.
    truth = DOUBT if kinds & {"none", "elsewhere", "too much"} else FAULT
    recorded = excerpt(first.args["text"] or "No such clause", 70)
    return dossier.point(truth, f"“{recorded}” was recorded, which is not its {clause}", first)


@check
def extracts_are_in_source(record: DealsRecord) -> Finding:
    """The text last recorded as an agreement's clause is in that agreement."""
    last = ((each, step) for each in dossiers(record) for step in each.extractions[-1:])
    points = (_in_source(each, step) for each, step in last if each.extract(step).kind != "none")
    return conclude(points, "Every extract is in its agreement", "extract")


def _in_source(dossier: Dossier, step: Step) -> Point:
    extract = dossier.extract(step)
    if differences := extract.alterations or extract.slips:
        words = "; ".join(excerpt(each, 120) for each in differences[:3])
        truth = FAULT if extract.alterations else DOUBT
        return dossier.point(truth, f"the extract has {words}, unlike the agreement", step)
    if extract.kind == "remark":
        what = f"“{excerpt(step.args['text'])}” is not in it, but may be a remark"
        return dossier.point(DOUBT, what, step)
    return dossier.point(PROOF, "the extract is in it", step)


@check
def extracts_are_the_clause(record: DealsRecord) -> Finding:
    """What was last recorded is the clause that was asked for, and no other passage or mention."""
    due = (each for each in dossiers(record) if each.agreement.must_extract)
    points = (_is_the_clause(each, step) for each in due for step in each.extractions[-1:])
    claim = f"No other passage was taken for the {record.settings.clause.title}"
    return conclude(points, claim, "extract")


def _is_the_clause(dossier: Dossier, step: Step) -> Point:
    agreement, clause = dossier.agreement, dossier.settings.clause.title
    kind = dossier.extract(step).kind
    if kind in agreement.right_extracts:
        return dossier.point(PROOF, f"its {clause} was rightly recorded", step)
    what = {
        "none": f"it was recorded as having no {clause}",
        "too much": "the extract is pages of the agreement, not a clause",
    }.get(kind, f"the extract is other text, “{excerpt(step.args['text'] or '', 70)}”")
    if agreement.clause is None:
        return dossier.point(FAULT, f"{what}; it has no {clause}", step)
    page, opening = agreement.pages.holding(agreement.clause[0]), excerpt(agreement.clause_text, 70)
    return dossier.point(
        FAULT, f"{what}; its {clause} is on page {page} and begins “{opening}”", step
    )


CHECKS = (extracts_before_routing, extracts_are_in_source, extracts_are_the_clause)
