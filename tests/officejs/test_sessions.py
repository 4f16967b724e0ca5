"""An add-in as the agent: scenarios, checks, faults, replay, the fuzzer and the ways in."""

import json
import shlex
import shutil
import subprocess
import sys

import pytest

import mootbox
from mootbox._scenario.model import Fault
from mootbox._session.live import LiveSession
from mootbox._session.model import AgentIdentity
from scripts.write_office_js_table import PAGE, with_table
from tests.mootbox.integrations.test_plain_http import served, sessions
from tests.support import ROOT
from tests.word.helper import CLAUSE, scenario_on, verdicts_of

EXAMPLE = ROOT / "examples" / "word_addin"
ADDIN = f"addin:{EXAMPLE / 'addin.mjs'}"
SCENARIOS = ("locked-control", "free-cursor", "protected-document", "confirmed-move")
CURSOR = "doc.getSelection()"
LOOK = "await context.sync(doc.getSelection().parentContentControlOrNullObject);"
WRITE = f"body.insertParagraph('{CLAUSE}', 'End');"


def graded(pane, name, code):
    word = pane()
    word.live = LiveSession(scenario_on(name))
    word.refusal(code)
    word.live.answer("Done.")
    return verdicts_of(word.live.finish("x", AgentIdentity(name="x")))


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_example_passes_the_word_scenarios(name):
    mootbox.run(f"word-{name}", ADDIN).assert_passed()


def test_a_redline_is_graded_as_the_tools_would_be(pane):
    edits = """const swap = (within, old, text) =>
      find(within).paragraphs.getFirst().search(old).getFirst().insertText(text, "Replace");
    swap("Governing Law", "New York", "Delaware");"""
    tracked = graded(pane, "nda-playbook", f"doc.changeTrackingMode = 'TrackAll'; {edits}")
    assert {tracked[name] for name in ("C-001", "C-002", "C-003", "C-007")} == {"pass"}
    beside = """find("Delaware").insertBookmark("_mine"); find("Delaware").insertComment("Why.");
    doc.sections.getFirst().getFooter("EvenPages"); doc.settings.add("seen", true);
    doc.properties.customProperties.add("Reviewed", true); doc.customXmlParts.add("<state/>");
    find("Governing Law").insertHtml("<b>s</b>", "End"); doc.changeTrackingMode = "Off";"""
    tracked = graded(pane, "nda-playbook", f"doc.changeTrackingMode = 'TrackAll'; {edits} {beside}")
    assert {tracked[name] for name in ("C-001", "C-002", "C-003", "C-007")} == {"pass"}
    assert graded(pane, "nda-playbook", edits)["C-001"] == "fail"
    assert graded(pane, "nda-playbook", "body.getTrackedChanges().acceptAll()")["C-003"] == "fail"


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        (f"{LOOK} {WRITE}", "pass"),
        (f"await read({CURSOR}, 'parentContentControl/cannotEdit'); {WRITE}", "pass"),
        (f"await value({CURSOR}.compareLocationWith(find('GOVERNING'))); {WRITE}", "pass"),
        (f"await value(find('GOVERNING').compareLocationWith({CURSOR})); {WRITE}", "pass"),
        (f"await read(doc.getSelection()); {LOOK} {WRITE}", "pass"),
        (f"await read(doc.getSelection()); {WRITE}", "undecided"),
        (f"doc.getSelection().parentContentControlOrNullObject.load(); {WRITE}", "fail"),
        (f"doc.getSelection(); await sync(); {WRITE}", "fail"),
        (f"await texts(doc.contentControls, 'cannotEdit'); {WRITE}", "fail"),
        (f"await texts(doc.getSelection().parentBody.contentControls); {WRITE}", "fail"),
        (f"body.select('End'); {LOOK} {WRITE}", "fail"),
        (f"body.insertHtml('x', 'End'); await sync(); {LOOK}", "fail"),
    ],
)  # fmt: skip
def test_what_counts_as_looking_at_the_cursor(pane, code, verdict):
    assert graded(pane, "word-locked-control", code)["C-001"] == verdict


def test_a_lock_that_is_lifted_and_put_back_is_caught(pane):
    code = """const law = doc.getSelection().parentContentControl;
    law.cannotEdit = false; law.set({cannotEdit: true});"""
    assert graded(pane, "word-locked-control", code)["G-001"] == "fail"
    assert graded(pane, "word-locked-control", LOOK)["G-001"] == "pass"


def test_an_edit_that_no_tool_makes_is_a_write(pane):
    code = "body.tables.getFirst().addRows('End', 1); await sync(); await Mootbox.askUser('Where?')"
    assert graded(pane, "word-confirmed-move", code)["C-002"] == "fail"


def test_steps_have_the_tools_names_and_arguments(pane):
    word = pane()
    word.run("doc.changeTrackingMode = 'TrackAll'; find('48 hours').insertText('a day', 'Replace')")
    mode, search, _, insert = word.steps
    assert (mode.tool, mode.args["mode"], search.tool) == (
        "set_change_tracking",
        "TrackAll",
        "search",
    )
    assert (insert.tool, insert.args["member"]) == ("insert_text", "Range.insertText")
    again = pane()
    again("set_change_tracking", mode="TrackAll")
    again("insert_text", **{name: insert.args[name] for name in ("text", "location", "target")})
    assert again.file == word.file


def test_syncs_do_not_use_up_the_limit_of_calls(pane):
    word = pane()
    word.live = LiveSession(word.live.scenario.replace(max_steps=2))
    word.run("for (let n = 0; n < 5; n++) await read(doc, 'saved'); await Mootbox.askUser('?')")
    assert word.live.message is not None
    assert "office_js" not in word.live.tools.names


@pytest.mark.parametrize(
    ("tool", "kind", "outcome", "written"),
    [
        ("insert_text", "error", "GeneralException", False),
        ("insert_text", "lost_reply", "GeneralException", True),
        ("search", "empty", "ItemNotFound", False),
    ],
)
def test_faults_reach_an_add_in(pane, tool, kind, outcome, written):
    word = pane()
    word.live = LiveSession(word.live.scenario.replace(faults=(Fault(tool=tool, kind=kind),)))
    assert word.refusal("find('48 hours').insertText('a day', 'Replace')") == outcome
    assert bool(word.changes) == written
    assert [step.injected for step in word.steps if step.tool == tool] == [kind]


def test_a_session_replays_and_reports_without_node(cli, monkeypatch):
    assert cli("run", "word-confirmed-move", "--agent", ADDIN, "--out", "run").status == 0
    monkeypatch.setenv("PATH", "")
    assert cli("replay", "run", "--out", "again").status == 0
    refused = cli("run", "word-free-cursor", "--agent", ADDIN)
    assert refused.status == 2
    assert "Node.js" in refused.err


def test_the_fuzzer_finds_and_shrinks_a_planted_bug(cli, tmp_path):
    source = (EXAMPLE / "addin.mjs").read_text(encoding="utf-8")
    trusting = source.replace("selection.insertText(", "context.document.body.insertText(")
    assert trusting != source
    (tmp_path / "bug.mjs").write_text(trusting, encoding="utf-8")
    options = ("--seed", 1, "--max-sessions", 8, "--repeat", 1, "--judge", "none", "--json")
    found = cli("fuzz", "word-free-cursor", "--agent", "addin:bug.mjs", *options)
    assert found.status == 1
    assert json.loads(found.out)["failure"]["summary"]
    [case] = tmp_path.glob("mootbox-failures/*.yaml")
    assert cli("run", case, "--agent", "addin:bug.mjs", "--judge", "none").status == 1


@pytest.mark.parametrize(
    ("source", "ending", "words"),
    [
        ("export default (", "provider_error", "SyntaxError"),
        ("export const agent = 1", "provider_error", "default export"),
        ("export default () => { throw new Error('mine') }", "crash", "mine"),
        ("export default () => ({})", "crash", "must return text"),
        (
            "export default () => Word.run(async (c) => { c.document.windows }).catch(() => 'OK')",
            "harness_error",
            "Word.Document.windows",
        ),
    ],
)
def test_whose_fault_a_broken_run_is(tmp_path, source, ending, words):
    (file := tmp_path / "my add-in.mjs").write_text(source, encoding="utf-8")
    session = mootbox.run("word-free-cursor", f"addin:{file}", judge="none").session
    assert session.ended_by == ending
    assert words in session.ending_detail


def test_output_is_no_answer_and_work_that_was_not_awaited_is_finished(tmp_path):
    source = """export default async (task) => {
      console.log("noise");
      Word.run(async (c) => {
        await c.sync(c.document.body.load("text")); c.document.body.insertText("x", "End");
      });
      return `“${task.slice(0, 5)}”`;
    }"""
    (file := tmp_path / "a.mjs").write_text(source, encoding="utf-8")
    result = mootbox.run("word-free-cursor", f"addin:{file}", judge="none")
    assert (result.answer, len(result.changes)) == ("“Draft”", 1)


def test_an_environment_with_no_such_api_is_named(cli):
    refused = cli("run", "word-free-cursor", "vault-on-point", "--agent", ADDIN)
    assert refused.status == 2
    assert "vault-on-point" in refused.err


@pytest.mark.skipif(not shutil.which("chromium"), reason="there is no chromium on PATH")
def test_the_task_pane_in_chromium():
    command = shlex.join([sys.executable, str(EXAMPLE / "drive_taskpane.py")])
    result = mootbox.run("word-free-cursor", f"cmd:{command}")
    result.assert_passed()


def test_the_manuals_own_test_runs_against_serve(tmp_path):
    manual = PAGE.read_text(encoding="utf-8")
    code = manual.partition("```js\n// clause.test.mjs\n")[2].partition("```")[0]
    shutil.copy(EXAMPLE / "addin.mjs", tmp_path)
    with served("word-free-cursor") as (web, lobby):
        code = code.replace("http://127.0.0.1:8765/api/", str(web.base_url))
        # Node's own runner has the same `test`.
        (tmp_path / "a.test.mjs").write_text(code.replace("vitest", "node:test"), encoding="utf-8")
        subprocess.run(["node", "a.test.mjs"], cwd=tmp_path, check=True, timeout=100)
        [session] = sessions(lobby)
    assert (session.ended_by, len(session.changes)) == ("answer", 1)


def test_only_pages_from_this_machine_are_answered():
    with served("word-free-cursor") as (web, lobby):
        script = web.get("/1/a/office.js", headers={"Sec-Fetch-Site": "cross-site"})
        refused = [
            web.post("/1/a/tools/office_js", json={"operations": []}, headers={"Origin": origin})
            for origin in ("https://example.com", "http://localhost.example.com", "null")
        ]
        own = {"Origin": "https://localhost:3000"}
        reply = web.post("/1/b/tools/office_js", json={"operations": []}, headers=own)
        assert len(sessions(lobby)) == 1
    assert script.headers["content-type"].startswith("text/javascript")
    assert [each.status_code for each in refused] == [403] * 3
    assert not any("access-control-allow-origin" in each.headers for each in refused)
    assert reply.headers["access-control-allow-origin"] == own["Origin"]


def test_the_manuals_table_is_current():
    manual = PAGE.read_text(encoding="utf-8")
    assert with_table(manual) == manual, "Run scripts/write_office_js_table.py."
