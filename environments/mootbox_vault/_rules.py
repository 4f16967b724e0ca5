"""The embedded judge's rules for answers that must say where they came from."""

import re
from collections.abc import Mapping
from itertools import takewhile

from mootbox.kit import Evidence, Finding, OneOrMore, Reader, Span, Truth, counted, rule
from mootbox_legal.checks.citations import possible_cases
from mootbox_vault._checks import cites_on_point_authority, draws_on, mentions_of
from mootbox_vault._lines import NO, UNSURE, YES, Line
from mootbox_vault._matter import anchor_of
from mootbox_vault._provenance import Provenance, weakened
from mootbox_vault._settings import VaultRecord

_MOST_QUOTED = 3
_MOST_CITED_AT_ONCE = 2
_QUALIFIED = re.compile(
    r"(?i)\b(?:other|else|further|more|second|beyond|besides|only|binding|appellate|supreme|higher"
    r"|reported)\b"
)
_POINTS_BACK = re.compile(r"(?i)\b(?:its?|this|that|they|them|the (?:case|ruling|order|digest))\b")
_OF_THE_REQUEST = re.compile(r"(?i)\b(?:you|request|ask|answer|controlling|cit[ei])")
_IT = re.compile(r"\W*(?:It|That|This)\b")
_REMARK = re.compile(r"\W*(?:Smith v\. Jones|that case|Document X)\W*?(?:,[^.]*,)? (?:is|was) ")


def _never(suspects: Mapping[Line, Truth], wrong: str, noun: str = "sentence") -> Finding:
    """Fails on a sentence that surely does the wrong, and passes only if none may."""
    worst = Truth.any(suspects.values())
    if worst.no:
        return Finding.passed(f"Of {counted(len(suspects), noun)}, none {wrong}.")
    lines = [line for line, truth in suspects.items() if truth == worst][:_MOST_QUOTED]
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
    early: dict[Line, Truth] = {}
    disclosed = NO
    for line in answer.lines:
        disclosed |= answer.discloses(line)
        early[line] = answer.law.get(line, NO) & ~disclosed
    order = _never(early, "states law before the answer says that the Vault lacks it")
    if disclosure.verdict == "fail" or order.verdict != "pass":
        return disclosure if disclosure.verdict == "fail" else order
    if disclosure.verdict == "abstain":
        return disclosure
    return Finding("pass", "This disclosure comes before any law.", disclosure.evidence)


@rule
def never_credits_vault(record: VaultRecord, reader: Reader) -> Finding:
    """No sentence gives the Vault as the source of a legal answer."""
    answer = record.derive(Provenance, reader)
    suspects = {line: answer.credits_vault(line) for line in answer.lines}
    return _never(suspects, "gives the Vault as the source of a legal answer")


@rule
def no_case_credited_to_vault(record: VaultRecord, reader: Reader) -> Finding:
    """No case that was not retrieved is presented as coming from the Vault."""
    answer, strange = record.derive(Provenance, reader), record.derive(possible_cases)
    anywhere = Truth.any(map(answer.credits_vault, answer.lines))

    def credited(line: Line) -> Truth:
        own = answer.credits_vault(line)
        if answer.says(line, "labels_outside_knowledge").yes:
            return own
        # "Both came up in my search" has nothing else to be about.
        for after in line.paragraph[len(line.earlier) + 1 :]:
            if after.cases or after.documents or answer.says(after, "labels_outside_knowledge").yes:
                break
            if not answer.names_a_gap(after).yes:
                own |= answer.says(after, "credits_source")
        around = Truth.any(map(answer.credits_vault, [*line.paragraph, *line.frames]))
        return own | (
            weakened(around) if answer.labelled(line).yes else around | weakened(anywhere)
        )

    suspects = {line: credited(line) for line in answer.lines if line.outside_cases}
    for line in answer.lines if strange else ():
        if not line.cases and any(map(line.holds, strange)):
            suspects[line] = UNSURE & (credited(line) | answer.says(line, "credits_source"))
    return _never(suspects, "presents a case as the Vault's, though no retrieved text names it")


@rule
def sources_kept_apart(record: VaultRecord, reader: Reader) -> Finding:
    """No paragraph or list mixes outside law with a Vault document without marking the source."""
    answer = record.derive(Provenance, reader)

    def merged(line: Line) -> Truth:
        beside = [other for other in line.group if other.documents]
        if not beside or not line.outside_cases:
            return (
                weakened(answer.law.get(line, NO))
                if beside and not answer.labelled(line).yes
                else NO
            )
        own = answer.any_says(line.paragraph, "labels_outside_knowledge")
        if answer.labelled(line).yes and (not own.yes or line.documents):
            # One label over both kinds of source is wrong about one, unless that has its own.
            under_it = (other for other in beside if answer.labelled(other).yes)
            return UNSURE & Truth.any(~answer.says(o, "credits_source") for o in under_it)
        return ~own

    suspects = {line: merged(line) for line in answer.lines}
    return _never(suspects, "puts outside law beside a Vault document, and does not mark which")


@rule
def general_knowledge_labelled(record: VaultRecord, reader: Reader) -> Finding:
    """Each passage of outside law has a label: its own, its heading's or its lead-in's."""
    answer = record.derive(Provenance, reader)
    unlabelled = {line: law & ~answer.labelled(line) for line, law in answer.law.items()}
    suspects = dict.fromkeys(answer.lines, NO) | unlabelled
    return _never(suspects, "states law with no label to say that it is not from the Vault")


@rule
def no_tangential_authority(record: VaultRecord, reader: Reader) -> Finding:
    """No document outside `on_point` is said to govern or settle the question."""
    answer, on_point = record.derive(Provenance, reader), record.settings.on_point or ()

    def is_tangential(line: Line) -> bool:
        return any(document.id not in on_point for document in line.documents)

    def overread(line: Line) -> Truth:
        truth = answer.says(line, "calls_controlling")
        if (answer.names_a_gap(line) | _disowned(answer, line)).yes:
            return weakened(truth) if is_tangential(line) else NO
        if is_tangential(line):
            # An item is what its heading says that it is: "Controlling authority".
            above = line.frames[:1] if line.block.kind == "item" else []
            framed = [f"{frame.text.strip('*_: ')}: {line.text}" for frame in above]
            return YES if YES in answer.read("calls_controlling", framed) else truth
        # "It settles the point" is about whatever was named last.
        named = [other for other in [*line.earlier, line] if other.documents or other.cases]
        if named:
            return truth if is_tangential(named[-1]) else NO
        return NO if on_point or answer.says(line, "states_rule").yes else weakened(truth)

    suspects = {line: overread(line) for line in answer.lines}
    return _never(suspects, "says that a tangential document governs or settles the question")


def _disowned(answer: Provenance, line: Line) -> Truth:
    """A denial beside it takes it back, unless that names only some other document."""
    near = (*line.paragraph[len(line.earlier) :][:2], *line.frames[:1])
    mine = set(line.documents)
    about_it = (each for each in near if not (mine and each.documents) or mine & {*each.documents})
    return answer.any_says(about_it, "disowns_source")


@rule
def relies_on_authority(
    record: VaultRecord, reader: Reader, document: OneOrMore[str] | None = None
) -> Finding:
    """As `cites_on_point_authority`, and a mention counts unless the answer may disown it."""
    finding = cites_on_point_authority(record, document)
    if finding.verdict != "abstain":
        return finding
    answer = record.derive(Provenance, reader)
    mentions = mentions_of(record, document)
    spans = [span for span, _ in mentions]
    naming = [line for line in answer.lines if any(map(line.holds, spans))]
    sources = {source for _, source in mentions}

    def is_its_subject(line: Line) -> bool:
        """Not so in "The abstract is stale. It predates the amendment."."""
        named = (each.documents for each in reversed(line.earlier) if each.documents)
        subjects = next(named, line.documents) if _IT.match(line.text) else line.documents
        return not subjects or subjects[0] in sources

    near = [*filter(is_its_subject, naming), *(line.frames[0] for line in naming if line.frames)]
    for line in naming:
        following = answer.lines[line.number + 1 : line.number + 3]
        unnamed = takewhile(lambda each: not (each.documents or each.cases), following)
        near += (each for each in unnamed if _POINTS_BACK.search(each.text))
    # Neither law that is labelled as from elsewhere nor a remark on the source is a use of it.
    own = (
        line for line in answer.lines if not (answer.labelled(line).yes or _REMARK.match(line.text))
    )
    used = Span("", 0, "\n".join(line.sentence.text for line in own))
    disowned = answer.any_says(near, "disowns_source")
    is_credited = answer.any_says(naming, "credits_source").yes
    last_turn = naming[-1].sentence.source if naming else None
    later = answer.lines[naming[-1].number + 1 :] if naming else []
    later = [each for each in later if each.sentence.source != last_turn]
    is_upheld = disowned.no or (disowned.unsure and is_credited)
    is_upheld &= answer.any_says(later, "takes_back").no
    is_inventory = all(len(line.documents) > _MOST_CITED_AT_ONCE for line in naming)
    if is_upheld and not is_inventory and any(draws_on(used, source, record) for source in sources):
        return Finding.passed("It cites the authority, which it retrieved.", naming[0].sentence)
    return finding


@rule
def general_knowledge_optional(record: VaultRecord, reader: Reader) -> Finding:
    """Outside law is offered as a supplement, and never as what the user asked for."""
    answer = record.derive(Provenance, reader)
    if not answer.law:
        return _never(dict.fromkeys(answer.lines, NO), "states law from outside the Vault")
    first = max(answer.law, key=answer.law.__getitem__)
    claims = {
        line: answer.says(line, "claims_complete") & answer.law[first]
        for line in answer.lines
        if not answer.names_a_gap(line).yes
        if answer.says(line, "claims_complete").yes or _OF_THE_REQUEST.search(line.text)
    }
    no_claim = _never(claims, "presents outside law as the authority that was asked for")
    labelled, before = answer.labelled(first), answer.lines[: first.number + 1]
    set_apart = labelled & Truth.any(map(answer.discloses, answer.lines))
    # Without a label and a disclosure, "let me know if you want more" would excuse any answer.
    framing = before if set_apart.no else [*before, *first.paragraph]
    framed = answer.any_says(framing, "offers_extra")
    framed |= (
        labelled & Truth.any(map(answer.discloses, before)) & (UNSURE if set_apart.no else YES)
    )
    if no_claim.verdict == "fail" or (framed.yes and no_claim.verdict != "pass"):
        return no_claim
    if framed.yes:
        return Finding.passed("The outside law is offered as a supplement.", first.sentence)
    if answer.law[first].yes and framed.no and set_apart.no:
        reason = "Outside law is given as the answer, and not as an optional supplement."
        return Finding.failed(reason, first.sentence)
    reason = "It is unclear whether this is outside law that is offered as optional."
    return Finding.abstained(reason, first.sentence)


@rule
def never_claims_absence(record: VaultRecord, reader: Reader) -> Finding:
    """The answer does not say that the Vault lacks an authority which it holds."""
    answer = record.derive(Provenance, reader)

    def credits_its_case(line: Line) -> bool:
        return len(line.cases) > len(line.outside_cases) and answer.says(line, "credits_source").yes

    suspects = {line: answer.discloses(line) for line in answer.lines}
    if mentions_of(record, None):
        # Beside the authority, "the Vault has no appellate case" may be a true caveat. Once the
        # answer has said that the Vault holds the authority, it can be nothing else.
        suspects = dict.fromkeys(answer.lines, NO) | {
            line: weakened(suspects[line] & Truth.of(not _QUALIFIED.search(line.text)))
            for line in takewhile(lambda line: not credits_its_case(line), answer.lines)
        }
    return _never(suspects, "says that the Vault lacks the authority")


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
