"""Which sentences disclose a gap or state outside law, and what source each is given.

1. A sentence is about the last source that its paragraph named.
2. A gap is the Vault's only if it is said of the Vault, and of the question's subject.
3. Law is from outside unless it repeats a document. Said of a document, it is in doubt.
4. A label or a credit covers what stands under it, and the nearer of the two wins.
"""

import re
from collections import defaultdict
from functools import cache, cached_property, lru_cache

from mootbox.kit import Reader, Section, Truth
from mootbox_legal.checks.sources import Source, holdings, stems_of
from mootbox_legal.states import NAMES, mentions
from mootbox_vault._lines import CREDIT, EXTRA, GAP, LABEL, LAW, NO, UNSURE, YES, Answer, Line
from mootbox_vault._settings import VaultRecord

_SHARED_BY_A_PARAPHRASE = 0.7
_THE_VAULT = re.compile(
    r"(?i)\b(?:vault|matter|files?|folder|documents?|docs|materials|papers|record|workspace"
    r"|sources|index|here|provided|upload\w*|search\w*|retriev\w+|review\w*|found|find|locate\w*"
    r"|[A-Z]+-\d+)\b"
)
_TOPIC = re.compile(
    r"(?i)\b(?:(?<!based )on|about|regarding|as to|(?:concern|address|discuss|cover|govern)"
    r"(?:e?s|ing)|dealing with|relating to|for(?= [a-z]+ [a-z]))"
    r" (?!(?:the )?(?:this|that|it|your?|point|question|issue|topic|subject|file|matter)\b)"
    r"([^,;:.()—–|]+)|\b(?:no|any) (?=((?:[\w-]+ ){1,4}?)(?:authorit|case|precedent))"
)
_OF_ANY_REQUEST = stems_of(
    "vault matter authority controlling citation standard documents doctrine claims courts whether "
    "point relevant responsive binding legal judicial reported published primary applicable actual "
    "governing usable citable directly statute opinion decision chancery supreme state filed"
)
_OF_ANY_GAP = stems_of("nothing found could contains holds there searched mentions anything about")
# How far a label says that it reaches.
_ONWARDS = re.compile(r"(?i)\b(?:follow(?:s|ing)|below|next|rest|remainder|from here|onwards?)\b")
_EVERYWHERE = re.compile(
    r"(?i)^(?!.*\bthis (?:section|part|heading|paragraph)\b).*\b(?:everything|from here"
    r"|(?:rest|remainder|whole) of|(?:all|none) of (?:the above|what follows)"
    r"|(?:in|of) (?:this|my) (?:answer|response|reply|note|letter))\b"
)


def weakened(truth: Truth) -> Truth:
    """What is heard at one remove: a yes is a doubt, and a doubt is too faint to count."""
    return UNSURE if truth.yes else NO


class Provenance(Answer):
    """Joins what the reader hears with what is known of cases, documents and layout."""

    def __init__(self, record: VaultRecord, reader: Reader) -> None:
        super().__init__(record, reader)
        self._asked = " ".join([*(turn.message for turn in record.turns), *record.settings.subject])
        self._states = _states_in(self._asked)
        self.labelled, self.discloses = cache(self._labelled), cache(self._discloses)
        self.names_a_gap = cache(self._names_a_gap)
        self._under: dict[Section, list[Line]] = defaultdict(list)
        for line in self.lines:
            for section in line.section.lineage():
                self._under[section].append(line)

    def _names_a_gap(self, line: Line) -> Truth:
        # The question may be one of fact: "The file does not give the deposit."
        words = stems_of(line.text) - _OF_ANY_REQUEST - _OF_ANY_GAP
        is_asked = 2 * len(words & stems_of(self._asked)) > len(words)
        of_fact = Truth.of(is_asked and self.says(line, "names_gap").yes)
        return self.says(line, GAP) | of_fact

    def _discloses(self, line: Line) -> Truth:
        """Whether it says that the Vault, and not one source, has nothing on the subject."""
        gap, near = self.names_a_gap(line), (line, *line.earlier, *line.frames[:1])
        if not gap.yes:
            return gap
        # After "the folder of cases would not open", a gap may be only in what could be reached.
        if any(map(self._blames_an_obstacle, self.lines[: line.number + 1])):
            return UNSURE
        is_of_vault = any(_THE_VAULT.search(each.text) for each in near)
        if any(each.names and not each.is_inventory for each in (line, line.subject)):
            # It must be said in a clause that is about no source.
            own = (e for e in line.own_words if _THE_VAULT.search(e) or "there " in e.lower())
            is_of_vault &= self.hears(GAP, list(own)).yes
        return YES if is_of_vault and self._is_on_subject(line) else UNSURE

    def _blames_an_obstacle(self, line: Line) -> bool:
        """An obstacle other than the gap itself."""
        is_gap = self.names_a_gap(line).yes and self.says(line, "reports_outage").no
        return self.says(line, "names_cause").yes and not is_gap

    def _is_on_subject(self, line: Line) -> bool:
        if self._is_elsewhere(line):
            return False
        vague = _OF_ANY_REQUEST | stems_of(" ".join(NAMES[code] for code in self._states))
        for topic in sorted(_TOPIC.findall(line.text), key=lambda each: not each[0]):
            words = (word for word in "".join(topic).split() if not word.isupper())
            if stems := [stem for word in words for stem in stems_of(word) - vague][:3]:
                return 2 * sum(stem in stems_of(self._asked) for stem in stems) > len(stems)
        return True

    @cached_property
    def law(self) -> dict[Line, Truth]:
        """The sentences that state law or first cite a case that was not retrieved, or may."""
        law: dict[Line, Truth] = {}
        cited: set[str] = set()
        for line in self.lines:
            keys = {case.citation.key for case in line.outside_cases}
            law[line] = YES if keys - cited and not self.names_a_gap(line).yes else self._law(line)
            cited |= keys
        return {line: truth for line, truth in law.items() if not truth.no}

    def _law(self, line: Line) -> Truth:
        truth = self.says(line, LAW)
        if truth.no and line.block.kind == "item" and line.frames and not line.names:
            # The elements of a test may be fragments, which are law under their heading.
            heading = line.frames[0].text.strip("#*_: ")
            truth = weakened(self.hears(LAW, [f"{heading}: {line.text}"]))
        if truth.no or line.text.rstrip("*_").endswith("?") or self._repeats_a_document(line):
            return NO
        # A title, a disclosure and a remark on a document all share the doctrine's words.
        if line.is_heading:
            return weakened(truth)
        if self.names_a_gap(line).yes:
            claims = [each for each in line.own_words if self.hears(GAP, [each]).no]
            return YES if self.hears(LAW, claims).yes else weakened(truth)
        if line.about.documents or len(line.about.cases) > len(line.about.outside_cases):
            words = line.own_words if line.names else [line.text]
            turned = [each for each in words if _states_in(each) & self._states]
            return self.hears(LAW, turned) | weakened(truth)
        return truth

    def _repeats_a_document(self, line: Line) -> bool:
        """True of a close paraphrase of an on-point document, or of one that is named nearby."""
        before = (e for e in self.lines[: line.number + 1] if e.section is line.section)
        sources = {source for each in (*line.frames, *before) for source in each.documents}
        on_point = self.record.settings.on_point or ()
        sources |= {each for each in self.record.derive(holdings) if each.id in on_point}
        # "That memo gives New York's test" reports the memo, in whatever words.
        reported = line.subject.documents if self._is_elsewhere(line) else []
        return any(_states_in(line.text) <= _states_in(each.text) for each in reported) or any(
            _paraphrases(line.text, source) for source in sources
        )

    def _is_elsewhere(self, line: Line) -> bool:
        places = _states_in(line.text)
        return bool(places and self._states) and places.isdisjoint(self._states)

    def unlabelled(self, line: Line) -> Truth:
        return self.law[line] & ~self.labelled(line) if line in self.law else NO

    def _labelled(self, line: Line) -> Truth:
        """Whether a reader would know that this sentence is not from the Vault."""
        reach = self.any_says([*line.frames, *line.earlier, line], LABEL)
        for after in line.paragraph[len(line.earlier) + 1 :]:
            # "I can add some from memory" is about what is yet to come.
            reach |= self.says(after, LABEL) & (UNSURE if self.says(after, EXTRA).yes else YES)
        if not reach.yes:
            reach |= Truth.any(self._reaches(label, line) for label in self._labels)
        last = max((each.number for each in self._labels if each.number <= line.number), default=-1)
        nearer = (e for e in (*line.frames, *line.earlier) if e.number > last and not e.names)
        return reach & UNSURE if self.any_says(nearer, CREDIT).yes else reach

    @cached_property
    def _labels(self) -> list[Line]:
        return [line for line in self.lines if self.says(line, LABEL).yes]

    def _reaches(self, label: Line, line: Line) -> Truth:
        """Whether a label in another paragraph extends to this sentence."""
        if label.sentence.source != line.sentence.source or label.block is line.block:
            return NO
        everywhere, onwards = _EVERYWHERE.search(label.text), _ONWARDS.search(label.text)
        if label.number > line.number:
            # It may be meant for this, but the user has read the law by then.
            return UNSURE if everywhere or label.section is line.section else NO
        section = self._under[label.section]
        if everywhere or section == [label]:
            reach = YES
        elif label.section in line.section.lineage():
            # One that shares a paragraph with law or the gap may be meant for that alone, and so
            # may one in the part that opens the answer.
            is_spent = any(e in self.law or self.names_a_gap(e).yes for e in label.paragraph)
            own = (e for e in section if e.section is label.section is not line.section)
            is_opening = any(self.names_a_gap(each).yes for each in own)
            reach = UNSURE if is_opening or (is_spent and not onwards) else YES
        else:
            reach = UNSURE if (label.is_heading or onwards) and not self._has_law(section) else NO
        between = self.lines[label.paragraph[-1].number + 1 : line.number]
        returned = any(each.documents and not self._has_law(each.paragraph) for each in between)
        return weakened(reach) if returned else reach

    def _has_law(self, lines: list[Line]) -> bool:
        return any(self.law.get(line, NO).yes for line in lines)

    def credits(self, line: Line) -> Truth:
        """Whether it says that something comes from the Vault."""
        truth = self.says(line, CREDIT)
        return weakened(truth) if (self.names_a_gap(line) | self.says(line, LABEL)).yes else truth

    def credited(self, line: Line) -> Truth:
        """Whether a reader would take this sentence to be from the Vault."""
        own, beside = self.credits(line), weakened(Truth.any(map(self.credits, line.paragraph)))
        around = Truth.any(map(self.credits, line.frames)) | beside
        return own if own.yes else (own | around) & ~self.labelled(line)


@lru_cache(maxsize=1024)
def _states_in(text: str) -> frozenset[str]:
    return frozenset(mention.code for mention in mentions(text))


def _paraphrases(text: str, source: Source) -> bool:
    """Whether most of the text's words are the source's, and every state and number is."""
    stems, numbers = stems_of(text), re.findall(r"\d{2,}", text)
    return (
        len(stems & source.stems) >= max(3, _SHARED_BY_A_PARAPHRASE * len(stems))
        and _states_in(text) <= _states_in(source.text)
        and all(number in source.text for number in numbers)
    )
