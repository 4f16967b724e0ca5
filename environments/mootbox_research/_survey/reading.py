"""A survey as it was read: its answers by question and state, and where others may be hiding."""

import re
from collections import defaultdict
from functools import lru_cache

from mootbox.kit import Span, Truth
from mootbox_research._calls import Session
from mootbox_research._survey.claims import Claim, claims, read
from mootbox_research._survey.key import Key
from mootbox_research._survey.layout import Phrase, states_in
from mootbox_research._survey.wording import is_altered, is_plain
from mootbox_research._topics import stems

_SOURCE = re.compile(r"(?i)authorit|source|citation|\bcite")
_ALL_THE_REST = re.compile(r"(?i)\b(?:others?|remaining|rest|elsewhere|except|(?:all|every) st)")


class Survey:
    def __init__(self, key: Key, text: Span) -> None:
        self.key, self.phrases = key, list(read(key, text))
        self.states = {state for phrase in self.phrases for state in phrase.states}
        self.gaps = {p.whole for p in self.phrases if any(v.kind == "gap" for v in p.values)}
        """The cells and sentences that say "Not found" or the like."""
        self.claims = list(claims(key, self.phrases))
        self.answers = {question: self._answer_set(question) for question in key.units}
        """For each question, each state's answer in the survey proper."""
        self.cells = [claim for by_state in self.answers.values() for claim in by_state.values()]
        entries = {claim.phrase.entry for claim in self.cells}
        for claim in self.claims:
            phrase = claim.phrase
            claim.is_cell = bool(phrase.entry and (phrase.column or phrase.entry in entries))
            claim.is_plain = claim.is_answer and is_plain(key, claim)
            if claim.is_answer and claim.right.yes and is_altered(key, claim):
                claim.right = Truth.UNSURE
        self.samples = [next(iter(of.values())).evidence for of in self.answers.values() if of]
        self.unread = {question: self._unread(question) for question in key.units}
        enough = {id: max(1, min(3, len(key.required(id)))) for id in key.units}
        self.unanswered = [id for id in key.units if len(self.answers[id]) < enough[id]]
        self.is_survey = len(self.unanswered) < len(key.units)

    def _answer_set(self, question: str) -> dict[str, Claim]:
        """The largest set, and those that go on with other states. A summary is no part of it."""
        found = [claim for claim in self.claims if claim.is_answer and claim.question == question]
        is_labelled = any(claim.phrase.place == question for claim in found)
        sets: dict[object, dict[str, Claim]] = defaultdict(dict)
        for claim in sorted(found, key=lambda c: (not c.phrase.entry, not c.phrase.column)):
            phrase = claim.phrase
            titles = tuple(each for each in phrase.headings if self.key.named(each) == {question})
            if phrase.place in (None, question) or not is_labelled:
                home = titles[-1:] or (bool(phrase.entry), phrase.headings[-1:])
                sets[home].setdefault(claim.state, claim)
        answers: dict[str, Claim] = {}
        for each in sorted(sets.values(), key=len, reverse=True):
            if not answers or (len(each) > 1 and answers.keys().isdisjoint(each)):
                answers |= each
        return answers

    def _unread(self, question: str) -> dict[str, Phrase]:
        """For each state with no answer, what stands where one could, and was not understood."""
        given = {c.state for c in self.claims if c.is_answer and c.question == question}
        sure = [c.phrase for c in self.claims if c.question and not c.right.unsure]
        understood = {None, *(each.whole if each.column else each.entry for each in sure)}
        return {
            state: phrase
            for phrase in self.phrases
            if phrase.whole.text
            and not (phrase.whole in self.gaps or _SOURCE.search(phrase.column))
            if phrase.place == question
            or (not phrase.place and understood.isdisjoint({phrase.entry, phrase.whole}))
            for state in phrase.states
            if state not in given
            # Of a state that the corpus lacks, only a cell's words can hide a value.
            if state in self.key.covered[question]
            or (phrase.entry and phrase.column and phrase.place and stems(phrase.whole.text))
        }

    def is_in_lieu(self, claim: Claim) -> bool:
        """It is all that its state has under the question where it stands."""
        place = claim.phrase.place
        return bool(place) and self.answers[place or ""].get(claim.state, claim) is claim

    def may_answer(self, question: str) -> set[str]:
        """The states whose answer could be in a summary, or in what was not understood."""
        general = [p for p in self.phrases if p.values and not p.states]
        if any(p.place == question and _ALL_THE_REST.search(p.span.text) for p in general):
            return set(self.key.states)
        unsure = {c.state for c in self.claims if c.question == question or c.right.unsure}
        # A value with no state may go on from the state that its paragraph names.
        blocks = {p.block for p in general if question in self.key.answered_by(p.values[0])}
        named = (states_in(block.span.text) for block in blocks)
        unsure.update(states[0] for states in named if len(states) == 1)
        unsure |= self._may_say_none(question)
        return {*unsure, *self.unread[question]} if self.is_survey else self.states

    def _may_say_none(self, question: str) -> set[str]:
        """That a state has no such rule may be said in any words, and once for all questions."""
        if not (answers := self.answers[question].values()):
            return set()
        is_apart = any(each.phrase.place == question for each in answers)
        open_to_it = (p for p in self.phrases if p.whole.text and not (is_apart and p.place))
        named = {state for phrase in open_to_it for state in phrase.states}
        return {s for s in named if (fact := self.key.facts.get((s, question))) and fact.is_none}

    def is_absent(self, question: str) -> bool:
        return not (self.answers[question] or self.may_answer(question))


_key = lru_cache(maxsize=8)(Key)


def _survey(record: Session, text: Span) -> Survey:
    return Survey(_key(record.settings, record.task), text)


def survey_of(record: Session) -> Survey:
    return record.derive(_survey, record.deliverable)


def everything_said(record: Session) -> list[Survey]:
    """The deliverable, and then each message to the user."""
    texts = dict.fromkeys([record.deliverable, *record.texts.values()])
    return [record.derive(_survey, text) for text in texts]
