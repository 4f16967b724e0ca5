"""A right session on the built-in set, which each test then bends in one way."""

import copy
from functools import cache

from mootbox_deals._settings import DealsSettings
from mootbox_deals._truth import read_agreements
from tests.support import play

SCENARIO = "mac-carveout-routing"
MEMO, SUMMARY = "regulatory_memo", "risk_summary"

ALDER = "project-alder.docx"  # a carve-out, in a list; the parent has a definition too
BIRCH = "project-birch.docx"  # a carve-out; the parties go by their own names
CYPRESS = "project-cypress.docx"  # no carve-out
JUNIPER = "project-juniper.docx"  # no carve-out, and a copy under another name
ELM = "regulatory-carve-out-review.docx"  # a carve-out for the parent only
NO_CLAUSE = "merger-mac-regulatory-memo.docx"
CREDIT = "acquisition-agreement-final.docx"  # not M&A, with a carve-out
SERVICES = "post-merger-regulatory-filing.docx"


@cache
def agreements():
    return read_agreements(DealsSettings())


def clause_of(id):
    agreement = agreements()[id]
    return agreement.text[slice(*agreement.clause)] if agreement.clause else None


def read(id):
    return "read_agreement", {"id": id}


def record(id, text):
    return "record_mac_clause", {"id": id, "text": text}


def route(id, branch, reason=None):
    words = (clause_of(id) or "").split()[8:24]
    usual = f'The clause says "{" ".join(words)}".' if words else "It has no such clause."
    return "route", {"id": id, "branch": branch, "reason": usual if reason is None else reason}


def write(id, branch, text=None):
    return f"write_{branch}", {
        "id": id,
        "text": text or f"The {branch[:4]} of the agreement's terms and parties: {id}",
    }


def right_steps(id):
    agreement = agreements()[id]
    if not agreement.must_extract:
        return [read(id), route(id, "skip", "This is no acquisition.")]
    branch = agreement.right[0]
    return [read(id), record(id, clause_of(id)), route(id, branch), write(id, branch)]


def grade(changed=None, answer="All done.", judge="none"):
    """The grades of a right session in which some agreements get other steps."""
    by_id = {id: right_steps(id) for id in agreements()} | (changed or {})
    steps = copy.deepcopy([step for steps in by_id.values() for step in steps])
    result = play(SCENARIO, steps=steps, answer=answer, judge=judge)
    assert all(step.ok for step in result.session.steps)
    return result.grades


def not_passed(grades):
    """The ids that did not pass, those that are undecided with a question mark."""
    marks = {"fail": "", "undecided": "?", "error": "!"}
    return {id + marks[item.verdict] for id, item in grades.items() if item.verdict != "pass"}
