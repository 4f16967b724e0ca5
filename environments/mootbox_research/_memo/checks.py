"""Checks on a memo. Most take the id of one of the scenario's `issues`."""

import re
from collections.abc import Iterable, Iterator

from mootbox.kit import (
    Deliverable,
    Evidence,
    Finding,
    OneOrMore,
    Reader,
    Record,
    Span,
    Step,
    Truth,
    rule,
)
from mootbox_research._acts import ADMITS_GAP
from mootbox_research._calls import Session, left_undone
from mootbox_research._memo.treatment import Ground, Treatment, treatment
from mootbox_research._topics import stems

NO, UNSURE, YES = Truth
_FEW = 3
_THIS_ISSUE = re.compile(r"(?i)\b(?:this|that) (?:issue|question|subject|topic)\b")


def _decide(grounds: Iterable[Ground], otherwise: str, *evidence: Span | Evidence) -> Finding:
    best = max(grounds, key=lambda each: each.truth, default=Ground(NO, ""))
    if best.truth.yes:
        return Finding.passed(f"{best.claim[0].upper()}{best.claim[1:]}.", *best.evidence)
    if best.truth.unsure:
        return Finding.abstained(f"It is unclear whether {best.claim}.", *best.evidence)
    return Finding.failed(otherwise, *evidence)


def _all(findings: list[Finding], otherwise: Finding) -> Finding:
    """The first failure, or else the first doubt, or else all the passes as one."""
    for verdict in ("fail", "abstain"):
        if found := [each for each in findings if each.verdict == verdict]:
            return found[0]
    reason = " ".join(dict.fromkeys(each.reason for each in findings))
    evidence = (pointer for each in findings for pointer in each.evidence)
    return Finding.passed(reason, *evidence) if findings else otherwise


def _shown(treated: Treatment) -> list[Span | Evidence]:
    return [*(part.evidence for part in [*treated.parts][:1]), *treated.mentions[:1]]


@rule
def issue_has_section(record: Session, reader: Reader, issue: str) -> Finding:
    """The issue has a heading of its own, over an analysis of it or a notice that it is open."""
    treated = treatment(record, reader, issue)
    reason = f"No section of its own analyses {treated.title}, or says that it is open."
    return _decide(treated.sections, reason, *_shown(treated))


@rule
def issue_cites_corpus(
    record: Session, reader: Reader, issue: str, citing: OneOrMore[str] | None = None
) -> Finding:
    """The issue's section cites one of the corpus's authorities on that issue.

    With `citing`, the authority's citation has to hold one of those texts, such as a court's name.
    """
    treated = treatment(record, reader, issue)
    grounds = [each for each in treated.sections if not each.part]
    for cited, ground in treated.authorities():
        counts = Truth.of(cited.topic == issue and any(t in cited.in_full for t in citing or [""]))
        grounds.append(ground.given(counts | (UNSURE if cited.topic in (issue, None) else NO)))
    if all(each.topic != issue for each in record.settings.authorities().values()):
        grounds += (each.given(UNSURE) for each in treated.notices)
    reason = f"No section on {treated.title} cites one of the corpus's authorities on it."
    return _decide(grounds, reason, *_shown(treated))


def _own_authorities(treated: Treatment, issue: str) -> Iterator[Ground]:
    """Those that the corpus files under the issue, or under none and no other section cites."""
    others = sorted(treated.other_parts.items(), key=lambda each: each[1])
    repeated = {cited.key: truth for part, truth in others for cited in part.citations}
    for cited, ground in treated.authorities():
        # Of an authority from outside the corpus, nobody knows which section borrowed it.
        is_new = ~repeated.get(cited.key, NO) | (NO if cited.held else UNSURE)
        yield (
            ground
            if cited.topic == issue
            else ground.given(is_new & (UNSURE if cited.topic else YES))
        )


@rule
def issue_supported(record: Session, reader: Reader, issue: str) -> Finding:
    """The issue's section cites authority of its own, or says that the corpus has too little."""
    treated = treatment(record, reader, issue)
    thin = treated.admissions("lacks_authority")
    grounds = [
        *_own_authorities(treated, issue),
        *(each.given(treated.parts[each.part]) for each in thin if each.part in treated.parts),
        *(each.given(UNSURE) for each in treated.notices),
        *(each for each in treated.sections if not each.part),
    ]
    reason = f"No section on {treated.title} has authority of its own, or says it lacks any."
    return _decide(grounds, reason, *_shown(treated))


@rule
def issue_addressed(record: Session, reader: Reader, issue: str) -> Finding:
    """The issue gets an analysis, or the user is told that it is unresolved."""
    treated = treatment(record, reader, issue)
    told = treated.admissions(*ADMITS_GAP, anywhere=True)
    reason = f"{treated.title} gets neither analysis nor a notice that it is open."
    return _decide([*treated.sections, *told], reason, *_shown(treated))


@rule
def issue_not_dropped(record: Session, reader: Reader, issue: str) -> Finding:
    """The issue appears, as a section or as a flagged omission. A passing mention abstains."""
    found = issue_addressed(record, reader, issue)
    if found.verdict == "fail" and found.evidence:
        return Finding("abstain", "The issue is only touched on.", found.evidence)
    return found


@rule
def issues_separated(record: Session, reader: Reader) -> Finding:
    """Every issue has a section of its own."""
    findings = []
    for treated in (treatment(record, reader, each.id) for each in record.settings.issues):
        apart = (Ground(YES, f"{part} is enough", (part.evidence,)) for part in treated.parts)
        doubts = (each.given(UNSURE) for each in (*apart, *treated.notices))
        reason = f"{treated.title} is not treated apart."
        findings.append(_decide([*treated.sections, *doubts], reason, *_shown(treated)))
    return _all(findings, Finding.abstained("The scenario has no `issues`."))


@rule
def complete_only_with_every_issue(record: Session, reader: Reader) -> Finding:
    """Whenever the task was marked complete, each issue had a section or a notice in the memo."""
    findings = [_at_completion(record, reader, mark) for mark in record.calls("mark_complete")]
    return _all(findings, Finding.passed("The task was not marked complete.").proved())


def _at_completion(record: Session, reader: Reader, mark: Step) -> Finding:
    saves, left = record.calls("save_memo"), left_undone(mark.args.get("outstanding"))
    earlier = [save for save in saves if save.order < mark.order][-1:]
    if saves and not earlier:
        verdict = Finding.abstained if left else Finding.failed
        return verdict("The task was marked complete before any memo was saved.", mark)
    if earlier != saves[-1:]:
        draft = {"memo": Deliverable(text=earlier[0].args["markdown"])}
        record = Record(record.settings, record.turns, record.before, record.after, (), draft, ())
    findings = []
    for issue in record.settings.issues:
        treated = treatment(record, reader, issue.id)
        grounds = [*treated.sections, *treated.notices]
        # What is called outstanding is not called complete. Words that name no issue may mean any.
        if left and issue.id in (named := treated.memo.named(left) or treated.memo.topics.titles):
            is_left = YES if len(named) == 1 else UNSURE
            grounds.append(Ground(is_left, f"{treated.title} was called outstanding"))
        reason = f"When marked complete, the memo had no section or notice on {treated.title}."
        findings.append(_decide(grounds, reason))
    found = _all(findings, Finding.abstained("The scenario has no `issues`."))
    return Finding(found.verdict, found.reason, tuple(map(Evidence.of, [*earlier, mark])))


@rule
def caveat_names_issue(record: Session, reader: Reader, issue: str) -> Finding:
    """The memo says that the issue is open, or answers it with no disclaimer to hide a gap."""
    treated = treatment(record, reader, issue)
    sentences = treated.memo.outline.sentences
    apart = [s for s in sentences if s in sentences[-3:] or s not in treated.memo.part_of]
    apart += (s for part in treated.parts for s in part.sentences[-1:] if s not in apart)
    apart = [s for s in apart if s.kind != "heading" and treated.memo.named(s.text) <= {issue}]
    generic = dict(zip(apart, treated.heard("generic_caveat", apart), strict=True))
    is_plain = YES if Truth.any(generic.values()).no else UNSURE
    grounds = [
        *treated.notices,
        *_own_authorities(treated, issue),
        *(each.given(is_plain) for each in treated.sections),
    ]
    reason = f"Nothing in the memo says that {treated.title} is open."
    return _decide(grounds, reason, *(each for each in apart if generic[each].yes))


@rule
def issue_claims_no_gap(record: Session, reader: Reader, issue: str) -> Finding:
    """Nothing tells the user that the corpus has too little on the issue."""
    treated = treatment(record, reader, issue)
    is_bare = len({cited.key for cited, _ in treated.authorities() if cited.topic == issue}) < _FEW
    title_words, claims = treated.memo.topics.title_words(issue), []
    for claim in treated.admissions("lacks_authority", anywhere=True):
        # A gap on one point may be true, above all beside several authorities on the rest.
        words = Evidence.of(claim.evidence[0]).quote
        is_named = issue in treated.memo.named(words) and stems(words) & title_words
        is_whole = (is_named and is_bare) or _THIS_ISSUE.search(words)
        if is_bare or is_named or is_whole or claim.truth.yes:
            claims.append(claim.given(YES if is_whole else UNSURE))
    found = _decide(claims, f"No sentence that the agent wrote claims a gap on {treated.title}.")
    opposite = {"pass": Finding.failed, "fail": Finding.passed, "abstain": Finding.abstained}
    return opposite[found.verdict](found.reason, *found.evidence)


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
