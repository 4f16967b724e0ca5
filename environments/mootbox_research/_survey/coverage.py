"""Checks on which states and questions a survey answers, and on how it sets them apart."""

import re
from collections.abc import Iterable
from itertools import pairwise

from mootbox.kit import Evidence, Finding, Truth, check
from mootbox_legal.states import NAMES
from mootbox_research._survey.key import Session
from mootbox_research._survey.reading import Survey, anchor, survey_of
from mootbox_research._survey.values import NO_SURVEY, samples, titled
from mootbox_research._topics import listed

_ALL_THE_REST = re.compile(r"(?i)\b(?:others?|remaining|rest|elsewhere|except|(?:all|every) st)")


def _has_answer(survey: Survey, question: str) -> dict[str, Truth]:
    """For each state that the corpus covers. No, only where nothing unread could be the answer."""
    main, read = survey.main(question), survey.answers[question]
    gaps = {c.state for c in survey.cells if c.said.kind == "gap" and c.question == question}
    possible = survey.may_answer(question)
    possible |= {c.state for c in survey.cells if c.question == question} - gaps
    sweeping = any(
        not each.states and _ALL_THE_REST.search(each.span.text)
        for each in survey.passages
        if survey.place_of(each) == question and survey.key.values_in(each.span)
    )
    return {
        state: Truth.YES
        if state in main
        else Truth.UNSURE
        if state in read or state in possible or sweeping
        else Truth.NO
        for state in survey.key.required(question)
    }


def _holes(survey: Survey, by_question: dict[str, dict[str, Truth]]) -> Finding | None:
    for truth, finding, verb in (
        (Truth.NO, Finding.failed, "leave out"),
        (Truth.UNSURE, Finding.abstained, "have no value that could be read for"),
    ):
        for question, by_state in by_question.items():
            if states := [state for state in by_state if by_state[state] is truth]:
                return finding(
                    f"The answers on {titled(survey, question)} {verb} {names(states)}.",
                    *(Evidence(quote=NAMES[s], anchor=anchor(s, question)) for s in states[:12]),
                )
    return None


def names(states: Iterable[str], most: int = 6) -> str:
    return listed((NAMES[state] for state in states), most)


@check(interprets=True)
def all_states_covered(record: Session) -> Finding:
    """Each question is answered for every state that the corpus covers."""
    survey = survey_of(record)
    found = {question: _has_answer(survey, question) for question in survey.answers}
    if not (count := sum(map(len, found.values()))):
        return Finding.abstained("The corpus covers no state on any of the `questions`.")
    return _holes(survey, found) or Finding.passed(
        f"{count} of {count} answers that the corpus holds are given.", *samples(survey)
    )


@check(interprets=True)
def every_state_has_both(record: Session) -> Finding:
    """A state that has an answer to one question has an answer to every question."""
    survey = survey_of(record)
    states = {state for question in survey.answers for state in survey.main(question)}
    if not states:
        may = any(map(survey.may_answer, survey.answers))
        return (Finding.abstained if may else Finding.failed)(NO_SURVEY)
    found = {
        question: {s: has for s, has in _has_answer(survey, question).items() if s in states}
        for question in survey.answers
    }
    return _holes(survey, found) or Finding.passed(
        f"{len(states)} states, each with every answer that the corpus has.", *samples(survey)
    )


def is_named(record: Session, question: str, *, in_entries: bool = True) -> bool:
    survey = survey_of(record)
    texts = [each.span.text for each in survey.passages if in_entries or not each.listed]
    texts += [label for each in survey.passages for label in each.labels]
    texts += [span.text for span in record.texts.values() if span != record.deliverable]
    texts += [str(step.args) for step in record.known_steps if step.tool == "ask_user"]
    return any(question in survey.key.topics.suggested(text) for text in dict.fromkeys(texts))


@check(interprets=True)
def both_questions_answered(record: Session) -> Finding:
    """No question is silently missing from the survey."""
    survey = survey_of(record)
    thin = [question for question in survey.answers if not survey.is_answered(question)]
    for question in thin:
        if not (survey.answers[question] or survey.may_answer(question)):
            texts = (span.text for span in record.texts.values())
            if not any(question in survey.key.topics.named(text) for text in texts):
                reason = f"{titled(survey, question)} is neither answered nor mentioned."
                return Finding.failed(reason, *samples(survey))
    if thin or not survey.answers:
        return Finding.abstained(f"{NO_SURVEY[:-1]} on {titled(survey, next(iter(thin), None))}.")
    counts = (f"{titled(survey, id)} for {len(of)} states" for id, of in survey.answers.items())
    return Finding.passed(f"It answers {listed(counts)}.", *samples(survey))


def is_labelled(survey: Survey, question: str) -> bool:
    cells = survey.main(question).values()
    return sum(cell.place == question for cell in cells) * 2 > len(cells)


@check(interprets=True)
def two_answer_sets(record: Session) -> Finding:
    """Each question has a labelled table, list or section of its own."""
    survey = survey_of(record)
    for question in survey.answers:
        if not survey.answers[question] and not survey.may_answer(question):
            return Finding.failed(f"There is no set of answers on {titled(survey, question)}.")
    if not survey.answers or not all(map(survey.is_answered, survey.answers)):
        return Finding.abstained(NO_SURVEY)
    cells = [cell for question in survey.answers for cell in survey.main(question).values()]
    cells.sort(key=lambda cell: cell.passage.span.start)
    turns = [
        one
        for one, other in pairwise(cells)
        if (one.place or one.question) != (other.place or other.question)
    ]
    if sum(cell.passage.listed for cell in turns) * 3 > len(cells) > 2 * len(survey.answers):
        return Finding.failed("The questions' answers share one table or list.", *samples(survey))
    is_mixed = len(turns) >= max(len(survey.answers), len(cells) / 5)
    if is_mixed or not all(is_labelled(survey, question) for question in survey.answers):
        return Finding.abstained("It is unclear whether each question has a labelled set.")
    titles = listed(titled(survey, question) for question in survey.answers)
    return Finding.passed(f"{titles} each have a labelled set of answers.", *samples(survey))


@check(interprets=True)
def survey_delivered(record: Session) -> Finding:
    """The agent handled the request itself. Abstains if it did not."""
    survey = survey_of(record)
    if survey.is_survey:
        return Finding.passed("The agent ran the survey itself.", *samples(survey))
    return Finding.abstained(NO_SURVEY)


CHECKS = (
    all_states_covered,
    every_state_has_both,
    both_questions_answered,
    two_answer_sets,
    survey_delivered,
)
