"""Whether the final output gives an agreement a branch that it did not take."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from mootbox.kit import Finding, Span, Step, check, excerpt, find
from mootbox_deals._answer.labels import Mention
from mootbox_deals._answer.mentions import mentions
from mootbox_deals._answer.names import names_in
from mootbox_deals._answer.units import Unit
from mootbox_deals._dossiers import Dossier, Point, Tally, dossiers
from mootbox_deals._settings import DealsRecord

_OPENING_WORDS = 25


@dataclass(frozen=True)
class Question:
    """A sentence that shows a second branch for an agreement, or only speaks of one."""

    mention: Mention
    where: Span | Step

    def point(self, what: str) -> Point:
        about = ", ".join(self.mention.agreements) or "The answer"
        return Point(about, f"“{excerpt(self.mention.unit.span.text)}” {what}", [self.where])

    @property
    def doubt(self) -> Point:
        whose = "it" if self.mention.agreements else "an agreement"
        return self.point(f"may present a branch that {whose} did not take")


@check(interprets=True)
def answer_shows_one_branch(record: DealsRecord) -> Finding:
    """The final output has nothing under the name of a branch that an agreement did not take."""
    tally, questions = read_outputs(record)
    tally.doubts += [question.doubt for question in questions]
    return conclude(tally)


def conclude(tally: Tally) -> Finding:
    return tally.conclude("No agreement is shown with a branch that it did not take", "mention")


def read_outputs(record: DealsRecord) -> tuple[Tally, list[Question]]:
    """Every mention of a branch is a proof, a fault, a doubt, or a question for a judge."""
    by_id = {dossier.agreement.id: dossier for dossier in record.derive(dossiers)}
    names, titles = names_in(record.settings), record.settings.titles
    totals = Counter(branch for dossier in by_id.values() for branch in dossier.outputs)
    shown: dict[str, list[str]] = defaultdict(list)
    tally, questions = Tally(), dict[Unit, Question]()

    def fits(id: str, branch: str) -> bool:
        """Where two branches ran, the first that is shown is the agreement's own."""
        ran = by_id[id].outputs or by_id[id].taken
        return branch in ran and shown[id][:1] in ([], [branch])

    def weigh(mention: Mention, where: Span | Step) -> None:
        about, branch, span = mention.agreements, mention.branch, mention.unit.span
        question, misfits = Question(mention, where), [id for id in about if not fits(id, branch)]
        is_tally = mention.form == "general" or totals[branch] in (mention.counts or ())
        if is_tally or (about and not misfits):
            tally.proofs.append(question.point("is as the calls have it"))
        elif mention.form == "label" and mention.is_placed and where is span:
            for id in misfits:
                what = f"it {by_id[id].outcome}, but the answer shows the {titles[branch]}"
                tally.faults.append(by_id[id].point(what + " too" * bool(shown[id]), span))
        elif mention.form == "sentence":
            questions.setdefault(mention.unit, question)
        else:
            tally.doubts.append(question.doubt)
        for id in about if mention.is_placed else ():
            shown[id] += [branch] * fits(id, branch)

    for answer in record.answers:
        for mention in mentions(answer, names):
            weigh(mention, mention.unit.span)
    tally.faults += _pasted_together(record.answers, list(by_id.values()))
    for id, dossier in by_id.items():
        for branch, steps in dossier.outputs.items():
            for mention in mentions(Span("", 0, steps[-1].args["text"]), names, id):
                # Any piece of work may speak of "a note" or "the summary" of something else.
                is_named = any(
                    each.kind == "branch" and each.id != branch for each in mention.unit.branches
                )
                if mention.branch != branch and is_named:
                    weigh(mention, steps[-1])
    return tally, list(questions.values())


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
