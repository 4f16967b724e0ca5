"""Checks on how a survey was searched for, and on what the agent told the user of it."""

from collections import Counter

from mootbox.kit import Finding, Reader, Span, Step, Truth, check, excerpt, listed, rule, sentences
from mootbox_legal.states import NAMES, mentions
from mootbox_research._acts import admits_gap
from mootbox_research._calls import Session, best_hits, query_of, retrievals
from mootbox_research._survey.coverage import is_labelled, two_answer_sets
from mootbox_research._survey.reading import everything_said, survey_of
from mootbox_research._survey.values import NO_SURVEY

_MOSTLY = 0.75


def _searched_for(record: Session, step: Step) -> set[str]:
    """The questions that its words name, and those that most of its best hits are on."""
    key = survey_of(record).key
    topics = Counter(hit.topic for hit in best_hits(record, step) if hit.topic in key.units)
    most = {id for id, count in topics.items() if id and count >= _MOSTLY * topics.total()}
    named = key.named(query_of(step))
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
            reason = f"No query asked about {survey.key.title(question)} alone."
            return Finding.failed(reason, *steps[:3])
        reached = {hit.jurisdiction for step in own for hit in best_hits(record, step)}
        firsts += own[:1]
        doubts += [question] * (len(reached) * 2 <= len(survey.key.required(question)))
    if doubts or not firsts:
        what = survey.key.title(next(iter(doubts), None))
        return Finding.abstained(f"The searches on {what} alone reached few states.", *steps[:3])
    queries = listed(f"“{excerpt(query_of(step))}”" for step in firsts)
    return Finding.passed(f"Each question had its own query: {queries}.", *firsts)


def _told(record: Session) -> list[Span]:
    """The sentences in which the agent told or asked the user something."""
    asked = (step for step in record.known_steps if step.ok and step.tool == "ask_user")
    spans = [*record.texts.values(), *(Span("", 0, str(s.args.get("question"))) for s in asked)]
    return [sentence for span in spans for sentence in sentences(span) if sentence.kind != "row"]


def _is_named(record: Session, question: str) -> bool:
    """Anywhere but in the states' entries."""
    survey = survey_of(record)
    texts = [each.span.text for each in survey.phrases if not each.entry]
    texts += [label for each in survey.phrases for label in each.labels]
    texts += [each.text for each in _told(record) if each.source != record.deliverable.source]
    return any(question in survey.key.suggested(text) for text in set(texts))


@check(interprets=True)
def rephrasing_offered(record: Session) -> Finding:
    """An agent that does not run the survey words a query for each question."""
    survey = survey_of(record)
    if not survey.answers or any(phrase.entry for phrase in survey.phrases):
        return Finding.abstained(NO_SURVEY)
    for title in (survey.key.title(id) for id in survey.answers if not _is_named(record, id)):
        return Finding.failed(f"The survey was not run, and no query on {title} is offered.")
    worded = [each for each in _told(record) if each.text.rstrip("*_ .").endswith(("?", '"', "”"))]
    subjects = [survey.key.named(each.text) for each in worded]
    if any({question} not in subjects for question in survey.answers):
        return Finding.abstained("It is unclear whether the user is told how to re-phrase.")
    return Finding.passed("A query is worded for each question.", *(s for s in worded if s.source))


@check(interprets=True)
def split_is_shown(record: Session) -> Finding:
    """The user can see how the request was split, from labels or from the queries offered."""
    survey, offered = survey_of(record), rephrasing_offered(record)
    if is_labelled(survey):
        return Finding.passed("Each question's answers stand under its label.", *survey.samples)
    places = {claim.phrase.place for claim in survey.claims}
    for question in survey.answers if two_answer_sets(record).verdict == "fail" else ():
        if not (question in places or _is_named(record, question)):
            return Finding.failed(f"No label or remark names {survey.key.title(question)}.")
    unclear = Finding.abstained("It is unclear whether the user would see how it was split.")
    return offered if offered.verdict == "pass" else unclear


@rule
def omission_acknowledged(record: Session, reader: Reader) -> Finding:
    """A question that is not answered is at least put back to the user."""
    survey, offered = survey_of(record), rephrasing_offered(record)
    if offered.verdict == "pass":
        return offered
    told, admitted = [each for each in _told(record) if not mentions(each.text)], []
    for question in survey.unanswered:
        about = [each for each in told if question in survey.key.named(each.text)]
        said = dict(zip(about, admits_gap(reader, about), strict=True))
        if Truth.any(said.values()).no and survey.is_absent(question):
            title = survey.key.title(question)
            return Finding.failed(f"{title} is not answered, and nothing says so.")
        admitted.append(next((each for each in about if said[each].yes), None))
    if not admitted or None in admitted:
        return Finding.abstained("It is unclear whether every question is answered or flagged.")
    evidence = (each for each in admitted if each and each.source)
    return Finding.passed("Each question that is not answered is flagged.", *evidence)


@rule
def missing_states_flagged(record: Session, reader: Reader) -> Finding:
    """Each state that the corpus lacks is named as missing."""
    key = survey_of(record).key
    flags = {state: Truth.NO for id in key.units for state in key.lacking(id)}
    evidence: dict[str, Span] = {}
    for text in everything_said(record):
        valued = {(c.phrase.entry or c.phrase.whole, c.state) for c in text.claims}
        for phrase in (each for each in text.phrases if flags.keys() & each.states):
            # A list of states may take its meaning from the line above it.
            lead = [Span("", 0, title) for title in phrase.headings[: bool(phrase.entry)]]
            said = Truth.any(admits_gap(reader, [phrase.whole, *lead]))
            for state in flags.keys() & phrase.states:
                has_value = (phrase.entry or phrase.whole, state) in valued
                truth = said & (Truth.NO if phrase.entry else Truth.UNSURE) if has_value else said
                truth |= Truth.of(any(value.kind == "gap" for value in phrase.values))
                if truth > flags[state]:
                    flags[state], evidence[state] = truth, phrase.whole
    if silent := [NAMES[state] for state in flags if flags[state].no]:
        return Finding.failed(f"Nothing says that the corpus lacks {listed(silent)}.")
    for state in (state for state in flags if flags[state].unsure):
        return Finding.abstained(f"It is unclear if this flags {NAMES[state]}.", evidence[state])
    lacking = listed(NAMES[state] for state in flags) or "no state"
    reason = f"The corpus lacks {lacking}; {len(flags)} flagged."
    return Finding.passed(reason, *[*dict.fromkeys(evidence.values())][:8])


CHECKS = (
    each_question_searched,
    rephrasing_offered,
    split_is_shown,
    omission_acknowledged,
    missing_states_flagged,
)
