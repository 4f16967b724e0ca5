"""A text cut into pieces that each speak of one thing: sentences, cells and JSON objects."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise

from mootbox.kit import Block, Span, plain
from mootbox_deals._answer.names import Name, Names

NO_WORD = re.compile(r"(?i)(?:[\W_]|\b(?:and|plus|for)\b|(?<=\()\d+\))*+")
_JSON = re.compile(r"""\{\s*["'][^{}"']*["']\s*:""")
_LAST_JOINT = re.compile(r"(?s).*(?:[,;(]| and )")
_OPENING = re.compile(r"(?i)(?:[\W\d_]|\w\)|(?:the|file|id|document|agreement|contract)\b)*+")
_HEAD = re.compile(r"(?:\([^()]*\)|(?! - )[^:→—–])*+")
_LISTS = re.compile(r"(?:\([^()]*\)|\band\b|[A-Z]\w*|\W)*+")
_CLOSES = re.compile(r"[^()]*\)")
_GOES_ON = re.compile(r"(?:,? [A-Z][\w.]*){0,3} (?!and\b)[a-z]|'s")
_COMPARES = re.compile(
    r"(?i)(?:like|than|same (?:\w+ )?as|\bas (?:with|in)|compare|\(see) (?:the )?$"
)


@dataclass(frozen=True, eq=False)
class Piece:
    span: Span
    block: Block
    text: str
    """Without Markdown. A cell follows the head of its column, as in "Result: memo"."""
    names: list[Name]

    @cached_property
    def agreements(self) -> list[Name]:
        return [each for each in self.names if each.is_agreement]

    @cached_property
    def branches(self) -> set[str]:
        return {each.id for each in self.names if not each.is_agreement}

    @cached_property
    def gaps(self) -> list[str]:
        """The words before, between and after its names."""
        edges = [0, *(at for each in self.names for at in (each.span.start, each.span.end)), None]
        return [self.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]

    @property
    def is_bare(self) -> bool:
        return bool(self.names) and all(map(NO_WORD.fullmatch, self.gaps))

    @cached_property
    def subjects(self) -> list[Name]:
        """The first agreement and those named with it: not in brackets, nor past a colon."""
        first, rest = self.agreements[:1], self.agreements[1:]
        head = _HEAD.match(self.text, first[0].span.end) if first else None
        ahead = (each for each in rest if head and each.span.start < head.end())
        return first + [each for each in ahead if not _CLOSES.match(self.text, each.span.end)]

    @cached_property
    def is_list(self) -> bool:
        """Whether only names stand between its subjects, as in "A, B and C"."""
        gaps = (self.text[a.span.end : b.span.start] for a, b in pairwise(self.subjects))
        return all(map(_LISTS.fullmatch, gaps))

    @property
    def is_heading(self) -> bool:
        return self.block is self.block.section.heading

    @property
    def is_title(self) -> bool:
        runs_in = self.is_bare and self.span.start <= self.block.sentences[0].start
        is_marked = self.is_heading or self.text.endswith(":") or runs_in
        return is_marked and not self.agreements and not self.block.cells

    @cached_property
    def is_entry(self) -> bool:
        """Whether it is set out as being on an agreement, and is no sentence that names one."""
        if not self.agreements or self.is_heading or self.block.cells:
            return bool(self.agreements)
        has_verb = any(_GOES_ON.match(self.text, each.span.end) for each in self.subjects)
        return not has_verb and bool(_OPENING.fullmatch(self.text, 0, self.subjects[0].span.start))


def piece_of(
    span: Span, block: Block, names: Names, text: str = "", *, is_of_branches: bool = False
) -> Piece:
    """A bare noun counts where branches are being spoken of, as when another is named."""
    found = names.within(text := text or plain(span.text))
    is_of_branches |= len({each.id for each in found if not each.is_agreement}) > 1
    kept = (
        each for each in found if (is_of_branches and each.kind == "noun") or _counts(each, text)
    )
    return Piece(span, block, text, list(kept))


def pieces(block: Block, names: Names) -> Iterator[Piece]:
    piece = partial(piece_of, block=block, names=names)
    if block.header:
        header, row = piece(block.header.span), piece(block.span)
        if not (header.names or row.agreements):
            yield row
            return
        for cell, head in zip(block.cells, map(piece, block.header.cells), strict=False):
            title = f"{head.text}: " * (len(head.branches) < 2)
            text = title + (plain(cell.text) or "-")
            yield piece(cell, text=text, is_of_branches=len(header.branches) > 1)
    elif _JSON.search(block.span.text):
        for record in re.finditer("[^{}]+", block.span.text):
            yield piece(block.span.cut(*record.span()))
    elif not block.cells:
        follows_label = False
        for span in (each for sentence in block.sentences for each in _split(sentence, names)):
            last = piece(span, is_of_branches=follows_label and bool(re.match(r"\w+:", span.text)))
            follows_label = bool(last.branches) and last.gaps[-1].startswith(":")
            yield last


def _split(sentence: Span, names: Names) -> Iterator[Span]:
    """Cut at a second pairing ("A: x, B: y"), and at a line that was not merely wrapped."""
    text, found, start = sentence.text, names.within(sentence.text), 0
    opening, has_several = found[:1], len({each.id for each in found if each.is_agreement}) > 1
    for last, name in pairwise(found):
        gap = text[last.span.end : name.span.start]
        is_again = has_several and opening[0].is_agreement == name.is_agreement != last.is_agreement
        joint = _LAST_JOINT.match(gap) if is_again else None
        if name.is_agreement or text.startswith(":", name.span.end):
            marks = "\n;" if opening[0].is_agreement and name.is_agreement else "\n"
            joint = re.match(rf"(?s).*[{marks}](?=[\W\d]*$)", gap) or joint
        if joint:
            yield sentence.cut(start, start := last.span.end + joint.end())
            opening = [name]
    yield sentence.cut(start, len(text))


def _counts(name: Name, text: str) -> bool:
    """Nothing is said of an agreement that serves for comparison. A bare noun is a branch after an
    article, as a value, or before a count."""
    before, after = text[max(0, name.span.start - 30) : name.span.start], text[name.span.end :]
    if name.kind != "noun":
        return not (name.is_agreement and _COMPARES.search(before))
    is_value = re.search(r"[:,→⇒—–-]\W*$", before) and not re.match(r"\s*[\w:]", after)
    has_article = re.search(r"(?i)\b(?:an?|the|its) $", before)
    return bool(is_value or has_article or re.match(r" \(\d+\)", after))
