"""What a survey's summary says of how many states have an answer, as "31 states allow 9 days"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from mootbox.kit import Span, figures
from mootbox_legal.states import mentions
from mootbox_research._survey.key import Key

_OF_STATES = re.compile(r"(?i)[*_]* (?:states|jurisdictions|have|allow|give|require|use|set)\b")
_PART_OF = re.compile(r"(?i)\b(?:of|all|across|for)(?: the(?:se)?)? \W*$")
_INEXACT = re.compile(
    r"(?i)\b(?:or|than|least|most|about|around|roughly|nearly|over|under|up to|others?|more|another"
    r"|further|remaining|between|range\w*|from|within)\b|~"
)
_CLAUSE_END = re.compile(r"[;(—]|, |$")


def miscounts(key: Key, sentence: Span) -> Iterator[tuple[Span, int]]:
    """Each exact count of the states with one value that is not the corpus's, and what that is."""
    text = sentence.text
    counts = [
        (start, each.value.amount)
        for each in figures(sentence)
        if each.value.kind == "number" and 1 < each.value.amount <= len(key.states) + 1
        for start in [each.span.start - sentence.start]
        if _OF_STATES.match(text, start + len(each.span.text))
        and not _PART_OF.search(text, max(0, start - 20), start)
    ]
    for (start, count), (end, _) in pairwise([*counts, (len(text), 0)]):
        stop = _CLAUSE_END.search(text, start, end)
        claim = sentence.cut(start, stop.start() if stop else end)
        if len(counts) == 1 and not key.values_in(claim) and not mentions(text):
            claim = sentence
        values = [said for said in key.values_in(claim) if said.kind != "gap"]
        if len(values) != 1 or _INEXACT.search(f"{text[max(0, start - 12) : start]} {claim.text}"):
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
        slack = count / 4 if values[0].kind == "none" else 0
        if totals and all(abs(total - count) > slack for total in totals):
            yield claim, max(totals[::2])
