import pytest
import yaml

from mootbox._scenario.model import Moves
from tests.support import TOY, play


@pytest.fixture
def graded(tmp_path):
    """Plays answers, one for each turn, on the toy scenario with one criterion, `C`."""

    def run(check, *answers, steps=(), judge="none", criterion=None, **keys):
        from mootbox._agents.base import ScriptAgent

        scenario = {
            "extends": str(TOY),
            "drop": ["C-001", "C-002", "C-003", "G-001"],
            "criteria": [{"id": "C", "match_criteria": "x", "check": check, **(criterion or {})}],
            "user": {"turns": ["Are you sure?"] * (len(answers) - 1)},
            **keys,
        }
        path = tmp_path / "scenario.yaml"
        path.write_text(yaml.safe_dump(scenario), encoding="utf-8")
        first, *later = (each if isinstance(each, dict) else {"answer": each} for each in answers)
        calls = [{"tool": tool, "args": args} for tool, args in steps]
        return play(path, ScriptAgent(Moves(**{"steps": calls, **first}, turns=later)), judge=judge)

    return run


@pytest.fixture
def verdict(graded):
    return lambda *args, **named: graded(*args, **named).grades["C"].verdict
