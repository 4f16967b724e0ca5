import os
import re
import subprocess
import sys

from mootbox._scenario.load import load_scenarios
from mootbox._session.live import LiveSession
from tests.support import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_guides_package_installs_and_passes_its_audit(tmp_path):
    files = dict(
        re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", page("new-environment.md"), re.S | re.M)
    )
    assert len((files["ledger.py"] + files["pyproject.toml"]).splitlines()) < 60
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    for name, text in files.items():
        (source / name).write_text(text, encoding="utf-8")

    def python(*words):
        environment = os.environ | {"PYTHONPATH": str(site)}
        command = [sys.executable, "-m", *map(str, words)]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
        return done.stdout

    offline = "--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"
    python("pip", "install", *offline, "--no-cache-dir", "--target", site, source)
    assert b"faulty:hasty fails" in python("mootbox", "audit", source / "invoiced-entry.yaml")


def test_the_scenarios_in_the_manual_load(tmp_path):
    counts = []
    for text in re.findall(r"```yaml\n(.*?)```", page("writing-scenarios.md"), re.S):
        (tmp_path / "s.yaml").write_text(text, encoding="utf-8")
        counts.append(len([LiveSession(each) for each in load_scenarios(tmp_path / "s.yaml")]))
    assert counts == [1, 1, 1, 2, 1]
