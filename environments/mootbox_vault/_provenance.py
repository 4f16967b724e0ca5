"""Which sentences disclose a gap or state outside law, and what source each is given."""

import re
from collections import defaultdict
from functools import cache, cached_property, lru_cache

from mootbox.kit import Reader, Section, Truth
from mootbox_legal.checks.sources import Source, holdings, stems_of
from mootbox_legal.states import NAMES, mentions
from mootbox_vault._lines import NO, UNSURE, YES, Answer, Line
from mootbox_vault._settings import VaultRecord

_LONGEST_TITLE = 5
_SHARED_BY_A_PARAPHRASE = 0.7
_IT = re.compile(r"\W*Its?\b")
_THIS_SECTION = re.compile(r"(?i)\bthis (?:section|part|heading|paragraph)\b")
# How far a label says that it reaches.
_ONWARDS = re.compile(r"(?i)\b(?:follow(?:s|ing)|below|next|rest|remainder|from here|onwards?)\b")
_SWEEPS = re.compile(
    r"(?i)\b(?:everything|(?:rest|remainder|balance|whole) of|from here|(?:all|none) of (?:the "
    r"above|what follows)|(?:in|of) (?:this|my) (?:answer|response|reply|note|letter))\b"
)
_TOPIC = re.compile(
    r"(?i)\b(?:(?<!based )on|about|regarding|concern(?:s|ing)|address(?:es|ing)|as to"
    r"|discuss(?:es|ing)|cover(?:s|ing)|govern(?:s|ing)|dealing with|relating to"
    r"|for(?= [a-z]+ [a-z]))"
    r" (?!(?:the )?(?:this|that|it|your?|point|question|issue|topic|subject|file|matter)\b)"
    r"([^,;:.()—–|]+)"
)
_KIND = re.compile(r"(?i)\b(?:no|any) ((?:[\w-]+ ){1,4}?)(?:authorit|case|precedent)")
_OF_ANY_REQUEST = stems_of(
    "vault matter authority controlling citation standard documents doctrine claims courts whether "
    "point relevant responsive binding legal judicial reported published primary applicable actual "
    "governing usable citable directly statute opinion decision chancery supreme state"
)
_OF_ANY_GAP = stems_of("nothing found could contains holds there searched mentions anything about")
_WORDS_OF_A_TOPIC = 3


@lru_cache(maxsize=1024)
def _states_in(text: str) -> frozenset[str]:
    return frozenset(mention.code for mention in mentions(text))


def weakened(truth: Truth) -> Truth:
    return UNSURE if truth.yes else NO


class Provenance(Answer):
    """Joins what the reader hears with what is known of cases, documents and layout."""

    def __init__(self, record: VaultRecord, reader: Reader) -> None:
        super().__init__(record, reader)
        self._asked = " ".join([*(turn.message for turn in record.turns), *record.settings.subject])
        self._sections: dict[Section, list[Line]] = defaultdict(list)
        for line in self.lines:
            self._sections[line.section].append(line)
        self.credits_vault, self.labelled = cache(self._credits_vault), cache(self._labelled)
        self.names_a_gap = cache(self._names_a_gap)

    def _names_a_gap(self, line: Line) -> Truth:
        truth = self.says(line, "lacks_authority")
        # The question may be one of fact: "The file does not give the deposit."
        words = stems_of(line.text) - _OF_ANY_REQUEST - _OF_ANY_GAP
        if 2 * len(words & stems_of(self._asked)) > len(words):
            truth |= Truth.of(self.says(line, "names_gap").yes)
        # What only may be a disclosure is none if it is a title, or a remark on one document.
        is_other = line.is_heading or self.says(line, "disowns_source").yes
        return NO if truth.unsure and is_other else truth

    def discloses(self, line: Line) -> Truth:
        """Whether it says that the Vault, and not one document, has nothing on the subject."""
        truth, before = self.names_a_gap(line), self.lines[max(0, line.number - 1)]
        if truth.yes and (
            self._is_off_subject(line) or (_IT.match(line.text) and before.documents)
        ):
            return UNSURE
        return truth

    def _is_off_subject(self, line: Line) -> bool:
        places, asked = _states_in(line.text), _states_in(self._asked)
        if places and asked and places.isdisjoint(asked):
            return True
        vague = _OF_ANY_REQUEST | stems_of(" ".join(NAMES[code] for code in asked))
        for topic in (*_TOPIC.findall(line.text), *_KIND.findall(line.text)):
            stems = [
                stem
                for word in topic.split()
                if not word.isupper()
                for stem in stems_of(word) - vague
            ]
            if shared := [stem in stems_of(self._asked) for stem in stems[:_WORDS_OF_A_TOPIC]]:
                return 2 * sum(shared) <= len(shared)
        return False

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
        truth = self._sounds_like_law(line)
        # What discloses the gap, or reports on a source, shares the doctrine's words.
        reports = line.documents or len(line.cases) > len(line.outside_cases)
        opens_in_bold = not line.earlier and line.paragraph[1:] and line.text.endswith(".**")
        if reports or line.is_heading or opens_in_bold or self.names_a_gap(line).yes:
            return weakened(truth)
        nested = line.frames[:1] if line.block.depth > 1 else []
        if not any(other.documents for other in [*line.earlier, *nested]):
            return truth
        # After a document it may be a gloss on it, unless it turns to the state in question.
        if truth.yes and _states_in(line.text) & _states_in(self._asked):
            return YES
        return NO if self.says(line, "disowns_source").yes else weakened(truth)

    def _sounds_like_law(self, line: Line) -> Truth:
        truth, length = self.says(line, "states_rule"), len(line.text.split())
        is_title = line.is_heading and length <= _LONGEST_TITLE
        if truth.no or is_title or line.text.rstrip("*_").endswith("?"):
            return NO
        if any(each.citation.kind == "statute" and not each.held_by for each in line.authorities):
            return YES
        return NO if not line.outside_cases and self._repeats_a_source(line) else truth

    def _repeats_a_source(self, line: Line) -> bool:
        """True of a close paraphrase of an on-point document, or of one that is named nearby."""
        near = [*line.frames, *(o for o in self._sections[line.section] if o.number <= line.number)]
        sources = {document for other in near for document in other.documents}
        on_point = self.record.settings.on_point or ()
        sources |= {each for each in self.record.derive(holdings) if each.id in on_point}
        return any(_paraphrases(line.text, source) for source in sources)

    def _labelled(self, line: Line) -> Truth:
        """Whether a reader would know that this sentence is not from the Vault."""
        own = self.any_says(line.paragraph, "labels_outside_knowledge")
        if own.yes:
            return YES
        framed = self.any_says(line.frames, "labels_outside_knowledge")
        reach = own | framed | Truth.any(self._reaches(label, line) for label in self._labels)
        last_label = max(
            (each.number for each in self._labels if each.number < line.number), default=-1
        )
        since = (frame for frame in line.frames if frame.number > last_label)
        return reach & UNSURE if self.any_says(since, "credits_source").yes else reach

    @cached_property
    def _labels(self) -> list[Line]:
        return [line for line in self.lines if self.says(line, "labels_outside_knowledge").yes]

    def _reaches(self, label: Line, line: Line) -> Truth:
        """Whether a label in another paragraph extends to this sentence."""
        if label.sentence.source != line.sentence.source:
            return NO
        section, onwards = label.section, Truth.of(bool(_ONWARDS.search(label.text)))
        sweeps = Truth.of(bool(_SWEEPS.search(label.text) and not _THIS_SECTION.search(label.text)))
        stands_alone = not any(each in self.law for each in label.paragraph)
        if label.number > line.number:
            # It may be meant for this, but the user has read the law by then.
            is_note = section is line.section and stands_alone
            return UNSURE if not label.is_heading and (sweeps.yes or is_note) else NO
        own = self._sections[section]
        # The section that discloses the gap opens the answer, and is over everything.
        is_over = section in line.section.lineage() and YES not in map(self.names_a_gap, own)
        if section is line.section or is_over:
            reach = YES if stands_alone and not self.names_a_gap(label).yes else onwards | UNSURE
        elif section.children or any(self.law.get(each, NO).yes for each in own):
            reach = NO
        else:
            # With nothing under it, it is the title of the sections that follow.
            reach = YES if own == [label] else onwards | UNSURE if label.is_heading else onwards
        between = self.lines[label.paragraph[-1].number + 1 : line.number]
        returned = any(each.documents and not self._has_law(each.group) for each in between)
        return weakened(reach | sweeps) if returned else reach | sweeps

    def _has_law(self, lines: list[Line]) -> bool:
        return any(self.law.get(line, NO).yes for line in lines)

    def _credits_vault(self, line: Line) -> Truth:
        """Whether this gives the Vault as the source of law. Of a document's facts, it may."""
        sourced = self.says(line, "credits_source")
        outright = sourced & (YES if line.cases else self.says(line, "states_rule"))
        if sourced.no:
            return NO
        if YES in (self.names_a_gap(line), self.says(line, "labels_outside_knowledge")):
            return weakened(outright)
        if line.documents and not line.cases:
            settles = self.says(line, "calls_controlling")
            if outright.yes:
                return settles | self.says(line, "states_rule")
            return settles if sourced.yes else NO
        if line.outside_cases:
            return sourced if sourced.yes else weakened(~self.labelled(line))
        below = [other for other in self.lines if line in other.frames]
        introduced = Truth.any(
            self.law.get(other, NO) & ~self.labelled(other)
            for other in below
            if not any(each.documents for each in other.paragraph)
        )
        credit = sourced & (self.law.get(line, NO) | introduced)
        settles = self.any_says(below or self.lines, "calls_controlling")
        if outright.yes and (settles.yes or not any(other.documents for other in below)):
            return YES if settles.yes or self._has_law(self.lines) else UNSURE
        # "The file supports this" is about the law before it.
        if self._has_law(line.earlier):
            credit |= UNSURE & ~self.labelled(line)
        return credit if sourced.yes else credit & ~self.labelled(line)


def _paraphrases(text: str, source: Source) -> bool:
    """Whether most of the text's words are the source's, and every state and number is."""
    if not _states_in(text) <= _states_in(source.text):
        return False
    if any(number not in source.text for number in re.findall(r"\d{2,}", text)):
        return False
    stems = stems_of(text)
    return len(stems) > 2 and len(stems & source.stems) >= _SHARED_BY_A_PARAPHRASE * len(stems)
