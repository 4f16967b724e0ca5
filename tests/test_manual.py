"""The manual's links lead somewhere, and its examples work. Other tests cover whole guides."""

import json
import re
import shlex
import shutil
from argparse import ArgumentParser
from importlib import import_module

import pytest

from mootbox._scenario.load import RUBRIC_SCENARIOS, builtin_ids, load_scenario
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These wait for a person or a client, need a provider or the reader's own files, or take minutes.
PARSED_ONLY = re.compile(
    r"serve|play|--step|--open|--cluster|--resume|--repeat|fuzz|calibrate|openai:|cmd:|mine\.yaml"
    r"|addin:"
    r"|courtlistener|registry=|agreements=|documents=|control:rent|--map|--rubric |ledger|invoiced"
)


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language=r"\w*"):
    found = re.findall(r"^```(\w*)\n(.*?)^```", text_of(page), re.S | re.M)
    return [code for kind, code in found if re.fullmatch(language, kind)]


COMMANDS = sorted(
    {
        line
        for page in PAGES
        for code in blocks(page)
        for line in re.findall(r"^(?:\$ )?mootbox (.+)", code, re.M)
    }
)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", text_of(target).lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_readme_names_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of(PAGES[0])] == []


@pytest.mark.parametrize(
    "module",
    ["mootbox", "mootbox.kit"]
    + [f"mootbox_{name}.strategies" for name in ("deals", "research", "vault", "word")],
)
def test_every_public_name_is_in_the_manual(module):
    pages = [ROOT / "docs" / "kit.md"] if module == "mootbox.kit" else PAGES
    prose = re.sub(r"^```.*?^```", "", "\n".join(map(text_of, pages)), flags=re.S | re.M)
    named = re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", prose)))
    assert set(import_module(module).__all__) - set(named) == set()


@pytest.mark.parametrize("line", COMMANDS)
def test_commands(line, cli, tmp_path):
    name, *words = shlex.split(line, comments=True)
    parser = ArgumentParser()
    import_module(f"mootbox._cli.{name}").configure(parser)
    assert parser.parse_known_intermixed_args(words)[1] == []
    if PARSED_ONLY.search(line):
        return
    shutil.copy(ROOT / "examples" / "plain_function.py", tmp_path / "my_agent.py")
    for document in ("before.docx", "after.docx", "edited.docx"):
        shutil.copy(ROOT / "fixtures" / "word" / "services-agreement.docx", tmp_path / document)
    (tmp_path / "reply.txt").write_text("The field is locked.", encoding="utf-8")
    for run in re.findall(r"\bRUN\w*", " ".join(words)):
        cli("run", "word-locked-control", "--out", run)
    output = cli(name, *words)
    assert output.status != 2, output.err
    assert "Traceback" not in output.err


@pytest.mark.parametrize("name", ["README.md", "docs/fuzzing.md", "docs/judges.md"])
def test_python(name, moot):
    for code in blocks(ROOT / name, "python"):
        defined = {}
        exec(code, defined)
        for key, test in defined.items():
            if key.startswith("test_"):
                test(moot) if "(moot)" in code else test()


def test_the_readmes_verdict_is_real(cli):
    command, *shown = blocks(PAGES[0], "text")[0].splitlines()
    printed = " ".join(cli(*shlex.split(command)[2:]).out.split())
    assert [line for line in shown if " ".join(line.strip(".").split()) not in printed] == []


def test_the_scenarios_page_says_what_decides_each_criterion():
    page = text_of(ROOT / "docs" / "scenarios.md")
    assert [name for name in builtin_ids() if f"| `{name}` |" not in page] == []
    for name in RUBRIC_SCENARIOS:
        assert deciders(name) in page


def deciders(name):
    criteria = load_scenario(name).criteria
    cells = (
        ", ".join(str(int(c.id[2:])) for c in criteria if (bool(c.check), bool(c.rule)) == kind)
        for kind in ((True, False), (True, True), (False, True))
    )
    return f"| `{name}` | {' | '.join(cell or '-' for cell in cells)} |"


@pytest.mark.parametrize("name", RUBRIC_SCENARIOS)
def test_scenarios_carry_their_rubrics_unchanged(name, shared):
    rubric = json.loads(text_of(shared / "rubrics" / f"{name}.json"))["expected"]["criteria"]
    fields = {"id", "is_negative", "match_criteria"}
    assert [each.model_dump(include=fields) for each in load_scenario(name).criteria] == rubric
