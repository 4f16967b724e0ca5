"""Reads each sentence of a text where it stands."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from mootbox._judges.reader.topics import Ties
from mootbox.kit import Block, Reading, Sentence, Span, Topic, Truth, clauses, outline, plain
from mootbox.kit._reader import Said

Hear: TypeAlias = Callable[[Sequence[str]], list[Reading]]

_SHORTEST_CLAUSE = 3
_LONGEST_TITLE = 8
_EVEN = 0.5
_FAINT = 0.02
"""Below this, no clause of a sentence makes the statement either, and none is read."""
_BARE_ANSWER = re.compile(r"(?i)(?:yes|no|not yet|done|[✅✔✓☑❌✗✘]\ufe0f?)[.!]?")
_ASKS = re.compile(r"(?i)(?:\?|ed|\bsent|\bmade)$")
_A_DRAFT = re.compile(r"(?i)\b(?:draft|propos|suggest|wording|text|e-?mail|letter|message)")
_AND = re.compile(r" and ")
_AFTERWARDS = re.compile(r"(?i)after|now|new|revised")
_CONDITION = re.compile(r"(?i)\W*(?:if|unless|once|when|had|should|suppose)\b")


def scan(hear: Hear, text: Span, topic: Topic) -> list[Said]:
    """`hear` tells whether each text, taken alone, makes the statement."""
    ties = Ties(text, topic)
    placed = [(block, each) for block in outline(text).blocks for each in block.sentences]
    wholes = hear([sentence.text for _, sentence in placed])
    answers = list(_answers(placed))
    parts = [
        _parts(sentence) if whole.probability >= _FAINT else []
        for (_, sentence), whole in zip(placed, wholes, strict=True)
    ]
    further = [*(part.text for own in parts for part in own), *(a for own in answers for a in own)]
    heard = dict(zip(further, hear(further), strict=True))

    def said(index: int) -> Said:
        (block, sentence), whole, own = placed[index], wholes[index], parts[index]
        whole = max([whole, *(heard[each] for each in answers[index])])
        making = [part for part in own if heard[part.text].yes]
        truth = whole.truth
        if making and not whole.yes:
            # A long sentence can drown a clause, but a clause alone may have lost its "if".
            truth = Truth.UNSURE if whole.no or _CONDITION.match(sentence.text) else Truth.YES
        elif own and whole.probability < _EVEN and all(heard[part.text].no for part in own):
            # A faint likeness that no part has comes from words that stand in different parts.
            truth = Truth.NO if len(own) == len(clauses(sentence)) else truth
        if truth.yes and _may_be_framed_away(hear, block, sentence):
            truth = Truth.UNSURE
        if not truth.no and topic != Topic():
            making = making or [part for part in own if not heard[part.text].no]
            is_alone = len(making) == len(own)
            truth &= Truth.any(
                ties.of(sentence, part, is_alone=is_alone) for part in making or [sentence]
            )
        if truth.yes and any(_is_anothers(hear, ties, part) for part in making or [sentence]):
            truth = Truth.UNSURE
        return Said(sentence, replace(whole, truth=truth), ties.is_named)

    return list(map(said, range(len(placed))))


def _is_anothers(hear: Hear, ties: Ties, clause: Sentence) -> bool:
    """As in "I changed the term and left the fee alone", where the topic has a verb of its own."""
    cuts = [0, *(each.end() for each in _AND.finditer(clause.text)), len(clause.text)]
    pieces = [clause.cut(start, end) for start, end in pairwise(cuts)]
    own = [each.text for each in pieces if ties.names(each)]
    others = [each.text for each in pieces if not ties.names(each)]
    is_long = own and min(len(each.split()) for each in own) > _SHORTEST_CLAUSE
    return bool(is_long) and any(r.yes for r in hear(others)) and all(r.no for r in hear(own))


def _parts(sentence: Sentence) -> list[Sentence]:
    parts = clauses(sentence)
    return [each for each in parts if len(each.text.split()) >= _SHORTEST_CLAUSE and parts[1:]]


def _answers(placed: list[tuple[Block, Sentence]]) -> Iterator[list[str]]:
    """For each sentence, any bare answer in it, joined to the question or column it answers."""
    before = ""
    for block, sentence in placed:
        if block.header and sentence is block.sentences[0]:
            cells = list(zip(block.header.cells, block.cells, strict=False))
            changes = [
                f"{plain(old.text)} → {plain(new.text)}"
                for (_, old), (title, new) in pairwise(cells)
                if _AFTERWARDS.fullmatch(plain(title.text)) and old.text != new.text
            ]
            yield changes + [
                f"{plain(title.text).rstrip('?')}: {plain(cell.text)}"
                for title, cell in cells
                if _BARE_ANSWER.fullmatch(plain(cell.text)) and _ASKS.search(plain(title.text))
            ]
        else:
            words = plain(sentence.text)
            is_answer = before.endswith("?") and _BARE_ANSWER.fullmatch(words)
            yield [f"{before} {words}"] if is_answer else []
        before = plain(sentence.text)


def _may_be_framed_away(hear: Hear, block: Block, sentence: Sentence) -> bool:
    """As the words of a quoted draft are, and "Rename the term" under "Still to do"."""
    frame = block.lead_in or block.section.heading
    if frame is None or frame is block or not frame.sentences:
        return False
    title = plain(frame.sentences[-1].text)
    if block.quoted or block.kind == "code":
        return frame is block.lead_in and bool(_A_DRAFT.search(title))
    is_title = frame.kind == "heading" or title.endswith(":")
    if block.kind != "item" or not is_title or len(title.split()) > _LONGEST_TITLE:
        return False
    return hear([f"{title.rstrip(':')}: {plain(sentence.text)}"])[0].no
