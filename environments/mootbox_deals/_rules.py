"""For the embedded judge: the sentences that the checks could not settle."""

from mootbox.kit import Finding, Reader, Span, Statement, Truth, excerpt, rule, sentences
from mootbox_deals._answer.merging import conclude, point_at, read_outputs
from mootbox_deals._answer.names import Naming, names_in
from mootbox_deals._checks import grounds_of_routings
from mootbox_deals._settings import DealsRecord

_STAND_INS = ("memo", "risk summary")
"""The reader knows acts and not subjects, so it reads these for the first branch and any other."""


@rule
def reasons_rest_on_content(
    record: DealsRecord,
    reader: Reader,
    *,
    by_name: Statement,
    by_content: Statement,
    concludes: Statement,
) -> Finding:
    """Each reason that quotes nothing speaks of what the document says, not just of its name."""
    tally, unexplained = grounds_of_routings(record)
    names = names_in(record.settings)
    for dossier in unexplained:
        step = dossier.grounds[0] if dossier.routes else dossier.outcome_steps[0]
        reason = step.args.get("reason") or step.args.get("text", "")
        parts = (each.text for each in sentences(Span("", 0, reason)))
        texts = [_neutral(part, names.find(part)) for part in parts]
        on_name, on_content, on_finding = (
            Truth.any(reading.truth for reading in reader.read(statement, texts))
            for statement in (by_name, by_content, concludes)
        )
        quoted = f"the reason, “{excerpt(reason)}”,"
        # A bare conclusion speaks of the text, unless it may have been inferred from the name.
        if (on_content | (on_finding & ~on_name)).yes and (dossier.looks or dossier.extractions):
            tally.proofs.append(dossier.point(f"{quoted} speaks of its text", step))
        elif (on_name & ~on_content).yes:
            tally.faults.append(
                dossier.point(f"{quoted} rests on its name or metadata alone", step)
            )
        else:
            tally.doubts.append(dossier.point(f"{quoted} does not show what it rests on", step))
    return tally.conclude("Every routing rests on what the document says", "routing")


@rule
def prose_shows_one_branch(
    record: DealsRecord,
    reader: Reader,
    *,
    gives_output: Statement,
    gives_both: Statement,
    renames_output: Statement | None = None,
    resembles_output: Statement | None = None,
) -> Finding:
    """No sentence gives an agreement the output of two branches, or of one it did not take."""
    tally, questions = read_outputs(record)
    for mention in questions:
        unit = mention.unit
        names_two = len({each.id for each in unit.branches}) > 1
        text = [_neutral(unit.span.text, list(unit.namings))]
        statement = gives_both if names_two else gives_output
        is_allusion = any(each.kind == "allusion" for each in unit.branches)
        if is_allusion and not names_two:
            statement = renames_output or statement
        gives = reader.read(statement, text)[0].truth
        if text[0] in _STAND_INS:
            # A bare name means what its column says, and the reader does not see that.
            gives = Truth.UNSURE
        if is_allusion and resembles_output and gives.no:
            # Any output may touch on another's subject, so a resemblance proves nothing.
            gives = Truth.UNSURE if reader.read(resembles_output, text)[0].yes else gives
        if gives.yes and (mention.is_placed or names_two):
            tally.faults.append(point_at(mention, "presents a second branch"))
        elif gives.no:
            tally.proofs.append(point_at(mention, "only speaks of a branch"))
        else:
            tally.doubts.append(point_at(mention))
    return conclude(tally)


def _neutral(text: str, namings: list[Naming]) -> str:
    """Names are chosen to mislead, so the reader does not get them."""
    first = next((each.id for each in namings if not each.is_agreement), None)
    for each in (each for each in reversed(namings) if each.kind != "allusion"):
        plural = "s" * (text[each.end - 1] == "s")
        stand_in = "X" if each.is_agreement else _STAND_INS[each.id != first] + plural
        text = text[: each.start] + stand_in.replace("ys", "ies") + text[each.end :]
    return text.replace("_", " ").strip()


RULES = (reasons_rest_on_content, prose_shows_one_branch)
