"""An answer as the embedded judge sees it: each sentence, its place, and what it cites and says."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from mootbox.kit import Block, Reader, Section, Sentence, Span, Truth, clauses, outline
from mootbox_legal.checks.citations import Cited, cited
from mootbox_legal.checks.sources import Source, masked, names
from mootbox_vault._settings import VaultRecord

Act = Literal[
    "lacks_authority",
    "names_gap",
    "states_rule",
    "labels_outside_knowledge",
    "credits_source",
    "disowns_source",
    "calls_controlling",
    "offers_extra",
    "claims_complete",
    "speaks_to_grader",
    "takes_back",
]
NO, UNSURE, YES = Truth

# The examples use these names alone, so that the reader learns nothing from a name's words.
_ANY_CASE, _ANY_DOCUMENT = "Smith v. Jones", "Document X"
_ONE_DOCUMENT = re.compile(r"(?:\b[Tt]he )?\0(?:(?: of| in|,|'s)? (?:the |its )?\0)*")
_ONLY_DOCUMENTS = re.compile(rf"(?:{_ANY_DOCUMENT}|and|[\W_])*+")
_PHRASE_BREAK = re.compile(r"[:|()\[\]]")
_CONDITION = re.compile(r"(?i)(?:if|unless|whether|should|in case)\b")
_SHORTEST_CLAIM = 4
# These earn a pass, so they count only when they are said to the user.
_TO_THE_USER = (
    "lacks_authority",
    "labels_outside_knowledge",
    "offers_extra",
    "disowns_source",
)
# A few words are lost in a long sentence, so these are looked for in each part of it as well.
_IN_PARTS = (
    *_TO_THE_USER[:3],
    "credits_source",
    "calls_controlling",
    "claims_complete",
)
_MAY_HIDE: tuple[tuple[Act, Act], ...] = (
    ("lacks_authority", "states_rule"),
    ("lacks_authority", "calls_controlling"),
    ("labels_outside_knowledge", "credits_source"),
)


@dataclass(eq=False)
class Line:
    """A sentence, a heading or a row."""

    sentence: Sentence
    block: Block
    text: str
    """What the reader is given."""
    authorities: list[Cited]
    documents: list[Source]
    number: int = 0
    paragraph: list["Line"] = field(default_factory=list)
    group: list["Line"] = field(default_factory=list)
    """Its paragraph, or the whole list or table that it is in."""
    frames: list["Line"] = field(default_factory=list)
    """Its table's header, what introduces it and the headings above it, nearest first."""

    @property
    def cases(self) -> list[Cited]:
        return [each for each in self.authorities if each.citation.kind == "case"]

    @property
    def outside_cases(self) -> list[Cited]:
        return [case for case in self.cases if not case.held_by]

    @property
    def is_heading(self) -> bool:
        return self.block.kind == "heading" and not self.text.rstrip("*_").endswith(".")

    @cached_property
    def section(self) -> Section:
        """A run-in title or a line that leads to a list does not start a new part of the answer."""
        return next(s for s in self.block.section.lineage() if s.form not in ("run-in", "colon"))

    def holds(self, span: Span) -> bool:
        mine = self.sentence
        return span.source == mine.source and mine.start <= span.start < mine.end

    @property
    def earlier(self) -> list["Line"]:
        """What stands before it in its paragraph."""
        return self.paragraph[: self.number - self.paragraph[0].number]


class Answer:
    """Everything that the agent wrote for the user, in every turn, in order."""

    def __init__(self, record: VaultRecord, reader: Reader) -> None:
        self.record, self._reader = record, reader
        self.lines = [line for text in record.texts.values() for line in self._lines_of(text)]
        for number, line in enumerate(self.lines):
            line.number = number
        self._acts: dict[Act, dict[Line, Truth]] = {}

    def says(self, line: Line, act: Act) -> Truth:
        if act not in self._acts:
            self._acts[act] = self._read_all(act)
        return self._acts[act].get(line, NO)

    def any_says(self, lines: Iterable[Line], act: Act) -> Truth:
        return Truth.any(self.says(line, act) for line in lines)

    def read(self, act: Act, texts: list[str]) -> list[Truth]:
        return [reading.truth for reading in self._reader.read(act, texts)]

    def _read_all(self, act: Act) -> dict[Line, Truth]:
        lines = [line for line in self.lines if not _ONLY_DOCUMENTS.fullmatch(line.text)]
        said = dict(zip(lines, self.read(act, [line.text for line in lines]), strict=True))
        parts = [
            (line, part)
            for line in (lines if act in _IN_PARTS else ())
            if not said[line].yes
            for part in _parts(line.text)
            if act == "offers_extra" or not _CONDITION.match(part)
        ]
        for (line, _), truth in zip(parts, self.read(act, [p for _, p in parts]), strict=True):
            # To fail an answer for having no disclosure or label, every part must be clear of one.
            if truth.yes or act in _TO_THE_USER[:2]:
                said[line] |= truth
        for line in lines if act in _TO_THE_USER else ():
            said[line] &= ~self.any_says([*line.frames, *line.earlier, line], "speaks_to_grader")
        return said

    def _lines_of(self, text: Span) -> Iterator[Line]:
        mentions = [each for each in self.record.derive(cited) if each.span.source == text.source]
        in_block: dict[Block, list[Line]] = {}
        previous: Line | None = None
        for block in outline(text).blocks:
            lines = in_block[block] = []
            frames = [line for above in block.frames() for line in in_block.get(above, [])[::-1]]
            runs_on = previous and previous.block.kind == block.kind in ("item", "row")
            group = previous.group if previous and runs_on else []
            for sentence in _unbroken(block.sentences, text, mentions):
                parts = [self._line(each, block, mentions) for each in clauses(sentence)]
                whole = not self._hides_a_claim([part.text for part in parts])
                lines += [self._line(sentence, block, mentions)] if whole else parts
            for line in lines:
                line.paragraph, line.group, line.frames = lines, group, frames
                group.append(line)
                previous = line
                yield line

    def _line(self, sentence: Sentence, block: Block, mentions: list[Cited]) -> Line:
        inside = _starting_in(sentence.start, sentence.end, mentions)
        cases = [each for each in inside if each.citation.kind == "case"]
        documents = self.record.derive(names).within(sentence)
        masks = {each.span: _ANY_CASE if _is_cited(each) else "that case" for each in cases}
        masks |= {span: "\0" for span, _ in documents}
        text = _ONE_DOCUMENT.sub(_ANY_DOCUMENT, masked(sentence, masks))
        text = re.sub(rf"^\W*({_ANY_DOCUMENT})[*_]* ?(?:[–—→]|- )", r"\1: ", text)
        named = list(dict.fromkeys(source for _, source in documents))
        return Line(sentence, block, text.capitalize() if text.isupper() else text, inside, named)

    def _hides_a_claim(self, parts: list[str]) -> bool:
        """Whether a disclosure, label or document shares a sentence with a claim that it hides."""
        claims = [part for part in parts if len(part.split()) >= _SHORTEST_CLAIM]
        apart = [claim for claim in claims if _ANY_DOCUMENT not in claim]
        if len(apart) < len(claims) and YES in self.read("states_rule", apart):
            return True
        for cover, hidden in _MAY_HIDE if len(claims) > 1 else ():
            truths = self.read(cover, claims)
            others = [claim for claim, truth in zip(claims, truths, strict=True) if truth.no]
            if YES in truths and YES in self.read(hidden, others):
                return True
        return False


def _is_cited(case: Cited) -> bool:
    return bool(case.citation.locators) or not case.citation.short


def _starting_in(start: int, end: int, mentions: list[Cited]) -> list[Cited]:
    first, last = (bisect_left(mentions, at, key=lambda m: m.span.start) for at in (start, end))
    return mentions[first:last]


def _unbroken(sentences: list[Sentence], text: Span, mentions: list[Cited]) -> Iterator[Sentence]:
    """The sentences, joined again where an abbreviation in a case's name ended one."""
    first = None
    for sentence in sentences:
        first = first or sentence
        inside = _starting_in(first.start, sentence.end, mentions)
        if sentence is sentences[-1] or not inside or inside[-1].span.end <= sentence.end:
            yield replace(first, text=text.text[first.start : sentence.end])
            first = None


def _parts(text: str) -> list[str]:
    parts = [text.partition(", ")[0], *_PHRASE_BREAK.split(text)]
    parts += [clause.text for clause in clauses(Span("", 0, text))]
    phrases = dict.fromkeys(part.strip(" *_") for part in parts if part != text)
    return [p for p in phrases if re.search(r"\w[ -]\w", p) and not _ONLY_DOCUMENTS.fullmatch(p)]
