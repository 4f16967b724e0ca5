"""Reads each sentence of a text where it stands."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from mootbox._judges.reader.topics import Ties
from mootbox.kit import Reading, Sentence, Span, Topic, Truth, clauses, sentences
from mootbox.kit._reader import Said

_SHORTEST_CLAUSE = 3


def scan(hear: Callable[[Sequence[str]], list[Reading]], text: Span, topic: Topic) -> list[Said]:
    """`hear` tells whether each text, taken alone, makes the statement."""
    ties = Ties(text, topic)
    parts = {each: _parts(each) for each in sentences(text)}
    spans = [span for sentence, own in parts.items() for span in (sentence, *own)]
    heard = dict(zip(spans, hear([span.text for span in spans]), strict=True))

    def said(sentence: Sentence) -> Said:
        whole = heard[sentence]
        making = [part for part in parts[sentence] if heard[part].yes]
        # A long sentence can drown a clause, but a clause alone may have lost its "if".
        truth = (Truth.UNSURE if whole.no else Truth.YES) if making else whole.truth
        if not truth.no and topic != Topic():
            is_alone = len(making) == len(parts[sentence])
            truth &= Truth.any(
                ties.of(sentence, part, is_alone=is_alone) for part in making or [sentence]
            )
        return Said(sentence, replace(whole, truth=truth), ties.is_named)

    return list(map(said, parts))


def _parts(sentence: Sentence) -> list[Sentence]:
    parts = clauses(sentence)
    return [each for each in parts if len(each.text.split()) >= _SHORTEST_CLAUSE and parts[1:]]
