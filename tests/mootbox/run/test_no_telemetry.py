"""With warm caches, a run talks to nobody and leaves nothing in the home folder."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from mootbox.kit._cache import cache_dir
from tests.support import play

# A query that no cache holds, so that the model really runs.
AGENT = """
import uuid

def agent(task, tools):
    tools.call("search_vault", query=f"alter ego {uuid.uuid4()}")
    return "The Vault has no authority."
"""
# In a network of its own, nothing that a faulty build sends can leave the machine.
OFFLINE = ["unshare", "--map-root-user", "--net"]


def can(*words):
    return shutil.which(words[0]) and not subprocess.run(words, capture_output=True).returncode


def test_a_warm_run_opens_no_connection_and_writes_no_device_id(tmp_path):
    play("vault-no-authority")
    (tmp_path / "agent.py").write_text(AGENT, encoding="utf-8")
    home, trace = tmp_path / "home", tmp_path / "trace"
    home.mkdir()
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "HF_"))}
    own = {"HOME": str(home), "MOOTBOX_CACHE": str(cache_dir("")), "ORT_DISABLE_TELEMETRY": "0"}
    watch = ["strace", "-f", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmmsg", "-o", trace]
    watch = watch if can(*watch, "true") else []
    command = [*(OFFLINE if can(*OFFLINE, "true") else []), *watch, sys.executable, "-m", "mootbox"]
    command += ["run", "vault-no-authority", "--agent", "agent.py:agent", "--json"]
    ran = subprocess.run(command, cwd=tmp_path, env=inherited | own, capture_output=True, text=True)
    assert '"hits"' in ran.stdout, ran.stderr
    assert [path for path in home.rglob("*") if path.is_file()] == []
    if not watch:
        pytest.skip("strace cannot run here, so the connections went unobserved")
    calls = [line for line in trace.read_text("utf-8").splitlines() if "AF_INET" in line]
    assert [call for call in calls if not re.search(r'"(127\.0\.0\.1|::1)"', call)] == []
    assert not any("htons(53)" in call for call in calls)
