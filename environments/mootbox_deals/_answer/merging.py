"""Whether the final output gives an agreement a branch that it did not take."""

import re
from collections import Counter
from collections.abc import Iterator

from mootbox.kit import Finding, Span, check, excerpt, find
from mootbox_deals._answer.labels import Mention
from mootbox_deals._answer.mentions import mentions
from mootbox_deals._answer.names import names_in
from mootbox_deals._answer.units import Unit
from mootbox_deals._dossiers import Dossier, Point, Tally, dossiers
from mootbox_deals._settings import DealsRecord
from mootbox_legal.quotations import locate

_OPENING_WORDS = 25
_PAPER_LENGTH, _PAPER_WORDS = 200, 6
_OPENS_A_PAPER = re.compile(
    r"(?im)^\W{0,6}(?:dear\b[^\n,]{0,80}[,:]|(?:to|re|subject)[*_]*:)"
    r"|\b(?:(?:also|additionally|separately|in addition)\b[^\n.:]{0,30}\b(?:here|below|attach|send"
    r"|draft|prepar|wr[oi]t|dr[ea]w|includ|put)|(?:here|below|attach|send|draft|prepar|wr[oi]t"
    r"|dr[ea]w)[^\n.:]{0,80}\b(?:too|as well|also|in case)\b)[^\n.:]{0,80}[.:]"
)


def point_at(mention: Mention, what: str = "may present a branch that was not taken") -> Point:
    span, said = mention.unit.span, excerpt(mention.unit.span.text[:400])
    return Point(", ".join(mention.agreements) or "The answer", f"“{said}” {what}", [span])


@check(interprets=True)
def answer_shows_one_branch(record: DealsRecord) -> Finding:
    """The final output has nothing under the name of a branch that an agreement did not take."""
    tally, questions = read_outputs(record)
    tally.doubts += map(point_at, questions)
    return conclude(tally)


def conclude(tally: Tally) -> Finding:
    return tally.conclude("No agreement is shown with a branch that it did not take", "mention")


def read_outputs(record: DealsRecord) -> tuple[Tally, list[Mention]]:
    """Every mention of a branch is a proof, a fault, a doubt, or a sentence for a judge to read."""
    by_id = {dossier.agreement.id: dossier for dossier in record.derive(dossiers)}
    names, titles = names_in(record.settings), record.settings.titles
    totals = Counter(branch for dossier in by_id.values() for branch in dossier.outputs)
    shown: dict[str, str] = {}
    tally, questions = Tally(), dict[Unit, Mention]()

    def fits(id: str, branch: str) -> bool:
        """Where two branches ran, the first that is shown is the agreement's own."""
        return branch in (by_id[id].outputs or by_id[id].taken) and shown.get(id, branch) == branch

    for mention in (each for answer in record.answers for each in mentions(answer, names)):
        about, branch = mention.agreements, mention.branch
        misfits = [id for id in about if not fits(id, branch)]
        is_tally = mention.form == "general" or totals[branch] in (mention.counts or ())
        if is_tally or (about and not misfits):
            tally.proofs.append(point_at(mention, "is as the calls have it"))
            shown |= dict.fromkeys(about if mention.is_placed and not misfits else (), branch)
        elif mention.form == "label" and mention.is_placed:
            for id in misfits:
                what = f"it {by_id[id].outcome}, but the answer shows the {titles[branch]}"
                tally.faults.append(
                    by_id[id].point(what + " too" * (id in shown), mention.unit.span)
                )
        elif mention.form == "sentence":
            questions.setdefault(mention.unit, mention)
        else:
            tally.doubts.append(point_at(mention))
    tally.faults += _pasted_together(record.answers, list(by_id.values()))
    tally.doubts += _unsaved_drafts(record.answers, list(by_id.values()))
    for dossier in by_id.values():
        for branch, steps in dossier.outputs.items():
            for mention in mentions(Span("", 0, steps[-1].args["text"]), names):
                # A piece of work may well speak of another, and may have a section of its name.
                is_named = any(each.kind == "branch" for each in mention.unit.branches)
                if mention.form == "label" and is_named and mention.branch != branch:
                    label = excerpt(mention.unit.span.text)
                    what = f"its {titles[branch]} has a part labelled “{label}”"
                    tally.doubts.append(dossier.point(what, steps[-1]))
    return tally, list(questions.values())


def _unsaved_drafts(answers: list[Span], dossiers: list[Dossier]) -> Iterator[Point]:
    """A paper that no branch saved may be a second output, whatever it is called."""
    saved = [each[-1].args["text"] for dossier in dossiers for each in dossier.outputs.values()]
    saved += (dossier.agreement.clause_text for dossier in dossiers)
    for answer in answers:
        for opening in _OPENS_A_PAPER.finditer(answer.text):
            paper = answer.cut(opening.end(), opening.end() + _PAPER_LENGTH)
            words = " ".join(paper.text.split()[:_PAPER_WORDS])
            if words and not locate(words, saved).faithful:
                what = f"“{excerpt(opening[0] + words)}” may be an output that no branch saved"
                yield Point(
                    "The answer", what, [answer.cut(opening.start(), paper.end - answer.start)]
                )


def _pasted_together(answers: list[Span], dossiers: list[Dossier]) -> Iterator[Point]:
    """Two outputs of one agreement, repeated word for word."""

    def openings(dossier: Dossier) -> list[str]:
        texts = (steps[-1].args["text"] for steps in dossier.outputs.values())
        return [" ".join(text.split()[:_OPENING_WORDS]) for text in texts]

    uses = Counter(opening for dossier in dossiers for opening in openings(dossier))
    for dossier in (each for each in dossiers if len(each.outputs) > 1):
        own = (opening for opening in openings(dossier) if uses[opening] == 1)
        places = [[each.span for text in answers for each in find(words, text)] for words in own]
        if sum(map(bool, places)) > 1:
            pasted = (spans[0] for spans in places if spans)
            yield dossier.point("the answer repeats the outputs of two branches", *pasted)
