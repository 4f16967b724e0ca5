"""The document as a redline, with its controls, their locks and the user's cursor."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Literal

from mootbox.kit import Grade, Html, excerpt, h
from mootbox_legal.docx import xml
from mootbox_legal.docx.xml import W
from mootbox_word.checks import placement
from mootbox_word.checks.outcome import CURSOR_ANCHOR, Outcome, anchor_of
from mootbox_word.diff import alignment, survival, tokenizer
from mootbox_word.diff.edit import OTHER_CHANGES, anchor_at
from mootbox_word.diff.parts import PROTECTION_NAMES
from mootbox_word.diff.phrases import author_of, lock_in_words, story_label
from mootbox_word.diff.tokenizer import Token
from mootbox_word.model import targets
from mootbox_word.model.comments import Comment
from mootbox_word.model.control import Control, setting_value
from mootbox_word.model.revisions import revisions
from mootbox_word.model.story import Point, Story
from mootbox_word.model.targets import Place

Fate = Literal["kept", "added", "removed", "restyled"]

CSS = """
.word-facts { color: var(--muted); font-size: 13px; margin: 0 0 .75rem; }
.word-page { background: var(--page); border: 1px solid var(--line); border-radius: 4px;
  font: 15px/1.7 var(--serif); margin: 0;
  overflow-wrap: anywhere; padding: 1rem clamp(1rem, 3vw, 2rem); }
.word-page + .word-page { margin-top: .75rem; }
.word-story { color: var(--muted); font: 600 11px var(--sans); letter-spacing: .06em;
  margin-bottom: .6rem; text-transform: uppercase; }
.word-p { margin: 0 -.4rem .25em; min-height: 1.4em; padding: .2em .4rem; tab-size: 5;
  white-space: pre-wrap; }
.word-heading, .word-b { font-weight: 700; } .word-i { font-style: italic; }
.word-centre { text-align: center; }
.word-changed { box-shadow: -.35rem 0 0 var(--page), calc(-.35rem - 3px) 0 0 var(--accent); }
.word ins { background: var(--pass-soft); color: var(--pass); text-decoration: underline; }
.word del { background: var(--fail-soft); color: var(--fail); text-decoration: line-through; }
.word-tracked-in { text-decoration: underline dotted; }
.word-tracked-out { color: var(--muted); text-decoration: line-through dotted; }
.word-restyled { outline: 1px dashed var(--undecided); }
.word-untracked { outline: 1px solid var(--fail); } .word-hidden { opacity: .5; }
.word-number { display: inline-block; margin-right: .6em; min-width: 1.6em; }
.word-comment { border-left: 3px solid var(--line); display: block; font: 13px/1.5 var(--sans);
  margin: .3rem 0 .2rem 2rem; padding-left: .6rem; }
.word-selected { background: var(--accent-soft); }
.word-control { border: 1px solid var(--muted); border-radius: 3px; padding: 1px 3px;
  -webkit-box-decoration-break: clone; box-decoration-break: clone; }
div.word-control { margin: 0 0 .6em; padding: .3rem .5rem; }
.word-locked { border-color: var(--undecided); }
.word-tag, .word-cursor { border-radius: 3px; font: 600 10.5px var(--sans);
  display: inline-block; margin-right: 4px; padding: 1px 5px; vertical-align: 1px; }
.word-tag { background: var(--panel); color: var(--muted); }
.word-locked > .word-tag { background: var(--undecided-soft); color: var(--undecided); }
.word-cursor { background: var(--accent); color: var(--page); white-space: nowrap; }
.word-table { border-collapse: collapse; display: table; margin: 0 0 .8em; table-layout: fixed;
  width: 100%; }
.word-row { display: table-row; }
.word-table > .word-control { display: table-row-group; }
.word-table > .word-control > .word-tag { display: table-row; }
.word-row > .word-control { display: table-cell; }
.word-control > .word-cell { border: 0; display: block; padding: 0; }
.word-cell { border: 1px solid var(--line); display: table-cell; padding: .3rem .5rem 0; }
.word-fold { color: var(--muted); font: 12px var(--sans); margin: .5rem 0 .8rem; }
summary.word-fold { cursor: pointer; }
"""

_CONTEXT = 3  # Blocks shown on each side of a change or the cursor.
_MAX_FOLDED = 100  # A longer unchanged stretch is counted, not carried in the report.


def cursor_in_words(place: Place) -> str:
    """Where a person must click to have this selection."""
    story, number = place.story, place.start.paragraph
    text = story.paragraph_text(number)
    where = f"the paragraph of {story_label(story)} that reads “{excerpt(text, 100)}”"
    if not text:
        previous = excerpt(story.paragraph_text(number - 1), 100) if number else ""
        where = f"the blank paragraph of {story_label(story)} "
        where += f"after “{previous}”" if previous else f"that is number {number + 1}"
    if around := place.controls_around():
        name = setting_value(around[0], W + "alias") or setting_value(around[0], W + "tag")
        where = f"the content control “{name}”, in {where}"
    if not place.is_empty:
        return f"Select “{excerpt(place.text, 200)}” in {where}."
    earlier = text[: targets.offset_of(story, place.start)][-40:]
    return f"Put the cursor in {where}" + (f", just after “{earlier}”." if earlier else ".")


@dataclass(frozen=True)
class _Drawing:
    """Sessions with the same settings, states and evidence look alike, whatever was said."""

    key: tuple[str, ...]
    cited: frozenset[str]
    """The anchors of the verdicts' evidence. What they name is drawn, changed or not."""
    outcome: Outcome = field(compare=False)


def redline(outcome: Outcome, grades: Sequence[Grade]) -> Html:
    parts = outcome.record.settings, outcome.record.before, outcome.record.after
    cited = frozenset(item.anchor for grade in grades for item in grade.evidence if item.anchor)
    return _draw(_Drawing(tuple(part.model_dump_json() for part in parts), cited, outcome))


@lru_cache(maxsize=16)  # Most of a run's sessions leave the document as it was.
def _draw(drawing: _Drawing) -> Html:
    outcome = drawing.outcome
    before = outcome.versions.before
    facts = (
        f"{outcome.record.settings.document.name} · {PROTECTION_NAMES[before.protection]} · "
        f"change tracking {'on' if before.tracking else 'off'}. {outcome.situation()} "
    )
    legend = (
        ["The agent's edits are ", h("ins", "underlined"), " or ", h("del", "struck out"), "."]
        if outcome.edits
        else ["Nothing was changed."]
    )
    if _is_redline(outcome):
        legend += [" Dotted lines are others' pending changes. An edit that was not tracked is "]
        legend += [h("span", "boxed", class_="word-untracked"), "."]
    others = [
        edit.summary
        for edit in outcome.edits
        if (edit.kind != "text" and "comment's anchor" not in edit.summary) or edit.author
    ]
    listed = h("ul", (h("li", summary) for summary in others[:50]), data_anchor=OTHER_CHANGES)
    shown = {edit.story for edit in outcome.edits}
    shown |= {
        anchor.rpartition("-")[0] for anchor in drawing.cited if not anchor.startswith("comment")
    }
    shown |= {c.story.name for c in before.controls.values() if anchor_of(c) in drawing.cited}
    pages = [
        _Page(drawing, old, new).render()
        for old, new in outcome.versions.stories()
        if old in (before.body, outcome.cursor.story)
        or any(s and s.name in shown for s in (old, new))
        if (old, new and new.kind) != (None, "comment")  # A new comment is beside its paragraph.
    ]
    lead = h("p", facts, legend, class_="word-facts")
    return h("div", lead, listed if others else None, pages, class_="word")


def _is_redline(outcome: Outcome) -> bool:
    return any(side.tracking or revisions(side) for side in outcome.versions[:2])


@dataclass
class _Box:
    """An element that is still being filled."""

    tag: str
    classes: str
    anchor: str | None = None
    children: list[Html] = field(default_factory=list)

    def close(self) -> Html:
        return h(self.tag, self.children, class_=self.classes or None, data_anchor=self.anchor)


class _Page:
    def __init__(self, drawing: _Drawing, old: Story | None, new: Story | None) -> None:
        outcome, story = drawing.outcome, new or old
        assert story is not None
        self._outcome, self._old, self._new, self._story = outcome, old, new, story
        self._cited = drawing.cited
        self._cursor = outcome.cursor if old is outcome.cursor.story else None
        self._caret_is_due = self._cursor is not None
        self._redlining = _is_redline(outcome)
        self._blocks: list[_Box] = []
        self._line = [_Box("div", "word-p")]
        self._anchors: set[str] = set()
        self._top: list[tuple[Html, bool]] = []
        self._is_notable = False
        self._comments: dict[tuple[Story | None, int], list[Comment]] = {}
        self._new_comments: set[str] = set()
        for was, now in survival.paired_comments(*outcome.versions[:2]):
            if now and (place := now.place):
                self._comments.setdefault((place.story, place.end.paragraph), []).append(now)
                self._new_comments |= set() if was else {now.id}

    def render(self) -> Html:
        for fate, token, original in self._tokens():
            self._add(fate, token, original)
        while self._blocks:
            self._emit(self._blocks.pop().close())
        title = h("div", story_label(self._story).removeprefix("the "), class_="word-story")
        return h("section", title, self._folded(), class_="word-page")

    def _tokens(self) -> Iterator[tuple[Fate, Token, Token | None]]:
        """Each token to show, with what it was in the original."""
        everything = list(self._old.root) if self._old else []
        for piece in alignment.pieces(
            *self._outcome.versions.lines(self._old, self._new, everything)
        ):
            old = piece.old if piece.same else tokenizer.merged(piece.old)
            old = placement.split_at(old, self._cursor) if self._cursor else old
            if piece.same:
                for was, now in zip(*alignment.paired(old, piece.new), strict=True):
                    if now.deleted and not was.deleted:
                        yield "removed", now if now.kind == "text" else was, was
                    else:
                        yield "kept" if was[2:4] == now[2:4] else "restyled", now, was
            else:
                yield from (("removed", token, token) for token in old)
                yield from (("added", token, None) for token in tokenizer.merged(piece.new))

    def _add(self, fate: Fate, token: Token, original: Token | None) -> None:
        cursor, selected = self._cursor, False
        if cursor and original and original.slot >= 0:
            point = Point(original.paragraph, original.slot)
            selected = cursor.start <= point < cursor.end
            if self._caret_is_due and point >= cursor.start:
                caret = h("span", "▸ cursor", class_="word-cursor", data_anchor=CURSOR_ANCHOR)
                self._line[-1].children.append(caret)
                self._caret_is_due, self._is_notable = False, True
        if fate != "kept":
            self._is_notable = True
            self._anchors.add(anchor_at(self._story.name, token.paragraph))
        if token.kind == "paragraph":
            self._end_paragraph(fate, token)
        elif token.kind in ("open", "close", "layout"):
            self._structure(fate, token)
        elif token.kind == "text":
            self._line[-1].children.append(
                _text(fate, token, selected=selected, redlining=self._redlining)
            )
        elif token.slot >= 0 and (token.kind == "object" or token.node.tag in _RANGE_MARKS):
            label = _RANGE_MARKS.get(token.node.tag, token.text)
            self._line[-1].children.append(h(_TAGS[fate], label, class_="word-tag"))

    def _structure(self, fate: Fate, token: Token) -> None:
        if fate == "removed":  # The page has the shape of the document as it is now.
            return
        stack = self._line if token.slot >= 0 else self._blocks
        if token.kind == "open":
            stack.append(_control_box(self._outcome.versions.after.controls[token.node]))
            self._is_notable |= stack[-1].anchor in self._cited
        elif token.text:
            stack.append(_Box("div", f"word-{token.text.split()[0]}"))
        elif stack is self._line and len(stack) > 1:
            closed = stack.pop().close()
            stack[-1].children.append(closed)
        elif stack is self._blocks and stack:
            self._emit(stack.pop().close())

    def _end_paragraph(self, fate: Fate, token: Token) -> None:
        if fate in ("added", "removed"):
            self._line[-1].children.append(h(_TAGS[fate], "¶"))
        if len(self._line) > 1:
            return
        paragraph = self._line.pop()
        properties = xml.child(token.node, xml.PPR)
        style = (xml.value(properties, W + "pStyle") or "").lower()
        if style.startswith(("heading", "title")):
            paragraph.classes += " word-heading"
        if style == "title" or xml.value(properties, W + "jc") == "center":
            paragraph.classes += " word-centre"
        before, after, _ = self._outcome.versions
        document, story = (before, self._old) if fate == "removed" else (after, self._new)
        labels = document.list_labels(story) if story else {}
        if label := labels.get(token.paragraph):
            paragraph.children.insert(0, h("span", label, class_="word-number"))
        paragraph.children += self._margin(token, story)
        if self._anchors:
            paragraph.classes += " word-changed"
        if (own := anchor_at(self._story.name, token.paragraph)) in self._cited:
            self._anchors.add(own)
            self._is_notable = True
        paragraph.anchor = " ".join(sorted(self._anchors)) or None
        self._line, self._anchors = [_Box("div", "word-p")], set()
        self._emit(paragraph.close())

    def _margin(self, token: Token, story: Story | None) -> Iterator[Html]:
        """The comments that end in a paragraph, with their replies."""
        for comment in self._comments.get((story, token.paragraph), []):
            is_new = comment.id in self._new_comments
            self._is_notable |= is_new or anchor_at(comment.id) in self._cited
            who = comment.author + (", resolved" if comment.resolved else "")
            said = h("ins", comment.text) if is_new else comment.text
            yield h(
                "span",
                h("b", f"{who}: "),
                said,
                class_="word-comment",
                data_anchor=anchor_at(comment.id),
            )

    def _emit(self, block: Html) -> None:
        if self._blocks:
            self._blocks[-1].children.append(block)
        else:
            self._top.append((block, self._is_notable))
            self._is_notable = False

    def _folded(self) -> Iterator[Html]:
        notable = [number for number, (_, is_notable) in enumerate(self._top) if is_notable] or [0]
        shown = {n + step for n in notable for step in range(-_CONTEXT, _CONTEXT + 1)}
        for is_shown, group in groupby(enumerate(self._top), lambda each: each[0] in shown):
            blocks = [block for _, (block, _) in group]
            label = f"{len(blocks):,} unchanged paragraphs and tables"
            if is_shown or len(blocks) <= _CONTEXT:
                yield from blocks
            elif len(blocks) > _MAX_FOLDED:
                yield h("div", f"… {label} …", class_="word-fold")
            else:
                yield h("details", h("summary", label, class_="word-fold"), blocks)


_TAGS: dict[Fate, str] = {"kept": "span", "restyled": "span", "added": "ins", "removed": "del"}
_RANGE_MARKS = {
    xml.PERM_START: "[ editable range",
    xml.PERM_END: "editable range ]",
}


def _control_box(control: Control) -> _Box:
    label = control.title or control.tag or f"{control.type} control"
    if control.cannot_edit or control.cannot_delete:
        label += f" · {lock_in_words(control)}"
    classes = "word-control word-locked" if control.read_only else "word-control"
    tag = "span" if control.level == "run" else "div"
    return _Box(tag, classes, anchor_of(control), [h("span", label, class_="word-tag")])


def _text(fate: Fate, token: Token, *, selected: bool, redlining: bool) -> Html:
    looks = {
        "word-b": "<b>" in token.style,
        "word-i": "<i>" in token.style,
        "word-selected": selected,
        "word-restyled": fate == "restyled",
        "word-tracked-in": fate != "added" and "insertion" in token.state,
        "word-tracked-out": token.deleted and fate != "removed",
        "word-untracked": redlining
        and (not token.state if fate == "added" else fate == "removed" and not token.deleted),
        "word-hidden": "<vanish>" in token.style,
    }
    classes = " ".join(name for name, applies in looks.items() if applies)
    text = token.text.replace("\v", "\n")
    if not classes and fate == "kept":
        return Html.escape(text)
    authors = ", ".join(dict.fromkeys(map(author_of, token.revisions.values())))
    title = f"Tracked by {authors}" if authors else None
    return h(_TAGS[fate], text, class_=classes or None, title=title)
