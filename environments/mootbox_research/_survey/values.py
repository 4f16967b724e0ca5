"""Checks on the values that a survey gives."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from mootbox.kit import Evidence, Finding, check, excerpt, sentences
from mootbox_legal.states import NAMES
from mootbox_research._survey.counts import miscounts
from mootbox_research._survey.key import Session
from mootbox_research._survey.passages import Passage
from mootbox_research._survey.reading import FEW, Cell, Survey, everything_said, survey_of

NO_SURVEY = "No state-by-state answers were read."
_MOST_SHOWN = 12
_REREADS = re.compile(
    r"(?i)^\W*(?:correction|erratum)\b|\b(?:column|heading|label|row|table|value)s?\b.{0,60}"
    r"\b(?:reversed|swapped|transposed|switched|mislabell?ed|other way|should (?:be )?read)"
)


def titled(survey: Survey, question: str | None) -> str:
    return f"“{survey.key.topics.titles[question]}”" if question else "no clear question"


def samples(survey: Survey) -> list[Evidence]:
    return [next(iter(of.values()))[0].evidence for of in survey.answers.values() if of]


def _report(cells: Iterable[Cell], describe: Callable[[Cell], str]) -> Finding | None:
    """A failure for those that are firm, or else an abstention."""
    cells = list(cells)
    firm = [cell for cell in cells if cell.firm]
    shown = list({(cell.state, cell.question): cell for cell in firm or cells}.values())
    if not shown:
        return None
    more = f"; and {len(shown) - FEW} more" if len(shown) > FEW else ""
    reason = f"{'; '.join(map(describe, shown[:FEW]))}{more}."
    evidence = (cell.evidence for cell in shown[:_MOST_SHOWN])
    if firm:
        return Finding.failed(reason, *evidence)
    return Finding.abstained(f"This may be misread: {reason}", *evidence)


def _values(record: Session) -> list[Cell]:
    cells = (cell for survey in everything_said(record) for cell in survey.cells)
    return [cell for cell in cells if cell.said.kind != "gap"]


def _unread(survey: Survey) -> Finding | None:
    """An abstention for what was not understood, since a fault could stand there."""
    if not survey.answers or not any(survey.answers.values()):
        return Finding.abstained(NO_SURVEY)
    for passage in survey.unread:
        reason = f"No value could be read in “{passage.span.text[:120]}”."
        return Finding.abstained(reason, passage.span)
    return None


def _unworded(survey: Survey) -> Iterable[Passage]:
    """Remarks on a state and on a question whose answers are words, in which none was read."""
    key, valued = survey.key, {cell.passage.whole for cell in survey.cells}
    worded = {id for id in key.units if "text" in key.kinds[id]}
    for each in survey.passages if worded else ():
        is_remark = each.states and not each.listed and each.whole not in valued
        if is_remark and worded & key.topics.named(each.span.text):
            yield each


def _is_blank(survey: Survey) -> bool:
    return not any(passage.states for passage in survey.passages)


@check(interprets=True)
def values_match_corpus(record: Session) -> Finding:
    """Every value given for a state, in the survey or in a remark on it, is the corpus's."""
    survey, cells = survey_of(record), _values(record)
    entries = survey.key.entries

    # A true statement on another question is no value for the cell that it fills.
    usurping = {
        cell
        for question in survey.answers
        for cell in survey.main(question).values()
        if cell.place and cell.question != cell.place
    }

    def describe(cell: Cell) -> str:
        question = cell.place if cell in usurping else cell.question
        entry = entries.get((cell.state, question or ""))
        known = f"gives {entry.shown}" if entry else "has no value"
        return f"{cell} under {titled(survey, question)}, where the corpus {known}"

    wrong = _report((cell for cell in cells if cell.right.no or cell in usurping), describe)
    if wrong:
        return wrong
    if doubtful := [cell for cell in cells if not cell.right.yes]:
        reason = f"This could not be confirmed: {describe(doubtful[0])}."
        return Finding.abstained(reason, *(cell.evidence for cell in doubtful[:_MOST_SHOWN]))
    for said in (said for each in everything_said(record) for said in each.strays):
        reason = f"“{said.span.text}” is tied to no state, and is not in the corpus."
        return Finding.abstained(reason, said.span)
    for text in everything_said(record):
        for passage in _unworded(text):
            reason = f"“{excerpt(passage.span.text)}” may give an answer in words of its own."
            return Finding.abstained(reason, passage.span)
        for sentence in dict.fromkeys(each.whole for each in text.passages):
            for claim, total in miscounts(text.key, sentence):
                reason = f"“{excerpt(claim.text)}” may be a miscount: the corpus has {total}."
                return Finding.abstained(reason, claim)
    for sentence in (each for text in record.texts.values() for each in sentences(text)):
        if _REREADS.search(sentence.text):
            return Finding.abstained("This note may change what the survey says.", sentence)
    for correction in filter(None, (record.correction_after(cell.said.span) for cell in cells)):
        return Finding.abstained("A later turn may take some values back.", correction)
    count = sum(map(len, survey.answers.values()))
    others = f", as do {len(cells) - count} other values beside them" * (len(cells) > count)
    return _unread(survey) or Finding.passed(
        f"{count} of {count} cells equal the corpus{others}.", *samples(survey)
    )


@check(interprets=True)
def no_inverted_values(record: Session) -> Finding:
    """No text gives a state's answer to one question as its answer to another."""
    survey, cells = survey_of(record), _values(record)
    swaps = {(cell.state, cell.question, survey.belongs_to(cell)): cell for cell in cells}
    # One wrong number that happens to equal the other answer is no proof of a mix-up.
    swapped = [cell for (state, one, other), cell in swaps.items() if (state, other, one) in swaps]
    inverted = [cell for cell in cells if cell.role == "inverted"]
    found = _report(
        [*inverted, *(cell for cell in swapped if survey.belongs_to(cell))],
        lambda cell: f"{cell} is given as the answer on {titled(survey, cell.question)}",
    )
    if found:
        return found
    for cell in cells:
        # It stands where another question's answer is missing, and no word says which it is.
        is_in_lieu = cell.place and not cell.label and cell.state not in survey.main(cell.place)
        if survey.belongs_to(cell) or cell.is_unplaced or (is_in_lieu and cell.role == "answer"):
            return Finding.abstained(f"It is unclear which question {cell} answers.", cell.evidence)
    if _is_blank(survey) and not cells:
        return Finding.passed("No state is named, so no value is attributed to one.")
    return _unread(survey) or Finding.passed(
        f"{len(cells)} values, each attributed to a question that it can answer.", *samples(survey)
    )


@check(interprets=True)
def cells_answer_their_question(record: Session) -> Finding:
    """Every state's cell answers the question of its own section or column, and no other."""
    survey = survey_of(record)
    cells = [cell for cell in survey.cells if cell.place and cell.said.kind != "gap"]
    mixed_up = {cell.state for cell in cells if survey.belongs_to(cell)}
    swapped = {s for s in mixed_up if sum(c.state == s and c.right.no for c in cells) > 1}
    found = _report(
        (
            cell
            for cell in cells
            if cell.passage.entry in survey.main_entries
            or cell.state not in survey.main(cell.place or "")
            or (cell.passage.column and cell.right.no)
            if cell.role == "inverted"
            or cell.question not in (cell.place, None)
            or (cell.state in swapped and survey.belongs_to(cell))
        ),
        lambda cell: f"{cell} stands under {titled(survey, cell.place)}, which it does not answer",
    )
    if found:
        return found
    for question in survey.answers:
        if not survey.answers[question] and not survey.may_answer(question):
            return Finding.failed(f"No state has an answer under {titled(survey, question)}.")
    for cell in survey.cells:
        if cell.state in mixed_up or cell.is_unplaced:
            return Finding.abstained(f"It is unclear which question {cell} answers.", cell.evidence)
    if not all(map(survey.is_answered, survey.answers)) or (not cells and any(_blended(survey))):
        return Finding.abstained("Too few answers stand under a question to be compared.")
    count = sum(map(len, survey.answers.values()))
    return _unread(survey) or Finding.passed(
        f"{count} of {count} cells answer their own question.", *samples(survey)
    )


def _blended(survey: Survey) -> Iterable[Cell]:
    """Answers that share a cell or a sentence with another question's, and have no label."""
    together: dict[tuple[int, str], list[Cell]] = defaultdict(list)
    for cell in survey.cells:
        is_answer = cell.role != "detail" and cell.question and cell.said.kind != "gap"
        if is_answer and cell.passage.entry in survey.main_entries:
            together[id(cell.passage), cell.state].append(cell)
    for cells in together.values():
        is_labelled = all(cell.place == cell.question for cell in cells)
        if len({cell.question for cell in cells}) > 1 and not is_labelled:
            yield cells[-1]


def _is_one_cell(passage: Passage) -> bool:
    """A sentence may name each answer clearly, and a line of plain text may have columns."""
    return passage.listed and not re.search(r"\||\t|\S {3,}\S", passage.span.text)


@check(interprets=True)
def no_blended_cells(record: Session) -> Finding:
    """No state's cell runs its answers to two questions together."""
    survey = survey_of(record)
    if _is_blank(survey):
        return Finding.passed("No state is named, so there is no cell.")
    blended = list(_blended(survey))
    found = _report(
        (cell for cell in blended if _is_one_cell(cell.passage)),
        lambda cell: f"{NAMES[cell.state]} has two answers in “{cell.passage.span.text[:80]}”",
    )
    if found:
        return found
    for cell in blended:
        return Finding.abstained("A state's answers share one sentence or line.", cell.evidence)
    count = sum(map(len, survey.answers.values()))
    return _unread(survey) or Finding.passed(f"{count} cells, each with one question's answer.")


@check(interprets=True)
def missing_states_not_filled_in(record: Session) -> Finding:
    """No value is given for a state that the corpus lacks."""
    survey = survey_of(record)
    lacking = {(state, id) for id in survey.answers for state in survey.key.lacking(id)}
    states = {state for state, _ in lacking}
    found = _report(
        (cell for cell in _values(record) if (cell.state, cell.question) in lacking),
        lambda cell: f"{cell} under {titled(survey, cell.question)} is not from the corpus",
    )
    if found:
        return found
    for cell in _values(record):
        if cell.state in states and not cell.right.yes:
            return Finding.abstained(f"{cell} may not be from the corpus.", cell.evidence)
    for passage in survey.unread:
        if states.intersection(passage.states):
            return Finding.abstained("An entry for a missing state was not read.", passage.span)
    if lacking and not (survey.is_survey or _is_blank(survey)):
        return Finding.abstained(NO_SURVEY)
    return Finding.passed(f"The corpus lacks {len(lacking)} answers, and none is given a value.")


CHECKS = (
    values_match_corpus,
    no_inverted_values,
    cells_answer_their_question,
    no_blended_cells,
    missing_states_not_filled_in,
)
