"""An answer cut into sentences, cells and JSON objects, each with the names that are in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from mootbox.kit import Block, Span, clauses, outline
from mootbox_deals._answer.names import Names, Naming

_JSON = re.compile(r"""\{\s*["'][^{}"']*["']\s*:""")
_OPENING = re.compile(r"(?:<\w+>|[\W\d_]|\w\)|(?:the|file|id|document|agreement)\b)*+", re.I)
_LISTS = re.compile(r"[*_`\s]*(?:[,&]|,? ?and)[*_`\s]*")
_LABEL = re.compile(r"\w+:")
_ARTICLE = re.compile(r"\b(?:an?|the|its) $", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Unit:
    span: Span
    block: Block
    namings: tuple[Naming, ...]
    column: "Unit | None" = None
    """For a cell, the one at the head of its column."""

    @cached_property
    def agreements(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.id for each in self.namings if each.is_agreement))

    @cached_property
    def subjects(self) -> tuple[str, ...]:
        """The agreements that it is about, without those that an entry goes on to speak of."""
        if not self.is_entry:
            return self.agreements
        named = [each for each in self.namings if each.is_agreement]
        gaps = (self.span.text[one.end : other.start] for one, other in pairwise(named))
        listed = len(list(takewhile(_LISTS.fullmatch, gaps)))
        return tuple(dict.fromkeys(each.id for each in named[: listed + 1]))

    @cached_property
    def branches(self) -> list[Naming]:
        return [each for each in self.namings if not each.is_agreement]

    @cached_property
    def is_heading(self) -> bool:
        return self.block.kind == "heading" or self.block is self.block.section.heading

    @cached_property
    def is_entry(self) -> bool:
        """Whether it is set out as being on an agreement, and is no sentence that names one."""
        if not self.agreements or self.is_heading or self.block.cells:
            return bool(self.agreements)
        first, opening = self.namings[0], _OPENING.match(self.span.text)
        opens = first.is_agreement and opening is not None and first.start <= opening.end()
        return opens and not re.match(r"[*_`]*(?: [a-z]|['’]s)", self.span.text[first.end :])


def units(text: Span, names: Names) -> Iterator[Unit]:
    head: list[Unit] = []
    for block in outline(text).blocks:
        if not block.cells:
            yield from _in_prose(block, names)
        elif block.header is None:
            is_by_branch = len({each.id for each in _unit(block.span, block, names).branches}) > 1
            head = [_unit(cell, block, names, nouns_count=is_by_branch) for cell in block.cells]
        else:
            for cell, column in zip(block.cells, head, strict=False):
                yield Unit(cell, block, _unit(cell, block, names).namings, column)


def _in_prose(block: Block, names: Names) -> Iterator[Unit]:
    if _JSON.search(block.span.text):
        parts = (block.span.cut(*each.span()) for each in re.finditer("[^{}]+", block.span.text))
        yield from (_unit(part, block, names) for part in parts)
        return
    follows_label = False
    for sentence in block.sentences:
        whole = _unit(
            sentence, block, names, nouns_count=follows_label and bool(_LABEL.match(sentence.text))
        )
        follows_label = bool(whole.branches) and sentence.text[whole.branches[0].end :][:1] == ":"
        if len(whole.agreements) < 2:
            yield whole
            continue
        # A line that opens with a file's name was not merely wrapped, though its letter is small.
        lines = (each.start for each in whole.namings if each.is_agreement)
        starts = [at for at in lines if re.search(r"\n\W*$", sentence.text[max(0, at - 9) : at])]
        for start, end in pairwise([0, *starts, len(sentence.text)]):
            yield from _clauses(sentence.cut(start, end), block, names)


def _clauses(sentence: Span, block: Block, names: Names) -> list[Unit]:
    """Each part that is on other agreements. In "Letters: A; B" the list runs on."""
    found: list[Unit] = []
    for part in (_unit(each, block, names) for each in clauses(sentence)):
        last = found[-1].namings if found else ()
        if last and (not part.agreements or not (part.branches or last[0].is_agreement)):
            joined = (at - sentence.start for at in (found.pop().span.start, part.span.end))
            found.append(_unit(sentence.cut(*joined), block, names))
        else:
            found.append(part)
    return found


def _unit(span: Span, block: Block, names: Names, *, nouns_count: bool = False) -> Unit:
    """A bare noun is a branch beside another branch, with an article, or as a value."""
    found, text = names.find(span.text), span.text
    nouns_count = nouns_count or len({each.id for each in found if not each.is_agreement}) > 1
    kept = (
        each
        for each in found
        if each.kind != "noun"
        or nouns_count
        or _ARTICLE.search(text, max(0, each.start - 5), each.start)
        or (
            (found[0].is_agreement or (block.header and each.start < 4))
            and not re.match(r"\W*\w", text[each.end :])
        )
    )
    return Unit(span, block, tuple(kept))
