import runpy

import pytest

from mootbox.kit import Context, File, ToolError
from mootbox_legal.documents import UnreadableError, read_document
from mootbox_vault._environment import Vault
from mootbox_vault._settings import VaultSettings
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


@pytest.mark.parametrize("name", ["exhibit-c", "exhibit-c.pdf"])
def test_a_scan_that_is_asked_for_is_called_a_scan_and_not_missing(name):
    settings = VaultSettings(documents=str(ROOT / "scenarios" / "matter-questions" / "tolliver"))
    with pytest.raises(ToolError, match="looks like a scan"):
        Vault(settings, Context()).read_document(name)
