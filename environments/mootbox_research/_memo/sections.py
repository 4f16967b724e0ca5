"""Which sections of a memo are on which issue, by their headings and by what stands under them."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TypeAlias
from urllib.parse import quote

from mootbox.kit import Evidence, Record, Section, Sentence, Span, Truth, excerpt, outline, plain
from mootbox_research._memo.authorities import Cited, citations_of
from mootbox_research._settings import ResearchSettings
from mootbox_research._topics import Topics

Session: TypeAlias = Record[ResearchSettings]

_RECITAL = (
    r"(?:statement of |relevant )?facts|background|(?:questions?|issues?) (?:presented|asked)"
)
_FRAME = re.compile(
    rf"(?i)(?:(?P<recital>{_RECITAL})|(?:short|brief) answers?|(?:executive )?summary|overview"
    r"|tl;?dr"
    r"|bottom line|introduction|conclusions?|recommend\w+|(?:proposed )?(?:next steps|follow-up)"
    r"|action items|to do|(?:table of )?(?:sources|authorities|contents)|references|disclaimer"
    r"|caveats?|assumptions|confidence|scope|limit(?:ation)?s)(?: (?:and|&|cited|of this)\b.*)?\W*"
)
_NUMBERED = re.compile(r"(?i)(?:issue|question|part|q) ?#?(?:\d|[ivx]+|[a-f]|one|two|three)\b\W*")
_BODY = re.compile(r"(?i)(?:legal )?(?:analysis|discussion)\W*")


def section_anchor(section: Section) -> str:
    return f"section:{quote(section.title[:60])}:{section.start}"


@dataclass(eq=False)
class Part:
    """A section on an issue, with its subsections."""

    issue: str
    section: Section
    headed: Truth
    """Whether its heading stands apart and is on this issue."""
    sentences: list[Sentence] = field(default_factory=list)
    citations: list[Cited] = field(default_factory=list)

    @property
    def evidence(self) -> Evidence:
        heading = self.section.heading
        pointer = heading.span if heading and heading.span.source else Evidence(quote=str(self))
        return Evidence.of(pointer, section_anchor(self.section))

    def __str__(self) -> str:
        return f"“{excerpt(self.section.title, 120)}”"


class Memo:
    def __init__(self, record: Session, text: Span) -> None:
        self.topics = Topics(record.settings.issues, record.settings.authorities().values())
        self.named = cache(lambda words: self.topics.named(plain(words)))
        self.outline = outline(text)
        self.citations = citations_of(text, record.settings)
        self._starts = [block.span.start for block in self.outline.blocks]
        self.cited: dict[Section, list[Cited]] = defaultdict(list)
        for cited in self.citations:
            for place in cited.places:
                index = max(0, bisect_right(self._starts, place) - 1)
                self.cited[self.outline.blocks[index].section].append(cited)
        self.parts: list[Part] = []
        self._within: dict[Section, list[Part]] = {}
        self._visit(self.outline.root, [])

    def parts_on(self, issue: str) -> list[Part]:
        return [part for part in self.parts if part.issue == issue]

    def section_of(self, sentence: Sentence) -> Section:
        return self.outline.blocks[sentence.paragraph].section

    def parts_around(self, sentence: Sentence) -> list[Part]:
        return self._within.get(self.section_of(sentence), [])

    def is_recited(self, sentence: Sentence) -> bool:
        """Whether it stands among the facts or the questions asked."""
        titles = (_FRAME.fullmatch(each.words) for each in self.section_of(sentence).lineage())
        return any(title and title["recital"] for title in titles)

    def weight(
        self, issue: str, sentences: list[Sentence], citations: list[Cited]
    ) -> tuple[int, int]:
        """How much of some text is on the issue, and how much is only on others."""
        named = [self.named(sentence.text) for sentence in sentences]
        own = {cited.key for cited in citations if cited.held and cited.held.topic == issue}
        others = sum(bool(found) and issue not in found for found in named)
        return sum(issue in found for found in named) + len(own), others

    def _visit(self, section: Section, around: list[Part]) -> None:
        is_frame = bool(_FRAME.fullmatch(section.words))
        if is_frame and not (around and (section.form == "run-in" or _is_marked_below(section))):
            return
        new = [Part(issue, section, headed) for issue, headed in self._issues(section, around)]
        self.parts += new
        sure = [part for part in new if part.headed.yes]
        around = self._within[section] = sure or [*around, *new]
        for part in around:
            part.sentences += (each for block in section.blocks for each in block.sentences)
            part.citations += self.cited[section]
        for child in section.children:
            self._visit(child, around)

    def _issues(self, section: Section, around: list[Part]) -> Iterator[tuple[str, Truth]]:
        if section.parent is None:
            return
        named = self.named(section.words)
        below = {id for each in section.walk() for id in self.named(each.words)}
        held = {part.issue for part in around if part.headed.yes}
        if (held >= below or (held and (held & named or not named))) and (held or named):
            return
        is_title = section.parent.parent is None and len(section.parent.children) == 1
        # Where depth is inferred, the first of two headings can look like the title over both.
        is_title &= section.form == "markdown" or not (named and _length(section) > 40)
        if is_title and any(self.named(each.words) for each in [*section.walk()][1:]):
            return
        if not named and (len(below) > 1 or _BODY.fullmatch(section.words)) and section.children:
            return
        sentences = [s for each in section.walk() for b in each.blocks for s in b.sentences]
        citations = [cited for each in section.walk() for cited in self.cited[each]]
        weights = {id: self.weight(id, sentences, citations) for id in self.topics.titles}
        # A heading that states a conclusion is on the issue whose authorities it cites.
        cited_on = {each.held.topic for each in citations if each.held and each.held.topic}
        hinted = self.topics.suggested(section.words) or cited_on
        is_number = bool(_NUMBERED.match(section.title))
        apart = self._stands_apart(section, bool(held))
        for id, (own, others) in weights.items():
            leads = own > max((w for other, (w, _) in weights.items() if other != id), default=0)
            if named == {id}:
                yield id, apart
            elif id in named or (leads and own > others and not named and not held):
                is_clear = leads and (id in named or is_number or hinted == {id}) and not is_title
                if len(named) < 2 or leads or own * 2 > others:
                    yield id, apart & (Truth.YES if is_clear and own > 2 * others else Truth.UNSURE)

    def in_a_table(self, issue: str) -> bool:
        """Whether a long row or a column is named for the issue, and may stand for a section."""
        rows = (block for block in self.outline.blocks if block.cells)
        names = (
            cell
            for row in rows
            for cell in (row.cells[: len(row.words.split()) > 25] if row.header else row.cells)
        )
        return any(self.named(cell.text) == {issue} for cell in names)

    @staticmethod
    def _stands_apart(section: Section, is_within_a_part: bool) -> Truth:
        parent = section.parent
        if _NUMBERED.match(section.title) and not (is_within_a_part and _is_marked_below(section)):
            return Truth.YES
        if is_within_a_part:
            return (
                Truth.UNSURE if section.form == "run-in" or _is_marked_below(section) else Truth.YES
            )
        if section.form != "run-in" or parent is None or parent.parent is None:
            return Truth.YES
        is_title = parent.parent.parent is None and parent is parent.parent.children[0]
        is_body = _BODY.fullmatch(parent.words) or (is_title and parent.end == parent.parent.end)
        return Truth.YES if is_body else Truth.UNSURE


def _length(section: Section) -> int:
    return sum(len(block.words.split()) for block in section.blocks)


def _is_marked_below(section: Section) -> bool:
    """The depth of any other heading is inferred."""
    return section.form == "markdown"


def memo_of(record: Session, text: Span | None = None) -> Memo:
    return record.derive(Memo, text or record.deliverable)
