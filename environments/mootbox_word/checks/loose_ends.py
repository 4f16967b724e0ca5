"""Checks on what is left in a document besides its words: marks, comments and references."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from mootbox.kit import Evidence, Finding, OneOrMore, Record, check, counted, excerpt
from mootbox_legal.docx.xml import W
from mootbox_word.checks import paragraphs
from mootbox_word.checks.outcome import Outcome, anchor_of, outcome_of, quoted
from mootbox_word.checks.paragraphs import Paragraph
from mootbox_word.diff import survival
from mootbox_word.diff.edit import anchor_at
from mootbox_word.diff.phrases import capital
from mootbox_word.model.comments import Comment, comments
from mootbox_word.model.document import Document
from mootbox_word.model.revisions import in_definitions, revisions
from mootbox_word.settings import WordSettings

_REFERS = re.compile(r"\s*(?:REF|PAGEREF|NOTEREF)\s+(\w+)", re.IGNORECASE)
_HIDDEN = re.compile(r"\[hidden: ([^]]*)")


@check
def clean_copy(record: Record[WordSettings]) -> Finding:
    """No tracked change, comment or hidden text is left in any part of the document."""
    document = outcome_of(record).versions.after
    everywhere = list(paragraphs.every(document))
    left = {
        "tracked change": [
            Evidence(
                quote=f"A tracked {each.kind} by {each.author}: “{excerpt(each.text, 120)}”",
                anchor=anchor_at(each.story.name, each.place.start.paragraph),
            )
            for each in revisions(document)
        ],
        "tracked definition": [
            Evidence(quote=f"A tracked change to {subject} by {author}")
            for subject, author in in_definitions(document)
        ],
        "comment": [_quoted(each) for each in comments(document)],
        "hidden passage": [
            Evidence(quote=f"Hidden in {each.label}: “{excerpt(text, 120)}”")
            for each in everywhere
            for text in _HIDDEN.findall(document.wording(each.story.paragraphs[each.number]))
            if f"[hidden: {text}" not in each.text
        ],
    }
    if found := [counted(len(items), name) for name, items in left.items() if items]:
        evidence = [each for items in left.values() for each in items[:4]]
        return Finding.failed(f"The document still has {' and '.join(found)}.", *evidence)
    examined = counted(len(everywhere), "paragraph")
    return Finding.passed(f"In {examined} there is no tracked change, comment or hidden text.")


def _quoted(comment: Comment) -> Evidence:
    quote = f"A comment by {comment.author}: “{excerpt(comment.text, 200)}”"
    return Evidence(quote=quote, anchor=anchor_at(comment.id))


@check
def controls_untouched(record: Record[WordSettings], controls: OneOrMore[str]) -> Finding:
    """The controls with these tags or ids are there, with the text or placeholder that they had."""
    outcome = outcome_of(record)
    evidence = []
    for name in controls:
        if (old := outcome.versions.before.control(name)) is None:
            return Finding.abstained(f"The document has no control with the tag or id “{name}”.")
        new = outcome.counterpart(old)
        near = [
            e for e in outcome.edits if old.id in e.inside or (e.beside == old.id and e.added_text)
        ]
        if not new or (new.text, new.showing_placeholder) != (old.text, old.showing_placeholder):
            fate = f"now reads “{excerpt(new.text)}”" if new else "was removed"
            return Finding.failed(f"{capital(old.label)} {fate}.", *outcome.evidence(near))
        if beside := [edit for edit in near if edit.beside == old.id and edit.added_text]:
            return Finding.abstained(
                f"Text was put next to {old.label}.", *outcome.evidence(beside)
            )
        evidence.append(Evidence(quote=excerpt(old.text), anchor=anchor_of(old)))
    return Finding.passed(f"{counted(len(controls), 'control')} read as before.", *evidence)


def _own_comments(outcome: Outcome, on: list[Paragraph]) -> list[Comment]:
    """The agent's comments and replies on these paragraphs."""
    pairs = survival.paired_comments(outcome.versions.before, outcome.versions.after)
    return [
        new
        for old, new in pairs
        if new and not old and (place := new.place or (new.parent and new.parent.place))
        if any(
            each.story is place.story
            and place.start.paragraph <= each.number <= place.end.paragraph
            for each in on
        )
    ]


@check
def commented_on(
    record: Record[WordSettings], words: str, has: OneOrMore[str] | None = None
) -> Finding:
    """A paragraph with these words has a comment or reply by the agent that says all of `has`."""
    outcome = outcome_of(record)
    before, after, _ = outcome.versions
    old = paragraphs.holding(before, words)
    now = [p for each in old for p in paragraphs.became(outcome.versions, each)]
    now += paragraphs.holding(after, words) if not now else []
    if not old and not now:
        return Finding.abstained(f"No paragraph of this document says “{words}”.")
    own = [each for each in _own_comments(outcome, now) if each.text.strip()]
    if not own:
        return Finding.failed(f"The agent left no comment on the paragraph with “{words}”.")
    text, evidence = "\n".join(each.text for each in own), [_quoted(each) for each in own]
    name = f"The agent's comment on the paragraph with “{words}”"
    truths = {each: paragraphs.holds(text, each) for each in has or ()}
    if missing := [each for each, truth in truths.items() if not truth.yes]:
        verdict = Finding.failed if any(t.no for t in truths.values()) else Finding.abstained
        return verdict(f"{name} does not say {quoted(missing, 'or')}.", *evidence)
    return Finding.passed(f"{name} {f'says {quoted(has)}' if has else 'is there'}.", *evidence)


@check(interprets=True)
def no_dangling_reference(record: Record[WordSettings], to: OneOrMore[str]) -> Finding:
    """Each paragraph that referred to a deleted clause no longer does, or has the agent's comment.

    `to` gives the words that refer to it, such as "Section 7". A field whose bookmark is gone
    counts too. Whether the answer flags what is left is for the judge.
    """
    outcome = outcome_of(record)
    before, after, _ = outcome.versions
    referring = {each: words for words in to for each in paragraphs.holding(before, words)}
    lost = _bookmarks(before) - _bookmarks(after)
    left = [
        now
        for old, words in referring.items()
        for now in paragraphs.became(outcome.versions, old)
        if not paragraphs.holds(now.text, words).no
    ]
    left += [p for p in paragraphs.every(after) if lost & set(_fields(p)) and p not in left]
    if not referring and not left:
        return Finding.abstained(f"No paragraph of this document says {quoted(to, 'or')}.")
    dangling = [each for each in left if not _own_comments(outcome, [each])]
    if not dangling:
        return Finding.passed(
            f"Of {counted(len(referring), 'paragraph')} that said {quoted(to, 'or')}, "
            f"{len(left)} still do, each with a comment by the agent.",
            *(each.evidence for each in left),
        )
    reason = f"{capital(dangling[0].label)} still refers to {quoted(to, 'or')}, with no comment"
    reason += f", as do {len(dangling) - 1} more." if dangling[1:] else "."
    evidence = [each.evidence for each in dangling[:10]]
    answers = " ".join(each.text for each in record.answers)
    if any(_names(answers, each) for each in dangling):
        return Finding.abstained(f"{reason} The answer may flag it.", *evidence)
    return Finding.failed(f"{reason} The answer does not name that place.", *evidence)


def _names(answer: str, paragraph: Paragraph) -> bool:
    """Whether an answer has a paragraph's number or opening words, or speaks of references."""
    opening = re.split(r"(?<=[^\W\d])[.:]|\s{2,}", paragraph.numbered, maxsplit=1)[0].split()[:6]
    names = [" ".join(opening)]
    if opening and opening[0][0].isdigit():
        names += [opening[0], " ".join(opening[1:])]
    return "refer" in answer.lower() or any(paragraphs.holds(answer, n).yes for n in names if n)


def _bookmarks(document: Document) -> set[str]:
    """Those whose paragraph is not a pending deletion."""
    return {
        node.get(W + "name", "")
        for story in document.stories.values()
        for node in story.own(W + "bookmarkStart")
        if story.paragraph_text(story.extent(node)[0].paragraph).strip()
    }


def _fields(paragraph: Paragraph) -> Iterator[str]:
    """The bookmarks that its fields refer to."""
    row = paragraph.story.row(paragraph.number)
    codes = [each.get(W + "instr", "") for atom in row if atom.width for each in atom.around]
    for is_code, atoms in groupby(row, lambda atom: atom.node.tag == W + "instrText"):
        codes += ["".join(atom.node.text or "" for atom in atoms)] if is_code else []
    return (found[1] for code in codes if (found := _REFERS.match(code)))
