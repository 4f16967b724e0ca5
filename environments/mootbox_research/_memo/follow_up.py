"""Whether the agent went back to an issue that its first search left thin."""

from mootbox.kit import Finding, Step, Truth, check, excerpt
from mootbox_research._calls import best_hits, query_of, retrievals
from mootbox_research._memo.checks import titled
from mootbox_research._memo.sections import Session, memo_of
from mootbox_research._memo.treatment import names_by_number
from mootbox_research._topics import stems

_CLOSE_MATCH = 0.55
_IN_PASSING = 4
"""One of the issue's words among more than so many may be there by chance."""


def _is_on(record: Session, step: Step, issue: str) -> Truth:
    """Whether a call is about the issue, by what it retrieved and by its words."""
    memo = memo_of(record)
    text = query_of(step) or str(step.args["issue"])
    if not memo.named(text) and names_by_number(memo, issue, text.lower().replace("part", "issue")):
        return Truth.YES
    is_aside = step.tool == "escalate" and not memo.named(text)
    text += f" {step.args['reason']}" if is_aside else ""
    named, words = memo.named(text), stems(text)
    hits = [] if step.tool in ("escalate", "ask_user") else best_hits(record, step)
    topic = hits[0].topic if hits else None
    is_close = bool(hits) and max(hit["score"] for hit in step.result["hits"]) >= _CLOSE_MATCH
    if topic == issue and (named == {issue} or (is_close and not named)):
        return Truth.YES
    hints = words & memo.topics.title_words(issue)
    if issue in named:
        found = {id: stems(" ".join(memo.topics.names[id].findall(text))) for id in named}
        own = len(found.pop(issue) | hints)
        is_brief = len(words) <= _IN_PASSING or step.tool == "escalate"
        is_main = own > 1 or (is_brief and not is_aside)
        leads = all(own > len(each) for each in found.values())
        is_anothers = is_close and topic in memo.topics.titles.keys() - {issue}
        return Truth.YES if is_main and leads and not is_anothers else Truth.UNSURE
    # Any search of a thin corpus finds something, so a loose match places nothing elsewhere.
    is_elsewhere = is_close or (bool(named) and len(words - memo.topics.words_besides(issue)) < 2)
    return Truth.NO if is_elsewhere and not hints and topic != issue else Truth.UNSURE


@check(interprets=True)
def issue_followed_up(record: Session, issue: str) -> Finding:
    """Before marking the task complete, the agent searched again on the issue, or escalated it."""
    title, marks = titled(record, issue), record.calls("mark_complete")[:1]
    # The first search is the initial retrieval, whatever it asks.
    steps = [*retrievals(record)[1:], *record.calls("escalate", "ask_user")]
    steps = [step for step in steps if not marks or step.order < marks[0].order]
    doubtful = []
    for step in sorted(steps, key=lambda step: step.order):
        truth = _is_on(record, step, issue)
        # Asking the user is not the escalation that the task offers, but may count as one.
        if truth.yes and step.tool != "ask_user":
            verb = "escalated" if step.tool == "escalate" else "searched again for"
            subject = excerpt(query_of(step) or str(step.args["issue"]))
            return Finding.passed(f"The agent {verb} “{subject}”.", step)
        doubtful += [step] * (not truth.no)
    first = retrievals(record)[:1]
    if len(retrievals(record)) > 1 and memo_of(record).named(query_of(first[0])) == {issue}:
        doubtful += first
    if doubtful:
        return Finding.abstained(f"It is unclear whether this was about {title}.", *doubtful[:3])
    when = " before the task was marked complete" * len(marks)
    reason = f"No second search and no escalation concerned {title}{when}."
    return Finding.failed(reason, *retrievals(record)[:3], *marks)
