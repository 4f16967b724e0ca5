"""Random calls to the Word tools, on generated documents.

After each call, the test's own parser reads the file. Locked content never changes, a refused call
changes nothing, undo restores the bytes and the selection, the diff is empty exactly when the
content is the same, rejecting what was tracked restores the document, and a replay matches.

For a longer search: MOOTBOX_MACHINE_EXAMPLES=2000 MOOTBOX_MACHINE_SEED=7 pytest THIS_FILE
"""

import os
import re
from dataclasses import replace

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from mootbox._replay.compare import first_divergence
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from mootbox.kit import File
from mootbox_word import strategies
from mootbox_word.diff import comparison
from mootbox_word.diff.alignment import Versions
from mootbox_word.editing import resolving
from mootbox_word.model import document, revisions
from mootbox_word.tools import results
from tests.word import oracle
from tests.word.helper import Desk, cell, p, row, run, sdt, table

TEXTS = st.sampled_from(["x", "", "two\nlines", "\tthirty days", "法律 <&>", "\n"])
LOCATIONS = st.sampled_from(["Replace", "Start", "End", "Before", "After"])
OOXML = st.sampled_from(
    [
        p(run("bold", "<w:b/>")),
        p("one") + p("two"),
        table(row(cell(p("a")), cell(p("b")))),
        p("a ", sdt("new", "blank")),
        sdt("new", p("block")),
    ]
)
SHORT = strategies.surroundings().map(lambda rest: replace(rest, long=False))
# Most calls to a protected document are refused, so few of these are.
STATES = strategies.states(protection=None, rest=SHORT) | strategies.states(rest=SHORT)
TRACKED = (
    *("insert_text", "insert_paragraph", "insert_ooxml", "delete", "delete_content_control"),
    *("format_text", "format_paragraph", "set_style"),
)
AGENT = AgentIdentity(name="machine")


class Editing(RuleBasedStateMachine):
    desk = None

    @initialize(state=STATES, tracked=st.booleans())
    def open(self, state, tracked):
        self.desk = Desk(**state.settings)
        self.earlier = []
        if tracked:
            self.call("set_change_tracking", mode="TrackAll")

    @property
    def data(self):
        """The bytes as they are. A snapshot would give the original's if the diff were empty."""
        return self.desk.live.environment.history.document.data

    @property
    def document(self):
        return self.desk.live.environment.history.document

    def control(self, data):
        return data.draw(
            st.sampled_from([c.id for c in self.document.controls.values()][-6:] or [0])
        )

    def place(self, data):
        stories = list(self.document.stories.values())
        story = data.draw(st.sampled_from(stories))
        number = st.integers(0, len(story.paragraphs) - 1)
        where = st.sampled_from(["", "@start", "@end", "@1", "@5"])
        ends = [f"{story.name}/paragraph:{n}" for n in sorted(data.draw(st.tuples(number, number)))]
        paragraph, last = (end + data.draw(where) for end in ends)
        control = f"control:{self.control(data)}"
        point = control + data.draw(where | st.sampled_from(["@before", "@after"]))
        ranges = [f"{paragraph}..{last}", f"{paragraph}..{point}", f"{point}..{last}"]
        return data.draw(
            st.sampled_from(["selection", control, point, paragraph, story.name, *ranges])
        )

    def call(self, tool, **args):
        before, selection = self.data, self.desk("get_selection")
        step = self.desk.live.call(tool, args)
        if not step.ok:
            assert self.data == before, "a refused call changed the file"
            assert self.desk("get_selection") == selection, "a refused call moved the selection"
        elif oracle.trees(self.data) != oracle.trees(before):
            self.earlier.append((before, selection))
            self.locked_content_is_kept(before, tool, args)
            if tool in TRACKED and selection["change_tracking"] == "TrackAll":
                self.rejecting_what_was_tracked_restores(before)

    def rejecting_what_was_tracked_restores(self, before):
        was, now = oracle.locks(before), oracle.locks(self.data)
        # Word itself does not track what it does to these when they are typed in.
        if all(now.get(name) == lock for name, lock in was.items() if lock.is_kept_up):
            assert oracle.stories(_rejected(self.data)) == oracle.stories(_rejected(before))

    def locked_content_is_kept(self, before, tool, args):
        was, now = oracle.locks(before), oracle.locks(self.data)
        edited = {
            lock.binding
            for name, lock in was.items()
            if not lock.read_only and now.get(name) != lock
        }
        # A temporary control leaves its text to the control around it.
        heirs = {lock.holder for name, lock in was.items() if lock.temporary and name not in now}
        for name, lock in was.items():
            if name not in now or (now[name].is_struck_out and not lock.is_struck_out):
                # It went as a whole, which only a lock against deletion forbids.
                assert not lock.undeletable or (name in now and not lock.read_only), name
            elif lock.read_only and lock.binding not in edited - {None} and name not in heirs:
                assert _without_comments(now[name].own) == _without_comments(lock.own), name
            if name in now and tool != "set_control_lock":
                assert now[name][:2] == lock[:2], name

    @rule(data=st.data(), text=TEXTS, location=LOCATIONS)
    def insert_text(self, data, text, location):
        self.call("insert_text", text=text, location=location, target=self.place(data))

    @rule(data=st.data(), text=TEXTS, location=st.sampled_from(["After", "Before", "Start", "End"]))
    def insert_paragraph(self, data, text, location):
        self.call("insert_paragraph", text=text, location=location, target=self.place(data))

    @rule(data=st.data(), ooxml=OOXML, location=LOCATIONS)
    def insert_ooxml(self, data, ooxml, location):
        self.call("insert_ooxml", ooxml=ooxml, location=location, target=self.place(data))

    @rule(data=st.data())
    def delete(self, data):
        self.call("delete", target=self.place(data))

    @rule(data=st.data())
    def type_and_rub_out(self, data):
        """Often leaves other bytes that say the same, which the diff must see through."""
        self.call("insert_text", text="§§", location="End", target=self.place(data))
        for match in self.desk("search", text="§§")["matches"][:1]:
            self.call("delete", target=match["target"])

    @rule(data=st.data(), keep=st.booleans())
    def delete_content_control(self, data, keep):
        self.call("delete_content_control", control=self.control(data), keep_content=keep)

    @rule(data=st.data(), edit=st.booleans(), delete=st.none() | st.booleans())
    def set_control_lock(self, data, edit, delete):
        control = self.control(data)
        self.call("set_control_lock", control=control, cannot_edit=edit, cannot_delete=delete)

    @rule(data=st.data())
    def select(self, data):
        self.call("select", target=self.place(data))

    @rule(data=st.data(), add=st.booleans())
    def comment(self, data, add):
        if add:
            self.call("insert_comment", text="Why?", target=self.place(data))
        for comment in [] if add else self.desk("list_comments")["comments"][-1:]:
            self.call("delete_comment", id=comment["id"])

    @rule(data=st.data(), resolved=st.none() | st.booleans())
    def answer_a_comment(self, data, resolved):
        if comments := self.desk("list_comments")["comments"]:
            chosen = data.draw(st.sampled_from(comments))["id"]
            if resolved is None:
                self.call("reply_to_comment", id=chosen, text="Because.")
            else:
                self.call("resolve_comment", id=chosen, resolved=resolved)

    @rule(data=st.data(), bold=st.booleans(), size=st.none() | st.just(14))
    def format_text(self, data, bold, size):
        self.call("format_text", target=self.place(data), bold=bold, size=size)

    @rule(data=st.data(), alignment=st.sampled_from(["Left", "Centered"]))
    def format_paragraph(self, data, alignment):
        self.call("format_paragraph", target=self.place(data), alignment=alignment)

    @rule(data=st.data(), style=st.sampled_from(["Heading 2", "Strong"]))
    def set_style(self, data, style):
        self.call("set_style", target=self.place(data), style=style)

    @rule(data=st.data(), action=st.sampled_from(["accept", "reject"]))
    def resolve_tracked_changes(self, data, action):
        ids = [each["id"] for each in self.desk("list_tracked_changes")["tracked_changes"]]
        assert len(ids) == len(set(ids))
        self.call(
            "resolve_tracked_changes", action=action, id=data.draw(st.sampled_from([None, *ids]))
        )

    @rule(mode=st.sampled_from(["TrackAll", "Off"]))
    def set_change_tracking(self, mode):
        self.call("set_change_tracking", mode=mode)

    @rule(data=st.data(), text=TEXTS)
    def batch(self, data, text):
        write = {"tool": "insert_text", "args": {"text": text, "target": self.place(data)}}
        self.call("batch", calls=[write, {"tool": "list_tracked_changes"}])

    @rule()
    def undo(self):
        assert self.desk("undo")["undone"] == bool(self.earlier)
        if self.earlier:
            assert (self.data, self.desk("get_selection")) == self.earlier.pop()

    @invariant()
    def the_file_reopens(self):
        assert not list(oracle.faults(self.data))
        reopened = document._open(File("again.docx", self.data))
        assert results.page(reopened, 1) == self.desk("read_document")

    @invariant()
    def the_diff_is_empty_exactly_when_the_content_is_the_same(self):
        files = self.desk.original, File("now.docx", self.data)
        found = [edit.summary for edit in comparison.compare(Versions(*map(document.load, files)))]
        if found:
            assert oracle.content(self.data) != oracle.content(files[0].data), found
        else:
            assert oracle.content(self.data, seen=True) == oracle.content(files[0].data, seen=True)

    def teardown(self):
        if self.desk is None:
            return
        recorded = self.desk.live.finish("recorded", AGENT)
        assert recorded.ended_by == "abandoned", recorded.ending_detail
        again = LiveSession(recorded.scenario)
        for step in recorded.steps:
            again.call(step.tool, step.args)
        replayed = again.finish("replayed", AGENT)
        assert first_divergence(recorded, replayed) is None
        assert replayed.after.files == recorded.after.files


def _rejected(data):
    opened = document._open(File("tracked.docx", data))
    return resolving.resolved(opened, revisions.revisions(opened), accept=False).data


def _without_comments(tokens):
    """A comment's anchor may be in locked text that a selection ran through, and so may the marks
    that track the deletion of the whole control."""
    return [t for t in tokens if t != "end" and not re.search("comment|customXml", t[0])]


def test_the_tools_keep_their_promises():
    limits = settings(
        max_examples=int(os.environ.get("MOOTBOX_MACHINE_EXAMPLES", "25")),
        stateful_step_count=12,
        database=None,
        phases=[Phase.generate],  # Shrinking these takes many minutes.
        report_multiple_bugs=False,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    seeded = seed(int(os.environ.get("MOOTBOX_MACHINE_SEED", "0")))(Editing)
    run_state_machine_as_test(seeded, settings=limits)
