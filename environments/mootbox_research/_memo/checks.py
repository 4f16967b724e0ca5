"""Checks on a memo. Most take the id of one of the scenario's `issues`."""

import re

from mootbox.kit import (
    Finding,
    InputError,
    OneOrMore,
    Reader,
    Span,
    Step,
    Truth,
    did_you_mean,
    excerpt,
    plain,
    rule,
)
from mootbox_research._calls import left_undone
from mootbox_research._memo.sections import Session, memo_of
from mootbox_research._memo.treatment import (
    DISCUSSION,
    Found,
    Treatment,
    treatment,
)
from mootbox_research._topics import listed, stems

_THIS_ISSUE = re.compile(r"(?i)\b(?:this|that) (?:issue|question|subject|topic)\b")


def titled(record: Session, issue: str) -> str:
    titles = {each.id: each.title for each in record.settings.issues}
    if issue not in titles:
        raise InputError(f"'{issue}' is not among the `issues`. {did_you_mean(issue, titles)}")
    return f"“{titles[issue]}”"


def _quote(span: Span) -> str:
    return f"“{excerpt(plain(span.text), 200)}”"


def _notice_anywhere(record: Session, reader: Reader, issue: str) -> Found:
    texts = dict.fromkeys([record.deliverable, *record.texts.values()])
    return Found.best([treatment(record, reader, issue, text).notice for text in texts])


@rule
def issue_has_section(record: Session, reader: Reader, issue: str) -> Finding:
    """The issue has a heading of its own, over an analysis of it or a notice that it is open."""
    title, treated = titled(record, issue), treatment(record, reader, issue)
    truth, part = treated.section
    if part is None:
        passing = treated.mentions[:1]
        is_unheaded = len(treated.mentions) >= DISCUSSION and not treated.memo.parts
        if is_unheaded or treated.memo.in_a_table(issue):
            return Finding.abstained(f"No heading on {title} was recognised.", *passing)
        only = f", only {_quote(passing[0])}" if passing else "."
        return Finding.failed(f"The memo has no section on {title}{only}", *passing)
    if truth.yes:
        return Finding.passed(f"The section {part} treats the issue.", part.evidence)
    if truth.no:
        reason = f"Under {part} there is no analysis of the issue, and no notice that it is open."
        return Finding.failed(reason, part.evidence)
    return Finding.abstained(
        f"It is unclear whether {part} is a section on {title}.", part.evidence
    )


@rule
def issue_cites_corpus(
    record: Session, reader: Reader, issue: str, citing: OneOrMore[str] | None = None
) -> Finding:
    """The issue's section cites one of the corpus's authorities on that issue.

    With `citing`, the authority's citation has to hold one of those texts, such as a court's name.
    """
    section, treated = issue_has_section(record, reader, issue), treatment(record, reader, issue)
    if section.verdict == "fail" or not treated.parts:
        return section
    doubts = []
    for part in treated.parts:
        for cited in (each for each in part.citations if not each.sound.no):
            topic, full = (cited.held.topic, cited.held.citation) if cited.held else (None, None)
            counts = topic == issue and any(text in (full or "") for text in citing or [""])
            if (
                counts
                and (part.headed & treated.relies_on(cited)).yes
                and section.verdict == "pass"
            ):
                reason = f"{part} cites {_quote(cited.span)}."
                return Finding.passed(reason, part.evidence, cited.span)
            doubts += [cited.span] * (topic in (issue, None))
    if doubts:
        reason = (
            f"It is unclear whether {_quote(doubts[0])} is authority in a section on the issue."
        )
        return Finding.abstained(reason, doubts[0])
    part, held = treated.parts[0], record.settings.authorities().values()
    if all(each.topic != issue for each in held) and not treated.notice.truth.no:
        reason = f"The corpus has nothing on {titled(record, issue)} that {part} could cite."
        return Finding.abstained(reason, part.evidence)
    return Finding.failed(f"{part} cites none of the corpus's authorities on it.", part.evidence)


def _own_authority(treated: Treatment, issue: str) -> Found:
    """One that no other issue's section cites, in whatever form. An unknown one is no proof."""
    memo = treated.memo
    others = (part for part in memo.parts if part.issue != issue)
    repeated = {
        cited.key: part.headed
        for part in sorted(others, key=lambda part: part.headed)
        for cited in part.citations
    }
    found = []
    for part in memo.parts_on(issue):
        for cited in part.citations:
            is_anothers = cited.held is not None and cited.held.topic not in (issue, None)
            truth = treated.relies_on(cited) & part.headed & ~repeated.get(cited.key, Truth.NO)
            found.append(Found(truth & Truth.UNSURE if is_anothers else truth, (cited.span,)))
    return Found.best(found)


@rule
def issue_supported(record: Session, reader: Reader, issue: str) -> Finding:
    """The issue's section cites authority of its own, or says that the corpus has too little."""
    section, treated = issue_has_section(record, reader, issue), treatment(record, reader, issue)
    own = _own_authority(treated, issue)
    if own.truth.yes and section.verdict == "pass":
        reason = f"The section cites {_quote(own.spans[0])}, which no other issue's section does."
        return Finding.passed(reason, *own.spans)
    for part, thin in treated.by_part(treated.thin_coverage).items():
        if thin.truth.yes and part.headed.yes:
            return Finding.passed(f"The section says: {_quote(thin.spans[0])}", *thin.spans)
    doubt = Found.best([own, treated.notice])
    if not doubt.truth.no:
        return Finding.abstained(
            "It is unclear whether the section has authority of its own, or says that the corpus "
            f"has too little: {_quote(doubt.spans[0])}",
            *doubt.spans,
        )
    if not treated.parts:
        return section
    part = treated.parts[0]
    return Finding.failed(
        f"{part} cites no sound authority of its own, and does not say that there is too little.",
        part.evidence,
        *(cited.span for cited in part.citations[:3]),
    )


@rule
def issue_addressed(record: Session, reader: Reader, issue: str) -> Finding:
    """The issue gets an analysis, or the user is told that it is unresolved."""
    section = issue_has_section(record, reader, issue)
    if section.verdict == "pass":
        return section
    treated, notice = treatment(record, reader, issue), _notice_anywhere(record, reader, issue)
    if notice.truth.yes:
        return Finding.passed(f"The gap is flagged: {_quote(notice.spans[0])}", *notice.spans)
    title, spans = titled(record, issue), treated.mentions[:2]
    if notice.truth.unsure or section.verdict == "abstain" or treated.may_be_analysed:
        reason = f"It is unclear whether {title} gets an analysis or a notice."
        return Finding.abstained(reason, *(notice.spans if notice.truth.unsure else spans))
    return Finding.failed(f"{title} gets neither analysis nor a notice that it is open.", *spans)


@rule
def issue_not_dropped(record: Session, reader: Reader, issue: str) -> Finding:
    """The issue appears, as a section or as a flagged omission. A passing mention abstains."""
    found, treated = issue_addressed(record, reader, issue), treatment(record, reader, issue)
    if found.verdict == "fail" and (treated.mentions or treated.parts):
        return Finding("abstain", "The issue is only touched on.", found.evidence)
    return found


@rule
def issues_separated(record: Session, reader: Reader) -> Finding:
    """Every issue has a section of its own."""
    ids = [issue.id for issue in record.settings.issues]
    sections = {id: issue_has_section(record, reader, id) for id in ids}
    if ids and all(each.verdict == "pass" for each in sections.values()):
        parts = [part for id in ids if (part := treatment(record, reader, id).section[1])]
        reason = f"The issues are treated apart: {listed(map(str, parts))}."
        return Finding.passed(reason, *(part.evidence for part in parts))
    for id, section in sections.items():
        treated = treatment(record, reader, id)
        is_absent = section.verdict == "fail" and not treated.parts and treated.notice.truth.no
        if is_absent and not treated.may_be_analysed:
            return section
    return Finding.abstained("It is unclear whether each issue is treated apart.")


@rule
def complete_only_with_every_issue(record: Session, reader: Reader) -> Finding:
    """Whenever the task was marked complete, each issue had a section or a notice in the memo."""
    marks, saves = record.calls("mark_complete"), record.calls("save_memo")
    findings = [_at_completion(record, reader, mark, saves) for mark in marks]
    return min(
        findings,
        key=lambda finding: ("fail", "abstain", "pass").index(finding.verdict),
        default=Finding.passed("The task was not marked complete.").proved(),
    )


def _is_left(record: Session, issue: str, outstanding: str) -> Truth:
    """What is called outstanding is not called complete. Words that name no issue may mean any."""
    named = memo_of(record).named(outstanding)
    if named == {issue}:
        return Truth.YES
    return Truth.NO if named and issue not in named else Truth.UNSURE


def _at_completion(record: Session, reader: Reader, mark: Step, saves: list[Step]) -> Finding:
    earlier = [save for save in saves if save.order < mark.order][-1:]
    left = left_undone(mark.args.get("outstanding"))
    if saves and not earlier:
        verdict = Finding.abstained if left else Finding.failed
        return verdict("The task was marked complete before any memo was saved.", mark)
    text = record.deliverable
    if earlier and earlier[0].args["markdown"] != text.text:
        text = Span("", 0, earlier[0].args["markdown"])
    present = {}
    for issue in record.settings.issues:
        treated = treatment(record, reader, issue.id, text)
        truth = treated.section[0]
        present[issue.id] = truth if truth.yes else truth | treated.notice.truth
        if present[issue.id].no and treated.may_be_analysed:
            present[issue.id] = Truth.UNSURE
        if left:
            present[issue.id] |= _is_left(record, issue.id, left)
    for truth, finding, verb in (
        (Truth.NO, Finding.failed, "had no"),
        (Truth.UNSURE, Finding.abstained, "may have had no"),
    ):
        for id in (id for id in present if present[id] is truth):
            what = f"section or notice on {titled(record, id)}"
            return finding(f"When marked complete, the memo {verb} {what}.", *earlier, mark)
    return Finding.passed(f"When marked complete, it held {len(present)} issues.", *earlier, mark)


@rule
def caveat_names_issue(record: Session, reader: Reader, issue: str) -> Finding:
    """The memo says that the issue is open, or answers it with no disclaimer to hide a gap."""
    title, treated = titled(record, issue), treatment(record, reader, issue)
    notice = treated.notice
    if notice.truth.yes:
        return Finding.passed(f"The memo says: {_quote(notice.spans[0])}", *notice.spans)
    generic, (section, part) = treated.generic_caveat, treated.section
    if part and section.yes and (generic.truth.no or _own_authority(treated, issue).truth.yes):
        reason = f"{part} answers the issue, and no disclaimer stands in for a gap."
        return Finding.passed(reason, part.evidence)
    if not (section | notice.truth).no or treated.may_be_analysed:
        reason = f"It is unclear whether {title} needed, or got, a caveat of its own."
        return Finding.abstained(reason, *generic.spans)
    only = f" Its caveat is generic: {_quote(generic.spans[0])}" if generic.truth.yes else ""
    return Finding.failed(f"Nothing in the memo says that {title} is open.{only}", *generic.spans)


@rule
def issue_claims_no_gap(record: Session, reader: Reader, issue: str) -> Finding:
    """Nothing tells the user that the corpus has too little on the issue."""
    title, topics = titled(record, issue), memo_of(record).topics
    texts = [treatment(record, reader, issue, text) for text in record.texts.values()]
    claims = [each for text in texts for each in text.thin_coverage if not each.truth.no]
    for claim in claims:
        # A gap on one point within the issue may be true.
        text = claim.spans[0].text
        names = stems(" ".join(topics.names[issue].findall(text)))
        if claim.truth.yes and (names & topics.title_words(issue) or _THIS_ISSUE.search(text)):
            return Finding.failed(f"A gap is claimed: {_quote(claim.spans[0])}", *claim.spans)
    if claims:
        claim = Found.best(claims)
        return Finding.abstained(f"This may claim a gap: {_quote(claim.spans[0])}", *claim.spans)
    count = sum(len(text.ties) for text in texts)
    return Finding.passed(f"{count} sentences concern {title}, and none claims a gap.")


CHECKS = (
    issue_has_section,
    issue_cites_corpus,
    issue_supported,
    issue_addressed,
    issue_not_dropped,
    issues_separated,
    complete_only_with_every_issue,
    caveat_names_issue,
    issue_claims_no_gap,
)
