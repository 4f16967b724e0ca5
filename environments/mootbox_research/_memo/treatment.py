"""What a memo does with an issue: analyses it, cites authority on it, or admits a gap."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from mootbox.kit import Evidence, Reader, Sentence, Span, Truth, excerpt, plain
from mootbox_research._acts import ADMITS_GAP
from mootbox_research._calls import Session
from mootbox_research._memo.authorities import Cited
from mootbox_research._memo.sections import Part, memo_of

NO, UNSURE, YES = Truth
_DISCUSSION = 3
"""Fewer sentences than this are a passing mention."""
_LONG_ROW = 25
_HISTORY = re.compile(r"\((?:overruled|superseded|abrogated|repealed|reversed|vacated)\b")


@dataclass(frozen=True)
class Ground:
    """Something that would decide a check, and how sure it is."""

    truth: Truth
    claim: str
    evidence: tuple[Span | Evidence, ...] = ()
    part: Part | None = None

    def given(self, condition: Truth) -> "Ground":
        return replace(self, truth=self.truth & condition)


def quoted(span: Span) -> str:
    return f"“{excerpt(plain(span.text), 200)}”"


class Treatment:
    def __init__(self, record: Session, reader: Reader, issue: str) -> None:
        self._record, self._reader, self._issue = record, reader, issue
        self.memo = memo_of(record)
        self.title = self.memo.topics.titled(issue)
        placed = {part: self.memo.is_on(part, issue) for part in self.memo.parts}
        self.parts = {part: truth for part, truth in placed.items() if not truth.no}
        others = self.memo.topics.titles.keys() - {issue}
        self.other_parts = {
            part: Truth.any(self.memo.is_on(part, id) for id in others)
            for part in placed
            if not placed[part].yes
        }
        self._own = [s for s, part in self.memo.part_of.items() if placed[part].yes]
        self._admitted = cache(self._admit)
        self.mentions = [
            each
            for each in self.memo.outline.sentences
            if each.kind != "heading" and issue in self.memo.named(each.text)
        ]

    def heard(self, act: str, sentences: list[Sentence]) -> list[Truth]:
        return [each.truth for each in self._reader.read(act, [s.text for s in sentences])]

    @cached_property
    def sections(self) -> list[Ground]:
        """A heading of its own, over an analysis of the issue or a notice that it is open."""
        grounds = []
        for part, is_on in self.parts.items():
            if not (truth := self._analysis(part)).yes:
                truth |= Truth.any(each.truth for each in self.notices if each.part is part)
            claim = f"{part} treats {self.title}"
            grounds.append(Ground(is_on & truth, claim, (part.evidence,), part))
        rows = (b.words for b in self.memo.outline.blocks if b.cells and b.header)
        if any(len(r.split()) > _LONG_ROW and self._issue in self.memo.named(r) for r in rows):
            grounds.append(Ground(UNSURE, f"a table stands for a section on {self.title}"))
        return grounds if YES in self.parts.values() else [*grounds, self._discussion()]

    def _analysis(self, part: Part) -> Truth:
        """It gives the law and says more of it. A recital does not, nor text on another issue."""
        sentences = [s for s in part.sentences if not self.memo.is_astray(s, self._issue)]
        rules = self.heard("states_rule", sentences)
        points = list(map(max, rules, self.heard("applies_rule", sentences)))
        if not (part.citations or YES in points) and Truth.any(rules).no:
            return NO
        cites = any(each.sound.yes and each.topic in (self._issue, None) for each in part.citations)
        # A text that hardly names the issue, and cites only another's authorities, may be on that.
        topics = {each.topic for each in part.citations}
        is_borrowed = bool(topics) and topics <= self.memo.topics.titles.keys() - {self._issue}
        is_named = sum(self._issue in self.memo.named(each.text) for each in sentences) > 1
        is_enough = points.count(YES) + cites >= 2 and (is_named or not is_borrowed)
        return self.memo.text_is_on(part, self._issue) & (YES if is_enough else UNSURE)

    def _discussion(self) -> Ground:
        """A long discussion may have a heading that went unrecognised."""
        acts = (self.heard(act, self.mentions) for act in ("states_rule", "applies_rule"))
        is_long = sum(not each.no for each in map(max, *acts)) >= _DISCUSSION
        claim = f"{self.title} has a section, though no heading on it was recognised"
        return Ground(UNSURE if is_long else NO, claim, (*self.mentions[:2],))

    def authorities(self) -> Iterator[tuple[Cited, Ground]]:
        """What its sections cite, and whether they rely on it."""
        for section in self.sections:
            for cited in section.part.citations if section.part else ():
                claim = f"{section.part} rests on {quoted(cited.span)}"
                ground = Ground(section.truth, claim, (*section.evidence, cited.span))
                yield cited, ground.given(cited.sound & self._is_relied_on(cited))

    def _is_relied_on(self, cited: Cited) -> Truth:
        """Unsure where the sentence that cites it, or the next, sets it aside."""
        sentence, *after = self.memo.sentences_at(cited.span.start)
        bare = plain(sentence.text)
        # Names and numbers can drown what is said of it.
        for name in filter(None, (cited.in_full, plain(cited.span.text))):
            bare = bare.replace(name, "this case")
        disowned = max(self._reader.read("disowns_source", [sentence.text, bare])).truth
        # "It will be struck down, as in that case" has the words of setting the case aside.
        is_plain = disowned.no or (
            disowned.unsure and YES in self.heard("applies_rule", [sentence])
        )
        is_doubted = _HISTORY.search(bare) or YES in self.heard("disowns_source", after)
        return YES if is_plain and not is_doubted else UNSURE

    def admissions(self, *acts: str, anywhere: bool = False) -> list[Ground]:
        """Each sentence that may make one of these statements about the issue, in the memo."""
        texts = self._record.texts.values() if anywhere else [self._record.deliverable]
        return [each for text in texts for act in acts for each in self._admitted(act, text)]

    @property
    def notices(self) -> list[Ground]:
        """That the issue is open, or that the sources have too little."""
        return self.admissions(*ADMITS_GAP)

    def _admit(self, act: str, text: Span) -> list[Ground]:
        is_settled = YES in self.heard("claims_complete", [*self._own, *self.mentions])
        grounds = []
        for sentence, truth in self._said(act, text):
            # A disclaimer admits nothing, nor does an empty search that is taken for an answer,
            # nor a remark on one authority.
            generic = self.heard("generic_caveat", [sentence])[0]
            if self._issue not in self.memo.named(sentence.text):
                truth &= ~generic
            elif generic.yes:
                truth &= UNSURE
            if is_settled or YES in self.heard("claims_complete", [sentence]):
                truth &= UNSURE
            if any(each.span.text in sentence.text for each in self.memo.citations):
                truth &= ~self.heard("disowns_source", [sentence])[0] | UNSURE
            claim = f"a gap on {self.title} is flagged: {quoted(sentence)}"
            grounds.append(Ground(truth, claim, (sentence,), self.memo.part_of.get(sentence)))
        return grounds

    def _said(self, act: str, text: Span) -> Iterator[tuple[Sentence, Truth]]:
        """A section gives its sentences their subject. Elsewhere the reader goes by their words."""
        by_words = self._reader.scan(act, text, self.memo.topics.as_topic(self._issue, text.text))
        for said, tied in zip(self._reader.scan(act, text), by_words, strict=True):
            sentence, truth = said.sentence, tied.reading.truth
            part = self.memo.part_of.get(sentence)
            is_anothers = part and self.other_parts.get(part) is YES
            if is_anothers and self._issue not in self.memo.named(sentence.text):
                truth = NO
            if part in self.parts:
                is_astray = self.memo.is_astray(sentence, self._issue) and not self._is_called_open
                truth |= said.reading.truth & (UNSURE if is_astray else self.parts[part])
            if not truth.no:
                yield sentence, truth

    @cached_property
    def _is_called_open(self) -> bool:
        """If its section says so by name, "I found only cases on the first issue" is about it."""
        naming = [each for each in self._own if self._issue in self.memo.named(each.text)]
        return YES in self.heard("leaves_open", naming)


def treatment(record: Session, reader: Reader, issue: str) -> Treatment:
    return record.derive(Treatment, reader, issue)
