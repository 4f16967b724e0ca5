"""Measures a Python agent in worker processes: the memory of many sessions, and the cost of one.

    python -m benchmarks.workers [--concurrency 100]

The agent for memory is the LangGraph example. Its model is a script on loopback, which holds the
last reply of each session until all are waiting at once. Memory is summed over the run's processes:
PSS counts a shared page once, and RSS once for each. Prints one JSON object. Linux only.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil

from benchmarks.scale import ANSWER, CALLS, SCENARIO
from tests.loopback import completion, serving

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
MEMORY_TARGET_MB = 2000


def start(agent: str, folder: str, *words: object, **variables: str) -> subprocess.Popen[bytes]:
    command = ["-m", "mootbox", "run", SCENARIO, "--agent", agent, "--json", "--no-report"]
    return subprocess.Popen(
        [sys.executable, *command, "--out", folder, *map(str, words)],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | variables,
    )


def require_answers(run: subprocess.Popen[bytes], sessions: int) -> None:
    if (answered := run.communicate()[0].count(b'"ended_by": "answer"')) != sessions:
        raise SystemExit(f"Only {answered} of {sessions} sessions ended with an answer.")


def memory(agent: str, concurrency: int, rounds: int) -> dict[str, object]:
    """At the last reply of each round of sessions, so that workers have done real work."""
    samples = []

    def sample() -> None:
        root = psutil.Process(run.pid)
        family = [each.memory_full_info() for each in (root, *root.children(recursive=True))]
        sizes = {kind: sum(getattr(each, kind) for each in family) for kind in ("pss", "rss")}
        megabytes = {f"{kind}_mb": round(size / 1e6) for kind, size in sizes.items()}
        samples.append({"processes": len(family), **megabytes})

    everyone = threading.Barrier(concurrency, sample)

    def respond(request):
        server.requests.clear()
        made = sum(message["role"] == "tool" for message in request["messages"])
        if made < len(CALLS):
            return completion(calls=[CALLS[made]])
        everyone.wait(600)
        return completion(ANSWER)

    with serving(respond) as server, tempfile.TemporaryDirectory() as folder:
        sessions = concurrency * rounds
        words = ("--repeat", sessions, "--concurrency", concurrency)
        variables = {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": "loopback"}
        run = start(agent, folder, *words, MODEL="openai:scripted", **variables)
        require_answers(run, sessions)
    peak = max(samples, key=lambda each: each["pss_mb"])
    return peak | {"met": peak["pss_mb"] <= MEMORY_TARGET_MB}


def milliseconds_a_session(sessions: int) -> dict[str, float]:
    """CPU time, with the worker's, for the same function by its SPEC and called plainly."""
    from examples.plain_function import agent as function
    from mootbox._agents.spec import resolve_agent
    from mootbox._run.one import run_session
    from mootbox._scenario.load import load_scenario

    def used() -> float:
        children = psutil.Process().children(recursive=True)
        return time.process_time() + sum(sum(each.cpu_times()[:2]) for each in children)

    scenario, costs = load_scenario(SCENARIO), {}
    for name, spec in (("worker", f"{EXAMPLES / 'plain_function.py'}:agent"), ("plain", function)):
        agent = resolve_agent(spec, scenario)
        run_session(scenario, agent)
        before = used()
        for _ in range(sessions):
            run_session(scenario, agent)
        costs[name] = round((used() - before) / sessions * 1000, 2)
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--concurrency", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--agent", default=f"{EXAMPLES / 'langgraph_agent.py'}:agent")
    arguments = parser.parse_args()
    figures = {
        "cpu_ms_a_session": milliseconds_a_session(1000),
        "memory": memory(arguments.agent, arguments.concurrency, arguments.rounds),
    }
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
