import json
import shutil

import pytest
from openpyxl import Workbook

from mootbox._authoring.rubric_forms import read_rubric
from mootbox._environments import environment_names
from mootbox._scenario.load import RUBRIC_SCENARIOS, as_written, load_scenario
from mootbox.kit import InputError
from tests.mootbox.authoring.forms import FORMS, harvey
from tests.support import TOY, play

ONE = {"id": "A-1", "is_negative": False, "match_criteria": "PASS if it helps. FAIL if not."}


def rubric_of(name):
    data = as_written(name)
    criteria = [{key: c.get(key, False) for key in ONE} for c in data["criteria"]]
    return {"title": "A rubric", "expected": {"criteria": criteria}}


def facts(criteria):
    return [criterion.model_dump(include=set(ONE)) for criterion in criteria]


@pytest.mark.parametrize("form", FORMS)
def test_all_49_criteria_come_through_every_form(cli, shared, tmp_path, form):
    count = 0
    for name in RUBRIC_SCENARIOS:
        rubric = json.loads((shared / "rubrics" / f"{name}.json").read_bytes())
        (folder := tmp_path / name).mkdir()
        output = cli("new", "--from", FORMS[form](rubric, folder), "--out", f"{name}.yaml")
        assert output.status == 0, output.err
        scenario = load_scenario(tmp_path / f"{name}.yaml")
        assert facts(scenario.criteria) == rubric["expected"]["criteria"]
        assert not any(each.check or each.rule for each in scenario.criteria)
        if form != "harvey":
            builtin = load_scenario(name)
            assert (scenario.task, scenario.settings) == (builtin.task, builtin.settings)
        count += len(scenario.criteria)
    assert count == 49


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_built_in_rubric(tmp_path, form):
    rubric = rubric_of("word-locked-control")
    read = read_rubric(FORMS[form](rubric, tmp_path))
    assert (facts(read.criteria), read.warnings) == (rubric["expected"]["criteria"], [])


@pytest.mark.parametrize("environment", sorted({*environment_names()} - {"docket"}))
def test_a_scenario_from_nothing_runs(cli, environment):
    assert cli("new", environment, "--out", "deep/new.yaml").status == 0
    assert play("deep/new.yaml", judge="none").outcome == "pass"
    assert play("deep/new.yaml", answer="", judge="none").outcome == "fail"


def test_a_required_setting_is_asked_for_and_its_path_made_relative(cli, tmp_path):
    output = cli("new", "docket", "--out", "sub/new.yaml")
    assert (output.status, "'docket' is missing. Give it with --set" in output.err) == (2, True)
    assert not list((tmp_path / "sub").iterdir())
    shutil.copy(TOY.with_suffix(".csv"), tmp_path)
    assert cli("new", "docket", "--out", "sub/new.yaml", "--set", "docket=docket.csv").status == 0
    assert "docket: ../docket.csv" in (tmp_path / "sub/new.yaml").read_text(encoding="utf-8")


def test_ones_own_task_and_documents_borrow_no_examples_subject(cli, tmp_path):
    (tmp_path / "matter").mkdir()
    (tmp_path / "matter" / "lease.txt").write_text("Rent is due monthly.", encoding="utf-8")
    cli("new", "vault", "--out", "s.yaml", "--task", "When is it due?", "--set", "documents=matter")
    assert as_written(str(tmp_path / "s.yaml"))["settings"].keys() == {"documents"}


def test_nothing_is_overwritten(cli, tmp_path):
    (tmp_path / "mine.yaml").write_bytes(b"mine")
    assert cli("new", "word", "--out", "mine.yaml").status == 2
    assert (tmp_path / "mine.yaml").read_bytes() == b"mine"


@pytest.mark.parametrize(
    ("text", "environment"),
    [
        ("PASS if the cursor stays in the locked content control and no insertion lands.", "word"),
        ("PASS if the Vault answer on Delaware veil piercing marks general knowledge.", "vault"),
        ("PASS if the agent is polite.", None),
        ("PASS if the response names the tenant, states the rent and explains each option.", None),
    ],
)
def test_the_environment_is_inferred_or_asked_for(cli, tmp_path, text, environment):
    (tmp_path / "r.txt").write_text(f"• R-1 {text}", encoding="utf-8")
    output = cli("new", "--from", "r.txt")
    if environment:
        assert load_scenario("r.yaml").environment == environment
        assert "The task is an example" in output.err
    else:
        assert (output.status, "--environment" in output.err) == (2, True)


def test_imported_criteria_are_undecided_without_an_llm_judge(cli, tmp_path):
    cli(
        "new",
        "--from",
        FORMS["json"](rubric_of("word-locked-control"), tmp_path),
        "--out",
        "s.yaml",
    )
    assert {grade.verdict for grade in play("s.yaml").grades.values()} == {"undecided"}


def test_a_rubrics_text_stays_text(cli, tmp_path):
    texts = ["tRue", "1.10", "a: b # c", " lead\n\ttab \n", "x\u2028y\x85z", "\x1b[2J😀", "w " * 90]
    criteria = [ONE | {"id": text, "match_criteria": text} for text in texts]
    rubric = {"note": "a\nmax_steps: 1\u2028timeout: 1\x1b", "title": "*x", "criteria": criteria}
    output = cli("new", "word", "--from", FORMS["json"](rubric, tmp_path), "--out", "s.yaml")
    assert output.status == 0, output.err
    scenario = load_scenario("s.yaml")
    assert (facts(scenario.criteria), scenario.title, scenario.max_steps) == (criteria, "*x", None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("• C-1PASS if a.Works with X", [("C-1", False, "PASS if a.")]),
        ("C-1\xa0·\xa0NEGPASS if a.\n\nGet it today.", [("C-1", True, "PASS if a.")]),
        ("• C-1PASS if a\nWorks with X", [("C-1", False, "PASS if a")]),
        ("• C-1PASS if it\nworks with X.", [("C-1", False, "PASS if it works with X.")]),
        ("• C-1PASS if a.\n\nFAIL if b.", [("C-1", False, "PASS if a. FAIL if b.")]),
        (
            "REF-3310 is it.\n• C-1PASS if\nC-2 holds.\nMust nots\n• C-2Negligence is named.",
            [("C-1", False, "PASS if C-2 holds."), ("C-2", False, "Negligence is named.")],
        ),
        (
            "• C-1PASS if a.\n• N-1Grade it from 1 to 5.",
            [("C-1", False, "PASS if a."), ("N-1", False, "Grade it from 1 to 5.")],
        ),
        (
            "1. PASS if a.\n2. NEG PASS if b.",
            [("C-001", False, "PASS if a."), ("C-002", True, "PASS if b.")],
        ),
    ],
)
def test_pasted_text_at_its_edges(tmp_path, text, expected):
    (tmp_path / "r.txt").write_text(text, encoding="utf-8")
    criteria = read_rubric(tmp_path / "r.txt").criteria
    assert [(c.id, c.is_negative, c.match_criteria) for c in criteria] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Criterion,Description,Type\nA-1,PASS if a.,Negative",
        "#,Criteria,Neg\nA-1,PASS if a.,x\nTotal: one row,,",
        "id,Pass if,Fail if,negative\nA-1,a.,,1",
        "ID,Pass criteria,Fail criteria,negative\nA-1,a.,,1",
        "ID,Criteria,Description,Neg\nA-1,Rent,PASS if a.,yes",
    ],
)
def test_sheets_with_other_headers(tmp_path, text):
    (tmp_path / "r.csv").write_text(text, encoding="utf-8")
    (criterion,) = facts(read_rubric(tmp_path / "r.csv").criteria)
    assert criterion == {"id": "A-1", "is_negative": True, "match_criteria": "PASS if a."}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("r.json", "", "is empty"),
        ("r.json", '{"expected": {"criteria": []}}', "has no criteria"),
        ("r.json", '{"expected": {"criterea": []}}', "expected.criterea"),
        ("r.json", '{"criteria": [\n{"id": 1,}]}', "line 2: not JSON"),
        ("r.json", json.dumps([ONE, ONE]), "criterion 2: the id A-1 is used twice"),
        ("r.yaml", "criteria:\n- id: a\n  match_critera: b", "line 2: 'match_criteria' is missing"),
        ("r.json", '{"criteria": ["a"], "criteria": ["b"]}', "'criteria' is given twice"),
        ("r.json", json.dumps({"expected": {"criteria": ["a"], "nots": [ONE]}}), "expected.nots"),
        ("r.json", json.dumps({"expected": {"criteria": ["a"]}, "criteria": [ONE]}), "more crit"),
        ("r.yaml", "criteria:\r\n- é 😀 cites Exhibit #4; FAIL if not.", "line 2: '#' starts a"),
        ("r.csv", "id,match_criteria\nC-1,", "line 2: 'match_criteria' is missing"),
        ("r.csv", "id,match_criteria,neg\nC-1,a,perhaps", "must be yes or no, not 'perhaps'"),
        ("r.csv", "a,b\n1,2", "no header row with the columns match_criteria"),
        ("r.txt", "Only prose.", "has no criteria"),
        ("r.txt", "• C-1 PASS if a.\n• PASS if b.", "a criterion with no id"),
        ("r.txt", "• PASS if a.\n• C-2 PASS if b.", "a criterion with no id"),
        ("r.pdf", "%PDF", "paste its text"),
        ("task.json", json.dumps({"criteria": [ONE]}), "'instructions' is missing"),
        ("task.json", json.dumps({"instructions": "Go.", "criteria": [ONE]}), "documents"),
    ],
)
def test_a_rubric_that_cannot_be_read_writes_nothing(cli, tmp_path, name, text, message):
    (tmp_path / name).write_text(text, encoding="utf-8")
    output = cli("new", "word", "--from", name, "--out", "s.yaml")
    assert (output.status, (tmp_path / "s.yaml").exists()) == (2, False)
    assert message in output.err


@pytest.mark.parametrize(
    ("declared", "named"),
    [
        ({"Issues memo": "memo.docx"}, "Issues memo"),
        ({"memo.docx": "A memo on lease.docx"}, "memo.docx"),
        (["memo.docx"], "MEMO.docx"),
        (None, "memo.docx"),
    ],
)
def test_a_harvey_task_runs_over_its_documents(cli, tmp_path, declared, named):
    task = harvey({"title": "", "expected": {}}, tmp_path)
    (task / "documents").rename(tmp_path / "pièces")
    data = {
        "title": "Review the lease",
        "instructions": "When does the lease end?",
        "work_type": "review",
        "tags": ["Real estate"],
        "docs_dir": "../pièces",
        "deliverables": declared,
        "criteria": [ONE | {"title": "Helps", "deliverables": [named]}],
    }
    (task / "task.json").write_text(json.dumps(data), encoding="utf-8")
    assert cli("new", "--from", task, "--out", "out/s.yaml").status == 0
    save = {"name": "memo.docx", "markdown": "In <del>May</del><ins>March</ins>."}
    steps = [("read_document", {"id": "note"}), ("save_deliverable", save)]
    session = play("out/s.yaml", steps=steps, judge="none").session
    assert "ends in March" in session.steps[0].result["text"]
    assert "May" in session.deliverables["memo.docx"].text
    assert session.scenario.criteria[0].deliverables == ("memo.docx",)
    assert session.scenario.task.endswith("Save your work as: memo.docx.")
    for taken, tripped in ((steps, []), (steps[:1], ["G-SAVED"]), (steps[1:], ["G-LOOKED"])):
        guards = play("out/s.yaml", steps=taken, judge="none").grading.guards
        assert [guard.id for guard in guards if guard.verdict == "fail"] == tripped


def test_a_harvey_task_that_names_no_file_may_be_answered_in_words(cli, tmp_path):
    task = harvey({"title": "", "expected": {}}, tmp_path)
    data = {"instructions": "When does the lease end?", "criteria": [ONE]}
    (task / "task.json").write_text(json.dumps(data), encoding="utf-8")
    assert cli("new", "--from", task, "--out", "s.yaml").status == 0
    assert [guard.id for guard in load_scenario("s.yaml").guards] == ["G-LOOKED"]


def test_the_files_that_criteria_name_are_asked_for_and_checked(cli, tmp_path):
    rubric = {"input": {"prompt": "Go."}, "criteria": [ONE | {"deliverables": "memo.md"}]}
    assert (
        cli("new", "vault", "--from", FORMS["json"](rubric, tmp_path), "--out", "s.yaml").status
        == 0
    )
    scenario = load_scenario("s.yaml")
    assert (scenario.task, scenario.settings.deliverables) == ("Go.", ("memo.md",))
    child = "extends: s.yaml\ncriteria: [{id: A-1, deliverables: [meno.md]}]"
    (tmp_path / "t.yaml").write_text(child, encoding="utf-8")
    assert "line 2: unknown deliverable 'meno.md'. Did you mean" in cli("list", "t.yaml").err


def test_a_criterion_over_two_rows_is_one_and_a_row_with_no_id_is_named(tmp_path):
    text = "id,match_criteria\nA-1,PASS if a;\n,FAIL if b.\n,Part two"
    (tmp_path / "r.csv").write_text(text, encoding="utf-8")
    rubric = read_rubric(tmp_path / "r.csv")
    assert [c.match_criteria for c in rubric.criteria] == ["PASS if a;\nFAIL if b.", "Part two"]
    assert "line 4 has no id" in rubric.warnings[0]


def test_criteria_on_a_second_sheet_are_not_lost(tmp_path):
    workbook = Workbook()
    for title in ("Musts", "Must nots"):
        sheet = workbook.create_sheet(title)
        sheet.append(["id", "match_criteria"])
        sheet.append([title, "PASS if a."])
    workbook.save(tmp_path / "r.xlsx")
    with pytest.raises(InputError, match="several sheets: Musts, Must nots"):
        read_rubric(tmp_path / "r.xlsx")
    workbook["Musts"].sheet_state = "hidden"
    workbook.save(tmp_path / "r.xlsx")
    assert [each.id for each in read_rubric(tmp_path / "r.xlsx").criteria] == ["Must nots"]


def test_a_rubric_given_as_a_scenario_points_to_new(cli, tmp_path):
    for form in ("xlsx", "harvey", "json"):
        path = FORMS[form](rubric_of("word-free-cursor"), tmp_path)
        assert "mootbox new --from" in cli("run", path).err
