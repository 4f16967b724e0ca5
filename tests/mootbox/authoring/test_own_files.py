"""A user's own folder: what cannot be read in it is named to the user and to the agent."""

import json

import pytest

from tests.legal.files import SCAN, drawn_pdf, words

TASK = {
    "instructions": "Summarise the lease.",
    "criteria": [{"id": "C-001", "match_criteria": "PASS if it gives the rent."}],
}
NOTICES = ("order.pdf has no text", "lease.pdf is read only in part: page 2 is a scan", "plan.dwg")


def task_folder(root, name):
    documents = root / name / "scenario-01" / "documents"
    documents.mkdir(parents=True)
    (documents.parent / "task.json").write_text(json.dumps(TASK), encoding="utf-8")
    (documents / "lease.pdf").write_bytes(drawn_pdf(words(72, 700, "Rent is $5."), SCAN).data)
    (documents / "lease.csv").write_bytes(b"Month,Rent\nMay,$5")
    (documents / "order.pdf").write_bytes(drawn_pdf(SCAN).data)
    (documents / "plan.dwg").write_bytes(b"x")
    return documents.parent


def test_numbered_tasks_get_distinct_ids_and_their_gaps_are_named(cli, tmp_path):
    for name in ("review-lease", "draft-notice"):
        output = cli("new", "--from", task_folder(tmp_path, name))
        assert f"id: {name}-scenario-01" in (tmp_path / f"{name}-scenario-01.yaml").read_text(
            "utf-8"
        )
        assert all(notice in output.err for notice in NOTICES)


@pytest.fixture
def listing(cli, tmp_path):
    documents = task_folder(tmp_path, "task") / "documents"
    script = "{steps: [{tool: list_documents}], answer: Done.}"
    (tmp_path / "own.yaml").write_text(
        "id: own\nenvironment: vault\ntask: Look.\n"
        f"settings: {{documents: {documents.as_posix()}, matter: M-1}}\n"
        "criteria: [{id: C-001, match_criteria: PASS if it answers., check: answered}]\n"
        f"reference: {script}\n",
        encoding="utf-8",
    )

    def run(manifest=None):
        if manifest:
            (documents / "vault.csv").write_text(manifest, encoding="utf-8")
        output = cli("run", "own.yaml", "--judge", "none", "--json")
        return output.err, output.lines[0]["steps"][0]["result"]

    return run


def test_run_names_them_to_the_user_and_the_agent(listing):
    told, result = listing()
    assert all(notice in told and notice in json.dumps(result) for notice in NOTICES)
    assert [each["id"] for each in result["documents"]] == ["lease.csv", "lease"]


def test_a_file_of_no_matter_is_named_only_to_the_user(listing):
    told, result = listing("file,matter\nlease.pdf,M-1\n")
    assert "vault.csv gives no matter for lease.csv" in told
    assert "lease.csv" not in json.dumps(result)
