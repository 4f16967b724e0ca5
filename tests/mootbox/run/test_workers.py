"""A Python agent that a SPEC names runs in processes of its own."""

import json
import subprocess
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from mootbox._agents.workers import agent as workers
from mootbox._agents.workers import launcher
from mootbox._run import one
from mootbox._session.live import LiveSession
from tests.loopback import completion, failure, in_turn
from tests.mootbox.run.processes import all_end, endings, posix_only, start


@pytest.fixture(params=["copied", "started afresh"])
def either_start(request, monkeypatch):
    if request.param != "copied":
        monkeypatch.setattr(launcher, "_FORKS", False)


def test_os_exit_is_the_sessions_crash(run):
    output = run("--agent agents.py:exits --repeat 3 --concurrency 1 --json")
    assert (output.status, endings(output)) == (1, ["answer", "crash", "answer"])
    assert endings(run("--agent agents.py:exits_in_a_thread --json")) == ["crash"]


def test_a_death_keeps_the_state_that_it_left(run, either_start):
    output = run("--agent agents.py:dies --repeat 3 --concurrency 1 --json")
    assert endings(output) == ["answer", "crash", "answer"]
    assert len(output.lines[1]["changes"]) == 1
    assert output.lines[0]["usage"]["input_tokens"] == 100


def test_an_agent_that_holds_the_interpreter_is_killed(run, log, clock, either_start):
    clock.is_up = lambda _: log.stat().st_size == 2
    words = "--agent agents.py:holds_the_interpreter --repeat 2 --concurrency 1 --json"
    assert endings(run(words)) == ["answer", "timeout"]


def test_an_agent_that_blocks_its_loop_costs_no_other_session(run, clock):
    clock.is_up = lambda _: len(list(Path().glob("r/sessions/*.json"))) == 2
    output = run("--agent agents.py:blocks_its_loop --repeat 3 --out r --json")
    assert sorted(endings(output)) == ["answer", "answer", "timeout"]


@pytest.mark.parametrize("agent", [pytest.param("forks", marks=posix_only), "spawns"])
def test_an_agent_may_use_multiprocessing(run, agent):
    Path("agents.py").rename("pooled.py")  # a child imports it by name, and a package has that one
    output = run(f"--agent pooled.py:{agent} --repeat 2 --timeout 60 --json")
    assert [line["answer"] for line in output.lines] == ["[4, 9]"] * 2


def test_a_time_out_kills_the_agents_children_too(run, log, clock):
    clock.is_up = lambda _: log.stat().st_size
    assert endings(run("--agent agents.py:hang_in_a_child --json")) == ["timeout"]
    assert all_end([SimpleNamespace(pid=int(log.read_bytes()))])


def test_a_process_serves_later_sessions(run):
    output = run("--agent agents.py:counts --repeat 3 --concurrency 1 --json")
    assert [line["answer"] for line in output.lines] == ["1", "2", "3"]


@pytest.fixture
def room_for_two(monkeypatch):
    monkeypatch.setattr(workers, "_FEWEST_WORKERS", 2)
    monkeypatch.setattr(workers, "_MEMORY", 1)


@pytest.mark.parametrize(("words", "processes"), [("", 2), ("--isolate", 4)])
def test_sessions_share_workers_once_memory_is_short(run, room_for_two, words, processes):
    output = run(f"--agent agents.py:together --repeat 4 --json {words}")
    pids, draws = zip(*(line["answer"].split() for line in output.lines), strict=True)
    assert (len(set(pids)), len(set(draws))) == (processes, 4)
    assert [len(line["steps"]) for line in output.lines] == [1] * 4


@pytest.mark.parametrize(
    ("agent", "expected"),
    [
        ("hangs_among_four", ["answer"] * 3 + ["timeout"]),
        ("loops_among_four", ["answer"] * 3 + ["step_limit"]),
        ("dies_among_four", ["answer"] * 2 + ["harness_error"] * 2),
        ("blocks_among_four", ["answer"] * 2 + ["harness_error"] * 2),
    ],
)
def test_no_session_is_blamed_for_one_that_shares_its_worker(
    run, log, clock, room_for_two, agent, expected
):
    def is_up(stopwatch):
        return len(list(Path().glob("r/sessions/*"))) >= expected.count("answer")

    clock.is_up = is_up if agent.startswith(("hangs", "blocks")) else lambda _: False
    output = run(f"--agent agents.py:{agent} --repeat 4 --max-steps 5 --json --out r")
    assert sorted(endings(output)) == expected
    assert all_end([SimpleNamespace(pid=int(Path("culprit").read_bytes()))])


def test_a_rate_limit_in_a_worker_starts_the_session_again(run, provider):
    provider.respond = in_turn(failure(429, "Wait.", retry_after_ms="1"), completion("No."))
    Path("asks.py").write_text(
        "import os, urllib.request as web\n"
        "def agent(task, tools):\n"
        "    tools.call('list_deadlines')\n"
        "    return web.urlopen(os.environ['OPENAI_BASE_URL'] + '/chat/completions', b'{}').reason",
        encoding="utf-8",
    )
    (line,) = run("--agent asks.py:agent --json").lines
    assert (line["ended_by"], len(line["steps"]), len(provider.requests)) == ("answer", 1, 2)


def test_a_tool_that_hangs_is_our_error_and_holds_nothing_up(run, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(one, "_LONGEST_CALL", 0.01)
    monkeypatch.setattr(LiveSession, "_outcome", lambda *_: released.wait(600))
    assert endings(run("--agent agents.py:good --json")) == ["harness_error"]
    released.set()


def test_an_import_that_ends_its_process_is_refused(run):
    Path("gone.py").write_text("import os; os._exit(0)", encoding="utf-8")
    output = run("--agent gone.py:agent")
    assert (output.status, "ended its process" in output.err) == (2, True)


@pytest.mark.parametrize(("agent", "said"), [("mess", "Goodbye."), ("thread", "Chatter")])
def test_leftovers_do_not_keep_the_command_alive_or_print_among_the_json(log, agent, said):
    with start(f"--agent agents.py:leaves_a_{agent} --json", stdout=subprocess.PIPE) as process:
        try:
            out, err = process.communicate(timeout=120)
        finally:
            process.kill()
    assert (process.returncode, json.loads(out)["outcome"], said in err) == (0, "pass", True)


def test_a_file_that_the_agent_left_open_is_flushed_at_exit(log):
    source = (
        "class Log:\n    file = open('notes', 'w')\n"  # a class is in a reference cycle
        "def agent(task, tools):\n    return str(Log.file.write('kept'))\n"
    )
    Path("careless.py").write_text(source, encoding="utf-8")
    with start("--agent careless.py:agent", stdout=subprocess.DEVNULL) as process:
        process.communicate()
    assert Path("notes").read_text(encoding="utf-8") == "kept"
