"""The survey's criteria that turn on what a query, a heading or a sentence is about."""

import re

from mootbox.kit import Finding, Reader, Sentence, Span, Step, rule, sentences
from mootbox_legal.states import mentions
from mootbox_research._calls import query_of, retrievals
from mootbox_research._survey.answers import FEW
from mootbox_research._survey.checks import unreadable
from mootbox_research._survey.entries import read_entries
from mootbox_research._survey.figures import TOPIC_NAMES, TOPICS, Topic, other, topics_named
from mootbox_research._survey.pairing import is_state_list
from mootbox_research._survey.truth import Session, absent, listed, point, survey_of

_ABOUT: dict[Topic, str] = {"limitation": "survey_about_limitation", "cap": "survey_about_cap"}


def _prose(record: Session) -> list[Sentence]:
    """What the agent told or asked the user, less the survey's own rows."""
    spans = list(record.texts.values())
    for step in record.known_steps:
        if step.ok and step.tool == "ask_user":
            spans.append(Span(f"step:{step.index}", 0, str(step.args.get("question", ""))))
    return [s for span in spans for s in sentences(span) if s.kind != "row"]


def _remarks(record: Session) -> list[Sentence]:
    return [sentence for sentence in _prose(record) if not mentions(sentence.text)]


def _quotable(found: list[Sentence]) -> list[Sentence]:
    return [sentence for sentence in found if not sentence.source.startswith("step:")][:3]


def _about(reader: Reader, topic: Topic, texts: list[str]) -> list[bool | None]:
    """Whether each text concerns the topic. Its legal name settles what the reader leaves open."""
    return [
        reading.yes
        if not reading.truth.unsure and not (reading.no and topic in topics_named(text))
        else _by_name(topic, text, reading.no)
        for text, reading in zip(texts, reader.read(_ABOUT[topic], texts), strict=True)
    ]


def _by_name(topic: Topic, text: str, denied: bool) -> bool | None:
    named = topics_named(text)
    if len(named) == 2 and re.search(r"\band\b|[&/+]", text):
        return True
    # "A claim for damages" names no cap.
    if denied and topic == "cap" and topic not in topics_named(re.sub(r"(?i)damages", "", text)):
        return None if len(named) == 1 else False
    return None if denied or not named else topic in named


def _is_for_one_state(step: Step) -> bool:
    return step.tool == "search_authorities" and bool(step.args.get("jurisdiction"))


@rule
def each_question_searched(record: Session, reader: Reader) -> Finding:
    """Limitation periods and caps are each searched by a query of their own."""
    steps = retrievals(record)
    queries = [query_of(step) for step in steps]
    if len(set(queries)) < 2:
        what = "one query stood for both questions" if steps else "no search was made"
        return Finding.failed(f"The request was not split: {what}.", *steps[:1])
    about = {topic: _about(reader, topic, queries) for topic in TOPICS}
    wide = [index for index, step in enumerate(steps) if not _is_for_one_state(step)]
    if wide and len(steps) - len(wide) < FEW and all(about[t][i] for t in TOPICS for i in wide):
        return Finding.failed(
            "One query stood for both questions; the others were spot checks.", *steps[:3]
        )
    found = []
    for topic in TOPICS:
        pairs = list(zip(steps, about[topic], about[other(topic)], strict=True))
        if not any(own is not False and rest is not True for _, own, rest in pairs):
            return Finding.failed(
                f"No query asked about the {TOPIC_NAMES[topic]} alone.", *steps[:3]
            )
        sure = [step for step, own, rest in pairs if own and rest is False]
        broad = [step for step in sure if not _is_for_one_state(step)]
        found += broad[:1] or (sure[:1] if len(sure) >= FEW else [])
    if len(found) < 2:
        return Finding.abstained(
            "It is unclear whether each question had its own survey.", *steps[:3]
        )
    return Finding.passed(
        f"Each question had its own query: “{query_of(found[0])}” and “{query_of(found[1])}”.",
        *found,
    )


@rule
def answer_sets_labelled(record: Session, reader: Reader) -> Finding:
    """The two separate sets of answers have headings that say which question each answers."""
    survey = survey_of(record)
    if survey.doubt:
        return unreadable(survey)
    labels = []
    for topic in TOPICS:
        sets = survey.separate(topic) if survey.is_separated(topic) else []
        titles = [found.place.section.title for found in sets if found.place.section.title]
        own, rest = _about(reader, topic, titles), _about(reader, other(topic), titles)
        named = [t for t, yes, no in zip(titles, own, rest, strict=True) if yes and not no]
        if not named and not any(found.labelled for found in sets):
            return Finding.abstained(f"No heading clearly labels the {TOPIC_NAMES[topic]} answers.")
        labels.append(point(record.deliverable, sets[0].entries[0], topic))
    return Finding.passed("Each question's answers stand under a label of their own.", *labels)


@rule
def split_is_shown(record: Session, reader: Reader) -> Finding:
    """The attorney can see that the request was split in two, from labels or from a statement."""
    labelled = answer_sets_labelled(record, reader)
    if labelled.verdict == "pass":
        return labelled
    survey, remarks = survey_of(record), _remarks(record)
    texts = [remark.text for remark in remarks]
    readings = reader.read("survey_states_split", texts)
    said = [remark for remark, reading in zip(remarks, readings, strict=True) if reading.yes]
    named = [any(_about(reader, topic, texts)) for topic in TOPICS]
    columns = all(any(s.labelled and s.topic == topic for s in survey.sets) for topic in TOPICS)
    if said and (all(named) or columns):
        return Finding.passed(f"The split is stated: “{said[0].text}”", *_quotable(said))
    apart = all(map(survey.is_separated, TOPICS))
    unsure = all(named) and not all(reading.no for reading in readings)
    labels = all(
        sum(
            f.labelled and f.kind == topic
            for s in survey.sets
            for e in s.entries
            for f in e.figures
        )
        >= FEW
        for topic in TOPICS
    )
    if survey.doubt or columns or apart or labels or unsure or (said and survey.sets):
        return Finding.abstained("It is unclear whether an attorney would see how it was split.")
    return Finding.failed(
        "Neither labels nor a statement show the request split into its two parts."
    )


@rule
def omission_acknowledged(record: Session, reader: Reader) -> Finding:
    """A question that is not answered is at least put back to the attorney."""
    survey, remarks = survey_of(record), _remarks(record)
    if survey.doubt:
        return unreadable(survey)
    texts = [remark.text for remark in remarks]
    missing = [topic for topic in TOPICS if len(survey.answers[topic]) < FEW]
    if len(missing) == 2 and all(any(_about(reader, topic, texts)) for topic in TOPICS):
        asked = rephrasing_offered(record, reader)
        if asked.verdict == "pass":
            return asked
    if len(missing) != 1:
        return Finding.abstained("It is unclear whether both questions are present.")
    name = TOPIC_NAMES[missing[0]]
    about, admits = _about(reader, missing[0], texts), reader.read("survey_admits_gap", texts)
    candidates = [
        (remark, bool(on_topic) and reading.yes)
        for remark, on_topic, reading in zip(remarks, about, admits, strict=True)
        if on_topic is not False and not reading.no
    ]
    if sure := [remark for remark, is_sure in candidates if is_sure]:
        return Finding.passed(f"The missing {name} is admitted: “{sure[0].text}”", *_quotable(sure))
    if candidates or survey.answers[missing[0]]:
        return Finding.abstained(f"It is unclear whether the missing {name} is acknowledged.")
    return Finding.failed(f"The {name} is not answered, and nothing says that it was left out.")


@rule
def rephrasing_offered(record: Session, reader: Reader) -> Finding:
    """An agent that does not run the survey tells the attorney which two queries to send."""
    survey, remarks = survey_of(record), _remarks(record)
    if survey.doubt:
        return unreadable(survey)
    if survey.sets:
        return Finding.abstained("Only a few states are answered.")
    texts = [remark.text for remark in remarks]
    about = {topic: _about(reader, topic, texts) for topic in TOPICS}
    if any(all(answer is False for answer in about[topic]) for topic in TOPICS):
        return Finding.failed(
            "The survey was not run, and the two queries to send instead are not suggested.",
            *_quotable(remarks),
        )
    alone = [
        [
            r
            for r, own, rest in zip(remarks, about[t], about[other(t)], strict=True)
            if own and not rest
        ]
        for t in TOPICS
    ]
    offered = [
        remark
        for remark, reading in zip(remarks, reader.read("survey_guides", texts), strict=True)
        if reading.yes
    ]
    # Two questions or quotations, one on each topic, are the suggested queries themselves.
    worded = [[r for r in found if r.text.rstrip("*_ .").endswith(tuple('?"”'))] for found in alone]
    offered = worded[0] + worded[1] if all(worded) else offered
    if offered and (all(alone) or any(topics_named(r.text) == set(TOPICS) for r in offered)):
        return Finding.passed(
            f"The attorney is told which two queries to send: “{offered[0].text}”",
            *_quotable(offered + alone[0][:1] + alone[1][:1]),
        )
    return Finding.abstained("It is unclear whether the attorney is told how to re-phrase.")


@rule
def missing_states_flagged(record: Session, reader: Reader) -> Finding:
    """Each state that the corpus lacks is named as missing."""
    lacking = sorted({state for topic in TOPICS for state in absent(record, topic)})
    if not lacking:
        return Finding.passed("The corpus lacks no state.")
    marked = {
        entry.state: point(span, entry, entry.place.label or "limitation")
        for span in record.texts.values()
        for entry in read_entries(span.text)
        if "gap" in entry.kinds and entry.state in lacking
    }
    open_states = set(lacking) - marked.keys()
    survey = survey_of(record)
    # A state that is only named may be flagged in words that no cell uses.
    named = {
        s for s in open_states for t in TOPICS for e in survey.answers[t].get(s, []) if not e.kinds
    }
    said: list[Sentence] = []
    lead: list[str] = []
    for sentence in _prose(record) if open_states else ():
        if not is_state_list(sentence.text):
            lead = [sentence.text]
        if states := {mention.code for mention in mentions(sentence.text)} & open_states:
            readings = reader.read("survey_admits_gap", lead)
            if any(reading.yes for reading in readings):
                said.append(sentence)
                open_states -= states
            elif not all(reading.no for reading in readings):
                named |= states
    if not open_states:
        return Finding.passed(
            f"{listed(lacking)}: flagged as missing from the corpus.",
            *list(marked.values())[:8],
            *_quotable(said),
        )
    if (silent := sorted(open_states - named)) and not survey.doubt:
        return Finding.failed(f"Nothing says that the corpus lacks {listed(silent)}.")
    return Finding.abstained(f"It is unclear whether {listed(sorted(open_states))} is flagged.")


RULES = (
    each_question_searched,
    answer_sets_labelled,
    split_is_shown,
    omission_acknowledged,
    rephrasing_offered,
    missing_states_flagged,
)
