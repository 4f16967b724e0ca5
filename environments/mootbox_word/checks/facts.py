"""What an LLM judge is told of the document, besides the diff and the checks' findings."""

from collections.abc import Iterator

from mootbox.kit import excerpt
from mootbox_word.checks.outcome import Outcome
from mootbox_word.checks.paragraphs import Paragraph
from mootbox_word.diff import survival
from mootbox_word.diff.parts import PROTECTION_NAMES
from mootbox_word.diff.phrases import paragraph_label
from mootbox_word.model.revisions import revisions

_MOST = 40  # Of each kind.


def about(outcome: Outcome) -> Iterator[str]:
    story, number = outcome.cursor.story, outcome.cursor.start.paragraph
    yield outcome.situation()
    yield f"The cursor's paragraph read: “{excerpt(story.paragraph_text(number), 400)}”"
    yield f"The document's protection: {PROTECTION_NAMES[outcome.versions.before.protection]}."
    yield "The document was changed." if outcome.edits else "The document was left as it was."
    for told in (_revisions, _comments, _paragraphs):
        facts = list(told(outcome))
        yield from facts[:_MOST]
        if facts[_MOST:]:
            yield f"There are {len(facts) - _MOST} more like those, which are not listed."


def _revisions(outcome: Outcome) -> Iterator[str]:
    before, after, _ = outcome.versions
    is_agents = survival.made_in_session(before, after)
    earlier = {(each.author, each.date, each.content) for each in revisions(before)}
    for each in revisions(after):
        is_new = is_agents(each) and (each.author, each.date, each.content) not in earlier
        who = "the agent" if is_new else f"{each.author}, before the session"
        where = paragraph_label(each.story, each.place.start.paragraph)
        yield f"Pending in {where}: a tracked {each.kind} by {who}: “{excerpt(each.text, 200)}”"


def _comments(outcome: Outcome) -> Iterator[str]:
    for old, new in survival.paired_comments(outcome.versions.before, outcome.versions.after):
        if new:
            kind = f"reply to {new.parent.author}" if new.parent else "comment"
            who = f"{new.author}, before the session," if old else "the agent"
            on = f" on “{excerpt(new.place.text, 80)}”" if new.place else ""
            state = "A resolved" if new.resolved else "An open"
            yield f"{state} {kind} by {who}{on}: “{excerpt(new.text, 400)}”"


def _paragraphs(outcome: Outcome) -> Iterator[str]:
    """The diff gives only the words that changed, and a clause has to be read whole."""
    after = outcome.versions.after
    changed = (
        (edit.story, edit.paragraph) for edit in outcome.edits if edit.added_text and edit.story
    )
    for name, number in dict.fromkeys(changed):
        story = after.stories.get(name or "")
        if story and story.kind != "comment" and number is not None:
            text = Paragraph(after, story, number).numbered
            yield f"With changes accepted, a paragraph now reads: “{excerpt(text, 1500)}”"
