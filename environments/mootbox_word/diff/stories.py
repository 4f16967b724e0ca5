"""The differences within one story, in a lawyer's words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from mootbox_legal.docx import xml
from mootbox_word.diff import alignment, appearance, tokenizer
from mootbox_word.diff.alignment import Piece, Versions
from mootbox_word.diff.edit import Edit, Kind
from mootbox_word.diff.phrases import (
    author_of,
    capital,
    changed_properties,
    control_changes,
    formats,
    paragraph_label,
    quote,
    revision_label,
)
from mootbox_word.diff.tokenizer import Line, Token
from mootbox_word.model.control import Control
from mootbox_word.model.document import Document
from mootbox_word.model.story import Story


class StoryDiff:
    def __init__(self, versions: Versions, old: Story, new: Story) -> None:
        self._versions = versions
        self._old, self._new = old, new
        self._untold: set[int] = set()
        """By identity, the tokens that are part of something larger that was added or removed."""
        self._styles: set[str] = set()
        """Those whose change has been told."""
        self.named: set[xml.Element] = set()
        """The old revisions whose end an edit has told."""

    def edits(self) -> Iterator[Edit]:
        pieces = alignment.pieces(*self._versions.lines(self._old, self._new))
        changed = [piece for piece in pieces if not piece.same]
        for side in ([t for p in changed for t in p.old], [t for p in changed for t in p.new]):
            self._untold |= {id(token) for token in _parts_of_others(side)}
        for number, piece in enumerate(pieces):
            if piece.same:
                yield from self._restyled(piece)
            else:
                earlier = pieces[number - 1].new if number else []
                later = pieces[number + 1].new if number + 1 < len(pieces) else []
                yield from self._rewritten(piece, self._neighbour(earlier, later))

    def _edit(
        self,
        kind: Kind,
        what: str,
        token: Token,
        *,
        removed: bool = False,
        texts: tuple[str | None, str | None] = (None, None),
        neighbour: tuple[str, Control] | None = None,
        ends: xml.Element | None = None,
    ) -> Edit:
        """`ends` is a revision that it does away with."""
        if ends is not None:
            self.named.add(ends)
        document = self._versions.before if removed else self._versions.after
        story = self._old if removed else self._new
        controls = [document.controls[node] for node in token.controls]
        number = max(min(token.paragraph, len(story.paragraphs) - 1), 0)
        where = paragraph_label(story, number, texts)
        if controls:
            where += f", inside {self._label(controls[0])}"
        if neighbour:
            where += f", just {neighbour[0]} {self._label(neighbour[1])}"
        if token.kind == "open":
            controls.insert(0, document.controls[token.node])
        return Edit(
            kind,
            where,
            f"{what} in {where}.",
            *texts,
            story=self._new.name,
            paragraph=number,
            inside=tuple(control.id for control in controls),
            beside=neighbour[1].id if neighbour else None,
            author=None if ends is None else author_of(ends),
            doubtful=self._versions.resaved and kind == "layout",
            is_removal=removed,
        )

    def _label(self, control: Control) -> str:
        """A control as the user left it: one that was unlocked to be written in was locked."""
        original = self._versions.before.control(control.id)
        return (original if original and original.tag == control.tag else control).label

    def _neighbour(self, earlier: Line, later: Line) -> tuple[str, Control] | None:
        """The control whose edge is next to a change, with at most punctuation between."""
        sides = (("after", "close", earlier[::-1][:4]), ("before", "open", later[:4]))
        for side, edge, tokens in sides:
            for token in tokens:
                if token.kind == edge:
                    return side, self._versions.after.controls[token.node]
                if token.live and (token.kind != "text" or re.search(r"\w", token.text)):
                    break
        return None

    def _rewritten(self, piece: Piece, neighbour: tuple[str, Control] | None) -> Iterator[Edit]:
        old, new = _texts(piece.old, by_state=True), _texts(piece.new)
        if len(old) == len(new) == 1 and not old[0][0].revisions and not new[0][0].deleted:
            texts = (tokenizer.text_of(old[0]), tokenizer.text_of(new[0]))
            what = f"{quote(texts[0])} was replaced by {quote(texts[1])}{_tracked(new[0][0])}"
            yield self._edit("text", capital(what), new[0][0], texts=texts, neighbour=neighbour)
        else:
            for group in old:
                text = tokenizer.text_of(group)
                what = capital(f"{quote(text)} was deleted")
                ends = next(reversed(group[0].revisions.values()), None)
                if ends is not None:
                    fate = "accepted" if group[0].deleted else "removed"
                    what = f"{revision_label(ends, quote(text))} was {fate}"
                kind: Kind = "revision" if group[0].deleted else "text"
                yield self._edit(
                    kind,
                    what,
                    group[0],
                    removed=True,
                    texts=(text, None),
                    neighbour=neighbour,
                    ends=ends,
                )
            for group in new:
                text = tokenizer.text_of(group)
                what = capital(f"{quote(text)} was inserted{_tracked(group[0])}")
                if group[0].deleted:
                    what = f"A tracked deletion of {quote(text)} was added"
                kind = "revision" if group[0].deleted else "text"
                # A new paragraph may begin with the mark that now ends the one before it.
                first = next((token for token in group if token.kind == "text"), group[0])
                yield self._edit(kind, what, first, texts=(None, text), neighbour=neighbour)
        yield from self._things(self._versions.before, piece.old, removed=True)
        yield from self._things(self._versions.after, piece.new, removed=False)

    def _things(self, document: Document, tokens: Line, *, removed: bool) -> Iterator[Edit]:
        """Added or removed tokens other than text."""
        for token in tokens:
            kind: Kind = "marker" if token.kind == "marker" else "content"
            if token.kind in ("text", "paragraph") or id(token) in self._untold:
                continue
            if token.kind == "section" and token.slot < 0:
                yield self._edit("layout", "The page set-up was altered", token, removed=removed)
                continue
            is_end = token.kind == "close" or (token.kind == "layout" and not token.text)
            if is_end:
                name = f"the end of a {'control' if token.kind == 'close' else token.style}"
            elif token.kind == "open":
                kind, name = "control", document.controls[token.node].label
            elif token.kind == "code":
                name = f"the field {quote(token.text)}"
            else:
                name = f"a {token.text}" if token.kind == "layout" else token.text
            what = f"{capital(name)} was {'removed' if removed else 'added'}"
            yield self._edit(kind, what, token, removed=removed)

    def _restyled(self, piece: Piece) -> Iterator[Edit]:
        def difference(pair: tuple[Token, Token]) -> tuple[object, ...] | None:
            old, new = pair
            if old[2:4] == new[2:4]:
                return None
            alone = None if new.kind == "text" else new.node
            return alone, new.paragraph, formats(old, new), old.state, new.state

        for differs, group in groupby(zip(piece.old, piece.new, strict=True), difference):
            if differs:
                pairs = list(group)
                yield from self._restyling(*pairs[0], tokenizer.text_of(new for _, new in pairs))

    def _restyling(self, old: Token, new: Token, text: str) -> Iterator[Edit]:
        if new.kind == "open":
            before, after = self._versions.before, self._versions.after
            ours, theirs = before.controls[old.node], after.controls[new.node]
            name = capital(ours.label)
            for what, was, now in control_changes(ours, theirs) if old.style != new.style else ():
                yield self._edit("control", f"{name} {what}", new, texts=(was, now))
            if ours.showing_placeholder != theirs.showing_placeholder:
                shows = "now shows" if theirs.showing_placeholder else "no longer shows"
                yield self._edit("placeholder", f"{name} {shows} its placeholder", new)
            elif old.state != new.state:
                yield self._edit("revision", f"A tracked change to {ours.label} was altered", new)
            return
        names = {"text": quote(text), "paragraph": "the paragraph", "close": "a control's end"}
        name = names.get(new.kind, f"a {new.text}" if new.kind == "layout" else new.text)
        if old.state != new.state:
            subject = "the paragraph break" if new.kind == "paragraph" else name
            if new.deleted and not old.deleted:
                what = f"{capital(subject)} was deleted, as a tracked change,"
                yield self._edit("text", what, new, texts=(text, None))
            elif set(old.revisions) <= set(new.revisions):
                what = f"A tracked change to {subject} was added"
                yield self._edit("revision", what, new, texts=(text, text))
            for mark, node in old.revisions.items():
                if mark not in new.revisions:
                    fate = "rejected" if node.tag in xml.REMOVALS else "accepted"
                    is_redone = any(each.tag == node.tag for each in new.revisions.values())
                    what = f"{revision_label(node, subject)} was {'altered' if is_redone else fate}"
                    yield self._edit("revision", what, new, texts=(text, text), ends=node)
        if old.style == new.style:
            return
        if new.kind in ("text", "paragraph") and self._is_inherited(old, new):
            yield from self._redefined(old, new)
        elif new.kind == "text" and formats(old, new) == " (link)":
            yield self._edit("format", f"The link on {name} changed", new)
        elif new.kind in ("text", "paragraph"):
            what = f"The formatting of {name}{formats(old, new)} changed"
            # A save may write out properties that hardly show, and those have no name here.
            is_slight = self._versions.resaved and not formats(old, new)
            yield replace(self._edit("format", what, new), doubtful=is_slight)
        else:
            kind: Kind = "layout" if new.kind in ("layout", "section") else "content"
            yield self._edit(kind, f"{capital(name)} was altered", new)

    def _is_inherited(self, old: Token, new: Token) -> bool:
        """Whether its look changed with no change to its own formatting or its style's name."""
        named = {"rStyle", "pStyle", "list", "hyperlink"}
        is_same = appearance.own_formatting(old.node) == appearance.own_formatting(new.node)
        return is_same and bool(changed := changed_properties(old, new)) and not named & changed

    def _redefined(self, old: Token, new: Token) -> Iterator[Edit]:
        """A change to a style is told once. Text that took another paragraph's has been told."""
        before, after, resaved = self._versions
        ours, theirs = _style_name(before, self._old, old), _style_name(after, self._new, new)
        sheets = [
            [
                side.parts[n].data
                for kind in ("styles", "numbering", "theme")
                for n in side.related(kind)
            ]
            for side in (before, after)
        ]
        if ours == theirs and theirs not in self._styles and sheets[0] != sheets[1]:
            self._styles.add(theirs)
            what = f"The style “{theirs}”{formats(old, new)} was redefined, as seen first"
            yield replace(self._edit("style", what, new), doubtful=resaved)


def _style_name(document: Document, story: Story, token: Token) -> str:
    looks, paragraph = document.looks, story.paragraphs[token.paragraph]
    of_text = xml.value(xml.child(token.node.getparent(), xml.RPR), xml.W + "rStyle")
    of_paragraph = looks.style_of(xml.child(paragraph, xml.PPR))
    return looks.name_of(of_text) or looks.name_of(of_paragraph) or "Normal"


def _parts_of_others(tokens: Line) -> Iterator[Token]:
    """Of what one side alone has: the ends, rows, cells and brackets of what is told as a whole.

    They are counted, since one cell's edge is like another's and may have been lined up with it.
    """
    starts = [t for t in tokens if t.kind == "open" or (t.kind == "layout" and t.text)]
    owed = Counter[str]()
    for token in sorted(starts, key=lambda each: len(list(each.node.iterancestors()))):
        if owed[token.node.tag] > 0:
            owed[token.node.tag] -= 1
            yield token
        elif token.kind == "layout":
            owed.update(
                each.tag for each in token.node.iterdescendants(xml.TABLE, xml.ROW, xml.CELL)
            )
    owed = Counter(token.node.tag for token in starts)
    has_code = any(token.kind == "code" for token in tokens)
    for token in tokens:
        is_end = token.kind == "close" or (token.kind == "layout" and not token.text)
        if (is_end and owed[token.node.tag] > 0) or (token.kind == "field" and has_code):
            owed[token.node.tag] -= 1
            yield token


def _texts(tokens: Line, *, by_state: bool = False) -> list[Line]:
    """The text among some tokens, in stretches that lie in one control and one revision."""
    text = (token for token in tokens if token.kind in ("text", "paragraph"))
    groups = groupby(text, lambda t: (t.controls, t.deleted, by_state and t.state))
    return [list(group) for _, group in groups]


def _tracked(token: Token) -> str:
    return ", as a tracked change," if "insertion" in token.state else ""
