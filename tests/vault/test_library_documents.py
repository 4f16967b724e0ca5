import runpy

from mootbox.kit import File
from mootbox_legal.documents import UnreadableError, read_document
from tests.support import ROOT


def text_of(file):
    try:
        return read_document(file, show_changes=True).text
    except UnreadableError:
        return None


def test_the_documents_read_as_their_script_builds_them():
    script = runpy.run_path(str(ROOT / "scripts" / "fixtures" / "vault_documents.py"))
    targets = list(script["targets"]())
    assert targets
    for source, committed in targets:
        text = text_of(File.read(committed))
        assert text == text_of(File(committed.name, script["build"](source))), committed.name
        assert (text is None) == source.read_text(encoding="utf-8").startswith("scan:")
