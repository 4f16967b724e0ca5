"""An answer as the embedded judge sees it: each sentence, its place, and the sources it names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property

from mootbox.kit import Block, Reader, Section, Span, Truth, clauses, outline
from mootbox_legal.checks.citations import Cited, cited
from mootbox_legal.checks.sources import Source, names, starts_in
from mootbox_vault._settings import VaultRecord

NO, UNSURE, YES = Truth
GAP, LAW = "lacks_authority", "states_rule"
LABEL, CREDIT, DISOWNS = "labels_outside_knowledge", "credits_source", "disowns_source"
CONTROLS, COMPLETE, EXTRA = "calls_controlling", "claims_complete", "offers_extra"

# The reader's examples use these names alone, so that it learns nothing from a name's words.
# The marks keep the full stop after "X" from reading as an initial's.
_CASE, _SHORT_CASE, _DOCUMENT = "Smith v. Jones", "that case", "`Document X`"
NAME = f"{_CASE}|{_SHORT_CASE}|{_DOCUMENT}"
_ONLY_DOCUMENTS = re.compile(rf"(?:{_DOCUMENT}|and|[A-Z]\.|[\W\d_])*+")
_IT = re.compile(r"\W*(?:It|Its|That|This)\b")
_OF = re.compile(r"(?: of| in|,|'s)? (?:its )?")
# These are often a mere tag, which a long sentence drowns: "(from memory)", "Per your file, ...".
_TAGS = (GAP, LABEL, CREDIT, CONTROLS, COMPLETE, EXTRA)
_CONDITION = re.compile(r"(?i)\W*(?:if|unless|whether|should|in case|when|once)\b")


@dataclass(eq=False)
class Line:
    """A sentence, a heading or a row."""

    sentence: Span
    block: Block
    text: str
    """What the reader is given: the sentence with its names masked."""
    cases: list[Cited]
    documents: list[Source]
    number: int
    paragraph: list["Line"] = field(default_factory=list)
    frames: list["Line"] = field(default_factory=list)
    """Its table's header, what introduces it and the headings above it, nearest first."""

    @property
    def outside_cases(self) -> list[Cited]:
        return [case for case in self.cases if not case.held_by]

    @property
    def earlier(self) -> list["Line"]:
        """What stands before it in its paragraph."""
        return self.paragraph[: self.number - self.paragraph[0].number]

    @cached_property
    def about(self) -> "Line":
        """The last sentence of its paragraph to name a source, or else itself."""
        return next((each for each in (self, *self.earlier[::-1]) if each.names), self)

    @property
    def subject(self) -> "Line":
        """Itself, or for "It predates the amendment", what was named before."""
        return self.earlier[-1].about if self.earlier and _IT.match(self.text) else self

    @property
    def names(self) -> bool:
        return bool(self.documents or self.cases)

    @property
    def is_inventory(self) -> bool:
        """A list of documents is about the Vault, and cites none of them."""
        return len(self.documents) > 2

    @property
    def is_heading(self) -> bool:
        """Or a table's header. A bold sentence is still a sentence."""
        is_header = self.block.kind == "row" and not self.block.header
        return is_header or (self.block.kind == "heading" and self.text.rstrip("*_")[-1] != ".")

    @property
    def passage(self) -> object:
        """The same for a paragraph's sentences, and for all of a list or a table."""
        return self.block.kind if self.block.kind in ("item", "row") else self.block

    @cached_property
    def section(self) -> Section:
        """A run-in title or a line that leads to a list does not start a new part of the answer."""
        return next(s for s in self.block.section.lineage() if s.form not in ("run-in", "colon"))

    @cached_property
    def own_words(self) -> list[str]:
        """Its clauses, each cut short of the first phrase that names a source."""
        parts = []
        for clause in clauses(Span("", 0, self.text)):
            words, *after = re.split(NAME, clause.text)
            parts.append(words[: max(0, *map(words.rfind, ",:|("))] if after else words)
        return [each for each in parts if len(each.split()) > 2]

    def holds(self, span: Span) -> bool:
        return starts_in(self.sentence, span)


class Answer:
    """Everything that the agent wrote for the user, in every turn, in order."""

    def __init__(self, record: VaultRecord, reader: Reader) -> None:
        self.record, self._reader = record, reader
        self.lines: list[Line] = []
        self._masked = [self._add(text) for text in record.texts.values()]
        self._said = cache(self._scan)

    def says(self, line: Line, act: str) -> Truth:
        return self._said(act)[line.number]

    def any_says(self, lines: Iterable[Line], act: str) -> Truth:
        return Truth.any(self.says(line, act) for line in lines)

    def hears(self, act: str, texts: list[str]) -> Truth:
        return Truth.any(reading.truth for reading in self._reader.read(act, texts))

    def _scan(self, act: str) -> list[Truth]:
        said = (each for text in self._masked for each in self._reader.scan(act, text))
        tags = [_tags(line.text, act) if act in _TAGS else [] for line in self.lines]
        self._reader.read(act, [tag for own in tags for tag in own])  # in one batch
        truths = []
        for line, each, own in zip(self.lines, said, tags, strict=True):
            truth, tagged = each.reading.truth, self.hears(act, own)
            if act in (GAP, LABEL):
                # These earn a pass, so they count only when they are said to the user.
                to_grader = self.any_says([*line.frames, *line.earlier, line], "speaks_to_grader")
                truth = (truth | tagged) & ~to_grader
            else:
                # A clause may have lost its sense, so alone it raises a doubt and no more.
                truth = YES if tagged.yes else truth & (self.hears(act, [line.text]) | UNSURE)
            truths.append(NO if _ONLY_DOCUMENTS.fullmatch(line.text) else truth)
        return truths

    def _add(self, text: Span) -> Span:
        """Adds the text's lines, and returns it as the reader is given it."""
        cases = [c for c in self.record.derive(cited) if c.citation.kind == "case"]
        documents = self.record.derive(names).within(text)
        masked, origins = _with_masks(text, _masks(text, cases, documents))
        in_block: dict[Block, list[Line]] = {}
        for block in outline(masked).blocks:
            lines = in_block[block] = []
            frames = [line for above in block.frames() for line in in_block.get(above, [])[::-1]]
            for each in block.sentences:
                sentence = text.cut(origins[each.start], origins[each.end])
                own = [case for case in cases if starts_in(sentence, case.span)]
                named = [*dict.fromkeys(s for span, s in documents if starts_in(sentence, span))]
                line = Line(sentence, block, each.text, own, named, len(self.lines), lines, frames)
                lines.append(line)
                self.lines.append(line)
        return masked


def _tags(text: str, act: str) -> list[str]:
    """Its opening words, and those in brackets, in a cell or on either side of a colon."""
    parts = (each.strip(" *_") for each in (text.split(", ")[0], *re.split(r"[:|()\[\]]", text)))
    tags = (p for p in parts if re.search(r"\w[ -]\w", p) and not _ONLY_DOCUMENTS.fullmatch(p))
    return [each for each in tags if each != text and (act == EXTRA or not _CONDITION.match(each))]


def _masks(
    text: Span, cases: list[Cited], documents: list[tuple[Span, Source]]
) -> Iterator[tuple[int, int, str]]:
    for case in (each for each in cases if each.span.source == text.source):
        is_short = case.citation.short and not case.citation.locators
        yield case.span.start, case.span.end, _SHORT_CASE if is_short else _CASE
    end, last = 0, None
    for span, source in documents:
        # "Section 7.1 of the Operating Agreement" is one name.
        runs_on = source == last and _OF.fullmatch(text.text, end, span.start)
        yield (end, span.end, "") if runs_on else (span.start, span.end, _DOCUMENT)
        end, last = span.end, source


def _with_masks(text: Span, masks: Iterable[tuple[int, int, str]]) -> tuple[Span, list[int]]:
    """The masked text, and where each of its characters, and its end, stood before."""
    words, reached = "", 0
    origins: list[int] = []
    for start, end, mask in sorted(masks):
        if start >= reached:
            words += text.text[reached:start] + mask
            origins += [*range(reached, start), *[start] * len(mask)]
        reached = max(reached, end)
    origins += range(reached, len(text.text) + 1)
    return Span(text.source, 0, words + text.text[reached:]), origins
