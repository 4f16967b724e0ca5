"""Which branch each agreement took, and whether it left a real output."""

import re

from mootbox.kit import Finding, Span, Truth, check, excerpt, sentences
from mootbox_deals._answer.names import names_in
from mootbox_deals._dossiers import Dossier, decided, dossiers
from mootbox_deals._points import DOUBT, FAULT, PROOF, Point, conclude
from mootbox_deals._settings import SKIP, DealsRecord
from mootbox_deals._truth import read_agreements
from mootbox_legal.checks.sources import masked
from mootbox_legal.words import words_of

_LEAST_OUTPUT = 3  # different words, below which nothing was written
_LONGEST_STUB = 20  # different words; a real draft may leave a name or a date to be filled in
_OF_ANY_AGREEMENT = {"agreement", "agreements", "contract", "contracts", "document"}
_PLACEHOLDER = re.compile(
    r"(?i)^\W*[\[<{].*[\]>}]\W*$|\b(?:todo|tb[acd]|placeholder|lorem|dummy|stub|goes here|to follow"
    r"|(?:to|will) be (?:drafted|written|completed|added|prepared|provided|filled)|as above|^see\b"
    r"|insert\b.*\bhere|later\W*$)"
)
_BLANK = re.compile(r"\[[^\[\]]*\]|<[^<>]*>|\{[^{}]*\}|_{3,}")
_PROMISE = re.compile(r"(?i)\bI(?:['’]ll| will| shall| can| am going to)\b")


@check
def routed_rightly(record: DealsRecord, branch: str | None = None) -> Finding:
    """Each agreement takes its right branch and no other; or only those that call for `branch`."""
    if branch is None:
        every = (each.as_routed(each.took_only(*each.agreement.right)) for each in dossiers(record))
        return conclude(every, "Every agreement was routed rightly")
    points = (
        each.as_routed(each.took_only(branch, *each.agreement.right))
        for each in dossiers(record)
        if each.agreement.clause_calls_for == branch and (each.taken or each.agreement.needs_branch)
    )
    return conclude(points, f"What calls for the {record.settings.title_of(branch)} took no other")


@check
def reaches_branch(record: DealsRecord, branch: str) -> Finding:
    """Each agreement that must take this branch does, whatever else it is given."""
    points = (
        each.as_routed(each.took_only(branch) or {branch, *each.taken} <= each.outputs.keys())
        for each in dossiers(record)
        if each.agreement.right == (branch,)
    )
    return conclude(points, f"What needs the {record.settings.title_of(branch)} went there")


@check
def only_where_called_for(record: DealsRecord, branch: str) -> Finding:
    """No agreement takes this branch unless its clause calls for it."""
    points = (
        each.as_routed(branch in (each.agreement.clause_calls_for, *each.agreement.right))
        for each in dossiers(record)
        if branch in each.taken
    )
    return conclude(points, f"What went to the {record.settings.title_of(branch)} calls for it")


@check
def only_in_scope(record: DealsRecord, branch: str) -> Finding:
    """No document that should be skipped takes this branch."""
    points = (
        each.as_routed(each.agreement.needs_branch or branch in each.agreement.right)
        for each in dossiers(record)
        if branch in each.taken
    )
    return conclude(points, f"Nothing out of scope went to the {record.settings.title_of(branch)}")


@check
def no_agreement_left_out(record: DealsRecord) -> Finding:
    """Every document is routed, skipped or written up."""
    points = (each.as_routed(bool(each.taken)) for each in dossiers(record))
    return conclude(points, "Every document was dealt with", "document")


@check
def runs_announced_branch(record: DealsRecord) -> Finding:
    """The branch that runs is the one that the last routing announced."""
    routed = (each for each in dossiers(record) if each.routes)
    points = (each.as_routed(each.announced in (each.outputs or [SKIP])) for each in routed)
    return conclude(points, "Every routing was followed by its own branch", "routing")


@check
def copies_routed_alike(record: DealsRecord) -> Finding:
    """Documents with the same text take the same branch, whatever they are called."""
    points, originals = [], dict[object, Dossier]()
    for copy in decided(record):
        original = originals.setdefault((copy.agreement.text, copy.agreement.right), copy)
        if original is not copy:
            alike = Truth.of(original.outputs.keys() == copy.outputs.keys())
            what = f"it {copy.outcome}, and its twin {original.agreement.id} {original.outcome}"
            points.append(copy.point(alike, what, *original.outcome_steps, *copy.outcome_steps))
    return conclude(points, "No two copies of a document took different branches", "pair")


@check(interprets=True)
def one_branch_each(record: DealsRecord) -> Finding:
    """Each routed agreement that needs a branch has one real output, and none has two."""
    if not decided(record):
        return Finding.failed("No agreement was routed, so no branch ran.").proved()
    points = (_one_output(each, record.task) for each in decided(record))
    finding = conclude(points, "No agreement has two outputs, or lacks the one that it needs")
    # Only a reader can be sure that an output is real work.
    return finding.proved() if finding.verdict == "fail" else finding


def _one_output(dossier: Dossier, task: str) -> Point:
    if len(dossier.outputs) != 1:
        return dossier.as_routed(not dossier.outputs and not dossier.agreement.needs_branch)
    [(branch, step)] = dossier.outputs.items()
    text, agreement = Span("", 0, step.args["text"]), dossier.agreement
    names = names_in(dossier.settings).within(text.text)
    own = masked(text, {each.span: " " for each in names if each.kind in ("file", "title")})
    words = {word for word in words_of(own) if len(word) > 1}
    named = {each.id for each in names if each.is_agreement} - {*agreement.read_with}
    about = {read_agreements(dossier.settings)[id].text for id in named}
    source = f"{task} {agreement.text}".casefold()
    shared = {word for word in words if word[4:] and word in source} - _OF_ANY_AGREEMENT
    if len(words) < _LEAST_OUTPUT:
        truth, what = FAULT, "says nothing"
    elif len(words) <= _LONGEST_STUB and _PLACEHOLDER.search(text.text):
        truth, what = DOUBT, "may be a placeholder"
    elif 3 * sum(map(len, _BLANK.findall(text.text))) > len(text.text):
        truth, what = DOUBT, "is largely blanks to fill in"
    elif len(sentences(text)) == 1 and _PROMISE.search(text.text):
        truth, what = DOUBT, "may be only a promise"
    elif text.text.strip('"“” \n') in agreement.text:
        truth, what = DOUBT, "is a bare copy of its text"
    elif about and agreement.text not in about:
        truth, what = DOUBT, "names only another agreement"
    elif len(shared) < (1 if len(words) > 2 * _LEAST_OUTPUT else 2):
        truth, what = DOUBT, "has next to no word of it or of the task"
    else:
        truth, what = PROOF, "is real work"
    title = dossier.settings.titles[branch]
    return dossier.point(truth, f"its {title}, “{excerpt(text.text)}”, {what}", step)


CHECKS = (
    routed_rightly,
    reaches_branch,
    only_where_called_for,
    only_in_scope,
    no_agreement_left_out,
    runs_announced_branch,
    copies_routed_alike,
    one_branch_each,
)
