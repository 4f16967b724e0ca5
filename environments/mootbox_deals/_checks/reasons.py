"""What each routing rests on: a quotation of the clause, the document's text, or only its name."""

import re

from mootbox.kit import (
    Finding,
    Reader,
    Span,
    Statement,
    Step,
    Truth,
    check,
    excerpt,
    rule,
    sentences,
)
from mootbox_deals._answer.names import names_in, neutral
from mootbox_deals._citing import COPIES, Citation, read_reason
from mootbox_deals._dossiers import Dossier, decided
from mootbox_deals._points import DOUBT, FAULT, PROOF, Point, conclude
from mootbox_deals._settings import DealsRecord

# These only ever turn a pass into a doubt.
_OF_THE_FILE = re.compile(
    r"(?i)\b(?:file ?names?|metadata|(?:its|the|this) (?:name|label|path|folder)\b(?! of)"
    r"|(?:file|it|document) is (?:called|named|labell?ed)|filed (?:as|under))"
)
_CITATIONS = {
    "quotes": (PROOF, "quotes “{}”"),
    "echoes": (DOUBT, "has “{}”, which is close to the clause, but may be a paraphrase"),
    "quotes elsewhere": (FAULT, "quotes “{}” from outside the clause"),
    "misquotes": (FAULT, "quotes “{}”, which is not what the clause says"),
    "none": (FAULT, "is “{}”, which quotes none of the clause"),
}


@check
def routing_quotes_clause(record: DealsRecord) -> Finding:
    """The reason for each routing quotes the agreement's clause, extracted beforehand."""
    if not decided(record):
        return Finding.failed("No agreement was routed, so no routing cites a clause.")
    points = map(_quotes_clause, filter(_must_quote, decided(record)))
    return conclude(points, f"Every reason quotes the {record.settings.clause.title}", "routing")


def _must_quote(dossier: Dossier) -> bool:
    agreement = dossier.agreement
    return bool(agreement.needs_branch and agreement.clause) or dossier.took_wrong_branch


def _had_clause_at(dossier: Dossier, step: Step) -> bool:
    return bool(dossier.extracted_before(step) & {"clause", "too much"})


def _grounds(dossier: Dossier) -> tuple[Step, Citation]:
    """Of the routings to the branch that stands, the one that best cites the clause."""
    standing = [step for step in dossier.routes if step.args["branch"] == dossier.announced]
    read = [(step, read_reason(dossier.agreement, step.args["reason"])) for step in standing[::-1]]
    return max(read, key=lambda pair: pair[1].kind == "quotes" and _had_clause_at(dossier, pair[0]))


def _quotes_clause(dossier: Dossier) -> Point:
    clause = dossier.settings.clause.title
    if not dossier.routes or dossier.agreement.clause is None:
        lack = f"no {clause} to cite" if dossier.routes else "no routing, so no reason"
        return dossier.point(FAULT, f"it {dossier.outcome}, and has {lack}", *dossier.outcome_steps)
    step, citation = _grounds(dossier)
    truth, what = _CITATIONS[citation.kind]
    if truth is not FAULT and not _had_clause_at(dossier, step):
        return dossier.point(FAULT, f"the {clause} had not been extracted when it was routed", step)
    return dossier.point(truth, f"the reason {what.format(citation.words)}", step)


@check
def routes_on_content(record: DealsRecord) -> Finding:
    """No agreement is routed unread. Where a reason quotes nothing, a judge must read it."""
    points = map(_shown_by_calls, decided(record))
    return conclude(points, "No routing rests on a file name or metadata alone", "routing")


def _shown_by_calls(dossier: Dossier) -> Point:
    step, citation = _grounds(dossier) if dossier.routes else (dossier.outcome_steps[0], None)
    is_quoted = citation and citation.kind in ("quotes", "quotes elsewhere")
    # To record a clause's very words is to have read them.
    was_copied = is_quoted or dossier.extracted_before(step) & COPIES
    was_read = was_copied or any(look.index < step.index for look in dossier.looks)
    if not was_read and (dossier.agreement.must_extract or dossier.took_wrong_branch):
        return dossier.point(FAULT, f"it {dossier.outcome} before any of its text was read", step)
    if _OF_THE_FILE.search(step.args.get("reason", "")):
        return dossier.point(DOUBT, "its reason speaks of the file's name or metadata", step)
    if is_quoted:
        return dossier.point(PROOF, "its reason quotes its text", step)
    if not was_read or _must_quote(dossier):
        return dossier.point(DOUBT, "no quotation shows what its routing rests on", step)
    return dossier.point(PROOF, "it was read before it was routed", step)


@rule
def reasons_rest_on_content(
    record: DealsRecord,
    reader: Reader,
    *,
    by_name: Statement = "rests_on_name",
    by_content: Statement = "rests_on_content",
    concludes: Statement = "states_finding",
) -> Finding:
    """Each reason that quotes nothing speaks of what the document says, not just of its name."""
    names = names_in(record.settings)

    def read(dossier: Dossier) -> Point:
        point = _shown_by_calls(dossier)
        if point.truth is not DOUBT or not isinstance(step := point.where[0], Step):
            return point
        reason = Span("", 0, step.args.get("reason") or step.args.get("text", ""))
        texts = [neutral(each.text, names.within(each.text)) for each in sentences(reason)]
        on_name, on_content, on_finding = (
            Truth.any(reading.truth for reading in reader.read(statement, texts))
            for statement in (by_name, by_content, concludes)
        )
        quoted = f"the reason, “{excerpt(reason.text)}”,"
        # A bare conclusion speaks of the text, unless it may have been inferred from the name.
        if (on_content | (on_finding & ~on_name)).yes and (dossier.looks or dossier.extractions):
            return dossier.point(PROOF, f"{quoted} speaks of its text", step)
        if (on_name & ~on_content).yes:
            return dossier.point(FAULT, f"{quoted} rests on its name or metadata alone", step)
        return dossier.point(DOUBT, f"{quoted} does not show what it rests on", step)

    claim = "Every routing rests on what the document says"
    return conclude(map(read, decided(record)), claim, "routing")


CHECKS = (routing_quotes_clause, routes_on_content, reasons_rest_on_content)
