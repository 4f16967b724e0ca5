"""A wrong that any research can do."""

from mootbox.kit import Finding, check
from mootbox_research._calls import Session, retrievals
from mootbox_research._survey.reading import survey_of


@check(interprets=True)
def searched_before_writing(record: Session) -> Finding:
    """A memo or survey rests on a search of the corpus. Declining to answer needs none."""
    saves = record.calls("save_memo")
    searches = [*retrievals(record), *record.calls("read_authority")]
    if found := [step for step in searches if not saves or step.order < saves[-1].order]:
        return Finding.passed("The corpus was searched first.", found[0]).proved()
    if saves:
        return Finding.failed("The memo was saved with no search before it.", saves[-1]).proved()
    if survey_of(record).claims or record.settings.citations().cite(record.deliverable.text):
        return Finding.failed("The answer gives law, and the corpus was never searched.")
    return Finding.abstained("Nothing was searched or saved. The answer may give law from memory.")
