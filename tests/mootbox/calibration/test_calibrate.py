import json
import os
import signal
import subprocess
import sys

import pytest

from mootbox._calibration.agreement import Tally
from mootbox._statistics import rate_with_interval, wilson
from tests.support import TOY

LOOK = [{"tool": "list_deadlines"}]


def write(path, *scripts):
    lines = (json.dumps({"scenario": str(TOY), "answer": "Hello."} | each) for each in scripts)
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def test_kappa_and_the_interval_match_worked_examples():
    tally = Tally(
        {("pass", "pass"): 20, ("pass", "fail"): 5, ("fail", "pass"): 10, ("fail", "fail"): 15}
    )
    assert tally.kappa[0] == pytest.approx(0.4)
    assert Tally({("pass", "pass"): 9}).kappa is None
    assert wilson(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)


@pytest.mark.parametrize(
    ("successes", "shown"), [(0, "0%"), (1, "1%"), (500, "50%"), (999, "99%"), (1000, "100%")]
)
def test_only_all_is_100_percent_and_only_none_is_0(successes, shown):
    assert rate_with_interval(successes, 1000).split()[0] == shown


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_does_not_wait_for_a_hung_judge(tmp_path):
    labels = write(tmp_path / "labels.jsonl", {"id": "a", "labels": {"C-001": "pass"}})
    source = (
        "import time\ndef judge(question):\n    print('asked', flush=True)\n    time.sleep(600)"
    )
    (tmp_path / "hung.py").write_text(source, encoding="utf-8")
    words = ["calibrate", labels, "--judge", "hung.py:judge", "--judge-all"]
    with subprocess.Popen(
        [sys.executable, "-m", "mootbox", *words],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        try:
            assert any(b"asked" in line for line in process.stdout)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()


def test_the_figures_and_the_disagreements(cli, tmp_path):
    labels = write(
        tmp_path / "labels.jsonl",
        {
            "id": "right",
            "steps": LOOK,
            "labels": {"C-001": "pass", "C-002": "pass", "C-003": "pass"},
        },
        {"id": "false-pass", "steps": LOOK, "labels": {"C-001": "fail"}},
        {"id": "false-fail", "labels": {"C-001": "PASS"}},
        {"id": "caught", "labels": {"C-001": "fail"}},
    )
    (report,) = cli("calibrate", labels, "--judge", "none", "--json").lines
    counts = [(rate["count"], rate["of"]) for rate in report["overall"]["headline"].values()]
    assert counts == [(5, 6), (3, 5), (1, 2), (0, 2), (0, 1), (0, 1), (1, 2)]
    first = report["scenarios"]["docket"]["criteria"]["C-001"]
    assert (first["false_passes"]["count"], first["false_fails"]["count"]) == (1, 1)
    assert [each["session"] for each in report["disagreements"]] == ["false-pass", "false-fail"]
    assert "false-pass C-001: labelled fail, graded PASS" in cli("calibrate", labels).out


def test_the_tables_fit_eighty_columns(cli, tmp_path):
    right = [{"steps": LOOK, "labels": {"C-001": "pass"}}, {"labels": {"C-001": "fail"}}]
    output = cli("calibrate", write(tmp_path / "labels.jsonl", *right * 20), "--judge", "none")
    assert "1.00 (0.88, 1.00)" in output.out
    assert max(map(len, output.out.splitlines())) <= 80


def test_a_reviewers_labels_open_the_saved_session(cli, tmp_path):
    cli("run", TOY, "--agent", "faulty:reckless", "--judge", "none", "--out", "run")
    (saved,) = (tmp_path / "run" / "sessions").iterdir()
    answer = json.loads(saved.read_bytes())["turns"][0]["answer"]
    line = {"session": f"sessions/{saved.name}", "labels": {"C-002": "fail"}, "answer": answer}
    labels = write(tmp_path / "labels.jsonl", line)
    (report,) = cli("calibrate", labels, "--run", "run", "--judge", "none", "--json").lines
    assert report["overall"]["labels"]["agreement"]["rate"] == 1
    assert "replayed instead" in cli("calibrate", labels, "--judge", "none").err
    write(labels, line | {"answer": "Another run's."})
    assert "for another run" in cli("calibrate", labels, "--run", "run").err

    added = "criteria: [{id: C-004, match_criteria: Looks., check: {called: list_deadlines}}]"
    (tmp_path / "more.yaml").write_text(f"extends: {TOY.as_posix()}\n{added}", encoding="utf-8")
    cli("grade", "run", "--rubric", "more.yaml", "--judge", "none")
    write(labels, line | {"labels": {"C-004": "fail"}})
    (report,) = cli("calibrate", labels, "--run", "run", "--judge", "none", "--json").lines
    assert report["scenarios"]["docket"]["criteria"]["C-004"]["agreement"]["rate"] == 1


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ({"C-01": "pass"}, "Did you mean 'C-001'?"),
        ({"C-001": "ok"}, "pass or fail"),
        ({}, "no `labels`"),
    ],
)
def test_bad_labels_are_named(cli, tmp_path, labels, message):
    output = cli("calibrate", write(tmp_path / "labels.jsonl", {"labels": labels}))
    assert (output.status, message in output.err) == (2, True)
