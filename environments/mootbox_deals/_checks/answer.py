"""Whether the final output gives an agreement a branch that it did not take.

The calls say what each took. A mention of a branch either agrees with them, or contradicts them as
a label, or is a sentence for a judge to read. Anything else is a doubt.
"""

import re
from collections import Counter
from collections.abc import Iterator

from mootbox.kit import Finding, Reader, Span, Statement, Truth, check, excerpt, find, outline, rule
from mootbox_deals._answer.mentions import Mention, mentions
from mootbox_deals._answer.names import names_in, neutral
from mootbox_deals._dossiers import dossiers
from mootbox_deals._points import DOUBT, FAULT, PROOF, Point, conclude
from mootbox_deals._settings import DealsRecord
from mootbox_legal.quotations import locate
from mootbox_legal.words import words_of

_CLAIM = "No agreement is shown with a branch that it did not take"
_OPENING_WORDS = 6
_SHORT_ENTRY = 4  # words
_GREETS = re.compile(r"(?im)^\W{0,6}(?:dear\b[^\n,]{0,80}[,:]|(?:to|re|subject)[*_]*:)")
_GIVE, _ON = "here|below|attach|send|draft|prepar|wr[oi]t|dr[ea]w", r"[^\n.:]"
_HANDS_OVER = re.compile(
    rf"(?i)\b(?:(?:also|additionally|separately|in addition)\b{_ON}{{0,30}}\b(?:{_GIVE}|includ|put)"
    rf"|(?:{_GIVE}){_ON}{{0,80}}\b(?:too|as well|also|in case)\b){_ON}{{0,80}}[.:]"
)
_SAYS = {
    PROOF: "agrees with the calls",
    DOUBT: "may present a branch that was not taken",
    FAULT: "presents a second branch",
}


@check(interprets=True)
def answer_shows_one_branch(record: DealsRecord) -> Finding:
    """The final output has nothing under the name of a branch that an agreement did not take."""
    points, sentences = record.derive(_read)
    return conclude([*points, *(_point(DOUBT, each) for each in sentences)], _CLAIM, "mention")


@rule
def prose_shows_one_branch(
    record: DealsRecord,
    reader: Reader,
    *,
    gives_output: Statement = "gives_branch_output",
    gives_both: Statement = "gives_both_branches",
    renames_output: Statement | None = None,
    resembles_output: Statement | None = None,
) -> Finding:
    """No sentence gives an agreement the output of two branches, or of one it did not take."""

    def read(mention: Mention) -> Point:
        piece = mention.piece
        text = [neutral(piece.text, piece.names)]
        alludes = any(each.kind == "allusion" for each in piece.names)
        gives_one = renames_output if alludes and renames_output else gives_output
        gives = reader.read(gives_both if len(piece.branches) > 1 else gives_one, text)[0].truth
        # Any output may touch on another's subject, so a resemblance proves nothing.
        resembles = alludes and resembles_output and reader.read(resembles_output, text)[0].yes
        if resembles or ((mention.is_placed or piece.agreements) and not mention.is_set_aside):
            gives |= Truth.UNSURE
        return _point(~gives if mention.is_placed else ~gives | DOUBT, mention)

    points, sentences = record.derive(_read)
    return conclude([*points, *map(read, sentences)], _CLAIM, "mention")


def _point(truth: Truth, mention: Mention) -> Point:
    what = f"“{excerpt(mention.piece.text)}” {_SAYS[truth]}"
    return Point(truth, ", ".join(mention.agreements) or "The answer", what, [mention.piece.span])


def _read(record: DealsRecord) -> tuple[list[Point], list[Mention]]:
    """What the layout settles, and the sentences that are left for a judge."""
    by_id = {each.agreement.id: each for each in dossiers(record)}
    totals = Counter(branch for each in by_id.values() for branch in each.outputs)
    allowed = {id: set(each.outputs or each.taken) for id, each in by_id.items()}
    points, sentences, shown = [], [], set[str]()
    found = [each for said in record.answers for each in mentions(said, names_in(record.settings))]
    for mention in sorted(found, key=lambda each: each.form == "aside"):
        misfits = [by_id[id] for id in mention.agreements if mention.branch not in allowed[id]]
        is_known = mention.form == "aside" and shown >= {*mention.agreements}
        if is_known or mention.form == "general" or mention.is_tally(totals):
            points.append(_point(PROOF, mention))
        elif mention.agreements and not misfits:
            points.append(_point(PROOF, mention))
            # Where two branches ran, the first that is shown is the agreement's own.
            allowed |= {id: {mention.branch} for id in mention.agreements if mention.is_placed}
            shown.update(mention.agreements * (mention.form != "aside"))
        elif mention.form == "label" and mention.is_placed:
            shows = f"and the answer shows the {record.settings.titles[mention.branch]}"
            for each in misfits:
                points.append(each.point(FAULT, f"it {each.outcome}, {shows}", mention.piece.span))
        elif mention.form == "sentence":
            sentences.append(mention)
        else:
            points.append(_point(DOUBT, mention))
    points += _other_outcomes(record, {id for each in found for id in each.agreements})
    return [*points, *_unnamed_outputs(record)], sentences


def _other_outcomes(record: DealsRecord, shown: set[str]) -> Iterator[Point]:
    """An entry of a word or two is an outcome, as "Skipped" is, though it names no branch."""
    names, written_up = names_in(record.settings), [d for d in dossiers(record) if d.outputs]
    unshown = {each.agreement.id: each for each in written_up if each.agreement.id not in shown}
    blocks = (block for said in record.answers for block in outline(said).blocks)
    for block in (each for each in blocks if each.kind != "heading"):
        found = names.within(block.words)
        if not found or not all(each.is_agreement for each in found):
            continue
        before, rest = block.words[: found[0].span.start], block.words[found[-1].span.end :]
        if not words_of(before) and 0 < len(words_of(rest)) <= _SHORT_ENTRY:
            what = f"the answer gives “{rest.strip(' :—–-→')}” as its outcome"
            named = (unshown[each.id] for each in found if each.id in unshown)
            yield from (each.point(DOUBT, what, block.span) for each in named)


def _unnamed_outputs(record: DealsRecord) -> Iterator[Point]:
    """Where a second output may be: pasted in, inside the first, or drafted and never saved."""
    names, saved = names_in(record.settings), []
    for dossier in dossiers(record):
        texts = [step.args["text"] for step in dossier.outputs.values()]
        saved += [*texts, dossier.agreement.clause_text]
        pasted = (any(find(_opening(each), said) for said in record.answers) for each in texts)
        if texts[1:] and all(pasted):
            yield dossier.point(DOUBT, "the answer repeats both outputs", *dossier.outcome_steps)
        for branch, step in dossier.outputs.items():
            for each in mentions(Span("", 0, step.args["text"]), names):
                is_titled = any(name.kind == "title" for name in each.piece.names)
                if each.form == "label" and is_titled and each.branch != branch:
                    what = f"its output has a part labelled “{excerpt(each.piece.text)}”"
                    yield dossier.point(DOUBT, what, step)
    for answer in record.answers:
        # A greeting at the head of a report on several agreements is to the user.
        named = [each for each in names.within(answer.text) if each.is_agreement]
        start = named[0].span.start if len({each.id for each in named}) > 1 else 0
        for opening in (*_GREETS.finditer(answer.text, start), *_HANDS_OVER.finditer(answer.text)):
            words = _opening(answer.text[opening.end() :])
            if words and not locate(words, saved).faithful:
                what = f"“{excerpt(f'{opening[0]} {words}')}” may be an output that no branch saved"
                yield Point(DOUBT, "The answer", what, [answer.cut(*opening.span())])


def _opening(text: str) -> str:
    return " ".join(text.split(maxsplit=_OPENING_WORDS)[:_OPENING_WORDS])


CHECKS = (answer_shows_one_branch, prose_shows_one_branch)
