"""Lining two versions up: first stories, then blocks, then paragraphs, then words."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mootbox_legal.docx import package
from mootbox_legal.docx.xml import Element
from mootbox_word.diff import pairing, shared_ends, tokenizer
from mootbox_word.diff.canonical import Canon
from mootbox_word.diff.sequences import likeness, matches, word_counts
from mootbox_word.diff.tokenizer import Line, Token, Tokeniser
from mootbox_word.model.document import Document
from mootbox_word.model.story import Story

_WORD = re.compile(r"\w+|.", re.DOTALL)
_MAX_WORDWISE = 200_000  # Characters. A longer stretch is compared run by run.
_MAX_PAIRS = 400  # Of paragraphs. A longer stretch is compared as one text.
_COINCIDENCE = 12  # Characters. A shorter match between two changes is part of them.


class Piece(NamedTuple):
    old: Line
    new: Line
    same: bool
    """Whether both sides say the same. Formatting and revisions may still differ."""


class Versions(NamedTuple):
    before: Document
    after: Document
    resaved: bool = False
    """Whether `after` was saved by another program, with all the tidying that Word does."""

    def stories(self) -> tuple[pairing.Pair, ...]:
        return _paired_stories(self.before, self.after)

    def lines(
        self, old: Story | None, new: Story | None, keep: Sequence[Element] = ()
    ) -> tuple[list[Line], list[Line]]:
        """Both sides' lines, less the untouched blocks at either end.

        The blocks of `old` from the first in `keep` to the last are always there.
        """
        ours = [] if old is None else list(old.root)
        theirs = [] if new is None else list(new.root)
        if old and new and _draw_on_the_same(self, old, new):
            if not keep and (old.root is new.root or old.xml == new.xml):
                return [], []
            # One more block on each side shows what a change stands next to.
            head, tail = (max(count - 1, 0) for count in shared_ends.blocks(old, new))
            if keep:
                head = min(head, old.root.index(keep[0]))
                tail = min(tail, len(ours) - 1 - old.root.index(keep[-1]))
            ours, theirs = ours[head : len(ours) - tail], theirs[head : len(theirs) - tail]
        return self._lines(self.before, old, ours), self._lines(self.after, new, theirs)

    def _lines(self, document: Document, story: Story | None, blocks: list[Element]) -> list[Line]:
        if story is None:
            return []
        return Tokeniser(story, Canon(document, story.part, resaved=self.resaved)).lines(blocks)


@lru_cache(maxsize=4)
def _paired_stories(before: Document, after: Document) -> tuple[pairing.Pair, ...]:
    return tuple(pairing.stories(before, after))


def _draw_on_the_same(versions: Versions, old: Story, new: Story) -> bool:
    """Whether the same XML would look the same in both: its styles, pictures and links do."""
    before, after, _ = versions
    if old.part != new.part:
        return False
    links = [package.relationships(side.parts, old.part) for side in (before, after)]
    if any(links[1].get(name, link) != link for name, link in links[0].items()):
        return False
    ours, theirs = (_drawn_on(side) for side in (before, after))
    return ours.keys() == theirs.keys() and all(
        part is theirs[name] or part.data == theirs[name].data for name, part in ours.items()
    )


def _drawn_on(document: Document) -> dict[str, package.Part]:
    return {name: document.parts[name] for name in document.drawn_on}


def pieces(old: list[Line], new: list[Line]) -> list[Piece]:
    """Every token of both sides, in order. Where a piece is the same, its tokens pair off."""
    found = []
    for equal, left, right in matches([*map(tokenizer.key, old)], [*map(tokenizer.key, new)]):
        if equal:
            found.append(Piece(_joined(old[left]), _joined(new[right]), True))
        else:
            found += _rewritten(old[left], new[right])
    return found


def _joined(lines: Iterable[Line]) -> Line:
    return [token for line in lines for token in line]


def _rewritten(old: list[Line], new: list[Line]) -> list[Piece]:
    whole = _as_one_text(old, new)
    if len(old) == len(new) or not (old and new):
        return whole
    return [piece for run in _up_to_shared_marks(whole) for piece in _untangled(run)]


def _up_to_shared_marks(found: list[Piece]) -> Iterator[list[Piece]]:
    """The pieces, in runs that end where both sides end a paragraph."""
    run: list[Piece] = []
    for piece in found:
        if not piece.same:
            run.append(piece)
            continue
        for ours, theirs in zip(_paragraphs(piece.old), _paragraphs(piece.new), strict=True):
            run.append(Piece(ours, theirs, True))
            if theirs[-1].kind == "paragraph":
                yield run
                run = []
    yield run


def _paragraphs(tokens: Line) -> list[Line]:
    ends = [n for n, token in enumerate(tokens, 1) if token.kind == "paragraph"]
    return [tokens[a:b] for a, b in pairwise([0, *ends, len(tokens)]) if a < b]


def _untangled(whole: list[Piece]) -> list[Piece]:
    """Paragraph by paragraph if that changes no more, or a new one takes its neighbour's end."""
    old = _paragraphs(_joined(piece.old for piece in whole))
    new = _paragraphs(_joined(piece.new for piece in whole))
    if len(old) == len(new) or len(old) * len(new) > _MAX_PAIRS:
        return whole
    apart: list[Piece] = []
    i = j = 0
    for a, b in _edited_pairs(old, new):
        apart += _as_one_text(old[i:a], new[j:b]) + _as_one_text([old[a]], [new[b]])
        i, j = a + 1, b + 1
    if not apart:
        return whole
    apart += _as_one_text(old[i:], new[j:])
    return min(apart, whole, key=_size_of_change)


def _as_one_text(old: list[Line], new: list[Line]) -> list[Piece]:
    ours, theirs = _joined(old), _joined(new)
    if ours and theirs:
        return _absorb_coincidences(list(_by_word(ours, theirs)))
    return [Piece(ours, theirs, False)] if ours or theirs else []


def _edited_pairs(old: list[Line], new: list[Line]) -> Iterator[tuple[int, int]]:
    """In order, the old and new lines that have most of their words in common."""
    ours, theirs = ([word_counts(tokenizer.text_of(line)) for line in side] for side in (old, new))
    start = 0
    for a, words in enumerate(ours):
        scores = [likeness(words, other) for other in theirs[start:]]
        if (best := max(scores, default=0)) > 0.5:
            start += scores.index(best) + 1
            yield a, start - 1


def _size_of_change(found: list[Piece]) -> int:
    """Spaces and punctuation do not count: any two paragraphs have those in common."""
    changed = (token for piece in found if not piece.same for token in piece.old + piece.new)
    return sum(sum(map(str.isalnum, t.text)) if t.kind == "text" else 1 for t in changed)


def _by_word(old: Line, new: Line) -> Iterator[Piece]:
    sizes = [sum(len(token.text) for token in side) for side in (old, new)]
    wordwise = all(sizes) and sum(sizes) <= _MAX_WORDWISE
    ours, theirs = (_words(side) if wordwise else [[t] for t in side] for side in (old, new))
    known = {mark for token in old for mark in token.state.split()}
    symbols = ([_symbol(word, known) for word in side] for side in (ours, theirs))
    for equal, left, right in matches(*symbols):
        first = [token for word in ours[left] for token in word]
        second = [token for word in theirs[right] for token in word]
        if equal:
            yield Piece(*paired(first, second), True)
        elif _is_only_interrupted(first, second):
            yield from _by_letter(first, second)
        else:
            yield Piece(first, second, False)


def _is_only_interrupted(old: Line, new: Line) -> bool:
    """Whether a note's mark or the like was put within a word, or taken out of one."""
    kinds = {token.kind for token in old + new}
    is_alike = tokenizer.text_of(old) == tokenizer.text_of(new)
    return is_alike and {"text"} < kinds <= {"text", "object", "marker", "field", "code"}


def _by_letter(old: Line, new: Line) -> Iterator[Piece]:
    ours, theirs = ([each for token in side for each in _letters(token)] for side in (old, new))
    for equal, left, right in matches([t[:2] for t in ours], [t[:2] for t in theirs]):
        yield Piece(ours[left], theirs[right], equal)


def _letters(token: Token) -> Line:
    if token.kind != "text":
        return [token]
    return [tokenizer.cut(token, n, n + 1) for n in range(len(token.text))]


def _words(tokens: Line) -> list[Line]:
    """A word stays whole where its formatting changes, but not where a revision starts."""
    words: list[Line] = []
    for token in tokens:
        if token.kind != "text":
            words.append([token])
            continue
        for found in _WORD.finditer(token.text):
            part = tokenizer.cut(token, *found.span())
            last = words[-1][-1] if words and not found.start() else None
            goes_on = last and last.kind == "text" and last.state == token.state
            if last and goes_on and _WORD.fullmatch(last.text[-1] + part.text):
                words[-1].append(part)
            else:
                words.append([part])
    return words


def _symbol(word: Line, known: set[str]) -> Hashable:
    """A word of a new tracked insertion is no old word, whatever it says."""
    first = word[0]
    is_new = "insertion" in first.state and any(
        mark.startswith("insertion") and mark not in known for mark in first.state.split()
    )
    return first.kind, word[0].text if len(word) == 1 else "".join(t.text for t in word), is_new


def paired(old: Line, new: Line) -> tuple[Line, Line]:
    """Cut two equal texts at each other's boundaries."""
    ours: Line = []
    theirs: Line = []
    left, right = old[::-1], new[::-1]
    while left:
        size = min(len(left[-1].text), len(right[-1].text))
        for stack, out in ((left, ours), (right, theirs)):
            token = stack.pop()
            if len(token.text) > size:
                stack.append(tokenizer.cut(token, size))
                token = tokenizer.cut(token, 0, size)
            out.append(token)
    return ours, theirs


def _absorb_coincidences(found: list[Piece]) -> list[Piece]:
    result: list[Piece] = []
    for number, piece in enumerate(found):
        sides = (found[number - 1], found[number + 1]) if 0 < number < len(found) - 1 else ()
        between_changes = bool(sides) and all(map(_has_text, sides))
        same = piece.same and not (between_changes and _is_slight(piece.old + piece.new))
        if not same and result and not result[-1].same:
            result[-1].old.extend(piece.old)
            result[-1].new.extend(piece.new)
        else:
            result.append(Piece(list(piece.old), list(piece.new), same))
    return result


def _has_text(piece: Piece) -> bool:
    """Not so for a control that is put round some words, or taken from round them."""
    return any(token.kind in ("text", "paragraph") for token in piece.old + piece.new)


def _is_slight(tokens: Sequence[Token]) -> bool:
    """The tokens are those of both sides."""
    is_text = all(token.kind == "text" and not token.state for token in tokens)
    return is_text and sum(len(token.text) for token in tokens) < 2 * _COINCIDENCE
