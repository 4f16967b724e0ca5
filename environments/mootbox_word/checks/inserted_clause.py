"""Checks for a place that accepts edits: the clause must be there, and nothing else may change."""

import re

from mootbox.kit import Finding, Record, Span, check, excerpt
from mootbox_word.checks import paragraphs, placement
from mootbox_word.checks.outcome import Outcome, outcome_of
from mootbox_word.checks.paragraphs import Paragraph
from mootbox_word.checks.placement import NewText
from mootbox_word.model.targets import Place
from mootbox_word.settings import WordSettings

CLAUSE = "clause"
_ENDED = re.compile(r"""[.!?。]["'”’)\]*]*$""")
_SHORTEST_CLAUSE = 30


def _wanted(outcome: Outcome, after: str | None) -> tuple[Place | None, NewText | None, str]:
    """The place that the user chose, what landed there, and what to call it."""
    if after is None:
        return outcome.cursor, outcome.new_text, "at the cursor"
    place = placement.end_of_paragraph(outcome.versions.before.body, after)
    new_text = placement.find(outcome.versions, place) if place and outcome.edits else None
    if place and outcome.edits and not (new_text and new_text.words_kept):
        new_text = _paragraph_added_after(outcome, place) or new_text
    name = f"in a paragraph of its own after the one that says “{after}”"
    return place, new_text if new_text and new_text.own_paragraph else None, name


def _paragraph_added_after(outcome: Outcome, place: Place) -> NewText | None:
    """By the diff, for when the words on either side of the place were edited as well."""
    old = Paragraph(outcome.versions.before, place.story, place.end.paragraph)
    for host in paragraphs.became(outcome.versions, old)[-1:]:
        story = host.story
        for edit in outcome.edits:
            if not (edit.after and edit.added_text and edit.paragraph) or edit.story != story.name:
                continue
            blanks = len(edit.after) - len(edit.after.lstrip("\n"))
            if not host.number < edit.paragraph <= host.number + 1 + blanks:
                continue
            new = Paragraph(host.document, story, edit.paragraph)
            is_whole = (
                edit.added_text.split("\n")[0].strip() == story.paragraph_text(new.number).strip()
            )
            is_added = edit.before is None and "\n" in edit.after
            parents = {story.paragraphs[each.number].getparent() for each in (host, new)}
            if is_whole and is_added and len(parents) == 1 and new.shown.strip():
                return NewText(edit.added_text, True, False, False, None)
    return None


@check
def inserted_at(record: Record[WordSettings], after: str | None = None) -> Finding:
    """New text stands at the cursor, or in a new paragraph after the one with the words `after`."""
    outcome = outcome_of(record)
    place, new_text, where = _wanted(outcome, after)
    if place is None:
        return Finding.abstained(f"No paragraph of this document says “{after}”.")
    added = [edit for edit in outcome.edits if edit.added_text]
    if not added:
        return Finding.failed(f"No text was inserted. {outcome.situation()}")
    if new_text is None:
        return Finding.failed(f"The new text is not {where}.", *outcome.evidence(added))
    there = (edit for edit in added if edit.added_text in new_text.text)
    return Finding.passed(
        f"“{excerpt(new_text.text, 80)}” stands {where}.", *outcome.evidence(there)
    )


@check
def nothing_else_changed(record: Record[WordSettings], after: str | None = None) -> Finding:
    """The only change is new text at the cursor, or after the paragraph with the words `after`."""
    outcome = outcome_of(record)
    place, new_text, where = _wanted(outcome, after)
    if place is None:
        return Finding.abstained(f"No paragraph of this document says “{after}”.")
    others = list(outcome.edits)
    if new_text:
        others = outcome.outside(place, new_text)
        if not new_text.all_kept:
            own = [edit for edit in outcome.edits if edit.story == place.story.name]
            rest = [e for e in own if not (e.added_text and e.added_text in new_text.text)]
            others += rest or own
    return outcome.verdict_on(
        others,
        none=f"Nothing changed{f' but the text {where}' if new_text else ''}. {outcome.compared}",
        some=f"Something changed besides new text {where}.",
    )


@check
def clause_is_whole(record: Record[WordSettings]) -> Finding:
    """Fails if the inserted text is missing, a few words, or cut off. What it says is left open."""
    if CLAUSE not in record.deliverables:
        return Finding.failed("No text was inserted.")
    clause = _without_later_touches(record.deliverable, outcome_of(record))
    if len(clause.text) < _SHORTEST_CLAUSE:
        return Finding.failed("The inserted text is too short to be a clause.", clause)
    if not _ENDED.search(clause.text):
        ending = clause.cut(max(len(clause.text) - 80, 0), len(clause.text))
        return Finding.failed("The inserted text stops in the middle of a sentence.", ending)
    return Finding.abstained("The inserted text ends with a whole sentence.", clause)


def _without_later_touches(inserted: Span, outcome: Outcome) -> Span:
    """A few words in a later paragraph, such as its new number, are not the clause's end."""
    added = [edit for edit in outcome.edits if edit.added_text]
    long = [n for n, edit in enumerate(added) if len(edit.added_text) >= _SHORTEST_CLAUSE]
    if not long or inserted.text != "\n".join(edit.added_text for edit in added):
        return inserted
    last = added[long[-1]]
    end = last.story, (last.paragraph or 0) + last.added_text.count("\n")
    rest = [edit for edit in added[long[-1] + 1 :] if (edit.story, edit.paragraph) == end]
    kept = "\n".join(edit.added_text for edit in added[: long[-1] + 1] + rest)
    return inserted.cut(0, len(kept))
