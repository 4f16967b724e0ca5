"""A run, a fuzz case and an export hold only what their sessions could reach."""

import json

import pytest
from hypothesis import find

import mootbox
from tests.support import start

SECRET = "Zanzibar"
AGENT = """
def vault(task, tools):
    for document in tools.call("list_documents", {})["documents"]:
        tools.call("read_document", {"id": document["id"]})
    tools.call("search_vault", {"query": "rent"})
    return "The Vault has no authority."

def research(task, tools):
    tools.call("search_authorities", {"query": "deposit"})
    return "Nothing found."
"""


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def held_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert files
    return " ".join(f"{path.name} {path.read_bytes()!r}" for path in files)


def assert_replays_and_regrades(cli, ran):
    for again in cli("replay", "out", "--json"), cli("grade", "out", "--json"):
        assert again.status == ran.status, again.err
        assert again.lines[0]["criteria"] == ran.lines[0]["criteria"]
        assert again.lines[0]["steps"] == ran.lines[0]["steps"]


@pytest.fixture
def firm(tmp_path):
    manifest = (
        "file,matter,title\nacme/lease.md,M-101,\nacme/sheet.bin,M-101,\nacme/draft.md,M-101,\n"
        f"birch/lease.md,M-102,{SECRET} lease\nbirch/{SECRET}.md,M-102,\nbirch/form.md,M-102,\n"
    )
    texts = {
        "acme/lease.md": "Rent is due monthly.",
        "acme/sheet.bin": "figures",
        "acme/draft.md": f"A draft about {SECRET}.",
        "birch/lease.md": f"Rent in {SECRET}.",
        f"birch/{SECRET}.md": "Privileged.",
        "birch/form.md": "A form of notice.",
        "stray.bin": SECRET,
    }
    write(tmp_path / "firm", {"vault.csv": manifest, **texts})
    write(tmp_path, {"agent.py": AGENT})
    return ["vault-no-authority", "--set", "documents=firm", "--set", "matter=M-101"]


@pytest.mark.parametrize(
    ("more", "ids"),
    [
        (["omit=draft", "include=form"], ["acme/lease.md", "form"]),
        (['omit=["draft", "acme/lease.md"]'], []),
    ],
)
def test_a_run_stores_no_other_matter(cli, tmp_path, firm, more, ids):
    words = [*firm, *(word for each in more for word in ("--set", each))]
    ran = cli("run", *words, "--agent", "agent.py:vault", "--out", "out", "--json")
    listed = ran.lines[0]["steps"][0]["result"]
    assert [document["id"] for document in listed["documents"]] == ids
    assert len(listed["unreadable"]) == 1
    assert cli("export", *words, "--out", "handed").status == 0
    (tmp_path / "firm").rename(tmp_path / "gone")
    assert_replays_and_regrades(cli, ran)
    for stored in held_in(tmp_path / "out"), held_in(tmp_path / "handed"):
        assert SECRET not in stored
        # A misfiled document shows the agent whose it is.
        assert "M-102" not in stored or "form" in ids


def test_a_fuzz_case_holds_no_other_matter(cli, tmp_path, firm):
    settings = {"documents": "firm", "matter": "M-101", "omit": ["draft"], "on_point": []}
    world = find(mootbox.worlds("vault-no-authority", settings=settings), lambda world: True)
    case = world.save(tmp_path / "cases")
    assert SECRET not in held_in(tmp_path / "cases")
    listed = start(case).tools.call("list_documents", {})
    assert [document["id"] for document in listed["documents"]] == ["acme/lease.md"]


def test_a_run_stores_no_withheld_authority(cli, tmp_path):
    entries = [
        {"id": "a", "title": "Deposits", "text": "Return the deposit.", "jurisdiction": "TX"},
        {"id": "b", "title": SECRET, "text": SECRET, "topic": "sealed"},
        {"id": "c", "title": SECRET, "text": SECRET, "jurisdiction": "OH"},
    ]
    catalogue = json.dumps({"authorities": entries})
    files = {"ours.authorities.json": catalogue, "memo.md": f"# {SECRET}\nText.", "x.bin": "x"}
    write(tmp_path / "corpus", files)
    write(tmp_path, {"agent.py": AGENT})
    settings = ["corpus=corpus", "withheld=sealed,memo.md", "missing_states=OH"]
    words = [word for each in settings for word in ("--set", each)]
    agent = ["--agent", "agent.py:research"]
    ran = cli("run", "texas-noncompete-memo", *words, *agent, "--out", "out", "--json")
    assert_replays_and_regrades(cli, ran)
    assert SECRET not in held_in(tmp_path / "out")


def test_narrowed_settings_narrow_to_themselves(cli, tmp_path, firm):
    scenario = start("vault-no-authority", documents="firm", matter="M-101").scenario
    assert scenario.narrowed().settings != scenario.settings
    assert scenario.narrowed().digest == scenario.digest
