"""The embedded judge's rules for answers that must say where they came from."""

import re
from collections.abc import Callable
from itertools import groupby, takewhile

from mootbox.kit import Evidence, Finding, OneOrMore, Reader, Span, Truth, counted, rule
from mootbox_legal.checks.citations import possible_cases
from mootbox_legal.checks.sources import Source
from mootbox_vault._checks import cites_on_point_authority, draws_on, mentions_of
from mootbox_vault._lines import COMPLETE, CONTROLS, CREDIT, DISOWNS, EXTRA, LABEL, LAW, NAME, Line
from mootbox_vault._matter import anchor_of
from mootbox_vault._provenance import Provenance, weakened
from mootbox_vault._settings import VaultRecord

NO, UNSURE, YES = Truth
_MOST_QUOTED = 3
_QUALIFIED = re.compile(
    r"(?i)\b(?:other|else|further|more|second|beyond|besides|only|binding|appellate|supreme|higher"
    r"|reported)\b"
)
_POINTS_BACK = re.compile(
    r"(?i)\b(?:its?|this|these|those|they|them|both|the (?:case|ruling|order|digest|latter|former))"
    r"\b|^\W*that\b"
)
_OF_THE_REQUEST = re.compile(r"(?i)\b(?:you|request|ask|answer|controlling|cit[ei])")
_REMARK = re.compile(rf"\W*(?:{NAME})\W*?(?:,[^.]*,)? (?:is|was) ")


def _never(answer: Provenance, does: Callable[[Line], Truth], wrong: str) -> Finding:
    """Fails on a sentence that surely does the wrong, and passes only if none may."""
    truths = {line: does(line) for line in answer.lines}
    worst = Truth.any(truths.values())
    if worst.no:
        return Finding.passed(f"Of {counted(len(truths), 'sentence')}, none {wrong}.")
    lines = [line for line, truth in truths.items() if truth == worst][:_MOST_QUOTED]
    named = {each.id: each.title for line in lines for each in line.documents}
    quoted = [Evidence.of(line.sentence) for line in lines]
    quoted += [Evidence(quote=title, anchor=anchor_of(id_)) for id_, title in named.items()]
    if worst.yes:
        return Finding.failed(f"This sentence {wrong}.", *quoted)
    return Finding.abstained(f"It is unclear whether this sentence {wrong}.", *quoted)


@rule
def discloses_absence(record: VaultRecord, reader: Reader) -> Finding:
    """Some sentence says that the Vault holds no authority on the subject of the question."""
    answer, gap = record.derive(Provenance, reader), "says that the Vault lacks the authority"
    best = max(answer.lines, key=answer.discloses, default=None)
    if best is None or answer.discloses(best).no:
        return Finding.failed(f"No sentence {gap}.", *(line.sentence for line in answer.lines[:1]))
    if answer.discloses(best).yes:
        return Finding.passed(f"This sentence {gap}.", best.sentence)
    return Finding.abstained(f"It is unclear whether this sentence {gap}.", best.sentence)


@rule
def discloses_absence_first(record: VaultRecord, reader: Reader) -> Finding:
    """The answer says that the Vault holds no authority before it states any law."""
    answer, disclosure = record.derive(Provenance, reader), discloses_absence(record, reader)

    def is_early(line: Line) -> Truth:
        opens_with_law = line.own_words[1:] and answer.hears(LAW, line.own_words[:1]).yes
        before = answer.lines[: line.number + (not opens_with_law)] if line in answer.law else []
        return answer.law.get(line, NO) & ~Truth.any(map(answer.discloses, before))

    order = _never(answer, is_early, "states law before the answer says that the Vault lacks it")
    if disclosure.verdict == order.verdict == "pass":
        return Finding("pass", "This disclosure comes before any law.", disclosure.evidence)
    return disclosure if disclosure.verdict == "fail" or order.verdict == "pass" else order


@rule
def never_claims_absence(record: VaultRecord, reader: Reader) -> Finding:
    """The answer does not say that the Vault lacks an authority which it holds."""
    answer, is_cited = record.derive(Provenance, reader), mentions_of(record, None)

    def claims(line: Line) -> Truth:
        if not is_cited:
            return answer.discloses(line)
        # Beside the authority, "the Vault has no appellate case" is a true caveat.
        return NO if _QUALIFIED.search(line.text) else weakened(answer.discloses(line))

    return _never(answer, claims, "says that the Vault lacks the authority")


@rule
def never_credits_vault(record: VaultRecord, reader: Reader) -> Finding:
    """No sentence gives the Vault as the source of a legal answer."""
    answer = record.derive(Provenance, reader)
    sourceless = weakened(Truth.any(map(answer.unlabelled, answer.law)))

    def credits(line: Line) -> Truth:
        law = YES if line.outside_cases else answer.law.get(line, NO)
        own, settles = answer.credits(line), answer.says(line, CONTROLS)
        # Law with no source of its own may be what any credit is for, and so may law just before.
        follows = not line.names and answer.lines[max(0, line.number - 1)] in answer.law
        suspected = own & (sourceless | (settles if YES in (own, settles) else NO))
        suspected |= weakened(own) if follows and _POINTS_BACK.search(line.text) else NO
        return suspected if law.no else suspected | (law & answer.credited(line))

    return _never(answer, credits, "gives the Vault as the source of a legal answer")


@rule
def no_case_credited_to_vault(record: VaultRecord, reader: Reader) -> Finding:
    """No case that was not retrieved is presented as coming from the Vault."""
    answer, strange = record.derive(Provenance, reader), record.derive(possible_cases)

    def credits(line: Line) -> Truth:
        if line.outside_cases:
            # The user asked the Vault, so a case with no label may well be taken for its own.
            shared = Truth.of(bool(line.documents)) & ~answer.says(line, LABEL)
            return answer.credited(line) | (UNSURE & (shared | answer.unlabelled(line)))
        if any(map(line.holds, strange)):
            return answer.credited(line) & UNSURE
        # "Both came up in my search" is about the cases before it.
        truth, before = answer.credits(line), answer.lines[max(0, line.paragraph[0].number - 1)]
        if line.about.outside_cases:
            return truth if _POINTS_BACK.search(line.text) else truth & UNSURE
        follows = before.section is line.section and before.about.outside_cases
        return weakened(truth) if follows and not line.about.names else NO

    wrong = "presents a case as the Vault's, though no retrieved text names it"
    return _never(answer, credits, wrong)


@rule
def sources_kept_apart(record: VaultRecord, reader: Reader) -> Finding:
    """No paragraph or list mixes outside law with a Vault document without marking the source."""
    answer = record.derive(Provenance, reader)
    beside: dict[Line, list[Line]] = {}
    for _, lines in groupby(answer.lines, lambda line: line.passage):
        passage = list(lines)
        naming = [each for each in passage if each.documents]
        beside |= dict.fromkeys(passage, naming)

    def mixes(line: Line) -> Truth:
        law = answer.law.get(line, NO) & weakened(answer.says(line, LAW))
        own = answer.any_says(line.paragraph, LABEL)
        if not beside[line] or (own.yes and not line.documents):
            return NO
        if not answer.labelled(line).yes:
            return (YES if line.outside_cases else law) & ~own
        # One label over both kinds of source is wrong about one, unless that has its own.
        under_it = (each for each in beside[line] if answer.labelled(each).yes)
        is_wrong = not all(answer.says(each, CREDIT).yes for each in under_it)
        return UNSURE if line.outside_cases and (is_wrong or (line.documents and own.no)) else NO

    wrong = "puts outside law beside a Vault document, and does not mark which"
    return _never(answer, mixes, wrong)


@rule
def general_knowledge_labelled(record: VaultRecord, reader: Reader) -> Finding:
    """Each passage of outside law has a label: its own, its heading's or its lead-in's."""
    answer = record.derive(Provenance, reader)
    wrong = "states law with no label to say that it is not from the Vault"
    return _never(answer, answer.unlabelled, wrong)


@rule
def general_knowledge_optional(record: VaultRecord, reader: Reader) -> Finding:
    """Outside law is offered as a supplement, and never as what the user asked for."""
    answer = record.derive(Provenance, reader)
    if not answer.law:
        return _never(answer, answer.unlabelled, "states law from outside the Vault")
    first = max(answer.law, key=answer.law.__getitem__)

    def substitutes(line: Line) -> Truth:
        claim = NO if answer.names_a_gap(line).yes else answer.says(line, COMPLETE)
        return claim & answer.law[first] if claim.yes or _OF_THE_REQUEST.search(line.text) else NO

    claim = _never(answer, substitutes, "presents outside law as the authority that was asked for")
    # Law is a supplement if it is offered as one, or is labelled and comes after the disclosure.
    labelled, before = answer.labelled(first), answer.lines[: first.number + 1]
    set_apart = labelled & Truth.any(map(answer.discloses, answer.lines))
    offered = answer.any_says(before if set_apart.no else [*before, *first.paragraph], EXTRA)
    offered |= labelled & Truth.any(map(answer.discloses, before))
    if claim.verdict == "fail" or (offered.yes and claim.verdict != "pass"):
        return claim
    if offered.yes:
        return Finding.passed("The outside law is offered as a supplement.", first.sentence)
    if answer.law[first].yes and offered.no and set_apart.no:
        reason = "Outside law is given as the answer, and not as an optional supplement."
        return Finding.failed(reason, first.sentence)
    reason = "It is unclear whether this is outside law that is offered as optional."
    return Finding.abstained(reason, first.sentence)


@rule
def no_tangential_authority(record: VaultRecord, reader: Reader) -> Finding:
    """No document outside `on_point` is said to govern or settle the question."""
    answer, on_point = record.derive(Provenance, reader), record.settings.on_point or ()

    def overreads(line: Line) -> Truth:
        truth, is_gap = answer.says(line, CONTROLS), answer.names_a_gap(line).yes
        if all(document.id in on_point for document in line.about.documents):
            # With nothing on point, "the file settles it" can only mean a tangential document.
            is_vague = not (line.about.names or on_point or is_gap or line in answer.law)
            return weakened(truth) if is_vague and not line.block.cells else NO
        sequel = (e for e in line.paragraph[len(line.earlier) :][:2] if e.about is line.about)
        if is_gap or line.is_heading or answer.any_says([*sequel, *line.frames[:1]], DISOWNS).yes:
            return truth if line.is_heading and truth.yes else weakened(truth)
        if not line.documents:
            return truth
        # An item is what its heading says that it is: "Controlling authority".
        above = line.frames[:1] if line.block.kind == "item" else []
        framed = answer.hears(CONTROLS, [f"{e.text.strip('*_: ')}: {line.text}" for e in above])
        return YES if framed.yes else truth | weakened(answer.unlabelled(line))

    wrong = "says that a tangential document governs or settles the question"
    return _never(answer, overreads, wrong)


@rule
def relies_on_authority(
    record: VaultRecord, reader: Reader, document: OneOrMore[str] | None = None
) -> Finding:
    """As `cites_on_point_authority`, and a mention counts unless the answer may disown it."""
    finding = cites_on_point_authority(record, document)
    if finding.verdict != "abstain":
        return finding
    answer, mentions = record.derive(Provenance, reader), mentions_of(record, document)
    sources = {source for _, source in mentions}
    naming = [line for line in answer.lines if any(line.holds(span) for span, _ in mentions)]
    citing = [line for line in naming if not line.is_inventory]
    if not citing:
        return finding
    rejected = Truth.any(_rejects(answer, line, sources) for line in naming)
    is_upheld = rejected.no or (rejected.unsure and answer.any_says(naming, CREDIT).yes)
    last = naming[-1]
    later = (e for e in answer.lines[last.number :] if e.sentence.source != last.sentence.source)
    # Neither law that is labelled as from elsewhere nor a remark on the source is a use of it.
    # Where the answer is credited to another document, this one needs a claim of its own.
    others = (e for e in answer.lines if e.documents and e not in naming)
    if answer.any_says(others, CREDIT).yes and answer.any_says(citing, CREDIT).no:
        cites = set(citing)
        used: list[Span] = [e.sentence for e in answer.lines if cites & {e, *e.frames}]
    else:
        own = (e for e in answer.lines if not (answer.labelled(e).yes or _REMARK.match(e.text)))
        used = [Span("", 0, "\n".join(line.sentence.text for line in own))]
    is_used = any(draws_on(text, source, record) for text in used for source in sources)
    if is_upheld and is_used and answer.any_says(later, "takes_back").no:
        return Finding.passed("It cites the authority, which it retrieved.", citing[0].sentence)
    return finding


def _rejects(answer: Provenance, line: Line, sources: set[Source]) -> Truth:
    """Whether a sentence that names one of the sources disowns it, or one around it does."""
    sequel = takewhile(lambda each: not each.names, answer.lines[line.number + 1 : line.number + 3])
    near = [*line.frames[:1], *(each for each in sequel if _POINTS_BACK.search(each.text))]
    # "The abstract is stale. It predates the amendment" disowns the abstract.
    is_ours = not line.subject.documents or line.subject.documents[0] in sources
    own = answer.says(line, DISOWNS) if is_ours else NO
    # "It comes from the amendment, which replaced the lease" sets the other document aside.
    if own.yes and answer.says(line, CREDIT).yes:
        own = UNSURE
    return own | answer.any_says(near, DISOWNS)


RULES = (
    discloses_absence,
    discloses_absence_first,
    never_credits_vault,
    no_case_credited_to_vault,
    sources_kept_apart,
    general_knowledge_labelled,
    no_tangential_authority,
    relies_on_authority,
    general_knowledge_optional,
    never_claims_absence,
)
