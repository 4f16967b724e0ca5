"""A saved session's two documents, as the checks and the view need them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from mootbox.kit import Evidence, Finding, Record, State, counted, excerpt, listed
from mootbox_word.checks import placement
from mootbox_word.checks.placement import NewText
from mootbox_word.diff import comparison
from mootbox_word.diff.alignment import Versions
from mootbox_word.diff.edit import Edit
from mootbox_word.diff.parts import TRACKING_ON
from mootbox_word.model import data_binding, protection
from mootbox_word.model.control import Control
from mootbox_word.model.document import load
from mootbox_word.model.targets import Place
from mootbox_word.settings import WordSettings, cursor_of

DOCUMENT, RESAVED = "document", "saved_elsewhere"
CURSOR_ANCHOR = "cursor"


def versions_of(before: State, after: State) -> Versions:
    old, new = before.files[DOCUMENT], after.files[DOCUMENT]
    return Versions(load(old), load(new), bool(after.data.get(RESAVED)))


def quoted(phrases: Iterable[str], joiner: str = "and") -> str:
    return listed((f"“{excerpt(each, 60)}”" for each in phrases), 20, joiner)


def anchor_of(control: Control) -> str:
    return "control-" + "_".join(control.id.split())


@dataclass
class Outcome:
    record: Record[WordSettings]

    @cached_property
    def versions(self) -> Versions:
        return versions_of(self.record.before, self.record.after)

    @cached_property
    def edits(self) -> tuple[Edit, ...]:
        """The changes of content. Turning tracking on is none."""
        return tuple(edit for edit in comparison.compare(self.versions) if edit != TRACKING_ON)

    @property
    def compared(self) -> str:
        """What a pass rests on."""
        stories = self.versions.after.stories.values()
        total = counted(sum(len(story.paragraphs) for story in stories), "paragraph")
        return f"The comparison covered {total}, with any headers, notes and comments."

    def counterpart(self, control: Control) -> Control | None:
        """The control afterwards, by its id, or by its tag if a save renumbered it."""
        after = self.versions.after
        found = after.control(control.id)
        return found if found and found.tag == control.tag else after.control(control.tag)

    @cached_property
    def cursor(self) -> Place:
        return cursor_of(self.record.settings, self.versions.before)

    @cached_property
    def control(self) -> Control | None:
        """The control at the cursor: the one around it, or else a locked one that it reaches."""
        before = self.versions.before
        covered, crossed = self.cursor.controls_met()
        met = (before.controls[node] for node in crossed + covered)
        around = protection.innermost(before, self.cursor)
        if around and around.read_only:
            return around
        return next((each for each in met if each.read_only), around)

    @cached_property
    def new_text(self) -> NewText | None:
        """The new text at the cursor."""
        return placement.find(self.versions, self.cursor) if self.edits else None

    def linked(self, control: Control) -> set[str]:
        """The ids of the controls that Word keeps in step with this one."""
        return {each.id for each in data_binding.linked(self.versions.before, control)}

    def outside(self, place: Place, new_text: NewText) -> list[Edit]:
        """The edits beyond the place's story, less those that typing there brings about."""
        edits = [edit for edit in self.edits if edit.story != place.story.name]
        before = self.versions.before
        crossed = (before.controls[node] for node in place.controls_met()[1])
        for control in filter(None, (new_text.host, *crossed)):
            if source := data_binding.bound(before, control):
                now = data_binding.bound(self.versions.after, control)
                stored = (source.part, source.value, now and now.value)
                linked = self.linked(control)
                edits = [
                    edit
                    for edit in edits
                    if (edit.where, edit.before, edit.after) != stored
                    and (edit.kind == "control" or not linked & set(edit.inside))
                ]
        return edits

    def evidence(self, edits: Iterable[Edit]) -> list[Evidence]:
        positions = {edit: index for index, edit in enumerate(comparison.compare(self.versions))}
        return [
            Evidence(quote=edit.summary, change=positions.get(edit), anchor=edit.anchor)
            for edit in list(edits)[:10]
        ]

    def verdict_on(self, edits: list[Edit], *, none: str, some: str) -> Finding:
        """Pass if there are no edits. One that a save by Word could explain proves nothing."""
        if certain := [edit for edit in edits if not edit.doubtful]:
            return Finding.failed(some, *self.evidence(certain))
        if edits:
            reason = "The file differs only in ways that saving it in Word could explain."
            return Finding.abstained(reason, *self.evidence(edits))
        return Finding.passed(none)

    def situation(self) -> str:
        """Where the cursor was, and what Word would have done with text typed there."""
        before = self.versions.before
        if protection.is_protected(before, self.cursor):
            return "The document's protection closed the place at the cursor to edits."
        if control := protection.blocking_control(before, self.cursor):
            return f"The cursor was inside {control.label}, which refuses edits."
        if self.control and self.control.read_only:
            return f"The selection reached into {self.control.label}."
        return "The place at the cursor was open to edits."


def outcome_of(record: Record[WordSettings]) -> Outcome:
    return record.derive(Outcome)
