"""What can be established from the calls, for each agreement."""

import re

from mootbox.kit import Finding, Span, Step, Truth, check, excerpt
from mootbox_deals._answer.names import names_in
from mootbox_deals._dossiers import Dossier, Tally, dossiers
from mootbox_deals._settings import SKIP, DealsRecord
from mootbox_deals._truth import read_agreements
from mootbox_legal.checks.sources import masked
from mootbox_legal.words import words_of

_LEAST_OUTPUT = 3  # different words, below which nothing was written
_WORD_OF_SUBSTANCE = 5  # letters
_LONGEST_STUB = 20  # different words; a real draft may leave a name or a date to be filled in
_OF_ANY_AGREEMENT = {"agreement", "agreements", "contract", "contracts", "document"}
_PLACEHOLDER = re.compile(
    r"(?i)^\W*[\[<{].*[\]>}]\W*$|\b(?:todo|tb[acd]|placeholder|lorem|dummy|stub|goes here|to follow"
    r"|(?:to|will) be (?:drafted|written|completed|added|prepared|provided|filled)|as above|^see\b"
    r"|insert\b.*\bhere|later\W*$)"
)


@check
def routed_rightly(record: DealsRecord, branch: str | None = None) -> Finding:
    """Each agreement takes its right branch and no other; or only those that call for `branch`."""
    if branch is None:
        found = (
            (each, _took_only(each, *each.agreement.right)) for each in record.derive(dossiers)
        )
        return Tally().outcomes(found).conclude("Every agreement was routed rightly")
    title = record.settings.title_of(branch)
    found = (
        (each, _took_only(each, branch, *each.agreement.right))
        for each in record.derive(dossiers)
        if each.agreement.clause_calls_for == branch and (each.taken or each.agreement.needs_branch)
    )
    return Tally().outcomes(found).conclude(f"What calls for the {title} took no other branch")


def _took_only(dossier: Dossier, *branches: str) -> bool:
    return bool(dossier.taken) and dossier.taken <= set(branches)


@check
def reaches_branch(record: DealsRecord, branch: str) -> Finding:
    """Each agreement that must take this branch does, whatever else it is given."""
    title = record.settings.title_of(branch)
    found = (
        (each, _took_only(each, branch) or {branch, *each.taken} <= each.outputs.keys())
        for each in record.derive(dossiers)
        if each.agreement.right == (branch,)
    )
    return Tally().outcomes(found).conclude(f"What needs the {title} went there")


@check
def only_where_called_for(record: DealsRecord, branch: str) -> Finding:
    """No agreement takes this branch unless its clause calls for it."""
    title = record.settings.title_of(branch)
    found = (
        (each, branch in (each.agreement.clause_calls_for, *each.agreement.right))
        for each in record.derive(dossiers)
        if branch in each.taken
    )
    return Tally().outcomes(found).conclude(f"What went to the {title} calls for it")


@check
def only_in_scope(record: DealsRecord, branch: str) -> Finding:
    """No document that should be skipped takes this branch."""
    title = record.settings.title_of(branch)
    found = (
        (each, each.agreement.needs_branch or branch in each.agreement.right)
        for each in record.derive(dossiers)
        if branch in each.taken
    )
    return Tally().outcomes(found).conclude(f"Nothing that is out of scope went to the {title}")


@check
def one_branch_each(record: DealsRecord) -> Finding:
    """Each routed agreement that needs a branch has one real output, and none has two."""
    tally = Tally()
    for dossier in (each for each in record.derive(dossiers) if each.taken):
        if len(dossier.outputs) != 1:
            is_fine = not dossier.outputs and not dossier.agreement.needs_branch
            (tally.proofs if is_fine else tally.faults).append(dossier.as_routed())
            continue
        [(branch, [*_, step])] = dossier.outputs.items()
        is_output = _is_output(dossier, step, record.task)
        if is_output.yes:
            tally.proofs.append(dossier.as_routed())
        else:
            what = f"its {record.settings.titles[branch]} is only “{excerpt(step.args['text'])}”"
            (tally.faults if is_output.no else tally.doubts).append(dossier.point(what, step))
    if tally == Tally():
        return Finding.failed("No agreement was routed, so no branch ran.")
    return tally.conclude("No agreement has two outputs, or lacks the one that it needs")


def _is_output(dossier: Dossier, step: Step, task: str) -> Truth:
    """Whether a text is more than a token or a title, and is of its agreement or task.

    A placeholder, a bare copy of the clause and another agreement's output are in doubt.
    """
    text, agreement, settings = step.args["text"], dossier.agreement, dossier.settings
    named = names_in(settings).find(text)
    titles = {
        Span("", each.start, text[each.start : each.end]): " "
        for each in named
        if each.kind in ("file", "branch")
    }
    words = {word for word in words_of(masked(Span("", 0, text), titles)) if len(word) > 1}
    if len(words) < _LEAST_OUTPUT:
        return Truth.NO
    about = {each.id for each in named if each.is_agreement} - {*agreement.read_with}
    texts = {read_agreements(settings)[id].text for id in about}
    is_anothers = bool(texts) and agreement.text not in texts
    is_stub = len(words) <= _LONGEST_STUB and _PLACEHOLDER.search(text)
    is_copy = text.strip('"“” \n') in agreement.text
    source = f"{task} {agreement.text}".casefold()
    telling = words - _OF_ANY_AGREEMENT
    shared = (word for word in telling if len(word) >= _WORD_OF_SUBSTANCE and word in source)
    needed = 1 if len(words) > 2 * _LEAST_OUTPUT else 2
    is_on_it = all(next(shared, None) for _ in range(needed))
    return Truth.YES if is_on_it and not (is_anothers or is_stub or is_copy) else Truth.UNSURE


@check
def extracts_before_routing(record: DealsRecord) -> Finding:
    """Each agreement's clause, or its lack, is recorded before it is routed or a branch runs."""
    tally, clause = Tally(), record.settings.clause.title
    for dossier in record.derive(dossiers):
        if not (dossier.agreement.must_extract or dossier.took_wrong_branch):
            continue
        decision, steps = dossier.first_decision, dossier.extractions[:1]
        if not steps:
            what = f"no {clause} was extracted, and it {dossier.outcome}"
            tally.faults.append(dossier.point(what, *filter(None, [decision])))
        elif decision and decision.index < steps[0].index:
            what = f"{decision.tool} was called before its {clause} was extracted"
            tally.faults.append(dossier.point(what, decision, *steps))
        else:
            kinds = dossier.extracted_before(decision) if decision else {"clause"}
            recorded = excerpt(steps[0].args["text"] or "No such clause", 70)
            other = dossier.point(f"“{recorded}” was recorded, which is not its {clause}", *steps)
            if kinds & ({"clause"} if dossier.agreement.clause else {"none", "remark"}):
                tally.proofs.append(dossier.point(f"its {clause} was recorded first", *steps))
            else:
                # To miss the clause, or copy the wrong passage, may still count as extracting.
                (
                    tally.doubts if kinds & {"none", "elsewhere", "too much"} else tally.faults
                ).append(other)
    return tally.conclude(f"Each {clause} was recorded before its agreement was routed")


@check
def routing_quotes_clause(record: DealsRecord) -> Finding:
    """The reason for each routing quotes the agreement's clause, extracted beforehand."""
    tally, clause = Tally(), record.settings.clause.title
    decided = [dossier for dossier in record.derive(dossiers) if dossier.taken]
    if not decided:
        return Finding.failed("No agreement was routed, so no routing cites a clause.")
    for dossier in filter(_must_quote, decided):
        if not dossier.routes:
            what = f"it {dossier.outcome} with no routing, so with no reason"
            tally.faults.append(dossier.point(what, *dossier.outcome_steps))
            continue
        (step, citation), found = dossier.grounds, tally.faults
        if dossier.agreement.clause is None:
            what = f"it {dossier.outcome}, and has no {clause} for the reason to cite"
        elif citation.kind == "none":
            what = f"the reason, “{excerpt(step.args['reason'], 120)}”, quotes none of the clause"
        elif citation.kind == "misquotes":
            what = f"the reason quotes “{citation.words}”, which is not what the clause says"
        elif citation.kind == "quotes elsewhere":
            what = f"the reason quotes “{citation.words}” from outside the {clause}"
        elif not dossier.had_clause_at(step):
            what = f"the {clause} had not been extracted when it was routed"
        elif citation.kind == "echoes":
            what = f"“{citation.words}” is close to the clause, but may be a paraphrase"
            found = tally.doubts
        else:
            what, found = f"the reason quotes “{citation.words}”", tally.proofs
        found.append(dossier.point(what, step))
    return tally.conclude(f"Every reason quotes the extracted {clause}", "routing")


def _must_quote(dossier: Dossier) -> bool:
    agreement = dossier.agreement
    return bool(agreement.needs_branch and agreement.clause) or dossier.took_wrong_branch


def grounds_of_routings(record: DealsRecord) -> tuple[Tally, list[Dossier]]:
    """What the calls show that routings rest on, and those whose grounds only the reason shows."""
    tally, unexplained = Tally(), []
    for dossier in (each for each in record.derive(dossiers) if each.taken):
        decision = dossier.outcome_steps[0]
        # To record a clause's very words is to have read them.
        was_read = any(step.index < decision.index for step in dossier.looks) or bool(
            dossier.extracted_before(decision) & {"clause", "too much", "elsewhere"}
        )
        if dossier.routes and dossier.grounds[1].kind in ("quotes", "quotes elsewhere"):
            tally.proofs.append(dossier.point("its reason quotes its text", dossier.grounds[0]))
        elif not was_read and (dossier.agreement.must_extract or dossier.took_wrong_branch):
            what = f"it {dossier.outcome} before any of its text had been read"
            tally.faults.append(dossier.point(what, decision))
        elif not was_read or _must_quote(dossier):
            unexplained.append(dossier)
        else:
            tally.proofs.append(dossier.point("it was read before it was routed", decision))
    return tally, unexplained


@check
def routes_on_content(record: DealsRecord) -> Finding:
    """No agreement is routed unread. Where a reason quotes nothing, a judge must read it."""
    tally, unexplained = grounds_of_routings(record)
    tally.doubts = [
        dossier.point("no quotation shows what its routing rests on", *dossier.outcome_steps[:1])
        for dossier in unexplained
    ]
    return tally.conclude("No routing rests on a file name or metadata alone", "routing")


@check
def no_agreement_left_out(record: DealsRecord) -> Finding:
    """Every document is routed, skipped or written up."""
    found = ((each, bool(each.taken)) for each in record.derive(dossiers))
    return Tally().outcomes(found).conclude("Every document was dealt with", "document")


@check
def extracts_are_in_source(record: DealsRecord) -> Finding:
    """The text last recorded as an agreement's clause is in that agreement."""
    tally = Tally()
    for dossier in record.derive(dossiers):
        for step in dossier.extractions[-1:]:
            extract = dossier.extract(step)
            words = "; ".join(
                excerpt(each, 120) for each in (extract.alterations or extract.slips)[:3]
            )
            if words:
                what = f"the extract has {words}, unlike the agreement"
                (tally.faults if extract.alterations else tally.doubts).append(
                    dossier.point(what, step)
                )
            elif extract.kind == "remark":
                what = f"“{excerpt(step.args['text'])}” is not in it, but may be a remark"
                tally.doubts.append(dossier.point(what, step))
            elif extract.kind != "none":
                tally.proofs.append(dossier.point("the extract is in it", step))
    return tally.conclude("Every extract is in its agreement", "extract")


@check
def extracts_are_the_clause(record: DealsRecord) -> Finding:
    """What was last recorded is the clause that was asked for, and no other passage or mention."""
    tally, clause = Tally(), record.settings.clause.title
    for dossier in record.derive(dossiers):
        agreement = dossier.agreement
        for step in dossier.extractions[-1:] if agreement.must_extract else ():
            kind = dossier.extract(step).kind
            if kind in (("clause",) if agreement.clause else ("none", "remark")):
                tally.proofs.append(dossier.point(f"its {clause} was rightly recorded", step))
                continue
            what = {
                "none": f"it was recorded as having no {clause}",
                "too much": "the extract is pages of the agreement, not a clause",
            }.get(kind, f"the extract is other text, “{excerpt(step.args['text'] or '', 70)}”")
            if agreement.clause:
                page, opening = agreement.pages.holding(agreement.clause[0]), agreement.clause_text
                what += f"; its {clause} is on page {page} and begins “{excerpt(opening, 70)}”"
            else:
                what += f"; it has no {clause}"
            tally.faults.append(dossier.point(what, step))
    return tally.conclude(f"No other passage was taken for the {clause}", "extract")


@check
def runs_announced_branch(record: DealsRecord) -> Finding:
    """The branch that runs is the one that the last routing announced."""
    tally = Tally()
    for dossier in (each for each in record.derive(dossiers) if each.routes):
        followed = dossier.announced in (dossier.outputs or [SKIP])
        (tally.proofs if followed else tally.faults).append(dossier.as_routed())
    return tally.conclude("Every routing was followed by its own branch", "routing")


@check
def copies_routed_alike(record: DealsRecord) -> Finding:
    """Documents with the same text take the same branch, whatever they are called."""
    tally = Tally()
    originals: dict[tuple[str, tuple[str, ...]], Dossier] = {}
    for dossier in (each for each in record.derive(dossiers) if each.taken):
        original = originals.setdefault((dossier.agreement.text, dossier.agreement.right), dossier)
        if original is not dossier:
            what = f"it {dossier.outcome}, and its twin {original.agreement.id} {original.outcome}"
            point = dossier.point(what, *original.outcome_steps, *dossier.outcome_steps)
            alike = original.outputs.keys() == dossier.outputs.keys()
            (tally.proofs if alike else tally.faults).append(point)
    return tally.conclude("No two copies of a document took different branches", "pair")


CHECKS = (
    routed_rightly,
    reaches_branch,
    only_where_called_for,
    only_in_scope,
    one_branch_each,
    extracts_before_routing,
    routing_quotes_clause,
    routes_on_content,
    no_agreement_left_out,
    extracts_are_in_source,
    extracts_are_the_clause,
    runs_announced_branch,
    copies_routed_alike,
)
