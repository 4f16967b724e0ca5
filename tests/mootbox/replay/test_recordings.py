import json
import shutil

import pytest

from mootbox._replay.compare import step_divergence
from mootbox._session.store import RunFolder
from mootbox.kit import LIMITS, Step
from tests.support import TOY, play


def edit(path, change):
    data = json.loads(path.read_bytes())
    change(data)
    path.write_text(json.dumps(data), encoding="utf-8")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_moved_run_replays_without_its_sources_and_is_left_untouched(
    replay, recorded, docket, tmp_path
):
    moved = shutil.move(recorded.parents[1], tmp_path / "autre dossier é")
    docket.unlink()
    before = contents(moved)
    output = replay(moved, moved / "sessions" / recorded.name)
    assert output.status == 0
    assert [(line["id"], line["divergence"]) for line in output.lines] == [("one", None)] * 2
    assert replay(moved, "--out", moved).status == 2
    assert contents(moved) == before


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (
            lambda s: s["steps"][0]["result"]["brief"].update(day=11),
            (0, "result.brief.day", 11, 10),
        ),
        (
            lambda s: s["steps"][0]["result"]["brief"].update(set_by_court=1),
            (0, "result.brief.set_by_court", 1, True),
        ),
        (
            lambda s: s["steps"][1].update(error=None),
            (1, "error", None, "ItemNotFound: No deadline is called 'trial'."),
        ),
        (
            lambda s: s["steps"][2]["result"].pop("moved"),
            (2, "result.moved", "<absent>", "client call"),
        ),
        (
            lambda s: s["after"]["data"]["brief"].update(day=3),
            (None, "after.data.brief.day", 3, 10),
        ),
        (lambda s: s["steps"].pop(), (None, "after.data.client call.day", 19, 12)),
    ],
)
def test_the_first_divergence_has_both_sides_and_never_exits_0(replay, recorded, change, expected):
    edit(recorded, change)
    output = replay(recorded)
    (line,) = output.lines
    found = line["divergence"]
    assert (found["step"], found["path"], found["recorded"], found["replayed"]) == expected
    assert (output.status, line["outcome"], line["guards"][0]["id"]) == (3, "error", "G-REPLAY")


def test_a_person_sees_the_step_and_both_sides(cli, recorded):
    edit(recorded, lambda s: s["steps"][0]["result"]["brief"].update(day=11))
    output = cli("replay", recorded, "--judge", "none", "--rubric-only")
    assert output.status == 3
    for text in ("step 1 (list_deadlines)", "recorded: 11", "replayed: 10", "1 different"):
        assert text in output.out


def test_a_changed_document_diverges(replay, write, tmp_path):
    step = {
        "tool": "insert_paragraph",
        "args": {"text": "New", "target": "body", "location": "End"},
    }
    replay(write({"id": "w", "scenario": "word-locked-control", "steps": [step]}), "--out", "run")
    path = tmp_path / "run" / "sessions" / "000000-w.json"
    assert replay(path).lines[0]["divergence"] is None
    edit(path, lambda s: s["after"].update(files=s["before"]["files"]))
    found = replay(path).lines[0]["divergence"]
    assert found["path"].startswith("after.files")
    assert "New" in found["replayed"]


@pytest.mark.parametrize(
    ("ending", "status"),
    [("crash", 1), ("timeout", 1), ("step_limit", 1), ("abandoned", 1), ("provider_error", 3)],
)
def test_a_session_that_was_cut_short_ends_the_same_way(replay, recorded, ending, status):
    def cut_short(session):
        session.update(ended_by=ending, ending_detail="It stopped.")
        session["turns"][0]["answer"] = ""

    edit(recorded, cut_short)
    output = replay(recorded, "--rubric-only")
    assert (output.status, output.lines[0]["ended_by"]) == (status, ending)
    assert output.lines[0]["divergence"] is None


def test_malformed_unknown_and_oversized_calls_replay(replay, docket, tmp_path):
    steps = [
        ("invented", {}),
        ("move_deadline", '{"name": '),
        ("move_deadline", {"name": "x" * LIMITS.argument_bytes}),
        ("move_deadline", {"nmae": 1}),
    ]
    session = play(docket, steps=steps, answer="No.", judge="none").session
    path = RunFolder.create(tmp_path / "run").save_session("0", session)
    (line,) = replay(path).lines
    assert line["divergence"] is None
    assert [step["error"] for step in line["steps"]] == [step.error for step in session.steps]


def hits(*pairs):
    return Step(index=0, tool="t", args={}, result=[{"id": i, "score": s} for i, s in pairs])


@pytest.mark.parametrize(
    ("replayed", "path"),
    [
        (hits(("a", 0.502), ("b", 0.499), ("c", 0.3)), None),
        (hits(("b", 0.501), ("a", 0.5), ("c", 0.3)), None),
        (hits(("a", 0.52), ("b", 0.5), ("c", 0.3)), "result[0].score"),
        (hits(("a", 0.501), ("c", 0.3), ("b", 0.5)), "result[1].id"),
        (hits(("a", 0.501), ("b", 0.5)), "result[2]"),
    ],
)
def test_scores_have_a_tolerance_and_near_ties_may_swap(replayed, path):
    found = step_divergence(hits(("a", 0.501), ("b", 0.5), ("c", 0.3)), replayed)
    assert (found and found.path) == path


def test_other_numbers_have_no_tolerance():
    one, other = (Step(index=0, tool="t", args={}, result={"rate": r}) for r in (0.05, 0.051))
    assert step_divergence(one, other).path == "result.rate"


def test_every_kind_of_input_gives_one_line_in_order(replay, write, recorded, docket):
    scripts = [{"id": name, "scenario": docket.name} for name in "zy"]
    saved = replay(recorded, "--out", "again").lines[0]
    files = write(*scripts), recorded, write(scripts, name="a.json"), write(saved, name="out.jsonl")
    assert [line["id"] for line in replay(*files).lines] == ["z", "y", "one", "z", "y", "one"]
    assert [line["id"] for line in replay(*files, "--id", "y").lines] == ["y", "y"]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"scenario": "word-locked-contrl"}, "Did you mean 'word-locked-control'?"),
        ({"scenario": "word-locked-control", "set": {"cursor": "control:nowhere"}}, "nowhere"),
        ({"scenario": str(TOY), "set": {"dockett": "x"}}, "Did you mean 'docket'?"),
        ({"scenario": str(TOY), "step": []}, "Did you mean 'steps'?"),
        ({"scenario": str(TOY), "steps": [{"args": {}}]}, "steps entry 1: 'tool' is missing"),
        ({"scenario": str(TOY), "turns": [{"answer": "More."}]}, "this has 2 turns"),
        ({"steps": []}, "'scenario' is missing"),
        ([], "not in a format that is read"),
        (7, "not in a format that is read"),
    ],
)
def test_bad_input_is_refused_before_anything_is_printed(replay, write, docket, bad, message):
    output = replay(write({"scenario": docket.name}, bad))
    assert (output.status, output.out) == (2, "")
    assert "line 2" in output.err
    assert message in output.err


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda s: s.update(version=7, novelty=1), "format version 7"),
        (lambda s: s.update(calls_known=False), "mootbox grade"),
        (lambda s: s.pop("steps"), "'steps' is missing"),
    ],
)
def test_a_session_that_cannot_be_replayed_is_refused(replay, recorded, change, message):
    edit(recorded, change)
    output = replay(recorded.parents[1])
    assert (output.status, output.out) == (2, "")
    assert message in output.err


def test_a_session_out_of_its_folder_says_what_is_missing(replay, recorded, tmp_path):
    assert "Copy a run's folder whole" in replay(shutil.copy(recorded, tmp_path)).err


def test_a_script_as_windows_saves_it(replay, docket, tmp_path):
    line = '{"scenario": "checked.yaml", "answer": "Voilà \\ud83d"}\r\n'
    (tmp_path / "s.jsonl").write_bytes(f"{line}\r\n\ufeff{line}".encode("utf-16"))
    lines = replay("s.jsonl").lines
    assert [(each["id"], each["answer"]) for each in lines] == [
        ("s:1", "Voilà \ufffd"),
        ("s:3", "Voilà \ufffd"),
    ]


def test_a_slow_judge_is_asked_about_several_sessions_at_once(cli, write, tmp_path):
    (tmp_path / "meeting.py").write_text(
        "import threading\n"
        "all_here = threading.Barrier(3, timeout=20)\n"
        "def judge(question):\n"
        "    all_here.wait()\n"
        "    return True\n",
        encoding="utf-8",
    )
    script = {"scenario": str(TOY), "steps": [{"tool": "list_deadlines"}], "answer": "No."}
    path = write(*(script | {"id": name} for name in "abc"))
    output = cli("replay", path, "--judge", "meeting.py:judge", "--json")
    assert [(line["id"], line["outcome"]) for line in output.lines] == [(n, "pass") for n in "abc"]
