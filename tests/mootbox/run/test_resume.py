import errno
import os
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from tests.mootbox.run.processes import all_end, endings, posix_only, start


def test_only_errors_run_again_and_the_options_are_remembered(run, cli, log):
    run("--agent agents.py:uneven --repeat 5 --concurrency 1")
    output = cli("run", "--resume", "--json", "--no-report")
    assert [line["outcome"] for line in output.lines] == ["pass", "fail", "pass", "fail", "pass"]
    assert log.stat().st_size == 6


def test_a_session_without_grades_is_graded_and_not_run(run, log):
    run("--agent agents.py:uneven --repeat 2 --concurrency 1 --out r --resume")
    max(Path("r/grades/001").iterdir()).unlink()
    assert (run("--out r --resume").status, log.stat().st_size) == (1, 2)


@pytest.mark.parametrize(
    ("edited", "words", "message"),
    [
        ("agents.py", "", "the agent agents.py:good has changed"),
        ("docket.yaml", "", "the scenario docket has changed"),
        (None, "--set buggy=true", "the scenario docket has changed"),
        (None, "--agent agents.py:bad", "the agents have changed"),
        (None, "--repeat 2", "--repeat has changed"),
        (None, "--rubric-only", "--rubric-only"),
    ],
)
def test_a_changed_run_is_refused(run, edited, words, message):
    run("--agent agents.py:good --out r")
    if edited:
        with Path(edited).open("a", encoding="utf-8") as file:
            file.write("\ntitle: 'Another'\n")
    output = run(f"--resume r {words}")
    assert (output.status, message in output.err) == (2, True)


def test_a_run_of_an_earlier_version_is_refused_with_what_to_do(run):
    run("--agent agents.py:good --out r")
    assert "earlier version" not in run("--resume r --set buggy=true").err
    Path("r/about.json").unlink()  # Format version 1 had none.
    output = run("--resume r --set buggy=true")
    assert output.status == 2 and "an earlier version of Mootbox started it" in output.err
    assert "Finish it with that version, or start a new run" in output.err


@posix_only
def test_ctrl_c_keeps_what_is_finished_and_blames_nobody(run, log):
    with start("--agent agents.py:hangs --repeat 4 --concurrency 2") as process:
        while len(list(Path().glob("r/grades/*/0*.json"))) < 3 and process.poll() is None:
            time.sleep(0.02)
        assert "Another process is still running" in run("--resume r").err
        process.send_signal(signal.SIGINT)
        assert "mootbox run --resume r" in process.communicate(timeout=120)[1]
    assert process.returncode == 130
    assert (run("--resume r").status, log.stat().st_size) == (0, 5)


def test_the_judges_options_are_remembered(run, cli, provider):
    words = ("--judge=openai:m", "--judge-all", "--judge-cache=only", "--judge-cache-dir=kept")
    assert cli("run", "docket.yaml", "--no-report", *words).status == 3
    assert (cli("run", "--resume", "--no-report").status, provider.requests) == (3, [])


@posix_only
def test_a_killed_run_leaves_no_agent_running_and_loses_nothing(run, log):
    with start("--agent agents.py:hangs --repeat 4 --concurrency 2") as process:
        while len(list(Path().glob("r/grades/*/0*.json"))) < 3 and process.poll() is None:
            time.sleep(0.02)
        workers = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert workers and all_end(workers)
    assert (run("--resume r").status, log.stat().st_size) == (0, 5)


@posix_only
def test_a_hang_up_ends_a_programs_processes(log):
    Path("sleeper").write_text("#!/bin/sh\necho . >> $AGENT_LOG; sleep 600", encoding="utf-8")
    Path("sleeper").chmod(0o755)
    with start("--agent cmd:./sleeper") as process:
        while not log.stat().st_size and process.poll() is None:
            time.sleep(0.02)
        family = psutil.Process(process.pid).children(recursive=True)
        process.stderr.close()  # as the terminal is
        process.send_signal(signal.SIGHUP)
    assert (process.returncode, bool(family), all_end(family)) == (130, True, True)


@posix_only
@pytest.mark.parametrize("words", ["", "--json"])
@pytest.mark.parametrize("closed", [("stdout",), ("stdout", "stderr")])
def test_a_reader_that_leaves_causes_no_traceback_and_no_crash(run, words, closed):
    with start(f"--agent agents.py:good --repeat 6 {words}", stdout=subprocess.PIPE) as process:
        for name in closed:
            getattr(process, name).close()
        said = "" if "stderr" in closed else process.stderr.read()
    assert (process.returncode, "Traceback" in said, "Exception" in said) == (130, False, False)
    assert endings(run("--resume r --json")) == ["answer"] * 6


@pytest.mark.parametrize("wrapped", [False, True])
def test_ctrl_c_during_an_import_is_one_line(cli, monkeypatch, wrapped):
    def interrupted(name):
        try:
            raise KeyboardInterrupt
        finally:
            if wrapped:
                raise ImportError("initialization failed")

    monkeypatch.setattr("mootbox._cli.main.import_module", interrupted)
    output = cli("run")
    assert (output.status, output.err) == (130, "mootbox: interrupted.\n")


def test_resuming_on_a_read_only_disk_is_one_line_and_runs_nothing(run, log, monkeypatch):
    run("--agent agents.py:uneven --repeat 3 --concurrency 1 --out r")
    real_open = os.open

    def read_only(path, flags, *rest, **named):
        if flags & (os.O_WRONLY | os.O_RDWR) and Path("r").absolute() in Path(path).parents:
            raise OSError(errno.EROFS, "Read-only file system", str(path))
        return real_open(path, flags, *rest, **named)

    monkeypatch.setattr(os, "open", read_only)
    output = run("--resume r")
    assert (output.status, len(output.err.splitlines()), log.stat().st_size) == (2, 1, 3)
    assert "Read-only file system" in output.err


@posix_only
def test_a_full_disk_is_one_line_and_loses_nothing(run, log):
    import resource

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

    run("--agent agents.py:uneven --repeat 3 --concurrency 1 --out r")
    with start("--resume", stdout=subprocess.DEVNULL, preexec_fn=no_room) as process:
        said = process.communicate(timeout=120)[1]
    assert (process.returncode, "Traceback" in said) == (2, False)
    assert endings(run("--resume r --json")) == ["answer"] * 3


def test_a_judges_hung_thread_does_not_keep_the_command_alive(log):
    Path("slow.py").write_text(
        "import asyncio, time, mootbox._cli.main as main\n"
        "main._SECONDS_FOR_THREADS = 0.1\n"
        "async def judge(question): await asyncio.to_thread(time.sleep, 600)",
        encoding="utf-8",
    )
    words = "--judge slow.py:judge --judge-all --judge-timeout 1"
    with start(words, stdout=subprocess.DEVNULL) as process:
        try:
            process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode in (0, 3)
