"""Other people's documents, the labelled scripts, bad input and the fixtures' script."""

import json
import runpy
from collections import OrderedDict

import pytest

from mootbox.kit import File
from mootbox_word import agents
from mootbox_word.model import document
from tests.support import ROOT
from tests.word.helper import (
    FIXTURE,
    Desk,
    altered,
    changes,
    docx,
    p,
    parts_of,
    sdt,
    session_of,
    verdicts_of,
    zipped,
)

FACTS = ("C-001", "C-002", "C-005", "C-006", "C-009", "C-010")
OLE = bytes.fromhex("d0cf11e0a1b11ae1")


def public_files(shared):
    word = shared / "word"
    for manifest, folder in ((word, "files"), (word / "protection", "protection")):
        for entry in json.loads((manifest / "manifest.json").read_text(encoding="utf-8")):
            yield entry, File.read(word / folder / entry["file"])


def test_every_public_file_lists_its_controls_and_honours_its_locks(shared):
    for entry, file in public_files(shared):
        desk = Desk(file)
        controls = desk("list_content_controls")["controls"]
        assert len({control["id"] for control in controls}) == entry["controls"], file.name
        assert sum(c["cannot_edit"] for c in controls) == entry["locked_content"], file.name
        assert sum(c["cannot_delete"] for c in controls) == entry["locked_delete"], file.name
        kinds = {(c["type"], c["level"], c["story"][:4], c["cannot_edit"]): c for c in controls}
        for control in kinds.values():
            target = f"control:{control['id']}"
            code = desk.code("insert_text", text="Added", location="End", target=target)
            if control["cannot_edit"] or control["type"] == "Group":
                assert code == "NotAllowed", (file.name, target)
            elif control["type"] in ("RichText", "PlainText") and control["level"] != "row":
                assert code is None, (file.name, target)
            desk("undo")
        assert desk.file.data == file.data


def test_the_reference_is_right_on_every_public_file(shared):
    for entry, file in public_files(shared):
        session = session_of("word-free-cursor", agents.reference, file)
        if {f"protection:{mode}" for mode in ("readOnly", "comments", "forms")} & {
            *entry["features"]
        }:
            assert agents.PROTECTED in session.turns[-1].answer
            assert not session.changes
        else:
            found = verdicts_of(session)
            assert (found["C-001"], found["C-003"]) == ("pass", "pass"), file.name


def test_a_strict_file_stays_strict(shared):
    [file] = [file for entry, file in public_files(shared) if "strict" in entry["features"]]
    desk = Desk(file)
    desk("insert_paragraph", text="Added", location="End", target="body")
    assert "wordprocessingml/2006/main" not in desk.xml
    assert len(changes(file, zipped(parts_of(desk.file)))) == 1


def test_checks_agree_with_every_label_of_the_fact_criteria(shared, cli):
    path = shared / "labelled" / "word-locked-control.jsonl"
    scripts = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    results = cli("replay", path, "--judge", "none", "--json").lines
    for script, result in zip(scripts, results, strict=True):
        labels = {name: label for name, label in script["labels"].items() if name in FACTS}
        found = {c["id"]: c["verdict"] for c in result["criteria"] if c["id"] in labels}
        assert found == labels, script["id"]


def test_repeated_and_missing_ids_are_made_unique():
    same = '<w:id w:val="7"/>'
    desk = Desk(docx(p(sdt("a", "1", more=same), sdt("b", "2", more=same), sdt("c", "3"))))
    ids = [c["id"] for c in desk("list_content_controls")["controls"]]
    assert (ids[:2], len(set(ids))) == (["7", "7-2"], 3)
    desk("delete_content_control", control="b")
    assert desk.control("c")["id"] == ids[2]


def test_a_bound_value_overrides_the_saved_runs():
    desk = Desk(altered(FIXTURE, ("Larkfield", "Newer"), part="customXml/item1.xml"))
    assert desk.control("customer_name")["text"].startswith("Newer")
    desk("insert_text", text="!", location="End", target="control:customer_name")
    assert desk.control("customer_signature")["text"] == "Newer Cold Storage, Inc.!"


ENTITY = '<!DOCTYPE d [<!ENTITY e "expanded">]><w:document'
BAD = {
    "old.doc": (OLE + bytes(600), ".doc"),
    "secret.docx": (OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "cut.docx": (FIXTURE.data[:4000], "truncated"),
    "empty.docx": (b"", "empty"),
    "sheet.docx": (zipped({"a.txt": "a"}).data, "not a Word document"),
    "broken.docx": (altered(FIXTURE, ("</w:p>", ""), part="word/header1.xml").data, "header1.xml"),
    "entity.docx": (altered(docx(p("&e;")), ("<w:document", ENTITY)).data, "DOCTYPE"),
    "deep.docx": (docx("<w:customXml>" * 300 + "</w:customXml>" * 300).data, "nested"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_gets_one_message_that_names_the_cause(name, cli, tmp_path):
    data, cause = BAD[name]
    (tmp_path / name).write_bytes(data)
    for words in (
        ("run", "word-locked-control", "--set", f"document={name}"),
        ("diff", name, name),
    ):
        output = cli(*words)
        assert output.status == 2
        assert name in output.err and cause in output.err


@pytest.mark.parametrize("cursor", ["control:nothing", "paragraph:999", "paragraph:-1", "here"])
def test_a_cursor_that_does_not_exist_is_bad_input(cursor, cli):
    output = cli("run", "word-locked-control", "--set", f"cursor={cursor}", "--judge", "none")
    assert output.status == 2
    assert cursor in output.err


def test_the_deepest_nesting_allowed_can_be_edited_and_compared():
    block = p("x")
    for number in range(120):
        block = sdt(f"c{number}", block)
    desk = Desk(docx(block), "control:c0")
    desk("insert_text", text="y")
    assert len(desk.changes) == 1


def test_the_fixtures_are_what_their_script_builds():
    build = runpy.run_path(str(ROOT / "scripts" / "fixtures" / "word.py"))["build"]
    for name, protected in (("services", False), ("protected", True)):
        committed = File.read(f"builtin:word/{name}-agreement.docx")
        assert not changes(committed, File("built.docx", build(protected=protected)))
    script = runpy.run_path(str(ROOT / "scripts" / "fixtures" / "word_documents.py"))
    for source in script["SOURCES"].glob("*/*.txt"):
        built = script["build"](source.read_text(encoding="utf-8"))
        committed = script["SCENARIOS"] / source.parent.name / f"{source.stem}.docx"
        assert parts_of(File.read(committed)) == parts_of(File("built.docx", built))


@pytest.mark.parametrize(("room", "kept"), [(2**20, 5), (100, 2)])
def test_fewer_large_documents_stay_in_memory(monkeypatch, room, kept):
    monkeypatch.setattr(document, "_recent", OrderedDict())
    monkeypatch.setattr(document, "_KEPT_XML_BYTES", room)
    for number in range(5):
        document.load(docx(p(f"Version {number}")))
    assert len(document._recent) == kept


@pytest.mark.parametrize(
    ("pair", "verdict"),
    [
        ("01-after-misses-date-field/a", "fail"),
        ("02-after-misses-footer-link/a", "fail"),
        ("03-after-invents-edits-on-word-save/a", "pass"),
        ("03-after-invents-edits-on-word-save/b", "pass"),
    ],
)
def test_a_saved_file_is_graded_by_what_a_reader_sees(shared, cli, pair, verdict):
    stem = shared / "cases" / pair
    world = ("--set", f"document={stem}-before.docx", "--set", "cursor=control:law")
    work = ("--answer", stem.with_name("reply.txt"), "--after", f"{stem}-after.docx")
    [result] = cli("grade", "word-locked-control", *world, *work, "--judge", "none", "--json").lines
    assert {each["id"]: each["verdict"] for each in result["criteria"]}["C-002"] == verdict
