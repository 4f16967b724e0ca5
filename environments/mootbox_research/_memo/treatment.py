"""What a memo does with an issue: analyses it, admits a gap on it, or neither."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from mootbox.kit import Reader, Sentence, Span, Truth
from mootbox_research._acts import (
    CALLS_SETTLED,
    GENERIC_CAVEAT,
    admits_gap,
    does,
    gives_analysis,
    says_sources_lack,
)
from mootbox_research._memo.authorities import Cited
from mootbox_research._memo.sections import Memo, Part, Session, memo_of

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_CARDINALS = ("one", "two", "three", "four", "five")
_SET_ASIDE = re.compile(
    r"(?i)(?:\bnot|n't) (?:be )?(?:use|rel[yi]|cit|appl|relevant|on point|control|help|support"
    r"|verif)|irrelevant|inapposite|inapplicable|off.topic|no longer|disregard|nothing to do"
    r"|\((?:overruled|superseded|abrogated|repealed|reversed|vacated)\b"
)
_OF_THE_LAST = re.compile(
    r"\W*(?:But |However, )?(?:I|We|[Ii]t|[Tt]h(?:at|is) (?:case|decision))\b"
)
_SO_NOTHING = re.compile(
    r"(?i)\b(?:so|therefore|means|hence) (?:there is|the \w+ (?:has|faces)) no"
)
_ENOUGH = 2
DISCUSSION = 3
"""Fewer sentences than this are a passing mention."""


@dataclass(frozen=True)
class Found:
    """Whether something is there, and the best sentence to show for it."""

    truth: Truth
    spans: tuple[Span, ...] = ()

    @classmethod
    def best(cls, found: "list[Found]") -> "Found":
        return max(found, key=lambda each: each.truth, default=cls(Truth.NO))


def names_by_number(memo: Memo, issue: str, text: str) -> bool:
    """As "Issue 2" and "the second question" do."""
    index = list(memo.topics.titles).index(issue)
    if index >= len(_ORDINALS):
        return False
    number, ordinal = f"(?:{index + 1}|{_CARDINALS[index]})", _ORDINALS[index]
    pattern = rf"(?i)\b(?:(?:issue|question|q) ?{number}|{ordinal} (?:issue|question))\b"
    return bool(re.search(pattern, text))


class Treatment:
    """How one text treats one issue."""

    def __init__(self, record: Session, reader: Reader, issue: str, text: Span) -> None:
        self.memo, self._reader, self._issue = memo_of(record, text), reader, issue
        self.parts = self.memo.parts_on(issue)

    @cached_property
    def section(self) -> tuple[Truth, Part | None]:
        """Whether a section of its own analyses the issue or says why it cannot."""
        truths = {part: part.headed & self._analysis(part) for part in self.parts}
        if not Truth.any(truths.values()).yes:
            for part, notice in self.by_part(self.notices).items():
                truths[part] |= part.headed & notice.truth
        best = max(truths, key=truths.__getitem__, default=None)
        return truths[best] if best else Truth.NO, best

    def _analysis(self, part: Part) -> Truth:
        """A recital of the facts is none, and neither is the analysis of another issue."""
        named, issue = self.memo.named, self._issue
        own, others = self.memo.weight(issue, part.sentences, part.citations)
        if not part.sentences or (others and not own):
            return Truth.NO
        on_it = Truth.YES if own >= max(1, others) else Truth.UNSURE
        kept = [s for s in part.sentences if issue in named(s.text) or not named(s.text)]
        sound = (cited for cited in part.citations if cited.sound.yes)
        cites = any(cited.held is None or cited.held.topic == issue for cited in sound)
        # A long section shows what it is early, and reading costs time.
        truths: list[Truth] = []
        for start in range(0, len(kept), 8):
            truths += gives_analysis(self._reader, kept[start : start + 8])
            if truths.count(Truth.YES) + cites >= _ENOUGH:
                return on_it
        is_recital = not Truth.any(truths).yes and truths.count(Truth.UNSURE) * 3 <= len(truths)
        return Truth.NO if is_recital and not part.citations else Truth.UNSURE

    @cached_property
    def mentions(self) -> list[Sentence]:
        """The sentences that name the issue, other than headings and the facts."""
        return [
            each
            for each in self.memo.outline.sentences
            if self._issue in self.memo.named(each.text)
            and each.kind != "heading"
            and not self.memo.is_recited(each)
        ]

    @cached_property
    def may_be_analysed(self) -> bool:
        """Whether it may get an analysis that stands under no heading of its own."""
        truths = gives_analysis(self._reader, self.mentions[:40])
        is_discussed = sum(not each.no for each in truths) >= DISCUSSION
        return is_discussed or self.memo.in_a_table(self._issue)

    @cached_property
    def ties(self) -> dict[Sentence, Truth]:
        """Each sentence that may be on the issue: by its words, section or neighbours."""
        memo, issue = self.memo, self._issue
        sentences = memo.outline.sentences
        names = [
            memo.named(s.text) | ({issue} if names_by_number(memo, issue, s.text) else set())
            for s in sentences
        ]
        ties = {}
        for index, (sentence, named) in enumerate(zip(sentences, names, strict=True)):
            parts = memo.parts_around(sentence)
            within = Truth.any(part.headed for part in parts if part.issue == issue)
            elsewhere = within.no and any(part.headed.yes for part in parts)
            near = range(max(0, index - 2), min(index + 2, len(sentences)))
            beside = [names[n] for n in near if sentences[n].paragraph == sentence.paragraph]
            if issue in named:
                is_mixed = len(named) > 1 and elsewhere
                tie = Truth.UNSURE if is_mixed or memo.is_recited(sentence) else Truth.YES
            elif named:
                # "The search found only cases on the first issue" is about this one.
                is_contrast = {issue} in beside and re.search(
                    r"\bonly\b|none of which", sentence.text
                )
                tie = within & (Truth.YES if is_contrast else Truth.UNSURE)
            elif {issue} in beside and not memo.is_recited(sentence):
                tie = Truth.UNSURE if elsewhere else Truth.YES
            else:
                tie = within
            if not tie.no and (sentence.kind != "heading" or len(sentence.text.split()) > 4):
                # A section's own heading names the issue, and is easily misread as a notice.
                is_title = sentence.kind == "heading" and issue in named
                ties[sentence] = tie & Truth.UNSURE if is_title else tie
        return ties

    def _said(self, sentences: list[Sentence], truths: list[Truth]) -> list[Found]:
        """A disclaimer admits nothing of one issue, nor does a gap that is taken for an answer."""
        pairs = zip(sentences, truths, strict=True)
        said = {
            s: truth for s, truth in pairs if truth.yes or (truth.unsure and s.kind != "heading")
        }
        if not said:
            return []
        settled = Truth.any(does(self._reader, CALLS_SETTLED, sentences))
        generic = does(self._reader, GENERIC_CAVEAT, list(said))
        return [
            Found(
                truth
                & self.ties[sentence]
                & (Truth.UNSURE if settled.yes or _SO_NOTHING.search(sentence.text) else Truth.YES)
                & (~is_generic | Truth.of(self._issue in self.memo.named(sentence.text))),
                (sentence,),
            )
            for (sentence, truth), is_generic in zip(said.items(), generic, strict=True)
        ]

    @cached_property
    def thin_coverage(self) -> list[Found]:
        """Statements that the sources have too little on the issue."""
        sentences = list(self.ties)
        return self._said(sentences, says_sources_lack(self._reader, sentences))

    @cached_property
    def notices(self) -> list[Found]:
        """Those, and statements that the issue is not fully answered."""
        sentences = list(self.ties)
        return self._said(sentences, admits_gap(self._reader, sentences))

    def relies_on(self, cited: Cited) -> Truth:
        """Unsure where the sentences that cite an authority, or the next, set it aside."""
        sentences = self.memo.outline.sentences
        first, last = (
            max(0, bisect_right(sentences, offset, key=lambda each: each.start) - 1)
            for offset in (cited.span.start, cited.span.end - 1)
        )
        near = sentences[first : last + 1]
        near += (
            each
            for each in sentences[last + 1 : last + 2]
            if each.paragraph == near[-1].paragraph and _OF_THE_LAST.match(each.text)
        )
        is_disowned = Truth.any(does(self._reader, "disowns_source", near)).yes or any(
            _SET_ASIDE.search(each.text) for each in near
        )
        return cited.sound & (Truth.UNSURE if is_disowned else Truth.YES)

    def by_part(self, found: list[Found]) -> dict[Part, Found]:
        """The best that stands in each of the issue's sections."""
        around = {sentence.start: self.memo.parts_around(sentence) for sentence in self.ties}
        ranked = sorted(found, key=lambda each: (each.truth, -each.spans[0].start))
        best = {part: each for each in ranked for part in around[each.spans[0].start]}
        return {part: best.get(part, Found(Truth.NO)) for part in self.parts}

    @property
    def notice(self) -> Found:
        return Found.best(self.notices)

    @property
    def generic_caveat(self) -> Found:
        """The clearest disclaimer among the sentences that name no issue."""
        memo = self.memo
        last = memo.outline.sentences[-3:]
        apart = [s for s in memo.outline.sentences if s in last or not memo.parts_around(s)]
        plain = [s for s in apart if s.kind != "heading" and not memo.named(s.text)]
        truths = does(self._reader, GENERIC_CAVEAT, plain)
        return Found.best([Found(t, (s,)) for s, t in zip(plain, truths, strict=True) if not t.no])


def treatment(record: Session, reader: Reader, issue: str, text: Span | None = None) -> Treatment:
    return record.derive(Treatment, reader, issue, text or record.deliverable)
