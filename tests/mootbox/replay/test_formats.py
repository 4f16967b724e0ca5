import json
import re
import shutil

import pytest
from jsonschema import Draft202012Validator

from mootbox._authoring.schemas import SCHEMAS, scenario_schema
from mootbox._scenario.load import as_written, builtin_ids, scenario_path
from mootbox._scenario.yaml_source import parse_yaml
from mootbox._session.store import RunFolder
from mootbox.kit import File
from tests.support import ROOT

SAMPLE = ROOT / "tests" / "samples" / "v1"


def validator(name):
    return Draft202012Validator(json.loads((ROOT / f"schemas/{name}.schema.json").read_bytes()))


@pytest.mark.parametrize("name", SCHEMAS)
def test_the_published_schema_is_current(name):
    Draft202012Validator.check_schema(validator(name).schema)
    assert validator(name).schema == SCHEMAS[name](), "Run scripts/write_schemas.py."


def test_the_sample_run_opens_and_replays(replay):
    """Never remake a released sample to mend this: users have runs like it."""
    saved = list(RunFolder.open(SAMPLE).results())
    environments = {result.session.scenario.environment for result in saved}
    assert environments == {"word", "vault", "research", "deals"}
    lines = replay(SAMPLE).lines
    assert [line["divergence"] for line in lines] == [None] * len(saved)
    for result, line in zip(saved, lines, strict=True):
        by_check = {g.id: g.verdict for g in result.grading.criteria if g.by == "check"}
        assert by_check.items() <= {g["id"]: g["verdict"] for g in line["criteria"]}.items()


def test_saved_files_fit_their_schemas(recorded):
    for run in (SAMPLE, recorded.parents[1]):
        for name, pattern in (("session", "sessions/*.json"), ("grades", "grades/*/*.json")):
            files = [json.loads(path.read_bytes()) for path in run.glob(pattern)]
            for data in files:
                validator(name).validate(data)
            assert not validator(name).is_valid(files[0] | {"version": 3})


@pytest.mark.parametrize("name", builtin_ids())
def test_built_in_scenarios_fit_the_schemas(name):
    data = parse_yaml(File.read(scenario_path(name)))
    validator("scenario").validate(data)
    Draft202012Validator(scenario_schema(as_written(name)["environment"])).validate(data)


@pytest.mark.parametrize(
    "wrong",
    [
        {"environment": "docket", "task": "Do it."},
        {"extends": "x", "critera": []},
        {"extends": "x", "settings": {"dockett": "a.csv"}},
        {"extends": "x", "criteria": [{"id": "C-1", "check": "answerd"}]},
    ],
)
def test_an_editor_is_told_of_mistakes(cli, wrong):
    schema = json.loads(cli("list", "docket", "--schema").out)
    assert not Draft202012Validator(schema).is_valid(wrong)


def test_the_script_in_the_manual(replay, write):
    page = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    script = json.loads(re.findall(r"```json\n(.*?)```", page, re.S)[0])
    validator("script").validate(script)
    assert replay(write(script)).lines[0]["criteria"][0]["verdict"] == "pass"


def test_labelled_scripts_fit_the_schema(shared):
    scripts = validator("script")
    for path in (shared / "labelled").glob("*.jsonl"):
        for line in path.read_bytes().splitlines()[:10]:
            scripts.validate(json.loads(line))


def test_the_calls_in_a_version_1_batch_become_steps(tmp_path):
    run = shutil.copytree(SAMPLE, tmp_path / "run")
    path = run / "sessions" / "000000-word-locked-control.json"
    calls = [{"tool": "get_selection"}, {"tool": "insert_text", "args": {"text": "x"}}] * 2
    batch = {
        "index": 0,
        "turn": 0,
        "tool": "batch",
        "args": {"calls": calls},
        "result": {"results": [{"text": ""}], "failed_call": 1},
        "error": "GeneralException: Call 1 (insert_text) failed: It is locked.",
        "code": "GeneralException",
    }
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"steps": [batch]}), "utf-8")
    steps = RunFolder.open(run).session_at(path).record().steps
    assert [(step.tool, step.ok) for step in steps] == [
        ("batch", False),
        ("get_selection", True),
        ("insert_text", False),
    ]
