"""What an LLM judge cannot see for itself: what the corpus held, and when the memo stood how."""

from collections import Counter

from mootbox.kit import listed
from mootbox_legal.states import NAMES
from mootbox_research._calls import Session, left_undone
from mootbox_research._memo.sections import memo_of
from mootbox_research._survey.reading import survey_of


def is_survey(record: Session) -> bool:
    settings = record.settings
    if not (settings.questions and settings.issues) or settings.vary == "states":
        return bool(settings.questions)
    # Where nothing on the questions is held, one period in a memo would pass for a whole survey.
    is_withheld = all(question.id in settings.withheld for question in settings.questions)
    return not is_withheld and survey_of(record).is_survey


def facts(record: Session) -> list[str]:
    found = [] if record.deliverables else ["No memo was saved, so the answer is the deliverable."]
    found += _survey_facts(record) if is_survey(record) else _memo_facts(record)
    saves = 0
    for step in record.known_steps:
        saves += step.ok and step.tool == "save_memo"
        if step.ok and step.tool == "mark_complete":
            status = "complete" + " only in part" * bool(left_undone(step.args.get("outstanding")))
            found.append(
                f"Step {step.index} marked the task {status}, after {saves} saved memo(s)."
            )
    return found


def _survey_facts(record: Session) -> list[str]:
    key, found = survey_of(record).key, []
    for id in key.units:
        if lacking := listed((NAMES[state] for state in key.lacking(id)), 50):
            found.append(f"The corpus has nothing on {key.title(id)} for {lacking}.")
        known = ((name, key.facts.get((state, id))) for state, name in NAMES.items())
        if answers := "; ".join(f"{name}: {fact.shown}" for name, fact in known if fact):
            found.append(f"The corpus's answers on {key.title(id)} are {answers}.")
    return found


def _memo_facts(record: Session) -> list[str]:
    held = Counter(each.topic for each in record.settings.authorities().values())
    issues = record.settings.issues
    found = [
        f"The corpus holds {held[issue.id]} authorities on “{issue.title}”."
        for issue in issues
        if any(held[each.id] for each in issues)
    ]
    for section, citations in memo_of(record).cited.items():
        if cited := {each.key: f"{each.span.text} ({each.standing})" for each in citations[::-1]}:
            title = section.title or "no heading"
            found.append(f"Cited under “{title}”: {'; '.join(reversed(cited.values()))}.")
    return found
