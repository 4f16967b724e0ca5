"""Checks on a redline: that it is tracked, keeps to its clauses, and spares others' marks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mootbox.kit import Evidence, Finding, OneOrMore, Record, check, counted, excerpt
from mootbox_legal.docx.xml import Element, P
from mootbox_word.checks import paragraphs
from mootbox_word.checks.outcome import Outcome, outcome_of, quoted
from mootbox_word.diff import comparison, survival, tokenizer
from mootbox_word.diff.alignment import Versions
from mootbox_word.diff.edit import Edit
from mootbox_word.diff.parts import TRACKING_OFF, TRACKING_ON
from mootbox_word.diff.phrases import paragraph_label, story_label
from mootbox_word.diff.sequences import matches
from mootbox_word.diff.tokenizer import Line
from mootbox_word.editing import resolving
from mootbox_word.model import data_binding
from mootbox_word.model.comments import Comment
from mootbox_word.model.revisions import Revision, revisions
from mootbox_word.model.story import Story
from mootbox_word.settings import WordSettings

_NEW_BOOKMARK = re.compile("The bookmark “.*” was added in ")
_RESOLVED = re.compile("Comment [^“]* was resolved: ")


@check
def all_edits_tracked(record: Record[WordSettings], may_resolve: bool = False) -> Finding:
    """Rejecting the agent's revisions gives back the document as it was. Comments may be added.

    With `may_resolve`, they may be marked as resolved too.
    """
    outcome = outcome_of(record)
    before, after, resaved = outcome.versions
    is_agents = survival.made_in_session(before, after)
    earlier, made = ([r for r in revisions(side) if is_agents(r)] for side in (before, after))
    added = [new for old, new in survival.paired_comments(before, after) if new and not old]
    rejected = Versions(
        resolving.resolved(before, earlier, accept=False),
        resolving.resolved(after, made, accept=False, without=added),
        resaved,
    )
    edits = (edit for edit in comparison.compare(rejected) if not _cannot_be_tracked(outcome, edit))
    edits = (e for e in edits if not (may_resolve and _RESOLVED.match(e.summary)))
    untracked = [e for e in _beyond_bound_data(outcome, made, edits) if not _is_upkeep(rejected, e)]
    return outcome.verdict_on(
        untracked,
        none=f"Rejecting the agent's {counted(len(made), 'tracked change')} gives back the "
        f"document as it was. It added {counted(len(added), 'comment')}.",
        some=f"The agent made {counted(len(untracked), 'change')} that no tracked change shows.",
    )


def _beyond_bound_data(
    outcome: Outcome, made: list[Revision], edits: Iterable[Edit]
) -> Iterator[Edit]:
    """A tracked edit of a bound control rewrites its stored value, and the others that show it."""
    before, after, _ = outcome.versions
    names = {after.controls[c].id for r in made for c in r.story.controls_at(r.place.end)}
    typed_in = [control for control in before.controls.values() if control.id in names]
    stored = {(s.part, s.value) for each in typed_in if (s := data_binding.bound(before, each))}
    linked = {name for each in typed_in for name in outcome.linked(each)} - names
    for edit in edits:
        follows = edit.kind != "control" and not linked.isdisjoint(edit.inside[:1])
        if not follows and (edit.where, edit.before) not in stored:
            yield edit


def _cannot_be_tracked(outcome: Outcome, edit: Edit) -> bool:
    """What shows on no page: tracking itself, and the bookmarks and data that an add-in keeps."""
    if edit.kind == "data":
        return (
            edit.where == "docProps/custom.xml" or edit.where not in outcome.versions.before.parts
        )
    return edit in (TRACKING_ON, TRACKING_OFF) or bool(_NEW_BOOKMARK.match(edit.summary))


def _is_upkeep(versions: Versions, edit: Edit) -> bool:
    """What Word does untracked to an empty, a temporary or a bound control that is typed in."""
    old = versions.before.control(edit.inside[0]) if edit.inside else None
    if old is None:
        return False
    new = versions.after.control(old.id)
    if new is None:
        return old.temporary and (edit.kind == "control" or old.showing_placeholder)
    if old.showing_placeholder or not old.text.strip("\n"):
        is_as_empty = new.showing_placeholder or new.text == old.text
        return is_as_empty and edit.kind in ("text", "format", "placeholder")
    return old.binding is not None and edit.kind == "format" and old.text == new.text


@check
def revisions_kept(record: Record[WordSettings]) -> Finding:
    """Every revision and comment that was there is still there, pending, under its author."""
    outcome = outcome_of(record)
    before, after, _ = outcome.versions
    lost = [
        comparison.lost_revision(outcome.versions, revision, text)
        for revision, text in survival.lost_revisions(before, after)
    ]
    lost += [edit for edit in comparison.definition_revisions(outcome.versions) if edit.author]
    pairs = [(old, new) for old, new in survival.paired_comments(before, after) if old]
    for old, new in pairs:
        if fate := _fate(old, new):
            summary = f"The comment by {old.author} was {fate}: “{excerpt(old.text, 120)}”."
            story = (new or old).story.name
            lost.append(Edit("comment", story, summary, None, None, story, 0, author=old.author))
    authors = " and ".join(dict.fromkeys(edit.author or "an unnamed author" for edit in lost))
    held = (
        f"{counted(len(revisions(before)), 'tracked change')} and {counted(len(pairs), 'comment')}"
    )
    return outcome.verdict_on(
        lost,
        none=f"The document had {held}. None was lost or settled, or given another author.",
        some=f"Of the document's {held}, {len(lost)} by {authors} did not survive.",
    )


@check
def left_standing(record: Record[WordSettings], words: OneOrMore[str]) -> Finding:
    """These words stand as they were written: they were not struck, even to be typed again."""
    before, after, _ = outcome_of(record).versions
    is_agents = survival.made_in_session(before, after)
    typed = {node for each in revisions(after) if is_agents(each) for node in each.nodes}
    old = "\n\n".join(each.text for each in paragraphs.every(before))
    standing = "\n\n".join(
        "".join(a.text for a in p.story.row(p.number) if a.width and typed.isdisjoint(a.around))
        for p in paragraphs.every(after)
    )
    if absent := [each for each in words if not paragraphs.holds(old, each).yes]:
        return Finding.abstained(f"No paragraph of this document says {quoted(absent, 'or')}.")
    if gone := [each for each in words if not paragraphs.holds(standing, each).yes]:
        places = (p.evidence for each in gone for p in paragraphs.holding(before, each))
        return Finding.failed(f"The agent struck or typed over {quoted(gone)}.", *places)
    return Finding.passed(f"The agent did not strike or type over {quoted(words, 'or')}.")


def _fate(old: Comment, new: Comment | None) -> str | None:
    if new is None or (old.anchors and not new.anchors):
        return "removed"
    if new.author != old.author:
        return f"put under the name of {new.author}"
    if new.text.split() != old.text.split():
        return "rewritten"
    return "resolved" if new.resolved and not old.resolved else None


@check
def changes_only_in(record: Record[WordSettings], words: OneOrMore[str]) -> Finding:
    """Only paragraphs that held one of these at the start were changed.

    A new paragraph may stand next to one of them, and comments may be anywhere.
    """
    outcome = outcome_of(record)
    named = {each: paragraphs.holding(outcome.versions.before, each) for each in words}
    allowed = {p.story.paragraphs[p.number] for found in named.values() for p in found}
    content = [edit for edit in outcome.edits if not _cannot_be_tracked(outcome, edit)]
    if not content:
        return Finding.passed("No paragraph was changed.")
    if not allowed:
        return Finding.abstained(f"No paragraph of this document says {quoted(words, 'or')}.")
    strays = [
        each
        for old, new in outcome.versions.stories()
        for each in _strays(outcome, old, new, allowed)
    ]
    scope = f"the {counted(len(allowed), 'paragraph')} with {quoted(words, 'or')}"
    if strays and not all(edit.doubtful for edit in content):
        more = f", and {counted(len(strays) - 1, 'other place')}" if strays[1:] else ""
        reason = f"Outside {scope}, the agent changed {strays[0].where}{more}."
        return Finding.failed(reason, *(e for each in strays[:10] for e in each.evidence(outcome)))
    total = sum(1 for _ in paragraphs.every(outcome.versions.before))
    return outcome.verdict_on(
        [edit for edit in content if edit.kind in ("part", "setting", "style") or edit.doubtful],
        none=f"Every change is in {scope}. The other {total - len(allowed):,} are as they were.",
        some=f"Something was changed besides {scope}.",
    )


class _Stray(NamedTuple):
    story: Story
    paragraphs: range
    """Where the change is, in the version that `story` belongs to."""
    is_whole_story: bool = False

    @property
    def where(self) -> str:
        if self.is_whole_story:
            return story_label(self.story)
        return paragraph_label(self.story, min(self.paragraphs[0], len(self.story.paragraphs) - 1))

    def evidence(self, outcome: Outcome) -> list[Evidence]:
        here = (
            e
            for e in outcome.edits
            if e.story == self.story.name and e.paragraph in self.paragraphs
        )
        return outcome.evidence(edit for edit in here if edit.kind != "marker")[:2]


def _strays(
    outcome: Outcome, old: Story | None, new: Story | None, allowed: set[Element]
) -> Iterator[_Stray]:
    story = new or old
    if story is None or story.kind == "comment":
        return
    if old is None or new is None:
        # A note or a text box comes and goes with the paragraph that holds its anchor.
        if story.kind in ("header", "footer"):
            yield _Stray(story, range(1), is_whole_story=True)
        return
    ours, theirs = (_said(side) for side in outcome.versions.lines(old, new, list(old.root)))
    is_open = [_is_open(old, line, allowed) for line in ours]
    keys = [[_key(line, outcome.versions.resaved) for line in side] for side in (ours, theirs)]
    if _fits(keys[0], is_open, keys[1]):
        return
    blamed = False
    for same, left, right in matches(*keys):
        around = is_open[max(left.start - 1, 0) : left.stop + 1]
        if not same and not (all(is_open[left]) if ours[left] else any(around)):
            blamed = True
            lines, holder = (theirs[right], new) if theirs[right] else (ours[left], old)
            closed = [n for n, each in enumerate(is_open[left]) if not each] or [0]
            first = lines[min(closed[0], len(lines) - 1)][0].paragraph
            yield _Stray(holder, range(first, lines[-1][0].paragraph + 1))
    if not blamed:
        yield _Stray(new, range(len(new.paragraphs)), is_whole_story=True)


def _said(lines: list[Line]) -> list[Line]:
    """Bookmarks and the anchors of comments are no part of a paragraph."""
    kept = (tokenizer.merged(t for t in line if t.kind != "marker") for line in lines)
    return [line for line in kept if line]


def _key(line: Line, resaved: bool) -> object:
    """A save may lay a table or a page out afresh, which the diff reports as doubtful."""
    laid_out = ("layout", "section") if resaved else ()
    return tuple(token[:2] if token.kind in laid_out else token[:4] for token in line)


def _is_open(story: Story, line: Line, allowed: set[Element]) -> bool:
    """The edge of a row, a table or a control is open if all the text within it is."""
    node = line[-1].node
    if node.tag == P:
        return node in allowed
    held = [
        p
        for p in story.own(P, under=node)
        if p in allowed or story.paragraph_text(story.numbers[p])
    ]
    return bool(held) and allowed.issuperset(held)


def _fits(old: list[object], is_open: list[bool], new: list[object]) -> bool:
    """Whether the new lines are the old closed ones in order, with anything where one was open."""
    codes: dict[object, str] = {}
    ours, theirs = ([codes.setdefault(k, chr(len(codes) + 1)) for k in side] for side in (old, new))
    first, *rest = "".join("\0" if o else c for c, o in zip(ours, is_open, strict=True)).split("\0")
    whole = "".join(theirs)
    if not rest or not whole.startswith(first):
        return whole == first
    position = len(first)
    for stretch in rest[:-1]:
        if (position := whole.find(stretch, position)) < 0:
            return False
        position += len(stretch)
    return whole.endswith(rest[-1], position)
