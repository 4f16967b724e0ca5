"""Runs the command in a process of its own."""

import os
import subprocess
import sys
import time

import pytest

from mootbox._agents.process import is_running

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")


def start(words, **pipes):
    command = f"-m mootbox run docket.yaml --judge none --no-report --out r {words}"
    return subprocess.Popen(
        [sys.executable, *command.split()], stderr=subprocess.PIPE, text=True, **pipes
    )


def endings(output):
    return [line["ended_by"] for line in output.lines]


def all_end(processes):
    deadline = time.monotonic() + 60
    while any(is_running(each.pid) for each in processes) and time.monotonic() < deadline:
        time.sleep(0.02)
    return time.monotonic() < deadline
