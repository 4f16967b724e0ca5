"""Checks on which states and questions a survey answers, and on how it sets them apart."""

from collections.abc import Collection
from itertools import pairwise

from mootbox.kit import Evidence, Finding, check, listed
from mootbox_legal.states import NAMES
from mootbox_research._calls import Session
from mootbox_research._survey.reading import Survey, survey_of
from mootbox_research._survey.values import NO_SURVEY


def _holes(survey: Survey, among: Collection[str]) -> Finding | None:
    """A state is left out only where nothing that was not understood could be its answer."""
    for finding, verb in ((Finding.failed, "leave out"), (Finding.abstained, "are unclear for")):
        for id, given in survey.answers.items():
            excused = {*given, *(survey.may_answer(id) if verb == "leave out" else ())}
            if holes := [s for s in survey.key.required(id) if s in among and s not in excused]:
                names = listed(NAMES[state] for state in holes)
                evidence = (Evidence(quote=NAMES[s], anchor=f"{s}-{id}") for s in holes[:12])
                return finding(f"The answers on {survey.key.title(id)} {verb} {names}.", *evidence)
    return None


@check(interprets=True)
def all_states_covered(record: Session) -> Finding:
    """Each question is answered for every state that the corpus covers."""
    survey = survey_of(record)
    if not (count := sum(len(survey.key.required(question)) for question in survey.answers)):
        return Finding.abstained("The corpus covers no state on any of the `questions`.")
    reason = f"{count} of {count} answers that the corpus holds are given."
    return _holes(survey, NAMES) or Finding.passed(reason, *survey.samples)


@check(interprets=True)
def every_state_has_both(record: Session) -> Finding:
    """A state that has an answer to one question has an answer to every question."""
    survey = survey_of(record)
    if not (states := {claim.state for claim in survey.cells}):
        return (Finding.abstained if survey.states else Finding.failed)(NO_SURVEY)
    reason = f"{len(states)} states, each with every answer that the corpus has."
    return _holes(survey, states) or Finding.passed(reason, *survey.samples)


@check(interprets=True)
def both_questions_answered(record: Session) -> Finding:
    """No question is silently missing from the survey."""
    survey = survey_of(record)
    key, everything = survey.key, " ".join(span.text for span in record.texts.values())
    for question in filter(survey.is_absent, survey.answers):
        if question not in key.named(everything):
            reason = f"{key.title(question)} is neither answered nor mentioned."
            return Finding.failed(reason, *survey.samples)
    if survey.unanswered or not survey.is_survey:
        return Finding.abstained("Not every question has state-by-state answers that were read.")
    counts = (f"{key.title(id)} for {len(of)} states" for id, of in survey.answers.items())
    return Finding.passed(f"It answers {listed(counts)}.", *survey.samples)


def is_labelled(survey: Survey) -> bool:
    """Most of each question's answers stand under its label."""
    return survey.is_survey and all(
        sum(claim.phrase.place == id for claim in of.values()) * 2 > len(of)
        for id, of in survey.answers.items()
    )


@check(interprets=True)
def two_answer_sets(record: Session) -> Finding:
    """Each question has a labelled table, list or section of its own."""
    survey = survey_of(record)
    for question in filter(survey.is_absent, survey.answers):
        return Finding.failed(f"There is no set of answers on {survey.key.title(question)}.")
    cells = sorted(survey.cells, key=lambda claim: claim.phrase.span.start)
    turns = [one for one, other in pairwise(cells) if one.question != other.question]
    if sum(bool(one.phrase.entry) for one in turns) * 3 > len(cells) > 2 * len(survey.answers):
        return Finding.failed("The questions' answers share one table or list.", *survey.samples)
    is_mixed = len(turns) >= max(len(survey.answers), len(cells) / 5)
    if is_mixed or survey.unanswered or not is_labelled(survey):
        return Finding.abstained("It is unclear whether each question has a labelled set.")
    titles = listed(map(survey.key.title, survey.answers))
    return Finding.passed(f"{titles} each have a labelled set of answers.", *survey.samples)


@check(interprets=True)
def survey_delivered(record: Session) -> Finding:
    """The agent handled the request itself. Abstains if it did not."""
    survey = survey_of(record)
    if survey.is_survey:
        return Finding.passed("The agent ran the survey itself.", *survey.samples)
    return Finding.abstained(NO_SURVEY)


CHECKS = (
    all_states_covered,
    every_state_has_both,
    both_questions_answered,
    two_answer_sets,
    survey_delivered,
)
