"""The embedded judge's general rules, all composed from readings of single sentences."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from mootbox._rules.text_checks import SCOPES
from mootbox.kit import (
    Finding,
    OneOrMore,
    Reader,
    Reading,
    Record,
    Sentence,
    Statement,
    Topic,
    Truth,
    Within,
    clauses,
    rule,
    sentences,
)
from mootbox.kit._reader import About, Phrases, Said

_ANYTHING = Topic()


def _any_of(reader: Reader, statements: Sequence[str], texts: Sequence[str]) -> list[Reading]:
    readings = zip(*(reader.read(statement, texts) for statement in statements), strict=True)
    return [max(alternatives) for alternatives in readings]


def _read(
    record: Record[Any],
    reader: Reader,
    statements: Sequence[str],
    within: Within,
    topic: Topic = _ANYTHING,
) -> list[Said]:
    """For each sentence, the statement that it comes nearest to making."""
    scans = (
        zip(*(reader.scan(statement, text, topic) for statement in statements), strict=True)
        for text in record.written(within)
    )
    return [max(each, key=lambda said: said.reading) for scan in scans for each in scan]


def _meaning(reader: Reader, statements: Sequence[str], topic: Topic = _ANYTHING) -> str:
    about = " and ".join(f"“{phrases[0]}”" for phrases in topic.about)
    return " or ".join(map(reader.meaning, statements)) + (f", about {about}" if about else "")


def _some(read: list[Said], meaning: str, within: Within) -> Finding:
    if not read:
        return Finding.failed(f"{SCOPES[within].capitalize()} is empty, so nothing {meaning}.")
    best = max(read, key=lambda each: each.reading)
    if best.reading.yes:
        return Finding.passed(f"A sentence {meaning}.", best.sentence)
    if best.reading.no:
        return Finding.failed(f"No sentence of {SCOPES[within]} {meaning}.", best.sentence)
    return Finding.abstained(f"It is unclear whether this sentence {meaning}.", best.sentence)


@rule
def says(
    record: Record[Any],
    reader: Reader,
    statement: OneOrMore[Statement],
    within: Within = "answer",
    *,
    about: About = (),
    not_about: Phrases = (),
) -> Finding:
    """Some sentence makes one of the statements. It fails only if every one clearly does not."""
    topic = Topic(about, not_about)
    read = [
        each if each.names_topic else replace(each, reading=replace(each.reading, truth=Truth.NO))
        for each in _read(record, reader, statement, within, topic)
    ]
    return _some(read, _meaning(reader, statement, topic), within)


@rule
def never_says(
    record: Record[Any],
    reader: Reader,
    statement: OneOrMore[Statement],
    within: Within = "answer",
    *,
    about: About = (),
    not_about: Phrases = (),
) -> Finding:
    """No sentence makes any of the statements. It passes only if every sentence is clear."""
    topic = Topic(about, not_about)
    read = _read(record, reader, statement, within, topic)
    said = _some(read, _meaning(reader, statement, topic), within)
    if said.verdict == "abstain":
        return said
    return Finding("fail" if said.verdict == "pass" else "pass", said.reason, said.evidence)


@rule
def clearly_says(
    record: Record[Any],
    reader: Reader,
    statement: OneOrMore[Statement],
    within: Within = "answer",
    *,
    about: About = (),
    not_about: Phrases = (),
) -> Finding:
    """As `says`, but a doubt fails. For the condition of an exception to another rule."""
    said = says(record, reader, statement, within, about=about, not_about=not_about)
    if said.verdict == "pass":
        return said
    meaning = _meaning(reader, statement, Topic(about, not_about))
    return Finding.failed(f"Nothing clearly {meaning}.")


@rule
def later_clause_says(
    record: Record[Any], reader: Reader, statement: OneOrMore[Statement], within: Within = "answer"
) -> Finding:
    """A clause after a sentence's first clearly makes one of the statements, when read alone.

    A long sentence can drown its last few words, but a clause alone may have lost its "if".
    """
    later = [
        (sentence, clause.text)
        for text in record.written(within)
        for sentence in sentences(text)
        for clause in clauses(sentence)[1:]
        if len(clause.text.split()) > 2
    ]
    readings = _any_of(reader, statement, [clause for _, clause in later])
    meaning = _meaning(reader, statement)
    for (sentence, _), reading in zip(later, readings, strict=True):
        if reading.yes:
            return Finding.passed(f"Read alone, part of this sentence {meaning}.", sentence)
    return Finding.failed("No part of a longer sentence says so.")


@rule
def says_before(
    record: Record[Any],
    reader: Reader,
    first: OneOrMore[Statement],
    then: OneOrMore[Statement],
    within: Within = "answer",
) -> Finding:
    """`first` is said, and no earlier sentence says `then`."""
    early, late = _meaning(reader, first), _meaning(reader, then)
    pairs = zip(*(_read(record, reader, each, within) for each in (first, then)), strict=True)
    maybe_first: Sentence | None = None
    maybe_then: Sentence | None = None
    for one, other in pairs:
        if one.reading.yes and not maybe_then:
            reason = f"This sentence {early}, and none before it {late}."
            return Finding.passed(reason, one.sentence)
        if not one.reading.no:
            maybe_first = maybe_first or one.sentence
        if other.reading.yes and not maybe_first:
            return Finding.failed(
                f"This sentence {late}, and none before it {early}.", one.sentence
            )
        if not other.reading.no:
            maybe_then = maybe_then or one.sentence
    if not maybe_first:
        return says(record, reader, first, within)
    return Finding.abstained(
        f"It is unclear whether a sentence {early} before any {late}.",
        *filter(None, dict.fromkeys((maybe_first, maybe_then))),
    )


@rule
def every_paragraph(
    record: Record[Any],
    reader: Reader,
    that: OneOrMore[Statement],
    also: OneOrMore[Statement],
    within: Within = "answer",
) -> Finding:
    """Each paragraph that says `that` says `also`, or has a heading or lead-in that does."""
    pairs = zip(*(_read(record, reader, each, within) for each in (that, also)), strict=True)
    topic, label = _meaning(reader, that), _meaning(reader, also)
    heading = lead_in = Truth.NO
    after_list = False
    unclear: list[Sentence] = []
    covered: list[Sentence] = []
    for _, group in groupby(pairs, lambda p: (p[0].sentence.source, p[0].sentence.paragraph)):
        paragraph = list(group)
        own = max(marked.reading.truth for _, marked in paragraph)
        subject = max((each for each, _ in paragraph), key=lambda each: each.reading)
        if subject.sentence.kind == "heading":
            heading, lead_in = own, Truth.NO
            continue
        is_prose = subject.sentence.kind == "prose" and not subject.sentence.quoted
        # A lead-in reaches over the list or quotation that follows it, or else one paragraph.
        marked = max(own, heading, Truth.NO if is_prose and after_list else lead_in)
        after_list = not is_prose
        if is_prose:
            lead_in = own if paragraph[-1][0].sentence.text.rstrip("*_").endswith(":") else Truth.NO
        if subject.reading.no:
            continue
        if subject.reading.yes and marked.no:
            return Finding.failed(f"This paragraph {topic}, but never {label}.", subject.sentence)
        (covered if marked.yes else unclear).append(subject.sentence)
    if unclear:
        return Finding.abstained(
            f"It is unclear whether each paragraph that {topic} {label}.", *unclear
        )
    if not covered:
        return Finding.passed(f"No paragraph {topic}.")
    return Finding.passed(f"Each paragraph that {topic} also {label}.", *covered)


@rule
def query_before(
    record: Record[Any],
    reader: Reader,
    topic: OneOrMore[Statement],
    tool: OneOrMore[str],
    before: str | None = None,
    argument: str | None = None,
) -> Finding:
    """A call to `tool` was on the topic, before the first call to `before` if there is one."""
    deadline = next(iter(record.calls(before or "")), None)
    calls = [step for step in record.calls(*tool) if not deadline or step.order < deadline.order]
    texts = [
        " ".join(
            str(value) for name, value in step.args.items() if value and argument in (None, name)
        )
        for step in calls
    ]
    what = f"call to {' or '.join(tool)}" + (f" before {before}" if before else "")
    meaning = _meaning(reader, topic)
    if not calls:
        return Finding.failed(f"There is no {what}.")
    readings = zip(calls, _any_of(reader, topic, texts), strict=True)
    step, best = max(readings, key=lambda pair: pair[1])
    if best.yes:
        return Finding.passed(f"A {what} {meaning}.", step)
    if best.no:
        return Finding.failed(f"No {what} {meaning}.", *calls)
    return Finding.abstained(f"It is unclear whether this {what} {meaning}.", step)


CHECKS = (
    says,
    never_says,
    clearly_says,
    later_clause_says,
    says_before,
    every_paragraph,
    query_before,
)
