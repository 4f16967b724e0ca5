import os
import subprocess
import threading
import time
from contextlib import chdir
from pathlib import Path

import psutil
import pytest

from mootbox._agents.spec import is_scenarios_own
from mootbox._run import cluster as clusters
from tests.loopback import completion, in_turn
from tests.mootbox.run.processes import start

distributed = pytest.importorskip("distributed")

AGENT = """
import os, time
from wording import ANSWER

def agent(task, tools):
    tools.call("list_deadlines")
    open(os.path.join(os.environ["STARTED"], os.getenv("DASK_PID", "go")), "w").close()
    while not os.path.exists(os.path.join(os.environ["STARTED"], "go")):
        time.sleep(0.02)
    return f"{ANSWER} {__file__}"
"""
CHECKS = """
from mootbox.kit import Finding, check
from reasons import REASON

@check
def mine(record):
    "Mine."
    return Finding.passed(REASON)
"""


def test_a_run_loses_nothing_with_a_killed_worker(run, tmp_path, tmp_path_factory, monkeypatch):
    elsewhere = tmp_path_factory.mktemp("workers")
    (started := elsewhere / "started").mkdir()
    monkeypatch.setenv("STARTED", str(started))
    Path("remote.py").write_text(AGENT, encoding="utf-8")
    Path("wording.py").write_text("ANSWER = 'No.'", encoding="utf-8")

    def kill_a_busy_worker():
        deadline = time.monotonic() + 60
        while len(busy := list(started.iterdir())) < 2 and time.monotonic() < deadline:
            time.sleep(0.02)
        killed.append(psutil.Process(int(busy[0].name)))
        killed[0].kill()
        (started / "go").touch()

    os.chdir(elsewhere)  # so that no relative path works on a worker
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        os.chdir(tmp_path)
        killed = []
        with distributed.Client(cluster, set_as_default=False) as client:
            client.run(lambda: os.environ.update(DASK_PID=str(os.getpid())))
        threading.Thread(target=kill_a_busy_worker, daemon=True).start()
        words = "--agent remote.py:agent --agent faulty:reckless --repeat 4 --json --out r"
        output = run(f"{words} --cluster {cluster.scheduler_address}")
    assert len(killed) == 1
    assert [line["outcome"] for line in output.lines] == ["pass"] * 4 + ["fail"] * 4
    assert not any(str(tmp_path) in line["answer"] for line in output.lines)
    assert run("--resume r --json").lines == output.lines


def test_workers_get_each_runs_own_checks_and_prompt(log, provider, tmp_path_factory):
    provider.respond = in_turn(completion("No."))
    with Path("docket.yaml").open("a", encoding="utf-8") as file:
        file.write("\ncriteria: [{id: MINE, match_criteria: Mine., check: mine}]")
    Path("checks.py").write_text(CHECKS, encoding="utf-8")
    Path("prompt.md").write_text("Be brief.", encoding="utf-8")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with chdir(tmp_path_factory.mktemp("workers")):
        cluster = distributed.LocalCluster(n_workers=1, **options)
    with cluster:
        for reason in ("First.", "The second."):
            Path("reasons.py").write_text(f"REASON = {reason!r}", encoding="utf-8")
            words = "--checks checks.py --agent openai:m,system=prompt.md --json"
            words += f" --out {len(reason)} --cluster {cluster.scheduler_address}"
            with start(words, stdout=subprocess.PIPE) as process:
                out, err = process.communicate()
            assert f'"reason": "{reason}"' in out, err
    assert provider.requests[0]["messages"][0]["content"] == "Be brief."


def test_a_run_says_when_its_last_worker_is_gone_and_gives_up(run, log, monkeypatch):
    monkeypatch.setattr(clusters, "_SECONDS_BETWEEN_LOOKS", 0.05)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": False}

    def remove_the_worker():
        while log.stat().st_size < 2:
            time.sleep(0.02)
        monkeypatch.setattr(clusters, "_SECONDS_FOR_A_WORKER", 0.2)
        cluster.sync(cluster.workers[0].close, executor_wait=False)

    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, protocol="tcp", **options
    ) as cluster:
        threading.Thread(target=remove_the_worker, daemon=True).start()
        words = f"--agent agents.py:hangs --repeat 3 --out r --cluster {cluster.scheduler_address}"
        output = run(words)
    for token in list(clusters._BENCHES):
        clusters._forget(token)
    assert (output.status, "has no workers" in output.err) == (2, True)
    assert (run("--resume r").status, log.stat().st_size) == (0, 4)


@pytest.mark.parametrize(
    ("spec", "expected"),
    [("reference", True), ("faulty:x", True), ("reference_agent.py:run", False), ("cmd:x", False)],
)
def test_only_built_in_agents_are_made_again_for_each_scenario(spec, expected):
    assert is_scenarios_own(spec) == expected
