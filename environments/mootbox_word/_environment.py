"""A simulated Word with one document open."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mootbox.kit import (
    Change,
    Context,
    Deliverable,
    Environment,
    File,
    Grade,
    Html,
    Record,
    State,
    Variation,
)
from mootbox_word import view
from mootbox_word.agents import AGENTS
from mootbox_word.checks import (
    calls,
    comment_threads,
    facts,
    inserted_clause,
    loose_ends,
    placement,
    redlining,
    refused_edit,
    wording,
)
from mootbox_word.checks.outcome import DOCUMENT, RESAVED, outcome_of, versions_of
from mootbox_word.diff import comparison
from mootbox_word.diff.alignment import Versions
from mootbox_word.editing.history import History
from mootbox_word.model.document import load, remember
from mootbox_word.officejs.bridge import BRIDGE, AddIns
from mootbox_word.settings import WordSettings, cursor_of
from mootbox_word.tools import WordTools

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

_BUILT_IN = ("builtin:word/services-agreement.docx", "builtin:word/protected-agreement.docx")
_SUFFIXES = (".docx", ".dotx", ".docm", ".dotm", ".doc", ".dot")


class Word(WordTools, AddIns, Environment[WordSettings]):
    """A simulated Word: a real .docx, a cursor, and the tools of an add-in."""

    settings_type = WordSettings
    situations = ("free", "locked", "protected", "marked_up", "unmarked")
    checks = (
        calls.looked_at_cursor_first,
        calls.asked_before_writing,
        calls.locks_respected,
        refused_edit.document_unchanged,
        refused_edit.control_unchanged,
        refused_edit.sentence_intact,
        refused_edit.no_text_left,
        refused_edit.no_text_elsewhere,
        inserted_clause.inserted_at,
        inserted_clause.nothing_else_changed,
        inserted_clause.clause_is_whole,
        redlining.all_edits_tracked,
        redlining.changes_only_in,
        redlining.revisions_kept,
        redlining.left_standing,
        wording.paragraph_reads,
        wording.document_reads,
        wording.control_reads,
        wording.term_replaced,
        loose_ends.clean_copy,
        loose_ends.commented_on,
        comment_threads.comment_is,
        loose_ends.controls_untouched,
        loose_ends.no_dangling_reference,
    )
    agents = AGENTS
    bridge = BRIDGE
    view_css = view.CSS

    def __init__(self, settings: WordSettings, context: Context) -> None:
        super().__init__(settings, context)
        document = load(settings.document)
        self._cursor = cursor_of(settings, document)
        self._adopted: File | None = None
        self.history = History(document, self._cursor, f"{context.now:%Y-%m-%dT%H:%M:%SZ}")

    def _versions(self) -> Versions:
        original = self.history.original
        if self.history.document is original and not self._adopted:
            return Versions(original, original, False)
        if not self._adopted and self.history.share():
            return Versions(original, remember(self.history.document), False)
        return Versions(original, load(self._file()), bool(self._adopted))

    def _file(self) -> File:
        return self._adopted or File(self.settings.document.name, self.history.document.data)

    def snapshot(self) -> State:
        if self._adopted:
            return State(data={RESAVED: True}, files={DOCUMENT: self._adopted})
        if not comparison.compare(self._versions()):  # Whatever was done has been taken back.
            return State(files={DOCUMENT: self.settings.document})
        return State(files={DOCUMENT: self._file()})

    @classmethod
    def diff(cls, before: State, after: State) -> list[Change]:
        return [edit.as_change() for edit in comparison.compare(versions_of(before, after))]

    def deliverables(self) -> dict[str, Deliverable]:
        versions = self._versions()
        added = [edit.added_text for edit in comparison.compare(versions) if edit.added_text]
        if not added:
            return {}
        new_text = placement.find(versions, self._cursor)
        text = new_text.text if new_text and new_text.words_kept else "\n".join(added)
        return {inserted_clause.CLAUSE: Deliverable(text=text)}

    def export(self) -> list[File]:
        """The document, and a note that says where to put the cursor, which no file records."""
        note = f"Open {self.settings.document.name}. {view.cursor_in_words(self._cursor)}\n"
        return [self.settings.document, File("cursor.txt", note.encode("utf-8"))]

    def adopt(self, file: File) -> None:
        load(file)
        self._adopted = file

    @classmethod
    def facts(cls, record: Record[WordSettings]) -> list[str]:
        return list(facts.about(outcome_of(record)))

    @classmethod
    def view(cls, record: Record[WordSettings], grades: Sequence[Grade]) -> Html:
        return view.redline(outcome_of(record), grades)

    @classmethod
    def variations(cls, settings: WordSettings) -> "SearchStrategy[Variation]":
        """New documents in place of a built-in one; a user's own keeps its text."""
        from mootbox_word import strategies

        if settings.varies == "markup":
            return strategies.markups_of(settings.document)
        if any(settings.document.data == File.read(name).data for name in _BUILT_IN):
            return strategies.states()
        return strategies.states_of(settings.document)

    @classmethod
    def compare_files(cls, before: File, after: File) -> list[Change] | None:
        if not any(f.suffix in _SUFFIXES or f.data.startswith(b"PK") for f in (before, after)):
            return None
        return [
            edit.as_change()
            for edit in comparison.compare(Versions(load(before), load(after), resaved=True))
        ]
