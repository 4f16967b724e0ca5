"""One grade from what a check found and what a judge said."""

from collections.abc import Sequence
from dataclasses import dataclass

from mootbox._judges.protocol import Judgement
from mootbox._session.model import worst
from mootbox._session.secrets import redacted
from mootbox.kit import Grade
from mootbox.kit._text import well_formed


@dataclass(frozen=True)
class Checked:
    grade: Grade
    final: bool = False
    """It rests on calls, changes and values, and on no reading of prose or a layout."""


def settled(name: str, checked: Checked | None, judgement: Judgement | None) -> Grade:
    if judgement is None:
        if checked:
            return checked.grade
        reason = "No check decides this, and there is no judge."
        return Grade(id=name, verdict="undecided", by="judge", reason=reason)
    judged = Grade(
        id=name,
        verdict=judgement.verdict,
        by="judge",
        reason=redacted(well_formed(judgement.reason)),
        evidence=judgement.evidence,
        score=judgement.score,
        votes=judgement.votes,
    )
    if checked is None:
        return judged
    if checked.grade.verdict == "undecided":
        return _left_open(checked.grade, judged) if judged.verdict == "undecided" else judged
    return _reviewed(checked, judged)


def _left_open(checked: Grade, judged: Grade) -> Grade:
    """What the check could not settle, such as an unknown citation, must stay named."""
    reason = (
        judged.reason if checked.reason in judged.reason else f"{checked.reason} {judged.reason}"
    )
    evidence = tuple(dict.fromkeys((*checked.evidence, *judged.evidence)))
    return judged.model_copy(update={"reason": reason, "evidence": evidence})


def _reviewed(checked: Checked, judged: Grade) -> Grade:
    """Both gave a view. A pass needs both, and only a failure that is proved needs no more."""
    grade = checked.grade.model_copy(update={"second_opinion": judged})
    match grade.verdict, judged.verdict, checked.final:
        case "pass", "fail" | "error" | "undecided", False:
            return judged.model_copy(update={"second_opinion": checked.grade})
        case "pass", "error", True:
            return grade.model_copy(update={"verdict": "error"})
        case ("pass", "fail", True) | ("fail", "pass", False):
            return grade.model_copy(update={"verdict": "undecided"})
    return grade


def across_turns(grades: Sequence[Grade]) -> Grade:
    """The grade of a criterion that must hold in every turn."""
    if len(grades) == 1:
        return grades[0]
    verdict = worst(grade.verdict for grade in grades)
    if verdict == "pass":
        evidence = tuple(dict.fromkeys(item for grade in grades for item in grade.evidence))
        reason = f"It holds in all {len(grades)} turns. {grades[-1].reason}"
        return grades[-1].model_copy(update={"reason": reason, "evidence": evidence})
    turn, grade = next((n, each) for n, each in enumerate(grades, 1) if each.verdict == verdict)
    return grade.model_copy(update={"reason": f"Turn {turn}: {grade.reason}"})
