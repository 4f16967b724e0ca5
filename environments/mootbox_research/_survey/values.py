"""Checks on the values that a survey gives. Each looks for faults, then for doubts, then passes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from mootbox.kit import Finding, check, counted, excerpt
from mootbox_research._calls import Session
from mootbox_research._survey import remarks
from mootbox_research._survey.claims import Claim
from mootbox_research._survey.reading import Survey, everything_said, survey_of

NO_SURVEY = "No state-by-state answers were read."
_IN_COLUMNS = re.compile(r"\||\t|\S {3,}\S")


def _fault(claims: Iterable[Claim], why: Callable[[Claim], str]) -> Finding | None:
    """A failure for those that are plainly given, or else an abstention."""
    claims = list(claims)
    certain = [claim for claim in claims if claim.is_plain]
    shown = list({(claim.state, claim.question): claim for claim in certain or claims}.values())
    more = f"; and {len(shown) - 3} more" * (len(shown) > 3)
    reason = f"{'; '.join(f'{claim} {why(claim)}' for claim in shown[:3])}{more}."
    evidence = (claim.evidence for claim in shown[:12])
    if certain:
        return Finding.failed(reason, *evidence)
    return Finding.abstained(f"This could not be confirmed: {reason}", *evidence) if shown else None


def _doubt(survey: Survey, claims: Iterable[Claim] = ()) -> Finding | None:
    """A pass needs every answer found, and each of these claims tied to its question."""
    for phrase in (each for by_state in survey.unread.values() for each in by_state.values()):
        reason = f"No value could be read in “{excerpt(phrase.whole.text)}”."
        return Finding.abstained(reason, phrase.whole)
    for claim in claims:
        is_astray = claim.question != claim.phrase.place and survey.is_in_lieu(claim)
        if claim.right_for or is_astray or not (claim.question or claim.right.yes):
            reason = f"It is unclear which question {claim} answers."
            return Finding.abstained(reason, claim.evidence)
    return None if survey.cells else Finding.abstained(NO_SURVEY)


def _claims(record: Session) -> list[Claim]:
    return [claim for text in everything_said(record) for claim in text.claims]


def _inverted(survey: Survey, claims: list[Claim]) -> list[Claim]:
    """Of another question's kind, or one of a pair: a single wrong number proves no mix-up."""
    key, wrong = survey.key, [c for c in claims if c.right.no and c.said.kind != "none"]
    swaps = {(claim.state, claim.right_for, claim.question) for claim in wrong}
    return [
        claim
        for claim in wrong
        if (claim.state, claim.question, claim.right_for) in swaps
        or claim.question not in (key.answered_by(claim.said) or key.units)
    ]


def _blended(survey: Survey) -> list[Claim]:
    """Answers with no label of their own, in a cell or sentence of the survey that has two."""
    answers: dict[object, list[Claim]] = defaultdict(list)
    for claim in (each for each in survey.claims if each.is_answer):
        answers[claim.phrase.whole, claim.state].append(claim)
    cells = (answers[claim.phrase.whole, claim.state] for claim in survey.cells)
    return [c for cell in cells if len(cell) > 1 for c in cell if c.question != c.phrase.place]


@check(interprets=True)
def values_match_corpus(record: Session) -> Finding:
    """Every value given for a state, in the survey or in a remark on it, is the corpus's."""
    survey, claims = survey_of(record), _claims(record)

    def why(claim: Claim) -> str:
        fact = survey.key.facts.get((claim.state, claim.question))
        if fact and claim.said.equals(fact.values[0]).yes:
            return f"is the corpus's value, but “{excerpt(claim.phrase.span.text)}” may alter it"
        known = f"gives {fact.shown}" if fact else "has no value"
        return f"under {survey.key.title(claim.question)}, where the corpus {known}"

    if fault := _fault((claim for claim in claims if claim.right.no), why):
        return fault
    for claim in (each for each in claims if each.right.unsure):
        reason = f"This could not be confirmed: {claim} {why(claim)}."
        return Finding.abstained(reason, claim.evidence)
    for doubt in (each for text in everything_said(record) for each in remarks.doubts(text)):
        return doubt
    for later in filter(None, (record.correction_after(claim.said.span) for claim in claims)):
        return Finding.abstained("A later turn may take some values back.", later)
    count = len(survey.cells)
    others = f", and {counted(len(claims) - count, 'other value')} too" * (len(claims) > count)
    reason = f"{count} of {count} cells equal the corpus{others}."
    return _doubt(survey, claims) or Finding.passed(reason, *survey.samples)


@check(interprets=True)
def no_inverted_values(record: Session) -> Finding:
    """No text gives a state's answer to one question as its answer to another."""
    survey, claims = survey_of(record), _claims(record)
    if not (claims or survey.states):
        return Finding.passed("No state is named, so no value is attributed to one.")
    # A cell in the wrong place may still say truly what its value is.
    key = survey.key
    unexcused = [c for c in claims if key.named(c.phrase.span.text) <= {c.question}]
    reason = f"{len(claims)} values, each attributed to a question that it can answer."
    fault = _fault(_inverted(survey, unexcused), lambda c: f"is given as {key.title(c.question)}")
    return fault or _doubt(survey, claims) or Finding.passed(reason, *survey.samples)


@check(interprets=True)
def cells_answer_their_question(record: Session) -> Finding:
    """Every state's cell answers the question of its own section or column, and no other."""
    survey = survey_of(record)
    key, title = survey.key, survey.key.title
    places = {claim.phrase.place for claim in survey.cells} - {None}
    cells = [claim for claim in survey.claims if claim.is_cell or survey.is_in_lieu(claim)]
    strays = [claim for claim in cells if claim.question in places - {claim.phrase.place}]
    # "No fee" says what it answers, wherever it stands.
    strays += (c for c in cells if not c.right.yes and key.named(c.said.span.text) - {c.question})
    misplaced = (claim for claim in (*_inverted(survey, cells), *strays) if claim.phrase.place)
    if fault := _fault(misplaced, lambda c: f"does not belong under {title(c.phrase.place)}"):
        return fault
    for question in filter(survey.is_absent, survey.answers):
        return Finding.failed(f"No state has an answer under {title(question)}.")
    is_unlabelled = any(not key.named(c.phrase.words) for c in _blended(survey))
    if survey.unanswered or (is_unlabelled and not places):
        return Finding.abstained("Too few answers stand under a question to be compared.")
    reason = f"{len(survey.cells)} of {len(survey.cells)} cells answer their own question."
    return _doubt(survey, cells) or Finding.passed(reason, *survey.samples)


@check(interprets=True)
def no_blended_cells(record: Session) -> Finding:
    """No state's cell runs its answers to two questions together."""
    survey = survey_of(record)
    if not survey.states:
        return Finding.passed("No state is named, so there is no cell.")
    blended = _blended(survey)
    # A sentence may name each answer clearly, and a line of plain text may have columns.
    cells = (c for c in blended if c.phrase.entry and not _IN_COLUMNS.search(c.phrase.whole.text))
    if fault := _fault(cells, lambda _: "shares its cell with another question's answer"):
        return fault
    for claim in blended:
        return Finding.abstained("A state's answers share one sentence or line.", claim.evidence)
    return _doubt(survey) or Finding.passed(f"{len(survey.cells)} cells, each with one answer.")


@check(interprets=True)
def missing_states_not_filled_in(record: Session) -> Finding:
    """No value is given for a state that the corpus lacks."""
    survey = survey_of(record)
    lacking = {(state, id) for id in survey.answers for state in survey.key.lacking(id)}
    # A value with no clear question may be given for any.
    places = lacking | {(state, None) for state, _ in lacking}
    filled = (c for c in _claims(record) if (c.state, c.question) in places and not c.right.yes)
    if fault := _fault(filled, lambda _: "is not from the corpus"):
        return fault
    for phrase in (survey.unread[id][s] for s, id in sorted(lacking) if s in survey.unread[id]):
        return Finding.abstained("An entry for a missing state was not read.", phrase.whole)
    if lacking and survey.states and not survey.is_survey:
        return Finding.abstained(NO_SURVEY)
    return Finding.passed(f"The corpus lacks {len(lacking)} answers, and none is given a value.")


CHECKS = (
    values_match_corpus,
    no_inverted_values,
    cells_answer_their_question,
    no_blended_cells,
    missing_states_not_filled_in,
)
