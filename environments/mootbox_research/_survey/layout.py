"""Cuts a survey into phrases, and tells from its layout alone which states each is about."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mootbox.kit import Block, Span, figures, outline, plain
from mootbox_legal.states import mentions, postal_code
from mootbox_research._survey.key import Said

_BETWEEN_STATES = re.compile(r"(?:[\s*_,/&()]|<br ?/?>|\b(?:and|or|the|in)\b)*+")
# From here on, ∎ stands for a list of states, # for a number, and ¤ for one with a unit.
_ENTRY = re.compile(
    r"^[\W\d_]*?∎++[\s*_\")]*+(?:$|[:—–→=|(\[.-]|,? ?(?:about )?[~$\d]|, no\b|(?<=\s\s)|(?<=\t))"
    r"|^\*\*∎++\*\* |[:—–][\s*_]*∎++\W{0,3}$"
)
"""As "Ohio: ...", "**Ohio** allows ..." and "...: Ohio, Utah" are."""
_JOINT = re.compile(
    r"[;|]\s*|[,)]\s|(?<=[a-z]{4})\.\s|\((?!∎)|\s(?:[/—]|and|but|while|with|to(?=[^,;]{0,99}∎))\s"
)
_OPENING = re.compile(r"∎*|\W*In #+ \w+")
_LABEL = re.compile(r"(?<![\w-])((?:[\w-]++ ){0,3}[\w-]++):(?: |$)")
_OF_MANY = re.compile(
    r"(?i)\b(?:states|jurisdictions|others|elsewhere|range from|(?<!at )(?<!the )most)\b"
)
_COUNT = re.compile(r"(?i)(?:^\W*|\b(?:and|but|in|the|only|other|remaining) )#")
_COMES_BACK = re.compile(r"(?i)\b(?:its?(?! own)|there|th(?:e|at) state)\b")


class Phrase(NamedTuple):
    span: Span
    whole: Span
    """The sentence or cell that it is part of."""
    block: Block
    headings: tuple[str, ...]
    """What its entry or table stands under, nearest first."""
    labels: tuple[str, ...] = ()
    """What it stands under within its entry or table, nearest first."""
    states: tuple[str, ...] = ()
    entry: object = None
    """The row, item or section that is those states' own. A remark has none."""
    place: str | None = None
    """The question of the column, label or heading under which it stands."""
    values: tuple[Said, ...] = ()

    @property
    def column(self) -> str:
        return self.labels[0] if self.block.cells else ""

    @property
    def words(self) -> str:
        return " ".join([*self.labels[:1], self.span.text])


@lru_cache(maxsize=256)
def state_lists(text: str) -> list[tuple[int, int]]:
    """Where a state is named, or several in a row. A list ends with the state after its "and"."""
    found: list[tuple[int, int]] = []
    is_open = False
    for _, start, end in mentions(text):
        between = text[found[-1][1] : start] if found else ""
        is_series = is_open and text.find(",", *found[-1]) >= 0 and ")" not in between
        is_new_clause = ", and " in between and not is_series
        goes_on = is_open and _BETWEEN_STATES.fullmatch(between) and not is_new_clause
        found.append((found.pop()[0] if goes_on else start, end))
        is_open = not (goes_on and " and " in between)
    return found


@lru_cache(maxsize=256)
def states_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.code for each in mentions(text)))


def masked(text: str) -> str:
    """With its states blotted out. Every other character keeps its place."""
    for start, end in state_lists(text):
        text = text[:start] + "∎" * (end - start) + text[end:]
    return text


@lru_cache(maxsize=2048)
def _only_states(text: str) -> tuple[str, ...]:
    """The states of a cell or a heading such as "Ohio (amended)" or "Lease form (Ohio)"."""
    bracketed = re.fullmatch(r"(?:[^\W\d]+ ){1,4}\((∎+)\)", masked(plain(text)))
    name = plain(text)[slice(*bracketed.span(1))] if bracketed else plain(text)
    if len(text) > 3 and (code := postal_code(name)):
        return (code,)
    words = re.sub(r"(?:\([^()]*\)|\[[^\[\]]*\])$", "", plain(text))
    return () if re.search(r"[^\W\d_]{2}|\$", masked(words)) else states_in(words)


def phrases(text: Span) -> Iterator[Phrase]:
    """Every letter of the text, but for tables' headers, is in one."""
    last: tuple[str, ...] = ()
    for block in outline(text).blocks:
        found = list(_row(_framed(block), last) if block.cells else _prose(_framed(block)))
        last = found[-1].states if found and block.cells else ()
        yield from found


def _framed(block: Block) -> Phrase:
    """A block under its lead-ins and titles. One that only names states makes it their entry."""
    frames: list[tuple[object, str]] = []
    above = (block.header or block).lead_in
    while above:
        if above.sentences and above is not above.section.heading:
            frames.append((above, plain(above.sentences[-1].text)))
        above = above.lead_in
    frames += ((s, s.title) for s in block.section.lineage() if s.title and s.heading is not block)
    titles = tuple(title for _, title in frames)
    whole = Phrase(block.span, block.span, block, titles)
    for at, (frame, title) in enumerate(frames):
        if states := _only_states(title):
            labels, headings = titles[:at], titles[at + 1 :]
            return whole._replace(states=states, entry=frame, labels=labels, headings=headings)
    return whole


@lru_cache(maxsize=16)
def _titles(header: Block) -> list[str]:
    return [plain(cell.text) for cell in header.cells]


def _row(row: Phrase, last: tuple[str, ...]) -> Iterator[Phrase]:
    """A row whose first cell is blank goes on with the states of the `last`."""
    cells, header = row.block.cells, row.block.header
    titles = iter(_titles(header) if header else ())
    named = [_only_states(cell.text) for cell in cells]
    states = next(filter(None, named), () if cells[0].text else last)
    leading = ["" if figures(each) else plain(each.text) for each in cells[:2]]
    for at, cell in enumerate(cells if header else ()):
        title, states = next(titles, "") or "column", named[at] or states
        # In "| Ohio | Fee | $9 |", the second cell is a label too.
        labels = (title, *filter(None, leading[:at]))
        part = row._replace(span=cell, whole=cell, labels=(*labels, *row.labels))
        if whose := _only_states(title) or states:
            part = part._replace(states=whose, entry=(row.block, whose))
        if not named[at] or "(" in cell.text or len(cells) == 1:
            yield from _cut(part)


def _prose(block: Phrase) -> Iterator[Phrase]:
    """An entry that opens with its state's name goes on to the next name, within its block."""
    subject, label = block, ""
    for sentence in block.block.sentences:
        text, offset = sentence.text, sentence.start - block.span.start
        starts_line = "\n" in block.span.text[max(0, offset - 4) : offset]
        label = "" if starts_line else label
        if len(state_lists(text)) == 1 and _ENTRY.search(masked(text)):
            if states_in(text) != block.states:
                subject = block._replace(states=states_in(text), entry=sentence)
        elif not set(states_in(text)) <= set(subject.states):
            subject = block._replace(states=(), entry=None)
        elif not subject.entry and (_OF_MANY.search(text) or not _COMES_BACK.search(text)):
            subject = block
        own = subject._replace(span=sentence, whole=sentence)
        for phrase in _cut(own):
            # "Fee: $9. It doubles after 9 days." goes on under its label, to the end of the line.
            found = _LABEL.findall(masked(plain(phrase.span.text)))
            label = found[-1] if found else label
            yield phrase._replace(labels=(label, *phrase.labels)) if label else phrase
        if not own.entry:
            is_one = len(state_lists(text)) == 1
            subject = block._replace(states=states_in(text), entry=None) if is_one else block
            label = ""
    # A name that a line's end has cut in two is a state of which nothing was read.
    if cut := set(states_in(" ".join(block.span.text.split()))) - set(states_in(block.span.text)):
        start = block.span.cut(0, 1)
        yield block._replace(span=start, whole=start, states=tuple(sorted(cut)), entry=start)


def _cut(whole: Phrase) -> Iterator[Phrase]:
    """At commas and the like, but never so as to part a state from the figure beside it."""
    span, text = whole.span, masked(whole.span.text)
    for each in figures(span):
        start, sign = each.span.start - span.start, "#" if each.value.kind == "number" else "¤"
        text = text[:start] + sign * len(each.span.text) + text[start + len(each.span.text) :]
    start, parts = 0, []
    for joint in _JOINT.finditer(text):
        so_far = text[start : joint.start()]
        if not _OPENING.fullmatch(so_far) and (joint[0] != "(" or "¤" in so_far):
            parts.append((span.cut(start, joint.start()), so_far))
            start = joint.end()
    parts.append((span.cut(start, len(text)), text[start:]))
    # A remark's phrase is about the states that it names, or the last named, unless about many.
    states = next(filter(None, (states_in(part.text) for part, _ in parts)), whole.states)
    for (part, words), (_, last) in zip(parts, [(span, ""), *parts], strict=False):
        is_general = _OF_MANY.search(words) or _COUNT.search(words)
        is_new_subject = "(∎" in last and words.startswith("and ")
        if "∎" in words:
            states = states_in(part.text)
        elif is_new_subject or (is_general and "∎" not in text[: part.start - span.start]):
            states = whole.states
        own = whole.states if whole.entry else () if is_general and "∎" not in words else states
        yield whole._replace(span=part, states=own)
