"""What a survey's summary says of how many states have an answer, as "31 states allow 9 days"."""

import re
from collections.abc import Iterator

from mootbox.kit import Span, figures
from mootbox_research._survey.key import Key

_OF_STATES = re.compile(r"(?i)[*_]* (?:states|jurisdictions|have|allow|give|require|use|set)\b")
_PART_OF = re.compile(r"(?i)\b(?:of|all|across|for)(?: the(?:se)?)? \W*$")
_INEXACT = re.compile(
    r"(?i)\b(?:or|than|least|most|about|around|roughly|nearly|over|under|up to|others?|more|another"
    r"|further|remaining|between|range\w*|from|within)\b|~"
)
_CLAUSE = re.compile(r"(?:(?![;()—]| (?:and|but|while) |(?<!states)(?<!jurisdictions), ).)+")


def miscounts(key: Key, sentence: Span) -> Iterator[tuple[Span, int]]:
    """Each exact count of the states with one value that is not the corpus's, and what that is."""
    for clause in _CLAUSE.finditer(sentence.text):
        claim, text = sentence.cut(*clause.span()), clause[0]
        counts = [
            each.value.amount
            for each in figures(claim)
            if each.value.kind == "number" and 1 < each.value.amount <= len(key.states) + 1
            if _OF_STATES.match(text, each.span.end - claim.start)
            and not _PART_OF.search(text[: each.span.start - claim.start][-20:])
        ]
        values = [said for said in key.values_in(claim) if said.kind != "gap"] if counts else []
        if len(counts) != 1 or len(values) != 1 or _INEXACT.search(text):
            continue
        fitting = {id for id in key.units if values[0].kind in key.kinds[id]}
        totals = [
            sum(
                id == question and state != left_out and values[0].equals(entry.values[0]).yes
                for (state, id), entry in key.entries.items()
            )
            for question in sorted(fitting & key.topics.named(claim.text) or fitting)
            for left_out in ("DC", None)
        ]
        # A rule that was struck down, or that binds only a few, may or may not count as none.
        slack = counts[0] / 4 if values[0].kind == "none" else 0
        if totals and all(abs(total - counts[0]) > slack for total in totals):
            yield claim.stripped(), max(totals[::2])
