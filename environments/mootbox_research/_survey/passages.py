"""Cuts a survey into passages that each speak of one state, or of one list of states."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from mootbox.kit import Block, Span, figures, outline, plain
from mootbox_legal.states import mentions, postal_code

_BETWEEN_STATES = re.compile(r"(?:[\s*_,/&()]|<br ?/?>|\b(?:and|or|the)\b)*+")
_ENTRY_START = re.compile(r"[\W\d_]*+")
_ENTRY_MARK = re.compile(r"[\s*_\")]*+(?:$|[:,—–=|(\[\t.-]|[$\d]|(?<=\s\s)|(?<=\t))")
_JOINT = re.compile(r"[()]|;|,\s|\s(?:and|to|but|while|whereas)\s")
_LEAD = re.compile(r"(?i)(?:\W|\b(?:and|but|while|whereas|in)\b)*+")
_SLOT = re.compile(r"((?:\w+ ){0,3}\w+): ")
_OF_MANY = re.compile(r"(?i)\b(?:states|jurisdictions|others|most|rest|elsewhere)\b")
_COMES_BACK = re.compile(r"(?i)\b(?:its?|there|th(?:e|at) state)\b")
_QUALIFIED = re.compile(
    r"(?i)\b(?:not|never|unlike|was|were|had|former\w*|previous\w*|until|if|unless|except|would"
    r"|could|will|shorter|longer|higher|lower|earlier|(?:19|20)\d\d)\b|n't|\?"
)


class States(NamedTuple):
    """One state's name, or a list of them, by offsets into a span."""

    codes: tuple[str, ...]
    start: int
    end: int


@dataclass(frozen=True)
class Passage:
    states: tuple[str, ...]
    span: Span
    block: Block
    labels: tuple[str, ...]
    """What it stands under within its state's entry or its table, nearest first."""
    headings: tuple[str, ...]
    """What the entry or table stands under, nearest first."""
    entry: object
    """The same for all the passages of one state's row, item, paragraph or section."""
    listed: bool
    """It is an entry of a table or list, and no remark that names a state."""
    firm: bool
    """It can be read in one way only."""
    whole: Span
    """The sentence or cell that it is part of."""

    @property
    def column(self) -> str:
        return self.labels[0] if self.block.cells else ""


def state_lists(text: str) -> list[States]:
    found: list[States] = []
    for code, start, end in mentions(text):
        last = found[-1] if found else None
        if last and (start < last.end or _BETWEEN_STATES.fullmatch(text, last.end, start)):
            found[-1] = States(tuple(dict.fromkeys((*last.codes, code))), last.start, end)
        else:
            found.append(States((code,), start, end))
    return found


def _only_states(text: str) -> tuple[str, ...]:
    """The states of a cell or a heading that says nothing else, but for a note in brackets."""
    if len(text) > 3 and (code := postal_code(plain(text))):
        return (code,)
    for words in (plain(text), re.sub(r"(?:\([^()]*\)|\[[^\[\]]*\])$", "", plain(text))):
        lists = state_lists(words)
        if len(lists) == 1 and not re.search(
            r"[^\W\d_]{2}|\$", words[: lists[0].start] + words[lists[0].end :]
        ):
            return lists[0].codes
    return ()


def passages(text: Span) -> Iterator[Passage]:
    last: tuple[str, ...] = ()
    for block in outline(text).blocks:
        found = list(_cells(block, last) if block.cells else _prose(block))
        last = found[-1].states if found and block.cells else ()
        yield from found


def _frames(block: Block) -> list[tuple[object, str]]:
    """The lead-ins and titles above a block, nearest first. Of a paragraph, its last sentence."""
    found: list[tuple[object, str]] = []
    above = (block.header or block).lead_in
    while above:
        if above.sentences and above is not above.section.heading:
            found.append((above, plain(above.sentences[-1].text)))
        above = above.lead_in
    sections = (
        each for each in block.section.lineage() if each.title and each.heading is not block
    )
    return found + [(section, section.title) for section in sections]


class _Context(NamedTuple):
    """The states that a block stands under, if any, and what is below and above their name."""

    states: tuple[str, ...]
    entry: object
    labels: tuple[str, ...]
    headings: tuple[str, ...]


def _context(block: Block) -> _Context:
    frames = _frames(block)
    texts = tuple(text for _, text in frames)
    for index, text in enumerate(texts):
        if states := _only_states(text):
            return _Context(states, frames[index][0], texts[:index], texts[index + 1 :])
    return _Context((), None, (), texts)


def _cells(row: Block, last: tuple[str, ...]) -> Iterator[Passage]:
    """A row whose first cell is blank goes on with the states of the `last`."""
    if row.header is None:
        return
    above, frame, labels, headings = _context(row)
    titles = [plain(cell.text) for cell in row.header.cells]
    named = [_only_states(cell.text) for cell in row.cells]
    named[0] = named[0] if row.cells[0].text or any(named) else last
    states = next(filter(None, named), ())
    name = next((cell for cell, own in zip(row.cells, named, strict=True) if not own), row.span)
    for index, cell in enumerate(row.cells):
        title = titles[index] if index < len(titles) else ""
        # Tables that stand side by side have a column of states each.
        states = named[index] or states
        is_under_name = cell.start > name.start and not figures(name)
        own = (title or "column", *[plain(name.text)] * is_under_name, *labels)
        if whose := _only_states(title) or states or above:
            entry = frame if whose is above else (row, whose)
            if not named[index] or "(" in cell.text or len(row.cells) == 1:
                firm = len(state_lists(cell.text)) < 2
                yield Passage(whose, cell, row, own, headings, entry, True, firm, cell)
        else:
            for whose, part, firm in _by_state(cell):
                yield Passage(whose, part, row, own, headings, part, False, firm, cell)


def _prose(block: Block) -> Iterator[Passage]:
    above, entry, labels, headings = _context(block)
    subject, listed = above, bool(above)
    unseen = {each.code for each in mentions(" ".join(block.span.text.split()))}
    slot: tuple[str, ...] = ()
    for sentence in block.sentences:
        lists = state_lists(sentence.text)
        offset = sentence.start - block.span.start
        starts_line = "\n" in block.span.text[max(0, offset - 4) : offset]
        # "Fee: $9. It doubles after 9 days." goes on under its label, to the end of the line.
        label = _SLOT.match(plain(sentence.text))
        within = () if label or starts_line else slot
        slot = (label[1],) if label and not lists else within
        listed &= not (starts_line and len(subject) > 1 and not above)
        unseen -= {code for each in lists for code in each.codes}
        if not lists or (above and len(lists) == 1 and lists[0].codes == above):
            goes_on = _COMES_BACK.search(sentence.text) and not _OF_MANY.search(sentence.text)
            subject = subject if listed or goes_on else ()
            firm = listed or not _QUALIFIED.search(sentence.text)
            own = (*within, *labels)
            yield Passage(subject, sentence, block, own, headings, entry, listed, firm, sentence)
            continue
        parts = list(_by_state(sentence))
        for states, entry, firm in parts:
            listed = bool(states) and _is_entry(entry.text)
            subject = states if len(parts) == 1 else ()
            yield Passage(states, entry, block, labels, headings, entry, listed, firm, sentence)
        listed = listed and bool(subject)
    if unseen:
        # A name that a line's end has cut in two.
        start = block.span.cut(0, 1)
        yield Passage(
            tuple(sorted(unseen)), start, block, labels, headings, block, True, False, start
        )


def _is_entry(text: str) -> bool:
    """As "Ohio: ..." and "...: Ohio, Utah" are."""
    own = state_lists(text)[0]
    opens = _ENTRY_START.fullmatch(text, 0, own.start) and _ENTRY_MARK.match(text, own.end)
    closes = re.search(r"[:—–][\s*_]*$", text[: own.start]) and len(text) - own.end < 4
    return bool(opens or closes)


def _by_state(sentence: Span) -> Iterator[tuple[tuple[str, ...], Span, bool]]:
    """Cuts between two lists of states, and around what is said of states in general."""
    text, lists = sentence.text, state_lists(sentence.text)
    if len(lists) == 1 and _is_entry(text):
        yield lists[0].codes, sentence, True
        return
    inside = {at for each in lists for at in range(each.start, each.end)}
    counts = set()
    for figure in figures(sentence):
        start = figure.span.start - sentence.start
        inside.update(range(start, start + len(figure.span.text)))
        if figure.value.kind == "number" and figure.value.amount <= 51:
            counts.add(start)
    cuts, depth = [0], 0
    for joint in _JOINT.finditer(text):
        depth = max(0, depth + {"(": 1, ")": -1}.get(joint[0], 0))
        if not depth and joint[0] != ")" and joint.start() not in inside:
            cuts += [joint.end()] if len(lists) > 1 or joint[0] != " to " else []
    starts = {each.start: each.codes for each in lists}
    parts: list[tuple[list[tuple[str, ...]], int, int]] = []
    was_general = True
    for start, end in pairwise([*cuts, len(text)]):
        own = [starts[at] for at in range(start, end) if at in starts]
        is_general = not own and bool(
            _OF_MANY.search(text, start, end) or not counts.isdisjoint(range(start, end))
        )
        if was_general or is_general or (own and parts[-1][0]):
            parts.append((own, start, end))
        else:
            parts[-1] = (parts[-1][0] + own, parts[-1][1], end)
        was_general = is_general
    leads = all(
        (lead := _LEAD.match(text, start)) and lead.end() in starts
        for own, start, _ in parts
        if own
    )
    for own, start, end in parts:
        part = sentence.cut(start, end).stripped()
        codes = tuple(dict.fromkeys(code for each in own for code in each))
        is_apart = (
            len(lists) == 1 or leads or (text[start - 1 : start] in ";" and text[end - 1] in ";.")
        )
        is_plain = not _QUALIFIED.search(part.text) and not _OF_MANY.search(part.text)
        if codes and not state_lists(part.text):
            codes = ()
        yield (
            codes,
            part,
            len(own) == 1 and bool(codes) and (_is_entry(part.text) or (is_apart and is_plain)),
        )
