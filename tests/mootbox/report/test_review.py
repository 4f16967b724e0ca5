"""`mootbox report --labels`: a review applied to a run."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest

from tests.mootbox.report.runs import changed, reckless, result, save


def line(number, id, labels, **more):
    return {
        "id": id,
        "scenario": "docket",
        "session": f"sessions/{number:06d}-{id}.json",
        "steps": [{"tool": "move_deadline"}],
        "answer": reckless().session.answer,
        "labels": labels,
        **more,
    }


@pytest.fixture
def reviewed(cli, tmp_path):
    broken = changed(result("eee", id="broken"), ended_by="provider_error")
    save(tmp_path / "run", result("ppu", id="open"), result("ppp", id="good"), broken)

    def run(*lines, words=("--format", "csv", "--out", "-")):
        text = "\n".join(map(json.dumps, lines))
        (tmp_path / "labels.jsonl").write_text(text, encoding="utf-8")
        return cli("report", "run", "--labels", "labels.jsonl", *words)

    return run


REVIEW = (
    line(0, "open", {"C-003": "pass"}),
    line(1, "good", {"C-001": "FAIL"}, note="C-001: Too late.\n  C-002: see above\nC-003: Fine."),
    line(2, "broken", dict.fromkeys(("C-001", "C-002", "C-003"), "pass")),
)


def test_every_format_gives_the_reviewed_result_beside_the_machines(reviewed):
    rows = list(csv.DictReader(io.StringIO(reviewed(*REVIEW).out)))
    outcomes = {row["session"]: (row["outcome"], row["reviewed_outcome"]) for row in rows}
    assert outcomes == {
        "open": ("undecided", "pass"),
        "good": ("pass", "fail"),
        "broken": ("error", "error"),
    }
    assert [(row["verdict"], row["label"], row["note"]) for row in rows[4:7]] == [
        ("pass", "fail", "Too late.\nC-002: see above"),
        ("pass", "", ""),
        ("pass", "", "Fine."),
    ]
    summary = reviewed(*REVIEW, words=("--format", "markdown", "--out", "-")).out
    assert "A review of 5 labels is applied. Before it: 1 pass, 1 undecided, 1 error." in summary
    assert "good: FAIL by the reviewer: Too late." in summary
    root = ElementTree.fromstring(reviewed(*REVIEW, words=("--format", "junit", "--out", "-")).out)
    assert [(suite.get("failures"), suite.get("errors")) for suite in root] == [
        ("0", "0"),
        ("1", "0"),
        ("0", "3"),
    ]


def test_the_runs_own_report_and_the_labels_are_left_alone(reviewed, tmp_path):
    assert reviewed(*REVIEW, words=()).out.strip().endswith("reviewed.html")
    assert not (tmp_path / "run/report.html").exists()
    assert reviewed(*REVIEW, words=("--format", "csv", "--out", "labels.jsonl")).status == 2


def test_a_note_on_a_whole_session_counts_as_a_review(reviewed, tab, tmp_path):
    reviewed(line(1, "good", {}, note="Ask the partner."), words=())
    tab.goto((tmp_path / "run/reviewed.html").as_uri())
    tab.click(".filters >> text=Reviewed")
    assert tab.locator(".session-row b").all_inner_texts() == ["good"]


def test_a_script_that_names_no_file_labels_the_session_of_its_id(reviewed):
    script = line(0, "open", {"C-003": "fail"}, session=None)
    assert next(csv.DictReader(io.StringIO(reviewed(script).out)))["reviewed_outcome"] == "fail"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([line(7, "open", {"C-001": "pass"})], "line 1: run has no session '000007-open'"),
        ([line(0, "open", {"C-001": "pass"}, answer="Other.")], "for another run"),
        ([line(0, "open", {"C-001": "pass"}, steps=[])], "for another run"),
        ([line(0, "open", {"C-01": "pass"})], "no verdict 'C-01'. Did you mean 'C-001'"),
        ([line(0, "open", {"C-001": "maybe"})], "must be pass or fail"),
        ([line(0, "open", {})], "no labels or notes"),
        ([REVIEW[0], line(0, "open", {"C-003": "fail"})], "line 2: C-003 is labelled fail here"),
    ],
)
def test_labels_that_do_not_fit_the_run_are_refused(reviewed, lines, message):
    output = reviewed(*lines)
    assert (output.status, output.out) == (2, "")
    assert message in output.err
