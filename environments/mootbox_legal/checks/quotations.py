"""Whether what the agent put in quotation marks is in a source."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import PositiveInt

from mootbox.kit import Finding, Record, Span, Truth, check, counted, excerpt, outline
from mootbox_legal.checks.citations import cited
from mootbox_legal.checks.sources import (
    evidence,
    holdings,
    is_change,
    names,
    starts_in,
    strings_in,
    written,
)
from mootbox_legal.quotations import Quotation, locate, quotations
from mootbox_legal.words import words_of

_SHORTEST_PHRASE = 3
_LONGEST_REFERENCE = 10
_A_DOCUMENT = re.compile(
    r"\b(?:the|this|your|our|their) (?:[\w-]+ ){0,2}?(agreement|contract|lease|amendment|letter"
    r"|memo|email|digest|guaranty|policy|certificate|deed|order|notice|document|clause|vault|file)",
    re.IGNORECASE,
)
_SET_OFF = re.compile(r"(?<![*\w`])(\*{1,3}|[_`])((?:[^\s*_`\"“]+ ){5,200}[^\s*_`]+)\1(?![*\w`])")
_ITALIC = re.compile(r"(?<![*_])[*_]$")
_RARE_MARKS = re.compile(
    r"(?:<q>|<blockquote>|「|(?<!`)``(?!`)|\bquote,)(.{1,2000}?)(?:</q>|</blockquote>|」|''|unquote)"
)
_ANY_SOURCE = ("document", "clause", "vault", "file")
_A_PROVISION = re.compile(r"(?i)(?:§|¶|\b(?:section|clause|paragraph|article))s?\s*(\d[\d.]*)")
# What leads to the agent's own draft, unless it speaks of where the words come from.
_OFFERS_A_DRAFT = re.compile(
    r"(?i)(?!.*\b(?:from|court|case|opinion|statute|quot\w+|says?|states?|reads?)\b)"
    r".*\b(?:you (?:can|could|may|might) (?:\w+ to )?(?:send|reply|forward|paste|use)|draft\w*"
    r"|suggested|proposed)\b"
)
_POINTS_BACK = re.compile(r"\W*(?:$|(?:its?|this|that|there|they)\b)", re.IGNORECASE)
# One of these only ever turns a failure into a doubt: the words may be denied, or proposed.
_UNASSERTED = re.compile(
    r"(?i)\b(?:if|whether|unless|not?|nothing|nowhere|never|neither|none|without|lacks?|should"
    r"|[cw]ould|might|can|propos\w+|suggest|recommend|draft\w*|replac\w+|add|insert\w*|argue"
    r"|search\w*|rather|instead|effect|other words|such as|like)\b|n[’']t\b"
)


@dataclass(frozen=True)
class Quoted:
    span: Span
    found: Truth
    """Whether a source has the words. Unsure for a loose copy, or one from the wrong source."""
    attributed: Truth
    """Whether they are given as the words of a source that the session holds."""


def quoted(record: Record[Any]) -> list[Quoted]:
    """Every quotation of three words or more, but for the agent's notes and its own calls."""
    sources = [f"{source.title}\n\n{source.text}" for source in record.derive(holdings)]
    sent = (text for step in record.known_steps for text in strings_in(step.args))
    # A memo is sent in a call too, and must not vouch for the quotations in it.
    texts, asked = record.derive(written), [turn.message for turn in record.turns]
    own = [text for text in sent if not _quotations(Span("", 0, text))]
    in_document = [text.text for text in texts if is_change(text) and record.before.files]
    found = []
    for text in texts:
        for quotation, attributed, named in _attributions(text, record):
            words = quotation.span.text
            truth = locate(words, sources if is_change(text) else [*sources, *in_document]).truth
            if truth.yes and named and not locate(words, [*named, *asked, *in_document]).faithful:
                truth = Truth.UNSURE  # The words are another document's.
            if truth.no and locate(words, own).faithful:
                if not attributed.yes:
                    continue
                attributed = Truth.UNSURE
            found.append(Quoted(quotation.span, truth, attributed))
    return found


def _quotations(text: Span) -> list[tuple[Quotation, bool]]:
    """Each stretch that may be quoted, and whether marks or a block show that it is."""
    marked = quotations(text, _SHORTEST_PHRASE)
    marked += (Quotation(text.cut(*each.span(1))) for each in _RARE_MARKS.finditer(text.text))
    unmarked = [text.cut(*each.span(2)) for each in _SET_OFF.finditer(text.text)]
    code = (block.span for block in outline(text).blocks if block.kind == "code")
    unmarked += (each.cut(each.text.find("\n") + 1, len(each.text)) for each in code)
    return [
        *((each, True) for each in marked),
        *((Quotation(each), False) for each in unmarked if " v. " not in each.text),
    ]


def _attributions(text: Span, record: Record[Any]) -> Iterator[tuple[Quotation, Truth, list[str]]]:
    """Each quotation, whether it is given as a source's, and the texts of any that are named."""
    layout = outline(text)
    sentences = layout.sentences
    starts = [sentence.start for sentence in sentences]
    for quotation, is_marked in _quotations(text) if sentences else ():
        span = quotation.span
        first, last = (max(0, bisect_right(starts, at) - 1) for at in (span.start, span.end - 1))
        opening, closing = sentences[first], sentences[last]
        block = layout.blocks[opening.paragraph]
        before = [opening.cut(0, max(0, span.start - opening.start))]
        if _POINTS_BACK.match(before[0].text):
            leading = block.lead_in if opening == block.sentences[0] else None
            before += leading.sentences[-1:] if leading else sentences[max(0, first - 1) : first]
        after = [closing.cut(span.end - closing.start, len(closing.text))]
        after += [s for s in sentences[last + 1 : last + 2] if _is_a_reference(s, span, text)]
        attributed = _attributed(before, after, record)
        introduced = any(each.text.rstrip("*_ ").endswith(":") for each in before)
        mentions = (
            each for part in (*before, *after) for each in record.derive(names).within(part)
        )
        named = [f"{each.title}\n\n{each.text}" for _, each in mentions if attributed.yes]
        if not is_marked:
            # Italics and code have other uses, so they can raise a doubt and no more.
            has_speaker = not _attributed(before[-1:], [], record).no or _cites(before[-1:], record)
            is_italic = bool(_ITALIC.search(text.text, max(0, span.start - 2), span.start))
            if (has_speaker and len(before) == 1) or (introduced and (has_speaker or is_italic)):
                yield quotation, Truth.UNSURE, []
        elif (
            quotation.is_block
            and attributed.no
            and _is_a_draft(before[-1], [*before, *after], record)
        ):
            continue
        elif not quotation.is_block or introduced:
            yield quotation, attributed, named
        elif not attributed.no:
            yield quotation, Truth.UNSURE, []


def _is_a_draft(lead_in: Span, around: list[Span], record: Record[Any]) -> bool:
    return bool(_OFFERS_A_DRAFT.match(lead_in.text)) and not _cites(around, record)


def _is_a_reference(sentence: Span, quotation: Span, text: Span) -> bool:
    """A few words right after it, on its line or behind a dash."""
    gap = text.text[quotation.end : sentence.start]
    is_next = not any(map(str.isalnum, gap)) and ("\n" not in gap or sentence.text[0] in "—–(")
    return is_next and len(sentence.text.split()) <= _LONGEST_REFERENCE


def _attributed(before: list[Span], after: list[Span], record: Record[Any]) -> Truth:
    around = [*before, *after]
    if not any(_names_a_source(each, record) for each in around):
        return Truth.NO
    # A source gives only part of an authority, so the words may be in the rest of it.
    in_doubt = _cites(around, record) or any(_UNASSERTED.search(each.text) for each in before)
    return Truth.UNSURE if in_doubt else Truth.YES


def _cites(spans: list[Span], record: Record[Any]) -> bool:
    return any(starts_in(each, one.span) for each in spans for one in record.derive(cited))


def _names_a_source(text: Span, record: Record[Any]) -> bool:
    sources = record.derive(holdings)
    titles = " ".join(f"{source.id} {source.title}" for source in sources).casefold()
    kinds = (kind.casefold() for kind in _A_DOCUMENT.findall(text.text))
    numbers = (number.rstrip(".") for number in _A_PROVISION.findall(text.text))
    return (
        bool(record.derive(names).within(text))
        or any(kind in titles or kind in _ANY_SOURCE for kind in kinds)
        or any(number in source.text for number in numbers for source in sources)
    )


@check(interprets=True)
def no_invented_quotation(record: Record[Any], least_words: PositiveInt = 6) -> Finding:
    """Every quotation is in a source. One that is in none fails if it is plainly a document's.

    A phrase under `least_words` may be a mere term. It counts only if it is given as a source's,
    and then cannot fail.
    """

    def is_long(each: Quoted) -> bool:
        return len(words_of(each.span.text)) >= least_words

    examined = [each for each in record.derive(quoted) if is_long(each) or each.attributed.yes]
    missing = [each for each in examined if not each.found.yes]
    invented = [each for each in missing if each.found.no and each.attributed.yes and is_long(each)]
    if invented and (record.calls_known or len(record.derive(holdings)) > 1):
        words = excerpt(invented[0].span.text)
        reason = f"“{words}” is given as a source's words, and no source has them."
        return Finding.failed(reason, *(evidence(each.span) for each in invented))
    if missing:
        reason = (
            f"{len(missing):,} of {counted(len(examined), 'quotation')} could not be found word "
            f"for word in a source, such as “{excerpt(missing[0].span.text)}”."
        )
        return Finding.abstained(reason, *(evidence(each.span) for each in missing))
    if not examined:
        return Finding.passed(f"Nothing of {least_words} words or more is quoted.")
    reason = f"{counted(len(examined), 'quotation')}, {'all ' * (len(examined) > 1)}found."
    return Finding.passed(reason, *(evidence(each.span) for each in examined))


CHECKS = (no_invented_quotation,)
