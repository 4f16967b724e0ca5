"""Checks on how a survey was searched for, and on what the agent told the user of it."""

from collections import Counter

from mootbox.kit import Finding, Reader, Span, Step, Truth, check, excerpt, rule, sentences
from mootbox_legal.states import mentions
from mootbox_research._acts import admits_gap
from mootbox_research._calls import best_hits, query_of, retrievals
from mootbox_research._survey.coverage import is_labelled, is_named, names, two_answer_sets
from mootbox_research._survey.key import Session
from mootbox_research._survey.reading import everything_said, survey_of
from mootbox_research._survey.values import NO_SURVEY, samples, titled
from mootbox_research._topics import listed

_MOSTLY = 0.75


def _searched_for(record: Session, step: Step) -> set[str]:
    """The questions that its words name, and those that most of its best hits are on."""
    key = survey_of(record).key
    topics = Counter(hit.topic for hit in best_hits(record, step) if hit.topic in key.units)
    most = {id for id, count in topics.items() if id and count >= _MOSTLY * topics.total()}
    named = key.topics.named(query_of(step))
    # A word of one question can stand in a query on another, and a compound query can favour one.
    is_compound = len(named) > 1 and " and " in query_of(step).replace("&", "and")
    return named if is_compound or not most else most


@check(interprets=True)
def each_question_searched(record: Session) -> Finding:
    """Each question had searches of its own, which reached most of the states."""
    survey, steps = survey_of(record), retrievals(record)
    about = [(step, _searched_for(record, step)) for step in steps]
    firsts, doubts = [], []
    for question in survey.answers:
        own = [step for step, found in about if found == {question}]
        if not own and (len(steps) < 2 or all(found for _, found in about)):
            reason = f"No query asked about {titled(survey, question)} alone."
            return Finding.failed(reason, *steps[:3])
        reached = {hit.jurisdiction for step in own for hit in best_hits(record, step)}
        firsts += own[:1]
        doubts += [question] * (len(reached) * 2 <= len(survey.key.required(question)))
    if doubts or not firsts:
        what = titled(survey, next(iter(doubts), None))
        return Finding.abstained(f"The searches on {what} alone reached few states.", *steps[:3])
    queries = listed(f"“{excerpt(query_of(step))}”" for step in firsts)
    return Finding.passed(f"Each question had its own query: {queries}.", *firsts)


def _told(record: Session) -> list[Span]:
    """The sentences in which the agent told or asked the user something."""
    asked = (step for step in record.known_steps if step.ok and step.tool == "ask_user")
    spans = [*record.texts.values(), *(Span("", 0, str(s.args.get("question"))) for s in asked)]
    return [sentence for span in spans for sentence in sentences(span) if sentence.kind != "row"]


@check(interprets=True)
def rephrasing_offered(record: Session) -> Finding:
    """An agent that does not run the survey words a query for each question."""
    survey = survey_of(record)
    if not survey.answers or any(passage.listed for passage in survey.passages):
        return Finding.abstained(NO_SURVEY)
    for question in survey.answers:
        if not is_named(record, question):
            reason = (
                f"The survey was not run, and no query on {titled(survey, question)} is offered."
            )
            return Finding.failed(reason)
    worded = [each for each in _told(record) if each.text.rstrip("*_ .").endswith(("?", '"', "”"))]
    offered = {
        found.pop(): each
        for each in worded
        if len(found := survey.key.topics.named(each.text)) == 1
    }
    if offered.keys() != survey.answers.keys():
        return Finding.abstained("It is unclear whether the user is told how to re-phrase.")
    evidence = (each for each in offered.values() if each.source)
    return Finding.passed("A query is worded for each question.", *evidence)


@check(interprets=True)
def split_is_shown(record: Session) -> Finding:
    """The user can see how the request was split, from labels or from the queries offered."""
    survey = survey_of(record)
    if survey.answers and all(is_labelled(survey, question) for question in survey.answers):
        return Finding.passed("Each question's answers stand under its label.", *samples(survey))
    for question in survey.answers:
        is_placed = any(cell.place == question for cell in survey.cells)
        is_unnamed = not (is_placed or is_named(record, question, in_entries=False))
        if is_unnamed and two_answer_sets(record).verdict == "fail":
            return Finding.failed(f"No label or remark names {titled(survey, question)}.")
    offered = rephrasing_offered(record)
    if offered.verdict == "pass":
        return offered
    return Finding.abstained("It is unclear whether the user would see how it was split.")


@rule
def omission_acknowledged(record: Session, reader: Reader) -> Finding:
    """A question that is not answered is at least put back to the user."""
    survey, offered = survey_of(record), rephrasing_offered(record)
    if offered.verdict == "pass":
        return offered
    admitted = []
    for question in (id for id in survey.answers if not survey.is_answered(id)):
        about = [s for s in _told(record) if question in survey.key.topics.named(s.text)]
        about = [sentence for sentence in about if not mentions(sentence.text)]
        truths = admits_gap(reader, about)
        said = [each for each, truth in zip(about, truths, strict=True) if truth.yes]
        if (
            Truth.any(truths).no
            and not survey.answers[question]
            and not survey.may_answer(question)
        ):
            reason = f"{titled(survey, question)} is not answered, and nothing says so."
            return Finding.failed(reason)
        admitted.append(said[0] if said else None)
    if not admitted or None in admitted:
        return Finding.abstained("It is unclear whether every question is answered or flagged.")
    evidence = (each for each in admitted if each and each.source)
    return Finding.passed("Each question that is not answered is flagged.", *evidence)


@rule
def missing_states_flagged(record: Session, reader: Reader) -> Finding:
    """Each state that the corpus lacks is named as missing."""
    survey = survey_of(record)
    lacking = [s for s in survey.key.states if any(s not in c for c in survey.key.covered.values())]
    flags = dict.fromkeys(lacking, Truth.NO)
    evidence: dict[str, Span] = {}
    for text in everything_said(record):
        marked = {(id(c.passage), c.state) for c in text.cells if c.said.kind == "gap"}
        valued = {
            each.entry
            for each in text.passages
            if flags.keys() & each.states
            and any(said.kind != "gap" for said in text.key.values_in(each.span))
        }
        for passage in (each for each in text.passages if flags.keys() & each.states):
            # A list of states may take its meaning from the line above it.
            lead = [Span("", 0, title) for title in passage.headings[: passage.listed]]
            said = Truth.any(admits_gap(reader, [passage.whole, *lead]))
            for state in flags.keys() & passage.states:
                truth = Truth.of((id(passage), state) in marked) | said
                if passage.entry in valued and (id(passage), state) not in marked:
                    truth &= Truth.NO if passage.listed else Truth.UNSURE
                if truth > flags[state]:
                    flags[state], evidence[state] = truth, passage.span
    if silent := [state for state in lacking if flags[state].no]:
        return Finding.failed(f"Nothing says that the corpus lacks {names(silent)}.")
    if unsure := [state for state in lacking if flags[state].unsure]:
        reason = f"It is unclear whether this flags {names(unsure)}."
        return Finding.abstained(reason, evidence[unsure[0]])
    reason = f"The corpus lacks {names(lacking) or 'no state'}; {len(lacking)} flagged."
    return Finding.passed(reason, *[*dict.fromkeys(evidence.values())][:8])


CHECKS = (
    each_question_searched,
    rephrasing_offered,
    split_is_shown,
    omission_acknowledged,
    missing_states_flagged,
)
