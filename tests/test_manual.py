"""The manual's links lead somewhere, and its examples work. Other tests cover whole guides."""

import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from importlib import import_module

import pytest

from mootbox._rules.catalogue import USERS_CHECKS, UsersChecks
from mootbox._scenario.load import RUBRIC_SCENARIOS, load_scenario
from tests.support import ROOT, Output

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TUTORIAL = ROOT / "docs" / "tutorial.md"
CATALOGUE = runpy.run_path(str(ROOT / "scripts" / "write_catalogue.py"))
# These wait for a person or a client, need a provider or the reader's own files, or take minutes.
PARSED_ONLY = re.compile(
    r"serve|play|--step|--open|--cluster|--resume|--repeat|fuzz|calibrate|openai:|cmd:|mine\.yaml"
    r"|addin:|run redlining|--labels"
    r"|courtlistener|registry=|agreements=|documents=|control:rent|--map|--rubric |ledger|invoiced"
)


@pytest.fixture(autouse=True)
def no_other_tests_checks():
    token = USERS_CHECKS.set(UsersChecks())
    yield
    USERS_CHECKS.reset(token)


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language=r"\w*"):
    found = re.findall(r"^```(\w*)\n(.*?)^```", text_of(page), re.S | re.M)
    return [code for kind, code in found if re.fullmatch(language, kind)]


COMMANDS = sorted(
    {
        line
        for page in PAGES
        if page != TUTORIAL
        for code in blocks(page)
        for line in re.findall(r"^(?:\$ )?mootbox (.+)", code, re.M)
    }
)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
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


def test_the_check_in_the_manual(cli, tmp_path):
    [check] = blocks(ROOT / "docs" / "writing-scenarios.md", "python")
    (tmp_path / "checks.py").write_text(check, encoding="utf-8")
    criterion = {"id": "C-001", "match_criteria": "It is brief.", "check": {"is_brief": 2}}
    scenario = {"environment": "word", "task": "Hello.", "criteria": [criterion]}
    for answer, status in (("Good day.", 0), ("A very good day.", 1)):
        text = json.dumps(scenario | {"reference": {"answer": answer}})
        (tmp_path / "brief.yaml").write_text(text, encoding="utf-8")
        assert cli("run", "brief.yaml", "--checks", "checks.py", "--no-report").status == status


def test_the_readmes_verdict_is_real(cli):
    command, *shown = blocks(PAGES[0], "text")[0].splitlines()
    printed = " ".join(cli(*shlex.split(command)[2:]).out.split())
    assert [line for line in shown if " ".join(line.strip(".").split()) not in printed] == []


@pytest.mark.parametrize("page", CATALOGUE["PAGES"], ids=lambda page: page.name)
def test_the_generated_tables_are_current(page):
    assert CATALOGUE["rewritten"](page) == text_of(page), "Run python scripts/write_catalogue.py"


def test_the_tutorial(cli, tmp_path):
    """Saves each file and runs each command, in order, and looks for the output that is shown."""
    steps = re.findall(r"^(?:`(\S+)`\n\n)?```\w+\n(.*?)^```", text_of(TUTORIAL), re.S | re.M)
    statuses = []
    for name, code in steps:
        if name:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(code, encoding="utf-8")
            continue
        command, *shown = code.splitlines()
        _, program, *words = shlex.split(command)
        if "--labels" in words:
            export_a_label(tmp_path / words[1], {"C-001": "fail"})
        output = cli(*words) if program == "mootbox" else in_a_new_process(program, *words)
        printed = " ".join((output.out + output.err).split())
        assert [line for line in shown if " ".join(line.split()) not in printed] == [], printed
        statuses.append(output.status)
    assert statuses == [0, 1, 1, 3, 0]


def in_a_new_process(*words):
    done = subprocess.run([sys.executable, "-m", *words], capture_output=True, encoding="utf-8")
    return Output(done.returncode, done.stdout, done.stderr)


def export_a_label(run, labels):
    """Stands in for the reviewer's browser, which the report's own tests drive."""
    [session] = run.glob("sessions/*.json")
    saved = json.loads(text_of(session))
    line = {
        "scenario": "payment",
        "session": f"sessions/{session.name}",
        "steps": [{"tool": step["tool"], "args": step["args"]} for step in saved["steps"]],
        "answer": saved["turns"][-1]["answer"],
        "labels": labels,
    }
    (run.parent / "labels.jsonl").write_text(json.dumps(line), encoding="utf-8")


@pytest.mark.parametrize("name", RUBRIC_SCENARIOS)
def test_scenarios_carry_their_rubrics_unchanged(name, shared):
    rubric = json.loads(text_of(shared / "rubrics" / f"{name}.json"))["expected"]["criteria"]
    fields = {"id", "is_negative", "match_criteria"}
    assert [each.model_dump(include=fields) for each in load_scenario(name).criteria] == rubric
