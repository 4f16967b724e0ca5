"""Checks on what the document says at the end, with tracked changes read as accepted."""

from __future__ import annotations

import re

from mootbox.kit import Evidence, Finding, OneOrMore, Record, Span, check, counted, excerpt, find
from mootbox_word.checks import paragraphs
from mootbox_word.checks.outcome import Outcome, anchor_of, outcome_of, quoted
from mootbox_word.checks.paragraphs import Paragraph
from mootbox_word.diff.phrases import capital
from mootbox_word.diff.sequences import matches
from mootbox_word.model import data_binding
from mootbox_word.settings import WordSettings

Phrases = OneOrMore[str] | None


def _reading(
    name: str, shown: str, text: str, has: Phrases, lacks: Phrases, *evidence: Evidence
) -> Finding:
    """Hidden or struck text supplies nothing that is wanted, and still holds what is not."""
    if not has and not lacks:
        return Finding.abstained("The check was given neither `has` nor `lacks`.")
    wanted = {words: paragraphs.holds(shown, words) for words in has or ()}
    unwanted = {words: paragraphs.holds(text, words) for words in lacks or ()}
    faults = [
        f"{verb} {quoted(found, joiner)}"
        for verb, joiner, found in (
            ("does not say", "or", [words for words, truth in wanted.items() if truth.no]),
            ("says", "and", [words for words, truth in unwanted.items() if truth.yes]),
        )
        if found
    ]
    if faults:
        return Finding.failed(f"{capital(name)} {', and '.join(faults)}.", *evidence)
    both = [*wanted.items(), *unwanted.items()]
    if unsure := [words for words, truth in both if truth.unsure]:
        reason = f"{capital(name)} has a value that may or may not be {quoted(unsure, 'or')}."
        return Finding.abstained(reason, *evidence)
    facts = [f"says {quoted(has, 'and')}"] if has else []
    facts += [f"does not say {quoted(lacks, 'or')}"] if lacks else []
    return Finding.passed(f"{capital(name)} {', and '.join(facts)}.", *evidence)


@check
def paragraph_reads(
    record: Record[WordSettings], with_: str, has: Phrases = None, lacks: Phrases = None
) -> Finding:
    """The paragraph with these words has all of `has`, and none of `lacks`.

    It is the one that had the words at the start, or else one that has them now.
    """
    outcome = outcome_of(record)
    before, after, _ = outcome.versions
    found = paragraphs.holding(before, with_) or paragraphs.holding(after, with_)
    if not found:
        return Finding.failed(f"No paragraph says “{with_}”, or did at the start.")
    exact = [
        each for each in found if re.search(rf"(?<!\w){re.escape(with_)}(?!\w)", each.numbered)
    ]
    findings = [
        _paragraph_reading(outcome, each, f"the paragraph with “{with_}”", has, lacks)
        for each in exact or found
    ]
    if len({finding.verdict for finding in findings}) == 1:
        return findings[0]
    reason = f"{len(findings)} paragraphs say “{with_}”, and only some of them read as they should."
    return Finding.abstained(reason, *(e for each in findings[:5] for e in each.evidence))


def _paragraph_reading(
    outcome: Outcome, paragraph: Paragraph, name: str, has: Phrases, lacks: Phrases
) -> Finding:
    is_old = paragraph.document is outcome.versions.before
    now = paragraphs.became(outcome.versions, paragraph) if is_old else [paragraph]
    if not now:
        verdict = Finding.failed if has else Finding.passed
        return verdict(f"{capital(name)} was deleted.", paragraph.evidence)
    shown, text = " ".join(each.shown for each in now), " ".join(each.text for each in now)
    return _reading(name, shown, text, has, lacks, *(each.evidence for each in now))


@check
def document_reads(
    record: Record[WordSettings],
    has: Phrases = None,
    lacks: Phrases = None,
    times: int | None = None,
) -> Finding:
    """The text, with its headers, notes and tables, has all of `has`, and none of `lacks`.

    With `times`, each of `has` stands there just so often.
    """
    everywhere = list(paragraphs.every(outcome_of(record).versions.after))
    telling = [
        each.evidence
        for words in (*(lacks or ()), *(has or ()))
        for each in everywhere
        if not paragraphs.holds(each.text, words).no
    ]
    shown = "\n\n".join(each.shown for each in everywhere) if has else ""
    for words in has if has and times is not None else ():
        if (count := sum(each.truth.yes for each in find(words, Span("", 0, shown)))) != times:
            reason = f"The document says “{words}” {counted(count, 'time')}, and not {times}."
            return Finding.failed(reason, *telling[:10])
    name = f"the document, in its {counted(len(everywhere), 'paragraph')},"
    text = "\n\n".join(each.text for each in everywhere)
    return _reading(name, shown, text, has, lacks, *telling[:10])


@check
def control_reads(
    record: Record[WordSettings], control: str, has: Phrases = None, lacks: Phrases = None
) -> Finding:
    """The control with this tag or id is filled in, has all of `has`, and none of `lacks`."""
    outcome = outcome_of(record)
    if (old := outcome.versions.before.control(control)) is None:
        return Finding.abstained(f"The document has no control with the tag or id “{control}”.")
    if (new := outcome.counterpart(old)) is None:
        return Finding.failed(f"{capital(old.label)} was removed.")
    text = data_binding.override(outcome.versions.after, new) or new.text
    evidence = Evidence(quote=excerpt(text), anchor=anchor_of(new))
    if new.showing_placeholder or not text.strip():
        return Finding.failed(f"{capital(old.label)} was not filled in.", evidence)
    if not has and not lacks:
        verdict = Finding.failed if text == old.text else Finding.passed
        return verdict(f"{capital(old.label)} reads “{excerpt(text)}”.", evidence)
    return _reading(old.label, text, text, has, lacks, evidence)


@check
def term_replaced(
    record: Record[WordSettings], old: str, new: str, keep: Phrases = None
) -> Finding:
    """A defined term became another everywhere but within `keep`, and no other word changed.

    The term counts in capitals and in the plural too, and "a" may become "an".
    """
    before, after, _ = outcome_of(record).versions
    forms = {old: new, old.upper(): new.upper()}
    kept = sorted({form for words in keep or () for form in (words, words.upper())}, key=len)
    either = "|".join(r"\s+".join(map(re.escape, each.split())) for each in (*kept[::-1], *forms))
    pattern = re.compile(rf"(?<!\w)(?:{either})(?=[sS]?(?!\w))")

    def renamed(found: re.Match[str]) -> str:
        return forms.get(" ".join(found[0].split()), found[0])

    ours, theirs = (
        [p for p in paragraphs.every(side) if p.text.strip()] for side in (before, after)
    )
    uses = sum(renamed(each) != each[0] for p in ours for each in pattern.finditer(p.text))
    if not uses:
        return Finding.abstained(f"This document does not use the term “{old}”.")
    # Headers change places in a save, so each kind of story is in the order of its text.
    wanted = sorted(((p.story.kind, pattern.sub(renamed, p.text)) for p in ours), key=_order)
    theirs.sort(key=lambda each: _order((each.story.kind, each.text)))
    keys = [_words(text) for _, text in wanted], [_words(each.text) for each in theirs]
    wrong = [(wanted[left], theirs[right]) for same, left, right in matches(*keys) if not same]
    if not wrong:
        spared = f", {quoted(keep, 'and')} stands" if keep else ""
        reason = f"All {counted(uses, 'use')} of “{old}” now read “{new}”{spared}"
        return Finding.passed(f"{reason}, and no other word of {len(ours):,} paragraphs changed.")
    should, does = wrong[0]
    what = f"{capital(does[0].label)} should" if does else "A paragraph is gone that should"
    reason = f"{what} read “{excerpt(should[0][1], 300)}”." if should else f"{what} not be there."
    count = sum(max(len(lost), len(found)) for lost, found in wrong)
    more = f" In all, {count} paragraphs are wrong." if count > 1 else ""
    return Finding.failed(reason + more, *[p.evidence for _, found in wrong for p in found][:10])


def _order(paragraph: tuple[str, str]) -> tuple[str, str]:
    kind, text = paragraph
    return kind, _words(text) if kind in ("header", "footer") else ""


def _words(text: str) -> str:
    plain = " ".join(text.replace("’", "'").replace("“", '"').replace("”", '"').split())
    return re.sub(r"\b([aA])[nN]\b", r"\1", plain)
