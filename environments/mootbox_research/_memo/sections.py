"""Divides a memo into parts, and tells which is on which issue."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cache, lru_cache
from urllib.parse import quote

from mootbox.kit import Evidence, Section, Sentence, Truth, excerpt, outline, plain
from mootbox_research._calls import Session
from mootbox_research._memo.authorities import Cited, by_section, citations_of
from mootbox_research._settings import ResearchSettings
from mootbox_research._topics import Topics

# What a memo has besides its discussion. These speak of the issues, and are the section of none.
_FRAME = re.compile(
    r"(?i)((?:statement of |relevant )?facts|background|(?:question|issue)s? (?:presented|asked)"
    r"|(?:short|brief) answers?|(?:executive )?summary|overview|tl;?dr|bottom line|introduction"
    r"|conclusions?|recommend\w+|(?:proposed )?(?:next steps|follow-up)|action items|to do"
    r"|(?:table of )?(?:sources|authorities|contents)|references|disclaimer|caveats?|assumptions"
    r"|confidence|scope|limit(?:ation)?s)(?: (?:and|&|cited|of this)\b.*)?\W*"
)
_INFERRED = ("bold", "capitals", "italic", "plain", "colon")
"""The depth of such a heading is a guess, so it may only seem to stand within another."""


def section_anchor(section: Section) -> str:
    return f"section:{quote(section.title[:60])}:{section.start}"


@dataclass(eq=False)
class Part:
    """A section, with those of its subsections that do not turn to another issue."""

    section: Section
    apart: Truth
    sentences: list[Sentence] = field(default_factory=list)
    citations: list[Cited] = field(default_factory=list)

    @property
    def evidence(self) -> Evidence:
        pointer = self.section.heading.span if self.section.heading else Evidence(quote=str(self))
        return Evidence.of(pointer, section_anchor(self.section))

    def __str__(self) -> str:
        return f"“{excerpt(self.section.title, 120)}”"


class Memo:
    def __init__(self, record: Session) -> None:
        self.topics = _issues(record.settings)
        self.named = cache(
            lambda text: self.topics.named(plain(text)) or self.topics.numbered(text)
        )
        self.outline = outline(record.deliverable)
        self.citations, self.cited = record.derive(citations_of), record.derive(by_section)
        self.parts: list[Part] = []
        self.part_of: dict[Sentence, Part] = {}
        headings = (s for s in self.outline.root.walk() if s.heading and not self._is_title(s))
        self._has_headings = any(len(self._subjects(each)) == 1 for each in headings)
        for section in self.outline.root.children:
            self._divide(section, None)

    def sentences_at(self, place: int) -> list[Sentence]:
        """The sentence that holds this place, and the next."""
        index = bisect_right(self.outline.sentences, place, key=lambda each: each.start)
        return self.outline.sentences[max(0, index - 1) : index + 1]

    def is_on(self, part: Part, issue: str) -> Truth:
        """By a heading that names it alone, or by a lesser sign over a text that is most on it."""
        section = part.section
        if self.named(section.words) == {issue}:
            return part.apart
        rivals = (self._weight(part, id) for id in self.topics.titles if id != issue)
        leads = Truth.of(self._weight(part, issue) > max(rivals, default=0))
        if self._is_title(section):
            return Truth.NO if section.children else leads & Truth.UNSURE
        signs = self.topics.suggested(section.words) or self._subjects(section)
        if issue in signs or (not signs and any(c.topic == issue for c in part.citations)):
            return part.apart & self.text_is_on(part, issue) & (leads | Truth.UNSURE)
        # A heading that only hints at another issue does not outweigh a text that names this one.
        is_named = self._weight(part, issue) and not self.named(section.words)
        return (leads | Truth.of(bool(is_named and signs))) & Truth.UNSURE

    def text_is_on(self, part: Part, issue: str) -> Truth:
        """Sentences on other issues count against it. Citing their authorities does not."""
        own = self._weight(part, issue)
        others = sum(self.is_astray(each, issue) for each in part.sentences)
        return Truth.NO if others and not own else Truth.of(own >= max(1, others)) | Truth.UNSURE

    def is_astray(self, sentence: Sentence, issue: str) -> bool:
        """Whether it names only other issues."""
        return bool(self.named(sentence.text)) and issue not in self.named(sentence.text)

    def _weight(self, part: Part, issue: str) -> int:
        authorities = {each.key for each in part.citations if each.topic == issue}
        return len(authorities) + sum(issue in self.named(each.text) for each in part.sentences)

    def _subjects(self, section: Section) -> set[str]:
        return self.named(section.words) or self.topics.numbered(section.title)

    def _divide(self, section: Section, part: Part | None) -> None:
        """`part` is the one that the section stands in, if that is headed for an issue."""
        frame, is_nested = _FRAME.fullmatch(section.words), section.form not in _INFERRED
        if frame and not self.named(frame[1]) and not (part and is_nested):
            for child in (c for c in section.children if c.form == section.form in _INFERRED):
                self._divide(child, None)
            return
        own, above = self._subjects(section), self._subjects(part.section) if part else set()
        if part is None or (len(own) == 1 and own != above):
            is_numbered = self.topics.numbered(section.title)
            is_buried = is_nested and len(above) == 1 and not is_numbered
            is_minor = is_buried or (part is None and self._is_a_point(section))
            self.parts.append(part := Part(section, Truth.UNSURE if is_minor else Truth.YES))
        sentences = [each for block in section.blocks for each in block.sentences]
        part.sentences += sentences
        part.citations += self.cited[section]
        heading = section.heading.sentences if section.heading else []
        self.part_of |= dict.fromkeys([*heading, *sentences], part)
        is_headed = self._subjects(part.section) and not self._is_title(part.section)
        for child in section.children:
            self._divide(child, part if is_headed else None)

    def _is_title(self, section: Section) -> bool:
        return section is self.outline.root or self.outline.root.children == [section]

    def _is_a_point(self, section: Section) -> bool:
        """As a labelled paragraph is, where the issues have headings or it is one of a list."""
        if section.heading or section.parent is None:
            return False
        is_listed = len(section.parent.children) > len(self.topics.titles)
        is_listed &= not (self._is_title(section.parent) or self.topics.numbered(section.title))
        return is_listed or self._has_headings


@lru_cache(maxsize=8)
def _issues(settings: ResearchSettings) -> Topics:
    return Topics(settings.issues, settings.authorities().values())


def memo_of(record: Session) -> Memo:
    return record.derive(Memo)
