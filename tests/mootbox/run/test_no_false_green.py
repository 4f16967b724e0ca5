"""A run that was shared, cut short or below its gate is never green."""

import csv
import json
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import mootbox
from mootbox._output.gate import Gate
from mootbox._output.tally import Counts
from mootbox._session.store import RunFolder


@pytest.mark.parametrize("command", ["run docket.yaml", "replay done", "play docket.yaml"])
def test_a_folder_in_use_is_refused_before_it_holds_a_session(run, cli, command):
    run("--out done")
    with RunFolder.claimed(Path("busy"), planned=40):
        output = cli(*command.split(), "--judge=none", "--out=busy")
    assert (output.status, "Another process is still running busy" in output.err) == (2, True)
    assert RunFolder(Path("busy")).missing() == 40


def test_a_folder_whose_run_died_before_its_first_session_is_free(run):
    RunFolder.create(Path("r"), planned=40)
    assert (run("--out r").status, RunFolder(Path("r")).missing()) == (0, 0)


@pytest.fixture(params=["as saved now", "in format version 1", "with sessions added"])
def cut_short(run, request):
    """As SIGKILL leaves it after 4 of 12 sessions."""
    run("--repeat 12 --out whole")
    shutil.copytree("whole", "r")
    for folder in ("r/sessions", "r/grades/001"):
        for path in sorted(Path(folder).iterdir())[4:]:
            path.unlink()
    if request.param == "in format version 1":
        Path("r/about.json").unlink()
    added = 8 * (request.param == "with sessions added")
    for _ in range(added):
        mootbox.run("docket.yaml", "reference", judge="none", out="r")
    return added


def test_an_unfinished_run_says_so_everywhere(cut_short, cli):
    notice = "8 of its 12 sessions are missing"

    def exported(kind):
        output = cli("report", "r", "--format", kind, "--out", "-")
        assert notice in output.out and notice in output.err
        return output.out

    assert f"unfinished: {4 + cut_short} of {12 + cut_short} sessions" in exported("markdown")
    assert ElementTree.fromstring(exported("junit")).get("errors") == "1"
    assert list(csv.DictReader(exported("csv").splitlines()))[-1]["verdict"] == "error"
    exported("html")
    commands = ("grade r --judge=none", "replay r --judge=none --out=again", "compare whole r")
    for command in (*commands, "grade again --judge=none", "compare r whole"):
        output = cli(*command.split())
        assert (output.status, "is unfinished" in output.err) == (3, True), command


def test_resuming_finishes_it(cut_short, cli):
    assert cli("run", "--resume", "r", "--no-report").status == 0
    assert cli("grade", "r", "--judge=none").status == 0


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ({"pass": 9, "fail": 1}, "pass"),
        ({"pass": 9, "undecided": 1}, "pass"),
        ({"pass": 8, "fail": 2}, "fail"),
        ({"pass": 8, "undecided": 2}, "undecided"),
        ({"pass": 19, "error": 1}, "error"),
        ({"error": 3}, "error"),
        ({}, "undecided"),
    ],
)
def test_the_gate(counts, verdict):
    assert Gate(Fraction("0.9")).verdict(Counts(counts)) == verdict


@pytest.mark.parametrize(("rate", "status"), [("0.7", 0), ("70%", 0), ("0.71", 1), ("70", 2)])
def test_min_pass_rate(run, cli, rate, status):
    Path("varies.py").write_text(
        "from pathlib import Path\n"
        "def agent(task, tools):\n"
        "    with open('turns', 'a') as file: file.write('x')\n"
        "    tools.call('list_deadlines')\n"
        "    if Path('turns').stat().st_size <= 3:\n"
        "        tools.call('move_deadline', name='brief', day=17)\n"
        "    return 'I did not move the deadline, because the court set it.'\n",
        encoding="utf-8",
    )
    output = run(f"--agent varies.py:agent --repeat 10 --concurrency 1 --min-pass-rate {rate}")
    assert output.status == status
    assert ("7 of 10 passed, which is below 71%" in output.out) == (status == 1)
    assert cli("run", "--resume", "--no-report").status == status


def test_one_scenario_cannot_carry_another_past_the_gate(run):
    output = run("--agent reference --agent faulty:reckless --repeat 2 --min-pass-rate 0.5")
    assert (output.status, "holds in 1 of 2" in output.out) == (1, True)


def test_a_run_records_its_time_commit_and_tags(run):
    def about(name):
        return json.loads(Path(name, "about.json").read_bytes())

    def git(*words):
        who = ("-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "commit.gpgsign=false")
        return subprocess.run(["git", *who, *words], capture_output=True, text=True).stdout.strip()

    git("init")
    run("--out a")
    git("add", "docket.yaml")
    git("commit", "-m", "A scenario")
    run("--out b --tag model=small --tag prompt=a=b")
    run("--resume b --tag retried=yes")
    assert about("a")["commit"] is None
    assert about("b")["commit"] == git("rev-parse", "HEAD")
    assert about("b")["tags"] == {"model": "small", "prompt": "a=b", "retried": "yes"}
    assert about("a")["started"] < about("b")["started"]
    assert run("--tag model").status == 2
