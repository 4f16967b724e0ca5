"""Measures what the harness itself costs, beside Inspect AI in the same run. POSIX only.

    python -m benchmarks.speed --inspect PYTHON [--rounds 5]

PYTHON is that of a virtual environment that holds only inspect-ai. Each figure is the CPU time of
a fresh command and of the processes that it starts. Prints a Markdown table.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
COMMAND = Path(sys.executable).with_name("mootbox")
WORD = "word-locked-control"
# Every sentence is read afresh, and bytecode is kept, as it is for Inspect.
UNSET = ("MOOTBOX_KEEP_VECTORS", "PYTHONDONTWRITEBYTECODE")
UNDECIDED = 3


def process(*words, statuses=(0,)):
    """The wall-clock and CPU seconds of a `mootbox` command."""
    started = time.perf_counter()
    variables = {k: v for k, v in os.environ.items() if k not in UNSET}
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        with subprocess.Popen(
            [COMMAND, *map(str, words)], cwd=folder, env=variables, stdout=output, stderr=output
        ) as child:
            _, ended, usage = os.wait4(child.pid, 0)
        output.seek(0)
        printed = output.read().decode()
    if os.waitstatus_to_exitcode(ended) not in statuses or "To try the errors again" in printed:
        raise SystemExit(printed[-2000:])
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime


def seconds(*words, statuses=(0,)):
    return process(*words, statuses=statuses)[1]


def sessions(agent, judge, number):
    words = ("run", WORD, "--agent", agent, "--judge", judge, "--no-report", "--repeat", number)
    return seconds(*words, statuses=(0, UNDECIDED))


def one_more_session(agent, judge, number):
    """The smaller run is long enough to start every worker."""
    few = number // 10
    return (sessions(agent, judge, number) - sessions(agent, judge, few)) / (number - few)


def cold(*words):
    return median(seconds(*words) for _ in range(3))


# What is measured, the figure of Inspect's that it stands beside, and the target for their ratio.
ROWS = {
    "One more Word session: reference agent, no judge": (
        partial(one_more_session, "reference", "none", 2000),
        "sample",
        50,
    ),
    "The same: a function in a worker, no judge": (
        partial(one_more_session, f"{HERE}/functions.py:brief", "none", 1000),
        "sample",
        None,
    ),
    "The same: a scripted LangChain model in a worker, no judge": (
        partial(one_more_session, f"{HERE}/scripted.py:model", "none", 1000),
        "sample",
        10,
    ),
    "The same: a function's new 150-word answer, embedded judge": (
        partial(one_more_session, f"{HERE}/functions.py:wordy", "embedded", 30),
        "sample",
        None,
    ),
    "One Word scenario, cold, embedded judge and report": (partial(cold, "run", WORD), "one", 5),
    "The five rubric scenarios, the same": (partial(seconds, "run"), "one", 1),
    "`--help`": (partial(cold, "--help"), "help", 50),
}


def inspect_figures(python):
    words = [python.absolute(), HERE / "inspect_baseline.py", "--sizes", "200", "--repeats", "1"]
    figures = json.loads(subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout)
    print(f"Inspect AI {figures['inspect_ai']}, Python {figures['python']}", file=sys.stderr)
    return {
        "sample": figures["eval_200"]["marginal_cpu_ms_per_sample"] / 1000,
        "one": figures["eval_1"]["cpu_s"],
        "help": figures["help"]["cpu_s"],
    }


def shown(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.5 else f"{seconds * 1000:.3g} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--inspect", type=Path, metavar="PYTHON", required=True)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    seconds("run")  # fills the caches
    # Taking turns evens out the machine's moods.
    rounds = [
        inspect_figures(arguments.inspect) | {work: row[0]() for work, row in ROWS.items()}
        for _ in range(arguments.rounds)
    ]
    print(f"| work | Mootbox | Inspect | times less | by round | target |\n{'| --- ' * 6}|")
    for work, (_, against, target) in ROWS.items():
        ours, theirs = (median(each[key] for each in rounds) for key in (work, against))
        ratios = sorted(each[against] / each[work] for each in rounds)
        verdict = f"{target}{': **missed**' * (theirs / ours < target)}" if target else ""
        cells = f"{theirs / ours:.3g} | {ratios[0]:.3g} to {ratios[-1]:.3g} | {verdict}"
        print(f"| {work} | {shown(ours)} | {shown(theirs)} | {cells} |", flush=True)
    few, many = (sessions("reference", "none", number) for number in (500, 5000))
    print(f"\n5,000 sessions with no judge: {shown(many)}, {many / few:.1f} times 500")


if __name__ == "__main__":
    main()
