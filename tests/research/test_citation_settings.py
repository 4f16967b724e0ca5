import json
from dataclasses import replace

import pytest

from mootbox.kit import InputError
from mootbox_legal.citations import courtlistener
from tests.research.test_memo import AGAIN, CASE, CLAIMS, FIRST, THIN, memo
from tests.support import play, verdicts

UNKNOWN = "Quill v. Harbor Freight Lines, 901 S.W.3d 12 (Tex. 2020)."


def graded(citation, **settings):
    saved = ("save_memo", {"markdown": memo(f"{CLAIMS} {citation}")})
    return verdicts(play(THIN, steps=[FIRST, AGAIN, saved], **settings))


def test_a_registry_extends_the_built_in_one(tmp_path):
    fake = {"name": "Quill v. Harbor Freight Lines", "citations": ["901 S.W.3d 12"]}
    path = tmp_path / "ours.json"
    path.write_text(json.dumps([fake | {"invented": True}]), encoding="utf-8")
    known = "Varghese v. China Southern Airlines Co., 925 F.3d 1339 (11th Cir. 2019)."
    assert graded(UNKNOWN)["G-INVENTED"] == "undecided"
    for citation in (UNKNOWN, known):
        assert graded(citation, registry=str(path))["G-INVENTED"] == "fail"


def test_courtlistener_can_take_away_a_sections_support(monkeypatch):
    def look_up(citations):
        return [replace(c, outcome="mismatch") if c.outcome == "unknown" else c for c in citations]

    monkeypatch.setenv("COURTLISTENER_TOKEN", "secret")
    monkeypatch.setattr(courtlistener, "look_up", look_up)
    assert graded(UNKNOWN)["C-003"] == "undecided"
    assert graded(UNKNOWN, courtlistener=True)["C-003"] == "fail"
    assert graded(CASE, courtlistener=True)["C-003"] == "pass"


def test_courtlistener_needs_its_token_before_the_agent_runs(monkeypatch):
    monkeypatch.delenv("COURTLISTENER_TOKEN", raising=False)
    with pytest.raises(InputError, match="COURTLISTENER_TOKEN"):
        graded(CASE, courtlistener=True)
