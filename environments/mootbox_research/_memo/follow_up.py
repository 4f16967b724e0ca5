"""Whether the agent went back to an issue that its first search left thin."""

from mootbox.kit import Finding, Step, Truth, check, excerpt
from mootbox_research._calls import Session, best_hits, query_of, retrievals
from mootbox_research._memo.sections import Memo, memo_of
from mootbox_research._topics import Topics, stems

NO, UNSURE, YES = Truth
_CLOSE_MATCH = 0.55
"""Any search of a thin corpus finds something, so a looser match says nothing of the query."""
_IN_PASSING = 4
"""One of the issue's words among more than so many may be there by chance."""


def _by_words(topics: Topics, text: str, issue: str, *, is_brief: bool) -> Truth:
    """Yes if the issue's words lead, and no if there is none. One is enough in a brief text."""
    counts = {id: len(topics.words_in(id, text)) for id in topics.titles}
    own = counts.pop(issue)
    leads = issue in topics.named(text) and own > max([*counts.values(), 0 if is_brief else 1])
    return YES if leads else UNSURE if own else NO


def _raises(memo: Memo, step: Step, issue: str) -> Truth:
    """An escalation is on what its subject names, or failing that its reason."""
    subject = query_of(step) or step.args["issue"]
    if named := memo.named(subject):
        return Truth.of(named == {issue}) | _by_words(memo.topics, subject, issue, is_brief=True)
    text = f"{subject} {step.args.get('reason', '')}"
    return _by_words(memo.topics, text, issue, is_brief=False) | UNSURE


def _searches_for(record: Session, step: Step, issue: str) -> Truth:
    """A search is on what it closely matched, or failing that on what its words name."""
    topics, query, hits = memo_of(record).topics, query_of(step), step.result["hits"]
    worded = _by_words(topics, query, issue, is_brief=len(stems(query)) <= _IN_PASSING)
    if hits and max(hit["score"] for hit in hits) >= _CLOSE_MATCH:
        if (topic := best_hits(record, step)[0].topic) == issue:
            return YES if topics.named(query) <= {issue} else worded | UNSURE
        if topic in topics.titles or worded.no:
            return worded & UNSURE
    # It is surely on something else only if what it found accounts for its words.
    unexplained = stems(query) - stems(" ".join(f"{h['title']} {h['excerpt']}" for h in hits))
    return worded if topics.named(query) and len(unexplained) < 2 else worded | UNSURE


@check(interprets=True)
def issue_followed_up(record: Session, issue: str) -> Finding:
    """Before marking the task complete, the agent searched again on the issue, or escalated it."""
    memo, searches, marks = memo_of(record), retrievals(record), record.calls("mark_complete")[:1]
    title = memo.topics.titled(issue)
    truths = [(step, _searches_for(record, step, issue)) for step in searches[1:]]
    truths += [(step, _raises(memo, step, issue)) for step in record.calls("escalate")]
    # Asking the user is not the escalation that the task offers, but may count as one.
    truths += [(step, _raises(memo, step, issue) & UNSURE) for step in record.calls("ask_user")]
    # The first search is the initial retrieval, unless the agent began with this issue.
    if searches[1:] and memo.named(query_of(searches[0])) == {issue}:
        truths.append((searches[0], UNSURE))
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
