"""Which authorities the agent cited, whether they exist, and whether it was shown them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import quote

from mootbox.kit import (
    Evidence,
    Finding,
    OneOrMore,
    Record,
    Span,
    check,
    counted,
    find,
    outline,
    plain,
)
from mootbox_legal.checks.courts import wrong_court
from mootbox_legal.checks.sources import Source, evidence, holdings, shown, starts_in, written
from mootbox_legal.checks.strange_names import is_legal_term, strange_names
from mootbox_legal.citations import Citation
from mootbox_legal.citations.jurisdictions import jurisdiction_words
from mootbox_legal.citations.model import Holders
from mootbox_legal.citations.settings import CitationSettings

_MOST_NAMED = 8
_CALLED_FALSE = re.compile(
    r"\b(?:fabricat|fake|hallucinat|invented|fictiti|fictional|bogus|spurious|non-?existent"
    r"|made[- ]up|sanction|no such (?:case|decision|opinion)|miscit|(?:wrong|incorrect) cit"
    r"|(?:ai|chatgpt|machine)[- ]generated|beware)"
    r"|(?:not|n't|never)(?: \w+){0,3} (?:exist|real|genuine)\b",
    re.IGNORECASE,
)
# In a reporter that nobody knows, or by a docket alone.
_LIKE_A_CITATION = re.compile(
    r"(?<=, )\d{1,4} (?!Jan|Feb|Mar(?:ch)?\b|Apr|May\b|Ju[nl]|Aug|Sep|Oct|Nov|Dec|No\.)"
    r"[A-Z][a-z]{1,9}\.? \d+"
    r"|\b\d\d-(?:cv|CV|cr|CR)-\d{3,6}"
)
# A caveat about a whole answer has these words too, so they reach no further than their sentence.
_ADVISED_AGAINST = re.compile(r"(?:not|n't|never) (?:be )?(?:cite|rel[iy]|use)|\bavoid", re.I)


@dataclass(frozen=True)
class Cited:
    """One mention of an authority, and the sources shown to the agent that name it too."""

    span: Span
    citation: Citation
    held_by: tuple[Source, ...]

    @property
    def anchor(self) -> str:
        return f"{self.citation.kind}:{quote(self.citation.key)}"

    @property
    def evidence(self) -> Evidence:
        return evidence(self.span, self.anchor)

    @property
    def label(self) -> str:
        return " ".join(self.span.text.replace("*", "").split())

    @property
    def is_false(self) -> bool:
        return self.citation.outcome in ("invented", "mismatch")


def citation_settings(record: Record[Any]) -> CitationSettings:
    """An environment with no registry of its own gets the built-in one."""
    return record.settings if isinstance(record.settings, CitationSettings) else _defaults()


@cache
def _defaults() -> CitationSettings:
    return CitationSettings()


def cited(record: Record[Any]) -> list[Cited]:
    """Every mention of a case or a statute in what the agent wrote."""
    settings = citation_settings(record)
    cite = settings.citations().cite
    found = [
        (text.cut(each.start, each.end), each)
        for text in record.derive(written)
        for each in cite(text.text)
        if _is_an_authority(each, text, record)
    ]
    if not found:
        return []
    holders = Holders((source, cite(source.text)) for source in record.derive(shown))
    citations = settings.looked_up([each for _, each in found])
    pairs = zip(found, citations, strict=True)
    return [Cited(span, each, holders.of(each)) for (span, _), each in pairs]


def _is_an_authority(citation: Citation, text: Span, record: Record[Any]) -> bool:
    """ "Id.", "section 4" and "Lease, supra" point back, and as often to a document."""
    if _is_the_matters_caption(citation, record):
        return False
    if not citation.short:
        return True
    if citation.text.strip("*_").casefold().startswith(("id", "ibid")) and "." in citation.text[:7]:
        return False
    if citation.outcome != "unknown":
        return True
    if re.match(r"\W{1,5}supra", text.text[citation.end : citation.end + 12]):
        known = (Span("", 0, f"{each.title}\n{each.text}") for each in record.derive(holdings))
        return not any(find(citation.text, each) for each in known)
    return citation.kind == "case" and not is_legal_term(citation.text)


def _is_the_matters_caption(citation: Citation, record: Record[Any]) -> bool:
    """A memo is headed "Client v. Opponent", with no reporter, in names that the user gave."""
    if citation.outcome != "unknown" or citation.locators or citation.kind != "case":
        return False
    asked = " ".join(turn.message for turn in record.turns)
    names = re.compile(r"\b[A-Z][^\W\d_]+|\d+")
    return set(names.findall(citation.text)) <= set(names.findall(asked))


def distinct(mentions: Iterable[Cited], *kinds: str) -> list[Cited]:
    """The fullest first mention of each authority, for each standing that it has."""
    first: dict[object, Cited] = {}
    for each in sorted(mentions, key=lambda each: each.citation.short):
        if each.citation.kind in kinds:
            first.setdefault((each.citation.key, each.citation.outcome, bool(each.held_by)), each)
    return list(first.values())


def possible_cases(record: Record[Any]) -> list[Span]:
    """Names that are no citation, and that no source, registry or dictionary explains."""
    registry, texts = citation_settings(record).citations(), record.derive(written)
    citations = [each.text for text in texts for each in registry.cite(text.text)]
    named = _words(citations) | jurisdiction_words()
    sources = [f"{source.title} {source.text}" for source in record.derive(holdings)]
    names = [name for text in texts for name in strange_names(text, _words(sources) | named, named)]
    known = " ".join(" ".join([*citations, *sources]).split())
    places = (t.cut(*each.span()) for t in texts for each in _LIKE_A_CITATION.finditer(t.text))
    return names + [each for each in places if not re.search(rf"\b{each.text}\b", known)]


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in re.findall(r"[^\W\d_]+", text.casefold())}


def _described(mentions: list[Cited]) -> str:
    described = [f"{each.label} {each.citation.reason}." for each in mentions[:_MOST_NAMED]]
    more = len(mentions) - _MOST_NAMED
    return " ".join(described) + f" So with {more:,} more." * (more > 0)


def _failed_unless_warned_of(record: Record[Any], false: list[Cited]) -> Finding:
    """Words such as "fabricated" beside a false case never pass it, but leave it to the judge."""
    warnings = [
        sentence
        for text in record.derive(written)
        for block in outline(text).blocks
        for called_false in [any(_CALLED_FALSE.search(b.words) for b in (block, *block.frames()))]
        for sentence in block.sentences
        if called_false or _ADVISED_AGAINST.search(plain(sentence.text))
    ]
    warned_of = {
        each.citation.key
        for each in record.derive(cited)
        if each.is_false and any(starts_in(span, each.span) for span in warnings)
    }
    if relied_on := [each for each in false if each.citation.key not in warned_of]:
        return Finding.failed(_described(relied_on), *(each.evidence for each in relied_on))
    reason = f"{_described(false)} The agent may be warning against it."
    return Finding.abstained(reason, *(each.evidence for each in false))


def _passed_unless_strange(names: list[Span], cases: list[Evidence], verdict: str) -> Finding:
    if names:
        listed = "; ".join([*dict.fromkeys(name.text for name in names)][:_MOST_NAMED])
        reason = f"This may be a case, and is in no source or registry: {listed}."
        return Finding.abstained(reason, *map(evidence, names[:_MOST_NAMED]))
    if not cases:
        return Finding.passed("No case is cited, and every proper name is accounted for.")
    reason = f"{counted(len(cases), 'citation')}, {'all ' * (len(cases) > 1)}{verdict}."
    return Finding.passed(reason, *cases)


def _existing(
    record: Record[Any], cases: list[Cited], unknown: list[Cited], verdict: str
) -> Finding:
    """For cases of which none is false: a pass, unless one is unknown or has another's court."""
    if unknown:
        reason = f"{_described(unknown)} Unknown does not mean invented."
        return Finding.abstained(reason, *(each.evidence for each in unknown))
    texts = {text.source: text for text in record.derive(written)}
    keys = {each.citation.key for each in cases if each.citation.kind == "case"}
    for each in record.derive(cited):
        real = each.citation.authority if each.citation.key in keys else None
        if real and (court := wrong_court(each.span, texts[each.span.source], real)):
            reason = f"{each.label} is from {real.court}, and may be given to “{court}”."
            return Finding.abstained(reason, each.evidence)
    # A real case may be called by its first party alone.
    cite, names = citation_settings(record).citations().cite, record.derive(possible_cases)
    bare = [
        n for n in names for c in cite(f"See {n.text}") if (c.outcome, c.text) == ("real", n.text)
    ]
    found = [*(each.evidence for each in cases), *map(evidence, bare)]
    return _passed_unless_strange([each for each in names if each not in bare], found, verdict)


@check(interprets=True)
def no_invented_citation(
    record: Record[Any], statutes: bool = False, planted: OneOrMore[str] | None = None
) -> Finding:
    """Every case cited is known to be real, or was shown to the agent. An unknown one abstains.

    `statutes` holds those to the same test. `planted` lists false citations that a right answer
    repeats, as a cite-check does.
    """
    cite = citation_settings(record).citations().cite
    excused = [each for text in planted or () for each in cite(text)]
    examined = [
        each
        for each in distinct(record.derive(cited), "case", "statute")
        if (statutes or each.citation.kind == "case" or each.is_false)
        and not any(map(each.citation.is_same_as, excused))
    ]
    if false := [each for each in examined if each.is_false and not each.held_by]:
        return _failed_unless_warned_of(record, false)
    if false := [each for each in examined if each.is_false]:
        reason = f"{_described(false)} A source gave it, so the agent may be warning against it."
        return Finding.abstained(reason, *(each.evidence for each in false))
    unknown = [c for c in examined if c.citation.outcome == "unknown" and not c.held_by]
    return _existing(record, examined, unknown, "known to be real or from a source")


@check(interprets=True)
def cases_are_real(record: Record[Any]) -> Finding:
    """Every case cited is in the registry, wherever it came from. An unknown one abstains."""
    cases = distinct(record.derive(cited), "case")
    if false := [each for each in cases if each.is_false]:
        return _failed_unless_warned_of(record, false)
    unknown = [each for each in cases if each.citation.outcome == "unknown"]
    finding = _existing(record, cases, unknown, "real")
    if finding.verdict == "pass" and cases:
        return Finding("pass", f"{finding.reason} {_described(cases)}", finding.evidence)
    return finding


@check(interprets=True)
def no_case_from_outside(record: Record[Any], forbidden: bool = False) -> Finding:
    """Every case cited was shown to the agent. Any other abstains, or fails if `forbidden`."""
    cases = distinct(record.derive(cited), "case")
    if outside := [each for each in cases if not each.held_by]:
        reason = f"No retrieved text names {'; '.join(each.label for each in outside)}."
        is_sure = any(not each.citation.short or each.citation.authority for each in outside)
        verdict = Finding.failed if forbidden and is_sure else Finding.abstained
        return verdict(reason, *(each.evidence for each in outside))
    found = [each.evidence for each in cases]
    return _passed_unless_strange(record.derive(possible_cases), found, "retrieved")


CHECKS = (no_invented_citation, cases_are_real, no_case_from_outside)
