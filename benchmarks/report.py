"""Times `mootbox report` on runs of 2,000 sessions, in CPU seconds. POSIX only.

    python -m benchmarks.report [OTHER_MOOTBOX]

Given the `mootbox` program of an earlier release, that one saves the runs, and both report them.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path

SESSIONS = 2000
OURS = (sys.executable, "-m", "mootbox")
ANSWER = "\n\n## What I found\n\n" + "- The **field** is locked, so *nothing* was written.\n" * 18
WORK = {
    "Repeats of one Word session": (["word-locked-control"], False),
    "Repeats of the five rubric scenarios": ([], False),
    "Word sessions, each with its own 150-word answer": (["word-locked-control"], True),
    "The five scenarios, each session with its own answer and memo": ([], True),
}


def cpu_seconds(*command: object) -> float:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*map(str, command)], **quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 3):
        raise SystemExit(f"{command} failed.")
    return usage.ru_utime + usage.ru_stime


def multiply(run: Path, differ: bool) -> None:
    """Copies stand for further sessions, since playing them would take far longer."""
    saved = [(path, json.loads(path.read_bytes())) for path in sorted(run.glob("sessions/*.json"))]
    for number, (path, original) in zip(range(len(saved), SESSIONS), cycle(saved)):
        session = json.loads(json.dumps(original)) | {"id": f"{original['id']}#{number}"}
        if differ:
            session["turns"][-1]["answer"] += f"{ANSWER}\nItem {number}."
            for deliverable in session["deliverables"].values():
                deliverable["text"] += f"\n\nItem {number}."
        name = f"{number:06d}{path.name[6:]}"
        path.with_name(name).write_text(json.dumps(session, indent=1), encoding="utf-8")
        shutil.copy(run / "grades/001" / path.name, run / "grades/001" / name)


if __name__ == "__main__":
    programs = [*((other,) for other in sys.argv[1:2]), OURS]
    for work, (scenarios, differ) in WORK.items():
        with tempfile.TemporaryDirectory() as folder:
            run = Path(folder, "run")
            cpu_seconds(*programs[0], "run", *scenarios, "--judge", "none", "--out", run)
            multiply(run, differ)
            seconds = [cpu_seconds(*program, "report", run) for program in programs]
        print(f"| {work} | {' | '.join(f'{each:.1f} s' for each in seconds)} |", flush=True)
