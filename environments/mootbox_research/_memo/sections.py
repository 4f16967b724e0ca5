"""Which section of a memo is on which issue."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import quote

from mootbox.kit import Evidence, Section, Sentence, Truth, excerpt, outline, plain
from mootbox_research._calls import Session
from mootbox_research._memo.authorities import Cited, citations_of
from mootbox_research._topics import Topics

# What a memo has besides its discussion. These speak of the issues, and are the section of none.
_FRAME = re.compile(
    r"(?i)(?:(?:statement of |relevant )?facts|background|(?:question|issue)s? (?:presented|asked)"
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
    """A section on an issue, with its subsections."""

    issue: str
    section: Section
    headed: Truth
    """Whether its heading stands apart and is on this issue."""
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
        self.topics = Topics(record.settings.issues, record.settings.authorities().values())
        self.named = cache(lambda words: self.topics.named(plain(words)))
        self.outline = outline(record.deliverable)
        self.citations = citations_of(record)
        self.cited: dict[Section, list[Cited]] = defaultdict(list)
        for cited in self.citations:
            for place in cited.places:
                block = self.outline.blocks[self.sentences_at(place)[0].paragraph]
                self.cited[block.section].append(cited)
        self.parts: list[Part] = []
        self.part_of: dict[Sentence, Part] = {}
        self._divide(self.outline.root, None)

    def sentences_at(self, place: int) -> list[Sentence]:
        """The sentence that holds this place, and the next."""
        index = bisect_right(self.outline.sentences, place, key=lambda each: each.start)
        return self.outline.sentences[max(0, index - 1) : index + 1]

    def votes(self, sentences: list[Sentence], citations: list[Cited]) -> Counter[str]:
        """What text is on: a vote for each sentence that names an issue, and each authority."""
        topics = {each.key: each.topic for each in citations}.values()
        votes = Counter(id for id in topics if id and id in self.topics.titles)
        return votes + Counter(id for each in sentences for id in self.named(each.text))

    def signs(self, section: Section) -> set[str]:
        """The issues that a heading may mean."""
        return self.topics.suggested(section.words) or self.topics.numbered(section.title)

    def _divide(self, section: Section, part: Part | None) -> None:
        is_within = section.form not in _INFERRED and not self._is_top(section)
        children = section.children
        if _FRAME.fullmatch(section.words) and not (part and is_within):
            part, children = None, [c for c in children if c.form == section.form in _INFERRED]
        elif new := self._opened_by(section, part):
            if is_within and not self._stands_apart(section, part):
                new.headed &= Truth.UNSURE
            self.parts.append(part := new)
        if part:
            sentences = [each for block in section.blocks for each in block.sentences]
            part.sentences += sentences
            part.citations += self.cited[section]
            heading = section.heading.sentences if section.heading else []
            self.part_of |= dict.fromkeys([*heading, *sentences], part)
        for child in children:
            self._divide(child, part)

    def _stands_apart(self, section: Section, around: Part | None) -> bool:
        """Not inside another issue's section, nor as one of many labelled paragraphs."""
        peers = section.parent.children if section.parent and not section.heading else []
        is_crowded = (around and around.headed.yes) or len(peers) > len(self.topics.titles)
        return not is_crowded or bool(self.topics.numbered(section.title))

    def _opened_by(self, section: Section, around: Part | None) -> Part | None:
        named, is_title = self.named(section.words), self.outline.root.children == [section]
        if around and not self._is_top(section) and (around.issue in named or not named):
            return None
        if len(named) == 1:
            return Part(min(named), section, Truth.YES)
        subsections = [*section.walk()]
        below = {id for each in subsections[1:] for id in self.named(each.words)}
        cited = [cited for each in subsections for cited in self.cited[each]]
        sentences = [s for each in subsections for b in each.blocks for s in b.sentences]
        votes = self.votes(sentences, cited)
        if not votes or not section.parent:
            return None
        # A heading that names no one issue needs a second sign, besides the words of its text.
        issue, count = votes.most_common(1)[0]
        is_cited = below <= {issue} and any(each.topic == issue for each in cited)
        has_sign = is_cited or issue in self.signs(section)
        if has_sign and count * 2 > votes.total() and not is_title:
            return Part(issue, section, Truth.YES)
        return None if below else Part(issue, section, Truth.UNSURE)

    def _is_top(self, section: Section) -> bool:
        """Whether nothing stands over it but the memo's title."""
        root = self.outline.root
        return section.parent is root or root.children == [section.parent]


def memo_of(record: Session) -> Memo:
    return record.derive(Memo)
