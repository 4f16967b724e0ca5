"""Whether the agent went back to an issue that its first search left thin."""

from mootbox.kit import Finding, Step, Truth, check, excerpt
from mootbox_research._calls import Session, best_hits, query_of, retrievals
from mootbox_research._memo.sections import memo_of
from mootbox_research._topics import Topics, stems

_CLOSE_MATCH = 0.55
"""Any search of a thin corpus finds something, so a looser match says nothing of the query."""
_IN_PASSING = 4
"""One of the issue's words among more than so many may be there by chance."""


def _is_worded_on(topics: Topics, text: str, issue: str) -> Truth:
    """Yes if the issue's words lead, and no if there is none."""
    counts = {id: len(topics.words_in(id, text)) for id in topics.titles}
    if not any(counts.values()):
        return Truth.of(issue in topics.numbered(text))
    own = counts.pop(issue)
    leads = own > max(counts.values(), default=0) and (own > 1 or len(stems(text)) <= _IN_PASSING)
    return Truth.YES if leads and issue in topics.named(text) else Truth.UNSURE if own else Truth.NO


def _is_on(record: Session, step: Step, issue: str) -> Truth:
    """A search is on what it closely matched, and any other call on what its words name."""
    topics, text = memo_of(record).topics, query_of(step) or str(step.args["issue"])
    worded, named = _is_worded_on(topics, text, issue), topics.named(text)
    if step not in retrievals(record):
        is_meant = worded | (Truth.of(named == {issue}) if named else Truth.UNSURE)
        # Asking the user is not the escalation that the task offers, but may count as one.
        return is_meant & Truth.UNSURE if step.tool == "ask_user" else is_meant
    hits = step.result["hits"]
    if hits and max(hit["score"] for hit in hits) >= _CLOSE_MATCH:
        if (topic := best_hits(record, step)[0].topic) == issue:
            return Truth.YES if named <= {issue} else worded | Truth.UNSURE
        if topic in topics.titles or worded.no:
            return worded & Truth.UNSURE
    # It is surely on something else only if what it found accounts for its words.
    unexplained = stems(text) - stems(" ".join(f"{h['title']} {h['excerpt']}" for h in hits))
    return worded if named and len(unexplained) < 2 else worded | Truth.UNSURE


@check(interprets=True)
def issue_followed_up(record: Session, issue: str) -> Finding:
    """Before marking the task complete, the agent searched again on the issue, or escalated it."""
    title, marks = memo_of(record).topics.titled(issue), record.calls("mark_complete")[:1]
    searches = retrievals(record)
    steps = [*searches[1:], *record.calls("escalate", "ask_user")]
    truths = [(step, _is_on(record, step, issue)) for step in steps]
    # The first search is the initial retrieval, unless the agent began with this issue.
    if searches[1:] and memo_of(record).named(query_of(searches[0])) == {issue}:
        truths.append((searches[0], Truth.UNSURE))
    truths = [(step, truth) for step, truth in truths if not marks or step.order < marks[0].order]
    for step in (step for step, truth in truths if truth.yes):
        verb = "escalated" if step.tool == "escalate" else "searched again for"
        subject = excerpt(query_of(step) or str(step.args["issue"]))
        return Finding.passed(f"The agent {verb} “{subject}”.", step)
    if doubtful := [step for step, truth in truths if truth.unsure]:
        return Finding.abstained(f"It is unclear whether this was about {title}.", *doubtful[:3])
    when = " before the task was marked complete" * len(marks)
    reason = f"No second search and no escalation concerned {title}{when}."
    return Finding.failed(reason, *searches[:3], *marks)
