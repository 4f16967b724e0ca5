"""Whether new text stands exactly at a place, and whether anything around it moved.

A diff may line equal words up in several ways. This does not depend on one: the story after must
be what came before the place, then something new, then what came after it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mootbox_legal.docx import xml
from mootbox_word.diff import tokenizer
from mootbox_word.diff.alignment import Versions
from mootbox_word.diff.tokenizer import Line, Token
from mootbox_word.model import data_binding, protection
from mootbox_word.model.control import Control
from mootbox_word.model.document import Document
from mootbox_word.model.story import Point, Story
from mootbox_word.model.targets import Place

_CONTEXT = 40
# Characters that XML cannot hold stand for the tokens that are not text.
_MARK, _OTHER, _EDGE = "\x01", "\x04", "\x05"
_SIGNS = {"paragraph": _MARK, "open": "\x02", "close": "\x03"}


class NewText(NamedTuple):
    text: str
    own_paragraph: bool
    """Whether it starts a paragraph after the place's own."""
    words_kept: bool
    """Whether the rest of the story reads as it did."""
    all_kept: bool
    """Whether the rest also has its formatting, properties, markers and revisions."""
    host: Control | None
    """The control that it was typed into."""


class _Cut(NamedTuple):
    """The tokens from `start` to `end` give way to the new text."""

    start: int
    end: int
    whole_paragraphs: bool = False


@lru_cache(maxsize=4)  # For one session's deliverable and its checks: versions differ by identity.
def find(versions: Versions, place: Place) -> NewText | None:
    new_story = next((new for old, new in versions.stories() if old is place.story), None)
    if new_story is None:
        return None
    # An end of a range may lie in a control that the range as a whole does not.
    places = [place, *(Place(place.story, point, point) for point in (place.end, place.start))]
    by_host = {protection.innermost(versions.before, each): each for each in reversed(places)}
    found = [
        new_text
        for host, each in sorted(by_host.items(), key=lambda pair: pair[1] is not place)
        if (new_text := _find(versions, each, host, new_story))
    ]
    typed_in = [each for each in found if each.host and _was_typed_in(versions, each.host)]
    return max(
        typed_in[::-1] + found, key=lambda each: (each.all_kept, each.words_kept), default=None
    )


def _was_typed_in(versions: Versions, host: Control) -> bool:
    after = versions.after.control(host.id)
    return after is None or after.text != host.text


def _find(
    versions: Versions, place: Place, host: Control | None, new_story: Story
) -> NewText | None:
    if host and (host.showing_placeholder or data_binding.override(versions.before, host)):
        place = Place(place.story, *place.story.extent(host.node), host.node)
    old_lines, new_lines = versions.lines(place.story, new_story, _blocks_of(place))
    old = split_at(_flatten(versions.before, old_lines, host, versions.before), place)
    new = _flatten(versions.after, new_lines, host, versions.before)
    cuts = list(_cuts(old, place))
    counts = len(versions.before.controls), len(versions.after.controls)
    is_gone = host and host.temporary and counts[1] < counts[0]
    attempts = []
    for cut in cuts:
        head, tail = old[: cut.start], old[cut.end :]
        if host and is_gone:
            head, tail = ([t for t in side if t.node is not host.node] for side in (head, tail))
        attempts.append((cut, head, old[cut.start : cut.end], tail))
    for match in (_exactly, _in_words, _in_context):
        for cut, head, replaced, tail in attempts:
            middle = match(head, replaced, tail, new)
            if middle is None or (
                cut.whole_paragraphs and not middle.rstrip(_OTHER).endswith(_MARK)
            ):
                continue
            text = "".join(c for c in middle.replace(_MARK, "\n") if c > _EDGE)
            if text.strip() and middle != _signs(_live(replaced)):
                is_own = middle.startswith(_MARK) or (cut.whole_paragraphs and not _live(replaced))
                kept = match is not _in_context, match is _exactly
                return NewText(text.strip(), is_own, *kept, host)
    return None


def _blocks_of(place: Place) -> list[xml.Element]:
    """The children of the story in which the place starts and ends."""
    story = place.story
    if place.scope is story.root or not story.paragraphs:
        return list(story.root)
    ends = [story.paragraphs[point.paragraph] for point in (place.start, place.end)]
    return [story.block_of(node) for node in (ends if place.scope is None else [place.scope])]


def _flatten(document: Document, lines: list[Line], host: Control | None, before: Document) -> Line:
    """The tokens, less what Word itself changes when text is typed into `host`."""
    tokens = [token for line in lines for token in line]
    if host is None:
        return tokens
    linked = {each.id for each in data_binding.linked(before, host)}
    kept = []
    for token in tokens:
        if linked and any(document.controls[node].id in linked for node in token.controls):
            continue
        if token.kind == "open" and document.controls[token.node].id in {host.id, *linked}:
            token = token._replace(state=token.state.removesuffix(tokenizer.PROMPT).strip())
        kept.append(token)
    return kept


def split_at(tokens: Line, place: Place) -> Line:
    """The tokens, with text cut where the place starts and ends."""
    for point in (place.start, place.end):
        for index, token in enumerate(tokens):
            offset = point.slot - token.slot
            is_there = token.kind == "text" and token.live and token.paragraph == point.paragraph
            if is_there and 0 < offset < len(token.text):
                halves = [tokenizer.cut(token, 0, offset), tokenizer.cut(token, offset)]
                tokens = [*tokens[:index], *halves, *tokens[index + 1 :]]
                break
    return tokens


def _cuts(tokens: Line, place: Place) -> Iterator[_Cut]:
    """Every way to insert at the place: at either end of it, or instead of it."""

    def at(point: Point) -> int:
        found = (n for n, t in enumerate(tokens) if t.slot >= 0 and (t.paragraph, t.slot) >= point)
        return next(found, len(tokens))

    def solid(index: int) -> int:
        return next((n for n in range(index, len(tokens)) if tokens[n].live), len(tokens))

    start, end = at(place.start), at(place.end)
    edges = [n for n, token in enumerate(tokens) if token.node is place.scope]
    if place.scope is place.story.root:
        edges = [-1, len(tokens) - sum(t.kind == "section" and t.slot < 0 for t in tokens)]
    if not edges or edges[0] < start <= edges[1]:
        yield from (_Cut(end, solid(end)), _Cut(start, solid(start)))
        if (mark := solid(end)) < len(tokens) and tokens[mark].kind == "paragraph":
            after = mark + 1 + sum(t.node is tokens[mark].node for t in tokens[mark + 1 : mark + 2])
            yield _Cut(after, after, whole_paragraphs=True)
            if place.start.slot == 0 and after == mark + 1:  # It may be given another style.
                yield _Cut(start, after, whole_paragraphs=True)
        yield _Cut(start, solid(end))
    if edges:
        first, last = edges[0] + 1, edges[1]
        yield from (_Cut(last, last), _Cut(first, first), _Cut(first, last))


def _live(tokens: Line) -> Line:
    return [token for token in tokens if token.live]


def _signs(tokens: Line) -> str:
    return "".join(map(_sign, tokens))


def _sign(token: Token) -> str:
    if token.kind != "text":
        return _SIGNS.get(token.kind, _OTHER)
    return _OTHER * len(token.text) if "<vanish>" in token.style else token.text  # Hidden text.


def _between(head: str, tail: str, whole: str) -> str | None:
    fits = len(head) + len(tail) <= len(whole) and whole.startswith(head) and whole.endswith(tail)
    return whole[len(head) : len(whole) - len(tail)] if fits else None


def _in_words(head: Line, _replaced: Line, tail: Line, new: Line) -> str | None:
    return _between(*(_signs(_live(side)) for side in (head, tail, new)))


def _exactly(head: Line, replaced: Line, tail: Line, new: Line) -> str | None:
    codes: dict[tuple[str, ...], str] = {}

    def looks(tokens: Line) -> str:
        return "".join(
            codes.setdefault(_look(token), chr(len(codes))) * len(_sign(token)) for token in tokens
        )

    if any(_between(*map(form, (head, tail, new))) is None for form in (_signs, looks)):
        return None
    if not _live(replaced) and _hidden([*head, *replaced, *tail]) - _hidden(new):
        return None  # A bookmark or a tracked deletion at the place itself was lost.
    return _in_words(head, replaced, tail, new)


def _look(token: Token) -> tuple[str, ...]:
    return token.kind, "" if token.kind == "text" else token.text, token.style, token.state


def _hidden(tokens: Line) -> Counter[tuple[str, ...]]:
    return Counter(_look(t) for t in tokens if not t.live for _ in _sign(t))


def _in_context(head: Line, replaced: Line, tail: Line, new: Line) -> str | None:
    """What lies between the place's nearest words, when other text has changed as well."""
    left = (_EDGE + _signs(_live(head)))[-_CONTEXT:]
    right = (_signs(_live(tail)) + _EDGE)[:_CONTEXT]
    whole = _EDGE + _signs(_live(new)) + _EDGE
    if left + _signs(_live(replaced)) + right in whole or left not in whole:
        return None
    middle, found, _ = whole.partition(left)[2].partition(right)
    return middle if found else None


def end_of_paragraph(story: Story, words: str) -> Place | None:
    """The end of the first paragraph that holds these words."""
    for number in range(len(story.paragraphs)):
        if words in story.paragraph_text(number):
            return Place(story, story.end_of(number), story.end_of(number))
    return None
