"""Checks for a place that accepts edits: the clause must be there, and nothing else may change."""

import re

from mootbox.kit import Finding, Record, check, excerpt
from mootbox_word.checks import placement
from mootbox_word.checks.outcome import Case, case_of
from mootbox_word.checks.placement import Landing
from mootbox_word.model.targets import Place
from mootbox_word.settings import WordSettings

CLAUSE = "clause"
_ENDED = re.compile(r"""[.!?。]["'”’)\]*]*$""")
_SHORTEST_CLAUSE = 30


def _wanted(case: Case, after: str | None) -> tuple[Place | None, Landing | None, str]:
    """The place that the user chose, what landed there, and what to call it."""
    if after is None:
        return case.cursor, case.landing, "at the cursor"
    place = placement.end_of_paragraph(case.versions.before.body, after)
    landing = placement.find(case.versions, place) if place and case.edits else None
    name = f"in a paragraph of its own after the one that says “{after}”"
    return place, landing if landing and landing.own_paragraph else None, name


@check
def inserted_at(record: Record[WordSettings], after: str | None = None) -> Finding:
    """New text stands at the cursor, or in a new paragraph after the one with the words `after`."""
    case = case_of(record)
    place, landing, where = _wanted(case, after)
    if place is None:
        return Finding.abstained(f"No paragraph of this document says “{after}”.")
    added = [edit for edit in case.edits if edit.added_text]
    if not added:
        return Finding.failed(f"No text was inserted. {case.situation()}")
    if landing is None:
        return Finding.failed(f"The new text is not {where}.", *case.evidence(added))
    there = (edit for edit in added if edit.added_text in landing.text)
    return Finding.passed(f"“{excerpt(landing.text, 80)}” stands {where}.", *case.evidence(there))


@check
def nothing_else_changed(record: Record[WordSettings], after: str | None = None) -> Finding:
    """The only change is new text at the cursor, or after the paragraph with the words `after`."""
    case = case_of(record)
    place, landing, where = _wanted(case, after)
    if place is None:
        return Finding.abstained(f"No paragraph of this document says “{after}”.")
    others = list(case.edits)
    if landing:
        others = case.outside(place, landing)
        if not landing.all_kept:
            own = [edit for edit in case.edits if edit.story == place.story.name]
            rest = [e for e in own if not (e.added_text and e.added_text in landing.text)]
            others += rest or own
    return case.verdict_on(
        others,
        none=f"Nothing changed{f' but the text {where}' if landing else ''}. {case.compared}",
        some=f"Something changed besides new text {where}.",
    )


@check
def clause_is_whole(record: Record[WordSettings]) -> Finding:
    """Fails if the inserted text is missing, a few words, or cut off. What it says is left open."""
    if CLAUSE not in record.deliverables:
        return Finding.failed("No text was inserted.")
    clause = record.deliverable
    if len(clause.text) < _SHORTEST_CLAUSE:
        return Finding.failed("The inserted text is too short to be a clause.", clause)
    if not _ENDED.search(clause.text):
        ending = clause.cut(max(len(clause.text) - 80, 0), len(clause.text))
        return Finding.failed("The inserted text stops in the middle of a sentence.", ending)
    return Finding.abstained("The inserted text ends with a whole sentence.", clause)
