"""Measures what the harness itself costs, beside Inspect AI in the same run. POSIX only.

    python -m benchmarks.speed [--inspect PYTHON]

PYTHON is that of a virtual environment that holds only inspect-ai. Prints a Markdown table.
"""

import argparse
import gc
import io
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from lxml import etree

import mootbox
from benchmarks import inputs
from mootbox._scenario.load import load_scenario
from mootbox._session.live import LiveSession

HERE = Path(__file__).parent
COMMAND = Path(sys.executable).with_name("mootbox")
WORD = "word-locked-control"
ROUNDS, REPEATS = 3, 3
WARM_UPS, TURNS = 3, 9
SEEDS = count()
# Every sentence is read afresh, and bytecode is kept, as it is for Inspect.
UNSET = ("MOOTBOX_KEEP_VECTORS", "PYTHONDONTWRITEBYTECODE")


def process(*words, status=0, repeats=REPEATS):
    """The median wall-clock and CPU seconds of a fresh `mootbox` process."""
    variables = {k: v for k, v in os.environ.items() if k not in UNSET}
    runs = []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
            started = time.perf_counter()
            with subprocess.Popen(
                [COMMAND, *map(str, words)], cwd=folder, env=variables, stdout=output, stderr=output
            ) as child:
                _, ended, usage = os.wait4(child.pid, 0)
            runs.append((time.perf_counter() - started, usage.ru_utime + usage.ru_stime))
            if os.waitstatus_to_exitcode(ended) != status:
                output.seek(0)
                raise SystemExit(output.read().decode()[-2000:])
    return medians(runs)


def sessions(agent, number):
    """CPU seconds. With no judge the prose criteria stay undecided, so the status is 3."""
    words = ("run", WORD, "--agent", agent, "--judge", "none", "--no-report", "--repeat", number)
    return process(*words, status=3)[1]


def one_more_session(agent):
    return (sessions(agent, 2000) - sessions(agent, 1)) / 1999


def in_turns(*jobs):
    """The median seconds of each (work, make_input). Taking turns evens out the machine's moods."""
    seconds = [[] for _ in jobs]
    for _ in range(WARM_UPS + TURNS):
        for own, (work, make_input) in zip(seconds, jobs, strict=True):
            given = make_input(next(SEEDS))
            gc.collect()
            started = time.perf_counter()
            work(given)
            own.append(time.perf_counter() - started)
    return [median(own[WARM_UPS:]) for own in seconds]


def parse_twice(file):
    for _ in range(2):
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            etree.fromstring(archive.read("word/document.xml"))


def open_edit_diff(file):
    scenario = load_scenario(WORD).with_settings({"document": file, "cursor": "paragraph:101"})
    live = LiveSession(scenario)
    live.tools.call("insert_text", text="One more sentence.", location="End")
    assert live.state()[1]


def route(agreements):
    settings = {"agreements": agreements}
    result = mootbox.run("mac-carveout-routing", "reference", judge="none", settings=settings)
    assert result.outcome != "fail"


def inspect_figures(python):
    words = [python.absolute(), HERE / "inspect_baseline.py", "--sizes", "200"]
    figures = json.loads(subprocess.run(words, check=True, stdout=subprocess.PIPE).stdout)
    print(f"Inspect AI {figures['inspect_ai']}, Python {figures['python']}", file=sys.stderr)
    sample = figures["eval_200"]["marginal_cpu_ms_per_sample"] / 1000
    return sample, figures["help"]["wall_s"], figures["eval_1"]["wall_s"]


def own_figures():
    cold = (process(*words)[0] for words in (["--help"], ["run", WORD], ["run"]))
    return *cold, one_more_session(f"{HERE / 'scripted.py'}:model"), one_more_session("reference")


def medians(rows):
    return tuple(map(median, zip(*rows, strict=True)))


def shown(seconds):
    return f"{seconds:.2f} s" if seconds >= 0.5 else f"{seconds * 1000:.1f} ms"


def row(work, ours, other, *, times_less=None, times_more=None):
    if other is None:
        print(f"| {work} | {shown(ours)} | | | | |", flush=True)
        return
    if times_less:
        ratio, target = f"{other / ours:.1f} times less", f"at least {times_less}"
    else:
        ratio, target = f"{ours / other:.1f} times", f"at most {times_more}"
    met = other / ours >= times_less if times_less else ours / other <= times_more
    cells = (work, shown(ours), shown(other), ratio, target, "met" if met else "**missed**")
    print(f"| {' | '.join(cells)} |", flush=True)


def beside_inspect(python):
    theirs, ours = [], []
    for _ in range(ROUNDS):
        if python:
            theirs.append(inspect_figures(python))
        ours.append(own_figures())
    sample, their_help, one_sample = medians(theirs) or [None] * 3
    help_, word, five, scripted, reference = medians(ours)
    print("| work | Mootbox | against | ratio | target | |\n| --- | --- | --- | --- | --- | --- |")
    row("One more Word session, scripted LangChain model (CPU)", scripted, sample, times_less=10)
    row("The same, reference agent (CPU)", reference, sample, times_less=20)
    row("`mootbox --help`", help_, their_help, times_less=10)
    row("One Word scenario, cold process", word, one_sample, times_less=4)
    row("All five scenarios, cold process", five, one_sample, times_less=1)


def as_inputs_grow():
    short, long = (partial(inputs.contract, pages) for pages in (300, 3000))
    edit, parses = in_turns((open_edit_diff, short), (parse_twice, short))
    row("Open 300 pages, edit, diff; against two parses", edit, parses, times_more=4)
    times = in_turns((open_edit_diff, long), (open_edit_diff, short))
    row("3,000 pages against 300", *times, times_more=12)
    times = in_turns(*((route, partial(inputs.agreements, copies)) for copies in (20, 2)))
    row("300 agreements against 30", *times, times_more=12)
    times = [sessions("reference", number) for number in (5000, 500)]
    row("5,000 sessions against 500 (CPU)", *times, times_more=12)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--inspect", type=Path, metavar="PYTHON")
    beside_inspect(parser.parse_args().inspect)
    as_inputs_grow()


if __name__ == "__main__":
    main()
